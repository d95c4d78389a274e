#version 450
#extension GL_GOOGLE_include_directive : require

// A module of its own, since any mention of gl_FragDepth may turn off early tests.
#define FREE_FORM
#define DEPTH
#include "fragment.glsl"
