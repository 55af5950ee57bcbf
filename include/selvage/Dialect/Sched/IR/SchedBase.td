//===- SchedBase.td - The sched dialect and its handles ----*- tablegen -*-===//

#ifndef SELVAGE_SCHED_BASE
#define SELVAGE_SCHED_BASE

include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Sched_Dialect : Dialect {
  let name = "sched";
  let cppNamespace = "::selvage::sched";
  let summary = "Schedules, which say how a computation runs";
  let description = [{
    Each op is a primitive that rewrites loop IR through handles, or is refused.
    Only the schedule that is selected has to be legal, so even factors and
    counts are checked when an op is applied, and not by its verifier.
  }];
  let useDefaultTypePrinterParser = 1;
}

class Sched_Handle<string name, string typeMnemonic>
    : TypeDef<Sched_Dialect, name,
              [DeclareTypeInterfaceMethods<TransformHandleTypeInterface>]> {
  let mnemonic = typeMnemonic;
  let summary = "a handle to a " # typeMnemonic;
}

def Sched_Function : Sched_Handle<"FunctionHandle", "function">;
def Sched_Stage : Sched_Handle<"StageHandle", "stage">;
def Sched_Loop : Sched_Handle<"LoopHandle", "loop">;

def Sched_Tail : I32EnumAttr<"Tail", "how a split treats a ragged end", [
    I32EnumAttrCase<"Guard", 0, "guard">,
    I32EnumAttrCase<"ShiftInward", 1, "shift_inward">,
    I32EnumAttrCase<"RoundUp", 2, "round_up">]> {
  let cppNamespace = "::selvage::sched";
}

// `TransformOpInterface` is attached by the library of primitives.
class Sched_Op<string mnemonic, list<Trait> traits = []>
    : Op<Sched_Dialect, mnemonic,
         traits # [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
                   DeclareOpInterfaceMethods<OpAsmOpInterface,
                                             ["getAsmResultNames"]>]> {
  let extraClassDefinition = [{
    void $cppClass::getAsmResultNames(::mlir::OpAsmSetValueNameFn setName) {
      nameHandles(*this, setName);
    }
    void $cppClass::getEffects(
        ::llvm::SmallVectorImpl<::mlir::MemoryEffects::EffectInstance> &effects) {
      getPrimitiveEffects(*this, effects);
    }
  }];
}

#endif // SELVAGE_SCHED_BASE
