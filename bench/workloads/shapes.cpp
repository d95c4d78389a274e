#include "renderers/diorama.hpp"
#include "workloads/dice.hpp"
#include "workloads/workloads.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/draw/shape.hpp>

namespace diorama::bench {
namespace {

struct Piece {
    Shape shape;
    Vec2 home;
    Vec2 velocity;
    Angle rotation;
};

/// A stroked one of each type in turn, and no two of one size.
void vary(Piece& piece, int number, Dice& dice) {
    Shape& shape = piece.shape;
    shape.type = static_cast<ShapeType>(number % 6);
    shape.size = shape.size * dice.between(0.5, 1.5);
    shape.size.y *= shape.type == ShapeType::circle ? 1 : dice.between(0.5, 1);
    shape.corner_radius = shape.size.y / 4;
    shape.stroke = 2;
    shape.points = {shape.size * -0.5, {shape.size.x / 2, 0}, {0, shape.size.y / 2}};
    piece.rotation = degrees(dice.between(0, 360));
}

} // namespace

/// 5,000 moving circles in many colours, at any fraction of a pixel. In the variant "varied" no two shapes
/// are alike.
void shapes(Match& match) {
    const Vec2 screen = match.screen().vec();
    const double side = match.settings().sprite_size.width;
    Dice dice;
    std::vector<Piece> circles(match.count(5'000));
    for (Piece& piece : circles) {
        piece = {{.type = ShapeType::circle,
                  .size = {side, side},
                  .fill_color = {dice.between(0, 1), dice.between(0, 1), dice.between(0, 1)}},
                 {dice.between(0, screen.x), dice.between(0, screen.y)},
                 {dice.between(-0.5, 0.5), dice.between(-0.5, 0.5)}};
    }
    std::vector<Piece> varied = circles;
    for (int i = 0; i < std::ssize(varied); ++i) {
        vary(varied[i], i, dice);
    }

    Resources resources;
    Frame frame(resources, {.size = match.screen()}, {.background = Color::rgb(0x14182b)});
    int now = 0;
    const auto all_of = [&now](const std::vector<Piece>& pieces) -> Build {
        return [&](Frame& into) {
            for (const Piece& piece : pieces) {
                into.draw_shape(piece.shape, Transform{piece.home + piece.velocity * now, piece.rotation});
            }
        };
    };
    enter_cpu(match, frame, all_of(circles));
    enter_null(match, frame, all_of(circles));
    enter_vulkan(match, frame, all_of(circles));
    enter_cpu(match, frame, all_of(varied), "varied");
    enter_null(match, frame, all_of(varied), "varied");
    match.play([&](int number) { now = number; });
}

} // namespace diorama::bench
