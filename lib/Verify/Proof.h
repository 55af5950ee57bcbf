//===- Proof.h - The six properties, and their verdicts ---------*- C++ -*-===//
//
// Each claim is proved, refuted by a counterexample that was checked, or
// unproved. Unproved races, collectives and coverage are errors too, since
// nothing at run time could make up for them.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_VERIFY_PROOF_H
#define SELVAGE_LIB_VERIFY_PROOF_H

#include "Counterexample.h"

#include "selvage/Analysis/Index/FactsCache.h"
#include "selvage/Analysis/Memory/Access.h"

namespace selvage::loop::safety {

/// As `Facts::proves`, but it also sees that the place is never reached.
inline bool holds(const Facts &facts, llvm::ArrayRef<Condition> conditions) {
  return facts.proves(conditions) || facts.excludes({});
}
/// Likewise for `Facts::excludes`.
inline bool neverHolds(const Facts &facts,
                       llvm::ArrayRef<Condition> conditions) {
  return facts.excludes(conditions) || facts.excludes({});
}

/// The answers for one property of one function.
class Proof {
public:
  /// With `refusesGaps`, what no run-time check covers is an error.
  Proof(bool isRequired, bool refusesGaps, FactsCache &places)
      : places(places), isRequired(isRequired), refusesGaps(refusesGaps) {}

  const Facts &getFacts(mlir::Operation *op) { return places.at(op); }

  /// As `Counterexample::find`. A search that fails is slow, so no more are
  /// made once a few have left their claims unproved.
  std::optional<Counterexample>
  findExample(const Facts &facts, llvm::ArrayRef<Condition> conditions,
              llvm::ArrayRef<mlir::Operation *> ops);

  /// Runs `attempt` `thoroughly`, unless a few such have failed already.
  bool retry(llvm::function_ref<bool()> attempt);

  /// Starts the error for a counterexample.
  mlir::InFlightDiagnostic refute(mlir::Operation *op);

  /// Reports that `claim` is neither proved nor refuted. `remedy` tells how the
  /// caller keeps the code safe all the same, and is empty where nothing can.
  void reportUnproved(mlir::Operation *op, const llvm::Twine &claim,
                      const llvm::Twine &reason, llvm::StringRef remedy = {});

  /// One error is enough: partitioning would repeat it for each copy of a loop.
  bool hasFailed() const { return isRefuted || (isRequired && !isProved()); }
  /// No further answer could prove the property, or refute it.
  bool isHopeless() const;
  /// Whether something is unproved that no run-time check covers.
  bool hasUncheckedClaim() const { return isUnchecked; }
  bool isProved() const { return !isRefuted && unproved.empty(); }
  /// `proved`, `refuted`, `checked at run time` or `unknown`.
  llvm::StringRef getVerdict() const;

private:
  FactsCache &places;
  bool isRequired, refusesGaps;
  bool isRefuted = false;
  bool isUnchecked = false;
  /// Whether a search ran since the last unproved claim.
  bool hasSearched = false;
  int failedSearches = 0, failedRetries = 0;
  llvm::SmallVector<std::pair<mlir::Location, std::string>> unproved;
};

/// The accesses that lie inside their buffer but may run on into another row,
/// so that only their offsets tell which elements they touch.
using RowCrossers = llvm::DenseSet<mlir::Operation *>;

/// Guards each unproved access.
RowCrossers proveBounds(mlir::Operation *function, Proof &proof);
/// Withdraws each unproved claim.
void proveAlignment(mlir::Operation *function, Proof &proof);
void proveCollectives(mlir::Operation *function, Proof &proof);
/// Relies on the bounds and on the collectives.
void proveRaceFreedom(mlir::Operation *function, const RowCrossers &crossers,
                      Proof &proof);
/// Relies on the alignments. Both are part of the races.
void proveRings(mlir::Operation *function, Proof &proof);
void proveSumsLand(mlir::Operation *function, Proof &proof);
/// Widens each kernel whose 32-bit indices are unproved.
void proveIndexWidth(mlir::Operation *function, Proof &proof);
void proveCoverage(mlir::Operation *function, Proof &proof);
/// Sets `kAliasObstacles`. Relies on all of the above.
void proveInPlace(mlir::Operation *function, const RowCrossers &crossers);

} // namespace selvage::loop::safety

#endif // SELVAGE_LIB_VERIFY_PROOF_H
