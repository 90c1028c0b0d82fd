<!-- Every kind of noise, warp and crater, and every function of one value, all adding to the height. -->
<Planet name="everything" radius="6371000" formatVersion="1">
  <Terrain>
    <Modifiers>
      <Modifier type="VertexDataNoise" pass="Biome" dataIndex="0" noiseType="Value" seed="-1" frequency="3"/>
      <Modifier type="SimpleBiomes" dataIndexInput="0">
        <Biome index="0" range="-1,0.1"/>
        <Biome index="1" range="-0.1,1"/>
      </Modifier>
      <Modifier type="VertexDataNoise" dataIndex="1" noiseType="PerlinFractal" fractalType="RigidMulti"
                seed="2147483647" frequency="9" octaves="6">
        <DomainWarping domainWarpingType="Fractal" frequency="0.1" amplitude="1" octaves="5" gain="0.1" lacunarity="10"/>
      </Modifier>
      <Modifier type="VertexDataNoise" dataIndex="2" noiseType="ValueFractalWithDerivative" seed="-2147483648"
                frequency="150" octaves="8" gain="0.6"/>
      <Modifier type="VertexDataNoise" dataIndex="3" noiseType="GradientFractal" fractalType="RigidMultiPowerV2"
                powerExponent="3" frequency="40" octaves="18" maskDataIndex="0">
        <DomainWarping domainWarpingType="Scaled" warpScale="0.25,1,0.5"/>
      </Modifier>
      <Modifier type="VertexDataNoise" dataIndex="4" noiseType="ValueFractal" fractalType="RigidMultiV2" frequency="20"
                octaves="3" fractalAmplitudeType="Manual" fractalAmplitudes="1,1,0.125"/>
      <Modifier type="Craters" noiseType="Gradient" frequency="30" craterFrequency="12" craterDepth="900" craterPasses="2"
                heightNoiseOutputDataIndex="5" minHeightColorVariance="-0.3,-0.3,-0.3"/>
      <Modifier type="RemapCurve" dataIndexInput="1" dataIndexOutput="6" curve="-1,1,0,0|0,2,3,0|0.5,1.5,1,1|1,3,0,0"/>
      <Modifier type="BasicArithmetic" arithmeticType="Divide_A_By_B" dataIndexInputA="2" dataIndexInputB="6" dataIndexOutput="7"/>
      <Modifier type="BasicArithmetic" arithmeticType="Exponent_A_POW_B" dataIndexInputA="6" dataIndexInputB="3" dataIndexOutput="8"/>
      <Modifier type="BasicArithmetic" arithmeticType="Max_AB" dataIndexInputA="7" dataIndexInputB="4" dataIndexOutput="9"/>
      <Modifier type="BasicArithmetic" arithmeticType="Multiply_A_TIMES_B" dataIndexInputA="8" dataIndexInputB="9" dataIndexOutput="sum"/>
      <Modifier type="BasicArithmetic" arithmeticType="Exponent_A_POW_C" dataIndexInputA="sum" constantValueInputC="2" dataIndexOutput="sum"/>
      <Modifier type="GenerateHeight" dataIndexInput="sum" dataIndexOutput="sum" minHeight="-600" maxHeight="600"/>
      <Modifier type="UpdateFinalHeight" dataIndex="sum"/>
      <Modifier type="ApplyBiomeData"/>
      <Modifier type="Material.TerrainDetailSplatmap"><GroundDetailTextures tilingScale="1"/></Modifier>
      <Modifier type="Material.WaterMaterialModifier" foamDepth="1"/>
    </Modifiers>
    <Biomes>
      <Biome name="Cratered">
        <Modifiers>
          <Modifier type="GetCommonData" dataIndexInput="2" dataIndexOutput="0"/>
          <Modifier type="CratersFast" craterNoiseADataIndex="0" maxHeightColorVariance="0.3,0.3,0.3">
            <Pass seed="1" frequency="45" maxDepth="400" randomness="0.7" rotationAngle="30" rotationAxis="0,1,20"/>
          </Modifier>
          <Modifier type="SingleValueBasedSubBiomes" dataIndexInput="0">
            <SubBiome range="-1,0.1"><Data slopeRange="0,0.2"><PrimaryData color="0.2,0.5,0.1"/><SlopeData color="0.4,0.4,0.4"/></Data></SubBiome>
            <SubBiome range="-0.1,1"><Data><PrimaryData color="0.7,0.6,0.4"/></Data></SubBiome>
          </Modifier>
        </Modifiers>
      </Biome>
      <Biome name="Rolling">
        <Modifiers>
          <Modifier type="VertexDataNoise" dataIndex="0" noiseType="Perlin" frequency="700" strength="200"/>
          <Modifier type="UpdateFinalHeight" dataIndex="0"/>
          <Modifier type="AltitudeColorGradient" minAltitude="-500" maxAltitude="500" color="0,0.1,0.2,0.3|1,0.9,0.8,0.7"/>
        </Modifiers>
      </Biome>
    </Biomes>
  </Terrain>
</Planet>
