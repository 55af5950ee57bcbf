//===- ChooseFmas.cpp - Which products may fuse with their sums -----------===//
//
// A product may fuse if one sum is all that reads it, in its own stage or
// through a temporary that a schedule may yet inline:
//
//   p = x * s                    p = x * s
//   y = p + b     p may fuse     m = max(p)
//                                y = sqrt(m - p)     p is rounded
//
// Fused on the right, `m - p` would be the product's rounding error at the
// maximum, and may be negative. The same goes for a product that is computed
// twice, as the import itself does to scalars that several stages read.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Fma.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"

namespace selvage::loop {
#define GEN_PASS_DEF_CHOOSEFMASPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// The one load that reads what `store` wrote, or null.
static Value getOnlyReload(StoreOp store) {
  Value buffer = getRootBuffer(store.getBuffer());
  if (!buffer.getDefiningOp<AllocOp>() || isReturned(buffer))
    return {};
  SmallVector<Operation *> others = findAccessOps(buffer);
  llvm::erase(others, store);
  return others.size() == 1 && isa<LoadOp>(others.front())
             ? others.front()->getResult(0)
             : Value();
}

/// The sum that is the only reader of `product`, or null.
static Operation *findOnlySum(Value product) {
  Value read = product;
  if (product.hasOneUse())
    if (auto store = dyn_cast<StoreOp>(*product.user_begin()))
      read = getOnlyReload(store);
  return read && read.hasOneUse() && isOnlySummed(read) ? *read.user_begin()
                                                        : nullptr;
}

/// Whether `sum` updates a reduction's accumulator, whose rounding is
/// unspecified anyway.
static bool accumulates(Operation *sum) {
  auto stage = sum->getParentOfType<StageOp>();
  return stage && stage.isReduction() &&
         llvm::any_of(sum->getOperands(), [&](Value operand) {
           auto load = operand.getDefiningOp<LoadOp>();
           return load && getWrittenBuffers(stage).contains(
                              getRootBuffer(load.getBuffer()));
         });
}

namespace {
/// Value numbering: two values with the same formula get the same number. It
/// ignores loop indices and axes, so `a[i] * s` and `a[j] * s` do too.
class Formulas {
public:
  /// Call for each op, after those that it reads.
  void add(Operation *op) {
    for (OpResult result : op->getResults()) {
      size_t number = llvm::hash_combine(describe(op), result.getType(),
                                         result.getResultNumber());
      numbers[result] = number;
    }
  }

  size_t of(Value value) const {
    return numbers.lookup_or(value, hash_value(value));
  }

private:
  llvm::hash_code describe(Operation *op) const {
    SmallVector<size_t> parts;
    if (auto load = dyn_cast<LoadOp>(op)) {
      for (const Expr &index : load.getIndices())
        parts.push_back(index.getConstantTerm());
      parts.push_back(hash_value(getRootBuffer(load.getBuffer())));
    } else if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
      parts.push_back(hash_value(constant.getValue()));
    } else if (!isa<IndexedOp>(op)) {
      for (Value operand : op->getOperands())
        parts.push_back(of(operand));
      if (op->hasTrait<OpTrait::IsCommutative>())
        llvm::sort(parts);
    }
    // A branch's formula is that of what it yields.
    for (Region &region : op->getRegions())
      if (!region.empty() && region.front().mightHaveTerminator())
        for (Value yielded : region.front().back().getOperands())
          parts.push_back(of(yielded));
    return llvm::hash_combine(op->getName(), llvm::hash_combine_range(parts));
  }

  DenseMap<Value, size_t> numbers;
};

struct ChooseFmasPass : loop::impl::ChooseFmasPassBase<ChooseFmasPass> {
  void runOnOperation() override {
    Formulas formulas;
    SmallVector<arith::MulFOp> summed, others;
    llvm::DenseMap<size_t, int64_t> occurrences;
    getOperation().walk([&](Operation *op) {
      formulas.add(op);
      if (auto product = dyn_cast<arith::MulFOp>(op)) {
        (isOnlySummed(product) ? summed : others).push_back(product);
        ++occurrences[formulas.of(product)];
      }
    });

    // An FMA absorbs only one product of a sum. Those in the sum's own stage go
    // first, before those that reach it through a temporary.
    DenseSet<Operation *> taken;
    for (arith::MulFOp product : llvm::concat<arith::MulFOp>(summed, others)) {
      Operation *sum = findOnlySum(product);
      setMayFuse(product, sum &&
                              (occurrences[formulas.of(product)] == 1 ||
                               accumulates(sum)) &&
                              taken.insert(sum).second);
    }
  }
};
} // namespace
