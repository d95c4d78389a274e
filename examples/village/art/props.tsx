<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="64" tileheight="64" tilecount="24" columns="6">
 <tileoffset x="-24" y="3"/>
 <image source="props.png" width="384" height="256"/>
 <tile id="0">
  <objectgroup draworder="index">
   <object id="1" x="28" y="56" width="8" height="5">
    <properties>
     <property name="height" type="float" value="60"/>
    </properties>
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" x="28" y="56" width="8" height="5">
    <properties>
     <property name="height" type="float" value="60"/>
    </properties>
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index">
   <object id="1" x="28" y="56" width="8" height="5">
    <properties>
     <property name="height" type="float" value="60"/>
    </properties>
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" x="28" y="56" width="8" height="5">
    <properties>
     <property name="height" type="float" value="60"/>
    </properties>
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index">
   <object id="1" x="28" y="56" width="8" height="5">
    <properties>
     <property name="height" type="float" value="60"/>
    </properties>
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index">
   <object id="1" x="28" y="56" width="8" height="5">
    <properties>
     <property name="height" type="float" value="60"/>
    </properties>
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index">
   <object id="1" x="23" y="53" width="18" height="8">
    <properties>
     <property name="height" type="float" value="10"/>
    </properties>
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index">
   <object id="1" x="24" y="53" width="16" height="8">
    <properties>
     <property name="height" type="float" value="10"/>
    </properties>
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup draworder="index">
   <object id="1" x="23" y="53" width="18" height="8">
    <properties>
     <property name="height" type="float" value="8"/>
    </properties>
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9">
  <objectgroup draworder="index">
   <object id="1" x="24" y="58" width="16" height="3">
    <properties>
     <property name="height" type="float" value="7"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup draworder="index">
   <object id="1" x="30" y="45" width="3" height="16">
    <properties>
     <property name="height" type="float" value="7"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index">
   <object id="1" x="20" y="49" width="24" height="12">
    <properties>
     <property name="height" type="float" value="14"/>
    </properties>
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="12">
  <objectgroup draworder="index">
   <object id="1" x="14" y="52" width="36" height="9">
    <properties>
     <property name="height" type="float" value="13"/>
    </properties>
   </object>
   <object id="2" type="candle" x="32" y="62">
    <point/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13">
  <objectgroup draworder="index">
   <object id="1" x="21" y="54" width="22" height="7">
    <properties>
     <property name="height" type="float" value="11"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="14">
  <objectgroup draworder="index">
   <object id="1" x="20" y="56" width="24" height="5">
    <properties>
     <property name="height" type="float" value="8"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="15">
  <objectgroup draworder="index">
   <object id="1" x="21" y="52" width="22" height="9">
    <properties>
     <property name="height" type="float" value="16"/>
    </properties>
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="16">
  <objectgroup draworder="index">
   <object id="1" x="30" y="58" width="4" height="3">
    <properties>
     <property name="height" type="float" value="22"/>
    </properties>
   </object>
   <object id="2" type="candle" x="32" y="62">
    <point/>
   </object>
  </objectgroup>
 </tile>
 <tile id="18">
  <objectgroup draworder="index">
   <object id="1" x="27" y="56" width="10" height="5">
    <properties>
     <property name="height" type="float" value="6"/>
    </properties>
    <ellipse/>
   </object>
   <object id="2" type="candle" x="32" y="60">
    <point/>
   </object>
  </objectgroup>
 </tile>
 <tile id="19">
  <objectgroup draworder="index">
   <object id="1" x="30" y="58" width="4" height="3">
    <properties>
     <property name="height" type="float" value="14"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="20">
  <objectgroup draworder="index">
   <object id="1" x="30" y="58" width="4" height="3">
    <properties>
     <property name="height" type="float" value="30"/>
    </properties>
   </object>
  </objectgroup>
 </tile>
</tileset>
