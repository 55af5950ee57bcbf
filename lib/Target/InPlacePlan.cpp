//===- InPlacePlan.cpp - The arguments that results may replace -----------===//
//
// The last group that reads an argument must not come after the first that
// writes the result. If they are one group, its own code will not do: that
// takes the two to be apart, and may load a vector that another thread
// overwrites. So the group is compiled once more, and the proof of that variant
// decides.
//
//   T = norm(x)                       R = copy(cache)    variant: nothing
//   R = x + matmul(T, W)   variant    R[pos] = new       does not read `cache`
//
//===----------------------------------------------------------------------===//

#include "InPlacePlan.h"

#include "selvage/Analysis/Memory/InPlace.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Graph/Constants.h"

using namespace mlir;
using namespace selvage;
using graph::Group;

namespace {
/// A buffer of the function, as one group names it.
struct Use {
  size_t group;
  Value own;
};

class InPlacePlanner {
public:
  InPlacePlanner(func::FuncOp function, ArrayRef<Group> groups, bool isWhole,
                 InPlacePlan &plan);

  void addPairs(size_t result);

private:
  bool hasShapeOf(Value argument, Value result) const;
  std::optional<PatchedCopy> findCopy(const Use &writer) const;
  StringRef decide(ArrayRef<Use> reads, ArrayRef<Use> writes);
  StringRef addToVariant(size_t number, SmallVector<AliasPair, 2> own,
                         bool keepsPatches);

  func::FuncOp function;
  ArrayRef<Group> groups;
  bool isWhole;
  InPlacePlan &plan;
  Facts facts;
  /// In the order of the groups.
  DenseMap<Value, SmallVector<Use>> readers, writers;
};
} // namespace

InPlacePlanner::InPlacePlanner(func::FuncOp function, ArrayRef<Group> groups,
                               bool isWhole, InPlacePlan &plan)
    : function(function), groups(groups), isWhole(isWhole), plan(plan),
      facts(Facts::atLaunch(function)) {
  for (auto [number, group] : llvm::enumerate(groups)) {
    func::FuncOp own = group.getFunction();
    for (auto [operand, argument] :
         llvm::zip_equal(group.operands, own.getArguments())) {
      if (!operand.value || graph::isUnused(argument))
        continue;
      bool isRead = own.getArgAttr(argument.getArgNumber(),
                                   loop::kReadOnly.name) != nullptr;
      (isRead ? readers : writers)[operand.value].push_back({number, argument});
    }
    for (auto [result, returned] :
         llvm::zip(function.front().getTerminator()->getOperands(),
                   own.front().getTerminator()->getOperands()))
      writers[loop::getRootBuffer(result)].push_back(
          {number, loop::getRootBuffer(returned)});
  }
}

bool InPlacePlanner::hasShapeOf(Value argument, Value result) const {
  auto type = dyn_cast<MemRefType>(argument.getType());
  auto other = dyn_cast<MemRefType>(result.getType());
  return type && other && type.getLayout().isIdentity() &&
         type.getElementType() == other.getElementType() &&
         type.getRank() == other.getRank() &&
         llvm::all_of(
             llvm::zip_equal(loop::getSizes(argument), loop::getSizes(result)),
             [&](const auto &sizes) {
               return facts.provesQuickly(
                   Condition::eq(std::get<0>(sizes), std::get<1>(sizes)));
             });
}

/// The only stage of the writer's group, if that is all that the group does.
std::optional<PatchedCopy> InPlacePlanner::findCopy(const Use &writer) const {
  func::FuncOp own = groups[writer.group].getFunction();
  SmallVector<loop::StageOp> stages;
  own.walk([&](loop::StageOp stage) { stages.push_back(stage); });
  if (stages.size() != 1)
    return std::nullopt;
  loop::StageOp stage = stages.front();
  std::optional<PatchedCopy> copy = PatchedCopy::recognize(stage);
  // A function that is whole may have loops of its author's.
  if (!copy || copy->target != writer.own ||
      (isWhole && !copy->patches.empty()))
    return std::nullopt;
  bool doesMore =
      own.walk([&](Operation *op) {
           auto require = dyn_cast<loop::RequireOp>(op);
           bool acts =
               isa<loop::FailOp>(op) ||
               (op->getNumRegions() == 0 && !getWrittenBuffers(op).empty()) ||
               (require && copy->patches.empty() && isTestedOnDevice(require));
           return WalkResult(failure(acts && !stage->isAncestor(op)));
         })
          .wasInterrupted();
  SmallVector<loop::ForOp> loops = loop::getLoopsAround(stage);
  bool isPlain = llvm::equal(
      stage.getAxes(), loops, [](const loop::Axis &axis, loop::ForOp loop) {
        return axis.binding == Expr::of(Value(loop.getIndex())) &&
               axis.extent == loop.getUpper();
      });
  return doesMore || !isPlain ? std::nullopt : copy;
}

/// What stands for `buffer`, an argument or a result, in a copy of its
/// function.
static Value findTwin(Value buffer, func::FuncOp copy) {
  if (auto argument = dyn_cast<BlockArgument>(buffer))
    return copy.getArgument(argument.getArgNumber());
  Block *body = buffer.getParentBlock();
  auto position =
      std::distance(body->begin(), buffer.getDefiningOp()->getIterator());
  return std::next(copy.front().begin(), position)->getResult(0);
}

/// Lets the pair that is being decided select the variant of a group, in which
/// it is the buffers `own`. Gives its obstacle.
StringRef InPlacePlanner::addToVariant(size_t number,
                                       SmallVector<AliasPair, 2> own,
                                       bool keepsPatches) {
  const Group &original = groups[number];
  Variant fresh{{}, keepsPatches};
  Variant *variant = &fresh;
  if (auto *known = plan.variants.find(&original); known != plan.variants.end())
    variant = &known->second;
  else
    fresh.group = keepsPatches
                      ? graph::keepPatches(original)
                      : Group{original.module.get().clone(), original.operands};
  func::FuncOp copy = variant->group.getFunction();
  for (AliasPair &pair : own)
    pair = {findTwin(pair.source, copy), findTwin(pair.target, copy)};
  llvm::erase_if(own, [](const AliasPair &pair) {
    return graph::isUnused(cast<BlockArgument>(pair.source));
  });
  if (!llvm::all_of(own, isElementwise))
    return "an element of the argument is needed for other elements of the "
           "result";

  SmallVector<size_t> positions;
  for (const AliasPair &pair : own) {
    positions.push_back(pair.attach());
    copy.removeArgAttr(cast<BlockArgument>(pair.source).getArgNumber(),
                       loop::kReadOnly.name);
  }
  variant->pairs.emplace_back(plan.pairs.size(), positions);
  if (variant == &fresh)
    plan.variants[&original] = std::move(fresh);
  return "";
}

/// Gives the obstacle, as far as it is known before any proof.
StringRef InPlacePlanner::decide(ArrayRef<Use> reads, ArrayRef<Use> writes) {
  std::optional<PatchedCopy> copy =
      writes.empty() ? std::nullopt : findCopy(writes.front());
  bool isBase = copy && llvm::any_of(reads, [&](const Use &read) {
                  return read.own == copy->base;
                });
  if (isBase && copy->patches.empty()) {
    plan.variants[&groups[writes.consume_front().group]].pairs.emplace_back(
        plan.pairs.size(), SmallVector<size_t>());
    copy.reset();
  }
  if (writes.empty())
    return "";
  const Use &first = writes.front();
  SmallVector<AliasPair, 2> own;
  for (const Use &read : reads) {
    if (read.group > first.group)
      return "the argument is still read after the result is written";
    if (read.group == first.group)
      own.push_back({read.own, first.own});
  }
  if (own.empty())
    return "";
  if (copy && !isBase)
    return "the argument holds what is inserted into the result";
  return addToVariant(first.group, own, /*keepsPatches=*/copy.has_value());
}

void InPlacePlanner::addPairs(size_t result) {
  Value buffer = function.front().getTerminator()->getOperand(result);
  SmallVector<BlockArgument> arguments;
  for (BlockArgument argument : function.getArguments())
    if (function.getArgAttr(argument.getArgNumber(), loop::kReadOnly.name) &&
        hasShapeOf(argument, buffer))
      arguments.push_back(argument);
  auto getRank = [&](BlockArgument argument) {
    ArrayRef<Use> reads = readers[argument];
    return std::pair(groups.size() -
                         (reads.empty() ? 0 : reads.back().group + 1),
                     argument.getArgNumber());
  };
  llvm::sort(arguments, [&](BlockArgument a, BlockArgument b) {
    return getRank(a) < getRank(b);
  });
  for (BlockArgument argument : arguments) {
    StringRef obstacle =
        decide(readers[argument], writers[loop::getRootBuffer(buffer)]);
    plan.pairs.push_back({argument.getArgNumber(), static_cast<int64_t>(result),
                          obstacle.str()});
  }
}

InPlacePlan::InPlacePlan(func::FuncOp function, ArrayRef<Group> groups,
                         bool isWhole) {
  InPlacePlanner planner(function, groups, isWhole, *this);
  for (size_t result : llvm::seq(function.getNumResults()))
    planner.addPairs(result);
}

void InPlacePlan::settle(const Variant &variant, const GroupCode &code) {
  for (const auto &[pair, positions] : variant.pairs)
    for (size_t position : positions)
      if (std::string &obstacle = pairs[pair].obstacle; obstacle.empty())
        obstacle = position < code.aliasObstacles.size()
                       ? code.aliasObstacles[position]
                       : "the proof was skipped";
}

SmallVector<const Program::InPlacePair *>
InPlacePlan::getSafePairs(const Variant &variant) const {
  SmallVector<const Program::InPlacePair *> safe;
  for (size_t pair : llvm::make_first_range(variant.pairs))
    if (pairs[pair].obstacle.empty())
      safe.push_back(&pairs[pair]);
  return safe;
}
