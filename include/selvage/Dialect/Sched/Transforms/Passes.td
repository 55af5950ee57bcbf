//===- Passes.td - Applying schedules ----------------------*- tablegen -*-===//

#ifndef SELVAGE_SCHED_PASSES
#define SELVAGE_SCHED_PASSES

include "mlir/Pass/PassBase.td"

def ApplySchedulePass : Pass<"sched-apply", "::mlir::ModuleOp"> {
  let summary = "Apply a schedule to each function of loop IR";
  let description = [{
    Runs the primitives of the selected schedule, places and shrinks the
    temporaries, and erases all schedules. An illegal schedule is refused at the
    primitive that caused it. The result has no guards yet.

    Fusion groups are scheduled one by one, so their alternatives add and do not
    multiply.
  }];
  let options = [
    Option<"schedule", "schedule", "std::string", "",
           "A schedule's name, or none; by default, the only one there is">,
    Option<"gpu", "gpu", "bool", "true", "For the GPU, and not the CPU">,
    Option<"maxSharedBytes", "max-shared-bytes", "int64_t",
           "::selvage::getDeviceArch(::selvage::kDefaultArch).maxSharedBytes",
           "The shared memory that a block may use">,
    Option<"oneGroup", "one-group", "bool", "false",
           "Take each function as one fusion group">];
}

#endif // SELVAGE_SCHED_PASSES
