// A ring is proved, and runs. Each edit of it breaks one rule, for the proof and in the emulator.
// RUN: selvage-opt %s --loop-verify-safety=require-proof | FileCheck %s --check-prefix=SYNTAX
// RUN: selvage run %s --target emulator --require-proof --reference plain

// DEFINE: %{fails} = %exits 1 selvage-opt --loop-verify-safety 2>&1 | FileCheck %s
// DEFINE: %{faults} = %exits 2 selvage run - --target emulator --function ring --skip-proof 2>&1 | FileCheck %s

// RUN: sed 's/bytes 2048$/bytes 2064/' %s | %{fails} --check-prefix=BYTES
// RUN: sed 's/bytes 2048$/bytes 2064/' %s | %{faults} --check-prefix=BYTES-FAULT
// BYTES: error: wrong byte count: the round copies 2048 bytes, but expects 2064
// BYTES-FAULT: error: deadlock: phase 0 of the mbarrier at byte {{[0-9]+}} still needs 0 arrivals and 16 bytes

// RUN: sed '/^ *loop.fence_proxy/d' %s | %{fails} --check-prefix=PROXY
// RUN: sed '/^ *loop.fence_proxy/d' %s | %{faults} --check-prefix=PROXY-FAULT
// PROXY: error: wgmma may not see this store: no 'loop.fence_proxy' follows it
// PROXY-FAULT: error: wgmma reads byte {{[0-9]+}} of shared memory with no proxy fence after its store

// RUN: sed 's/ lag 1 for/ lag 0 for/' %s | %{fails} --check-prefix=EARLY
// RUN: sed 's/ lag 1 for/ lag 0 for/' %s | %{faults} --check-prefix=EARLY-FAULT
// EARLY: error: 'loop.arrive_empty' is out of its place in a round of the ring
// EARLY-FAULT: error: {{data race on a store|store to byte .* which a wgmma in flight may still read}}

// RUN: sed '/^ *loop.wait_full/d' %s | %{fails} --check-prefix=UNFILLED
// RUN: sed '/^ *loop.wait_full/d' %s | %{faults} --check-prefix=UNFILLED-FAULT
// UNFILLED: error: 'loop.fence_products' is out of its place
// UNFILLED-FAULT: error: an uninitialized value is stored

// RUN: sed '/^ *loop.arrive_empty/d' %s | %{fails} --check-prefix=KEPT
// RUN: sed '/^ *loop.arrive_empty/d' %s | %{faults} --check-prefix=KEPT-FAULT
// KEPT: error: this round of the ring does not end in its block
// KEPT-FAULT: error: {{data race|deadlock|store to byte}}

// RUN: sed '/^ *loop.fence_products/d' %s | %{fails} --check-prefix=FENCE
// RUN: sed '/^ *loop.fence_products/d' %s | %{faults} --check-prefix=FENCE-FAULT
// FENCE: error: 'loop.wgmma' is out of its place
// FENCE-FAULT: error: wgmma takes registers with no wgmma.fence before it

// RUN: sed '/^ *loop.wait_products .sums pending 0/d' %s | %{fails} --check-prefix=FLIGHT
// RUN: sed '/^ *loop.wait_products .sums pending 0/d' %s | %{faults} --check-prefix=FLIGHT-FAULT
// FLIGHT: error: sums in flight: 'sums' is accessed before 'loop.wait_products' leaves none pending
// FLIGHT-FAULT: error: a sum in flight is stored
// FLIGHT-FAULT: note: this wgmma computes it, and was not waited for

// RUN: sed 's/\[0, %%k \* 16\] sizes/[0, %%k * 16 + 1] sizes/' %s | %{fails} --check-prefix=CORNER
// RUN: sed 's/\[0, %%k \* 16\] sizes/[0, %%k * 16 + 1] sizes/' %s | %{faults} --check-prefix=CORNER-FAULT
// CORNER: error: {{.*}}TMA can copy this{{.*}} its rows are aligned to 16 bytes
// CORNER-FAULT: error: a box must start at a multiple of 16 bytes into its rows

// RUN: sed 's/sizes \[60, 72\]/sizes [61, 72]/' %s | %{fails} --check-prefix=SIZES
// RUN: sed 's/sizes \[60, 72\]/sizes [61, 72]/' %s | %{faults} --check-prefix=SIZES-FAULT
// SIZES: error: {{.*}} its sizes are from 1 to those of the source
// SIZES-FAULT: error: out-of-bounds copy from byte 8640 of argument 0, which has 8640 bytes

// RUN: sed '/^ *loop.require/d' %s | %{fails} --check-prefix=CORNER
// RUN: sed 's/wgmma %lhs\[0, 0\]/wgmma %lhs[8, 0]/' %s | %{fails} --check-prefix=DESCRIPTOR
// DESCRIPTOR: error: {{.*}}a descriptor names this part of 'lhs'
// RUN: sed 's/wgmma %lhs\[0, 0\]/wgmma %lhs[%%t floordiv 64, 0]/' %s | %{fails} --check-prefix=LANES
// LANES: error: the threads of a warp group may give wgmma different descriptors
// RUN: sed 's/for %%k in 5/for %%k in %%t floordiv 32 + 2/' %s | %{fails} --check-prefix=ROUNDS
// ROUNDS: error: not all threads of the block run the same rounds of the ring

// SYNTAX: %[[RING:.*]] = loop.mbarriers depth 2 lag 1 for %lhs, %rhs swizzles [32, 32]
// SYNTAX: loop.tensor_copy %arg0[0, %k * 16] sizes [60, 72] to %lhs rows 0 : memref<60x72xf16>, memref<64x16xf16>
// SYNTAX: loop.arrive_full %[[RING]] bytes 2048
// SYNTAX: loop.wgmma %lhs[0, 0], %rhs[0, 0] to %sums columns 8 registers [0, 0, 2, 1] : memref<64x16xf16>,

func.func @ring(%a: memref<60x72xf16> {loop.read_only}, %b: memref<8x80xf16> {loop.read_only}) -> memref<60x8xf32> {
  %zero = arith.constant 0.0 : f32
  %c = loop.alloc "C" global : memref<60x8xf32>
  %address = loop.address %a : memref<60x72xf16>
  loop.require (%address mod 8 == 0) "A must be aligned"
  loop.kernel (%t = thread_x in 128) {
    %lhs = loop.alloc "lhs" shared : memref<64x16xf16>
    %rhs = loop.alloc "rhs" shared : memref<8x16xf16>
    %ring = loop.mbarriers depth 2 lag 1 for %lhs, %rhs swizzles [32, 32] : memref<64x16xf16>, memref<8x16xf16>
    %sums = loop.alloc "sums" local : memref<4xf32>
    loop.for %r in 4 unroll {
      loop.store %zero, %sums[%r] : memref<4xf32>
    }
    loop.for %k in 5 {
      loop.wait_empty %ring
      loop.tensor_copy %a[0, %k * 16] sizes [60, 72] to %lhs rows 0 : memref<60x72xf16>, memref<64x16xf16>
      %x = loop.load %b[%t floordiv 16, %k * 16 + %t mod 16] : memref<8x80xf16>
      loop.store %x, %rhs[%t floordiv 16, %t mod 16] : memref<8x16xf16>
      loop.fence_proxy
      loop.arrive_full %ring bytes 2048
      loop.wait_full %ring
      loop.fence_products
      loop.wgmma %lhs[0, 0], %rhs[0, 0] to %sums columns 8 registers [0, 0, 2, 1]
          : memref<64x16xf16>, memref<8x16xf16>, memref<4xf32>
      loop.commit_products
      loop.wait_products %sums pending 1 : memref<4xf32>
      loop.arrive_empty %ring
    }
    loop.wait_products %sums pending 0 : memref<4xf32>
    loop.for %r in 4 unroll {
      %row = loop.index (%t floordiv 32) * 16 + (%r floordiv 2) * 8 + (%t mod 32) floordiv 4
      loop.if (%row < 60) {
        %sum = loop.load %sums[%r] : memref<4xf32>
        loop.store %sum, %c[%row, (%t mod 4) * 2 + %r mod 2] : memref<60x8xf32>
      }
    }
  }
  return %c : memref<60x8xf32>
}

func.func private @plain(%a: tensor<60x72xf16>, %b: tensor<8x80xf16>) -> tensor<60x8xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<60x8xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<60x8xf32>) -> tensor<60x8xf32>
  %used = tensor.extract_slice %b[0, 0] [8, 72] [1, 1] : tensor<8x80xf16> to tensor<8x72xf16>
  %c = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %used : tensor<60x72xf16>, tensor<8x72xf16>) outs(%zeros : tensor<60x8xf32>) -> tensor<60x8xf32>
  return %c : tensor<60x8xf32>
}
