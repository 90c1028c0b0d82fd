<!-- The planet that the examples of docs/modifiers.md are tried in. -->
<Planet radius="1000000">
  <Terrain>
    <Modifiers>
      <Modifier type="VertexDataNoise" pass="Biome" dataIndex="a" seed="1" frequency="3" octaves="4"/>
      <Modifier type="VertexDataNoise" pass="Biome" dataIndex="b" seed="2" frequency="5"/>
      <Modifier type="Expression" pass="Biome" dataIndexOutput="mask" expression="ramp(-0.3, 0.3, b)"/>
      <Modifier type="Expression" pass="Biome" dataIndexOutput="out" expression="a * 800"/>
      <Modifier type="UpdateFinalHeight" pass="Biome" dataIndex="out"/>
      <Modifier type="SimpleBiomes" dataIndexInput="a">
        <Biome index="0" range="-1,0"/><Biome index="1" range="-0.3,0.3"/><Biome index="2" range="0,1"/>
      </Modifier>
      <Modifier type="AddColor" pass="Biome" dataIndexG="mask"/>
      <!-- modifiers -->
      <Modifier type="ApplyBiomeData"/>
      <Modifier type="GetCommonData" pass="Final" dataIndexInput="out" dataIndexOutput="0"/>
    </Modifiers>
    <Biomes><Biome name="Plains"/><Biome name="Desert"/><Biome name="Ice"/></Biomes>
  </Terrain>
</Planet>
