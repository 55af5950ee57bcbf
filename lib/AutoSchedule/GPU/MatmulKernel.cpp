//===- MatmulKernel.cpp - The primitives of a tiled GPU matmul ------------===//
//
// A block takes a tile of the output, and each of its workers keeps a part of
// that in registers. The main loop moves both factors through shared memory,
// some steps ahead of the products. docs/Tutorial.md builds this by hand.
//
//===----------------------------------------------------------------------===//

#include "MatmulKernel.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::LoopKind;
using loop::Scope;

/// The adjacent outputs of one thread, and the depth that it reads at once.
constexpr int64_t kRun = 4;
/// A longer body gains nothing, and outgrows the instruction cache.
constexpr int64_t kUnrolledDepth = 8;

namespace {
class KernelWriter {
public:
  KernelWriter(const MatmulPlan &plan, ScheduleWriter &writer)
      : plan(plan), tiling(plan.tiling), writer(writer),
        batchRank(plan.contraction.batch.empty() ? 0 : 1) {}

  void write();

private:
  const Contraction::Operand &getFactor(int64_t side) const {
    return side == 0 ? plan.contraction.lhs : plan.contraction.rhs;
  }
  const MatmulTiling::Side &getSide(int64_t side) const {
    return side == 0 ? tiling.rows : tiling.columns;
  }
  Handles splitDepth(Value depth, SmallVector<int64_t> factors);
  void bindBlocks(Value rows, Value columns);
  void tileForWarps(Value rows, Value columns, Value depth);
  Handles splitForThreads(Value loop, int64_t side);
  void tileForThreads(Value rows, Value columns, Value depth);
  void storeSums(Value copy);
  void mergeSlices(Value merge, Value output);
  void bindToThreads(ArrayRef<Value> loops);
  void spreadMatrix(Value stage, int64_t lanes, Value producer = {});
  void fetch(Value copy, int64_t side);
  void reduceRows(Value stage);

  const MatmulPlan &plan;
  const MatmulTiling &tiling;
  ScheduleWriter &writer;
  size_t batchRank;
  /// The loops over the batch and the parts of the depth.
  Handles layers;
  /// The stage that multiplies, its main loop, and the thread loop around that.
  Value product, mainLoop, threadLoop;
  /// The innermost loop over blocks, and the one over slices, if any.
  Value blockLoop;
  Handles slices;
  /// The extents of `thread_z`, `thread_y` and `thread_x`.
  std::array<int64_t, 3> threads{};
  /// How many loops run over one thread's outputs.
  size_t outputLoops = 4;
};
} // namespace

/// Into the main loop, and `factors` for what one slice takes of a tile.
Handles KernelWriter::splitDepth(Value depth, SmallVector<int64_t> factors) {
  if (tiling.slices > 1)
    factors.insert(factors.begin(), tiling.slices);
  Handles loops = writer.split(depth, factors);
  mainLoop = loops[0];
  if (tiling.slices > 1) {
    slices.push_back(loops[1]);
    loops.erase(loops.begin() + 1);
  }
  return loops;
}

void KernelWriter::bindBlocks(Value rows, Value columns) {
  if (tiling.splits > 1)
    product = writer.rfactor(layers.back());
  for (Value slice : slices) {
    product = writer.rfactor(slice);
    writer.bind(slice, LoopKind::ThreadZ);
  }
  blockLoop = columns;
  if (!layers.empty())
    writer.bind(writer.fuse(layers), LoopKind::BlockZ);
  writer.bind(rows, LoopKind::BlockY);
  writer.bind(columns, LoopKind::BlockX);
}

void KernelWriter::tileForWarps(Value rows, Value columns, Value depth) {
  Handles m = writer.split(rows, {tiling.rows.workers, tiling.rows.each});
  Handles n =
      writer.split(columns, {tiling.columns.workers, tiling.columns.each});
  Handles k = splitDepth(depth, {tiling.depth / tiling.slices});
  Handles order = layers;
  order.append({m[0], n[0]});
  order.append(slices);
  order.append({m[1], n[1], mainLoop, m[2], n[2], k[1]});
  writer.reorder(order);
  bindBlocks(m[0], n[0]);
  threads = {tiling.rows.workers, tiling.columns.workers, kWarpSize};
  if (slices.empty()) {
    writer.bind(m[1], LoopKind::ThreadZ);
    writer.bind(n[1], LoopKind::ThreadY);
  } else {
    writer.bind(writer.fuse({m[1], n[1]}), LoopKind::ThreadY);
    threads = {tiling.slices, threads[0] * threads[1], kWarpSize};
  }
  threadLoop = writer.create<sched::TensorizeOp>(writer.getLoopTypes(1), m[2],
                                                 n[2], k[1]);
  writer.reorder({threadLoop, mainLoop});
}

/// Into blocks, groups, threads and runs. Neighbouring threads read
/// neighbouring runs, or rows where the factor runs along the depth, so banks
/// never conflict.
Handles KernelWriter::splitForThreads(Value loop, int64_t side) {
  const MatmulTiling::Side &own = getSide(side);
  int64_t run = getFactor(side).isKMajor ? 1 : kRun;
  if (run > 1 && own.each > run)
    outputLoops = 4;
  return writer.split(loop, {own.each / run, own.workers, run});
}

void KernelWriter::tileForThreads(Value rows, Value columns, Value depth) {
  // Loops that count through one range follow the product as one.
  outputLoops = 2;
  Handles m = splitForThreads(rows, 0), n = splitForThreads(columns, 1);
  bool readsAlongDepth = getFactor(1).isKMajor;
  int64_t run = readsAlongDepth ? kRun : 1;
  Handles k = splitDepth(depth, {tiling.depth / tiling.slices / kUnrolledDepth,
                                 kUnrolledDepth / run, run});
  threadLoop = n[2];
  Handles order = layers;
  order.append({m[0], n[0]});
  order.append(slices);
  order.append({m[2], n[2], mainLoop, k[1]});
  Handles unrolled{k[2], k[3], m[1], m[3], n[1], n[3]};
  if (readsAlongDepth)
    unrolled = {k[2], n[1], n[3], m[1], m[3], k[3]};
  order.append(unrolled);
  writer.reorder(order);
  bindBlocks(m[0], n[0]);
  writer.bind(m[2], LoopKind::ThreadY);
  writer.bind(n[2], LoopKind::ThreadX);
  writer.vectorize(unrolled.pop_back_val());
  for (Value loop : unrolled)
    writer.unroll(loop);
  threads = {tiling.slices, tiling.rows.workers, tiling.columns.workers};
}

/// Each thread writes out the sums that its own registers hold.
void KernelWriter::storeSums(Value copy) {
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

/// The slices meet in shared memory, and all threads add them up.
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

/// Lets all threads of a block copy one factor's tile into shared memory.
void KernelWriter::fetch(Value copy, int64_t side) {
  const Contraction::Operand &factor = getFactor(side);
  int64_t bytes = loop::getPackedBytes(factor.value.getType());
  if (plan.repacks[side]) {
    spreadMatrix(copy, kMaxAccessBytes / bytes);
    copy = writer.cacheRead(product, side, Scope::Shared);
  } else {
    writer.setScope(copy, 0, Scope::Shared);
  }
  writer.computeAt(copy, mainLoop);

  // Rows that are read side by side lie an odd number of words apart. No
  // `ldmatrix` transposes bytes, so those are read from every fourth row.
  bool onTensorCores = plan.contraction.tile.has_value();
  bool readsBytes = onTensorCores && bytes == 1 && !factor.isKMajor;
  int64_t length = factor.isKMajor ? tiling.depth : getSide(side).getBlock();
  int64_t lanes = std::min(
      (readsBytes ? kMaxAccessBytes / 2 : kMaxAccessBytes) / bytes, length);
  bool isPadded = onTensorCores || factor.isKMajor;
  if (isPadded)
    writer.create<sched::StorageAlignOp>(copy, 0, batchRank, 2 * lanes, lanes);

  Handles loops = writer.getLoops(copy, 2);
  Handles row = writer.split(loops[1], lanes);
  Handles runs{loops[0], row[0]};
  // The runs that are written at once fill one row, or else one column.
  if (isPadded && length * bytes < kBankRowBytes) {
    runs = writer.split(loops[0], kBankRowBytes / (lanes * bytes));
    runs.insert(runs.begin() + 1, row[0]);
    writer.reorder(runs);
  }
  Handles parts = writer.split(writer.fuse(runs), threads);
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
                    tiling.rows.getBlock(), tiling.columns.getBlock(),
                    tiling.depth * tiling.splits)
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
  layers = writer.getLoops(product, batchRank + 3);
  Value depth = layers.pop_back_val();
  Value columns = layers.pop_back_val();
  Value rows = layers.pop_back_val();
  if (tiling.splits > 1) {
    Handles split = writer.splitInto(depth, tiling.splits);
    layers.push_back(split[0]);
    depth = split[1];
  }
  if (plan.contraction.tile)
    tileForWarps(rows, columns, depth);
  else
    tileForThreads(rows, columns, depth);

  if (tiling.splits > 1) {
    storeSums(writer.cacheWrite(product, 0, Scope::Local));
    spreadMatrix(output, kRun, sums);
  } else if (tiling.slices > 1) {
    storeSums(writer.cacheWrite(product, 0, Scope::Local));
    mergeSlices(sums, output);
  } else {
    writer.setScope(product, 0, Scope::Local);
    storeSums(output);
  }
  fetch(lhs, 0);
  fetch(rhs, 1);
  for (Value statistic : plan.statistics)
    reduceRows(statistic);
  if (tiling.slots > 1)
    writer.create<sched::PipelineOp>(mainLoop, tiling.slots);
}

std::string MatmulConfig::str() const {
  std::string text = llvm::formatv(
      "tile {0}x{1}x{2}, {3}x{4} workers, {5} stages", tiling.rows.getBlock(),
      tiling.columns.getBlock(), tiling.depth, tiling.rows.workers,
      tiling.columns.workers, tiling.slots);
  if (tiling.splits > 1)
    text += ", split-K " + std::to_string(tiling.splits);
  if (tiling.slices > 1)
    text += ", sliced-K " + std::to_string(tiling.slices);
  for (auto [name, isRepacked, isScalar] :
       llvm::zip_equal(std::array{", A", ", B"}, repacks, fetchesScalars))
    if (isRepacked || isScalar)
      text += name + std::string(isRepacked ? " repacked" : " by scalars");
  return text;
}

void autoschedule::writeMatmul(const MatmulPlan &plan, ScheduleWriter &writer) {
  KernelWriter(plan, writer).write();
}
