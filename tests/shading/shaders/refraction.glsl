// Bends the scene below through this layer, as if it were rippled glass.
extern Image dio_SceneBelow;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec3 normal = normalize(vec3(0.3 * sin(pixel * 0.2), 1));
    vec3 ray = refract(vec3(0, 0, -1), normal, 1 / 1.5);
    return Texel(dio_SceneBelow, uv + ray.xy * 0.3) * Texel(tex, uv).a;
}
