#include "shader/front/words.hpp"

#include "shader/inputs.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

namespace diorama::internal::shader {

namespace {

constexpr std::string_view name_prefix = "dio_name_";
constexpr std::string_view call_prefix = "dio_call_";

/// Free for a shader's own use in the GLSL that LÖVE takes, or on the drivers that people use, and not
/// in 4.50.
constexpr std::string_view reserved_later =
    " active atomic_uint buffer centroid coherent common external filter fixed flat half image1D image2D "
    "image3D "
    "input interface main noperspective output partition patch precise readonly resource restrict sample "
    "sampler "
    "samplerShadow shared smooth subpassInput subroutine superp texture1D texture2D texture2DArray texture3D "
    "textureBuffer textureCube volatile writeonly ";

/// Functions that GLSL gained after 1.10, which older shaders define for themselves.
constexpr std::string_view built_in_later =
    " acosh asinh atanh bitCount cosh determinant fma frexp inverse isinf isnan ldexp modf outerProduct "
    "round "
    "roundEven sinh tanh texture texelFetch textureSize transpose trunc ";

constexpr std::string_view lacking = " ArrayImage CubeImage VolumeImage DepthImage DepthArrayImage "
                                     "DepthCubeImage VideoTexel sampler1D sampler3D "
                                     "samplerCube sampler2DArray sampler2DRect sampler2DShadow sampler2DMS "
                                     "samplerBuffer isampler2D usampler2D "
                                     "double dvec2 dvec3 dvec4 dmat2 dmat3 dmat4 ";

constexpr std::string_view lacking_calls =
    " textureGatherOffsets textureQueryLod interpolateAtCentroid interpolateAtSample interpolateAtOffset "
    "packDouble2x32 unpackDouble2x32 ";

/// One of the prelude's functions, and the names that call it.
struct Provided {
    std::string_view function;
    std::string_view names;
};

constexpr std::array<Provided, 4> provided{{
    {"Texel", " Texel texture texture2D "},
    {"texture2DLod", " texture2DLod "},
    {"gammaToLinear", " gammaToLinear gammaToLinearFast gammaToLinearPrecise "},
    {"linearToGamma", " linearToGamma linearToGammaFast linearToGammaPrecise "},
}};

/// The names of the functions that the shader declares.
std::set<std::string> own_functions(TokenSpan tokens) {
    std::set<std::string> names;
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (depth == 0 && i >= 2 && tokens[i] == "(" && tokens[i - 2].is_word()) {
            names.insert(tokens[i - 1].text);
        }
        depth += bracket_step(tokens[i]);
    }
    return names;
}

void respell_call(Token& word, const Files& files) {
    if (is_listed(word.text, lacking_calls)) {
        throw files.error(word.place, fmt::format("'{}' is not supported", word.text));
    }
    for (const Provided& entry : provided) {
        if (is_listed(word.text, entry.names)) {
            word.text = fmt::format("{}{}", call_prefix, entry.function);
            return;
        }
    }
}

} // namespace

void respell_words(Source& source) {
    const std::set<std::string> own = own_functions(source.tokens);
    for (std::size_t i = 0; i < source.tokens.size(); ++i) {
        Token& word = source.tokens[i];
        if (!word.is_word()) {
            continue;
        }
        const Token& next = source.tokens[std::min(i + 1, source.tokens.size() - 1)];
        if (next == "(" && !own.contains(word.text)) {
            respell_call(word, source.files);
        }
        if (word == "gl_FragCoord") {
            word.text = "dio_FragCoord";
        } else if (word.text.starts_with("gl_") || is_listed(word.text, lacking)) {
            throw source.files.error(word.place, fmt::format("'{}' is not supported", word.text));
        } else if (word.text.starts_with("tecs_") && find_input("dio_" + word.text.substr(5)) != nullptr) {
            word.text.replace(0, 4, "dio");
        } else if ((own.contains(word.text) && is_listed(word.text, built_in_later)) ||
                   // Before another word it is a qualifier, and means what it does in 4.50.
                   (is_listed(word.text, reserved_later) && !next.is_word())) {
            word.text.insert(0, name_prefix);
        }
    }
}

std::string as_written(std::string text) {
    for (const std::string_view prefix : {name_prefix, call_prefix}) {
        for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at)) {
            text.erase(at, prefix.size());
        }
    }
    return text;
}

} // namespace diorama::internal::shader
