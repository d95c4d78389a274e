#include "support/allocations.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"
#include "support/folder.hpp"
#include "support/primaries.hpp"

#include <diorama/imgui/backend.hpp>

#include <imgui.h>
#include <imgui_stdlib.h>

#include <functional>
#include <vector>

namespace diorama {
namespace {

using test::fails_with;
using test::green;
using test::red;
using test::same_picture;

/// Every draw as the triangles that ImGui gave, which is what its own backends draw.
void draw_as_triangles(const ImDrawData& data, Frame& frame) {
    for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
        std::vector<Vertex> vertices;
        for (const ImDrawVert& vertex : list->VtxBuffer) {
            const ImVec4 color = ImGui::ColorConvertU32ToFloat4(vertex.col);
            vertices.push_back({{vertex.pos.x, vertex.pos.y},
                                {vertex.uv.x, vertex.uv.y},
                                {color.x, color.y, color.z, color.w}});
        }
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImDrawIdx* first = list->IdxBuffer.Data + command.IdxOffset;
            const std::vector<std::uint32_t> indices(first, first + command.ElemCount);
            const ImVec4 clip = command.ClipRect;
            if (!indices.empty()) {
                frame.draw_triangles({vertices, indices, std::bit_cast<TextureId>(command.TextureId)}, {},
                                     {.space = Space::screen,
                                      .clip_rect = Rect(clip.x, clip.y, clip.z - clip.x, clip.w - clip.y)});
            }
        }
    }
}

void begin_panel() {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({200, 160});
    ImGui::Begin("Panel");
}

void some_widgets() {
    bool on = true;
    std::array color{0.2F, 0.5F, 0.9F, 0.6F};
    begin_panel();
    ImGui::TextUnformatted("Grüße, Ελλάδα, and a line too long for the panel");
    ImGui::Button("Press");
    ImGui::Checkbox("On", &on);
    ImGui::ColorPicker4("##color", color.data());
    ImGui::End();
}

DIORAMA_PICTURE_SUITE(ImGuiPictures);

TEST_P(ImGuiPictures, HaveRectanglesImagesAndTrianglesInTheirOrderAndClips) {
    Image texels({2, 1}, red);
    texels(1, 0) = green;
    void* texture = ImGuiBackend::texture(resources.add_texture(texels, Filter::nearest));
    ImGuiBackend backend(resources);
    Frame frame(resources, {.size = {8, 4}});
    frame.layers()[layer::debug].sort = Sort::y;
    backend.begin_frame(frame.output(), 0, {});
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.Flags = 0;
    list.AddRectFilled({0, 2}, {8, 4}, IM_COL32_WHITE);
    list.AddImage(texture, {0, 0}, {4, 3});
    list.AddImage(texture, {4, 0}, {6, 1}, {1, 0}, {0, 1});
    list.PushClipRect({7, 0}, {8, 3});
    list.AddTriangleFilled({-50, -50}, {90, 0}, {0, 90}, IM_COL32(0, 255, 0, 255));
    list.PopClipRect();
    backend.draw(frame);

    const std::array<std::string_view, 4> rows{"rrgggr.g", "rrgg...g", "rrggwwwg", "wwwwwwww"};
    Image expected({8, 4});
    for (int i = 0; i < 32; ++i) {
        const char letter = rows.at(i / 8)[i % 8];
        expected.pixels()[i] = std::array{red, green, Pixel{255, 255, 255, 255}, Pixel{}}.at(
            std::string_view("rgw.").find(letter));
    }
    EXPECT_TRUE(same_picture(render(frame), expected, within()));
}

TEST_P(ImGuiPictures, AreWhatImGuisOwnTrianglesGiveThoughMostAreSprites) {
    ImGuiBackend backend(resources, {.layer = layer::entities});
    Frame frame(resources, {.size = {220, 170}});
    for (int round = 0; round < 2; ++round) {
        frame.clear();
        backend.begin_frame(frame.output(), 0.1, {});
        some_widgets();
        backend.draw(frame);
    }
    const Image picture = render(frame);
    EXPECT_GT(renderer().stats().sprites, 30U) << "the letters";
    frame.clear();
    draw_as_triangles(*ImGui::GetDrawData(), frame);
    EXPECT_TRUE(same_picture(picture, render(frame), within(1)));
}

class ImGuiPanels : public ::testing::Test {
protected:
    /// Gives all the events at once, as one very slow frame would, and runs until they are used up.
    void play(std::vector<InputEvent> events, const std::function<void()>& widgets) {
        for (int calm = 0, frames = 0; calm < 2; calm = backend.busy() ? 0 : calm + 1) {
            ASSERT_LT(++frames, 1000);
            frame.clear();
            backend.begin_frame(frame.output(), 0.5, std::exchange(events, {}));
            begin_panel();
            widgets();
            ImGui::End();
            backend.draw(frame);
        }
    }

    static constexpr Vec2 first_widget{20, 38};

    Resources resources;
    ImGuiBackend backend{resources};
    Frame frame{resources, {.size = {300, 200}}};
};

TEST_F(ImGuiPanels, SeeEachClickWhereItWasMadeAndWithItsKeys) {
    std::string clicks;
    const auto button = [&] {
        if (ImGui::Button("Press")) {
            clicks += ImGui::GetIO().KeyShift ? "S" : "c";
        }
    };
    const ButtonEvent down{};
    const ButtonEvent up{.down = false};
    play({}, button);
    play({PointerEvent{first_widget}, down, up, KeyEvent{Key::left_shift}, down, up,
          KeyEvent{Key::left_shift, false}, down, up, PointerEvent{{280, 190}}, down, up},
         button);
    EXPECT_EQ(clicks, "cSc");
    EXPECT_FALSE(backend.wants_mouse());
    play({PointerEvent{first_widget}}, button);
    EXPECT_TRUE(backend.wants_mouse());
}

TEST_F(ImGuiPanels, TakeTypingInOrderAndShortcutsByTheLetterOnTheKey) {
    std::string text = "old";
    const auto field = [&] { ImGui::InputText("##text", &text); };
    play({}, field);
    // On a French keyboard the A is where an American one has its Q.
    play({PointerEvent{first_widget}, ButtonEvent{}, ButtonEvent{.down = false}, KeyEvent{Key::left_ctrl},
          KeyEvent{Key::q, true, U'a'}, KeyEvent{Key::q, false, U'a'}, KeyEvent{Key::left_ctrl, false},
          TextEvent{"néxx"}, KeyEvent{Key::backspace}, KeyEvent{Key::backspace, false},
          KeyEvent{Key::backspace}, KeyEvent{Key::backspace, false}, TextEvent{"w"}},
         field);
    EXPECT_EQ(text, "néw");
    EXPECT_TRUE(backend.wants_keyboard());
}

TEST_F(ImGuiPanels, GrowWithTheDisplaysScale) {
    float height = 0;
    const auto measure = [&] { height = ImGui::GetFrameHeight(); };
    play({}, measure);
    const float usual = height;
    const std::size_t bytes = resources.texture_bytes();
    frame.set_output({.size = {600, 400}, .scale = 2});
    play({}, measure);
    EXPECT_EQ(height, 2 * usual);
    frame.set_output({.size = {300, 200}});
    play({}, measure);
    EXPECT_EQ(height, usual);
    EXPECT_EQ(resources.texture_bytes(), bytes);
}

TEST_F(ImGuiPanels, GoOnAfterAFrameThatWasLeftHalfWay) {
    backend.begin_frame(frame.output(), 0, {});
    begin_panel();
    ImGui::PushID(1);
    bool drawn = false;
    play({}, [&] { drawn = true; });
    EXPECT_TRUE(drawn);
    EXPECT_TRUE(fails_with([&] { backend.draw(frame); }, {"begin_frame"}));
    EXPECT_TRUE(fails_with([&] { backend.begin_frame(); }, {"no App"}));
}

TEST_F(ImGuiPanels, AllocateNothingInASteadyFrame) {
    const auto run = [&] {
        frame.clear();
        backend.begin_frame(frame.output(), 0.1, {});
        some_widgets();
        backend.draw(frame);
    };
    for (int round = 0; round < 4; ++round) {
        run();
    }
    EXPECT_EQ(test::count_allocations(run), 0U);
}

TEST(ImGuiFonts, ThatAreNoFontsAreRefusedByName) {
    Resources resources;
    const test::Folder folder;
    for (const char* bytes : {"", "These are words, and there are enough of them for a header."}) {
        const auto file = folder.write("notes.ttf", bytes);
        EXPECT_TRUE(fails_with([&] { const ImGuiBackend backend(resources, {.font = file}); },
                               {"notes.ttf", "not a TrueType"}));
    }
    EXPECT_TRUE(fails_with([&] { const ImGuiBackend backend(resources, {.font_size = 0}); }, {"font_size"}));
}

} // namespace
} // namespace diorama
