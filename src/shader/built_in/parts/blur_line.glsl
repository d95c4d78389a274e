// A bell that is 1 at 0 and falls to 0 at 1. It is close to a Gaussian, and ends without a step.
float bell(float x) {
    float y = max(1.0 - x * x, 0.0);
    return y * y;
}

// A picture blurred along one axis, over `radius` texels each way. `texel` is a step of one along that axis.
// `core` is how much of a second bell, a third as wide, is added. One filtered sample stands for two texels.
vec4 blur_line(Image tex, vec2 uv, vec2 texel, float radius, float core) {
    float reach = clamp(radius, 0.0, 1024.0) + 1.0;
    float total = 1.0 + core;
    vec4 sum = Texel(tex, uv) * total;
    for (float i = 1.0; i < reach; i += 2.0) {
        vec2 x = vec2(i, i + 1.0) / reach;
        float outer = bell(x.y) + core * bell(3.0 * x.y);
        float weight = bell(x.x) + core * bell(3.0 * x.x) + outer;
        vec2 offset = texel * (i + outer / max(weight, 1e-20));
        sum += (Texel(tex, uv + offset) + Texel(tex, uv - offset)) * weight;
        total += 2.0 * weight;
    }
    return sum * (1.0 / total);
}
