//===- LinearSystem.h - Integer points of linear constraints ----*- C++ -*-===//

#ifndef SELVAGE_LIB_ANALYSIS_INDEX_LINEARSYSTEM_H
#define SELVAGE_LIB_ANALYSIS_INDEX_LINEARSYSTEM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

#include <cstdint>

namespace selvage {

/// Adds `a * b` to `sum`. The lowest value counts as overflow, since it has no
/// negation.
inline bool addProduct(int64_t &sum, int64_t a, int64_t b) {
  int64_t product = 0;
  return !llvm::MulOverflow(a, b, product) &&
         !llvm::AddOverflow(sum, product, sum) && sum != INT64_MIN;
}

/// A multiple of an unknown. It is neither zero nor the lowest integer.
struct Entry {
  size_t unknown;
  int64_t coefficient;
};

/// A set of marks, one bit each, that a caller puts on rows.
using Marks = uint64_t;

/// A sum of entries and a constant, which is zero or not negative.
struct Row {
  /// In the order of their unknowns.
  llvm::SmallVector<Entry, 4> entries;
  int64_t constant = 0;
  bool isEquality = false;
  Marks marks = 0;
};

struct Solution {
  enum class Kind : uint8_t { None, Found, Unknown };
  Kind kind = Kind::Unknown;
  /// A value for each unknown. If the kind is unknown, it is empty or a near
  /// miss.
  llvm::SmallVector<int64_t, 0> point;
  /// Where there is none: the marks of rows that are enough to show it.
  Marks marks = ~Marks(0);
};

using Solver = Solution (*)(llvm::ArrayRef<const Row *> rows, size_t unknowns);

/// Gives up on a system whose elimination is inexact or grows large, and
/// prefers values near zero.
Solution solveByElimination(llvm::ArrayRef<const Row *> rows, size_t unknowns);

/// The same, but it works around inexact projections.
Solution solveByCuts(llvm::ArrayRef<const Row *> rows, size_t unknowns);

/// Complete up to a budget of operations, but a thousand times slower.
Solution solveWithIsl(llvm::ArrayRef<const Row *> rows, size_t unknowns);

} // namespace selvage

#endif // SELVAGE_LIB_ANALYSIS_INDEX_LINEARSYSTEM_H
