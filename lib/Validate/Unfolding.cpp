//===- Unfolding.cpp - Following a value back, case by case ---------------===//
//
// A load unfolds to the stores that it may see, a store to its value, and a
// branch to its sides. With a cache of A that is padded to 32:
//
//   load T[k]  ->  store T[p] at p = k  ->  if (k < n)  ->  load A[k],  or  0
//
// Each step may split the facts, and the caller goes on in every part.
//
//===----------------------------------------------------------------------===//

#include "Comparison.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;
using Kind = Node::Kind;

Node Node::with(Value other) const {
  if (const Site *load = side->program.getSite(other.getDefiningOp()))
    return {Kind::Loaded, side, at, other, load};
  return {Kind::Computed, side, at, other};
}

Node Node::of(Dataflow &side, Value value, Iteration at) {
  return Node{Kind::Computed, &side, std::make_shared<Iteration>(std::move(at))}
      .with(value);
}

Node Node::ofLoad(Dataflow &side, const Site &load, Iteration at) {
  return {Kind::Loaded, &side, std::make_shared<Iteration>(std::move(at)),
          load.value, &load};
}

Context::Context(Context &parent, const Guard &guard)
    : facts(guard.within(parent.facts)), parent(&parent),
      isExact(parent.isExact), absent(parent.absent), terms(parent.terms),
      data(parent.data) {
  if (terms)
    terms->guard.add(guard);
}

static bool isIndex(Value value) {
  return isa<BlockArgument>(value) &&
         isa<loop::ForOp, loop::KernelOp, loop::StageOp>(
             value.getParentBlock()->getParentOp());
}

/// Data that serves as an index is another unknown in each iteration.
Expr Comparison::apply(Dataflow &side, const Iteration &at, const Expr &expr) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    Value value = atom.getValue();
    if (atom.getKind() != Atom::Kind::Value)
      return std::nullopt;
    if (isIndex(value))
      return at[value];
    // The other program may load it in a loop of one iteration.
    if (symbols.isFixed(value)) {
      Dataflow &owner = target.program.getScope(value) ? target : source;
      if (isa<OpResult>(value) && owner.program.getScope(value) &&
          llvm::none_of(data, [&](auto &it) { return it.value == value; }))
        data.emplace_back(value, Exprs(), atom, Node::of(owner, value, {}));
      return std::nullopt;
    }
    const Scope &scope = *side.program.getScope(value);
    Exprs loops;
    bool isOwn = true;
    for (const Loop &loop :
         llvm::concat<const Loop>(scope.loops, scope.threads)) {
      loops.push_back(at[loop.index]);
      isOwn &= loops.back() == Iteration()[loop.index];
    }
    // In a loop of one iteration, only the axes name the case's own unknowns.
    for (Value axis : isOwn ? ArrayRef<Value>() : ArrayRef(scope.axes))
      loops.push_back(at[axis]);
    for (const Datum &datum : data)
      if (datum.value == value && datum.loops == loops)
        return datum.name;
    return data
        .emplace_back(value, loops, isOwn ? atom : symbols.makeVariable(),
                      Node::of(side, value, at))
        .name;
  });
}

/// Equates each new datum in `guard` or the facts with those of the other
/// program that are the same value.
void Comparison::linkData(const Guard &guard, Context &context) {
  for (size_t next = 0; next < data.size(); ++next) {
    const Datum &datum = data[next];
    bool isUsed = false;
    if (llvm::is_contained(llvm::make_first_range(context.data), datum.name))
      continue;
    auto check = [&](const Expr &it) {
      isUsed |= it.uses(*datum.name.asAtom());
    };
    guard.walk(check);
    for (const Condition &condition : context.facts.getConditions())
      check(condition.expr);
    if (!isUsed)
      continue;
    context.isExact &= symbols.isFixed(datum.value);
    context.data.emplace_back(datum.name, datum.node);
    std::optional<Failure> earlier = std::move(failure);
    for (const auto &[name, other] : llvm::to_vector<0>(context.data)) {
      bool isTheirs = other.side == &source;
      if (other.side != datum.node.side &&
          !(symbols.isFixed(other.value) && symbols.isFixed(datum.value)) &&
          same(isTheirs ? other : datum.node, isTheirs ? datum.node : other,
               context))
        context.facts.assume(Condition::eq(name, datum.name));
    }
    failure = std::move(earlier);
  }
}

bool Comparison::proves(const Guard &guard, Context &context) {
  linkData(guard, context);
  return guard.isProved(context.facts);
}

bool Comparison::split(const Guard &guard, Context &context,
                       function_ref<bool(bool, Context &)> next) {
  if (proves(guard, context))
    return next(true, context);
  if (guard.isExcluded(context.facts))
    return next(false, context);
  Context inside(context, guard);
  return next(true, inside) &&
         llvm::all_of(guard.negate(), [&](const Guard &failure) {
           Context outside(context, failure);
           return next(false, outside);
         });
}

bool Comparison::canUnfold(const Node &node) {
  return node.kind == Kind::Loaded || node.kind == Kind::Stored ||
         isa_and_present<loop::IfOp>(node.getOp());
}

StringRef Comparison::findReduction(const Node &load) {
  return load.kind == Kind::Loaded
             ? load.side->findReduction(*load.site, load.skipped)
             : "";
}

bool Comparison::isOpaque(const Node &node) {
  return node.kind == Kind::Loaded && findReduction(node).empty() &&
         node.side->find(*node.site, node.skipped).isOpaque;
}

bool Comparison::unfold(const Node &node, Context &context, Next next) {
  if (node.kind == Kind::Loaded)
    return unfoldLoad(node, "", context, next);
  if (node.kind == Kind::Stored) {
    if (!node.runs)
      return next(node.with(node.site->value), context);
    Context running(context, *node.runs);
    return next(node.with(node.site->value), running);
  }
  auto branch = cast<loop::IfOp>(node.getOp());
  Guard taken = Guard{Conditions(branch.getConditions()), {}}.map(
      [&](const Expr &expr) { return apply(node, symbols.read(expr)); });
  return split(taken, context, [&](bool holds, Context &side) {
    return next(
        node.with(branch->getRegion(!holds).front().getTerminator()->getOperand(
            cast<OpResult>(node.value).getResultNumber())),
        side);
  });
}

/// Whether `runs` differ in a loop that no axis follows.
static bool isRepeated(const Iterations &runs) {
  const Scope &scope = *runs.site->scope;
  return llvm::any_of(scope.loops, [&](const Loop &loop) {
    return llvm::is_contained(runs.unknowns, runs.at[loop.index]) &&
           llvm::none_of(scope.axes, [&](Value axis) {
             return resolveAxes(Expr::of(axis)).uses(loop.index);
           });
  });
}

/// With a `reduction`, each store is the start of that one's updates.
bool Comparison::unfoldLoad(const Node &load, StringRef reduction,
                            Context &context, Next next) {
  Dataflow &side = *load.side;
  const Site &site = *load.site;
  auto giveUp = [&] {
    Sentence what;
    what.stage(site) << " reads another version of ";
    return this->giveUp(context, Property::Fresh, site, what.name(site.buffer));
  };
  // Takes a set from the load's own terms to this run of it.
  auto instantiate = [&](const Iterations &set, ArrayRef<Expr> outer = {},
                         ArrayRef<Expr> outerValues = {}) {
    Exprs unknowns(outer), values(outerValues);
    Iterations copy{set.site, {}, {}, {}};
    for (const Expr &unknown : set.unknowns) {
      unknowns.push_back(unknown);
      values.push_back(copy.unknowns.emplace_back(symbols.makeVariable()));
    }
    auto rewrite = [&](const Expr &expr) {
      return substitute(apply(load, expr), unknowns, values);
    };
    copy.at = set.at.map(rewrite);
    copy.guard = set.guard.map(rewrite);
    return copy;
  };

  Skipped skipped = load.skipped;
  if (!reduction.empty())
    skipped.push_back(reduction);
  auto goOn = [&](const Origin &origin, Node start, ArrayRef<Expr> values,
                  Context &inner) {
    if (reduction.empty())
      return next(start, inner);
    const auto &updates = side.findUpdates(site, origin, skipped);
    if (!updates)
      return giveUp();
    Node reduced = load;
    reduced.kind = Kind::Reduced;
    reduced.start = std::make_shared<Node>(start);
    for (const Iterations &set : *updates)
      reduced.updates.push_back(
          instantiate(set, origin.stores.unknowns, values));
    return next(updates->empty() ? start : reduced, inner);
  };
  if (!reduction.empty() && !side.findReduction(site, skipped).empty()) {
    Node rest = load;
    rest.skipped = skipped;
    const Origin *earlier = side.findEarlier(site, skipped);
    return earlier ? goOn(*earlier, rest, {}, context) : giveUp();
  }

  const Flow &flow = side.find(site, skipped);
  if (flow.isOpaque || (context.terms && flow.isAmbiguous))
    return giveUp();
  for (const Origin &origin : flow.origins) {
    const Site *store = origin.stores.site;
    auto isOpen = [&](Value axis) {
      return llvm::any_of(origin.stores.unknowns, [&](const Expr &unknown) {
        return origin.stores.at[axis].uses(*unknown.asAtom());
      });
    };
    // Where the element gives the axes, any store of it will mostly do.
    bool isAny = store && !context.terms && !origin.isCarried && !store->old &&
                 llvm::none_of(store->scope->axes, isOpen) &&
                 store->scope->stageDepth == store->scope->loops.size();
    isAny = isAny && (partners.find(*store) || !isRepeated(origin.stores));
    bool isPinned = !store || (!isAny && side.isLast(site, origin));
    if (!isPinned && context.terms)
      return giveUp();
    Iterations runs = instantiate(isPinned ? origin.example : origin.stores);
    Node start{store ? Kind::Stored : Kind::Initial, &side,
               store ? std::make_shared<Iteration>(runs.at) : load.at, Value(),
               store ? store : &site};
    Exprs values = isPinned
                       ? map(origin.values,
                             [&](const Expr &it) { return apply(load, it); })
                       : runs.unknowns;
    // Most comparisons stop at a store, and its loops would only slow them.
    if (!isPinned && isAny && origin.isComplete && reduction.empty()) {
      start.runs = std::make_shared<Guard>(std::move(runs.guard));
      runs.guard = instantiate(origin.example).guard;
    }
    linkData(runs.guard, context);

    // Each later origin must fail to hold.
    auto visit = [&](ArrayRef<unsigned> later, Context &inner,
                     const auto &self) -> bool {
      if (later.empty())
        return goOn(origin, start, values, inner);
      const Origin &other = flow.origins[later.front()];
      Guard exists = instantiate(other.example).guard;
      linkData(exists, inner);
      return llvm::all_of(exists.negate(), [&](const Guard &failure) {
        if (failure.isExcluded(inner.facts))
          return true;
        Context narrower(inner, failure);
        narrower.absent.push_back(instantiate(other.stores).guard);
        return self(later.drop_front(), narrower, self);
      });
    };
    if (flow.origins.size() > 1 && !runs.guard.isTrue() &&
        runs.guard.isExcluded(context.facts))
      continue;
    Context inner(context, runs.guard);
    inner.isExact &= !flow.isAmbiguous && (isPinned || isAny);
    if (!visit(origin.later, inner, visit))
      return false;
  }
  return true;
}
