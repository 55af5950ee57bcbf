//===- SizeSymbols.cpp - The fewest unknown sizes of a group --------------===//

#include "SizeSymbols.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::graph;

static bool isSize(const Atom &atom) {
  return atom.getKind() == Atom::Kind::Dim;
}

static bool holdsOnlySizes(const Expr &expr) {
  return !expr.contains(
      [](const Atom &atom) { return atom.isLeaf() && !isSize(atom); });
}

Expr SizeSymbols::normalize(const Expr &expr) const {
  // `Facts` would put the loops of a stage in place of its axes.
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (!holdsOnlySizes(atom))
      return std::nullopt;
    return facts.simplify(atom);
  });
}

Expr SizeSymbols::add(const Expr &expr) {
  Expr plain = normalize(expr);
  if (plain.contains([](const Atom &atom) { return bool(atom.getValue()); }))
    exprs.push_back(plain);
  return plain;
}

/// Whether a symbol's own range and congruence tell as much as `condition`.
static bool isOfOneSize(const Condition &condition) {
  if (condition.expr.getTerms().size() != 1)
    return false;
  std::optional<Atom> atom =
      Expr(Term{1, condition.expr.getTerms()[0].factors}).asAtom();
  return atom && isSize(*atom);
}

SmallVector<Condition> SizeSymbols::addRelatedFacts() {
  SmallVector<Atom> leaves;
  auto addLeaves = [&](const Expr &expr) {
    expr.walk([&](const Atom &atom) {
      if (atom.getValue() && !llvm::is_contained(leaves, atom))
        leaves.push_back(atom);
    });
  };
  llvm::for_each(exprs, addLeaves);
  SmallVector<Condition> related, pending(facts.getConditions());
  llvm::erase_if(pending, isOfOneSize);
  for (size_t known = 0; std::exchange(known, leaves.size()) != leaves.size();)
    llvm::erase_if(pending, [&](const Condition &condition) {
      if (!condition.expr.contains([&](const Atom &atom) {
            return llvm::is_contained(leaves, atom);
          }))
        return false;
      addLeaves(condition.expr);
      exprs.push_back(related.emplace_back(condition).expr);
      return true;
    });
  return related;
}

Expr SizeSymbols::getMeaning(const Atom &symbol) const {
  for (const auto &[atom, meaning] : llvm::reverse(meanings))
    if (atom == symbol)
      return meaning;
  return symbol;
}

void SizeSymbols::replace(const Atom &atom, const Expr &replacement) {
  replacements.emplace_back(atom, replacement);
  for (Expr &expr : exprs)
    expr = expr.replace(atom, replacement);
}

/// Makes one symbol of sizes that are factors of just the same terms.
bool SizeSymbols::joinFactors() {
  SmallVector<std::pair<Atom, SmallVector<int>>, 0> places;
  int number = 0;
  auto addTerms = [&](const Expr &expr) {
    for (const Term &term : expr.getTerms()) {
      ++number;
      for (const Atom &size : llvm::make_filter_range(term.factors, isSize)) {
        auto *entry = llvm::find_if(
            places, [&](const auto &known) { return known.first == size; });
        if (entry == places.end())
          entry = &places.emplace_back(size, SmallVector<int>());
        entry->second.push_back(number);
      }
    }
  };
  for (const Expr &expr : exprs) {
    addTerms(expr);
    expr.walk([&](const Atom &atom) {
      if (!atom.isLeaf()) {
        addTerms(atom.getLhs());
        addTerms(atom.getRhs());
      }
    });
  }
  size_t before = replacements.size();
  for (const auto &[size, terms] : places) {
    const Atom &first = llvm::find_if(places, [&](const auto &other) {
                          return other.second == terms;
                        })->first;
    if (first == size)
      continue;
    meanings.emplace_back(first, getMeaning(first) * getMeaning(size));
    replace(size, 1);
  }
  return replacements.size() > before;
}

/// Makes a symbol of a division, minimum or maximum of sizes that occur nowhere
/// else.
bool SizeSymbols::hideDivision() {
  SmallVector<Atom> candidates;
  for (const Expr &expr : exprs)
    expr.walk([&](const Atom &atom) {
      if (!atom.isLeaf() && holdsOnlySizes(atom) &&
          !llvm::is_contained(candidates, atom))
        candidates.push_back(atom);
    });
  for (const Atom &candidate : candidates) {
    SmallVector<Atom> sizes;
    Expr meaning =
        Expr(candidate).replace([&](const Atom &atom) -> std::optional<Expr> {
          return isSize(atom)
                     ? std::optional(getMeaning(sizes.emplace_back(atom)))
                     : std::nullopt;
        });
    auto usesElsewhere = [&](const Expr &expr) {
      return expr.replace(candidate, Expr::variable(INT32_MAX))
          .contains([&](const Atom &atom) {
            return llvm::is_contained(sizes, atom);
          });
    };
    if (sizes.empty() || llvm::any_of(exprs, usesElsewhere) ||
        !facts.provesCheaply(Condition::ge(meaning, 0)))
      continue;
    meanings.emplace_back(sizes.front(), meaning);
    replace(candidate, sizes.front());
    return true;
  }
  return false;
}

void SizeSymbols::choose() {
  while (joinFactors() || hideDivision()) {
  }
}

Expr SizeSymbols::translate(const Expr &expr) const {
  Expr result = expr;
  for (const auto &[atom, replacement] : replacements)
    result = result.replace(atom, replacement);
  return result;
}
