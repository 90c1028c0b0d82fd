<!-- Timber, plaster, stone and tile. A wall's side is 2 m by 3 m, and its face is at z = 0.12. -->
<Skin formatVersion="1">
  <Material name="plaster" finish="plaster" wear="0.15" color="0.86,0.82,0.72 | 0.88,0.86,0.8 | 0.85,0.74,0.52 | 0.82,0.7,0.6 | 0.87,0.83,0.74"/>
  <Material name="beam" finish="timber" color="0.29,0.22,0.17 | 0.36,0.27,0.19 | 0.37,0.23,0.18"/>
  <Material name="stone" finish="stone" wear="0.2" color="0.6,0.57,0.51 | 0.64,0.58,0.48 | 0.55,0.54,0.52"/>
  <Material name="dressed" finish="plaster" wear="0.25" color="0.68,0.65,0.58"/>
  <Material name="brick" finish="brick" wear="0.2" color="0.58,0.36,0.28"/>
  <Material name="roof" finish="tiles" wear="0.25" color="0.58,0.34,0.25 | 0.52,0.31,0.24 | 0.62,0.41,0.3"/>
  <Material name="ridge" finish="plaster" wear="0.3" color="0.52,0.29,0.2"/>
  <Material name="painted" finish="planks" color="0.24,0.38,0.3 | 0.25,0.35,0.47 | 0.52,0.2,0.16 | 0.42,0.3,0.19"/>
  <Material name="frame" color="0.85,0.83,0.77"/>
  <Material name="glass" finish="glass" color="1,0.76,0.45"/>
  <Material name="iron" finish="metal" color="0.25,0.25,0.26"/>
  <Material name="brass" finish="metal" color="0.75,0.58,0.3"/>
  <Material name="light" finish="glow" color="1,0.85,0.6"/>
  <Material name="fire" finish="glow" color="1,0.52,0.16"/>
  <Material name="soot" color="0.1,0.09,0.09"/>
  <Material name="leaves" finish="leaves" color="0.3,0.42,0.17"/>
  <Material name="flowers" finish="leaves" color="0.8,0.2,0.22 | 0.85,0.45,0.6 | 0.9,0.75,0.25"/>
  <Material name="logs" finish="timber" color="0.6,0.46,0.3"/>
  <Material name="inner" finish="plaster" color="0.9,0.86,0.76"/>
  <Material name="floor" finish="planks" color="0.56,0.41,0.27 | 0.5,0.36,0.24"/>
  <Material name="wood" finish="timber" color="0.5,0.34,0.2 | 0.56,0.41,0.26"/>
  <Material name="boards" finish="planks" color="0.46,0.32,0.2"/>
  <Material name="linen" finish="cloth" color="0.9,0.88,0.82"/>
  <Material name="fabric" finish="cloth" color="0.6,0.2,0.17 | 0.24,0.33,0.5 | 0.3,0.42,0.3"/>
  <Material name="accent" finish="cloth" color="0.8,0.65,0.38"/>
  <Material name="clay" color="0.66,0.4,0.28"/>
  <Material name="china" color="0.82,0.86,0.9"/>

  <Palette>
    <Option weight="2">
      <Material name="roof" finish="tiles" wear="0.25" color="0.34,0.35,0.39 | 0.4,0.36,0.34"/>
      <Material name="ridge" finish="plaster" wear="0.3" color="0.3,0.3,0.33"/>
    </Option>
    <Option weight="1.5">
      <Material name="roof" finish="thatch" wear="0.2" color="0.55,0.47,0.34"/>
      <Material name="ridge" finish="thatch" color="0.48,0.4,0.27"/>
    </Option>
    <Option weight="5"/>
  </Palette>

  <!-- Walls, with and without holes -->
  <Group name="blank"><Box x="-1..1" y="0..3" z="0..0.12" material="plaster"/></Group>
  <Group name="holed">
    <Box x="0.5..1" y="0..3" z="0..0.12" mirror="x" material="plaster"/>
    <Box x="-0.5..0.5" y="0..1" z="0..0.12" material="plaster"/>
    <Box x="-0.5..0.5" y="2.2..3" z="0..0.12" material="plaster"/>
  </Group>
  <Group name="slitted">
    <Box x="0.2..1" y="0..3" z="0..0.12" mirror="x" material="plaster"/>
    <Box x="-0.2..0.2" y="0..1.1" z="0..0.12" material="plaster"/>
    <Box x="-0.2..0.2" y="2.2..3" z="0..0.12" material="plaster"/>
  </Group>
  <Group name="gapped">
    <Box x="0.5..1" y="0..3" z="0..0.12" mirror="x" material="plaster"/>
    <Box x="-0.5..0.5" y="2.15..3" z="0..0.12" material="plaster"/>
  </Group>
  <Group name="framing">
    <Box x="-1..1" y="2.8..3" z="0.1..0.17" material="beam"/>
    <Box x="0.91..1" y="0..2.8" z="0.1..0.155" mirror="x" material="beam"/>
  </Group>
  <Group name="sole"><Box x="-1..1" y="0..0.16" z="0.1..0.165" material="beam"/></Group>
  <Group name="casement">
    <Pane x="-0.5..0.5" y="1..2.2" z="0.02..0.03" material="glass"/>
    <Box x="0.44..0.5" y="1..2.2" z="-0.02..0.06" mirror="x" material="frame"/>
    <Box x="-0.025..0.025" y="1..2.2" z="-0.01..0.055" material="frame"/>
    <Box x="-0.44..0.44" y="1..1.06" z="-0.02..0.06" repeat="2" step="0,1.14,0" material="frame"/>
    <Box x="-0.44..0.44" y="1.4..1.425" z="0..0.05" repeat="2" step="0,0.38,0" material="frame"/>
  </Group>
  <Group name="shutters"><Box x="0.54..0.9" y="1.02..2.18" z="0.17..0.21" mirror="x" material="painted"/></Group>
  <Group name="window-box">
    <Box x="-0.5..0.5" y="0.76..0.93" z="0.15..0.36" material="boards"/>
    <Ball x="-0.52..-0.1" y="0.86..1.08" z="0.14..0.42" repeat="3" step="0.31,0,0" material="leaves"/>
    <Ball x="-0.46..-0.28" y="0.98..1.13" z="0.24..0.42" repeat="4" step="0.245,0,0" material="flowers"/>
  </Group>
  <Group name="timber-window">
    <Use group="holed"/><Use group="framing"/><Use group="sole"/><Use group="casement"/>
    <Box x="0.5..0.6" y="0.16..2.8" z="0.1..0.15" mirror="x" material="beam"/>
    <Box x="-0.91..0.91" y="0.88..1.005" z="0.1..0.16" material="beam"/>
    <Box x="-0.5..0.5" y="2.195..2.32" z="0.1..0.16" material="beam"/>
    <Box x="-0.58..0.58" y="0.96..1.01" z="0.05..0.23" material="beam"/>
  </Group>
  <Group name="stone-window">
    <Use group="holed" material="stone"/><Use group="casement"/>
    <Box x="-0.68..0.68" y="2.195..2.43" z="0.07..0.15" material="dressed"/>
    <Box x="-0.62..0.62" y="0.9..1.01" z="0.05..0.23" material="dressed"/>
  </Group>
  <Group name="door-frame">
    <Box x="0.47..0.6" y="0..2.12" z="0..0.15" mirror="x" material="beam"/>
    <Box x="-0.64..0.64" y="2.12..2.28" z="0..0.16" material="beam"/>
  </Group>
  <Group name="skirting"><Box x="-1..1" y="0..0.14" z="0.12..0.14" material="beam"/></Group>

  <Part name="wall" side="outside">
    <Use group="blank"/><Use group="framing"/><Use group="sole"/>
    <Box x="-0.91..0.91" y="0.88..1.005" z="0.1..0.16" material="beam"/>
    <Box x="-0.07..0.07" y="0.16..2.8" z="0.1..0.155" material="beam"/>
    <Beam from="0.88,1,0.125" to="0.06,2.75,0.125" size="0.13,0.05" mirror="x" material="beam"/>
  </Part>
  <Part name="wall" side="outside">
    <Use group="blank"/><Use group="framing"/><Use group="sole"/>
    <Box x="-0.91..0.91" y="0.88..1.005" z="0.1..0.16" material="beam"/>
    <Box x="0.26..0.38" y="0.16..2.8" z="0.1..0.155" mirror="x" material="beam"/>
  </Part>
  <Part name="window" side="outside"><Use group="timber-window"/><Use group="shutters"/></Part>
  <Part name="window" side="outside" weight="0.7"><Use group="timber-window"/><Use group="shutters"/><Use group="window-box"/></Part>
  <Part name="slit" side="outside">
    <Use group="slitted" material="stone"/>
    <Pane x="-0.2..0.2" y="1.1..2.2" z="0.01..0.02" material="glass"/>
    <Box x="-0.34..0.34" y="0.93..1.105" z="0.06..0.15" repeat="2" step="0,1.265,0" material="dressed"/>
  </Part>
  <Part name="entrance" side="outside"><Use group="gapped"/><Use group="framing"/><Use group="door-frame"/></Part>
  <Part name="entrance-leaf"><Box x="-0.48..0.48" y="0..2.13" z="-0.06..0" swings="true" material="painted"/></Part>
  <Part name="corner" side="outside"><Box x="-0.02..0.185" y="0..3" z="-0.02..0.185" material="beam"/></Part>
  <Part name="soffit"><Box x="-1..1" y="-0.3..-0.1" z="-1..1" material="beam"/></Part>

  <Part name="wall" side="inside"><Use group="blank" material="inner"/><Use group="skirting"/></Part>
  <Part name="window" side="inside">
    <Use group="holed" material="inner"/><Use group="skirting"/>
    <Box x="-0.56..0.56" y="0.96..1.01" z="0.02..0.19" material="wood"/>
    <Cylinder x="-0.8..0.8" y="2.32..2.35" z="0.15..0.18" axis="x" material="iron"/>
    <Cylinder x="0.46..0.55" y="1.05..2.32" z="0.125..0.19" repeat="4" step="0.075,0,0" mirror="x" material="fabric"/>
  </Part>
  <Part name="slit" side="inside"><Use group="slitted" material="inner"/><Use group="skirting"/></Part>
  <Part name="entrance,doorway" side="inside">
    <Use group="gapped" material="inner"/><Use group="door-frame"/>
    <Box x="0.6..1" y="0..0.14" z="0.12..0.14" mirror="x" material="beam"/>
  </Part>
  <Part name="door-leaf"><Box x="-0.48..0.48" y="0..2.13" z="-0.06..-0.01" swings="true" material="boards"/></Part>
  <Part name="corner" side="inside"><Box x="0..0.145" y="0..3" z="0..0.145" material="beam"/></Part>
  <Part name="floor"><Box x="-1..1" y="-0.1..0" z="-1..1" material="floor"/></Part>
  <Part name="ceiling">
    <Box x="-1..1" y="2.8..2.9" z="-1..1" material="inner"/>
    <Box x="0.43..0.57" y="2.64..2.8" z="-1..1" mirror="x" material="beam"/>
  </Part>

  <!-- Roofs are drawn at 45 degrees, and stretched to their pitch. `lift` gives them their thickness. -->
  <Part name="roof-slope"><Wedge x="-0.5..0.5" y="0..1" z="-0.5..0.5" lift="0.2" material="roof"/></Part>
  <Part name="roof-valley"><Valley x="-0.5..0.5" y="0..1" z="-0.5..0.5" lift="0.2" material="roof"/></Part>
  <Part name="roof-hip">
    <Hip x="-0.5..0.5" y="0..1" z="-0.5..0.5" lift="0.2" material="roof"/>
    <Beam from="0.5,0.01,0.5" to="-0.5,1.01,-0.5" size="0.1,0.18" lift="0.2" material="ridge"/>
  </Part>
  <Part name="eave">
    <Box x="-0.5..0.5" y="-0.33..-0.25" z="0..0.58" shear="0,-1" lift="0.2" material="roof"/>
    <Box x="-0.5..0.5" y="-0.35..-0.28" z="0..0.5" shear="0,-1" lift="0.2" material="beam"/>
    <Box x="-0.04..0.04" y="-0.44..-0.33" z="0..0.5" shear="0,-1" lift="0.2" material="beam"/>
  </Part>
  <Part name="eave-corner">
    <Hip x="0..0.58" y="-0.58..0" z="0..0.58" lift="0.2" material="roof"/>
    <Beam from="0.58,-0.57,0.58" to="0,0.01,0" size="0.1,0.18" lift="0.2" material="ridge"/>
  </Part>
  <Part name="eave-end">
    <Box x="0..0.45" y="-0.33..-0.25" z="0..0.58" shear="0,-1" lift="0.2" material="roof"/>
    <Box x="0..0.42" y="-0.5..-0.33" z="0..0.58" shear="0,-1" lift="0.2" material="beam"/>
  </Part>
  <Part name="ridge"><Cylinder x="-0.5..0.5" y="0.08..0.29" z="-0.12..0.12" axis="x" material="ridge"/></Part>
  <Part name="ridge-end"><Cylinder x="-0.12..0.12" y="0.08..0.29" z="0..0.48" axis="z" material="ridge"/></Part>
  <Part name="finial">
    <Cone x="-0.16..0.16" y="0.1..1.9" z="-0.16..0.16" material="iron"/>
    <Ball x="-0.15..0.15" y="1.1..1.4" z="-0.15..0.15" material="brass"/>
  </Part>
  <Part name="gable">
    <Box x="-0.5..0.5" y="0..1" z="0..0.12" material="plaster"/>
    <Box x="0.44..0.5" y="0..1" z="0.1..0.155" mirror="x" material="beam"/>
  </Part>
  <Group name="bargeboard">
    <Box x="-0.5..0.5" y="0.42..0.5" z="0..0.45" shear="1,0" lift="0.2" material="roof"/>
    <Box x="-0.5..0.5" y="0.18..0.42" z="0..0.42" shear="1,0" lift="0.2" material="beam"/>
  </Group>
  <Part name="verge">
    <Wedge x="-0.5..0.5" y="0..1" z="0..0.12" facing="left" material="plaster"/>
    <Box x="0.44..0.5" y="0..0.95" z="0.1..0.155" material="beam"/>
    <Box x="-0.5..0.5" y="-0.05..0.05" z="0.1..0.16" material="beam"/>
    <Use group="bargeboard"/>
  </Part>
  <Part name="deck"><Box x="-0.5..0.5" y="-0.1..0.2" z="-0.5..0.5" material="dressed"/></Part>
  <Part name="parapet"><Box x="-0.62..0.62" y="0..0.6" z="-0.1..0.2" material="stone"/></Part>
  <Part name="battlement">
    <Box x="-0.92..0.92" y="0..0.75" z="0.05..0.42" material="stone"/>
    <Box x="-0.3..0.3" y="0.75..1.4" z="0.05..0.42" material="stone"/>
    <Box x="-0.34..0.34" y="1.4..1.48" z="0.01..0.46" material="dressed"/>
  </Part>
  <Part name="corbels">
    <Box x="-1..1" y="-0.1..0.08" z="0.1..0.22" material="dressed"/>
    <Box x="-0.86..-0.64" y="2.62..3" z="0.1..0.36" repeat="4" step="0.5,0,0" material="dressed"/>
  </Part>
  <Part name="chimney">
    <Box x="-0.42..0.42" y="-0.8..1.25" z="-0.34..0.34" material="brick"/>
    <Box x="-0.49..0.49" y="1.25..1.37" z="-0.41..0.41" material="dressed"/>
    <Ring x="0.06..0.32" y="1.37..1.75" z="-0.13..0.13" mirror="x" material="clay"/>
  </Part>
  <Part name="dormer">
    <Box x="-0.55..0.55" y="-0.4..0.75" z="-0.8..0.55" material="plaster"/>
    <Prism x="-0.55..0.55" y="0.75..1.25" z="-1.3..0.55" material="plaster"/>
    <Box x="0..0.75" y="0.92..1" z="-1.3..0.75" shear="-0.9,0" mirror="x" material="roof"/>
    <Box x="0..0.73" y="0.83..0.93" z="0.55..0.72" shear="-0.9,0" mirror="x" material="beam"/>
    <Box x="0.42..0.57" y="-0.4..0.75" z="0.5..0.58" mirror="x" material="beam"/>
    <Box x="-0.42..0.42" y="-0.14..0.7" z="0.5..0.56" material="soot"/>
    <Pane x="-0.42..0.42" y="-0.14..0.7" z="0.56..0.565" material="glass"/>
    <Box x="-0.03..0.03" y="-0.14..0.7" z="0.55..0.585" material="frame"/>
    <Box x="-0.42..0.42" y="-0.17..-0.12" z="0.55..0.59" repeat="3" step="0,0.42,0" material="frame"/>
  </Part>
  <!-- A stamp is drawn for one cell, and scaled. -->
  <Part name="dome">
    <Cylinder x="-0.88..0.88" y="0..0.2" z="-0.88..0.88" material="stone"/>
    <Dome x="-0.85..0.85" y="0.2..0.95" z="-0.85..0.85" material="ridge"/>
  </Part>
  <Part name="antenna"><Cone x="-0.06..0.06" y="0..3" z="-0.06..0.06" material="iron"/></Part>

  <!-- What stands on the ground is rooted, so that it reaches down on a slope. -->
  <Part name="plinth"><Box x="-1..1" y="-0.3..0" z="0..0.2" rooted="true" material="stone"/></Part>
  <Part name="plinth-corner"><Box x="0..0.2" y="-0.3..0" z="0..0.2" rooted="true" material="stone"/></Part>
  <Part name="stilt"><Box x="-0.13..0.13" y="-0.3..0" z="-0.13..0.13" rooted="true" material="beam"/></Part>
  <Part name="step"><Box x="-0.8..0.8" y="-0.18..-0.005" z="0.1..0.65" rooted="true" material="dressed"/></Part>
  <Part name="porch">
    <Box x="0..0.95" y="2.66..2.73" z="0.1..1" shear="-0.6,0" mirror="x" material="roof"/>
    <Box x="0..0.92" y="2.57..2.67" z="0.1..0.97" shear="-0.6,0" mirror="x" material="beam"/>
    <Beam from="0.76,1.95,0.14" to="0.76,2.42,0.8" size="0.08,0.08" mirror="x" material="beam"/>
    <Box x="0.7..0.82" y="1.6..1.78" z="0.2..0.32" material="light"/>
    <Pyramid x="0.66..0.86" y="1.78..1.88" z="0.14..0.36" material="iron"/>
    <Box x="0.69..0.83" y="1.57..1.6" z="0.12..0.33" material="iron"/>
  </Part>
  <Group name="paving"><Box x="-0.9..0.9" y="-0.4..-0.2" z="0.2..0.85" rooted="true" material="stone"/></Group>
  <Group name="barrel">
    <Cylinder x="-0.28..0.28" y="0..0.82" z="-0.28..0.28" material="boards"/>
    <Cylinder x="-0.29..0.29" y="0.14..0.19" z="-0.29..0.29" repeat="2" step="0,0.5,0" material="iron"/>
  </Group>
  <Part name="barrels"><Use group="paving"/><Use group="barrel" at="-0.4,-0.2,0.52"/><Use group="barrel" at="0.25,-0.2,0.5" scale="0.85"/></Part>
  <Part name="woodpile">
    <Use group="paving"/>
    <Cylinder x="-0.8..-0.54" y="-0.2..0.06" z="0.2..0.75" axis="z" repeat="6" step="0.265,0,0" material="logs"/>
    <Cylinder x="-0.67..-0.41" y="0.03..0.29" z="0.2..0.78" axis="z" repeat="5" step="0.265,0,0" material="logs"/>
    <Cylinder x="-0.54..-0.28" y="0.26..0.52" z="0.2..0.73" axis="z" repeat="4" step="0.265,0,0" material="logs"/>
  </Part>
  <Group name="seat">
    <Box x="-0.7..0.7" y="0.38..0.44" z="-0.2..0.2" material="wood"/>
    <Box x="0.52..0.58" y="0..0.38" z="-0.17..0.17" mirror="x" material="wood"/>
    <Box x="0.52..0.58" y="0.44..0.9" z="-0.22..-0.18" mirror="x" material="wood"/>
    <Box x="-0.7..0.7" y="0.58..0.7" z="-0.18..-0.15" repeat="2" step="0,0.19,0" material="wood"/>
  </Group>
  <Part name="garden-bench"><Use group="paving"/><Use group="seat" at="0,-0.2,0.48"/></Part>
  <Part name="shrub">
    <Use group="paving"/>
    <Ball x="-0.85..0.2" y="-0.4..0.9" z="0.1..0.9" material="leaves"/>
    <Ball x="-0.1..0.8" y="-0.35..0.55" z="0.15..0.85" material="leaves"/>
  </Part>

  <!-- Stairs face their foot. Straight ones run back over a second cell. -->
  <Part name="stairs">
    <Box x="-0.88..0.88" y="0.13..0.1875" z="0.73..1" repeat="16" step="0,0.1875,-0.2487" material="wood"/>
    <Box x="-0.86..0.86" y="0..0.15" z="0.94..0.97" repeat="16" step="0,0.1875,-0.2487" material="inner"/>
    <Box x="0.8..0.885" y="1.25..1.7" z="-2.95..0.98" shear="0,-0.754" mirror="x" material="beam"/>
    <Box x="0.81..0.87" y="2.42..2.49" z="-2.95..0.98" shear="0,-0.754" mirror="x" material="beam"/>
    <Box x="0.82..0.86" y="0.2..1.05" z="0.86..0.9" repeat="8" step="0,0.402,-0.533" mirror="x" material="wood"/>
  </Part>
  <Part name="spiral">
    <Cylinder x="-0.1..0.1" y="0..3" z="-0.1..0.1" material="beam"/>
    <Box x="-0.02..0.38" y="0.12..0.1875" z="0..0.97" repeat="15" step="0,0.1875,0" around="22.5" material="wood"/>
    <Box x="-0.9..0" y="2.9..3" z="0.62..1" material="wood"/>
    <Box x="-0.4..0" y="2.9..2.999" z="0..0.62" material="wood"/>
  </Part>
  <Group name="balustrade">
    <Box x="-0.5..0.5" y="0.9..0.97" z="-0.04..0.04" material="beam"/>
    <Box x="-0.42..-0.38" y="0..0.9" z="-0.02..0.02" repeat="5" step="0.2,0,0" material="wood"/>
  </Group>
  <Part name="rail"><Use group="balustrade" at="0.5,0,0.02" mirror="x"/></Part>
  <Part name="spiral-rail">
    <Use group="balustrade" at="0.5,0,1.02"/>
    <Cylinder x="-0.1..0.1" y="0..1.05" z="-0.1..0.1" material="beam"/>
  </Part>

  <!-- What stands against a wall has it at z = -0.38, and may reach z = 0.2. -->
  <Part name="lamp">
    <Cylinder x="-0.012..0.012" y="2.45..2.8" z="-0.012..0.012" material="iron"/>
    <Cone x="-0.2..0.2" y="2.38..2.52" z="-0.2..0.2" material="brass"/>
    <Ball x="-0.09..0.09" y="2.22..2.42" z="-0.09..0.09" material="light"/>
  </Part>
  <Group name="chair">
    <Box x="-0.2..0.2" y="0.42..0.46" z="-0.19..0.19" material="wood"/>
    <Box x="0.16..0.2" y="0..0.42" z="-0.19..-0.15" mirror="x" material="wood"/>
    <Box x="0.16..0.2" y="0..0.95" z="0.15..0.19" mirror="x" material="wood"/>
    <Box x="-0.16..0.16" y="0.62..0.7" z="0.16..0.18" repeat="2" step="0,0.2,0" material="wood"/>
  </Group>
  <Part name="table">
    <Box x="-0.72..0.72" y="0.72..0.77" z="-0.42..0.42" material="wood"/>
    <Box x="0.58..0.66" y="0..0.72" z="0.28..0.36" mirror="x,z" material="wood"/>
    <Box x="-0.725..0.725" y="0.76..0.774" z="-0.16..0.16" material="linen"/>
    <Use group="chair" at="0.3,0,0.52" mirror="x,z"/>
    <Cylinder x="0.19..0.41" y="0.77..0.785" z="0.17..0.39" mirror="x,z" material="china"/>
    <Ball x="-0.08..0.08" y="0.765..0.98" z="-0.08..0.08" material="clay"/>
    <Ball x="-0.11..0.11" y="0.95..1.1" z="-0.11..0.11" material="flowers"/>
  </Part>
  <Part name="bed">
    <Box x="-0.64..0.64" y="0.16..0.32" z="-0.8..0.8" material="wood"/>
    <Box x="-0.66..0.66" y="0..1.05" z="-0.85..-0.8" material="boards"/>
    <Box x="-0.66..0.66" y="0..0.66" z="0.8..0.85" material="boards"/>
    <Box x="-0.6..0.6" y="0.32..0.52" z="-0.8..0.8" material="linen"/>
    <Box x="-0.63..0.63" y="0.3..0.56" z="-0.3..0.79" material="fabric"/>
    <Box x="-0.635..0.635" y="0.34..0.57" z="-0.36..-0.18" material="linen"/>
    <Ball x="0.02..0.58" y="0.47..0.67" z="-0.79..-0.4" mirror="x" material="linen"/>
  </Part>
  <Part name="wardrobe">
    <Box x="-0.58..0.58" y="0..1.95" z="-0.36..0.14" material="wood"/>
    <Box x="-0.63..0.63" y="1.95..2.03" z="-0.36..0.19" material="beam"/>
    <Box x="0.02..0.52" y="0.15..1.86" z="0.14..0.16" mirror="x" material="painted"/>
    <Ball x="0.05..0.09" y="1..1.04" z="0.16..0.2" mirror="x" material="brass"/>
  </Part>
  <Part name="chest">
    <Box x="-0.48..0.48" y="0..0.46" z="-0.34..0.12" material="boards"/>
    <Cylinder x="-0.475..0.475" y="0.33..0.59" z="-0.34..0.12" axis="x" material="wood"/>
    <Box x="0.28..0.33" y="0..0.47" z="-0.345..0.127" mirror="x" material="iron"/>
  </Part>
  <Group name="books">
    <Box x="-0.52..-0.47" y="0..0.27" z="-0.1..0.1" repeat="6" step="0.18,0,0" chance="0.85" material="fabric"/>
    <Box x="-0.465..-0.405" y="0..0.23" z="-0.1..0.08" repeat="6" step="0.18,0,0" chance="0.75" material="accent"/>
    <Box x="-0.4..-0.345" y="0..0.3" z="-0.1..0.11" repeat="5" step="0.18,0,0" chance="0.75" material="painted"/>
  </Group>
  <Group name="shelving">
    <Box x="-0.6..0.6" y="0..2" z="-0.36..-0.33" material="boards"/>
    <Box x="0.57..0.61" y="0..2" z="-0.36..-0.03" mirror="x" material="wood"/>
    <Box x="-0.57..0.57" y="0.02..0.06" z="-0.33..-0.04" repeat="6" step="0,0.388,0" material="wood"/>
  </Group>
  <Part name="bookcase"><Use group="shelving"/><Use group="books" at="0,0.448,-0.2" repeat="4" step="0,0.388,0"/></Part>
  <Group name="plates"><Cylinder x="-0.52..-0.28" y="0..0.24" z="-0.01..0.01" axis="z" repeat="4" step="0.267,0,0" material="china"/></Group>
  <Group name="cupboard">
    <Box x="-0.63..0.63" y="0..0.84" z="-0.35..0.14" material="wood"/>
    <Box x="0.03..0.57" y="0.1..0.76" z="0.14..0.16" mirror="x" material="painted"/>
    <Box x="-0.67..0.67" y="0.84..0.89" z="-0.355..0.19" material="wood"/>
  </Group>
  <Part name="dresser"><Use group="shelving"/><Use group="cupboard"/><Use group="plates" at="0,1.225,-0.28" repeat="2" step="0,0.388,0"/></Part>
  <Part name="counter">
    <Use group="cupboard"/>
    <Ring x="-0.5..-0.15" y="0.89..0.99" z="-0.2..0.15" material="china"/>
    <Cylinder x="0.15..0.29" y="0.89..1.1" z="-0.16..-0.02" repeat="2" step="0.19,0,0.06" chance="0.8" material="clay"/>
  </Part>
  <Part name="hearth">
    <Box x="0.42..0.75" y="0..1" z="-0.38..0.14" mirror="x" material="stone"/>
    <Box x="-0.75..0.75" y="1..1.25" z="-0.38..0.14" material="stone"/>
    <Box x="-0.79..0.79" y="1.25..1.35" z="-0.38..0.2" material="beam"/>
    <Box x="-0.6..0.6" y="1.35..2.8" z="-0.38..0" material="stone"/>
    <Box x="-0.42..0.42" y="0..1" z="-0.38..-0.33" material="soot"/>
    <Box x="-0.42..0.42" y="0..0.04" z="-0.38..0.19" material="soot"/>
    <Cylinder x="-0.3..0.3" y="0.04..0.15" z="-0.24..-0.13" axis="x" repeat="2" step="0,0,0.14" material="beam"/>
    <Ball x="-0.27..0.27" y="0.02..0.2" z="-0.26..0.04" material="fire"/>
    <Cone x="-0.12..0.06" y="0.1..0.52" z="-0.2..-0.04" turn="0,0,5" material="fire"/>
    <Cone x="0.03..0.17" y="0.1..0.4" z="-0.18..-0.02" turn="0,0,-8" material="fire"/>
    <Cone x="-0.22..-0.1" y="0.1..0.3" z="-0.16..-0.02" turn="0,0,10" material="fire"/>
    <Cone x="-0.07..0.07" y="0.12..0.32" z="-0.08..0.02" material="light"/>
    <Cylinder x="0.45..0.5" y="1.35..1.55" z="0.07..0.12" mirror="x" material="linen"/>
    <Ball x="0.46..0.49" y="1.55..1.61" z="0.08..0.11" mirror="x" material="light"/>
  </Part>
  <Part name="bench">
    <Use group="seat" at="0,0,-0.13"/>
    <Box x="-0.64..0.64" y="0.44..0.5" z="-0.28..0.06" material="fabric"/>
    <Ball x="0.2..0.62" y="0.47..0.85" z="-0.29..-0.12" mirror="x" material="accent"/>
  </Part>
  <Part name="desk">
    <Box x="-0.62..0.62" y="0.72..0.76" z="-0.35..0.18" material="wood"/>
    <Box x="0.3..0.58" y="0..0.72" z="-0.33..0.15" mirror="x" material="boards"/>
    <Cylinder x="-0.16..0.16" y="0..0.45" z="-0.13..0.19" material="wood"/>
    <Box x="-0.18..0.16" y="0.76..0.78" z="-0.12..0.11" turn="0,8,0" material="linen"/>
    <Cylinder x="0.42..0.46" y="0.76..0.93" z="-0.12..-0.08" material="linen"/>
    <Ball x="0.425..0.455" y="0.93..0.99" z="-0.115..-0.085" material="light"/>
  </Part>
  <Part name="plant">
    <Cylinder x="-0.16..0.16" y="0..0.36" z="-0.24..0.08" material="clay"/>
    <Ball x="-0.27..0.27" y="0.32..0.9" z="-0.33..0.17" material="leaves"/>
  </Part>
  <Part name="picture">
    <Box x="-0.4..0.4" y="1.4..2" z="-0.38..-0.35" material="beam"/>
    <Box x="-0.34..0.34" y="1.46..1.94" z="-0.36..-0.346" material="china"/>
    <Box x="-0.34..0.34" y="1.46..1.6" z="-0.36..-0.342" material="leaves"/>
    <Prism x="-0.3..0.2" y="1.6..1.83" z="-0.36..-0.344" material="ridge"/>
  </Part>
  <Part name="shelf">
    <Box x="-0.58..0.58" y="1.5..1.53" z="-0.38..-0.31" material="wood"/>
    <Use group="plates" at="0,1.53,-0.36"/>
  </Part>
  <Part name="rug">
    <Box x="-0.75..0.75" y="0..0.012" z="-0.55..0.55" material="fabric"/>
    <Box x="-0.63..0.63" y="0..0.014" z="-0.43..0.43" material="accent"/>
    <Box x="-0.58..0.58" y="0..0.016" z="-0.38..0.38" material="fabric"/>
  </Part>

  <Interior roles="kitchen">
    <Material name="floor" finish="flags" color="0.62,0.42,0.32 | 0.6,0.58,0.53"/>
  </Interior>
  <Interior roles="bedroom,study">
    <Material name="inner" finish="plaster" color="0.78,0.83,0.85 | 0.8,0.84,0.74 | 0.9,0.82,0.72"/>
    <Material name="fabric" finish="cloth" color="0.6,0.2,0.17 | 0.24,0.33,0.5 | 0.3,0.42,0.3 | 0.5,0.3,0.42"/>
  </Interior>

  <Layer name="stone">
    <Part name="wall" side="outside"><Use group="blank" material="stone"/></Part>
    <Part name="window" side="outside"><Use group="stone-window"/><Use group="shutters"/></Part>
    <Part name="window" side="outside" weight="0.5"><Use group="stone-window"/><Use group="shutters"/><Use group="window-box"/></Part>
    <Part name="entrance" side="outside"><Use group="gapped" material="stone"/><Use group="door-frame" material="dressed"/></Part>
    <Part name="corner" side="outside">
      <Box x="-0.36..0.14" y="0..0.375" z="-0.01..0.14" repeat="4" step="0,0.75,0" material="dressed"/>
      <Box x="-0.01..0.14" y="0.375..0.75" z="-0.36..0.14" repeat="4" step="0,0.75,0" material="dressed"/>
    </Part>
  </Layer>
</Skin>
