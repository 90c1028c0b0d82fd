<Pipeline formatVersion="1">
  <Shape name="body" width="3..5" depth="2..3" storeys="1..2"/>
  <Mass in="body"/>
  <Enclose/>
  <Roof pitch="1.1"/>
  <Entrance/>
  <Windows share="0.8"/>
  <Ground/>
  <Stairs/>
  <Room role="bedroom" count="0..2" area="2..3" private="true"/>
  <Room role="hall"/>
  <Doors/>
  <Furnish roles="hall" free="barrow"/>
</Pipeline>
