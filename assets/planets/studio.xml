<!-- The lawn that `terrane house` stands a house on. -->
<Planet name="Studio" radius="6371000">
  <Atmosphere/>
  <Terrain>
    <Modifiers>
      <Modifier type="VertexDataNoise" dataIndex="patches" frequency="300000" octaves="4"/>
      <Modifier type="ColorBlend" color="0.33,0.41,0.18" material="Grass"/>
      <Modifier type="ColorBlend" maskDataIndex="patches" color="0.43,0.45,0.22" material="Grass"/>
      <Modifier type="Plants" kind="Grass" size="0.2"/>
    </Modifiers>
  </Terrain>
</Planet>
