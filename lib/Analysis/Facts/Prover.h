//===- Prover.h - Whether conditions can hold together ----------*- C++ -*-===//
//
// Each product of atoms is an unknown of a linear system, which is weaker than
// the conditions themselves. Its solutions are held against the cases and the
// products that it left out, and whatever one breaks is added, until there is
// no solution or nothing is broken.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_ANALYSIS_FACTS_PROVER_H
#define SELVAGE_LIB_ANALYSIS_FACTS_PROVER_H

#include "LinearSystem.h"
#include "selvage/Analysis/Facts.h"

namespace selvage {

/// All conditions of at least one case hold.
using Case = llvm::SmallVector<Condition, 0>;
using Cases = llvm::SmallVector<Case, 0>;

/// What an atom's form, or the op that defines it, tells of it.
struct Definition {
  Case always;
  Cases cases;
};
Definition define(const Atom &atom);
/// How two quotients by one divisor may compare, and what each order tells of
/// the dividends, with no product: this makes a fused loop one to one.
Cases compareQuotients(const Atom &first, const Atom &second);

/// An expression seen as `multiplicand * multiplier`, and something else.
struct Product {
  Expr multiplicand;
  Expr product;
};

class Prover {
public:
  enum class Use : uint8_t { RelatedFacts, AllFacts };
  Prover(const Facts &facts, llvm::ArrayRef<Condition> goal, Use use);

  /// True only if the goal cannot hold.
  bool refute() { return search() == Solution::Kind::None; }

  /// After `refute` failed: the leaves' values in the last solution, if it
  /// ended on one. They need not multiply as the products' values do.
  std::optional<Witness> getCandidate() const;
  /// A leaf that is multiplied or divided by, if there is one.
  std::optional<Atom> findNonlinearLeaf() const;
  bool isSatisfiedBy(const Witness &witness) const;

private:
  /// All rows of at least one case hold.
  using Split = llvm::SmallVector<llvm::SmallVector<Row, 0>, 0>;

  void addRelated(llvm::ArrayRef<Condition> goal, Use use);
  void addPremise(const Condition &condition);
  /// These declare the atoms that they meet.
  Row toRow(const Condition &condition);
  Split toSplit(const Cases &cases);
  size_t getUnknown(const Term &term);
  void declare(const Atom &atom);

  std::optional<size_t> findUnknown(const Term &term) const;
  Expr toExpr(const Row &row) const;
  Solution::Kind search();
  std::optional<int64_t> evaluate(const Expr &expr) const;

  void boundProduct(const Term &term);
  void collectProducts();
  std::optional<Cases> findBrokenProduct();

  const Facts &facts;
  llvm::SmallVector<Row, 32> premises;
  llvm::SmallVector<Split, 4> splits;
  /// The rows of the cases that the search is in.
  llvm::SmallVector<const Row *, 16> assumed;
  llvm::SmallVector<Atom, 32> atoms;
  llvm::SmallVector<Term, 32> unknowns;
  /// Of each unknown.
  llvm::SmallVector<size_t, 32> hashes;
  /// By multiplier. Collected when the first solution is held against them.
  std::optional<
      llvm::SmallVector<std::pair<Expr, llvm::SmallVector<Product, 0>>, 0>>
      products;
  std::optional<llvm::SmallVector<int64_t, 0>> point;
  /// Whether a condition was too large for a row, and was left out.
  bool isRelaxed = false;
  int steps = 0;
};

} // namespace selvage

#endif // SELVAGE_LIB_ANALYSIS_FACTS_PROVER_H
