#include "support/errors.hpp"

#include <diorama/draw/layers.hpp>

#include <utility>

namespace diorama::test {
namespace {

TEST(Layers, StartWithTheSevenNames) {
    const Layers layers;
    for (const auto& [name, index] : {std::pair("background", 0),
                                      {"terrain", 100},
                                      {"decals", 200},
                                      {"entities", 300},
                                      {"effects", 400},
                                      {"overlay", 500},
                                      {"debug", 1000}}) {
        EXPECT_EQ(layers.index(name), index);
        EXPECT_EQ(layers.name(index), name);
    }
    EXPECT_EQ(layers.name(7), "");
    EXPECT_EQ(layers[7], Layer{});
}

TEST(Layers, ANameAndANumberReachTheSameSettings) {
    Layers layers;
    layers.define("hills", -10).parallax = {0.4, 1};
    layers["hills"].sort = Sort::y;
    EXPECT_EQ(std::as_const(layers)[-10], (Layer{.parallax = {0.4, 1}, .sort = Sort::y}));
    EXPECT_EQ(layers.entries().front().index, -10);
    layers.define("hills", 20);
    EXPECT_EQ(layers.index("hills"), 20);
}

TEST(Layers, CaseMattersOnlyBetweenNamesThatDifferInNothingElse) {
    Layers layers;
    EXPECT_EQ(layers.find("ENTITIES"), 300);
    layers.define("Entities", 5);
    EXPECT_EQ(layers.find("Entities"), 5);
    EXPECT_EQ(layers.find("entities"), 300);
}

TEST(Layers, EachOfManyNamesIsFoundAfterSomeAreGivenAgain) {
    Layers layers;
    for (int i = 0; i < 3000; ++i) {
        layers.define("слой" + std::to_string(i), i);
    }
    for (int i = 0; i < 3000; i += 100) {
        layers.define("слой" + std::to_string(i), -i);
    }
    EXPECT_EQ(layers.names().size(), 3007);
    EXPECT_EQ(layers.names().back().name, "слой2900");
    for (int i = 0; i < 3000; ++i) {
        ASSERT_EQ(layers.find("СЛОЙ" + std::to_string(i)), i % 100 == 0 ? -i : i);
    }
}

TEST(Layers, AnUnknownNameIsAnErrorThatListsTheKnownOnes) {
    Layers layers;
    EXPECT_FALSE(layers.find("sky"));
    EXPECT_TRUE(fails_with([&] { layers["sky"].visible = false; }, {"sky", "terrain", "debug"}));
    EXPECT_TRUE(fails_with([&] { layers.define("", 1); }, {"empty"}));
}

} // namespace
} // namespace diorama::test
