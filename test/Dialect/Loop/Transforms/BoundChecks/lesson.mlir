// A lesson in bound checks. docs/passes/BoundChecks.md goes with it.
//
// A schedule never writes a guard. Each stage states its domain, and this pass
// guards whatever part of that domain the loops around it do not imply.

// RUN: selvage-opt %s --loop-insert-bound-checks | FileCheck %s

// Ten elements, split by 4, take 3 x 4 = 12 iterations. The last two would
// reach elements 10 and 11, so `i < 10` becomes a guard. `i >= 0` does not,
// since both loops start at 0.

// CHECK-LABEL: func @ragged
// CHECK:         loop.for %ii in 4
// CHECK-NEXT:      loop.if (%io * 4 + %ii < 10) {
// CHECK-NEXT:        loop.stage "C"
func.func @ragged(%a: memref<10xi32>) -> memref<10xi32> {
  %c = loop.alloc "C" global : memref<10xi32>
  loop.for %io in 3 {
    loop.for %ii in 4 {
      loop.stage "C" (%i = %io * 4 + %ii in 10) {
        %x = loop.load %a[%i] : memref<10xi32>
        loop.store %x, %c[%i] : memref<10xi32>
      }
    }
  }
  return %c : memref<10xi32>
}

// Split by 5, the largest index is 1 * 5 + 4 = 9. No guard is needed.

// CHECK-LABEL: func @exact
// CHECK-NOT:     loop.if
// CHECK:         return
func.func @exact(%a: memref<10xi32>) -> memref<10xi32> {
  %c = loop.alloc "C" global : memref<10xi32>
  loop.for %io in 2 {
    loop.for %ii in 5 {
      loop.stage "C" (%i = %io * 5 + %ii in 10) {
        %x = loop.load %a[%i] : memref<10xi32>
        loop.store %x, %c[%i] : memref<10xi32>
      }
    }
  }
  return %c : memref<10xi32>
}

// The guarded copy gives all ten values, and touches no canary behind them.

// RUN: selvage run %s --function ragged --reference copy --target cpu \
// RUN:   --schedule none --require-proof | FileCheck %s --check-prefix=RESULT
// RESULT: matches the reference: 10 values identical
func.func @copy(%a: tensor<10xi32>) -> tensor<10xi32> {
  return %a : tensor<10xi32>
}
