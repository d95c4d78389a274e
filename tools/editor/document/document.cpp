#include "document/document.hpp"

#include "document/recovery.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>

namespace diorama::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view empty_scene = "{\n  \"diorama\": 1\n}\n";

/// Seconds between two looks at the disk, and between two copies of unsaved work.
constexpr double disk_interval = 0.5;

std::optional<std::string> read_if_there(const fs::path& path) {
    std::error_code ignored;
    return fs::status(path, ignored).type() == fs::file_type::not_found ? std::nullopt
                                                                        : std::optional(read_file(path));
}

/// A file with nothing in it is one that was made to be edited.
std::string scene_in(const std::optional<std::string>& bytes) {
    return bytes && bytes->find_first_not_of(" \t\r\n") != std::string::npos ? *bytes
                                                                             : std::string(empty_scene);
}

} // namespace

Document::Document(const fs::path& path, Assets& assets, DocumentOptions options)
    : assets_(assets), systems_(std::move(options.systems)), path_(fs::absolute(path)),
      on_disk_(read_if_there(path)), draft_(scene_in(on_disk_), path, assets, options.types),
      recovery_folder_(std::move(options.recovery_folder)),
      recovery_(std::make_unique<Recovery>(recovery_folder_, path_, assets.log())),
      assets_revision_(assets.revision()) {
    if (recovery_->offer() && recovery_->offer() == on_disk_) {
        recovery_->drop_offer();
    }
}

Document::~Document() = default;

void Document::report(const Error& error) const {
    if (assets_.log()) {
        assets_.log()(Severity::error, error.what());
    }
}

void Document::update(double seconds, const Output& output) {
    output_ = output;
    try {
        if (playing()) {
            // After a stall it goes on from where it was, rather than stalling again to catch up.
            time_ += std::min(seconds, 0.25);
            advance();
        } else if (stopped()) {
            run_editing_systems(seconds);
        }
    } catch (const Error& error) {
        report(error);
        pause();
    }
    since_disk_ += seconds;
    if (since_disk_ >= disk_interval && !in_gesture_) {
        since_disk_ = 0;
        keep_unsaved_work();
        assets_outdated_ = draft_.outdated();
    }
    if (!in_gesture_ && (assets_outdated_ || assets_revision_ != assets_.revision())) {
        draft_.refresh();
        assets_outdated_ = false;
        assets_revision_ = assets_.revision();
        settle();
    }
}

// History

void Document::settle() {
    draft_.settle();
    ++revision_;
    if (std::exchange(selected_in_tree_, draft_.tree_revision()) != draft_.tree_revision()) {
        selection_.restore(selection_.kept());
    }
}

void Document::step(std::string name, const std::function<void()>& commands) {
    if (step_depth_++ == 0 && !in_gesture_) {
        step_name_ = std::move(name);
        selected_before_ = selection_.kept();
    }
    try {
        commands();
        settle();
    } catch (...) {
        if (--step_depth_ == 0) {
            abandon_step();
        }
        throw;
    }
    if (--step_depth_ == 0 && !in_gesture_) {
        close_step();
    }
}

void Document::close_step() {
    if (SceneDraft::Edit edit = draft_.take_edit()) {
        done_.push_back(
            {step_name_, std::move(edit), std::move(selected_before_), selection_.kept(), ++steps_made_});
        undone_.clear();
    }
}

void Document::abandon_step() {
    draft_.undo(draft_.take_edit());
    settle();
    selection_.restore(selected_before_);
}

void Document::begin_gesture(std::string name) {
    end_gesture();
    in_gesture_ = true;
    ++gestures_begun_;
    step_name_ = std::move(name);
    selected_before_ = selection_.kept();
}

void Document::end_gesture() {
    if (std::exchange(in_gesture_, false)) {
        close_step();
    }
}

void Document::cancel_gesture() {
    if (std::exchange(in_gesture_, false)) {
        abandon_step();
    }
}

std::string_view Document::undo_name() const {
    return done_.empty() ? std::string_view() : done_.back().name;
}

std::string_view Document::redo_name() const {
    return undone_.empty() ? std::string_view() : undone_.back().name;
}

void Document::travel(std::vector<Step>& from, std::vector<Step>& to) {
    end_gesture();
    if (from.empty()) {
        return;
    }
    Step& step = to.emplace_back(std::move(from.back()));
    from.pop_back();
    step.edit = draft_.undo(step.edit);
    settle();
    selection_.restore(step.selection_beyond);
    std::swap(step.selection_beyond, step.selection_here);
}

void Document::undo() {
    travel(done_, undone_);
}

void Document::redo() {
    travel(undone_, done_);
}

// The file

std::uint64_t Document::state() const {
    return done_.empty() ? 0 : done_.back().number;
}

bool Document::dirty() const {
    return state() != saved_state_ || draft_.edited();
}

bool Document::would_drop_comments() const {
    const std::size_t had = on_disk_ ? SceneDraft::count_comments(*on_disk_) : 0;
    return had != 0 && SceneDraft::count_comments(text()) < had;
}

bool Document::changed_on_disk() const {
    try {
        const std::optional<std::string> now = read_if_there(path_);
        return now && now != on_disk_;
    } catch (const Error&) {
        return true;
    }
}

void Document::save() {
    save_as(path_);
}

void Document::save_as(const fs::path& path) {
    end_gesture();
    std::string bytes = draft_.text(path);
    write_file(path, bytes);
    on_disk_ = std::move(bytes);
    saved_state_ = kept_state_ = state();
    recovery_->forget();
    if (const fs::path whole = fs::absolute(path); whole != path_) {
        path_ = whole;
        recovery_ = std::make_unique<Recovery>(recovery_folder_, path_, assets_.log());
    }
    ++revision_;
}

void Document::revert() {
    end_gesture();
    std::string bytes = read_file(path_);
    step("Revert", [&] { draft_.replace(scene_in(bytes), path_); });
    on_disk_ = std::move(bytes);
    saved_state_ = state();
}

bool Document::has_recovery() const {
    return recovery_->offer().has_value();
}

void Document::recover() {
    end_gesture();
    if (has_recovery()) {
        step("Recover", [&] { draft_.replace(*recovery_->offer(), path_); });
        recovery_->take_offer();
        flush_recovery();
    }
}

void Document::discard_recovery() {
    recovery_->drop_offer();
}

void Document::keep_unsaved_work() {
    // What could not be written is tried again, as the disk may have room by now.
    if (recovery_->busy() || (recovery_->finish() && state() == kept_state_)) {
        return;
    }
    kept_state_ = state();
    if (dirty()) {
        recovery_->keep(draft_.deferred_text(path_));
    } else {
        recovery_->forget();
    }
}

void Document::keep_for_recovery() {
    end_gesture();
    flush_recovery();
    recovery_->leave();
}

void Document::flush_recovery() {
    recovery_->finish();
    keep_unsaved_work();
    recovery_->finish();
}

} // namespace diorama::editor
