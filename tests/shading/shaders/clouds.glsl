// Octaves of noise from an included file.
#include "../../../src/shader/built_in/parts/noise.glsl"
#define OCTAVES 4

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec2 place = uv * 2 + dio_Time;
    float cloud = 0, share = 0.5;
    int octave = 0;
    do {
        cloud += share * value_noise(place);
        place *= mat2(1.6, 1.2, -1.2, 1.6);
        share /= 2;
    } while (++octave < OCTAVES);
    return mix(Texel(tex, uv), vec4(1), cloud);
}
