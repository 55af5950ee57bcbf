// The ops of asynchronous copies, as they were first written.
// Users have such files, so neither this one nor its bytecode ever changes.

func.func @copies(%a: memref<?x64xf16>) {
  %n = loop.dim %a[0] : memref<?x64xf16>
  loop.kernel (%t = thread_x in 8) {
    %tiles = loop.alloc "tiles" shared : memref<2x64xf16>
    loop.ring %tiles : memref<2x64xf16>
    loop.if (%n > 0) {
      loop.async_copy %a[0, %t * 8] to %tiles[1, %t * 8] align 16 : memref<?x64xf16>, memref<2x64xf16>, vector<8xf16>
    } else {
      loop.async_fill %tiles[1, %t * 8] align 16 : memref<2x64xf16>, vector<8xf16>
    }
    loop.commit_copies
    loop.wait_copies pending 0
  }
  return
}
