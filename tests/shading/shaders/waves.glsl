// Sways the picture from side to side.
extern number amplitude = 0.04;
extern number frequency = 9;

vec4 effect(vec4 color, Image texture, vec2 uv, vec2 pixel) {
    uv.x += sin(uv.y * frequency + dio_Time * 3) * amplitude;
    return Texel(texture, uv) * color;
}
