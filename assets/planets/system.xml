<!-- The bodies that come with terrane. docs/planets.md explains every attribute.
     Frequencies count cells to a radius: on earthlike, 6371 gives cells a kilometre wide. -->
<SolarSystem formatVersion="1">
  <Planet name="earthlike" radius="6371000" surfaceGravity="9.81" hasWater="true">
    <View name="orbit" lat="38.35" lon="22.25" hour="11"/>
    <View name="ground" lat="38.414" lon="22.236" altitude="2" heading="75" pitch="2" hour="16"/>
    <View name="mountains" lat="38.35" lon="22.25" altitude="1700" heading="36" hour="16.3"/>
    <View name="coast" lat="44.7" lon="-29.47" altitude="1800" heading="345" hour="15.5"/>
    <View name="desert" lat="26.03" lon="60.424" altitude="120" heading="10" hour="16.7"/>
    <View name="plains" lat="47.036" lon="68.918" altitude="2"/>
    <Terrain>
      <Modifiers>
        <!-- Continents. One noise gives deep sea, shelf, coast and upland, through a curve. -->
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="continent" seed="11"
                  frequency="1.4" octaves="16" gain="0.54" lacunarity="2.07" strength="3">
          <DomainWarping seed="1" frequency="1.7" octaves="2" amplitude="0.22"/>
        </Modifier>
        <Modifier type="RemapCurve" pass="Biome" dataIndexInput="continent" dataIndexOutput="base"
                  curve="-1,-5200,0,0|-0.2,-3800,4000,4000|0.04,-160,2500,2500|0.12,0,1800,1800|0.4,320,1200,1200|1,1100,600,600"/>
        <Modifier type="UpdateFinalHeight" pass="Biome" dataIndex="base"/>
        <Modifier type="RemapCurve" pass="Biome" dataIndexInput="continent" dataIndexOutput="inland"
                  curve="0.07,0,0,0|0.13,0.15,5,5|0.3,1,0,0"/>

        <!-- Mountain belts follow the crests of a very broad ridged noise, broken up by another. -->
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="belt" seed="21"
                  fractalType="RigidMultiV2" frequency="2.6" octaves="1">
          <DomainWarping seed="2" frequency="7" octaves="3" amplitude="0.07"/>
        </Modifier>
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="breaks" seed="22"
                  frequency="5" octaves="6" gain="0.62" strength="1.1"/>
        <Modifier type="BasicArithmetic" pass="Biome" arithmeticType="Add_A_PLUS_B"
                  dataIndexInputA="belt" dataIndexInputB="breaks" dataIndexOutput="belt"/>
        <Modifier type="RemapCurve" pass="Biome" dataIndexInput="belt" dataIndexOutput="belt"
                  curve="0.56,0,0,0|0.8,0.34,2.8,2.8|1.02,1,0,0"/>
        <Modifier type="BasicArithmetic" pass="Biome" arithmeticType="Multiply_A_TIMES_B"
                  dataIndexInputA="belt" dataIndexInputB="inland" dataIndexOutput="belt"/>

        <!-- Mountains in three sizes. Each masks the next, so peaks are rough and valleys smooth. -->
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="massifs" seed="31"
                  fractalType="RigidMultiPowerV2" powerExponent="2.4"
                  frequency="110" octaves="3" gain="0.7" lacunarity="2.13" maskDataIndex="belt">
          <DomainWarping seed="3" frequency="190" octaves="2" amplitude="0.0016"/>
        </Modifier>
        <Modifier type="BasicArithmetic" pass="Biome" arithmeticType="Add_A_PLUS_B"
                  dataIndexInputA="massifs" dataIndexInputB="belt" dataIndexOutput="massifs"/>
        <Modifier type="RemapCurve" pass="Biome" dataIndexInput="massifs" dataIndexOutput="massifs"
                  curve="0,0,0.12,0.12|1,0.36,0.6,0.6|2,1,0.65,0.65"/>
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="peaks" seed="32"
                  fractalType="RigidMultiPowerV2" powerExponent="2"
                  frequency="950" octaves="3" gain="0.5" lacunarity="2.17" maskDataIndex="massifs">
          <DomainWarping seed="4" frequency="2100" octaves="2" amplitude="0.0001"/>
        </Modifier>
        <Modifier type="BasicArithmetic" pass="Biome" arithmeticType="Add_A_PLUS_B"
                  dataIndexInputA="peaks" dataIndexInputB="massifs" dataIndexOutput="peaks"/>
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="crags" seed="33"
                  fractalType="RigidMultiV2" frequency="8500" octaves="11" gain="0.47" lacunarity="2.11"
                  strength="95" maskDataIndex="peaks"/>
        <Modifier type="GenerateHeight" pass="Biome" dataIndexInput="massifs" dataIndexOutput="rise"
                  inputMinValue="0" maxHeight="2300"/>
        <Modifier type="UpdateFinalHeight" pass="Biome" dataIndex="rise"/>
        <Modifier type="GenerateHeight" pass="Biome" dataIndexInput="peaks" dataIndexOutput="rise"
                  inputMinValue="0" maxHeight="1350"/>
        <Modifier type="UpdateFinalHeight" pass="Biome" dataIndex="rise"/>
        <Modifier type="UpdateFinalHeight" pass="Biome" dataIndex="crags"/>

        <!-- Rain is heavy at the equator, scarce near 25 degrees, and drawn by mountains. -->
        <Modifier type="GetPosition" pass="Biome" dataIndexY="north"/>
        <Modifier type="BasicArithmetic" pass="Biome" arithmeticType="AbsoluteValue_A"
                  dataIndexInputA="north" dataIndexOutput="polar"/>
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="weather" seed="61"
                  frequency="2.2" octaves="6" gain="0.62" strength="6"/>
        <Modifier type="RemapCurve" pass="Biome" dataIndexInput="polar" dataIndexOutput="rain"
                  curve="0,2.2,0,0|0.42,-2.2,0,0|0.75,1.3,0,0|1,0.2,0,0"/>
        <Modifier type="BasicArithmetic" pass="Biome" arithmeticType="Subtract_A_MINUS_B"
                  dataIndexInputA="rain" dataIndexInputB="weather" dataIndexOutput="rain"/>
        <Modifier type="RemapLinear" pass="Biome" dataIndexInput="belt" dataIndexOutput="drawn"
                  fromMinValue="0" fromMaxValue="0.5" toMaxValue="1.6"/>
        <Modifier type="BasicArithmetic" pass="Biome" arithmeticType="Add_A_PLUS_B"
                  dataIndexInputA="rain" dataIndexInputB="drawn" dataIndexOutput="rain"/>

        <!-- Dunes where it is driest. Heights must not follow `patches`, or they would be spiky. -->
        <Modifier type="RemapLinear" pass="Biome" dataIndexInput="rain" dataIndexOutput="sandy"
                  fromMinValue="-2.3" fromMaxValue="-2.8"/>
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="dunes" seed="71" maskDataIndex="sandy"
                  fractalType="RigidMultiPowerV2" frequency="11000" octaves="2" gain="0.2" lacunarity="2.7"
                  strength="24">
          <DomainWarping seed="5" frequency="19000" amplitude="0.000025"/>
          <DomainWarping domainWarpingType="Scaled" warpScale="0.7,2.2,0.7"/>
        </Modifier>
        <Modifier type="UpdateFinalHeight" pass="Biome" dataIndex="dunes"/>

        <!-- Hills, from 9 km down to 40 cm. They are gentler at the coast and under sand. -->
        <Modifier type="BasicArithmetic" pass="Biome" arithmeticType="Subtract_A_MINUS_B"
                  dataIndexInputA="inland" dataIndexInputB="sandy" dataIndexOutput="hilly"/>
        <Modifier type="RemapLinear" pass="Biome" dataIndexInput="hilly" dataIndexOutput="hilly"
                  fromMinValue="0" toMinValue="0.2"/>
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="hills" seed="41" maskDataIndex="hilly"
                  frequency="700" octaves="14" gain="0.51" lacunarity="2.17" strength="620"/>
        <Modifier type="UpdateFinalHeight" pass="Biome" dataIndex="hills"/>

        <!-- One noise varies the ground cover at every scale, from regions to tufts. -->
        <Modifier type="VertexDataNoise" pass="Biome" dataIndex="patches" seed="51"
                  frequency="60" octaves="17" gain="1" lacunarity="2.6" strength="8"/>
        <Modifier type="BasicArithmetic" pass="Biome" arithmeticType="Subtract_A_MINUS_B"
                  dataIndexInputA="rain" dataIndexInputB="patches" dataIndexOutput="rain"/>

        <!-- Warmth, in degrees Celsius, falls with latitude and height. -->
        <Modifier type="RemapCurve" pass="Biome" dataIndexInput="polar" dataIndexOutput="warmth"
                  curve="0,26,0,0|0.5,20,-27,-27|0.85,3,-85,-85|1,-20,-220,-220"/>
        <Modifier type="GetHeight" pass="Biome" dataIndexOutput="height"/>
        <Modifier type="RemapLinear" pass="Biome" dataIndexInput="height" dataIndexOutput="chill"
                  fromMinValue="0" fromMaxValue="10000" toMaxValue="-66"/>
        <Modifier type="BasicArithmetic" pass="Biome" arithmeticType="Add_A_PLUS_B"
                  dataIndexInputA="warmth" dataIndexInputB="chill" dataIndexOutput="warmth"/>
        <Modifier type="BasicArithmetic" pass="Biome" arithmeticType="Add_A_PLUS_B"
                  dataIndexInputA="warmth" dataIndexInputB="weather" dataIndexOutput="warmth"/>
        <Modifier type="BasicArithmetic" pass="Biome" arithmeticType="Add_A_PLUS_B"
                  dataIndexInputA="warmth" dataIndexInputB="patches" dataIndexOutput="warmth"/>

        <!-- Each layer takes what it asks for from what the layers above it have left. -->
        <Modifier type="RemapLinear" pass="Biome" dataIndexInput="height" dataIndexOutput="shore"
                  fromMinValue="2.5" fromMaxValue="1"/>
        <Modifier type="RemapLinear" pass="Biome" dataIndexInput="warmth" dataIndexOutput="snow"
                  fromMinValue="-5" fromMaxValue="-5.8"/>
        <Modifier type="RemapLinear" pass="Biome" dataIndexInput="warmth" dataIndexOutput="tundra"
                  fromMinValue="5" fromMaxValue="1"/>
        <Modifier type="RemapLinear" pass="Biome" dataIndexInput="rain" dataIndexOutput="desert"
                  fromMinValue="-0.6" fromMaxValue="-2.2"/>
        <Modifier type="RemapLinear" pass="Biome" dataIndexInput="rain" dataIndexOutput="forest"
                  fromMinValue="0.3" fromMaxValue="1.4"/>
        <Modifier type="LayeredBiomes" defaultBiomeIndex="0">
          <BiomeLayer><BiomeInput inputDataIndex="shore" primaryBiomeIndex="5"/></BiomeLayer>
          <BiomeLayer><BiomeInput inputDataIndex="snow" primaryBiomeIndex="4"/></BiomeLayer>
          <BiomeLayer><BiomeInput inputDataIndex="tundra" primaryBiomeIndex="3"/></BiomeLayer>
          <BiomeLayer><BiomeInput inputDataIndex="desert" primaryBiomeIndex="2"/></BiomeLayer>
          <BiomeLayer><BiomeInput inputDataIndex="forest" primaryBiomeIndex="1"/></BiomeLayer>
        </Modifier>

        <!-- Numbered slots are what `terrane sample` and the slot debug views show. -->
        <Modifier type="GetCommonData" dataIndexInput="continent" dataIndexOutput="0"/>
        <Modifier type="GetCommonData" dataIndexInput="belt" dataIndexOutput="1"/>
        <Modifier type="GetCommonData" dataIndexInput="warmth" dataIndexOutput="2"/>
        <Modifier type="GetCommonData" dataIndexInput="rain" dataIndexOutput="3"/>

        <Modifier type="ApplyBiomeData"/>
      </Modifiers>

      <Biomes>
        <Biome name="Grassland">
          <Modifiers>
            <Modifier type="SingleValueBasedSubBiomes" dataIndexInput="patches">
              <SubBiome range="-9,0.1">
                <Data slopeRange="0.12,0.22"><PrimaryData color="0.27,0.36,0.15"/><SlopeData color="0.36,0.32,0.27"/></Data>
              </SubBiome>
              <SubBiome range="-0.9,1">
                <Data slopeRange="0.12,0.22"><PrimaryData color="0.38,0.43,0.2"/><SlopeData color="0.42,0.38,0.32"/></Data>
              </SubBiome>
              <SubBiome range="0.1,9">
                <Data slopeRange="0.12,0.22"><PrimaryData color="0.52,0.48,0.28"/><SlopeData color="0.48,0.43,0.37"/></Data>
              </SubBiome>
            </Modifier>
          </Modifiers>
        </Biome>
        <Biome name="Forest">
          <Modifiers>
            <Modifier type="SingleValueBasedSubBiomes" dataIndexInput="patches">
              <SubBiome range="-9,0.8">
                <Data slopeRange="0.17,0.27"><PrimaryData color="0.12,0.2,0.1"/><SlopeData color="0.32,0.3,0.27"/></Data>
              </SubBiome>
              <SubBiome range="-0.7,9">
                <Data slopeRange="0.15,0.25"><PrimaryData color="0.28,0.34,0.16"/><SlopeData color="0.43,0.4,0.35"/></Data>
              </SubBiome>
            </Modifier>
          </Modifiers>
        </Biome>
        <Biome name="Desert">
          <Modifiers>
            <Modifier type="SingleValueBasedSubBiomes" dataIndexInput="patches">
              <SubBiome range="-9,0.8">
                <Data slopeRange="0.12,0.28"><PrimaryData color="0.62,0.48,0.32"/><SlopeData color="0.5,0.39,0.27"/></Data>
              </SubBiome>
              <SubBiome range="-0.9,9">
                <Data slopeRange="0.12,0.28"><PrimaryData color="0.76,0.65,0.46"/><SlopeData color="0.62,0.51,0.36"/></Data>
              </SubBiome>
            </Modifier>
          </Modifiers>
        </Biome>
        <Biome name="Tundra">
          <Modifiers>
            <Modifier type="SingleValueBasedSubBiomes" dataIndexInput="patches">
              <SubBiome range="-9,0.7">
                <Data slopeRange="0.07,0.19"><PrimaryData color="0.32,0.34,0.21"/><SlopeData color="0.3,0.29,0.28"/></Data>
              </SubBiome>
              <SubBiome range="-0.7,9">
                <Data slopeRange="0.07,0.19"><PrimaryData color="0.45,0.41,0.3"/><SlopeData color="0.45,0.42,0.39"/></Data>
              </SubBiome>
            </Modifier>
          </Modifiers>
        </Biome>
        <Biome name="Snow">
          <Modifiers>
            <Modifier type="SingleValueBasedSubBiomes" dataIndexInput="patches">
              <SubBiome range="-9,0.7">
                <Data slopeRange="0.19,0.25">
                  <PrimaryData color="0.84,0.87,0.92" smoothness="0.4"/><SlopeData color="0.27,0.26,0.26"/>
                </Data>
              </SubBiome>
              <SubBiome range="-0.7,9">
                <Data slopeRange="0.22,0.28">
                  <PrimaryData color="0.89,0.9,0.93" smoothness="0.4"/><SlopeData color="0.39,0.37,0.35"/>
                </Data>
              </SubBiome>
            </Modifier>
          </Modifiers>
        </Biome>
        <Biome name="Sea and shore">
          <Modifiers>
            <!-- Silt, sand, and turf for land that an edit raises out of the sea. -->
            <Modifier type="AltitudeBasedSubBiomes">
              <SubBiome altitude="-9000,-2"><Data><PrimaryData color="0.4,0.42,0.36"/></Data></SubBiome>
              <SubBiome altitude="-40,8">
                <Data><PrimaryData color="0.72,0.66,0.5"/><SlopeData color="0.42,0.38,0.32"/></Data>
              </SubBiome>
              <SubBiome altitude="4,9000">
                <Data><PrimaryData color="0.34,0.41,0.19"/><SlopeData color="0.42,0.38,0.32"/></Data>
              </SubBiome>
            </Modifier>
          </Modifiers>
        </Biome>
      </Biomes>
    </Terrain>
  </Planet>
</SolarSystem>
