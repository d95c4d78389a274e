// Dots on a turned grid, with macros and comparisons of vectors.
#define TURN(p, a) (mat2(cos(a), sin(a), -sin(a), cos(a)) * (p))
#define DOTS(a) length(mod(TURN(pixel, a), 9.0) / 9.0 - 0.5)

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec3 ink = 1 - Texel(tex, uv).rgb;
    vec3 paper = smoothstep(ink - 0.6, ink + 0.4, vec3(DOTS(0.26), DOTS(1.31), DOTS(0.79)));
    bvec2 margin = lessThan(pixel, vec2(6));
    return vec4(mix(paper, paper.bgr, bvec3(any(margin), all(margin), not(margin).x)), 1);
}
