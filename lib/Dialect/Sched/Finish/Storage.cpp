//===- Storage.cpp - The place and shape of a temporary -------------------===//
//
// A temporary keeps the window that one iteration of its home loop needs. If
// such iterations run concurrently and would share the buffer, as blocks share
// a global one and vector lanes a local one, it gains a dimension with one
// window for each.
//
// For `C[i] = B[i] + B[i + 2]` with i in 64 split by 8, and B computed under
// the outer loop, the 66 elements of B become:
//
//   10        if that loop is serial
//   8 x 10    if it is bound to blocks, and B is global
//   3 x 10    if it is pipelined with depth 3, and B is shared
//
//===----------------------------------------------------------------------===//

#include "Storage.h"

#include "Launch.h"

#include "selvage/Analysis/Memory/Region.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/Finish/FinishSchedule.h"
#include "selvage/Dialect/Sched/Finish/StoragePlan.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;
using loop::LoopKind;
using loop::Scope;

/// Whether each iteration of `loop`, a loop around the home, needs its own
/// window.
static bool needsCopies(const Temporary &temporary, loop::ForOp loop) {
  LoopKind kind = loop.getKind();
  if (kind == LoopKind::Serial || kind == LoopKind::Unroll ||
      loop.getExtent() == 1 || isPrivateAlong(temporary.getScope(), kind) ||
      !isFollowedByAll(temporary, loop))
    return false;
  if (kind != LoopKind::Vectorize && kind != LoopKind::VThread)
    return true;
  return llvm::any_of(temporary.getWrites(), [&](const Access &write) {
    return !write.getStage() || usesIndex(write.getStage(), loop.getIndex());
  });
}

static SmallVector<loop::ForOp> getCopiedLoops(const Temporary &temporary) {
  return llvm::filter_to_vector(temporary.getHomeLoops(), [&](loop::ForOp l) {
    return needsCopies(temporary, l);
  });
}

/// The op before which the buffer is defined.
static Operation *findUser(const Temporary &temporary, bool forGpu) {
  loop::ForOp home = temporary.home;
  if (!home || temporary.getScope() == Scope::Global)
    return temporary.nest;
  SmallVector<loop::ForOp> copied = getCopiedLoops(temporary);
  Operation *user = &home.getBody()->front();
  if (!copied.empty())
    user = copied.front();
  else if (StoragePlan::of(temporary.alloc).rolledAt)
    user = home;
  // A block has one copy, however often the loops around it are unrolled.
  if (forGpu && temporary.getScope() == Scope::Shared && user != temporary.nest)
    return &temporary.nest->getRegion(0).front().front();
  return user;
}

/// A size no smaller than `extent` that is known before `user`, if any is.
static std::optional<Expr> findSize(const Temporary &temporary,
                                    const Expr &extent, Operation *user) {
  if (extent.asConstant())
    return max(extent, 0);
  bool isGlobal = temporary.getScope() == Scope::Global;
  loop::ForOp home = temporary.home;
  Facts facts = Facts::at(home ? &home.getBody()->front() : temporary.nest);
  if (!isGlobal)
    if (std::optional<int64_t> bound = facts.getUpperBound(extent);
        bound && *bound <= kMaxRoundedExtent)
      return max(*bound, 0);
  bool isKnown = llvm::all_of(extent.getValues(), [&](Value value) {
    loop::ForOp loop = loop::ForOp::ofIndex(value);
    return !loop::isDefinedInside(value, temporary.nest) ||
           (loop && loop->isProperAncestor(user));
  });
  if (isKnown && !dependsOnMemory(extent))
    return Facts::at(user).proves(Condition::ge(extent, 0)) ? extent
                                                            : max(extent, 0);
  return facts.getUpperBound(extent);
}

static SmallVector<Expr> getOwnIndices(const Access &access) {
  return cast<loop::IndexedOp>(access.op).getContents().exprs;
}

static Shape getWholeShape(const Temporary &temporary) {
  return {loop::AllocOp(temporary.alloc).getSizes(),
          llvm::map_to_vector<0>(temporary.accesses, getOwnIndices)};
}

static Shape shrink(const Temporary &temporary, ArrayRef<Window> windows,
                    Operation *user) {
  Shape shape = getWholeShape(temporary);
  for (auto [dim, window] : llvm::enumerate(windows)) {
    std::optional<Expr> size = findSize(temporary, window.extent, user);
    if (!size)
      continue;
    shape.sizes[dim] = *size;
    for (auto [access, indices] :
         llvm::zip_equal(temporary.accesses, shape.indices))
      indices[dim] = window.getSlot(access, indices[dim]);
  }
  return shape;
}

/// Adds a dimension for each loop whose iterations need their own windows, or
/// fails if its extent has no bound. That of vector lanes goes last, so that
/// their elements are contiguous.
static LogicalResult addCopies(const Temporary &temporary, Operation *user,
                               Shape &shape) {
  SmallVector<loop::ForOp> copied = getCopiedLoops(temporary);
  for (loop::ForOp loop : llvm::reverse(copied)) {
    std::optional<Expr> count = findSize(temporary, loop.getExtent(), user);
    if (!count)
      return failure();
    auto add = [&](SmallVector<Expr> &exprs, const Expr &expr) {
      bool isLanes = loop.getKind() == LoopKind::Vectorize;
      exprs.insert(isLanes ? exprs.end() : exprs.begin(), expr);
    };
    add(shape.sizes, *count);
    for (SmallVector<Expr> &indices : shape.indices)
      add(indices, Expr::of(loop.getIndex()) - loop.getLower());
  }
  return success();
}

/// A shared buffer under a pipelined loop has a slot for each pipeline stage.
static bool isMultiBuffered(const Temporary &temporary) {
  return temporary.home && loop::PipelineRequest::of(temporary.home) &&
         temporary.getScope() == Scope::Shared &&
         !StoragePlan::of(temporary.alloc).rolledAt;
}

LogicalResult sched::checkPipelines(func::FuncOp function,
                                    ArrayRef<Temporary> temporaries) {
  WalkResult walk = function.walk([&](loop::ForOp loop) -> WalkResult {
    auto request = loop::PipelineRequest::of(loop);
    auto livesThere = [&](const Temporary &temporary) {
      return temporary.home == loop && isMultiBuffered(temporary);
    };
    // Loop IR that was written by hand has its slots already.
    if (!request || !kMarkedAt.isOn(loop) ||
        llvm::any_of(temporaries, livesThere))
      return success();
    return emitError(request->loc)
           << "cannot pipeline loop '" << loop.getLoopName()
           << "': no shared buffer is filled anew in each of its iterations; "
              "put "
              "one there with 'sched.cache_read' and 'sched.compute_at'";
  });
  return failure(walk.wasInterrupted());
}

static void addPipelineSlots(const Temporary &temporary, Shape &shape) {
  if (!isMultiBuffered(temporary))
    return;
  loop::ForOp home = temporary.home;
  auto request = loop::PipelineRequest::of(home);
  shape.sizes.insert(shape.sizes.begin(), request->depth);
  for (SmallVector<Expr> &indices : shape.indices)
    indices.insert(indices.begin(),
                   mod(Expr::of(home.getIndex()), request->depth));
}

std::optional<int64_t> sched::getStaticBytes(const Temporary &temporary) {
  Operation *user = findUser(temporary, /*forGpu=*/true);
  Shape shape = shrink(temporary, findWindows(temporary), user);
  if (failed(addCopies(temporary, user, shape)))
    return std::nullopt;
  addPipelineSlots(temporary, shape);
  Expr bytes = product(shape.sizes) *
               loop::getPackedBytes(temporary.accesses.front().type);
  if (bytes.hasOverflowed())
    return std::nullopt;
  return bytes.asConstant();
}

/// Keeps the run-time row length n of a shared tile that a fused loop
/// traverses, so that `[f floordiv n, f mod n]` is simply offset f. Rows padded
/// to the bound of n would cost a division in each iteration.
static void keepRowsAdjacent(const Temporary &temporary, Shape &shape) {
  for (auto [dim, size] :
       llvm::enumerate(loop::AllocOp(temporary.alloc).getSizes())) {
    bool isTraversed = false, isWhole = true;
    for (auto [access, indices] :
         llvm::zip_equal(temporary.accesses, shape.indices)) {
      std::optional<Atom> index = access.indices[dim].asAtom();
      isTraversed |= index && index->getKind() == Atom::Kind::Mod &&
                     index->getRhs() == size;
      isWhole &= indices[dim] == getOwnIndices(access)[dim];
    }
    if (dim > 0 && isTraversed && isWhole && !dependsOnMemory(size) &&
        Facts::at(temporary.nest).proves(Condition::le(size, shape.sizes[dim])))
      shape.sizes[dim] = size;
  }
}

FailureOr<Storage> sched::planStorage(const Temporary &temporary, bool forGpu) {
  loop::AllocOp alloc = temporary.alloc;
  bool rolls = StoragePlan::of(alloc).rolledAt != nullptr;
  bool staysWhole = !temporary.nest || (!temporary.home && !rolls &&
                                        temporary.getScope() == Scope::Global);
  FailureOr<SmallVector<Window>> windows = SmallVector<Window>();
  if (rolls)
    windows = roll(temporary);
  else if (!staysWhole)
    windows = findWindows(temporary);
  if (failed(windows))
    return failure();

  Operation *user = staysWhole ? alloc : findUser(temporary, forGpu);
  Shape shape = shrink(temporary, *windows, user);
  StoragePlan plan = StoragePlan::of(alloc);
  if (temporary.getScope() == Scope::Shared && forGpu && !rolls &&
      plan.layouts.empty() && plan.alignments.empty())
    keepRowsAdjacent(temporary, shape);
  if (failed(applyLayouts(alloc, user, shape)))
    return failure();
  if (succeeded(addCopies(temporary, user, shape))) {
    addPipelineSlots(temporary, shape);
    return Storage{shape, user};
  }

  // Fall back to the whole buffer. That is right if concurrent iterations touch
  // disjoint elements, which `checkRaces` checks later.
  shape = getWholeShape(temporary);
  if (failed(applyLayouts(alloc, alloc, shape)))
    return failure();
  return Storage{shape, alloc};
}

/// Gives a nest a place, inside its kernel, for buffers that live across the
/// iterations of its outermost loop.
static void wrapInUnitLoop(Operation *nest) {
  OpBuilder builder(nest);
  auto once = loop::ForOp::create(builder, nest->getLoc(), "once", Expr(1));
  nest->moveBefore(once.getBody(), once.getBody()->end());
}

void sched::applyStorage(const Temporary &temporary, const Storage &storage,
                         bool forGpu) {
  loop::AllocOp old = temporary.alloc;
  if (forGpu && temporary.getScope() != Scope::Global &&
      getNest(storage.user) == storage.user)
    wrapInUnitLoop(storage.user);
  OpBuilder builder(storage.user);
  if (temporary.getScope() == Scope::Global && storage.user != old)
    builder.setInsertionPoint(getNest(storage.user));
  auto alloc = loop::AllocOp::create(builder, old.getLoc(), old.getBufferName(),
                                     old.getType().getElementType(),
                                     storage.shape.sizes, old.getScope());
  alloc->setDiscardableAttrs(old->getDiscardableAttrDictionary());
  for (auto [access, indices] :
       llvm::zip_equal(temporary.accesses, storage.shape.indices)) {
    access.op->replaceUsesOfWith(old, alloc);
    cast<loop::IndexedOp>(access.op).setContents({indices, {}});
  }
  old.erase();
}
