//===- Roll.cpp - The primitives that roll a chain ------------------------===//

#include "../Algorithm.h"
#include "Kernels.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;

constexpr int64_t kMaxLanes = 64, kMaxTileSide = 256, kMaxParts = 1024;
/// The rows and the depth of one `mma.sync`.
constexpr int64_t kTileStep = 16;

static FailureOr<std::unique_ptr<rolling::Chain>>
readChain(const Algorithm &algorithm, std::optional<int64_t> lanes) {
  if (lanes &&
      (*lanes < 1 || *lanes > kMaxLanes || !llvm::isPowerOf2_64(*lanes)))
    return algorithm.refuse("the lanes must be a power of two, up to " +
                            Twine(kMaxLanes));
  if (failed(algorithm.check()))
    return failure();
  llvm::Expected<std::unique_ptr<rolling::Chain>> chain =
      rolling::Chain::recognize(algorithm.stages);
  if (!chain)
    return algorithm.refuse(toString(chain.takeError()));
  return std::move(*chain);
}

static std::optional<int64_t> getSigned(IntegerAttr number) {
  return number ? std::optional(number.getInt()) : std::nullopt;
}

LogicalResult sched::apply(RollOp op, Handles &handles) {
  Algorithm algorithm(op, handles, "roll");
  std::optional<int64_t> threads = getSigned(op.getThreadsAttr()),
                         lanes = getSigned(op.getLanesAttr());
  if (threads.has_value() == lanes.has_value())
    return algorithm.refuse(
        "give either threads, for the GPU, or lanes, for the CPU");
  if (threads &&
      (*threads < 1 || *threads > kMaxThreads || *threads % kWarpSize != 0))
    return algorithm.refuse("the threads must be a multiple of 32, up to " +
                            Twine(kMaxThreads));
  FailureOr<std::unique_ptr<rolling::Chain>> chain =
      readChain(algorithm, lanes);
  if (failed(chain))
    return failure();
  if ((*chain)->score)
    return algorithm.refuse(
        "it has a sum for each key; use 'sched.roll_tiles'");
  if ((*chain)->segment)
    return algorithm.refuse(
        "its keys are a jagged segment; use 'sched.reduce_segments'");
  std::string name = algorithm.stages.back().getStageName().str();
  algorithm.replaceBy([&](NestBuilder &b) {
    if (threads)
      rollRowsOnGpu(b, name, **chain, *threads);
    else
      rollRowsOnCpu(b, name, **chain, *lanes);
  });
  return success();
}

LogicalResult sched::apply(RollTilesOp op, Handles &handles) {
  Algorithm algorithm(op, handles, "roll");
  ScoreTile tile{op.getRowsAttr().getInt(), op.getKeysAttr().getInt()};
  std::optional<int64_t> lanes = getSigned(op.getLanesAttr());
  int64_t parts = getSigned(op.getPartsAttr()).value_or(1);
  FailureOr<std::unique_ptr<rolling::Chain>> chain =
      readChain(algorithm, lanes);
  if (failed(chain))
    return failure();
  for (auto [side, step] : {std::pair(tile.rows, lanes.value_or(kTileStep)),
                            std::pair(tile.keys, kTileStep)})
    if (side < 1 || side > kMaxTileSide || side % step != 0)
      return algorithm.refuse("a side of " + Twine(side) +
                              " must be a multiple of " + Twine(step) +
                              ", up to " + Twine(kMaxTileSide));
  if (parts < 1 || parts > (lanes ? 1 : kMaxParts))
    return algorithm.refuse("the GPU takes 1 to " + Twine(kMaxParts) +
                            " parts, and the CPU one");
  llvm::Expected<rolling::Attention> attention =
      rolling::Attention::recognize(**chain);
  if (!attention)
    return algorithm.refuse(toString(attention.takeError()));
  if (op.getScalar())
    attention->scoresFitCores = attention->mixFitsCores = false;
  std::string name = algorithm.stages.back().getStageName().str();
  algorithm.replaceBy([&](NestBuilder &b) {
    auto require = [&](int64_t most, StringRef message) {
      Condition fits = Condition::lt(attention->getLength(), most - tile.keys);
      OpBuilder early = afterDefinitions(fits, handles.getFunction());
      if (fits.asConstant() != true)
        loop::RequireOp::create(early, b.getLoc(), fits, message);
    };
    if ((*chain)->segment)
      require(1 << kTileBits, "packed attention takes fewer than 2^30 keys");
    else if (!attention->mask.tests.empty())
      require(tile.keys << kTileBits,
              "masked attention takes fewer than 2^30 tiles of keys");
    if (lanes)
      rollTilesOnCpu(b, name, *attention, tile, *lanes);
    else
      rollTilesOnGpu(b, name, *attention, tile, parts);
  });
  return success();
}
