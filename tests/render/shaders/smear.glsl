// Reads its frame at several places, and another picture once.
#pragma premultiplied
uniform int taps = 3;
uniform vec2 stride;
uniform Image other;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec4 sum = Texel(other, pixel / 256.0);
    for (int i = 0; i < taps; ++i) {
        sum += Texel(tex, uv + stride * float(i) / vec2(textureSize(tex, 0))) * 2.0;
    }
    return sum / float(2 * taps + 1) * color;
}
