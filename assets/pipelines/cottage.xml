<!-- One storey under a steep roof, sometimes with a wing behind. -->
<Pipeline formatVersion="1">
  <Shape name="body" width="4..5" depth="3"/>
  <Shape name="wing" width="2" depth="2" x="0..2" z="-2"/>
  <Combine name="winged" in="body" with="wing"/>
  <Either name="plan" in="body" or="winged" chance="0.55"/>
  <Move name="either-way" in="plan" mirror="0.5"/>
  <Mass in="either-way"/>
  <Enclose/>
  <Roof pitch="0.85..1.15" gables="0.75"/>
  <Entrance/>
  <Windows share="0.4"/>
  <Windows name="more-windows" every="2"/>
  <Ground lift="0.25..0.4"/>
  <Skin layer="stone" chance="0.3"/>

  <Match name="sides" mask="??? ?#? ?.?"/>
  <Match name="under-ridge" mask="### ### ###" gives="cell"/>
  <Pick name="flue" in="under-ridge" count="1"/>
  <Where name="blank" in="sides" parts="wall"/>
  <Pick name="yard" in="blank" count="1..3"/>
  <Where name="door" in="sides" parts="entrance"/>
  <Put name="chimney" in="flue" layer="roof" parts="chimney"/>
  <Put name="clutter" in="yard" parts="woodpile,barrels,garden-bench,shrub"/>
  <Put name="porch" in="door" parts="porch"/>

  <Room name="bedrooms" role="bedroom" count="1..2" area="3..4" private="true"/>
  <Room name="living" role="living" window="true"/>
  <Doors/>
  <Furnish name="beds" roles="bedroom" backed="bed" tall="wardrobe" low="chest" hung="picture" rugs="rug"/>
  <Furnish name="home" roles="living" free="table" tall="hearth,dresser" low="counter,bench,plant" hung="picture,shelf" rugs="rug"/>
</Pipeline>
