//===- Grouping.cpp - Which nests are compiled together -------------------===//
//
// Primitives that share a handle, or name one stage, are one piece. A primitive
// that reaches past its operands brings the stages that it changes along:
//
//   compute_inline, compute_at, or a layout of the output    the consumers
//   reverse_compute_inline, reverse_compute_at               the producers
//
// A stage that `coalesce` has put in a group brings no others along.
//
// In a chain A -> B -> C -> D, `compute_at` of A in a loop of B gives the
// groups {A, B}, {C} and {D}. A piece of A and C alone would have to run both
// before and after B, so it takes B in: {A, B, C} and {D}.
//
//===----------------------------------------------------------------------===//

#include "selvage/Graph/Grouping.h"

#include "Dataflow.h"

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"
#include "selvage/Dialect/Sched/Primitives/Restate.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/IntEqClasses.h"

#include <queue>

using namespace mlir;
using namespace selvage;
using namespace selvage::graph;
using namespace selvage::sched;
using loop::StageOp;

namespace {
class ScheduleReader {
public:
  explicit ScheduleReader(func::FuncOp function) : function(function) {}

  FailureOr<Grouping> read(ScheduleOp schedule);

private:
  LogicalResult findStages(ScheduleOp schedule);
  void eraseDeadNests();
  LogicalResult applyOpening(ArrayRef<Operation *> opening);
  void tie(Operation *primitive, Operation *top);
  void tieNeighbours(Operation *top, Value handle, bool areConsumers);

  func::FuncOp function;
  /// What each `sched.stage` stands for.
  DenseMap<Value, StageOp> stages;
  DenseSet<Operation *> coalesced;
  /// Whether the schedule names a stage that a primitive has yet to create. Its
  /// origin and accesses are unknown, so all primitives become one piece.
  bool namesLaterStage = false;
  /// Of stages, and of the ops at the schedule's top level.
  llvm::EquivalenceClasses<Operation *> ties;
};
} // namespace

static bool restates(Operation *op) {
  return isa<ComputeInlineOp, PermuteOp, CoalesceOp>(op);
}

/// The ops up to the last `coalesce` that can apply before the cut.
static SmallVector<Operation *> findOpening(ScheduleOp schedule) {
  SmallVector<Operation *> opening;
  for (Operation &op : *schedule.getBody()) {
    if (!restates(&op) && !isa<GetStageOp>(op))
      break;
    opening.push_back(&op);
  }
  while (!opening.empty() && !isa<CoalesceOp>(opening.back()))
    opening.pop_back();
  return opening;
}

/// Whether a primitive that may make a stage comes before `op`, or holds it.
static bool followsMaker(Operation *op) {
  if (!isa<ScheduleOp>(op->getParentOp()))
    return true;
  return std::any_of(
      op->getBlock()->begin(), op->getIterator(),
      [](Operation &it) { return !restates(&it) && !isa<GetStageOp>(it); });
}

/// Fails on a name that is not that of one stage of the function as it is now.
LogicalResult ScheduleReader::findStages(ScheduleOp schedule) {
  llvm::StringMap<SmallVector<StageOp, 1>> byName, bySource;
  function.walk([&](StageOp stage) {
    byName[stage.getStageName()].push_back(stage);
    if (auto source = kSource.get(stage))
      bySource[source].push_back(stage);
  });
  DenseMap<Operation *, int> uses;
  WalkResult walk = schedule.walk([&](GetStageOp op) -> WalkResult {
    std::optional<uint64_t> position = op.getPosition();
    SmallVector<StageOp, 1> found =
        position ? bySource.lookup(
                       (op.getStageName() + "#" + Twine(*position)).str())
                 : byName.lookup(op.getStageName());
    // A primitive may yet make a stage of such a name, as `B.shared`.
    if (found.empty() && !position && !op.getScope() && !stages.empty() &&
        followsMaker(op) && op.getStageName().contains('.')) {
      namesLaterStage = true;
      return success();
    }
    if (found.size() != 1 || op.getScope())
      return failure();
    stages[op] = found.front();
    uses[found.front()] += std::max<int>(llvm::range_size(op->getUses()), 1);
    return success();
  });
  // A primitive that names nothing belongs to no stage.
  if (llvm::any_of(*schedule.getBody(), [](Operation &op) {
        return op.getNumOperands() == 0 && !isa<GetStageOp>(op);
      }))
    return failure();
  // Leave the use of an inlined stage's handle to the interpreter, which
  // reports it.
  for (Operation *op : findOpening(schedule))
    if (isa<GetStageOp>(op) ? !stages.contains(op->getResult(0))
                            : isa<ComputeInlineOp>(op) &&
                                  uses[stages.lookup(op->getOperand(0))] > 1)
      return failure();
  return failure(walk.wasInterrupted());
}

LogicalResult ScheduleReader::applyOpening(ArrayRef<Operation *> opening) {
  if (failed(beginPrimitives(function, opening.front()->getLoc())))
    return failure();
  Restater restater(function, [](Operation *op) { op->erase(); });
  for (Operation *op : llvm::make_filter_range(opening, restates)) {
    auto named = llvm::map_to_vector(
        op->getOperands(), [&](Value handle) { return stages.at(handle); });
    LogicalResult applied = success();
    if (auto permute = dyn_cast<PermuteOp>(op)) {
      applied = restater.permute(named[0], permute.getOrder(), op->getLoc());
    } else if (isa<ComputeInlineOp>(op)) {
      applied = restater.computeInline(named[0], op->getLoc());
    } else {
      applied = restater.coalesce(named, op->getLoc());
      for (StageOp stage : named) {
        ties.unionSets(named.front(), stage);
        coalesced.insert(stage);
      }
    }
    if (failed(applied))
      return failure();
  }
  return endPrimitives(function);
}

/// A stage that a primitive made may have taken over an output or an input of
/// any stage that it was made from.
void ScheduleReader::tieNeighbours(Operation *top, Value handle,
                                   bool areConsumers) {
  if (StageOp stage = stages.lookup(handle)) {
    if (coalesced.contains(stage))
      return;
    for (const Access &own : collectAccesses(stage))
      if (own.isWrite == areConsumers &&
          own.buffer.getDefiningOp<loop::AllocOp>())
        for (Operation *other : findAccessOps(own.buffer))
          if (auto neighbour = other->getParentOfType<StageOp>();
              neighbour && (areConsumers || isa<loop::StoreOp>(other)))
            ties.unionSets(top, neighbour);
    return;
  }
  Operation *maker = handle.getDefiningOp();
  // These write buffers of their own.
  if (isa<CacheReadOp, RFactorOp, GetStageOp>(maker) ||
      (isa<AsMatmulOp, AsBatchMatmulOp>(maker) &&
       handle != maker->getResults().back()) ||
      (isa<CacheWriteOp>(maker) && !areConsumers))
    return;
  tieNeighbours(top, maker->getOperand(0), areConsumers);
}

void ScheduleReader::tie(Operation *primitive, Operation *top) {
  if (isa<GetStageOp>(primitive) && stages.contains(primitive->getResult(0))) {
    ties.unionSets(top, stages.at(primitive->getResult(0)));
    if (namesLaterStage)
      for (bool areConsumers : {false, true})
        tieNeighbours(top, primitive->getResult(0), areConsumers);
  }
  for (Value handle : primitive->getOperands())
    ties.unionSets(
        top, top->getBlock()->findAncestorOpInBlock(*handle.getDefiningOp()));
  auto split = dyn_cast<SplitOp>(primitive);
  if (isa<ComputeInlineOp, ComputeAtOp, SetScopeOp, StorageAlignOp,
          TransformLayoutOp, RollingBufferOp, PermuteOp>(primitive) ||
      (split && split.getTail() == Tail::RoundUp))
    tieNeighbours(top, primitive->getOperand(0), /*areConsumers=*/true);
  if (isa<ReverseComputeInlineOp, ReverseComputeAtOp>(primitive))
    tieNeighbours(top, primitive->getOperand(0), /*areConsumers=*/false);
}

/// Erases the nests whose outputs nothing reads, and that no primitive names.
void ScheduleReader::eraseDeadNests() {
  DenseSet<Operation *> named;
  for (StageOp stage : llvm::make_second_range(stages))
    named.insert(loop::getRoot(stage));
  for (Operation &op :
       llvm::make_early_inc_range(llvm::reverse(function.front()))) {
    auto isDead = [&](Value output) {
      return output.getDefiningOp<loop::AllocOp>() &&
             !loop::isReturned(output) &&
             llvm::all_of(findAccessOps(output), [&](Operation *access) {
               return op.isAncestor(access) || isa<loop::StoreOp>(access);
             });
    };
    if (isNest(&op) && !named.contains(&op) &&
        llvm::all_of(getWrittenBuffers(&op), isDead) &&
        !op.walk([](loop::FailOp) {
             return WalkResult::interrupt();
           }).wasInterrupted())
      op.erase();
  }
}

FailureOr<Grouping> ScheduleReader::read(ScheduleOp schedule) {
  if (failed(checkDepth(function)))
    return failure();
  Grouping grouping;
  if (!canCut(function) || failed(findStages(schedule))) {
    grouping.isWhole = true;
    llvm::append_range(grouping.pieces.emplace_back().primitives,
                       llvm::make_pointer_range(*schedule.getBody()));
    return grouping;
  }
  eraseDeadNests();
  SmallVector<Operation *> opening = findOpening(schedule);
  if (!opening.empty()) {
    if (failed(applyOpening(opening)))
      return failure();
    grouping.lastApplied = opening.back();
  }

  DenseSet<Operation *> applied(llvm::from_range, opening);
  auto isLeft = [&](Operation &op) {
    if (!isa<GetStageOp>(op))
      return !applied.contains(&op);
    return op.use_empty() || llvm::any_of(op.getUsers(), [&](Operation *user) {
             return !applied.contains(user);
           });
  };
  // What is assumed of a size holds for every stage.
  bool assumes = schedule.walk([](AssumeOp) { return WalkResult::interrupt(); })
                     .wasInterrupted();
  SmallVector<Operation *> left(llvm::make_pointer_range(
      llvm::make_filter_range(*schedule.getBody(), isLeft)));
  for (Operation *top : left) {
    ties.unionSets(top, assumes || namesLaterStage ? left.front() : top);
    top->walk([&](Operation *primitive) { tie(primitive, top); });
  }

  DenseMap<Operation *, size_t> numbers;
  auto getPiece = [&](Operation *member) -> Piece & {
    auto [entry, isNew] =
        numbers.try_emplace(ties.getLeaderValue(member), numbers.size());
    return isNew ? grouping.pieces.emplace_back()
                 : grouping.pieces[entry->second];
  };
  function.walk([&](StageOp stage) {
    if (!ties.contains(stage))
      return;
    getPiece(stage).stages.push_back(stage);
    getPiece(stage).isCoalesced |= coalesced.contains(stage);
  });
  for (Operation *top : left)
    getPiece(top).primitives.push_back(top);
  return grouping;
}

FailureOr<Grouping> graph::readSchedule(func::FuncOp function,
                                        ScheduleOp schedule) {
  return ScheduleReader(function).read(schedule);
}

using Edges = std::vector<SmallVector<unsigned>>;

/// For each node, the earlier ones that it must follow.
static Edges findDependences(ArrayRef<Node> nodes) {
  struct History {
    std::optional<unsigned> writer;
    SmallVector<unsigned> readers;
  };
  DenseMap<Value, History> buffers;
  Edges earlier(nodes.size());
  for (auto [number, node] : llvm::enumerate(nodes)) {
    for (Value buffer : llvm::concat<const Value>(node.reads, node.writes)) {
      History &history = buffers[buffer];
      if (history.writer)
        earlier[number].push_back(*history.writer);
      history.readers.push_back(number);
    }
    for (Value buffer : node.writes)
      earlier[number].append(
          std::exchange(buffers[buffer], {number, {}}).readers);
  }
  return earlier;
}

/// A topological order of the leaders of `groups` under `earlier`, with each at
/// the place of its last node where possible. If there is a cycle, merges the
/// groups of one, and gives nothing.
static std::optional<SmallVector<unsigned>>
sortGroups(llvm::IntEqClasses &groups, const Edges &earlier) {
  size_t count = earlier.size();
  Edges before(count), after(count);
  std::vector<unsigned> waits(count), last(count);
  for (unsigned node : llvm::seq(count)) {
    unsigned group = groups.findLeader(node);
    last[group] = node;
    for (unsigned source : earlier[node]) {
      if ((source = groups.findLeader(source)) == group)
        continue;
      before[group].push_back(source);
      after[source].push_back(group);
      ++waits[group];
    }
  }
  std::priority_queue<unsigned, std::vector<unsigned>, std::greater<>> ready;
  for (unsigned node : llvm::seq(count))
    if (groups.findLeader(node) == node && waits[node] == 0)
      ready.push(last[node]);
  SmallVector<unsigned> order;
  while (!ready.empty()) {
    order.push_back(groups.findLeader(ready.top()));
    ready.pop();
    for (unsigned next : after[order.back()])
      if (--waits[next] == 0)
        ready.push(last[next]);
  }
  auto isWaiting = [&](unsigned group) { return waits[group] > 0; };
  auto stuck = llvm::find_if(llvm::seq<unsigned>(count), isWaiting);
  if (*stuck == count)
    return order;
  llvm::SetVector<unsigned> path;
  unsigned group = *stuck;
  while (path.insert(group))
    group = *llvm::find_if(before[group], isWaiting);
  while (path.back() != group)
    groups.join(group, path.pop_back_val());
  return std::nullopt;
}

void graph::formGroups(func::FuncOp function, Grouping &grouping) {
  if (grouping.isWhole)
    return;
  std::vector<Node> nodes = findNodes(function);
  DenseMap<Operation *, unsigned> numbers;
  for (auto [number, node] : llvm::enumerate(nodes))
    numbers[node.op] = number;
  auto getNode = [&](StageOp stage) {
    return numbers.at(loop::getRoot(stage));
  };
  llvm::IntEqClasses groups(nodes.size());
  for (const Piece &piece : grouping.pieces)
    for (StageOp stage : piece.stages)
      groups.join(getNode(piece.stages.front()), getNode(stage));
  Edges earlier = findDependences(nodes);
  std::optional<SmallVector<unsigned>> order;
  while (!order)
    order = sortGroups(groups, earlier);

  DenseMap<unsigned, Piece> formed;
  for (auto [number, node] : llvm::enumerate(nodes))
    formed[groups.findLeader(number)].nests.push_back(node.op);
  for (Piece &piece : std::exchange(grouping.pieces, {})) {
    Piece &group = formed[groups.findLeader(getNode(piece.stages.front()))];
    group.stages.append(piece.stages);
    group.primitives.append(piece.primitives);
    group.isCoalesced |= piece.isCoalesced;
  }
  for (unsigned leader : *order) {
    Piece &group = grouping.pieces.emplace_back(std::move(formed[leader]));
    llvm::sort(group.primitives, std::mem_fn(&Operation::isBeforeInBlock));
  }
  if (grouping.pieces.empty())
    grouping.pieces.emplace_back();
  grouping.isWhole =
      grouping.pieces.size() == 1 && !grouping.pieces.front().isCoalesced;
}
