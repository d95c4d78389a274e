#pragma once

#include <diorama/image/image.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>

namespace diorama::cli {

/// Where the frames of `render --duration` go. A file appears at finish(), or not at all.
class Film {
public:
    Film() = default;
    virtual ~Film() = default;
    Film(const Film&) = delete;
    Film& operator=(const Film&) = delete;

    virtual void add(const Image& frame) = 0;
    virtual void finish() = 0;
};

/// Is told of each file that will be replaced, and throws to forbid it.
using MayWrite = std::function<void(const std::filesystem::path& file)>;

/// Whether a name is one that only an animation can have: "-", a .gif or a .webp.
bool names_a_film(const std::filesystem::path& output);

/// Throws WrongCall when `output` names no kind of animation, or one that cannot have that rate.
void check_film(const std::filesystem::path& output, double fps);

std::unique_ptr<Film> open_film(const std::filesystem::path& output, double fps, const MayWrite& may_write);

} // namespace diorama::cli
