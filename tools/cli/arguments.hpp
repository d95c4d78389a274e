#pragma once

#include <diorama/core/rect.hpp>
#include <diorama/render/renderer.hpp>

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

/// The values of flags. Each reader throws WrongCall, saying what it expected.
namespace diorama::cli {

/// A fault in the command line itself, for which the program exits with 2.
struct WrongCall : std::runtime_error {
    using std::runtime_error::runtime_error;
};

int read_whole(std::string_view text, int least, int most);
double read_scale(std::string_view text);
double read_seconds(std::string_view text);
double read_duration(std::string_view text);
double read_rate(std::string_view text);
Size read_size(std::string_view text);
Vec2 read_point(std::string_view text);
PixelRect read_region(std::string_view text);
Backend read_backend(std::string_view text);
std::string read_instruction_set(std::string_view text);
std::filesystem::path read_png_path(std::string_view text);
std::filesystem::path read_spirv_path(std::string_view text);

/// `extension` has its dot, and is in lower case; the path's may be in any.
bool has_extension(const std::filesystem::path& path, std::string_view extension);

/// Throws WrongCall when writing `output` would destroy `input`.
void check_not_input(const std::filesystem::path& output, const std::filesystem::path& input);

} // namespace diorama::cli
