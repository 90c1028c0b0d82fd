<!-- Two domed modules on stilts, joined by a tube. -->
<Pipeline formatVersion="1">
  <Shape name="small-hub" width="4" depth="4" x="-4" z="-2"/>
  <Shape name="large-hub" width="5" depth="5" x="-5" z="-2"/>
  <Either name="hub" in="small-hub" or="large-hub"/>
  <Shape name="tube" width="2" depth="1"/>
  <Shape name="lab" width="3" depth="3" x="2" z="-2..0"/>
  <Combine name="half" in="hub" with="tube"/>
  <Combine name="plan" in="half" with="lab"/>
  <Mass in="plan"/>
  <Enclose/>
  <Roof cap="0"/>
  <Stamp name="great-dome" in="hub" part="dome"/>
  <Stamp name="small-dome" in="lab" part="dome"/>
  <Entrance in="hub"/>
  <Windows share="0.5"/>
  <Windows name="more-windows" every="2"/>
  <Ground on="stilts" lift="0.7..1.1"/>

  <Pick name="mast" in="tube" count="1"/>
  <Match name="sides" mask="??? ?#? ?.?"/>
  <Where name="blank" in="sides" parts="wall"/>
  <Pick name="plant" in="blank" count="2..5"/>
  <Where name="door" in="sides" parts="entrance"/>
  <Put name="antenna" in="mast" layer="roof" parts="antenna"/>
  <Put name="tanks" in="plant" parts="barrels,woodpile"/>
  <Put name="hood" in="door" parts="porch"/>

  <Room name="laboratory" in="lab" role="study"/>
  <Room name="corridor" in="tube" role="hall"/>
  <Room name="cabins" role="bedroom" count="1..2" area="2..4" private="true"/>
  <Room name="mess" role="living" window="true"/>
  <Doors/>
  <Furnish name="bunks" roles="bedroom" backed="bed" tall="wardrobe" low="chest" hung="picture"/>
  <Furnish name="benches" roles="study" free="table" tall="bookcase,dresser" low="desk,desk,plant,plant" hung="picture"/>
  <Furnish name="galley" roles="living" free="table" tall="dresser" low="counter,bench,plant" hung="picture,shelf" rugs="rug"/>
</Pipeline>
