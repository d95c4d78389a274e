#include "document/keys.hpp"
#include "document/settings.hpp"
#include "editor/fixture.hpp"

#include <diorama/scene/settings_tables.hpp>
#include <diorama/scene/tween_fields.hpp>

#include <random>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;
using editor::Document;

/// Gives a document any of its commands, on any of its entities.
class Monkey {
public:
    Monkey(Document& document, unsigned seed) : document_(document), random_(seed) {}

    void edit() {
        all_.clear();
        list({});
        if (all_.empty()) {
            document_.create("first");
            return;
        }
        const std::vector some{any(all_), any(all_)};
        const Entity one = some.front();
        const Entity parent = below(2) == 0 ? Entity() : any(all_);
        std::vector<Entity> siblings = document_.scene().children(parent);
        siblings.emplace_back();
        const ComponentType& type = *any(document_.scene().types().all());
        const std::array<std::function<void()>, 16> commands{
            [&] { document_.create("new", parent, any(siblings)); },
            [&] { document_.rename(one, "name " + std::to_string(below(1000))); },
            [&] { document_.duplicate(some); },
            [&] { document_.remove(some); },
            [&] { document_.set_enabled(some, below(2) == 0); },
            [&] { document_.move(some, parent, any(siblings)); },
            [&] { document_.paste(document_.copy(some), parent, any(siblings)); },
            [&] { document_.add_component(some, type.name); },
            [&] { document_.remove_component(some, type.name); },
            [&] { document_.set_component_enabled(some, type.name, below(2) == 0); },
            [&] { set_a_field(some); },
            [&] { set_a_field(some); },
            [&] { set_a_field(some); },
            [&] { drag(one); },
            [&] { key(one); },
            [&] { set_a_setting(); }};
        try {
            any(commands)();
        } catch (const Error&) {
            document_.end_gesture();
        }
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    double number(std::size_t count) { return static_cast<double>(below(count)); }

    template <class List>
    typename List::value_type any(const List& list) {
        return list[below(list.size())];
    }

    void list(Entity parent) {
        for (const Entity child : document_.scene().children(parent)) {
            all_.push_back(child);
            list(child);
        }
    }

    FieldValue value_for(const Field& field) {
        const auto part = [&] { return (1 + number(8)) / 8; };
        if (field.type == FieldType::boolean || field.type == FieldType::choice) {
            return field.choices.empty() ? FieldValue(below(2) == 0) : number(field.choices.size());
        }
        return can_be_keyed(field.type) ? field_value(field.type, Rect{part(), part(), part(), part()})
                                        : FieldValue();
    }

    void set_a_field(const std::vector<Entity>& some) {
        std::vector<std::string> keys = document_.draft().keys(some.front());
        keys.emplace_back("transform");
        const ComponentType* type = document_.scene().types().find(any(keys));
        if (type != nullptr && !type->fields.empty()) {
            const Field field = any(type->fields);
            const FieldValue value = value_for(field);
            document_.set(some, type->name + '.' + field.name,
                          value.index() == 0 ? field.get(type->make().get()) : value);
        }
    }

    void drag(Entity entity) {
        document_.begin_gesture("Move");
        for (int i = 0; i < 3; ++i) {
            document_.set_transform(entity, {{number(200), number(100)}, degrees(number(90))});
        }
        below(4) == 0 ? document_.cancel_gesture() : document_.end_gesture();
    }

    void key(Entity entity) {
        document_.seek(number(4) / 16);
        editor::add_key(document_, entity, "transform.position");
        if (!editor::tweens_of(document_, entity).empty()) {
            below(2) == 0 ? editor::delete_key(document_, entity, 0, 0)
                          : static_cast<void>(editor::move_key(document_, entity, 0, 0, 0.5));
        }
    }

    void set_a_setting() {
        editor::Settings settings(document_);
        const View view = document_.scene().view();
        const Layer layer = std::as_const(document_.scene()).layers()[layer::entities];
        const Field field = any(layer_table().fields);
        const std::array<std::function<void()>, 5> commands{
            [&] { settings.set({"view"}, view_table(), &view, *view_table().find("y_up"), !view.y_up); },
            [&] {
                settings.set(settings.layer(layer::entities), layer_table(), &layer, field, value_for(field));
            },
            [&] { settings.append({"post"}, "\"invert\""); },
            [&] { settings.add({"materials"}, "paint", R"({"blend": "additive"})"); },
            [&] { document_.rename_setting(FieldType::texture, "grass", "lawn"); }};
        any(commands)();
    }

    Document& document_;
    std::mt19937 random_;
    std::vector<Entity> all_;
};

class Examples : public DocumentTest {
protected:
    static fs::path example(const std::string& name) { return DIORAMA_SOURCE_DIR "/examples/scenes/" + name; }
};

TEST_F(Examples, AreTheSameFileOnceRandomEditsAreAllUndone) {
    unsigned seed = 0;
    for (const char* name :
         {"prefabs.json", "camera_texture.json", "lake.json", "lights.json", "masks.json", "shapes.json"}) {
        SCOPED_TRACE(name);
        const std::string original = read_file(example(name));
        Document& edited = document.emplace(example(name), assets);
        const Image before = picture(scene());
        Monkey monkey(edited, ++seed);
        for (int i = 1; i <= 80; ++i) {
            monkey.edit();
            if (i % 20 == 0) {
                // The scene that followed the edits is the one that their file gives.
                edited.stop();
                SceneDraft afresh(edited.text(), edited.path(), assets);
                ASSERT_EQ(edited.draft().problems().size(), afresh.problems().size()) << edited.text();
                ASSERT_TRUE(same_picture(picture(scene()), picture(afresh.scene()))) << edited.text();
            }
        }
        const std::string last = edited.text();
        int steps = 0;
        for (; !edited.undo_name().empty(); ++steps) {
            edited.undo();
        }
        EXPECT_GT(steps, 20);
        EXPECT_EQ(edited.text(), original);
        EXPECT_FALSE(edited.dirty());
        EXPECT_TRUE(same_picture(picture(scene()), before));
        while (!edited.redo_name().empty()) {
            edited.redo();
        }
        EXPECT_EQ(edited.text(), last);
    }
    EXPECT_EQ(logged, std::vector<std::string>());
}

TEST_F(Examples, DrawTheSameWhenOpenedPlayedAndSavedElsewhere) {
    constexpr double moment = 0.3;
    const Output output{.size = {120, 68}};
    int count = 0;
    for (const auto& entry : fs::directory_iterator(example(""))) {
        if (entry.path().extension() != ".json") {
            continue;
        }
        SCOPED_TRACE(entry.path().filename());
        const auto loaded = [&](const fs::path& path) {
            Scene loaded_scene = load_scene(path, assets);
            loaded_scene.advance_to(moment, output);
            return picture(loaded_scene);
        };
        const Image expected = loaded(entry.path());
        Document& edited = document.emplace(entry.path(), assets);
        edited.update(0, output);
        edited.seek(2 * moment);
        edited.seek(moment);
        EXPECT_TRUE(same_picture(picture(scene()), expected));
        EXPECT_EQ(edited.text(), read_file(entry.path()));
        edited.save_as(folder / "copy.json");
        EXPECT_TRUE(same_picture(loaded(folder / "copy.json"), expected));
        ++count;
    }
    EXPECT_GT(count, 30);
}

} // namespace
} // namespace diorama::test
