//===- Facts.h - What is known about indices at one place -------*- C++ -*-===//
//
// The one place that answers questions on indices. Every answer is sound:
// "false" from `proves` and an open side of an interval mean "unknown".
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_INDEX_FACTS_H
#define SELVAGE_ANALYSIS_INDEX_FACTS_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage {

/// Constant bounds, both included. A missing one is unknown.
struct Interval {
  std::optional<int64_t> lower;
  std::optional<int64_t> upper;
};

/// An index known to equal `remainder` plus some multiple of `modulus`.
/// `8 * i + 2` is {8, 2}: aligned for two lanes, but not for four.
/// The default, {1, 0}, holds for every integer, and {0, c} is the constant c.
struct Congruence {
  int64_t modulus = 1;
  int64_t remainder = 0;

  /// The largest power of two, up to `limit`, that divides the index.
  int64_t getAlignment(int64_t limit) const;
};

/// A value for each leaf atom, under which a set of conditions holds.
struct Witness {
  llvm::SmallVector<std::pair<Atom, int64_t>> values;

  /// Leaves without a value stay as they are.
  Expr evaluate(const Expr &expr) const;
};

/// Replaces each axis of a stage in `expr` by its binding.
Expr resolveAxes(const Expr &expr);

/// A set of conditions that hold. Every expression that it is given goes
/// through `resolveAxes` first. It is a value: copy it to assume more.
class Facts {
public:
  /// Knows only what types tell: that sizes are not negative, and that an
  /// index cast from `i8` is small.
  Facts() = default;

  /// All that holds just before `op`: the ranges of the loops and ids around
  /// it, the branches and the stage that it is in, and earlier preconditions.
  static Facts at(mlir::Operation *op);

  /// What the launcher has tested before any part of `function` runs.
  static Facts atLaunch(mlir::Operation *function);

  /// Adds what holds inside `region`, given what holds at its op.
  void enter(mlir::Region &region);

  void assume(const Condition &condition);
  void assume(llvm::ArrayRef<Condition> conditions);
  /// At least one of `conditions` fails.
  void assumeNotAll(llvm::ArrayRef<Condition> conditions);
  /// `0 <= index < extent`.
  void assumeInRange(const Expr &index, const Expr &extent);
  /// Adds all of `other`, with each expression passed through `rename`.
  void assumeAll(const Facts &other,
                 llvm::function_ref<Expr(const Expr &)> rename);

  bool proves(const Condition &condition) const;
  bool proves(llvm::ArrayRef<Condition> conditions) const;
  /// Without the integer solver: fast, and weaker.
  bool provesQuickly(const Condition &condition) const;
  /// Only for the digits of a fused index, as in `i * n + j < m * n`. Fast.
  bool provesByDigits(const Condition &condition) const;
  /// Whether it is proved that `conditions` cannot all hold.
  bool excludes(llvm::ArrayRef<Condition> conditions) const;
  /// The same two on a small budget, for questions that only improve the code.
  /// What they settle, the safety proof can then settle again.
  bool provesCheaply(const Condition &condition) const;
  bool excludesCheaply(llvm::ArrayRef<Condition> conditions) const;
  /// Small values under which the facts and `conditions` all hold. They are
  /// checked, so a witness is real. Nothing where none was found.
  std::optional<Witness>
  findWitness(llvm::ArrayRef<Condition> conditions) const;

  Interval getRange(const Expr &expr) const;
  /// As `getRange(expr).upper`, but made tight by the solver.
  std::optional<int64_t> getUpperBound(const Expr &expr) const;
  Congruence getCongruence(const Expr &expr) const;

  /// An expression that is equal wherever the facts hold: `(8 * i + j) mod 8`
  /// is `j` where `0 <= j < 8`. An index that can take only one value becomes
  /// that value, so a stage's bindings lose their loops of one iteration.
  Expr simplify(const Expr &expr) const;
  Condition simplify(const Condition &condition) const;
  /// An equivalent without its divisions by sizes that are proved positive:
  /// `f floordiv n < m` is `f < m * n`.
  Condition multiplyOut(const Condition &condition) const;

  /// Applies the equalities that were solved for an atom.
  Expr normalize(const Expr &expr) const;
  /// What was assumed, but for those equalities, and for `assumeNotAll`.
  llvm::ArrayRef<Condition> getConditions() const { return conditions; }

private:
  friend class Prover;

  void add(const Condition &condition);
  void solve(const Atom &atom, const Expr &value);
  void narrowRanges(const Expr &notNegative);
  void forget(llvm::function_ref<bool(const Expr &)> isStale);
  /// These take a normalized expression.
  Interval getAtomRange(const Atom &atom) const;
  Interval getSumRange(const Expr &expr) const;
  Interval getKnownRange(const Expr &expr) const;

  llvm::SmallVector<Condition, 0> conditions;
  /// In each clause, at least one condition holds.
  llvm::SmallVector<llvm::SmallVector<Condition, 2>, 0> clauses;
  llvm::SmallVector<std::pair<Atom, Expr>, 0> solved;
  /// What `conditions` tell of single atoms.
  llvm::SmallVector<std::pair<Atom, Interval>, 0> ranges;
};

} // namespace selvage

#endif // SELVAGE_ANALYSIS_INDEX_FACTS_H
