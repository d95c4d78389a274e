#pragma once

#include <glslang/SPIRV/GLSL.std.450.h>
#include <glslang/SPIRV/spirv.hpp>

#include <cstdint>

/// The part of SPIR-V that every backend runs. A shader that needs more is refused when it is loaded.
namespace diorama::internal::shader {

/// The most numbers in any one type, and in all the variables of Function and Private storage together.
inline constexpr std::uint32_t most_variable_words = 16384;

/// The most numbers in all the values that a shader makes, stores or carries into a block, counted once each.
inline constexpr std::uint32_t most_numbers_handled = 1 << 20;

/// For an instruction inside the function. Images are 2D, of floats, with one level and no layers.
constexpr bool runs_everywhere(spv::Op op) {
    using namespace spv;
    const auto within = [op](Op first, Op last) { return op >= first && op <= last; };
    return op == OpNop || op == OpUndef || op == OpLine || op == OpNoLine || op == OpExtInst ||
           op == OpVariable || within(OpLoad, OpCopyMemory) || within(OpAccessChain, OpInBoundsAccessChain) ||
           within(OpVectorExtractDynamic, OpTranspose) ||
           within(OpImageSampleImplicitLod, OpImageSampleExplicitLod) ||
           within(OpImageSampleProjImplicitLod, OpImageSampleProjExplicitLod) ||
           within(OpImageFetch, OpImageGather) || op == OpImage || op == OpImageQuerySizeLod ||
           op == OpImageQueryLevels || within(OpConvertFToU, OpConvertUToF) || op == OpBitcast ||
           within(OpSNegate, OpSMulExtended) || within(OpAny, OpIsInf) ||
           within(OpLogicalEqual, OpFUnordGreaterThanEqual) || within(OpShiftRightLogical, OpBitCount) ||
           within(OpDPdx, OpFwidthCoarse) || within(OpPhi, OpReturn) || op == OpUnreachable;
}

/// For an OpExtInst of GLSL.std.450, which is the only set.
constexpr bool runs_everywhere(GLSLstd450 function) {
    return function > GLSLstd450Bad && function < GLSLstd450Count && function != GLSLstd450IMix &&
           function != GLSLstd450PackDouble2x32 && function != GLSLstd450UnpackDouble2x32 &&
           (function < GLSLstd450InterpolateAtCentroid || function > GLSLstd450InterpolateAtOffset);
}

} // namespace diorama::internal::shader
