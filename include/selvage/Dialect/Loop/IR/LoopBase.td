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
  }];
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    /// On an argument that is never written.
    static constexpr ::llvm::StringLiteral kReadOnly = "loop.read_only";
    /// On an argument of a fusion group that is the same in every call.
    static constexpr ::llvm::StringLiteral kConstant = "loop.constant";
    /// On a function whose kernels are numbered on from those of another.
    static constexpr ::llvm::StringLiteral kFirstKernel = "loop.first_kernel";
    /// On an argument that was a tensor in the source.
    static constexpr ::llvm::StringLiteral kTensor = "loop.tensor";
    /// On an argument or result whose last dimension was a vector element.
    static constexpr ::llvm::StringLiteral kLanes = "loop.lanes";
    /// On a shared buffer. A store to it of what was just loaded from global
    /// memory may complete as late as an `nvvm.cp.async.wait.group`.
    static constexpr ::llvm::StringLiteral kAsync = "loop.async";
    /// On a stage for `loop-tensorize`: a unit, or the location to blame.
    static constexpr ::llvm::StringLiteral kTensorize = "loop.tensorize";
  }];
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

#endif // SELVAGE_LOOP_BASE
