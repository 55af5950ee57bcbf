//===- Passes.td - The passes on loop IR -------------------*- tablegen -*-===//

#ifndef SELVAGE_LOOP_PASSES
#define SELVAGE_LOOP_PASSES

include "mlir/Pass/PassBase.td"

class LoopPass<string flag> : Pass<flag, "::mlir::func::FuncOp">;

def InlineStagesPass : LoopPass<"loop-inline-stages"> {
  let summary = "Replace stages by their bodies";
  let description = [{
    Leaves a `loop.step` in each stage's place, and a `loop.domain` in front of
    its nest, for the safety proof. Guards must be in place, and inits lowered.
    The steps of a stage `B` must follow those of an earlier stage `B.init`.
  }];
}

#endif // SELVAGE_LOOP_PASSES
