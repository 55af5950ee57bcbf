// RUN: selvage-opt %s --loop-lower-reductions | FileCheck %s --implicit-check-not='} init'

// CHECK-LABEL: func @builds_up_in_a_register
// CHECK:         loop.for %i
// CHECK-NEXT:      %[[PARTIAL:.+]] = loop.alloc "S.partial" local : memref<f32>
// CHECK-NEXT:      loop.stage "S.init"
// CHECK-NEXT:        loop.store %{{.+}}, %[[PARTIAL]][]
// CHECK:           loop.for %k
// CHECK-NEXT:        loop.stage "S"
// CHECK:               loop.load %[[PARTIAL]][]
// CHECK:               loop.store %{{.+}}, %[[PARTIAL]][]
// CHECK:           loop.stage "S.result"
// CHECK-NEXT:        loop.load %[[PARTIAL]][]
func.func @builds_up_in_a_register(%x: f32, %n: index, %s: memref<9xf32>) {
  loop.for %i in 9 {
    loop.for %k in %n {
      loop.stage "S" (%a = %i in 9, reduce %r = %k in %n) {
        %acc = loop.load %s[%a] : memref<9xf32>
        %sum = arith.addf %acc, %x : f32
        loop.store %sum, %s[%a] : memref<9xf32>
      } init {
        loop.store %x, %s[%a] : memref<9xf32>
      }
    }
  }
  return
}

// The init keeps the guard on the rows, but not that on the sum's length.
// CHECK-LABEL: func @guard_of_the_init
// CHECK:         loop.if (%io * 4 + %ii{{.*}} < 9) {
// CHECK-NEXT:      loop.stage "S.init"
// CHECK:         loop.for %ko
// CHECK:           loop.if ({{.*}}, {{.*}}) {
// CHECK-NEXT:        loop.stage "S"
func.func @guard_of_the_init(%x: f32, %n: index, %s: memref<9xf32>) {
  loop.for %io in 3 {
    loop.for %ko in 8 {
      loop.for %ii in 4 {
        loop.if (%io * 4 + %ii < 9, %ko < %n) {
          loop.stage "S" (%a = %io * 4 + %ii in 9, reduce %r = %ko in %n) {
            %acc = loop.load %s[%a] : memref<9xf32>
            %sum = arith.addf %acc, %x : f32
            loop.store %sum, %s[%a] : memref<9xf32>
          } init {
            loop.store %x, %s[%a] : memref<9xf32>
          }
        }
      }
    }
  }
  return
}

// CHECK-LABEL: func @many_outputs_stay_in_place
// CHECK-NOT:     loop.alloc
// CHECK:         loop.for %i
// CHECK-NEXT:      loop.stage "S.init"
// CHECK:         loop.for %k
// CHECK-NEXT:      loop.for %i
// CHECK-NEXT:        loop.stage "S"
func.func @many_outputs_stay_in_place(%x: f32, %s: memref<900xf32>) {
  loop.for %k in 5 {
    loop.for %i in 900 {
      loop.stage "S" (%a = %i in 900, reduce %r = %k in 5) {
        %acc = loop.load %s[%a] : memref<900xf32>
        %sum = arith.addf %acc, %x : f32
        loop.store %sum, %s[%a] : memref<900xf32>
      } init {
        loop.store %x, %s[%a] : memref<900xf32>
      }
    }
  }
  return
}

// The outputs remain when %n is 0 and the fused loop is empty.
// CHECK-LABEL: func @fused_with_its_outputs
// CHECK:         loop.for %f{{.*}} in max(%{{.+}}, 1) * 9
// CHECK-NEXT:      loop.if (%f{{.*}} mod max(%{{.+}}, 1) == 0
// CHECK-NEXT:        loop.stage "S.init"
func.func @fused_with_its_outputs(%x: f32, %n: index, %s: memref<9xf32>) {
  loop.for %f in %n * 9 {
    loop.stage "S" (%a = %f floordiv %n in 9, reduce %r = %f mod %n in %n) {
      %acc = loop.load %s[%a] : memref<9xf32>
      %sum = arith.addf %acc, %x : f32
      loop.store %sum, %s[%a] : memref<9xf32>
    } init {
      loop.store %x, %s[%a] : memref<9xf32>
    }
  }
  return
}

// A row that only shifts where its sum starts is no reduce loop.
// CHECK-LABEL: func @peeled_rows
// CHECK:         loop.for %i
// CHECK:           loop.stage "S.init"
// CHECK:           loop.for %k
func.func @peeled_rows(%x: f32, %s: memref<9xf32>) {
  loop.for %i in 9 {
    loop.for %k in 10 {
      loop.stage "S" (%a = %i in 9, reduce %r = %k - (%i * 7) mod 4 in 7) {
        %acc = loop.load %s[%a] : memref<9xf32>
        %sum = arith.addf %acc, %x : f32
        loop.store %sum, %s[%a] : memref<9xf32>
      } init {
        loop.store %x, %s[%a] : memref<9xf32>
      }
    }
  }
  return
}
