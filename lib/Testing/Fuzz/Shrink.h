//===- Shrink.h - A smaller case that fails alike ---------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_SHRINK_H
#define SELVAGE_LIB_TESTING_FUZZ_SHRINK_H

#include "Case.h"

namespace selvage::fuzz {

/// Removes steps and nodes, and makes choices plainer, while `fails` holds.
/// `fails` sees a bounded number of cases, and the last that it accepts is
/// returned.
Case shrink(Case sample, llvm::function_ref<bool(const Case &)> fails);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_SHRINK_H
