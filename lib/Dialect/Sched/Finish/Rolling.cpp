//===- Rolling.cpp - Circular buffers for stencils ------------------------===//
//
// A window of three rows that moves down by one reuses two of them. Row r is
// stored in slot `r mod 3`:
//
//   iteration 0   computes rows 0 1 2   in slots 0 1 2
//   iteration 1   computes row  3       in slot  0
//   iteration 2   computes row  4       in slot  1
//
// A row is skipped only if the previous iteration is proved to have held it.
//
//===----------------------------------------------------------------------===//

#include "Launch.h"
#include "Storage.h"

#include "selvage/Analysis/Memory/Coverage.h"
#include "selvage/Dialect/Sched/Finish/StoragePlan.h"
#include "selvage/Dialect/Sched/Primitives/PrimitiveAction.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;

static InFlightDiagnostic refuse(const Temporary &temporary) {
  loop::AllocOp alloc = temporary.alloc;
  return emitError(StoragePlan::of(alloc).rolledAt)
         << "cannot roll '" << alloc.getBufferName() << "': ";
}

/// Whether the previous iteration covers each element that `write` stores where
/// `isOld` holds. For a private buffer it must do so in the same thread.
static bool isKept(const Temporary &temporary, const Access &write,
                   ArrayRef<Condition> isOld) {
  loop::ForOp home = temporary.home;
  SmallVector<Pin> pins{{home, Expr::of(home.getIndex()) - 1}};
  for (loop::LoopKind axis : getLaunchedAxes(temporary.nest))
    if (loop::ForOp loop = getPlacement(write, axis).loop;
        loop && isPrivateAlong(temporary.getScope(), axis))
      pins.push_back({loop, Expr::of(loop.getIndex())});
  Facts facts = Facts::at(write.op);
  facts.assume(isOld);
  return isSurelyWritten(write, home.getBody(), write.indices, facts, pins);
}

/// Makes the writers skip the indices of dimension `dim` that the window of the
/// iteration before held, in every iteration but the first.
static LogicalResult skipOldElements(const Temporary &temporary, size_t dim,
                                     const Span &window) {
  loop::ForOp home = temporary.home;
  Expr previous =
      window.offset.replace(home.getIndex(), Expr::of(home.getIndex()) - 1);
  bool movesBackwards = Facts::at(&home.getBody()->front())
                            .proves(Condition::le(window.offset, previous));
  auto isNew = [&](const Expr &index) {
    return movesBackwards ? Condition::lt(index, previous)
                          : Condition::ge(index, previous + window.extent);
  };
  Expr iteration = Expr::of(home.getIndex()) - home.getLower();
  llvm::MapVector<loop::StageOp, Expr> writers;
  for (const Access &write : temporary.getWrites()) {
    loop::StageOp stage = write.getStage();
    const Expr &index = write.indices[dim];
    if (!stage || getWrittenBuffers(stage).size() != 1 ||
        writers.try_emplace(stage, index).first->second != index)
      return refuse(temporary) << "its stage must write nothing else";
    if (!isKept(temporary, write,
                {Condition::gt(iteration, 0), isNew(index).negate().front()}) &&
        mayRefuse(home.getContext()))
      return refuse(temporary) << "an iteration of loop '" << home.getLoopName()
                               << "' may need an "
                               << "element that the previous one did not keep";
  }
  for (auto [stage, index] : writers) {
    SmallVector<Condition> where = stage.getConditions();
    where.push_back(Condition::ge(max(isNew(index).expr, -iteration), 0));
    stage.setConditions(where);
  }
  return success();
}

FailureOr<SmallVector<Window>> sched::roll(const Temporary &temporary) {
  loop::ForOp home = temporary.home;
  if (!home || !temporary.isCovered)
    return refuse(temporary)
           << "first move its stage under its reader's loop with 'compute_at'";
  if (home.getKind() != loop::LoopKind::Serial &&
      home.getKind() != loop::LoopKind::Unroll && mayRefuse(home.getContext()))
    return refuse(temporary) << "the iterations of loop '" << home.getLoopName()
                             << "' do not run one after another";

  SmallVector<Span> spans = findSpans(temporary);
  Value index = home.getIndex();
  auto moves = [&](const Span &span) {
    return span.offset.uses(index) || span.extent.uses(index);
  };
  Span *moving = llvm::find_if(spans, moves);
  if (llvm::count_if(spans, moves) != 1 || !moving->extent.asConstant())
    return refuse(temporary)
           << "loop '" << home.getLoopName() << "' must move a window of "
           << "static extent along one dimension";

  size_t dim = moving - spans.begin();
  if (failed(skipOldElements(temporary, dim, *moving)))
    return failure();
  SmallVector<Window> windows = llvm::map_to_vector(spans, Window::of);
  windows[dim].slot = mod(Expr::variable(0), moving->extent);
  return windows;
}
