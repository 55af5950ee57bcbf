//===- Segment.cpp - The part of an axis that data chooses ----------------===//

#include "selvage/Analysis/Reduction/Segment.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

bool selvage::isAssertion(Operation &op) {
  return op.getNumResults() == 0 && !isMemoryEffectFree(&op) &&
         getWrittenBuffers(&op).empty();
}

/// Whether `store` writes back what it found, wherever `mask` fails.
static bool isMaskedBy(StoreOp store, IfOp mask) {
  auto result = dyn_cast<OpResult>(store.getValue());
  if (!result || result.getOwner() != mask)
    return false;
  auto old = mask.getElseBlock()
                 ->getTerminator()
                 ->getOperand(result.getResultNumber())
                 .getDefiningOp<LoadOp>();
  return old && old->getBlock() == store->getBlock() &&
         old.getBuffer() == store.getBuffer() &&
         old.getIndices() == store.getIndices();
}

std::optional<Segment> Segment::of(StageOp stage) {
  Block *body = stage.getBody();
  auto stores = body->getOps<StoreOp>();
  IfOp mask = stores.empty()
                  ? IfOp()
                  : (*stores.begin()).getValue().getDefiningOp<IfOp>();
  if (!mask || mask->getBlock() != body ||
      !llvm::hasSingleElement(*mask.getElseBlock()))
    return std::nullopt;
  SmallVector<Condition> conditions = mask.getConditions();
  if (conditions.size() != 2)
    return std::nullopt;
  Value first = findClamp(conditions[0].expr, -1);
  Value last = findClamp(conditions[1].expr, 1);
  if (!first || !last || first.getParentBlock() != body ||
      last.getParentBlock() != body)
    return std::nullopt;

  Expr position = conditions[0].expr + Expr::of(first);
  bool isRange =
      !conditions[0].isEquality &&
      conditions[1] == Condition::lt(position, Expr::of(last)) &&
      llvm::none_of(resolveAxes(position).getValues(),
                    [&](Value it) { return isDefinedInside(it, stage); });
  bool isAllMasked = llvm::all_of(*body, [&](Operation &op) {
    if (auto store = dyn_cast<StoreOp>(op))
      return isMaskedBy(store, mask);
    return !isAssertion(op) && getWrittenBuffers(&op).empty();
  });
  if (!isRange || !isAllMasked)
    return std::nullopt;
  return Segment{mask, first, last, position};
}

std::pair<Value, Value> selvage::findClamps(ForOp loop) {
  Expr extent = loop.getUpper();
  Value first = findClamp(extent, -1), last = findClamp(extent, 1);
  if (!first || !last || loop.getLower() != 0 ||
      extent != Expr::of(last) - Expr::of(first) ||
      getClampLimit(first) != getClampLimit(last))
    return {};
  return {first, last};
}

/// A checked segment is `clamp(start)` and `clamp(first + check(count))`.
std::pair<Value, Value> selvage::getUncheckedBounds(Value first, Value last) {
  auto end = last.getDefiningOp()->getOperand(0).getDefiningOp<arith::AddIOp>();
  auto check = end && end.getLhs() == first
                   ? end.getRhs().getDefiningOp<scf::IfOp>()
                   : nullptr;
  if (!check || check.elseBlock()->getOps<FailOp>().empty() ||
      !llvm::hasSingleElement(*check.thenBlock()) || check.getNumResults() != 1)
    return {first, last};
  return {first.getDefiningOp()->getOperand(0),
          check.thenYield().getOperand(0)};
}

SmallVector<Operation *> selvage::getSliceInBlock(ArrayRef<Operation *> roots,
                                                  ArrayRef<Value> given) {
  llvm::SetVector<Operation *> slice(llvm::from_range, roots);
  for (size_t next = 0; next < slice.size(); ++next) {
    Block *block = slice[next]->getBlock();
    slice[next]->walk([&](Operation *user) {
      for (Value operand : user->getOperands())
        if (Operation *source = operand.getDefiningOp();
            source && source->getBlock() == block &&
            !llvm::is_contained(given, operand))
          slice.insert(source);
    });
  }
  SmallVector<Operation *> sorted = slice.takeVector();
  llvm::sort(sorted, std::mem_fn(&Operation::isBeforeInBlock));
  return sorted;
}
