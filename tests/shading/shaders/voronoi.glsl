// Cells round hashed points, by nested loops and unsigned arithmetic.
vec2 point_in(ivec2 cell) {
    uvec2 h = uvec2(cell) * uvec2(0x9e3779b1u, 0x7feb352du);
    h = (h ^ (h.yx >> 13u)) * 0x846ca68bu;
    return vec2(h >> 24u) / 255;
}

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec2 place = pixel / 11.3 - 2;
    ivec2 home = ivec2(floor(place));
    vec3 nearest = vec3(0, 0, 9);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 point = point_in(home + ivec2(x, y));
            float gap = distance(place, home + ivec2(x, y) + point);
            if (gap >= nearest.z) {
                continue;
            }
            nearest = vec3(point, gap);
        }
    }
    return vec4(nearest, 1);
}
