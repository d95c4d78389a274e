#pragma once

#include <diorama/core/log.hpp>
#include <diorama/shader/declared_uniform.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

namespace internal::shader {
struct Slot;
}

/// Where a shader's text came from, and how to get at what it includes.
struct ShaderOrigin {
    /// An included file, and its text.
    struct Included {
        std::filesystem::path file{};
        std::string text{};
    };

    std::filesystem::path file{}; ///< Named in errors. Includes are looked for beside it.
    /// Given the including file's folder and the name as written. Empty reads from the disk.
    std::function<Included(const std::filesystem::path& folder, std::string_view name)> include{};
    Log log = log_to_stderr;
};

/// A pixel shader for materials and effects, which every backend runs. Copies are one shader: replace()
/// changes them all. The default is no shader. Making one throws Error with the file, line and cause.
class Shader {
public:
    Shader() = default;

    /// From GLSL that defines `effect`, or from what compiled() gave. Any thread may call this and load().
    static Shader compile(std::string_view source, const ShaderOrigin& origin = {});
    static Shader load(const std::filesystem::path& path, const Log& log = log_to_stderr);

    /// One of built_in_names(), in any case.
    static Shader built_in(std::string_view name);
    static std::span<const std::string_view> built_in_names();

    /// Makes this shader and its copies run `newer`, from the next frame on. Values given for uniforms that
    /// it no longer has, or has with another type, are then ignored. Call it on the thread that builds
    /// the frames which use it.
    void replace(const Shader& newer);

    /// A SPIR-V file that loads wherever the source would.
    [[nodiscard]] std::string compiled() const;

    /// A built-in's name, or the file that it came from.
    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] bool is_built_in() const;

    /// The files that it was made from, its own first.
    [[nodiscard]] std::span<const std::filesystem::path> files() const;

    /// What a material or an effect can set: numbers first, then textures.
    [[nodiscard]] std::vector<DeclaredUniform> uniforms() const;

    explicit operator bool() const { return slot_ != nullptr; }

    /// Equal when they run the same code.
    friend bool operator==(const Shader& a, const Shader& b);

private:
    friend struct internal::shader::Slot;
    std::shared_ptr<internal::shader::Slot> slot_;
};

} // namespace diorama
