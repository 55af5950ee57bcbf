//===- Widen.cpp - All steps of a loop at once ----------------------------===//
//
// Each op of the body is written once for all steps: as it is if it does not
// vary, on vectors if it can be, and otherwise step by step.
//
// That reorders the steps of different ops, which a dependence between steps
// forbids. So the ops that take part in one, and all that follow from them, are
// set aside and run last, one whole step after the other. A reduction thus
// loads and maps in vectors, and combines in the order of the serial loop.
//
//===----------------------------------------------------------------------===//

#include "Widen.h"

#include "Lanes.h"
#include "WidenAccess.h"
#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Dependence.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

LoopKind loop::getScalarKind(Operation *op) {
  bool indexesLocal = llvm::any_of(collectAccesses(op), [](const Access &it) {
    return getScope(it.buffer) == Scope::Local;
  });
  return indexesLocal ? LoopKind::Unroll : LoopKind::Serial;
}

/// The values that `ops` use, at any depth, and do not define.
static llvm::SetVector<Value> getInputs(ArrayRef<Operation *> ops) {
  llvm::SetVector<Value> inputs;
  for (Operation *op : ops)
    op->walk([&](Operation *user) {
      for (Value value : user->getOperands())
        if (!isDefinedInside(value, op) &&
            !llvm::is_contained(ops, value.getDefiningOp()))
          inputs.insert(value);
    });
  return inputs;
}

/// Whether `op` must run once for each step, even where it does not vary.
static bool countsItsRuns(Operation *op) {
  return op
      ->walk([](Operation *nested) {
        bool isIdempotent =
            isa<LoadOp, FailOp>(nested) || isMemoryEffectFree(nested) ||
            nested->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
        return isIdempotent ? WalkResult::advance() : WalkResult::interrupt();
      })
      .wasInterrupted();
}

/// Whether `later` uses a result of `earlier`, or may meet it in memory.
static bool follows(Operation *later, Operation *earlier) {
  if (llvm::any_of(earlier->getUsers(),
                   [&](Operation *user) { return later->isAncestor(user); }))
    return true;
  SmallVector<Access> before = collectAccesses(earlier);
  return llvm::any_of(collectAccesses(later), [&](const Access &second) {
    return llvm::any_of(before, [&](const Access &first) {
      return first.buffer == second.buffer && (first.isWrite || second.isWrite);
    });
  });
}

/// The pairs of ops in `loop` whose steps must keep their order.
static SmallVector<std::pair<Operation *, Operation *>>
findDependences(ForOp loop) {
  SmallVector<std::pair<Operation *, Operation *>> pairs;
  for (const Conflict &conflict : findCarriedConflicts(loop))
    pairs.emplace_back(conflict.first.op, conflict.second.op);
  // Effects that are not ours, such as printing, all depend on one another.
  Operation *foreign = nullptr;
  loop.walk([&](Operation *op) {
    if (isa_and_present<LoopDialect>(op->getDialect()) ||
        op->getNumRegions() != 0 || isMemoryEffectFree(op))
      return;
    pairs.emplace_back(foreign ? foreign : op, op);
    foreign = op;
  });
  return pairs;
}

namespace {
class Widener {
public:
  Widener(ForOp loop, int64_t steps)
      : loop(loop), steps(steps), builder(loop.getLoc(), loop),
        values(loop, steps, builder), dependences(findDependences(loop)) {}

  void widenBlock(Block &block);

private:
  bool mustKeepOrder(Operation *op);
  void widenOp(Operation *op);
  void widenElementwise(Operation *op);
  void widenFor(ForOp inner);
  void widenIf(IfOp branch);
  void widenRegion(Block &from, Block *to);
  void yieldWide(ValueRange results, Block *block);
  std::optional<SmallVector<Condition>> holdInAllSteps(IfOp branch);
  void cloneOps(ArrayRef<Operation *> ops, IRMapping &mapping);
  void emitOnce(Operation *op);
  void emitStepByStep(ArrayRef<Operation *> ops);

  ForOp loop;
  int64_t steps;
  ImplicitLocOpBuilder builder;
  LaneValues values;
  SmallVector<std::pair<Operation *, Operation *>> dependences;
};
} // namespace

void Widener::cloneOps(ArrayRef<Operation *> ops, IRMapping &mapping) {
  for (Operation *op : ops)
    builder.clone(*op, mapping)->walk([](IndexedOp indexed) {
      indexed.setContents(indexed.getContents());
    });
}

void Widener::emitOnce(Operation *op) {
  IRMapping mapping;
  for (Value input : getInputs(op))
    mapping.map(input, values.getUniform(input));
  cloneOps(op, mapping);
  for (Value result : op->getResults())
    values.setUniform(result, mapping.lookup(result));
}

/// As a loop where no lanes go in or out, and unrolled otherwise.
void Widener::emitStepByStep(ArrayRef<Operation *> ops) {
  llvm::SetVector<Value> inputs = getInputs(ops);
  bool takesLanes = llvm::any_of(inputs, [&](Value input) {
    return input != loop.getIndex() && values.varies(input);
  });
  if (!takesLanes && ops.size() == 1 && ops.front()->use_empty()) {
    OpBuilder::InsertionGuard guard(builder);
    auto scalar = ForOp::create(builder, loop.getLoc(), loop.getLoopName(),
                                steps, getScalarKind(ops.front()));
    IRMapping mapping;
    for (Value input : inputs)
      mapping.map(input, values.getUniform(input));
    mapping.map(loop.getIndex(), scalar.getIndex());
    builder.setInsertionPointToStart(scalar.getBody());
    return cloneOps(ops, mapping);
  }

  for (int64_t step : llvm::seq(steps)) {
    IRMapping mapping;
    for (Value input : inputs)
      mapping.map(input, values.getInStep(input, step));
    cloneOps(ops, mapping);
    for (Operation *op : ops)
      for (Value result : op->getResults())
        values.addSeparate(result, mapping.lookup(result));
  }
}

void Widener::widenElementwise(Operation *op) {
  int64_t lanes = getLaneCount(op->getResult(0).getType());
  SmallVector<Value> operands;
  for (Value operand : op->getOperands()) {
    // A select may choose between vectors by one condition.
    int64_t repeats = lanes / getLaneCount(operand.getType());
    operands.push_back(pickLanes(
        builder, values.getWide(operand),
        llvm::map_to_vector(llvm::seq(lanes * steps),
                            [&](int64_t lane) { return lane / repeats; })));
  }
  Operation *wide = cloneWithLanes(builder, op, operands, lanes * steps);
  for (auto [result, vector] : llvm::zip(op->getResults(), wide->getResults()))
    values.setWide(result, vector);
}

void Widener::widenFor(ForOp inner) {
  auto copy = ForOp::create(builder, inner.getLoopName(), 0, inner.getKind());
  copy.setBounds(values.getInStep(inner.getLower(), 0),
                 values.getInStep(inner.getUpper(), 0));
  values.setUniform(inner.getIndex(), copy.getIndex());
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(copy.getBody());
  widenBlock(*inner.getBody());
}

/// Conditions that hold exactly where every step takes the first region of
/// `branch`. Nothing where that depends on data, or never happens.
std::optional<SmallVector<Condition>> Widener::holdInAllSteps(IfOp branch) {
  Facts facts = Facts::at(branch);
  SmallVector<Condition> needed;
  auto require = [&](const Condition &condition, int64_t step) {
    Condition inStep =
        condition.with(condition.expr.replace(loop.getIndex(), step));
    if (facts.proves(inStep))
      return;
    facts.assume(inStep);
    needed.push_back(inStep);
  };
  for (const Condition &condition : branch.getConditions()) {
    if (values.variesWithData(condition.expr))
      return std::nullopt;
    // The end where a line is lowest comes first, as it implies the other.
    auto line = condition.expr.asLinearIn(loop.getIndex());
    bool rises = line && line->first.getConstantTerm() > 0;
    require(condition, rises ? 0 : steps - 1);
    require(condition, rises ? steps - 1 : 0);
    for (int64_t step = 1; !line && step < steps - 1; ++step)
      require(condition, step);
  }
  if (Facts::at(branch).excludes(needed))
    return std::nullopt;
  return needed;
}

void Widener::yieldWide(ValueRange results, Block *block) {
  block->getTerminator()->setOperands(llvm::map_to_vector(
      results, [&](Value result) { return values.getWide(result); }));
}

void Widener::widenRegion(Block &from, Block *to) {
  builder.setInsertionPointToStart(to);
  widenBlock(from);
  yieldWide(from.getTerminator()->getOperands(), to);
}

void Widener::widenIf(IfOp branch) {
  SmallVector<Condition> conditions = branch.getConditions();
  bool diverges = llvm::any_of(conditions, [&](const Condition &condition) {
    return values.varies(condition.expr);
  });
  if (diverges) {
    std::optional<SmallVector<Condition>> inAll = holdInAllSteps(branch);
    if (!inAll)
      return emitStepByStep(branch.getOperation());
    conditions = std::move(*inAll);
  }
  for (Condition &condition : conditions)
    condition.expr = values.getInStep(condition.expr, 0);

  auto types = llvm::map_to_vector(branch.getResultTypes(), [&](Type type) {
    return values.getWideType(type);
  });
  bool hasElse = !conditions.empty() && (diverges || branch.getElseBlock());
  auto wide = IfOp::create(builder, conditions, hasElse, types);
  OpBuilder::InsertionGuard guard(builder);
  // The scalar copy is made first, while the body's values have no wide form.
  if (hasElse && diverges) {
    builder.setInsertionPointToStart(wide.getElseBlock());
    emitStepByStep(branch.getOperation());
    yieldWide(branch.getResults(), wide.getElseBlock());
  } else if (hasElse) {
    widenRegion(*branch.getElseBlock(), wide.getElseBlock());
  }
  widenRegion(*branch.getThenBlock(), wide.getThenBlock());

  SmallVector<Value> results = wide.getResults();
  if (conditions.empty()) {
    results = wide.getThenBlock()->getTerminator()->getOperands();
    inlineBranch(wide, wide.getThenBlock());
  }
  for (auto [result, vector] : llvm::zip(branch.getResults(), results))
    values.setWide(result, vector);
}

void Widener::widenOp(Operation *op) {
  builder.setLoc(op->getLoc());
  if (!countsItsRuns(op) && llvm::none_of(getInputs(op), [&](Value input) {
        return values.varies(input);
      }))
    return emitOnce(op);
  if (!llvm::all_of(op->getResultTypes(), LaneValues::canWiden))
    return emitStepByStep(op);

  if (auto access = Access::of(op); access &&
                                    LaneValues::canWiden(access->type) &&
                                    !values.varies(access->buffer))
    return widenAccess(builder, op, loop, steps, values);
  if (auto branch = dyn_cast<IfOp>(op))
    return widenIf(branch);
  if (auto inner = dyn_cast<ForOp>(op); inner &&
                                        !values.varies(inner.getLower()) &&
                                        !values.varies(inner.getUpper()))
    return widenFor(inner);
  if (OpTrait::hasElementwiseMappableTraits(op) && op->getNumResults() != 0 &&
      llvm::all_of(op->getOperandTypes(), LaneValues::canWiden))
    return widenElementwise(op);
  emitStepByStep(op);
}

/// A branch that holds both ends of its dependences keeps their order itself.
bool Widener::mustKeepOrder(Operation *op) {
  return llvm::any_of(dependences, [&](auto pair) {
    int ends = op->isAncestor(pair.first) + op->isAncestor(pair.second);
    return ends == 1 || (ends == 2 && !isa<IfOp>(op));
  });
}

void Widener::widenBlock(Block &block) {
  SmallVector<Operation *> inOrder;
  for (Operation &op : block.without_terminator()) {
    if (mustKeepOrder(&op) || llvm::any_of(inOrder, [&](Operation *earlier) {
          return follows(&op, earlier);
        }))
      inOrder.push_back(&op);
    else
      widenOp(&op);
  }
  if (inOrder.empty())
    return;
  if (auto note = loop::remark(inOrder.front(), "vector"))
    note << "the steps of '" + loop.getLoopName().str() +
                "' depend on one another here, so they run in order";
  emitStepByStep(inOrder);
}

void loop::widenLoop(ForOp loop, int64_t steps) {
  Widener(loop, steps).widenBlock(*loop.getBody());
  loop.erase();
}
