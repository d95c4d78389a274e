// A box and a disc melted together, with an edge as wide as a pixel.
float box(vec2 p, vec2 reach) {
    vec2 d = abs(p) - reach;
    return length(max(d, 0)) + min(max(d.x, d.y), 0);
}

float melt(float a, float b, float k) {
    float h = clamp(0.5 + 0.5 * (b - a) / k, 0, 1);
    return mix(b, a, h) - k * h * (1 - h);
}

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float d = melt(box(uv - 0.35, vec2(0.2, 0.1)), distance(uv, vec2(0.65)) - 0.2, 0.15);
    float cover = clamp(0.5 - d / length(fwidth(uv)), 0, 1);
    return vec4(mix(vec3(0.5 + 0.5 * cos(d * 30), 0.3, 0.6), vec3(1, uv), cover), 1);
}
