//===- AutoSchedule.cpp - Choosing a rule for each stage ------------------===//
//
// Producers are inlined first, on a copy of the function. Then each rule in
// turn takes the stages that it knows. The whole schedule is tried out, and a
// rule that was refused gives its stages up to those after it. So rules need
// not repeat the primitives' reasoning on legality.
//
//===----------------------------------------------------------------------===//

#include "Inlining.h"
#include "Rules.h"
#include "Trial.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"

namespace selvage {
#define GEN_PASS_DEF_AUTOSCHEDULEPASS
#include "selvage/AutoSchedule/Passes.h.inc"
} // namespace selvage

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;
using sched::ScheduleOp;

namespace {
struct Rule {
  StringLiteral name;
  RuleFunction *apply;
};
} // namespace

// An earlier rule has the first pick of all stages.
constexpr Rule kGpuRules[] = {
    {"fused matmul", applyFusedMatmulRule},
    {"matmul", applyMatmulRule},
    {"fused reduction", applyFusedReductionRule},
    {"reduction", applyReductionRule},
    {"transpose", applyTransposeRule},
    {"elementwise", applyElementwiseRule},
    {"generic", applyGenericRule},
};
constexpr Rule kCpuRules[] = {
    {"contraction", applyCpuContractionRule},
    {"row chain", applyCpuRowChainRule},
    {"row", applyCpuRowRule},
    {"column", applyCpuColumnRule},
    {"map", applyCpuMapRule},
    {"generic", applyGenericRule},
};

namespace {
class Scheduler {
public:
  Scheduler(func::FuncOp function, const AutoSchedulePassOptions &options)
      : function(function), options(options),
        target(options.gpu ? sched::Target::GPU : sched::Target::CPU) {}

  void write(ScheduleOp schedule);

private:
  LogicalResult inlineProducers(Trial &trial, ScheduleOp schedule);
  void applyRules(func::FuncOp inlined, ScheduleOp schedule);
  LogicalResult withdraw(const Refusal &refusal);

  func::FuncOp function;
  const AutoSchedulePassOptions &options;
  sched::Target target;
  /// A use of a rule is known by the location of the primitives that it writes.
  llvm::SetVector<Location> used;
  llvm::DenseSet<Location> refused;
};
} // namespace

static Location getUse(StringRef rule, StageOp stage) {
  return NameLoc::get(
      StringAttr::get(stage.getContext(),
                      rule + " rule for '" + stage.getStageName() + "'"),
      stage.getLoc());
}

static void moveOps(ScheduleOp from, ScheduleOp to) {
  to.getBody()->getOperations().splice(to.getBody()->end(),
                                       from.getBody()->getOperations());
}

/// Fails if a refusal spoiled `trial`.
LogicalResult Scheduler::inlineProducers(Trial &trial, ScheduleOp schedule) {
  // Inlining a stage changes the consumers of none that comes after it.
  StageGraph graph(trial.getFunction());
  ScheduleOp step = trial.addSchedule();
  int64_t paths = 1;
  for (StageOp stage : graph.getStages()) {
    Location use = getUse("inlining", stage);
    auto isFree = [&](StageOp one) { return graph.isFree(one); };
    if (refused.contains(use) || !isFree(stage) || !graph.isIntermediate(stage))
      continue;
    Stages consumers = graph.getConsumers(stage);
    if (!llvm::all_of(consumers, isFree) || !isWorthInlining(stage, consumers))
      continue;
    ScheduleWriter writer(step, use, paths);
    writer.computeInline(writer.getStage(stage));
    if (trial.apply(step)) {
      refused.insert(use);
      return failure();
    }
    used.insert(use);
    moveOps(step, schedule);
  }
  return success();
}

void Scheduler::applyRules(func::FuncOp inlined, ScheduleOp schedule) {
  StageGraph graph(inlined);
  OwningOpRef<ScheduleOp> draft = cast<ScheduleOp>(schedule->clone());
  int64_t paths = 1;
  for (const Rule &rule :
       options.gpu ? ArrayRef(kGpuRules) : ArrayRef(kCpuRules)) {
    for (StageOp stage : graph.getStages()) {
      Location use = getUse(rule.name, stage);
      if (!graph.isFree(stage) || refused.contains(use))
        continue;
      draft->getBody()->clear();
      int64_t newPaths = paths;
      ScheduleWriter writer(*draft, use, newPaths);
      if (!rule.apply(stage, {options, graph, writer}))
        continue;
      paths = newPaths;
      graph.claim(stage);
      for (StageOp fused : writer.getClaimed())
        graph.claim(fused);
      used.insert(use);
      moveOps(*draft, schedule);
    }
  }
}

/// Gives up the use of a rule that `refusal` blames, or all if it blames none.
/// Fails if none is left.
LogicalResult Scheduler::withdraw(const Refusal &refusal) {
  const Location *blamed = llvm::find_if(
      refusal.places, [&](Location place) { return used.contains(place); });
  bool isKnown = blamed != refusal.places.end();
  if (isKnown)
    refused.insert(*blamed);
  else
    refused.insert_range(used);
  if (options.reportRefusals)
    emitRemark(isKnown ? *blamed : function.getLoc())
        << "gave up "
        << (isKnown ? "the " + cast<NameLoc>(*blamed).getName().str()
                    : "every rule")
        << ": " << refusal.message;
  return failure(used.empty());
}

void Scheduler::write(ScheduleOp schedule) {
  while (true) {
    used.clear();
    schedule.getBody()->clear();
    Trial inlined(function, target);
    if (failed(inlineProducers(inlined, schedule)))
      continue;
    applyRules(inlined.getFunction(), schedule);
    std::optional<Refusal> refusal =
        Trial(function, target)
            .applyAndFinish(schedule, options.maxSharedBytes);
    if (!refusal || failed(withdraw(*refusal)))
      return;
  }
}

namespace {
struct AutoSchedulePass
    : selvage::impl::AutoSchedulePassBase<AutoSchedulePass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, sched::SchedDialect>();
    sched::registerPrimitives(registry);
  }

  void runOnOperation() override {
    AutoSchedulePassOptions options{.gpu = gpu,
                                    .maxSharedBytes = maxSharedBytes,
                                    .tensorCores = tensorCores,
                                    .vectorBytes = vectorBytes,
                                    .vectorRegisters = vectorRegisters,
                                    .reportRefusals = reportRefusals};
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      if (!loop::holdsLoopIR(function) ||
          !sched::getSchedules(function).empty())
        continue;
      OpBuilder builder(&getContext());
      builder.setInsertionPointAfter(function);
      Scheduler(function, options)
          .write(ScheduleOp::create(builder, function.getLoc(), "auto",
                                    function.getName()));
    }
  }
};
} // namespace
