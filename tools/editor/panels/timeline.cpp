#include "document/keys.hpp"
#include "panels/panels.hpp"
#include "panels/rows.hpp"
#include "panels/value_widgets.hpp"

#include <diorama/scene/settings_tables.hpp>
#include <diorama/scene/tween_fields.hpp>

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace diorama::editor {
namespace {

/// Which seconds the lanes show, and where.
struct Ruler {
    double start = 0;
    double span = 4;
    float left = 0;
    float width = 1;

    [[nodiscard]] float x(double time) const {
        return left + static_cast<float>(std::clamp((time - start) / span, -1.0, 2.0)) * width;
    }
    [[nodiscard]] double time(float at) const { return start + (at - left) / width * span; }

    /// Seconds between two numbers: 1, 2 or 5 times a power of ten, with room to read them.
    [[nodiscard]] double tick() const {
        const double least = span / width * ImGui::GetFontSize() * 4;
        const double power = std::pow(10.0, std::floor(std::log10(least)));
        return power * (power >= least ? 1 : power * 2 >= least ? 2 : power * 5 >= least ? 5 : 10);
    }

    /// The moment under the mouse, on a tenth of a tick unless Alt is held.
    [[nodiscard]] double pointed() const {
        const double step = ImGui::GetIO().KeyAlt ? 0.001 : tick() / 10;
        return std::max(std::round(std::round(time(ImGui::GetMousePos().x) / step) * step * 1e4) / 1e4, 0.0);
    }
};

std::vector<std::string> keyable_properties(const Document& document, Entity entity) {
    std::vector<std::string> names;
    for (const auto& type : document.scene().types().all()) {
        for (const Field& field : type->fields) {
            if (can_be_keyed(field.type) &&
                (type->name == "transform" || document.draft().has(entity, {type->name}))) {
                names.push_back(type->name + '.' + field.name);
            }
        }
    }
    return names;
}

std::string track_title(const std::string& property) {
    std::string title = title_of(property);
    std::ranges::replace(title, '.', ' ');
    return title;
}

void seek(Document& document, double time) {
    try {
        document.pause();
        document.seek(time);
    } catch (const Error& error) {
        document.report(error);
    }
}

} // namespace

class Timeline::Tracks {
public:
    bool wants_delete = false;

    void draw(Document& document) {
        Edits edits(document);
        edits_ = &edits;
        entity_ = document.selection().primary();
        tweens_ = entity_ ? tweens_of(document, entity_) : std::vector<Tween>();
        if (const SceneDraft::Id id = document.draft().id(entity_); std::exchange(shown_, id) != id) {
            chosen_.reset();
            fit();
        }
        if (chosen_ &&
            (chosen_->tween >= tweens_.size() || chosen_->key >= tweens_[chosen_->tween].keys.size())) {
            chosen_.reset();
        }
        draw_transport();
        if (chosen_) {
            draw_chosen_key();
        }
        draw_lanes();
        wants_delete = chosen_ && ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
        if (wants_delete && !ImGui::IsAnyItemActive() &&
            ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Delete), false)) {
            delete_chosen();
        }
    }

private:
    struct Chosen {
        std::size_t tween = 0;
        std::size_t key = 0;
        friend bool operator==(Chosen, Chosen) = default;
    };

    [[nodiscard]] Document& document() const { return edits_->document; }

    void fit() {
        double last = 0;
        for (const Tween& tween : tweens_) {
            last = std::max(last, tween.keys.empty() ? 0 : tween.keys.back().time);
        }
        ruler_.start = 0;
        ruler_.span = std::clamp(last * 1.25, 4.0, longest);
    }

    void delete_chosen() {
        edits_->apply("Delete a key", [&] { delete_key(document(), entity_, chosen_->tween, chosen_->key); });
        chosen_.reset();
    }

    void move_chosen(double time) {
        edits_->apply("Move a key", [&] {
            chosen_->key = move_key(document(), entity_, chosen_->tween, chosen_->key, time);
        });
    }

    /// Keys a property at the playhead, and chooses that key.
    void add(const std::string& property) {
        seek(document(), std::round(document().time() * 1000) / 1000);
        edits_->apply("Add a key", [&] {
            add_key(document(), entity_, property);
            std::vector<Tween> now = tweens_of(document(), entity_);
            const auto tween = std::ranges::find(now.rbegin(), now.rend(), property, &Tween::property);
            chosen_ = {static_cast<std::size_t>(now.rend() - tween - 1),
                       put_key(*tween, {document().time()})};
        });
    }

    void draw_transport() {
        Document& edited = document();
        const float em = ImGui::GetFontSize();
        if (ImGui::Button(edited.playing() ? "Pause###play" : "Play###play", {em * 3.6F, 0})) {
            edited.playing() ? edited.pause() : edited.play();
        }
        ImGui::SameLine();
        ImGui::BeginDisabled(edited.stopped());
        if (ImGui::Button("Stop", {em * 3.6F, 0})) {
            edited.stop();
        }
        ImGui::EndDisabled();
        ImGui::SameLine();
        ImGui::SetNextItemWidth(em * 4.6F);
        if (double time = edited.time();
            ImGui::DragScalar("##time", ImGuiDataType_Double, &time, 0.01F, nullptr, nullptr, "%.2f s")) {
            seek(edited, std::min(time, longest));
        }
    }

    void draw_chosen_key() {
        const float em = ImGui::GetFontSize();
        Tween tween = tweens_[chosen_->tween];
        TweenKey& key = tween.keys[chosen_->key];
        // On the same line if there is room.
        ImGui::SameLine(0, em * 1.5F);
        if (ImGui::GetContentRegionAvail().x < em * 32) {
            ImGui::NewLine();
        }
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("Key");
        ImGui::SameLine();
        if (double time = key.time; edit_numbers({&time, 1}, 0.01, {0, longest}, 0, em * 3)) {
            move_chosen(time);
        }
        show_help("Its time, in seconds");
        ImGui::SameLine();
        const IdScope id("key");
        bool changed = edit_key_value(
            document().scene(), find_field(document().scene().types(), tween.property), key.value, em * 10);
        for (const Field& field : std::span(tween_table().fields).subspan(1)) {
            const IdScope own(field.name);
            FieldValue value = field.get(&tween);
            ImGui::SameLine();
            changed = edit_value(document().scene(), field, value, {.width = em * 6.8F}) || changed;
            show_help(field.help);
            field.set(&tween, value);
        }
        if (changed) {
            tweens_[chosen_->tween] = tween;
            edits_->apply("Edit a tween", [&] { set_tweens(document(), entity_, tweens_); });
        }
        if (square_button(glyph::cross, "Delete the key")) {
            delete_chosen();
        }
    }

    /// An item over the lanes' width, on the present line. Returns its rectangle.
    ImRect lane(const char* id) const {
        const float margin = ImGui::GetFontSize() / 2;
        ImGui::SameLine(names_width());
        ImGui::InvisibleButton(id, {ruler_.width + 2 * margin, ImGui::GetFrameHeight()});
        return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    }

    [[nodiscard]] static float names_width() {
        return std::min(ImGui::GetFontSize() * 12, ImGui::GetWindowWidth() * 0.4F);
    }

    void draw_ruler() {
        ImGui::BeginDisabled(!entity_);
        if (ImGui::Button("Animate a field", {names_width() - ImGui::GetStyle().ItemSpacing.x, 0})) {
            ImGui::OpenPopup("animate");
        }
        ImGui::EndDisabled();
        const ImRect box = lane("ruler");
        if (ImGui::IsItemActive() && (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0)) {
            seek(document(), ruler_.pointed());
        }
        ImGui::SetItemUsingMouseWheel();
        if (const float wheel = ImGui::IsItemHovered() ? ImGui::GetIO().MouseWheel : 0; wheel != 0) {
            const double under = ruler_.time(ImGui::GetMousePos().x);
            const double span = std::clamp(ruler_.span * std::pow(0.8, wheel), 0.1, longest);
            ruler_.start = std::max(under - (under - ruler_.start) * span / ruler_.span, 0.0);
            ruler_.span = span;
        }
        ImDrawList& paint = *ImGui::GetWindowDrawList();
        const double tick = ruler_.tick();
        for (auto i = static_cast<int>(std::ceil(ruler_.start / tick));
             (i + 0.3) * tick < ruler_.start + ruler_.span; ++i) {
            const float x = std::round(ruler_.x(i * tick));
            paint.AddRectFilled({x, box.Min.y}, {x + 1, ImGui::GetWindowPos().y + ImGui::GetWindowHeight()},
                                ImGui::GetColorU32(ImGuiCol_Separator, 0.6F));
            paint.AddText({x + 4, box.Min.y + ImGui::GetStyle().FramePadding.y},
                          ImGui::GetColorU32(ImGuiCol_TextDisabled), fmt::format("{:g}", i * tick).c_str());
        }
        if (ImGui::BeginPopup("animate")) {
            if (const auto property =
                    choose_word(keyable_properties(document(), entity_), false, track_title)) {
                add(*property);
            }
            ImGui::EndPopup();
        }
    }

    [[nodiscard]] std::optional<std::size_t> key_under_mouse(const Tween& tween) const {
        const auto distance = [&](const TweenKey& key) {
            return std::abs(ruler_.x(key.time) - ImGui::GetMousePos().x);
        };
        const auto nearest = std::ranges::min_element(tween.keys, {}, distance);
        const bool near = nearest != tween.keys.end() && distance(*nearest) < ImGui::GetFontSize() * 0.6F;
        return near ? std::optional<std::size_t>(nearest - tween.keys.begin()) : std::nullopt;
    }

    void paint_keys(std::size_t index, const ImRect& box) const {
        const Tween& tween = tweens_[index];
        ImDrawList& paint = *ImGui::GetWindowDrawList();
        const float y = std::round(box.GetCenter().y);
        const float radius = std::round(ImGui::GetFontSize() * 0.4F);
        paint.PushClipRect(box.Min, box.Max, true);
        paint.AddRectFilled(box.Min, box.Max, ImGui::GetColorU32(ImGuiCol_FrameBg, 0.6F),
                            ImGui::GetStyle().FrameRounding);
        if (!tween.keys.empty()) {
            const float last = ruler_.x(tween.keys.back().time);
            paint.AddRectFilled({ruler_.x(tween.keys.front().time), y - 1}, {last, y + 1},
                                ImGui::GetColorU32(ImGuiCol_TextDisabled));
            paint.AddRectFilled({last, y - 1}, {tween.loop == Loop::once ? last : box.Max.x, y + 1},
                                ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.25F));
        }
        for (std::size_t i = 0; i < tween.keys.size(); ++i) {
            const float x = std::round(ruler_.x(tween.keys[i].time));
            paint.AddQuadFilled({x, y - radius}, {x + radius, y}, {x, y + radius}, {x - radius, y},
                                chosen_ == Chosen{index, i} ? key_color : ImGui::GetColorU32(ImGuiCol_Text));
        }
        paint.PopClipRect();
    }

    void draw_track(std::size_t index) {
        const IdScope id(index);
        const Tween& tween = tweens_[index];
        const float room = names_width() - ImGui::GetFrameHeight() - 2 * ImGui::GetStyle().ItemSpacing.x;
        ImGui::Dummy({room, ImGui::GetFrameHeight()});
        ImGui::RenderTextClipped(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                 track_title(tween.property).c_str(), nullptr, nullptr, {0, 0.5F});
        if (square_button("+", "Add a key at the playhead")) {
            add(tween.property);
        }
        const ImRect box = lane("lane");
        if (ImGui::IsItemActivated()) {
            const std::optional<std::size_t> key = key_under_mouse(tween);
            chosen_ = key ? std::optional(Chosen{index, *key}) : std::nullopt;
            seek(document(), key ? tween.keys[*key].time : ruler_.pointed());
            if (!key && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
                add(tween.property);
            }
        } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left) &&
                   ruler_.pointed() != document().time()) {
            if (chosen_) {
                move_chosen(ruler_.pointed());
            }
            seek(document(), ruler_.pointed());
        }
        paint_keys(index, box);
    }

    void draw_lanes() {
        ImGui::BeginChild("lanes");
        const float em = ImGui::GetFontSize();
        ruler_.left = ImGui::GetCursorScreenPos().x + names_width() + em / 2;
        ruler_.width = std::max(ImGui::GetContentRegionAvail().x - names_width() - em, 1.0F);
        draw_ruler();
        for (std::size_t i = 0; i < tweens_.size(); ++i) {
            draw_track(i);
        }
        if (tweens_.empty()) {
            ImGui::SetCursorPosX(names_width() + em);
            show_hint(entity_
                          ? "Animate a field, move the playhead, and change the field: each change is a key."
                          : "Select an entity to see its tweens.");
        }
        if (const double time = document().time();
            time >= ruler_.start && time <= ruler_.start + ruler_.span) {
            const float x = std::round(ruler_.x(time));
            const float top = ImGui::GetWindowPos().y;
            const ImU32 color = ImGui::GetColorU32(ImGuiCol_CheckMark);
            ImGui::GetWindowDrawList()->AddRectFilled({x, top}, {x + 1, top + ImGui::GetWindowHeight()},
                                                      color);
            ImGui::GetWindowDrawList()->AddTriangleFilled({x - em / 3, top}, {x + 1 + em / 3, top},
                                                          {x + 0.5F, top + em / 2}, color);
        }
        ImGui::EndChild();
    }

    static constexpr double longest = 3600; ///< Seconds.

    Ruler ruler_;
    SceneDraft::Id shown_ = 0;
    std::optional<Chosen> chosen_;

    // For one frame.
    Edits* edits_ = nullptr;
    Entity entity_;
    std::vector<Tween> tweens_;
};

Timeline::Timeline() : tracks_(std::make_unique<Tracks>()) {}
Timeline::~Timeline() = default;

void Timeline::draw(Document& document) {
    tracks_->draw(document);
}

bool Timeline::wants_delete() const {
    return tracks_->wants_delete;
}

} // namespace diorama::editor
