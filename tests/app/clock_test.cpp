#include "app/pacer.hpp"
#include "support/errors.hpp"

#include <diorama/app/clock.hpp>

#include <cmath>

namespace diorama {

using namespace internal;

namespace {

using namespace std::chrono_literals;
using test::fails_with;

TEST(Clock, RunsSixtyStepsASecondAtAnyFrameRate) {
    for (const int rate : {24, 30, 60, 75, 144, 180, 1000}) {
        Clock clock;
        int steps = 0;
        for (int frame = 0; frame < rate * 100; ++frame) {
            clock.advance(1.0 / rate);
            steps += clock.steps();
            ASSERT_EQ(steps, (frame + 1) * 60 / rate) << "at " << rate << " Hz";
        }
        EXPECT_NEAR(clock.time(), 100, 1e-8);
    }
}

TEST(Clock, GivesTheTimeLeftOverAsAFractionOfAStep) {
    Clock clock({.fixed_step = 0.1});
    clock.advance(0.225);
    EXPECT_EQ(clock.steps(), 2);
    EXPECT_NEAR(clock.interpolation(), 0.25, 1e-12);
    clock.advance(0.05);
    EXPECT_EQ(clock.steps(), 0);
    EXPECT_NEAR(clock.interpolation(), 0.75, 1e-12);
}

TEST(Clock, DropsWhatAStallLeavesPastTheCap) {
    Clock clock({.fixed_step = 0.01, .max_catch_up = 0.05});
    clock.advance(3600);
    EXPECT_EQ(clock.steps(), 5);
    EXPECT_EQ(clock.delta(), 0.05);
    clock.advance(0.01);
    EXPECT_EQ(clock.steps(), 1);
}

TEST(Clock, ScalesTimeAfterTheCap) {
    Clock clock({.fixed_step = 0.01, .max_catch_up = 0.05});
    clock.set_time_scale(8);
    clock.advance(0.02);
    EXPECT_EQ(clock.steps(), 16);
    EXPECT_DOUBLE_EQ(clock.delta(), 0.16);
    EXPECT_EQ(clock.unscaled_delta(), 0.02);
}

TEST(Clock, StandsStillWhilePausedAndGoesOnFromThere) {
    Clock clock({.fixed_step = 0.125});
    clock.advance(0.0625);
    clock.set_paused(true);
    clock.advance(0.25);
    EXPECT_EQ(clock.steps(), 0);
    EXPECT_EQ(clock.delta(), 0);
    EXPECT_EQ(clock.unscaled_delta(), 0.25);
    EXPECT_EQ(clock.interpolation(), 0.5);
    clock.set_paused(false);
    clock.advance(0.0625);
    EXPECT_EQ(clock.steps(), 1);
    EXPECT_EQ(clock.time(), 0.125);
}

TEST(Clock, RunsOneStepForEachSingleStep) {
    Clock clock({.fixed_step = 0.125});
    clock.single_step();
    clock.single_step();
    clock.advance(0.2);
    EXPECT_TRUE(clock.paused());
    EXPECT_EQ(clock.steps(), 2);
    EXPECT_EQ(clock.delta(), 0.25);
    clock.advance(0.2);
    EXPECT_EQ(clock.steps(), 0);
    EXPECT_EQ(clock.time(), 0.25);
}

TEST(Clock, RefusesNumbersOutOfRange) {
    EXPECT_TRUE(fails_with([] { Clock({.fixed_step = 0}); }, {"fixed_step", "0.0001"}));
    EXPECT_TRUE(fails_with([] { Clock({.max_catch_up = INFINITY}); }, {"max_catch_up", "inf"}));
    EXPECT_TRUE(fails_with([] { Clock().set_time_scale(-1); }, {"time_scale", "-1"}));
    EXPECT_TRUE(fails_with([] { Clock().advance(NAN); }, {"nan"}));
}

TEST(Pacer, KeepsItsBeatWhenFramesEndEarly) {
    app::Pacer pacer;
    const app::Pacer::Time start(1h);
    EXPECT_EQ(pacer.next_start(start, 10ms), start);
    EXPECT_EQ(pacer.next_start(start + 3ms, 10ms), start + 10ms);
    EXPECT_EQ(pacer.next_start(start + 19ms, 10ms), start + 20ms);
}

TEST(Pacer, DoesNotHurryAfterALateFrame) {
    app::Pacer pacer;
    const app::Pacer::Time start(1h);
    pacer.next_start(start, 10ms);
    EXPECT_EQ(pacer.next_start(start + 95ms, 10ms), start + 95ms);
    EXPECT_EQ(pacer.next_start(start + 96ms, 10ms), start + 105ms);
}

} // namespace
} // namespace diorama
