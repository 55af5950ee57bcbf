//===- Cleanup.cpp - Views and dead code ----------------------------------===//
//
// A view is folded by composing its index map into each access. If `V[d]` views
// `A[d + 2]`, then a load of `V[i * 4]` becomes one of `A[i * 4 + 2]`.
//
// Liveness flows backwards from the stores that the caller sees. Of the stages
// `B = f(A)`, `C = g(B)` and `R = h(A)`, with R the only result, C and B are
// both erased, although C reads B.
//
//===----------------------------------------------------------------------===//

#include "Cleanup.h"

#include "selvage/Dialect/Sched/Finish/FinishSchedule.h"

#include "Temporary.h"

#include "mlir/IR/Iterators.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;

static void foldViewsInto(loop::MemoryAccessOp op) {
  auto indexed = cast<loop::IndexedOp>(*op);
  SmallVector<Expr> old = indexed.getContents().exprs, folded;
  ArrayRef<Expr> rest = old;
  for (loop::MemrefUse use : op.getMemrefs()) {
    SmallVector<Expr> indices(rest.take_front(use.getRank()));
    rest = rest.drop_front(use.getRank());
    while (auto view = use.get().getDefiningOp<loop::ViewOp>()) {
      indices = view.mapToSource(indices);
      use.operand->set(view.getSource());
    }
    folded.append(indices);
  }
  indexed.setContents({folded, {}});
}

void sched::foldViews(func::FuncOp function) {
  function.walk([](loop::DimOp query) {
    if (isa_and_present<loop::AllocOp, loop::ViewOp>(
            query.getBuffer().getDefiningOp()))
      loop::replaceIndex(query, Expr::of(query.getValue()));
  });
  function.walk(foldViewsInto);
}

static void eraseOpsWithoutEffect(func::FuncOp function) {
  function.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isOpTriviallyDead(op))
      op->erase();
  });
}

/// A stage's outputs may feed each other, as an argmax's do, so a stage is
/// live or dead as a whole.
static Operation *getUnit(Operation *op) {
  auto stage = op->getParentOfType<loop::StageOp>();
  return stage ? stage : op;
}

/// The temporaries that something live reads.
static llvm::DenseSet<Value> findLiveTemporaries(func::FuncOp function) {
  llvm::SetVector<Operation *> live;
  function.walk([&](Operation *op) {
    auto store = dyn_cast<loop::StoreOp>(op);
    if (isa<loop::FailOp>(op) ||
        (store && !sched::isTemporary(store.getBuffer())) ||
        (isa<loop::LoadOp>(op) && getUnit(op) == op))
      live.insert(getUnit(op));
  });
  llvm::DenseSet<Value> read;
  for (size_t next = 0; next < live.size(); ++next)
    live[next]->walk([&](loop::LoadOp load) {
      if (read.insert(load.getBuffer()).second)
        for (Operation *user : load.getBuffer().getUsers())
          if (isa<loop::StoreOp>(user))
            live.insert(getUnit(user));
    });
  return read;
}

void sched::eraseDeadCode(func::FuncOp function) {
  eraseOpsWithoutEffect(function);
  llvm::DenseSet<Value> live = findLiveTemporaries(function);
  function.walk([&](loop::StoreOp store) {
    if (!live.contains(store.getBuffer()) && isTemporary(store.getBuffer()))
      store.erase();
  });
  eraseOpsWithoutEffect(function);
}
