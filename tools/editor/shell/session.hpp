#pragma once

#include "document/document.hpp"
#include "shell/dialogs.hpp"

#include <memory>

namespace diorama::editor {

/// The document that is open, and all that is asked before work or a file could be lost.
class Session {
public:
    using Then = std::function<void()>;

    /// Throws Error for a file that is not a scene. `assets` must outlive it.
    Session(const std::filesystem::path& path, Assets& assets, DocumentOptions options);

    /// Unless the user has chosen to leave, unsaved work is kept to be offered back.
    ~Session();

    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// The reference lasts until the next take_opened().
    [[nodiscard]] Document& document() { return *document_; }
    [[nodiscard]] Dialogs& dialogs() { return dialogs_; }

    /// Changes over to a document that has been opened since the last call, and returns whether there was
    /// one.
    bool take_opened();

    void create();
    void open();
    void revert();

    /// `then` is run once the file is saved.
    void save(const Then& then = {});
    void save_as(const Then& then = {});

    void leave();
    [[nodiscard]] bool left() const { return left_; }

private:
    void open(const std::filesystem::path& path);
    void once_saved(const Then& then);
    void write(const std::filesystem::path& path, const Then& then);
    void offer_recovery();
    [[nodiscard]] std::string name() const;

    Assets& assets_;
    DocumentOptions options_;
    std::unique_ptr<Document> document_;
    std::unique_ptr<Document> opened_;
    Dialogs dialogs_;
    bool left_ = false;
};

} // namespace diorama::editor
