// RUN: %each_schedule %s | FileCheck %s

// Run with: --input 3x301 --values -9..9 --misalign 1
// Run with: --input 2x0
func.func @rows(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = tm_tensor.sort {sched.name = "S"} dimension(1) outs(%x : tensor<?x?xf32>) {
  ^bb0(%a: f32, %b: f32):
    %less = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %less : i1
  } -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @gpu_merges_in_passes:
// CHECK:     loop.alloc "S.runs" global {{.*}} memref<2x?x?xi64>
// CHECK:     loop.kernel ({{.*}} block_x in {{.*}} thread_x in 32)
// CHECK:       loop.alloc "S.shared" shared : memref<96xi64>
// CHECK:     loop.for %pass
// CHECK-NEXT:  loop.kernel
// CHECK-NOT: loop.stage
sched.schedule @gpu_merges_in_passes for @rows {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile 96 threads 32
}

// CHECK-LABEL: @merges_in_passes:
// CHECK:     loop.for %task in {{.*}} parallel
// CHECK:     loop.for %pass
// CHECK-NEXT:  loop.for %task{{.*}} parallel
sched.schedule @merges_in_passes for @rows {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile 20
}

// CHECK-LABEL: @refused_long_rows:
// CHECK: error: cannot sort into stage 'S.take': several rows must each fit a tile
sched.schedule @refused_long_rows for @rows {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile 64 rows 2
}

// CHECK-LABEL: @refused_whole_selection:
// CHECK: error: {{.*}} to select, at most half a tile may be kept
sched.schedule @refused_whole_selection for @rows {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile 64 select
}

// CHECK-LABEL: @refused_tile:
// CHECK: error: {{.*}} 'tile' and 'rows' must be from 1 to 2^20
sched.schedule @refused_tile for @rows {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile -1
}

// CHECK-LABEL: @refused_threads:
// CHECK: error: cannot sort for this target: the GPU needs 'threads', and the CPU takes none
sched.schedule @refused_threads for @rows {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile 64 threads 32
}

// CHECK-LABEL: @refused_gpu_without_threads:
// CHECK: error: cannot sort for this target
sched.schedule @refused_gpu_without_threads for @rows {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile 64
}

// CHECK-LABEL: @refused_gpu_part_of_a_warp:
// CHECK: error: {{.*}} a block has whole warps
sched.schedule @refused_gpu_part_of_a_warp for @rows {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile 64 threads 16
}

// CHECK-LABEL: @refused_gpu_odd_threads:
// CHECK: error: {{.*}} the threads of each row must be a power of two
sched.schedule @refused_gpu_odd_threads for @rows {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile 96 threads 96
}

// CHECK-LABEL: @refused_gpu_many_items:
// CHECK: error: {{.*}} a tile must have 1 to 16 elements for each of its 32 threads
sched.schedule @refused_gpu_many_items for @rows {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile 1024 threads 32
}

// CHECK-LABEL: @refused_missing_stage:
// CHECK: error: {{.*}} it takes three stages: the records, the network and the take
sched.schedule @refused_missing_stage for @rows {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %network, %take tile 64
}

// The body would divide by zero if it were shown padding.
// Run with: --values 1..99
func.func @by_quotient(%x: tensor<2x150xi32>) -> tensor<2x5xi32> {
  %r = tm_tensor.sort {sched.name = "S"} dimension(1) outs(%x : tensor<2x150xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.constant 500 : i32
    %p = arith.divsi %c, %a : i32
    %q = arith.divsi %c, %b : i32
    %less = arith.cmpi slt, %p, %q : i32
    tm_tensor.yield %less : i1
  } -> tensor<2x150xi32>
  %first = tensor.extract_slice %r[0, 0] [2, 5] [1, 1] : tensor<2x150xi32> to tensor<2x5xi32>
  return %first : tensor<2x5xi32>
}

// CHECK-LABEL: @gpu_keeps_five_of_each_tile:
// CHECK: loop.alloc "S.runs" global : memref<2x2x40xi32>
sched.schedule @gpu_keeps_five_of_each_tile for @by_quotient {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile 32 threads 32 select
}

// CHECK-LABEL: @filters_by_vector:
// CHECK-NOT: "S.runs"
// CHECK:     loop.for %lane in {{.*}} vectorize
// CHECK:     math.ctpop
sched.schedule @filters_by_vector for @by_quotient {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile 150 rows 2 select
}

func.func @negate(%x: tensor<9xf32>) -> tensor<9xf32> {
  %a = arith.negf %x {sched.name = "S.records"} : tensor<9xf32>
  %b = arith.negf %a {sched.name = "S"} : tensor<9xf32>
  %c = arith.negf %b {sched.name = "S.take"} : tensor<9xf32>
  return %c : tensor<9xf32>
}

// CHECK-LABEL: @refused_no_sort:
// CHECK: error: {{.*}} no stage is a sorting network
sched.schedule @refused_no_sort for @negate {
  %records = sched.stage "S.records"
  %network = sched.stage "S"
  %take = sched.stage "S.take"
  sched.sort %records, %network, %take tile 16
}
