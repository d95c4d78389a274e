<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="64" tileheight="64" tilecount="16" columns="4">
 <tileoffset x="-24" y="3"/>
 <image source="props.png" width="256" height="256"/>
</tileset>
