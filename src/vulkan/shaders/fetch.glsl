// What all fragment shaders share.

#include "data.glsl"

layout(binding = 0) uniform texture2DArray pages;
layout(binding = 1) uniform texture2D lone;
layout(binding = 5) uniform sampler nearest_sampler;
layout(binding = 6) uniform sampler linear_sampler;

layout(location = 0) out vec4 result;
