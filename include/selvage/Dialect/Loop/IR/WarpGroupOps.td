//===- WarpGroupOps.td - TMA, mbarriers and wgmma ----------*- tablegen -*-===//
//
// A round of a ring stands in one block, in the order in which its data flows.
// So every pass reads it as serial code, and only the lowering gives the
// producer's half a warp group of its own.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LOOP_WARP_GROUP_OPS
#define SELVAGE_LOOP_WARP_GROUP_OPS

include "mlir/Interfaces/SideEffectInterfaces.td"
include "selvage/Dialect/Loop/IR/LoopBase.td"

def Loop_MbarriersOp : Loop_Op<"mbarriers", [
    MemoryEffects<[MemWrite]>, HasParent<"KernelOp">]> {
  let summary = "A ring of shared tiles between a producer and its consumers";
  let description = [{
    Gives each of the shared matrices `depth` slots, and each slot two mbarriers:
    one that it is full, and one that it is empty. An access means the slot of
    the current round, which holds nothing at the round's start.

    A matrix is stored as panels whose rows have so many bytes as its swizzle:
    128, 64 or 32. The kernel's `thread_x` is one warp group, and its `thread_y`
    counts the consumers. The launch adds one more for the producer, which takes
    no part in a `gpu.barrier`.

    A round releases the slot of `lag` rounds before it.

        %ring = loop.mbarriers depth 4 lag 1 for %a, %b swizzles [128, 64]
            : memref<128x64xf16>, memref<64x96xf16>
  }];
  let arguments = (ins ConfinedAttr<I64Attr, [IntMinValue<2>, IntMaxValue<16>]>:$depth,
                       ConfinedAttr<I64Attr, [IntNonNegative]>:$lag,
                       Variadic<AnyStaticShapeMemRef>:$tiles,
                       DenseI64ArrayAttr:$swizzles);
  let results = (outs NoneType:$ring);
  let assemblyFormat = [{
    `depth` $depth `lag` $lag `for` $tiles `swizzles` $swizzles attr-dict
    `:` type($tiles)
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// The ring of `kernel`, or null.
    static MbarriersOp of(KernelOp kernel);
    /// Of one of the tiles. Nothing for any other buffer.
    std::optional<int64_t> getSwizzle(::mlir::Value buffer);
  }];
}

class Loop_RoundOp<string mnemonic, string noun>
    : Loop_Op<mnemonic, [MemoryEffects<[MemWrite]>, Loop_CollectiveOpInterface]> {
  let extraClassDeclaration = [{
    Participants getParticipants() { return Participants::Warp; }
    ::llvm::StringRef getNoun() { return "}] # noun # [{"; }
  }];
  let assemblyFormat = "attr-dict";
}

class Loop_PhaseOp<string mnemonic> : Loop_RoundOp<mnemonic, "mbarrier"> {
  let arguments = (ins NoneType:$ring);
  let assemblyFormat = "$ring attr-dict";
}

def Loop_WaitEmptyOp : Loop_PhaseOp<"wait_empty"> {
  let summary = "The producer starts a round, once its slot is free";
  let description = [{
    The ops from here to `loop.arrive_full` are the producer's. It runs them as
    `thread_y` 0 would, some rounds ahead of the consumers.
  }];
}

def Loop_ArriveFullOp : Loop_PhaseOp<"arrive_full"> {
  let summary = "The producer hands its slot over";
  let description = [{
    The phase ends when TMA has also written `bytes`.

        loop.arrive_full %ring bytes 49152
  }];
  let arguments = (ins NoneType:$ring, ConfinedAttr<I64Attr, [IntNonNegative]>:$bytes);
  let assemblyFormat = "$ring `bytes` $bytes attr-dict";
}

def Loop_WaitFullOp : Loop_PhaseOp<"wait_full"> {
  let summary = "The consumers wait for the round's slot";
  let description = [{
    They may read it until the `loop.arrive_empty` that releases it.
  }];
}

def Loop_ArriveEmptyOp : Loop_PhaseOp<"arrive_empty"> {
  let summary = "The consumers end a round, and release a slot";
  let description = [{
    One lane arrives for each warp.
  }];
}

def Loop_FenceProxyOp : Loop_RoundOp<"fence_proxy", "fence"> {
  let summary = "Show a thread's stores to the tensor cores";
  let description = [{
    `wgmma` reads shared memory through the async proxy, which sees an ordinary
    store only after this.
  }];
}

def Loop_FenceProductsOp : Loop_RoundOp<"fence_products", "matrix op"> {
  let summary = "Hand a thread's sums to the tensor cores";
  let description = [{
    It comes before the first `loop.wgmma` of a group.
  }];
}

def Loop_CommitProductsOp : Loop_RoundOp<"commit_products", "matrix op"> {
  let summary = "Close a group of `loop.wgmma`";
  let description = [{
    `loop.wait_products` counts these groups.
  }];
}

def Loop_WaitProductsOp : Loop_RoundOp<"wait_products", "matrix op"> {
  let summary = "Wait for all but the latest groups of `loop.wgmma`";
  let description = [{
    The others have then read their operands. With none pending, `sums` may be
    loaded and stored again.

        loop.wait_products %sums pending 0 : memref<2x64xf32>
  }];
  let arguments = (ins AnyStaticShapeMemRef:$sums,
                       ConfinedAttr<I64Attr, [IntNonNegative, IntMaxValue<7>]>:$pending);
  let assemblyFormat = "$sums `pending` $pending attr-dict `:` type($sums)";
  let hasVerifier = 1;
}

def Loop_TensorCopyOp : Loop_IndexedOp<"tensor_copy", [MemoryEffects<[MemWrite]>]> {
  let summary = "Start to fill a ring's tile by TMA";
  let description = [{
    Copies from the indexed corner on. The tile's columns run along the source's
    last dimension, and its rows along dimension `rows`. An element at or past
    one of `sizes` is not read, and gives zero. The launcher must know `sizes`.

        loop.tensor_copy %a[%i * 128, %k * 64] sizes [%m, 1000] to %tile rows 0
            : memref<?x1000xf16>, memref<128x64xf16>
  }];
  let arguments = !con((ins AnyMemRef:$source, AnyStaticShapeMemRef:$tile,
                            I64Attr:$rows), indexed);
  let builders = [
    OpBuilder<(ins "::mlir::Value":$source,
                   "::llvm::ArrayRef<::selvage::Expr>":$corner,
                   "::llvm::ArrayRef<::selvage::Expr>":$sizes,
                   "::mlir::Value":$tile, "int64_t":$rows)>];
  let extraClassDeclaration = [{
    /// Whether the two buffers' kinds, shapes and types allow a copy.
    static bool takes(::mlir::Value source, ::mlir::Value tile);
    ::llvm::SmallVector<Expr> getCorner();
    ::llvm::SmallVector<Expr> getSizes();
  }];
}

def Loop_WgmmaOp : Loop_IndexedOp<"wgmma", [
    MemoryEffects<[MemWrite]>, Loop_CollectiveOpInterface]> {
  let summary = "Start to add a matrix product, across a warp group";
  let description = [{
    Multiplies 64 rows of A by `columns` columns of B, over 32 bytes of K. Each
    starts at the indexed element of a ring's tile. A tile's rows run along K,
    or with `transposed`, along M or N. `f32` operands are read as TF32.

    Thread `32 * w + 4 * g + t` holds row `16 * w + 8 * half + g` and column
    `8 * j + 2 * t + pair`. `registers` says where in the local buffer: an offset
    in elements, and a stride for each of `j`, `half` and `pair`.

        loop.wgmma %a[%y * 64, 16], %b[16, 0] transposed to %sums
            columns 128 registers [0, 2, 32, 1]
            : memref<128x64xf16>, memref<64x128xf16>, memref<2x32xf32>
  }];
  let arguments = !con((ins AnyStaticShapeMemRef:$lhs, AnyStaticShapeMemRef:$rhs,
                            AnyStaticShapeMemRef:$sums, I64Attr:$columns,
                            DenseI64ArrayAttr:$registers,
                            UnitAttr:$transposed_lhs, UnitAttr:$transposed_rhs,
                            UnitAttr:$unsigned_lhs, UnitAttr:$unsigned_rhs), indexed);
  let builders = [
    OpBuilder<(ins "const GroupMatrix &":$lhs, "const GroupMatrix &":$rhs,
                   "::mlir::Value":$sums,
                   "::llvm::ArrayRef<int64_t>":$registers)>];
  let extraClassDeclaration = [{
    Participants getParticipants() { return Participants::Warp; }
    ::llvm::StringRef getNoun() { return "matrix op"; }
    /// A, and then B.
    std::array<GroupMatrix, 2> getMatrices();
    /// The offset of each sum, in the instruction's order.
    ::llvm::SmallVector<int64_t> getSumOffsets();
  }];
}

#endif // SELVAGE_LOOP_WARP_GROUP_OPS
