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
    Takes a stage that adds a product of two operands to one output, such as a
    batched or transposed GEMM or a convolution. Fuses its axes by kind into
    batch, M, N and K. `tiles` gives the tile's M, N and K.

    Gives four stages. The first two copy the operands into matrices, padded
    with zeros to whole tiles. The third multiplies those, and needs no guard.
    The fourth takes the stage's name, and adds the part of the product that is
    no padding to its init. The old stage's handle is used up.

    Left where they are, the copies repack the operands in global memory. Moved
    into the product's loops, they pad one tile at a time.

    Refuses any other stage; one that was moved or scheduled; an extent that is
    read from memory; and a tile side outside 1 to 2^20.

        %lhs, %rhs, %product, %out = sched.as_matmul %c tiles 128, 128, 32
  }];
}

def Sched_AsBatchMatmulOp : Sched_MatmulOp<"as_batch_matmul"> {
  let summary = "Restate a convolution as a matmul for each row of its image";
  let description = [{
    As `sched.as_matmul`, but an axis of M or N joins the batch if a later one
    of its kind has a run-time extent. A convolution over an image of run-time
    width is then one GEMM for each row, and no element divides by that width to
    find its pixel.

    Refuses what `sched.as_matmul` does.

        %lhs, %rhs, %product, %out = sched.as_batch_matmul %c tiles 64, 64, 32
  }];
}

def Sched_TensorizeOp : Sched_Op<"tensorize"> {
  let summary = "Run a tile of a matmul on one warp's tensor cores";
  let description = [{
    Replaces the M, N and K loops of a sum of products, listed in that order,
    and uses up their handles. The result is a loop over the warp's 32 lanes,
    bound to `thread_x`, in which each lane computes the outputs that `mma.sync`
    leaves in its registers. The stage stays scalar while the schedule runs, so
    `reverse_compute_at` under that loop stores those outputs. Warps go on
    `thread_y` and `thread_z`.

    Operands are `f16` or `bf16` summed in `f32`, or `i8` summed in `i32`. M, N
    and K are multiples of 16, and K of 32 for `i8`. M * N is at most 8192, and
    K at most 1024.

    Refuses other types or extents; loops that are marked, or are not the
    innermost three of one stage; a tile that a guard cuts, which `as_matmul`
    avoids; an operand that is not read as it is from shared or global memory; a
    later change to the tile's loops; a `thread_x` of more than 32 elsewhere in
    the kernel; and the CPU.

        %lane = sched.tensorize %i, %j, %k
  }];
  let arguments = (ins Sched_Loop:$rows, Sched_Loop:$columns, Sched_Loop:$depth);
  let results = (outs Sched_Loop:$lane);
  let assemblyFormat = "$rows `,` $columns `,` $depth attr-dict";
}

def Sched_TensorizeGroupOp : Sched_Op<"tensorize_group"> {
  let summary = "Run a tile of a matmul on a warp group's tensor cores";
  let description = [{
    As `sched.tensorize`, for the `wgmma` of `sm_90`. The result is a loop over
    the group's 128 threads, bound to `thread_x`. Groups go on `thread_y`. The
    tile must lie directly in a loop that `sched.specialize` marks, and both
    operands must be fetched to shared memory under that loop.

    M is a multiple of 64, N one of 8 (of 16 for `i8`) up to 256, and K one of
    32 bytes. M * N is at most 24576. Only 16-bit operands may lie with M or N
    innermost; `transform_layout` turns the others.

    `inexact` also takes `f32`, of which TF32 keeps 10 bits of each fraction, and
    `f8E4M3FN` and `f8E5M2`, whose sums the hardware keeps to about 13 bits. The
    result may then differ from the source's by that much.

    Refuses what `sched.tensorize` does, with these limits in place of its own;
    and a tile whose loop is not specialized.

        %thread = sched.tensorize_group %i, %j, %k
  }];
  let arguments = (ins Sched_Loop:$rows, Sched_Loop:$columns, Sched_Loop:$depth,
                       UnitAttr:$inexact);
  let results = (outs Sched_Loop:$thread);
  let assemblyFormat = "$rows `,` $columns `,` $depth (`inexact` $inexact^)? attr-dict";
}

def Sched_SpecializeOp : Sched_Op<"specialize"> {
  let summary = "Give a loop's fetches a producer warp group";
  let description = [{
    As `sched.pipeline`, but one more warp group runs the fetches, up to `depth`
    iterations ahead, and mbarriers pass each slot to and fro. The ring goes on
    through the loops further out, so a persistent block fetches for its next
    tile while it stores the last.

    The loop holds one tile of `sched.tensorize_group`, and the fetches of its
    operands, which bind only `thread_x`. Their buffers are swizzled, and take no
    `storage_align`. A fetch becomes a TMA copy where it is proved to move a box
    of aligned rows, padded with zeros. The producer runs any other as it is.

    Refuses what `sched.pipeline` does; any other loop; a second one in a kernel;
    and a GPU but `sm_90`.

        sched.specialize %k_outer depth 4
  }];
  let arguments = (ins Sched_Loop:$loop, I64Attr:$depth);
  let assemblyFormat = "$loop `depth` $depth attr-dict";
}

def Sched_PipelineOp : Sched_Op<"pipeline"> {
  let summary = "Prefetch a loop's shared buffers some iterations ahead";
  let description = [{
    Software pipelining with `depth` pipeline stages. Each shared buffer that is
    computed under the loop gets `depth` slots, and is filled `depth - 1`
    iterations ahead. A copy of 4, 8 or 16 aligned bytes from global memory
    becomes a `cp.async`, and any other fetch runs ahead through registers. A
    stage that reads what the loop writes stays in its iteration.

    Refuses a depth outside 2 to 16; a marked loop; one with nothing to fetch
    ahead, or whose iterations differ among threads; more shared memory than the
    target has; and the CPU.

        sched.pipeline %k_outer depth 3
  }];
  let arguments = (ins Sched_Loop:$loop, I64Attr:$depth);
  let assemblyFormat = "$loop `depth` $depth attr-dict";
}

#endif // SELVAGE_SCHED_MATRIX_OPS
