#version 450
// What comes before every shader's own code. The locations are those of shader::Input.

layout(location = 0) in vec4 dio_color;
layout(location = 1) in vec2 dio_uv;
layout(location = 2) in vec2 dio_pixel;
layout(location = 3) flat in vec4 dio_Custom;
layout(location = 0) out vec4 dio_result;
layout(binding = 1) uniform sampler2D MainTex;
uniform vec2 dio_PixelOffset;

vec4 dio_FragCoord = vec4(dio_pixel + dio_PixelOffset, 0.5, 1.0);
vec4 VaryingColor = dio_color;
vec4 VaryingTexCoord = vec4(dio_uv, 0.0, 1.0);
const vec4 ConstantColor = vec4(1.0);
vec4 love_Canvases[1];

// A call of `name` becomes one of `dio_call_name`, which no variable of the shader's can hide.

vec4 dio_call_Texel(sampler2D image, vec2 uv) { return texture(image, uv); }
vec4 dio_call_Texel(sampler2D image, vec2 uv, float bias) { return texture(image, uv); }
vec4 dio_call_texture2DLod(sampler2D image, vec2 uv, float level) { return texture(image, uv); }

// The sRGB curve, as IEC 61966-2-1 gives it.

vec3 dio_call_gammaToLinear(vec3 c) {
    return mix(pow((max(c, 0.0) + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)));
}
vec3 dio_call_linearToGamma(vec3 c) {
    return mix(1.055 * pow(max(c, 0.0), vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThanEqual(c, vec3(0.0031308)));
}
vec4 dio_call_gammaToLinear(vec4 c) { return vec4(dio_call_gammaToLinear(c.rgb), c.a); }
vec4 dio_call_linearToGamma(vec4 c) { return vec4(dio_call_linearToGamma(c.rgb), c.a); }
float dio_call_gammaToLinear(float c) { return dio_call_gammaToLinear(vec3(c)).r; }
float dio_call_linearToGamma(float c) { return dio_call_linearToGamma(vec3(c)).r; }
