// Loop IR that was written by hand is held to the headers of its stages.
// RUN: selvage-opt %s --loop-check-domains --split-input-file \
// RUN:   --verify-diagnostics -o /dev/null

func.func @whole(%a: memref<?xf32>, %b: memref<?xf32>) {
  %n = loop.dim %b[0] : memref<?xf32>
  loop.for %io in %n ceildiv 16 {
    loop.for %ii in 16 {
      loop.stage "B" (%i = %io * 16 + %ii in %n) {
        %x = loop.load %a[%i] : memref<?xf32>
        loop.store %x, %b[%i] : memref<?xf32>
      }
    }
  }
  return
}

// -----

func.func @no_tail(%a: memref<?xf32>, %b: memref<?xf32>) {
  %n = loop.dim %b[0] : memref<?xf32>
  loop.for %io in %n floordiv 16 {
    loop.for %ii in 16 {
      // expected-error @+3 {{incomplete result: stage 'B' leaves out (i = 0)}}
      // expected-note @+2 {{for element [0] of 'arg1'}}
      // expected-note @+1 {{when 'arg0' is 0 and 'arg1' is 1}}
      loop.stage "B" (%i = %io * 16 + %ii in %n) {
        %x = loop.load %a[%i] : memref<?xf32>
        loop.store %x, %b[%i] : memref<?xf32>
      }
    }
  }
  return
}

// -----

func.func @guard_too_tight(%a: memref<50xf32>, %b: memref<50xf32>) {
  loop.for %io in 4 block_x {
    loop.for %ii in 16 thread_x {
      loop.if (%io * 16 + %ii < 49) {
        // expected-error @+2 {{incomplete result: stage 'B' leaves out (i = 49)}}
        // expected-note @+1 {{for element [49] of 'arg1'}}
        loop.stage "B" (%i = %io * 16 + %ii in 50) {
          %x = loop.load %a[%i] : memref<50xf32>
          loop.store %x, %b[%i] : memref<50xf32>
        }
      }
    }
  }
  return
}

// -----

func.func @stride_too_long(%a: memref<9xf32>, %b: memref<9xf32>) {
  loop.for %io in 2 {
    loop.for %ii in 4 {
      // expected-error @+2 {{incomplete result: stage 'B' leaves out (i = 4)}}
      // expected-note @+1 {{for element [4] of 'arg1'}}
      loop.stage "B" (%i = %io * 5 + %ii in 9) {
        %x = loop.load %a[%i] : memref<9xf32>
        loop.store %x, %b[%i] : memref<9xf32>
      }
    }
  }
  return
}

// -----

func.func @tiles_overlap(%a: memref<7xi32>, %s: memref<i32>) {
  %zero = arith.constant 0 : i32
  loop.for %ko in 2 {
    loop.for %ki in 4 {
      // expected-error @+2 {{miscounted term: stage 'S' repeats (k = 3)}}
      // expected-note @+1 {{for element [] of 'arg1'}}
      loop.stage "S" (reduce %k = %ko * 3 + %ki in 7) {
        %x = loop.load %a[%k] : memref<7xi32>
        %old = loop.load %s[] : memref<i32>
        %new = arith.addi %old, %x : i32
        loop.store %new, %s[] : memref<i32>
      } init {
        loop.store %zero, %s[] : memref<i32>
      }
    }
  }
  return
}

// -----

func.func @window_too_small(%a: memref<9xf32>, %c: memref<8xf32>) {
  loop.for %io in 2 {
    %t = loop.alloc "T" local : memref<5xf32>
    loop.for %w in 4 {
      loop.stage "T" (%i = %io * 4 + %w in 9) {
        %x = loop.load %a[%i] : memref<9xf32>
        loop.store %x, %t[%i - %io * 4] : memref<5xf32>
      }
    }
    loop.for %ii in 4 {
      // expected-error @+1 {{stale read: stage 'C' reads element [4] of 'T' before anything is written there}}
      loop.stage "C" (%i = %io * 4 + %ii in 8) {
        %x = loop.load %t[%i - %io * 4 + 1] : memref<5xf32>
        loop.store %x, %c[%i] : memref<8xf32>
      }
    }
  }
  return
}
