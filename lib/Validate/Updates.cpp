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
#include "Guess.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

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

/// Whether each run of `update` follows a plain store in the same iteration of
/// `depth` loops.
bool Dataflow::restartsWithin(const Site &update, size_t depth,
                              const Skipped &skipped) {
  const Flow &flow = find(*update.old, skipped);
  return !flow.isOpaque && llvm::all_of(flow.origins, [&](const Origin &it) {
    return it.stores.site && it.depth >= depth;
  });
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
    auto onElement = [&](Iterations set) {
      set.narrowTo(load.indices);
      return set;
    };
    if (first && depth > start.depth &&
        !restartsWithin(*update, depth, skipped)) {
      if (onElement(Iterations::of(*update, program.symbols))
              .guard.isExcluded(facts))
        continue;
      return entry->second;
    }
    if (first && update->order < first->order)
      continue;
    Iterations set =
        onElement(Iterations::beside(*update, first ? *first : load,
                                     start.stores.at, depth, program.symbols));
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

/// The one store that `load` sees, whatever the `skipped` ones add.
static const Iterations *findSoleStore(Dataflow &dataflow, const Site &load,
                                       const Skipped &skipped) {
  const Flow &flow = dataflow.find(load, skipped);
  if (flow.isOpaque || flow.origins.size() != 1)
    return nullptr;
  const Origin &origin = flow.origins.front();
  return origin.stores.site && dataflow.isLast(load, origin) ? &origin.example
                                                             : nullptr;
}

/// `r = S[i]; for k: r += ...; S[i] = r` is `for k: S[i] += ...`, if registers
/// and elements go one to one, and nothing else touches S in between.
bool Dataflow::undoPromotion(Site &update) {
  Symbols &symbols = program.symbols;
  Value registers = update.buffer;
  ArrayRef<Site *> stores = program.getStores(registers);
  if (loop::getScope(registers) != loop::Scope::Local || stores.size() != 2 ||
      llvm::range_size(registers.getUsers()) != 4)
    return false;
  const Site *in = stores.front(), *drain = nullptr;
  const Site *fetch = program.getSite(in->value.getDefiningOp());
  for (Operation *user : registers.getUsers())
    if (const Site *site = program.getSite(user);
        site && site->order > update.order && site->value.hasOneUse())
      drain = site;
  Site *out = drain ? program.getSite(*drain->value.user_begin()) : nullptr;
  size_t depth = program.getBufferDepth(update);
  if (!fetch || !out || fetch->buffer != out->buffer ||
      fetch->scope != in->scope || drain->scope != out->scope ||
      countCommonLoops(*in, update) != depth ||
      countCommonLoops(update, *out) != depth ||
      llvm::any_of(program.getSites(), [&](const Site &other) {
        return other.buffer == out->buffer && other.order > fetch->order &&
               other.order < out->order;
      }))
    return false;

  Skipped skipped{update.reduction};
  const Iterations *filled = findSoleStore(*this, *update.old, skipped),
                   *drained = findSoleStore(*this, *drain, skipped);
  if (!filled || !drained)
    return false;
  auto getElement = [&](const Iteration &at) {
    return map(fetch->indices, [&](const Expr &it) { return at.apply(it); });
  };
  Exprs element = getElement(filled->at);

  Guard returnsHome;
  returnsHome.addEqual(getElement(drained->at), out->indices);
  Iterations written = Iterations::beside(*drain, update, {}, depth, symbols);
  written.guard.addEqual(written.getElement(), update.indices);
  written.solve();
  const Facts &facts = program.getFacts(*update.scope);
  Iterations twin = Iterations::beside(*in, *in, {}, depth, symbols);
  twin.guard.addEqual(getElement(twin.at), fetch->indices);
  twin.solve();
  Guard sameRegister;
  sameRegister.addEqual(twin.getElement(), in->indices);
  if (!returnsHome.isProved(program.getFacts(*out->scope)) ||
      !written.pin(guess(written.unknowns, written.guard, facts))
           .guard.isProved(facts) ||
      !sameRegister.isProved(twin.guard.within(program.getFacts(*in->scope))))
    return false;

  for (Site *site : {&update, update.old}) {
    site->buffer = out->buffer;
    site->indices = element;
  }
  llvm::replace(program.getStores(out->buffer), out, &update);
  return true;
}

void Dataflow::undoPromotions() {
  for (Site &site : program.getSites())
    if (!site.reduction.empty() && undoPromotion(site)) {
      flows.clear();
      producers.clear();
    }
}
