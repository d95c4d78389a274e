// The light that falls on this pixel.

#include "lights.glsl"

vec2 on_ground() {
    vec2 pixel = gl_FragCoord.xy + lighting.corner;
    if (!tilted) {
        return pixel;
    }
    vec3 projected = vec3(pixel, 1) * lighting.to_ground;
    return projected.xy / max(projected.z, 1.0 / 4096);
}

uvec2 in_tile() {
    return uvec2(gl_FragCoord.xy) % light_tile_side;
}

bool is_in_mask(uint mask) {
    if (mask == none) {
        return false;
    }
    uvec2 at = in_tile();
    return (mask_words[lighting.mask_words_at + mask * 128 + at.y * 2 + at.x / 32] >> at.x % 32 & 1) != 0;
}

float cross_2d(vec2 p, vec2 q) {
    return p.x * q.y - p.y * q.x;
}

// The share of a round source that lies before t, which runs from -1 to 1 across it.
float share_before(float t) {
    return 0.5 + t * (0.75 - 0.25 * t * t);
}

float hidden_by(uint edge, vec4 place, float softness, vec2 point, vec2 to_light, float distance) {
    vec4 ends = edges[edge].ends - point.xyxy;
    float area = cross_2d(ends.xy, ends.zw);
    vec3 c = vec3(cross_2d(ends.xy, to_light), -cross_2d(ends.zw, to_light), 0);
    vec3 k = vec3(dot(ends.xy, to_light), -dot(ends.zw, to_light), 0) * (softness / distance);
    c.z = c.x + c.y - area * place.z;
    k.z = k.x + k.y;
    bvec3 rising = greaterThan(k, vec3(0));
    vec3 t = clamp(-c / mix(min(k, -1e-20), k, rising), -1, 1);
    vec3 lows = mix(vec3(-1), t, rising);
    vec3 highs = mix(t, vec3(1), rising);
    float low = max(lows.x, max(lows.y, lows.z));
    float high = min(highs.x, min(highs.y, highs.z));
    float hidden = max(share_before(high) - share_before(low), 0);

    float height = edges[edge].height;
    if (height != 0) {
        float ratio = (c.x + c.y + k.z * (low + high) / 2) / max(area, 1e-6);
        hidden *= share_before(clamp((height * ratio - place.w) / softness, -1, 1));
    }
    return area > 0 && !is_in_mask(edges[edge].spared) ? hidden : 0;
}

float soft_shadow(TileLight entry, vec4 place, vec2 point, vec2 to_light, float distance) {
    float softness = lights[lighting.lights_at + entry.light].softness;
    uvec2 cell = in_tile() / 8;
    uint bit = cell.y * 8 + cell.x;
    float left = 1;
    for (uint i = 0; i < entry.edge_count && left > 0; ++i) {
        uint edge = lighting.edges_at + entry.first_edge + i;
        if ((edges[edge].cells[bit / 32] >> bit % 32 & 1) != 0) {
            left -= hidden_by(edge, place, softness, point, to_light, distance);
        }
    }
    return max(left, 0);
}

float cone(uint light, vec4 shape, vec2 to_light) {
    vec2 aim = lights[light].aim;
    // The angle from its sine and cosine, by a polynomial: atan() is allowed to be far less exact.
    vec2 sides = vec2(-dot(to_light, aim), abs(cross_2d(to_light, aim)));
    float t = min(abs(sides.x), sides.y) / max(max(abs(sides.x), sides.y), 1e-30);
    float u = t * t;
    float angle = t * (0.99997726 + u * (-0.33262347 + u * (0.19354346 + u * (-0.11643287 +
                       u * (0.05265332 - u * 0.01172120)))));
    angle = sides.y > abs(sides.x) ? radians(90) - angle : angle;
    angle = sides.x < 0 ? radians(180) - angle : angle;
    return clamp((shape.z - angle) * shape.w, 0, 1);
}

vec3 cookie(uint light, vec2 point) {
    vec3 at = vec3(point, 1);
    uint index = lighting.lights_at + light;
    return filtered(lone, trait_from_pages | trait_nearest | trait_linear | trait_wraps,
                    cookies[lighting.cookies_at + light],
                    vec2(dot(lights[index].cookie_u, at), dot(lights[index].cookie_v, at))).rgb;
}

// What one light adds at a point of the ground. The three vectors are those of its Light.
vec3 light_from(TileLight entry, vec4 place, vec4 tone, vec4 shape, vec2 point, vec3 normal) {
    vec2 to_light = place.xy - point * place.z;
    float distance = max(length(to_light), 1e-6);
    float s = clamp((shape.x - distance) * shape.y, 0, 1);
    float strength = tone.w == 1 ? s : s * s;
    if (shaped_lights && tone.w != 1 && tone.w != 2) {
        strength = s > 0 ? pow(s, tone.w) : 0;
    }
    strength = place.z == 0 ? 1 : strength;
    if (strength == 0 || (masked_lights && is_in_mask(entry.mask))) {
        return vec3(0);
    }
    if (normal_mapped) {
        strength *= clamp(dot(normal.xy, to_light) / place.w + normal.z, 0, 2);
    }
    if (shaped_lights && shape.w != 0) {
        strength *= cone(lighting.lights_at + entry.light, shape, to_light);
    }
    if (soft_lights && entry.edge_count != 0 && strength > 0) {
        strength *= soft_shadow(entry, place, point, to_light, distance);
    }
    vec3 color = tone.rgb * strength;
    if (cookie_lights && lights[lighting.lights_at + entry.light].cookie != none) {
        color *= cookie(entry.light, point);
    }
    return color;
}

// The ambient light and all of the tile's.
vec3 gathered_light(vec3 normal) {
    uvec2 place = uvec2(gl_FragCoord.xy) / light_tile_side;
    uvec2 tile = tiles[lighting.tiles_at + place.y * lighting.columns + place.x];
    vec2 point = on_ground();
    vec3 sum = lighting.ambient;
    for (uint i = 0; i < tile.y; ++i) {
        TileLight entry = tile_lights[lighting.tile_lights_at + tile.x + i];
        uint light = lighting.lights_at + entry.light;
        if (lights[light].first_layer <= lighting.layer && lighting.layer <= lights[light].last_layer) {
            sum += light_from(entry, lights[light].place, lights[light].tone, lights[light].shape, point,
                              normal);
        }
    }
    return min(sum, brightest);
}
