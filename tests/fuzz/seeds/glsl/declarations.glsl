precision highp float;
layout(location = 0) uniform vec2[2] a = vec2[](vec2(1), vec2(2)), b[3];
uniform float c[] = float[](1., 2.);
uniform struct S { int n; mat2 m; } s;
uniform Image other;
uniform float dio_Time;
varying vec2 v;
const int n = 4 * 2;
struct T { S pair[n]; };
void effect() {
    float sample[n][2];
    for (int i = 0; i < n; ++i) { if (i > 1) { sample[i][0] += s.m[0].x; } else { continue; } }
    love_PixelColor = texture2D(other, love_PixelCoord / love_ScreenSize.xy) * tecs_Custom;
}
