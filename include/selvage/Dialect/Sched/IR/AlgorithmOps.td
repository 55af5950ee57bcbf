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

def Sched_RollOp : Sched_AlgorithmOp<"roll"> {
  let summary = "Fuse reductions that read each other into one pass";
  let description = [{
    Takes reductions along one axis, and the maps between and after them. A sum
    that reads an earlier result starts before that is final, and is corrected
    as it moves: a softmax's sum follows a running maximum, and a variance a
    running mean. A row gets a block of `threads`, or on the CPU a vector of
    `lanes`. An output that has the axis takes a second pass.

    Refuses a sum for which no correction follows; stages that were scheduled,
    or are not their whole fusion group; threads that are no multiple of 32; and
    lanes that are no power of two up to 64.

        sched.roll %mean, %variance, %out threads 128
  }];
  let arguments = !con(stages, (ins OptionalAttr<I64Attr>:$threads,
                                    OptionalAttr<I64Attr>:$lanes));
  let assemblyFormat =
      "$stages (`threads` $threads^)? (`lanes` $lanes^)? attr-dict";
}

def Sched_RollTilesOp : Sched_AlgorithmOp<"roll_tiles"> {
  let summary = "Roll reductions between two matrix products, as attention";
  let description = [{
    As `sched.roll`, where the terms come from one matrix product and the last
    sum is another. Only one tile of the first exists at a time, of so many rows
    and keys. Tiles that a mask excludes are skipped.

    On the GPU a warp takes 16 rows, on tensor cores where the types allow it,
    unless `scalar` is given. With `parts`, so many blocks share the keys of a
    row, and a second kernel merges them. On the CPU, give the `lanes` of a
    vector, each of which takes a row.

    Refuses what `sched.roll` does; a head size that is dynamic or above 256; an
    output for each key; a side above 256, or that is no multiple of 16 or, for
    the CPU's rows, of the lanes; and over 1024 parts.

        sched.roll_tiles %scores, %max, %exp, %sum, %out by 64, 64
  }];
  let arguments = !con(stages, (ins I64Attr:$rows, I64Attr:$keys,
                                    OptionalAttr<I64Attr>:$parts,
                                    OptionalAttr<I64Attr>:$lanes,
                                    UnitAttr:$scalar));
  let assemblyFormat = [{
    $stages `by` $rows `,` $keys (`parts` $parts^)? (`lanes` $lanes^)?
    (`scalar` $scalar^)? attr-dict
  }];
}

def Sched_ScanOp : Sched_AlgorithmOp<"scan"> {
  let summary = "Run the steps of a scan in parallel";
  let description = [{
    Takes a stage that carries values by known combiners, any stages that give
    it its start, and any that maps its results. It reassociates the updates.
    `lanes` is the length of a vector. With `part`, each line is cut into parts
    of at least so many steps, and its input is read twice.

    With `threads` it is for the GPU, and each thread moves `vectors` vectors of
    a tile. A `team` of threads takes a line along memory. Or a block takes a
    `band` of columns, or a `packed` run of memory, through shared memory.

    On the CPU the lanes take the steps of a line, or with `band` the lines.
    `parallel` gives the lines, or the parts, to threads.

        sched.scan %init, %sum lanes 4 threads 256 vectors 4 team 256 part 4096
        sched.scan %sum lanes 4 threads 256 vectors 4 band 252
        sched.scan %sum lanes 16 parallel
  }];
  let arguments = !con(stages, (ins
      I64Attr:$lanes, OptionalAttr<I64Attr>:$threads,
      OptionalAttr<I64Attr>:$vectors, OptionalAttr<I64Attr>:$team,
      OptionalAttr<I64Attr>:$band, UnitAttr:$packed,
      OptionalAttr<I64Attr>:$part, UnitAttr:$parallel));
  let assemblyFormat = [{
    $stages `lanes` $lanes
    oilist(`threads` $threads | `vectors` $vectors | `team` $team | `band` $band
           | `packed` $packed | `part` $part | `parallel` $parallel) attr-dict
  }];
}

def Sched_SortOp : Sched_AlgorithmOp<"sort"> {
  let summary = "Sort by merging, in place of a sorting network";
  let description = [{
    Takes the three stages of an imported sort or top-k. Each row is cut into
    tiles of `tile` elements, which are sorted on their own and then merged. A
    block of `threads` on the GPU, or a task on the CPU, takes a tile of each of
    `rows` rows.

    With `select`, each tile gives only as many of its first records as the
    results hold, and those are sorted again.

    Refuses stages that are no sort; several `rows` that may be longer than a
    tile; `select` unless at most half a tile is kept; and on the GPU, a row
    whose threads are no power of two, or do not each hold 1 to 16 elements.

        sched.sort %records, %network, %take tile 288 rows 8 threads 256
        sched.sort %records, %network, %take tile 65536 select
  }];
  let arguments = !con(stages, (ins I64Attr:$tile, OptionalAttr<I64Attr>:$rows,
      OptionalAttr<I64Attr>:$threads, UnitAttr:$select));
  let assemblyFormat = [{
    $stages `tile` $tile (`rows` $rows^)? (`threads` $threads^)?
    (`select` $select^)? attr-dict
  }];
}

def Sched_ScatterOp : Sched_AlgorithmOp<"scatter"> {
  let summary = "Run in parallel a stage that stores at indices from memory";
  let description = [{
    Each element sees its updates in the serial order. The axes that select
    different elements are spread over threads, and the rows of the table over
    `owners`, each of which applies the updates of its own rows. A thread takes
    `lanes` elements of a row at once.

    With `atomic`, each thread updates the table in any order, which can change
    how a floating-point sum rounds. A block or a task takes `chunk` points. With
    `private` it combines them in a table of its own first.

    `threads` is the size of a GPU's block. Without it the schedule is for the
    CPU, where `parallel` uses all threads, and a task that is not `atomic` takes
    `chunk` elements of a row.

        sched.scatter %add threads 256 owners 1024 lanes 4
        sched.scatter %count threads 256 chunk 4096 atomic private
        sched.scatter %add parallel owners 8 lanes 8
  }];
  let arguments = !con(stages, (ins
    OptionalAttr<I64Attr>:$threads, UnitAttr:$parallel,
    OptionalAttr<I64Attr>:$owners, OptionalAttr<I64Attr>:$lanes,
    OptionalAttr<I64Attr>:$chunk, UnitAttr:$atomic, UnitAttr:$privatizes));
  let assemblyFormat = [{
    $stages oilist(`threads` $threads | `parallel` $parallel | `owners` $owners
      | `lanes` $lanes | `chunk` $chunk | `atomic` $atomic | `private` $privatizes)
    attr-dict
  }];
}

#endif // SELVAGE_SCHED_ALGORITHM_OPS
