//===- Tidy.cpp - Putting an imported function in order -------------------===//

#include "selvage/Conversion/LinalgToLoop/Importer.h"

#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/IR/Iterators.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Conversion/LinalgToLoop/Segments.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;

/// Whether `op` does the function's work, and so keeps its place.
static bool isNest(Operation &op) {
  if (isa<loop::ForOp, loop::StageOp>(op))
    return true;
  return !isa<loop::AllocOp, loop::LoadOp, loop::RequireOp>(op) &&
         !isMemoryEffectFree(&op);
}

static void eraseDeadOps(func::FuncOp function) {
  function.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (!isNest(*op) && isOpTriviallyDead(op))
      op->erase();
  });
}

static void eraseUnreadFills(func::FuncOp function,
                             ArrayRef<Operation *> fills) {
  llvm::DenseSet<Value> needed;
  for (const Access &access : collectAccesses(function))
    if (!access.isWrite)
      needed.insert(access.buffer);
  for (Operation *fill : fills) {
    Value buffer = getWrittenBuffers(fill).front();
    if (!needed.contains(buffer) && !loop::isReturned(buffer))
      fill->erase();
  }
}

/// Whether `use` is an operand to compute with, and not part of an index.
static bool isData(OpOperand &use) {
  if (auto store = dyn_cast<loop::StoreOp>(use.getOwner()))
    return &use == &store.getValueMutable();
  return !isa<loop::IndexedOp>(use.getOwner());
}

/// Rematerializes in `block` the top-level loads that it computes with, so that
/// the stage's dependences show in its own accesses.
static void sinkLoads(Block &block, const llvm::DenseSet<Operation *> &loaded) {
  auto isLoaded = [&](Operation *op) { return loaded.contains(op); };
  SmallVector<OpOperand *> uses;
  llvm::SetVector<Operation *> slice;
  BackwardSliceOptions options(isLoaded);
  options.inclusive = true;
  block.walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      if (isData(use) && isLoaded(use.get().getDefiningOp()) &&
          succeeded(getBackwardSlice(use.get(), &slice, options)))
        uses.push_back(&use);
  });
  OpBuilder builder = OpBuilder::atBlockBegin(&block);
  IRMapping copies;
  // Index operands keep the original value, which the preconditions refer to.
  for (Operation *op : slice) {
    Operation *copy = builder.clone(*op);
    for (OpOperand &use : copy->getOpOperands())
      if (isData(use))
        use.set(copies.lookupOrDefault(use.get()));
    copies.map(op->getResults(), copy->getResults());
  }
  for (OpOperand *use : uses)
    use->set(copies.lookup(use->get()));
}

static void sinkLoads(func::FuncOp function) {
  llvm::DenseSet<Operation *> loaded;
  for (Operation &op : function.front()) {
    bool usesLoad = llvm::any_of(op.getOperands(), [&](Value operand) {
      return loaded.contains(operand.getDefiningOp());
    });
    if (isa<loop::LoadOp>(op) || (usesLoad && !isa<loop::IndexedOp>(op)))
      loaded.insert(&op);
  }
  function.walk([&](loop::StageOp stage) {
    for (Region &region : stage->getRegions())
      if (!region.empty())
        sinkLoads(region.front(), loaded);
  });
}

/// Hoists above the first nest every op that depends on no nest, so that a
/// schedule may move stages freely.
static void hoistAboveNests(func::FuncOp function) {
  auto ops = function.front().without_terminator();
  auto first = llvm::find_if(ops, isNest);
  if (first == ops.end())
    return;
  llvm::DenseSet<Operation *> late;
  // A load cannot be hoisted above a precondition that may keep it in bounds.
  bool isPastLateCheck = false;
  for (Operation &op :
       llvm::make_early_inc_range(llvm::make_range(first, ops.end()))) {
    bool waits = isNest(op) || llvm::any_of(op.getOperands(), [&](Value value) {
                   return late.contains(value.getDefiningOp());
                 });
    if (auto load = dyn_cast<loop::LoadOp>(op))
      waits |=
          isPastLateCheck ||
          loop::getRootBuffer(load.getBuffer()).getDefiningOp<loop::AllocOp>();
    isPastLateCheck |= waits && isa<loop::RequireOp>(op);
    if (waits)
      late.insert(&op);
    else
      op.moveBefore(&*first);
  }
}

void importing::tidy(func::FuncOp function, ArrayRef<Operation *> fills) {
  sinkLoads(function);
  function.walk(findSegment);
  eraseDeadOps(function);
  eraseUnreadFills(function, fills);
  eraseDeadOps(function);
  hoistAboveNests(function);
}
