//===- RowAhead.h - Prefetching the rows of a gather ------------*- C++ -*-===//
//
// No hardware prefetcher can tell which row of a table comes next, but a list
// of indices does. Beside `index[r]`, the code reads `index[r + 12]`, and
// prefetches that row. The read stays inside the list, and a prefetch never
// faults.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_CONVERSION_LOOPTOSCF_ROWAHEAD_H
#define SELVAGE_LIB_CONVERSION_LOOPTOSCF_ROWAHEAD_H

#include "selvage/Analysis/Memory/Access.h"

namespace selvage {

struct RowAhead {
  /// The later element of the list.
  Access index;
  /// What is loaded of a row, with 0 for the index that the list gives.
  Access row;
  /// In elements: between rows, and those that are loaded, with a bound.
  Expr stride, length;
  int64_t mostLength;

  /// For a load of an index, in a jagged loop that loads vectors of the row
  /// that it names.
  static std::optional<RowAhead> find(const Access &load);
};

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_LOOPTOSCF_ROWAHEAD_H
