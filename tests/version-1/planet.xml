<Planet formatVersion="1" name="first" radius="300000" seed="5" hasWater="true">
  <View name="ground" lat="10" lon="20" altitude="2"/>
  <Villages spacing="3000"><Rule density="0.5" houses="4..6" pipelines="pipeline.xml" skins="skin.xml"/></Villages>
  <Atmosphere/>
  <Terrain>
    <Modifiers>
      <Modifier type="VertexDataNoise" dataIndex="land" frequency="3" octaves="9" strength="900">
        <DomainWarping frequency="2" octaves="2"/>
      </Modifier>
      <Modifier type="UpdateFinalHeight" dataIndex="land"/>
      <Modifier type="Expression" dataIndexOutput="high" expression="ramp(100, 300, land)"/>
      <Modifier type="ErodedMountains" maskDataIndex="high" size="8000" height="900"/>
      <Modifier type="ColorBlend" color="0.3,0.4,0.2"/>
    </Modifiers>
  </Terrain>
</Planet>
