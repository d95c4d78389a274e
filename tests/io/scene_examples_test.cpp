#include "io/scene_fixture.hpp"
#include "support/backends.hpp"
#include "support/reels.hpp"

#include <set>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

class ExampleScenes : public PictureTest {
protected:
    /// As the manual shows them: one second in.
    Image picture(Scene& scene) {
        Frame frame(resources, {.size = {480, 270}});
        scene.advance_to(1, frame.output());
        scene.draw(frame);
        return render(frame);
    }

    static Image in_manual(const fs::path& scene) {
        const std::string name = DIORAMA_SOURCE_DIR "/docs/images/" + scene.stem().string();
        return fs::exists(name + ".webp") ? read_webp_reel(name + ".webp").at(1000)
                                          : load_image(name + ".png");
    }

    static std::set<fs::path> examples() {
        std::set<fs::path> paths;
        for (const auto& entry : fs::directory_iterator(DIORAMA_SOURCE_DIR "/examples/scenes")) {
            if (entry.path().extension() == ".json") {
                paths.insert(entry.path());
            }
        }
        EXPECT_FALSE(paths.empty());
        return paths;
    }

    Assets assets{resources, [](Severity, std::string_view line) { ADD_FAILURE() << line; }};
};
DIORAMA_ON_EVERY_BACKEND(ExampleScenes);

TEST_P(ExampleScenes, DrawThePictureInTheManual) {
    for (const fs::path& path : examples()) {
        SCOPED_TRACE(path.filename());
        Scene scene = load_scene(path, assets);
        const Image drawn = picture(scene);
        EXPECT_GT(renderer().stats().sprites, 0U);
        EXPECT_TRUE(same_picture(drawn, in_manual(path), but_for_edges()));
    }
}

TEST_P(ExampleScenes, DrawTheSameOnceSavedElsewhere) {
    const Folder folder;
    for (const fs::path& path : examples()) {
        SCOPED_TRACE(path.filename());
        Scene scene = load_scene(path, assets);
        save_scene(scene, folder / "copy.json", assets);
        Scene copy = load_scene(folder / "copy.json", assets);
        EXPECT_EQ(scene_text(copy, folder / "copy.json", assets), read_file(folder / "copy.json"));
        EXPECT_TRUE(same_picture(picture(copy), picture(scene)));
    }
}

} // namespace
} // namespace diorama::test
