//===- AlgorithmOps.td - Primitives that write a whole nest *- tablegen -*-===//

#ifndef SELVAGE_SCHED_ALGORITHM_OPS
#define SELVAGE_SCHED_ALGORITHM_OPS

include "selvage/Dialect/Sched/IR/SchedBase.td"

def Sched_IsAlgorithm : NativeOpTrait<"IsAlgorithm"> {
  let cppNamespace = "::selvage::sched";
}

// Replaces all stages of a fusion group by another algorithm for the same
// results. Its operands are those stages, and it uses up their handles.
class Sched_AlgorithmOp<string mnemonic>
    : Sched_Op<mnemonic, [Sched_IsAlgorithm]> {
  dag stages = (ins Variadic<Sched_Stage>:$stages);
}

#endif // SELVAGE_SCHED_ALGORITHM_OPS
