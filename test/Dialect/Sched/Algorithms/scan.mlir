// RUN: %each_schedule %s | FileCheck %s

// Run with: --input 5x70 --input 5 --input 5x70
// Run with: --input 2x0 --input 2 --input 2x0
func.func @sums(%x: memref<?x?xf32>, %total: memref<?xf32>, %y: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %x, %c0 : memref<?x?xf32>
  %n = memref.dim %x, %c1 : memref<?x?xf32>
  %one = arith.constant 1.0 : f32
  affine.for %i = 0 to %m {
    %all = affine.for %j = 0 to %n iter_args(%sum = %one) -> f32 {
      %v = affine.load %x[%i, %j] : memref<?x?xf32>
      %new = arith.addf %sum, %v fastmath<nnan> : f32
      affine.store %new, %y[%i, %j] : memref<?x?xf32>
      affine.yield %new : f32
    }
    affine.store %all, %total[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: gpu_teams
// CHECK:       loop.kernel ({{.*}} thread_x in 4, {{.*}} thread_y in 8)
// CHECK-NOT:   nnan
// CHECK-COUNT-3: gpu.shuffle up
// CHECK-NOT:   loop.kernel
sched.schedule @gpu_teams for @sums {
  %start = sched.stage "for"
  %sum = sched.stage "for_1"
  sched.scan %start, %sum lanes 4 threads 32 team 4
}

// CHECK-LABEL: gpu_parts
// CHECK:       loop.alloc "for_1.parts" global
// CHECK-COUNT-3: loop.kernel
sched.schedule @gpu_parts for @sums {
  %start = sched.stage "for"
  %sum = sched.stage "for_1"
  sched.scan %start, %sum lanes 1 threads 32 team 32 part 32
}

// CHECK-LABEL: cpu_lanes
// CHECK:       loop.for {{.*}} parallel
// CHECK:       vector.shuffle {{.*}} [3, 4, 5, 6]
// CHECK:       vector.shuffle {{.*}} [2, 3, 4, 5]
sched.schedule @cpu_lanes for @sums {
  %start = sched.stage "for"
  %sum = sched.stage "for_1"
  sched.scan %start, %sum lanes 4 parallel
}

// CHECK-LABEL: refused_start
// CHECK: cannot scan stage 'for': it carries no value
sched.schedule @refused_start for @sums {
  %start = sched.stage "for"
  sched.scan %start lanes 4
}

// CHECK-LABEL: refused_lanes
// CHECK: its lanes must be a power of two up to 64
sched.schedule @refused_lanes for @sums {
  %sum = sched.stage "for_1"
  sched.scan %sum lanes 0
}

// CHECK-LABEL: refused_gpu_team
// CHECK: a team must be the whole block, or a power of two up to 32
sched.schedule @refused_gpu_team for @sums {
  %sum = sched.stage "for_1"
  sched.scan %sum lanes 4 threads 128 team 64
}

// CHECK-LABEL: refused_gpu_layout
// CHECK: 'threads' needs one of 'team', 'band' and 'packed'
sched.schedule @refused_gpu_layout for @sums {
  %sum = sched.stage "for_1"
  sched.scan %sum lanes 4 threads 128
}

// CHECK-LABEL: refused_target
// CHECK: the GPU needs 'threads', and the CPU takes none
sched.schedule @refused_target for @sums {
  %sum = sched.stage "for_1"
  sched.scan %sum lanes 4 threads 32 team 32
}

func.func @decay(%x: memref<40xf32>) {
  affine.for %j = 1 to 40 {
    %before = affine.load %x[%j - 1] : memref<40xf32>
    %v = affine.load %x[%j] : memref<40xf32>
    %new = arith.subf %v, %before : f32
    affine.store %new, %x[%j] : memref<40xf32>
  }
  return
}

// CHECK-LABEL: refused_combiner
// CHECK: its update is no known combiner
sched.schedule @refused_combiner for @decay {
  %s = sched.stage "for"
  sched.scan %s lanes 4
}

func.func @skip(%x: memref<40xi32>) {
  affine.for %j = 2 to 40 {
    %before = affine.load %x[%j - 2] : memref<40xi32>
    %v = affine.load %x[%j] : memref<40xi32>
    %new = arith.addi %v, %before : i32
    affine.store %new, %x[%j] : memref<40xi32>
  }
  return
}

// CHECK-LABEL: refused_distance
// CHECK: it reads an output, and not that of the step before
sched.schedule @refused_distance for @skip {
  %s = sched.stage "for"
  sched.scan %s lanes 4
}

func.func @chain(%x: memref<41xi32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 10 {
      %before = affine.load %x[%i * 10 + %j] : memref<41xi32>
      %v = affine.load %x[%i * 10 + %j + 1] : memref<41xi32>
      %new = arith.addi %v, %before : i32
      affine.store %new, %x[%i * 10 + %j + 1] : memref<41xi32>
    }
  }
  return
}

// CHECK-LABEL: refused_chain
// CHECK: a line may start from an element of another
sched.schedule @refused_chain for @chain {
  %s = sched.stage "for"
  sched.scan %s lanes 4
}
