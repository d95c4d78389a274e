// A cathode-ray tube: curved glass, scan lines, stripes of phosphor and beams that do not quite meet.
#pragma premultiplied

uniform float curvature = 0.06;
uniform float scanlines = 0.35; // How dark the gaps between lines are.
uniform float pitch = 3.0;      // Pixels from one line to the next.
uniform float mask = 0.15;      // How strongly the stripes show.
uniform float fringe = 0.7;     // How far red and blue are from green at the sides, in pixels.
uniform float vignette = 0.3;

vec4 effect(vec4 tint, Image tex, vec2 uv, vec2 pixel) {
    vec2 size = vec2(textureSize(tex, 0));
    vec2 centred = uv * 2.0 - 1.0;
    centred *= 1.0 + curvature * centred.yx * centred.yx;
    vec2 seen = centred * 0.5 + 0.5;
    vec2 miss = vec2(centred.x * (fringe / size.x), 0.0);
    vec4 own = Texel(tex, seen);
    vec3 rgb = vec3(Texel(tex, seen + miss).r, own.g, Texel(tex, seen - miss).b);

    // A pure cosine, since any sharper line would beat against the pixels where the glass bends it. A bright
    // beam is wider, and fills more of the gap.
    float gap = 0.5 + 0.5 * cos(6.2831853 * fract(seen.y * (size.y / max(pitch, 2.0))));
    rgb *= 1.0 + scanlines * (0.3 - gap * (1.0 - 0.4 * rgb));
    float stripe = fract(pixel.x * (1.0 / 3.0));
    vec3 phosphor = step(abs(stripe - vec3(1.0, 3.0, 5.0) / 6.0), vec3(1.0 / 6.0));
    rgb *= 1.0 + mask * (1.5 * phosphor - 0.5);
    rgb *= 1.0 - vignette * 0.5 * dot(centred, centred);

    vec2 inside = clamp((1.0 - abs(centred)) * size * 0.5 + 0.5, 0.0, 1.0);
    float glass = inside.x * inside.y;
    return vec4(rgb * glass, mix(1.0, own.a, glass)) * tint;
}
