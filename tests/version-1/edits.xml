<!-- One edit of each kind, all over one spot. -->
<Edits formatVersion="1">
  <Raise lat="10" lon="20" radius="50" amount="12"/>
  <Lower lat="10.01" lon="20" radius="30" amount="3"/>
  <Flatten lat="10" lon="20.01" radius="20" amount="5"/>
  <Road width="6" color="0,0.5,0.4">
    <Point lat="9.99" lon="20.003" height="2"/>
    <Point lat="10.02" lon="20.004" height="4"/>
  </Road>
  <Trench width="3" depth="1.5">
    <Point lat="10" lon="19.99"/>
    <Point lat="10" lon="20.02"/>
  </Trench>
  <Crater lat="10" lon="20" radius="9" amount="2"/>  <!-- a late addition -->
  <Paint lat="10" lon="20" radius="4" color="0.8,0.1,0.1" opacity="0.5"/>
</Edits>
