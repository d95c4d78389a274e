#include "io/json.hpp"
#include "support/errors.hpp"

#include <nlohmann/json.hpp>

namespace diorama::test {

using namespace internal;

namespace {

auto parsing(const std::string& text) {
    return [text] { io::parse_json(text, "a.json"); };
}

TEST(Json, KeepsValuesAndTheOrderOfKeys) {
    const std::string text = R"({"z":[1,-2,0.5,null,true],"a":{"":"é"},"m":[]})";
    EXPECT_EQ(io::parse_json(text, "").dump(), text);
}

TEST(Json, SkipsAByteOrderMarkAndComments) {
    EXPECT_EQ(io::parse_json("\xef\xbb\xbf// one\r\n{ /* two */ \"a\": \"//\" } // three", "").dump(),
              R"({"a":"//"})");
}

TEST(Json, CountsColumnsInCharactersAsAnEditorDoes) {
    EXPECT_TRUE(fails_with(parsing("{\r\n\"é\": ?}"), {"a.json: line 2, column 6", "not valid JSON"}));
    EXPECT_TRUE(fails_with(parsing("\xef\xbb\xbf{]"), {"line 1, column 2"}));
}

TEST(Json, RefusesWhatIsCutShortOrGoesOn) {
    EXPECT_TRUE(fails_with(parsing(""), {"end of input"}));
    EXPECT_TRUE(fails_with(parsing("{\"a\": [1,"), {"end of input"}));
    EXPECT_TRUE(fails_with(parsing("{} {}"), {"column 4"}));
    EXPECT_TRUE(fails_with(parsing(std::string("{}\0{}", 5)), {"column 3"}));
}

TEST(Json, RefusesAKeyThatIsGivenTwoValues) {
    EXPECT_EQ(io::parse_json(R"({"a": [1], "a": [1], "b": 2})", "").dump(), R"({"a":[1],"b":2})");
    EXPECT_TRUE(
        fails_with(parsing("{\"a\": 1,\n\"b\": {\"a\": 1},\n\"a\": 2}"), {"line 3", "\"a\"", "twice"}));
}

TEST(Json, RefusesNumbersThatAreNotFinite) {
    EXPECT_TRUE(fails_with(parsing("[1e999]"), {"1e999", "not finite"}));
    EXPECT_TRUE(fails_with(parsing("[NaN]"), {"column 2", "finite"}));
    EXPECT_TRUE(fails_with(parsing("[-Infinity]"), {"finite"}));
}

TEST(Json, PointsOutATrailingComma) {
    EXPECT_TRUE(fails_with(parsing("{\"a\": 1,\r\n}"), {"line 2", "remove the comma"}));
    EXPECT_TRUE(fails_with(parsing("[1,]"), {"remove the comma"}));
}

TEST(Json, NestsAsDeepAsTheLimitAndNoDeeper) {
    EXPECT_TRUE(io::parse_json(std::string(256, '[') + std::string(256, ']'), "").is_array());
    EXPECT_TRUE(fails_with(parsing(std::string(100'000, '[')), {"column 257", "limit of 256"}));
}

} // namespace
} // namespace diorama::test
