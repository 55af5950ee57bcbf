//===- TMTensorOps.td - The ops that torch-mlir adds -------*- tablegen -*-===//

#ifndef SELVAGE_DIALECT_TMTENSOR_TMTENSOROPS_TD
#define SELVAGE_DIALECT_TMTENSOR_TMTENSOROPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def TMTensor_Dialect : Dialect {
  let name = "tm_tensor";
  let cppNamespace = "::selvage::tmtensor";
  let summary = "What torch-mlir writes beside linalg on tensors";
  let description = [{
    Selvage reads these ops, on tensors, and expands them into upstream's.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::bufferization::BufferizationDialect",
    "::mlir::cf::ControlFlowDialect",
    "::mlir::linalg::LinalgDialect", "::mlir::math::MathDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect"];
}

defvar TMTensor_Tensors =
    Variadic<RankedTensorOf<[AnySignlessInteger, Index, AnyFloat]>>;

class TMTensor_Op<string mnemonic, list<Trait> traits>
    : Op<TMTensor_Dialect, mnemonic, traits # [AttrSizedOperandSegments]> {
  dag tensors = (ins TMTensor_Tensors:$inputs, TMTensor_Tensors:$outputs);
  string tensorsFormat = [{
    (`ins` `(` $inputs^ `:` type($inputs) `)`)?
    `outs` `(` $outputs `:` type($outputs) `)`
  }];
  let results = (outs TMTensor_Tensors:$values);
  let hasVerifier = 1;
}

class TMTensor_BodyOp<string mnemonic, string head>
    : TMTensor_Op<mnemonic, [SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = head # tensorsFormat # "$region `->` type($values)";
}

def TMTensor_ScanOp : TMTensor_BodyOp<"scan",
    "`dimension` `(` $dimension `)` `inclusive` `(` $inclusive `)` attr-dict"> {
  let summary = "Running combinations along one dimension";
  let description = [{
    The body combines the previous result with the next input. An exclusive scan
    starts from the second output, and the second result holds the last values.
  }];
  let arguments = !con(tensors, (ins I64Attr:$dimension, BoolAttr:$inclusive));
}

def TMTensor_ScatterOp : TMTensor_BodyOp<"scatter",
    "attr-dict `unique_indices` `(` $unique_indices `)`"> {
  let summary = "Updates of slices, at indices that a tensor holds";
  let description = [{
    Row `u` of the second input says where slice `u` of the first one starts,
    in the dimensions of `dimension_map`. The body takes the update and the old
    element. Updates apply in order.
  }];
  let arguments = !con(tensors, (ins DenseI64ArrayAttr:$dimension_map,
      DefaultValuedAttr<BoolAttr, "true">:$unique_indices));
}

def TMTensor_SortOp
    : TMTensor_BodyOp<"sort", "attr-dict `dimension` `(` $dimension `)`"> {
  let summary = "A stable sort of several tensors together";
  let description = [{
    The body takes two elements of each output, and tells whether they are in
    order. A NaN ranks above every number.
  }];
  let arguments = !con(tensors, (ins I64Attr:$dimension));
}

def TMTensor_TopkOp
    : TMTensor_BodyOp<"topk", "attr-dict `dimension` `(` $dimension `)`"> {
  let summary = "The first values in the body's order, and their indices";
  let description = [{
    The outputs take part with the values and indices that they hold. A second
    input gives the indices in place of the positions. The lower index wins a tie.
  }];
  let arguments = !con(tensors, (ins I64Attr:$dimension));
}

def TMTensor_AttentionOp : TMTensor_Op<"attention", []> {
  let summary = "softmax(scale * Q K^T + mask) V";
  let description = [{
    The inputs are the query, the key, the value and perhaps a mask. The scale is
    by default one over the root of the head size. A mask of `i1` keeps the
    scores where it is true. A row that keeps none gives zeros.
  }];
  let arguments = !con(tensors, (ins OptionalAttr<F64Attr>:$scale));
  let assemblyFormat = "attr-dict" # tensorsFormat # "`->` type($values)";
}

def TMTensor_YieldOp : Op<TMTensor_Dialect, "yield", [Pure, Terminator]> {
  let summary = "The value of a body";
  let arguments = (ins Variadic<AnyType>:$values);
  let builders = [OpBuilder<(ins), [{ build($_builder, $_state, mlir::ValueRange()); }]>];
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

#endif // SELVAGE_DIALECT_TMTENSOR_TMTENSOROPS_TD
