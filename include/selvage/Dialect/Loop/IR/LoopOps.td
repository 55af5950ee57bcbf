//===- LoopOps.td - Ops of the loop dialect ----------------*- tablegen -*-===//

#ifndef SELVAGE_LOOP_OPS
#define SELVAGE_LOOP_OPS

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "selvage/Dialect/Loop/IR/AsyncOps.td"
include "selvage/Dialect/Loop/IR/LoopBase.td"
include "selvage/Dialect/Loop/IR/MatrixOps.td"
include "selvage/Dialect/Loop/IR/WarpGroupOps.td"

def Loop_NamesArguments
    : DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>;

def Loop_ForOp : Loop_IndexedOp<"for", [
    SingleBlock, NoTerminator, RecursiveMemoryEffects, Loop_NamesArguments]> {
  let summary = "A loop whose index counts up by one";
  let description = [{
    Runs its body for each index from the lower bound up to, but without, the
    upper one. The kind says how; `serial` is the default.

        loop.for %i_inner in 32 thread_x { ... }
        loop.for %k from %n floordiv 4 to %n { ... }
  }];
  let arguments = !con((ins StrAttr:$loop_name, Loop_LoopKind:$kind), indexed);
  let regions = (region SizedRegion<1>:$region);
  let builders = [
    OpBuilder<(ins "::llvm::StringRef":$name, "const ::selvage::Expr &":$upper,
                   CArg<"LoopKind", "LoopKind::Serial">:$kind)>];
  let extraClassDeclaration = [{
    ::mlir::BlockArgument getIndex() { return getBody()->getArgument(0); }
    Expr getLower() { return getContents().exprs[0]; }
    Expr getUpper() { return getContents().exprs[1]; }
    Expr getExtent() { return getUpper() - getLower(); }
    void setBounds(const Expr &lower, const Expr &upper) {
      setContents({{lower, upper}, {}});
    }
    /// The loop whose index is `value`, or null.
    static ForOp ofIndex(::mlir::Value value);
  }];
}

def Loop_StageOp : Loop_IndexedOp<"stage", [
    SingleBlock, NoTerminator, RecursiveMemoryEffects, Loop_NamesArguments]> {
  let summary = "One computation, with its domain";
  let description = [{
    Each axis has a binding, in terms of the loops around the stage, and an
    extent. The body runs where every binding is in `[0, extent)` and `where`
    holds, whether or not a guard says so yet.

    The `init` runs once for each point of the axes that do not reduce, before
    the outermost loop that a `reduce` axis uses. Both regions take the axes as
    arguments, and the `init` may not use those that reduce.

        loop.stage "B" (%i = %io * 8 + %ii in 101, reduce %k = %r in %n)
            where (%ii < 6) { ... } init { ... }
  }];
  let arguments = !con((ins StrAttr:$stage_name, StrArrayAttr:$axis_names,
                            DenseBoolArrayAttr:$reduces), indexed);
  let regions = (region SizedRegion<1>:$region, MaxSizedRegion<1>:$init);
  let builders = [
    OpBuilder<(ins "::llvm::StringRef":$name, "::llvm::ArrayRef<Axis>":$axes,
                   CArg<"::llvm::ArrayRef<::selvage::Condition>", "{}">:$where)>];
  let extraClassDeclaration = [{
    ::llvm::SmallVector<Axis> getAxes();
    /// The count must stay that of the regions' arguments.
    void setAxes(::llvm::ArrayRef<Axis> axes);
    bool isReduction() { return ::llvm::is_contained(getReduces(), true); }
    bool hasInit() { return !getInit().empty(); }
    /// Gives a stage that has no init an empty one.
    ::mlir::Block *addInit();
    /// All that must hold for the body to run: each axis's range, and `where`.
    ::llvm::SmallVector<Condition> getDomain();
  }];
}

def Loop_KernelOp : Loop_IndexedOp<"kernel", [
    SingleBlock, NoTerminator, RecursiveMemoryEffects, Loop_NamesArguments]> {
  let summary = "A launch on the GPU";
  let description = [{
    Runs its body in every thread of every block. An axis that is not listed
    has extent 1. Thread extents are constants. A block extent may be any size,
    and nothing runs if one is below 1. Values from outside are captured.

    With `index32`, the loop indices, the operands of each division, `min`,
    `max` and condition, and each access's offset fit a signed 32-bit integer.
    A branch's condition need fit only where those before it hold. Values of
    type `index` stay 64 bits wide.

        loop.kernel (%b = block_x in %n ceildiv 256, %t = thread_x in 256) { ... }
  }];
  let arguments = !con((ins StrArrayAttr:$id_names, DenseI32ArrayAttr:$id_kinds,
                            UnitAttr:$index32), indexed);
  let regions = (region SizedRegion<1>:$region);
  let builders = [OpBuilder<(ins "::llvm::ArrayRef<LaunchAxis>":$axes)>];
  let extraClassDeclaration = [{
    /// In the order of the body's arguments.
    ::llvm::SmallVector<LaunchAxis> getLaunchAxes();
    /// Null for an axis that is not listed.
    ::mlir::Value getId(LoopKind kind);
    Expr getExtent(LoopKind kind);
    ::llvm::SmallVector<::mlir::Value> getThreadIds();
    int64_t getThreadCount();
  }];
}

def Loop_IfOp : Loop_IndexedOp<"if", [
    SingleBlockImplicitTerminator<"YieldOp">, RecursiveMemoryEffects,
    NoRegionArguments]> {
  let summary = "A branch on index conditions";
  let description = [{
    Runs the first region if all conditions hold, and otherwise the second.
    An op with results needs both.

        loop.if (%i < %n, %j mod 4 == 0) { ... } else { ... }
  }];
  let arguments = indexed;
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$thenRegion,
                        MaxSizedRegion<1>:$elseRegion);
  let builders = [
    OpBuilder<(ins "::llvm::ArrayRef<::selvage::Condition>":$conditions,
                   CArg<"bool", "false">:$withElse,
                   CArg<"::mlir::TypeRange", "{}">:$resultTypes)>];
  let extraClassDeclaration = [{
    /// Each is built with an empty `loop.yield`, whose operands the caller sets.
    ::mlir::Block *getThenBlock() { return &getThenRegion().front(); }
    ::mlir::Block *getElseBlock() {
      return getElseRegion().empty() ? nullptr : &getElseRegion().front();
    }
  }];
}

def Loop_YieldOp : Loop_Op<"yield", [Pure, Terminator, HasParent<"IfOp">]> {
  let summary = "The values of a branch";
  let arguments = (ins Variadic<AnyType>:$values);
  let builders = [OpBuilder<(ins), [{ build($_builder, $_state, ::mlir::ValueRange()); }]>];
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def Loop_AllocOp : Loop_IndexedOp<"alloc", [
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "An uninitialized, row-major buffer";
  let description = [{
    Lives until the end of its block. Sizes may be left out if all are static.
    A buffer without a scope has not been placed yet, and counts as `global`.

        %tile = loop.alloc "A.shared" shared : memref<32x33xf32>
        %sum = loop.alloc "SUM" global [%n, 3] : memref<?x3xf32>
  }];
  let arguments = !con((ins StrAttr:$buffer_name,
                            OptionalAttr<Loop_Scope>:$scope), indexed);
  let results = (outs Res<AnyMemRef, "", [MemAlloc]>:$buffer);
  let builders = [
    OpBuilder<(ins "::llvm::StringRef":$name, "::mlir::Type":$elementType,
                   "::llvm::ArrayRef<::selvage::Expr>":$sizes,
                   CArg<"std::optional<Scope>", "std::nullopt">:$scope)>];
  let extraClassDeclaration = [{
    ::llvm::SmallVector<Expr> getSizes() { return getContents().exprs; }
  }];
}

def Loop_ViewOp : Loop_IndexedOp<"view", [Pure]> {
  let summary = "A buffer seen through other coordinates";
  let description = [{
    Element `[d0, d1, ...]` of the view is the given element of the source.
    Slices, reshapes and layouts are all views. They are folded into the
    accesses when a schedule ends, but for one that reshapes a result.

        %v = loop.view %a[d0, d1 + 1] sizes [1, 2] : memref<1x3xf16> to memref<1x2xf16>
  }];
  let arguments = !con((ins AnyMemRef:$source), indexed);
  let results = (outs AnyMemRef:$view);
  let builders = [
    OpBuilder<(ins "::mlir::Value":$source,
                   "::llvm::ArrayRef<::selvage::Expr>":$indices,
                   "::llvm::ArrayRef<::selvage::Expr>":$sizes)>];
  let extraClassDeclaration = [{
    ::llvm::SmallVector<Expr> getSizes();
    /// Where the view's element at `coordinates` lies in the source. The
    /// builder's `indices` name coordinate k as `Expr::variable(k)`.
    ::llvm::SmallVector<Expr> mapToSource(::llvm::ArrayRef<Expr> coordinates);
  }];
}

def Loop_LoadOp : Loop_IndexedOp<"load", [Loop_MemoryAccessOpInterface]> {
  let summary = "Read an element, or a run of adjacent ones";
  let description = [{
    A vector that is longer than the element reads on from the indexed element,
    past the end of its row if need be. `align` claims that the address is a
    multiple of so many bytes; without it, only a scalar's alignment is claimed.
    `input` numbers the load among its stage's inputs, for schedules.

        %x = loop.load %a[%i, %j + 1] input 0 : memref<8x9xf32>
        %v = loop.load %a[%i * 4] align 16 : memref<?xf32>, vector<4xf32>
  }];
  let arguments = !con((ins Arg<AnyMemRef, "", [MemRead]>:$buffer,
                            Loop_Alignment:$align,
                            OptionalAttr<I64Attr>:$input), indexed);
  let results = (outs AnyType:$value);
  let builders = [
    OpBuilder<(ins "::mlir::Value":$buffer,
                   "::llvm::ArrayRef<::selvage::Expr>":$indices,
                   CArg<"::mlir::Type", "{}">:$type)>];
  let extraClassDeclaration = [{
    ::llvm::SmallVector<Expr> getIndices() { return getContents().exprs; }
    MemrefUses getMemrefs() { return {{&getBufferMutable(), false}}; }
    ::mlir::Type getMovedType() { return getType(); }
  }];
}

def Loop_StoreOp : Loop_IndexedOp<"store", [Loop_MemoryAccessOpInterface]> {
  let summary = "Write an element, or a run of adjacent ones";
  let description = [{
    The counterpart of `loop.load`.

        loop.store %v, %c[%i * 4] align 16 : memref<?xf32>, vector<4xf32>
  }];
  let arguments = !con((ins AnyType:$value,
                            Arg<AnyMemRef, "", [MemWrite]>:$buffer,
                            Loop_Alignment:$align), indexed);
  let builders = [
    OpBuilder<(ins "::mlir::Value":$value, "::mlir::Value":$buffer,
                   "::llvm::ArrayRef<::selvage::Expr>":$indices)>];
  let extraClassDeclaration = [{
    ::llvm::SmallVector<Expr> getIndices() { return getContents().exprs; }
    MemrefUses getMemrefs() { return {{&getBufferMutable(), true}}; }
    ::mlir::Type getMovedType() { return getValue().getType(); }
  }];
}

def Loop_AtomicOp : Loop_IndexedOp<"atomic", [Loop_MemoryAccessOpInterface]> {
  let summary = "Combine a value into an element, in one indivisible step";
  let description = [{
    Two of these never race, and take effect in either order. With a load or a
    store of the element, it races as a store does. It orders no other access.

    The combiner names an op of `arith`: `addi`, `minsi`, `maxsi`, `minui`,
    `maxui`, `andi`, `ori` or `xori` on `i32`, `i64` or `index`, or `addf` on
    `f32` or `f64`. In global memory, a GPU flushes denormal `f32` to zero.

        loop.atomic addi %one, %counts[%bin] : memref<256xi32>
  }];
  let arguments = !con((ins StrAttr:$combiner, AnyType:$value,
                            Arg<AnyMemRef, "", [MemRead, MemWrite]>:$buffer), indexed);
  let builders = [
    OpBuilder<(ins "::llvm::StringRef":$combiner, "::mlir::Value":$value,
                   "::mlir::Value":$buffer,
                   "::llvm::ArrayRef<::selvage::Expr>":$indices)>];
  let extraClassDeclaration = [{
    static bool supports(::llvm::StringRef combiner, ::mlir::Type type);
    ::llvm::SmallVector<Expr> getIndices() { return getContents().exprs; }
    MemrefUses getMemrefs() { return {{&getBufferMutable(), true}}; }
    ::mlir::Type getMovedType() { return getValue().getType(); }
    std::optional<uint64_t> getAlign() { return std::nullopt; }
    void setAlign(std::optional<uint64_t>) {}
  }];
}

def Loop_IndexOp : Loop_IndexedOp<"index", [Pure]> {
  let summary = "An index expression as a value";
  let description = [{
        %row = loop.index %f floordiv %n
  }];
  let arguments = indexed;
  let results = (outs Index:$value);
  let builders = [OpBuilder<(ins "const ::selvage::Expr &":$expr)>];
  let extraClassDeclaration = [{
    Expr getExpr() { return getContents().exprs[0]; }
  }];
}

class Loop_QueryOp<string mnemonic> : Loop_Op<mnemonic, [Pure,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let results = (outs Index:$value);
}

class Loop_DimensionQueryOp<string mnemonic> : Loop_QueryOp<mnemonic> {
  let arguments = (ins AnyMemRef:$buffer, I64Attr:$position);
  let assemblyFormat = "$buffer `[` $position `]` attr-dict `:` type($buffer)";
  let hasVerifier = 1;
}

def Loop_DimOp : Loop_DimensionQueryOp<"dim"> {
  let summary = "One of a buffer's sizes";
  let description = [{
        %n = loop.dim %a[0] : memref<?xf32>
  }];
}

def Loop_StrideOp : Loop_DimensionQueryOp<"stride"> {
  let summary = "One of a buffer's strides, in elements";
  let description = [{
        %s = loop.stride %a[0] : memref<?xf32, strided<[?]>>
  }];
}

def Loop_AddressOp : Loop_QueryOp<"address"> {
  let summary = "The address of a buffer's first element, in scalars";
  let description = [{
    The address in bytes, divided by the size of one lane. A buffer of `f32` is
    aligned to 16 bytes where this is a multiple of 4.

        %p = loop.address %a : memref<?xf32>
  }];
  let arguments = (ins AnyMemRef:$buffer);
  let assemblyFormat = "$buffer attr-dict `:` type($buffer)";
}

def Loop_RequireOp : Loop_IndexedOp<"require", [MemoryEffects<[MemWrite]>]> {
  let summary = "A precondition";
  let description = [{
    Unless all conditions hold, the call fails with the message and the rest of
    the block is skipped. Later ops take the conditions as facts. It stands
    directly in a function or a kernel.

        loop.require (%m == %n) "the lengths must be equal"
  }];
  let arguments = !con((ins StrAttr:$message), indexed);
  let builders = [
    OpBuilder<(ins "::llvm::ArrayRef<::selvage::Condition>":$conditions,
                   "const ::llvm::Twine &":$message)>];
}

def Loop_FailOp : Loop_Op<"fail", [MemoryEffects<[MemWrite]>]> {
  let summary = "Report a failed check, and go on";
  let description = [{
    Makes the call fail with the message: on the GPU through the status word,
    and on the CPU when the call returns. It never traps.
  }];
  let arguments = (ins StrAttr:$message);
  let assemblyFormat = "$message attr-dict";
}

def Loop_DomainOp : Loop_IndexedOp<"domain", [
    AttrSizedOperandSegments, MemoryEffects<[MemWrite]>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "The iterations that an inlined stage must run";
  let description = [{
    Does nothing at run time. It keeps a stage's domain for the safety proof:
    each point of the box that meets `where` must be reached by exactly one
    `loop.step`. Extents and conditions name the axes `d0`, `d1` and so on.
    Directly in a kernel, it covers all threads together.

    With `after`, each iteration follows all those of the other domain, a
    reduction's init, that agree with it on the first `sharing` axes.

        %c = loop.domain "C" (io in 4, ii in 32) where (d0 * 32 + d1 < 100)
        %sum = loop.domain "SUM" (i in 8, k in %n) after %init sharing 1
  }];
  let arguments = !con((ins StrAttr:$stage_name, StrArrayAttr:$axis_names,
                            Optional<NoneType>:$init,
                            DefaultValuedAttr<I64Attr, "0">:$shared), indexed);
  let results = (outs NoneType:$result);
  let builders = [
    OpBuilder<(ins "::llvm::StringRef":$name,
                   "::llvm::ArrayRef<::llvm::StringRef>":$names,
                   "const Contents &":$extentsAndWhere)>];
  let extraClassDeclaration = [{
    size_t getRank() { return getAxisNames().size(); }
    ::llvm::StringRef getAxisName(size_t position) {
      return ::llvm::cast<::mlir::StringAttr>(getAxisNames()[position]);
    }
    /// These all hold exactly when `point` is in the domain.
    ::llvm::SmallVector<Condition> getConditionsAt(::llvm::ArrayRef<Expr> point);
  }];
}

def Loop_StepOp : Loop_IndexedOp<"step", [MemoryEffects<[MemWrite]>]> {
  let summary = "Marks one iteration of a stage that was inlined";
  let description = [{
    Does nothing at run time. It stands beside the stage's body and names the
    point of a `loop.domain` that the body computes there.

        loop.step %c[%io, %ii]
  }];
  let arguments = !con((ins NoneType:$domain), indexed);
  let builders = [
    OpBuilder<(ins "::mlir::Value":$domain,
                   "::llvm::ArrayRef<::selvage::Expr>":$point)>];
  let extraClassDeclaration = [{
    ::llvm::SmallVector<Expr> getPoint() { return getContents().exprs; }
  }];
}

#endif // SELVAGE_LOOP_OPS
