// A material that paints beyond its sprite.
#pragma straight
#pragma grow reach 1

uniform float reach = 2.0;

void effect() {
    vec4 c = Texel(MainTex, VaryingTexCoord.xy);
    love_PixelColor = mix(vec4(1.0, 0.5, 0.0, 1.0), c, c.a);
}
