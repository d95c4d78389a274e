// Northern lights: a curtain with a bright hem, in a few steps of brightness to suit pixel art.
uniform float dio_Time;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float x = uv.x * 9.0;
    float t = dio_Time * 0.25;
    float hem = 0.62 + 0.16 * sin(x * 0.8 + t) + 0.06 * sin(x * 2.3 - t * 1.7);
    float above = hem - uv.y;
    float rays = 0.7 + 0.18 * sin(x * 13.0 + 3.0 * sin(x * 2.1 + t * 2.0)) + 0.12 * sin(x * 31.0 - t * 3.0);
    float glow = smoothstep(-0.07, 0.02, above) * exp(-max(above, 0.0) * 3.4 / rays) * rays;
    glow *= smoothstep(0.0, 0.35, uv.x);
    float dither = mod(floor(pixel.x) + floor(pixel.y), 2.0) * 0.5;
    vec3 tint = mix(vec3(0.25, 1.0, 0.7), vec3(0.6, 0.3, 1.0), clamp(above * 2.0, 0.0, 1.0));
    return vec4(tint, floor(glow * 9.0 + dither) / 9.0) * color;
}
