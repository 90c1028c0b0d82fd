<!-- Open this with `terrane FILE`, and leave the viewer running: it follows each save.
     Click the ground there to see what each modifier does. Lengths are in metres. -->
<Planet name="New world" radius="600000" hasWater="true" seed="1">
  <View name="hills" lat="10" lon="20" altitude="2500" heading="30" pitch="-18" hour="15.5"/>
  <Atmosphere/>
  <Clouds coverage="0.3"/>
  <Terrain>
    <Modifiers>
      <!-- A noise from about -1 to 1 goes into a slot, which we name "land". -->
      <Modifier type="VertexDataNoise" dataIndex="land" frequency="1.6" octaves="18" gain="0.52"/>

      <!-- A formula makes metres of it, and the next modifier adds those to the height. -->
      <Modifier type="Expression" expression="land * 3000" dataIndexOutput="continents"/>
      <Modifier type="UpdateFinalHeight" dataIndex="continents"/>

      <!-- A mask runs from 0 to 1, and says where something applies: mountains rise inland. -->
      <Modifier type="Expression" expression="smoothstep(0.03, 0.25, land)" dataIndexOutput="inland"/>
      <Modifier type="ErodedMountains" maskDataIndex="inland" size="16000" height="3200"/>

      <!-- Colour by height. Each key is: how far up the range, red, green, blue. -->
      <Modifier type="AltitudeColorGradient" minAltitude="0" maxAltitude="3000"
                color="0,0.72,0.66,0.5 | 0.006,0.33,0.43,0.2 | 0.3,0.2,0.31,0.15 | 0.7,0.42,0.39,0.28"/>

      <!-- The slope is known in the Final pass. Steep ground is bare rock. -->
      <Modifier type="Expression" pass="Final" dataIndexOutput="steep"
                expression="smoothstep(0.08, 0.2, slope)"/>
      <Modifier type="ColorBlend" maskDataIndex="steep" color="0.42,0.39,0.36" material="Rock"/>

      <!-- Trees grow on the lower slopes. -->
      <Modifier type="Expression" dataIndexOutput="woods" expression="ramp(10, 60, height) * ramp(1900, 1300, height + 3300 * y^4)"/>
      <Modifier type="Plants" kind="Conifer" maskDataIndex="woods" density="0.5"/>

      <!-- Snow lies lower towards the poles, and slides off the rock. -->
      <Modifier type="Expression" pass="Final" dataIndexOutput="snow"
                expression="smoothstep(0, 150, height - 2700 + 3300 * y^4) * (1 - 0.8 * steep)"/>
      <Modifier type="ColorBlend" maskDataIndex="snow" color="0.93,0.94,0.96" material="Snow"/>
    </Modifiers>
  </Terrain>
</Planet>
