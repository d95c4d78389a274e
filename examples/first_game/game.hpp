#pragma once

#include <diorama/diorama.hpp>

#include <algorithm>
#include <cmath>
#include <random>

using namespace diorama;

struct Game {
    App& app;
    Sprite fox{.texture = app.assets().texture("fox.png"),
               .frame = {0, 0, 24, 28},
               .position = {160, 100},
               .pivot = {0.5, 1}};

    Animation steps{.frame_size = {24, 28}, .frames = 6, .duration = 0.5};

    void walk(double dt) {
        const Input& input = app.input();
        const Vec2 way(input.down(Key::right) - input.down(Key::left),
                       input.down(Key::down) - input.down(Key::up));
        const Vec2 to = fox.position.xy() + normalized(way) * 90 * dt;
        fox.position = {std::clamp(to.x, 8.0, 312.0), std::clamp(to.y, 28.0, 180.0)};
        if (way.x != 0) {
            fox.flip_x = way.x < 0;
        }
        steps.playing = way != Vec2();
        steps.step(dt, fox, app.resources());
    }

    TextureId grass = app.assets().texture("grass.png");
    TextureId tree = app.assets().texture("tree.png");
    std::vector<Vec2> trees{{40, 70}, {105, 56}, {215, 86}, {285, 62}, {80, 140}, {170, 168}, {262, 150}};

    void draw_wood(Frame& frame) const {
        frame.draw({.texture = grass,
                    .size = {320, 180},
                    .pivot = {0, 0},
                    .tile_size = {64, 16},
                    .layer = layer::terrain});
        frame.layers()[layer::entities].sort = Sort::y;
        for (const Vec2 foot : trees) {
            frame.draw({.texture = tree, .position = foot, .pivot = {0.5, 1}});
        }
    }

    std::mt19937 dice;
    Vec2 firefly{250, 100};
    Particles sparks{.rate = 12, .lifetime = {0.3, 0.7}, .speed = {5, 40}, .size = {1, 1}};
    int caught = 0;
    double time_left = 10;
    Text score{.style = {.layer = layer::overlay, .space = Space::view}};

    void hunt(double dt) {
        time_left = std::max(time_left - dt, 0.0);
        if (time_left > 0 && length(fox.position.xy() - Vec2(0, 12) - firefly) < 14) {
            ++caught;
            time_left += 1;
            sparks.emit(40, firefly);
            firefly = {20 + dice() % 280, 30 + dice() % 130};
            sparks.teleport();
        } else if (time_left == 0 && app.input().pressed(Key::space)) {
            caught = 0;
            time_left = 10;
        }
        sparks.step(dt, firefly);
        const int seconds = int(std::ceil(time_left));
        score.text = "Caught " + std::to_string(caught) + "   " +
                     (seconds > 0 ? "Time " + std::to_string(seconds) : "Space plays again");
    }

    void draw_hunt(Frame& frame) {
        const Style glowing{.color = Color::rgb(0xe8ff70), .layer = layer::effects, .lit = false};
        frame.draw_shape({.type = ShapeType::circle, .size = {4, 4}, .style = glowing}, firefly);
        sparks.style = glowing;
        sparks.draw(frame);
        score.draw(frame, {6, 2});
    }

    void draw_night(Frame& frame) const {
        frame.set_ambient(Color::rgb(0x3a3c8c));
        frame.add_light({.color = Color::rgb(0xff9458), .intensity = 1.3, .radius = 130, .softness = 2},
                        fox.position);
        frame.add_light({.color = Color::rgb(0xc8ff70), .radius = 40}, firefly);
        for (const Vec2 foot : trees) {
            frame.add_caster({.type = CasterType::circle, .size = {8, 4}}, foot - Vec2(0, 3));
        }
    }

    void update(double dt) {
        walk(dt);
        hunt(dt);
    }

    void draw(Frame& frame) {
        frame.draw(fox);
        draw_wood(frame);
        draw_hunt(frame);
        draw_night(frame);
    }
};
