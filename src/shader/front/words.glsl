// The macros that every shader starts with.

#define DIORAMA 1
#define PIXEL 1
#define __VERSION__ 330
#define __FILE__ 0

// LÖVE's words.
#define extern uniform
#define number float
#define Image sampler2D
#define love_PixelCoord (gl_FragCoord.xy)
#define love_PixelColor love_Canvases[0]
#define love_MaxCanvases 1
#define gammaCorrectColor
#define gammaCorrectColorFast
#define gammaCorrectColorPrecise
#define unGammaCorrectColor
#define unGammaCorrectColorFast
#define unGammaCorrectColorPrecise

// Every number has 32 bits.
#define GL_FRAGMENT_PRECISION_HIGH 1
#define LOVE_HIGHP_OR_MEDIUMP
#define highp
#define mediump
#define lowp
