//===- SizeSymbols.h - The fewest unknown sizes of a group ------*- C++ -*-===//

#ifndef SELVAGE_LIB_GRAPH_SIZESYMBOLS_H
#define SELVAGE_LIB_GRAPH_SIZESYMBOLS_H

#include "selvage/Analysis/Index/Facts.h"

namespace selvage::graph {

/// A group need not know how its sizes came about. If it sees `a`, `b` and `c`
/// only in `a * b * c`, or `h` only in `(h + 1) floordiv 2`, then that is one
/// unknown. Its proofs have fewer products and divisions, and it equals more of
/// the other groups.
class SizeSymbols {
public:
  /// `facts` hold throughout the function.
  explicit SizeSymbols(const Facts &facts) : facts(facts) {}

  /// Notes an expression of the group, and gives it without the sizes that
  /// equal others.
  Expr add(const Expr &expr);
  /// Notes and gives the facts that relate what was added.
  llvm::SmallVector<Condition> addRelatedFacts();
  /// Chooses the symbols, after all was added. `sizes` are those of buffers.
  void choose(llvm::ArrayRef<Expr> sizes);

  /// All that was added, in terms of the symbols.
  llvm::ArrayRef<Expr> getExprs() const { return exprs; }

  /// In the result, each size of an argument stands for `getMeaning` of it.
  Expr translate(const Expr &expr) const;
  Expr getMeaning(const Atom &symbol) const;

private:
  Expr normalize(const Expr &expr) const;
  bool joinFactors();
  bool joinTerms();
  bool hideDivision();
  void nameDifference(const Expr &extent);
  void replace(const Atom &atom, const Expr &replacement);

  const Facts &facts;
  llvm::SmallVector<Expr, 0> exprs;
  llvm::SmallVector<std::pair<Atom, Expr>, 0> replacements, meanings;
};

} // namespace selvage::graph

#endif // SELVAGE_LIB_GRAPH_SIZESYMBOLS_H
