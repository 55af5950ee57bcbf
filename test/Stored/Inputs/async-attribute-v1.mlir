// Asynchronous copies, as version 1 wrote them: by an attribute, and NVVM's ops.
// Users have such files, so this one never changes.

func.func @reverse_rows(%a: memref<?x32xf32>, %out: memref<?x32xf32>) {
  %n = loop.dim %a[0] : memref<?x32xf32>
  %m = loop.dim %out[0] : memref<?x32xf32>
  loop.require (%m == %n) "the heights must be equal"
  loop.kernel (%t = thread_x in 32) {
    %tile = loop.alloc "tile" shared {loop.async} : memref<3x32xf32>
    loop.for %p in 2 {
      loop.if (%p < %n) {
        %x = loop.load %a[%p, %t] : memref<?x32xf32>
        loop.store %x, %tile[%p, %t] : memref<3x32xf32>
      }
      nvvm.cp.async.commit.group // The first commits
    }
    loop.for %k in %n {
      nvvm.cp.async.wait.group 1
      gpu.barrier
      loop.if (%k + 2 < %n) {
        %x = loop.load %a[%k + 2, %t] : memref<?x32xf32>
        loop.store %x, %tile[(%k + 2) mod 3, %t] : memref<3x32xf32>
      }
      nvvm.cp.async.commit.group
      %y = loop.load %tile[%k mod 3, 31 - %t] : memref<3x32xf32>
      loop.store %y, %out[%k, %t] : memref<?x32xf32>
    }
  }
  return
}
