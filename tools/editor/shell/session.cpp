#include "shell/session.hpp"

#include <utility>

namespace diorama::editor {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
    std::error_code unknown;
    return fs::exists(path, unknown);
}

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code unknown;
    return a.lexically_normal() == b.lexically_normal() || fs::equivalent(a, b, unknown);
}

} // namespace

Session::Session(const fs::path& path, Assets& assets, DocumentOptions options)
    : assets_(assets), options_(std::move(options)),
      document_(std::make_unique<Document>(fs::absolute(path).lexically_normal(), assets, options_)) {
    offer_recovery();
}

Session::~Session() {
    if (!left_ && document_->dirty()) {
        document_->keep_for_recovery();
    }
}

std::string Session::name() const {
    return document_->path().filename().string();
}

bool Session::take_opened() {
    if (!opened_) {
        return false;
    }
    document_ = std::move(opened_);
    offer_recovery();
    return true;
}

void Session::offer_recovery() {
    if (document_->has_recovery()) {
        dialogs_.ask("Unsaved work was found",
                     "The editor was stopped before some changes to " + name() +
                         " were saved. Recovering them is a step that can be undone.",
                     {{"Recover", [this] { document_->recover(); }},
                      {"Discard them", [this] { document_->discard_recovery(); }}});
    }
}

void Session::once_saved(const Then& then) {
    document_->end_gesture();
    if (!document_->dirty()) {
        then();
        return;
    }
    dialogs_.ask("Unsaved changes", "Save the changes to " + name() + "?",
                 {{"Save", [this, then] { save(then); }}, {"Don't save", then}, {"Cancel", {}}});
}

void Session::open(const fs::path& path) {
    if (same_file(path, document_->path())) {
        revert();
        return;
    }
    once_saved([this, path] { opened_ = std::make_unique<Document>(path, assets_, options_); });
}

void Session::create() {
    dialogs_.choose_file(
        "New scene", "Create", document_->path().parent_path() / "", [this](const fs::path& path) {
            if (is_there(path)) {
                dialogs_.ask("The name is taken", path.filename().string() + " is there already.",
                             {{"Open it", [this, path] { open(path); }}, {"Cancel", {}}});
            } else {
                open(path);
            }
        });
}

void Session::open() {
    dialogs_.choose_file("Open a scene", "Open", document_->path().parent_path() / "",
                         [this](const fs::path& path) {
                             if (!is_there(path)) {
                                 throw Error(path.string(), {}, "there is no such file");
                             }
                             open(path);
                         });
}

void Session::revert() {
    if (is_there(document_->path())) {
        document_->revert();
    }
}

void Session::write(const fs::path& path, const Then& then) {
    const auto go_on = [this, path, then] {
        try {
            document_->save_as(path);
        } catch (const Error& error) {
            dialogs_.ask("The scene was not saved", error.what(),
                         {{"Save as…", [this, then] { save_as(then); }}, {"Cancel", {}}});
            return;
        }
        const bool sound = document_->draft().problems().empty();
        assets_.log()(sound ? Severity::info : Severity::warning,
                      "Saved " + name() +
                          (sound ? "" : ", but a game will refuse it until its problems are mended"));
        if (then) {
            then();
        }
    };
    if (document_->would_drop_comments()) {
        dialogs_.ask("Comments will be lost",
                     "Some of the comments in " + name() +
                         " stood by what has been removed or moved, and will not be saved.",
                     {{"Save anyway", go_on}, {"Cancel", {}}});
    } else {
        go_on();
    }
}

void Session::save(const Then& then) {
    const auto overwrite = [this, then] { write(document_->path(), then); };
    if (!document_->changed_on_disk()) {
        overwrite();
        return;
    }
    dialogs_.ask("The file has changed",
                 "Another program has changed " + name() + " since it was opened or saved here.",
                 {{"Save as…", [this, then] { save_as(then); }},
                  {"Overwrite it", overwrite},
                  {"Load it", [this] { revert(); }},
                  {"Cancel", {}}});
}

void Session::save_as(const Then& then) {
    dialogs_.choose_file("Save the scene as", "Save", document_->path(), [this, then](const fs::path& path) {
        if (same_file(path, document_->path())) {
            save(then);
        } else if (is_there(path)) {
            dialogs_.ask("The name is taken", path.filename().string() + " is there already.",
                         {{"Cancel", {}}, {"Replace it", [this, path, then] { write(path, then); }}});
        } else {
            write(path, then);
        }
    });
}

void Session::leave() {
    if (!dialogs_.open()) {
        once_saved([this] { left_ = true; });
    } else if (!document_->dirty()) {
        left_ = true;
    }
}

} // namespace diorama::editor
