// An effect in LÖVE's words, which shows each input in a stripe of its own.
#pragma premultiplied
#pragma steps 0.5 1

extern number stripes = 6.0;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    if (dio_Step == 0) return Texel(MainTex, VaryingTexCoord.xy) * VaryingColor;
    int stripe = int(love_PixelCoord.x / love_ScreenSize.x * stripes);
    if (stripe == 0) return Texel(tex, uv);
    if (stripe == 1) return Texel(dio_Input, uv);
    if (stripe == 2) return Texel(dio_SceneBelow, uv).bgra;
    if (stripe == 3) return Texel(dio_Depth, uv);
    if (stripe == 4) return Texel(dio_Normal, uv) + Texel(dio_Emission, uv);
    return vec4(tecs_Time, float(dio_PassIndex) / 2.0, pixel.y / dio_Resolution.y, 1.0);
}
