#pragma once

#include "document/document.hpp"

#include <diorama/core/log.hpp>

#include <mutex>
#include <string>
#include <vector>

namespace diorama::editor {

/// What the user has been told: the latest in the status bar, and all of it under the scene's problems.
class Messages {
public:
    /// Any thread may call it.
    void add(Severity severity, std::string_view text);

    /// Rises with each message, and when one leaves the status bar after `seconds` more have passed.
    std::uint64_t update(double seconds);

    /// The latest message, while it is fresh. Returns whether it was clicked.
    bool draw_latest(float width);

    /// How many of the scene's parts and assets cannot be used.
    std::size_t problem_count(const Document& document);

    /// For when another document has been opened.
    void forget_problems() { problems_at_ = 0; }

    /// Fills the current window. Clicking a problem selects its entity.
    void draw_panel(Document& document);

private:
    struct Message {
        Severity severity = Severity::info;
        std::string text;
    };

    std::mutex mutex_;
    std::vector<Message> messages_;
    std::uint64_t revision_ = 0;
    double fresh_for_ = 0;
    std::vector<SceneDraft::Problem> problems_;
    std::uint64_t problems_at_ = 0;
};

} // namespace diorama::editor
