#pragma once

#include <diorama/image/image.hpp>

#include <zlib.h>

#include <string>
#include <vector>

/// Writes the parts of an Aseprite file, as its specification lays them out.
namespace diorama::test::ase {

/// Numbers of `width` bytes each.
inline std::string numbers(int width, std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values) {
        for (int byte = 0; byte < width; ++byte) {
            bytes += static_cast<char>(value >> (8 * byte));
        }
    }
    return bytes;
}

inline std::string zeros(std::size_t count) {
    std::string bytes(count, '\0');
    return bytes;
}

inline std::string text(const std::string& letters) {
    return numbers(2, {std::ssize(letters)}) + letters;
}

inline std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string result = zeros(size);
    compress(reinterpret_cast<Bytef*>(result.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             bytes.size());
    return result.substr(0, size);
}

inline std::string rgba(const Image& image) {
    return {reinterpret_cast<const char*>(image.pixels().data()), image.pixels().size_bytes()};
}

inline std::string chunk(int type, const std::string& data) {
    return numbers(4, {std::ssize(data) + 6}) + numbers(2, {type}) + data;
}

struct Layer {
    std::string name;
    int flags = 1;
    int type = 0;
    int level = 0;
    int mode = 0;
    int opacity = 255;
};

inline std::string layer(const Layer& one) {
    return chunk(0x2004, numbers(2, {one.flags, one.type, one.level, 0, 0, one.mode}) +
                             numbers(4, {one.opacity}) + text(one.name) + zeros(one.type == 2 ? 4 : 0));
}

struct Place {
    int layer = 0;
    int x = 0;
    int y = 0;
    int opacity = 255;
    int z = 0;
};

inline std::string cel_chunk(const Place& at, int type, const std::string& data) {
    return chunk(0x2005, numbers(2, {at.layer, at.x, at.y}) + numbers(1, {at.opacity}) +
                             numbers(2, {type, at.z}) + zeros(5) + data);
}

inline std::string cel(const Place& at, Size size, const std::string& pixels) {
    return cel_chunk(at, 2, numbers(2, {size.width, size.height}) + deflated(pixels));
}

inline std::string cel(const Place& at, const Image& image) {
    return cel(at, image.size(), rgba(image));
}

inline std::string tag(const std::string& name, int from, int to, int direction, int repeat = 0) {
    return chunk(0x2018, numbers(2, {1}) + zeros(8) + numbers(2, {from, to}) + numbers(1, {direction}) +
                             numbers(2, {repeat}) + zeros(10) + text(name));
}

struct Frame {
    std::vector<std::string> chunks;
    int milliseconds = 100;
};

struct Header {
    Size size{1, 1};
    int depth = 32;
    int flags = 1;
    int clear_index = 0;
};

inline std::string file(const Header& header, const std::vector<Frame>& frames) {
    std::string body;
    for (const Frame& frame : frames) {
        std::string chunks;
        for (const std::string& one : frame.chunks) {
            chunks += one;
        }
        body += numbers(4, {std::ssize(chunks) + 16}) +
                numbers(2, {0xf1fa, std::ssize(frame.chunks), frame.milliseconds, 0, 0, 0}) + chunks;
    }
    return numbers(4, {std::ssize(body) + 128}) +
           numbers(2, {0xa5e0, std::ssize(frames), header.size.width, header.size.height, header.depth}) +
           numbers(4, {header.flags}) + zeros(10) + numbers(1, {header.clear_index}) + zeros(99) + body;
}

} // namespace diorama::test::ase
