// Lamps from an array of structs, of which only some are on.
struct Lamp {
    vec2 at;
    vec3 color;
    bool on;
};
uniform Lamp lamps[3] = Lamp[](Lamp(vec2(10, 10), vec3(1, 0.6, 0.2), true), Lamp(vec2(30, 5), vec3(9), false),
                               Lamp(vec2(50, 35), vec3(0.2, 0.5, 1), true));

vec3 light_from(Lamp lamp, vec2 pixel) {
    return lamp.on ? lamp.color * inversesqrt(1 + dot(pixel - lamp.at, pixel - lamp.at) / 200) : vec3(0);
}

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec3 light = vec3(0.1);
    for (int i = 0; i < lamps.length(); i++) {
        light += light_from(lamps[i], pixel);
    }
    return Texel(tex, uv) * vec4(light, 1);
}
