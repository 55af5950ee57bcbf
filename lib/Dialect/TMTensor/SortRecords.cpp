//===- SortRecords.cpp - What a sort moves and compares -------------------===//

#include "SortRecords.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace selvage::tmtensor;
using arith::CmpFPredicate;
using arith::CmpIPredicate;

constexpr unsigned kWordBits = 64, kShortWordBits = 32;

static unsigned getBits(Type type) {
  return type.isIndex() ? IndexType::kInternalStorageBitWidth
                        : type.getIntOrFloatBitWidth();
}

SortRecords::SortRecords(Operation *op, TypeRange elements,
                         unsigned positionBits, SortForm form)
    : body(op->getRegion(0).front()), elements(elements) {
  if (std::optional<Digit> key = findPlainKey();
      key && form == SortForm::Lean) {
    add(*key);
    callsBody = false;
  }
  for (unsigned tensor : llvm::seq<unsigned>(elements.size())) {
    if (2 * tensor >= body.getNumArguments())
      add({tensor, getBits(elements[tensor]), /*isSigned=*/true});
    else if (callsBody && !(body.getArgument(2 * tensor).use_empty() &&
                            body.getArgument(2 * tensor + 1).use_empty()))
      keys.push_back(tensor);
  }
  add({std::nullopt, positionBits});
}

/// The digit for a body that only compares two elements of one tensor.
std::optional<SortRecords::Digit> SortRecords::findPlainKey() const {
  Operation *test = body.getTerminator()->getOperand(0).getDefiningOp();
  if (!isa_and_present<arith::CmpFOp, arith::CmpIOp>(test) ||
      !llvm::hasSingleElement(body.without_terminator()))
    return std::nullopt;
  auto lhs = dyn_cast<BlockArgument>(test->getOperand(0));
  auto rhs = dyn_cast<BlockArgument>(test->getOperand(1));
  if (!lhs || !rhs || lhs.getOwner() != &body || rhs.getOwner() != &body ||
      (lhs.getArgNumber() ^ rhs.getArgNumber()) != 1)
    return std::nullopt;
  // Such as `olt` or `uge`: a letter for NaNs or signs, and the relation.
  auto ofFloats = dyn_cast<arith::CmpFOp>(test);
  StringRef name =
      ofFloats ? stringifyEnum(ofFloats.getPredicate())
               : stringifyEnum(cast<arith::CmpIOp>(test).getPredicate());
  if (!llvm::is_contained<StringRef>({"lt", "le", "gt", "ge"},
                                     name.drop_front()))
    return std::nullopt;
  bool isSwapped = lhs.getArgNumber() > rhs.getArgNumber();
  return Digit{lhs.getArgNumber() / 2, getBits(lhs.getType()),
               /*isSigned=*/ofFloats || name.front() == 's',
               /*descends=*/(name[1] == 'g') != isSwapped};
}

void SortRecords::add(const Digit &digit) {
  if (words.empty() || words.back().bits + digit.bits > kWordBits)
    words.emplace_back();
  words.back().digits.push_back(digit);
  words.back().bits += digit.bits;
}

Type SortRecords::getType(const Word &word) const {
  return IntegerType::get(elements.front().getContext(),
                          word.bits > kShortWordBits ? kWordBits
                                                     : kShortWordBits);
}

SmallVector<Type> SortRecords::getTypes() const {
  SmallVector<Type> types;
  for (unsigned tensor : keys)
    types.push_back(elements[tensor]);
  for (const Word &word : words)
    types.push_back(getType(word));
  return types;
}

static Value getConstant(ImplicitLocOpBuilder &b, const APInt &value) {
  return arith::ConstantOp::create(
      b, b.getIntegerAttr(b.getIntegerType(value.getBitWidth()), value));
}

static Value isNaN(ImplicitLocOpBuilder &b, Value x, Value y) {
  return arith::CmpFOp::create(b, CmpFPredicate::UNO, x, y);
}

/// An integer of the same width and order. For a float that is its magnitude's
/// bits with its sign, and the greatest integer for any NaN.
static Value toInteger(ImplicitLocOpBuilder &b, Value x) {
  unsigned width = getBits(x.getType());
  Type type = b.getIntegerType(width);
  if (x.getType().isIndex())
    return arith::IndexCastOp::create(b, type, x);
  if (x.getType() == type)
    return x;
  Value bits = arith::BitcastOp::create(b, type, x);
  Value zero = getConstant(b, APInt::getZero(width));
  Value greatest = getConstant(b, APInt::getSignedMaxValue(width));
  Value magnitude = arith::AndIOp::create(b, bits, greatest);
  Value negated = arith::SubIOp::create(b, zero, magnitude);
  Value isNegative = arith::CmpIOp::create(b, CmpIPredicate::slt, bits, zero);
  Value number = arith::SelectOp::create(b, isNegative, negated, magnitude);
  return arith::SelectOp::create(b, isNaN(b, x, x), greatest, number);
}

SmallVector<Value> SortRecords::make(ImplicitLocOpBuilder &b,
                                     function_ref<Value(unsigned)> read,
                                     Value position) const {
  SmallVector<Value> record = llvm::map_to_vector(keys, read);
  for (const Word &word : words) {
    Type type = getType(word);
    auto getCode = [&](const Digit &digit) -> Value {
      if (!digit.tensor)
        return arith::IndexCastOp::create(b, type, position);
      APInt flipped = digit.isSigned ? APInt::getSignMask(digit.bits)
                                     : APInt::getZero(digit.bits);
      Value integer = toInteger(b, read(*digit.tensor));
      Value code = arith::XOrIOp::create(
          b, integer, getConstant(b, digit.descends ? ~flipped : flipped));
      return code.getType() == type ? code
                                    : arith::ExtUIOp::create(b, type, code);
    };
    Value packed = getCode(word.digits.front());
    for (const Digit &digit : llvm::drop_begin(word.digits)) {
      packed = arith::ShLIOp::create(
          b, packed, getConstant(b, APInt(getBits(type), digit.bits)));
      packed = arith::OrIOp::create(b, packed, getCode(digit));
    }
    record.push_back(packed);
  }
  return record;
}

Value SortRecords::getPosition(ImplicitLocOpBuilder &b, Value word) const {
  unsigned bits = words.back().digits.back().bits;
  unsigned width = getBits(word.getType());
  Value position = arith::AndIOp::create(
      b, word, getConstant(b, APInt::getLowBitsSet(width, bits)));
  // The narrow type tells the prover that the index fits 32 bits.
  if (bits < kShortWordBits && width > kShortWordBits)
    position = arith::TruncIOp::create(b, b.getI32Type(), position);
  return arith::IndexCastOp::create(b, b.getIndexType(), position);
}

Value SortRecords::comesBefore(ImplicitLocOpBuilder &b, ValueRange first,
                               ValueRange second) const {
  Value isLess;
  for (size_t field : llvm::reverse(llvm::seq(keys.size(), first.size()))) {
    auto compare = [&](CmpIPredicate predicate) -> Value {
      return arith::CmpIOp::create(b, predicate, first[field], second[field]);
    };
    Value here = compare(CmpIPredicate::ult);
    isLess = isLess ? arith::SelectOp::create(b, compare(CmpIPredicate::eq),
                                              isLess, here)
                    : here;
  }
  if (!callsBody)
    return isLess;

  IRMapping forward, backward;
  for (auto [field, tensor] : llvm::enumerate(keys)) {
    std::array<Value, 2> pair{first[field], second[field]};
    // Beside a NaN, the body sees 1 for each NaN and 0 for each number.
    if (Type type = elements[tensor]; isa<FloatType>(type)) {
      Value hasNaN = isNaN(b, pair[0], pair[1]);
      for (Value &x : pair)
        x = arith::SelectOp::create(
            b, hasNaN, arith::UIToFPOp::create(b, type, isNaN(b, x, x)), x);
    }
    auto arguments = body.getArguments().slice(size_t{2} * tensor, 2);
    forward.map(arguments, pair);
    backward.map(arguments, llvm::reverse(pair));
  }
  auto call = [&](IRMapping &mapping) {
    for (Operation &op : body.without_terminator())
      b.clone(op, mapping);
    return mapping.lookupOrDefault(body.getTerminator()->getOperand(0));
  };
  Value holds = call(forward);
  Value isTie =
      arith::CmpIOp::create(b, CmpIPredicate::eq, holds, call(backward));
  return arith::SelectOp::create(b, isTie, isLess, holds);
}
