<!-- The same village, corrupted: burnt, overgrown and chained, with a red light in its windows. -->
<Skin formatVersion="1" extends="village">
  <Material name="plaster" finish="plaster" wear="1" color="0.5,0.47,0.42 | 0.46,0.42,0.37"/>
  <Material name="beam" finish="timber" wear="0.5" color="0.13,0.11,0.1"/>
  <Material name="stone" finish="stone" wear="0.9" color="0.4,0.39,0.37"/>
  <Material name="dressed" finish="plaster" wear="0.9" color="0.42,0.41,0.38"/>
  <Material name="brick" finish="brick" wear="0.9" color="0.33,0.22,0.19"/>
  <Material name="ridge" finish="plaster" wear="0.9" color="0.22,0.18,0.17"/>
  <Material name="painted" finish="planks" wear="0.7" color="0.3,0.27,0.24"/>
  <Material name="frame" finish="timber" color="0.25,0.23,0.21"/>
  <Material name="glass" finish="glass" color="1,0.22,0.1"/>
  <Material name="light" finish="glow" color="1,0.25,0.12"/>
  <Material name="fire" finish="glow" color="0.9,0.1,0.05"/>
  <Material name="iron" finish="plaster" color="0.4,0.2,0.11"/>
  <Material name="blood" finish="metal" color="0.4,0.03,0.03"/>
  <Material name="leaves" finish="leaves" color="0.26,0.22,0.13"/>
  <Material name="flowers" finish="leaves" color="0.3,0.06,0.08"/>
  <Material name="inner" finish="plaster" wear="1" color="0.56,0.53,0.47"/>
  <Material name="floor" finish="planks" wear="0.7" color="0.34,0.29,0.24"/>
  <Material name="wood" finish="timber" wear="0.5" color="0.3,0.25,0.2"/>
  <Material name="boards" finish="planks" wear="0.6" color="0.33,0.29,0.24"/>
  <Material name="logs" finish="timber" color="0.72,0.68,0.58"/>
  <Material name="linen" finish="cloth" wear="1" color="0.55,0.5,0.42"/>
  <Material name="fabric" finish="cloth" wear="0.8" color="0.3,0.09,0.08"/>
  <Material name="roof" finish="tiles" wear="0.9" color="0.3,0.22,0.2 | 0.25,0.24,0.25"/>
  <Interior roles="bedroom,study">
    <Material name="inner" finish="plaster" wear="1" color="0.48,0.48,0.45"/>
    <Material name="fabric" finish="cloth" wear="0.8" color="0.3,0.09,0.08"/>
  </Interior>

  <Group name="boarded">
    <Beam from="-0.7,1.25,0.25" to="0.68,1.5,0.25" size="0.17,0.03" chance="0.8" material="boards"/>
    <Beam from="-0.66,2.05,0.25" to="0.7,1.7,0.25" size="0.16,0.03" chance="0.7" material="boards"/>
    <Box x="0.58..0.94" y="0.75..1.9" z="0.17..0.21" turn="0,0,-17" mirror="x" chance="0.4" material="painted"/>
  </Group>
  <Group name="chain">
    <Ring x="-0.06..0.06" y="-0.2..0" z="-0.015..0.015" axis="z" repeat="9" step="0,-0.15,0" around="90" material="iron"/>
  </Group>
  <Group name="ivy">
    <Ball x="-0.9..0.3" y="-0.5..1.5" z="0.02..0.36" chance="0.5" material="leaves"/>
    <Ball x="-0.5..0.2" y="0.9..2.4" z="0.04..0.28" chance="0.25" material="leaves"/>
  </Group>
  <Part name="wall" side="outside">
    <Use group="blank"/><Use group="framing"/><Use group="sole"/><Use group="ivy"/>
    <Beam from="0.88,0.2,0.125" to="-0.3,2.75,0.125" size="0.13,0.05" material="beam"/>
  </Part>
  <Part name="wall" side="outside">
    <Use group="blank" material="brick"/><Use group="framing"/><Use group="sole"/>
    <Wedge x="-0.91..0.5" y="0.16..2.2" z="0.1..0.135" facing="right" material="plaster"/>
    <Beam from="0.1,2.8,0.16" to="0.7,1.3,0.3" size="0.13,0.06" material="beam"/>
  </Part>
  <Part name="window" side="outside"><Use group="timber-window"/><Use group="boarded"/></Part>
  <Layer name="stone">
    <Part name="wall" side="outside"><Use group="blank" material="stone"/><Use group="ivy"/></Part>
    <Part name="window" side="outside"><Use group="stone-window"/><Use group="boarded"/></Part>
  </Layer>
  <Part name="roof-slope" weight="2.5"><Wedge x="-0.5..0.5" y="0..1" z="-0.5..0.5" lift="0.2" material="roof"/></Part>
  <Part name="roof-slope">
    <Box x="-0.5..0.5" y="0..0.3" z="-0.5..0.5" shear="0,-1" lift="0.2" material="soot"/>
    <Box x="0.2..0.3" y="0.35..0.48" z="-0.5..0.5" shear="0,-1" mirror="x" lift="0.2" material="boards"/>
    <Box x="-0.5..0.5" y="0.14..0.19" z="0.3..0.36" repeat="3" step="0,0.33,-0.33" chance="0.6" lift="0.2" material="boards"/>
  </Part>
  <Part name="eave" weight="3"><Box x="-0.5..0.5" y="-0.33..-0.25" z="0..0.58" shear="0,-1" lift="0.2" material="roof"/></Part>
  <Part name="eave"><Box x="0.2..0.3" y="-0.4..-0.28" z="0..0.65" shear="0,-1" mirror="x" lift="0.2" material="beam"/></Part>
  <Part name="eave" weight="0.4">
    <Box x="-0.5..0.5" y="-0.33..-0.25" z="0..0.58" shear="0,-1" lift="0.2" material="roof"/>
    <Use group="chain" at="0,-0.3,0.48"/>
  </Part>
  <Part name="ridge">
    <Cylinder x="-0.5..0.5" y="0.08..0.29" z="-0.12..0.12" axis="x" chance="0.7" material="ridge"/>
    <Cone x="-0.06..0.06" y="0.2..1.1" z="-0.06..0.06" turn="9,0,12" chance="0.45" material="iron"/>
  </Part>
  <Part name="chimney">
    <Box x="-0.42..0.42" y="-0.8..0.55" z="-0.34..0.34" material="brick"/>
    <Wedge x="-0.42..0.42" y="0.55..1.2" z="-0.34..0.34" facing="right" material="brick"/>
  </Part>
  <Part name="garden-bench,shrub">
    <Box x="-0.9..0.9" y="-0.4..0.15" z="0.2..0.95" rooted="true" material="stone"/>
    <Box x="-0.78..0.78" y="0..0.155" z="0.3..0.83" material="blood"/>
  </Part>
  <Part name="rug"><Cylinder x="-0.7..0.4" y="0..0.006" z="-0.5..0.3" repeat="2" step="0.3,0.001,0.3" material="blood"/></Part>
</Skin>
