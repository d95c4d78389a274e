#pragma once

#include "browser/listing.hpp"
#include "document/document.hpp"

#include <functional>
#include <map>
#include <utility>

namespace diorama::editor {

/// The files beside the scene, as thumbnails to drag into it.
class ContentBrowser {
public:
    /// `resources` must outlive it.
    explicit ContentBrowser(Resources& resources) : resources_(resources) {}
    ~ContentBrowser();
    ContentBrowser(const ContentBrowser&) = delete;
    ContentBrowser& operator=(const ContentBrowser&) = delete;

    void go_to(const std::filesystem::path& folder);

    /// Looks at the folder again, at most once a second. Returns whether anything in it has changed.
    bool watch(double seconds);

    /// Fills the current window. `add` is given a file that is double-clicked.
    void draw(const Document& document, const std::function<void(const std::filesystem::path&)>& add);

    /// Whether the last draw() left thumbnails for later ones to make.
    [[nodiscard]] bool take_unfinished() { return std::exchange(unfinished_, false); }

private:
    struct Preview {
        std::filesystem::file_time_type changed;
        int side = 0;
        TextureId texture;
        std::string caption;
        bool broken = false;
    };

    void draw_path(const Document& document);
    bool draw_tile(const Document& document, const Listed& entry);
    void draw_picture(const Listed& entry, const Preview* preview, const Rect& area) const;
    const Preview* preview_of(const Document& document, const Listed& entry);
    void forget_previews();

    Resources& resources_;
    std::filesystem::path folder_;
    std::optional<std::filesystem::path> next_folder_; ///< A thumbnail must last until its frame is drawn.
    std::vector<Listed> entries_;
    std::map<std::string, Preview> previews_;
    std::string search_;
    double since_listing_ = 0;
    double seconds_left_ = 0; ///< For making thumbnails in this frame.
    bool unfinished_ = false;
};

} // namespace diorama::editor
