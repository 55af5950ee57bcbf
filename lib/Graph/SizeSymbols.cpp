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

static void forEachSum(ArrayRef<Expr> exprs,
                       function_ref<void(const Expr &)> visit) {
  for (const Expr &expr : exprs) {
    visit(expr);
    expr.walk([&](const Atom &atom) {
      if (!atom.isLeaf()) {
        visit(atom.getLhs());
        visit(atom.getRhs());
      }
    });
  }
}

template <typename T>
static T &getEntry(SmallVector<std::pair<Atom, T>, 0> &table,
                   const Atom &size) {
  auto *entry = llvm::find_if(
      table, [&](const auto &known) { return known.first == size; });
  return (entry == table.end() ? table.emplace_back(size, T()) : *entry).second;
}

/// Makes one symbol of sizes that are factors of just the same terms.
bool SizeSymbols::joinFactors() {
  SmallVector<std::pair<Atom, SmallVector<int>>, 0> places;
  int number = 0;
  forEachSum(exprs, [&](const Expr &sum) {
    for (const Term &term : sum.getTerms()) {
      ++number;
      for (const Atom &size : llvm::make_filter_range(term.factors, isSize))
        getEntry(places, size).push_back(number);
    }
  });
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

/// Makes one symbol of sizes that are only ever added to each other, as the
/// parts before one of a concatenation are.
bool SizeSymbols::joinTerms() {
  // For each size, the sums that hold it, and what multiplies it there.
  using Places = SmallVector<std::pair<int, Expr>, 0>;
  SmallVector<std::pair<Atom, Places>, 0> places;
  int number = 0;
  forEachSum(exprs, [&](const Expr &sum) {
    ++number;
    for (const Term &term : sum.getTerms())
      for (const Atom &size : llvm::make_filter_range(term.factors, isSize))
        getEntry(places, size)
            .emplace_back(number, Expr(term).getMultiples(size));
  });
  size_t before = replacements.size();
  for (const auto &[size, own] : places) {
    const Atom &first = llvm::find_if(places, [&](const auto &other) {
                          return other.second == own;
                        })->first;
    if (first == size)
      continue;
    meanings.emplace_back(first, getMeaning(first) + getMeaning(size));
    replace(size, 0);
  }
  return replacements.size() > before;
}

/// Makes a symbol of a size that is a difference of others. A convolution's
/// `(h - y + 1) * (w - x + 1)` outputs are then one term, and not nine.
void SizeSymbols::nameDifference(const Expr &extent) {
  Expr own = translate(extent);
  auto findSize = [&](int64_t coefficient) {
    return llvm::find_if(own.getTerms(), [&](const Term &term) {
      return term.coefficient == coefficient && term.factors.size() == 1 &&
             isSize(term.factors[0]);
    });
  };
  if (own.getTerms().size() != 2 || findSize(1) == own.getTerms().end() ||
      findSize(-1) == own.getTerms().end() ||
      !facts.provesCheaply(Condition::ge(extent, 0)))
    return;
  Atom size = findSize(1)->factors[0];
  meanings.emplace_back(size, extent);
  replace(size, Expr(size) * 2 - own);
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

void SizeSymbols::choose(ArrayRef<Expr> sizes) {
  while (joinFactors() || joinTerms() || hideDivision()) {
  }
  for (const Expr &size : sizes)
    nameDifference(size);
}

Expr SizeSymbols::translate(const Expr &expr) const {
  Expr result = expr;
  for (const auto &[atom, replacement] : replacements)
    result = result.replace(atom, replacement);
  return result;
}
