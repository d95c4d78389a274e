<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="houses" tilewidth="96" tileheight="96" tilecount="5" columns="5">
 <tileoffset x="-40" y="2"/>
 <image source="houses.png" width="480" height="96"/>
 <tile id="0">
  <objectgroup draworder="index">
   <object id="1" x="9" y="52" width="78" height="42">
    <properties>
     <property name="height" type="float" value="80"/>
    </properties>
   </object>
   <object id="2" type="smoke" x="74" y="5">
    <point/>
   </object>
   <object id="3" type="window" x="24" y="96">
    <point/>
   </object>
   <object id="4" type="window" x="72" y="96">
    <point/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" x="16" y="58" width="64" height="36">
    <properties>
     <property name="height" type="float" value="60"/>
    </properties>
   </object>
   <object id="2" type="smoke" x="28" y="21">
    <point/>
   </object>
   <object id="3" type="window" x="36" y="96">
    <point/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index">
   <object id="1" x="18" y="60" width="60" height="34">
    <properties>
     <property name="height" type="float" value="60"/>
    </properties>
   </object>
   <object id="2" type="smoke" x="66" y="27">
    <point/>
   </object>
   <object id="3" type="window" x="61" y="96">
    <point/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" x="18" y="60" width="60" height="34">
    <properties>
     <property name="height" type="float" value="60"/>
    </properties>
   </object>
   <object id="2" type="smoke" x="66" y="27">
    <point/>
   </object>
   <object id="3" type="window" x="61" y="96">
    <point/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index">
   <object id="1" x="30" y="68" width="36" height="26">
    <properties>
     <property name="height" type="float" value="90"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
</tileset>
