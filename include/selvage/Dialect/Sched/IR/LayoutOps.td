//===- LayoutOps.td - Primitives on storage ----------------*- tablegen -*-===//

#ifndef SELVAGE_SCHED_LAYOUT_OPS
#define SELVAGE_SCHED_LAYOUT_OPS

include "mlir/IR/BuiltinAttributes.td"
include "selvage/Dialect/Sched/IR/SchedBase.td"

def Sched_StorageAlignOp : Sched_Op<"storage_align"> {
  let summary = "Pad an intermediate's rows";
  let description = [{
    The stride of dimension `dim` becomes `offset` more than a multiple of
    `factor`.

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
    The map takes each element to a place of its own.

        sched.transform_layout %b output 0 to affine_map<(i, j) -> (j, i)>
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$output, AffineMapAttr:$map);
  let assemblyFormat = "$stage `output` $output `to` $map attr-dict";
}

def Sched_FlattenOp : Sched_Op<"flatten"> {
  let summary = "Read several dimensions of an input as one";
  let description = [{
    No data moves. A later `cache_read` has one loop for the dimensions `from`
    to `to`, so a tile of loops that were fused is a box of the cache.

        sched.flatten %out input 0 from 2 to 3
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$input, I64Attr:$from,
                       I64Attr:$to);
  let assemblyFormat = [{
    $stage `input` $input `from` $from `to` $to attr-dict
  }];
}

def Sched_RollingBufferOp : Sched_Op<"rolling_buffer"> {
  let summary = "Keep a stencil's window from one step to the next";
  let description = [{
    A stage that is computed under a consumer's loop then computes only what is
    new in each step, into a circular buffer.

        sched.rolling_buffer %b output 0
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$output);
  let assemblyFormat = "$stage `output` $output attr-dict";
}

#endif // SELVAGE_SCHED_LAYOUT_OPS
