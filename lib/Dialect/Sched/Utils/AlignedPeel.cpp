//===- AlignedPeel.cpp - The peel offset of an aligned split --------------===//
//
// A row of 16 floats that starts 3 elements past an aligned address has a peel
// offset of 3. Split by 8, it is traversed as `j = jo * 8 + jv - 3`, and the
// usual guards cut its first and last tiles short:
//
//   address mod 8   | 0 1 2 3 4 5 6 7 | 0 1 2 3 4  5  6  7 |  0  1  2 3 4 ...
//   j               | . . . 0 1 2 3 4 | 5 6 7 8 9 10 11 12 | 13 14 15 . . ...
//
// Every iteration still runs once and in order whatever the offset is, so a
// poor offset can only be slow, never wrong.
//
//===----------------------------------------------------------------------===//

#include "AlignedPeel.h"

#include "../Primitives/DecomposeReduction.h"
#include "AccessOrder.h"
#include "AccessPatterns.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/TargetInfo/Gpu.h"

#include <numeric>

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

static FailureOr<Operation *> findOperand(SplitOp op, StageOp stage,
                                          const Refuser &refuse) {
  if (IntegerAttr output = op.getOutputAttr()) {
    FailureOr<Value> buffer = getOutput(stage, output.getInt(), refuse);
    if (failed(buffer))
      return failure();
    SmallVector<StoreOp> stores = getStores(stage, *buffer);
    if (stores.empty())
      return refuse("only an init writes " + describe(*buffer));
    return stores.front().getOperation();
  }
  for (const Access &access : collectAccesses(stage))
    if (auto load = dyn_cast<LoadOp>(access.op);
        load && load.getInputAttr() == op.getInputAttr())
      return access.op;
  return refuse(describe(stage) + " reads no input " +
                    Twine(op.getInputAttr().getInt()) + " from memory",
                stage.getLoc(), "the stage is here");
}

/// The memref that `cache` is a copy of, or is copied to, or null.
static Value findOriginal(Value cache, const DenseSet<Value> &seen) {
  Value original;
  cache.getParentBlock()->walk([&](StoreOp store) {
    auto load = store.getValue().getDefiningOp<LoadOp>();
    if (!load || load.getIndices() != store.getIndices())
      return;
    for (auto [near, far] : {std::pair(load.getBuffer(), store.getBuffer()),
                             std::pair(store.getBuffer(), load.getBuffer())})
      if (near == cache && !original && !seen.contains(getRootBuffer(far)))
        original = far;
  });
  return original;
}

/// The address that `access` is aligned by: a cache inherits that of its
/// original. Any other temporary will be allocated aligned, so only the offset
/// into it counts.
static Expr getInheritedAddress(Access access) {
  DenseSet<Value> seen;
  while (!isVisible(access.buffer) && seen.insert(access.buffer).second) {
    if (Value original = findOriginal(access.buffer, seen))
      access.buffer = original;
    while (auto view = access.buffer.getDefiningOp<ViewOp>()) {
      access.indices = view.mapToSource(access.indices);
      access.buffer = view.getSource();
    }
  }
  Expr address = access.getAddress();
  return isVisible(access.buffer) ? address
                                  : address - Expr::address(access.buffer);
}

/// `address`, without the peel offsets of earlier splits of `stage`. In a
/// buffer that is known to be aligned, such an offset names no address, and is
/// found as a `mod` that a binding subtracts.
static Expr dropPeelOffsets(const Expr &address, StageOp stage) {
  Exprs shifts;
  for (const Expr &binding : getBindings(stage))
    for (const Term &term : binding.getTerms())
      if (term.coefficient < 0)
        shifts.push_back(Term{1, term.factors});
  return address.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (isPeelOffset(atom) || (atom.getKind() == Atom::Kind::Mod &&
                               llvm::is_contained(shifts, Expr(atom))))
      return 0;
    return std::nullopt;
  });
}

/// `address`, without the terms that are proved to be multiples of `width`, and
/// so do not change its misalignment.
static Expr dropMultiples(const Expr &address, int64_t width,
                          const Facts &facts) {
  Expr rest = address.getConstantTerm();
  for (const Term &term : address.getTerms())
    if (facts.getCongruence(term).getAlignment(width) < width)
      rest = rest + term;
  return rest;
}

/// The scalars by which `address` moves in an iteration of `loop`. A stride
/// that is not known counts as 1, since no other leads to a wide access.
static std::optional<int64_t> getSlope(const Expr &address, ForOp loop) {
  auto line = address.asLinearIn(loop.getIndex());
  if (!line)
    return std::nullopt;
  return line->first
      .replace([](const Atom &atom) -> std::optional<Expr> {
        if (atom.getKind() == Atom::Kind::Stride)
          return 1;
        return std::nullopt;
      })
      .asConstant();
}

/// Solves `start - slope * offset == 0` modulo `width`, a power of two. For
/// start 5, slope 3 and width 8 the offset is 7, as 5 - 21 = -16. A slope that
/// shares a factor with `width` cannot change the low bits, which are ignored.
static PeelOffset solve(const Expr &start, int64_t slope, int64_t width) {
  int64_t common = std::gcd(slope, width), period = width / common;
  int64_t inverse = 1;
  while (llvm::mod(slope / common % period * inverse - 1, period) != 0)
    inverse += 2;
  return {mod(floorDiv(start, common) * inverse, period), period};
}

FailureOr<PeelOffset> sched::findPeelOffset(SplitOp op, Handles &handles,
                                            const Refuser &refuse) {
  if (!op.getStage() && !op.getInputAttr() && !op.getOutputAttr())
    return PeelOffset();
  if (!op.getStage() || !op.getInputAttr() == !op.getOutputAttr())
    return refuse("'aligned to' takes a stage, and one input or one output");
  if (op.getInto() || op.getTail() != Tail::Guard)
    return refuse("'aligned to' needs 'by', and the default tail");
  ForOp loop = handles.getLoop(op.getLoop());
  StageOp stage = handles.getStage(op.getStage());
  FailureOr<Operation *> operand = findOperand(op, stage, refuse);
  if (failed(operand))
    return failure();
  Access access = *Access::of(*operand);
  auto refuseOperand = [&](const Twine &reason) {
    return refuse(describe(access.buffer) + reason, access.op->getLoc(),
                  "the operand is here");
  };

  // If the stage is not inside the loop, its address does not depend on the
  // loop. Take the misalignment of its first access, and assume that each
  // iteration advances by one element, so that both loops can be peeled alike.
  Expr address = Facts::at(stage).simplify(
      dropPeelOffsets(getInheritedAddress(access), stage));
  std::optional<int64_t> slope =
      loop->isAncestor(stage)
          ? getSlope(address, loop)
          : getLaneCount(getElementTypeOrSelf(access.buffer));
  if (slope.value_or(0) == 0)
    return refuseOperand(" does not advance by a constant in that loop; split "
                         "the loop over its last dimension");
  for (ForOp inner : getLoopsAround(stage))
    if (!inner->isProperAncestor(loop))
      address = address.replace(inner.getIndex(), 0);
  // An output loop inside a reduction loop must have one peel offset for the
  // whole reduction, or its outputs would move between threads and away from
  // their init. It takes that of the reduction's first iteration.
  for (StageOp shifted : getStages(loop))
    if (llvm::any_of(
            dropReduced(shifted, getBindings(shifted)),
            [&](const Expr &binding) { return binding.uses(loop.getIndex()); }))
      for (ForOp outer : getLoopsAround(loop))
        if (reducesOver(shifted, outer.getIndex()))
          address = address.replace(outer.getIndex(), 0);
  DominanceInfo dominance;
  if (!llvm::all_of(address.getValues(), [&](Value value) {
        return dominance.properlyDominates(value, loop);
      }))
    return refuseOperand(" has no address yet when that loop starts");

  int64_t lanes = op.getFactors().back();
  // Memory moves in 32-byte sectors, so a tile of whole sectors is aligned to
  // one.
  int64_t sector = kSectorBytes / getScalarBytes(access.type);
  // A tile that runs backwards has its lowest address in its last iteration.
  if (*slope < 0)
    address = address + Expr(*slope) * (lanes - 1);
  int64_t width = std::gcd(*slope % sector * lanes, sector);
  return solve(dropMultiples(address, width, Facts::at(loop)), *slope, width);
}
