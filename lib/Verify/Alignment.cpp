//===- Alignment.cpp - Every access has the alignment that it claims ------===//
//
// Nothing is assumed of an argument's address but what a branch or a
// precondition tests.
//
// For floats under a test of `address(a) mod 4 == 0`, `a[4 * t] align 16` is
// proved. `a[4 * t + 1] align 16` is refuted: it lies 4 bytes past a boundary.
//
//===----------------------------------------------------------------------===//

#include "Counterexample.h"
#include "Proof.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

static void refute(const Access &access, int64_t claim,
                   const Counterexample &example, Proof &proof) {
  Expr bytes = getScalarBytes(access.type);
  InFlightDiagnostic error = proof.refute(access.op);
  error << "misaligned: " << describe(access) << " claims " << claim
        << " bytes, but element " << example.format(access.indices) << " lies "
        << example.format(mod(access.getAddress() * bytes, claim))
        << " bytes past such a boundary";
  error.attachNote() << "when '" << getDisplayName(access.buffer) << "' starts "
                     << example.format(
                            mod(Expr::address(access.buffer) * bytes, claim))
                     << " bytes past one";
  example.noteExecution(error, access.op);
}

static void proveClaim(const Access &access, Proof &proof) {
  auto op = cast<MemoryAccessOp>(access.op);
  int64_t claim = access.getClaimedAlignment();
  int64_t scalarBytes = getScalarBytes(access.type);
  if (claim <= scalarBytes)
    return;
  const Facts &facts = proof.getFacts(op);
  int64_t proved = access.getProvedAlignment(facts);
  if (proved >= claim)
    return;

  // Congruences do not see an alignment that follows from ranges.
  Expr misalignment = mod(access.getAddress(), claim / scalarBytes);
  if (holds(facts, Condition::le(misalignment, 0)))
    return;
  if (auto example =
          proof.findExample(facts, Condition::gt(misalignment, 0), access.op))
    return refute(access, claim, *example, proof);
  proof.reportUnproved(
      op, describe(access) + " is aligned to " + Twine(claim) + " bytes",
      explainUnproved(access.op), "it is split into accesses that are aligned");
  op.setAlign(proved);
}

void safety::proveAlignment(Operation *function, Proof &proof) {
  for (const Access &access : collectAccesses(function)) {
    if (proof.hasFailed())
      return;
    proveClaim(access, proof);
  }
}
