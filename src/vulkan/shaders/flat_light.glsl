// The light on a flat surface, where it is known without looking at any lamp.

layout(set = 2, binding = 2) uniform texture2D light_map;

vec3 flat_light() {
    vec3 light = lighting.ambient;
    if (lit_by_map) {
        light = texelFetch(sampler2D(light_map, nearest_sampler), ivec2(gl_FragCoord.xy), 0).rgb;
    }
    return min(light, brightest);
}

vec4 under_light(vec4 color, vec3 light, vec3 emission) {
    return vec4(min(whitened ? color.a * light : color.rgb * light + color.a * emission, color.a), color.a);
}
