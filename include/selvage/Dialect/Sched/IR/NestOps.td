//===- NestOps.td - Primitives on loops --------------------*- tablegen -*-===//

#ifndef SELVAGE_SCHED_NEST_OPS
#define SELVAGE_SCHED_NEST_OPS

include "selvage/Dialect/Loop/IR/LoopBase.td"
include "selvage/Dialect/Sched/IR/SchedBase.td"

def Sched_SplitOp : Sched_Op<"split"> {
  let summary = "Divide a loop into nested loops";
  let description = [{
    `by` gives the extents of the inner loops, and `into` those of the outer
    ones. One more loop takes the rest, so 10 iterations `by 4` become 3 x 4.
    The results are outermost first, and the old loop's handle is used up.

    Iterations past the end are skipped, unless `tail` says otherwise:
    `shift_inward` moves the last tile back and computes some points again, and
    `round_up` computes the surplus into a larger buffer.

    `aligned to` starts the loop a few iterations early, so that each tile of
    the last factor begins at an aligned address of a stage's input or output.
    This peel offset is worked out at run time, and every iteration still runs
    once and in order. A cache has the misalignment of what it copies.

    Refuses a marked loop; a factor below 1, over 15 factors, or a product above
    2^31; `shift_inward` and `round_up` where an iteration cannot run twice, as
    in a reduction or an update in place; `round_up` for a loop of several
    stages, or one that writes a result or an argument; and `aligned to` with
    `into` or another tail, or for an operand that does not advance by a
    constant in the loop.

        %io, %ii = sched.split %i by 32
        %ro, %rt, %rv = sched.split %r by 256, 8 aligned to %sum input 0
        %jo, %jm, %ji = sched.split %j by 8, 4 tail shift_inward
        %ko, %ki = sched.split %k into 4
  }];
  let arguments = (ins Sched_Loop:$loop, DenseI64ArrayAttr:$factors,
                       UnitAttr:$into,
                       DefaultValuedAttr<Sched_Tail, "Tail::Guard">:$tail,
                       Optional<Sched_Stage>:$stage,
                       OptionalAttr<I64Attr>:$input,
                       OptionalAttr<I64Attr>:$output);
  let results = (outs Variadic<Sched_Loop>:$loops);
  let builders = [
    OpBuilder<(ins "::mlir::TypeRange":$types, "::mlir::Value":$loop,
                   "::llvm::ArrayRef<int64_t>":$factors, "bool":$into,
                   "Tail":$tail), [{
      build($_builder, $_state, types, loop, factors, into, tail, {}, {}, {});
    }]>];
  let assemblyFormat = [{
    $loop (`into` $into^) : (`by`)? custom<Cuts>($factors, type($loops))
    (`tail` $tail^)? (`aligned` `to` $stage^)? (`input` $input^)?
    (`output` $output^)? attr-dict
  }];
}

def Sched_FuseOp : Sched_Op<"fuse"> {
  let summary = "Turn directly nested loops into one";
  let description = [{
    The loops are listed from the outside in, and their handles are used up.
    `i in 3` and `j in 5` become `f in 15`, with `i = f floordiv 5` and
    `j = f mod 5`.

    Fusing an output loop with a reduction loop first makes the init a stage of
    its own. Such a loop may be split and unrolled, but its iterations cannot
    run concurrently.

    Refuses fewer than two loops; loops that are not directly nested, or have a
    stage between them; a marked loop; and an extent that depends on another of
    the loops.

        %f = sched.fuse %i, %j
  }];
  let arguments = (ins Variadic<Sched_Loop>:$loops);
  let results = (outs Sched_Loop:$fused);
  let assemblyFormat = "$loops attr-dict";
}

def Sched_ReorderOp : Sched_Op<"reorder"> {
  let summary = "Change the order of nested loops";
  let description = [{
    The listed loops take this order, outermost first, in the places that they
    held. Other loops stay where they are, and all handles stay valid.

    Refuses to reverse a dependence, or to reorder the terms of a body that is
    no known reduction. Also refuses loops that are listed twice, are not
    nested, or have a stage between them; an extent that would depend on an
    inner loop; and overlapping tiles inside a reduction loop.

        sched.reorder %io, %jo, %ii, %ji
  }];
  let arguments = (ins Variadic<Sched_Loop>:$loops);
  let assemblyFormat = "$loops attr-dict";
}

def Sched_MergeOp : Sched_Op<"merge"> {
  let summary = "Run sibling loops as one";
  let description = [{
    The result runs the bodies in program order, and is as long as the longest
    of the loops. Each stage keeps its own extent: of loops of 5 and 9, the
    first one's stages run only where `i < 5`. The old handles are used up.

    Refuses fewer than two loops; loops that are not siblings, so merge from the
    outside in; a marked loop; an extent that is not known before the first loop
    runs; and a reversed dependence, such as a read of an element before it is
    written.

        %i = sched.merge %b_i, %c_i
  }];
  let arguments = (ins Variadic<Sched_Loop>:$loops);
  let results = (outs Sched_Loop:$merged);
  let assemblyFormat = "$loops attr-dict";
}

def Sched_PartitionOp : Sched_Op<"partition"> {
  let summary = "Cut a loop into consecutive loops";
  let description = [{
    Each point starts a new piece, and a negative one counts from the end: the
    example cuts 10 iterations into 1, 8 and 1. A piece may be empty at run
    time, and loses the sides of a pad or a concatenation that it never takes.
    The old loop's handle is used up. Stage `B` stays in the first piece, and
    its copies in the others are `B.1`, `B.2` and so on.

    Refuses points that fall, or lie outside the loop; over 16 points; and a
    marked loop.

        %head, %body, %tail = sched.partition %i at 1, -1
  }];
  let arguments = (ins Sched_Loop:$loop, DenseI64ArrayAttr:$points);
  let results = (outs Variadic<Sched_Loop>:$pieces);
  let assemblyFormat = [{
    $loop `at` custom<Cuts>($points, type($pieces)) attr-dict
  }];
}

def Sched_AddUnitLoopOp : Sched_Op<"add_unit_loop"> {
  let summary = "Put a loop of extent 1 around a stage's own loops";
  let description = [{
    It gives a stage with no output loop, such as a full reduction, one to bind,
    to merge, or to compute others under. It takes any stage.

        %once = sched.add_unit_loop %s
  }];
  let arguments = (ins Sched_Stage:$stage);
  let results = (outs Sched_Loop:$loop);
  let assemblyFormat = "$stage attr-dict";
}

def Sched_BindOp : Sched_Op<"bind"> {
  let summary = "Run a loop on blocks, threads or virtual threads";
  let description = [{
    The axis is `block_x`, `thread_x`, their `y` and `z`, or `vthread`. Each
    outermost nest is one kernel. Loops of different extents may share an axis,
    and the surplus ids idle. A stage that has no loop on an axis runs at id 0
    of it, or at every id if it writes memory that is private there.

    A reduction loop on threads is a reduction across them, and each holds the
    result. Virtual threads are iterations that one thread runs in lockstep.

    Refuses the CPU; a loop that has another mark; iterations that may race; a
    reduction loop on blocks, which needs `rfactor`; an unknown reduction on
    threads; two nested loops of one stage on one axis, but for a cooperative
    fetch; a thread loop with no static bound, which `assume` can give; and more
    threads than a block has.

        sched.bind %io to block_x
  }];
  let arguments = (ins Sched_Loop:$loop, Loop_LoopKind:$axis);
  let assemblyFormat = "$loop `to` $axis attr-dict";
}

class Sched_MarkOp<string mnemonic, string what> : Sched_Op<mnemonic> {
  let summary = what;
  let arguments = (ins Sched_Loop:$loop);
  let assemblyFormat = "$loop attr-dict";
}

def Sched_VectorizeOp
    : Sched_MarkOp<"vectorize", "Run a loop's iterations as vector lanes"> {
  let description = [{
    The extent need not be a power of two, nor the loop the innermost. Each
    access gets the widest vector that is proved aligned. A reduction loop keeps
    one partial result in each lane.

    Refuses a loop that has another mark; an extent with no static bound, or
    above 1024; lanes that depend on each other; an unknown reduction; and over
    4096 copies of a stage, counted as for `sched.unroll`.

        sched.vectorize %ii
  }];
}

def Sched_UnrollOp
    : Sched_MarkOp<"unroll", "Unroll a loop completely"> {
  let description = [{
    Unrolls the whole loop; split it first to unroll by a factor. A run-time
    extent is unrolled to its static bound, with a guard on each copy.

    Refuses a loop that has another mark; an extent with no static bound; and
    over 4096 copies of a stage, from all the unrolled, vectorized and `vthread`
    loops around it together.

        sched.unroll %ki
  }];
}

def Sched_ParallelOp
    : Sched_MarkOp<"parallel", "Run a loop on the CPU's threads"> {
  let description = [{
    The iterations run in any order, so none may touch an element that another
    writes. A temporary that is computed under the loop is private to its
    iteration.

    Refuses the GPU; a loop that has another mark; iterations that may race; and
    a reduction loop, which needs `rfactor`.

        sched.parallel %io
  }];
}

def Sched_AssumeOp : Sched_Op<"assume"> {
  let summary = "Bound a loop's run-time extent";
  let description = [{
    The bound becomes a precondition of the function, and a call that exceeds it
    fails with an error. It serves the thread loops, vectors and buffers that
    need a static bound.

    Refuses a bound outside 0 to 2^40, or that can never hold; and an extent
    that depends on another loop, unless the bound is already proved.

        sched.assume %k max 4096
  }];
  let arguments = (ins Sched_Loop:$loop, I64Attr:$max);
  let assemblyFormat = "$loop `max` $max attr-dict";
}

#endif // SELVAGE_SCHED_NEST_OPS
