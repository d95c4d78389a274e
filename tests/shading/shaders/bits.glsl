// Integer and bit operations, one to a band.
vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
    int x = int(pixel.x), y = int(pixel.y);
    uint word = uint(x * 73856093 ^ y * 19349663);
    uint carry;
    int value = 0;
    switch (y / 4 % 8) {
    case 0:
        value = bitCount(word) * 8;
        break;
    case 1:
        value = findMSB(x) * 30 + findLSB(y);
        break;
    case 2:
        value = 64;
    case 3:
        value += int(bitfieldExtract(bitfieldReverse(word), 5, 7));
        break;
    case 4:
        value = int(uaddCarry(word, 0xc0000000u, carry) >> 25) + int(carry) * 128;
        break;
    case 5:
        value = abs((x - 40) / 3) * 9 + sign(x - 20) + (-x >> 2) + 30;
        break;
    default:
        value = int(bitfieldInsert(~word, 5u, 2, 3) % 251u);
    }
    return vec4(value / 255.0, unpackUnorm4x8(word).yz, 1);
}
