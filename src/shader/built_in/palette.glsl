// Swaps a sprite's colours for others, from two lists or from a picture.
#pragma straight

uniform vec4 from[32]; // The list ends at the first clear colour.
uniform vec4 to[32];
uniform Image table;            // Its top row has the sprite's colours, and each row below has a set of new ones.
uniform float row = 1.0;        // The sprite's custom[0] is added.
uniform float tolerance = 0.01; // The most that a channel may differ by.

bool matches(vec3 a, vec3 b) {
    vec3 gap = abs(a - b);
    return max(gap.r, max(gap.g, gap.b)) <= tolerance;
}

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec4 own = Texel(tex, uv);
    vec4 swapped = vec4(own.rgb, 1.0);
    for (int i = 0; i < 32 && from[i].a > 0.0; ++i) {
        swapped = matches(own.rgb, from[i].rgb) ? to[i] : swapped;
    }
    ivec2 size = textureSize(table, 0);
    if (size.y > 1) {
        int column = -1;
        for (int x = 0; x < size.x; ++x) {
            vec4 key = texelFetch(table, ivec2(x, 0), 0);
            column = key.a > 0.0 && matches(own.rgb, key.rgb) ? x : column;
        }
        int y = clamp(int(row + dio_Custom.x + 0.5), 0, size.y - 1);
        vec4 found = texelFetch(table, ivec2(max(column, 0), y), 0);
        swapped = column >= 0 ? found : swapped;
    }
    return vec4(swapped.rgb, swapped.a * own.a) * tint;
}
