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
  std::optional<Origin> makeOrigin(const Site &store, size_t depth,
                                   int64_t distance, bool orMore);
  bool isLater(const Origin &lhs, const Origin &rhs, size_t fixedDepth) const;

  Dataflow &dataflow;
  Program &program;
  const Site &load;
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
      facts(program.getFacts(*load.scope)), uncovered{facts} {
  for (const Site *store : program.getStores(load.buffer))
    if (!load.excludes(*store) &&
        !llvm::is_contained(skipped, store->reduction))
      stores.push_back(store);
  llvm::sort(stores, [](auto *a, auto *b) { return a->order > b->order; });
}

std::optional<Origin> Dataflow::Search::makeOrigin(const Site &store,
                                                   size_t depth,
                                                   int64_t distance,
                                                   bool orMore) {
  Iterations set = Iterations::beside(store, load, {}, depth, program.symbols);
  if (load.width != 1 || dependsOnData(program, set, depth)) {
    flow.isOpaque = true;
    return std::nullopt;
  }
  if (distance > 0) {
    Value index = load.scope->loops[depth].index;
    set.guard.add(Condition{Iteration()[index] - set.at[index] - distance,
                            /*isEquality=*/!orMore});
  }
  auto isImpossible = [&](const Facts &it) { return set.guard.isExcluded(it); };
  Origin origin{{}, {}, {}, {}, depth, distance > 0, {}};
  bool isComplete = false;
  if (depth == 0 && distance == 0 && !isPerThread(store)) {
    const Producer &producer = dataflow.getProducer(store);
    Substitution atLoad(producer.element, load.indices);
    set = producer.runs.pin(atLoad);
    set.unknowns = producer.runs.unknowns;
    origin.values = map(producer.solution.values.values, atLoad);
    origin.example = {
        &store,
        producer.runs.at.map(producer.solution.values).map(atLoad),
        {},
        producer.solution.remaining.map(atLoad).getUnproved(facts)};
    isComplete = producer.solution.isComplete;
  }
  if (!isComplete && !(origin.example.site && origin.example.guard.isTrue())) {
    if (!origin.example.site)
      set.narrowTo(load.indices);
    if (distance > 0 && llvm::all_of(uncovered, isImpossible))
      return std::nullopt;
    Solution solution = Solution::find(set.unknowns, set.guard, facts);
    origin.values = solution.values.values;
    origin.example = {
        &store, set.at.map(solution.values), {}, solution.remaining};
    isComplete = solution.isComplete;
  }
  if (distance == 0 && !origin.example.guard.isTrue() &&
      llvm::all_of(uncovered, [&](const Facts &it) {
        return isComplete ? origin.example.guard.isExcluded(it)
                          : isImpossible(it);
      }))
    return std::nullopt;
  origin.isComplete = isComplete || origin.example.guard.isTrue();
  auto &values = origin.values;
  auto &example = origin.example; // DEBUG
  if (getenv("VTRACE")) {         // DEBUG
    llvm::errs() << "origin " << store.getStageName() << " for "
                 << load.getStageName() << " " << depth << " " << distance
                 << "\n"; // DEBUG
    for (auto &v : values)
      llvm::errs() << "   = " << v.str() << "\n"; // DEBUG
    for (auto &c : example.guard.all)
      llvm::errs() << "   ? " << c.str() << "\n"; // DEBUG
  } // DEBUG
  origin.stores = std::move(set);
  return origin;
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
    std::optional<Origin> origin = makeOrigin(*store, depth, distance, orMore);
    if (!origin)
      continue;
    for (auto [number, other] : llvm::enumerate(flow.origins)) {
      if (other.stores.site->excludes(*store) ||
          other.example.guard.contradicts(origin->stores.guard))
        continue;
      if (number < first || isLater(other, *origin, fixedDepth))
        origin->later.push_back(number);
      else
        flow.isAmbiguous = true;
    }
    flow.origins.push_back(std::move(*origin));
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
  if (getenv("VTRACE") && !solution.isComplete) {                       // DEBUG
    llvm::errs() << "origin PRODUCER " << store.getStageName() << "\n"; // DEBUG
    for (auto &v : solution.values.values)
      llvm::errs() << "   = " << v.str() << "\n"; // DEBUG
    for (auto &c : solution.remaining.all)
      llvm::errs() << "   ? " << c.str() << "\n"; // DEBUG
  } // DEBUG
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
