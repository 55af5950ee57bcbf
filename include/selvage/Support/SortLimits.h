//===- SortLimits.h - The longest row that is sorted ------------*- C++ -*-===//

#ifndef SELVAGE_SUPPORT_SORTLIMITS_H
#define SELVAGE_SUPPORT_SORTLIMITS_H

#include <cstdint>

namespace selvage {

/// A position in a row, and the sum of two, fit a signed 32-bit integer.
constexpr int64_t kMaxSortedRow = int64_t{1} << 30;

} // namespace selvage

#endif // SELVAGE_SUPPORT_SORTLIMITS_H
