//===- Intrinsics.cpp - What the host has no instruction for --------------===//
//
// A name is a key of the table, then modifiers and types: `llvm.nvvm.fma.rm.f`
// and the inline `fma.rm.f32` are both `fma`, rounded down.
//
//===----------------------------------------------------------------------===//

#include "Intrinsics.h"

#include "InlinePtx.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

static constexpr RoundingMode kNearest = RoundingMode::NearestTiesToEven;

/// Whether part of a name, such as `f32`, `v4i8` or `p1`, only gives a type.
static bool isTypeSuffix(StringRef word) {
  if (word == "f" || word == "d")
    return true;
  StringRef size = word.ltrim("bfipuv");
  return size.size() < word.size() && !size.empty() && isDigit(size.front());
}

std::string emulator::getOperationName(const Instruction &inst) {
  const auto *call = dyn_cast<CallInst>(&inst);
  if (!call)
    return inst.getOpcodeName();
  if (call->isInlineAsm())
    return joinOpcodes(*call);
  const Function *callee = call->getCalledFunction();
  return callee ? callee->getName().str() : "indirect call";
}

/// False for a modifier that is not emulated.
static bool applyModifier(Operation &op, StringRef word) {
  if (word == "rz")
    op.rounding = RoundingMode::TowardZero;
  else if (word == "rm")
    op.rounding = RoundingMode::TowardNegative;
  else if (word == "rp")
    op.rounding = RoundingMode::TowardPositive;
  else if (word == "ftz")
    op.flushesDenormals = true;
  else if (word == "trans")
    op.transposes = true;
  else if (word == "x" || word == "y" || word == "z")
    op.detail += word.front() - 'x';
  else
    return word == "rn" || word == "approx" || isTypeSuffix(word);
  return true;
}

/// Finds the longest key that `name` starts with, and applies the rest.
static std::optional<Operation> parseName(StringRef name) {
  Operation op;
  SmallVector<StringRef> modifiers;
  while (!getTable().contains(name)) {
    if (!name.contains('.'))
      return std::nullopt;
    std::tie(name, modifiers.emplace_back()) = name.rsplit('.');
  }
  static_cast<Meaning &>(op) = getTable().at(name);
  // `ProductForm` reads these.
  if (op.kind == Meaning::StartProduct)
    return op;
  for (StringRef modifier : modifiers)
    if (!applyModifier(op, modifier))
      return std::nullopt;
  return op;
}

static Format getFirstFormat(Type *type) {
  return Format::of(type->isStructTy() ? type->getStructElementType(0)
                                       : type->getScalarType());
}

/// Whether `op` may be used at its types.
static bool isSupported(const Operation &op, StringRef name) {
  bool isFloatArithmetic =
      is_contained({"add", "sub", "mul", "div"}, name.split('.').first) &&
      !name.contains('+');
  if (isFloatArithmetic && op.input.kind == Format::Integer)
    return false;
  // These round to a double first, which is exact only to nearest.
  if (op.rounding != kNearest &&
      is_contained({"sqrt", "rcp"}, name.split('.').first))
    return false;
  return !op.evaluate || std::max(op.input.width, op.output.width) <= 64;
}

std::optional<Operation> emulator::findOperation(const Instruction &inst) {
  std::string fullName = getOperationName(inst);
  StringRef name = fullName;
  const auto *call = dyn_cast<CallInst>(&inst);
  if (call && !call->isInlineAsm() && !name.consume_front("llvm."))
    return std::nullopt;
  // NVVM's `round` differs from LLVM's, so a key may keep the prefix.
  std::optional<Operation> op = parseName(name);
  if (!op && name.consume_front("nvvm."))
    op = parseName(name);
  if (!op)
    return std::nullopt;
  if (inst.getNumOperands() > 0)
    op->input = getFirstFormat(inst.getOperand(0)->getType());
  op->output = getFirstFormat(inst.getType());
  return isSupported(*op, name) ? op : std::nullopt;
}

Operation emulator::getWidening(Format format) {
  Operation op;
  op.evaluate = getTable().at("fpext").evaluate;
  op.input = format;
  op.output = {Format::F64, 64};
  return op;
}

uint64_t emulator::evaluate(const Operation *operation, uint64_t a, uint64_t b,
                            uint64_t c, uint64_t d) {
  const Operation &op = *operation;
  Operands in = {a, b, c, d};
  if (op.flushesDenormals)
    for (uint64_t &bits : in)
      bits = op.input.flushDenormal(bits);
  uint64_t result = op.evaluate(op, in);
  return op.flushesDenormals ? op.output.flushDenormal(result) : result;
}
