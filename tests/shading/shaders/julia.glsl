// A Julia set, by a while loop.
uniform vec2 constant = vec2(-0.4, 0.6);

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec2 z = (pixel / love_ScreenSize.xy - 0.5) * 3;
    int turns = 0;
    while (dot(z, z) < 16 && turns < 12) {
        z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + constant;
        turns++;
    }
    return vec4(turns / 12.0, log(1 + length(z)) / 3, 0.4, 1);
}
