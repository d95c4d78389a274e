#include "stage.hpp"

#include <cmath>

namespace diorama::test {
namespace {

/// Half clear, so that a pixel covered twice shows.
constexpr Pixel veil{255, 255, 255, 128};
constexpr Style veiled{.color = color_of(veil)};

std::array<Vertex, 4> quad(const Rect& rect) {
    return {Vertex{rect.min(), {0, 0}}, Vertex{{rect.max().x, rect.y}, {1, 0}}, Vertex{rect.max(), {1, 1}},
            Vertex{{rect.x, rect.max().y}, {0, 1}}};
}

constexpr std::array<std::uint32_t, 6> quad_indices{0, 1, 2, 0, 2, 3};

/// The weights of a triangle's corners at a point.
std::array<double, 3> weights(std::span<const Vertex, 3> corners, Vec2 point) {
    const auto across_from = [&](int i) {
        return cross(corners[(i + 1) % 3].position - point, corners[(i + 2) % 3].position - point) /
               cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
    };
    return {across_from(0), across_from(1), across_from(2)};
}

class Meshes : public Stage {
protected:
    /// Draws the triangles both ways, which must agree, and gives the picture.
    Image draw_both(Size size, const Triangles& triangles, const Affine& place = {},
                    const Style& style = {}) {
        Frame frame(resources, {.size = size});
        frame.draw_triangles(triangles, place, style);
        Image streamed = render(frame);
        frame.clear();
        frame.draw(Mesh(triangles), place, style);
        EXPECT_TRUE(same_picture(render(frame), streamed, but_for_edges()));
        return streamed;
    }
};
DIORAMA_ON_EVERY_BACKEND(Meshes);

TEST_P(Meshes, ATriangleOfEitherWindingKeepsItsTopAndLeftEdges) {
    std::array corners{Vertex{{0.5, 0.5}}, Vertex{{3.5, 0.5}}, Vertex{{0.5, 3.5}}};
    const Image upper = sketch({"www.", "ww..", "w...", "...."});
    EXPECT_TRUE(same_picture(draw_both({4, 4}, {corners}), upper));
    std::swap(corners[1], corners[2]);
    EXPECT_TRUE(same_picture(draw_both({4, 4}, {corners}), upper));
    corners[0].position = {3.5, 3.5};
    EXPECT_TRUE(same_picture(draw_both({4, 4}, {corners}), sketch({"....", "..w.", ".ww.", "...."})));
}

TEST_P(Meshes, TrianglesThatShareEdgesCoverEachPixelOnce) {
    constexpr std::uint32_t side = 9;
    Dice dice(10);
    for (int round = 0; round < 10; ++round) {
        std::vector<Vertex> vertices;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i < side * side; ++i) {
            // Corners on pixel centres put many centres exactly on edges.
            const Vec2 jitter =
                round < 5 ? Vec2{dice.whole(-2, 2) + 0.5, dice.whole(-2, 2) + 0.5} : dice.point(-2, 2);
            vertices.push_back({Vec2(i % side, i / side) * 11 + jitter - Vec2(6, 6)});
            if (i % side != 0 && i >= side) {
                indices.insert(indices.end(), {i, i - 1, i - side, i - 1, i - side, i - side - 1});
            }
        }
        EXPECT_TRUE(same_picture(draw_both({72, 72}, {vertices, indices}, {}, veiled), Image({72, 72}, veil),
                                 within()))
            << round;
    }
}

TEST_P(Meshes, ColoursAreBlendedAcrossATrianglePremultiplied) {
    const std::array pixels{red, Pixel{0, 255, 0, 0}, Pixel{50, 100, 255, 153}};
    const std::array corners{Vertex{{2, 3}, {}, color_of(pixels[0])},
                             Vertex{{77, 12}, {}, color_of(pixels[1])},
                             Vertex{{20, 68}, {}, color_of(pixels[2])}};
    const Rule rule = [&](Vec2 point) {
        const std::array weight = weights(corners, point);
        Shade mixed{};
        for (int i = 0; i < 12 && std::min({weight[0], weight[1], weight[2]}) >= 0; ++i) {
            mixed[i % 4] += weight[i / 4] * shade_of(pixels[i / 4])[i % 4];
        }
        return mixed;
    };
    EXPECT_TRUE(follows(draw_both({80, 70}, {corners}), rule, within(1)));
}

TEST_P(Meshes, ATexturedQuadIsTheSpriteOfTheSamePlace) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        const Texels texels{lace({6, 5}), filter};
        const TextureId texture = add(texels);
        const Transform place{.position = {30.5, 4.5},
                              .rotation = degrees(filter == Filter::linear ? 20 : 90),
                              .scale = {4, 3}};
        const Sprite same{
            .position = place.position, .rotation = place.rotation, .scale = place.scale, .pivot = {0, 0}};
        const std::array corners = quad({0, 0, 6, 5});
        EXPECT_TRUE(follows(
            draw_both({60, 36}, {corners, quad_indices, texture}, place),
            [&](Vec2 point) { return sprite_at(same, texels, point); }, within(1),
            filter == Filter::linear ? subpixel : 0));
    }
}

TEST_P(Meshes, UvsWrapWithinARegion) {
    const TextureId atlas = add(sketch({"mmmm", "mrgm", "mmmm"}), {Filter::nearest, Wrap::repeat});
    std::array corners = quad({0, 0, 6, 2});
    for (Vertex& corner : corners) {
        corner.uv = corner.uv * 3 - Vec2(0.5, 1);
    }
    const TextureId region = resources.add_region(atlas, "pair", {.stored = {1, 1, 2, 1}});
    EXPECT_TRUE(
        same_picture(draw_both({6, 2}, {corners, quad_indices, region}), sketch({"grgrgr", "grgrgr"})));
}

TEST_P(Meshes, LaterTrianglesCoverEarlierOnesInsideTheClip) {
    const std::array corners{Vertex{{-9, -9}, {}, color_of(red)},  Vertex{{40, -9}, {}, color_of(red)},
                             Vertex{{-9, 40}, {}, color_of(red)},  Vertex{{2, -9}, {}, color_of(blue)},
                             Vertex{{40, -9}, {}, color_of(blue)}, Vertex{{2, 40}, {}, color_of(blue)}};
    EXPECT_TRUE(same_picture(draw_both({5, 3}, {corners}, {}, {.clip_rect = Rect(1, 1, 3, 5)}),
                             sketch({".....", ".rbb.", ".rbb."})));
}

TEST_P(Meshes, FlatTrianglesDrawNothingAndVastOnesKeepTheirEdges) {
    const std::array flat{Vertex{{0.5, 0.5}}, Vertex{{2.5, 2.5}}, Vertex{{3.5, 3.5}}};
    EXPECT_TRUE(same_picture(draw_both({4, 4}, {flat}), Image({4, 4})));
    const std::array vast{Vertex{{1, 2}}, Vertex{{1e9, 2}}, Vertex{{1, 1e9}}};
    EXPECT_TRUE(same_picture(draw_both({4, 4}, {vast}), sketch({"....", "....", ".www", ".www"})));
}

class Outlines : public Stage {
protected:
    Frame frame{resources, {.size = {40, 40}}};
    Image blank{{40, 40}};
};
DIORAMA_ON_EVERY_BACKEND(Outlines);

TEST_P(Outlines, AFilledRectangleCoversWhatItNamesWhicheverWayIsUp) {
    frame.draw_rect({2, 3, 10.25, 4.75}, veiled);
    EXPECT_TRUE(same_picture(render(frame), filled(blank, {2, 3, 10, 5}, veil), within()));
    frame.set_view({.y_up = true});
    EXPECT_TRUE(same_picture(render(frame), filled(blank, {2, 32, 10, 5}, veil), within()));
}

TEST_P(Outlines, ALineEndsSquareAtItsTwoPoints) {
    frame.draw_line({3, 5}, {20, 5}, 4);
    frame.draw_line({30.5, 30}, {30.5, 12});
    frame.draw_line({9, 30}, {9, 30}, 6);
    EXPECT_TRUE(
        same_picture(render(frame), filled(filled(blank, {3, 3, 17, 4}, white), {30, 12, 1, 18}, white)));
}

TEST_P(Outlines, ASlantedLineIsItsWidthAcross) {
    frame.draw_line({5, 6}, {29, 24}, 5, veiled);
    const Rule rule = [](Vec2 point) {
        const Vec2 offset = point - Vec2(5, 6);
        const bool inside =
            std::abs(dot(offset, {0.8, 0.6}) - 15) < 15 && std::abs(cross(offset, {0.8, 0.6})) < 2.5;
        return shade_of(inside ? veil : clear);
    };
    EXPECT_TRUE(follows(render(frame), rule, within(), subpixel));
}

TEST_P(Outlines, ARectanglesBorderLiesInsideItAndCoversNothingTwice) {
    frame.draw_rect_outline({2, 3, 20, 12}, 3, veiled);
    frame.draw_rect_outline({25, 20, 5, 9}, 4, veiled);
    const Image ring = filled(filled(blank, {2, 3, 20, 12}, veil), {5, 6, 14, 6}, clear);
    EXPECT_TRUE(same_picture(render(frame), filled(ring, {25, 20, 5, 9}, veil), within()));
}

TEST_P(Outlines, APolygonsIsCentredAndMitredAndCoversNothingTwiceInEitherWinding) {
    std::vector<Vec2> points{{5, 5}, {33, 5}, {33, 15}, {15, 15}, {15, 33}, {5, 33}};
    Image expected = filled(filled(blank, {3, 3, 32, 14}, veil), {3, 3, 14, 32}, veil);
    expected = filled(filled(expected, {7, 7, 24, 6}, clear), {7, 7, 6, 24}, clear);
    for (int winding = 0; winding < 3; ++winding) {
        frame.clear();
        frame.draw_polygon_outline(points, 4, veiled);
        EXPECT_TRUE(same_picture(render(frame), expected, within())) << winding;
        std::reverse(points.begin(), points.end());
        if (winding == 1) {
            points.push_back(points.front());
        }
    }
}

TEST_P(Outlines, AVerySharpCornerIsCutOff) {
    frame.draw_polygon_outline(std::array{Vec2(-60, 18), Vec2(15, 20), Vec2(-60, 22)}, 4);
    const PixelRect drawn = extent_of(render(frame), white);
    EXPECT_GE(drawn.right(), 15);
    EXPECT_LE(drawn.right(), 15 + 4 * 4);
}

} // namespace
} // namespace diorama::test
