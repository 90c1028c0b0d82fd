<!-- Pressure hulls, portholes and domes, for worlds with no air. -->
<Skin formatVersion="1" extends="village">
  <Material name="plaster" finish="panels" wear="0.1" color="0.8,0.8,0.78"/>
  <Material name="stone" finish="panels" color="0.55,0.56,0.58"/>
  <Material name="dressed" finish="panels" color="0.5,0.51,0.53"/>
  <Material name="beam" color="0.3,0.32,0.35"/>
  <Material name="brick" finish="panels" color="0.5,0.51,0.53"/>
  <Material name="ridge" color="0.3,0.32,0.35"/>
  <Material name="painted" color="0.85,0.42,0.1 | 0.16,0.42,0.7 | 0.8,0.62,0.12"/>
  <Material name="iron" finish="metal" color="0.7,0.71,0.73"/>
  <Material name="glass" finish="glass" color="0.85,0.93,1"/>
  <Material name="light" finish="glow" color="0.92,0.97,1"/>
  <Material name="screen" finish="glow" color="0.12,0.36,0.46"/>
  <Material name="cells" finish="panels" color="0.1,0.15,0.3"/>
  <Material name="inner" finish="panels" color="0.82,0.84,0.86"/>
  <Material name="floor" finish="flags" color="0.42,0.45,0.5"/>
  <Material name="wood" color="0.78,0.79,0.8"/>
  <Material name="boards" color="0.52,0.55,0.6"/>
  <Material name="fabric" finish="cloth" color="0.2,0.36,0.55"/>
  <Material name="roof" finish="panels" color="0.6,0.62,0.65"/>

  <Group name="ribs">
    <Box x="0.93..1" y="0..3" z="0.1..0.2" mirror="x" material="beam"/>
    <Box x="-0.93..0.93" y="2.5..2.72" z="0.1..0.135" material="painted"/>
    <Cylinder x="-1..1" y="-0.32..0.3" z="-0.01..0.3" axis="x" material="stone"/>
  </Group>
  <Group name="porthole">
    <Box x="0.42..1" y="0..3" z="0..0.12" mirror="x" material="plaster"/>
    <Box x="-0.42..0.42" y="0..1.18" z="0..0.12" material="plaster"/>
    <Box x="-0.42..0.42" y="2.02..3" z="0..0.12" material="plaster"/>
  </Group>
  <Group name="bezel"><Ring x="-0.598..0.598" y="1.002..2.198" z="0..0.19" axis="z" material="beam"/></Group>
  <Part name="wall" side="outside"><Use group="blank"/><Use group="ribs"/></Part>
  <Part name="window,slit" side="outside">
    <Use group="porthole"/><Use group="ribs"/><Use group="bezel"/>
    <Pane x="-0.42..0.42" y="1.18..2.02" z="0.07..0.08" material="glass"/>
  </Part>
  <Part name="window,slit" side="inside"><Use group="porthole" material="inner"/><Use group="bezel"/><Use group="skirting"/></Part>
  <Part name="entrance" side="outside">
    <Use group="gapped"/>
    <Box x="0.47..0.8" y="0..2.12" z="0..0.4" mirror="x" material="beam"/>
    <Box x="-0.8..0.8" y="2.12..2.45" z="0..0.4" material="beam"/>
  </Part>
  <Part name="porch"><Box x="-0.4..0.4" y="2.24..2.32" z="0.4..0.44" material="light"/></Part>
  <Part name="corner" side="outside">
    <Cylinder x="-0.08..0.44" y="-0.2..3.2" z="-0.08..0.44" material="stone"/>
    <Ball x="-0.08..0.44" y="2.94..3.46" z="-0.08..0.44" material="stone"/>
  </Part>
  <Part name="ceiling"><Box x="-1..1" y="2.8..2.9" z="-1..1" material="inner"/></Part>
  <Part name="lamp"><Cylinder x="-0.4..0.4" y="2.75..2.8" z="-0.4..0.4" material="light"/></Part>
  <Part name="parapet"><Cylinder x="-0.5..0.5" y="-0.18..0.36" z="-0.27..0.27" axis="x" material="plaster"/></Part>
  <Part name="dome">
    <Cylinder x="-0.93..0.93" y="0..0.11" z="-0.93..0.93" material="beam"/>
    <Cylinder x="-0.905..0.905" y="0.11..0.15" z="-0.905..0.905" material="painted"/>
    <Dome x="-0.89..0.89" y="0.12..0.86" z="-0.89..0.89" material="plaster"/>
    <Cylinder x="-0.2..0.2" y="0.8..0.87" z="-0.2..0.2" material="beam"/>
    <Dome x="-0.17..0.17" y="0.87..0.97" z="-0.17..0.17" material="cells"/>
    <Box x="-0.09..0.09" y="0.27..0.38" z="0.8..0.865" turn="-20,0,0" repeat="12" around="30" material="cells"/>
  </Part>
  <Part name="antenna">
    <Cylinder x="-0.06..0.06" y="0..4.6" z="-0.06..0.06" material="iron"/>
    <Cone x="-0.8..0.8" y="2.4..2.75" z="-0.55..1.05" turn="-125,0,0" material="frame"/>
    <Beam from="0,2.5,0.2" to="0,3.05,0.95" size="0.03,0.03" material="beam"/>
    <Box x="-0.5..0.5" y="3.9..3.93" z="-0.015..0.015" repeat="2" step="0,0.3,0" material="iron"/>
    <Ball x="-0.08..0.08" y="4.6..4.76" z="-0.08..0.08" material="fire"/>
  </Part>
  <Part name="stilt">
    <Cylinder x="-0.09..0.09" y="-0.5..-0.1" z="-0.09..0.09" rooted="true" material="iron"/>
    <Cylinder x="-0.16..0.16" y="-0.55..-0.2" z="-0.16..0.16" material="beam"/>
  </Part>
  <Part name="barrels">
    <Cylinder x="0.1..0.7" y="0.55..1.9" z="0.14..0.74" mirror="x" material="frame"/>
    <Ball x="0.1..0.7" y="0.25..0.85" z="0.14..0.74" repeat="2" step="0,1.35,0" mirror="x" material="frame"/>
    <Box x="-0.73..0.73" y="1.15..1.3" z="0.1..0.76" material="painted"/>
  </Part>
  <Part name="woodpile,garden-bench,shrub">
    <Box x="-0.9..0.9" y="1.55..1.6" z="0.2..1.1" shear="0,-1.2" material="cells"/>
    <Beam from="0.7,0.5,0.12" to="0.7,1.1,1" size="0.05,0.05" mirror="x" material="iron"/>
  </Part>
  <Part name="picture">
    <Box x="-0.55..0.55" y="1.35..2" z="-0.38..-0.35" material="beam"/>
    <Box x="-0.5..0.5" y="1.4..1.95" z="-0.36..-0.345" material="screen"/>
  </Part>
  <Layer name="stone">
    <Part name="wall" side="outside"><Use group="blank" material="stone"/><Use group="ribs"/></Part>
    <Part name="window" side="outside">
      <Use group="porthole" material="stone"/><Use group="ribs"/><Use group="bezel"/>
      <Pane x="-0.42..0.42" y="1.18..2.02" z="0.07..0.08" material="glass"/>
    </Part>
  </Layer>
</Skin>
