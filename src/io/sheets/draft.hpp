#pragma once

#include <diorama/content/sheet.hpp>
#include <diorama/core/log.hpp>
#include <diorama/image/image.hpp>
#include <diorama/io/sheet_file.hpp>

#include <filesystem>
#include <functional>
#include <map>

namespace diorama::internal::io {

/// All that the importers of sheets know of the outside: they open no file themselves. Each call throws
/// Error.
struct SheetContext {
    Log log;
    /// The file that a reference means when it is written in a file in `folder`.
    std::function<std::filesystem::path(const std::filesystem::path& folder, std::string_view reference)>
        find;
    std::function<std::string(const std::filesystem::path&)> read;
};

/// A named picture of a sheet that has no textures yet.
struct Piece {
    std::string name;
    std::size_t page = 0;
    Region region;      ///< With nothing stored, it is clear.
    bool whole = false; ///< It is its page's texture itself, and needs no region.
    double duration = SheetFrame().duration;
    std::optional<Vec2> pivot;
    std::optional<Slice> slice;
};

/// A clip of pieces, by their indices.
struct PieceRun {
    std::string name;
    std::vector<std::size_t> pieces;
    ClipDirection direction = ClipDirection::forward;
    int repeat = 0;
};

/// An Aseprite tag: a run of frames, both ends included.
struct Tag {
    std::string name;
    std::size_t from = 0;
    std::size_t to = 0;
    ClipDirection direction = ClipDirection::forward;
    int repeat = 0;
};

/// Where an Aseprite slice is from one frame on.
struct SliceKey {
    std::size_t frame = 0;
    PixelRect bounds;                ///< Empty while it is hidden.
    std::optional<PixelRect> center; ///< This and the pivot are from the corner of the bounds.
    std::optional<Vec2> pivot;
};

struct KeyedSlice {
    std::string name;
    std::vector<SliceKey> keys;
};

/// A sheet as an importer builds it, checked at every step. Each call throws Error.
class SheetDraft {
public:
    SheetDraft(std::filesystem::path path, const SheetContext& context)
        : file(std::move(path)), context_(&context) {}

    /// Loads the image that `file` names, and returns its index. With no name it is the PNG of the file's own
    /// name. `declared` is the size that the file gives it, if any. `alone` says that the file has no other
    /// page, so that that PNG may stand in for an image that is missing.
    std::size_t load_page(std::string_view reference, Size declared, bool alone);

    /// A loaded page is empty in `pages` until it is decoded, so that too many are refused at no cost.
    [[nodiscard]] Size page_size(std::size_t page) const;
    Image& decoded(std::size_t page);

    /// A name that is taken gets a number. `place` is for messages.
    void add(Piece piece, const std::string& place);
    void add(PieceRun run);

    /// Both are for when the pieces so far are the frames of an Aseprite sprite.
    void add_tags(const std::vector<Tag>& tags);
    void add_slices(std::vector<KeyedSlice> slices);

    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

    /// Counts memory that is about to be taken against limits::file_bytes.
    void spend(std::int64_t bytes, const std::string& place);

    [[noreturn]] void fail(std::string place, std::string cause) const;
    void warn(std::string place, std::string cause) const;

    /// Makes the textures, regions and Sheet. After an Error, `resources` has none of them.
    SheetFile install(Resources& resources, Sampler sampler) &&;

    std::filesystem::path file; ///< The one being read.
    std::vector<Image> pages;
    std::vector<Piece> pieces;
    std::size_t listed = 0; ///< As SheetFile::frames.
    bool numbered = true;   ///< Whether numbered names make clips.
    std::vector<SheetLayer> layers;

private:
    using Names = std::map<std::string, std::size_t, std::less<>>;

    struct Source {
        std::filesystem::path path;
        std::string bytes;
    };

    struct Waiting {
        Source source;
        Size size;
        std::string place;
        std::filesystem::path named_in;
    };

    [[nodiscard]] Source read_image(const std::string& name, bool alone) const;
    std::string claim(Names& names, const std::string& name, std::size_t index, std::string_view kind) const;
    void fit_frames(const KeyedSlice& slice, std::size_t frames, bool pivots);
    Sheet make_sheet(Resources& resources, const std::vector<TextureId>& textures) const;

    const SheetContext* context_;
    std::map<std::size_t, Waiting> waiting_; ///< By page.
    std::vector<PieceRun> runs_;
    Names piece_names_;
    Names run_names_;
    std::int64_t spent_ = 0;
};

/// The borders around the centre of a nine-slice. Numbers that make no sense give borders that do not fit.
Slice borders_around(const PixelRect& center, Size size);

} // namespace diorama::internal::io
