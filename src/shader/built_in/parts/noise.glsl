// Noise from a hash of integers, which every backend computes alike; fract(sin(x)) is different on each.

// From 0 up to 1.
float hash(uint x, uint y) {
    uint h = (x ^ (y >> 15u) ^ y) * 0x2c1b3c6du;
    h = (h ^ (h >> 13u)) * 0x297a2d39u;
    return float(int(h >> 16u)) * (1.0 / 65536.0);
}

// From 0 up to 1, with features about 1 across.
float value_noise(vec2 place) {
    const uvec2 stride = uvec2(0x9e3779b1u, 0x85ebca77u);
    vec2 corner = floor(place);
    vec2 t = place - corner;
    t = t * t * (3.0 - 2.0 * t);
    uvec2 low = uvec2(ivec2(corner)) * stride + 0x68e31da4u;
    uvec2 high = low + stride;
    return mix(mix(hash(low.x, low.y), hash(high.x, low.y), t.x),
               mix(hash(low.x, high.y), hash(high.x, high.y), t.x), t.y);
}
