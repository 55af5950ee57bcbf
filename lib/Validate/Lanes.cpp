//===- Lanes.cpp - Loops whose iterations run at once ---------------------===//
//
// The comparison takes a vectorized loop for a serial one. But its lanes run
// each op together, so in `for i in 4 vectorize: A[i + 1] = A[i]` lane 1 would
// load A[1] before lane 0 has stored it. No access may overtake another to the
// same element in that way. The lanes of a reduction add their terms in turn,
// and a loop with a shuffle stays scalar.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"

#include "Dataflow.h"

#include "selvage/Analysis/Threads/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

/// Where `later`, in a later lane of loop `depth`, runs before `first`.
static std::optional<Facts> findOvertaking(const Site &first, const Site &later,
                                           size_t depth, Program &program) {
  Iterations runs =
      Iterations::beside(later, first, {}, depth, program.symbols);
  Value lane = first.scope->loops[depth].index;
  runs.guard.add(Condition::gt(runs.at[lane], Iteration()[lane]));
  for (auto [own, other] : llvm::zip(first.indices, runs.getElement()))
    if (first.width == 1 && later.width == 1 &&
        llvm::all_of(own.getValues(), [&](Value it) {
          return isa<BlockArgument>(it) || program.symbols.isFixed(it);
        }))
      runs.guard.addEqual(own, other);
  runs.solve();
  Iteration together = runs.at.with(lane, Iteration()[lane]);
  const Facts &facts = program.getFacts(*first.scope);
  for (Guard order : getOrders(later, together, first, {})) {
    order.add(runs.guard);
    if (!order.isExcluded(facts))
      return order.within(facts);
  }
  return std::nullopt;
}

static bool isOfReduction(const Site &site, const Site &store) {
  return !store.reduction.empty() && !store.isOrdered &&
         (&site == &store || &site == store.old);
}

/// Whether all lanes of loop `depth` that store to one element store the same.
/// That holds of a producer that each lane computes for itself.
static bool isRecomputed(const Site &store, size_t depth, Dataflow &dataflow) {
  Program &program = dataflow.program;
  const Scope &scope = *store.scope;
  auto isInLoop = [&](const Site *it) {
    return countCommonLoops(store, *it) > depth;
  };
  if (!scope.stage || scope.stageDepth != scope.loops.size() ||
      store.width != 1 ||
      llvm::count_if(program.getStores(store.buffer), isInLoop) != 1)
    return false;
  for (const Site &load : program.getSites())
    if (!load.isWrite && load.scope->stage == scope.stage)
      for (const Site *input : program.getStores(load.buffer))
        if (isInLoop(input) && (input->order >= store.order ||
                                !isRecomputed(*input, depth, dataflow)))
          return false;
  Iterations twin =
      Iterations::beside(store, store, {}, depth, program.symbols);
  twin.guard.addEqual(twin.getElement(), store.indices);
  twin.solve();
  Guard isSamePoint;
  for (Value axis : scope.axes)
    isSamePoint.addEqual(twin.at[axis], Iteration()[axis]);
  return isSamePoint.isProved(twin.guard.within(program.getFacts(scope)));
}

static bool seesOwnLane(const Site &load, size_t depth, Dataflow &dataflow) {
  const Flow &flow = dataflow.find(load);
  return !flow.isOpaque && llvm::all_of(flow.origins, [&](const Origin &it) {
    return it.stores.site && it.depth > depth;
  });
}

std::optional<Failure> validation::checkLanes(Program &program) {
  Dataflow dataflow(program);
  for (const Site &site : program.getSites()) {
    for (const Site *store : program.getStores(site.buffer)) {
      if (isOfReduction(site, *store))
        continue;
      for (size_t depth = program.getBufferDepth(site);
           depth < countCommonLoops(site, *store); ++depth) {
        const Loop &loop = site.scope->loops[depth];
        auto op = dyn_cast<loop::ForOp>(loop.owner);
        if (!op || op.getKind() != loop::LoopKind::Vectorize ||
            loop.onlyValue || holdsCollective(op))
          continue;
        std::optional<Facts> facts =
            findOvertaking(*store, site, depth, program);
        if (!facts && !site.isWrite)
          facts = findOvertaking(site, *store, depth, program);
        if (!facts || (isRecomputed(*store, depth, dataflow) &&
                       (site.isWrite || seesOwnLane(site, depth, dataflow))))
          continue;
        Sentence what;
        (what << "a lane of loop '" << op.getLoopName()
              << "' overtakes another at an element of ")
            .name(site.buffer);
        return Failure{Property::Fresh, &site, what, {}, *facts, false, {}};
      }
    }
  }
  return std::nullopt;
}
