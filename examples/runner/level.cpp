#include "level.hpp"

#include <diorama/core/error.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace runner {
namespace {

double nearest_edge(double along) {
    return std::round(along / Level::tile) * Level::tile;
}

} // namespace

Level::Level(const std::string& text) {
    std::istringstream lines(text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text);
    for (std::string row; std::getline(lines >> std::ws, row);) {
        rows_.push_back(row.substr(0, row.find('\r')));
        size_ = {std::max(size_.width, static_cast<int>(rows_.back().size())), size_.height + 1};
    }
    if (places("@").size() != 1 || places("L").size() != 1) {
        throw Error("level.txt", {}, "a level needs one hero, @, and one lighthouse, L");
    }
}

bool Level::has(Cell cell, std::string_view letters) const {
    const std::string& row = rows_[std::clamp(cell.y, 0, size_.height - 1)];
    const std::size_t column = std::clamp(cell.x, 0, size_.width - 1);
    return column < row.size() && letters.find(row[column]) != std::string_view::npos;
}

bool Level::touches(const Rect& box, std::string_view letters) const {
    for (auto y = static_cast<int>(std::floor(box.y / tile)); y * tile < box.max().y; ++y) {
        for (auto x = static_cast<int>(std::floor(box.x / tile)); x * tile < box.max().x; ++x) {
            if (has({x, y}, letters)) {
                return true;
            }
        }
    }
    return false;
}

std::vector<Vec2> Level::places(std::string_view letters) const {
    std::vector<Vec2> found;
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x) {
            if (has({x, y}, letters)) {
                found.push_back(Vec2(x + 0.5, y + 1) * tile);
            }
        }
    }
    return found;
}

void Level::move(Body& body, double dt) const {
    const Vec2 from = body.position;
    body.position.x = std::clamp<double>(from.x + body.velocity.x * dt, 0, size_.width * tile);
    if (touches(body.box(), rock)) {
        const double side = std::copysign(body.size.x / 2, body.velocity.x);
        body.position.x = nearest_edge(from.x + side) - side;
        body.velocity.x = 0;
    }

    body.position.y += body.velocity.y * dt;
    const double floor = std::ceil(from.y / tile) * tile;
    const Rect sole(body.box().x, floor, body.size.x, 1);
    body.grounded = body.position.y > floor &&
                    (touches(sole, rock) || touches(sole, planks) || floor >= size_.height * tile);
    if (body.grounded) {
        body.position.y = floor;
        body.velocity.y = 0;
    } else if (touches(body.box(), rock)) {
        body.position.y = nearest_edge(from.y - body.size.y) + body.size.y;
        body.velocity.y = 0;
    }
}

} // namespace runner
