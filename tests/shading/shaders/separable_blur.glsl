// Two steps of a Gaussian blur, whose loop is bounded by a uniform.
#pragma steps 1 1
uniform int radius = 5;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec2 stride = vec2(1 - dio_Step, dio_Step) / textureSize(tex, 0);
    vec4 sum;
    float total;
    for (int i = -radius; i <= radius; i++) {
        float weight = exp(-2.0 * i * i / (radius * radius));
        sum += Texel(tex, uv + stride * i) * weight;
        total += weight;
    }
    return sum / total;
}
