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

def VersionKernelsPass : LoopPass<"loop-version-kernels"> {
  let summary = "Copy nests under tests of their pointers and sizes";
  let description = [{
    Puts each outermost nest under `loop.if`s that the launcher takes. That
    gives at most three versions: aligned, general, and general with 64-bit
    indices. A test is made only where it widens an access or narrows the
    indices. For the GPU, before kernels are formed.
  }];
}

def VectorizePass : LoopPass<"loop-vectorize"> {
  let summary = "Run all steps of each `vectorize` loop at once";
  let description = [{
    Full vectors take vector code, and shorter ones a scalar loop. Steps that
    depend on one another keep their order. On the GPU each access is cut into
    the widest pieces that are proved or tested to be aligned. Work never moves
    between threads. A loop that holds a barrier or a shuffle is left alone.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::vector::VectorDialect"];
}

def LegalizeNarrowVectorsPass : LoopPass<"loop-legalize-narrow-vectors"> {
  let summary = "Pack buffers of vectors, and take char2 and char3 apart";
  let description = [{
    A buffer of vectors becomes one of scalars with a trailing dimension, which
    `loop.lanes` marks on arguments and results. Accesses are cut into pieces
    that touch no other byte. Ops on one lane, three lanes or two bytes become
    ops on scalars.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::vector::VectorDialect"];
}

def NarrowIndicesPass : LoopPass<"loop-narrow-indices"> {
  let summary = "Mark the kernels whose indices fit 32 bits";
  let description = [{
    Sets `index32` on each kernel for which it is proved, and clears it on the
    others. It makes no test of its own: `loop-version-kernels` does.
  }];
}

def VerifySafetyPass : LoopPass<"loop-verify-safety"> {
  let summary = "Prove a function safe for all sizes";
  let description = [{
    Proves, for all sizes that meet the preconditions, that accesses are in
    bounds and aligned as they claim, that threads do not race, that barriers
    and shuffles are reached together, that indices fit their integers, and that
    each `loop.domain` is covered exactly once.

    A counterexample is an error. A question that stays open is a warning, and
    the code is made safe where it can be: the access is checked at run time,
    or the claim of an alignment or of 32-bit indices is withdrawn.
  }];
  let options = [
    Option<"requireProof", "require-proof", "bool", "false",
           "Make a question that stays open an error">];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

#endif // SELVAGE_LOOP_PASSES
