// The shimmer of rising hot air.
#pragma premultiplied

uniform float strength = 2.0; // The furthest that anything moves, in pixels.
uniform float size = 32.0;    // The height of a ripple, in pixels.
uniform float speed = 0.8;    // Ripples a second.

// Two parabolas that look like a sine of period 1, cost less, and are the same on every backend.
vec2 wave(vec2 x) {
    vec2 t = fract(x) - 0.5;
    return t * (8.0 - 16.0 * abs(t));
}

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec2 place = pixel * (1.0 / max(size, 1.0));
    vec4 phases = fract(dio_Time * speed * vec4(0.37, -0.29, 1.0, 1.31));
    // Slow waves across the picture bend the rising ones, so that no row moves as one.
    vec2 bend = wave(place.x * vec2(0.31, 0.19) + place.y * vec2(0.13, -0.17) + phases.xy);
    vec2 ripple = wave(place.y * vec2(1.0, 1.47) + 0.25 * bend + phases.zw);
    vec2 shift = vec2(0.65 * ripple.x + 0.35 * ripple.y, 0.3 * ripple.y);
    return Texel(tex, uv + shift * (strength / vec2(textureSize(tex, 0)))) * tint;
}
