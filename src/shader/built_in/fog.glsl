// Fades what is far into a colour, with drifting wisps.
#pragma premultiplied
#include "parts/noise.glsl"

uniform vec4 color = vec4(0.78, 0.83, 0.9, 1.0);
uniform float strength = 0.8;
uniform float near = 0.0; // The depth at which it starts.
uniform float far = 1.0;  // The depth at which it is full.
uniform float wisps = 0.3;  // How much of it the wisps can clear.
uniform float size = 0.25;  // Of a wisp, as a share of the picture's height.
uniform float speed = 0.05; // In picture heights a second, to the right.

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    float depth = clamp((Texel(dio_Depth, uv).r - near) * (1.0 / max(far - near, 1e-4)), 0.0, 1.0);
    float thickness = depth * (strength * color.a);
    if (wisps > 0.0) {
        // Wisps are wider than they are tall, and the small ones drift faster.
        vec2 scale = vec2(0.4, 1.0) / max(size, 1e-3);
        vec2 place = pixel * (scale / dio_Resolution.y);
        vec2 drift = vec2(dio_Time * speed * scale.x, 0.0);
        float gaps = 0.65 * value_noise(place - drift) + 0.35 * value_noise((place - 1.6 * drift) * 2.3 + 11.0);
        thickness *= 1.0 - wisps * smoothstep(0.25, 0.75, gaps);
    }
    vec4 own = Texel(tex, uv);
    return vec4(mix(own.rgb, color.rgb * own.a, clamp(thickness, 0.0, 1.0)), own.a);
}
