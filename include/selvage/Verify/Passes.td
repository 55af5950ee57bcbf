//===- Passes.td - The proof -------------------------------*- tablegen -*-===//

#ifndef SELVAGE_VERIFY_PASSES
#define SELVAGE_VERIFY_PASSES

include "mlir/Pass/PassBase.td"

def VerifySafetyPass : Pass<"loop-verify-safety", "::mlir::func::FuncOp"> {
  let summary = "Prove a function safe for all sizes";
  let description = [{
    Proves, for all sizes that meet the preconditions, that accesses are in
    bounds and aligned as they claim, that threads do not race, that barriers
    and shuffles are reached together, that indices fit their integers, and that
    each `loop.domain` is covered exactly once.

    A counterexample is an error, and so are unproved races, collectives and
    coverage. Anything else that is unproved is a warning, and the code is made
    safe where it can be: the access is checked at run time, or the claim of an
    alignment or of 32-bit indices is withdrawn.
  }];
  let options = [
    Option<"requireProof", "require-proof", "bool", "false",
           "Make every unproved property an error">];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

#endif // SELVAGE_VERIFY_PASSES
