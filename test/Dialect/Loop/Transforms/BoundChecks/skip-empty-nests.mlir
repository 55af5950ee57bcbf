// RUN: selvage-opt %s --loop-skip-empty-nests | FileCheck %s

// CHECK-LABEL: func @fused
// CHECK-SAME:    %[[M:[^:]+]]: index, %[[N:[^:]+]]: index
// CHECK:         loop.if (%[[M]] {{>=? [01]}}, %[[N]] {{>=? [01]}})
// CHECK-NEXT:      loop.for %f in %[[M]] * %[[N]] {
// CHECK-NEXT:        loop.store %{{.+}}[%f mod %[[N]]]
func.func @fused(%m: index, %n: index, %a: memref<?xf32>, %x: f32) {
  loop.for %f in max(%m, 0) * max(%n, 0) {
    loop.store %x, %a[%f mod max(%n, 0)] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @an_init_runs_without_steps
// CHECK-NOT:     loop.if
func.func @an_init_runs_without_steps(%n: index, %sum: memref<f32>, %x: f32) {
  loop.for %k in max(%n, 0) {
    loop.stage "S" (reduce %vk = %k in max(%n, 0)) {
      loop.store %x, %sum[] : memref<f32>
    } init {
      loop.store %x, %sum[] : memref<f32>
    }
  }
  return
}
