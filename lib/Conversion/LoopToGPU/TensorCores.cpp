//===- TensorCores.cpp - Fragments as NVVM's registers --------------------===//

#include "TensorCores.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/TargetInfo/Gpu.h"

using namespace mlir;
using namespace selvage;

/// The fields of the struct `registers`, as a vector of `type`.
static Value joinRegisters(ImplicitLocOpBuilder &builder, Value registers,
                           Type type) {
  auto fields = cast<LLVM::LLVMStructType>(registers.getType()).getBody();
  SmallVector<Value> values;
  for (int64_t number = 0; number < std::ssize(fields); ++number)
    values.push_back(LLVM::ExtractValueOp::create(builder, registers, number));
  Value joined = vector::FromElementsOp::create(
      builder, VectorType::get(std::ssize(fields), fields.front()), values);
  return builder.createOrFold<LLVM::BitcastOp>(type, joined);
}

/// Splits a fragment into 32-bit registers. NVVM takes `f16` as
/// `vector<2xf16>`, `f32` as it is, and `bf16` and integers as `i32`. So 8 x
/// f16 is four pairs.
static SmallVector<Value> splitRegisters(ImplicitLocOpBuilder &builder,
                                         Value fragment) {
  Type element = cast<VectorType>(fragment.getType()).getElementType();
  int64_t count = loop::getPackedBytes(fragment.getType()) / kRegisterBytes;
  Value words = builder.createOrFold<LLVM::BitcastOp>(
      VectorType::get(count, element.isF32() ? element : builder.getI32Type()),
      fragment);
  SmallVector<Value> registers;
  for (int64_t number = 0; number < count; ++number) {
    Value word = vector::ExtractOp::create(builder, words, number);
    if (element.isF16())
      word =
          LLVM::BitcastOp::create(builder, VectorType::get(2, element), word);
    registers.push_back(word);
  }
  return registers;
}

static Type getStructOfFour(Type field) {
  return LLVM::LLVMStructType::getLiteral(field.getContext(),
                                          SmallVector<Type>(4, field));
}

Value selvage::emitLoadMatrix(OpBuilder &place, loop::SpreadMatrixOp op,
                              Value address) {
  ImplicitLocOpBuilder builder(op.getLoc(), place);
  Value registers = NVVM::LdMatrixOp::create(
      builder, getStructOfFour(builder.getI32Type()), address, /*num=*/4,
      op.getTransposed() ? NVVM::MMALayout::col : NVVM::MMALayout::row,
      builder.getAttr<NVVM::LdStMatrixShapeAttr>(8, 8),
      NVVM::LdStMatrixEltType::B16);
  return joinRegisters(builder, registers, op.getType());
}

static NVVM::MMATypes getPtxType(Type element, bool isUnsigned) {
  if (element.isInteger())
    return isUnsigned ? NVVM::MMATypes::u8 : NVVM::MMATypes::s8;
  return element.isF16() ? NVVM::MMATypes::f16 : NVVM::MMATypes::bf16;
}

Value selvage::emitMma(OpBuilder &place, loop::MmaOp op, ValueRange operands) {
  ImplicitLocOpBuilder builder(op.getLoc(), place);
  Type element = op.getLhs().getType().getElementType();
  auto registers = llvm::map_to_vector(operands, [&](Value fragment) {
    return splitRegisters(builder, fragment);
  });
  std::optional<NVVM::MMAIntOverflow> overflow;
  if (element.isInteger())
    overflow = NVVM::MMAIntOverflow::wrapped;
  Value sum = NVVM::MmaOp::create(
      builder, getStructOfFour(op.getType().getElementType()), registers[0],
      registers[1], registers[2], op.getTile(), std::nullopt, overflow,
      std::array{getPtxType(element, op.getUnsignedLhs()),
                 getPtxType(element, op.getUnsignedRhs())},
      std::array{NVVM::MMALayout::row, NVVM::MMALayout::col});
  return joinRegisters(builder, sum, op.getType());
}
