// Maps brightness along a ramp of colours, with an index that differs between pixels.
uniform vec4 ramp[4] = vec4[](vec4(0.1, 0.2, 0.1, 1), vec4(0.2, 0.4, 0.2, 1), vec4(0.5, 0.7, 0.1, 1), vec4(0.9, 1, 0.6, 1));

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float place = dot(Texel(tex, uv).rgb, vec3(0.3, 0.6, 0.1)) * 2.999;
    int low = int(place);
    return mix(ramp[low], ramp[low + 1], place - low);
}
