#pragma once

#include <diorama/core/error.hpp>
#include <diorama/core/rect.hpp>
#include <diorama/draw/view.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {
class Assets;
class Frame;
class Layers;
} // namespace diorama

namespace diorama::cli {

/// A layer that can be hidden by name: a scene's, or one of a map's.
struct DocumentLayer {
    std::string name;
    bool visible = true;
};

/// How many of something a file lists.
struct Count {
    std::string_view name;
    std::size_t count = 0;
};

/// The names of something that a file lists.
struct NameList {
    std::string_view name;
    std::vector<std::string> names;
};

/// Any file that the program opens, as something that can be stepped and drawn.
class Document {
public:
    virtual ~Document() = default;

    /// "scene", "map", "aseprite", "atlas", "font" or "image".
    [[nodiscard]] virtual std::string_view kind() const = 0;

    /// The natural size of its picture, in pixels.
    [[nodiscard]] virtual Size size() const = 0;

    [[nodiscard]] virtual std::vector<Count> counts() const { return {}; }

    /// Gives a font something to write, which changes its size.
    virtual void write(const std::string& /*text*/) {
        throw Error("--text is for a font, and this is not one");
    }

    /// Follows the files that its Assets has loaded again. False when that takes opening it again.
    virtual bool refresh() { return false; }

    /// Lets time pass.
    virtual void step(double /*seconds*/) {}

    /// Goes on to a moment, with the same result by any route. For a document that step() was never called
    /// on.
    virtual void advance_to(double /*seconds*/, const Output& /*output*/) {}

    /// Sets the view, layers and cameras of a cleared frame, whose output is already set, and draws into it.
    /// A map or an image sets no camera, and covers the world from (0, 0) to size().
    virtual void draw(Frame& frame) = 0;

    /// Bottom first.
    [[nodiscard]] virtual std::vector<DocumentLayer> layers() const { return {}; }

    /// Such as the levels in its file, or its frames.
    [[nodiscard]] virtual std::vector<NameList> lists() const { return {}; }

    /// A line for each thing that is meant to show, in the program that made the file, and is not drawn.
    [[nodiscard]] virtual std::vector<std::string> undrawn() const { return {}; }

    /// Gives an entry to every layer that a scene draws on, even one that it knows only as a number.
    virtual void mention_layers(Layers& /*layers*/) {}

    /// Names may be in any case. An unknown one is an Error that lists the known ones.
    virtual void set_visible(std::string_view layer, bool visible) = 0;
    virtual void show_only(std::span<const std::string> layers) = 0;

    /// The names of the things that pick() reported, less those that have none.
    [[nodiscard]] virtual std::vector<std::string> names(std::span<const std::uint64_t> /*tags*/) const {
        return {};
    }
};

/// Which part of a file is meant.
struct Selection {
    std::string level; ///< Of an LDtk project; the first when empty.
    std::string frame; ///< Of a sheet: a frame's, region's or clip's name, or a frame's number.
};

/// Opens a scene, a map, a sheet, a font or an image, recognised by its content. `assets` must outlive the
/// result.
std::unique_ptr<Document> open_document(const std::filesystem::path& path, Assets& assets,
                                        const Selection& selection = {});

/// Fits a picture to the output, with nothing behind or beside it.
void show_whole(Frame& frame, Size size);

/// The nearest whole size to what a file asks for. Throws Error past limits::output_side.
Size natural_size(Vec2 size);

/// Runs `action`, and gives `file` to any Error from it that names none.
template <class Action>
auto on_behalf_of(const std::filesystem::path& file, Action&& action) {
    try {
        return action();
    } catch (const Error& error) {
        throw Error(error.file().empty() ? file.string() : error.file(), error.place(), error.cause());
    } catch (const std::bad_alloc&) {
        throw Error(file.string(), {}, "out of memory");
    }
}

} // namespace diorama::cli
