#pragma once

#include "draw/picture.hpp"

#include <diorama/draw/resources.hpp>

#include <deque>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace diorama::internal::draw {

/// A picture that can be edited while frames hold it. The edit goes to a copy, and copies that frames have
/// let go of are reused, so a texture updated every frame costs only what changed.
class EditablePicture {
public:
    EditablePicture() = default;
    explicit EditablePicture(Size size) : current_(std::make_shared<Picture>(size)) {}

    [[nodiscard]] const std::shared_ptr<Picture>& current() const { return current_; }
    [[nodiscard]] std::size_t bytes() const {
        return current_ ? current_->bytes() * (1 + spares_.size()) : 0;
    }

    /// A current picture that no frame holds.
    Picture& edit();

private:
    std::shared_ptr<Picture> current_;
    std::vector<std::shared_ptr<Picture>> spares_;
};

struct Derived;
struct HeldSheet;

/// A texture or a region.
struct TextureSlot {
    std::uint32_t generation = 0; ///< 0 when free.
    std::uint32_t owner = 0;      ///< The slot of the texture that a region is in; else its own.
    Size size;
    /// Has no picture for a plain region, which reads its owner's. A trimmed or turned region has an upright
    /// copy, so that no backend needs to know about either.
    EditablePicture texels;
    int offset_x = 0; ///< Where its texel (0, 0) is, or would be, in the picture.
    int offset_y = 0;
    PixelRect
        stored; ///< Its texels that are in the picture; the rest are clear, as are the nearest of these.
    Sampler sampler;
    TextureMaps maps;
    mutable std::shared_ptr<Derived> derived; ///< See derived.hpp.
    Region region;
    std::map<std::string, std::uint32_t, std::less<>> regions;
    std::vector<std::string> region_names;
    mutable std::shared_ptr<const HeldSheet> sheet; ///< Kept for the content module, which fills it.
    /// Frames hold a copy of this. They find textures by slot, so a slot is not reused until they let go.
    std::shared_ptr<const int> lease = std::make_shared<int>();

    std::uint64_t replaced = 0; ///< Store::replacements() when it last was.
    Size largest;               ///< Around all the sizes that it has had, once it has been replaced.
    PixelRect outgrown;         ///< Where a region was, while its texture is too small for that.

    [[nodiscard]] bool shrunk() const { return largest.width > size.width || largest.height > size.height; }
};

/// Writes a trimmed or turned region's texels from a picture laid out like its texture, as its own copy has
/// them.
void lay_upright(const TextureSlot& region, const Picture& atlas, Picture& copy);

struct MaterialSlot {
    std::uint32_t generation = 0;
    Material material;
};

/// What a Resources holds, shared with the frames and grids made from it.
class Store {
public:
    Store();

    static const std::shared_ptr<Store>& of(const Resources& resources) { return resources.store_; }

    [[nodiscard]] std::uint64_t identity() const { return identity_; }

    /// Changes whenever something that a frame may have looked up does.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] bool contains(TextureId id) const {
        return id && id.index < textures_.size() && textures_[id.index].generation == id.generation;
    }

    /// No texture gives the white one. A stale handle is an Error.
    [[nodiscard]] const TextureSlot& texture(TextureId id) const;
    /// An Error for no texture or a region, which says that `action` cannot be done to it.
    [[nodiscard]] const TextureSlot& whole_texture(TextureId id, std::string_view action) const;
    [[nodiscard]] const TextureSlot& owner(const TextureSlot& slot) const { return textures_[slot.owner]; }
    [[nodiscard]] const std::shared_ptr<Picture>& picture(const TextureSlot& slot) const {
        return (slot.texels.current() ? slot : owner(slot)).texels.current();
    }
    [[nodiscard]] TextureId id_of(std::uint32_t slot) const { return {slot, textures_[slot].generation}; }
    [[nodiscard]] std::size_t texture_bytes() const { return texture_bytes_; }

    TextureId add_texture(const Image& image, Sampler sampler);
    TextureId add_region(TextureId atlas, std::string name, const Region& region);
    void update_texture(TextureId id, const Image& patch, int x, int y);
    /// Sets all of a texture from rows of premultiplied texels.
    void overwrite(TextureId id, std::span<const std::uint32_t> texels);
    void set_sampler(TextureId id, Sampler sampler);
    void set_maps(TextureId id, TextureMaps maps);
    void destroy(TextureId id);

    /// How often a texture or region has been given another picture. What keeps looks must make them again.
    [[nodiscard]] std::uint64_t replacements() const { return replacements_; }
    [[nodiscard]] bool replaced_since(std::span<const TextureId> textures, std::uint64_t count) const;

    /// Each moves one thing out of a store that is about to be thrown away, with no copy: into `old`, which
    /// keeps its sampler, maps and sheet, or with none into a new handle.
    TextureId take_texture(Store& from, TextureId texture, TextureId old);
    TextureId take_region(Store& from, TextureId region, TextureId atlas, const std::string& name,
                          TextureId old);

    /// Makes a region keep its picture, whatever becomes of its texture's.
    void detach(TextureId region);

    [[nodiscard]] bool contains(MaterialId id) const;
    [[nodiscard]] const Material& material(MaterialId id) const;
    MaterialId add_material(const Material& material);
    void set_material(MaterialId id, const Material& material);
    void set_uniform(MaterialId id, std::string_view name, const UniformValue& value);
    void destroy(MaterialId id);

    mutable std::shared_ptr<void> glyph_cache; ///< Kept for the content module, which fills it.

private:
    TextureSlot& own_texture(TextureId id, std::string_view action);
    void follow_texture(const TextureSlot& texture, const PixelRect& changed);
    MaterialSlot& own_material(MaterialId id);
    TextureId place(TextureSlot slot, std::optional<std::uint32_t> owner);
    Picture& edit(TextureSlot& slot);
    void copy_upright(TextureSlot& region);
    void release(std::uint32_t slot);
    void take_texels(TextureSlot& slot, TextureSlot& from);
    void note_replaced(TextureSlot& slot);

    std::uint64_t identity_ = new_identity();
    std::uint64_t revision_ = 0;
    std::uint64_t replacements_ = 0;
    std::vector<TextureSlot> textures_;
    std::deque<std::uint32_t> free_textures_; ///< Longest free first.
    std::size_t texture_bytes_ = 0;
    std::vector<MaterialSlot> materials_;
    std::vector<std::uint32_t> free_materials_;
    Uniforms trial_; ///< Where a value is checked before it is set; kept for its memory.
};

} // namespace diorama::internal::draw
