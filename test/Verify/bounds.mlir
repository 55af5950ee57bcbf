// RUN: selvage-opt %s --loop-verify-safety=require-proof --split-input-file \
// RUN:   --verify-diagnostics -o /dev/null

func.func @guarded_tail(%a: memref<?xf32>, %x: f32) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.kernel (%b = block_x in %n ceildiv 256, %t = thread_x in 256) {
    loop.if (%b * 256 + %t < %n) {
      loop.store %x, %a[%b * 256 + %t] : memref<?xf32>
    }
  }
  return
}

// -----

func.func @guard_off_by_one(%a: memref<?xf32>, %x: f32) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.require (%n >= 300, %n <= 300) "one size"
  loop.kernel (%b = block_x in %n ceildiv 256, %t = thread_x in 256) {
    loop.if (%b * 256 + %t <= %n) {
      // expected-error @+3 {{out of bounds: the store to 'arg0' touches element [300], but its sizes are [300]}}
      // expected-note @+2 {{when 'arg0' is 300}}
      // expected-note @+1 {{at block_x = 1, thread_x = 44}}
      loop.store %x, %a[%b * 256 + %t] : memref<?xf32>
    }
  }
  return
}

// -----

func.func @last_lane(%a: memref<7xf32>) {
  loop.for %i in 2 {
    // expected-error @+2 {{the load from 'arg0' touches 4 elements from [4], but its sizes are [7]}}
    // expected-note @+1 {{at i = 1}}
    %v = loop.load %a[%i * 4] : memref<7xf32>, vector<4xf32>
  }
  return
}

// -----

func.func @negative_index(%a: memref<8xf32>) {
  loop.for %i in 8 {
    // expected-error @+2 {{touches element [-1]}}
    // expected-note @+1 {{at i = 0}}
    %v = loop.load %a[%i - 1] : memref<8xf32>
  }
  return
}

// -----

func.func @sizes_need_a_precondition(%a: memref<?xf32>, %b: memref<?xf32>) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.for %i in %n {
    // expected-error @+3 {{the load from 'arg1'}}
    // expected-note-re @+2 {{when 'arg0' is {{[0-9]+}} and 'arg1' is {{[0-9]+}}}}
    // expected-note @+1 {{at i =}}
    %v = loop.load %b[%i] : memref<?xf32>
  }
  return
}

// -----

func.func @fused_and_flattened(%a: memref<?x?xf32>, %x: vector<4xf32>) {
  %m = loop.dim %a[0] : memref<?x?xf32>
  %n = loop.dim %a[1] : memref<?x?xf32>
  loop.kernel (%b = block_x in (%m * %n) ceildiv 512, %t = thread_x in 128) {
    %f = loop.index %b * 512 + %t * 4
    loop.if (%f + 4 <= %m * %n) {
      loop.store %x, %a[%f floordiv %n, %f mod %n] : memref<?x?xf32>, vector<4xf32>
    }
  }
  return
}

// -----

func.func @flattened_past_the_end(%a: memref<?x?xf32>) {
  %m = loop.dim %a[0] : memref<?x?xf32>
  %n = loop.dim %a[1] : memref<?x?xf32>
  loop.for %f in (%m * %n) ceildiv 4 {
    // expected-error @+3 {{touches 4 elements}}
    // expected-note @+2 {{when 'arg0' is}}
    // expected-note @+1 {{at f =}}
    %v = loop.load %a[(%f * 4) floordiv %n, (%f * 4) mod %n] : memref<?x?xf32>, vector<4xf32>
  }
  return
}

// -----

func.func @length_from_memory(%count: memref<i32>, %a: memref<1024xf32>) {
  %word = loop.load %count[] : memref<i32>
  %n = arith.index_cast %word : i32 to index
  loop.require (%n <= 1025) "one too many"
  loop.for %i in %n {
    // expected-error @+3 {{touches element [1024]}}
    // expected-note @+2 {{when 'arg0' is 1025}}
    // expected-note @+1 {{at i = 1024}}
    %v = loop.load %a[%i] : memref<1024xf32>
  }
  return
}

// -----

func.func @a_stage_keeps_to_its_domain(%a: memref<101xf32>, %x: f32) {
  loop.for %io in 2 {
    loop.for %ii in 100 {
      loop.stage "A" (%i = %io * 100 + %ii in 101) {
        loop.store %x, %a[%i] : memref<101xf32>
      }
      loop.stage "B" (%i = %io * 100 + %ii in 101) {
        // expected-error @+2 {{touches element [101]}}
        // expected-note @+1 {{at io = 1, ii = 0}}
        loop.store %x, %a[%i + 1] : memref<101xf32>
      }
    }
  }
  return
}

// -----

func.func @checked_gather(%rows: memref<8xi64>, %table: memref<?xf32>) {
  %n = loop.dim %table[0] : memref<?xf32>
  loop.for %i in 8 {
    %word = loop.load %rows[%i] : memref<8xi64>
    %row = arith.index_cast %word : i64 to index
    loop.if (%row >= 0, %row < %n) {
      %x = loop.load %table[%row] : memref<?xf32>
    }
  }
  return
}
