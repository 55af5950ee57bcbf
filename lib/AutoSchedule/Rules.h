//===- Rules.h - Ways to schedule a stage -----------------------*- C++ -*-===//
//
// A rule is shown one free stage, after producers were inlined. If it knows the
// kind of computation, it writes primitives for that stage, and for any free
// neighbours that it fuses with it. Otherwise it returns false, and whatever it
// wrote is dropped. A rule whose primitives are refused is passed over too.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_RULES_H
#define SELVAGE_LIB_AUTOSCHEDULE_RULES_H

#include "ScheduleWriter.h"
#include "StageGraph.h"

#include "selvage/AutoSchedule/Passes.h"

namespace selvage::autoschedule {

/// The threads of a block that streams through memory.
constexpr int64_t kBlockThreads = 256;
/// The 16-byte loads that a thread issues before it waits for one.
constexpr int64_t kLoadsInFlight = 4;
/// A last dimension of at most this many steps holds the channels of a pixel.
constexpr int64_t kMaxChannels = 4;

/// The run-time extents that one flat loop over the GPU's threads may hold.
constexpr int64_t kMaxFlatUnknowns = 4;

struct RuleContext {
  const AutoSchedulePassOptions &options;
  const StageGraph &graph;
  ScheduleWriter &writer;
};

using RuleFunction = bool(loop::StageOp stage, const RuleContext &context);

/// Tiles a sum of products for the GPU. The first also folds in the elementwise
/// stages on either side.
RuleFunction applyFusedMatmulRule, applyMatmulRule;
/// For a stage without reductions that reads an input across its output's rows.
RuleFunction applyTransposeRule;
/// For any stage without reductions whose steps are independent.
RuleFunction applyElementwiseRule;

/// Spreads a recognized reduction over the GPU. The fused rule puts the stages
/// that share its rows, as those of a softmax do, in the same kernel.
RuleFunction applyReductionRule, applyFusedReductionRule;

/// Spreads the steps that are independent over threads, and leaves the others
/// serial in each. It suits any stage, and keeps the order of every reduction.
RuleFunction applyGenericRule;

/// On the CPU: matmuls and convolutions, in tiles of registers. The first folds
/// in an epilogue. The last packs nothing, and takes any reduction of two
/// operands.
RuleFunction applyCpuFusedMatmulRule, applyCpuMatmulRule,
    applyCpuContractionRule;

/// On the CPU: a reduction along memory, with the stages that follow it by row.
RuleFunction applyCpuRowChainRule;
/// The same reduction alone.
RuleFunction applyCpuRowRule;
/// On the CPU: a pooling or a depthwise convolution, with its epilogue.
RuleFunction applyCpuWindowRule;

/// On the CPU: any other reduction, with an output in each lane.
RuleFunction applyCpuColumnRule;
/// On the CPU: a stage that does not reduce. The first takes only one that
/// reads an input across its output's rows.
RuleFunction applyCpuTransposeRule, applyCpuMapRule;

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_RULES_H
