<Skin formatVersion="1" extends="village">
  <Material name="rust" color="0.6,0.2,0.1"/>
  <Part name="barrow">
    <Box material="rust" x="-0.3..0.3" y="0.2..0.6" z="-0.5..0.5"/>
  </Part>
</Skin>
