#pragma once

#include "document/settings.hpp"
#include "panels/rows.hpp"

#include <diorama/draw/material.hpp>

/// The rows of the settings. Each takes the place of something in the file, and what it has come to in the
/// scene, which is null when it could not be read.
namespace diorama::editor {

struct SettingsRows {
    Edits edits;
    Settings settings;

    explicit SettingsRows(Document& document) : edits(document), settings(document) {}

    [[nodiscard]] const Scene& scene() const { return edits.document.scene(); }

    void set_json(const std::string& name, const Place& place, const std::string& json);

    /// A row for each field of a table, or for those that are named.
    void fields(const Place& place, const ComponentType& table, const void* now,
                std::initializer_list<std::string_view> only = {});

    /// Its problem, and if there is one its JSON to mend. Returns whether there is.
    bool problem(const Place& place, const std::string& key);

    void material(const Place& place, const Material* now);
    void effect(const Place& place, const Effect* now);
    void passes(const Place& place, const std::vector<EffectPass>& now, const Uniforms& shared = {});

private:
    void uniforms(const Place& owner, const Shader& shader, const Uniforms& own, const Uniforms& shared);
};

} // namespace diorama::editor
