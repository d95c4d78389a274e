uniform float amount = 0.5;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec4 c = Texel(tex, uv) * color;
    return vec4(mix(c.rgb, vec3(1.0), amount), c.a);
}
