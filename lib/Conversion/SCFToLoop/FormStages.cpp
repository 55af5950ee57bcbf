//===- FormStages.cpp - From statements to stages -------------------------===//
//
// The aim is what a linalg op would give: each stage alone in loops of its own,
// with the store that starts a reduction as its init. Statements keep sharing
// their loops only where one depends on an earlier iteration of a later one.
//
//   for i { s = 0                      for i, k: S(i, reduce k) init { s = 0 }
//           for k { s += a[i, k] }     for i, k: b[i, k] = a[i, k] / s[i]
//           for k { b = a / s } }
//
//===----------------------------------------------------------------------===//

#include "Statements.h"

#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Analysis/Reduction/Segment.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

using Ops = SmallVector<Operation *>;

namespace {
struct Plan : Statement {
  /// The stores of the init, and the number of loops around them.
  Ops init = {};
  size_t initDepth = 0;
  /// How many of its loops it has in common with the stage before.
  size_t sharedLoops = 0;
};

class StageFormer {
public:
  StageFormer(loop::IfOp root, FunctionBuilder &builder, StageNames &names)
      : root(root), builder(builder), names(names) {}

  void run(StringRef defaultName);

private:
  SmallVector<Access, 0> getAccesses(ArrayRef<Operation *> effects) const {
    return importing::collectAccesses(getSlice(effects, root));
  }
  bool isUpdate(const Plan &plan) const;
  void takeInit(Plan &plan, Plan &before) const;
  bool mustInterleave(const Plan &first, const Plan &second) const;
  void shareLoops();
  std::string chooseName(size_t position, StringRef defaultName);
  SmallVector<bool> findReduces(size_t position) const;
  void build(size_t position, StringRef name);
  void numberInputs(loop::StageOp stage) const;

  loop::IfOp root;
  FunctionBuilder &builder;
  StageNames &names;
  SmallVector<Plan, 0> plans;
  /// The new loops around the last stage that was built.
  SmallVector<loop::ForOp> openLoops;
};
} // namespace

static Expr indexOf(loop::ForOp loop) {
  return Expr::of(Value(loop.getIndex()));
}

static size_t countCommon(ArrayRef<loop::ForOp> a, ArrayRef<loop::ForOp> b) {
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

static bool choosesOutput(const Statement &statement, loop::ForOp loop) {
  return llvm::any_of(statement.effects, [&](Operation *store) {
    return llvm::any_of(Access::of(store)->indices, [&](const Expr &index) {
      return index.uses(loop.getIndex());
    });
  });
}

/// Whether each effect is a store to a buffer of its own, which the statement
/// reads, and at that element alone.
bool StageFormer::isUpdate(const Plan &plan) const {
  SmallVector<Access, 0> accesses = getAccesses(plan.effects);
  return llvm::all_of(plan.effects, [&](Operation *effect) {
    std::optional<Access> store = Access::of(effect);
    if (!store || !llvm::all_of(store->indices, [&](const Expr &index) {
          return isStatedByLoops(index, root);
        }))
      return false;
    auto others = llvm::make_filter_range(accesses, [&](const Access &other) {
      return other.buffer == store->buffer && other.op != effect;
    });
    return !others.empty() && llvm::all_of(others, [&](const Access &other) {
      return !other.isWrite && other.indices == store->indices &&
             other.type == store->type;
    });
  });
}

/// Moves the stores that start `plan`'s reduction out of the statement before.
void StageFormer::takeInit(Plan &plan, Plan &before) const {
  size_t depth = before.loops.size();
  if (!before.init.empty() || countCommon(before.loops, plan.loops) != depth ||
      plan.loops.size() == depth || !isUpdate(plan) ||
      llvm::any_of(llvm::drop_begin(plan.loops, depth),
                   [&](loop::ForOp it) { return choosesOutput(plan, it); }) ||
      plan.where != before.where)
    return;
  SetVector<Value> written = getWrittenBuffers(root);
  SmallVector<Access, 0> earlier = getAccesses(before.effects);
  Ops init;
  for (Operation *effect : plan.effects) {
    Access update = *Access::of(effect);
    auto starts = llvm::filter_to_vector(
        earlier, [&](const Access &it) { return it.buffer == update.buffer; });
    if (starts.size() != 1 || starts[0].indices != update.indices ||
        starts[0].type != update.type ||
        !llvm::is_contained(before.effects, starts[0].op) ||
        llvm::any_of(getAccesses(starts[0].op), [&](const Access &it) {
          return !it.isWrite && written.contains(it.buffer);
        }))
      return;
    init.push_back(starts[0].op);
  }
  llvm::erase_if(before.effects,
                 [&](Operation *op) { return llvm::is_contained(init, op); });
  plan.init = init;
  plan.initDepth = depth;
}

/// Whether `first` may touch an element that an earlier iteration of `second`
/// did. Such a dependence forbids loop fission between them.
bool StageFormer::mustInterleave(const Plan &first, const Plan &second) const {
  ArrayRef<loop::ForOp> common =
      ArrayRef(first.loops).take_front(countCommon(first.loops, second.loops));
  if (common.empty())
    return false;
  auto getAll = [&](const Plan &plan) {
    Ops effects = plan.init;
    effects.append(plan.effects);
    return getAccesses(effects);
  };
  SmallVector<Access, 0> later = getAll(second);
  for (const Access &a : getAll(first))
    for (const Access &b : later) {
      if (a.buffer != b.buffer || !(a.isWrite || b.isWrite))
        continue;
      Overlap overlap(a, b, root);
      for (loop::ForOp loop : common) {
        Expr index = indexOf(loop);
        if (overlap.isPossible(Condition::lt(overlap.inSecond(index), index)))
          return true;
        overlap.facts.assume(Condition::eq(overlap.inSecond(index), index));
      }
    }
  return false;
}

void StageFormer::shareLoops() {
  for (size_t first = 0; first < plans.size(); ++first)
    for (size_t last = plans.size() - 1; last > first; --last) {
      if (!mustInterleave(plans[first], plans[last]))
        continue;
      for (size_t next = first + 1; next <= last; ++next)
        plans[next].sharedLoops =
            countCommon(plans[next - 1].loops, plans[next].loops);
      break;
    }
}

/// A name on a loop goes to the last stage in it.
std::string StageFormer::chooseName(size_t position, StringRef defaultName) {
  const Plan &plan = plans[position];
  for (Operation *effect : plan.effects)
    if (auto name = effect->getAttrOfType<StringAttr>(sched::kName))
      return name.str();
  for (loop::ForOp loop : llvm::reverse(plan.loops))
    if (auto name = loop->getAttrOfType<StringAttr>(sched::kName)) {
      bool isLast = position + 1 == plans.size() ||
                    !llvm::is_contained(plans[position + 1].loops, loop);
      return isLast ? name.str() : names.fresh(name);
    }
  return names.fresh(defaultName);
}

SmallVector<bool> StageFormer::findReduces(size_t position) const {
  const Plan &plan = plans[position];
  SmallVector<bool> reduces(plan.loops.size());
  if (!isUpdate(plan))
    return reduces;
  size_t first = std::max(plan.initDepth, plan.sharedLoops);
  if (position + 1 < plans.size())
    first = std::max(first, plans[position + 1].sharedLoops);
  for (auto [depth, loop] : llvm::enumerate(plan.loops))
    reduces[depth] = depth >= first && !choosesOutput(plan, loop);
  // The outputs must be the same in each iteration of a reduction loop.
  for (size_t depth : llvm::reverse(llvm::seq(reduces.size())))
    for (Value index : loop::ForOp(plan.loops[depth]).getUpper().getValues())
      if (loop::ForOp outer = loop::ForOp::ofIndex(index);
          outer && !reduces[depth])
        reduces[loop::getLoopsAround(outer).size()] = false;
  return reduces;
}

/// Numbers as inputs the loads whose indices depend only on the axes, so that
/// `cache_read` can name them.
void StageFormer::numberInputs(loop::StageOp stage) const {
  SetVector<Value> outputs = getWrittenBuffers(stage);
  int64_t number = 0;
  auto loads = llvm::to_vector(stage.getBody()->getOps<loop::LoadOp>());
  if (std::optional<Segment> segment = Segment::of(stage))
    llvm::append_range(loads,
                       segment->mask.getThenBlock()->getOps<loop::LoadOp>());
  for (loop::LoadOp load : loads) {
    Access access = *Access::of(load);
    if (!outputs.contains(access.buffer) && access.getElementCount() == 1 &&
        !loop::isDefinedInside(access.buffer, stage) &&
        llvm::all_of(access.indices, [&](const Expr &index) {
          return isStatedByLoops(index, stage);
        }))
      load.setInput(number++);
  }
}

void StageFormer::build(size_t position, StringRef name) {
  const Plan &plan = plans[position];
  openLoops.resize(plan.sharedLoops);
  auto rewrite = [&](Expr expr) {
    for (auto [old, loop] : llvm::zip(plan.loops, openLoops))
      expr = expr.replace(loop::ForOp(old).getIndex(), indexOf(loop));
    return expr;
  };
  auto getPlace = [&] {
    return openLoops.empty()
               ? OpBuilder(root)
               : OpBuilder::atBlockEnd(openLoops.back().getBody());
  };
  for (loop::ForOp old : llvm::drop_begin(plan.loops, plan.sharedLoops)) {
    // Clamp at 0: fusing two negative extents would give a positive one.
    Expr extent = old.getUpper();
    if (!Facts::at(old).proves(Condition::ge(extent, 0)))
      extent = max(extent, 0);
    OpBuilder place = getPlace();
    openLoops.push_back(loop::ForOp::create(place, old.getLoc(),
                                            old.getLoopName(), rewrite(extent),
                                            old.getKind()));
  }

  SmallVector<loop::Axis, 0> axes;
  for (auto [loop, reduces] : llvm::zip_equal(openLoops, findReduces(position)))
    axes.push_back({("v" + loop.getLoopName()).str(), indexOf(loop),
                    loop.getUpper(), reduces});
  auto where = llvm::map_to_vector(plan.where, [&](const Condition &it) {
    return it.with(rewrite(it.expr));
  });
  OpBuilder place = getPlace();
  auto stage = loop::StageOp::create(place, plan.effects.back()->getLoc(), name,
                                     axes, where);
  auto fill = [&](Block *block, ArrayRef<Operation *> effects) {
    IRMapping values;
    for (auto [old, axis] : llvm::zip_equal(plan.loops, block->getArguments()))
      values.map(loop::ForOp(old).getIndex(), axis);
    place.setInsertionPointToStart(block);
    for (Operation *op : getSlice(effects, root))
      place.clone(*op, values)->walk([](Operation *copy) {
        copy->removeAttr(sched::kName);
      });
  };
  fill(stage.getBody(), plan.effects);
  if (!plan.init.empty())
    fill(stage.addInit(), plan.init);
  numberInputs(stage);
}

void StageFormer::run(StringRef defaultName) {
  SmallVector<Statement, 0> statements = findStatements(root, builder, names);
  for (auto [position, statement] : llvm::enumerate(statements)) {
    Plan plan{statement};
    if (!plans.empty()) {
      size_t depth = plans.back().loops.size();
      if (position + 1 == statements.size() ||
          countCommon(plan.loops, statements[position + 1].loops) <= depth)
        takeInit(plan, plans.back());
      if (plans.back().effects.empty())
        plans.pop_back();
    }
    plans.push_back(plan);
  }
  shareLoops();
  for (size_t position : llvm::seq(plans.size()))
    build(position, chooseName(position, defaultName));
  root.erase();
}

void importing::formStages(loop::IfOp root, StringRef name,
                           FunctionBuilder &builder, StageNames &names) {
  StageFormer(root, builder, names).run(name);
}
