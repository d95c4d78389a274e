// LÖVE's entry point without parameters, exposing in linear light.
#pragma language glsl3
#pragma straight
uniform Image MainTex;

#ifdef PIXEL
void effect() {
    vec4 light = gammaToLinear(Texel(MainTex, VaryingTexCoord.st) * VaryingColor);
    light.rgb = light.rgb * 0.6 + 0.05 * love_PixelCoord.x / love_ScreenSize.x + 0.02;
    love_PixelColor = linearToGamma(light);
}
#endif
