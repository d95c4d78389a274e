#pragma once

#include "document/document.hpp"
#include "support/errors.hpp"
#include "support/folder.hpp"
#include "support/pictures.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/io/scene_file.hpp>
#include <diorama/render/renderer.hpp>

#include <gtest/gtest.h>

#include <optional>

namespace diorama::test {

/// A folder with "art/hero.png", of 8 by 4 texels, and a document to open in it.
class DocumentTest : public ::testing::Test {
protected:
    DocumentTest() { folder.write("art/hero.png", Image({8, 4}, {255, 0, 0, 255})); }

    /// A whole file, from the items of its list of entities and the members ahead of that.
    static std::string file_of(const std::string& entities, const std::string& settings = "") {
        return R"({"diorama": 1, )" + settings + (settings.empty() ? "" : ", ") + R"("entities": [)" +
               entities + "]}";
    }

    editor::Document& open(const std::string& text) {
        document.reset();
        return document.emplace(folder.write("level.json", text), assets, options);
    }

    [[nodiscard]] Scene& scene() { return document->scene(); }
    [[nodiscard]] Entity named(std::string_view name) { return scene().find(name); }
    [[nodiscard]] std::vector<Entity> just(std::string_view name) { return {named(name)}; }

    /// Whether what would be saved has this in it.
    ::testing::AssertionResult says(std::string_view part) {
        const std::string text = document->text();
        return ::testing::AssertionResult(text.find(part) != std::string::npos) << text;
    }

    Image picture(Scene& drawn, Size size = {120, 68}) {
        Frame frame(resources, {.size = size});
        drawn.draw(frame);
        return renderer.render(frame);
    }

    Folder folder;
    Resources resources;
    Renderer renderer{{.threads = 1}};
    std::vector<std::string> logged;
    Assets assets{resources, [this](Severity, std::string_view line) { logged.emplace_back(line); }};
    editor::DocumentOptions options;
    std::optional<editor::Document> document;
};

} // namespace diorama::test
