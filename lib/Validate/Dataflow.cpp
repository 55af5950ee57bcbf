//===- Dataflow.cpp - Which store a load sees -----------------------------===//
//
// The search goes back in time from the load: through its own iteration, then
// the earlier ones of its innermost loop, then what precedes that loop, and so
// on outward. It ends once a store is proved to exist. In a ring of 3 slots:
//
//   for a in 2: T[a] = X[a]              the load of T[k mod 3] sees
//   for k in n:
//     T[(k + 2) mod 3] = X[k + 2]        this at k - 2, if k >= 2,
//     Y[k] = T[k mod 3]                  and else the first store, at a = k
//
// A store is ruled out only by a later one that is proved to run, so a bad
// guess at an iteration leaves more origins, and never fewer.
//
//===----------------------------------------------------------------------===//

#include "Dataflow.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

/// The most earlier iterations that are tried one by one, for a ring.
constexpr int64_t kMaxSlots = 64;
/// Past so many, no origin is split in two.
constexpr size_t kMaxOrigins = 16;

/// The loops in which a store that `load` sees must share its iteration. One in
/// another block would be a race.
static size_t getLeastDepth(const Program &program, const Site &load,
                            const Site &store) {
  bool sharesKernel = load.scope->kernel == store.scope->kernel;
  return std::max(program.getBufferDepth(load),
                  sharesKernel ? load.scope->blockDepth : 0);
}

/// Whether the element or the guard of `set` is data that differs in it.
static bool dependsOnData(const Program &program, const Iterations &set,
                          size_t depth) {
  const Site &site = *set.site;
  bool found = site.width != 1 || !site.scope->foreign.empty();
  auto check = [&](const Expr &expr) {
    found |= expr.contains([&](const Atom &atom) {
      Value value = atom.getValue();
      if (atom.getKind() != Atom::Kind::Value || set.at.find(value) ||
          program.symbols.isFixed(value))
        return false;
      const Scope *scope = program.getScope(value);
      return scope->loops.size() > depth ||
             (!scope->threads.empty() && !isPerThread(site));
    });
  };
  site.scope->guard.walk(check);
  llvm::for_each(site.indices, check);
  return found;
}

/// How many iterations may pass before `store` comes back to an element.
static int64_t countSlots(const Site &store) {
  int64_t slots = 1;
  for (const Expr &index : store.indices)
    index.walk([&](const Atom &atom) {
      if (atom.getKind() == Atom::Kind::Mod)
        slots = std::max(slots, atom.getRhs().asConstant().value_or(1));
    });
  return std::min(slots, kMaxSlots);
}

/// Whether each run of `early` is overwritten by `late` in the same iteration.
static bool overwrites(const Site &late, const Site &early, Program &program) {
  size_t depth = early.scope->loops.size();
  if (late.scope->loops.size() != depth ||
      countCommonLoops(late, early) != depth ||
      late.scope->kernel != early.scope->kernel || late.order < early.order)
    return false;
  Guard guard = late.scope->guard;
  guard.addEqual(late.indices, early.indices);
  return guard.isProved(program.getFacts(*early.scope));
}

class Dataflow::Search {
public:
  Search(Dataflow &dataflow, const Site &load, const Skipped &skipped);
  Flow run();

private:
  /// `distance` counts back from the load's iteration of loop `depth`, and is
  /// 0 for the stores that precede that loop.
  void addClass(size_t depth, int64_t distance, bool orMore);
  std::optional<Origin> solve(Iterations set, Origin origin);
  Origin instantiate(const Site &store);
  void add(Origin origin, unsigned first, size_t fixedDepth);
  bool isImpossible(const Guard &guard) const {
    return llvm::all_of(uncovered,
                        [&](const Facts &it) { return guard.isExcluded(it); });
  }
  bool isLater(const Origin &lhs, const Origin &rhs, size_t fixedDepth) const;

  Dataflow &dataflow;
  Program &program;
  const Site &load;
  bool isForSum;
  Facts facts;
  /// From the last back.
  SmallVector<const Site *> stores;
  /// Where no store is yet known to precede the load.
  SmallVector<Facts, 0> uncovered;
  Flow flow;
};

Dataflow::Search::Search(Dataflow &dataflow, const Site &load,
                         const Skipped &skipped)
    : dataflow(dataflow), program(dataflow.program), load(load),
      isForSum(!skipped.empty()), facts(program.getFacts(*load.scope)),
      uncovered{facts} {
  for (const Site *store : program.getStores(load.buffer))
    if (!load.excludes(*store) &&
        !llvm::is_contained(skipped, store->reduction))
      stores.push_back(store);
  llvm::sort(stores, [](auto *a, auto *b) { return a->order > b->order; });
}

/// Those of `set`, which are of one class and touch the load's element.
std::optional<Origin> Dataflow::Search::solve(Iterations set, Origin origin) {
  if (origin.isCarried && isImpossible(set.guard))
    return std::nullopt;
  auto [values, remaining, isComplete] =
      Solution::find(set.unknowns, set.guard, facts);
  origin.example = {set.site, set.at.map(values), {}, remaining};
  origin.values = values.values;
  origin.isComplete = isComplete || remaining.isTrue();
  origin.stores = std::move(set);
  return origin;
}

/// For a store of an earlier nest, which is solved once for all loads.
Origin Dataflow::Search::instantiate(const Site &store) {
  const auto &[element, runs, solution] = dataflow.getProducer(store);
  Substitution atLoad(element, load.indices);
  Origin origin{runs.pin(atLoad),
                {&store,
                 runs.at.map(solution.values).map(atLoad),
                 {},
                 solution.remaining.map(atLoad).getUnproved(facts)},
                map(solution.values.values, atLoad)};
  origin.stores.unknowns = runs.unknowns;
  origin.isComplete = solution.isComplete || origin.example.guard.isTrue();
  return origin;
}

/// Where a last tile is shifted inward by `min(4 * io, n - 4)`: its runs, and
/// then those of the others.
static SmallVector<Iterations, 0> splitAtShift(const Iterations &set) {
  std::optional<Atom> shift;
  auto isOpen = [&](const Expr &expr) {
    return llvm::any_of(
        set.unknowns, [&](const Expr &it) { return expr.uses(*it.asAtom()); });
  };
  for (const Condition &condition : set.guard.all)
    condition.expr.walk([&](const Atom &atom) {
      if (!shift && condition.isEquality && atom.getKind() == Atom::Kind::Min &&
          isOpen(atom.getLhs()) != isOpen(atom.getRhs()))
        shift = atom;
    });
  if (!shift)
    return {};
  Expr start = shift->getLhs(), last = shift->getRhs();
  if (isOpen(last))
    std::swap(start, last);
  SmallVector<Iterations, 0> parts;
  for (bool isShifted : {true, false}) {
    auto choose = [&](const Expr &it) {
      return it.replace(*shift, isShifted ? last : start);
    };
    parts.push_back(
        {set.site, set.at.map(choose), set.unknowns, set.guard.map(choose)});
    parts.back().guard.add(isShifted ? Condition::gt(start, last)
                                     : Condition::le(start, last));
  }
  return parts;
}

/// Adds `origin` to the class that starts at `first`, whose stores agree on
/// `fixedDepth` loops.
void Dataflow::Search::add(Origin origin, unsigned first, size_t fixedDepth) {
  if (!origin.isCarried && !origin.example.guard.isTrue() &&
      isImpossible((origin.isComplete ? origin.example : origin.stores).guard))
    return;
  // Terms are counted from the last start, and not from any.
  if (SmallVector<Iterations, 0> parts = splitAtShift(origin.stores);
      !parts.empty() && flow.origins.size() < kMaxOrigins &&
      (!origin.isComplete || (isForSum && !dataflow.isLast(load, origin)))) {
    origin.isLast.reset();
    for (Iterations &part : parts)
      if (std::optional<Origin> plain = solve(std::move(part), origin))
        add(std::move(*plain), first, fixedDepth);
    return;
  }
  for (auto [number, other] : llvm::enumerate(flow.origins)) {
    if (other.stores.site->excludes(*origin.stores.site) ||
        other.example.guard.contradicts(origin.stores.guard))
      continue;
    if (number < first || isLater(other, origin, fixedDepth))
      origin.later.push_back(number);
    else
      flow.isAmbiguous = true;
  }
  flow.origins.push_back(std::move(origin));
}

/// Whether the example of `lhs` follows all stores of `rhs`, which agree with
/// it on `fixedDepth` loops.
bool Dataflow::Search::isLater(const Origin &lhs, const Origin &rhs,
                               size_t fixedDepth) const {
  const Site &late = *lhs.stores.site, &early = *rhs.stores.site;
  return countCommonLoops(late, early) <= fixedDepth ||
         excludesAll(rhs.stores.guard.within(lhs.example.guard.within(facts)),
                     getOrders(late, lhs.example.at, early, rhs.stores.at));
}

void Dataflow::Search::addClass(size_t depth, int64_t distance, bool orMore) {
  unsigned first = flow.origins.size();
  size_t fixedDepth = depth + (distance > 0 && !orMore);
  for (const Site *store : stores) {
    size_t common = countCommonLoops(load, *store);
    if (uncovered.empty() || depth < getLeastDepth(program, load, *store) ||
        (distance > 0 ? common <= depth
                      : common != depth || store->order > load.order))
      continue;
    auto hides = [&](const Origin &other) {
      return (other.example.guard.isTrue() &&
              countCommonLoops(*other.stores.site, *store) <= fixedDepth) ||
             overwrites(*other.stores.site, *store, program);
    };
    if (llvm::any_of(llvm::drop_begin(flow.origins, first), hides))
      continue;
    Iterations set =
        Iterations::beside(*store, load, {}, depth, program.symbols);
    if (load.width != 1 || dependsOnData(program, set, depth)) {
      flow.isOpaque = true;
      continue;
    }
    if (distance > 0) {
      Value index = load.scope->loops[depth].index;
      set.guard.add(Condition{Iteration()[index] - set.at[index] - distance,
                              /*isEquality=*/!orMore});
    }
    std::optional<Origin> origin;
    if (depth == 0 && distance == 0 && !isPerThread(*store))
      origin = instantiate(*store);
    if (!origin || !origin->isComplete) {
      set.narrowTo(load.indices);
      origin =
          solve(std::move(set), {.depth = depth, .isCarried = distance > 0});
    }
    if (origin)
      add(std::move(*origin), first, fixedDepth);
  }
  for (const Origin &origin : llvm::drop_begin(flow.origins, first))
    uncovered = subtract(uncovered, origin.example.guard);
}

Flow Dataflow::Search::run() {
  ArrayRef<Loop> loops = load.scope->loops;
  for (size_t depth = loops.size() + 1; depth-- > 0;) {
    if (depth < loops.size() && !loops[depth].onlyValue) {
      int64_t slots = 1;
      for (const Site *store : stores)
        slots = std::max(slots, countSlots(*store));
      for (int64_t distance = 1; distance <= slots + 1; ++distance)
        addClass(depth, distance, /*orMore=*/distance > slots);
    }
    addClass(depth, 0, /*orMore=*/false);
  }
  if (!uncovered.empty()) {
    Origin none;
    llvm::append_range(none.later, llvm::seq<unsigned>(flow.origins.size()));
    flow.origins.push_back(std::move(none));
  }
  return std::move(flow);
}

const Dataflow::Producer &Dataflow::getProducer(const Site &store) {
  if (auto known = producers.find(&store); known != producers.end())
    return known->second;
  Exprs element = program.makeElement(store.buffer);
  Iterations runs = Iterations::of(store, program.symbols);
  runs.narrowTo(element);
  // The safety proof leaves no other.
  for (auto [index, size] : llvm::zip(element, loop::getSizes(store.buffer))) {
    runs.guard.add(Condition::ge(index, 0));
    runs.guard.add(Condition::lt(index, program.symbols.read(size)));
  }
  Solution solution =
      Solution::find(runs.unknowns, runs.guard, program.getFacts());
  return producers.try_emplace(&store, element, runs, solution).first->second;
}

const Flow &Dataflow::find(const Site &load, const Skipped &skipped) {
  auto [entry, isNew] = flows.try_emplace({&load, skipped});
  if (tangled.contains(load.buffer))
    entry->second.isOpaque = true;
  else if (isNew)
    entry->second = Search(*this, load, skipped).run();
  return entry->second;
}

/// Two threads that stored to one element in one iteration would race, so only
/// the loops are compared.
static bool proveLast(const Origin &origin, Facts facts) {
  const Iterations &stores = origin.stores, &example = origin.example;
  facts = stores.guard.within(facts);
  if (!example.guard.isProved(facts))
    return false;
  for (const Loop &loop : stores.site->scope->loops) {
    Expr lead = example.at[loop.index] - stores.at[loop.index];
    if (!Guard{{Condition::ge(lead, 0)}, {}}.isProved(facts))
      return false;
    facts.assume(Condition::eq(lead, 0));
  }
  return true;
}

bool Dataflow::isLast(const Site &load, const Origin &origin) {
  if (!origin.isLast)
    origin.isLast = origin.stores.unknowns.empty() ||
                    proveLast(origin, program.getFacts(*load.scope));
  return *origin.isLast;
}
