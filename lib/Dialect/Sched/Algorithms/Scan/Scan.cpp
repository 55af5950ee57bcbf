//===- Scan.cpp - The primitive that runs a scan in parallel --------------===//

#include "../Algorithm.h"
#include "ScanWriter.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr uint64_t kMaxLanes = 64, kMaxBand = 4096;
/// The steps that a thread holds in registers.
constexpr uint64_t kMaxHeld = 64;

static bool isWithin(std::optional<uint64_t> number, uint64_t most) {
  return !number || (*number >= 1 && *number <= most);
}

static LogicalResult checkForCpu(ScanOp op, const Refuser &refuse) {
  if (op.getVectors() || op.getTeam() || op.getPacked())
    return refuse("'vectors', 'team' and 'packed' need 'threads'");
  if (!op.getBand() && op.getLanes() < 2)
    return refuse("with no 'band', it needs at least 2 lanes");
  return success();
}

static LogicalResult checkForGpu(ScanOp op, const Scan &scan,
                                 const Refuser &refuse) {
  uint64_t threads = *op.getThreads(), lanes = op.getLanes();
  uint64_t vectors = op.getVectors().value_or(1);
  if (op.getParallel())
    return refuse("'parallel' is for the CPU, and 'threads' for the GPU");
  if (op.getTeam().has_value() + op.getBand().has_value() + op.getPacked() != 1)
    return refuse("'threads' needs one of 'team', 'band' and 'packed'");
  if (!llvm::isPowerOf2_64(threads) || threads < kWarpSize ||
      threads > kMaxThreads)
    return refuse("its threads must be a power of two from " +
                  Twine(kWarpSize) + " to " + Twine(kMaxThreads));
  if (!isWithin(vectors, kMaxHeld / lanes))
    return refuse("a thread takes from 1 vector to " + Twine(kMaxHeld) +
                  " elements");
  if (std::optional<uint64_t> team = op.getTeam();
      team && *team != threads &&
      (!llvm::isPowerOf2_64(*team) || *team > kWarpSize))
    return refuse("a team must be the whole block, or a power of two up to " +
                  Twine(kWarpSize));
  if (!isWithin(op.getBand(), threads * lanes))
    return refuse("its band is wider than one vector for each thread");
  uint64_t room = (threads * vectors - 1) * lanes + 1;
  if (op.getPacked() &&
      std::cmp_greater(scan.columns.asConstant().value_or(INT64_MAX), room))
    return refuse(
        "a packed tile needs a static number of columns, of at most " +
        Twine(room) + ", and it has " + scan.columns.str());
  return success();
}

static LogicalResult checkNumbers(ScanOp op, const Scan &scan,
                                  const Refuser &refuse) {
  if (!llvm::isPowerOf2_64(op.getLanes()) || op.getLanes() > kMaxLanes)
    return refuse("its lanes must be a power of two up to " + Twine(kMaxLanes));
  if (!isWithin(op.getBand(), kMaxBand))
    return refuse("a band has from 1 to " + Twine(kMaxBand) + " columns");
  if (!isWithin(op.getPart(), INT32_MAX))
    return refuse("a part has from 1 to 2^31 - 1 steps");
  return op.getThreads() ? checkForGpu(op, scan, refuse)
                         : checkForCpu(op, refuse);
}

static FailureOr<Scan> findScan(const Algorithm &algorithm) {
  auto isNamed = [&](StageOp stage) {
    return llvm::is_contained(algorithm.stages, stage);
  };
  StringRef reason;
  StageOp blamed;
  for (StageOp stage : algorithm.stages) {
    StringRef own;
    std::optional<Scan> scan = Scan::recognize(stage, isNamed, own);
    if (!scan) {
      // A seed and an epilogue carry nothing, so any other reason says more.
      if (!blamed || reason == Recurrence::kCarriesNothing)
        std::tie(blamed, reason) = std::pair(stage, own);
      continue;
    }
    for (StageOp other : algorithm.stages)
      if (!llvm::is_contained(scan->getStages(), other))
        return algorithm.refuse(describe(other) +
                                    " neither starts the scan of " +
                                    describe(stage) + ", nor maps its results",
                                other.getLoc(), "the stage is here");
    return std::move(*scan);
  }
  return algorithm.refuse(reason, blamed.getLoc(), "the stage is here");
}

LogicalResult sched::apply(ScanOp op, Handles &handles) {
  Algorithm algorithm(op, handles, "scan");
  if (failed(algorithm.check()))
    return failure();
  FailureOr<Scan> scan = findScan(algorithm);
  if (failed(scan) || failed(checkNumbers(op, *scan, algorithm.refuse)))
    return failure();
  if (scan->rows.hasOverflowed() ||
      (scan->rows * scan->steps * scan->columns).hasOverflowed())
    return algorithm.refuse("its points do not fit in 64 bits");
  algorithm.replaceBy([&](NestBuilder &builder) {
    builder.setLoc(scan->stage.getLoc());
    ScanWriter writer(builder, *scan);
    if (!op.getThreads())
      writeScanOnCpu(writer, op);
    else if (op.getTeam())
      writeScanInTeams(writer, op);
    else if (op.getBand())
      writeScanInBands(writer, op);
    else
      writeScanPacked(
          writer, op,
          Facts::at(getRoot(scan->stage)).getUpperBound(scan->steps));
  });
  return success();
}
