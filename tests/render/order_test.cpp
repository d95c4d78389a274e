#include "stage.hpp"

#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/render/pick.hpp>

#include <limits>
#include <list>

namespace diorama::test {
namespace {

/// What the rules compare after layer and order; higher is in front.
std::pair<double, double> key_of(Sort sort, Vec3 position, const Style& style, bool y_up) {
    const Vec3 at = position + Vec3(style.sort_offset);
    const double lower = y_up ? -at.y : at.y;
    if (style.sort_key.kind == SortKey::Kind::number) {
        return {style.sort_key.number, 0};
    }
    switch (style.sort_key.kind == SortKey::Kind::y ? Sort::y : sort) {
    case Sort::y:
        return {lower, 0};
    case Sort::top_down:
        return {at.z, lower};
    case Sort::isometric:
        return {at.x + lower + at.z, 0};
    default:
        return {at.z, 0};
    }
}

/// A sprite, or a group of nodes.
struct Node {
    Sprite sprite;
    std::uint64_t tag = 0;
    Sort sort = Sort::z;
    std::vector<Node> members;
};

/// Random trees whose sprites all cover the origin, so that picking there reports the whole order.
class Forest {
public:
    Forest(int seed, bool extreme)
        : dice_(seed), extreme_(extreme), sort_(flat_sorts[seed % 4]), y_up_(seed % 3 == 0) {}

    std::vector<Node> grow(int count, int depth) {
        std::vector<Node> nodes(count);
        for (Node& node : nodes) {
            node = {random_sprite(), ++tags_, flat_sorts[dice_.whole(0, 3)]};
            if (depth > 0 && dice_.one_in(3)) {
                node.sprite.sort_offset = {};
                node.sprite.sort_key = {};
                node.members = grow(dice_.whole(1, 4), depth - 1);
            }
        }
        return nodes;
    }

    /// Back to front, as Diorama has it.
    [[nodiscard]] std::vector<std::uint64_t> actual(const std::vector<Node>& nodes) const {
        const Resources resources;
        Frame frame(resources, {.size = {2, 2}}, {.y_up = y_up_});
        frame.set_camera({.rotation = degrees(130), .far_plane = 1e30});
        for (const Node& node : nodes) {
            frame.layers()[node.sprite.layer].sort = sort_;
        }
        submit(frame, nodes);
        const std::vector<std::uint64_t> tags = pick(frame, {1, 1});
        return {tags.rbegin(), tags.rend()};
    }

    /// Back to front, by a plain stable sort at each level.
    [[nodiscard]] std::vector<std::uint64_t> expected(const std::vector<Node>& nodes,
                                                      std::optional<Sort> in_group = {}) const {
        const auto rank = [&](const Node& node) {
            const Sprite& sprite = node.sprite;
            return std::tuple(in_group ? 0 : sprite.layer, sprite.order,
                              key_of(in_group.value_or(sort_), sprite.position, sprite.style(), y_up_));
        };
        std::list<std::reference_wrapper<const Node>> sorted(nodes.begin(), nodes.end());
        sorted.sort([&](const Node& a, const Node& b) { return rank(a) < rank(b); });
        std::vector<std::uint64_t> tags;
        for (const Node& node : sorted) {
            const std::vector<std::uint64_t> run =
                node.members.empty() ? std::vector{node.tag} : expected(node.members, node.sort);
            tags.insert(tags.end(), run.begin(), run.end());
        }
        return tags;
    }

private:
    static void submit(Frame& frame, const std::vector<Node>& nodes) {
        for (const Node& node : nodes) {
            if (node.members.empty()) {
                frame.set_tag(node.tag);
                frame.draw(node.sprite);
            } else {
                frame.begin_group({node.sprite.layer, node.sprite.order, node.sort}, node.sprite.position);
                submit(frame, node.members);
                frame.end_group();
            }
        }
    }

    /// In eighths and under 2^40, so that sums of a few are exact in any order.
    double coordinate() {
        const double near = dice_.whole(-3, 3) * dice_.among({1.0, 1.0, 0.125, -0.0});
        return extreme_ ? near + dice_.among({0.0, 0.0, 1e9, -1e9, 0x1p39, -65536.0}) : near;
    }

    Sprite random_sprite() {
        using Wide = std::numeric_limits<std::int32_t>;
        Sprite sprite{.position = {coordinate(), coordinate(), coordinate()}, .size = Vec2(0x1p42, 0x1p42)};
        sprite.layer = extreme_ ? dice_.among({Wide::min(), Wide::min() + 1, -1, 0, 65536, Wide::max()})
                                : dice_.whole(0, 1);
        sprite.order = extreme_ ? dice_.among<std::int16_t>({-32768, -1, 0, 0, 0, 32767})
                                : dice_.among<std::int16_t>({0, 0, 0, 1});
        if (dice_.one_in(4)) {
            sprite.sort_offset = {coordinate(), coordinate()};
        }
        if (dice_.one_in(6)) {
            // Off the eighths: how a replaced key ties with a key of two parts is not laid down.
            sprite.sort_key = dice_.among({coordinate() + 0.0625, 1e300, -1e300, 1e-300, 2e-300});
        }
        return sprite;
    }

    Dice dice_;
    bool extreme_;
    Sort sort_;
    bool y_up_;
    std::uint64_t tags_ = 0;
};

TEST(Order, AgreesWithAStableSortOnEveryModeWithExtremeLayersOrdersAndPositions) {
    for (int seed = 0; seed < 96; ++seed) {
        Forest forest(seed, seed % 8 >= 4);
        const std::vector<Node> nodes = forest.grow(seed < 16 ? 1500 : 1 + seed, 0);
        ASSERT_EQ(forest.actual(nodes), forest.expected(nodes)) << seed;
    }
}

TEST(Order, InputThatIsSortedNearlySortedOrBackwardComesOutTheSame) {
    for (int seed = 0; seed < 16; ++seed) {
        Forest forest(seed, seed % 8 >= 4);
        const std::vector<Node> shuffled = forest.grow(300, 0);
        std::vector<Node> nodes;
        for (const std::uint64_t tag : forest.expected(shuffled)) {
            nodes.push_back(shuffled[tag - 1]);
        }
        ASSERT_EQ(forest.actual(nodes), forest.expected(nodes)) << seed;
        std::rotate(nodes.begin(), nodes.begin() + 1, nodes.end());
        ASSERT_EQ(forest.actual(nodes), forest.expected(nodes)) << seed;
        std::reverse(nodes.begin(), nodes.end());
        ASSERT_EQ(forest.actual(nodes), forest.expected(nodes)) << seed;
    }
}

TEST(Order, NoOutsiderIsDrawnWithinAGroupOfARandomTree) {
    for (int seed = 0; seed < 120; ++seed) {
        Forest forest(seed, seed % 8 >= 4);
        const std::vector<Node> nodes = forest.grow(2 + seed / 2, 5);
        ASSERT_EQ(forest.actual(nodes), forest.expected(nodes)) << seed;
    }
}

TEST(Order, GroupsNestedToTheLimitStillSort) {
    Forest forest(1, false);
    std::vector<Node> nodes = forest.grow(2, 0);
    for (int level = 0; level < 256; ++level) {
        std::vector<Node> outer = forest.grow(3, 0);
        outer[1].sprite.sort_offset = {};
        outer[1].sprite.sort_key = {};
        outer[1].members = std::move(nodes);
        nodes = std::move(outer);
    }
    EXPECT_EQ(forest.actual(nodes), forest.expected(nodes));
}

class Covering : public Stage {
protected:
    /// Covers the whole frame, from any position.
    static Sprite sheet(Pixel pixel, Vec3 position, Style style = {}) {
        style.color = color_of(pixel);
        return styled({.position = position, .size = Vec2(500, 500)}, style);
    }

    Pixel on_top(Sort sort, const std::vector<Sprite>& sprites) {
        frame.clear();
        frame.layers()[layer::entities].sort = sort;
        frame.draw(sprites);
        return render(frame)(0, 0);
    }

    Frame frame{resources, {.size = {2, 2}}};
};
DIORAMA_ON_EVERY_BACKEND(Covering);

TEST_P(Covering, LayerBeatsOrderWhichBeatsTheKeyWhichBeatsSequence) {
    EXPECT_EQ(on_top(Sort::z, {sheet(red, {}, {.layer = 301}), sheet(blue, {0, 0, 9}, {.order = 9})}), red);
    EXPECT_EQ(on_top(Sort::z, {sheet(red, {}, {.order = 1}), sheet(blue, {0, 0, 9})}), red);
    EXPECT_EQ(on_top(Sort::z, {sheet(red, {0, 0, 1}), sheet(blue, {})}), red);
    EXPECT_EQ(on_top(Sort::z, {sheet(blue, {0, 9}), sheet(red, {})}), red);
}

TEST_P(Covering, EachSortPutsItsOwnSpriteInFront) {
    const std::vector<Sprite> sprites{sheet(red, {0, 20, 0}), sheet(green, {0, 5, 3}),
                                      sheet(blue, {30, 0, 1}), sheet(white, {0, 0, 3})};
    EXPECT_EQ(on_top(Sort::z, sprites), white);
    EXPECT_EQ(on_top(Sort::y, sprites), red);
    EXPECT_EQ(on_top(Sort::top_down, sprites), green);
    EXPECT_EQ(on_top(Sort::isometric, sprites), blue);
}

TEST_P(Covering, ASortKeyOfYOrAnOffsetChangesTheKey) {
    const Style by_y{.sort_key = SortKey::y()};
    EXPECT_EQ(on_top(Sort::z, {sheet(red, {0, 9, 0}, by_y), sheet(blue, {0, 8, 50}, by_y)}), red);
    EXPECT_EQ(on_top(Sort::y, {sheet(red, {0, 1}, {.sort_offset = {0, 9}}), sheet(blue, {0, 8})}), red);
    EXPECT_EQ(on_top(Sort::y, {sheet(red, {0, 1}, {.sort_key = 9}), sheet(blue, {0, 8})}), red);
}

TEST_P(Covering, AHiddenLayerDrawsNothingAndAGroupGoesByItsOwnLayer) {
    frame.layers()["effects"].visible = false;
    frame.begin_group({});
    frame.draw(block({0, 0, 1, 2}, red, {.layer = layer::effects}));
    frame.end_group();
    frame.begin_group({.layer = layer::effects});
    frame.draw(sheet(blue, {}));
    frame.end_group();
    frame.draw(sheet(green, {}, {.layer = layer::effects}));
    EXPECT_TRUE(same_picture(render(frame), sketch({"r.", "r."})));
}

TEST_P(Covering, EveryKindOfDrawTakesItsPlaceInOneOrder) {
    frame.set_output({.size = {4, 1}});
    frame.layers()[layer::entities].sort = Sort::y;
    const auto wedge = [](double right) {
        return std::array{Vertex{{right, -50}}, Vertex{{right, 50}}, Vertex{{-99, 0}}};
    };
    frame.draw(Mesh({wedge(1)}), Transform{.position = {0, 4}}, {.color = color_of(red)});
    frame.draw(SpriteChunk(resources, std::array{block({0, -9, 2, 20}, green, {.sort_offset = {0, 12}})}));
    frame.draw_triangles({wedge(3)}, Transform{.position = {0, 2}}, {.color = color_of(blue)});
    frame.draw(sheet(white, {0, 1}));
    EXPECT_TRUE(same_picture(render(frame), sketch({"rgbw"})));
}

} // namespace
} // namespace diorama::test
