#pragma once

#include <diorama/content/loop.hpp>
#include <diorama/core/rect.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace diorama {

class Resources;
struct Clip;
struct Sprite;

namespace internal::content {
class Playhead;
}

struct AnimationEvent {
    enum class Kind : std::uint8_t {
        frame,  ///< A frame began to show.
        finish, ///< The animation came to its end, and holds this frame.
    };

    Kind kind = Kind::frame;
    int frame = 0; ///< Its place in the grid's or the clip's frames, from 0.

    friend constexpr bool operator==(AnimationEvent, AnimationEvent) = default;
};

/// What happened to an animation in a step, in order. Each is worked out as it is read, so a step of any
/// length loses none and allocates nothing.
class AnimationEvents {
public:
    struct Iterator {
        using value_type = AnimationEvent;      // NOLINT(readability-identifier-naming)
        using difference_type = std::ptrdiff_t; // NOLINT(readability-identifier-naming)

        const AnimationEvents* events = nullptr;
        std::int64_t place = 0;

        AnimationEvent operator*() const { return (*events)[place]; }
        Iterator& operator++() { return *this = {events, place + 1}; }
        Iterator operator++(int) { return {events, place++}; }
        friend constexpr bool operator==(Iterator, Iterator) = default;
    };

    [[nodiscard]] Iterator begin() const { return {this, 0}; }
    [[nodiscard]] Iterator end() const { return {this, size()}; }
    [[nodiscard]] std::int64_t size() const { return count_ + (finish_ ? 1 : 0); }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] AnimationEvent operator[](std::int64_t place) const;

    friend constexpr bool operator==(const AnimationEvents&, const AnimationEvents&) = default;

private:
    friend class internal::content::Playhead;

    /// A beat is one showing of a frame, counted from the start without wrapping.
    double first_beat_ = 0;
    double last_beat_ = 0;
    std::int64_t count_ = 0;
    std::optional<double> time_; ///< Where the last step ended; any other time was sought.
    int frames_ = 1;
    bool backward_ = false;
    bool reversed_ = false;
    bool bounces_ = false;
    bool finish_ = false;
    bool ended_ = false;
};

/// Drives a Sprite's frame, from a grid of cells or from a clip of its texture's Sheet. A Scene steps it for
/// its entity's sprite; without one, call step().
struct Animation {
    Size frame_size{};  ///< Of a grid's cell, in texels. Frames run on into the next row.
    int row = 0;        ///< Of the first frame.
    int first = 0;      ///< The column of the first frame.
    int frames = 1;     ///< How many there are.
    int margin = 0;     ///< Texels around the grid.
    int spacing = 0;    ///< Texels between cells.
    std::string clip{}; ///< Plays this in place of a grid.

    /// Seconds to show every frame once, each for as long. By default 1, or the clip's own durations.
    std::optional<double> duration{};
    double speed = 1;           ///< Multiplies time; a negative one runs backward.
    std::optional<Loop> loop{}; ///< By default it loops, or repeats as often as the clip says.
    bool playing = true;
    double time = 0;          ///< Seconds played. Set it to seek. It is not saved.
    AnimationEvents events{}; ///< Of the last step. The frame that it starts on, or is sought to, is one.

    /// Goes on from a pause, or starts again once it has finished.
    void play();

    /// Starts a clip from its beginning, unless that is the one that it is on: that only goes on from a
    /// pause.
    void play(std::string_view name);

    void pause() { playing = false; }

    /// Jumps, with no events for the frames between.
    void seek(double seconds);

    /// Whether the last step left it at an end that it holds.
    [[nodiscard]] bool finished() const;

    /// Moves on by `dt` seconds and shows the frame. Throws Error when the sprite's texture does not have it.
    void step(double dt, Sprite& sprite, const Resources& resources);

    /// Which frame of the grid, or of a clip, shows at `time`. On a boundary it is the new one, despite
    /// rounding.
    [[nodiscard]] int index() const;
    [[nodiscard]] int index(const Clip& played) const;

    /// The texels of a grid's frame in a texture of that size. Throws Error when they leave the texture.
    [[nodiscard]] PixelRect cell(int frame, Size texture) const;

    friend bool operator==(const Animation&, const Animation&) = default;
};

} // namespace diorama
