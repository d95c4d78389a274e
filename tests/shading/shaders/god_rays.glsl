// Smears the picture toward a point, with a float as the loop's counter.
extern vec2 sun = vec2(0.3, 0.2);
extern number decay = 0.85;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec4 sum = vec4(0);
    number weight = 1 - decay;
    for (number t = 0; t < 0.5; t += 0.03125) {
        sum += texture2D(tex, mix(uv, sun, t)) * weight;
        weight *= decay;
    }
    return sum;
}
