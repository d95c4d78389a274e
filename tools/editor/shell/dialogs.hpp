#pragma once

#include "browser/listing.hpp"

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace diorama::editor {

/// The questions that hold up all else until they are answered.
class Dialogs {
public:
    struct Answer {
        std::string label;
        std::function<void()> action; ///< With none, it is the one that Escape gives.
    };

    using Chosen = std::function<void(const std::filesystem::path&)>;

    /// Enter gives the first answer.
    void ask(std::string title, std::string text, std::vector<Answer> answers);

    /// Asks for a scene's file, starting at `start`. `verb` is on the button. A bare name gets ".json".
    void choose_file(std::string title, std::string verb, const std::filesystem::path& start, Chosen chosen);

    [[nodiscard]] bool open() const { return !questions_.empty() || choice_; }

    /// An Error from an answer's action is shown in a dialog of its own.
    void draw();

private:
    struct Question {
        std::string title;
        std::string text;
        std::vector<Answer> answers;
    };

    struct Choice {
        std::string title;
        std::string verb;
        Chosen chosen;
        std::string name;
        std::filesystem::path folder;
        std::vector<Listed> entries;
    };

    /// These two return what to do, once there is an answer.
    std::optional<std::function<void()>> draw_question();
    std::optional<std::function<void()>> draw_choice();
    void enter(const std::filesystem::path& folder);

    std::deque<Question> questions_;
    std::optional<Choice> choice_;
};

} // namespace diorama::editor
