#pragma once

#include <diorama/core/checked_pointer.hpp>
#include <diorama/core/log.hpp>
#include <diorama/draw/texture.hpp>
#include <diorama/image/image.hpp>
#include <diorama/render/stats.hpp>
#include <diorama/render/surface.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

class Frame;
class Resources;

enum class Backend : std::uint8_t {
    automatic, ///< A hardware Vulkan device, else `cpu`. It logs which, and why.
    cpu,
    vulkan,
    null, ///< Plans and counts, and draws nothing.
};

/// "auto", "cpu", "vulkan" or "null".
[[nodiscard]] std::string_view to_string(Backend backend);

/// Pictures that show how a frame is drawn instead of what it looks like.
enum class DebugView : std::uint8_t {
    none,
    overdraw, ///< Brighter for each draw that covers a pixel.
    batches,  ///< Each batch in its own tint.
    light,    ///< The light alone, as if all that is lit were white.
    normals,  ///< The normals that light meets, as dio_Normal has them.
    casters,  ///< The picture, with the edges that cast shadows drawn over it.
};

struct RendererOptions {
    Backend backend = Backend::cpu;
    int threads = 0;                        ///< For `cpu`, and to send `vulkan` crowds; 0 is one a core.
    std::string simd = "best";              ///< For `cpu`: "best", or one of Renderer::instruction_sets().
    std::optional<VulkanSurface> surface{}; ///< A window for `vulkan` to present to.
    bool vsync = true;                      ///< For `surface`.
    bool validate = false; ///< Runs Vulkan's validation layer; each of its messages is logged as an error.
    Log log = log_to_stderr;
};

/// Turns Frames into pixels. One thread at a time may use it; it need not be the one that builds frames.
class Renderer {
public:
    /// Throws Error, saying what is missing, when the backend cannot start.
    explicit Renderer(const RendererOptions& options = {});
    ~Renderer();
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;

    /// Draws into the renderer's own picture, and presents it when `vulkan` has a surface. The frame may be
    /// cleared once this returns, though a GPU may still be at work.
    void draw(const Frame& frame);

    /// Draws into the caller's memory, which is the size of the frame's output or region.
    void draw(const Frame& frame, const PixelBuffer& target);

    /// Draws into a texture of the same size, which keeps the picture. Call it on the thread that owns
    /// `resources`. A GPU is waited for, so for a picture that changes each frame use Frame::add_target().
    void draw(const Frame& frame, Resources& resources, TextureId texture);

    /// Draws, and returns the picture with straight alpha.
    Image render(const Frame& frame);

    /// The picture that the last draw(frame) made, with straight alpha. Clear for `null`.
    Image read();

    /// Waits until a GPU has finished all that was drawn.
    void finish();

    void set_vsync(bool on);
    void set_debug_view(DebugView view);

    [[nodiscard]] const Stats& stats() const;

    /// The last frame's batches, until the next draw.
    [[nodiscard]] std::span<const BatchInfo> batches() const;

    /// The backend in use, never `automatic`.
    [[nodiscard]] Backend backend() const;

    /// The instruction set for `cpu`, the device's name for `vulkan`, and empty for `null`.
    [[nodiscard]] std::string device() const;

    /// Threads that fill pixels: 1 for the scalar reference and for the other backends.
    [[nodiscard]] int threads() const;

    /// What RendererOptions::simd can be on this machine, best first. The last is "scalar", the reference.
    static std::vector<std::string> instruction_sets();

private:
    struct State;
    detail::CheckedUnique<State> state_;
};

} // namespace diorama
