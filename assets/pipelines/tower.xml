<!-- A keep with a room on each storey, under a spire or battlements. -->
<Pipeline formatVersion="1">
  <Shape name="body" width="3" depth="3" storeys="4..6"/>
  <Mass in="body"/>
  <Enclose name="walls"/>
  <Roof name="spire" pitch="1.7..2.3" rings="0.55,1.1,1.4" gables="0"/>
  <Roof name="fighting-top" house="walls" cap="0" edge="battlement"/>
  <Choose house="spire" or="fighting-top" chance="0.6"/>
  <Entrance/>
  <Where name="top" storeys="-1"/>
  <Windows name="lookouts" in="top" every="2"/>
  <Where name="all"/>
  <Combine name="shaft" in="all" with="top" mode="difference"/>
  <Windows name="slits" in="shaft" part="slit" every="3"/>
  <Ground lift="0.5..0.9"/>
  <Skin layer="stone"/>
  <Match name="crown" in="top" mask="??? ?#? ?.?"/>
  <Put in="crown" parts="corbels"/>

  <Stairs kind="spiral"/>
  <Where name="downstairs" storeys="0"/>
  <Room name="guardroom" in="downstairs" role="living" window="true"/>
  <Room name="chamber" in="top" role="bedroom" window="true"/>
  <Room name="libraries" role="study"/>
  <Doors/>
  <Furnish name="guards" roles="living" free="table" tall="hearth" low="chest,bench" hung="shelf"/>
  <Furnish name="beds" roles="bedroom" backed="bed" tall="wardrobe" low="chest,desk" hung="picture" rugs="rug"/>
  <Furnish name="books" roles="study" tall="bookcase,bookcase,bookcase" low="desk,chest" hung="picture" rugs="rug"/>
</Pipeline>
