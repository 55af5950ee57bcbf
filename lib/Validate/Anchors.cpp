//===- Anchors.cpp - Which term of the source an update adds --------------===//
//
// `rfactor` gives a stage other axes, so they no longer tell. But what it reads
// does: if the source adds `A[i, k]`, and the target `A[i, part * 8 + ki]`,
// then k is `part * 8 + ki`. This is a guess, which the comparison then proves.
//
//===----------------------------------------------------------------------===//

#include "Comparison.h"
#include "Guess.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

/// The values that one search looks at.
constexpr int kMaxValues = 512;

/// An element of an argument, a point of an earlier stage, or an index.
struct Comparison::Anchor {
  Value buffer;
  StringRef stage;
  Exprs indices;
  /// Where the stage stored it, for a stage whose axes were restated.
  Exprs element = {};
};

void Comparison::findAnchors(const Node &node, StringRef family,
                             SmallVectorImpl<Anchor> &anchors, int &budget) {
  auto inRun = [&](const Expr &expr) { return apply(node, expr); };
  if (--budget < 0 || symbols.isFixed(node.value))
    return;
  if (node.kind == Node::Kind::Computed) {
    Operation *op = node.getOp();
    if (node.value.getType().isIndex() && (!op || isa<loop::IndexOp>(op)))
      anchors.push_back({{}, {}, {inRun(symbols.read(Expr::of(node.value)))}});
    else if (op && op->getNumRegions() == 0)
      for (Value operand : op->getOperands())
        findAnchors(node.with(operand), family, anchors, budget);
    else if (op)
      for (Region &region : op->getRegions())
        for (Block &block : region)
          for (Value yielded : block.back().getOperands())
            findAnchors(node.with(yielded), family, anchors, budget);
    return;
  }

  const Site &load = *node.site;
  StringRef reduction = findReduction(node);
  if (reduction == family)
    return;
  for (const Expr &index : load.indices)
    for (Value value : index.getValues())
      if (isa<OpResult>(value) && value.getType().isIndex())
        findAnchors(node.with(value), family, anchors, budget);
  const Flow &flow =
      node.side->find(load, reduction.empty() ? Skipped() : Skipped{reduction});
  if (flow.origins.empty() || !flow.origins.front().stores.site)
    return anchors.push_back({load.buffer, {}, map(load.indices, inRun)});
  const Iterations &example = flow.origins.front().example;
  const Site &store = *example.site;
  Iteration at = example.at.map(inRun);
  StringRef owner = partners.getFamily(store);
  const Partner *partner =
      node.side == &target ? partners.find(store) : nullptr;
  // `permute` and `coalesce` restate the axes.
  if (owner != family && partner)
    return anchors.push_back(
        {{},
         owner,
         getValues(getAxes(*partner->store, false), toSource(*partner, at)),
         map(load.indices, inRun)});
  if (owner != family && store.scope->stage &&
      (node.side == &source
           ? partners.isKept(store)
           : !reduction.empty() || store.getStageName()
                                       .drop_front(owner.size())
                                       .starts_with(".result")))
    return anchors.push_back({{},
                              owner,
                              getValues(getAxes(store, false), at),
                              map(load.indices, inRun)});
  findAnchors(Node::of(*node.side, store.value, at), family, anchors, budget);
}

/// The terms may not depend on an axis, as those of a broadcast do not. Then
/// any numbering of the runs that are left will do for it.
static void numberFreeAxes(const Iterations &owed, const Iterations &runs,
                           Guard &hints) {
  auto isFree = [&](const Expr &expr) {
    return llvm::none_of(hints.all, [&](const Condition &hint) {
      return hint.expr.contains([&](const Atom &atom) {
        return atom.getKind() == Atom::Kind::Variable && expr.uses(atom);
      });
    });
  };
  // The free unknowns that count from 0, and where each ends.
  auto getBox = [&](const Iterations &set) {
    std::pair<Exprs, Exprs> box;
    for (const Expr &unknown : llvm::make_filter_range(set.unknowns, isFree))
      for (const Condition &condition : set.guard.all)
        if (Expr extent = condition.expr + unknown + 1;
            !llvm::is_contained(box.first, unknown) &&
            llvm::none_of(set.unknowns, [&](const Expr &it) {
              return extent.uses(*it.asAtom());
            })) {
          box.first.push_back(unknown);
          box.second.push_back(extent);
        }
    return box;
  };
  // A split that does not divide has left its index in a guard.
  auto [axes, extents] = getBox(owed);
  for (size_t leastTerms : {2, 1})
    for (auto [axis, extent] : llvm::zip(axes, extents))
      for (const Condition &condition : runs.guard.all)
        if (Expr index = extent - 1 - condition.expr;
            isFree(axis) && isFree(index) && index.getConstantTerm() == 0 &&
            index.getTerms().size() >= leastTerms &&
            llvm::all_of(index.getTerms(), [&](const Term &term) {
              return term.coefficient > 0 &&
                     llvm::is_contained(runs.unknowns, Expr(term.factors[0]));
            }))
          hints.addEqual(axis, index);
  std::tie(axes, extents) = getBox(owed);
  auto [indices, sizes] = getBox(runs);
  if (!axes.empty())
    hints.addEqual(axes, delinearize(linearize(indices, sizes), extents));
}

Exprs Comparison::guessTerm(const Iterations &owed, const Iterations &runs,
                            Guard &isReal, Context &context) {
  const Site &from = *owed.site, &update = *runs.site;
  SmallVector<Value> axes = getAxes(from, true), own = getAxes(update, true);
  Guard hints;
  const Partner *partner = partners.find(update);
  if (partner && partner->store == &from) {
    hints.addEqual(getValues(axes, owed.at),
                   getValues(axes, toSource(*partner, runs.at)));
    for (const Loop &loop : from.scope->loops)
      hints.addEqual(owed.at[loop.index],
                     toSource(*partner, runs.at)[loop.index]);
  } else {
    SmallVector<Anchor> theirs, ours;
    int budget = kMaxValues;
    findAnchors(Node::of(source, from.value, owed.at), from.reduction, theirs,
                budget);
    budget = kMaxValues;
    findAnchors(Node::of(target, update.value, runs.at), from.reduction, ours,
                budget);
    for (const Anchor &anchor : theirs) {
      Anchor *match = llvm::find_if(ours, [&](const Anchor &other) {
        return other.buffer == anchor.buffer && other.stage == anchor.stage &&
               (other.indices.size() == anchor.indices.size() ||
                (!anchor.stage.empty() &&
                 other.element.size() == anchor.element.size()));
      });
      if (match == ours.end())
        continue;
      if (anchor.indices.size() == match->indices.size())
        hints.addEqual(anchor.indices, match->indices);
      else
        hints.addEqual(anchor.element, match->element);
      ours.erase(match);
    }
    // A matrix product runs over all axes that reduce, as one.
    if (own.size() == 1 && runs.site->getStageName().contains(".product") &&
        !runs.site->getStageName().contains(".partial")) {
      SmallVector<Expr> extents;
      for (const loop::Axis &axis : loop::StageOp(from.scope->stage).getAxes())
        if (axis.reduces)
          extents.push_back(context.facts.simplify(symbols.read(axis.extent)));
      Guard digits;
      digits.addEqual(getValues(axes, owed.at),
                      delinearize(runs.at[own.front()], extents));
      hints = digits;
      isReal.add(Condition::lt(runs.at[own.front()], product(extents)));
    }
    numberFreeAxes(owed, runs, hints);
  }
  hints.add(owed.guard);
  return guess(owed.unknowns, hints, context.facts).values;
}
