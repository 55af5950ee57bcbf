//===- Prover.h - Whether conditions can hold together ----------*- C++ -*-===//
//
// Each product of atoms is an unknown of a linear system, which is weaker than
// the conditions themselves. Its solutions are checked against the cases and
// the products that it left out, and whatever one breaks is added, until there
// is no solution or nothing is broken. A contradiction tells which cases it
// needed, and the search jumps back over the others.
//
// To prove `i * n + j < m * n` from `0 <= i < m` and `0 <= j < n`, let p stand
// for `i * n` and q for `m * n`, and assume `p + j >= q`. That has solutions,
// such as i = 1, m = 2, n = 3, j = 1 and p = q = 4, but their products are
// wrong. The sign rule `(m - i - 1) * n >= 0` adds `q - p >= n`, and none is
// left.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_ANALYSIS_INDEX_PROVER_H
#define SELVAGE_LIB_ANALYSIS_INDEX_PROVER_H

#include "LinearSystem.h"
#include "selvage/Analysis/Index/Facts.h"

namespace selvage {

/// All conditions of at least one case hold.
using Case = llvm::SmallVector<Condition, 0>;
using Cases = llvm::SmallVector<Case, 0>;

/// What an atom's form, or the op that defines it, tells of it.
struct Definition {
  Case always;
  Cases cases;
};
Definition define(const Atom &atom, const Facts &facts);
/// How two quotients by one divisor may compare, and what each order tells of
/// the dividends, with no product: this makes a fused loop one to one.
Cases compareQuotients(const Atom &first, const Atom &second);

/// An inequality with one quotient less, which is the same where `divisor` is
/// positive: `f floordiv n < m` is `f < m * n`.
struct MultipliedOut {
  Condition condition;
  Expr divisor;

  /// Nothing unless a division by a run-time value goes, or is uncovered.
  static std::optional<MultipliedOut> of(const Condition &condition);
};

inline bool isProduct(const Term &term) { return term.factors.size() > 1; }

/// An expression seen as `multiplicand * multiplier`, and something else.
struct Product {
  Expr multiplicand;
  Expr product;
  /// Whether the goal has every atom of the multiplicand.
  bool isOfGoal = false;
};

/// Whether `goal` cannot hold, given only the ranges of its divisions by sizes.
bool refutesByDigits(const Facts &facts, llvm::ArrayRef<Condition> goal);
/// The same, given only the range of each value that is not linear.
bool refutesByAbstraction(const Facts &facts, llvm::ArrayRef<Condition> goal);
/// The same in other forms, but only within `thoroughly`.
bool refutesThoroughly(const Facts &facts, llvm::ArrayRef<Condition> goal);

class Prover {
public:
  /// Near facts name only the goal's leaves. Related ones share a leaf with the
  /// goal, or with another related one.
  /// `NoSquares` are those of them that multiply no size by itself, as the
  /// bounds of attention's n x n scores do.
  enum class Use : uint8_t { NearFacts, NoSquares, RelatedFacts, AllFacts };
  /// A refutation mostly takes a few steps, and a long search mostly fails.
  enum class Effort : uint8_t { Low, High, Highest };
  Prover(const Facts &facts, llvm::ArrayRef<Condition> goal, Use use,
         Effort effort);

  /// True only if the goal cannot hold.
  bool refute() { return search().kind == Solution::Kind::None; }
  /// Whether `refute` failed for lack of steps.
  bool isSpent() const;
  bool hasSquares() const;
  llvm::SmallVector<Atom> getLeaves() const;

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
  void addFact(const Condition &condition);
  void addPremise(const Condition &condition);
  /// These declare the atoms that they meet.
  Row toRow(const Condition &condition);
  Split toSplit(const Cases &cases);
  size_t getUnknown(const Term &term);
  void declare(const Atom &atom);

  std::optional<size_t> findUnknown(const Term &term) const;
  Expr toExpr(const Row &row) const;
  Solution solve(Solver method);
  Solution search();
  /// Marks the rows of each case with the split's depth, and leaves the split.
  Solution searchEach(Split split);
  /// Takes `values` as the point, and enters a split of which it meets no case.
  std::optional<Split> enterSplitAt(llvm::ArrayRef<int64_t> values);
  /// False if the search is in the split of that name already.
  bool enter(size_t name);
  std::optional<int64_t> evaluate(const Expr &expr) const;

  void addWherePositive(const Expr &divisor, const Condition &lemma);
  void multiplyOut(const Condition &condition);
  void addCongruence(const Expr &expr);
  void expandRemainder(const Term &term);
  void boundQuotient(const Atom &quotient);
  void boundProduct(const Term &term);
  llvm::SmallVector<Expr> getMultipliers() const;
  llvm::SmallVector<Expr> getNonlinearSums() const;
  void collectProducts();
  /// The multiplicands that are tried, from the likeliest to matter.
  enum class Rules : uint8_t { OfGoal, OfEach, OfPairs };
  std::optional<Cases> enterBrokenProduct(Rules rules);
  /// For a product of the right sign, but not the right value.
  std::optional<Cases> enterTangent(Rules rules);

  const Facts &facts;
  llvm::SmallVector<Row, 32> premises;
  llvm::SmallVector<Split, 4> splits;
  /// The splits that the search is in, and the rows of its cases.
  llvm::SmallVector<size_t, 16> entered;
  llvm::SmallVector<const Row *, 16> assumed;
  llvm::SmallVector<Atom, 32> atoms;
  /// How many of them, from the first, the goal brought.
  size_t goalAtoms = 0;
  llvm::SmallVector<Term, 32> unknowns;
  /// Of each unknown.
  llvm::SmallVector<size_t, 32> hashes;
  /// By multiplier. Collected when the first solution is checked against them.
  std::optional<
      llvm::SmallVector<std::pair<Expr, llvm::SmallVector<Product, 0>>, 0>>
      products;
  std::optional<llvm::SmallVector<int64_t, 0>> point;
  /// Whether a condition was too large for a row, and was left out.
  bool isRelaxed = false;
  Effort effort;
  int steps = 0;
};

} // namespace selvage

#endif // SELVAGE_LIB_ANALYSIS_INDEX_PROVER_H
