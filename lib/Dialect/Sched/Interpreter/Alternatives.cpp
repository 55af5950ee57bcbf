//===- Alternatives.cpp - Schedules that depend on sizes ------------------===//
//
// Paths are enumerated depth first, by running the schedule once for each:
//
//   when (%k <= 128) { A }              holds = [true]           runs A
//   else {
//     when (%k mod 4 == 0) { B }        holds = [false, true]    runs B
//     else { C }                        holds = [false, false]   runs C
//   }
//
// The three scheduled copies are then joined under two nested `loop.if` ops.
//
//===----------------------------------------------------------------------===//

#include "selvage/Dialect/Sched/Primitives/Alternatives.h"

#include "../Utils/LoopNest.h"
#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Threads/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr size_t kMaxPaths = 32;
constexpr size_t kMaxLoopsInTest = 8;

/// One condition that holds exactly where not all of `tests` do. The only
/// equalities among them say that a remainder is zero. For `n <= 128` and
/// `n mod 4 == 0` it is `max(n - 129, n mod 4 - 1) >= 0`.
static Condition negate(ArrayRef<Condition> tests) {
  std::optional<Expr> most;
  for (const Condition &test : tests) {
    Expr fails = (test.isEquality ? test.expr : -test.expr) - 1;
    most = most ? max(*most, fails) : fails;
  }
  return {most.value_or(-1)};
}

static FailureOr<Condition> getCondition(const SizeTest &test, Handles &handles,
                                         const Refuser &refuse) {
  if (test.loops.size() > kMaxLoopsInTest || test.number > kMaxIndex ||
      test.number < (test.kind >= SizeTest::MultipleOf ? 1 : 0))
    return refuse("a test takes up to " + Twine(kMaxLoopsInTest) +
                  " loops, and a number from 0, or a divisor from 1, to 2^40");
  Expr size = 1;
  for (ForOp loop : handles.getLoops(test.loops)) {
    if (usesLoop(loop.getExtent()) || dependsOnMemory(loop.getExtent()))
      return refuse("the launcher does not know the extent of " +
                    describe(loop) + ", which is " + loop.getExtent().str());
    size = size * loop.getExtent();
  }
  if (size.hasOverflowed())
    return refuse("the product does not fit in 64 bits");
  return SizeTest::getCondition(test.kind, size, test.number);
}

FailureOr<Region *> sched::chooseRegion(WhenOp op, Handles &handles,
                                        Path *path) {
  Refuser refuse(op.getLoc(), "test these sizes");
  func::FuncOp function = handles.getFunction();
  Facts facts = Facts::at(function.front().getTerminator());
  Conditions unproved;
  for (const SizeTest &test : op.getTests()) {
    FailureOr<Condition> condition = getCondition(test, handles, refuse);
    if (failed(condition))
      return failure();
    if (!facts.proves(*condition))
      unproved.push_back(*condition);
  }
  if (unproved.empty())
    return &op.getThenRegion();
  if (facts.excludes(unproved))
    return &op.getElseRegion();

  if (!path)
    return refuse("only a 'sched.schedule' can test a run-time size");
  if (path->forks.size() == path->holds.size())
    path->holds.push_back(true);
  bool holds = path->holds[path->forks.size()];
  OpBuilder builder = afterDefinitions(unproved, function);
  auto fork =
      RequireOp::create(builder, op.getLoc(),
                        holds ? unproved : Conditions{negate(unproved)}, "");
  path->forks.push_back(fork);
  return holds ? &op.getThenRegion() : &op.getElseRegion();
}

namespace {
/// A scheduled copy of the function.
struct Alternative {
  OwningOpRef<func::FuncOp> function;
  Path path;
};

/// Puts alternatives into what is left of a function without its nests.
class Joiner {
public:
  explicit Joiner(func::FuncOp function);

  void join(ArrayRef<Alternative> alternatives, size_t depth,
            OpBuilder builder);

private:
  void prepare(func::FuncOp alternative);
  Conditions translate(ArrayRef<Condition> conditions) const;
  void emit(const Alternative &alternative, OpBuilder builder);

  /// Inserts before all branches, for ops that the alternatives have in common.
  OpBuilder getPrelude() { return OpBuilder(first ? first : terminator); }

  func::FuncOp function;
  Operation *terminator;
  Operation *first = nullptr;
  DenseMap<Attribute, Operation *> shared;
  IRMapping mapping;
  llvm::DenseSet<Operation *> prepared;
  /// For each enclosing branch, the condition under which it is not taken.
  Conditions escapes;
};
} // namespace

Joiner::Joiner(func::FuncOp function)
    : function(function), terminator(function.front().getTerminator()) {
  for (Operation &op : function.front())
    if (Attribute position = op.removeDiscardableAttr(kShared.name))
      shared[position] = &op;
}

static bool isNest(Operation &op) { return isa<ForOp, StageOp, KernelOp>(op); }

/// Maps the values of `alternative` to those of the joined function, cloning
/// what that lacks. Its own buffers, and what derives from them, are left to
/// `emit`.
void Joiner::prepare(func::FuncOp alternative) {
  if (!prepared.insert(alternative).second)
    return;
  mapping.map(alternative.getArguments(), function.getArguments());
  OpBuilder prelude = getPrelude();
  for (Operation &op : alternative.front().without_terminator()) {
    if (Operation *twin =
            shared.lookup(op.removeDiscardableAttr(kShared.name))) {
      mapping.map(op.getResults(), twin->getResults());
      mapping.map(&op, twin);
    } else if (!isNest(op) && !isa<AllocOp, RequireOp>(op) &&
               llvm::all_of(op.getOperands(), [&](Value operand) {
                 return mapping.contains(operand);
               })) {
      prelude.clone(op, mapping);
    }
  }
}

Conditions Joiner::translate(ArrayRef<Condition> conditions) const {
  auto rename = [&](const Atom &atom) -> std::optional<Expr> {
    if (!atom.getValue())
      return std::nullopt;
    return Atom(atom.getKind(), mapping.lookup(atom.getValue()),
                atom.getPosition());
  };
  Conditions translated;
  for (const Condition &condition : conditions)
    translated.push_back(condition.with(condition.expr.replace(rename)));
  return translated;
}

void Joiner::emit(const Alternative &alternative, OpBuilder builder) {
  for (Operation &op :
       alternative.function.get().front().without_terminator()) {
    if (mapping.contains(&op) ||
        llvm::is_contained(alternative.path.forks, dyn_cast<RequireOp>(op)))
      continue;
    auto assumed = dyn_cast<RequireOp>(op);
    if (!assumed) {
      builder.clone(op, mapping);
      continue;
    }
    // An `assume` applies only to the calls that take this branch, so the
    // precondition becomes "it holds, or another branch is taken". Analyses
    // cannot use that, so a `loop.if` restates the plain bound around the
    // nests.
    Conditions bound = translate(assumed.getConditions());
    Conditions waived = bound;
    for (Condition &condition : waived)
      for (const Condition &escape : escapes)
        condition.expr = max(condition.expr, escape.expr);
    OpBuilder prelude = getPrelude();
    RequireOp::create(prelude, op.getLoc(), waived, assumed.getMessage());
    if (!dependsOnMemory(bound.front().expr))
      builder.setInsertionPointToStart(
          IfOp::create(builder, op.getLoc(), bound).getThenBlock());
  }
}

/// `alternatives` share the first `depth` choices, and come in order: a test
/// holds before it fails.
void Joiner::join(ArrayRef<Alternative> alternatives, size_t depth,
                  OpBuilder builder) {
  checkInvariant(!alternatives.empty(),
                 "each side of a test has an alternative");
  func::FuncOp leader = *alternatives.front().function;
  prepare(leader);
  if (alternatives.size() == 1)
    return emit(alternatives.front(), builder);
  RequireOp fork = alternatives.front().path.forks[depth];
  Conditions tests = translate(fork.getConditions());
  auto branch = IfOp::create(builder, fork.getLoc(), tests, /*withElse=*/true);
  if (!first)
    first = branch;
  ArrayRef<Alternative> holding = alternatives.take_while(
      [&](const Alternative &one) { return one.path.holds[depth]; });

  escapes.push_back(negate(tests));
  join(holding, depth + 1, OpBuilder::atBlockBegin(branch.getThenBlock()));
  escapes.back() = negate(escapes.back());
  join(alternatives.drop_front(holding.size()), depth + 1,
       OpBuilder::atBlockBegin(branch.getElseBlock()));
  escapes.pop_back();
}

/// Erases the nests of `function`, which every alternative has in its own way.
static LogicalResult eraseNests(func::FuncOp function, Location loc) {
  bool isLate = false;
  for (Operation &op : llvm::make_early_inc_range(function.front())) {
    if (isNest(op)) {
      isLate = true;
      op.erase();
    } else if (isLate && isa<LoadOp, StoreOp, IfOp>(op)) {
      return Refuser(loc, "hold alternatives")(
          "the function reads a size or an index that one of its stages "
          "computes",
          op.getLoc(), "it is read here");
    }
  }
  return success();
}

static LogicalResult applyWhole(ScheduleOp schedule, func::FuncOp function,
                                Processor target, Path *path = nullptr) {
  return success(succeeded(beginPrimitives(function, schedule.getLoc())) &&
                 succeeded(applyPrimitives(schedule, function, target, path)) &&
                 succeeded(endPrimitives(function)));
}

/// Turns `path` into the next one, or gives false if it was the last.
static bool advance(SmallVectorImpl<bool> &path) {
  while (!path.empty() && !path.back())
    path.pop_back();
  if (!path.empty())
    path.back() = false;
  return !path.empty();
}

LogicalResult
sched::applyAlternatives(ScheduleOp schedule, func::FuncOp function,
                         Processor target,
                         function_ref<LogicalResult(func::FuncOp)> finish) {
  if (schedule.getOps<WhenOp>().empty())
    return success(succeeded(applyWhole(schedule, function, target)) &&
                   succeeded(finish(function)));

  OpBuilder builder(function);
  int64_t position = 0;
  for (Operation &op : function.front().without_terminator())
    if (!isNest(op))
      kShared.set(&op, builder.getI64IntegerAttr(position++));
  SmallVector<Alternative, 0> alternatives;
  SmallVector<bool> next;
  do {
    if (alternatives.size() == kMaxPaths)
      return Refuser(schedule.getLoc(), "apply this schedule")(
          "it may have at most " + Twine(kMaxPaths) + " alternatives");
    OwningOpRef<func::FuncOp> copy =
        cast<func::FuncOp>(builder.clone(*function));
    Path path{next, {}};
    if (failed(applyWhole(schedule, *copy, target, &path)) ||
        failed(finish(*copy)))
      return failure();
    checkInvariant(path.forks.size() == path.holds.size(),
                   "a path meets the tests that led to it");
    next = path.holds;
    alternatives.push_back({std::move(copy), std::move(path)});
  } while (advance(next));

  StringAttr algorithm = kAlgorithm.get(*alternatives.front().function);
  if (llvm::any_of(alternatives, [&](const Alternative &other) {
        return kAlgorithm.get(*other.function) != algorithm;
      }))
    return Refuser(schedule.getLoc(), "apply this schedule")(
        "its alternatives must agree on their algorithm");
  kAlgorithm.set(function, algorithm);
  if (alternatives.size() == 1) {
    function.getBody().takeBody(alternatives.front().function->getBody());
  } else {
    if (failed(eraseNests(function, schedule.getLoc())) ||
        failed(finish(function)))
      return failure();
    Joiner(function).join(alternatives, 0,
                          OpBuilder(function.front().getTerminator()));
  }
  function.walk([](Operation *op) { kShared.remove(op); });
  return success();
}
