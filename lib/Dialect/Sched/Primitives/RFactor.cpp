//===- RFactor.cpp - A partial result for each iteration of a loop --------===//
//
// For a sum of 32 elements whose loop is split by 8, `rfactor %ko` gives:
//
//   S = init                        for ko in 4:
//   for ko in 4:                      P[ko] = identity
//     for ki in 8:             ->     for ki in 8: P[ko] += A[ko * 8 + ki]
//       S += A[ko * 8 + ki]         S = init
//                                   for part in 4: S += P[part]
//
// No stage reduces over `ko` any more, so it can go on blocks, as in split-K.
//
//===----------------------------------------------------------------------===//

#include "../Utils/AccessOrder.h"
#include "../Utils/AccessPatterns.h"
#include "../Utils/MatchingLoops.h"
#include "DecomposeReduction.h"
#include "selvage/Analysis/Threads/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

namespace {
/// Cuts a reduction in two. A new stage takes its place, with an axis for each
/// loop that it reduced over, and the stage itself becomes the merge.
class Factoring {
public:
  Factoring(StageOp stage, ForOp loop, Reduction reduction);

  LogicalResult check(const Refuser &refuse) const;
  StageOp run(Location loc);

private:
  StageOp buildPartial();
  void fillPartial(StageOp partial);
  void becomeMerge();

  StageOp stage;
  ForOp loop;
  Reduction reduction;
  /// `loop`, and then the others that the stage reduces over.
  Loops reduced;
  /// The ranges of the axes that reduce, and `where`.
  Conditions domain;
  /// Those of them that leave out whole partial results.
  Conditions gaps;
  SmallVector<Value> buffers;
};
} // namespace

Factoring::Factoring(StageOp stage, ForOp loop, Reduction reduction)
    : stage(stage), loop(loop), reduction(std::move(reduction)), reduced{loop},
      domain(stage.getConditions()) {
  for (ForOp other : getLoopsAround(stage))
    if (other != loop && reducesOver(stage, other.getIndex()))
      reduced.push_back(other);
  for (const Axis &axis : stage.getAxes())
    if (axis.reduces)
      domain.append({Condition::ge(axis.binding, 0),
                     Condition::lt(axis.binding, axis.extent)});
  Facts facts = Facts::at(stage);
  llvm::erase_if(domain, [&](const Condition &condition) {
    return usesLoop(condition.expr) && facts.proves(condition);
  });
  for (const Condition &condition : domain)
    if (condition.expr.uses(loop.getIndex()) &&
        !usesReducedLoop(condition.expr.replace(loop.getIndex(), 0), stage))
      gaps.push_back(condition);
}

LogicalResult Factoring::check(const Refuser &refuse) const {
  if (failed(FollowerSite(stage).check(stage, refuse)))
    return failure();
  if (ForOp mixed = findMixedLoop(stage))
    return refuse(describe(mixed) + " runs over outputs of " + describe(stage) +
                  " too; fuse it afterwards");
  for (ForOp other : reduced)
    if (usesLoop(other.getExtent()))
      return refuse("the extent of " + describe(other) +
                    " depends on another loop");
  for (const Condition &gap : gaps)
    if (usesLoop(toVariables(gap.expr, loop)))
      return refuse("which of its iterations run depends on another loop");
  return success();
}

StageOp Factoring::buildPartial() {
  SmallVector<Axis> axes{{"vpart", indexOf(loop), loop.getExtent()}};
  axes.append(dropReduced(stage, stage.getAxes()));
  for (ForOp other : llvm::drop_begin(reduced))
    axes.push_back({("v" + other.getLoopName()).str(), indexOf(other),
                    other.getExtent(), true});
  // If `loop` was the only reduction loop, each partial result is the identity
  // plus one term. A reduction axis of extent 1 lets the stage have that init.
  if (reduced.size() == 1)
    axes.push_back({"vstep", 0, 1, true});

  auto function = stage->getParentOfType<func::FuncOp>();
  std::string name = getFreshName(function, stage.getStageName() + ".partial");
  OpBuilder builder(getRoot(stage));
  for (auto [number, one] : llvm::enumerate(reduction.getAccumulators())) {
    Value output = getMemref(one.store);
    Exprs sizes{loop.getExtent()};
    sizes.append(getSizes(output));
    buffers.push_back(AllocOp::create(
        builder, stage.getLoc(), number ? name + std::to_string(number) : name,
        cast<MemRefType>(output.getType()).getElementType(), sizes));
  }

  builder.setInsertionPoint(stage);
  auto partial = StageOp::create(builder, stage.getLoc(), name, axes);
  partial->setDiscardableAttrs(stage->getDiscardableAttrDictionary());
  kSource.remove(partial);
  restrict(partial, domain);
  kFactored.mark(partial);
  if (!gaps.empty())
    kPartial.mark(partial);
  return partial;
}

static Exprs prepend(const Expr &first, ArrayRef<Expr> rest) {
  Exprs all{first};
  all.append(rest.begin(), rest.end());
  return all;
}

void Factoring::fillPartial(StageOp partial) {
  Exprs axes = getAxisValues(*partial.getBody());
  Exprs indices =
      prepend(axes[0], ArrayRef(axes).take_back(reduced.size() - 1));
  OpBuilder body = OpBuilder::atBlockEnd(partial.getBody());
  IRMapping copies = cloneAt(
      body, *stage.getBody(),
      joinAxes(stage, ArrayRef(axes).drop_front(), [&](const Expr &binding) {
        return evaluate(toVariables(binding, reduced), indices);
      }));

  Block *block = partial.addInit();
  OpBuilder init = OpBuilder::atBlockEnd(block);
  for (auto [one, buffer, identity] :
       llvm::zip_equal(reduction.getAccumulators(), buffers,
                       reduction.buildIdentity(init, stage.getLoc()))) {
    auto store =
        cast<StoreOp>(copies.lookup(StoreOp(one.store).getOperation()));
    Exprs indices = prepend(axes[0], store.getIndices());
    retarget(store, buffer, indices);
    if (LoadOp load = one.load)
      retarget(copies.lookup(load.getOperation()), buffer, indices);
    StoreOp::create(init, stage.getLoc(), identity, buffer,
                    evaluate(getPattern(store), getAxisValues(*block)));
  }
  eraseDeadOps(partial);
}

void Factoring::becomeMerge() {
  Block *body = stage.getBody();
  Location loc = stage.getLoc();
  SmallVector<Operation *> old(llvm::make_pointer_range(*body));
  Expr part =
      Expr::of(Value(body->addArgument(IndexType::get(loc.getContext()), loc)));
  OpBuilder builder = OpBuilder::atBlockEnd(body);
  SmallVector<StoreOp> stores;
  SmallVector<Value> earlier;
  SmallVector<Value> later;
  for (auto [one, buffer] :
       llvm::zip_equal(reduction.getAccumulators(), buffers)) {
    StoreOp store = stores.emplace_back(one.store);
    auto load =
        LoadOp::create(builder, loc, buffer, prepend(part, store.getIndices()));
    load.setInput(std::ssize(later));
    later.push_back(load);
    earlier.push_back(
        LoadOp::create(builder, loc, store.getBuffer(), store.getIndices()));
  }
  for (auto [store, value] : llvm::zip_equal(
           stores, reduction.buildMerge(builder, loc, earlier, later)))
    StoreOp::create(builder, loc, value, store.getBuffer(), store.getIndices());
  for (Operation *op : llvm::reverse(old))
    op->erase();

  SmallVector<Axis> axes = dropReduced(stage, stage.getAxes());
  axes.push_back({"vpart", 0, loop.getExtent(), true});
  if (stage.hasInit())
    stage.getInit().addArgument(builder.getIndexType(), loc);
  ArrayRef<bool> reduces = stage.getReduces();
  for (Region &region : stage->getRegions())
    if (!region.empty())
      region.front().eraseArguments([&](BlockArgument axis) {
        return axis.getArgNumber() < reduces.size() &&
               reduces[axis.getArgNumber()];
      });
  stage.setAxes(axes);
}

StageOp Factoring::run(Location loc) {
  FollowerSite site(stage);
  NestPlan plan = mirror(stage, site.host);
  plan.bindings = dropReduced(stage, plan.bindings);
  plan.bindings.push_back(plan.addLoop("part", loop.getExtent()));

  markScheduled(loop, loc);
  StageOp partial = buildPartial();
  kPlacedAt.set(partial, LocationAttr(loc));
  fillPartial(partial);
  becomeMerge();
  site.placeFollower(stage, plan, loc);
  for (const Condition &gap : gaps) {
    restrict(stage, gap.with(gap.expr.replace(loop.getIndex(),
                                              getBindings(stage).back())));
    // New loops would not skip the gaps.
    kScheduledAt.set(stage, LocationAttr(loc));
  }
  return partial;
}

LogicalResult sched::apply(RFactorOp op, Handles &handles) {
  ForOp loop = handles.getLoop(op.getLoop());
  Refuser refuse(op.getLoc(), "rfactor " + describe(loop));
  auto stages = llvm::filter_to_vector(getStages(loop), [&](StageOp stage) {
    return reducesOver(stage, loop.getIndex());
  });
  if (stages.empty())
    return refuse("no stage reduces over it");
  if (stages.size() > 1)
    return refuse("both " + describe(stages[0]) + " and " +
                  describe(stages[1]) +
                  " reduce over it; rfactor each before they share it");
  FailureOr<Reduction> reduction = makeOrderFree(stages.front(), refuse);
  if (failed(reduction))
    return failure();
  Factoring factoring(stages.front(), loop, *reduction);
  if (failed(factoring.check(refuse)))
    return failure();
  handles.define(op.getPartial(), factoring.run(op.getLoc()));
  return success();
}
