<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" tilecount="96" columns="8">
 <image source="ground.png" width="128" height="192"/>
 <tile id="87">
  <animation>
   <frame tileid="87" duration="350"/>
   <frame tileid="88" duration="350"/>
   <frame tileid="89" duration="350"/>
   <frame tileid="90" duration="350"/>
  </animation>
 </tile>
 <tile id="89">
  <animation>
   <frame tileid="89" duration="420"/>
   <frame tileid="90" duration="420"/>
   <frame tileid="87" duration="420"/>
   <frame tileid="88" duration="420"/>
  </animation>
 </tile>
</tileset>
