// Darkens the picture toward its corners.
#pragma premultiplied

uniform float strength = 0.6;
uniform float radius = 0.4;   // Where it starts: 0 is the centre and 1 a corner.
uniform float softness = 0.7; // How much further it takes to reach its full strength.
uniform vec4 color = vec4(0.0, 0.0, 0.0, 1.0);

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec4 own = Texel(tex, uv);
    float t = clamp((length(uv - 0.5) * 1.4142135 - radius) * (1.0 / max(softness, 1e-4)), 0.0, 1.0);
    float shade = t * t * (3.0 - 2.0 * t) * (strength * color.a);
    return vec4(mix(own.rgb, color.rgb * own.a, shade), own.a) * tint;
}
