#include "stage.hpp"

namespace diorama::test {
namespace {

class Blending : public Stage {
protected:
    /// Every alpha of the source meets a range of colours and alphas under it.
    static constexpr Size size{256, 12};

    Blending() {
        for (int i = 0; i < size.area(); ++i) {
            source.pixels()[i].a = static_cast<std::uint8_t>(i);
        }
    }

    Image over_backdrop(MaterialId material, Pixel tint = white, double angle = 0) {
        const Vec2 center = size.vec() / 2;
        const TextureId texture = add(angle == 0 ? source : turned_clockwise(source, 3));
        return draw(size, {{.texture = add(backdrop), .position = center},
                           {.texture = texture,
                            .position = center,
                            .rotation = degrees(angle),
                            .color = color_of(tint),
                            .material = material}});
    }

    [[nodiscard]] Image by_formula(Blend blend, Pixel tint = white, double cutoff = 0.5) const {
        return paint(size, [&](int x, int y) {
            const Shade tinted = shade_of(pixel_of(product(shade_of(source(x, y)), shade_of(tint))));
            return pixel_of(blended(tinted, shade_of(backdrop(x, y)), blend, cutoff));
        });
    }

    Image source = confetti(size, 1);
    Image backdrop = lace(size, 2);
};
DIORAMA_ON_EVERY_BACKEND(Blending);

constexpr std::array blends{Blend::alpha, Blend::additive, Blend::multiply, Blend::opaque};

TEST_P(Blending, EachBlendIsItsFormulaRoundedToNearest) {
    for (const Blend blend : blends) {
        for (const double angle : {0, 90}) {
            EXPECT_TRUE(same_picture(over_backdrop(blend, white, angle), by_formula(blend), within()))
                << static_cast<int>(blend);
        }
    }
}

TEST_P(Blending, ColourMultipliesColourAndAlphaBeforeEachBlend) {
    for (const Blend blend : blends) {
        for (const Pixel tint :
             {Pixel{255, 128, 7, 255}, Pixel{255, 255, 255, 153}, Pixel{40, 200, 255, 204}}) {
            EXPECT_TRUE(same_picture(over_backdrop(blend, tint), by_formula(blend, tint), within()))
                << static_cast<int>(blend);
        }
    }
}

TEST_P(Blending, OpaqueDropsOnlyWhatIsUnderTheMaterialsCutoff) {
    for (const float cutoff : {0.01F, 0.25F, 0.9F, 1.0F}) {
        const MaterialId material = resources.add_material({Blend::opaque, cutoff});
        EXPECT_TRUE(same_picture(over_backdrop(material), by_formula(Blend::opaque, white, cutoff), within()))
            << cutoff;
    }
}

TEST_P(Blending, OpaqueWithNoCutoffCoversEvenClearTexels) {
    const Sprite sprite{.texture = add(sketch({"r..", "..."})),
                        .pivot = {0, 0},
                        .material = resources.add_material({Blend::opaque, 0})};
    EXPECT_TRUE(
        same_picture(draw({4, 2}, {sprite}, {.background = colors::white}), sketch({"rkkw", "kkkw"})));
}

TEST_P(Blending, AChangedMaterialAppliesToLaterFrames) {
    const MaterialId material = resources.add_material({Blend::additive});
    EXPECT_TRUE(same_picture(over_backdrop(material), by_formula(Blend::additive), within()));
    resources.set_material(material, {Blend::multiply});
    EXPECT_TRUE(same_picture(over_backdrop(material), by_formula(Blend::multiply), within()));
}

TEST_P(Blending, AnOpaqueTexelThatAddsOrMultipliesHidesNothing) {
    const std::vector<Sprite> stack{block({0, 0, 70, 70}, red),
                                    block({0, 0, 70, 70}, blue, {.material = Blend::additive}),
                                    block({0, 0, 70, 35}, {0, 255, 255, 255}, {.material = Blend::multiply})};
    EXPECT_TRUE(same_picture(draw({70, 70}, stack), filled(Image({70, 70}, magenta), {0, 0, 70, 35}, blue)));
}

TEST_P(Blending, ADeepStackRoundsAtEveryStep) {
    Dice dice(4);
    std::vector<Sprite> stack;
    Image expected({70, 9}, {30, 60, 90, 255});
    for (int layer = 0; layer < 24; ++layer) {
        const Image image = lace(expected.size(), layer);
        const Blend blend = dice.among({Blend::alpha, Blend::alpha, Blend::additive, Blend::multiply});
        stack.push_back({.texture = add(image), .pivot = {0, 0}, .material = blend});
        expected = paint(expected.size(), [&](int x, int y) {
            return pixel_of(blended(shade_of(image(x, y)), shade_of(expected(x, y)), blend));
        });
    }
    EXPECT_TRUE(same_picture(draw(expected.size(), stack, {.background = Color::rgb(0x1e3c5a)}), expected,
                             within(0, 24)));
}

TEST_P(Blending, ATranslucentBackgroundIsStraightAlphaInAndOut) {
    const Pixel tint{200, 100, 50, 128};
    const Image actual = draw({3, 3}, {}, {.background = color_of(tint)});
    EXPECT_TRUE(same_picture(actual, Image({3, 3}, tint), within()));
}

} // namespace
} // namespace diorama::test
