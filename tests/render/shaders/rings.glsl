// Pixels part ways at a discard, a loop and a return. The colour is continuous across each, so that a GPU which
// rounds to the other side still agrees.
uniform vec4 dio_Custom;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float ring = sin(length(pixel - 40.0) * 0.11) + 0.6;
    if (ring < 0.0) {
        discard;
    }
    vec4 own = Texel(tex, uv) * color;
    float rest = ring * 4.0;
    float shares[3] = float[](0.0, 0.0, 0.0);
    for (int i = 0; rest > 0.0; ++i, rest -= 1.0) {
        shares[i % 3] += min(rest, 1.0) / 3.0;
    }
    own.rgb = mix(own.rgb, vec3(shares[0], shares[1], shares[2]), dio_Custom.x);
    if (ring > 1.0) {
        return own;
    }
    return vec4(own.rgb, own.a * ring);
}
