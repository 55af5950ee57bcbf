// RUN: selvage-opt %s --loop-verify-safety --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s
// RUN: not selvage-opt %s --loop-verify-safety=require-proof \
// RUN:   --split-input-file 2>&1 | FileCheck %s --check-prefix=REQUIRED

// REQUIRED-COUNT-6: error: cannot prove that

// CHECK-LABEL: func @gather_is_checked
// CHECK:         %[[ROW:.+]] = arith.index_cast
// CHECK:         %[[X:.+]] = loop.if (%[[ROW]] >= 0, %[[ROW]] {{<=? ..}}) -> f32
// CHECK-NEXT:      loop.load %{{.+}}[%[[ROW]]]
// CHECK:         } else {
// CHECK-NEXT:      loop.fail "the load from 'arg1' is out of bounds"
// CHECK:         loop.store %[[X]]
func.func @gather_is_checked(%rows: memref<8xi32>, %table: memref<50xf32>, %out: memref<8xf32>) {
  loop.for %i in 8 {
    %word = loop.load %rows[%i] : memref<8xi32>
    %row = arith.index_cast %word : i32 to index
    // expected-warning-re @+1 {{cannot prove that the load from 'arg1' is in bounds: it depends on {{.*}}; it is checked at run time}}
    %x = loop.load %table[%row] : memref<50xf32>
    loop.store %x, %out[%i] : memref<8xf32>
  }
  return
}

// -----

// CHECK-LABEL: func @alignment_is_withdrawn
// CHECK:         align 4 :
func.func @alignment_is_withdrawn(%rows: memref<8xi8>) {
  %table = loop.alloc "table" local : memref<300xf32>
  loop.for %i in 8 {
    %byte = loop.load %rows[%i] : memref<8xi8>
    %row = arith.index_castui %byte : i8 to index
    // expected-warning @+1 {{cannot prove that the load from 'table' is aligned to 16 bytes}}
    %x = loop.load %table[%row] align 16 : memref<300xf32>, vector<4xf32>
  }
  return
}

// -----

// CHECK-LABEL: func @kernel_is_widened
// CHECK-NOT:     index32
// CHECK:         return
func.func @kernel_is_widened(%counts: memref<8xi64>) {
  loop.kernel (%t = thread_x in 8) index32 {
    %word = loop.load %counts[%t] : memref<8xi64>
    %n = arith.index_cast %word : i64 to index
    // expected-warning @+1 {{the kernel uses 64-bit indices}}
    loop.for %i in %n {
    }
  }
  return
}

// -----

func.func @scatter(%rows: memref<8xi8>, %out: memref<256xf32>, %x: f32) {
  loop.kernel (%t = thread_x in 8) {
    %byte = loop.load %rows[%t] : memref<8xi8>
    %row = arith.index_castui %byte : i8 to index
    // expected-error-re @+1 {{the store to 'arg1' is free of races: {{.*}}; no run-time check covers this, so only --skip-proof compiles it}}
    loop.store %x, %out[%row] : memref<256xf32>
  }
  return
}

// -----

// The branch may well keep the index in range, so this is no error.
func.func @branch_on_data(%a: memref<4xf32>, %go: i1) {
  loop.for %i in 5 {
    scf.if %go {
      // expected-warning @+1 {{it runs under 'scf.if', which the proof cannot read}}
      %x = loop.load %a[%i] : memref<4xf32>
    }
  }
  return
}

// -----

// A flattened access leaves its row on purpose, so its offset is tested.
// CHECK-LABEL: func @offset_is_checked
// CHECK:         loop.if (%[[AT:.+]] >= 0, %[[AT]] {{<=? (31|32)}}) {
func.func @offset_is_checked(%places: memref<8xi8>, %out: memref<4x8xf32>, %x: f32) {
  loop.for %i in 8 {
    %byte = loop.load %places[%i] : memref<8xi8>
    %at = arith.index_cast %byte : i8 to index
    // expected-warning @+1 {{it is checked at run time}}
    loop.store %x, %out[0, %at] : memref<4x8xf32>
  }
  return
}

// -----

// That one step reaches its barrier says nothing of the next.
func.func @barrier_of_another_step(%flags: memref<4xi8>, %x: f32) {
  loop.kernel (%t = thread_x in 2) {
    %s = loop.alloc "s" shared : memref<8xf32>
    loop.for %k in 4 {
      %byte = loop.load %flags[%k] : memref<4xi8>
      %flag = arith.index_cast %byte : i8 to index
      loop.if (%flag > 0) {
        gpu.barrier
        loop.if (%t == 0) {
          // expected-error @+1 {{the store to 's' is free of races}}
          loop.store %x, %s[%k + 2] : memref<8xf32>
        }
      } else {
        %y = loop.load %s[%k] : memref<8xf32>
      }
    }
  }
  return
}

// -----

func.func @chosen_buffer(%a: memref<2xf32>, %b: memref<2xf32>) {
  %n = loop.address %a : memref<2xf32>
  %c = loop.if (%n mod 2 == 0) -> memref<2xf32> {
    // expected-warning @+1 {{cannot prove that 'loop.yield' is safe}}
    loop.yield %a : memref<2xf32>
  } else {
    // expected-warning @+1 {{cannot prove that 'loop.yield' is safe}}
    loop.yield %b : memref<2xf32>
  }
  return
}

// -----

// That one step waits says nothing of the one before.
func.func @wait_of_another_step(%counts: memref<4xi8>, %a: memref<4xf32>) {
  loop.kernel () {
    %s = loop.alloc "s" shared {loop.async} : memref<4xf32>
    loop.for %k in 4 {
      %byte = loop.load %counts[%k] : memref<4xi8>
      %count = arith.index_cast %byte : i8 to index
      loop.if (%k > 0, %count > 0) {
        %y = loop.load %s[%k - 1] : memref<4xf32>
      }
      %x = loop.load %a[%k] : memref<4xf32>
      // expected-error @+1 {{the store to 's' is waited for before its elements are used}}
      loop.store %x, %s[%k] : memref<4xf32>
      nvvm.cp.async.commit.group
      loop.for %j in %count {
        nvvm.cp.async.wait.group 0
      }
    }
  }
  return
}
