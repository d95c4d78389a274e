#pragma once

#include <diorama/app/app.hpp>
#include <diorama/app/debug_font.hpp>

#include <optional>

namespace diorama::internal::app {

/// Keeps an App's assets and scene up with their files, and shows why when it cannot.
class LiveReload {
public:
    explicit LiveReload(Assets& assets) : assets_(assets) {}

    /// For the start of a frame. `scene` may be null.
    void follow_files(Scene* scene, const GameLoop& loop);

    /// For a frame that failed. True when the cause was a file that had been loaded again, which is undone.
    bool recover(const Error& failure);

    /// A panel near the bottom of the output, while any file is broken.
    void draw_errors(Frame& frame);

private:
    void follow_file(Scene& scene, const GameLoop& loop);

    Assets& assets_;
    std::optional<DebugFont> font_; ///< Made when it is first needed.
    bool explained_ = false;        ///< The log has been told why the scene is left as it is.
};

} // namespace diorama::internal::app
