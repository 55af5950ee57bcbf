//===- Scopes.cpp - Local, shared or global memory for each temporary -----===//
//
// Each buffer starts as `local`, and widens until every read sees the write
// that it needs. Where thread t of 32 writes `B[t]`:
//
//   thread t reads B[t]               local
//   thread t reads B[31 - t]          shared
//   a later kernel reads B            global
//
// A buffer also widens if it does not fit. The scope of a stage's output
// decides which threads run the stage, and so who reads its inputs. So when a
// buffer widens, the other buffers of its writers are checked again.
//
//===----------------------------------------------------------------------===//

#include "Scopes.h"

#include "Blame.h"
#include "Launch.h"
#include "Storage.h"

#include "selvage/Analysis/Memory/Coverage.h"
#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Analysis/Reduction/Accumulator.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;
using loop::LoopKind;
using loop::Scope;

/// The most that a buffer takes and is still `local` by default. Every resident
/// thread reserves its local memory, so this is far below the hardware's limit.
constexpr int64_t kMaxDefaultLocalBytes = int64_t{16} * 1024;

namespace {
/// A load that may need what a store left at another id along `axis`.
struct Crossing {
  Conflict accesses;
  LoopKind axis;
};
} // namespace

/// Whether the reader's id along `axis` has the value in its own copy of the
/// buffer, whichever element it reads.
static bool isAlwaysInOwnCopy(const Temporary &temporary, const Access &write,
                              const Access &read, LoopKind axis) {
  Placement writer = getPlacement(write, axis);
  Placement reader = getPlacement(read, axis);
  if (writer.kind == Placement::Kind::Everywhere)
    return true;
  if (!writer.loop)
    return reader.kind == Placement::Kind::First;
  if (writer.loop == reader.loop && temporary.home &&
      writer.loop->isAncestor(temporary.home))
    return true;

  // Every thread that takes part in a reduction holds its result.
  loop::StageOp stage = write.getStage();
  if (!stage ||
      getIndexRole(stage, writer.loop.getIndex()) != IndexRole::Reduce)
    return false;
  auto takesPart = [&](const Expr &id, const Facts &facts) {
    return facts.proves({Condition::ge(id, writer.loop.getLower()),
                         Condition::lt(id, writer.loop.getUpper())});
  };
  if (std::optional<Expr> id = getId(reader))
    return takesPart(*id, Facts::at(read.op));
  WalkResult all = temporary.nest->walk([&](loop::ForOp loop) {
    return WalkResult(
        success(loop.getKind() != axis ||
                (takesPart(0, Facts::at(loop)) &&
                 takesPart(loop.getUpper() - 1, Facts::at(loop)))));
  });
  return !all.wasInterrupted();
}

/// Whether the reader's own ids run `write` for each element that it reads.
static bool writesItsOwn(const Access &write, const Access &read,
                         ArrayRef<LoopKind> axes) {
  SmallVector<Pin> pins;
  for (LoopKind axis : axes) {
    loop::ForOp loop = getPlacement(write, axis).loop;
    std::optional<Expr> id = getId(getPlacement(read, axis));
    if (!loop || !id)
      return false;
    pins.push_back({loop, *id});
  }
  return covers(write, read, pins);
}

static bool mayOverlapAcrossIds(const Temporary &temporary, const Access &write,
                                const Access &read, LoopKind axis) {
  loop::ForOp home = temporary.home;
  Overlap overlap(write, read, home ? home : temporary.nest);
  if (home) {
    Expr index = Expr::of(home.getIndex());
    overlap.facts.assume(Condition::eq(index, overlap.inSecond(index)));
  }
  std::optional<Expr> writer = getId(getPlacement(write, axis));
  std::optional<Expr> reader = getId(getPlacement(read, axis));
  return writer && reader ? overlap.mayDiffer(*writer, *reader)
                          : overlap.isPossible();
}

/// Whether the stage's init stores the same element as `write`, so that it is
/// enough to check the init.
static bool followsInit(const Temporary &temporary, const Access &write) {
  return getRunPoint(write) == write.op &&
         llvm::any_of(temporary.accesses, [&](const Access &init) {
           return init.isWrite && getRunPoint(init) != init.op &&
                  init.getStage() == write.getStage() &&
                  init.indices == write.indices;
         });
}

/// Whether `write` is a partial sum that another id along `axis` must continue.
static bool isContinuedByAnotherId(const Access &write, LoopKind axis) {
  loop::ForOp loop = getPlacement(write, axis).loop;
  return write.getStage() && loop && changesHands(write.getStage(), loop);
}

static std::optional<Crossing> findCrossing(const Temporary &temporary) {
  SmallVector<LoopKind> axes = getLaunchedAxes(temporary.nest);
  llvm::erase_if(axes, [&](LoopKind axis) {
    return !isPrivateAlong(temporary.getScope(), axis);
  });
  for (const Access &write : temporary.getWrites()) {
    for (LoopKind axis : axes)
      if (isContinuedByAnotherId(write, axis))
        return Crossing{{write, write}, axis};
    if (followsInit(temporary, write))
      continue;
    for (const Access &read : temporary.accesses) {
      bool isUpdate = write.getStage() && write.getStage() == read.getStage() &&
                      write.indices == read.indices;
      if (read.isWrite || isUpdate)
        continue;
      auto unproved = llvm::filter_to_vector(axes, [&](LoopKind axis) {
        return !isAlwaysInOwnCopy(temporary, write, read, axis);
      });
      if (unproved.empty() || writesItsOwn(write, read, unproved))
        continue;
      for (LoopKind axis : unproved)
        if (mayOverlapAcrossIds(temporary, write, read, axis))
          return Crossing{{write, read}, axis};
    }
  }
  return std::nullopt;
}

static InFlightDiagnostic refuseScope(const Temporary &temporary) {
  loop::AllocOp alloc = temporary.alloc;
  return emitError(blame({alloc}))
         << "'" << alloc.getBufferName() << "' cannot be "
         << stringifyScope(temporary.getScope());
}

static LogicalResult refuseAcrossKernels(const Temporary &temporary) {
  InFlightDiagnostic diag =
      refuseScope(temporary)
      << ": it is used in more than one kernel; move its stage into its "
         "reader's loops with 'compute_at'";
  noteAccess(diag, temporary.accesses.front());
  noteAccess(diag, temporary.accesses.back());
  return diag;
}

static LogicalResult refuseCrossing(const Temporary &temporary,
                                    const Crossing &crossing) {
  bool isBlock = loop::isBlockAxis(crossing.axis);
  InFlightDiagnostic diag =
      refuseScope(temporary)
      << ": a " << (isBlock ? "block" : "thread") << " reads an element that "
      << "another along " << stringifyLoopKind(crossing.axis) << " writes; "
      << (isBlock ? "compute it under the loop that is bound to the blocks"
                  : "make it shared");
  noteAccess(diag, crossing.accesses.first);
  if (crossing.accesses.first.op != crossing.accesses.second.op)
    noteAccess(diag, crossing.accesses.second);
  return diag;
}

/// Refuses a scope that a primitive chose, where it cannot serve.
static LogicalResult checkChosenScope(const Temporary &temporary) {
  if (!temporary.nest)
    return refuseAcrossKernels(temporary);
  if (std::optional<Crossing> crossing = findCrossing(temporary))
    return refuseCrossing(temporary, *crossing);
  std::optional<int64_t> bytes = getStaticBytes(temporary);
  if (!bytes)
    return refuseScope(temporary)
           << ": its size has no static bound; compute it under an inner loop, "
              "or state a bound with 'assume'";
  if (temporary.getScope() == Scope::Local && *bytes > kMaxLocalBytes)
    return refuseScope(temporary)
           << ": it takes " << *bytes << " bytes, and a thread has at most "
           << kMaxLocalBytes << "; compute it under an inner loop";
  return success();
}

static bool isValidDefaultScope(const Temporary &temporary,
                                int64_t maxSharedBytes) {
  if (temporary.getScope() == Scope::Global)
    return true;
  if (!temporary.nest || findCrossing(temporary))
    return false;
  std::optional<int64_t> bytes = getStaticBytes(temporary);
  return bytes &&
         *bytes <= (temporary.getScope() == Scope::Local ? kMaxDefaultLocalBytes
                                                         : maxSharedBytes);
}

/// Blocks cannot wait for each other, so each computes its own copy of a global
/// buffer. A stage that does not use a block loop is given an axis that does.
static void runInEveryBlock(const Temporary &temporary) {
  for (loop::ForOp loop : temporary.getHomeLoops())
    for (const Access &access : temporary.accesses) {
      loop::StageOp stage = access.getStage();
      if (!loop::isBlockAxis(loop.getKind()) || !stage || !access.isWrite ||
          getPlacement(access, loop.getKind()).loop)
        continue;
      SmallVector<loop::Axis> axes = stage.getAxes();
      axes.push_back({"v" + loop.getLoopName().str(),
                      Expr::of(loop.getIndex()) - loop.getLower(),
                      loop.getExtent()});
      for (Region &region : stage->getRegions())
        if (!region.empty())
          region.addArgument(loop.getIndex().getType(), stage.getLoc());
      stage.setAxes(axes);
    }
}

LogicalResult sched::chooseGpuScopes(ArrayRef<Temporary> temporaries,
                                     int64_t maxSharedBytes) {
  llvm::DenseMap<Value, const Temporary *> defaults;
  llvm::SetVector<const Temporary *> pending;
  for (const Temporary &temporary : temporaries) {
    loop::AllocOp alloc = temporary.alloc;
    if (!temporary.isScoped()) {
      alloc.setScope(Scope::Local);
      defaults[alloc] = &temporary;
      pending.insert(&temporary);
    } else if (temporary.getScope() == Scope::Global) {
      runInEveryBlock(temporary);
    }
  }

  while (!pending.empty()) {
    const Temporary &temporary = *pending.pop_back_val();
    if (isValidDefaultScope(temporary, maxSharedBytes))
      continue;
    bool wasLocal = temporary.getScope() == Scope::Local;
    loop::AllocOp(temporary.alloc)
        .setScope(wasLocal ? Scope::Shared : Scope::Global);
    if (!wasLocal)
      runInEveryBlock(temporary);
    for (const Access &write : temporary.getWrites())
      if (loop::StageOp stage = write.getStage())
        for (const Access &access : collectAccesses(stage))
          if (const Temporary *neighbour = defaults.lookup(access.buffer))
            pending.insert(neighbour);
    pending.insert(&temporary);
  }

  return success(llvm::all_of(temporaries, [](const Temporary &temporary) {
    return !temporary.isScoped() || temporary.getScope() == Scope::Global ||
           succeeded(checkChosenScope(temporary));
  }));
}

void sched::chooseCpuScopes(ArrayRef<Temporary> temporaries) {
  for (const Temporary &temporary : temporaries)
    if (!temporary.isScoped())
      loop::AllocOp(temporary.alloc)
          .setScope(temporary.home ? Scope::Local : Scope::Global);
}
