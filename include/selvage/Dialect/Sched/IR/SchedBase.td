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

    A transform sequence may stop between two primitives, and go on in a later
    pass. So what primitives know of the loop IR stands on it, until
    `sched-apply` ends the schedule:

    | Attribute | On | Meaning |
    |---|---|---|
    | `sched.name` | an op of a computation | The name of the stage that it becomes. |
    | `sched.source` | a stage | The op that it came from, and how many of that kind came before: `linalg.generic#2`. |
    | `sched.begun` | a function | Primitives have run on it. |
    | `sched.opaque` | a nest | It came in a form that primitives leave alone, and only order others against. |
    | `sched.owner` | a stage and its own loops | Equal on those, and on no other. |
    | `sched.partial` | a stage | It may leave out points of its domain. |
    | `sched.repeats` | a stage | It may run a point more than once. |
    | `sched.factored` | the stage of an `rfactor` | Its `where` is a part of its domain. |
    | `sched.carried` | a buffer | It may keep a value from one iteration to the next. |
    | `sched.storage` | a buffer | The layouts, padding and rolling that were asked for. |
    | `sched.shared` | an op that all alternatives share | Its position in the function. |
    | `sched.scheduled_at`, `placed_at` | a stage | The primitive that first changed its loops, and that last moved it. |
    | `sched.marked_at` | a loop | The primitive that gave it its kind. |
    | `sched.scoped_at` | a buffer | The primitive that gave it its scope. |
  }];
  let hasOperationAttrVerify = 1;
  let discardableAttrs = (ins
    "::mlir::StringAttr":$name, "::mlir::StringAttr":$source,
    "::mlir::UnitAttr":$begun, "::mlir::UnitAttr":$opaque,
    "::mlir::DistinctAttr":$owner,
    "::mlir::UnitAttr":$partial, "::mlir::UnitAttr":$repeats,
    "::mlir::UnitAttr":$factored, "::mlir::UnitAttr":$carried,
    "::mlir::ArrayAttr":$storage, "::mlir::IntegerAttr":$shared,
    "::mlir::LocationAttr":$scheduled_at, "::mlir::LocationAttr":$placed_at,
    "::mlir::LocationAttr":$marked_at, "::mlir::LocationAttr":$scoped_at);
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
