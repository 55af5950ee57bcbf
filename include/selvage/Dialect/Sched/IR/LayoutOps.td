//===- LayoutOps.td - Primitives on storage ----------------*- tablegen -*-===//

#ifndef SELVAGE_SCHED_LAYOUT_OPS
#define SELVAGE_SCHED_LAYOUT_OPS

include "mlir/IR/BuiltinAttributes.td"
include "selvage/Dialect/Sched/IR/SchedBase.td"

def Sched_StorageAlignOp : Sched_Op<"storage_align"> {
  let summary = "Pad an intermediate's rows";
  let description = [{
    The stride of dimension `dim` of the stage's output becomes `offset` more
    than a multiple of `factor`. The example stores a 32 x 32 tile as 32 x 33,
    which avoids bank conflicts down a column. It applies to the buffer as it is
    stored: after it has shrunk to a tile, and after any `transform_layout`.

    Refuses a result or an argument; the last dimension, or one that is already
    aligned; a factor outside 1 to 2^20; and an offset outside `[0, factor)`.

        sched.storage_align %tile output 0 dim 0 factor 32 offset 1
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$output, I64Attr:$dim,
                       I64Attr:$factor, I64Attr:$offset);
  let assemblyFormat = [{
    $stage `output` $output `dim` $dim `factor` $factor `offset` $offset
    attr-dict
  }];
}

def Sched_TransformLayoutOp : Sched_Op<"transform_layout"> {
  let summary = "Store an intermediate in another order";
  let description = [{
    Stores each element of the stage's output at the place that the map gives,
    to permute, tile, pad or swizzle it. The map applies to the buffer after it
    has shrunk to a tile, and several apply in order. Loops do not change. The
    example stores 10 x 7 elements as 7 x 10.

    Refuses a result or an argument; a map that may give two elements one place;
    one of another rank, with a symbol, with over 16 results, or that divides by
    anything but a positive constant; and a buffer that already has a
    `storage_align`.

        sched.transform_layout %b output 0 to affine_map<(i, j) -> (j, i)>
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$output, AffineMapAttr:$map);
  let assemblyFormat = "$stage `output` $output `to` $map attr-dict";
}

def Sched_FlattenOp : Sched_Op<"flatten"> {
  let summary = "Read several dimensions of an input as one";
  let description = [{
    The stage reads dimensions `from` to `to`, inclusive, of that input as one:
    the example turns `A[n, c, h, w]` into `A[n, c, h * W + w]`. No data moves.
    A later `cache_read` has one loop for them, so a tile of loops that were
    fused is a box of the cache.

    Refuses dimensions that the input lacks; a `from` that is not before `to`;
    and an input that the stage does not read from memory.

        sched.flatten %out input 0 from 2 to 3
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$input, I64Attr:$from,
                       I64Attr:$to);
  let assemblyFormat = [{
    $stage `input` $input `from` $from `to` $to attr-dict
  }];
}

def Sched_RollingBufferOp : Sched_Op<"rolling_buffer"> {
  let summary = "Keep a stencil's window from one iteration to the next";
  let description = [{
    A stage that `compute_at` put under a consumer's loop computes only what is
    new in each iteration, into a circular buffer. A window of 3 rows that moves
    by one computes 3 rows in the first iteration, and 1 in each other. It
    starts afresh in each iteration of the loops further out.

    Refuses a result or an argument; a stage that was not moved, or has another
    output; a loop that is neither serial nor unrolled; a window that has no
    static extent, or moves along more than one dimension; and one whose old
    elements the previous iteration may not have kept.

        sched.rolling_buffer %b output 0
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$output);
  let assemblyFormat = "$stage `output` $output attr-dict";
}

#endif // SELVAGE_SCHED_LAYOUT_OPS
