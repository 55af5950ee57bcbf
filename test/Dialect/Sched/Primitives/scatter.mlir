// RUN: %each_schedule %s | FileCheck %s

// Run with: --input 13x19 --input 301 --input 301x19 --values 0..12 --misalign 1 --require-proof
func.func @add(%table: tensor<?x19xf32>, %ids: tensor<?xi32>, %rows: tensor<?x19xf32>) -> tensor<?x19xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = tensor.dim %rows, %c0 : tensor<?x19xf32>
  %width = tensor.dim %rows, %c1 : tensor<?x19xf32>
  %all = scf.for %u = %c0 to %count step %c1 iter_args(%outer = %table) -> tensor<?x19xf32> {
    %one = scf.for %j = %c0 to %width step %c1 iter_args(%inner = %outer) -> tensor<?x19xf32> {
      %id = tensor.extract %ids[%u] : tensor<?xi32>
      %row = arith.index_cast %id : i32 to index
      %old = tensor.extract %inner[%row, %j] : tensor<?x19xf32>
      %x = tensor.extract %rows[%u, %j] : tensor<?x19xf32>
      %new = arith.addf %old, %x : f32
      %next = tensor.insert %new into %inner[%row, %j] : tensor<?x19xf32>
      scf.yield %next : tensor<?x19xf32>
    }
    scf.yield %one : tensor<?x19xf32>
  } {sched.name = "ADD"}
  return %all : tensor<?x19xf32>
}

// CHECK-LABEL: @gpu_owners:
// CHECK:     loop.alloc "ADD.heads" global
// CHECK:     loop.kernel
// CHECK:       loop.atomic minsi
// CHECK:     loop.kernel
// CHECK-NOT:   loop.atomic
// CHECK:       in 4 vectorize
// CHECK:         mod 4 ==
// CHECK:           loop.store
sched.schedule @gpu_owners for @add {
  %add = sched.stage "ADD"
  sched.scatter %add threads 64 owners 4 lanes 4
}

// CHECK-LABEL: @gpu_atomics:
// CHECK: arith.constant -0.0
// CHECK: loop.atomic addf
sched.schedule @gpu_atomics for @add {
  %add = sched.stage "ADD"
  sched.scatter %add threads 32 chunk 128 atomic
}

// CHECK-LABEL: @owners_and_chunks:
// CHECK: loop.for %task in 6 parallel
sched.schedule @owners_and_chunks for @add {
  %add = sched.stage "ADD"
  sched.scatter %add parallel owners 2 lanes 4 chunk 8
}

// CHECK-LABEL: @atomics:
// CHECK: loop.for %task in {{.*}} parallel
// CHECK:   loop.atomic addf
sched.schedule @atomics for @add {
  %add = sched.stage "ADD"
  sched.scatter %add parallel chunk 512 atomic
}

// CHECK-LABEL: @refused_owners:
// CHECK: cannot scatter stage 'ADD': 'owners' must be a power of two up to 4096
sched.schedule @refused_owners for @add {
  %add = sched.stage "ADD"
  sched.scatter %add owners 3
}

// CHECK-LABEL: @refused_mixture:
// CHECK: an 'atomic' one has no 'owners' or 'lanes'
sched.schedule @refused_mixture for @add {
  %add = sched.stage "ADD"
  sched.scatter %add owners 2 atomic
}

// CHECK-LABEL: @refused_short_chunk:
// CHECK: a 'chunk' must hold at least 8 points
sched.schedule @refused_short_chunk for @add {
  %add = sched.stage "ADD"
  sched.scatter %add lanes 8 chunk 4
}

// CHECK-LABEL: @refused_private:
// CHECK: a 'private' table must have a static size of at most 32768 bytes
sched.schedule @refused_private for @add {
  %add = sched.stage "ADD"
  sched.scatter %add atomic private
}

// CHECK-LABEL: @refused_threads:
// CHECK: the GPU needs 'threads', and the CPU takes none
sched.schedule @refused_threads for @add {
  %add = sched.stage "ADD"
  sched.scatter %add threads 32
}

func.func @chase(%ids: memref<9xindex>, %table: memref<9xi16>, %counts: memref<9xi16>) {
  %one = arith.constant 1 : i16
  affine.for %i = 0 to 9 {
    %id = affine.load %ids[%i] : memref<9xindex>
    %before = affine.load %table[%i] : memref<9xi16>
    memref.store %before, %table[%id] : memref<9xi16>
  }
  affine.for %i = 0 to 9 {
    %id = affine.load %ids[%i] : memref<9xindex>
    %old = memref.load %counts[%id] : memref<9xi16>
    %new = arith.addi %old, %one : i16
    memref.store %new, %counts[%id] : memref<9xi16>
  }
  return
}

// CHECK-LABEL: @refused_other_element:
// CHECK: an iteration must touch one element of its table, and store it once
sched.schedule @refused_other_element for @chase {
  %move = sched.stage "for"
  sched.scatter %move owners 2
}

// CHECK-LABEL: @refused_narrow_atomic:
// CHECK: no atomic makes its update of
sched.schedule @refused_narrow_atomic for @chase {
  %count = sched.stage "for_1"
  sched.scatter %count atomic
}
