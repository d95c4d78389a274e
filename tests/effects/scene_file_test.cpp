#include "fixture.hpp"
#include "io/scene_fixture.hpp"

namespace diorama::test {
namespace {

class ShadingInAFile : public SceneFileTest {
protected:
    ShadingInAFile() {
        folder.write("fx/turn.glsl",
                     "vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return (Texel(t, uv) * c).brga; }");
        folder.write("fx/all.glsl", R"(
            struct Lamp { vec2 at; float size; };
            uniform Lamp lamps[2]; uniform vec4 params[4]; uniform vec3 tints[2]; uniform mat2 turn;
            uniform float amount; uniform bool on; uniform vec4 tint; uniform Image map;
            vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) {
                return vec4(lamps[1].at.y + params[1].w, tints[1].g * turn[1].x, on ? amount * tint.b : 0.0, 1) *
                       Texel(map, uv).a;
            })");
    }

    Image picture(Scene& scene, Size size) {
        Frame frame(resources, {.size = size});
        scene.draw(frame);
        return Renderer().render(frame);
    }

    /// That it draws `expected`, and does again once saved and loaded, and then saves as the same text.
    void expect_to_draw(const std::string& members, const Image& expected) {
        Scene scene = parse(file_with(members));
        EXPECT_TRUE(same_picture(picture(scene, expected.size()), expected));
        Scene copy = parse(text_of(scene));
        EXPECT_TRUE(same_picture(picture(copy, expected.size()), expected));
        EXPECT_EQ(text_of(copy), text_of(scene));
    }

    static std::string dot(int x, const std::string& more) {
        return R"({"transform": {"position": [)" + std::to_string(x) +
               R"(, 0]}, "sprite": {"size": 1, "pivot": 0, "color": "#f00", )" + more + "}}";
    }
};

TEST_F(ShadingInAFile, AMaterialTakesEveryKindOfUniform) {
    expect_to_draw(R"("materials": {"all": {"shader": "fx\\all.glsl", "uniforms": {
            "lamps": [{"size": 3}, {"at": [0, 0.1]}], "params": [[0, 0, 0, 0], [0, 0, 0, 0.1]],
            "tints": ["#000", [0, 0.8, 0]], "turn": [[0, 0], [0.5, 0]], "amount": 0.6, "on": true,
            "tint": "#00F", "map": "art/hero.png"}}}, "entities": [)" +
                       dot(0, R"("material": "all")") + "]",
                   Image({1, 1}, {51, 102, 153, 255}));
}

TEST_F(ShadingInAFile, LayersHaveEffectsAndTheFrameHasPost) {
    expect_to_draw(R"("layers": [{"index": 2, "effect": {"passes": ["fx/turn.glsl"], "scope": "LAYER"}},
            {"name": "decals", "effect": {"passes": [{"shader": "Desaturate"}], "uniforms": {"strength": 0}}}],
            "post": [{"shader": "invert", "enabled": false}, "fx/turn.glsl"], "entities": [)" +
                       dot(0, R"("layer": 1)") + "," + dot(1, R"("layer": 2)") + "]",
                   sketch({"gb"}));
}

TEST_F(ShadingInAFile, ATextureIsACamerasPictureAndThatCameraLeavesTheScreenAlone) {
    const auto members = [](const std::string& camera) {
        return R"("textures": {"far": {"camera": "eye", "size": [1, 1]}}, "entities": [
            {"sprite": {"texture": "far", "pivot": 0}},
            {"name": "eye", "transform": {"position": [100.5, 0.5]}, "camera": {)" +
               camera + "}}," + dot(100, R"("layer": 1)") + "]";
    };
    expect_to_draw(members(""), sketch({"r.."}));
    expect_to_draw(members(R"("active": true)"), sketch({".r."}));
}

TEST_F(ShadingInAFile, MistakesAreNamedWithTheirPlace) {
    folder.write("fx/broken.glsl", "vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) {\n  return missing;\n}");
    const std::vector<std::array<std::string, 3>> cases{
        {R"("materials": {"m": {"shader": "outlin"}})", "materials.m.shader", R"(nearest is "outline")"},
        {R"("materials": {"m": {"shader": "fx/broken.glsl"}})", "broken.glsl: line 2", "missing"},
        {R"("materials": {"m": {"shader": "fx/gone.glsl"}})", "materials.m.shader", "gone.glsl"},
        {R"("materials": {"m": {"shader": "blur"}})", "materials.m.shader", "not a material"},
        {R"("materials": {"m": {"shader": "outline", "uniforms": {"width": "#fff"}}})", "m.uniforms.width",
         "float"},
        {R"("materials": {"m": {"shader": "outline", "uniforms": {"color": "#ggg"}}})", "uniforms.color",
         "#rrggbb"},
        {R"("materials": {"m": {"shader": "fx/all.glsl", "uniforms": {"params": [[1, 2, 3, 4], [1]]}}})",
         "uniforms.params[1]", "as long as"},
        {R"("layers": [{"index": 1, "effect": {"passes": ["blur", "fog"], "uniforms": {"radious": 1}}}])",
         "layers[0].effect.uniforms.radious", "no pass declares"},
        {R"("layers": [{"index": 1, "effect": {"scope": "above"}}])", "effect.scope", "below"},
        {R"("post": ["invert", {"uniforms": {}}])", "post[1]", "needs a shader"},
        {R"("post": [3])", "post[0]", "built-in"},
        {R"("textures": {"t": {"camera": "eye"}})", "textures.t", "size"},
        {R"("textures": {"t": {"camera": "eye", "size": 4, "file": "art/hero.png"}})", "textures.t",
         "not both"},
        {R"("textures": {"t": {"camera": "eye", "size": 20000}})", "textures.t.size", "16384"},
        {R"("textures": {"t": {"camera": "eye", "size": 4}})", "textures.t.camera", "eye"},
        {R"("textures": {"t": {"camera": "eye", "size": 4}}, "entities": [{"name": "eye"}])",
         "textures.t.camera", "no camera"}};
    for (const auto& [members, place, cause] : cases) {
        EXPECT_TRUE(refuses(file_with(members), {"level.json", place, cause}));
    }
}

TEST_F(ShadingInAFile, AShaderThatIsInNoFileCannotBeSaved) {
    Scene scene(resources);
    scene.post().push_back({Shader::compile("vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return c; }")});
    EXPECT_TRUE(fails_with([&] { text_of(scene); }, {"post[0].shader", "not loaded from a file"}));
}

} // namespace
} // namespace diorama::test
