#pragma once

#include "document.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/io/assets.hpp>

#include <optional>

namespace diorama::cli {

/// Which picture of a file is meant.
struct ShotOptions {
    std::filesystem::path file;
    Selection selection;
    std::optional<Size> size; ///< The file's natural size by default.
    double scale = 1;
    double time = 0;
    std::optional<PixelRect> region;
    std::vector<std::string> hidden_layers;
    std::vector<std::string> only_layers;
    std::optional<std::string> text; ///< What a font writes.
};

/// A file, opened and brought to one moment. Every Error that it throws names a file.
class Shot {
public:
    explicit Shot(const ShotOptions& options);

    /// Goes on to a later moment, with the same result as opening the file at it.
    void advance_to(double time);

    /// Builds the frame afresh.
    const Frame& build();

    [[nodiscard]] const Document& document() const { return *document_; }
    [[nodiscard]] const Assets& assets() const { return assets_; }

private:
    std::filesystem::path file_;
    Resources resources_;
    Assets assets_;
    std::unique_ptr<Document> document_;
    Frame frame_;
};

} // namespace diorama::cli
