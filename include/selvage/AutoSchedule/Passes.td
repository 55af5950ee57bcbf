//===- Passes.td - Schedules that the compiler writes ------*- tablegen -*-===//

#ifndef SELVAGE_AUTOSCHEDULE_PASSES
#define SELVAGE_AUTOSCHEDULE_PASSES

include "mlir/Pass/PassBase.td"

def AutoSchedulePass : Pass<"sched-auto", "::mlir::ModuleOp"> {
  let summary = "Write a schedule for each function that has none";
  let description = [{
    Adds `sched.schedule @auto` after each function of loop IR that has no
    schedule. It holds ordinary primitives, which `sched-apply` checks like any
    others. The function itself is not changed, and a nest that is already
    scheduled gets no primitive.
  }];
  let options = [
    Option<"gpu", "gpu", "bool", "true", "Schedule for the GPU, not the CPU">,
    Option<"maxSharedBytes", "max-shared-bytes", "int64_t",
           "::selvage::sched::kDefaultSharedBytes",
           "The shared memory that one block may use">,
    Option<"tensorCores", "tensor-cores", "bool", "true",
           "Use the tensor cores and asynchronous copies of sm_80 and later">,
    Option<"vectorBytes", "vector-bytes", "int64_t", "16",
           "The size of the CPU's vector registers">,
    Option<"vectorRegisters", "vector-registers", "int64_t", "16",
           "How many of them there are">,
    Option<"reportRefusals", "report-refusals", "bool", "false",
           "Remark on each rule that was tried and refused">];
}

#endif // SELVAGE_AUTOSCHEDULE_PASSES
