#include "support/errors.hpp"
#include "support/folder.hpp"

#include <diorama/core/file.hpp>

#include <vector>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

class Files : public ::testing::Test {
protected:
    fs::path resolve(std::string_view reference) {
        return resolve_path(folder.path(), reference, [&](Severity severity, std::string_view line) {
            EXPECT_EQ(severity, Severity::warning);
            warnings.emplace_back(line);
        });
    }

    [[nodiscard]] std::ptrdiff_t entries() const {
        return std::distance(fs::directory_iterator(folder.path()), {});
    }

    Folder folder;
    std::vector<std::string> warnings;
};

TEST(Errors, ReadFilePlaceCauseLessTheEmptyParts) {
    EXPECT_STREQ(Error("a.json", "line 3", "no").what(), "a.json: line 3: no");
    EXPECT_STREQ(Error("a.json", "", "no").what(), "a.json: no");
    EXPECT_STREQ(Error("no").what(), "no");
}

TEST_F(Files, KeepEveryByteUnderAnyNameAndLeaveNothingElseBehind) {
    const std::string bytes("\0\xff\r\n\x1a", 5);
    write_file(folder / "лес 森.bin", "longer than what replaces it");
    write_file(folder / "лес 森.bin", bytes);
    EXPECT_EQ(read_file(folder / "лес 森.bin"), bytes);
    EXPECT_EQ(entries(), 1);
    EXPECT_EQ(read_file(folder.write("empty", "")), "");
}

TEST_F(Files, ThatCannotBeReadAreNamed) {
    EXPECT_TRUE(fails_with([&] { read_file(folder / "absent.png"); }, {"absent.png", "cannot read"}));
    EXPECT_TRUE(fails_with([&] { read_file(folder.path()); }, {"cannot read"}));
    fs::resize_file(folder.write("vast", ""), (512 << 20) + 1);
    EXPECT_TRUE(fails_with([&] { read_file(folder / "vast"); }, {"vast", "512 MiB"}));
}

TEST_F(Files, ThatCannotBeWrittenAreNamedAndNothingIsLost) {
    folder.write("kept/inner", "old");
    EXPECT_TRUE(
        fails_with([&] { write_file(folder / "absent/out.png", "new"); }, {"out.png", "cannot write"}));
    EXPECT_TRUE(fails_with([&] { write_file(folder / "kept", "new"); }, {"kept", "cannot write"}));
    EXPECT_EQ(read_file(folder / "kept/inner"), "old");
    EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AreRewrittenThroughALinkWithTheirPermissions) {
    const fs::perms only_ours = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder.write("real", "old"), only_ours);
    fs::create_symlink("real", folder / "link");
    write_file(folder / "link", "new");
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(read_file(folder / "real"), "new");
    EXPECT_EQ(fs::status(folder / "real").permissions(), only_ours);
}

TEST_F(Files, AreFoundThroughBackslashesAndInAnotherCaseWithAWarning) {
    const fs::path hero = folder.write("Art/Hero.png", "");
    EXPECT_EQ(resolve("Art\\Hero.png"), hero);
    EXPECT_FALSE(fs::exists(resolve("Art/Villain.png")));
    EXPECT_TRUE(warnings.empty());
    EXPECT_EQ(resolve("art\\HERO.PNG"), hero);
    EXPECT_EQ(warnings.size(), 1);
    EXPECT_EQ(resolve_path(folder.path(), "art/hero.png", {}), hero);
}

TEST_F(Files, ThatDifferOnlyInCaseAreAmbiguousUnlessOneMatchesExactly) {
    folder.write("Hero.png", "");
    folder.write("HERO.png", "");
    EXPECT_EQ(resolve("Hero.png"), folder / "Hero.png");
    EXPECT_TRUE(fails_with([&] { resolve("hero.png"); }, {"Hero.png", "HERO.png"}));
}

TEST_F(Files, AreFoundInAnotherCaseInOtherAlphabets) {
    const fs::path trees = folder.write("Bäume/Łąka/Đường/Δάσος/Ёлки/Ծառ 木🌲.png", "");
    EXPECT_EQ(resolve("BÄUME/łĄKA/đƯỜNG/ΔΆΣΟΣ/ёЛКИ/ծԱՌ 木🌲.PNG"), trees);
    folder.write("ä×ā木\xc4", "");
    EXPECT_TRUE(fs::exists(resolve("Ä×Ā木\xc4")));
    for (const char* other : {"ö×ā木\xc4", "ä÷ā木\xc4", "ä×Ă木\xc4", "ä×ā林\xc4", "ä×ā木\xe4"}) {
        EXPECT_FALSE(fs::exists(resolve(other))) << other;
    }
}

} // namespace
} // namespace diorama::test
