//===- Partners.cpp - The source of each store ----------------------------===//
//
// Primitives keep a stage's name and axes, which makes those the witness. The
// stage `B` of the target, or its piece `B.1`, claims to store at (i, j) what
// `B` of the source does there. If `coalesce` made one axis r of both, the
// claim is for (r floordiv n, r mod n).
//
//===----------------------------------------------------------------------===//

#include "Partners.h"

#include "Guess.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

std::optional<Combination> Combination::of(const Site &update) {
  if (!update.old || update.op->getParentOp() != update.scope->stage ||
      update.scope->isInit)
    return std::nullopt;
  FailureOr<Reduction> reduction =
      Reduction::recognizeUpdates(update.scope->stage);
  if (failed(reduction)) {
    FailureOr<SmallVector<Accumulator>> all = findUpdates(update.scope->stage);
    if (failed(all) || all->size() != 1)
      return std::nullopt;
    return Combination{std::nullopt, 0};
  }
  ArrayRef<Accumulator> all = reduction->getAccumulators();
  const Accumulator *own = llvm::find_if(
      all, [&](const Accumulator &it) { return it.store == update.op; });
  return Combination{*reduction, static_cast<unsigned>(own - all.begin())};
}

const Combiner *Combination::getCombiner() const {
  return reduction ? reduction->getCombiner(position) : nullptr;
}

const Selection *Combination::getSelection() const {
  if (!reduction)
    return nullptr;
  for (const Selection &selection : reduction->getSelections())
    if (selection.candidates[position])
      return &selection;
  return nullptr;
}

Partners::Partners(Program &source, Program &target, bool takesInits)
    : source(source), target(target), takesInits(takesInits) {
  llvm::StringMap<bool> isOrdered;
  for (Site &site : source.getSites()) {
    loop::StageOp stage = site.scope->stage;
    if (!site.isWrite || !stage)
      continue;
    storesByName[stage.getStageName()].push_back(&site);
    if (std::optional<Combination> how = stage.isReduction() && site.width == 1
                                             ? Combination::of(site)
                                             : std::nullopt) {
      site.reduction = stage.getStageName();
      site.isOrdered = isOrdered[site.reduction] = !how->reduction;
    }
  }
  for (Site &site : target.getSites()) {
    if (!site.isWrite || !site.scope->stage)
      continue;
    storesByStage[site.scope->stage].push_back(&site);
    StringRef family = getFamily(site);
    kept.insert(family);
    StringRef role = site.getStageName().drop_front(family.size());
    if (site.old && isOrdered.contains(family) && !site.scope->isInit &&
        !role.contains(".init") && !role.contains(".result.local")) {
      site.reduction = family;
      site.isOrdered = isOrdered.lookup(family);
    }
  }
}

StringRef Partners::getFamily(const Site &site) const {
  StringRef name = site.getStageName();
  while (!storesByName.contains(name) && name.contains('.'))
    name = name.rsplit('.').first;
  return name;
}

const Site *Partners::findStore(const Site &store) {
  StringRef family = getFamily(store);
  StringRef role = store.getStageName().drop_front(family.size());
  bool isInit = takesInits && role.consume_back(".init");
  if (role.find_first_not_of(".0123456789") != StringRef::npos)
    return nullptr;
  auto isAlike = [&](const Site *other) {
    return (other->scope->isInit ||
            (isInit && other->scope->stage == store.scope->stage)) ==
               (isInit || store.scope->isInit) &&
           other->value.getType() == store.value.getType();
  };
  auto own =
      llvm::filter_to_vector(storesByStage.lookup(store.scope->stage), isAlike);
  auto theirs = llvm::filter_to_vector(storesByName.lookup(family), isAlike);
  if (own.size() == theirs.size() && !own.empty())
    return theirs[llvm::find(own, &store) - own.begin()];
  // Stores to another buffer were dropped, as `coalesce` drops unread ones.
  auto isElsewhere = [&](const Site *other) {
    return getDisplayName(other->buffer) != getDisplayName(store.buffer);
  };
  llvm::erase_if(own, isElsewhere);
  llvm::erase_if(theirs, isElsewhere);
  if (theirs.empty())
    return nullptr;
  return own.size() == theirs.size()
             ? theirs[llvm::find(own, &store) - own.begin()]
             : theirs.front();
}

static loop::Axis getAxis(Value value) {
  auto axis = cast<BlockArgument>(value);
  return cast<loop::StageOp>(axis.getOwner()->getParentOp())
      .getAxes()[axis.getArgNumber()];
}

SmallVector<Value> validation::getAxes(const Site &site, bool reduce) {
  return llvm::filter_to_vector(site.scope->axes, [&](Value axis) {
    return loop::StageOp(site.scope->stage)
               .getReduces()[cast<BlockArgument>(axis).getArgNumber()] ==
           reduce;
  });
}

Exprs validation::getValues(ArrayRef<Value> indices, const Iteration &at) {
  return llvm::map_to_vector<0>(indices, [&](Value it) { return at[it]; });
}

/// The same position among the `to` axes as `values` have among the `from`
/// axes, in row-major order. Nothing unless both boxes are as large.
static std::optional<Exprs> reshape(ArrayRef<Expr> values, ArrayRef<Value> from,
                                    ArrayRef<Value> to, Program &program) {
  auto getExtents = [&](ArrayRef<Value> axes) {
    return llvm::map_to_vector(axes, [&](Value axis) {
      return program.getFacts().simplify(
          program.symbols.read(getAxis(axis).extent));
    });
  };
  SmallVector<Expr> sizes = getExtents(from), otherSizes = getExtents(to);
  if (sizes == otherSizes)
    return Exprs(values);
  if (product(sizes) != product(otherSizes))
    return std::nullopt;
  return Exprs(reshapeIndices(values, sizes, otherSizes));
}

/// `axes`, as the names of `restated` list them. `permute` keeps an axis's
/// name, and `coalesce` joins `vh` and `vw` as `vhw`.
static SmallVector<Value> sortAxes(ArrayRef<Value> axes,
                                   ArrayRef<Value> restated) {
  SmallVector<Value> left(axes), sorted;
  auto getName = [](Value value) -> StringRef {
    auto axis = cast<BlockArgument>(value);
    return cast<StringAttr>(cast<loop::StageOp>(axis.getOwner()->getParentOp())
                                .getAxisNames()[axis.getArgNumber()]);
  };
  llvm::sort(left, [&](Value lhs, Value rhs) {
    return getName(lhs).size() > getName(rhs).size();
  });
  for (Value joined : restated) {
    StringRef rest = getName(joined);
    for (size_t skip = 0; !rest.empty(); skip = 1) {
      Value *next = llvm::find_if(left, [&](Value axis) {
        return rest.consume_front(getName(axis).substr(skip));
      });
      if (next == left.end())
        return SmallVector<Value>(axes);
      sorted.push_back(*next);
      left.erase(next);
    }
  }
  sorted.append(left);
  return sorted;
}

std::optional<Iteration> Partners::findIteration(const Site &from,
                                                 const Site &store) {
  SmallVector<Value> axes = sortAxes(from.scope->axes, store.scope->axes);
  Exprs own = getValues(store.scope->axes, {});
  std::optional<Exprs> point = reshape(own, store.scope->axes, axes, target);
  auto inner = ArrayRef(from.scope->loops).drop_front(from.scope->stageDepth);
  auto ownInner =
      ArrayRef(store.scope->loops).drop_front(store.scope->stageDepth);
  if ((!point && own.size() != axes.size()) || inner.size() != ownInner.size())
    return std::nullopt;

  Iteration at;
  for (auto [axis, value] : llvm::zip_equal(axes, point.value_or(own)))
    at.values.emplace_back(axis, value);
  for (auto [loop, ownLoop] : llvm::zip_equal(inner, ownInner))
    at.values.emplace_back(loop.index, Iteration()[ownLoop.index]);
  Iterations runs = Iterations::of(from, source.symbols, at);
  runs.solve();
  // Loops that were written by hand need not follow from the axes.
  for (const Loop &loop : from.scope->loops)
    for (const Loop &other :
         llvm::concat<const Loop>(store.scope->loops, store.scope->threads))
      if (!runs.unknowns.empty() &&
          getDisplayName(loop.index) == getDisplayName(other.index))
        runs.guard.addEqual(runs.at[loop.index], Iteration()[other.index]);
  return runs
      .pin(guess(runs.unknowns, runs.guard, target.getFacts(*store.scope)))
      .at;
}

const Partner *Partners::find(const Site &store) {
  auto [entry, isNew] = partners.try_emplace(&store);
  if (const Site *from = isNew ? findStore(store) : nullptr)
    if (std::optional<Iteration> at = findIteration(*from, store))
      entry->second = {from, std::move(*at)};
  return entry->second ? &*entry->second : nullptr;
}
