// The sea, as an effect on its layer: it bends and tints what is behind it, and mirrors what is above.
uniform float level; // The world y of the calm surface.
uniform vec2 corner; // The world point at the top-left of the view.

vec3 behind(vec2 pixel) {
    return Texel(dio_SceneBelow, (floor(pixel) + 0.5) / dio_Resolution).rgb;
}

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    if (Texel(tex, uv).a == 0.0) {
        return vec4(0.0);
    }
    float t = dio_Time;
    vec2 at = floor(pixel) + floor(corner);
    float swell = 0.8 * sin(at.x * 0.11 + t * 2.2) + 0.6 * sin(at.x * 0.047 - t * 1.4);
    float depth = at.y - level - floor(swell + 0.5);
    if (depth < 0.0) {
        return vec4(0.0);
    }
    if (depth < 1.0) {
        return vec4(1.0, 0.96, 0.86, 1.0); // Foam.
    }

    vec2 bend = vec2(1.3 * sin(at.y * 0.35 + t * 3.0), 0.7 * sin(at.x * 0.13 - t * 2.0));
    vec3 water = mix(vec3(0.25, 0.8, 0.78), vec3(0.08, 0.25, 0.5), min(depth / 56.0, 1.0));
    vec3 seen = mix(behind(pixel + bend) * vec3(1.0, 1.05, 1.15), water, 0.24);

    vec3 mirrored = behind(pixel + vec2(bend.x * 2.0, -3.0 * depth - 2.0));
    seen = mix(seen, mirrored, max(0.5 - depth / 24.0, 0.0));

    // Threads of sunlight, where two crossing ripples cancel.
    float ripples = sin(at.x * 0.17 + bend.x + t) + sin(at.y * 0.42 + bend.y * 2.0 - t * 0.8);
    seen += step(abs(ripples), 0.14) * max(0.13 - depth / 300.0, 0.0);
    return vec4(seen, 1.0);
}
