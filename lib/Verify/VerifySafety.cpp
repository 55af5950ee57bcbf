//===- VerifySafety.cpp - Proving loop IR safe for all sizes --------------===//
//
// The proof reads the final code, and trusts no pass that made it: `align` and
// `index32` are claims to be proved, and only loops, branches and preconditions
// give facts.
//
//===----------------------------------------------------------------------===//

#include "Proof.h"

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"
#include "selvage/Verify/Passes.h"

namespace selvage::loop {
#define GEN_PASS_DEF_VERIFYSAFETYPASS
#include "selvage/Verify/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop::safety;

namespace {
struct VerifySafetyPass : loop::impl::VerifySafetyPassBase<VerifySafetyPass> {
  using Base::Base;
  using Attempt = function_ref<void(Operation *, Proof &)>;

  void runOnOperation() override {
    if (!loop::holdsLoopIR(getOperation()))
      return;
    loop::formAsyncCopies(getOperation());
    // A remedy adds a branch or withdraws a claim, which changes no facts.
    FactsCache places;
    auto prove = [&](StringRef property, Attempt attempt) {
      return this->prove(property, attempt, places);
    };
    RowCrossers crossers;
    auto proveInBounds = [&](Operation *function, Proof &proof) {
      crossers = proveBounds(function, proof);
    };
    auto proveNoRaces = [&](Operation *function, Proof &proof) {
      proveRings(function, proof);
      proveSumsLand(function, proof);
      proveRaceFreedom(function, crossers, proof);
    };
    if (!prove("bounds", proveInBounds) ||
        !prove("alignment", proveAlignment) ||
        !prove("collectives", proveCollectives) ||
        !prove("races", proveNoRaces) ||
        !prove("index width", proveIndexWidth) ||
        !prove("coverage", proveCoverage))
      return signalPassFailure();
    proveInPlace(getOperation(), crossers);
  }

  bool prove(StringRef property, Attempt attempt, FactsCache &places) {
    // An index of over 64 bits and an op of another dialect are the source's
    // own affair, which no schedule has changed.
    bool refusesGaps = property != "index width" && property != "bounds";
    Proof proof(requireProof, refusesGaps, places);
    attempt(getOperation(), proof);
    loop::remark(getOperation(), "proof")
        << (property + ": " + proof.getVerdict()).str()
        << remark::metric("property", property)
        << remark::metric("verdict", proof.getVerdict());
    // A later property may still give a counterexample, which says more.
    if (refusesGaps && proof.hasUncheckedClaim())
      signalPassFailure();
    return !proof.hasFailed();
  }
};
} // namespace
