#include "renderers/diorama.hpp"
#include "workloads/dice.hpp"
#include "workloads/workloads.hpp"

#include <diorama/content/text.hpp>
#include <diorama/core/file.hpp>
#include <diorama/draw/resources.hpp>

#include <fmt/core.h>

namespace diorama::bench {
namespace {

constexpr const char* font_file = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

struct Label {
    Text text;
    Vec2 home;
    Vec2 velocity;
};

} // namespace

/// 1,000 moving labels of about 15 characters in one TrueType font, sorted by y.
void labels(Match& match) {
    const bool installed = std::filesystem::exists(font_file);
    const Font font = installed ? Font::from_opentype(read_file(font_file)) : Font();
    const Size screen = match.screen();
    const int label_count = match.count(1000);
    Dice dice;
    std::vector<Label> all;
    all.reserve(label_count);
    for (int i = 0; i < label_count; ++i) {
        all.push_back({{.text = fmt::format("Goblin {}: {} hp", i, dice.below(100)),
                        .font = font,
                        .align = TextAlign::center,
                        .style = {.color = Color(dice.between(0.5, 1), dice.between(0.5, 1), 1)}},
                       {dice.between(0, screen.width), dice.between(0, screen.height)},
                       {dice.between(-0.5, 0.5), dice.between(-0.5, 0.5)}});
    }

    Resources resources;
    Frame frame(resources, {.size = screen}, {.background = Color::rgb(0x14182b)});
    frame.layers()[layer::entities].sort = Sort::y;
    int now = 0;
    const Build build = [&](Frame& target) {
        for (const Label& label : all) {
            label.text.draw(target, Transform{.position = label.home + label.velocity * now});
        }
    };
    enter_cpu(match, frame, build);
    enter_null(match, frame, build);
    enter_vulkan(match, frame, build);
    match.play([&](int number) { now = number; });
    match.remark(font.info().name);
}

} // namespace diorama::bench
