//===- StageOps.td - Primitives on stages ------------------*- tablegen -*-===//

#ifndef SELVAGE_SCHED_STAGE_OPS
#define SELVAGE_SCHED_STAGE_OPS

include "selvage/Dialect/Loop/IR/LoopBase.td"
include "selvage/Dialect/Sched/IR/SchedBase.td"

def Sched_CacheReadOp : Sched_Op<"cache_read"> {
  let summary = "Read an input through a copy";
  let description = [{
    Gives a new stage that copies the input into a buffer in that scope, which
    the stage then reads. The copy has one loop for each dimension of the
    operand. It is usually moved next with `compute_at`, and the buffer then
    shrinks to the tile.

    All that the stages after `for` read of the same buffer comes from the copy
    too. A table that the body gathers from is numbered after the last input.

    Refuses an input that the stage does not read from memory, or that is
    written before the last of these reads; a listed stage that does not read
    it; and a scope that `sched.set_scope` would refuse.

        %tile = sched.cache_read %c input 0 in shared for %d, %e
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$input, Loop_Scope:$scope,
                       Variadic<Sched_Stage>:$readers);
  let results = (outs Sched_Stage:$copy);
  let assemblyFormat = [{
    $stage `input` $input `in` $scope (`for` $readers^)? attr-dict
  }];
}

def Sched_CacheWriteOp : Sched_Op<"cache_write"> {
  let summary = "Write an output through a copy";
  let description = [{
    The stage keeps its handle and loops, and writes a buffer in that scope. The
    result is a new stage that copies the buffer out, and is usually moved next
    with `reverse_compute_at`. Old contents that the stage reads are copied in.

    Refuses a stage that reaches its output through two views; an update in
    place that already shares loops with another stage; and a scope that
    `sched.set_scope` would refuse.

        %out = sched.cache_write %c output 0 in local
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$output, Loop_Scope:$scope);
  let results = (outs Sched_Stage:$copy);
  let assemblyFormat = "$stage `output` $output `in` $scope attr-dict";
}

def Sched_SetScopeOp : Sched_Op<"set_scope"> {
  let summary = "Choose where an intermediate lives";
  let description = [{
    On the GPU, `local` is one buffer for each thread, `shared` one for each
    block, and `global` one for each call. On the CPU, the first two are private
    to the enclosing iteration. Without this op, an intermediate takes the
    narrowest scope that serves its writers and readers. Barriers are inserted
    where they are needed.

    Refuses any scope but `global` for a result or an argument, which needs
    `cache_write`. On the GPU it also refuses a `local` element that another
    thread reads; a `shared` one that another block reads; either across
    kernels, or with no static bound on its size; and more memory than the
    target has.

        sched.set_scope %b output 0 in shared
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$output, Loop_Scope:$scope);
  let assemblyFormat = "$stage `output` $output `in` $scope attr-dict";
}

class Sched_MoveOp<string mnemonic> : Sched_Op<mnemonic> {
  let arguments = (ins Sched_Stage:$stage, Sched_Loop:$loop);
  let assemblyFormat = "$stage `under` $loop attr-dict";
}

def Sched_ComputeAtOp : Sched_MoveOp<"compute_at"> {
  let summary = "Move a producer into a consumer's loop";
  let description = [{
    The stage gets one new loop for each axis, over a bounding box of what one
    iteration reads. If `C[i] = B[i] + B[i + 2]` is split by 8, each iteration
    of the outer loop computes 10 elements of B. The buffer shrinks to match,
    unless it is a result or is read later. The handles of the stage's old loops
    are used up.

    A `shared` stage under thread loops covers what all those threads need.
    Binding its own loops to the same axes makes a cooperative fetch.

    Refuses a loop that holds no consumer; a consumer outside it that would run
    first; a result, or what a later stage reads, that might be left partly
    computed; an input that is overwritten in between; an update in place that
    would run twice; and a stage whose own loops were scheduled, or hold another
    stage.

        sched.compute_at %b under %io
  }];
}

def Sched_ReverseComputeAtOp : Sched_MoveOp<"reverse_compute_at"> {
  let summary = "Move a consumer into a producer's loop";
  let description = [{
    The stage gets one new loop for each axis, over the points whose inputs one
    iteration produces. If that computes 4 elements of B, then `C[i] = f(B[i])`
    runs for those 4. Where the points are no box, as under a tile of a fused
    loop, it gets a copy of the producer's inner loops instead. The handles of
    its old loops are used up.

    Refuses a loop that holds no producer, or is at or inside one that the
    producer reduces over; a consumer that needs elements of another iteration,
    as a stencil does; a pad or a gather; and a stage whose own loops were
    scheduled, or hold another stage.

        sched.reverse_compute_at %out under %jo
  }];
}

class Sched_InlineOp<string mnemonic, string what> : Sched_Op<mnemonic> {
  let summary = what;
  let arguments = (ins Sched_Stage:$stage);
  let assemblyFormat = "$stage attr-dict";
}

def Sched_ComputeInlineOp
    : Sched_InlineOp<"compute_inline", "Fold a stage into its consumers"> {
  let description = [{
    Each load of the stage's output becomes a copy of its body. With
    `B[i] = -A[i]`, `B[i] + B[i + 2]` becomes `-A[i] + -A[i + 2]`. The stage is
    removed and its handles are used up, unless it computes a result.

    In the consumer, the producer's first input takes the number of the input
    that it replaces, and its others follow the last.

    Refuses a reduction; a stage whose loops were scheduled, or that writes only
    part of what is read; an input that changes before the consumer runs; and a
    result with no consumer.

        sched.compute_inline %b
  }];
}

def Sched_ReverseComputeInlineOp
    : Sched_InlineOp<"reverse_compute_inline", "Fold a stage into its producer"> {
  let description = [{
    Appends the stage's body to its producer's. With `B[i] = -A[i]` and
    `C[i] = exp(B[i])`, stage B computes `C[i] = exp(-A[i])`. The producer keeps
    its name and loops, and still stores what others read. The consumer's
    handles are used up.

    Refuses a reduction on either side, though a `cache_write` copy of one will
    do; a consumer whose loops were scheduled; and one that reads several
    elements, or one element at several points.

        sched.reverse_compute_inline %c
  }];
}

def Sched_PermuteOp : Sched_Op<"permute"> {
  let summary = "Put a stage's axes, and its intermediates, in another order";
  let description = [{
    New axis k is the old one at position k of the list, so `[0, 2, 3, 1]` turns
    NCHW into NHWC. The stage gets new loops in that order. The dimensions of
    each intermediate that it writes follow their axes, for all its readers. A
    result or an argument keeps its layout.

    Refuses a list that does not name each axis once; a stage that was moved or
    scheduled; iterations that may depend on each other; and a new order of the
    reduction axes, where the result depends on it.

        sched.permute %conv [0, 2, 3, 1, 5, 6, 4]
  }];
  let arguments = (ins Sched_Stage:$stage, DenseI64ArrayAttr:$order);
  let assemblyFormat = "$stage $order attr-dict";
}

def Sched_CoalesceOp : Sched_Op<"coalesce"> {
  let summary = "Make stages one fusion group, over the fewest axes";
  let description = [{
    Drops the axes of one iteration and the outputs that nothing reads, and
    joins neighbouring axes that every access of these stages indexes as one. A
    row sum over 1 x 8 x 77 x 384 becomes one over 616 x 384. Each stage gets
    new loops. This concerns axes, and not the coalescing of memory accesses.

    The `compute_inline`, `permute` and `coalesce` ops that open a schedule, up
    to the last `coalesce`, apply before the function is cut into groups.

    Refuses a stage that is named twice, or was moved or scheduled; and a body
    that holds a loop or a buffer, or moves several elements at once.

        sched.coalesce %max, %exp, %sum, %out
  }];
  let arguments = (ins Variadic<Sched_Stage>:$stages);
  let assemblyFormat = "$stages attr-dict";
}

def Sched_RFactorOp : Sched_Op<"rfactor"> {
  let summary = "Keep a partial result for each iteration of a reduction loop";
  let description = [{
    The new stage takes over the loops and their handles, and no longer reduces
    over this one, which can then go on blocks, as in split-K. The original
    keeps its name and init, and merges the partial results in fresh loops: its
    output axes, then the partials. For a sum over 4 x 8, the outer loop gives 4
    partial sums of 8 terms, and a sum of those 4.

    Refuses a loop that no stage, or several, reduce over; a reduction loop that
    was fused with an output loop, or whose extent depends on another loop; and
    an unknown reduction.

        %partial = sched.rfactor %ko
  }];
  let arguments = (ins Sched_Loop:$loop);
  let results = (outs Sched_Stage:$partial);
  let assemblyFormat = "$loop attr-dict";
}

def Sched_DecomposeReductionOp : Sched_Op<"decompose_reduction"> {
  let summary = "Make a reduction's init a stage of its own";
  let description = [{
    The new stage runs just before the loop, in a copy of the output loops from
    that one inward. Its loops take the marks of those that they copy. This is
    needed only to schedule the init separately.

    Refuses a stage with no init; a loop that is not around the stage, or is
    inside one that it reduces over; tiles in that loop that overlap; and an
    init that would move before a stage that it depends on.

        %init = sched.decompose_reduction %c before %ko
  }];
  let arguments = (ins Sched_Stage:$stage, Sched_Loop:$loop);
  let results = (outs Sched_Stage:$init);
  let assemblyFormat = "$stage `before` $loop attr-dict";
}

#endif // SELVAGE_SCHED_STAGE_OPS
