//===- Passes.td - The passes on loop IR -------------------*- tablegen -*-===//

#ifndef SELVAGE_LOOP_PASSES
#define SELVAGE_LOOP_PASSES

include "mlir/Pass/PassBase.td"

class LoopPass<string flag> : Pass<flag, "::mlir::func::FuncOp">;

def ChooseFmasPass : LoopPass<"loop-choose-fmas"> {
  let summary = "Flag the products that may fuse with their sums";
  let description = [{
    Flags `contract` each `arith.mulf` that one sum alone reads, directly or
    through a temporary, and takes that flag from every other. It must run before
    a schedule has copied anything.
  }];
}

def FormFmasPass : LoopPass<"loop-form-fmas"> {
  let summary = "Fuse flagged products with their sums";
  let description = [{
    Replaces each sum that reads a product flagged `contract` by a `math.fma`,
    unless the product is also stored. No product keeps the flag.
  }];
  let options = [
    Option<"narrowestBits", "narrowest-bits", "unsigned", "16",
           "The narrowest float that the target fuses, or 0 for none">];
  let dependentDialects = ["::mlir::math::MathDialect"];
}

def SkipEmptyNestsPass : LoopPass<"loop-skip-empty-nests"> {
  let summary = "Test before a nest that its extents are positive";
  let description = [{
    Puts a nest that has nothing to do where some `max(x, 0)` is 0 under a test
    of `x`, and writes `x` for that maximum inside it.
  }];
}

def BoundSegmentsPass : LoopPass<"loop-bound-segments"> {
  let summary = "Read a segment's bounds once, and guard its stage by them";
  let description = [{
    A stage that reduces a jagged loop updates its outputs under a mask, whose
    bounds it reads from memory. This moves those reads, with their check, out
    of each loop that does not change them, and makes the mask a guard that
    `loop-partition` can turn into loop bounds. Inits must be lowered already.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def FormKernelsPass : LoopPass<"loop-form-kernels"> {
  let summary = "Turn each outermost nest into a kernel";
  let description = [{
    The kernel's ids replace the bound loops, and each axis is as long as its
    longest loop. A stage that omits an axis runs at id 0 if others can see what
    it writes, and at every id otherwise. Loads outside the nests, and the
    preconditions on them, move into the kernels that follow.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def PipelinePass : LoopPass<"loop-pipeline"> {
  let summary = "Fetch shared buffers ahead of the iteration that reads them";
  let description = [{
    In a kernel's loop that is marked `loop.pipeline = N`, the nests that fill
    shared buffers run N - 1 iterations ahead, behind one barrier for each
    iteration. Such a buffer's first index is the iteration modulo N. It gets a
    `loop.ring`, and the loop gets a `loop.commit_copies` and a
    `loop.wait_copies`.
  }];
}

def ExposeCopiesPass : LoopPass<"loop-expose-copies"> {
  let summary = "Make the copies into a ring asynchronous";
  let description = [{
    Replaces a store to a `loop.ring` of 4, 8 or 16 aligned bytes from global
    memory by a `loop.async_copy`, and the zeros that pad it by a
    `loop.async_fill`. Erases the rings.
  }];
}

def SpecializePass : LoopPass<"loop-specialize"> {
  let summary = "Give marked loops a ring, TMA copies and wgmma";
  let description = [{
    Makes each iteration of a loop that is marked `loop.specialize` one round of
    a `loop.mbarriers`. A fetch that is proved to copy a box becomes a
    `loop.tensor_copy`, and the stage marked `loop.tensorize_group` becomes
    `loop.wgmma`, once it is proved that they compute the same.
  }];
}

def TensorizePass : LoopPass<"loop-tensorize"> {
  let summary = "Run marked sums of products on tensor cores";
  let description = [{
    Replaces the five innermost loops of a stage that is marked `loop.tensorize`
    by `loop.mma`, once it has proved that they compute the same. Operands in
    aligned rows of shared memory are read through `loop.spread_matrix`.
  }];
  let dependentDialects = ["::mlir::vector::VectorDialect"];
}

def InsertBoundChecksPass : LoopPass<"loop-insert-bound-checks"> {
  let summary = "Guard each stage by its domain";
  let description = [{
    Wraps a stage, init included, in a `loop.if` on those conditions of its
    domain that follow neither from the loops around it nor from each other.
  }];
}

def PartitionPass : LoopPass<"loop-partition"> {
  let summary = "Split loops into a guard-free body, a head and a tail";
  let description = [{
    A guard around the whole body of a serial loop becomes its bounds. Any other
    serial loop is split where its guards stop holding for every inner iteration
    and every thread. Blocks and parallel loops get a uniform branch instead.
    Vectorized and unrolled loops keep their extents. A body that unrolls to
    hundreds of ops is not copied for guards that are a small share of its work.
    On the CPU, a serial loop also loses the iterations in which no guard can
    hold.
  }];
  let options = [
    Option<"maxGrowth", "max-growth", "unsigned", "8",
           "The factor by which a nest may grow">];
}

def SimplifyPass : LoopPass<"loop-simplify"> {
  let summary = "Apply what is known about indices";
  let description = [{
    Simplifies indices and bounds, resolves the branches that are decided, and
    removes loops of one iteration or none.
  }];
}

def UnrollPass : LoopPass<"loop-unroll"> {
  let summary = "Unroll the loops that are marked for it";
  let description = [{
    Unrolls `unroll` and `vthread` loops, and `vectorize` loops that are left. A
    loop that would exceed 8192 ops, or has no static bound, becomes serial.
  }];
}

def LowerReductionsPass : LoopPass<"loop-lower-reductions"> {
  let summary = "Hoist inits, and merge reductions across threads";
  let description = [{
    Turns each init into a stage of its own, before the outermost loop that
    reduces, and keeps accumulators in `local` buffers where they are few. A
    reduction over thread ids is merged by `gpu.shuffle`, and across warps
    through shared memory. The stages that it makes or changes are guarded.
    On the GPU, kernels must have been formed.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::gpu::GPUDialect",
                           "::mlir::vector::VectorDialect"];
}

def InsertBarriersPass : LoopPass<"loop-insert-barriers"> {
  let summary = "Separate the conflicting accesses of a block's threads";
  let description = [{
    Adds a `gpu.barrier` wherever two threads of a block may touch one element
    of a shared or global buffer, one of them writing, with no barrier between.
    That includes different iterations of a loop. It is an error if not all
    threads would reach the barrier. Races that no barrier can order, such as
    those within one iteration of a stage, are left to `loop-verify-safety`.
  }];
  let dependentDialects = ["::mlir::gpu::GPUDialect"];
}

def InlineStagesPass : LoopPass<"loop-inline-stages"> {
  let summary = "Replace stages by their bodies";
  let description = [{
    Leaves a `loop.step` in each stage's place, and a `loop.domain` in front of
    its nest, for the safety proof. Guards must be in place, and inits lowered.
    The iterations of a stage `B` must follow those of an earlier stage
    `B.init`.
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
  let summary = "Run all iterations of each `vectorize` loop at once";
  let description = [{
    Full vectors take vector code, and shorter ones a scalar loop. Iterations
    that depend on one another keep their order. On the GPU each access is cut
    into the widest pieces that are proved or tested to be aligned. Work never
    moves between threads. A loop that holds a barrier or a shuffle is left
    alone.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::LLVM::LLVMDialect",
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
  let options = [
    Option<"emptyFunctions", "empty-functions", "bool", "false",
           "Also pack the arguments of functions that compute nothing">];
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

def RemarkKernelsPass : LoopPass<"loop-remark-kernels"> {
  let summary = "Report launches, preconditions and scalar accesses";
  let description = [{
    Changes nothing. Like the other passes, it reports through MLIR's remarks,
    which `--remarks-filter=selvage` shows.
  }];
}

#endif // SELVAGE_LOOP_PASSES
