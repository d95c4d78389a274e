#pragma once

#include <diorama/shader/shader.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

/// A compiled shader, as the planner and the backends see it.
namespace diorama::internal::shader {

/// The locations of a program's inputs. Its one output, a vec4, is at location 0.
enum class Input : std::uint8_t {
    color,  ///< vec4: the draw's tint.
    uv,     ///< vec2: from 0 to 1 over the frame.
    pixel,  ///< vec2: the pixel's centre on the pass's canvas.
    custom, ///< flat vec4.
};

enum class Scalar : std::uint8_t { real, integer, natural, boolean };

/// Values that the planner supplies, in place of the user. The prefix `tecs_` stands for `dio_`.
enum class Given : std::uint8_t {
    none,
    time,         ///< dio_Time
    resolution,   ///< dio_Resolution, love_ScreenSize: as much of (width, height, 1, 0) as it holds.
    pixel_offset, ///< The program adds this vec2 to Input::pixel before the user's code sees it.
    pass_index,   ///< dio_PassIndex
    step,         ///< dio_Step: which of Program::steps this is.
    own,          ///< The sprite's frame, or the picture that a pass reads.
    first_input,  ///< dio_Input: the picture that step 0 read.
    scene_below,  ///< dio_SceneBelow
    depth,        ///< dio_Depth
    normal,       ///< dio_Normal
    emission,     ///< dio_Emission
};

/// A number, vector or matrix in the uniform block, or an array of them. Structs are flattened, to names
/// such as "lights[2].color". Places are counted in 32-bit words.
struct Uniform {
    std::string name;
    Scalar scalar = Scalar::real;
    std::uint32_t rows = 1;
    std::uint32_t columns = 1;
    std::uint32_t elements = 0; ///< 0 when it is not an array.
    std::uint32_t offset = 0;
    std::uint32_t column_stride = 0;
    std::uint32_t element_stride = 0;
    Given given = Given::none;
};

/// A sampler2D. The program reads it in a straight line of image instructions on its own variable: none is
/// in an array, or passed to a function.
struct Image {
    std::string name;
    Given given = Given::none;
    bool read = true;     ///< False when it is declared and never used, so that nothing need be made for it.
    bool fetched = false; ///< It is read with texelFetch, which must get the texels themselves.
};

enum class Alpha : std::uint8_t { by_use, straight, premultiplied };

/// Limits that every GPU meets. A shader past them is refused when it is loaded.
inline constexpr std::size_t most_images = 12;
inline constexpr std::size_t most_words = 4096;

/// Limits on the work and memory of compiling and running a shader, with every call inlined.
inline constexpr std::size_t most_instructions = 32768;
inline constexpr std::size_t most_blocks = 2048;
inline constexpr std::size_t most_steps = 16;
inline constexpr float most_growth = 4096;

struct Program : std::enable_shared_from_this<Program> {
    /// Equal for equal code and unique otherwise, while the program lives. Backends key their caches by it.
    std::uint64_t identity = 0;
    std::string name; ///< For messages: a built-in's name or a file.

    /// A valid Vulkan 1.0 fragment shader of one function, with 32-bit types only. It has the inputs above,
    /// no built-in variable, an std140 block at binding 0 of set 0, and images[i] at binding 1 + i. Any of
    /// these may be left out when it is not used. It has only what instructions.hpp allows, and the indices
    /// of its access chains are already clamped.
    std::vector<std::uint32_t> spirv;

    std::vector<Uniform> uniforms;       ///< All that are declared, used or not.
    std::vector<std::uint32_t> defaults; ///< The whole block, with the initialisers' values and else zeros.
    std::vector<Image> images;           ///< The first is Given::own.

    Alpha alpha = Alpha::by_use;

    /// From `#pragma grow a b 1`. A sprite's drawn area grows on each side by `grow_texels`, and by the
    /// largest magnitude in each of these `uniforms`, in texels. Beyond its frame it then reads as clear.
    std::vector<std::uint32_t> grow_uniforms;
    float grow_texels = 0;

    /// From `#pragma steps 0.5 0.5 1`. As an effect it runs once for each, reading the step before, into a
    /// picture of that fraction of the full size. The last is 1.
    std::vector<float> steps{1};

    std::string saved; ///< What Shader::compiled() gives.
};

inline bool are_sound_steps(const std::vector<float>& steps) {
    return !steps.empty() && steps.size() <= most_steps && steps.back() == 1 &&
           std::ranges::all_of(steps, [](float step) { return step > 0 && step <= 1; });
}

/// What the copies of a Shader share. It belongs to the thread that builds frames.
struct Slot {
    static const Slot& of(const Shader& shader) { return *shader.slot_; }

    /// A copy that replace() on the original leaves alone.
    static Shader apart(Shader shader) {
        shader.slot_ = std::make_shared<Slot>(*shader.slot_);
        return shader;
    }

    std::shared_ptr<const Program> program;
    std::vector<std::string> retired; ///< The uniforms and images of the programs that were replaced.
    std::vector<std::filesystem::path> files;
    bool built_in = false;
};

} // namespace diorama::internal::shader
