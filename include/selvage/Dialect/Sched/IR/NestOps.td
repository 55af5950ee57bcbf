//===- NestOps.td - Primitives on loops --------------------*- tablegen -*-===//

#ifndef SELVAGE_SCHED_NEST_OPS
#define SELVAGE_SCHED_NEST_OPS

include "selvage/Dialect/Loop/IR/LoopBase.td"
include "selvage/Dialect/Sched/IR/SchedBase.td"

def Sched_SplitOp : Sched_Op<"split"> {
  let summary = "Divide a loop into nested loops";
  let description = [{
    `by` gives the steps of the inner loops, and `into` those of the outer ones.
    One more loop takes the rest. The old loop's handle is used up.

    Steps past the end are skipped, unless `tail` says otherwise: `shift_inward`
    moves the last tile back, and `round_up` computes them into a larger buffer.

    `aligned to` starts the loop a few steps early, so that each tile of the last
    factor begins at an aligned address of a stage's operand. How early is
    worked out at run time. A cache has the address of what it copies.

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

        %f = sched.fuse %i, %j
  }];
  let arguments = (ins Variadic<Sched_Loop>:$loops);
  let results = (outs Sched_Loop:$fused);
  let assemblyFormat = "$loops attr-dict";
}

def Sched_ReorderOp : Sched_Op<"reorder"> {
  let summary = "Change the order of nested loops";
  let description = [{
    The loops take this order, in the places that they held.

        sched.reorder %io, %jo, %ii, %ji
  }];
  let arguments = (ins Variadic<Sched_Loop>:$loops);
  let assemblyFormat = "$loops attr-dict";
}

def Sched_MergeOp : Sched_Op<"merge"> {
  let summary = "Run sibling loops as one";
  let description = [{
    The result is as long as the longest of them. Their handles are used up.

        %i = sched.merge %b_i, %c_i
  }];
  let arguments = (ins Variadic<Sched_Loop>:$loops);
  let results = (outs Sched_Loop:$merged);
  let assemblyFormat = "$loops attr-dict";
}

def Sched_PartitionOp : Sched_Op<"partition"> {
  let summary = "Cut a loop into consecutive loops";
  let description = [{
    Each point starts a new piece, and a negative one counts from the end. The
    old loop's handle is used up. Stage `B` stays in the first piece, and its
    copies in the others are `B.1`, `B.2` and so on.

        %head, %body, %tail = sched.partition %i at 1, -1
  }];
  let arguments = (ins Sched_Loop:$loop, DenseI64ArrayAttr:$points);
  let results = (outs Variadic<Sched_Loop>:$pieces);
  let assemblyFormat = [{
    $loop `at` custom<Cuts>($points, type($pieces)) attr-dict
  }];
}

def Sched_AddUnitLoopOp : Sched_Op<"add_unit_loop"> {
  let summary = "Put a loop of one step around a stage's own loops";
  let description = [{
    It gives a stage with no output loop, such as a full reduction, one to bind,
    to merge, or to compute others under.

        %once = sched.add_unit_loop %s
  }];
  let arguments = (ins Sched_Stage:$stage);
  let results = (outs Sched_Loop:$loop);
  let assemblyFormat = "$stage attr-dict";
}

def Sched_BindOp : Sched_Op<"bind"> {
  let summary = "Run a loop's steps on blocks, threads or virtual threads";
  let description = [{
    A reduction loop on threads is a reduction across them.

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
    : Sched_MarkOp<"vectorize", "Run a loop's steps as the lanes of vectors">;
def Sched_UnrollOp
    : Sched_MarkOp<"unroll", "Write out each step of a loop">;
def Sched_ParallelOp
    : Sched_MarkOp<"parallel", "Share a loop's steps among the CPU's threads">;

def Sched_AssumeOp : Sched_Op<"assume"> {
  let summary = "Bound a loop's run-time extent";
  let description = [{
    The bound becomes a precondition of the function.

        sched.assume %k max 4096
  }];
  let arguments = (ins Sched_Loop:$loop, I64Attr:$max);
  let assemblyFormat = "$loop `max` $max attr-dict";
}

#endif // SELVAGE_SCHED_NEST_OPS
