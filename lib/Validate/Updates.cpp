//===- Updates.cpp - The terms that an accumulator holds ------------------===//
//
// An accumulator holds its last plain store, and each update since:
//
//   for io in 4:                        the load of S[i] sees the init at
//     for ii in 8: S[io * 8 + ii] = 0   io = i floordiv 8, and the updates of
//     for k in n, ii in 8:              that same io, with ii = i mod 8 and
//       S[io * 8 + ii] += ...           any k
//   for i in 32: ... = S[i]
//
// The updates of a later `io` need no look, since each of them follows a plain
// store of its own, which would then have been the last.
//
//===----------------------------------------------------------------------===//

#include "Dataflow.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

static bool mayPrecede(const Site &store, const Site &load) {
  return !store.excludes(load) &&
         (store.order < load.order || (store.old == &load));
}

StringRef Dataflow::findReduction(const Site &load, const Skipped &skipped) {
  StringRef last;
  for (const Site *store : program.getStores(load.buffer))
    if (!store->reduction.empty() && mayPrecede(*store, load) &&
        !llvm::is_contained(skipped, store->reduction))
      last = store->reduction;
  return last;
}

const Origin *Dataflow::findEarlier(const Site &load, const Skipped &skipped) {
  size_t depth = program.getBufferDepth(load);
  ArrayRef<Site *> stores = program.getStores(load.buffer);
  for (const Site *update : stores)
    for (const Site *other : stores)
      if (update->reduction == skipped.back() &&
          !llvm::is_contained(skipped, other->reduction) &&
          !other->excludes(*update) &&
          (countCommonLoops(*update, *other) > depth ||
           (other->order > update->order && other->order < load.order)))
        return nullptr;
  return &earlier[{&load, skipped}];
}

/// Each run of `update` follows a plain store in the same iteration of so many
/// loops.
size_t Dataflow::getRestartDepth(const Site &update, const Skipped &skipped) {
  const Flow &flow = find(*update.old, skipped);
  size_t depth = flow.isOpaque ? 0 : update.scope->loops.size();
  for (const Origin &origin : flow.origins)
    depth = std::min(depth, origin.depth);
  return depth;
}

const std::optional<SmallVector<Iterations, 0>> &
Dataflow::findUpdates(const Site &load, const Origin &start,
                      const Skipped &skipped) {
  auto [entry, isNew] = updates.try_emplace(&start);
  if (!isNew)
    return entry->second;
  const Site *first = start.stores.site;
  Facts facts = start.stores.guard.within(program.getFacts(*load.scope));
  auto all = llvm::filter_to_vector(
      program.getStores(load.buffer), [&](const Site *update) {
        return update->reduction == skipped.back() && !update->excludes(load) &&
               !(first && update->excludes(*first));
      });
  bool isUnderway = llvm::any_of(
      all, [&](const Site *update) { return update->old == &load; });

  SmallVector<Iterations, 0> found;
  for (const Site *update : all) {
    size_t depth = first ? countCommonLoops(*first, *update)
                         : program.getBufferDepth(load);
    // An init may share its loops with updates, if none of those precedes it.
    size_t restart = first && (isUnderway || depth > start.depth)
                         ? getRestartDepth(*update, skipped)
                         : depth;
    bool isInterleaved = restart < depth;
    if (isInterleaved)
      depth = isUnderway ? std::min(restart, start.depth) : start.depth;
    if (first && !isInterleaved && update->order < first->order)
      continue;
    Iterations set =
        Iterations::beside(*update, first ? *first : load, start.stores.at,
                           depth, program.symbols);
    set.narrowTo(load.indices);
    if (isInterleaved && set.guard.isExcluded(facts))
      continue;
    if (isInterleaved &&
        !excludesPairs(facts, set.guard,
                       getOrders(*update, set.at, *first, start.stores.at)))
      return entry->second;
    SmallVector<Guard, 0> before = getOrders(*update, set.at, load, {}),
                          after = getOrders(load, {}, *update, set.at);
    if (!isUnderway && (all.size() > 1 || !after.empty())) {
      Facts inside = set.guard.within(facts);
      if (excludesAll(inside, before))
        continue;
      if (!excludesAll(inside, after))
        return entry->second;
    }
    found.push_back(std::move(set));
  }
  return entry->second = std::move(found);
}
