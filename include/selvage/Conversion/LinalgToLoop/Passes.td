//===- Passes.td - From linalg to loop IR ------------------*- tablegen -*-===//

#ifndef SELVAGE_CONVERSION_LINALGTOLOOP_PASSES
#define SELVAGE_CONVERSION_LINALGTOLOOP_PASSES

include "mlir/Pass/PassBase.td"

def ConvertLinalgToLoopPass
    : Pass<"convert-linalg-to-loop", "::mlir::ModuleOp"> {
  let summary = "Turn a computation on tensors or memrefs into stages";
  let description = [{
    Gives each linalg op, pad, concatenation and insertion a stage in a perfect
    nest of its own, and each tensor that a stage makes a buffer. Slices and
    reshapes become views, and what they need of run-time values becomes
    preconditions. Calls are inlined first. Schedules, functions of loop IR and
    those that reach no linalg or tensor op are left alone. `docs/Inputs.md`
    lists what is accepted.
  }];
  let options = [
    Option<"function", "function", "std::string", "",
           "The function to convert; by default, all that need it">,
    Option<"everyFunction", "every-function", "bool", "false",
           "Also convert the functions that reach no linalg or tensor op">];
}

#endif // SELVAGE_CONVERSION_LINALGTOLOOP_PASSES
