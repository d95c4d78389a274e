#pragma once

#include "shot.hpp"

#include <diorama/io/pack.hpp>
#include <diorama/render/renderer.hpp>

#include <filesystem>
#include <optional>

/// Each command returns the program's exit status, or throws Error or WrongCall.
namespace diorama::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_bad_input = 1;
inline constexpr int exit_wrong_call = 2;

struct RenderOptions {
    ShotOptions shot;
    std::filesystem::path output;
    RendererOptions renderer;
    bool stats = false;
    std::optional<int> repeat;
    std::optional<double> duration; ///< Makes it an animation, which starts at the shot's time.
    std::optional<double> fps;
};

int run_render(const RenderOptions& options);

struct InfoOptions {
    std::filesystem::path file;
    Selection selection;
    bool json = false;
};

int run_info(const InfoOptions& options);

struct PickOptions {
    ShotOptions shot;
    Vec2 at;
    bool alpha = false;
};

int run_pick(const PickOptions& options);

struct PackCall {
    std::vector<std::string> inputs; ///< Images and folders of them.
    std::filesystem::path output;
    PackOptions options;
};

int run_pack(const PackCall& call);

struct CompileOptions {
    std::filesystem::path shader;
    std::filesystem::path output; ///< Empty only checks the shader.
};

int run_compile(const CompileOptions& options);

struct SchemaOptions {
    std::filesystem::path output; ///< Empty prints it.
    bool markdown = false;
};

int run_schema(const SchemaOptions& options);

struct DiffOptions {
    std::filesystem::path first;
    std::filesystem::path second;
    int tolerance = 0;
    std::filesystem::path output;
};

int run_diff(const DiffOptions& options);

} // namespace diorama::cli
