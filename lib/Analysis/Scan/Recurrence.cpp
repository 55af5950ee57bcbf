//===- Recurrence.cpp - What a stage carries from step to step ------------===//
//
// Each load of a buffer that the stage writes is held against the store:
//
//   the load is of               the store's indices   it reads
//   the stored element, before   leave an axis out     a cell, along that axis
//   the stored element, before   use all axes          an input, in place
//   the stored element, after    any                   the value just stored
//   that of the iteration before use all axes          the step before
//
// A body may branch on the first step, as in `j > 0 ? y[j - 1] + x : x`. So it
// is traced twice, through the sides that the first step and the others take.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Analysis/Scan/Scan.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

using Axes = SmallVector<size_t>;

namespace {
/// The ops that a body runs, with each branch that `facts` decide replaced by
/// its side.
class Trace {
public:
  Trace(StageOp stage, Facts facts) : facts(std::move(facts)) {
    follow(*stage.getBody());
  }

  /// The value that a decided branch hands on as `value`.
  Value resolve(Value value) const {
    Value source = sources.lookup(value);
    return source ? source : value;
  }
  /// The outermost result that hands `value` on, where that is its only use.
  Value getAlias(Value value) const;
  /// The only store to `buffer`, if it always runs. Otherwise null.
  StoreOp findStore(Value buffer) const;
  bool runs(Operation *op) const { return llvm::is_contained(ops, op); }

  Recurrence::Sides sides;

private:
  void follow(Block &block);

  Facts facts;
  SmallVector<Operation *> ops;
  DenseMap<Value, Value> sources;
};

class Recognizer {
public:
  explicit Recognizer(StageOp stage) : loops(getLoopsAround(stage)) {
    found.stage = stage;
  }

  /// Gives why the stage is no scan, or nothing. So do the steps below.
  StringRef run();

  Recurrence found;

private:
  StringRef checkForm();
  StringRef classify(const Access &store, ArrayRef<Access> accesses);
  StringRef carry(const Access &load, const Access &store, const Axes &axes);
  StringRef matchUpdates();
  void findStart(const Trace &first, const Trace &rest);
  StringRef checkEffects() const;
  bool isOneToOne(const Access &first, const Access &second,
                  ArrayRef<size_t> except) const;
  Expr getIndex(size_t axis) const {
    return Expr::of(Value(ForOp(loops[axis]).getIndex()));
  }
  Expr getStep() const;

  SmallVector<ForOp> loops;
};
} // namespace

void Trace::follow(Block &block) {
  for (Operation &op : block.without_terminator()) {
    auto branch = dyn_cast<IfOp>(op);
    bool holds = branch && facts.proves(branch.getConditions());
    if (!holds && !(branch && facts.excludes(branch.getConditions()))) {
      ops.push_back(&op);
      continue;
    }
    Block *side = holds ? branch.getThenBlock() : branch.getElseBlock();
    sides[&op] = side;
    if (!side)
      continue;
    follow(*side);
    for (auto [result, value] : llvm::zip_equal(
             op.getResults(), side->getTerminator()->getOperands())) {
      Value source = resolve(value);
      sources[result] = source;
    }
  }
}

Value Trace::getAlias(Value value) const {
  while (value.hasOneUse() && isa<YieldOp>(*value.user_begin())) {
    OpOperand &use = *value.use_begin();
    Value result =
        use.getOwner()->getParentOp()->getResult(use.getOperandNumber());
    if (!sources.contains(result))
      break;
    value = result;
  }
  return value;
}

StoreOp Trace::findStore(Value buffer) const {
  auto writers = llvm::filter_to_vector(ops, [&](Operation *op) {
    return getWrittenBuffers(op).contains(buffer);
  });
  return writers.size() == 1 ? dyn_cast<StoreOp>(writers.front()) : nullptr;
}

/// Whether `load` touches the element that `indices` name.
static bool touches(const Access &load, ArrayRef<Expr> indices) {
  Facts facts = Facts::at(load.op);
  return llvm::all_of(llvm::zip_equal(load.indices, indices), [&](auto pair) {
    auto [own, other] = pair;
    return own == other || facts.proves(Condition::eq(own, other));
  });
}

/// Whether `first` stands before `second`, which it does not hold.
static bool precedes(Operation *first, Operation *second) {
  while (!first->getBlock()->findAncestorOpInBlock(*second))
    first = first->getParentOp();
  Operation *other = first->getBlock()->findAncestorOpInBlock(*second);
  return first != other && first->isBeforeInBlock(other);
}

Expr Recognizer::getStep() const {
  SmallVector<Expr> indices, extents;
  for (size_t axis : found.stepAxes) {
    indices.push_back(getIndex(axis));
    extents.push_back(ForOp(loops[axis]).getExtent());
  }
  return linearize(indices, extents);
}

StringRef Recognizer::checkForm() {
  StageOp stage = found.stage;
  if (stage.hasInit())
    return "it has an init";
  for (const Axis &axis : stage.getAxes())
    if (dependsOnMemory(axis.extent) ||
        llvm::any_of(axis.extent.getValues(), ForOp::ofIndex))
      return "an extent depends on memory, or on another axis";
  for (const Condition &condition : stage.getConditions())
    if (dependsOnMemory(condition.expr) ||
        llvm::any_of(condition.expr.getValues(), ForOp::ofIndex))
      return "its domain is no box";
  WalkResult walk = stage.getBody()->walk([](Operation *op) {
    auto isScalar = [](Type type) { return type.isIntOrIndexOrFloat(); };
    std::optional<Access> access = Access::of(op);
    bool isPlain = isa<LoadOp, StoreOp, FailOp, IfOp, scf::IfOp>(op) ||
                   (op->getNumRegions() == 0 && isMemoryEffectFree(op));
    return WalkResult(success(isPlain &&
                              llvm::all_of(op->getResultTypes(), isScalar) &&
                              (!access || isScalar(access->type))));
  });
  return walk.wasInterrupted()
             ? "its body holds a loop, a buffer, a vector or a call"
             : "";
}

/// Whether the two touch one element only where all axes agree, but for those
/// in `except`.
bool Recognizer::isOneToOne(const Access &first, const Access &second,
                            ArrayRef<size_t> except) const {
  Overlap overlap(first, second, loops.front());
  return llvm::all_of(llvm::seq(loops.size()), [&](size_t axis) {
    return llvm::is_contained(except, axis) ||
           !overlap.mayDiffer(getIndex(axis), getIndex(axis));
  });
}

StringRef Recognizer::carry(const Access &load, const Access &store,
                            const Axes &axes) {
  if (found.findState(store.buffer))
    return "it loads a carried value twice";
  if (!found.states.empty() && found.stepAxes != axes)
    return "it carries values along different axes";
  found.stepAxes = axes;
  found.states.push_back({cast<LoadOp>(load.op), cast<StoreOp>(store.op)});
  return "";
}

/// `accesses` are all those of the buffer that `store` writes.
StringRef Recognizer::classify(const Access &store, ArrayRef<Access> accesses) {
  auto stores = llvm::filter_to_vector(accesses, std::mem_fn(&Access::isWrite));
  for (const Expr &index : store.indices)
    if (llvm::any_of(index.getValues(), [&](Value value) {
          return isDefinedInside(value, found.stage);
        }))
      return "it stores to an element that its body chooses";
  Axes unused;
  for (auto [axis, loop] : llvm::enumerate(loops))
    if (loop.getExtent() != Expr(1) &&
        llvm::none_of(store.indices, [&](const Expr &index) {
          return index.uses(loop.getIndex());
        }))
      unused.push_back(axis);
  if (!unused.empty())
    found.cells.insert(store.buffer);

  for (const Access &access : accesses) {
    StringRef reason;
    if (access.isWrite) {
      if (!touches(access, store.indices))
        return "it stores to two elements of one buffer";
    } else if (!touches(access, store.indices)) {
      auto axes = llvm::seq(loops.size());
      auto along = llvm::find_if(axes, [&](size_t axis) {
        return touches(
            access, llvm::map_to_vector(store.indices, [&](const Expr &index) {
              return index.replace(loops[axis].getIndex(), getIndex(axis) - 1);
            }));
      });
      if (along == axes.end() || !unused.empty())
        return "it reads an output, and not that of the step before";
      if (Overlap(access, store, loops.front())
              .isPossible(Condition::eq(getIndex(*along), 0)))
        return "a line may start from an element of another";
      reason = carry(access, store, {*along});
    } else if (llvm::any_of(stores, [&](const Access &other) {
                 return precedes(other.op, access.op);
               })) {
      if (stores.size() > 1 ||
          !store.op->getBlock()->findAncestorOpInBlock(*access.op))
        return "it loads what a branch may have stored";
      found.forwarded[access.op] = cast<StoreOp>(store.op).getValue();
    } else if (!unused.empty()) {
      reason = carry(access, store, unused);
    }
    if (!reason.empty())
      return reason;
  }
  if ((!unused.empty() && !found.findState(store.buffer)) ||
      llvm::any_of(stores, [&](const Access &other) {
        return !isOneToOne(other, store, unused);
      }))
    return "two of its iterations may store to one element";
  return "";
}

/// The branch of `j > 0 ? y[j - 1] + x : x`, or null.
static Operation *findIdentityBranch(const Accumulator &state,
                                     const Trace &first, const Trace &rest) {
  auto branch = state.getNew().getDefiningOp<IfOp>();
  Operation *update = rest.resolve(state.getNew()).getDefiningOp();
  if (!branch || branch.getNumResults() != 1 || !first.sides.contains(branch) ||
      first.findStore(getRootBuffer(state.getBuffer())) != state.store ||
      !update || !Combiner::lookup(update->getName().getStringRef()))
    return nullptr;
  // Each side holds no more than that, and its terminator.
  Block *early = first.sides.at(branch), *late = update->getBlock();
  if (state.load->getBlock() != late || late != rest.sides.lookup(branch) ||
      llvm::range_size(*late) != 3 || llvm::range_size(*early) != 1)
    return nullptr;
  Value term = early->getTerminator()->getOperand(0);
  return std::ranges::is_permutation(llvm::to_vector(update->getOperands()),
                                     std::array{state.getOld(), term})
             ? branch
             : nullptr;
}

void Recognizer::findStart(const Trace &first, const Trace &rest) {
  for (auto [branch, side] : rest.sides)
    if (first.sides.contains(branch) && first.sides.at(branch) == side)
      found.sides[branch] = side;
  if (llvm::all_of(found.states, [&](const Accumulator &state) {
        return first.findStore(getRootBuffer(state.getBuffer())) ==
                   state.store &&
               first.resolve(state.getNew()) == rest.resolve(state.getNew()) &&
               first.runs(state.load) &&
               first.resolve(rest.getAlias(state.getOld())) == state.getOld();
      }))
    return;
  if (Operation *branch = findIdentityBranch(found.states[0], first, rest);
      branch && found.states.size() == 1) {
    found.start = Recurrence::Start::Identity;
    found.sides[branch] = rest.sides.at(branch);
    return;
  }
  found.start = Recurrence::Start::Peeled;
  found.sides = rest.sides;
  found.firstSides = first.sides;
}

StringRef Recognizer::matchUpdates() {
  StageOp stage = found.stage;
  Facts atFirst = Facts::at(stage);
  atFirst.enter(stage.getRegion());
  Facts later = atFirst;
  atFirst.assume(Condition::eq(getStep(), 0));
  later.assume(Condition::gt(getStep(), 0));
  Trace first(stage, atFirst), rest(stage, later);
  for (Value buffer : getWrittenBuffers(stage))
    if (first.findStore(buffer) && rest.findStore(buffer))
      found.filled.insert(buffer);

  SmallVector<Value> loads, olds, news;
  for (Accumulator &state : found.states) {
    Value buffer = getRootBuffer(state.getBuffer());
    if (!found.filled.contains(buffer) || !rest.runs(state.load))
      return "a carried value is not loaded and stored once in each step";
    state.store = rest.findStore(buffer);
    loads.push_back(state.load);
    olds.push_back(rest.getAlias(state.load));
    news.push_back(rest.resolve(state.getNew()));
  }
  found.derived = findDerivedValues(*stage.getBody(), loads);
  stage.getBody()->walk([&](LoadOp load) {
    if (found.derived.contains(found.forwarded.lookup(load)))
      found.derived.insert_range(findDerivedValues(*stage.getBody(), {load}));
  });
  findStart(first, rest);

  std::optional<Updates> updates =
      Updates::match(stage, found.states, olds, news, found.derived);
  if (!updates)
    return "its update is no known combiner";
  found.updates = *updates;
  return "";
}

/// A part of a line runs from the identity first, so no address and no check
/// may depend on a carried value.
StringRef Recognizer::checkEffects() const {
  bool storesPrefix = false;
  WalkResult walk = StageOp(found.stage).getBody()->walk([&](Operation *op) {
    auto isDerived = [&](Value value) { return found.derived.contains(value); };
    auto store = dyn_cast<StoreOp>(op);
    ValueRange operands = op->getOperands();
    if (store) {
      storesPrefix |= isDerived(store.getValue()) &&
                      !found.isCell(getRootBuffer(store.getBuffer()));
      operands = store.getSymbols();
    }
    return WalkResult(
        success(isMemoryEffectFree(op) || llvm::none_of(operands, isDerived)));
  });
  if (walk.wasInterrupted())
    return "an access or a check depends on a carried value";
  return storesPrefix ? "" : "it stores no running value";
}

StringRef Recognizer::run() {
  StageOp stage = found.stage;
  llvm::MapVector<Value, SmallVector<Access, 0>> byBuffer;
  SetVector<Value> written = getWrittenBuffers(stage);
  for (const Access &access : collectAccesses(stage))
    if (written.contains(access.buffer))
      byBuffer[access.buffer].push_back(access);
  if (loops.empty() || llvm::all_of(byBuffer, [](const auto &entry) {
        return llvm::all_of(entry.second, std::mem_fn(&Access::isWrite));
      }))
    return Recurrence::kCarriesNothing;
  if (StringRef reason = checkForm(); !reason.empty())
    return reason;
  for (const auto &[buffer, accesses] : byBuffer) {
    // Where the first step stores to `y[0]`, take the others' `y[j]`.
    const Access *store = nullptr;
    for (const Access &access : accesses)
      if (access.isWrite && (!store || (touches(*store, access.indices) &&
                                        !touches(access, store->indices))))
        store = &access;
    if (StringRef reason = classify(*store, accesses); !reason.empty())
      return reason;
  }
  if (found.states.empty())
    return Recurrence::kCarriesNothing;
  StringRef reason = matchUpdates();
  return reason.empty() ? checkEffects() : reason;
}

std::optional<Recurrence> Recurrence::recognize(StageOp stage,
                                                StringRef &reason) {
  Recognizer recognizer(stage);
  reason = recognizer.run();
  if (!reason.empty())
    return std::nullopt;
  return std::move(recognizer.found);
}

std::optional<size_t> Recurrence::findState(Value buffer) const {
  for (auto [position, state] : llvm::enumerate(states))
    if (getRootBuffer(state.getBuffer()) == buffer)
      return position;
  return std::nullopt;
}

Expr Recurrence::evaluateAt(const Expr &inLoops, ArrayRef<Expr> point) const {
  SmallVector<ForOp> loops = getLoopsAround(stage);
  return inLoops.replace([&](const Atom &atom) -> std::optional<Expr> {
    for (auto [loop, value] : llvm::zip_equal(loops, point))
      if (atom.getValue() == loop.getIndex())
        return value;
    return std::nullopt;
  });
}

SmallVector<Expr> Recurrence::getElement(Operation *access,
                                         ArrayRef<Expr> point) const {
  return llvm::map_to_vector(
      Access::of(access)->indices,
      [&](const Expr &index) { return evaluateAt(index, point); });
}
