#pragma once

#include "shader/program.hpp"

#include <array>
#include <string_view>

namespace diorama::internal::shader {

/// A name whose value Diorama supplies.
struct StandardInput {
    std::string_view name;
    Given given;
    std::string_view types; ///< That it may be declared as, each between spaces. Undeclared, it is the first.
    bool in_prelude = false;
};

inline constexpr std::array<StandardInput, 15> standard_inputs{{
    {"dio_Time", Given::time, " float "},
    {"dio_Resolution", Given::resolution, " vec2 vec3 vec4 ivec2 "},
    {"love_ScreenSize", Given::resolution, " vec4 vec3 vec2 "},
    {"dio_PassIndex", Given::pass_index, " int uint float "},
    {"dio_Step", Given::step, " int uint float "},
    {"dio_Input", Given::first_input, " sampler2D "},
    {"dio_SceneBelow", Given::scene_below, " sampler2D "},
    {"dio_Depth", Given::depth, " sampler2D "},
    {"dio_Normal", Given::normal, " sampler2D "},
    {"dio_Emission", Given::emission, " sampler2D "},
    {"dio_PixelOffset", Given::pixel_offset, " vec2 ", true},
    {"MainTex", Given::own, " sampler2D ", true},
    {"dio_Custom", Given::none, " vec4 ", true},
    {"VaryingColor", Given::none, " vec4 ", true},
    {"VaryingTexCoord", Given::none, " vec4 ", true},
}};

constexpr const StandardInput* find_input(std::string_view name) {
    for (const StandardInput& input : standard_inputs) {
        if (input.name == name) {
            return &input;
        }
    }
    return nullptr;
}

constexpr Given given_to(std::string_view name) {
    const StandardInput* input = find_input(name);
    return input != nullptr ? input->given : Given::none;
}

} // namespace diorama::internal::shader
