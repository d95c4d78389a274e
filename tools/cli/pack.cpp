#include "arguments.hpp"
#include "commands.hpp"
#include "printing.hpp"
#include "progress.hpp"

#include <diorama/core/file.hpp>
#include <diorama/image/codec.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace diorama::cli {
namespace {

namespace fs = std::filesystem;

using Sources = std::map<std::string, fs::path>;

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code missing;
    return fs::equivalent(a, b, missing);
}

/// Whether an image is a page that an earlier run wrote for this atlas, which may well lie among its sources.
bool is_old_page(const fs::path& image, const fs::path& atlas) {
    const std::string stem = image.stem().string();
    const std::string own = atlas.stem().string();
    const fs::path json = atlas.parent_path() / (stem + atlas.extension().string());
    return (stem == own || stem.starts_with(own + '-')) &&
           same_file(image, atlas.parent_path() / (stem + ".png")) && fs::is_regular_file(json) &&
           read_file(json).find(R"("app": "diorama pack")") != std::string::npos;
}

void add_source(Sources& sources, const std::string& name, const fs::path& file, const fs::path& atlas) {
    if (is_old_page(file, atlas)) {
        return;
    }
    const fs::path& first = sources.emplace(name, file).first->second;
    if (first != file && !same_file(first, file)) {
        throw Error(
            file.string(), {},
            fmt::format("its region would be named \"{}\", as that of {} is; pack a folder that holds both",
                        name, first.string()));
    }
}

void add_folder(Sources& sources, const fs::path& folder, const fs::path& atlas) try {
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        const fs::path& file = entry->path();
        const auto is = [&](std::string_view extension) { return has_extension(file, extension); };
        if (file.filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory() &&
                   std::ranges::any_of(std::array{".png", ".jpg", ".jpeg", ".webp"}, is)) {
            add_source(sources, file.lexically_relative(folder).generic_string(), file, atlas);
        } else if (std::ranges::any_of(std::array{".ase", ".aseprite", ".gif", ".bmp", ".tga", ".psd"}, is)) {
            report(Severity::warning, file.string() + ": not a PNG, JPEG or WebP image, so it is not packed");
        }
    }
} catch (const fs::filesystem_error& error) {
    throw Error(folder.string(), {}, "cannot list it: " + error.code().message());
}

} // namespace

int run_pack(const PackCall& call) {
    if (!has_extension(call.output, ".json")) {
        throw WrongCall(
            fmt::format("--output: \"{}\" is not the name of a .json file", call.output.string()));
    }
    Sources sources;
    for (const std::string& word : call.inputs) {
        const fs::path input = word;
        if (std::error_code ignored; fs::is_directory(input, ignored)) {
            add_folder(sources, input, call.output);
        } else {
            add_source(sources, input.filename().string(), input, call.output);
        }
    }
    std::vector<PackInput> inputs;
    {
        Progress progress("images", std::ssize(sources));
        for (const auto& [name, file] : sources) {
            inputs.push_back({name, load_image(file)});
            progress.reach(std::ssize(inputs));
        }
    }
    const std::vector<PackedPage> pages =
        on_behalf_of(call.output, [&] { return pack_atlas(std::move(inputs), call.options); });
    for (const fs::path& output : atlas_files(call.output, pages.size())) {
        for (const auto& [name, file] : sources) {
            check_not_input(output, file);
        }
    }
    on_behalf_of(call.output, [&] { save_atlas(pages, call.output); });
    return exit_success;
}

} // namespace diorama::cli
