//===- LinearSystem.h - Integer points of linear constraints ----*- C++ -*-===//

#ifndef SELVAGE_LIB_ANALYSIS_FACTS_LINEARSYSTEM_H
#define SELVAGE_LIB_ANALYSIS_FACTS_LINEARSYSTEM_H

#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <vector>

namespace selvage {

/// A sum of multiples of the unknowns and a constant, which is zero or not
/// negative.
struct Row {
  llvm::SmallVector<int64_t, 24> coefficients;
  int64_t constant = 0;
  bool isEquality = false;
};

struct Solution {
  enum class Kind : uint8_t { None, Found, Unknown };
  Kind kind = Kind::Unknown;
  /// Where one was found, a value for each unknown.
  llvm::SmallVector<int64_t, 0> point;
};

/// Every row has `unknowns` coefficients. It gives up on a system whose
/// elimination is inexact or grows large, and prefers values near zero.
Solution solveByElimination(std::vector<Row> rows, size_t unknowns);

/// Complete up to a budget of operations, but a hundred times slower.
Solution solveWithIsl(const std::vector<Row> &rows, size_t unknowns);

} // namespace selvage

#endif // SELVAGE_LIB_ANALYSIS_FACTS_LINEARSYSTEM_H
