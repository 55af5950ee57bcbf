//===- Histories.cpp - Buffers whose stores depend on data ----------------===//
//
// No formula tells which run of `H[bin[i]] += 1` was the last before a load.
// But the load gives the same in both programs if they run the same stores,
// each once and with the same element and value, and if any two accesses that
// may touch one element keep their order.
//
// That also serves loop nests with dependences in all directions. So for
// `H[bin[i], c]` the columns c may go to threads, and the rows i may not.
//
//===----------------------------------------------------------------------===//

#include "Comparison.h"
#include "Guess.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

/// Beside 0 and 1, which are for a store.
constexpr int kWritersLemma = 2;

static bool isInStage(Value buffer) {
  return buffer.getParentRegion()->getParentOfType<loop::StageOp>() != nullptr;
}

/// `coalesce` may have reshaped a buffer, and keeps the offsets.
static Guard getSameElement(const Site &lhs, const Site &rhs, Rewrite left,
                            Rewrite right, Symbols &symbols) {
  auto getOffset = [&](const Site &site, Rewrite rewrite) {
    return rewrite(linearize(
        site.indices, map(loop::getSizes(site.buffer),
                          [&](const Expr &it) { return symbols.read(it); })));
  };
  Guard same;
  if (lhs.indices.size() == rhs.indices.size())
    same.addEqual(map(lhs.indices, left), map(rhs.indices, right));
  else
    same.addEqual(getOffset(lhs, left), getOffset(rhs, right));
  return same;
}

/// Takes each buffer that is written in place or by several stages, and whose
/// stores all have partners.
void Comparison::findTangled() {
  for (const Site &site : target.program.getSites()) {
    ArrayRef<Site *> own = target.program.getStores(site.buffer);
    bool isPrivate =
        target.program.getBufferDepth(site) > 0 || isPerThread(site);
    if (own.empty() || own.front() != &site ||
        (isPrivate && !isInStage(site.buffer)) ||
        !llvm::all_of(own, [&](Site *it) { return partners.find(*it); }))
      continue;
    Value buffer = partners.find(site)->store->buffer;
    ArrayRef<Site *> theirs = source.program.getStores(buffer);
    loop::StageOp first = theirs.front()->scope->stage;
    bool isSimple =
        llvm::all_of(source.program.getSites(), [&](const Site &it) {
          if (it.buffer != buffer)
            return true;
          return it.scope->stage == first
                     ? it.isWrite || !theirs.back()->reduction.empty()
                     : !it.isWrite &&
                           loop::getRoot(it.op) != loop::getRoot(first);
        });
    if (isSimple && (theirs.size() == 1 || !theirs.back()->reduction.empty()))
      continue;
    source.tangled.insert(buffer);
    target.tangled.insert(site.buffer);
    for (Site *store : llvm::concat<Site *const>(own, theirs))
      store->reduction = {};
  }
}

/// Whether each store that may touch what `site` does is on the same side of it
/// as in the source. Threads in lockstep have no order.
bool Comparison::keepsOrder(const Site &from, const Iteration &theirs,
                            const Site &site, const Iteration &own,
                            Context &context) {
  if (isInStage(from.buffer))
    return isInStage(site.buffer);
  if (target.program.getBufferDepth(site) > 0 || isPerThread(site) ||
      source.program.getBufferDepth(from) > 0)
    return false;
  return llvm::all_of(target.program.getStores(site.buffer), [&](Site *store) {
    const Partner &partner = *partners.find(*store);
    if (store->excludes(site))
      return true;
    Iterations runs = Iterations::of(*store, symbols);
    auto inRun = [&](const Expr &it) { return apply(target, runs.at, it); };
    Guard meets = store->scope->guard.map(inRun);
    Exprs element = map(store->indices, inRun);
    for (auto [dim, index] : llvm::enumerate(site.indices)) {
      bool isLast = dim + 1 == element.size();
      Expr gap = apply(target, own, index) - element[dim];
      meets.add(Condition::lt(gap, isLast ? store->width : 1));
      meets.add(Condition::lt(-gap, isLast ? site.width : 1));
    }
    Facts facts = meets.within(context.facts);
    Iteration claimed = toSource(partner, runs.at);
    return excludesPairs(facts,
                         getOrders(*partner.store, claimed, from, theirs),
                         getOrders(site, own, *store, runs.at)) &&
           excludesPairs(facts,
                         getOrders(from, theirs, *partner.store, claimed),
                         getOrders(*store, runs.at, site, own));
  });
}

bool Comparison::compareWriters(Value theirs, Value own, const Site &load) {
  ArrayRef<Site *> stores = target.program.getStores(own);
  for (const Site *store : stores)
    if (const Partner *partner = partners.find(*store);
        !partner || partner->store->buffer != theirs ||
        partner->store->width != store->width ||
        partner->store->scope->foreign.size() != store->scope->foreign.size())
      return false;

  for (const Site *store : stores) {
    const Partner &partner = *partners.find(*store);
    const Site &from = *partner.store;
    Node left = Node::of(source, from.value, partner.at),
         right = Node::of(target, store->value, {});
    auto inSource = [&](const Expr &it) { return apply(left, it); };
    auto inTarget = [&](const Expr &it) { return apply(right, it); };
    Context context(target.program.getFacts(*store->scope));
    linkData(store->scope->guard.map(inTarget), context);
    // Within its stage, a store runs when its partner does.
    Guard inner = from.scope->guard.map(inSource);
    if (!proves(inner, context) ||
        !proves(getSameElement(from, *store, inSource, inTarget, symbols),
                context) ||
        !llvm::equal(from.scope->foreign, store->scope->foreign,
                     [&](Region *one, Region *other) {
                       return one->getRegionNumber() ==
                                  other->getRegionNumber() &&
                              compareRegions(one->getParentOp(),
                                             other->getParentOp(), left, right,
                                             context);
                     }) ||
        !same(left, right, context) ||
        !keepsOrder(from, partner.at, *store, {}, context))
      return false;
  }

  return llvm::all_of(source.program.getStores(theirs), [&](const Site *from) {
    return runsOnce(*from, own, load);
  });
}

/// The runs of the stage are counted. Under them, data decides, and the
/// target's guard must follow from the source's.
bool Comparison::runsOnce(const Site &from, Value own, const Site &load) {
  auto getStage = [](Dataflow &side, const Site &store) {
    Site entry = store;
    entry.scope = side.program.getScope(
        store.scope->stage->getRegion(store.scope->isInit).front());
    return entry;
  };
  if (!from.scope->stage)
    return false;
  Site stage = getStage(source, from);
  Iterations owed = Iterations::of(stage, symbols);
  owed.solve();
  Context context(target.program.getFacts());
  context.isExact = false;
  SmallVector<Claim, 0> claims;
  std::deque<Site> entries;
  for (const Site *store : target.program.getStores(own)) {
    const Partner &partner = *partners.find(*store);
    if (partner.store != &from)
      continue;
    const Site &entry = entries.emplace_back(getStage(target, *store));
    Iterations runs = Iterations::of(entry, symbols);
    runs.solve();
    Iteration claimed = toSource(partner, runs.at);
    Guard hints;
    for (const Loop &loop : stage.scope->loops)
      hints.addEqual(owed.at[loop.index], claimed[loop.index]);
    claims.push_back({runs, guess(owed.unknowns, hints, context.facts).values});

    Guard theirs = from.scope->guard.map(
        [&](const Expr &it) { return apply(source, partner.at, it); });
    Context running(target.program.getFacts(*entry.scope));
    linkData(theirs, running);
    Context both(running, theirs);
    if (!hints
             .map([&](const Expr &it) {
               return substitute(it, owed.unknowns, claims.back().values);
             })
             .isProved(runs.guard.within(context.facts)) ||
        !proves(store->scope->guard.map(
                    [&](const Expr &it) { return apply(target, {}, it); }),
                both))
      return false;
  }
  bool holds = countOnce(owed, claims, context);
  if (!holds)
    failure->site = &load;
  return holds;
}

bool Comparison::compareHistories(const Node &theirs, const Node &own,
                                  Context &context) {
  const Site &from = *theirs.site;
  if (own.kind == Node::Kind::Loaded && own.skipped.empty() &&
      theirs.skipped.empty() && own.site->width == from.width) {
    const Site &load = *own.site;
    ArrayRef<Site *> stores = target.program.getStores(load.buffer);
    const Partner *partner =
        stores.empty() ? nullptr : partners.find(*stores.front());
    bool startsAlike = from.buffer == load.buffer ||
                       from.buffer.getDefiningOp<loop::AllocOp>();
    if (startsAlike && partner && partner->store->buffer == from.buffer &&
        prove(load.buffer.getAsOpaquePointer(), kWritersLemma,
              [&] { return compareWriters(from.buffer, load.buffer, load); }) &&
        proves(getSameElement(
                   from, load,
                   [&](const Expr &it) { return apply(theirs, it); },
                   [&](const Expr &it) { return apply(own, it); }, symbols),
               context) &&
        keepsOrder(from, *theirs.at, load, *own.at, context))
      return true;
  }
  Sentence what;
  (what << "the stores to ").name(from.buffer) << " change, or change places";
  return giveUp(context, Property::Fresh, from, what);
}
