#include "io/aseprite/file.hpp"

#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace diorama::internal::io::aseprite {
namespace {

/// A part of the file that is read from its start, and never past its end.
class Cursor {
public:
    Cursor(std::string_view bytes, std::size_t offset, const SheetDraft& draft)
        : rest_(bytes), offset_(offset), draft_(&draft) {}

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) {
            fail("the file is cut short or damaged");
        }
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        offset_ += count;
        return taken;
    }

    /// What follows a size of four bytes, which counts itself.
    Cursor sized() {
        const std::size_t size = std::max<std::size_t>(u32(), 4) - 4;
        const std::size_t start = offset_;
        return {take(size), start, *draft_};
    }

    std::uint8_t u8() { return static_cast<std::uint8_t>(little_endian(take(1))); }
    std::uint16_t u16() { return static_cast<std::uint16_t>(little_endian(take(2))); }
    std::int16_t i16() { return static_cast<std::int16_t>(u16()); }
    std::uint32_t u32() { return little_endian(take(4)); }
    std::int32_t i32() { return static_cast<std::int32_t>(u32()); }
    std::string text() { return std::string(take(u16())); }
    Size size() { return {u16(), u16()}; }
    PixelRect rect() { return {i32(), i32(), i32(), i32()}; }

    [[nodiscard]] std::size_t left() const { return rest_.size(); }
    [[nodiscard]] std::size_t offset() const { return offset_; }
    [[noreturn]] void fail(std::string cause) const {
        draft_->fail(fmt::format("byte {}", offset_), std::move(cause));
    }

private:
    std::string_view rest_;
    std::size_t offset_;
    const SheetDraft* draft_;
};

class Parser {
public:
    explicit Parser(const SheetDraft& draft) : draft_(draft) {}

    File read(Cursor in) {
        const int frames = read_header(in);
        for (int frame = 0; frame < frames; ++frame) {
            read_frame(in.sized());
        }
        // A file has no version. But only before 1.3.5 was a palette saved in both forms, so the artist of
        // such a file saw the early modes. Grey has no hue to go wrong.
        if (has_new_palette_ && has_old_palette_ && file_.pixel_bytes != 2) {
            for (Layer& layer : file_.layers) {
                layer.mode = layer.mode == BlendMode::hue          ? BlendMode::early_hue
                             : layer.mode == BlendMode::saturation ? BlendMode::early_saturation
                                                                   : layer.mode;
            }
        }
        return std::move(file_);
    }

private:
    int read_header(Cursor& in) {
        in.take(4);
        if (in.u16() != 0xa5e0) {
            draft_.fail({}, "not an Aseprite file");
        }
        const int frames = in.u16();
        const Size size = file_.size = in.size();
        const int depth = in.u16();
        if (frames == 0 || size.empty() || (depth != 8 && depth != 16 && depth != 32)) {
            in.fail(fmt::format("the header is damaged: {} frames of {} x {} pixels, with {} bits each",
                                frames, size.width, size.height, depth));
        }
        if (std::max(size.width, size.height) > limits::picture_side) {
            draft_.fail({}, fmt::format("a picture of {} x {} pixels is past the limit of {} pixels a side",
                                        size.width, size.height, limits::picture_side));
        }
        file_.pixel_bytes = depth / 8;
        const std::uint32_t flags = in.u32();
        has_opacity_ = (flags & 1U) != 0;
        file_.groups_blend = (flags & 2U) != 0;
        speed_ = in.u16();
        in.take(8);
        file_.clear_index = in.u8();
        in.take(5);
        const int wide = in.u8();
        const int tall = in.u8();
        in.take(92);
        if (wide != tall && wide != 0 && tall != 0) {
            draft_.warn({},
                        fmt::format("its pixels have a ratio of {}:{}, and are drawn square", wide, tall));
        }
        return frames;
    }

    void read_frame(Cursor in) {
        if (in.u16() != 0xf1fa) {
            in.fail(fmt::format("frame {} is damaged", file_.frames.size()));
        }
        const std::uint32_t few = in.u16();
        const int duration = in.u16();
        in.take(2);
        const std::uint32_t many = in.u32();
        file_.frames.push_back({duration > 0 ? duration
                                : speed_ > 0 ? speed_
                                             : 100,
                                file_.palettes.size() - 1});
        own_palette_ = false;
        for (std::uint32_t chunk = 0; chunk < (many != 0 ? many : few); ++chunk) {
            read_chunk(in.sized());
        }
    }

    void read_chunk(Cursor in) {
        switch (const std::uint16_t type = in.u16()) {
        case 0x0004:
        case 0x0011:
            return read_old_palette(in, type == 0x0004 ? 255 : 63);
        case 0x2004:
            return read_layer(in);
        case 0x2005:
            return read_cel(in);
        case 0x2018:
            return read_tags(in);
        case 0x2019:
            return read_palette(in);
        case 0x2022:
            return read_slice(in);
        case 0x2023:
            return read_tileset(in);
        case 0x2006: // The exact bounds of a reference layer's cel.
        case 0x2007: // A colour profile.
        case 0x2008: // External files.
        case 0x2016: // A saved selection.
        case 0x2017: // A path.
        case 0x2020: // User data.
            return;
        default:
            if (unknown_.insert(type).second) {
                draft_.warn({}, fmt::format("chunks of the unknown type 0x{:04x} are left out", type));
            }
        }
    }

    /// A frame's changes to the palette hold from that frame on.
    Palette& palette() {
        if (!own_palette_ && file_.pixel_bytes == 1) {
            own_palette_ = true;
            file_.frames.back().palette = file_.palettes.size();
            file_.palettes.push_back(Palette(file_.palettes.back()));
        }
        return file_.palettes.back();
    }

    void read_old_palette(Cursor& in, int full) {
        has_old_palette_ = true;
        const auto level = [&] { return static_cast<std::uint8_t>((in.u8() * 255 + full / 2) / full); };
        std::size_t index = 0;
        for (int packets = has_new_palette_ ? 0 : in.u16(); packets > 0; --packets) {
            index += in.u8();
            const int count = in.u8();
            for (int left = count == 0 ? 256 : count; left > 0; --left, ++index) {
                const Pixel color{level(), level(), level(), 255};
                if (index < Palette().size()) {
                    palette()[index] = color;
                }
            }
        }
    }

    void read_palette(Cursor& in) {
        has_new_palette_ = true;
        in.take(4);
        const std::uint32_t first = in.u32();
        const std::uint32_t last = std::min(in.u32(), 255U);
        in.take(8);
        for (std::uint32_t index = first; index <= last; ++index) {
            const bool named = (in.u16() & 1U) != 0;
            palette()[index] = {in.u8(), in.u8(), in.u8(), in.u8()};
            in.take(named ? in.u16() : 0);
        }
    }

    void read_layer(Cursor& in) {
        const unsigned flags = in.u16();
        Layer layer{.kind = static_cast<Layer::Kind>(std::min<int>(in.u16(), 3)),
                    .visible = (flags & 1U) != 0,
                    .background = (flags & 8U) != 0,
                    .reference = (flags & 64U) != 0};
        const std::size_t level = in.u16();
        in.take(4);
        const int mode = in.u16();
        const int opacity = in.u8();
        in.take(3);
        layer.name = in.text();
        layer.tileset = layer.kind == Layer::Kind::tilemap ? in.u32() : 0;
        if (!layer.background && (layer.kind != Layer::Kind::group || file_.groups_blend)) {
            layer.opacity = has_opacity_ ? opacity : 255;
            if (mode <= static_cast<int>(BlendMode::divide)) {
                layer.mode = static_cast<BlendMode>(mode);
            } else {
                draft_.warn({},
                            fmt::format("the layer \"{:.200}\" has the unknown blend mode {}, and is drawn "
                                        "as normal",
                                        layer.name, mode));
            }
        }
        constexpr std::size_t most_layers = 1 << 16;
        if (level >= limits::nesting || file_.layers.size() == most_layers) {
            in.fail(
                fmt::format("layers are past the limit of {}, or of {} deep", most_layers, limits::nesting));
        }
        groups_.resize(std::min(level, groups_.size()));
        layer.parent = groups_.empty() ? std::nullopt : std::optional(groups_.back());
        if (layer.kind == Layer::Kind::group) {
            groups_.push_back(file_.layers.size());
        }
        file_.layers.push_back(std::move(layer));
    }

    std::size_t add_block(Cursor& in, std::size_t stored, double length, bool compressed) {
        expanded_ += length;
        if (expanded_ > static_cast<double>(limits::file_bytes)) {
            in.fail(fmt::format("its cels and tiles decompress past the limit of {} MiB",
                                limits::file_bytes >> 20));
        }
        const std::size_t offset = in.offset();
        file_.blocks.push_back({in.take(stored), compressed, static_cast<std::size_t>(length), offset});
        return file_.blocks.size() - 1;
    }

    void read_cel(Cursor& in) {
        const std::size_t layer = in.u16();
        Cel cel{.x = in.i16(), .y = in.i16(), .opacity = in.u8()};
        const int type = in.u16();
        cel.z_index = in.i16();
        in.take(5);
        if (layer >= file_.layers.size() || type > 3) {
            in.fail(fmt::format("a cel of type {} on layer {} of {} is not valid", type, layer,
                                file_.layers.size()));
        }
        if (type == 1) {
            const std::size_t frame = in.u16();
            if (frame >= file_.frames.size() || !file_.frames[frame].cels.contains(layer)) {
                in.fail(fmt::format("a cel is linked to frame {}, where its layer has none", frame));
            }
            const Cel& first = file_.frames[frame].cels.at(layer);
            cel = {cel.x, cel.y, cel.opacity, cel.z_index, first.size, first.block, first.tiles};
        } else {
            cel.size = in.size();
            if (type == 3) {
                const int bits = in.u16();
                if (bits != 8 && bits != 16 && bits != 32) {
                    in.fail(fmt::format("a tile cannot have {} bits", bits));
                }
                cel.tiles = {bits / 8, in.u32(), in.u32(), in.u32(), in.u32()};
                in.take(10);
            }
            const std::int64_t length = cel.size.area() * (cel.tiles ? cel.tiles->bytes : file_.pixel_bytes);
            cel.block = add_block(in, type == 0 ? length : in.left(), static_cast<double>(length), type != 0);
        }
        file_.frames.back().cels[layer] = cel;
    }

    void read_tileset(Cursor& in) {
        const std::uint32_t id = in.u32();
        const std::uint32_t flags = in.u32();
        Tileset set{.count = in.u32(), .first_is_empty = (flags & 4U) != 0};
        set.tile = in.size();
        in.take(16);
        in.text();
        in.take((flags & 1U) != 0 ? 8 : 0);
        if ((flags & 2U) != 0) {
            const std::size_t stored = in.u32();
            const double pixels = static_cast<double>(set.tile.area()) * set.count;
            set.block = add_block(in, stored, pixels * file_.pixel_bytes, true);
        }
        file_.tilesets[id] = set;
    }

    void read_tags(Cursor& in) {
        const int count = in.u16();
        in.take(8);
        for (int index = 0; index < count; ++index) {
            Tag tag{.from = in.u16(), .to = in.u16()};
            const int direction = in.u8();
            tag.direction = static_cast<ClipDirection>(direction <= 3 ? direction : 0);
            tag.repeat = in.u16();
            in.take(10);
            tag.name = in.text();
            file_.tags.push_back(std::move(tag));
        }
    }

    void read_slice(Cursor& in) {
        const std::uint32_t count = in.u32();
        const std::uint32_t flags = in.u32();
        in.take(4);
        KeyedSlice& slice = file_.slices.emplace_back(KeyedSlice{in.text()});
        for (std::uint32_t index = 0; index < count; ++index) {
            SliceKey& key = slice.keys.emplace_back(SliceKey{in.u32(), in.rect()});
            if ((flags & 1U) != 0) {
                // A key with no centre of its own has an empty one.
                const PixelRect center = in.rect();
                key.center = center.empty() ? std::nullopt : std::optional(center);
            }
            if ((flags & 2U) != 0) {
                const int x = in.i32();
                key.pivot = Vec2(x, in.i32());
            }
        }
    }

    const SheetDraft& draft_;
    File file_;
    bool has_opacity_ = false;
    bool has_new_palette_ = false;
    bool has_old_palette_ = false;
    bool own_palette_ = false;
    int speed_ = 0;
    double expanded_ = 0;
    std::vector<std::size_t> groups_; ///< Those that the next layer may be in, outermost first.
    std::set<std::uint16_t> unknown_;
};

} // namespace

File parse(std::string_view bytes, const SheetDraft& draft) {
    return Parser(draft).read({bytes, 0, draft});
}

} // namespace diorama::internal::io::aseprite
