// Turns a layer into water, which mirrors what is under it in the order and above the shore in the picture.
uniform float shore = 0.6; // From the top of the view.
uniform float dio_Time;
uniform Image dio_SceneBelow;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    vec4 water = Texel(tex, uv);
    float out_from_shore = uv.y - shore;
    float ripple = sin(uv.y * 160.0 - dio_Time * 3.0) * out_from_shore * 0.03;
    vec3 mirrored = Texel(dio_SceneBelow, vec2(uv.x + ripple, shore - out_from_shore)).rgb;
    return vec4(mix(water.rgb, mirrored * water.a, 0.6 - out_from_shore), water.a);
}
