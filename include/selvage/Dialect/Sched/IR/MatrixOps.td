//===- MatrixOps.td - Primitives for matrix products -------*- tablegen -*-===//

#ifndef SELVAGE_SCHED_MATRIX_OPS
#define SELVAGE_SCHED_MATRIX_OPS

include "selvage/Dialect/Sched/IR/SchedBase.td"

class Sched_MatmulOp<string mnemonic> : Sched_Op<mnemonic> {
  let arguments = (ins Sched_Stage:$stage, I64Attr:$rows, I64Attr:$columns,
                       I64Attr:$depth);
  let results = (outs Sched_Stage:$lhs, Sched_Stage:$rhs, Sched_Stage:$product,
                      Sched_Stage:$output);
  let assemblyFormat = "$stage `tiles` $rows `,` $columns `,` $depth attr-dict";
}

def Sched_AsMatmulOp : Sched_MatmulOp<"as_matmul"> {
  let summary = "Restate a sum of products as a matmul of whole tiles";
  let description = [{
    Gives four stages. The first two copy the factors into matrices, filled up
    with zeros to multiples of the tile's rows, columns and depth. The third
    multiplies those. The fourth takes the stage's name, and adds the part of
    the product that is no padding to its init.

        %lhs, %rhs, %product, %out = sched.as_matmul %c tiles 128, 128, 32
  }];
}

def Sched_AsBatchMatmulOp : Sched_MatmulOp<"as_batch_matmul"> {
  let summary = "Restate a convolution as a matmul for each row of its image";
  let description = [{
    As `sched.as_matmul`, but an axis of the rows or the columns joins the batch
    if a later one of its kind has a run-time extent. No element of a tile then
    divides by that extent to find its pixel.

        %lhs, %rhs, %product, %out = sched.as_batch_matmul %c tiles 64, 64, 32
  }];
}

def Sched_TensorizeOp : Sched_Op<"tensorize"> {
  let summary = "Run a tile of a matmul on one warp's tensor cores";
  let description = [{
    Replaces the three innermost loops of a sum of products. The result is a
    loop over the warp's 32 lanes, bound to `thread_x`, in each step of which a
    lane computes the outputs that `mma.sync` leaves in its registers.

        %lane = sched.tensorize %i, %j, %k
  }];
  let arguments = (ins Sched_Loop:$rows, Sched_Loop:$columns, Sched_Loop:$depth);
  let results = (outs Sched_Loop:$lane);
  let assemblyFormat = "$rows `,` $columns `,` $depth attr-dict";
}

def Sched_PipelineOp : Sched_Op<"pipeline"> {
  let summary = "Fill a loop's shared buffers ahead of the step that reads them";
  let description = [{
    Each shared buffer that is computed under the loop gets `depth` slots, and
    is filled `depth - 1` steps ahead. Aligned copies from global memory become
    `cp.async`.

        sched.pipeline %k_outer depth 3
  }];
  let arguments = (ins Sched_Loop:$loop, I64Attr:$depth);
  let assemblyFormat = "$loop `depth` $depth attr-dict";
}

#endif // SELVAGE_SCHED_MATRIX_OPS
