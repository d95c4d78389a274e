#include "hud.hpp"

#include <algorithm>

namespace runner {
namespace {

constexpr Style on_view{.layer = layer::overlay, .space = Space::view};

} // namespace

Hud::Hud(const Art& art)
    : count_{.font = art.font("font.fnt"), .align = TextAlign::right, .style = on_view},
      heading_{.font = count_.font, .scale = 2, .align = TextAlign::center, .style = on_view},
      note_{.font = count_.font, .align = TextAlign::center, .style = on_view} {}

void Hud::draw(Frame& frame, const Art& art, const World& world) {
    const auto icon = [&](std::string_view name, Vec2 corner) {
        frame.draw({.texture = art.still(name),
                    .position = corner,
                    .pivot = {0, 0},
                    .layer = on_view.layer,
                    .space = on_view.space});
    };
    const double width = frame.view().size.x;
    for (int i = 0; i < Hero::most_hearts; ++i) {
        icon(i < world.hero.hearts ? "heart.png" : "heart_lost.png", {6 + 12 * i, 6});
    }
    icon("gem_0.png", {width - 19, 3});
    count_.text = std::to_string(world.collected) + '/' + std::to_string(world.collected + world.gems.size());
    count_.draw(frame, Transform{{width - 20, 7}});

    const bool playing = world.phase == Phase::playing;
    const bool won = world.phase == Phase::won;
    heading_.text = playing ? "LAST LIGHT" : won ? "THE LAMP IS LIT!" : "OUCH!";
    note_.text = playing ? "REACH THE LIGHTHOUSE\nARROWS: MOVE   SPACE: JUMP   X: DASH" : "ENTER: PLAY AGAIN";
    // The title fades as the hero sets off, and the ending as time passes.
    const double shown = playing ? (190 - world.hero.body.position.x) / 50 : (world.time - world.ended) * 2;
    if (shown > 0) {
        heading_.style.color = Color::rgb(0xffd878).with_alpha(std::min(shown, 1.0));
        note_.style.color = colors::white.with_alpha(std::min(shown, 1.0));
        heading_.draw(frame, Transform{{width / 2, won ? 142 : 20}});
        note_.draw(frame, Transform{{width / 2, won ? 164 : 42}});
    }
}

} // namespace runner
