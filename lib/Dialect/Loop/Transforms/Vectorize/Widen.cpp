//===- Widen.cpp - All iterations of a loop at once -----------------------===//
//
// Each op of the body is emitted once for all iterations: unchanged if it is
// loop-invariant, on vectors if it can be, and otherwise once for each lane.
//
// That reorders the iterations of different ops, which a loop-carried
// dependence forbids. So the ops in one, and all that depend on them, run last,
// one whole iteration after the other:
//
//   for v in 4
//     x = a[i + v]       one load of 4 lanes
//     y = x * x          one multiply of 4 lanes
//     s[0] += y          4 scalar updates, in the order of the serial loop
//
//===----------------------------------------------------------------------===//

#include "Widen.h"

#include "ContiguousRuns.h"
#include "LaneShuffles.h"
#include "SplitAccess.h"
#include "WidenAccess.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Analysis/Memory/Region.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// A test of more conditions costs what the vector code behind it would save.
constexpr size_t kMaxSideConditions = 40;

LoopKind loop::getScalarKind(Operation *op) {
  bool indexesLocal = llvm::any_of(collectAccesses(op), [](const Access &it) {
    return getScope(it.buffer) == Scope::Local;
  });
  return indexesLocal && runsOnGpu(op) ? LoopKind::Unroll : LoopKind::Serial;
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

/// Whether `op` must run once for each iteration, even where it does not vary.
static bool mustRunEachIteration(Operation *op) {
  return op
      ->walk([](Operation *nested) {
        bool isIdempotent =
            isa<LoadOp, FailOp>(nested) || isMemoryEffectFree(nested) ||
            nested->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
        return isIdempotent ? WalkResult::advance() : WalkResult::interrupt();
      })
      .wasInterrupted();
}

/// Whether `later` uses a result of `earlier`, or may conflict with it in
/// memory.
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

/// The pairs of ops in `loop` whose iterations must keep their order.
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
using Values = SmallVector<Value>;

/// A region of a branch, which every iteration takes where `conditions` hold.
struct Side {
  Block *block;
  SmallVector<Condition> conditions;
};

class Widener {
public:
  Widener(ForOp loop, int64_t iterations)
      : loop(loop), iterations(iterations), builder(loop.getLoc(), loop),
        values(loop, iterations, builder), dependences(findDependences(loop)) {}

  void widenBlock(Block &block);

private:
  bool mustKeepOrder(Operation *op);
  void widenOp(Operation *op);
  void widenElementwise(Operation *op);
  bool widenIndexCast(Operation *op);
  void widenFor(ForOp inner);
  void widenIf(IfOp branch);
  Values widenSide(Block *side);
  Values emitSides(IfOp branch, ArrayRef<Side> sides);
  std::optional<Side> findThenSide(IfOp branch);
  std::optional<Side> findElseSide(IfOp branch);
  void cloneOps(ArrayRef<Operation *> ops, IRMapping &mapping);
  void emitOnce(Operation *op);
  void emitScalarized(ArrayRef<Operation *> ops);

  ForOp loop;
  int64_t iterations;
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

/// Emits `ops` as scalar code: a loop if no value that varies enters or leaves
/// them, and unrolled otherwise.
void Widener::emitScalarized(ArrayRef<Operation *> ops) {
  llvm::SetVector<Value> inputs = getInputs(ops);
  bool takesLanes = llvm::any_of(inputs, [&](Value input) {
    return input != loop.getIndex() && values.varies(input);
  });
  if (!takesLanes && ops.size() == 1 && ops.front()->use_empty()) {
    OpBuilder::InsertionGuard guard(builder);
    auto scalar = ForOp::create(builder, loop.getLoc(), loop.getLoopName(),
                                iterations, getScalarKind(ops.front()));
    IRMapping mapping;
    for (Value input : inputs)
      mapping.map(input, values.getUniform(input));
    mapping.map(loop.getIndex(), scalar.getIndex());
    builder.setInsertionPointToStart(scalar.getBody());
    return cloneOps(ops, mapping);
  }

  for (int64_t iteration : llvm::seq(iterations)) {
    IRMapping mapping;
    for (Value input : inputs)
      mapping.map(input, values.getInIteration(input, iteration));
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
        llvm::map_to_vector(llvm::seq(lanes * iterations),
                            [&](int64_t lane) { return lane / repeats; })));
  }
  Operation *wide = cloneWithLanes(builder, op, operands, lanes * iterations);
  for (auto [result, vector] : llvm::zip(op->getResults(), wide->getResults()))
    values.setWide(result, vector);
}

/// An index that moves by a constant is its first value plus a constant vector.
bool Widener::widenIndexCast(Operation *op) {
  if (!isa<arith::IndexCastOp>(op) || !op->getOperand(0).getType().isIndex())
    return false;
  Expr expr = Expr::of(op->getOperand(0));
  auto line = expr.asLinearIn(loop.getIndex());
  if (!line || !line->first.asConstant() || values.variesWithData(expr))
    return false;
  Type type = op->getResult(0).getType();
  auto wide = cast<VectorType>(values.getWideType(type));
  APInt slope = APInt(64, line->first.getConstantTerm(), /*isSigned=*/true)
                    .sextOrTrunc(type.getIntOrFloatBitWidth());
  auto offsets =
      llvm::map_to_vector(llvm::seq(iterations),
                          [&](int64_t iteration) { return slope * iteration; });
  Value first = arith::IndexCastOp::create(
      builder, type, IndexOp::create(builder, values.getInIteration(expr, 0)));
  values.setWide(op->getResult(0),
                 arith::AddIOp::create(
                     builder, vector::BroadcastOp::create(builder, wide, first),
                     arith::ConstantOp::create(
                         builder, DenseElementsAttr::get(wide, offsets))));
  return true;
}

void Widener::widenFor(ForOp inner) {
  auto copy = ForOp::create(builder, inner.getLoopName(), 0, inner.getKind());
  copy.setBounds(values.getInIteration(inner.getLower(), 0),
                 values.getInIteration(inner.getUpper(), 0));
  values.setUniform(inner.getIndex(), copy.getIndex());
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(copy.getBody());
  widenBlock(*inner.getBody());
}

/// Whether `branch` tests a remainder that depends on `index`. That may wrap
/// inside a vector, so testing the first and last lanes suffices only within a
/// row.
static bool testsColumn(IfOp branch, Value index) {
  return llvm::any_of(branch.getConditions(), [&](const Condition &condition) {
    return condition.expr.contains([&](const Atom &atom) {
      return atom.getKind() == Atom::Kind::Mod && atom.getLhs().uses(index);
    });
  });
}

/// The conditions under which all iterations take the `then` side. Nothing
/// where that depends on data, or never happens.
std::optional<Side> Widener::findThenSide(IfOp branch) {
  Facts facts = Facts::at(branch);
  Side side{branch.getThenBlock(), {}};
  auto require = [&](const Condition &condition, int64_t iteration) {
    Condition inIteration =
        condition.with(condition.expr.replace(loop.getIndex(), iteration));
    if (facts.provesCheaply(inIteration))
      return;
    facts.assume(inIteration);
    side.conditions.push_back(inIteration);
  };
  bool wraps = testsColumn(branch, loop.getIndex());
  for (Condition condition : branch.getConditions()) {
    if (values.variesWithData(condition.expr))
      return std::nullopt;
    SmallVector<Condition> sameRow;
    if (wraps)
      condition.expr = unwrap(facts.simplify(condition.expr), loop.getIndex(),
                              iterations, sameRow);
    for (const Condition &stays : sameRow)
      require(stays, 0);
    // A linear condition is tested at its lowest end first, which implies the
    // other.
    auto line = condition.expr.asLinearIn(loop.getIndex());
    bool rises = line && line->first.getConstantTerm() > 0;
    require(condition, rises ? 0 : iterations - 1);
    require(condition, rises ? iterations - 1 : 0);
    for (int64_t iteration = 1; !line && iteration < iterations - 1;
         ++iteration)
      require(condition, iteration);
    if (side.conditions.size() > kMaxSideConditions)
      return std::nullopt;
  }
  if (Facts::at(branch).excludesCheaply(side.conditions))
    return std::nullopt;
  return side;
}

/// The conditions under which all iterations take the `else` side: one of the
/// branch's conditions fails even at its maximum. That vectorizes the padding
/// of a pad, and the later parts of a concatenation.
std::optional<Side> Widener::findElseSide(IfOp branch) {
  Facts facts = Facts::at(branch);
  Side side{branch.getElseBlock(), {}};
  std::optional<Expr> least;
  for (const Condition &condition : branch.getConditions()) {
    // An index that comes from data may be too large to negate.
    if (condition.isEquality ||
        llvm::any_of(condition.expr.getValues(), [](Value value) {
          return isa<OpResult>(value) && value.getType().isIndex();
        }))
      continue;
    Expr inRow = unwrap(facts.simplify(condition.expr), loop.getIndex(),
                        iterations, side.conditions);
    std::optional<Expr> highest =
        getBounds(
            inRow, [&](Value value) { return value == loop.getIndex(); }, facts)
            .upper;
    if (highest)
      least = least ? min(*least, *highest) : *highest;
  }
  if (!least)
    return std::nullopt;
  side.conditions.push_back(Condition::lt(*least, 0));
  llvm::erase_if(side.conditions,
                 [&](const Condition &it) { return facts.provesCheaply(it); });
  if (facts.excludesCheaply(side.conditions))
    return std::nullopt;
  return side;
}

Values Widener::widenSide(Block *side) {
  widenBlock(*side);
  return llvm::map_to_vector(side->getTerminator()->getOperands(),
                             [&](Value it) { return values.getWide(it); });
}

/// Runs the first of `sides` that applies, and else `branch` lane by lane.
Values Widener::emitSides(IfOp branch, ArrayRef<Side> sides) {
  if (sides.empty()) {
    emitScalarized(branch.getOperation());
    return llvm::map_to_vector(branch.getResults(),
                               [&](Value it) { return values.getWide(it); });
  }
  const Side &side = sides.front();
  if (side.conditions.empty())
    return widenSide(side.block);

  if (!side.block) {
    // A side that does nothing is a test around the scalar code.
    Condition works = side.conditions.front().negate().front();
    auto test =
        IfOp::create(builder, works.with(values.getInIteration(works.expr, 0)));
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(test.getThenBlock());
    return emitSides(branch, {});
  }

  auto conditions = llvm::map_to_vector(side.conditions, [&](const auto &it) {
    return it.with(values.getInIteration(it.expr, 0));
  });
  auto types = llvm::map_to_vector(branch.getResultTypes(), [&](Type type) {
    return values.getWideType(type);
  });
  bool hasElse =
      sides.size() == 1 || sides[1].block || !sides[1].conditions.empty();
  auto wide = IfOp::create(builder, conditions, hasElse, types);
  OpBuilder::InsertionGuard guard(builder);
  if (hasElse) {
    builder.setInsertionPointToStart(wide.getElseBlock());
    wide.getElseBlock()->getTerminator()->setOperands(
        emitSides(branch, sides.drop_front()));
  }
  builder.setInsertionPointToStart(wide.getThenBlock());
  wide.getThenBlock()->getTerminator()->setOperands(widenSide(side.block));
  return wide.getResults();
}

/// Whether `loop` is one of several vectors that a thread takes at once. At the
/// end of a row, most of those have no lane.
static bool isInBatch(ForOp loop) {
  auto outer = dyn_cast<ForOp>(loop->getParentOp());
  return outer && outer.getKind() == LoopKind::Vectorize && runsOnGpu(loop) &&
         hasCostlyEdges(loop);
}

/// Whether `branch` gives 16-byte vectors, and else branches again. Several of
/// those stay apart: a warp that took both sides of a common test would wait
/// for the loads of the first.
static bool picksAmongVectors(IfOp branch) {
  return branch.getNumResults() != 0 &&
         !branch.getElseRegion().getOps<IfOp>().empty() &&
         llvm::all_of(branch.getResultTypes(), [](Type type) {
           return isa<VectorType>(type) &&
                  getPackedBytes(type) == kMaxAccessBytes;
         });
}

void Widener::widenIf(IfOp branch) {
  SmallVector<Side, 2> sides;
  if (llvm::none_of(branch.getConditions(), [&](const Condition &condition) {
        return values.varies(condition.expr);
      })) {
    sides = {{branch.getThenBlock(), branch.getConditions()},
             {branch.getElseBlock(), {}}};
  } else if (!runsOnGpu(branch) || !picksAmongVectors(branch)) {
    if (std::optional<Side> side = findThenSide(branch))
      sides.push_back(*side);
    std::optional<Side> other = findElseSide(branch);
    if (other && !sides.empty()) {
      // Where the iterations never diverge, no scalar copy is needed.
      Facts facts = Facts::at(branch);
      facts.assumeNotAll(sides.front().conditions);
      if (llvm::all_of(other->conditions, [&](const Condition &it) {
            return facts.provesCheaply(it);
          }))
        other->conditions.clear();
    }
    bool skips = other && !other->block && other->conditions.size() == 1 &&
                 isInBatch(loop);
    if (other && (branch.getNumResults() != 0 ||
                  (!sides.empty() && (other->conditions.empty() || skips))))
      sides.push_back(*other);
  }
  if (sides.empty())
    return emitScalarized(branch.getOperation());
  for (auto [result, vector] :
       llvm::zip_equal(branch.getResults(), emitSides(branch, sides)))
    values.setWide(result, vector);
}

void Widener::widenOp(Operation *op) {
  builder.setLoc(op->getLoc());
  if (!mustRunEachIteration(op) &&
      llvm::none_of(getInputs(op),
                    [&](Value input) { return values.varies(input); }))
    return emitOnce(op);
  if (!llvm::all_of(op->getResultTypes(), LaneValues::canWiden))
    return emitScalarized(op);
  if (!runsOnGpu(op) && widenIndexCast(op))
    return;

  if (auto access = Access::of(op); access &&
                                    LaneValues::canWiden(access->type) &&
                                    !values.varies(access->buffer))
    return widenAccess(builder, op, loop, iterations, values);
  if (auto branch = dyn_cast<IfOp>(op))
    return widenIf(branch);
  if (auto inner = dyn_cast<ForOp>(op); inner &&
                                        !values.varies(inner.getLower()) &&
                                        !values.varies(inner.getUpper()))
    return widenFor(inner);
  if (OpTrait::hasElementwiseMappableTraits(op) && op->getNumResults() != 0 &&
      llvm::all_of(op->getOperandTypes(), LaneValues::canWiden))
    return widenElementwise(op);
  emitScalarized(op);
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
    note << "the iterations of '" + loop.getLoopName().str() +
                "' depend on one another here, so they run in order";
  emitScalarized(inOrder);
}

void loop::widenLoop(ForOp loop, int64_t iterations) {
  Widener(loop, iterations).widenBlock(*loop.getBody());
  loop.erase();
}
