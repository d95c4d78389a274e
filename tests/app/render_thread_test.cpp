#include "app/render_thread.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"

#include <random>
#include <semaphore>

namespace diorama {

using namespace internal;

namespace {

using app::RenderThread;

TEST(RenderThread, DrawsOneFrameWhileTheNextIsBuilt) {
    const Resources resources;
    std::binary_semaphore go(0);
    std::vector<double> drawn;
    RenderThread thread(resources, [&](const Frame& frame) {
        go.acquire();
        drawn.push_back(frame.cameras()[0].zoom);
    });
    Frame& frame = thread.frame();
    frame.set_camera({.zoom = 1});
    thread.submit();
    frame.set_camera({.zoom = 2});
    EXPECT_FALSE(thread.done_by(std::chrono::steady_clock::now()));
    go.release();
    thread.submit();
    go.release();
    thread.wait();
    EXPECT_EQ(drawn, (std::vector{1.0, 2.0}));
}

TEST(RenderThread, CarriesSettingsButNotDrawsToTheNextFrame) {
    const Resources resources;
    Renderer renderer({.backend = Backend::null});
    RenderThread thread(resources, [&](const Frame& frame) { renderer.draw(frame); });
    Frame& frame = thread.frame();
    const View view{.size = {32, 18}, .y_up = true};
    const Camera camera{.position = {3, 4}};
    frame.set_view(view);
    frame.set_camera(camera);
    frame.set_threads(3);
    frame.set_ambient(colors::black);
    frame.layers().define("trees", 7).sort = Sort::y;
    frame.draw(Sprite{});
    for (const std::size_t sprites : {1, 0, 0}) {
        thread.submit();
        thread.wait();
        EXPECT_EQ(renderer.stats().sprites, sprites);
        EXPECT_EQ(frame.view(), view);
        EXPECT_EQ(frame.viewport().camera(), camera);
        EXPECT_EQ(frame.threads(), 3);
        EXPECT_EQ(frame.ambient(), colors::black);
        EXPECT_EQ(frame.layers()["trees"].sort, Sort::y);
    }
}

TEST(RenderThread, ThrowsWhatDrawingThrewOnceAndGoesOn) {
    const Resources resources;
    int draws = 0;
    RenderThread thread(resources, [&](const Frame&) {
        if (++draws == 1) {
            throw Error("the device was lost");
        }
        if (draws == 2) {
            throw std::bad_alloc();
        }
    });
    thread.submit();
    EXPECT_TRUE(test::fails_with([&] { thread.submit(); }, {"device was lost"}));
    thread.submit();
    EXPECT_TRUE(test::fails_with([&] { thread.wait(); }, {"out of memory"}));
    thread.submit();
    thread.wait();
    EXPECT_EQ(draws, 3);
}

TEST(RenderThread, FinishesItsFrameBeforeItIsDestroyed) {
    const Resources resources;
    int draws = 0;
    for (int round = 0; round < 100; ++round) {
        RenderThread(resources, [&](const Frame&) { ++draws; }).submit();
    }
    EXPECT_EQ(draws, 100);
}

/// A row of sprites whose textures are each of one colour, and are changed at random.
class Churn {
public:
    static constexpr int count = 8;

    explicit Churn(Resources& resources) : resources_(resources) {
        for (int slot = 0; slot < count; ++slot) {
            textures_[slot] = resources_.add_texture(paint(slot, {4, 4}), Filter::nearest);
        }
    }

    /// Returns the picture that the frame must give.
    Image draw(Frame& frame) const {
        Image expected({count, 1});
        for (int slot = 0; slot < count; ++slot) {
            frame.draw(
                {.texture = textures_[slot], .position = {slot, 0}, .size = Vec2{1, 1}, .pivot = {0, 0}});
            expected(slot, 0) = colors_[slot];
        }
        return expected;
    }

    void change() {
        for (int edit = 0; edit < 6; ++edit) {
            const int slot = static_cast<int>(random_() % count);
            if (random_() % 2 == 0) {
                resources_.update_texture(textures_[slot], paint(slot, resources_.size(textures_[slot])));
                continue;
            }
            resources_.destroy(textures_[slot]);
            // One in eight is too wide for an atlas page.
            const Size size{random_() % 8 == 0 ? 1100 : 1 + static_cast<int>(random_() % 40), 9};
            textures_[slot] = resources_.add_texture(paint(slot, size), Filter::nearest);
        }
    }

private:
    Image paint(int slot, Size size) {
        const auto byte = [this] { return static_cast<std::uint8_t>(random_()); };
        colors_[slot] = {byte(), byte(), byte(), 255};
        return Image(size, colors_[slot]);
    }

    Resources& resources_;
    std::mt19937 random_{11};
    std::array<TextureId, count> textures_;
    std::array<Pixel, count> colors_;
};

DIORAMA_PICTURE_SUITE(FrameInFlight);

TEST_P(FrameInFlight, ShowsTexturesAsTheyWereThoughChangedOrDestroyedSince) {
    Renderer& drawer = renderer();
    std::binary_semaphore go(0);
    Image drawn;
    RenderThread thread(resources, [&](const Frame& frame) {
        go.acquire();
        drawn = drawer.render(frame);
    });
    thread.frame().set_output({.size = {Churn::count, 1}});
    Churn churn(resources);
    Image expected = churn.draw(thread.frame());
    for (int round = 0; round < 500; ++round) {
        thread.submit();
        // The changes race with the drawing in even rounds, and all come before it in odd ones.
        if (round % 2 == 0) {
            go.release();
        }
        churn.change();
        Image next = churn.draw(thread.frame());
        if (round % 2 != 0) {
            go.release();
        }
        thread.wait();
        ASSERT_TRUE(test::same_picture(drawn, expected)) << "in round " << round;
        expected = std::move(next);
    }
}

} // namespace
} // namespace diorama
