<TextureAtlas imagePath="a.png" width="32" height="32">
<SubTexture name="a01" x="1" y="2" width="4" height="6" rotated="true" frameX="-1" frameY="-2" frameWidth="8" frameHeight="8" pivotX="4" pivotY="8"/>
<SubTexture name="a02" x="8" y="8" width="4" height="4"/>
</TextureAtlas>
