//===- LoopNest.cpp - Loops and stages while a schedule runs --------------===//

#include "LoopNest.h"

#include "AccessPatterns.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr size_t kMaxLoopName = 64;

static bool owns(StageOp stage, ForOp loop) {
  return kOwner.get(stage) == kOwner.get(loop);
}

void sched::markScheduled(ForOp loop, Location loc) {
  for (StageOp stage : getStages(loop))
    if (owns(stage, loop) && !kScheduledAt.isOn(stage))
      kScheduledAt.set(stage, LocationAttr(loc));
}

LogicalResult sched::checkUnscheduled(StageOp stage, const Refuser &refuse) {
  if (kScheduledAt.isOn(stage))
    return refuse("its loops were already scheduled; move a stage first, and "
                  "schedule its new loops afterwards",
                  getBlamed(stage, kScheduledAt), "scheduled here");
  return checkAlone(stage, refuse);
}

LogicalResult sched::checkAlone(StageOp stage, const Refuser &refuse) {
  for (StageOp guest : getStages(getOwnNest(stage)))
    if (guest != stage)
      return refuse(describe(guest) + " is computed in its loops; move " +
                        describe(stage) + " first",
                    getBlamed(guest, kPlacedAt), "placed here");
  return success();
}

LogicalResult sched::checkUnmarked(ForOp loop, const Refuser &refuse) {
  if (std::optional<PipelineRequest> request = PipelineRequest::of(loop))
    return refuse(describe(loop) + " is already pipelined; give a loop its "
                                   "shape first, and then one mark",
                  request->loc, "marked here");
  if (loop.getKind() == LoopKind::Serial)
    return success();
  return refuse(describe(loop) + " is already marked '" +
                    stringifyLoopKind(loop.getKind()) +
                    "'; give a loop its shape first, and then one mark",
                getBlamed(loop, kMarkedAt), "marked here");
}

LogicalResult sched::checkGrowth(Operation *scope, int64_t added,
                                 const Refuser &refuse) {
  if (countOps(scope) + added <= kMaxOps)
    return success();
  return refuse("the function would have more than " + Twine(kMaxOps) + " ops");
}

Expr sched::indexOf(ForOp loop) { return Expr::of(Value(loop.getIndex())); }

bool sched::usesLoop(const Expr &expr) {
  return llvm::any_of(expr.getValues(), ForOp::ofIndex);
}

bool sched::variesWithin(Value value, ForOp host) {
  return value != host.getIndex() && isDefinedInside(value, host);
}

bool sched::isFixedWithin(const Expr &expr, ForOp host) {
  return llvm::none_of(expr.getValues(),
                       [&](Value value) { return variesWithin(value, host); });
}

SmallVector<StageOp> sched::getStages(Operation *scope) {
  SmallVector<StageOp> stages;
  scope->walk<WalkOrder::PreOrder>([&](StageOp stage) {
    stages.push_back(stage);
    return WalkResult::skip();
  });
  return stages;
}

Operation *sched::getOwnNest(StageOp stage) {
  for (ForOp loop : getLoopsAround(stage))
    if (owns(stage, loop))
      return loop;
  return stage;
}

ForOp sched::getHost(StageOp stage) {
  return dyn_cast<ForOp>(getOwnNest(stage)->getParentOp());
}

Loops sched::getCommonLoops(Operation *a, Operation *b) {
  Loops loops = getLoopsAround(a);
  llvm::erase_if(loops, [&](ForOp loop) { return !loop->isProperAncestor(b); });
  return loops;
}

Loops sched::getLoopsUpTo(ForOp loop) {
  Loops loops = getLoopsAround(loop);
  loops.push_back(loop);
  return loops;
}

Facts sched::getFactsInside(ForOp loop) {
  Facts facts = Facts::at(loop);
  facts.enter(loop.getRegion());
  return facts;
}

ForOp sched::getInitLoop(StageOp stage) {
  for (ForOp loop : getLoopsAround(stage))
    if (reducesOver(stage, loop.getIndex()))
      return loop;
  return nullptr;
}

ForOp sched::findMixedLoop(StageOp stage) {
  for (const Axis &axis : stage.getAxes())
    for (Value index : axis.binding.getValues())
      if (!axis.reduces && ForOp::ofIndex(index) && reducesOver(stage, index))
        return ForOp::ofIndex(index);
  return nullptr;
}

bool sched::usesReducedLoop(const Expr &expr, StageOp stage) {
  return llvm::any_of(expr.getValues(), [&](Value index) {
    return ForOp::ofIndex(index) && reducesOver(stage, index);
  });
}

Conditions sched::getBranch(StageOp stage) {
  Conditions where = stage.getConditions();
  llvm::erase_if(where,
                 [](const Condition &one) { return usesLoop(one.expr); });
  return where;
}

/// Whether `binding` divides by a run-time size, as `f floordiv n` does. Its
/// range may imply `f < m * n`, which is still worth stating: it is the cheaper
/// guard, and the one that proofs can use.
static bool dividesBySize(const Expr &binding) {
  return binding.contains([](const Atom &atom) {
    return atom.getKind() == Atom::Kind::FloorDiv &&
           !atom.getRhs().asConstant();
  });
}

void sched::restrict(StageOp stage, ArrayRef<Condition> conditions) {
  Conditions where = stage.getConditions();
  for (const Condition &condition : conditions) {
    // A condition that uses no reduction loop guards the init too. The init
    // runs even if the reduction is empty, so no fact about that may make it
    // redundant.
    bool guardsInit = !usesReducedLoop(condition.expr, stage);
    Facts facts = Facts::at(stage);
    for (const Axis &axis : stage.getAxes())
      if ((!guardsInit || !axis.reduces) && !dividesBySize(axis.binding))
        facts.assumeInRange(axis.binding, axis.extent);
    for (const Condition &known : where)
      if (!guardsInit || !usesReducedLoop(known.expr, stage))
        facts.assume(known);
    if (!facts.proves(condition))
      where.push_back(condition);
  }
  stage.setConditions(where);
}

void sched::substitute(Operation *scope, ForOp loop, const Expr &index) {
  Value old = loop.getIndex();
  llvm::SetVector<Operation *> users(llvm::from_range, old.getUsers());
  for (Operation *user : users)
    if (scope->isProperAncestor(user))
      rewriteExprs(cast<IndexedOp>(user),
                   [&](const Expr &expr) { return expr.replace(old, index); });
}

void sched::moveBody(ForOp from, ForOp to) {
  checkInvariant(!from->isAncestor(to), "a body does not move into itself");
  to.getBody()->getOperations().splice(to.getBody()->end(),
                                       from.getBody()->getOperations());
}

ForOp sched::addLoopLike(OpBuilder &builder, ForOp model, const Twine &name,
                         const Expr &extent) {
  auto loop = ForOp::create(builder, model.getLoc(),
                            name.str().substr(0, kMaxLoopName), extent);
  kOwner.set(loop, kOwner.get(model));
  builder.setInsertionPointToStart(loop.getBody());
  return loop;
}

std::string sched::getFreshName(func::FuncOp function, const Twine &base) {
  llvm::StringSet<> taken;
  for (StageOp stage : getStages(function))
    taken.insert(stage.getStageName());
  std::string name = base.str();
  for (int number = 1; taken.contains(name); ++number)
    name = (base + "." + Twine(number)).str();
  return name;
}

Expr NestPlan::addLoop(StringRef name, const Expr &extent) {
  loops.push_back({name.str(), extent});
  return Expr::variable(std::ssize(loops) - 1);
}

void NestPlan::addAxis(const Axis &axis, const Expr &offset,
                       const Expr &extent) {
  // Axis `vi` takes loop `i`.
  StringRef name = axis.name;
  if (name.size() > 1)
    name.consume_front("v");
  bindings.push_back(offset + addLoop(name, extent));
}

NestPlan NestPlan::whole(StageOp stage) {
  NestPlan plan;
  for (const Axis &axis : stage.getAxes())
    plan.addAxis(axis, 0, axis.extent);
  return plan;
}

void sched::place(StageOp stage, const NestPlan &plan, OpBuilder place,
                  Location loc) {
  checkInvariant(plan.bindings.size() == stage.getReduces().size(),
                 "a plan binds each axis");
  auto owner = DistinctAttr::create(place.getUnitAttr());
  Exprs indices;
  bool takesKinds = false;
  for (NestPlan::Loop planned : plan.loops) {
    auto loop = ForOp::create(place, stage.getLoc(), planned.name,
                              evaluate(planned.extent, indices));
    kOwner.set(loop, owner);
    if (planned.kindOf && planned.kindOf.getKind() != LoopKind::Serial) {
      loop.setKind(planned.kindOf.getKind());
      kMarkedAt.set(loop, LocationAttr(getBlamed(planned.kindOf, kMarkedAt)));
      takesKinds = true;
    }
    indices.push_back(indexOf(loop));
    place.setInsertionPointToStart(loop.getBody());
  }
  stage->moveBefore(place.getInsertionBlock(), place.getInsertionPoint());
  kFactored.remove(stage);
  kOwner.set(stage, owner);
  kPlacedAt.set(stage, LocationAttr(loc));
  if (takesKinds)
    kScheduledAt.set(stage, LocationAttr(loc));
  else
    kScheduledAt.remove(stage);

  SmallVector<Axis> axes = stage.getAxes();
  Contents contents{{}, getBranch(stage)};
  for (auto [axis, binding] : llvm::zip_equal(axes, plan.bindings))
    contents.exprs.append({evaluate(binding, indices), axis.extent});
  stage.setContents(contents);
  for (const Condition &condition : plan.where)
    restrict(stage, condition.with(evaluate(condition.expr, indices)));
}

void sched::relocate(StageOp stage, const NestPlan &plan, OpBuilder place,
                     Location loc, Handles &handles) {
  Operation *old = getOwnNest(stage);
  sched::place(stage, plan, place, loc);
  if (old != stage)
    handles.erase(old);
}

bool sched::standsBefore(Operation *a, Operation *b) {
  for (; a->getBlock(); a = a->getParentOp())
    if (Operation *sibling = a->getBlock()->findAncestorOpInBlock(*b))
      return a->isBeforeInBlock(sibling);
  return false;
}

OpBuilder sched::afterDefinitions(ArrayRef<Condition> conditions,
                                  func::FuncOp function) {
  llvm::SetVector<Value> values;
  for (const Condition &condition : conditions)
    values.insert_range(condition.expr.getValues());
  for (Operation &op : llvm::reverse(function.front()))
    if (llvm::any_of(op.getResults(),
                     [&](Value result) { return values.contains(result); }))
      return after(&op);
  return OpBuilder::atBlockBegin(&function.front());
}

OpBuilder sched::after(Operation *op) {
  return {op->getBlock(), std::next(op->getIterator())};
}
