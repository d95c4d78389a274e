#include "fuzz/targets.hpp"

#include "app/recorder.hpp"
#include "app/replay.hpp"
#include "draw/frame_data.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/small_files.hpp"
#include "io/font_file.hpp"
#include "io/json.hpp"
#include "io/map_file.hpp"
#include "io/sheets/import.hpp"
#include "plan/planner.hpp"
#include "shader/front/bulk.hpp"
#include "shader/front/pragmas.hpp"
#include "shader/front/translation.hpp"
#include "shader/front/words.hpp"

#include <diorama/content/map_casters.hpp>
#include <diorama/content/particles.hpp>
#include <diorama/content/sheet_sprite.hpp>
#include <diorama/content/text.hpp>
#include <diorama/core/limits.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/image/codec.hpp>
#include <diorama/io/scene_file.hpp>

#include <nlohmann/json.hpp>

#include <array>
#include <ranges>

namespace diorama::fuzz {

using namespace internal;

namespace {

namespace fs = std::filesystem;

constexpr Output output{.size = {96, 64}};

void ignore(Severity /*severity*/, std::string_view /*line*/) {}

fs::path beside(const fs::path& folder, std::string_view reference) {
    return folder / reference;
}

const std::string& small_png() {
    static const std::string bytes = encode_png(Image({32, 32}, {200, 100, 50, 128}));
    return bytes;
}

/// Draws and plans a frame. What loads may still be refused here, as when it is too large to draw.
template <class Draw>
void plan_frame(const Resources& resources, const Draw& draw) try {
    Frame frame(resources, output);
    draw(frame);
    plan::Planner().plan(draw::FrameData::of(frame));
} catch (const Error&) {
    return;
}

void use_map(const TileMap& map, Frame& frame) {
    frame.set_time(0.35);
    frame.set_camera({.position = {40, 30}});
    map.draw(frame, Transform{.position = -map.canvas().min()});
    for (const MapLayer& layer : map.layers()) {
        if (layer.tiles) {
            MapCasters().add(frame, map, {&layer.name, 1});
            static_cast<void>(layer.tiles->stack(map.cell_at(layer.name, {20, 20})));
            return;
        }
    }
}

/// Every picture is the same one, large enough for the tilesets of real maps.
void load_map(std::string_view input, const fs::path& path, std::string_view level) {
    static Resources resources;
    static const TextureId picture = resources.add_texture(Image({768, 768}, {200, 100, 50, 255}));
    const Bundle bundle(input);
    const io::MapContext context{.resources = resources,
                                 .log = ignore,
                                 .find = beside,
                                 .read = [&](const fs::path& file) { return bundle.read(file); },
                                 .texture = [](const auto&...) { return picture; },
                                 .embedded_texture = [](const auto&...) { return picture; }};
    const TileMap map = io::import_map(bundle.main(), path, level, context);
    plan_frame(resources, [&](Frame& frame) { use_map(map, frame); });
}

void tiled(std::string_view input) {
    load_map(input, "main.tmx", {});
}

void ldtk(std::string_view input) {
    load_map(input, "main.ldtk", input.ends_with(' ') ? "Level_1" : "");
}

void bmfont(std::string_view input) {
    // FreeType has fuzzers of its own.
    if (const std::string_view tag = input.substr(0, 4);
        tag == "OTTO" || tag == "true" || tag == "ttcf" || tag == std::string_view("\0\1\0\0", 4)) {
        return;
    }
    const Font font = io::read_font(std::string(input), "main.fnt", Filter::automatic,
                                    [](std::string_view name) { return io::PageFile{name, small_png()}; });
    const Text text{.text = "AVa !\"#\n\tb\xc3\xa9 \xf0\x9f\x99\x82 012", .font = font, .wrap_width = 60};
    const Resources resources;
    plan_frame(resources, [&](Frame& frame) { text.draw(frame); });
}

void load_sheet(std::string_view input, const fs::path& path) {
    const Bundle bundle(input);
    const io::SheetContext context{.log = ignore, .find = beside, .read = [&](const fs::path& file) {
                                       return file.extension() == ".png" ? small_png() : bundle.read(file);
                                   }};
    const io::SheetFormat format = io::sheet_format(bundle.main(), path).value_or(io::SheetFormat::json);
    Resources resources;
    const SheetFile file = io::import_sheet(bundle.main(), path, format, {}, context).install(resources, {});
    plan_frame(resources, [&](Frame& frame) {
        for (const SheetFrame& one : sheet_of(resources, file.texture)->frames | std::views::take(4)) {
            frame.draw(sheet_sprite(resources, file.texture, one.name));
        }
    });
}

void aseprite(std::string_view input) {
    // A large canvas is within the limits, and only slow. Its sides are in the header's bytes 8 to 11.
    std::string bytes(input);
    for (std::size_t at = 9; at < std::min<std::size_t>(bytes.size(), 12); at += 2) {
        bytes[at] = static_cast<unsigned char>(bytes[at]) > limits::picture_side / 256 ? bytes[at] : '\0';
    }
    load_sheet(bytes, "main.aseprite");
}

void atlas(std::string_view input) {
    load_sheet(input, input.starts_with('<') ? "main.xml" : "main.atlas");
}

/// All that happens to GLSL outside glslang.
void glsl(std::string_view input) {
    const Bundle bundle(input);
    const auto include = [&](const fs::path& /*folder*/, std::string_view name) {
        return ShaderOrigin::Included{fs::path(name).filename(), bundle.read(name)};
    };
    shader::Source source = shader::preprocess(bundle.main(), {"main.glsl", include, ignore});
    shader::check_bulk(source);
    shader::respell_words(source);
    shader::translate(source);
    shader::Program program;
    program.uniforms.push_back({.name = "radius"});
    shader::obey_pragmas(source, program);
}

void spirv(std::string_view input) {
    const std::string bytes =
        "\x03\x02\x23\x07" + std::string(input.substr(std::min<std::size_t>(4, input.size())));
    Resources resources;
    const Shader shader = Shader::compile(bytes, {.file = "main.spv", .log = ignore});
    plan_frame(resources, [&](Frame& frame) {
        Sprite sprite;
        sprite.material = resources.add_material({.shader = shader});
        frame.draw(sprite);
    });
}

/// Scenes come from the input, and every other file is a small one of its kind.
std::optional<std::string> file_for_scene(const Bundle& bundle, const fs::path& file) {
    const fs::path kind = file.extension();
    if (kind == ".json") {
        return bundle.read(file);
    }
    if (kind == ".png") {
        return small_png();
    }
    const auto* const found = std::ranges::find(small_files, kind.string(), &SmallFile::extension);
    return found != small_files.end() ? std::optional<std::string>(found->text) : std::nullopt;
}

/// Such a texture is within the limits, and only slow.
bool has_large_texture(std::string_view text) {
    if (text.find("\"textures\"") == std::string_view::npos) {
        return false;
    }
    const io::Json root = io::parse_json(text, "main.json");
    const auto large = [](const io::Json& side) { return side > 256 && side <= limits::picture_side; };
    return root.contains("textures") &&
           std::any_of(root["textures"].begin(), root["textures"].end(), [&](const io::Json& entry) {
               return entry.contains("size") &&
                      std::any_of(entry["size"].begin(), entry["size"].end(), large);
           });
}

/// What saving accepts must load again.
void save_and_load(const Scene& scene, Assets& assets) {
    std::string text;
    try {
        text = scene_text(scene, "main.json", assets);
    } catch (const Error&) {
        return;
    }
    if (const Result<Scene> again = try_parse_scene(text, "main.json", assets); !again) {
        throw std::logic_error(std::string("the saved scene does not load: ") + again.error()->what());
    }
}

void scene(std::string_view input) {
    const Bundle bundle(input);
    if (has_large_texture(bundle.main())) {
        return;
    }
    Resources resources;
    Assets assets(resources, {.read = [&](const std::string& name) { return file_for_scene(bundle, name); }},
                  ignore);
    Scene loaded = load_scene("main.json", assets);
    loaded.each<Particles>(
        [](Entity /*entity*/, Particles& particles) { particles.max = std::min(particles.max, 50); });
    if (input.size() % 4 == 0) {
        save_and_load(loaded, assets);
    }
    plan_frame(resources, [&](Frame& frame) {
        loaded.advance_to(0.04, output);
        loaded.step(0.3);
        loaded.draw(frame, 0.5);
    });
}

/// The recording of a replay's first frames.
std::string record_again(std::string text) {
    app::Replay replay(std::move(text), "main.input");
    app::Recorder recorder;
    app::Moment moment;
    for (int frame = 0; frame < 200 && replay.next(moment); ++frame) {
        recorder.add(moment);
        recorder.read_clipboard(moment.clipboard);
    }
    return recorder.text();
}

/// What is recorded must replay as the same again.
void recording(std::string_view input) {
    const std::string once = record_again(std::string(input));
    try {
        if (record_again(once) != once) {
            throw std::logic_error("the recording changes when it is replayed");
        }
    } catch (const Error& error) {
        throw std::logic_error(std::string("the recording does not replay: ") + error.what());
    }
}

} // namespace

std::span<const Target> targets() {
    static constexpr auto all = std::to_array<Target>({{"scene", scene},
                                                       {"tiled", tiled},
                                                       {"ldtk", ldtk},
                                                       {"bmfont", bmfont},
                                                       {"aseprite", aseprite},
                                                       {"atlas", atlas},
                                                       {"glsl", glsl},
                                                       {"spirv", spirv},
                                                       {"recording", recording}});
    return all;
}

bool run(const Target& target, std::string_view input) try {
    target.load_and_use(input);
    return true;
} catch (const Error& error) {
    if (error.file().empty()) {
        throw std::logic_error(std::string("the message names no file: ") + error.what());
    }
    return false;
}

} // namespace diorama::fuzz
