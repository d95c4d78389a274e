// One direction of a Gaussian blur, as people write it: a read and a weight for each texel in reach.
uniform vec2 direction;
uniform int radius = 8;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec2 texel = direction / vec2(textureSize(tex, 0));
    float sigma = 0.5 * float(radius);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = -radius; i <= radius; ++i) {
        float weight = exp(-float(i * i) / (2.0 * sigma * sigma));
        sum += Texel(tex, uv + texel * float(i)) * weight;
        total += weight;
    }
    return sum / total * color;
}
