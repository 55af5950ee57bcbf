//===- Passes.td - Schedules that the compiler writes ------*- tablegen -*-===//

#ifndef SELVAGE_AUTOSCHEDULE_PASSES
#define SELVAGE_AUTOSCHEDULE_PASSES

include "mlir/Pass/PassBase.td"

def AutoSchedulePass : Pass<"sched-auto", "::mlir::ModuleOp"> {
  let summary = "Schedule the stages that no schedule names";
  let description = [{
    Adds `sched.schedule @auto` after each function of loop IR that has no
    schedule, and completes a function's only schedule unless that is empty. It
    writes ordinary primitives, which `sched-apply` checks like any others. The
    function itself is not changed, and a nest that is already scheduled gets no
    primitive. Each stage that gets no tuned rule has a warning.
  }];
  let options = [
    Option<"gpu", "gpu", "bool", "true", "Schedule for the GPU, not the CPU">,
    Option<"arch", "arch", "std::string", "::selvage::kDefaultArch.str()",
           "The GPU, whose shared memory and tensor cores the next two can only lessen">,
    Option<"maxSharedBytes", "max-shared-bytes", "int64_t",
           "::selvage::getDeviceArch(::selvage::kDefaultArch).maxSharedBytes",
           "The shared memory that one block may use">,
    Option<"tensorCores", "tensor-cores", "bool", "true",
           "Use the tensor cores and asynchronous copies of sm_80 and later">,
    Option<"warpGroups", "warp-groups", "bool", "true",
           "Use the wgmma and TMA of sm_90, where that is the only GPU">,
    Option<"vectorBytes", "vector-bytes", "int64_t", "16",
           "The size of the CPU's vector registers">,
    Option<"vectorRegisters", "vector-registers", "int64_t", "16",
           "How many of them there are">,
    Option<"reportRefusals", "report-refusals", "bool", "false",
           "Remark on each rule that was tried and refused">,
    Option<"atomics", "atomics", "bool", "false",
           "Let a scatter's floating-point sums round differently from run to run">];
}

#endif // SELVAGE_AUTOSCHEDULE_PASSES
