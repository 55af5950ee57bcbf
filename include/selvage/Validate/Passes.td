//===- Passes.td - Proving a function against its source ---*- tablegen -*-===//

#ifndef SELVAGE_VALIDATE_PASSES
#define SELVAGE_VALIDATE_PASSES

include "mlir/Pass/PassBase.td"

def CheckDomainsPass : Pass<"loop-check-domains", "::mlir::func::FuncOp"> {
  let summary = "Hold loop IR to the domains of its own stages";
  let description = [{
    For loop IR that was written by hand, and so has no other source. Proves
    that the loops and guards reach each point of a stage, each term of a
    reduction once, and that every element of a result, and every one that a
    stage reads, was written. Anything else is an error.
  }];
}

def RecordSourcePass : Pass<"loop-record-source", "::mlir::ModuleOp"> {
  let summary = "Keep a copy of each function for loop-validate";
  let description = [{
    Copies each function of loop IR into a nested module `@loop.source`, which
    other passes leave alone. Run it before `sched-apply`.
  }];
}

def ValidatePass : Pass<"loop-validate", "::mlir::ModuleOp"> {
  let summary = "Prove each function against its source";
  let description = [{
    Proves, for all sizes, that each function gives what its namesake in the
    nested module `@loop.source` does, and erases that module. Every element of
    every result is written with its own value, each term of a reduction counts
    once, and each read sees what the source's read sees. Anything else is an
    error.

    It reads stages, so it runs before `loop-tensorize` and
    `loop-inline-stages`, and best just after `loop-lower-reductions`.
  }];
}

#endif // SELVAGE_VALIDATE_PASSES
