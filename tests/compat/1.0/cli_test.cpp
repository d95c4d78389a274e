#include "fixture.hpp"

#include <cstdlib>

#include <sys/wait.h>

namespace kept {

/// Runs the program in a folder of its own, which starts with a copy of `files`.
struct Shell {
    Shell() { fs::copy(files, folder.path); }

    int run(const std::string& arguments) {
        const std::string command =
            "cd '" + folder.path.string() +
            "' && env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER XDG_RUNTIME_DIR=. '" PROGRAM "' " +
            arguments + " >out 2>err";
        const int status = std::system(command.c_str());
        out = read_file(folder.path / "out");
        err = read_file(folder.path / "err");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    bool prints(const std::string& arguments, std::initializer_list<const char*> parts) {
        return run(arguments) == 0 &&
               std::ranges::all_of(parts, [&](const char* part) { return mentions(out, part); });
    }

    [[nodiscard]] Image picture(const char* name) const { return load_image(folder.path / name); }

    Image render(const std::string& arguments) {
        EXPECT_EQ(run("render " + arguments + " -o out.png"), 0) << err;
        return picture("out.png");
    }

    Folder folder;
    std::string out;
    std::string err;
};

TEST(Program, ExitsWithOneForBadInputAndTwoForAWrongCall) {
    Shell shell;
    CHECK(shell.run("--version") == 0 && shell.out == "diorama " + std::string(version()) + "\n");
    CHECK(shell.prints("--help", {"render", "info", "pick", "pack", "compile", "diff", "schema"}));
    CHECK(shell.prints("render -h", {"--region"}));
    CHECK(shell.run("render none.png -o a.png") == 1 && mentions(shell.err, "none.png") && shell.out.empty());
    CHECK(shell.run("render art.png --none") == 2 && shell.run("none") == 2 && shell.run("") == 2);
}

TEST(Render, TakesItsFlagsForOnePicture) {
    Shell shell;
    const Image art = shell.picture("art.png");
    CHECK(shell.run("render art.png --output a.png") == 0 && shell.picture("a.png") == art);
    CHECK(shell.render("art.png --size 8x8 --scale 4 --region 16,0,16,16") == Image({16, 16}, green));
    CHECK(shell.render("art.png --backend cpu --threads 2 --simd scalar") == art);
    CHECK(shell.render("art.png --backend null --simd best") == Image({16, 16}, clear));
    CHECK(compare(shell.render("art.png --backend auto"), art, 2).pixels == 0);
    CHECK(shell.run("render art.png --backend vulkan --stats") != 2);
    CHECK(shell.render("map.tmx --hide-layer walls --hide-layer Things") == art);
    CHECK(shell.render("map.tmx --only-layer Walls --only-layer Things")(4, 4) == clear);
    CHECK(shell.render("world.ldtk --level Cave").size() == Size{16, 8});
    CHECK(shell.render("atlas.json --frame 1") == Image({8, 8}, green));
    CHECK(shell.render("atlas.json --frame panel") == Image({8, 8}, blue));
    CHECK(shell.render("font.fnt --text B")(4, 4) == green);
    CHECK(shell.render("blink.json")(0, 0) == red && shell.render("blink.json --time 1")(0, 0) == blue);
    CHECK(shell.prints("render art.png --stats",
                       {R"("backend": "cpu")", R"("simd")", R"("threads")", R"("frame_ms")"}));
    CHECK(shell.prints("render art.png --repeat 2",
                       {R"("sprites": 1)", R"("culled": 0)", R"("batches": 1)", R"("passes")"}));
}

TEST(Render, WritesAnimations) {
    Shell shell;
    const std::string film = "render blink.json --size 1x1 --hide-layer overlay --duration 2 --fps 1 -o ";
    CHECK(shell.run(film + "-") == 0 && shell.out == std::string("\xff\0\0\xff\0\0\xff\xff", 8));
    CHECK(shell.run(film + "%04d.png") == 0 && shell.picture("0001.png")(0, 0) == blue);
    CHECK(shell.run(film + "a.gif") == 0 && read_file(shell.folder.path / "a.gif").starts_with("GIF89a"));
    CHECK(shell.run(film + "a.webp") == 0 && mentions(read_file(shell.folder.path / "a.webp"), "ANMF"));
    CHECK(shell.run("render blink.json --size 1x1 --duration 1 -o -") == 0 && shell.out.size() == 120);
}

TEST(Info, SaysWhatAFileHas) {
    Shell shell;
    CHECK(shell.prints("info art.png", {"image", "16"}));
    CHECK(shell.prints("info blink.json --json", {R"("kind": "scene")", R"("size": [16, 16])"}));
    CHECK(shell.prints(
        "info world.ldtk --level Cave --json",
        {R"("kind": "map")", R"("size": [16, 8])", R"("layers")", R"("levels": ["Field", "Cave"])"}));
    CHECK(shell.prints("info atlas.json --frame panel --json",
                       {R"("kind": "atlas")", R"("frames")", R"("clips")"}));
    CHECK(shell.prints("info slime.aseprite --json", {R"("kind": "aseprite")"}));
    CHECK(shell.prints("info font.fnt --json", {R"("kind": "font")", R"("glyphs": 2)", R"("kernings": 1)"}));
}

TEST(Pick, NamesEntitiesTopmostFirst) {
    Shell shell;
    const auto picks = [&](const std::string& flags) {
        return shell.run("pick blink.json " + flags) == 0 ? shell.out : shell.err;
    };
    CHECK(picks("--at 5,5") == "dot\nlamp\n" && picks("--at 5,5 --alpha") == "lamp\n");
    CHECK(picks("--at 32,32 --size 32x32 --scale 2 --time 1 --alpha") == "dot\nlamp\n");
    CHECK(picks("--at 8,8 --hide-layer overlay") == "lamp\n" &&
          picks("--at 8,8 --only-layer overlay") == "dot\n");
    CHECK(shell.run("pick world.ldtk --at 1,1 --level Cave") == 0 &&
          shell.run("pick atlas.json --at 1,1 --frame 1") == 0);
}

TEST(Pack, MakesAnAtlas) {
    Shell shell;
    CHECK(shell.run("pack art.png dot.png -o a.json") == 0);
    CHECK(shell.render("a.json --frame dot.png") == shell.picture("dot.png"));
    CHECK(shell.run("pack art.png dot.png --output b.json --max-size 16 --padding 0 --no-trim") == 0);
    CHECK(shell.picture("b.png").size() == Size{16, 16} && shell.picture("b-1.png").size() == Size{8, 8});
}

TEST(Compile, ChecksAndSavesAShader) {
    Shell shell;
    CHECK(shell.run("compile paint.glsl") == 0 && shell.run("compile font.fnt") == 1);
    CHECK(shell.run("compile paint.glsl -o a.spv") == 0 &&
          shell.run("compile paint.glsl --output b.spv") == 0);
    CHECK(Shader::load(shell.folder.path / "a.spv") == Shader::load(shell.folder.path / "b.spv"));
}

TEST(Diff, ExitsWithOneWhenPicturesDiffer) {
    Shell shell;
    CHECK(shell.run("diff art.png art.png") == 0 &&
          shell.run("diff art.png normal.png --tolerance 255") == 0);
    CHECK(shell.run("diff art.png normal.png -o a.png") == 1 &&
          shell.run("diff art.png normal.png --output b.png") == 1);
    CHECK(shell.picture("a.png") == shell.picture("b.png"));
}

TEST(Schema, DescribesTheSceneFile) {
    Shell shell;
    CHECK(shell.run("schema") == 0 && shell.out == scene_schema());
    CHECK(shell.run("schema -o a.json") == 0 && read_file(shell.folder.path / "a.json") == scene_schema());
    CHECK(shell.run("schema --markdown --output a.md") == 0);
    CHECK(read_file(shell.folder.path / "a.md") == scene_reference());
}

#ifdef DIORAMA_HAS_APP
TEST(WindowCommands, TakeTheirFlagsAndThenNeedADisplay) {
    Shell shell;
    const std::string flags = " blink.json --size 64x64 --backend cpu --threads 1 --simd scalar";
    CHECK(shell.run("view" + flags) == 1 && mentions(shell.err, "display"));
#ifdef WITH_EDITOR
    CHECK(shell.run("edit" + flags) == 1 && mentions(shell.err, "display"));
#endif
}
#endif

} // namespace kept
