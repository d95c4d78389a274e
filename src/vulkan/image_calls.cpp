#include "vulkan/image_calls.hpp"

#include "vulkan/linking.hpp"

#include <diorama/core/error.hpp>

#include <bit>

namespace diorama::internal::vulkan {
namespace {

using Id = std::uint32_t;

/// In the order of image_functions.
enum class Function : std::uint8_t { sample, project, fetch, gather, size };

class Rewriter {
public:
    Rewriter(SpirvModule& program, const std::map<Id, std::uint32_t>& images) : program_(program) {
        for (const auto& [variable, index] : images) {
            // The first image is the draw's own, and so is `lone` when it is not on the pages.
            const Id image = program.add_value(spv::OpVariable, image_, {spv::StorageClassUniformConstant});
            program.decorate(image, spv::DecorationDescriptorSet, index == 0 ? 0 : 1);
            program.decorate(image, spv::DecorationBinding, 1 + index);
            const Id how = program.add_value(spv::OpSpecConstant, uint_, {0});
            program.decorate(how, spv::DecorationSpecId, first_image_constant + index);
            arguments_[variable] = {image, program.add_value(spv::OpConstant, int_, {index}), how};
        }
        declare(Function::sample, vec4_, {image_, int_, uint_, vec2_, ivec2_});
        declare(Function::project, vec4_, {image_, int_, uint_, vec3_, ivec2_});
        declare(Function::fetch, vec4_, {image_, int_, uint_, ivec2_});
        declare(Function::gather, vec4_, {image_, int_, uint_, vec2_, ivec2_, int_});
        declare(Function::size, ivec2_, {int_});
    }

    void rewrite() {
        for (Instruction& instruction : program_.functions) {
            if (!replace(instruction.op, instruction.operands)) {
                code_.push_back(std::move(instruction));
            }
        }
        program_.functions = std::move(code_);
        for (auto& [op, operands] : program_.globals) {
            if (op == spv::OpDecorate && arguments_.contains(operands[0])) {
                op = spv::OpNop;
            }
        }
    }

private:
    void declare(Function function, Id result, Words parameters) {
        parameters.insert(parameters.begin(), result);
        const Id id = functions_[static_cast<std::size_t>(function)] = program_.new_id();
        program_.share(id, image_functions[static_cast<std::size_t>(function)], spv::LinkageTypeImport);
        code_.push_back(
            {spv::OpFunction, {result, id, 0, program_.add_type(spv::OpTypeFunction, parameters)}});
        for (const Id type : std::span(parameters).subspan(1)) {
            code_.push_back({spv::OpFunctionParameter, {type, program_.new_id()}});
        }
        code_.push_back({spv::OpFunctionEnd, {}});
    }

    Id emit(spv::Op op, Id type, Words operands) {
        operands.insert(operands.begin(), {type, program_.new_id()});
        return code_.emplace_back(Instruction{op, std::move(operands)}).operands[1];
    }

    /// `words` are an image instruction's: its type, its result and its image come first.
    void call(Function function, const Words& words, const Words& more) {
        Words operands{words[0], words[1], functions_[static_cast<std::size_t>(function)]};
        const Words& image = arguments_.at(words[2]);
        operands.insert(operands.end(), image.begin(), image.end());
        operands.insert(operands.end(), more.begin(), more.end());
        code_.push_back({spv::OpFunctionCall, std::move(operands)});
    }

    /// From the image operands that start at `mask_at`. Levels and gradients do not matter without mipmaps.
    Id offset(const Words& words, std::size_t mask_at) {
        const std::uint32_t mask = mask_at < words.size() ? words[mask_at] : 0;
        if ((mask & spv::ImageOperandsConstOffsetsMask) != 0) {
            throw Error("textureGatherOffsets is not supported");
        }
        if ((mask & (spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask)) == 0) {
            return no_offset_;
        }
        const int before = std::popcount(mask & (spv::ImageOperandsConstOffsetMask - 1)) +
                           ((mask & spv::ImageOperandsGradMask) != 0 ? 1 : 0);
        // A sum takes integers of either signedness.
        return emit(spv::OpIAdd, ivec2_, {words[mask_at + 1 + before], no_offset_});
    }

    /// A coordinate may have more components than are read.
    Id uv(const Words& words) { return emit(spv::OpVectorShuffle, vec2_, {words[3], words[3], 0, 1}); }

    bool replace(spv::Op op, const Words& words) {
        const bool names_image = op == spv::OpLoad || op == spv::OpCopyObject ||
                                 (op >= spv::OpSampledImage && op <= spv::OpImageQuerySamples);
        if (!names_image || !arguments_.contains(words[2])) {
            return false;
        }
        switch (op) {
        case spv::OpLoad:
        case spv::OpCopyObject:
        case spv::OpImage:
            arguments_[words[1]] = arguments_.at(words[2]);
            break;
        case spv::OpImageSampleImplicitLod:
        case spv::OpImageSampleExplicitLod:
            call(Function::sample, words, {uv(words), offset(words, 4)});
            break;
        case spv::OpImageSampleProjImplicitLod:
        case spv::OpImageSampleProjExplicitLod:
            call(Function::project, words,
                 {emit(spv::OpVectorShuffle, vec3_, {words[3], words[3], 0, 1, 2}), offset(words, 4)});
            break;
        case spv::OpImageFetch:
            call(Function::fetch, words, {emit(spv::OpIAdd, ivec2_, {words[3], offset(words, 4)})});
            break;
        case spv::OpImageGather:
            call(Function::gather, words,
                 {uv(words), offset(words, 5), emit(spv::OpIAdd, int_, {words[4], zero_})});
            break;
        default:
            query(op, words);
        }
        return true;
    }

    void query(spv::Op op, const Words& words) {
        if (op == spv::OpImageQuerySizeLod) {
            const Id size =
                emit(spv::OpFunctionCall, ivec2_,
                     {functions_[static_cast<std::size_t>(Function::size)], arguments_.at(words[2])[1]});
            code_.push_back({spv::OpIAdd, {words[0], words[1], size, no_offset_}});
        } else if (op == spv::OpImageQueryLevels) {
            code_.push_back({spv::OpCopyObject,
                             {words[0], words[1], program_.add_value(spv::OpConstant, words[0], {1})}});
        } else if (op == spv::OpImageQueryLod) {
            code_.push_back(
                {spv::OpCopyObject, {words[0], words[1], program_.add_value(spv::OpConstantNull, words[0])}});
        } else {
            throw Error("it reads an image in a way that a sampler2D does not allow");
        }
    }

    SpirvModule& program_;
    Id float_ = program_.add_type(spv::OpTypeFloat, {32});
    Id int_ = program_.add_type(spv::OpTypeInt, {32, 1});
    Id uint_ = program_.add_type(spv::OpTypeInt, {32, 0});
    Id vec2_ = program_.add_type(spv::OpTypeVector, {float_, 2});
    Id vec3_ = program_.add_type(spv::OpTypeVector, {float_, 3});
    Id vec4_ = program_.add_type(spv::OpTypeVector, {float_, 4});
    Id ivec2_ = program_.add_type(spv::OpTypeVector, {int_, 2});
    /// A pointer to a texture2D.
    Id image_ = program_.add_type(
        spv::OpTypePointer,
        {spv::StorageClassUniformConstant,
         program_.add_type(spv::OpTypeImage, {float_, spv::Dim2D, 0, 0, 0, 1, spv::ImageFormatUnknown})});
    Id zero_ = program_.add_value(spv::OpConstantNull, int_);
    Id no_offset_ = program_.add_value(spv::OpConstantNull, ivec2_);
    std::array<Id, image_functions.size()> functions_{};
    std::map<Id, Words> arguments_; ///< For each id that stands for an image: its variable, index and traits.
    std::vector<Instruction> code_;
};

} // namespace

void replace_images(SpirvModule& program, const std::map<std::uint32_t, std::uint32_t>& images) {
    Rewriter(program, images).rewrite();
}

} // namespace diorama::internal::vulkan
