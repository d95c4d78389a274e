#pragma once

#include <diorama/core/optional.hpp>
#include <diorama/core/transform.hpp>
#include <diorama/draw/style.hpp>
#include <diorama/draw/texture.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// Qt makes this word a macro.
#pragma push_macro("emit")
#undef emit

namespace diorama {

class Frame;

namespace internal::content {
struct Swarm;
}

/// Each particle takes a number between these at random. One number stands for both.
struct Interval {
    double min = 0;
    double max = 0;

    constexpr Interval() = default;
    constexpr Interval(Number auto both) : Interval(both, both) {}
    constexpr Interval(Number auto least, Number auto most)
        : min{static_cast<double>(least)}, max{static_cast<double>(most)} {}

    friend constexpr bool operator==(Interval, Interval) = default;
};

/// Particles that are born together in each cycle.
struct Burst {
    double time = 0; ///< Seconds into the cycle.
    int count = 0;

    friend constexpr bool operator==(Burst, Burst) = default;
};

/// A point of a curve that runs straight from key to key, and level beyond its ends.
template <class Value>
struct LifeKey {
    double time = 0; ///< The fraction of a particle's life, from 0 to 1.
    Value value{};

    friend constexpr bool operator==(const LifeKey&, const LifeKey&) = default;
};

/// Where particles are born: evenly over a shape that is centred on the emitter.
enum class EmitterType : std::uint8_t {
    point,
    circle, ///< An ellipse when its size is not square.
    box,
    line, ///< Along x.
};

/// One particle as it is now: in the world, or in its emitter's coordinates when that is `local`.
struct Particle {
    Vec2 position{};
    Vec2 velocity{};
    double age = 0;
    double lifetime = 0;
};

/// The particles that are alive, oldest first, and their emitter's clock. A copy goes on as the original
/// does.
class LiveParticles {
public:
    LiveParticles();
    ~LiveParticles();
    LiveParticles(const LiveParticles& other);
    LiveParticles& operator=(const LiveParticles& other);
    LiveParticles(LiveParticles&&) noexcept;
    LiveParticles& operator=(LiveParticles&&) noexcept;

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool empty() const { return size() == 0; }

    /// Throws Error from size() on.
    [[nodiscard]] Particle operator[](std::size_t index) const;

    /// Seconds stepped, with the prewarm.
    [[nodiscard]] double time() const;

private:
    friend struct internal::content::Swarm;
    std::unique_ptr<internal::content::Swarm> swarm_;
};

/// An emitter and its particles. The same settings and steps give the same particles on any machine. They
/// sort as one thing, at the emitter. Any field may change between steps. A Scene steps and draws it at its
/// entity's place; without one, call step() and draw(). Both throw Error for a field that is out of range.
struct Particles {
    TextureId texture{};         ///< None draws white squares.
    Optional<PixelRect> frame{}; ///< In texels; all of the texture by default.

    double rate = 10; ///< Births a second.
    std::vector<Burst> bursts{};
    int max = 1000;       ///< None is born while this many are alive. At most limits::particles.
    double duration = 5;  ///< Of a cycle, in seconds.
    bool loop = true;     ///< Otherwise births stop after one cycle.
    double prewarm = 0;   ///< Seconds that it has already run for when it starts.
    bool emitting = true; ///< False stops the rate and the bursts, and lets the living go on.
    std::uint32_t seed = 0;

    EmitterType emitter = EmitterType::point;
    Vec2 emitter_size{100, 100};
    bool local = false; ///< Particles move with the emitter, in place of staying behind in the world.

    Interval lifetime = 1;      ///< Seconds.
    Interval speed = 50;        ///< Units a second, at birth.
    Interval direction{0, 360}; ///< Degrees from the emitter's +x.
    Interval rotation{};        ///< Degrees, at birth.
    Interval spin{};            ///< Degrees a second.
    Interval scale = 1;         ///< Multiplies the size.
    Vec2 gravity{};             ///< Units a second, gained each second.
    double drag = 0;            ///< Velocity decays by exp(-drag * seconds).

    Optional<Vec2> size{}; ///< The frame's by default; 8 by 8 with no texture.
    bool align = false;    ///< Turns each one's +x along its velocity, and then by its rotation and spin.
    std::vector<LifeKey<double>> size_over_life{}; ///< Multiplies the size.
    std::vector<LifeKey<Color>> color_over_life{}; ///< Multiplies the style's colour.

    /// A grid of frames within `frame`, as an Animation has. With no size there is none.
    Size frame_size{};
    int row = 0;
    int first = 0;
    int frames = 1;
    int margin = 0;
    int spacing = 0;
    std::string clip{};        ///< The frames of this clip of the texture's Sheet, in place of a grid.
    double frame_rate = 0;     ///< Frames a second, in a loop. 0 shows each once over a particle's life.
    bool random_frame = false; ///< Each starts on any frame, and with no frame_rate keeps it.

    Style style{.layer = layer::effects};
    /// Skips draw() when none could be seen through the frame's cameras as they are then. Turn it off if they
    /// are set afterward. It is not saved.
    bool cull = true;
    LiveParticles live{}; ///< It is not saved.

    /// Moves on by `dt` seconds, during which the emitter went straight from its last place to this one.
    void step(double dt, const Affine& place = {});

    /// Draws them as they were `back` seconds before the end of the last step.
    void draw(Frame& target, const Affine& place = {}, double back = 0) const;

    /// Has `count` more born at the end of the next step, whatever the cycle and `emitting` say.
    void emit(int count);

    /// The same, as if the emitter were at `place`, so that one emitter serves every hit in a game. When it
    /// is `local`, that is in its own coordinates.
    void emit(int count, const Affine& place);

    /// Says that the emitter jumps to its next place, so that none is born along the way.
    void teleport();

    /// Removes every particle and starts again from the seed.
    void restart();

    /// Whether it does not loop, its cycle is over and its last particle has died.
    [[nodiscard]] bool finished() const;
};

} // namespace diorama

#pragma pop_macro("emit")
