// Rec. 601's weights, which are meant for encoded values such as these.
float luma(vec3 rgb) {
    return dot(rgb, vec3(0.299, 0.587, 0.114));
}

vec4 premultiply(vec4 straight) {
    return vec4(straight.rgb * straight.a, straight.a);
}
