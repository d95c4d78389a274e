#include "app/outside.hpp"

#include <diorama/core/draft_file.hpp>
#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>

#include <algorithm>
#include <limits>

namespace diorama::internal::app {

Outside::Outside(const AppOptions& options) : log_(options.log), record_path_(options.record) {
    moment_.events.reserve(64);
    moment_.output.size = options.size == Size{} ? default_window_size(options.view) : options.size;
    if (!options.replay.empty()) {
        replay_.emplace(read_file(options.replay), options.replay.string());
        replay_->look_ahead(moment_);
    }
    if (!record_path_.empty()) {
        // Better now than after an hour's play. Opening a pipe twice would end it for its reader.
        if (std::error_code ignored; !std::filesystem::is_fifo(record_path_, ignored)) {
            [[maybe_unused]] const DraftFile throws_if_unwritable(record_path_);
        }
        recorder_.emplace();
    }
    if (!options.headless) {
        window_.emplace(options);
        pump_.emplace(*window_, options.log);
        if (replay_) {
            window_->hold_size(moment_.output.size);
        } else {
            moment_.output = window_->output();
        }
    }
    unsaved_ = recorder_.has_value();
}

Outside::~Outside() {
    abandon_run();
}

bool Outside::begin_frame() {
    if (closed_) {
        return false;
    }
    moment_.begin();
    if (pump_) {
        pump_->poll(moment_);
        closed_ = pump_->terminated();
    }
    if (replay_) {
        take_recorded_moment();
    } else {
        take_live_moment();
    }
    if (recorder_ && !closed_) {
        recorder_->add(moment_);
        unsaved_ = true;
    }
    return !closed_;
}

void Outside::take_live_moment() {
    moment_.events.insert(moment_.events.end(), sent_.begin(), sent_.end());
    sent_.clear();
    if (window_) {
        const auto now = std::chrono::steady_clock::now();
        moment_.seconds = std::chrono::duration<double>(now - last_start_.value_or(now)).count();
        last_start_ = now;
        moment_.output = window_->output();
        moment_.hidden = window_->hidden();
    }
}

void Outside::take_recorded_moment() {
    // Whoever is watching can only close the window, and the game is not asked.
    const Size before = moment_.output.size;
    closed_ = closed_ || moment_.close_requested || !replay_->next(moment_);
    if (window_ && moment_.output.size != before) {
        window_->hold_size(moment_.output.size);
    }
}

void Outside::end_run() {
    last_start_.reset();
    if (std::exchange(unsaved_, false)) {
        write_file(record_path_, recorder_->text());
    }
}

void Outside::abandon_run() noexcept {
    try {
        end_run();
    } catch (const std::exception& error) {
        if (log_) {
            log_(Severity::error, error.what());
        }
    }
}

bool Outside::wait_for_input(double seconds) {
    if (closed_ || replay_ || !sent_.empty()) {
        return true;
    }
    if (!window_) {
        return false;
    }
    constexpr double longest_ms = std::numeric_limits<int>::max();
    // While a gamepad is plugged in, SDL before 2.28 queues one of these each millisecond, until no input
    // fits.
    const Uint8 before = SDL_EventState(SDL_POLLSENTINEL, SDL_DISABLE);
    const int woken = SDL_WaitEventTimeout(nullptr, static_cast<int>(std::min(seconds * 1000, longest_ms)));
    SDL_EventState(SDL_POLLSENTINEL, before);
    return woken != 0;
}

void Outside::send(const InputEvent& event) {
    validate(event);
    if (!replay_) {
        sent_.push_back(event);
    }
}

std::string Outside::clipboard() {
    if (window_ && !replay_) {
        const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
        moment_.clipboard = text ? text.get() : "";
    }
    if (recorder_) {
        recorder_->read_clipboard(moment_.clipboard);
        unsaved_ = true;
    }
    return moment_.clipboard;
}

void Outside::set_clipboard(const std::string& text) {
    if (window_ && !replay_ && SDL_SetClipboardText(text.c_str()) != 0) {
        throw_sdl_error("cannot write to the clipboard");
    }
    moment_.clipboard = text;
    if (recorder_) {
        recorder_->wrote_clipboard(text);
    }
}

} // namespace diorama::internal::app
