//===- ElementwiseRule.cpp - One vector of the output for each thread -----===//
//
// All loops are fused, so the length of a row leaves no thread idle, and the
// output is written in aligned words from end to end. An input of another phase
// is shifted in registers. One word for each thread keeps enough bytes in
// flight, at the fewest registers.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "Walk.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::LoopKind;
using sched::SizeTest;

/// The vectors that a thread writes in each plane. They share the loads of that
/// plane's own factors.
constexpr int64_t kPlaneSteps = 2;

/// No more warps than `vectors` can keep busy.
static int64_t getThreads(const Expr &vectors) {
  int64_t needed = vectors.asConstant().value_or(kBlockThreads);
  return llvm::alignToPowerOf2(std::clamp<int64_t>(needed, 1, kBlockThreads),
                               loop::kWarpSize);
}

/// Only an output without gaps has one phase for all its rows.
static bool hasDenseOutput(const Walk &walk) {
  return walk.streams.front().strides[walk.getRow()] &&
         llvm::all_of(llvm::seq(walk.getRow()),
                      [&](size_t outer) { return walk.isOutputDense(outer); });
}

static void writeScalarWalk(ArrayRef<Value> loops, ScheduleWriter &writer) {
  Handles parts = writer.split(writer.fuseInnerBlocks(loops), kBlockThreads);
  writer.bind(parts[0], LoopKind::BlockX);
  writer.bind(parts[1], LoopKind::ThreadX);
}

/// For an output with gaps between rows of run-time length, as a part of a
/// concatenation is. A warp peels each long row to its own phase.
static void writeRowByRow(const Walk &walk, ArrayRef<Value> loops,
                          ScheduleWriter &writer) {
  int64_t lanes = walk.getLanes(walk.getRow());
  auto writeLong = [&] {
    Handles rows = writer.split(writer.fuse(loops.drop_back()),
                                kBlockThreads / loop::kWarpSize);
    Handles columns =
        writer.splitAligned(loops.back(), {loop::kWarpSize, lanes},
                            writer.getStage(walk.stage), walk.getStore());
    writer.reorder({columns[0], rows[1]});
    writer.bind(rows[0], LoopKind::BlockY);
    writer.bind(columns[0], LoopKind::BlockX);
    writer.bind(rows[1], LoopKind::ThreadY);
    writer.bind(columns[1], LoopKind::ThreadX);
    writer.vectorize(columns[2]);
  };
  writer.when(
      SizeTest{{loops.back()}, SizeTest::AtLeast, lanes * loop::kWarpSize / 2},
      writeLong, [&] { writeScalarWalk(loops, writer); });
}

void autoschedule::writeFlatWalk(const Walk &walk, ArrayRef<Value> loops,
                                 ScheduleWriter &writer) {
  size_t row = walk.getRow();
  int64_t lanes = walk.getLanes(row);
  Expr steps = 1;
  for (size_t dimension : llvm::seq(row + 1))
    steps = steps * walk.dimensions[dimension].extent;
  SmallVector<int64_t> factors{getThreads(ceilDiv(steps, lanes)), lanes};

  Value flat = writer.fuse(loops.take_front(row + 1));
  Handles parts =
      hasDenseOutput(walk)
          ? writer.splitAligned(flat, factors, writer.getStage(walk.stage),
                                walk.getStore())
          : writer.split(flat, factors);
  writer.bind(parts[0], LoopKind::BlockX);
  writer.bind(parts[1], LoopKind::ThreadX);
  writer.vectorize(parts[2]);
  if (walk.endsInChannels())
    writer.vectorize(loops.back());
}

void autoschedule::writePlanarWalk(const Walk &walk, ArrayRef<Value> loops,
                                   size_t planes, ScheduleWriter &writer) {
  int64_t lanes = walk.getLanes(walk.getLast());
  int64_t threads =
      getThreads(ceilDiv(walk.dimensions.back().extent, lanes * kPlaneSteps));
  Handles blocks =
      writer.splitAligned(loops.back(), kPlaneSteps * threads * lanes,
                          writer.getStage(walk.stage), walk.getStore());
  Handles parts = writer.split(blocks[1], {threads, lanes});

  Handles outer(loops.drop_back());
  outer.erase(outer.begin() + planes);
  Handles order = outer;
  order.append({blocks[0], parts[1], loops[planes], parts[0], parts[2]});
  writer.reorder(order);
  if (!outer.empty())
    writer.bind(writer.fuse(outer), LoopKind::BlockY);
  writer.bind(blocks[0], LoopKind::BlockX);
  writer.bind(parts[1], LoopKind::ThreadX);
  if (walk.dimensions[planes].extent.asConstant().value_or(kMaxChannels + 1) <=
      kMaxChannels)
    writer.unroll(loops[planes]);
  writer.unroll(parts[0]);
  writer.vectorize(parts[2]);
}

bool autoschedule::applyElementwiseRule(loop::StageOp stage,
                                        const RuleContext &context) {
  std::optional<Walk> walk = Walk::of(stage);
  if (!walk)
    return false;
  Handles loops = walk->writeLoops(context.writer);
  auto write = [&] { writeFlatWalk(*walk, loops, context.writer); };
  size_t row = walk->getRow();
  int64_t lanes = walk->getLanes(row);
  if (context.writer.countUnknowns(loops) > kMaxFlatUnknowns)
    writeScalarWalk(loops, context.writer);
  else if (row > 0 && lanes > 1 && !walk->endsInChannels() &&
           walk->streams.front().strides[row] && !hasDenseOutput(*walk) &&
           !walk->dimensions[row].extent.asConstant())
    writeRowByRow(*walk, loops, context.writer);
  // The same schedule is cheaper where no vector crosses the end of a row.
  else if (row > 0 && lanes > 1)
    context.writer.when(SizeTest{{loops[row]}, SizeTest::MultipleOf, lanes},
                        write, write);
  else
    write();
  return true;
}
