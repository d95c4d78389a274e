// A line round a sprite's shape.
#pragma premultiplied
#pragma grow width 1
#include "parts/color.glsl"

uniform vec4 color = vec4(1.0);
uniform float width = 1.0;   // In texels.
uniform bool corners = true; // False leaves out diagonal neighbours, as pixel artists often do.

// The last texel of a row that is within `reach` texels of the middle one.
float row_end(float row, float reach) {
    float gap = max(abs(row) - 0.5, 0.0);
    return corners ? floor(sqrt(reach * reach - gap * gap) + 0.499) : reach - abs(row);
}

// The largest alpha within `width`. Up to 4 texels every one is read; past that, the rim and a lattice inside it.
float nearby_alpha(Image tex, vec2 uv) {
    float held = clamp(width, 0.0, 256.0);
    float reach = max(ceil(held), 1.0);
    vec2 texel = held / reach / vec2(textureSize(tex, 0));
    float stride = ceil(reach / 4.0);
    float alpha = 0.0;
    for (float y = -floor(reach / stride) * stride; y <= reach; y += stride) {
        float end = row_end(y, reach);
        for (float x = -floor(end / stride) * stride; x <= end; x += stride) {
            alpha = max(alpha, Texel(tex, uv + vec2(x, y) * texel).a);
        }
    }
    if (stride > 1.0) {
        for (float y = -reach; y <= reach; y += 1.0) {
            vec4 rim = vec2(row_end(y, reach), y).xyyx * texel.xyxy;
            alpha = max(alpha, max(max(Texel(tex, uv + rim.xy).a, Texel(tex, uv - rim.xy).a),
                                   max(Texel(tex, uv + rim.zw).a, Texel(tex, uv - rim.zw).a)));
        }
    }
    return alpha;
}

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec4 own = Texel(tex, uv);
    // Only what the sprite lacks is filled, so the line does not show through a translucent one.
    float line = max(nearby_alpha(tex, uv) - own.a, 0.0);
    return own * tint + premultiply(color) * (line * tint.a);
}
