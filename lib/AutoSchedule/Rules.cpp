//===- Rules.cpp - The rule for each stage of a fusion group --------------===//
//
// Each rule in turn takes the stages that it knows. The group's whole schedule
// is tried out, and a rule that was refused gives its stages up to those after
// it. So rules need not repeat the primitives' reasoning on legality.
//
// For a matmul and its ReLU, "fused matmul" takes both stages. If its
// primitives are refused, the next attempt gives the first to "matmul" and the
// second to "elementwise".
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "TryOut.h"

#include "selvage/Analysis/Reduction/Reduction.h"
#include "selvage/Analysis/Reduction/SegmentReduction.h"
#include "selvage/AutoSchedule/AutoSchedule.h"
#include "selvage/AutoSchedule/Knobs.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;
using sched::ScheduleOp;

namespace {
struct Rule {
  StringLiteral name;
  RuleFunction *match;
  /// Whether it fuses axes however many have a run-time extent.
  bool fusesAll = false;
};
} // namespace

// An earlier rule has the first pick of all stages.
constexpr Rule kGpuRules[] = {
    {"segment", matchSegmentRule},
    {"attention", matchAttentionRule},
    {"scan", matchScanRule},
    {"sort", matchSortRule},
    {"scatter", matchScatterRule},
    {"fused matmul", matchFusedMatmulRule},
    {"matmul", matchMatmulRule},
    {"fused reduction", matchFusedReductionRule, true},
    {"reduction", matchReductionRule, true},
    {"transpose", matchTransposeRule, true},
    {"elementwise", matchElementwiseRule},
    {"generic", matchGenericRule},
};
constexpr Rule kCpuRules[] = {
    {"segment", matchSegmentRule},
    {"attention", matchAttentionRule},
    {"scan", matchScanRule},
    {"sort", matchSortRule},
    {"scatter", matchScatterRule},
    {"fused matmul", matchCpuFusedMatmulRule},
    {"matmul", matchCpuMatmulRule},
    {"contraction", matchCpuContractionRule},
    {"window", matchCpuWindowRule},
    {"row chain", matchCpuRowChainRule},
    {"row", matchCpuRowRule},
    {"column", matchCpuColumnRule},
    {"transpose", matchCpuTransposeRule},
    {"map", matchCpuMapRule},
    {"generic", matchGenericRule},
};

namespace {
class Scheduler {
public:
  Scheduler(func::FuncOp function, const AutoSchedulePassOptions &options,
            bool isFallback, Knobs *knobs)
      : function(function), options(options), isFallback(isFallback),
        knobs(knobs), target(options.gpu ? Processor::Gpu : Processor::Cpu) {}

  void complete(ScheduleOp schedule);

private:
  void findUnscheduledStages(ScheduleOp schedule);
  void writeRules(func::FuncOp applied, ScheduleOp schedule);
  LogicalResult withdraw(const Refusal &refusal);
  void report(StageOp stage);

  func::FuncOp function;
  const AutoSchedulePassOptions &options;
  bool isFallback;
  Knobs *knobs;
  Processor target;
  /// The names of the stages that the user's primitives leave alone.
  llvm::StringSet<> unscheduled;
  /// A use of a rule is known by the location of the primitives that it writes.
  llvm::MapVector<Location, Stages> used;
  llvm::DenseSet<Location> refused;
  /// For each stage: the rule that took it, what that chose, and why an earlier
  /// one gave it up.
  DenseMap<Operation *, StringRef> rules;
  DenseMap<Operation *, std::string> configurations, reasons;
};
} // namespace

static Location getUse(StringRef rule, StageOp stage) {
  return NameLoc::get(
      StringAttr::get(stage.getContext(),
                      rule + " rule for '" + stage.getStageName() + "'"),
      stage.getLoc());
}

static bool hasManyUnknowns(StageOp stage) {
  return countRunTimeExtents(stage) > kMaxFlatUnknowns;
}

/// Any other might put the jagged loop outside those that choose its segment,
/// where it must visit the whole buffer.
static bool suitsSegments(const Rule &rule) {
  return rule.match == matchSegmentRule || rule.match == matchGenericRule;
}

void Scheduler::findUnscheduledStages(ScheduleOp schedule) {
  llvm::StringSet<> named;
  schedule.walk([&](sched::GetStageOp op) {
    std::optional<uint64_t> position = op.getPosition();
    named.insert(position ? (op.getStageName() + "#" + Twine(*position)).str()
                          : op.getStageName().str());
  });
  function.walk([&](StageOp stage) {
    auto source = sched::kSource.get(stage);
    if (!named.contains(stage.getStageName()) &&
        !(source && named.contains(source)))
      unscheduled.insert(stage.getStageName());
  });
}

void Scheduler::writeRules(func::FuncOp applied, ScheduleOp schedule) {
  StageGraph graph(applied);
  for (StageOp stage : graph.getStages())
    if (!unscheduled.contains(stage.getStageName()))
      graph.claim(stage);
  RuleContext context{graph, target, getDeviceArch(options.arch), {}};
  context.gpu.maxSharedBytes =
      std::min<int64_t>(context.gpu.maxSharedBytes, options.maxSharedBytes);
  context.gpu.hasTensorCores &= options.tensorCores;
  context.gpu.isOneGpu &= options.tensorCores && options.warpGroups;
  context.cpu.vectorBytes = options.vectorBytes;
  context.cpu.vectorRegisters = options.vectorRegisters;
  context.allowsAtomics = options.atomics;
  used.clear();
  rules.clear();
  configurations.clear();
  int64_t paths = 1;
  auto all = options.gpu ? ArrayRef(kGpuRules) : ArrayRef(kCpuRules);
  for (const Rule &rule : isFallback ? all.take_back() : all) {
    for (StageOp stage : graph.getStages()) {
      Location use = getUse(rule.name, stage);
      if (!graph.isFree(stage) || refused.contains(use) ||
          (rule.fusesAll && hasManyUnknowns(stage)) ||
          (Segment::of(stage) && !suitsSegments(rule)))
        continue;
      std::unique_ptr<Match> match = rule.match(stage, context);
      if (!match)
        continue;
      ScheduleWriter writer(schedule, use, paths);
      if (knobs)
        knobs->enterRule(stage.getStageName(), rule.name);
      std::string configuration = llvm::join(match->write(writer, knobs), "; ");
      Stages &taken = used[use];
      taken.push_back(stage);
      llvm::append_range(taken, writer.getClaimed());
      for (StageOp member : taken) {
        graph.claim(member);
        rules[member] = rule.name;
        configurations[member] = configuration;
      }
    }
  }
}

/// Gives up the use of a rule that `refusal` blames, or all if it blames none.
/// Fails if none is left.
LogicalResult Scheduler::withdraw(const Refusal &refusal) {
  const Location *blamed = llvm::find_if(
      refusal.places, [&](Location place) { return used.contains(place); });
  bool isKnown = blamed != refusal.places.end();
  for (auto &[use, stages] : used) {
    if (isKnown && use != *blamed)
      continue;
    refused.insert(use);
    if (knobs)
      knobs->withdraw(stages.front().getStageName(), rules.at(stages.front()),
                      refusal.message);
    for (StageOp stage : stages)
      reasons.try_emplace(stage, ("the " + rules.at(stage) +
                                  " rule was refused: " + refusal.message)
                                     .str());
    if (options.reportRefusals)
      emitRemark(use) << "gave up the " << cast<NameLoc>(use).getName().str()
                      << ": " << refusal.message;
  }
  return failure(used.empty());
}

/// Whether the source has spread or marked the loops around `stage`.
static bool isScheduled(StageOp stage) {
  return stage->getParentOfType<loop::KernelOp>() ||
         llvm::any_of(loop::getLoopsAround(stage), [](loop::ForOp loop) {
           return loop.getKind() != loop::LoopKind::Serial;
         });
}

/// Why no tuned rule knows `stage`, or nothing where none could do better.
static std::string findObstacle(StageOp stage) {
  if (isScheduled(stage) || countPoints(stage).asConstant().value_or(2) < 2)
    return "";
  if (!StageGraph(stage->getParentOfType<func::FuncOp>()).isFree(stage))
    return "it shares its loops, or they are not its axes";
  for (auto [axis, reduces] : llvm::enumerate(stage.getReduces()))
    if (!reduces && !isIndependent(stage, axis))
      return "its iterations may depend on each other";
  if (countPoints(stage) == countPoints(stage, /*withReduction=*/false))
    return "";
  if (Segment::of(stage))
    return llvm::toString(SegmentReduction::recognize(stage).takeError());
  return failed(Reduction::recognize(stage)) ? "its body is no known reduction"
         : hasManyUnknowns(stage)
             ? "too many of its axes have a run-time extent"
             : "no rule knows its pattern of accesses";
}

void Scheduler::report(StageOp stage) {
  StringRef rule = rules.lookup(stage);
  if (rule.empty() || rule == "generic") {
    std::string reason = reasons.lookup(stage);
    if (reason.empty())
      reason = isFallback && !isScheduled(stage)
                   ? "the tuned code of its group could not be proved safe"
                   : findObstacle(stage);
    if (!reason.empty())
      emitWarning(stage.getLoc())
          << "stage '" << stage.getStageName() << "' "
          << (rule.empty() ? "runs in one thread" : "gets the generic rule")
          << ": " << reason;
    else if (isScheduled(stage))
      return;
    if (rule.empty())
      rule = "serial";
  }
  loop::remark(stage, "rule")
      << ("'" + stage.getStageName() + "' takes the " + rule + " rule").str()
      << remark::metric("stage", stage.getStageName())
      << remark::metric("rule", rule)
      << remark::metric("configuration", configurations.lookup(stage));
}

void Scheduler::complete(ScheduleOp schedule) {
  findUnscheduledStages(schedule);
  if (unscheduled.empty())
    return;
  // Rules see what the user's primitives leave, in their first alternative.
  OwningOpRef<func::FuncOp> applied;
  tryOut(function, schedule, target, [&](func::FuncOp first) {
    applied = first.clone();
    return failure();
  });
  if (!applied)
    return;
  Block *body = schedule.getBody();
  Operation *last = body->empty() ? nullptr : &body->back();
  while (true) {
    writeRules(*applied, schedule);
    std::optional<Refusal> refusal =
        tryOut(function, schedule, target, [&](func::FuncOp scheduled) {
          return sched::finishSchedule(scheduled, options.gpu,
                                       options.maxSharedBytes);
        });
    if (!refusal)
      break;
    // The fault is then the user's, and applying the schedule will tell.
    if (failed(withdraw(*refusal)))
      return;
    while (!body->empty() && &body->back() != last)
      body->back().erase();
  }
  applied->walk([&](StageOp stage) {
    if (unscheduled.contains(stage.getStageName()))
      report(stage);
  });
}

void autoschedule::applyRules(func::FuncOp group, ScheduleOp schedule,
                              const AutoSchedulePassOptions &options,
                              bool isFallback, Knobs *knobs) {
  Scheduler(group, options, isFallback, knobs).complete(schedule);
}
