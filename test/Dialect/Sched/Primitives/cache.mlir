// RUN: %each_schedule %s | FileCheck %s

func.func @chain(%a: tensor<10x7xf32>) -> tensor<10x7xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<10x7xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<10x7xf32>
  return %c : tensor<10x7xf32>
}

// CHECK-LABEL: @read:
// CHECK:       loop.alloc "arg0.local" local : memref<1x7xf32>
// CHECK:       loop.stage "arg0.local"
// CHECK:       loop.stage "C"
// CHECK:       loop.load %arg0.local[0, %vj] input 1
sched.schedule @read for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %copy = sched.cache_read %c input 1 in local
  sched.compute_at %copy under %i
}

// CHECK-LABEL: @write:
// CHECK:       loop.stage "C"
// CHECK:       loop.store %{{.+}}, %C.local[0, %vj]
// CHECK:       loop.stage "C.local"
// CHECK:       loop.store %{{.+}}, %C[%vc0, %vc1]
sched.schedule @write for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %copy = sched.cache_write %c output 0 in local
  sched.reverse_compute_at %copy under %i
}

// CHECK-LABEL: @read_of_moved_producer:
// CHECK:       loop.alloc "B.local" local : memref<1x7xf32>
// CHECK:       loop.stage "B"
// CHECK:       loop.stage "B.local"
// CHECK:       loop.stage "C"
sched.schedule @read_of_moved_producer for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.compute_at %b under %i
  %copy = sched.cache_read %c input 0 in local
}

// CHECK-LABEL: @write_of_moved_producer:
// CHECK:       loop.alloc "B.local" local : memref<1x7xf32>
// CHECK:       loop.stage "B"
// CHECK:       loop.stage "B.local"
// CHECK:       loop.stage "C"
sched.schedule @write_of_moved_producer for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.compute_at %b under %i
  %copy = sched.cache_write %b output 0 in local
}

// CHECK-LABEL: @scope:
// CHECK:       loop.alloc "B" global : memref<10x1x7xf32>
sched.schedule @scope for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.bind %i to block_x
  sched.compute_at %b under %i
  sched.set_scope %b output 0 in global
}

// CHECK-LABEL: @refused_no_input:
sched.schedule @refused_no_input for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot cache an input of stage 'C': it reads no input 2 from memory
  // CHECK: note: the stage is here
  %copy = sched.cache_read %c input 2 in local
}

// CHECK-LABEL: @refused_no_output:
sched.schedule @refused_no_output for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot cache an output of stage 'C': it has no output 1, only 1, counted from 0
  // CHECK: note: the stage is here
  %copy = sched.cache_write %c output 1 in local
}

// CHECK-LABEL: @refused_scope_of_result:
sched.schedule @refused_scope_of_result for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot set the scope of stage 'C': 'C' is the caller's, in global memory
  // CHECK: note: it is written here
  sched.set_scope %c output 0 in shared
}

// CHECK-LABEL: @refused_not_a_reader:
sched.schedule @refused_not_a_reader for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot cache an input of stage 'C': stage 'B' does not read 'B'
  // CHECK: note: that stage is here
  %copy = sched.cache_read %c input 0 in local for %b
}

// CHECK-LABEL: @refused_across_kernels:
sched.schedule @refused_across_kernels for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.bind %i to block_x
  // CHECK: :[[@LINE+2]]:{{.*}} error: 'arg0.shared' cannot be shared: it is used in more than one kernel
  // CHECK: note: stage 'arg0.shared' writes it here
  %copy = sched.cache_read %c input 1 in shared
}

func.func @fan(%a: tensor<12xf32>) -> (tensor<12xf32>, tensor<12xf32>) {
  %b = arith.negf %a {sched.name = "B"} : tensor<12xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<12xf32>
  %d = arith.addf %b, %a {sched.name = "D"} : tensor<12xf32>
  return %c, %d : tensor<12xf32>, tensor<12xf32>
}

// CHECK-LABEL: @several_readers:
// CHECK:       loop.stage "C"
// CHECK:       loop.load %arg0.local[0]
// CHECK:       loop.stage "D"
// CHECK:       loop.load %arg0.local[0]
sched.schedule @several_readers for @fan {
  %c = sched.stage "C"
  %d = sched.stage "D"
  %copy = sched.cache_read %c input 1 in local for %d
  %i = sched.loops %c
  %j = sched.loops %d
  %both = sched.merge %i, %j
  sched.compute_at %copy under %both
}

func.func @stencil(%a: tensor<22xf32>) -> tensor<20xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<22xf32>
  %left = tensor.extract_slice %b[0] [20] [1] : tensor<22xf32> to tensor<20xf32>
  %right = tensor.extract_slice %b[2] [20] [1] : tensor<22xf32> to tensor<20xf32>
  %c = arith.addf %left, %right {sched.name = "C"} : tensor<20xf32>
  return %c : tensor<20xf32>
}

// CHECK-LABEL: @cooperative:
// CHECK:       loop.alloc "B" shared : memref<10xf32>
// CHECK:       thread_x
// CHECK:       thread_x
// CHECK-NEXT:  loop.stage "B"
sched.schedule @cooperative for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 8
  sched.bind %io to block_x
  sched.bind %ii to thread_x
  sched.set_scope %b output 0 in shared
  sched.compute_at %b under %ii
  %t = sched.loops %b innermost
  %to, %ti = sched.split %t by 8
  sched.bind %ti to thread_x
}

// CHECK-LABEL: @refused_other_threads:
sched.schedule @refused_other_threads for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 8
  sched.bind %io to block_x
  sched.bind %ii to thread_x
  sched.compute_at %b under %io
  // CHECK: :[[@LINE+2]]:{{.*}} error: 'B' cannot be local: a thread reads an element that another along thread_x writes
  // CHECK: note: stage 'B' writes it here
  sched.set_scope %b output 0 in local
  %t = sched.loops %b innermost
  sched.bind %t to thread_x
}

// CHECK-LABEL: @refused_other_blocks:
sched.schedule @refused_other_blocks for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %once, %all = sched.split %i into 1
  sched.bind %all to block_x
  sched.compute_at %b under %once
  %t = sched.loops %b innermost
  sched.bind %t to block_x
  // CHECK: :[[@LINE+2]]:{{.*}} error: 'B' cannot be shared: a block reads an element that another along block_x writes
  // CHECK: note: stage 'B' writes it here
  sched.set_scope %b output 0 in shared
}

// Run with: --input 37
// Run with: --input 3
// Run with: --input 0
func.func @any(%a: tensor<?xf32>) -> tensor<?xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<?xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<?xf32>
  return %c : tensor<?xf32>
}

// CHECK-LABEL: @refused_unbounded:
sched.schedule @refused_unbounded for @any {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i into 4
  sched.bind %io to block_x
  sched.compute_at %b under %io
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'B' cannot be shared: its size has no static bound
  sched.set_scope %b output 0 in shared
}

// CHECK-LABEL: @refused_too_much_shared:
sched.schedule @refused_too_much_shared for @any {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 65536
  sched.bind %io to block_x
  sched.compute_at %b under %io
  // CHECK: :[[@LINE+2]]:{{.*}} error: a block would need 262144 bytes of shared memory, but the target has 232448
  // CHECK: note: 'B' takes 262144
  sched.set_scope %b output 0 in shared
}

// Each step doubles what came before it, so the steps cannot change places.
func.func @horner(%a: tensor<3x8xi32>, %start: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.reduce ins(%a : tensor<3x8xi32>) outs(%start : tensor<3xi32>)
      dimensions = [1] {sched.name = "H"}
    (%x: i32, %old: i32) {
      %twice = arith.addi %old, %old : i32
      %new = arith.addi %twice, %x : i32
      linalg.yield %new : i32
    }
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @starts_from_argument:
// CHECK:       } init {
// CHECK-NEXT:  %[[OLD:.+]] = loop.load %arg1[%vi]
// CHECK-NEXT:  loop.store %[[OLD]], %H.local[0]
sched.schedule @starts_from_argument for @horner {
  %h = sched.stage "H"
  %i, %k = sched.loops %h
  %copy = sched.cache_write %h output 0 in local
  sched.reverse_compute_at %copy under %i
}

// Each element is updated from the one above it and to its right.
func.func @wave(%a: memref<6x9xi32>) {
  %from = memref.subview %a[0, 1] [5, 8] [1, 1] : memref<6x9xi32> to memref<5x8xi32, strided<[9, 1], offset: 1>>
  %to = memref.subview %a[1, 0] [5, 8] [1, 1] : memref<6x9xi32> to memref<5x8xi32, strided<[9, 1], offset: 9>>
  linalg.add {sched.name = "W"}
      ins(%from, %to : memref<5x8xi32, strided<[9, 1], offset: 1>>, memref<5x8xi32, strided<[9, 1], offset: 9>>)
      outs(%to : memref<5x8xi32, strided<[9, 1], offset: 9>>)
  return
}

// CHECK-LABEL: @update_in_a_cache:
// CHECK:       loop.stage "W"
// CHECK-NEXT:  loop.load %arg0[%vi, %vj + 1]
// CHECK-NEXT:  loop.load %arg0.local[%vi, %vj]
sched.schedule @update_in_a_cache for @wave {
  %w = sched.stage "W"
  %i, %j = sched.loops %w
  %copy = sched.cache_read %w input 1 in local
}

// CHECK-LABEL: @refused_out_of_date:
sched.schedule @refused_out_of_date for @wave {
  %w = sched.stage "W"
  %i, %j = sched.loops %w
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: a copy of 'arg0' would be out of date when stage 'W' reads it
  // CHECK: note: stage 'W' writes 'arg0' here
  %copy = sched.cache_read %w input 0 in local
}

// Run with: --values 0..8
func.func @embed(%table: tensor<9x6xvector<3xi8>>, %rows: tensor<5xi32>, %k: tensor<vector<3xi8>>) -> tensor<5x6xvector<3xi8>> {
  %e = tensor.empty() : tensor<5x6xvector<3xi8>>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
    ins(%rows, %k : tensor<5xi32>, tensor<vector<3xi8>>) outs(%e : tensor<5x6xvector<3xi8>>) attrs = {sched.name = "C"} {
    ^bb0(%row: i32, %s: vector<3xi8>, %unused: vector<3xi8>):
      %at = arith.index_cast %row : i32 to index
      %j = linalg.index 1 : index
      %x = tensor.extract %table[%at, %j] : tensor<9x6xvector<3xi8>>
      %y = arith.addi %x, %s : vector<3xi8>
      linalg.yield %y : vector<3xi8>
    } -> tensor<5x6xvector<3xi8>>
  return %c : tensor<5x6xvector<3xi8>>
}

// CHECK-LABEL: @table_and_scalar:
// CHECK:       loop.stage "arg0.shared"
// CHECK:       loop.stage "C"
// CHECK:       loop.load %arg0.shared
sched.schedule @table_and_scalar for @embed {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.bind %i to block_x
  sched.bind %j to thread_x
  %t = sched.cache_read %c input 2 in shared
  sched.compute_at %t under %i
  %a, %b = sched.loops %t innermost
  sched.bind %b to thread_x
  sched.storage_align %t output 0 dim 0 factor 8 offset 1
  %k = sched.cache_read %c input 1 in shared
  sched.compute_at %k under %i
  %r = sched.cache_read %c input 0 in local
  sched.compute_at %r under %j
  %o = sched.cache_write %c output 0 in shared
  sched.reverse_compute_at %o under %i
}

func.func @trimmed(%a: tensor<9xf32>) -> tensor<6xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<9xf32>
  %part = tensor.extract_slice %b[1] [6] [1] : tensor<9xf32> to tensor<6xf32>
  %c = math.absf %part {sched.name = "C"} : tensor<6xf32>
  return %c : tensor<6xf32>
}

// The output holds nothing yet, so nothing is copied in.
// CHECK-LABEL: @gpu_write_under_a_branch:
// CHECK-NOT:   .in"
sched.schedule @gpu_write_under_a_branch for @trimmed {
  %b = sched.stage "B"
  %c = sched.stage "C"
  sched.reverse_compute_inline %c
  %out = sched.cache_write %b output 0 in global
}
