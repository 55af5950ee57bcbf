// A pipeline of three slots is proved. Each edit of it breaks one rule.
// RUN: selvage-opt %s --loop-verify-safety=require-proof -o /dev/null
// RUN: selvage run %s --target emulator --input 5x32 --input 5x32

// DEFINE: %{fails} = not selvage-opt --loop-verify-safety 2>&1 | FileCheck %s
// RUN: sed 's/pending 1/pending 2/' %s | %{fails} --check-prefix=EARLY
// RUN: sed '/pending 1/d' %s | %{fails} --check-prefix=EARLY
// RUN: sed '/first commits$/d' %s | %{fails} --check-prefix=EARLY
// RUN: sed '/pending 1/{h;d};/gpu.barrier$/G' %s | %{fails} --check-prefix=EARLY
// RUN: sed 's/k + 2) mod 3/k + 3) mod 3/' %s | %{fails} --check-prefix=RACE

// EARLY: error: unfinished copy: element [{{.+}}] of 'tile' is written at thread_x = {{.+}}, p = 0
// EARLY: note: and {{read|written}} at thread_x = {{[0-9]+}}, k = {{.+}}, before the copy is waited for and made visible
// RACE: error: data race: element {{.*}} of 'tile'

func.func @reverse_rows(%a: memref<?x32xf32>, %out: memref<?x32xf32>) {
  %n = loop.dim %a[0] : memref<?x32xf32>
  %m = loop.dim %out[0] : memref<?x32xf32>
  loop.require (%m == %n) "the heights must be equal"
  loop.kernel (%t = thread_x in 32) {
    %tile = loop.alloc "tile" shared : memref<3x32xf32>
    loop.for %p in 2 {
      loop.if (%p < %n) {
        loop.async_copy %a[%p, %t] to %tile[%p, %t] : memref<?x32xf32>, memref<3x32xf32>, f32
      }
      loop.commit_copies // The first commits
    }
    loop.for %k in %n {
      loop.wait_copies pending 1
      gpu.barrier
      loop.if (%k + 2 < %n) {
        loop.async_copy %a[%k + 2, %t] to %tile[(%k + 2) mod 3, %t] : memref<?x32xf32>, memref<3x32xf32>, f32
      }
      loop.commit_copies
      %y = loop.load %tile[%k mod 3, 31 - %t] : memref<3x32xf32>
      loop.store %y, %out[%k, %t] : memref<?x32xf32>
    }
  }
  return
}
