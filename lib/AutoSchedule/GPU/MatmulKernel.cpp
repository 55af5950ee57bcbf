//===- MatmulKernel.cpp - The primitives of a tiled GPU GEMM --------------===//
//
// A block computes a tile of the output, and each of its workers (warps on
// tensor cores, or else threads) accumulates a part of that in registers. The
// main loop over K stages both operands through shared memory, some iterations
// ahead of the multiplications. docs/Tutorial.md builds this by hand.
//
// For M = N = K = 4096 in f16, with tiles of 128 x 256 x 64 and 3 pipeline
// stages:
//
//   for each of 32 x 16 blocks, and each of its 2 x 4 warps
//     for k in [0, 64)
//       start to copy tile k + 2 of A (128 x 64) and of B (64 x 256)
//       multiply tile k into the warp's 64 x 64 accumulators
//     the epilogue, and the store
//
// With warp groups, 132 persistent blocks take those 512 tiles in turn. Bands
// of 16 rows of tiles are walked column by column, so the tiles of one wave
// share their operands in the L2 cache.
//
//===----------------------------------------------------------------------===//

#include "MatmulKernel.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::LoopKind;
using loop::Scope;

/// The vector width of a thread: its adjacent outputs, or the elements of K
/// that it reads at once.
constexpr int64_t kThreadLanes = 4;
/// Unrolling more of K gains nothing, and outgrows the instruction cache.
constexpr int64_t kUnrolledK = 8;

namespace {
class KernelWriter {
public:
  KernelWriter(const MatmulPlan &plan, ScheduleWriter &writer)
      : plan(plan), tiling(plan.tiling), writer(writer),
        batchRank(plan.contraction.batch.empty() ? 0 : 1) {}

  void write();

private:
  const Contraction::Operand &getOperand(int64_t side) const {
    return side == 0 ? plan.contraction.lhs : plan.contraction.rhs;
  }
  const MatmulTiling::Side &getSide(int64_t side) const {
    return side == 0 ? tiling.m : tiling.n;
  }
  Handles splitKLoop(Value kLoop, SmallVector<int64_t> factors);
  void bindBlocks(Value mLoop, Value nLoop);
  void tileForWarps(Value mLoop, Value nLoop, Value kLoop);
  Handles splitForThreads(Value loop, int64_t side);
  void tileForGroups(Value mLoop, Value nLoop, Value kLoop);
  void stageOutput(Value output);
  void tileForThreads(Value mLoop, Value nLoop, Value kLoop);
  void storeAccumulators(Value copy);
  void mergeSlices(Value merge, Value output);
  void bindToThreads(ArrayRef<Value> loops);
  void spreadMatrix(Value stage, int64_t lanes, Value producer = {});
  void fetch(Value copy, int64_t side);
  void reduceRows(Value stage);

  const MatmulPlan &plan;
  const MatmulTiling &tiling;
  ScheduleWriter &writer;
  size_t batchRank;
  /// The loops over the batch and the parts of split-K.
  Handles gridZLoops;
  /// The stage that multiplies, its main loop, and the thread loop around that.
  Value product, mainLoop, threadLoop;
  /// The innermost loop over blocks, and the one of sliced-K, if any.
  Value blockLoop;
  Handles slices;
  /// The extents of `thread_z`, `thread_y` and `thread_x`.
  std::array<int64_t, 3> threads{};
  /// How many loops run over one thread's outputs.
  size_t outputLoops = 4;
};
} // namespace

/// Splits K into the main loop, the slices of sliced-K if any, and `factors`
/// within one slice of a tile.
Handles KernelWriter::splitKLoop(Value kLoop, SmallVector<int64_t> factors) {
  if (tiling.slicedK > 1)
    factors.insert(factors.begin(), tiling.slicedK);
  Handles loops = writer.split(kLoop, factors);
  mainLoop = loops[0];
  if (tiling.slicedK > 1) {
    slices.push_back(loops[1]);
    loops.erase(loops.begin() + 1);
  }
  return loops;
}

void KernelWriter::bindBlocks(Value mLoop, Value nLoop) {
  if (tiling.splitK > 1)
    product = writer.rfactor(gridZLoops.back());
  for (Value slice : slices) {
    product = writer.rfactor(slice);
    writer.bind(slice, LoopKind::ThreadZ);
  }
  blockLoop = nLoop;
  if (!gridZLoops.empty())
    writer.bind(writer.fuse(gridZLoops), LoopKind::BlockZ);
  writer.bind(mLoop, LoopKind::BlockY);
  writer.bind(nLoop, LoopKind::BlockX);
}

void KernelWriter::tileForWarps(Value mLoop, Value nLoop, Value kLoop) {
  Handles m = writer.split(mLoop, {tiling.m.workers, tiling.m.workerTile});
  Handles n = writer.split(nLoop, {tiling.n.workers, tiling.n.workerTile});
  Handles k = splitKLoop(kLoop, {tiling.tileK / tiling.slicedK});
  Handles order = gridZLoops;
  order.append({m[0], n[0]});
  order.append(slices);
  order.append({m[1], n[1], mainLoop, m[2], n[2], k[1]});
  writer.reorder(order);
  bindBlocks(m[0], n[0]);
  threads = {tiling.m.workers, tiling.n.workers, kWarpSize};
  if (slices.empty()) {
    writer.bind(m[1], LoopKind::ThreadZ);
    writer.bind(n[1], LoopKind::ThreadY);
  } else {
    writer.bind(writer.fuse({m[1], n[1]}), LoopKind::ThreadY);
    threads = {tiling.slicedK, threads[0] * threads[1], kWarpSize};
  }
  threadLoop = writer.create<sched::TensorizeOp>(writer.getLoopTypes(1), m[2],
                                                 n[2], k[1]);
  writer.reorder({threadLoop, mainLoop});
}

void KernelWriter::tileForGroups(Value mLoop, Value nLoop, Value kLoop) {
  Handles m = writer.split(mLoop, {tiling.m.workers, tiling.m.workerTile});
  Handles n = writer.split(nLoop, tiling.n.workerTile);
  Handles k = splitKLoop(kLoop, {tiling.tileK});
  Handles tiles = gridZLoops;
  if (plan.tileRowsInBand > 1) {
    Handles band = writer.split(m[0], plan.tileRowsInBand);
    tiles.append({band[0], n[0], band[1]});
  } else {
    tiles.append({m[0], n[0]});
  }
  Handles order = tiles;
  order.append({m[1], mainLoop, m[2], n[1], k[1]});
  writer.reorder(order);
  if (plan.persistentBlocks == 0) {
    bindBlocks(m[0], n[0]);
  } else {
    Handles turns = writer.split(writer.fuse(tiles), plan.persistentBlocks);
    writer.reorder({turns[1], turns[0]});
    writer.bind(turns[1], LoopKind::BlockX);
    blockLoop = turns[0];
  }
  writer.bind(m[1], LoopKind::ThreadY);
  threadLoop = writer.create<sched::TensorizeGroupOp>(writer.getLoopTypes(1),
                                                      m[2], n[1], k[1]);
  writer.reorder({threadLoop, mainLoop});
}

/// A thread's sums lie in pairs, so the block gathers whole rows in shared
/// memory, and stores those in vectors.
void KernelWriter::stageOutput(Value output) {
  int64_t lanes = plan.stagedLanes;
  Value copy = writer.cacheWrite(output, 0, Scope::Shared);
  storeAccumulators(output);
  writer.reverseComputeAt(copy, blockLoop);
  writer.create<sched::StorageAlignOp>(output, 0, batchRank, 2 * lanes, lanes);
  Handles loops = writer.getLoops(copy, 2);
  int64_t alongRow = tiling.n.getBlockTile() / lanes;
  Handles row =
      plan.peelsOutput
          ? writer.splitAlignedToOutput(loops[1], {alongRow, lanes}, copy)
          : writer.split(loops[1], {alongRow, lanes});
  Handles rows =
      writer.split(loops[0], {tiling.m.workers, kGroupThreads / alongRow});
  writer.reorder({row[0], rows[1], rows[2]});
  writer.bind(rows[1], LoopKind::ThreadY);
  writer.bind(writer.fuse({rows[2], row[1]}), LoopKind::ThreadX);
  writer.unroll(row[0]);
  writer.vectorize(row[2]);
}

/// Splits M or N into blocks, repeats, threads and vector lanes. Adjacent
/// threads read adjacent vectors, or adjacent rows of a K-major operand, so
/// there are no bank conflicts.
Handles KernelWriter::splitForThreads(Value loop, int64_t side) {
  const MatmulTiling::Side &own = getSide(side);
  int64_t lanes = getOperand(side).isKMajor ? 1 : kThreadLanes;
  if (lanes > 1 && own.workerTile > lanes)
    outputLoops = 4;
  return writer.split(loop, {own.workerTile / lanes, own.workers, lanes});
}

void KernelWriter::tileForThreads(Value mLoop, Value nLoop, Value kLoop) {
  // The epilogue gets one loop for each of M and N, unless a thread has several
  // separate vectors along either.
  outputLoops = 2;
  Handles m = splitForThreads(mLoop, 0), n = splitForThreads(nLoop, 1);
  bool readsAlongK = getOperand(1).isKMajor;
  int64_t lanes = readsAlongK ? kThreadLanes : 1;
  Handles k = splitKLoop(kLoop, {tiling.tileK / tiling.slicedK / kUnrolledK,
                                 kUnrolledK / lanes, lanes});
  threadLoop = n[2];
  Handles order = gridZLoops;
  order.append({m[0], n[0]});
  order.append(slices);
  order.append({m[2], n[2], mainLoop, k[1]});
  Handles unrolled{k[2], k[3], m[1], m[3], n[1], n[3]};
  if (readsAlongK)
    unrolled = {k[2], n[1], n[3], m[1], m[3], k[3]};
  order.append(unrolled);
  writer.reorder(order);
  bindBlocks(m[0], n[0]);
  writer.bind(m[2], LoopKind::ThreadY);
  writer.bind(n[2], LoopKind::ThreadX);
  writer.vectorize(unrolled.pop_back_val());
  for (Value loop : unrolled)
    writer.unroll(loop);
  threads = {tiling.slicedK, tiling.m.workers, tiling.n.workers};
}

/// Each thread writes out the accumulators that its own registers hold.
void KernelWriter::storeAccumulators(Value copy) {
  writer.reverseComputeAt(copy, threadLoop);
  Handles loops = writer.getLoops(copy, outputLoops);
  writer.vectorize(loops.pop_back_val());
  for (Value loop : loops)
    writer.unroll(loop);
}

void KernelWriter::bindToThreads(ArrayRef<Value> loops) {
  for (auto [loop, axis] :
       llvm::zip_equal(loops, llvm::reverse(loop::kThreadAxes)))
    writer.bind(loop, axis);
}

/// Sliced-K: each slice writes its partial sums to shared memory, and all
/// threads add them up.
void KernelWriter::mergeSlices(Value merge, Value output) {
  writer.reverseComputeAt(merge, blockLoop);
  Handles loops = writer.getLoops(merge, 3);
  Handles parts = writer.split(writer.fuse({loops[0], loops[1]}), threads);
  writer.reverseComputeAt(output, parts.back());
  bindToThreads(ArrayRef(parts).drop_front());
  writer.unroll(loops[2]);
}

/// Gives an elementwise stage a kernel, with `producer` computed in it.
void KernelWriter::spreadMatrix(Value stage, int64_t lanes, Value producer) {
  Handles loops = writer.getLoops(stage, batchRank + 2);
  Handles outer = writer.split(loops[batchRank], 8);
  Handles inner = writer.split(loops.back(), {kWarpSize, lanes});
  writer.reorder({inner[0], outer[1]});
  if (batchRank)
    writer.bind(loops.front(), LoopKind::BlockZ);
  writer.bind(outer[0], LoopKind::BlockY);
  writer.bind(inner[0], LoopKind::BlockX);
  writer.bind(outer[1], LoopKind::ThreadY);
  writer.bind(inner[1], LoopKind::ThreadX);
  if (producer) {
    writer.computeAt(producer, inner[1]);
    Handles own = writer.getLoops(producer, 2);
    writer.reorder({own[1], own[0]});
    writer.vectorize(own[0]);
  }
  writer.vectorize(inner[2]);
}

/// Lets all threads of a block copy one operand's tile into shared memory.
void KernelWriter::fetch(Value copy, int64_t side) {
  const Contraction::Operand &operand = getOperand(side);
  int64_t bytes = loop::getPackedBytes(operand.value.getType());
  if (plan.repacks[side]) {
    spreadMatrix(copy, kMaxAccessBytes / bytes);
    copy = writer.cacheRead(product, side, Scope::Shared);
  } else {
    writer.setScope(copy, 0, Scope::Shared);
  }
  writer.computeAt(copy, mainLoop);

  // The producer's threads run this only where TMA cannot.
  if (tiling.usesWarpGroups) {
    Handles loops = writer.getLoops(copy, 2);
    Handles row = writer.split(loops[1], kMaxAccessBytes / bytes);
    writer.bind(writer.split(writer.fuse({loops[0], row[0]}), kGroupThreads)[1],
                LoopKind::ThreadX);
    writer.vectorize(row[1]);
    return;
  }

  // Padding puts rows an odd number of vectors apart, which avoids bank
  // conflicts. No `ldmatrix` transposes bytes, so a byte operand that is not
  // K-major is read from every fourth row, and takes vectors of 8 bytes.
  bool onTensorCores = plan.contraction.tile.has_value();
  bool readsBytes = onTensorCores && bytes == 1 && !operand.isKMajor;
  int64_t length =
      operand.isKMajor ? tiling.tileK : getSide(side).getBlockTile();
  int64_t lanes = std::min(
      (readsBytes ? kMaxAccessBytes / 2 : kMaxAccessBytes) / bytes, length);
  bool isPadded = onTensorCores || operand.isKMajor;
  if (isPadded)
    writer.create<sched::StorageAlignOp>(copy, 0, batchRank, 2 * lanes, lanes);

  Handles loops = writer.getLoops(copy, 2);
  Handles row = writer.split(loops[1], lanes);
  Handles vectors{loops[0], row[0]};
  // The stores of adjacent threads must cover all banks. Where a row is too
  // short for that, they go down a column of the padded tile.
  if (isPadded && length * bytes < kBankRowBytes) {
    vectors = writer.split(loops[0], kBankRowBytes / (lanes * bytes));
    vectors.insert(vectors.begin() + 1, row[0]);
    writer.reorder(vectors);
  }
  Handles parts = writer.split(writer.fuse(vectors), threads);
  writer.unroll(parts[0]);
  bindToThreads(ArrayRef(parts).drop_front());
  plan.fetchesScalars[side] ? writer.unroll(row[1]) : writer.vectorize(row[1]);
}

/// Before its main loop, a block reduces the rows of its own tile.
void KernelWriter::reduceRows(Value stage) {
  writer.computeAt(stage, blockLoop);
  Handles loops = writer.getLoops(stage, 2);
  Handles rows = writer.split(loops[0], {threads[0], threads[1]});
  bindToThreads({rows[1], rows[2], writer.split(loops[1], threads[2])[1]});
}

void KernelWriter::write() {
  auto restate = [&]<typename Op> {
    return writer
        .create<Op>(SmallVector<Type>(4, writer.getStageType()), plan.stage,
                    tiling.m.getBlockTile(), tiling.n.getBlockTile(),
                    tiling.tileK * tiling.splitK)
        ->getResults();
  };
  ValueRange parts = plan.batchesRows
                         ? restate.operator()<sched::AsBatchMatmulOp>()
                         : restate.operator()<sched::AsMatmulOp>();
  Value lhs = parts[0], rhs = parts[1], sums = parts[2], output = parts[3];
  for (Value prologue : plan.prologues)
    writer.computeInline(prologue);
  if (plan.epilogue)
    writer.create<sched::ReverseComputeInlineOp>(plan.epilogue);

  product = sums;
  gridZLoops = writer.getLoops(product, batchRank + 3);
  Value kLoop = gridZLoops.pop_back_val();
  Value nLoop = gridZLoops.pop_back_val();
  Value mLoop = gridZLoops.pop_back_val();
  if (tiling.splitK > 1) {
    Handles split = writer.splitInto(kLoop, tiling.splitK);
    gridZLoops.push_back(split[0]);
    kLoop = split[1];
  }
  if (tiling.usesWarpGroups)
    tileForGroups(mLoop, nLoop, kLoop);
  else if (plan.contraction.tile)
    tileForWarps(mLoop, nLoop, kLoop);
  else
    tileForThreads(mLoop, nLoop, kLoop);

  if (tiling.splitK > 1) {
    storeAccumulators(writer.cacheWrite(product, 0, Scope::Local));
    spreadMatrix(output, kThreadLanes, sums);
  } else if (tiling.slicedK > 1) {
    storeAccumulators(writer.cacheWrite(product, 0, Scope::Local));
    mergeSlices(sums, output);
  } else {
    writer.setScope(product, 0, Scope::Local);
    plan.stagedLanes ? stageOutput(output) : storeAccumulators(output);
  }
  fetch(lhs, 0);
  fetch(rhs, 1);
  for (Value statistic : plan.statistics)
    reduceRows(statistic);
  if (tiling.usesWarpGroups)
    writer.create<sched::SpecializeOp>(mainLoop, tiling.pipelineStages);
  else if (tiling.pipelineStages > 1)
    writer.create<sched::PipelineOp>(mainLoop, tiling.pipelineStages);
}

std::string MatmulConfig::str() const {
  std::string text = llvm::formatv(
      "tile {0}x{1}x{2}, {3}x{4} workers, {5} stages", tiling.m.getBlockTile(),
      tiling.n.getBlockTile(), tiling.tileK, tiling.m.workers, tiling.n.workers,
      tiling.pipelineStages);
  if (tiling.usesWarpGroups)
    text += ", wgmma";
  if (persistentBlocks > 0)
    text += ", " + std::to_string(persistentBlocks) + " persistent blocks";
  if (tiling.splitK > 1)
    text += ", split-K " + std::to_string(tiling.splitK);
  if (tiling.slicedK > 1)
    text += ", sliced-K " + std::to_string(tiling.slicedK);
  for (auto [name, isRepacked, isScalar] :
       llvm::zip_equal(std::array{", A", ", B"}, repacks, fetchesScalars))
    if (isRepacked || isScalar)
      text += name + std::string(isRepacked ? " repacked" : " by scalars");
  return text;
}

void autoschedule::writeMatmul(const MatmulPlan &plan, ScheduleWriter &writer) {
  KernelWriter(plan, writer).write();
}
