//===- SelectionMerge.cpp - The identity and the merge of a selection -----===//
//
// Keys, then ties, put all iterations in one total order. The merge keeps the
// better of two, and the identity ranks below every iteration.
//
// For the first maximum of floats with an i32 index, the identity is (-inf,
// 2^31 - 1). Merging (7, 2) with (7, 1) gives (7, 1), and with (9, 5) gives (9,
// 5).
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/TypeUtilities.h"
#include "selvage/Analysis/Reduction/Combiner.h"
#include "selvage/Analysis/Reduction/Selection.h"
#include "selvage/Dialect/Loop/IR/Attributes.h"

using namespace mlir;
using namespace selvage;
using arith::CmpFPredicate;
using arith::CmpIPredicate;

/// The value that is worst for a comparison that asks for a better one.
static Identity getWorst(CmpIPredicate isBetter) {
  switch (isBetter) {
  case CmpIPredicate::slt:
  case CmpIPredicate::sle:
    return Identity::Highest;
  case CmpIPredicate::ult:
  case CmpIPredicate::ule:
    return Identity::AllOnes;
  case CmpIPredicate::ugt:
  case CmpIPredicate::uge:
    return Identity::Zero;
  default:
    return Identity::Lowest;
  }
}

static CmpIPredicate getBetter(const Selection &selection) {
  if (selection.isUnsigned)
    return selection.keepsLargest ? CmpIPredicate::ugt : CmpIPredicate::ult;
  return selection.keepsLargest ? CmpIPredicate::sgt : CmpIPredicate::slt;
}

void Selection::buildIdentity(OpBuilder &builder, Location loc, TypeRange types,
                              MutableArrayRef<Value> results) const {
  bool startsAsNaN = nan == NaN::Loses;
  results[key] = selvage::buildIdentity(
      builder, loc, startsAsNaN ? Identity::NaN : getWorst(getBetter(*this)),
      types[key]);
  const std::optional<Tie> &rule = startsAsNaN ? nanTie : tie;
  for (unsigned payload : payloads) {
    bool decides = rule && rule->payload == payload;
    results[payload] = selvage::buildIdentity(
        builder, loc, decides ? getWorst(rule->takesNew) : Identity::Zero,
        types[payload]);
  }
}

namespace {
/// Builds the condition under which the later values are taken.
struct Verdict {
  const Selection &selection;
  ImplicitLocOpBuilder builder;
  ValueRange earlier;
  ValueRange later;

  Value both(Value a, Value b) { return arith::AndIOp::create(builder, a, b); }
  Value either(Value a, Value b) { return arith::OrIOp::create(builder, a, b); }

  Value winsTie(const Selection::Tie &tie) {
    unsigned payload = tie.payload.value_or(selection.key);
    auto wins = arith::CmpIOp::create(builder, tie.takesNew, later[payload],
                                      earlier[payload]);
    loop::kBreaksTies.mark(wins);
    if (tie.standsForOrder)
      loop::kComparesSteps.mark(wins);
    return wins;
  }

  Value compareKeys(CmpIPredicate integers, CmpFPredicate floats) {
    Value fresh = later[selection.key], old = earlier[selection.key];
    if (isa<FloatType>(getElementTypeOrSelf(old)))
      return arith::CmpFOp::create(builder, floats, fresh, old);
    return arith::CmpIOp::create(builder, integers, fresh, old);
  }

  Value amongNumbers() {
    Value better = compareKeys(getBetter(selection), selection.keepsLargest
                                                         ? CmpFPredicate::OGT
                                                         : CmpFPredicate::OLT);
    if (!selection.tie)
      return better;
    Value equal = compareKeys(CmpIPredicate::eq, CmpFPredicate::OEQ);
    return either(better, both(equal, winsTie(*selection.tie)));
  }

  Value withNaN() {
    // The later one is taken if `decisive` is a NaN and `other` is not.
    Value decisive = later[selection.key], other = earlier[selection.key];
    if (selection.nan == Selection::NaN::Loses)
      std::swap(decisive, other);
    Value isNaN =
        arith::CmpFOp::create(builder, CmpFPredicate::UNO, decisive, decisive);
    Value prevails =
        arith::CmpFOp::create(builder, CmpFPredicate::ORD, other, other);
    if (selection.nanTie)
      prevails = either(prevails, winsTie(*selection.nanTie));
    return both(isNaN, prevails);
  }

  Value build() {
    Value takes = amongNumbers();
    return selection.nan == Selection::NaN::Ignored ? takes
                                                    : either(takes, withNaN());
  }
};
} // namespace

void Selection::buildMerge(OpBuilder &builder, Location loc, ValueRange earlier,
                           ValueRange later,
                           MutableArrayRef<Value> results) const {
  Value takes = Verdict{*this, {loc, builder}, earlier, later}.build();
  auto choose = [&](unsigned member) -> Value {
    return arith::SelectOp::create(builder, loc, takes, later[member],
                                   earlier[member]);
  };
  if (!ranksZeros)
    results[key] = choose(key);
  else if (keepsLargest)
    results[key] =
        arith::MaximumFOp::create(builder, loc, earlier[key], later[key]);
  else
    results[key] =
        arith::MinimumFOp::create(builder, loc, earlier[key], later[key]);
  for (unsigned payload : payloads)
    results[payload] = choose(payload);
}
