#pragma once

#include <diorama/image/image.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::bench {

struct Settings {
    std::vector<std::string> renderers; ///< None is all of them.
    std::vector<int> threads{1, 2};
    std::string simd = "best";
    Size screen{1920, 1080}; ///< The output of every workload.
    double count_scale = 1;
    bool variants = true;
    int frames = 15;
    Size sprite_size{32, 32};
    bool cpu_time = false;
};

/// One renderer, set up for one workload.
class Contender {
public:
    Contender() = default;
    virtual ~Contender() = default;
    Contender(const Contender&) = delete;
    Contender& operator=(const Contender&) = delete;

    /// All that is timed: one whole frame, finished on return.
    virtual void draw() = 0;

    /// Follows each draw(), off the clock.
    virtual void rest() {}

    /// What the last draw() made, if it makes pixels.
    virtual std::optional<Image> picture() = 0;

    [[nodiscard]] virtual std::string note() const { return {}; }
};

struct Entry {
    std::string renderer;
    std::string variant; ///< Names another way of doing the workload; empty for the workload as defined.
    int threads = 1;     ///< 0 leaves it to the graphics driver.
};

/// How far two pictures are apart, in levels of 255.
struct Gap {
    int largest = 0;
    double mean = 0;
};

struct Result {
    std::string workload;
    Entry entry;
    double ms = 0;          ///< The median frame.
    double p99_ms = 0;      ///< The time that 99 frames in 100 take at most.
    double peak_mb = 0;     ///< The most memory that the process has had, up to the end of this match.
    double ratio = 1;       ///< To the workload's first row; for a graphics driver, to the first such row.
    std::optional<Gap> gap; ///< From the workload's first picture.
    std::string note;
};

/// Sorts them. There must be at least one.
double median(std::vector<double>& times);

/// Times the contenders of one workload, turn by turn so that a noisy machine slows them all alike.
class Match {
public:
    Match(std::string workload, const Settings& settings);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] Size screen() const { return settings_.screen; }

    /// How many to have of what the workload is about, given its usual number.
    [[nodiscard]] int count(int usual) const;

    /// Calls `make` unless the settings leave that renderer out. When it throws Error, as it does where there
    /// is no driver, the renderer is left out with a note on standard error.
    void enter(const Entry& entry, const std::function<std::unique_ptr<Contender>()>& make);

    /// Times and then destroys the contenders. `advance` is the game's own work: it runs off the clock before
    /// each frame, and must depend on the frame's number alone.
    void play(const std::function<void(int frame)>& advance = [](int) {});

    /// Adds a remark to the first row that play() made.
    void remark(std::string_view text);

    [[nodiscard]] const std::vector<Result>& results() const { return results_; }

private:
    struct Player {
        Entry entry;
        std::unique_ptr<Contender> contender;
        std::vector<double> times;
        std::optional<Gap> gap;
    };

    void compare_pictures();
    void record(Player& player);
    [[nodiscard]] double now_ms() const;

    std::string workload_;
    Settings settings_;
    std::vector<Player> players_;
    std::vector<Result> results_;
};

} // namespace diorama::bench
