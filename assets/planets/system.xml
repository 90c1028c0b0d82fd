<!-- The bodies that come with terrane. docs/planets.md, sky.md and modifiers.md explain every attribute.
     Frequencies count cells to a radius: on earthlike, 6371 gives cells a kilometre wide. -->
<SolarSystem formatVersion="1">
  <Planet name="earthlike" radius="6371000" surfaceGravity="9.81" hasWater="true">
    <View name="orbit" lat="25" lon="40" hour="13.8"/>
    <View name="ground" lat="38.39" lon="22.33" altitude="2" heading="20" pitch="5" hour="15"/>
    <View name="mountains" lat="38.3" lon="22.2" altitude="1300" heading="212" pitch="-5" hour="7.3"/>
    <View name="forest" lat="38.27" lon="22.33" altitude="70" heading="150" pitch="3" hour="16.7"/>
    <View name="coast" lat="44.6462" lon="-29.4262" altitude="14" heading="297" pitch="-7" hour="9.5"/>
    <View name="sunset" lat="34.968" lon="-120.8" altitude="25" heading="275" pitch="6" hour="18.25"/>
    <View name="night" lat="38.3" lon="22.2" altitude="900" heading="101" pitch="8" hour="1.4" fov="35"/>
    <View name="desert" lat="26.03" lon="60.424" altitude="160" heading="25" pitch="-8" hour="17.5"/>
    <View name="plains" lat="35.05" lon="-120.6" altitude="2" pitch="1" hour="9"/>
    <View name="village" lat="38.08268" lon="22.6982" altitude="17" heading="62" pitch="-1" hour="16.3" fov="48"/>
    <View name="street" lat="38.08294" lon="22.69897" altitude="1.7" heading="66" pitch="12" hour="16.3" fov="60"/>
    <View name="interior" lat="38.0830524" lon="22.6989979" altitude="2.06" heading="-52" pitch="-9" hour="15.5" fov="58"/>
    <View name="lights" lat="36" lon="22" altitude="2500000" heading="-50" hour="20.6"/>
    <Villages spacing="5000">
      <Rule biomes="Grassland,Forest" slope="8" height="3..2200" density="0.08" houses="18..36" pipelines="cottage,townhouse" landmarks="tower"/>
      <Rule biomes="Grassland,Forest,Sea and shore" slope="9" height="3..2200" density="0.35" houses="6..24" pipelines="cottage*3,townhouse"/>
      <Rule biomes="Forest,Tundra" slope="10" density="0.02" houses="5..14" pipelines="cottage*2,townhouse" landmarks="tower" skins="ruined" pathColor="0.3,0.25,0.22"/>
    </Villages>
    <Orbit semiMajorAxis="1.496e11"/>
    <Atmosphere/>
    <Clouds/>
    <Terrain>
      <Modifiers>
        <!-- Continents. One noise gives deep sea, shelf, coast and upland, through a curve. -->
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="continent" seed="11"
                  frequency="1.4" octaves="16" gain="0.54" lacunarity="2.07" strength="3">
          <DomainWarping seed="1" frequency="1.7" octaves="2" amplitude="0.22"/>
        </Modifier>
        <Modifier type="RemapCurve" pass="Biome" dataIndexInput="continent" dataIndexOutput="base"
                  curve="-1,-5200,0,0|-0.2,-3800,4000,4000|0.04,-260,3000,3000|0.12,0,2600,2600|0.4,320,1200,1200|1,1100,600,600"/>
        <Modifier type="UpdateFinalHeight" pass="Biome" dataIndex="base"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="inland" expression="smoothstep(0.05, 0.26, continent)"/>

        <!-- Mountain belts follow the crests of a very broad ridged noise, broken up by another. -->
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="crests" seed="21"
                  fractalType="RigidMultiV2" frequency="2.6">
          <DomainWarping seed="2" frequency="7" octaves="3" amplitude="0.07"/>
        </Modifier>
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="breaks" seed="22"
                  frequency="5" octaves="7" gain="0.66" strength="1.2"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="belt"
                  expression="smoothstep(0.58, 1.05, crests + breaks) * inland"/>

        <!-- Ranges stand on the belts. Rain has cut gullies into them, and into the hills between. -->
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="massifs" seed="31" maskDataIndex="belt"
                  fractalType="RigidMultiPowerV2" frequency="130" octaves="4" gain="0.72" lacunarity="2.2"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="ranges" expression="0.55 * belt + 0.6 * massifs"/>
        <Modifier type="ErodedMountains" pass="Biome" maskDataIndex="ranges" seed="32"
                  size="10000" height="4600" gullies="1.25" finest="12" roughness="0.46" ridgeDataIndex="ridges"/>

        <!-- Rain is heavy at the equator, scarce near 25 degrees, and drawn by mountains. -->
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="weather" seed="61"
                  frequency="2.2" octaves="6" gain="0.62" strength="6"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="polar" expression="abs(y)"/>
        <Modifier type="RemapCurve" pass="Biome" dataIndexInput="polar" dataIndexOutput="rain"
                  curve="0,2.2,0,0|0.42,-2.2,0,0|0.75,1.3,0,0|1,0.2,0,0"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="rain"
                  expression="rain - weather + 1.9 * ramp(0, 0.5, belt)"/>

        <!-- Dunes where it is driest. Hills elsewhere, which reach a little way out to sea. -->
        <Modifier type="Expression" pass="Biome" dataIndexOutput="sandy" expression="ramp(-2.3, -2.8, rain) * inland"/>
        <Modifier type="Dunes" pass="Biome" maskDataIndex="sandy" spacing="340" height="42" windFrom="60,130"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="hilly"
                  expression="ramp(0.06, 0.12, continent) * (1 - sandy) * ramp(0.45, 0.1, belt) * (0.7 + 1.4 * breaks)"/>
        <Modifier type="Clamp" pass="Biome" dataIndexInput="hilly" dataIndexOutput="hilly"/>
        <Modifier type="ErodedMountains" pass="Biome" maskDataIndex="hilly" seed="41"
                  size="5600" height="800" gullies="1.2" finest="30" roughness="0.42" ridgeDataIndex="swells"/>
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="bumps" seed="42"
                  frequency="9000" octaves="10" gain="0.5" lacunarity="2.17" strength="15"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="bumps"
                  expression="bumps * (1 - sandy + 2 * belt) - 190 * ramp(0.2, 0.1, continent) * hilly"/>
        <Modifier type="UpdateFinalHeight" pass="Biome" dataIndex="bumps"/>

        <!-- One noise varies the ground cover at every scale. Gullies are wetter and colder than ridges. -->
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="patches" seed="51"
                  frequency="40" octaves="14" gain="0.95" lacunarity="2.5" strength="6.5"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="rain" expression="rain - patches - 1.5 * (ridges + swells)"/>

        <!-- Warmth, in degrees Celsius, falls with latitude and height. -->
        <Modifier type="RemapCurve" pass="Biome" dataIndexInput="polar" dataIndexOutput="warmth"
                  curve="0,26,0,0|0.5,20,-27,-27|0.85,3,-85,-85|1,-20,-220,-220"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="warmth"
                  expression="warmth - max(height, 0) / 150 + weather + patches + 3 * ridges"/>

        <!-- Each layer takes what it asks for from what the layers above it have left. -->
        <Modifier type="Expression" pass="Biome" dataIndexOutput="shore" expression="ramp(3.6, 2.6, height + patches)"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="snow" expression="ramp(-3, -3.8, warmth)"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="tundra" expression="ramp(4, 1, warmth)"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="desert" expression="ramp(-0.6, -2.2, rain)"/>
        <Modifier type="Expression" pass="Biome" dataIndexOutput="forest" expression="ramp(0.5, 1, rain)"/>
        <Modifier type="LayeredBiomes" defaultBiomeIndex="Grassland">
          <BiomeLayer><BiomeInput dataIndexInput="snow" primaryBiomeIndex="Snow"/></BiomeLayer>
          <BiomeLayer><BiomeInput dataIndexInput="shore" primaryBiomeIndex="Sea and shore"/></BiomeLayer>
          <BiomeLayer><BiomeInput dataIndexInput="tundra" primaryBiomeIndex="Tundra"/></BiomeLayer>
          <BiomeLayer><BiomeInput dataIndexInput="desert" primaryBiomeIndex="Desert"/></BiomeLayer>
          <BiomeLayer><BiomeInput dataIndexInput="forest" primaryBiomeIndex="Forest"/></BiomeLayer>
        </Modifier>

        <!-- Numbered slots are what `terrane sample` shows. -->
        <Modifier type="GetCommonData" dataIndexInput="continent" dataIndexOutput="0"/>
        <Modifier type="GetCommonData" dataIndexInput="belt" dataIndexOutput="1"/>
        <Modifier type="GetCommonData" dataIndexInput="warmth" dataIndexOutput="2"/>
        <Modifier type="GetCommonData" dataIndexInput="rain" dataIndexOutput="3"/>

        <Modifier type="ApplyBiomeData"/>

        <!-- Conifers take the colder woods. A few trees stand in the open, and boulders in rough country. -->
        <Modifier type="Expression" pass="Final" dataIndexOutput="trees"
                  expression="biome(Forest) * 0.75 + biome(Grassland) * 0.035 * ramp(-0.6, 0.5, rain)"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="firs" expression="trees * ramp(15, 9, warmth)"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="oaks" expression="trees - firs"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="turf"
                  expression="biome(Grassland) + 0.7 * biome(Forest) + 0.45 * biome(Tundra) + 0.03 * biome(Desert) * (1 - sandy)"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="stones"
                  expression="(0.03 + 0.5 * biome(Tundra) + 0.2 * biome(Desert) + 2 * slope) * (1 - sandy) * (1 - biome(Snow)) * ramp(1, -1, patches)"/>
        <Modifier type="Plants" kind="Conifer" maskDataIndex="firs" slopeRange="0.19,0.26"/>
        <Modifier type="Plants" kind="Broadleaf" maskDataIndex="oaks" slopeRange="0.17,0.24"/>
        <Modifier type="Plants" kind="Grass" maskDataIndex="turf" slopeRange="0.14,0.22"/>
        <Modifier type="Plants" kind="Boulder" maskDataIndex="stones" slopeRange="0.2,0.3" color="0.41,0.4,0.38"/>
      </Modifiers>

      <Biomes>
        <Biome name="Grassland">
          <Modifiers>
            <Modifier type="SingleValueBasedSubBiomes" dataIndexInput="patches">
              <SubBiome range="-9,0.1"><Data slopeRange="0.14,0.22">
                <PrimaryData color="0.29,0.38,0.16" material="Grass"/><SlopeData color="0.35,0.33,0.3" material="Rock"/>
              </Data></SubBiome>
              <SubBiome range="-0.9,1"><Data slopeRange="0.14,0.22">
                <PrimaryData color="0.37,0.43,0.2" material="Grass"/><SlopeData color="0.39,0.37,0.33" material="Rock"/>
              </Data></SubBiome>
              <SubBiome range="0.1,9"><Data slopeRange="0.14,0.22">
                <PrimaryData color="0.5,0.48,0.27" material="Grass"/><SlopeData color="0.49,0.45,0.4" material="Rock"/>
              </Data></SubBiome>
            </Modifier>
          </Modifiers>
        </Biome>
        <Biome name="Forest">
          <Modifiers>
            <Modifier type="SingleValueBasedSubBiomes" dataIndexInput="patches">
              <SubBiome range="-9,0.8"><Data slopeRange="0.19,0.26">
                <PrimaryData color="0.19,0.26,0.12" material="Grass"/><SlopeData color="0.3,0.3,0.29" material="Rock"/>
              </Data></SubBiome>
              <SubBiome range="-0.7,9"><Data slopeRange="0.19,0.26">
                <PrimaryData color="0.36,0.38,0.19" material="Grass"/><SlopeData color="0.39,0.38,0.36" material="Rock"/>
              </Data></SubBiome>
            </Modifier>
          </Modifiers>
        </Biome>
        <Biome name="Desert">
          <Modifiers>
            <Modifier type="SingleValueBasedSubBiomes" dataIndexInput="patches">
              <SubBiome range="-9,0.8"><Data slopeRange="0.2,0.3">
                <PrimaryData color="0.62,0.49,0.34" material="Dirt"/><SlopeData color="0.52,0.41,0.3" material="Rock"/>
              </Data></SubBiome>
              <SubBiome range="-0.9,9"><Data slopeRange="0.2,0.3">
                <PrimaryData color="0.76,0.64,0.45" material="Sand"/><SlopeData color="0.62,0.51,0.38" material="Rock"/>
              </Data></SubBiome>
            </Modifier>
          </Modifiers>
        </Biome>
        <Biome name="Tundra">
          <Modifiers>
            <Modifier type="SingleValueBasedSubBiomes" dataIndexInput="patches">
              <SubBiome range="-9,0.7"><Data slopeRange="0.08,0.18">
                <PrimaryData color="0.34,0.37,0.21" material="Grass"/><SlopeData color="0.29,0.29,0.29" material="Rock"/>
              </Data></SubBiome>
              <SubBiome range="-0.7,9"><Data slopeRange="0.08,0.18">
                <PrimaryData color="0.44,0.41,0.3" material="Dirt"/><SlopeData color="0.41,0.4,0.38" material="Rock"/>
              </Data></SubBiome>
            </Modifier>
          </Modifiers>
        </Biome>
        <Biome name="Snow">
          <Modifiers>
            <Modifier type="SingleValueBasedSubBiomes" dataIndexInput="patches">
              <SubBiome range="-9,0.7"><Data slopeRange="0.19,0.24">
                <PrimaryData color="0.9,0.92,0.95" material="Snow" smoothness="0.3"/><SlopeData color="0.29,0.28,0.28" material="Rock"/>
              </Data></SubBiome>
              <SubBiome range="-0.7,9"><Data slopeRange="0.22,0.27">
                <PrimaryData color="0.92,0.93,0.95" material="Snow" smoothness="0.3"/><SlopeData color="0.39,0.37,0.35" material="Rock"/>
              </Data></SubBiome>
            </Modifier>
          </Modifiers>
        </Biome>
        <Biome name="Sea and shore">
          <Modifiers>
            <!-- Silt, sand, and turf for land that an edit raises out of the sea. -->
            <Modifier type="AltitudeBasedSubBiomes">
              <SubBiome altitude="-9000,-2"><Data slopeRange="0.1,0.2">
                <PrimaryData color="0.5,0.52,0.42" material="Sand"/><SlopeData color="0.4,0.4,0.36" material="Rock"/>
              </Data></SubBiome>
              <SubBiome altitude="-40,8"><Data slopeRange="0.1,0.2">
                <PrimaryData color="0.76,0.7,0.56" material="Sand"/><SlopeData color="0.42,0.39,0.35" material="Rock"/>
              </Data></SubBiome>
              <SubBiome altitude="5,9000"><Data slopeRange="0.1,0.2">
                <PrimaryData color="0.34,0.41,0.19" material="Grass"/><SlopeData color="0.42,0.39,0.35" material="Rock"/>
              </Data></SubBiome>
            </Modifier>
          </Modifiers>
        </Biome>
      </Biomes>
    </Terrain>
  </Planet>

  <Planet name="moon" parent="earthlike" radius="1737000" surfaceGravity="1.62">
    <View name="orbit" lat="10" lon="20" hour="15.2"/>
    <View name="ground" lat="72" lon="30" altitude="2" heading="165" pitch="4" hour="16.5" fov="40"/>
    <View name="outpost" lat="69.0771" lon="32.8836" altitude="9" heading="152" pitch="1" hour="16.3" fov="45"/>
    <Villages spacing="60000">
      <Rule slope="6" density="0.3" houses="3..8" pipelines="outpost" skins="outpost" pathColor="0.36,0.355,0.35"/>
    </Villages>
    <Orbit semiMajorAxis="2.4e8" inclination="0.05" trueAnomaly="1.6"/>
    <Terrain>
      <Modifiers>
        <!-- Old highlands, and lower plains of dark lava that have had less time to gather craters. -->
        <Modifier type="VertexDataNoise" dataIndex="crust" seed="5" frequency="1.5" octaves="8" gain="0.55"/>
        <Modifier type="Expression" dataIndexOutput="highland" expression="smoothstep(-0.13, -0.04, crust)"/>
        <Modifier type="VertexDataNoise" dataIndex="rolling" seed="6" frequency="22" octaves="18" gain="0.475"/>
        <Modifier type="Expression" dataIndexOutput="rise" expression="1500 * highland + rolling * (900 + 3600 * highland)"/>
        <Modifier type="UpdateFinalHeight" dataIndex="rise"/>
        <Modifier type="CraterField" seed="1" largest="420000" smallest="3" density="0.55" ejectaDataIndex="ejecta"/>
        <Modifier type="CraterField" seed="2" largest="170000" smallest="900" density="1" depth="0.26" maskDataIndex="highland"/>

        <!-- Young craters and steep walls show bright, fresh rock. -->
        <Modifier type="VertexDataNoise" pass="Final" dataIndex="stain" seed="7" frequency="6" octaves="12" gain="0.8"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="pale" expression="0.8 * highland + 1.3 * stain + 0.1"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="fresh" expression="0.6 * ejecta + 1.5 * slope"/>
        <Modifier type="ColorBlend" color="0.28,0.28,0.29" material="Dirt"/>
        <Modifier type="ColorBlend" color="0.49,0.475,0.45" maskDataIndex="pale"/>
        <Modifier type="ColorBlend" color="0.63,0.62,0.6" maskDataIndex="fresh"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="rubble" expression="0.05 + 0.6 * ejecta"/>
        <Modifier type="Plants" kind="Boulder" maskDataIndex="rubble" size="0.08"/>
      </Modifiers>
    </Terrain>
  </Planet>

  <Planet name="desert" radius="3400000" surfaceGravity="3.7">
    <View name="orbit" lat="15" lon="0" hour="14"/>
    <View name="ground" lat="14.99" lon="7.975" altitude="30" heading="35" pitch="-2" hour="17"/>
    <View name="canyon" lat="4.9" lon="9.98" altitude="900" heading="350" pitch="-9" hour="16.6"/>
    <Orbit semiMajorAxis="2.2e11" trueAnomaly="2.1" inclination="0.03"/>
    <!-- Thin air, in which dust and not gas colours the sky. -->
    <Atmosphere scaleHeight="11000" density="0.12" haze="9" hazeHeight="9000" hazeColor="0.97,0.84,0.68"/>
    <Terrain>
      <Modifiers>
        <!-- Plateaus cut by canyons, a fringe of mesas, and basins that sand has filled. -->
        <Modifier type="VertexDataNoise" dataIndex="land" seed="8" frequency="2.2" octaves="9" gain="0.55">
          <DomainWarping frequency="3" octaves="2" amplitude="0.15"/>
        </Modifier>
        <Modifier type="VertexDataNoise" dataIndex="bumps" seed="9" frequency="500" octaves="13" strength="110"/>
        <Modifier type="Expression" dataIndexOutput="plateau" expression="smoothstep(0.03, 0.07, land)"/>
        <Modifier type="Expression" dataIndexOutput="fringe" expression="smoothstep(-0.12, -0.08, land) * (1 - plateau)"/>
        <Modifier type="Expression" dataIndexOutput="rise" expression="4000 * land + 1300 * plateau + bumps"/>
        <Modifier type="UpdateFinalHeight" dataIndex="rise"/>
        <Modifier type="Canyons" maskDataIndex="plateau" size="60000" depth="1600" width="0.3" layers="5" finest="8"/>
        <Modifier type="Mesas" maskDataIndex="fringe" size="4200" height="280" coverage="0.24" levelDataIndex="mesa"/>
        <Modifier type="Expression" dataIndexOutput="sand" expression="ramp(-0.02, -0.06, land) * ramp(0.06, 0, mesa)"/>
        <Modifier type="Dunes" maskDataIndex="sand" spacing="210" height="26" windFrom="30,-80"/>
        <Modifier type="CraterField" largest="300000" smallest="9000" density="0.3"/>

        <!-- The rock lies in level beds, so its colour follows the height. -->
        <Modifier type="VertexDataNoise" pass="Final" dataIndex="stain" seed="10" frequency="4" octaves="13" gain="0.78" lacunarity="2.4"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="dark" expression="0.75 * smoothstep(-0.03, 0.2, stain + 0.3 * land)"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="cliff" expression="smoothstep(0.06, 0.2, slope) * (1 - sand)"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="bed"
                  expression="cliff * smoothstep(-0.2, 1.5, sin(height / 23) + 0.6 * sin(height / 5.3) + 0.4 * sin(height / 1.7))"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="frost" expression="smoothstep(0.955, 0.965, abs(y) + 0.2 * stain)"/>
        <Modifier type="ColorBlend" color="0.64,0.43,0.29" material="Dirt"/>
        <Modifier type="ColorBlend" color="0.38,0.28,0.23" maskDataIndex="dark"/>
        <Modifier type="ColorBlend" color="0.72,0.53,0.37" maskDataIndex="sand" material="Sand"/>
        <Modifier type="ColorBlend" color="0.54,0.32,0.21" maskDataIndex="cliff" material="Rock"/>
        <Modifier type="ColorBlend" color="0.72,0.56,0.42" maskDataIndex="bed" opacity="0.7"/>
        <Modifier type="ColorBlend" color="0.9,0.87,0.84" maskDataIndex="frost" material="Snow"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="rubble" expression="(1 - sand) * (0.25 + 3 * slope)"/>
        <Modifier type="Plants" kind="Boulder" maskDataIndex="rubble"/>
      </Modifiers>
    </Terrain>
  </Planet>

  <Planet name="giant" radius="58000000" surfaceGravity="10.4">
    <View name="orbit" lat="17" lon="0" altitude="150000000" hour="14.6"/>
    <Orbit semiMajorAxis="9e11" trueAnomaly="4.2" argumentOfPeriapsis="0.5" inclination="0.1"/>
    <Atmosphere scaleHeight="70000" density="0.55" haze="1"/>
    <Rings inner="1.25" outer="2.3"/>
    <Terrain>
      <Modifiers>
        <!-- It has no ground, only cloud tops. Bands follow the latitude, and eddies stir them. -->
        <Modifier type="VertexDataNoise" pass="Final" dataIndex="bands" seed="12" frequency="1" octaves="6" gain="0.72" strength="2.6">
          <DomainWarping seed="1" frequency="9" octaves="6" gain="0.62" amplitude="0.04"/>
          <DomainWarping domainWarpingType="Scaled" warpScale="0.12,5.5,0.12"/>
        </Modifier>
        <Modifier type="ColorBands" dataIndex="bands">
          <ColorBands>
            <ColorBand color="0.52,0.36,0.25"/><ColorBand color="0.72,0.54,0.37"/><ColorBand color="0.82,0.71,0.53"/>
            <ColorBand color="0.89,0.84,0.72"/><ColorBand color="0.72,0.72,0.68"/>
          </ColorBands>
        </Modifier>
        <Modifier type="Expression" pass="Final" dataIndexOutput="polar" expression="0.7 * smoothstep(0.72, 0.98, abs(y))"/>
        <Modifier type="ColorBlend" color="0.45,0.5,0.53" maskDataIndex="polar" material="Snow"/>
      </Modifiers>
    </Terrain>
  </Planet>

  <Planet name="ice" parent="giant" radius="1500000" surfaceGravity="1.3">
    <View name="orbit" lat="10" lon="0" hour="14.8"/>
    <View name="ground" lat="63" lon="10" altitude="60" heading="140" pitch="6" hour="16.5"/>
    <Orbit semiMajorAxis="4.2e8" inclination="0.25" trueAnomaly="0.17"/>
    <Terrain>
      <Modifiers>
        <!-- The shell has cracked into plates of every size. Each crack has a ridge on both sides. -->
        <Modifier type="VertexDataNoise" dataIndex="rifts" seed="13" noiseType="Cellular" cellularReturnType="Distance2Sub" frequency="5">
          <DomainWarping frequency="3" octaves="7" amplitude="0.13"/>
        </Modifier>
        <Modifier type="VertexDataNoise" dataIndex="cracks" seed="14" fractalType="RigidMultiPowerV2" powerExponent="14"
                  frequency="11" octaves="7" gain="0.42" lacunarity="2.9"/>
        <Modifier type="VertexDataNoise" dataIndex="chaos" seed="15" frequency="3" octaves="10" gain="0.66"/>
        <Modifier type="Expression" dataIndexOutput="rift" expression="smoothstep(0.06, 0, rifts)"/>
        <Modifier type="Expression" dataIndexOutput="rise" expression="1100 * cracks + 900 * rift - 1500 * rift^6"/>
        <Modifier type="UpdateFinalHeight" dataIndex="rise"/>
        <Modifier type="Expression" dataIndexOutput="broken" expression="0.12 + smoothstep(0, 0.14, chaos)"/>
        <Modifier type="ErodedMountains" maskDataIndex="broken" size="2600" height="750" finest="3" roughness="0.48"/>
        <Modifier type="CraterField" largest="60000" smallest="400" density="0.12"/>

        <!-- Salts from below stain the cracks. Steep ground is bare blue ice. -->
        <Modifier type="Expression" pass="Final" dataIndexOutput="salt" expression="0.75 * rift + 0.4 * (cracks + 0.85) + 0.3 * broken - 0.1"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="bare" expression="smoothstep(0.1, 0.22, slope)"/>
        <Modifier type="ColorBlend" color="0.84,0.88,0.92" material="Snow" smoothness="0.35"/>
        <Modifier type="ColorBlend" color="0.6,0.44,0.33" maskDataIndex="salt"/>
        <Modifier type="ColorBlend" color="0.45,0.64,0.76" maskDataIndex="bare" material="Rock" smoothness="0.65"/>
        <Modifier type="Plants" kind="Boulder" density="0.08" color="0.66,0.78,0.86"/>
      </Modifiers>
    </Terrain>
  </Planet>

  <Planet name="asteroid" radius="1000" surfaceGravity="0.0006">
    <View name="orbit" lat="25" lon="10" altitude="2600" hour="15"/>
    <View name="ground" lat="35" lon="60" altitude="2" heading="260" pitch="-4" hour="9"/>
    <Orbit semiMajorAxis="4e11" trueAnomaly="3" inclination="0.15"/>
    <Terrain>
      <Modifiers>
        <!-- Two lobes with a waist between them, knocked about. -->
        <Modifier type="VertexDataNoise" dataIndex="lumps" seed="16" frequency="1.3" octaves="13" gain="0.43" strength="520"/>
        <Modifier type="Expression" dataIndexOutput="rise" expression="850 * x^2 + 150 * x - 330 - 80 * y^2 + lumps"/>
        <Modifier type="UpdateFinalHeight" dataIndex="rise"/>
        <Modifier type="CraterField" largest="500" smallest="2" density="0.75" ejectaDataIndex="ejecta"/>

        <Modifier type="VertexDataNoise" pass="Final" dataIndex="stain" seed="17" frequency="2" octaves="8" gain="0.75" strength="2"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="pale" expression="0.35 + stain + 0.4 * ejecta"/>
        <Modifier type="ColorBlend" color="0.33,0.3,0.27" material="Dirt"/>
        <Modifier type="ColorBlend" color="0.5,0.46,0.41" maskDataIndex="pale"/>
        <Modifier type="Expression" pass="Final" dataIndexOutput="rubble" expression="0.25 + stain"/>
        <Modifier type="Plants" kind="Boulder" maskDataIndex="rubble" size="0.22" slopeRange="1,2"/>
      </Modifiers>
    </Terrain>
  </Planet>
</SolarSystem>
