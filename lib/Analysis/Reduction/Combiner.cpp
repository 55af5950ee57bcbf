//===- Combiner.cpp - The table of associative updates --------------------===//
//
// An update is followed backwards, from the stored value to the loaded one.
// Every op on the way either combines with one row of the table, or only hands
// the accumulator on:
//
//   truncf(select(keep, extf(acc) + a - b, extf(acc)))   is a sum
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Reduction/Combiner.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "selvage/Support/Float8.h"

using namespace mlir;
using namespace selvage;

static constexpr Combiner kCombiners[] = {
    {"arith.addf", "sum", Identity::NegativeZero, true},
    {"arith.addi", "sum", Identity::Zero, true},
    {"arith.mulf", "product", Identity::One, true},
    {"arith.muli", "product", Identity::One, true},
    {"arith.maximumf", "max", Identity::Lowest, true},
    {"arith.minimumf", "min", Identity::Highest, true},
    {"arith.maxnumf", "max", Identity::NaN, true},
    {"arith.minnumf", "min", Identity::NaN, true},
    {"arith.maxsi", "max", Identity::Lowest, false},
    {"arith.minsi", "min", Identity::Highest, false},
    {"arith.maxui", "max", Identity::Zero, false},
    {"arith.minui", "min", Identity::AllOnes, false},
    {"arith.andi", "and", Identity::AllOnes, true},
    {"arith.ori", "or", Identity::Zero, true},
    {"arith.xori", "xor", Identity::Zero, true},
};

static unsigned getLaneBits(Type type) {
  Type lane = getElementTypeOrSelf(type);
  return lane.isIndex() ? IndexType::kInternalStorageBitWidth
                        : lane.getIntOrFloatBitWidth();
}

static APFloat getFloat(Identity identity, const llvm::fltSemantics &format) {
  switch (identity) {
  case Identity::One:
    return APFloat::getOne(format);
  case Identity::Lowest:
  case Identity::Highest:
    return APFloat::semanticsHasInf(format)
               ? APFloat::getInf(format, identity == Identity::Lowest)
               : APFloat::getLargest(format, identity == Identity::Lowest);
  case Identity::NaN:
    return APFloat::getQNaN(format);
  default:
    return APFloat::getZero(format, identity == Identity::NegativeZero);
  }
}

static APInt getInteger(Identity identity, unsigned bits) {
  switch (identity) {
  case Identity::One:
    return {bits, 1};
  case Identity::AllOnes:
    return APInt::getAllOnes(bits);
  case Identity::Lowest:
    return APInt::getSignedMinValue(bits);
  case Identity::Highest:
    return APInt::getSignedMaxValue(bits);
  default:
    return APInt::getZero(bits);
  }
}

Value selvage::buildIdentity(OpBuilder &builder, Location loc,
                             Identity identity, Type type) {
  Type lane = getElementTypeOrSelf(type);
  TypedAttr value;
  if (auto format = dyn_cast<FloatType>(lane))
    value =
        FloatAttr::get(lane, getFloat(identity, format.getFloatSemantics()));
  else
    value = IntegerAttr::get(lane, getInteger(identity, getLaneBits(lane)));
  if (auto vector = dyn_cast<VectorType>(type))
    value = DenseElementsAttr::get(vector, ArrayRef<Attribute>(value));
  return arith::ConstantOp::create(builder, loc, value);
}

const Combiner *Combiner::lookup(StringRef opName) {
  const Combiner *row = llvm::find_if(
      kCombiners, [&](const Combiner &it) { return it.opName == opName; });
  return row == std::end(kCombiners) ? nullptr : row;
}

Value Combiner::build(OpBuilder &builder, Location loc, Value lhs,
                      Value rhs) const {
  return builder
      .create(loc, builder.getStringAttr(opName), {lhs, rhs}, lhs.getType())
      ->getResult(0);
}

namespace {
/// One op of an update.
struct Link {
  /// The operands through which the accumulator arrives.
  SmallVector<Value, 2> sources;
  /// Null for an op that only hands it on.
  const Combiner *combiner = nullptr;
};
} // namespace

template <typename Op>
static const Combiner *getRow() {
  return Combiner::lookup(Op::getOperationName());
}

/// On `i1`, choosing between the accumulator and a constant is `and` or `or`.
static Link followSelect(arith::SelectOp select) {
  Value arms[] = {select.getTrueValue(), select.getFalseValue()};
  if (getElementTypeOrSelf(select.getType()).isInteger(1)) {
    for (int arm : {0, 1}) {
      if (matchPattern(arms[arm], m_Zero()))
        return {{arms[1 - arm]}, getRow<arith::AndIOp>()};
      if (matchPattern(arms[arm], m_One()))
        return {{arms[1 - arm]}, getRow<arith::OrIOp>()};
    }
  }
  return {{arms[0], arms[1]}};
}

static std::optional<Link> follow(OpResult value,
                                  const DenseSet<Value> &derived) {
  Operation *op = value.getOwner();
  if (const Combiner *row = Combiner::lookup(op->getName().getStringRef()))
    return Link{{op->getOperand(derived.contains(op->getOperand(1)))}, row};
  if (isa<arith::SubFOp>(op))
    return Link{{op->getOperand(0)}, getRow<arith::AddFOp>()};
  if (isa<arith::SubIOp>(op))
    return Link{{op->getOperand(0)}, getRow<arith::AddIOp>()};
  if (isa<math::FmaOp, vector::FMAOp>(op))
    return Link{{op->getOperand(2)}, getRow<arith::AddFOp>()};
  if (isa<arith::ExtFOp, arith::TruncFOp, arith::ExtSIOp, arith::ExtUIOp,
          arith::TruncIOp>(op))
    return Link{{op->getOperand(0)}};
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return followSelect(select);
  if (!isa<loop::IfOp, scf::IfOp>(op))
    return std::nullopt;
  Link branches;
  for (Region &region : op->getRegions())
    branches.sources.push_back(
        region.front().getTerminator()->getOperand(value.getResultNumber()));
  return branches;
}

/// Whether an accumulator reaches `op` through the link's sources alone.
static bool readsOnlySources(Operation *op, const Link &link,
                             const DenseSet<Value> &derived) {
  auto readers = llvm::count_if(
      op->getOperands(), [&](Value value) { return derived.contains(value); });
  return readers == (op->getNumRegions() ? 0 : std::ssize(link.sources)) &&
         llvm::all_of(link.sources,
                      [&](Value value) { return derived.contains(value); });
}

const Combiner *Combiner::match(Value old, Value updated,
                                const DenseSet<Value> &derived) {
  const Combiner *found = nullptr;
  bool widens = false;
  SetVector<Value> chain;
  chain.insert(updated);
  for (size_t next = 0; next < chain.size(); ++next) {
    if (chain[next] == old)
      continue;
    auto value = dyn_cast<OpResult>(chain[next]);
    std::optional<Link> link = value ? follow(value, derived) : std::nullopt;
    if (!link || !readsOnlySources(value.getOwner(), *link, derived) ||
        (found && link->combiner && link->combiner != found))
      return nullptr;
    if (value.getType() != old.getType()) {
      if (getLaneBits(value.getType()) <= getLaneBits(old.getType()))
        return nullptr;
      widens = true;
    }
    found = found ? found : link->combiner;
    chain.insert_range(link->sources);
  }
  if (!found || !widens)
    return found;
  // An overflow to NaN would be forgotten by the next step, and kept by the
  // last.
  bool dropsOverflow =
      found->identity == Identity::NaN && lacksInfinity(old.getType());
  return found->survivesTruncation && !dropsOverflow ? found : nullptr;
}
