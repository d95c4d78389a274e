// Has a uniform of each kind. With none set it paints magenta, and with an amount of 0 it changes nothing.
#include "lamp.glsl"

uniform vec4 tint = vec4(1.0, 0.0, 1.0, 1.0);
uniform float amount = 1.0;
uniform int pick;
uniform bool swap;
uniform vec2 shift;
uniform vec3 lift;
uniform mat2 turn = mat2(1.0);
uniform float weights[2];
uniform vec2 spots[2];
uniform vec4 ramp[2];
uniform Lamp lamp;
uniform Lamp lamps[2];
uniform Image other;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec4 c = Texel(tex, turn * uv + shift + spots[pick]) * Texel(other, uv) * color;
    c = mix(c, tint, amount) + ramp[pick] + dio_Custom;
    c.rgb += lift + weights[pick] + lamp.power + lamps[1].power;
    return swap ? c.bgra : c;
}
