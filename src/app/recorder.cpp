#include "app/recorder.hpp"

#include "app/recording_words.hpp"

#include <fmt/core.h>

#include <utility>

namespace diorama::internal::app {
namespace {

template <class Enum>
const std::string& name(Enum value) {
    return names_of(value)[static_cast<std::size_t>(value)];
}

const char* way(bool down) {
    return down ? "down" : "up";
}

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\' || byte == '\n') {
            result += {'\\', byte == '\n' ? 'n' : byte};
        } else if (static_cast<unsigned char>(byte) < ' ') {
            result += fmt::format("\\x{:02x}", static_cast<int>(byte));
        } else {
            result += byte;
        }
    }
    return result + '"';
}

// A double is written in the fewest digits that read back as the same number.

std::string line(const KeyEvent& event) {
    const auto symbol = static_cast<std::uint32_t>(event.symbol);
    return fmt::format("key {} {}{}\n", name(event.key), way(event.down),
                       symbol != 0 ? fmt::format(" U+{:04X}", symbol) : "");
}

std::string line(const TextEvent& event) {
    return fmt::format("text {}\n", in_quotes(event.text));
}

std::string line(const PointerEvent& event) {
    return fmt::format("pointer {} {}\n", event.position.x, event.position.y);
}

std::string line(const ButtonEvent& event) {
    return fmt::format("mouse {} {}\n", name(event.button), way(event.down));
}

std::string line(const WheelEvent& event) {
    return fmt::format("wheel {} {}\n", event.notches.x, event.notches.y);
}

std::string line(const DropEvent& event) {
    return fmt::format("drop {} {} {}\n", in_quotes(event.path), event.position.x, event.position.y);
}

std::string line(const GamepadEvent& event) {
    return fmt::format("gamepad {} {}\n", event.slot, event.connected ? "connect" : "disconnect");
}

std::string line(const GamepadButtonEvent& event) {
    return fmt::format("gamepad {} {} {}\n", event.slot, name(event.button), way(event.down));
}

std::string line(const GamepadAxisEvent& event) {
    return fmt::format("gamepad {} {} {}\n", event.slot, name(event.axis), event.value);
}

std::string line(const Output& output) {
    return fmt::format("size {} {}{}\n", output.size.width, output.size.height,
                       output.scale != 1 ? fmt::format(" {}", output.scale) : "");
}

} // namespace

Recorder::Recorder() : text_(fmt::format("{} {}\n", recording_mark, recording_version)) {}

void Recorder::add(const Moment& moment) {
    if (frames_ > 0 && moment.seconds != seconds_) {
        text_ += std::exchange(lines_, {}) + frames_line(std::exchange(frames_, 0));
    }
    seconds_ = moment.seconds;
    ++frames_;
    if (std::exchange(output_, moment.output) != moment.output) {
        add_to_latest_frame(line(moment.output));
    }
    if (std::exchange(hidden_, moment.hidden) != moment.hidden) {
        add_to_latest_frame(moment.hidden ? "hide\n" : "show\n");
    }
    for (const InputEvent& event : moment.events) {
        add_to_latest_frame(std::visit([](const auto& one) { return line(one); }, event));
    }
    if (moment.close_requested) {
        add_to_latest_frame("close\n");
    }
}

void Recorder::read_clipboard(const std::string& text) {
    if (std::exchange(clipboard_, text) != text) {
        add_to_latest_frame(fmt::format("clipboard {}\n", in_quotes(text)));
    }
}

void Recorder::add_to_latest_frame(const std::string& lines) {
    if (frames_ > 1) {
        text_ += std::exchange(lines_, {}) + frames_line(std::exchange(frames_, 1) - 1);
    }
    lines_ += lines;
}

std::string Recorder::frames_line(std::int64_t count) const {
    return seconds_ ? fmt::format("frames {} {}\n", count, *seconds_) : fmt::format("frames {}\n", count);
}

std::string Recorder::text() const {
    return frames_ > 0 ? text_ + lines_ + frames_line(frames_) : text_;
}

} // namespace diorama::internal::app
