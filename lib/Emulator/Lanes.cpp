//===- Lanes.cpp - Device values as host integers with validity bits ------===//
//
// A result bit is defined if it is the same for every value of the undefined
// input bits, as far as a few instructions can tell. The rules are exact where
// optimized code relies on it: masks, shifts, selects and tests of packed
// words.
//
// For a 16-bit `x` whose high byte was never written, so that its mask of
// undefined bits is 0xFF00:
//
//   x & 0x00FF   mask 0x0000        x >> 8        mask 0x00FF, unsigned
//   x + 1        mask 0xFF00        x | 0xF000    mask 0x0F00
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"

using namespace llvm;
using namespace selvage::emulator;

static bool isZero(Value *value) {
  auto *constant = dyn_cast<Constant>(value);
  return constant && constant->isNullValue();
}

static unsigned getWidth(Lane lane) {
  return lane.bits->getType()->getIntegerBitWidth();
}

bool Lane::isKnownDefined() const { return isZero(undefined); }

SmallVector<IntegerType *> LaneBuilder::getLaneTypes(Type *type) {
  SmallVector<IntegerType *> types;
  if (auto *vector = dyn_cast<FixedVectorType>(type)) {
    types.assign(vector->getNumElements(),
                 getLaneTypes(vector->getElementType()).front());
  } else if (auto *array = dyn_cast<ArrayType>(type)) {
    for (uint64_t i = 0; i < array->getNumElements(); ++i)
      types.append(getLaneTypes(array->getElementType()));
  } else if (type->isStructTy()) {
    for (Type *member : type->subtypes())
      types.append(getLaneTypes(member));
  } else if (!type->isVoidTy()) {
    types.push_back(
        getIntNTy(type->isPointerTy() ? 64 : type->getScalarSizeInBits()));
  }
  return types;
}

Lane LaneBuilder::defined(Value *bits) {
  return {bits, Constant::getNullValue(bits->getType())};
}

Lane LaneBuilder::undefined(Type *type) {
  return {Constant::getNullValue(type), Constant::getAllOnesValue(type)};
}

Value *LaneBuilder::either(Value *a, Value *b) {
  if (isZero(a))
    return b;
  return isZero(b) || a == b ? a : CreateOr(a, b);
}

/// All ones if any bit of `undefined` is set.
Value *LaneBuilder::spread(Value *undefined, Type *type) {
  return CreateSExt(CreateIsNotNull(undefined), type);
}

Lane LaneBuilder::dependOn(Value *bits, ArrayRef<Lane> inputs) {
  Value *any = inputs.front().undefined;
  for (Lane input : inputs.drop_front())
    any = either(any, input.undefined->getType() == any->getType()
                          ? input.undefined
                          : spread(input.undefined, any->getType()));
  return {bits, spread(any, bits->getType())};
}

/// A defined 0 decides an `and`, and a defined 1 decides an `or`.
Value *LaneBuilder::combineBitwise(Instruction::BinaryOps opcode, Lane a,
                                   Lane b) {
  auto leavesOpen = [&](Lane lane) {
    return either(lane.undefined, opcode == Instruction::And
                                      ? lane.bits
                                      : CreateNot(lane.bits));
  };
  if (a.isKnownDefined())
    std::swap(a, b);
  if (b.isKnownDefined())
    return CreateAnd(a.undefined, leavesOpen(b));
  Value *open = CreateAnd(leavesOpen(a), leavesOpen(b));
  return CreateAnd(either(a.undefined, b.undefined), open);
}

/// PTX shifts every bit out where x86 would wrap the amount, and libdevice's
/// `pow` counts on that.
static Value *shift(IRBuilderBase &builder, Instruction::BinaryOps opcode,
                    Value *bits, Value *amount) {
  auto *type = cast<IntegerType>(bits->getType());
  Value *last = ConstantInt::get(type, type->getBitWidth() - 1);
  Value *fits = builder.CreateICmpULE(amount, last);
  Value *shifted = builder.CreateBinOp(opcode, bits, amount);
  if (fits == builder.getTrue())
    return shifted;
  return builder.CreateSelect(fits, shifted,
                              opcode == Instruction::AShr
                                  ? builder.CreateAShr(bits, last)
                                  : ConstantInt::get(type, 0));
}

Lane LaneBuilder::binary(Instruction::BinaryOps opcode, Lane a, Lane b) {
  Value *bits = Instruction::isShift(opcode)
                    ? shift(*this, opcode, a.bits, b.bits)
                    : CreateBinOp(opcode, a.bits, b.bits);
  if (a.isKnownDefined() && b.isKnownDefined())
    return defined(bits);
  if (opcode == Instruction::And || opcode == Instruction::Or)
    return {bits, combineBitwise(opcode, a, b)};
  if (Instruction::isShift(opcode)) {
    Value *shifted = shift(*this, opcode, a.undefined, b.bits);
    return {bits, either(shifted, spread(b.undefined, bits->getType()))};
  }
  Value *any = either(a.undefined, b.undefined);
  // Carries run upward only.
  return {bits,
          opcode == Instruction::Xor ? any : CreateOr(any, CreateNeg(any))};
}

Lane LaneBuilder::compare(CmpInst::Predicate predicate, Lane a, Lane b) {
  Value *bits = CreateICmp(predicate, a.bits, b.bits);
  if (a.isKnownDefined() || !isa<Constant>(b.bits) || !b.isKnownDefined())
    return dependOn(bits, {a, b});
  if (ICmpInst::isEquality(predicate)) {
    Value *differences =
        CreateAnd(CreateXor(a.bits, b.bits), CreateNot(a.undefined));
    Value *isOpen = CreateIsNotNull(a.undefined);
    return {bits, CreateAnd(isOpen, CreateIsNull(differences))};
  }
  // The answer stands if the least and the greatest possible value agree.
  Value *sign =
      getInt(ICmpInst::isSigned(predicate) ? APInt::getSignMask(getWidth(a))
                                           : APInt::getZero(getWidth(a)));
  Value *greatest = CreateOr(CreateXor(a.bits, sign), a.undefined);
  Value *least = CreateXor(greatest, a.undefined);
  Value *bound = CreateXor(b.bits, sign);
  predicate = ICmpInst::getUnsignedPredicate(predicate);
  Value *forLeast = CreateICmp(predicate, least, bound);
  return {bits, CreateXor(forLeast, CreateICmp(predicate, greatest, bound))};
}

Lane LaneBuilder::select(Lane condition, Lane a, Lane b) {
  if (auto *constant = dyn_cast<ConstantInt>(condition.bits);
      constant && condition.isKnownDefined())
    return constant->isOne() ? a : b;
  Value *bits = CreateSelect(condition.bits, a.bits, b.bits);
  Value *chosen = a.undefined == b.undefined
                      ? a.undefined
                      : CreateSelect(condition.bits, a.undefined, b.undefined);
  if (condition.isKnownDefined())
    return {bits, chosen};
  // `select` also spells `and` and `or`, where one operand can decide alone.
  Value *open = getWidth(a) > 1 ? Constant::getAllOnesValue(bits->getType())
                                : either(CreateXor(a.bits, b.bits),
                                         either(a.undefined, b.undefined));
  return {bits, CreateSelect(condition.undefined, open, chosen)};
}

Lane LaneBuilder::resize(Lane lane, Type *type, bool isSigned) {
  return {CreateIntCast(lane.bits, type, isSigned),
          CreateIntCast(lane.undefined, type, isSigned)};
}

Lanes LaneBuilder::repack(ArrayRef<Lane> lanes, IntegerType *type,
                          unsigned count) {
  unsigned from = getWidth(lanes.front()), to = type->getBitWidth();
  auto gather = [&](unsigned start, Value *Lane::*half) {
    Value *result = ConstantInt::get(type, 0);
    for (unsigned i = start / from; i < lanes.size() && i * from < start + to;
         ++i) {
      Value *part = lanes[i].*half;
      if (i * from < start)
        part = CreateLShr(part, start - (i * from));
      part = CreateZExtOrTrunc(part, type);
      if (i * from > start)
        part = CreateShl(part, (i * from) - start);
      result = either(result, part);
    }
    return result;
  };
  Lanes result;
  for (unsigned i = 0; i < count; ++i)
    result.push_back(
        {gather(i * to, &Lane::bits), gather(i * to, &Lane::undefined)});
  return result;
}

Lanes LaneBuilder::load(Type *deviceType, Value *bits, Value *undefined) {
  SmallVector<IntegerType *> types = getLaneTypes(deviceType);
  unsigned width = types.front()->getBitWidth();
  IntegerType *unit = width % 8 == 0 ? types.front() : getInt8Ty();
  Lanes lanes;
  for (unsigned bit = 0; bit < width * types.size();
       bit += unit->getBitWidth()) {
    auto read = [&](Value *base) {
      return CreateAlignedLoad(unit, CreatePtrAdd(base, getInt64(bit / 8)),
                               Align(1));
    };
    lanes.push_back(defined(read(bits)));
    if (undefined)
      lanes.back().undefined = read(undefined);
  }
  return repack(lanes, types.front(), types.size());
}

void LaneBuilder::store(ArrayRef<Lane> lanes, Value *bits, Value *undefined) {
  unsigned width = getWidth(lanes.front());
  Lanes units(lanes);
  if (width % 8 != 0)
    units = repack(lanes, getInt8Ty(), divideCeil(width * lanes.size(), 8));
  uint64_t offset = 0;
  for (Lane unit : units) {
    CreateAlignedStore(unit.bits, CreatePtrAdd(bits, getInt64(offset)),
                       Align(1));
    CreateAlignedStore(unit.undefined,
                       CreatePtrAdd(undefined, getInt64(offset)), Align(1));
    offset += getWidth(unit) / 8;
  }
}
