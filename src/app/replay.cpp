#include "app/replay.hpp"

#include "app/range_check.hpp"
#include "app/recording_line.hpp"
#include "io/text_place.hpp"

#include <diorama/app/input.hpp>
#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace diorama::internal::app {
namespace {

constexpr std::size_t most_events = 1 << 20;
constexpr std::int64_t most_frames = 1'000'000'000'000;

enum class Command : std::uint8_t {
    frames,
    size,
    hide,
    show,
    close,
    clipboard,
    key,
    text,
    pointer,
    mouse,
    wheel,
    drop,
    gamepad
};

Command read_command(RecordingLine& line) {
    static const std::vector<std::string> names{"frames",    "size", "hide",   "show",    "close",
                                                "clipboard", "key",  "text",   "pointer", "mouse",
                                                "wheel",     "drop", "gamepad"};
    return static_cast<Command>(line.one_of("command", names));
}

[[noreturn]] void refuse_header() {
    throw Error(fmt::format("not a recording, which is UTF-8 and starts with the line \"{} {}\"",
                            recording_mark, recording_version));
}

void read_header(RecordingLine& line) {
    if (!line.take(recording_mark)) {
        refuse_header();
    }
    if (const std::int64_t version = line.whole("version", 1, 1'000'000); version > recording_version) {
        throw Error(fmt::format("the recording is of version {}, and this Diorama reads up to version {}",
                                version, recording_version));
    }
}

Output read_size(RecordingLine& line) {
    Output output;
    output.size.width = static_cast<int>(line.whole("width", 1, limits::picture_side));
    output.size.height = static_cast<int>(line.whole("height", 1, limits::picture_side));
    output.scale = line.ended() ? 1 : line.number("scale");
    require_within("the scale", output.scale, 0.01, 100);
    return output;
}

std::optional<double> read_seconds(RecordingLine& line) {
    if (line.ended()) {
        return std::nullopt;
    }
    const double seconds = line.number("time");
    require_within("the time", seconds, 0, 1e9);
    return seconds;
}

InputEvent read_gamepad(RecordingLine& line) {
    const int slot = static_cast<int>(line.whole("gamepad's slot", 0, Input::max_gamepads - 1));
    if (const bool connected = line.take("connect"); connected || line.take("disconnect")) {
        return GamepadEvent{slot, connected};
    }
    if (const auto axis = line.take_any(names_of(GamepadAxis{}))) {
        return GamepadAxisEvent{slot, static_cast<GamepadAxis>(*axis), line.number("axis's value")};
    }
    return GamepadButtonEvent{slot, line.named<GamepadButton>("gamepad button"), line.down()};
}

Key read_key(RecordingLine& line) {
    // A key's number stays good if a later version gives the key a name.
    const auto number = line.take_byte();
    return number ? static_cast<Key>(*number) : line.named<Key>("key");
}

// Braces read their parts from left to right.
InputEvent read_event(Command command, RecordingLine& line) {
    switch (command) {
    case Command::key:
        return KeyEvent{read_key(line), line.down(), line.ended() ? U'\0' : line.code_point()};
    case Command::text:
        return TextEvent{line.quoted()};
    case Command::pointer:
        return PointerEvent{line.point()};
    case Command::mouse:
        return ButtonEvent{line.named<MouseButton>("mouse button"), line.down()};
    case Command::wheel:
        return WheelEvent{line.point()};
    case Command::drop:
        return DropEvent{line.quoted(), line.point()};
    default:
        return read_gamepad(line);
    }
}

void obey(Command command, RecordingLine& line, Moment& moment) {
    if (command == Command::size) {
        moment.output = read_size(line);
    } else if (command == Command::hide || command == Command::show) {
        moment.hidden = command == Command::hide;
    } else if (command == Command::close) {
        moment.close_requested = true;
    } else if (command == Command::clipboard) {
        moment.clipboard = line.quoted();
    } else if (moment.events.size() == most_events) {
        throw Error(fmt::format("one frame has events past the limit of {}", most_events));
    } else {
        validate(moment.events.emplace_back(read_event(command, line)));
    }
}

/// Up to a line feed, a carriage return, or both.
std::string_view take_line(std::string_view text, std::size_t& offset) {
    const std::size_t start = offset;
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    offset = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
    return text.substr(start, end - start);
}

} // namespace

Replay::Replay(std::string text, std::string file) : text_(std::move(text)), file_(std::move(file)) {
    for (Moment moment; read_on(moment);) {
        moment.begin();
    }
    place_ = {};
}

void Replay::look_ahead(Moment& moment) {
    const Place before = place_;
    next(moment);
    moment.begin();
    place_ = before;
}

bool Replay::next(Moment& moment) {
    moment.begin();
    if (place_.frames_left == 0 && !read_on(moment)) {
        return false;
    }
    --place_.frames_left;
    moment.seconds = place_.seconds;
    return true;
}

bool Replay::read_on(Moment& moment) try {
    const std::string_view text = io::without_bom(text_);
    std::int64_t first_unplayed = 0;
    while (place_.offset < text.size()) {
        ++place_.line;
        RecordingLine line(take_line(text, place_.offset));
        if (line.ended()) {
            continue;
        }
        if (!std::exchange(place_.past_header, true)) {
            read_header(line);
        } else if (const Command command = read_command(line); command != Command::frames) {
            obey(command, line, moment);
            first_unplayed = first_unplayed == 0 ? place_.line : first_unplayed;
        } else {
            place_.frames_left = line.whole("number of frames", 1, most_frames);
            place_.seconds = read_seconds(line);
            line.require_end();
            return true;
        }
        line.require_end();
    }
    if (!place_.past_header) {
        place_.line = 1;
        refuse_header();
    }
    if (first_unplayed != 0) {
        place_.line = first_unplayed;
        throw Error("no frame follows to take this; end the recording with \"frames 1\"");
    }
    return false;
} catch (const Error& error) {
    throw Error(file_, fmt::format("line {}", place_.line), error.cause());
}

} // namespace diorama::internal::app
