//===- Mutate.h - Tests the safety proof on damaged kernels -----*- C++ -*-===//
//
// Damages scheduled and lowered kernels in one place each, and holds the
// verdict of the proof against a run and the reference. See docs/Safety.md.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_TESTING_MUTATE_MUTATE_H
#define SELVAGE_TESTING_MUTATE_MUTATE_H

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace selvage::mutate {

/// What became of some mutants. Each is refuted, unproved or proved.
struct Counts {
  int64_t refuted = 0;
  int64_t open = 0;
  int64_t proved = 0;
  /// Those that fault or differ from the reference, whatever the verdict.
  int64_t faulting = 0;
  /// Those of them that the proof passed as safe.
  int64_t missed = 0;

  int64_t getTotal() const { return refuted + open + proved; }
};

struct Report {
  int64_t kernels = 0;
  llvm::SmallMapVector<llvm::StringRef, Counts, 8> byMutation;

  Counts getSum() const;
  /// As a Markdown table.
  void print(llvm::raw_ostream &os) const;
};

/// A mutant that was passed as safe, and is wrong.
struct Miss {
  /// The number of the random tester's case that it was made from.
  uint64_t number;
  std::string message;
  /// Its loop IR.
  std::string source;
};

/// Tests `count` mutants of the random tester's cases for `seed`, from case
/// `first` on.
llvm::Expected<Report>
testMutants(uint64_t seed, uint64_t first, int64_t count,
            llvm::function_ref<void(const Miss &)> found);

} // namespace selvage::mutate

#endif // SELVAGE_TESTING_MUTATE_MUTATE_H
