#pragma once

#include "document.hpp"

#include <diorama/io/assets.hpp>

#include <map>

namespace diorama::cli {

/// A Document that follows its files as they are saved, and keeps the layers that the user has switched.
class ViewDocument {
public:
    ViewDocument(std::filesystem::path file, const Assets& assets);

    Document* operator->() const { return document_.get(); }

    /// Bottom first.
    [[nodiscard]] std::span<const DocumentLayer> layers() const { return layers_; }

    /// Throws Error when that takes reading a file that is broken.
    void toggle_layer(std::size_t index);

    /// For each frame. `time` is the moment that a map or a sheet goes on from.
    void follow_files(double time);

private:
    void open();

    std::filesystem::path file_;
    std::unique_ptr<Assets> assets_; ///< A scope with only what `document_` uses.
    std::unique_ptr<Document> document_;
    std::vector<DocumentLayer> layers_;
    std::map<std::string, bool> switched_;
    std::pair<std::uint64_t, std::size_t> followed_; ///< The assets' revision, and how many errors they had.
};

} // namespace diorama::cli
