<!-- An L of two or three storeys: timber over a storey of stone. -->
<Pipeline formatVersion="1">
  <Template name="ground-floor">
    <Room role="kitchen" area="4..6" window="true"/>
    <Room role="living" count="0..1" area="4..9" window="true"/>
    <Room role="hall"/>
  </Template>
  <Template name="upper-floor">
    <Room role="bedroom" count="1..3" area="3..6" private="true" window="true"/>
    <Room role="study" count="0..1" area="2..4" window="true"/>
    <Room role="hall"/>
  </Template>

  <Shape name="body" width="5..6" depth="3" storeys="2..3"/>
  <Shape name="wing" width="2" depth="2" z="3" storeys="2"/>
  <Combine name="plan" in="body" with="wing"/>
  <Move name="either-way" in="plan" mirror="0.5"/>
  <Mass in="either-way"/>
  <Enclose/>
  <Roof pitch="0.95..1.25" gables="0.85"/>
  <Entrance/>
  <Windows share="0.45"/>
  <Windows name="more-windows" every="2"/>
  <Ground lift="0.3..0.5"/>

  <Where name="downstairs" storeys="0"/>
  <Where name="upstairs" storeys="1..9"/>
  <Match name="sides" mask="??? ?#? ?.?"/>
  <Match name="long-sides" mask="### ### ..."/>
  <Where name="slopes" in="long-sides" roof="slope"/>
  <Pick name="attic" in="slopes" every="2" share="0.8"/>
  <Match name="under-ridge" mask="### ### ###" above="??? ?.? ???" gives="cell"/>
  <Pick name="flues" in="under-ridge" count="1..2"/>
  <Where name="blank" in="sides" storeys="0" parts="wall"/>
  <Pick name="yard" in="blank" count="1..3"/>
  <Where name="door" in="sides" parts="entrance"/>
  <Skin in="downstairs" layer="stone" chance="0.8"/>
  <Put name="dormers" in="attic" layer="roof" parts="dormer"/>
  <Put name="chimneys" in="flues" layer="roof" parts="chimney"/>
  <Put name="clutter" in="yard" parts="woodpile,barrels,garden-bench,shrub"/>
  <Put name="porch" in="door" parts="porch"/>

  <Stairs/>
  <Call name="below" template="ground-floor" in="downstairs"/>
  <Call name="above" template="upper-floor" in="upstairs"/>
  <Doors loops="0.3"/>
  <Furnish name="kitchens" roles="kitchen" tall="hearth,dresser" low="counter,counter" hung="shelf,shelf"/>
  <Furnish name="dining" in="downstairs" roles="kitchen,living,hall" free="table"/>
  <Furnish name="parlours" roles="living" tall="hearth,bookcase" low="bench,plant" hung="picture,picture" rugs="rug"/>
  <Furnish name="beds" roles="bedroom" backed="bed" tall="wardrobe" low="chest,plant" hung="picture" rugs="rug"/>
  <Furnish name="studies" roles="study" tall="bookcase,bookcase" low="desk" hung="picture" rugs="rug"/>
  <Furnish name="halls" roles="hall" tall="bookcase" low="bench,chest,plant" hung="picture,picture" rugs="rug,rug"/>
</Pipeline>
