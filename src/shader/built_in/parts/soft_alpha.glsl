// A sprite's alpha, blurred over a disc of `radius` texels, from about 12 samples for each texel of radius.
float soft_alpha(Image tex, vec2 uv, float radius) {
    vec2 texel = 1.0 / vec2(textureSize(tex, 0));
    float rings = clamp(ceil(radius * 1.5), 3.0, 24.0);
    float sum = 0.0;
    float total = 0.0;
    for (float ring = 0.5; ring < rings; ring += 1.0) {
        // One point in the first eighth of the ring, and its seven mirror images. The golden ratio spreads the
        // angles, and t is the tangent of half of one.
        float reach = ring / rings;
        float t = fract(ring * 0.618034) * 0.414214;
        vec2 point = vec2(1.0 - t * t, 2.0 * t) * (reach * radius / (1.0 + t * t));
        vec4 steps = point.xyyx * texel.xyxy;
        vec4 high = uv.xyxy + steps;
        vec4 low = uv.xyxy - steps;
        float weight = reach * (1.0 - reach * reach);
        sum += weight * (Texel(tex, high.xy).a + Texel(tex, vec2(low.x, high.y)).a +
                         Texel(tex, low.xy).a + Texel(tex, vec2(high.x, low.y)).a +
                         Texel(tex, high.zw).a + Texel(tex, vec2(low.z, high.w)).a +
                         Texel(tex, low.zw).a + Texel(tex, vec2(high.z, low.w)).a);
        total += weight * 8.0;
    }
    return sum / total;
}
