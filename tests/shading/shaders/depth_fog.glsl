// Exponential fog from the depth picture.
uniform Image tecs_Depth;
uniform vec3 mist = vec3(0.7, 0.8, 0.9);

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec4 own = Texel(tex, uv);
    float clear = exp2(-2.0 * Texel(tecs_Depth, uv).r);
    return vec4(mix(mist * own.a, own.rgb, clear), own.a);
}
