//===- Terms.cpp - A reduction, in any order and grouping -----------------===//
//
// The target's value is taken apart into one start and sets of terms, through
// partial results, merges across threads and registers:
//
//   S = init + (merge over t in 32 of (0 + sum over ko of A[ko * 32 + t]))
//
// has the start `init`, and the terms {A[ko * 32 + t]} over t and ko. Inner
// starts must be the identity. The start must be the source's, and the terms
// those of the source, each once. A term that the source lacks must change
// nothing, as the `0 * 0` of a padded matrix product does not.
//
//===----------------------------------------------------------------------===//

#include "Comparison.h"

#include "mlir/IR/Matchers.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;
using Kind = Node::Kind;

class Comparison::Terms {
public:
  Terms(Comparison &outer, const Node &theirs)
      : outer(outer), theirs(theirs), owed(theirs.updates.front()),
        how(*Combination::of(*owed.site)), name(owed.site->reduction) {}

  /// Updates that add terms of the source.
  struct Leaf {
    Iterations runs;
    /// How many of the unknowns choose the accumulator.
    size_t outerUnknowns;
    const void *accumulator;
  };
  using Leaves = SmallVector<Leaf, 0>;

  bool compare(const Node &own, Leaves leaves, Context &context);
  bool collect(const Node &own, Leaves &leaves, Context &context);

private:
  SmallVector<Value, 2> getMergedValues(Operation *op) const;
  bool holdsTerms(Value value, DenseSet<Value> &seen);
  bool holdsTerms(const Site &store, DenseSet<Value> &seen);
  bool holdsTerms(const Node &node);
  bool unfold(const Node &node, Context &context, Next next);
  bool collectUpdates(const Node &reduced, Leaves &leaves, Context &context);
  bool collectThreads(const Node &stored, Leaves &leaves, Context &context);
  bool isIdentity(Attribute constant) const;
  bool isNeutral(const Node &node, Context &context);
  bool compareKeys(const Node &own, Context &context);
  bool compareLeaves(ArrayRef<Leaf> leaves, Context &context);
  bool keepsOrder(const Leaf &leaf, const Claim &first, const Claim &second,
                  Context &context);
  bool fail(Context &context, const Twine &text, bool isSure = true);

  Comparison &outer;
  const Node &theirs;
  const Iterations &owed;
  Combination how;
  StringRef name;
};

bool Comparison::Terms::fail(Context &context, const Twine &text, bool isSure) {
  Sentence what;
  what.stage(*owed.site) << text;
  return isSure
             ? outer.fail(context, {}, Property::CountedOnce, *owed.site, what)
             : outer.giveUp(context, Property::CountedOnce, *owed.site, what);
}

/// The earlier and the later value, if `op` merges two as the source would.
SmallVector<Value, 2> Comparison::Terms::getMergedValues(Operation *op) const {
  const Combiner *combiner = how.getCombiner();
  const Selection *selection = how.getSelection();
  if (!op)
    return {};
  if (selection && isa<arith::SelectOp>(op))
    return {op->getOperand(2), op->getOperand(1)};
  bool ranksKeys = selection && selection->ranksZeros &&
                   (selection->keepsLargest ? isa<arith::MaximumFOp>(op)
                                            : isa<arith::MinimumFOp>(op));
  if (ranksKeys ||
      (combiner && op->getName().getStringRef() == combiner->opName))
    return op->getOperands();
  return {};
}

bool Comparison::Terms::holdsTerms(Value value, DenseSet<Value> &seen) {
  Program &program = outer.target.program;
  Operation *op = value.getDefiningOp();
  if (!op || !seen.insert(value).second)
    return false;
  if (const Site *load = program.getSite(op))
    return llvm::any_of(
        program.getStores(load->buffer), [&](const Site *store) {
          return store->reduction == name || holdsTerms(*store, seen);
        });
  return llvm::any_of(getMergedValues(op),
                      [&](Value it) { return holdsTerms(it, seen); });
}

/// A cache of the accumulator is of no family, and has no partner.
bool Comparison::Terms::holdsTerms(const Site &store, DenseSet<Value> &seen) {
  return (outer.partners.getFamily(store) == name ||
          !outer.partners.find(store)) &&
         holdsTerms(store.value, seen);
}

/// Whether `node` may be a partial result. This only steers the search.
bool Comparison::Terms::holdsTerms(const Node &node) {
  DenseSet<Value> seen;
  if (node.kind == Kind::Stored)
    return node.site->scope->stage
               ? holdsTerms(*node.site, seen)
               : !matchPattern(node.site->value, m_Constant());
  if (node.kind == Kind::Initial || llvm::is_contained(node.skipped, name))
    return false;
  return node.kind == Kind::Reduced || !node.value ||
         holdsTerms(node.value, seen);
}

bool Comparison::Terms::unfold(const Node &node, Context &context, Next next) {
  if (--outer.stepsLeft < 0)
    return false;
  if (outer.findReduction(node) == name)
    return outer.unfoldLoad(node, name, context, next);
  return outer.unfold(node, context, next);
}

bool Comparison::Terms::isIdentity(Attribute constant) const {
  const Selection *selection = how.getSelection();
  if (!how.reduction)
    return false;
  // Beside the identity of the keys, a payload is never chosen.
  if (selection && selection->key != how.position)
    return true;
  // A matrix product starts from +0, which the manual allows.
  if (!selection && how.getCombiner()->identity == Identity::NegativeZero &&
      matchPattern(constant, m_AnyZeroFloat()))
    return true;
  // The factors of a term may be narrower than the sum.
  if (!selection && how.getCombiner()->name == "sum" &&
      matchPattern(constant, m_Zero()))
    return true;
  Block scratch;
  OpBuilder builder(constant.getContext());
  builder.setInsertionPointToEnd(&scratch);
  Attribute identity;
  matchPattern(how.reduction->buildIdentity(
                   builder, builder.getUnknownLoc())[how.position],
               m_Constant(&identity));
  return constant == identity;
}

/// Whether `node` is the identity. Of a sum, so is a product of zeros.
bool Comparison::Terms::isNeutral(const Node &node, Context &context) {
  if (canUnfold(node))
    return outer.unfold(node, context, [&](const Node &next, Context &inner) {
      return --outer.stepsLeft >= 0 && isNeutral(next, inner);
    });
  Operation *op = node.getOp();
  if (Attribute constant;
      op && matchPattern(op, m_Constant(&constant)) && isIdentity(constant))
    return true;
  if (how.getCombiner() && how.getCombiner()->name == "sum" &&
      isa_and_present<arith::MulFOp, arith::MulIOp, arith::ExtFOp,
                      arith::ExtSIOp, arith::ExtUIOp, arith::TruncFOp,
                      arith::TruncIOp, arith::SIToFPOp, arith::UIToFPOp>(op))
    return llvm::all_of(op->getOperands(), [&](Value operand) {
      return isNeutral(node.with(operand), context);
    });
  return fail(context, " takes in a value that is neither one of its terms nor "
                       "the identity");
}

bool Comparison::Terms::collectUpdates(const Node &reduced, Leaves &leaves,
                                       Context &context) {
  for (const Iterations &runs : reduced.updates) {
    const Site &update = *runs.site;
    if (const Selection *theirs = how.getSelection()) {
      std::optional<Combination> own = Combination::of(update);
      const Selection *ours = own ? own->getSelection() : nullptr;
      auto describe = [](const Selection *it) {
        return std::tuple(it->keepsLargest, it->isUnsigned, it->nan);
      };
      if (ours && describe(ours) != describe(theirs))
        return fail(context, " ranks its keys in another way", false);
    }
    Context inner(context, {});
    if (!inner.terms)
      inner.terms.emplace();
    size_t outerUnknowns = inner.terms->unknowns.size();
    inner.terms->unknowns.append(runs.unknowns);
    Context inside(inner, runs.guard);
    SmallVector<Value, 2> merged =
        getMergedValues(update.value.getDefiningOp());
    DenseSet<Value> seen;
    if (!merged.empty() && merged[0] == update.old->value &&
        holdsTerms(merged[1], seen)) {
      if (!collect(Node::of(outer.target, merged[1], runs.at), leaves, inside))
        return false;
      continue;
    }
    leaves.push_back(
        {{&update, runs.at, inside.terms->unknowns, inside.terms->guard},
         outerUnknowns,
         reduced.start.get()});
  }
  return true;
}

bool Comparison::Terms::collectThreads(const Node &stored, Leaves &leaves,
                                       Context &context) {
  auto [entry, isNew] = outer.merges.try_emplace(stored.site);
  if (isNew)
    entry->second = ThreadMerge::of(*stored.site, outer.target.program);
  const std::optional<ThreadMerge> &merge = entry->second;
  if (!merge ||
      llvm::any_of(
          merge->merges,
          [&](Operation *op) { return getMergedValues(op).empty(); }) ||
      !llvm::all_of(merge->constants, [&](Operation *op) {
        Attribute constant;
        return matchPattern(op, m_Constant(&constant)) && isIdentity(constant);
      }))
    return fail(context, " does not merge each thread's result once", false);

  Iteration at = *stored.at;
  Guard isFirst, inGroup;
  Context inner(context, {});
  loop::KernelOp kernel = stored.site->scope->kernel;
  for (Value id : merge->ids) {
    if (merge->isInFirstOnly)
      isFirst.add(Condition::eq(at[id], 0));
    Expr other =
        inner.terms->unknowns.emplace_back(outer.symbols.makeVariable());
    at = at.with(id, other);
    inGroup.add(Condition::ge(other, 0));
    inGroup.add(Condition::lt(
        other,
        kernel.getLaunchAxes()[cast<BlockArgument>(id).getArgNumber()].extent));
  }
  Context inside(inner, inGroup);
  Guard joins = merge->load->scope->guard.map(
      [&](const Expr &expr) { return outer.apply(outer.target, at, expr); });
  if (!outer.proves(isFirst, context) || !outer.proves(joins, inside))
    return fail(context, " is read in a thread that lacks its total", false);
  return collect(Node::ofLoad(outer.target, *merge->load, at), leaves, inside);
}

/// Lists the terms of a partial result.
bool Comparison::Terms::collect(const Node &own, Leaves &leaves,
                                Context &context) {
  if (!context.terms) {
    Context listing(context, {});
    listing.terms.emplace();
    return collect(own, leaves, listing);
  }
  if (!holdsTerms(own)) {
    Context plain(context, {});
    plain.terms.reset();
    return isNeutral(own, plain);
  }
  if (own.kind == Kind::Reduced)
    return collectUpdates(own, leaves, context) &&
           collect(*own.start, leaves, context);
  if (own.kind == Kind::Stored && !own.site->scope->stage)
    return collectThreads(own, leaves, context);
  if (canUnfold(own))
    return unfold(own, context, [&](const Node &next, Context &inner) {
      return collect(next, leaves, inner);
    });
  return llvm::all_of(getMergedValues(own.getOp()), [&](Value part) {
    return collect(own.with(part), leaves, context);
  });
}

/// A payload is right only if the keys that chose it are, also where nothing
/// else reads those. `own` is the outermost merge or update.
bool Comparison::Terms::compareKeys(const Node &own, Context &context) {
  const Selection *selection = how.getSelection();
  if (!selection || selection->key == how.position)
    return true;
  auto getKey = [](const Combination &of, Program &program) {
    return program.getSite(
        of.reduction->getAccumulators()[of.getSelection()->key].load);
  };
  Context inside(context, owed.guard);
  Node key =
      Node::ofLoad(outer.source, *getKey(how, outer.source.program), owed.at);
  return outer.unfoldLoad(
      key, name, inside, [&](const Node &keys, Context &inner) {
        if (keys.kind != Kind::Reduced)
          return fail(inner, " compares other keys", false);
        Terms terms(outer, keys);
        if (own.kind == Kind::Reduced)
          return llvm::all_of(own.updates, [&](const Iterations &runs) {
            std::optional<Combination> ours = Combination::of(*runs.site);
            // Unrecognized, its body is compared whole, with the old key.
            const Site *load = ours && ours->getSelection()
                                   ? getKey(*ours, outer.target.program)
                                   : nullptr;
            if (FailureOr<SmallVector<Accumulator>> all =
                    findUpdates(runs.site->scope->stage);
                !load && succeeded(all) && selection->key < all->size())
              load = outer.target.program.getSite((*all)[selection->key].load);
            Context running(inner, runs.guard);
            // One piece of a partition may keep its keys in a cache, which
            // rightly lacks the terms of the later pieces.
            running.isExact &= own.updates.size() == 1;
            return load ? terms.compare(
                              Node::ofLoad(outer.target, *load, runs.at), {},
                              running)
                        : fail(running, " compares other keys", false);
          });
        Operation *test = own.getOp()->getOperand(0).getDefiningOp();
        while (isa_and_present<arith::OrIOp>(test))
          test = test->getOperand(0).getDefiningOp();
        Leaves leaves;
        return isa_and_present<arith::CmpFOp, arith::CmpIOp>(test)
                   ? terms.collect(own.with(test->getOperand(0)), leaves,
                                   inner) &&
                         terms.compare(own.with(test->getOperand(1)), leaves,
                                       inner)
                   : fail(inner, " compares other keys", false);
      });
}

/// Follows the outermost accumulator back to its start, with the `leaves` that
/// were added after `own`.
bool Comparison::Terms::compare(const Node &own, Leaves leaves,
                                Context &context) {
  if (!holdsTerms(own)) {
    // It may yet be a copy, under another name.
    if (leaves.empty() && canUnfold(own) && !outer.isOpaque(own) &&
        outer.findReduction(own).empty() &&
        !(own.kind == Kind::Stored && outer.partners.find(*own.site)))
      return unfold(own, context, [&](const Node &next, Context &inner) {
        return compare(next, leaves, inner);
      });
    return compareLeaves(leaves, context) &&
           outer.same(*theirs.start, own, context);
  }
  if (canUnfold(own))
    return unfold(own, context, [&](const Node &next, Context &inner) {
      return compare(next, leaves, inner);
    });
  if (leaves.empty() && !compareKeys(own, context))
    return false;
  if (own.kind == Kind::Reduced)
    return collectUpdates(own, leaves, context) &&
           compare(*own.start, leaves, context);
  SmallVector<Value, 2> merged = getMergedValues(own.getOp());
  return collect(own.with(merged[1]), leaves, context) &&
         compare(own.with(merged[0]), leaves, context);
}

/// Where the order of an accumulator's updates matters, as it does for
/// ties, it must be the source's.
bool Comparison::Terms::keepsOrder(const Leaf &leaf, const Claim &first,
                                   const Claim &later, Context &context) {
  Claim second = later.rename(outer.symbols, leaf.outerUnknowns);
  Iterations one = owed.pin(first.values), other = owed.pin(second.values);
  Facts facts = context.facts;
  for (const Guard *guard :
       {&first.runs.guard, &std::as_const(second).runs.guard,
        &std::as_const(one).guard, &std::as_const(other).guard})
    facts = guard->within(facts);
  return excludesPairs(facts,
                       getOrders(*first.runs.site, first.runs.at,
                                 *second.runs.site, second.runs.at),
                       getOrders(*owed.site, other.at, *owed.site, one.at)) ||
         facts.excludes({}) ||
         fail(context, " takes its terms in another order", false);
}

bool Comparison::Terms::compareLeaves(ArrayRef<Leaf> leaves, Context &context) {
  SmallVector<Claim, 0> claims;
  bool isGuessed = false;
  for (const Leaf &leaf : leaves) {
    const Site &update = *leaf.runs.site;
    const Partner *partner = outer.partners.find(update);
    isGuessed |= !partner;
    Context running(context, leaf.runs.guard);
    Guard isReal;
    claims.push_back(
        {leaf.runs, outer.guessTerm(owed, leaf.runs, isReal, running)});
    claims.back().runs.guard.add(isReal);
    Iterations term = owed.pin(claims.back().values);
    term.guard.add(isReal);
    auto compareOne = [&](bool isOwed, Context &inner) {
      if (!isOwed) {
        SmallVector<Value, 2> merged =
            getMergedValues(update.value.getDefiningOp());
        if (how.getSelection() ||
            !llvm::is_contained(merged, update.old->value))
          return fail(inner, " takes in a term that its source lacks");
        return isNeutral(Node::of(outer.target,
                                  merged[merged[0] == update.old->value],
                                  leaf.runs.at),
                         inner);
      }
      if (partner && partner->store == owed.site &&
          outer.isFaithful(update, /*asTerm=*/true)) {
        Guard isSameRun;
        for (const auto &[index, value] :
             outer.toSource(*partner, leaf.runs.at).values)
          isSameRun.add(Condition::eq(value, term.at[index]));
        if (outer.proves(isSameRun, inner))
          return true;
      }
      return outer.compareTerm(*owed.site, term.at, update, leaf.runs.at,
                               inner);
    };
    running.isExact &= partner != nullptr;
    if (!outer.split(term.guard, running, compareOne))
      return false;
  }
  for (auto [leaf, claim] : llvm::zip(leaves, claims)) {
    std::optional<Combination> own = Combination::of(*leaf.runs.site);
    if (how.getCombiner() ||
        (how.getSelection() && own && own->getSelection() &&
         own->getSelection()->isOrderFree()))
      continue;
    for (auto [other, later] : llvm::zip(leaves, claims))
      if ((!how.reduction || other.accumulator == leaf.accumulator) &&
          !keepsOrder(leaf, claim, later, context))
        return false;
  }
  llvm::SaveAndRestore exact(context.isExact, context.isExact && !isGuessed);
  return outer.countOnce(owed, claims, context);
}

bool Comparison::countOnce(const Iterations &owed, ArrayRef<Claim> claims,
                           Context &context) {
  linkData(owed.guard, context);
  for (const Claim &claim : claims)
    linkData(claim.runs.guard, context);
  std::optional<Miscount> miscount =
      validation::countOnce(owed, claims, context.facts, symbols);
  if (!miscount)
    return true;
  Context wrong(context, {});
  wrong.facts = miscount->facts;
  wrong.absent.append(miscount->absent);
  ArrayRef<Value> axes = owed.site->scope->axes;
  Sentence what;
  what.stage(*owed.site) << (miscount->isDropped ? " leaves out "
                                                 : " repeats ");
  return fail(wrong, {}, Property::CountedOnce, *owed.site,
              what.point(axes, getValues(axes, owed.at)));
}

bool Comparison::compareReduced(const Node &theirs, const Node &own,
                                Context &context) {
  return Terms(*this, theirs).compare(own, {}, context);
}

/// Both make the same of the same old values, or offer a selection the same.
bool Comparison::compareTerm(const Site &from, const Iteration &theirs,
                             const Site &update, const Iteration &own,
                             Context &context) {
  Node left = Node::of(source, from.value, theirs),
       right = Node::of(target, update.value, own);
  Combination how = *Combination::of(from);
  Context inner(context, {});
  if (const Selection *selection = how.getSelection()) {
    std::optional<Combination> ours = Combination::of(update);
    if (const Selection *other = ours ? ours->getSelection() : nullptr) {
      auto getRule = [](const std::optional<Selection::Tie> &tie) {
        return tie ? std::optional(tie->takesNew) : std::nullopt;
      };
      if (selection->tie && getRule(selection->tie) != getRule(other->tie))
        return giveUp(context, Property::CountedOnce, update,
                      Sentence().stage(update) << " settles ties otherwise");
      return same(left.with(selection->candidates[how.position]),
                  right.with(other->candidates[ours->position]), inner) &&
             same(left.with(selection->candidates[selection->key]),
                  right.with(other->candidates[other->key]), inner);
    }
    if (FailureOr<SmallVector<Accumulator>> all =
            findUpdates(update.scope->stage);
        succeeded(all) && selection->key < all->size())
      assumeSame(
          left.with(how.reduction->getAccumulators()[selection->key].getOld()),
          right.with((*all)[selection->key].getOld()), inner);
  }
  assumeSame(left.with(from.old->value), right.with(update.old->value), inner);
  // A matrix product is rebuilt from its operands, in either order.
  constexpr int kLevelsOfProduct = 4;
  llvm::SaveAndRestore allowed(swaps, kLevelsOfProduct);
  return same(left, right, inner);
}
