#include "support/errors.hpp"
#include "support/folder.hpp"
#include "support/numbered.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/io/assets.hpp>
#include <diorama/io/file_kind.hpp>

namespace diorama::test {
namespace {

class AssetCache : public ::testing::Test {
protected:
    Folder folder;
    std::filesystem::path image = folder.write("art/a.png", numbered({3, 2}));
    std::filesystem::path map =
        folder.write("m.tmx", R"(<map width="1" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="art/a.png"/></tileset>
        <layer name="Ground"><data encoding="csv">1</data></layer></map>)");
    Resources resources;
    Assets assets{resources};
};

TEST_F(AssetCache, ReadsAFileOnceByAnyPath) {
    const TextureId first = assets.texture(image);
    write_file(image, "no longer a picture");
    std::filesystem::create_symlink(image, folder / "link.png");
    EXPECT_EQ(assets.texture(folder / "art/../art/./a.png"), first);
    EXPECT_EQ(assets.texture(folder / "link.png"), first);
    EXPECT_EQ(resources.size(first), (Size{3, 2}));
}

TEST_F(AssetCache, GivesEachSamplerItsOwnTexture) {
    const Sampler tiled(Filter::nearest, Wrap::repeat);
    const TextureId plain = assets.texture(image);
    EXPECT_EQ(resources.sampler(assets.texture(image, tiled)), tiled);
    EXPECT_EQ(resources.sampler(plain), Sampler());
}

TEST_F(AssetCache, KnowsWhereATextureCameFrom) {
    const TextureId loaded = assets.texture(image);
    EXPECT_EQ(assets.file(loaded), image);
    resources.destroy(loaded);
    EXPECT_EQ(assets.file(resources.add_texture(numbered({1, 1}))), std::nullopt);
    EXPECT_EQ(assets.file(TextureId()), std::nullopt);
}

TEST_F(AssetCache, LoadsAgainWhatWasDestroyed) {
    assets.tile_map(map);
    resources.destroy(assets.texture(image));
    const std::size_t empty = resources.texture_bytes();
    assets.tile_map(map);
    EXPECT_GT(resources.texture_bytes(), empty);
    EXPECT_TRUE(resources.contains(assets.texture(image)));
}

TEST_F(AssetCache, DoesNotRememberAFailure) {
    EXPECT_TRUE(fails_with([&] { assets.texture(folder / "late.png"); }, {"late.png"}));
    EXPECT_EQ(resources.size(assets.texture(folder.write("late.png", numbered({4, 1})))), (Size{4, 1}));
}

TEST_F(AssetCache, GivesEachCallerAMapOfItsOwn) {
    assets.tile_map(map).set_visible("Ground", false);
    write_file(map, "no longer a map");
    EXPECT_TRUE(assets.tile_map(map).layer("Ground").visible);
}

TEST(FileKinds, GoByContent) {
    const Folder folder;
    const auto kind = [&](std::string_view bytes) { return file_kind(folder.write("file.json", bytes)); };
    EXPECT_EQ(kind(encode_png(numbered({1, 1}))), FileKind::image);
    EXPECT_EQ(kind("\xef\xbb\xbf\r\n<map/>"), FileKind::map);
    EXPECT_EQ(kind(R"({"tilewidth": 1, "class": "diorama"})"), FileKind::map);
    EXPECT_EQ(kind(R"(/* a scene */ {"diorama": 1, "entities": [{"data": {"tilewidth": 1}}]})"),
              FileKind::scene);
    EXPECT_TRUE(fails_with([&] { kind("hello"); }, {"file.json", "not a scene"}));
}

} // namespace
} // namespace diorama::test
