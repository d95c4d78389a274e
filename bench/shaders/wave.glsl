// Ripples a sprite along both axes.
uniform float time;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec2 shift = 0.06 * sin(uv.yx * 12.0 + time * 4.0);
    return Texel(tex, uv + shift) * color;
}
