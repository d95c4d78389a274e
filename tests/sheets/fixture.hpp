#pragma once

#include "render/sketch.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"
#include "support/folder.hpp"

#include <diorama/content/sheet_sprite.hpp>
#include <diorama/io/assets.hpp>
#include <diorama/io/scene_file.hpp>

namespace diorama::test {

struct SheetFiles {
    /// A texture at its own size.
    Image picture(TextureId texture) {
        Frame frame(store, {.size = store.size(texture)});
        frame.draw(Sprite{.texture = texture, .pivot = {0, 0}});
        return reference.render(frame);
    }

    Image picture(TextureId texture, std::string_view name) {
        return picture(frame_named(store, texture, name));
    }

    TextureId load(const char* name, std::string_view bytes) {
        return assets.texture(folder.write(name, bytes), Filter::nearest);
    }

    Folder folder;
    Resources store;
    std::string warnings;
    Assets assets{store, [this](Severity, std::string_view line) { warnings += std::string(line) + '\n'; }};
    Renderer reference{options_for(Painter::scalar)};
};

} // namespace diorama::test
