#include "arguments.hpp"
#include "commands.hpp"
#include "platform/platform.hpp"
#include "printing.hpp"
#include "progress.hpp"
#include "view.hpp"

#include <diorama/core/limits.hpp>
#include <diorama/core/version.hpp>

#ifdef DIORAMA_HAS_EDITOR
#include <diorama/editor.hpp>
#endif

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <csignal>
#include <cstdio>

namespace diorama::cli {
namespace {

/// Adds an option whose text `read` turns into `value`.
template <class Value, class Read>
CLI::Option* add(CLI::App& command, const std::string& name, const char* form, Value& value, Read read,
                 const char* help) {
    const auto store = [&value, read, name](const std::string& text) {
        try {
            value = read(text);
        } catch (const WrongCall& error) {
            throw WrongCall(name.substr(name.find(',') + 1) + ": " + error.what());
        }
    };
    return command.add_option_function<std::string>(name, store, help)->type_name(form);
}

auto whole(int least, int most) {
    return [=](std::string_view text) { return read_whole(text, least, most); };
}

void add_file(CLI::App& command, const char* name, std::filesystem::path& file,
              const char* help = "A scene, a map, an Aseprite file, an atlas, a font or an image") {
    add(command, name, "", file, [](const std::string& text) { return text; }, help)->required();
}

/// Adds a command that leaves the result of `run` in `status`, and returns it with its options.
template <class Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& program, const char* name, const char* help,
                                           int (*run)(const Options&), int& status) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *program.add_subcommand(name, help);
    command.callback([options, run, &status] { status = run(*options); });
    return {command, *options};
}

void add_selection(CLI::App& command, Selection& selection) {
    command.add_option("--level", selection.level, "Which level of an LDtk project; the first by default")
        ->type_name("NAME");
    command
        .add_option("--frame", selection.frame,
                    "Which frame (from 0), region or clip of an Aseprite file or an atlas")
        ->type_name("N|NAME");
}

void add_shot(CLI::App& command, ShotOptions& shot) {
    add_file(command, "FILE", shot.file);
    add_selection(command, shot.selection);
    add(command, "--size", "WxH", shot.size, read_size, "The output's size; the file's own by default");
    add(command, "--scale", "N", shot.scale, read_scale, "Multiplies the output's size");
    add(command, "--time", "S", shot.time, read_seconds, "The moment, in seconds; 0 by default");
    command.add_option("--hide-layer", shot.hidden_layers, "Leave out a layer; repeatable")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command.add_option("--only-layer", shot.only_layers, "Leave out all other layers; repeatable")
        ->type_name("NAME")
        ->allow_extra_args(false);
}

/// For RendererOptions or AppOptions.
void add_backend(CLI::App& command, auto& options, const char* help) {
    add(command, "--backend", "NAME", options.backend, read_backend, help);
    add(command, "--threads", "N", options.threads, whole(0, 1024), "For cpu; one for each core by default");
    add(command, "--simd", "NAME", options.simd, read_instruction_set,
        "For cpu: best (the default), scalar or an instruction set");
}

void add_render(CLI::App& program, int& status) {
    auto [command, options] =
        add_command(program, "render", "Draw a file to a picture or an animation", run_render, status);
    options.renderer.log = report;
    add(
        command, "-o,--output", "OUT", options.output, [](const std::string& text) { return text; },
        "A .png; with --duration a .gif, a .webp, a pattern such as %04d.png, or - for raw RGBA");
    add_shot(command, options.shot);
    add(command, "--duration", "S", options.duration, read_duration,
        "Write an animation this long, from --time on");
    add(command, "--fps", "N", options.fps, read_rate, "Its frames a second; 30 by default");
    add(
        command, "--text", "STRING", options.shot.text, [](const std::string& text) { return text; },
        "What a font writes");
    add(command, "--region", "X,Y,W,H", options.shot.region, read_region,
        "Draw only this part of the output");
    add_backend(command, options.renderer, "cpu (the default), vulkan, null or auto");
    command.add_flag("--stats", options.stats, "Print the frame's time and counters as JSON");
    add(command, "--repeat", "N", options.repeat, whole(1, 1'000'000),
        "As --stats, with the median of N frames");
}

void add_info(CLI::App& program, int& status) {
    auto [command, options] =
        add_command(program, "info", "Print a file's kind, size and layers", run_info, status);
    add_file(command, "FILE", options.file);
    add_selection(command, options.selection);
    command.add_flag("--json", options.json, "Print JSON");
}

void add_pick(CLI::App& program, int& status) {
    auto [command, options] =
        add_command(program, "pick", "Name the entities at a pixel, topmost first", run_pick, status);
    add(command, "--at", "X,Y", options.at, read_point, "The pixel of the output")->required();
    command.add_flag("--alpha", options.alpha, "Count a sprite only where it paints, not its whole box");
    add_shot(command, options.shot);
}

#ifdef DIORAMA_HAS_APP
void add_view(CLI::App& program, int& status) {
    auto [command, options] =
        add_command(program, "view", "Show a file in a window; F1 lists the keys", run_view, status);
    options.app.log = report;
    add_file(command, "FILE", options.file);
    add(command, "--size", "WxH", options.app.size, read_size, "The window's size; 1280x720 by default");
    add_backend(command, options.app, "auto (the default), cpu, vulkan or null");
}
#endif

void add_pack(CLI::App& program, int& status) {
    auto [command, call] = add_command(program, "pack", "Pack images into an atlas", run_pack, status);
    command.add_option("INPUT", call.inputs, "Images, and folders of them")->type_name("")->required();
    add(
        command, "-o,--output", "ATLAS.json", call.output, [](const std::string& text) { return text; },
        "The atlas to write; its pages go beside it")
        ->required();
    add(command, "--max-size", "N", call.options.max_size, whole(1, limits::picture_side),
        "Pixels a side for a page; 4096 by default");
    add(command, "--padding", "N", call.options.padding, whole(0, 256),
        "Pixels between pictures; 2 by default");
    command.add_flag_callback(
        "--no-trim", [&trim = call.options.trim] { trim = false; }, "Keep clear borders");
}

#ifdef DIORAMA_HAS_EDITOR
int run_edit(const EditorOptions& options) {
    run_editor(options);
    return exit_success;
}

void add_edit(CLI::App& program, int& status) {
    auto [command, options] = add_command(program, "edit", "Arrange a scene by eye", run_edit, status);
    options.app.log = report;
    add_file(command, "FILE", options.file, "A scene; one that does not exist yet starts empty");
    add(command, "--size", "WxH", options.app.size, read_size, "The window's size; 1280x720 by default");
    add_backend(command, options.app, "auto (the default), cpu or vulkan");
}
#endif

void add_compile(CLI::App& program, int& status) {
    auto [command, options] =
        add_command(program, "compile", "Check a shader, and save it as SPIR-V", run_compile, status);
    add_file(command, "SHADER", options.shader, "A GLSL file");
    add(command, "-o,--output", "OUT.spv", options.output, read_spirv_path, "The file to write");
}

void add_diff(CLI::App& program, int& status) {
    auto [command, options] =
        add_command(program, "diff", "Compare two images; exit 1 when they differ", run_diff, status);
    add_file(command, "A", options.first, "An image");
    add_file(command, "B", options.second, "An image of the same size");
    add(command, "--tolerance", "N", options.tolerance, whole(0, 255),
        "The most that a channel may differ by");
    add(command, "-o,--output", "OUT.png", options.output, read_png_path,
        "Write a picture of the differences");
}

void add_schema(CLI::App& program, int& status) {
    auto [command, options] =
        add_command(program, "schema", "Print the scene file's JSON Schema", run_schema, status);
    command.add_flag("--markdown", options.markdown, "Print a reference for people instead");
    add(
        command, "-o,--output", "OUT", options.output, [](const std::string& text) { return text; },
        "Write it to this file");
}

/// Names the first word that nothing took. CLI11's own message lists them all, backward.
std::string stray_word(const CLI::App& program) {
    const std::string word = program.remaining(true).at(0);
    if (!program.get_subcommands().empty()) {
        return fmt::format("{} \"{}\"; see diorama {} --help",
                           word.starts_with('-') ? "unknown flag" : "unexpected", word,
                           program.get_subcommands().front()->get_name());
    }
    std::string commands;
    for (const CLI::App* command : program.get_subcommands({})) {
        commands += (commands.empty() ? "" : ", ") + command->get_name();
    }
    return fmt::format("unknown command \"{}\"; the commands are {}", word, commands);
}

int run(int argc, const char* const* argv) {
    CLI::App program("Draws scenes, tile maps and images, with a GPU or without one.", "diorama");
    program.set_version_flag("--version", "diorama " + std::string(version()));
    program.require_subcommand(0, 1);
    int status = exit_success;
    add_render(program, status);
    add_info(program, status);
    add_pick(program, status);
#ifdef DIORAMA_HAS_APP
    add_view(program, status);
#endif
#ifdef DIORAMA_HAS_EDITOR
    add_edit(program, status);
#endif
    add_pack(program, status);
    add_compile(program, status);
    add_diff(program, status);
    add_schema(program, status);
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        status = program.exit(request);
        flush_output();
        return status;
    } catch (const std::system_error&) {
        flush_output(); // Printing does not say which stream it could not write to.
        throw;
    } catch (const CLI::ExtrasError&) {
        throw WrongCall(stray_word(program));
    } catch (const CLI::ParseError& error) {
        throw WrongCall(std::string(error.what()) + "; see --help");
    }
    if (program.get_subcommands().empty()) {
        std::fputs(program.help().c_str(), stderr);
        return exit_wrong_call;
    }
    flush_output();
    return status;
}

} // namespace
} // namespace diorama::cli

int main(int argc, char** argv) {
    using namespace diorama;
    internal::platform::survive_file_size_limit();
    try {
        return cli::run(argc, argv);
    } catch (const cli::WrongCall& error) {
        cli::report(Severity::error, error.what());
        return cli::exit_wrong_call;
    } catch (const cli::Interrupted& stop) {
        std::raise(stop.signal);
    } catch (const std::bad_alloc&) {
        cli::report(Severity::error, "out of memory");
    } catch (const std::exception& error) {
        cli::report(Severity::error, error.what());
    }
    return cli::exit_bad_input;
}
