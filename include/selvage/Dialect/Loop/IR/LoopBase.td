//===- LoopBase.td - The loop dialect and its attributes ---*- tablegen -*-===//

#ifndef SELVAGE_LOOP_BASE
#define SELVAGE_LOOP_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Loop_Dialect : Dialect {
  let name = "loop";
  let cppNamespace = "::selvage::loop";
  let summary = "Stages inside loops, over multi-dimensional buffers";
  let description = [{
    The form that schedules rewrite and that Selvage's passes lower. Ops hold
    their indices, bounds and conditions inline, as index expressions.

    | Attribute | On | Meaning |
    |---|---|---|
    | `loop.read_only` | an argument | It is never written. |
    | `loop.tensor` | an argument | It was a tensor in the source. |
    | `loop.constant` | a fusion group's argument | It is the same in every call. |
    | `loop.lanes` | an argument or result | Its last dimension was a vector element of so many lanes. |
    | `loop.first_kernel` | a function | Its kernels are numbered on from this. |
    | `loop.pipeline` | a loop | Asks `loop-pipeline` for this depth, from 2 to 16. It may be fused with the location to blame. |
    | `loop.tensorize` | a stage | Asks `loop-tensorize` for tensor cores. A unit, or the location to blame. |
    | `loop.specialize` | a loop with `loop.pipeline` | Asks `loop-specialize`, in place of `loop-pipeline`, for a producer warp group. |
    | `loop.tensorize_group` | a stage | Asks `loop-specialize` for `wgmma`. A unit, or the location to blame. |
    | `loop.lowered` | a stage | Its threads' partial results are merged already. |
    | `loop.versions` | a branch | A name for each side, of which the launcher takes one. |
    | `loop.own_barriers` | a kernel, and its buffers | Their author placed the barriers. |
    | `loop.shared` | a `memref.alloc` that is being imported | It was in workgroup memory. |
    | `loop.breaks_ties` | an argmax's comparison | It compares payloads that are equal only for iterations that may stand in for each other, as positions are. |
    | `loop.compares_steps` | such a comparison | It compares an iteration's position with the best so far, in a stage whose init ranks before every iteration. |
    | `loop.algorithm` | a function | A primitive has replaced stages of it by this algorithm, so `loop-validate` cannot follow its values. |
    | `loop.async` | a shared buffer | Version 1's form of `loop.ring`. |
  }];
  let dependentDialects = ["::mlir::gpu::GPUDialect"];
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let discardableAttrs = (ins
    "::mlir::UnitAttr":$read_only, "::mlir::UnitAttr":$tensor,
    "::mlir::UnitAttr":$constant, "::mlir::IntegerAttr":$lanes,
    "::mlir::IntegerAttr":$first_kernel,
    "::mlir::Attribute":$pipeline, "::mlir::Attribute":$tensorize,
    "::mlir::UnitAttr":$specialize, "::mlir::Attribute":$tensorize_group,
    "::mlir::UnitAttr":$lowered, "::mlir::ArrayAttr":$versions,
    "::mlir::UnitAttr":$own_barriers, "::mlir::UnitAttr":$shared,
    "::mlir::UnitAttr":$breaks_ties, "::mlir::UnitAttr":$compares_steps,
    "::mlir::UnitAttr":$async, "::mlir::StringAttr":$algorithm);
}

def Loop_LoopKind : I32EnumAttr<"LoopKind", "how a loop runs", [
    I32EnumAttrCase<"Serial", 0, "serial">,
    I32EnumAttrCase<"Unroll", 1, "unroll">,
    I32EnumAttrCase<"Vectorize", 2, "vectorize">,
    I32EnumAttrCase<"Parallel", 3, "parallel">,
    I32EnumAttrCase<"VThread", 4, "vthread">,
    I32EnumAttrCase<"BlockX", 5, "block_x">,
    I32EnumAttrCase<"BlockY", 6, "block_y">,
    I32EnumAttrCase<"BlockZ", 7, "block_z">,
    I32EnumAttrCase<"ThreadX", 8, "thread_x">,
    I32EnumAttrCase<"ThreadY", 9, "thread_y">,
    I32EnumAttrCase<"ThreadZ", 10, "thread_z">]> {
  let cppNamespace = "::selvage::loop";
}

def Loop_Scope : I32EnumAttr<"Scope", "who shares a buffer", [
    I32EnumAttrCase<"Local", 0, "local">,
    I32EnumAttrCase<"Shared", 1, "shared">,
    I32EnumAttrCase<"Global", 2, "global">]> {
  let cppNamespace = "::selvage::loop";
}

def Loop_ExprsAttr : AttrDef<Loop_Dialect, "Exprs"> {
  let mnemonic = "exprs";
  let summary = "An op's index expressions and conditions";
  let description = [{
    Seen only in the generic form. `s0`, `s1` and so on are the op's symbols.

        #loop.exprs<[s0 * 32 + s1] (s2 - s1 ge 0)>
  }];
  let parameters = (ins ArrayRefParameter<"int64_t", "postfix code">:$code);
  let hasCustomAssemblyFormat = 1;
}

def Loop_IndexedOpInterface : OpInterface<"IndexedOp"> {
  let cppNamespace = "::selvage::loop";
  let description = [{
    An op that holds a list of index expressions and a list of conditions.
  }];
  let methods = [
    InterfaceMethod<"", "::selvage::loop::ExprsAttr", "getExprs">,
    InterfaceMethod<"", "void", "setExprsAttr",
                    (ins "::selvage::loop::ExprsAttr":$exprs)>,
    InterfaceMethod<"", "::mlir::OperandRange", "getSymbols">,
    InterfaceMethod<"", "::mlir::MutableOperandRange", "getSymbolsMutable">,
  ];
  let extraSharedClassDeclaration = [{
    ::selvage::loop::Contents getContents() {
      return ::selvage::loop::decode($_op.getExprs(), $_op.getSymbols());
    }
    void setContents(const ::selvage::loop::Contents &contents) {
      ::llvm::SmallVector<::mlir::Value> symbols;
      ::mlir::OpBuilder place($_op.getOperation());
      $_op.setExprsAttr(::selvage::loop::encode(place, contents, symbols));
      $_op.getSymbolsMutable().assign(symbols);
    }
    ::llvm::SmallVector<::selvage::Condition> getConditions() {
      return getContents().conditions;
    }
    void setConditions(::llvm::ArrayRef<::selvage::Condition> conditions) {
      setContents({getContents().exprs, ::llvm::to_vector(conditions)});
    }
  }];
}

def Loop_MemoryAccessOpInterface : OpInterface<"MemoryAccessOp"> {
  let cppNamespace = "::selvage::loop";
  let description = [{
    An indexed op that reads or writes adjacent elements of some memrefs. Its
    expressions are the indices of each memref in turn. The analyses and the
    proof learn of an op's accesses only through this.
  }];
  let methods = [
    InterfaceMethod<"In the order in which it touches them",
                    "::selvage::loop::MemrefUses", "getMemrefs">,
    InterfaceMethod<"An element, or a vector of several", "::mlir::Type",
                    "getMovedType">,
    InterfaceMethod<"The bytes of which it claims each address a multiple",
                    "std::optional<uint64_t>", "getAlign">,
    InterfaceMethod<"", "void", "setAlign", (ins "std::optional<uint64_t>":$bytes)>,
    InterfaceMethod<"Whether its writes land only by a later wait", "bool",
                    "isAsynchronous", (ins), "", "return false;">,
  ];
}

def Loop_CollectiveOpInterface : OpInterface<"CollectiveOp"> {
  let cppNamespace = "::selvage::loop";
  let description = [{
    An op that threads execute together, or at which one waits for its copies.
    `gpu.barrier` and `gpu.shuffle` have it too.
  }];
  let methods = [
    InterfaceMethod<"The threads that must reach it together",
                    "::selvage::loop::Participants", "getParticipants">,
    InterfaceMethod<"How many lanes of a warp those are, or null for all",
                    "::mlir::Value", "getLaneCount", (ins), "", "return {};">,
    InterfaceMethod<"What a message calls it", "::llvm::StringRef", "getNoun">,
  ];
}

class Loop_Op<string mnemonic, list<Trait> traits = []>
    : Op<Loop_Dialect, mnemonic, traits>;

class Loop_IndexedOp<string mnemonic, list<Trait> traits = []>
    : Loop_Op<mnemonic, traits # [Loop_IndexedOpInterface]> {
  dag indexed = (ins Loop_ExprsAttr:$exprs, Variadic<Index>:$symbols);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let skipDefaultBuilders = 1;
}

defvar Loop_Alignment =
    OptionalAttr<ConfinedAttr<I64Attr, [IntPositivePowerOf2]>>;

#endif // SELVAGE_LOOP_BASE
