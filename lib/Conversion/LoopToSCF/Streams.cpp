//===- Streams.cpp - Prefetches and non-temporal stores -------------------===//
//
// For vector accesses to large `f32` buffers, in a parallel loop over rows:
//
//   access                           hint
//   load along a row of 4096         prefetch 512 elements ahead, into L1
//   a second pass over that row      prefetch the next row, into L2
//   load from a row of 64            prefetch the next row, into L2
//   store to 32 MiB or more          non-temporal, if it writes whole lines
//
//===----------------------------------------------------------------------===//

#include "Streams.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using loop::ForOp;

/// A smaller buffer is likely to be in a cache already.
constexpr int64_t kMinPrefetchedBytes = int64_t{1} << 20;
/// A smaller one may still be in the last-level cache when it is read.
constexpr int64_t kMinBypassingBytes = int64_t{32} << 20;
/// The prefetch distance: about the bytes that arrive during one miss's
/// latency. A contiguous run of at least this length counts as long.
constexpr int64_t kAheadBytes = 2048;
/// What is prefetched for the next iteration must still be in L2 by then.
constexpr int64_t kMaxAheadBytes = int64_t{256} << 10;

static Expr getBytes(Value buffer) {
  return product(loop::getSizes(buffer)) *
         loop::getScalarBytes(buffer.getType());
}

static bool mayReach(const Expr &bytes, int64_t least) {
  return !bytes.hasOverflowed() && bytes.asConstant().value_or(least) >= least;
}

/// The loops around a vector access to global memory, from a parallel one
/// inwards. Empty if its address is invariant in one of them.
static SmallVector<ForOp> getMovingLoops(const Access &access) {
  if (access.getElementCount() == 1 ||
      loop::getScope(access.buffer) != loop::Scope::Global)
    return {};
  SmallVector<ForOp> loops = loop::getLoopsAround(access.op);
  loops.erase(loops.begin(), llvm::find_if(loops, [](ForOp loop) {
                return loop.getKind() == loop::LoopKind::Parallel;
              }));
  Expr offset = access.getOffset();
  bool moves = llvm::all_of(loops, [&](ForOp loop) {
    return offset.uses(loop.getIndex()) || loop.getExtent() == 1;
  });
  return moves ? loops : SmallVector<ForOp>();
}

/// Whether one of `loops` takes `access` through a long run of memory.
static bool hasLongRun(const Access &access, ArrayRef<ForOp> loops) {
  Expr offset = Facts::at(access.op).simplify(access.getOffset());
  int64_t bytes = loop::getPackedBytes(access.type);
  return llvm::any_of(loops.take_back(2), [&](ForOp loop) {
    auto line = offset.asLinearIn(loop.getIndex());
    int64_t stride = line ? line->first.asConstant().value_or(0) : 0;
    if (stride <= 0 || stride > 4 * access.getElementCount())
      return false;
    std::optional<int64_t> tripCount =
        Facts::at(loop).getRange(loop.getExtent()).upper;
    return !tripCount || *tripCount >= kAheadBytes / bytes;
  });
}

/// Whether an earlier loop in this iteration of `parallel` has read the buffer.
static bool isReadAgain(const Access &load, ForOp parallel) {
  auto streams = [&](const Access &other) {
    return other.buffer == load.buffer &&
           hasLongRun(other, getMovingLoops(other));
  };
  for (Operation *op = load.op; op != parallel; op = op->getParentOp())
    for (Operation *earlier = op->getPrevNode(); earlier;
         earlier = earlier->getPrevNode())
      if (isa<ForOp>(earlier) &&
          llvm::any_of(collectAccesses(earlier), streams))
        return true;
  return false;
}

/// A GEMM reads a panel of B once for each tile of rows, but only the first
/// read comes from DRAM, which then idles. So each tile prefetches a share of
/// the next panel. With 13 tiles and 768 rows of 16 elements, there are eight
/// shares:
///
///   load       B[panel, k, 0:16]
///   prefetch   element (tile mod 8) * 1536 + 2 * k of panel + 1
static std::optional<Prefetch> findNextPanel(const Access &load) {
  // One for each iteration is enough.
  for (Operation *op = load.op->getPrevNode(); op; op = op->getPrevNode())
    if (auto other = dyn_cast<loop::LoadOp>(op);
        other && other.getBuffer() == load.buffer)
      return std::nullopt;
  SmallVector<ForOp> loops = loop::getLoopsAround(load.op);
  Facts facts = Facts::at(load.op);
  Expr offset = facts.simplify(load.getOffset());
  auto moves = [&](ForOp loop) {
    return offset.uses(loop.getIndex()) || loop.getExtent() == 1;
  };
  auto tiles = llvm::find_if_not(llvm::reverse(loops), moves);
  if (tiles == loops.rend() || tiles == loops.rbegin() ||
      loops.front().getKind() != loop::LoopKind::Parallel ||
      !moves(loops.front()))
    return std::nullopt;
  Expr start = offset;
  for (ForOp inner : llvm::make_range(loops.rbegin(), tiles))
    start = start.replace(inner.getIndex(), 0);
  Expr inPanel = offset - start;
  int64_t lanes = load.getElementCount();
  std::optional<int64_t> last = facts.getRange(inPanel).upper;
  int64_t count =
      Facts::at(*tiles).getRange(tiles->getExtent()).upper.value_or(1);
  int64_t shares = std::min<int64_t>(llvm::bit_floor<uint64_t>(count), lanes);
  if (!last || count < 2 ||
      *last * loop::getScalarBytes(load.type) > 2 * kMaxAheadBytes)
    return std::nullopt;
  // Where a panel is taken in passes, the next of those is needed first.
  auto pass = std::find_if(tiles, loops.rend() - 1, [&](ForOp loop) {
    return start.uses(loop.getIndex());
  });
  Value task = pass->getIndex();
  Expr next =
      start.replace(task, Expr::of(task) + 1) +
      mod(Expr::of(tiles->getIndex()), shares) * ((*last + lanes) / shares) +
      facts.simplify(floorDiv(inPanel, shares));
  return Prefetch{next - offset};
}

std::optional<Prefetch> Prefetch::find(const Access &load) {
  if (!isa<BlockArgument>(load.buffer) || load.getElementCount() == 1 ||
      !mayReach(getBytes(load.buffer), kMinPrefetchedBytes))
    return std::nullopt;
  SmallVector<ForOp> loops = getMovingLoops(load);
  if (loops.empty())
    return findNextPanel(load);
  Value index = loops.front().getIndex();
  Expr offset = load.getOffset();
  Expr toNextIteration = offset.replace(index, Expr::of(index) + 1) - offset;
  if (toNextIteration == 0 || toNextIteration.hasOverflowed())
    return std::nullopt;
  // Prefetch for the next parallel iteration where the run is too short to look
  // ahead in, or where a second pass hits the cache and leaves DRAM idle.
  if (!hasLongRun(load, loops))
    return Prefetch{toNextIteration};
  int64_t bytes = loop::getScalarBytes(load.type);
  if (isReadAgain(load, loops.front()))
    return Prefetch{min(toNextIteration, kMaxAheadBytes / bytes)};
  return Prefetch{kAheadBytes / bytes, /*isNear=*/true};
}

/// LLVM would scalarize such a vector to pass it into the two branches around a
/// non-temporal store.
static bool isPartOfOddVector(Value value) {
  auto slice = value.getDefiningOp<vector::ShuffleOp>();
  return slice &&
         !llvm::isPowerOf2_64(slice.getV1VectorType().getNumElements());
}

std::optional<Bypass> Bypass::find(const Access &store) {
  SmallVector<ForOp> loops = getMovingLoops(store);
  Expr bytes = getBytes(store.buffer);
  auto isRead = [&](const Access &other) {
    return other.buffer == store.buffer && !other.isWrite;
  };
  Type lane = getElementTypeOrSelf(store.type);
  if (loops.empty() || !mayReach(bytes, kMinBypassingBytes) || lane.isIndex() ||
      lane.isInteger(1) ||
      isPartOfOddVector(cast<loop::StoreOp>(store.op).getValue()) ||
      loop::getPackedBytes(store.type) % kCacheLineBytes != 0 ||
      llvm::any_of(collectAccesses(loops.front()), isRead))
    return std::nullopt;
  // A line that is only partly written costs a read after all. In a long run
  // the next store completes it.
  int64_t alignment = kCacheLineBytes / (hasLongRun(store, loops) ? 2 : 1);
  Expr misalignment =
      mod(store.getAddress(), alignment / loop::getScalarBytes(lane));
  return Bypass{{Condition::ge(bytes, kMinBypassingBytes),
                 Condition::eq(misalignment, 0)},
                alignment};
}
