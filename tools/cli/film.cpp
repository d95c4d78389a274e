#include "film.hpp"

#include "arguments.hpp"
#include "platform/platform.hpp"
#include "printing.hpp"

#include <diorama/core/draft_file.hpp>
#include <diorama/core/error.hpp>
#include <diorama/image/animation_writer.hpp>
#include <diorama/image/codec.hpp>

#include <fmt/core.h>

#include <cstdio>
#include <optional>
#include <random>

namespace diorama::cli {
namespace {

namespace fs = std::filesystem;

constexpr double most_gif_fps = 100;
constexpr double most_shown_gif_fps = 50;

/// A file's name with "%d" or "%04d" in it.
struct Pattern {
    std::string before;
    int digits = 0;
    std::string after;

    static std::optional<Pattern> in(const std::string& name) {
        for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
            const std::size_t end = name.find_first_not_of("0123456789", at + 1);
            if (end != std::string::npos && name[end] == 'd' && end - at <= 3) {
                return Pattern{name.substr(0, at), std::stoi('0' + name.substr(at + 1, end - at - 1)),
                               name.substr(end + 1)};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string name(std::int64_t frame) const {
        return fmt::format("{}{:0{}}{}", before, frame, std::max(digits, 1), after);
    }
};

class Encoded final : public Film {
public:
    Encoded(const fs::path& path, const AnimationOptions& options) : writer_(path, options) {}

    void add(const Image& frame) override { writer_.add(frame); }
    void finish() override { writer_.finish(); }

private:
    AnimationWriter writer_;
};

class Raw final : public Film {
public:
    void add(const Image& frame) override {
        std::fwrite(frame.pixels().data(), frame.pixels().size_bytes(), 1, stdout);
        flush_output();
    }
    void finish() override {}
};

/// The pictures wait in a hidden folder until all of them are there.
class Numbered final : public Film {
public:
    Numbered(const fs::path& output, MayWrite may_write)
        : folder_(output.parent_path()), pattern_(*Pattern::in(output.filename().string())),
          drafts_(folder_ / fmt::format(".diorama-{:08x}.tmp", std::random_device()())),
          may_write_(std::move(may_write)) {
        if (std::error_code error; !fs::create_directory(drafts_, error)) {
            fail(output, error);
        }
    }

    ~Numbered() override {
        std::error_code ignored;
        fs::remove_all(drafts_, ignored);
    }

    void add(const Image& frame) override {
        const std::string name = pattern_.name(count_++);
        may_write_(folder_ / name);
        if (std::error_code ignored; fs::exists(folder_ / name, ignored)) {
            const DraftFile trial(folder_ / name); // Refuses what finish() must not replace.
        }
        try {
            save_png(frame, drafts_ / name);
        } catch (const Error& error) {
            throw Error((folder_ / name).string(), {}, error.cause());
        }
    }

    void finish() override {
        for (std::int64_t frame = 0; frame < count_; ++frame) {
            std::error_code error;
            fs::rename(drafts_ / pattern_.name(frame), folder_ / pattern_.name(frame), error);
            if (error) {
                fail(folder_ / pattern_.name(frame), error);
            }
        }
    }

private:
    [[noreturn]] static void fail(const fs::path& file, std::error_code error) {
        throw Error(file.string(), {}, "cannot write the file: " + error.message());
    }

    fs::path folder_;
    Pattern pattern_;
    fs::path drafts_;
    MayWrite may_write_;
    std::int64_t count_ = 0;
};

} // namespace

bool names_a_film(const fs::path& output) {
    return output == "-" || has_extension(output, ".gif") || has_extension(output, ".webp");
}

void check_film(const fs::path& output, double fps) {
    if (!names_a_film(output) &&
        !(has_extension(output, ".png") && Pattern::in(output.filename().string()))) {
        throw WrongCall(fmt::format("--output: with --duration, expected a .gif, a .webp, a pattern such as "
                                    "%04d.png, or - for raw RGBA, but got \"{}\"",
                                    output.string()));
    }
    if (output == "-" && internal::platform::is_terminal(stdout)) {
        throw WrongCall("--output: raw frames would garble the terminal; send them to a file or a program");
    }
    if (has_extension(output, ".gif") && fps > most_gif_fps) {
        throw WrongCall(
            fmt::format("--fps: a GIF has at most {} frames a second; a .webp can have more", most_gif_fps));
    }
}

std::unique_ptr<Film> open_film(const fs::path& output, double fps, const MayWrite& may_write) {
    if (output == "-") {
        return std::make_unique<Raw>();
    }
    if (!names_a_film(output)) {
        return std::make_unique<Numbered>(output, may_write);
    }
    const bool gif = has_extension(output, ".gif");
    if (gif && fps > most_shown_gif_fps) {
        report(Severity::warning,
               fmt::format("{}: browsers play a GIF of more than {} frames a second too slowly",
                           output.string(), most_shown_gif_fps));
    }
    return std::make_unique<Encoded>(
        output, AnimationOptions{gif ? AnimationFormat::gif : AnimationFormat::webp, fps});
}

} // namespace diorama::cli
