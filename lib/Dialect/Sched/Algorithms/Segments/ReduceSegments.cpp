//===- ReduceSegments.cpp - sched.reduce_segments -------------------------===//

#include "../Algorithm.h"
#include "SegmentWriter.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr int64_t kMaxCpuLanes = 64, kMaxBatch = 16;
constexpr int64_t kMaxFactor = int64_t{1} << 16;
constexpr size_t kMaxGpuLevels = 3;

static bool isPowerUpTo(int64_t number, int64_t most) {
  return number >= 1 && number <= most && llvm::isPowerOf2_64(number);
}

static LogicalResult checkNumbers(ReduceSegmentsOp op,
                                  const SegmentReduction &found,
                                  const Refuser &refuse) {
  IntegerAttr threads = op.getThreadsAttr();
  int64_t lanes = static_cast<int64_t>(op.getLanes()),
          groups = static_cast<int64_t>(op.getGroups());
  int64_t mostLanes = threads ? kWarpSize : kMaxCpuLanes;
  if (!isPowerUpTo(lanes, mostLanes))
    return refuse("'lanes' must be a power of two up to " + Twine(mostLanes));
  if (!isPowerUpTo(static_cast<int64_t>(op.getBatch()), kMaxBatch))
    return refuse("'batch' must be a power of two up to " + Twine(kMaxBatch));
  if (groups != 1 && !(threads && found.column))
    return refuse("'groups' is for rows of several columns, on the GPU");
  if (threads && !isPowerUpTo(groups, kWarpSize / lanes))
    return refuse(
        "'groups' must be a power of two, and all their lanes fit a warp");
  if (threads &&
      (threads.getInt() < kWarpSize || threads.getInt() > kMaxThreads ||
       threads.getInt() % kWarpSize != 0))
    return refuse("'threads' must be a multiple of 32, up to " +
                  Twine(kMaxThreads));
  if (threads && op.getParallel())
    return refuse("'threads' is for the GPU, and 'parallel' for the CPU");
  if (op.getPieces().size() > (threads ? kMaxGpuLevels : 1))
    return refuse("'pieces' has at most " + Twine(kMaxGpuLevels) +
                  " levels on the GPU, and one on the CPU");
  if (llvm::any_of(op.getPieces(), [](int64_t factor) {
        return factor < 2 || factor > kMaxFactor;
      }))
    return refuse("a piece has from 2 to " + Twine(kMaxFactor) + " parts");
  return success();
}

LogicalResult sched::apply(ReduceSegmentsOp op, Handles &handles) {
  Algorithm algorithm(op, handles, "reduce the segments of");
  if (failed(algorithm.check()))
    return failure();
  llvm::Expected<SegmentReduction> found =
      SegmentReduction::recognize(algorithm.stages);
  if (!found)
    return algorithm.refuse(llvm::toString(found.takeError()));
  if (failed(checkNumbers(op, *found, algorithm.refuse)))
    return failure();

  IRMapping copies;
  StageOp terms = found->cloneUnmasked(copies);
  SmallVector<Value> bounds{copies.lookup(found->segment.first),
                            copies.lookup(found->segment.last)};
  Formula formula(*terms.getBody(), {}, 0, {});
  for (Value &bound : bounds)
    if (!formula.needs(bound))
      bound = nullptr;
  FailureOr<Reduction> reduction = breakTiesByPosition(terms);
  if (failed(reduction))
    return algorithm.refuse("its result depends on the order of its terms");

  algorithm.replaceBy([&](NestBuilder &b) {
    SegmentWriter writer(b, *found, *reduction, bounds, op.getPieces());
    if (op.getThreadsAttr())
      writeSegmentsForGpu(writer, op);
    else
      writeSegmentsForCpu(writer, op);
  });
  return success();
}
