//===- MatrixOps.td - Tensor cores in loop IR --------------*- tablegen -*-===//
//
// Neither op touches memory, so every analysis sees the ordinary loads and
// stores around them. Their effect keeps code motion away, as all lanes of a
// warp must reach them together.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LOOP_MATRIX_OPS
#define SELVAGE_LOOP_MATRIX_OPS

include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "selvage/Dialect/Loop/IR/LoopBase.td"

class Loop_WarpOp<string mnemonic, list<Trait> traits>
    : Loop_Op<mnemonic,
              traits # [MemoryEffects<[MemWrite]>, Loop_CollectiveOpInterface]> {
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    Participants getParticipants() { return Participants::Warp; }
    ::llvm::StringRef getNoun() { return "matrix op"; }
  }];
}

defvar Loop_Fragment = FixedVectorOfRankAndType<[1], [F16, BF16, I8]>;

def Loop_SpreadMatrixOp
    : Loop_WarpOp<"spread_matrix", [AllTypesMatch<["row", "fragment"]>]> {
  let summary = "Distribute four small matrices over a warp's lanes";
  let description = [{
    Lane `8 * j + r` gives row `r` of matrix `j`: 16 bytes that it has just
    loaded from shared memory. Register `j` of the result of lane `4 * r + w` is
    32-bit word `w` of that row. With `transposed`, each matrix of 16-bit
    elements is transposed first. The load and this op together become one
    `ldmatrix`.

        %a = loop.spread_matrix %row transposed : vector<8xf16>
  }];
  let arguments = (ins Loop_Fragment:$row, UnitAttr:$transposed);
  let results = (outs Loop_Fragment:$fragment);
  let assemblyFormat =
      "$row (`transposed` $transposed^)? attr-dict `:` type($row)";
}

def Loop_MmaOp : Loop_WarpOp<"mma", [AllTypesMatch<["sum", "result"]>]> {
  let summary = "Add a matrix product, across a warp";
  let description = [{
    Each lane holds its fragment of the three matrices, laid out as PTX's
    `mma.sync` has them. The tile gives M, N and K: `[16, 8, 16]`
    for `f16` and `bf16` into `f32`, and `[16, 8, 32]` for `i8` into `i32`.

        %d = loop.mma [16, 8, 16] %a, %b, %c
            : vector<8xf16>, vector<4xf16>, vector<4xf32>
  }];
  let arguments = (ins DenseI64ArrayAttr:$tile, Loop_Fragment:$lhs,
                       Loop_Fragment:$rhs,
                       FixedVectorOfRankAndType<[1], [F32, I32]>:$sum,
                       UnitAttr:$unsigned_lhs, UnitAttr:$unsigned_rhs);
  let results = (outs AnyVectorOfNonZeroRank:$result);
  let assemblyFormat = [{
    $tile $lhs (`unsigned` $unsigned_lhs^)? `,`
    $rhs (`unsigned` $unsigned_rhs^)? `,` $sum attr-dict
    `:` type($lhs) `,` type($rhs) `,` type($sum)
  }];
}

#endif // SELVAGE_LOOP_MATRIX_OPS
