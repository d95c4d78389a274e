// The one file that includes glslang.

#include "shader/front/compiler.hpp"

#include "shader/front/messages.hpp"
#include "shader/front/words.hpp"
#include "shader/inputs.hpp"
#include "shader/instructions.hpp"

#include <fmt/core.h>
#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <optional>

namespace diorama::internal::shader {

namespace {

/// One run of glslang, which owns the tree that it makes.
class Compilation {
public:
    Compilation() {
        shader_.setEnvInput(glslang::EShSourceGlsl, EShLangFragment, glslang::EShClientVulkan, 100);
        shader_.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
        shader_.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
        shader_.setEnvInputVulkanRulesRelaxed();
        shader_.setEnhancedMsgs();
        shader_.setGlobalUniformSet(0);
        shader_.setGlobalUniformBinding(0);
    }

    bool parse(std::string_view text, int version) {
        constexpr auto messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules |
                                                           EShMsgSuppressWarnings | EShMsgEnhanced);
        const char* start = text.data();
        const int length = static_cast<int>(text.size());
        shader_.setStringsWithLengths(&start, &length, 1);
        // What the prelude's layouts need of GLSL 3.30.
        shader_.setPreamble("#extension GL_ARB_shading_language_420pack : enable\n"
                            "#extension GL_ARB_separate_shader_objects : enable\n");
        program_.addShader(&shader_);
        return shader_.parse(GetDefaultResources(), version, ECoreProfile, true, false, messages) &&
               program_.link(messages);
    }

    std::string log() { return std::string(shader_.getInfoLog()) + program_.getInfoLog(); }
    glslang::TIntermediate& tree() { return *program_.getIntermediate(EShLangFragment); }

    std::vector<std::uint32_t> spirv() {
        std::vector<std::uint32_t> words;
        glslang::GlslangToSpv(tree(), words);
        return words;
    }

private:
    /// glslang fills its shared tables as it goes, so runs take turns.
    static std::mutex& turn() {
        static std::mutex mutex;
        [[maybe_unused]] static const bool started = glslang::InitializeProcess();
        return mutex;
    }

    std::scoped_lock<std::mutex> turn_{turn()};
    glslang::TShader shader_{EShLangFragment};
    glslang::TProgram program_;
};

/// The numbers in a type; a double, because nothing has limited it yet.
double numbers_in(const glslang::TType& type) {
    double count = type.isMatrix() ? type.getMatrixCols() * type.getMatrixRows() : type.getVectorSize();
    if (type.isStruct()) {
        count = 0;
        for (const glslang::TTypeLoc& member : *type.getStruct()) {
            count += numbers_in(*member.type);
        }
    }
    for (int i = 0; type.isArray() && i < type.getArraySizes()->getNumDims(); ++i) {
        count *= std::max(type.getArraySizes()->getDimSize(i), 1);
    }
    return count;
}

bool is_part_of_block(const glslang::TIntermTyped& node) {
    const glslang::TIntermBinary* part = node.getAsBinaryNode();
    return part == nullptr
               ? node.getBasicType() == glslang::EbtBlock
               : part->getOp() >= glslang::EOpIndexDirect && part->getOp() <= glslang::EOpIndexDirectStruct &&
                     is_part_of_block(*part->getLeft());
}

/// Finds what is too large to generate code for. Comparing arrays, or copying one out of the uniform block,
/// takes instructions for each element.
class SizeCheck : public glslang::TIntermTraverser {
public:
    void visitSymbol(glslang::TIntermSymbol* symbol) override {
        if (too_large == nullptr && symbol->getBasicType() != glslang::EbtBlock &&
            numbers_in(symbol->getType()) > most_variable_words) {
            too_large = symbol;
        }
    }

    bool visitBinary(glslang::TVisit /*visit*/, glslang::TIntermBinary* node) override {
        if (node->getOp() == glslang::EOpEqual || node->getOp() == glslang::EOpNotEqual) {
            spelled_out += numbers_in(node->getLeft()->getType());
        } else if (is_part_of_block(*node)) {
            // Only the last index of a chain is left in the sum.
            const glslang::TType& whole = node->getLeft()->getType();
            spelled_out += numbers_in(node->getType()) -
                           (whole.getBasicType() == glslang::EbtBlock ? 0 : numbers_in(whole));
        }
        return true;
    }

    const glslang::TIntermSymbol* too_large = nullptr;
    double spelled_out = 0;
};

/// Lists the uniform block's members, and fills in their initialisers.
class Reflector {
public:
    Reflector(Program& program, const Files& files) : program_(program), files_(files) {}

    void reflect(const glslang::TIntermSequence& globals) {
        const glslang::TType* block = nullptr;
        for (const TIntermNode* node : globals) {
            const glslang::TIntermSymbol& symbol = *node->getAsSymbolNode();
            const std::string_view name = symbol.getName();
            if (symbol.getBasicType() == glslang::EbtBlock) {
                block = &symbol.getType();
            } else if (name.starts_with(initialiser_prefix)) {
                initialisers_[name.substr(initialiser_prefix.size())] = &symbol.getConstArray();
            }
        }
        if (numbers_in(*block) > most_words || Layout(*block).size > most_words) {
            throw files_.error({},
                               fmt::format("the uniforms are past the limit of {} bytes; each element of an "
                                           "array takes at least 16",
                                           most_words * 4));
        }
        program_.defaults.resize(Layout(*block).size);
        add_members(*block, "", 0);
    }

private:
    /// By the rules of std140, in words.
    struct Layout {
        explicit Layout(const glslang::TType& type) {
            int size_bytes = 0;
            int stride_bytes = 0;
            const int alignment_bytes = glslang::TIntermediate::getBaseAlignment(
                type, size_bytes, stride_bytes, glslang::ElpStd140, false);
            alignment = alignment_bytes / 4;
            size = size_bytes / 4;
            stride = stride_bytes / 4;
        }

        std::uint32_t alignment;
        std::uint32_t size;
        std::uint32_t stride;
    };

    void add_members(const glslang::TType& type, const std::string& prefix, std::uint32_t offset) {
        for (const glslang::TTypeLoc& member : *type.getStruct()) {
            const std::string_view name = member.type->getFieldName();
            if (prefix.empty()) {
                const auto found = initialisers_.find(name);
                values_ = found == initialisers_.end() ? nullptr : found->second;
                next_value_ = 0;
            }
            const Layout layout(*member.type);
            offset = (offset + layout.alignment - 1) / layout.alignment * layout.alignment;
            add(*member.type, prefix + as_written(std::string(name)), offset);
            offset += layout.size;
        }
    }

    void add(const glslang::TType& type, const std::string& name, std::uint32_t offset) {
        if (type.isArrayOfArrays() || (type.isArray() && type.isStruct())) {
            const glslang::TType element(type, 0);
            for (int i = 0; i < type.getOuterArraySize(); ++i) {
                add(element, fmt::format("{}[{}]", name, i), offset + i * Layout(type).stride);
            }
        } else if (type.isStruct()) {
            add_members(type, name + ".", offset);
        } else {
            add_leaf(type, name, offset);
        }
    }

    void add_leaf(const glslang::TType& type, const std::string& name, std::uint32_t offset) {
        Uniform uniform{.name = name, .offset = offset, .given = given_to(name)};
        switch (type.getBasicType()) {
        case glslang::EbtFloat:
            break;
        case glslang::EbtInt:
            uniform.scalar = Scalar::integer;
            break;
        case glslang::EbtUint:
            uniform.scalar = Scalar::natural;
            break;
        case glslang::EbtBool:
            uniform.scalar = Scalar::boolean;
            break;
        default:
            throw files_.error({}, fmt::format("the type of the uniform '{}' is not supported", name));
        }
        uniform.rows = type.isMatrix() ? type.getMatrixRows() : type.getVectorSize();
        uniform.columns = type.isMatrix() ? type.getMatrixCols() : 1;
        uniform.column_stride = type.isMatrix() ? 4 : 0;
        uniform.elements = type.isArray() ? type.getOuterArraySize() : 0;
        uniform.element_stride = type.isArray() ? Layout(type).stride : 0;
        for (std::uint32_t element = 0; values_ != nullptr && element < std::max(uniform.elements, 1U);
             ++element) {
            for (std::uint32_t i = 0; i < uniform.columns * uniform.rows; ++i) {
                program_.defaults[offset + element * uniform.element_stride +
                                  i / uniform.rows * uniform.column_stride + i % uniform.rows] =
                    take_value(name);
            }
        }
        program_.uniforms.push_back(std::move(uniform));
    }

    std::uint32_t take_value(const std::string& name) {
        if (next_value_ >= values_->size()) {
            throw files_.error({}, fmt::format("the value of the uniform '{}' must be constant", name));
        }
        const glslang::TConstUnion& value = (*values_)[next_value_++];
        switch (value.getType()) {
        case glslang::EbtInt:
            return value.getIConst();
        case glslang::EbtUint:
            return value.getUConst();
        case glslang::EbtBool:
            return value.getBConst() ? 1 : 0;
        default:
            if (!(std::abs(value.getDConst()) <= std::numeric_limits<float>::max())) {
                throw files_.error({}, fmt::format("the value of the uniform '{}' is not finite", name));
            }
            return std::bit_cast<std::uint32_t>(static_cast<float>(value.getDConst()));
        }
    }

    Program& program_;
    const Files& files_;
    std::map<std::string_view, const glslang::TConstUnionArray*> initialisers_;
    const glslang::TConstUnionArray* values_ = nullptr; ///< The initialiser being read, number by number.
    int next_value_ = 0;
};

} // namespace

Program compile_translation(const Translation& translation, const Files& files) {
    // glslang's first use of GLSL 4.50 takes seven times as long as of 3.30, which most shaders keep to.
    std::optional<Compilation> compilation(std::in_place);
    if (!compilation->parse(translation.glsl, 330) && !compilation.emplace().parse(translation.glsl, 450)) {
        throw first_error(compilation->log(), translation, files);
    }
    TIntermNode& root = *compilation->tree().getTreeRoot();
    Program program;
    program.images = translation.images;
    // glslang lists every global variable in the root's last child.
    Reflector(program, files)
        .reflect(root.getAsAggregate()->getSequence().back()->getAsAggregate()->getSequence());

    SizeCheck check;
    root.traverse(&check);
    if (check.too_large != nullptr) {
        throw files.error(translation.place_of(check.too_large->getLoc().line),
                          fmt::format("'{}' is past the limit of {} numbers",
                                      as_written(check.too_large->getName().c_str()), most_variable_words));
    }
    if (check.spelled_out > most_instructions) {
        throw files.error({},
                          fmt::format("the shader is past the limit of {} instructions", most_instructions));
    }
    program.spirv = compilation->spirv();
    return program;
}

} // namespace diorama::internal::shader
