//===- Attention.h - A chain between two matrix products --------*- C++ -*-===//
//
// The scores are a product of queries and keys, and one fold is a product of
// weights and values. Everything between the two is left to the chain's
// formulas, so any change to the scores and any mask will do.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_ROLLING_ATTENTION_H
#define SELVAGE_ANALYSIS_ROLLING_ATTENTION_H

#include "selvage/Analysis/Rolling/Chain.h"

namespace selvage::rolling {

/// A test of positions, by one outcome of which a key adds nothing to a row.
struct MaskTest {
  const Node *test;
  bool excludesWhen;
};

/// Which keys may be skipped, and what must be true of them for that.
struct Mask {
  llvm::SmallVector<MaskTest> tests;
  /// No excluded key has a larger x.
  double ceiling = -INFINITY;
  /// Whether each row's maximum must be shown to lie so far above the ceiling
  /// that an excluded key moves neither it nor a sum.
  bool checksMaxima = false;
  /// The largest magnitude of queries and skipped keys, if their scores must be
  /// numbers, as where the mask is added to them.
  std::optional<double> operandLimit;
  /// Whether skipped values may be infinities or NaNs, which a weight of zero
  /// would not hide.
  bool valuesMayBeSpecial = true;
};

struct Attention {
  using Positions = llvm::SmallVector<size_t>;

  /// Fails with the reason. The result points into `chain`.
  static llvm::Expected<Attention> recognize(const Chain &chain);

  /// The points of some variables.
  Expr count(llvm::ArrayRef<size_t> variables) const;
  Expr getLength() const { return chain->extents[chain->getKey()]; }
  const Power &getPower() const { return *chain->folds[mix].power; }

  const Chain *chain;
  /// The fold that sums `weight * value`.
  size_t mix;
  /// A score is `scale * sum of query * key`, and its init.
  const Node *query, *key, *weight, *value;
  double scale = 1;
  /// The variables whose points share keys and values, those that only the
  /// values use, and the others.
  Positions queries, columns, batch;
  /// The elements of a query, and of a value.
  int64_t depth, width;
  /// Whether tensor cores can take each product. They round the weights to the
  /// values' type, so the source must round those, or the sums, as coarsely.
  bool scoresFitCores = false, mixFitsCores = false;
  Mask mask;
};

/// Bounds on a float, or on an `i1`. It is then no NaN.
struct Bounds {
  double low, high;
};
using KnownBounds = llvm::DenseMap<const Node *, std::optional<Bounds>>;
/// Nothing where unknown. `known` holds what is assumed, and gains the rest.
std::optional<Bounds> getBounds(const Node *node, KnownBounds &known);

Mask findMask(const Attention &attention);

/// Whether the integer `node` has bounds that follow from those of its
/// operands.
bool followsBounds(const Node *node);

} // namespace selvage::rolling

#endif // SELVAGE_ANALYSIS_ROLLING_ATTENTION_H
