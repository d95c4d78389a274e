#include "arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

namespace diorama::cli {
namespace {

constexpr int largest = std::numeric_limits<int>::max();
constexpr int longest_animation = 24 * 3600;

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
    throw WrongCall(fmt::format("expected {}, but got \"{}\"", expected, text));
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return lower;
}

/// `Count` finite numbers with `separator` between them.
template <std::size_t Count>
std::optional<std::array<double, Count>> numbers(std::string_view text, char separator = ',') {
    const std::string lower = lower_case(text);
    const char* at = lower.data();
    const char* const end = at + lower.size();
    const auto skip_spaces = [&] { at = std::find_if(at, end, [](char c) { return c != ' '; }); };
    std::array<double, Count> values{};
    for (std::size_t i = 0; i < Count; ++i) {
        if (i > 0 && (at == end || *at != separator)) {
            return std::nullopt;
        }
        at += i > 0 ? 1 : 0;
        skip_spaces();
        const auto [stop, error] = std::from_chars(at, end, values[i]);
        if (error != std::errc() || !std::isfinite(values[i])) {
            return std::nullopt;
        }
        at = stop;
        skip_spaces();
    }
    return at == end ? std::optional(values) : std::nullopt;
}

template <std::size_t Count>
std::optional<std::array<int, Count>> wholes(std::string_view text, int least, int most,
                                             char separator = ',') {
    const auto values = numbers<Count>(text, separator);
    const auto fits = [&](double value) {
        return value == std::floor(value) && value >= least && value <= most;
    };
    if (!values || !std::ranges::all_of(*values, fits)) {
        return std::nullopt;
    }
    std::array<int, Count> result{};
    std::ranges::transform(*values, result.begin(), [](double value) { return static_cast<int>(value); });
    return result;
}

/// The index of `text` among `words`, in any case.
std::size_t choice(std::string_view text, const std::vector<std::string>& words) {
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (lower_case(words[i]) == lower_case(text)) {
            return i;
        }
        list += (i == 0 ? "one of " : ", ") + words[i];
    }
    refuse(text, list);
}

std::filesystem::path read_output_path(std::string_view text, std::string_view extension) {
    std::filesystem::path path(text);
    // A name with no extension may be a device, such as /dev/stdout.
    if (text.empty() || text == "-" || (path.has_extension() && !has_extension(path, extension))) {
        refuse(text, fmt::format("the name of a {} file", extension));
    }
    return path;
}

} // namespace

int read_whole(std::string_view text, int least, int most) {
    const auto value = wholes<1>(text, least, most);
    if (!value) {
        refuse(text, fmt::format("a whole number from {} to {}", least, most));
    }
    return value->front();
}

double read_scale(std::string_view text) {
    const auto value = numbers<1>(text);
    if (!value || value->front() <= 0) {
        refuse(text, "a finite number above 0");
    }
    return value->front();
}

double read_seconds(std::string_view text) {
    const auto value = numbers<1>(text);
    if (!value || value->front() < 0) {
        refuse(text, "a finite number of seconds, from 0");
    }
    return value->front();
}

double read_duration(std::string_view text) {
    const auto value = numbers<1>(text);
    if (!value || value->front() <= 0 || value->front() > longest_animation) {
        refuse(text, fmt::format("a number of seconds above 0, and at most {}", longest_animation));
    }
    return value->front();
}

double read_rate(std::string_view text) {
    const auto value = numbers<1>(text);
    if (!value || value->front() < 0.01 || value->front() > 1000) {
        refuse(text, "a number of frames a second, from 0.01 to 1000");
    }
    return value->front();
}

Size read_size(std::string_view text) {
    const auto sides = wholes<2>(text, 1, largest, 'x');
    if (!sides) {
        refuse(text, "a width and a height in pixels, such as 1280x720");
    }
    return {(*sides)[0], (*sides)[1]};
}

Vec2 read_point(std::string_view text) {
    const auto point = numbers<2>(text);
    if (!point) {
        refuse(text, "X,Y in pixels, such as 160,90");
    }
    return {(*point)[0], (*point)[1]};
}

PixelRect read_region(std::string_view text) {
    const auto parts = wholes<4>(text, 0, largest);
    const PixelRect region =
        parts ? PixelRect{(*parts)[0], (*parts)[1], (*parts)[2], (*parts)[3]} : PixelRect{};
    if (region.empty()) {
        refuse(text, "X,Y,W,H in whole pixels, with X and Y from 0 and W and H from 1");
    }
    return region;
}

Backend read_backend(std::string_view text) {
    constexpr std::array backends{Backend::cpu, Backend::vulkan, Backend::null, Backend::automatic};
    std::vector<std::string> names(backends.size());
    std::ranges::transform(backends, names.begin(),
                           [](Backend backend) { return std::string(to_string(backend)); });
    return backends[choice(text, names)];
}

std::string read_instruction_set(std::string_view text) {
    std::vector<std::string> names = Renderer::instruction_sets();
    names.insert(names.begin(), "best");
    return names[choice(text, names)];
}

std::filesystem::path read_png_path(std::string_view text) {
    return read_output_path(text, ".png");
}

std::filesystem::path read_spirv_path(std::string_view text) {
    return read_output_path(text, ".spv");
}

bool has_extension(const std::filesystem::path& path, std::string_view extension) {
    return lower_case(path.extension().string()) == extension;
}

void check_not_input(const std::filesystem::path& output, const std::filesystem::path& input) {
    std::error_code missing;
    if (std::filesystem::equivalent(output, input, missing)) {
        throw WrongCall(fmt::format("{}: the output would replace an input", output.string()));
    }
}

} // namespace diorama::cli
