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

def Sched_ReduceSegmentsOp : Sched_AlgorithmOp<"reduce_segments"> {
  let summary = "Reduce jagged segments, with the long ones cut into pieces";
  let description = [{
    Replaces a stage that reduces a jagged loop. A stage that sets its outputs
    may come before it, and one that reads them point by point after it.

    With `threads`, it writes kernels of such blocks. A segment then gets
    `groups` groups of `lanes` lanes, and each lane has `batch` loads in flight.
    Without, it is for the CPU, and keeps `batch` vectors of `lanes` columns in
    registers. `parallel` spreads that over threads.

    The first of `pieces` is a number of positions. So many are reduced apart
    wherever one segment holds them all. Each further number merges so many
    partial results in the same way.

    Refuses stages that were scheduled, a body that is no known reduction, and
    numbers that are no powers of two.

        sched.reduce_segments %sum, %mean threads 64 lanes 32 batch 4 pieces [32, 64]
  }];
  let arguments = !con(stages, (ins
    OptionalAttr<I64Attr>:$threads, UnitAttr:$parallel,
    DefaultValuedAttr<I64Attr, "1">:$lanes,
    DefaultValuedAttr<I64Attr, "1">:$groups,
    DefaultValuedAttr<I64Attr, "1">:$batch,
    DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$pieces));
  let assemblyFormat = [{
    $stages (`threads` $threads^)? (`parallel` $parallel^)? (`lanes` $lanes^)?
    (`groups` $groups^)? (`batch` $batch^)? (`pieces` $pieces^)? attr-dict
  }];
}

#endif // SELVAGE_SCHED_ALGORITHM_OPS
