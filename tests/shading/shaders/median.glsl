// The median of five texels, by sorting an array that is passed inout.
void sort(inout float values[5]) {
    for (int i = 1; i < values.length(); i++) {
        float held = values[i];
        int j = i;
        for (; j > 0 && values[j - 1] > held; j--) {
            values[j] = values[j - 1];
        }
        values[j] = held;
    }
}

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    float values[5];
    for (int i = 0; i < 5; i++) {
        values[i] = Texel(tex, uv + vec2(i - 2, (i & 1) * 2 - 1) * 0.07).r;
    }
    sort(values);
    return vec4(values[0], values[2], values[4], 1);
}
