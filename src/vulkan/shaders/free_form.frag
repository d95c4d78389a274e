#version 450
#extension GL_GOOGLE_include_directive : require

#define FREE_FORM
#include "fragment.glsl"
