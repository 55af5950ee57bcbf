//===- Rules.h - Ways to schedule a stage -----------------------*- C++ -*-===//
//
// A rule is shown one free stage, after producers were inlined, and works in
// three steps:
//
//   match    Is this my kind of computation, and which neighbours join it?
//   choose   Which configuration suits these sizes on this target?
//   emit     Which primitives does that configuration stand for?
//
// The functions here are the first step, and give null for any other kind. The
// `Match` that they give has the other two. A rule whose primitives are refused
// is passed over.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_RULES_H
#define SELVAGE_LIB_AUTOSCHEDULE_RULES_H

#include "Choice.h"
#include "StageGraph.h"

#include "selvage/AutoSchedule/Passes.h"
#include "selvage/TargetInfo/Cpu.h"
#include "selvage/TargetInfo/Gpu.h"

namespace selvage::autoschedule {

/// The threads of a block that streams through memory.
constexpr int64_t kBlockThreads = 256;
/// The 16-byte loads that a thread issues before it waits for one.
constexpr int64_t kLoadsInFlight = 4;
/// A last dimension of at most this extent holds the channels of a pixel.
constexpr int64_t kMaxChannels = 4;

/// The run-time extents that one flat loop over the GPU's threads may hold.
constexpr int64_t kMaxFlatUnknowns = 4;

struct RuleContext {
  const StageGraph &graph;
  Processor processor;
  DeviceArch gpu;
  HostCpu cpu;
  /// Whether a floating-point sum may differ from run to run.
  bool allowsAtomics = false;
};

using RuleFunction = std::unique_ptr<Match>(loop::StageOp stage,
                                            const RuleContext &context);

/// For a reduction over a jagged loop, on either target.
RuleFunction matchSegmentRule;
/// Such a reduction, with the neighbours that the rule takes along. None for
/// any other stage.
Stages findSegmentReduction(loop::StageOp stage, const StageGraph &graph);
/// Rolls a whole group of two products around a softmax, on either processor.
RuleFunction matchAttentionRule;
/// The stages of such a group whose second product is `last`, or none.
Stages findAttention(loop::StageOp last, const StageGraph &graph);

/// On both targets: a scan, with the stages that start it and that map it.
RuleFunction matchScanRule;
/// Those stages, if `stage` is a scan.
Stages findScan(loop::StageOp stage, const StageGraph &graph);
/// For the three stages of a sort or a top-k, on either target.
RuleFunction matchSortRule;
/// For a stage that stores at indices which it reads from memory.
RuleFunction matchScatterRule;

/// Tiles a GEMM or a convolution for the GPU. The first also folds in the
/// elementwise stages on either side.
RuleFunction matchFusedMatmulRule, matchMatmulRule;
/// For a stage without reductions that reads an input across its output's rows.
RuleFunction matchTransposeRule;
/// For any stage without reductions whose iterations are independent.
RuleFunction matchElementwiseRule;

/// Spreads a recognized reduction over the GPU. The fused rule puts the stages
/// that share its rows, as those of a softmax do, in the same kernel.
RuleFunction matchReductionRule, matchFusedReductionRule;

/// Spreads the iterations that are independent over threads, and leaves the
/// others serial in each. It suits any stage, and keeps the order of every
/// reduction.
RuleFunction matchGenericRule;

/// On the CPU: matmuls and convolutions, in tiles of registers. The first folds
/// in an epilogue. The last packs nothing, and takes any reduction of two
/// operands.
RuleFunction matchCpuFusedMatmulRule, matchCpuMatmulRule,
    matchCpuContractionRule;

/// On the CPU: a reduction along memory, with the stages that follow it by row.
RuleFunction matchCpuRowChainRule;
/// The same reduction alone.
RuleFunction matchCpuRowRule;
/// On the CPU: a pooling or a depthwise convolution, with its epilogue.
RuleFunction matchCpuWindowRule;

/// On the CPU: any other reduction, with an output in each lane.
RuleFunction matchCpuColumnRule;
/// On the CPU: a stage that does not reduce. The first takes only one that
/// reads an input across its output's rows.
RuleFunction matchCpuTransposeRule, matchCpuMapRule;

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_RULES_H
