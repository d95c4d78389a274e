#version 330
#pragma grow radius 2
#pragma steps 0.5 1
#pragma straight
#include "a.glsl"
#include <a.glsl>
#define JOIN(a, b) a ## b
#define TWICE(x) ((x) + \
    (x))
#if defined(PIXEL) && (1 << 3) % 5 == 3 || !__LINE__ / -2
extern number radius = 1.5e0; // A comment.
#elif 0x10 >= 010u ? ~1 : 2 * 3
#error no
#else
#undef TWICE
#endif
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) { /* Another. */
    return JOIN(Tex, el)(tex, uv) * TWICE(half_of(radius));
}
@@a.glsl
#pragma once
#ifndef A
float half_of(float x) { return x / 2.f; }
#endif
