// A pipeline of three slots is proved. Each edit of it breaks one rule.
// RUN: selvage-opt %s --loop-verify-safety=require-proof -o /dev/null
// RUN: selvage run %s --target emulator --input 5x32 --input 5x32

// DEFINE: %{fails} = not selvage-opt --loop-verify-safety 2>&1 | FileCheck %s
// RUN: sed 's/wait.group 1/wait.group 2/' %s | %{fails} --check-prefix=EARLY
// RUN: sed '/wait.group 1/d' %s | %{fails} --check-prefix=EARLY
// RUN: sed '/first commits$/d' %s | %{fails} --check-prefix=EARLY
// RUN: sed '/wait.group 1/{h;d};/gpu.barrier$/G' %s | %{fails} --check-prefix=EARLY
// RUN: sed 's/k + 2) mod 3/k + 3) mod 3/' %s | %{fails} --check-prefix=RACE

// EARLY: error: unfinished copy: element [{{.+}}] of 'tile' is written at thread_x = {{.+}}, p = 0
// EARLY: note: and {{read|written}} at thread_x = {{[0-9]+}}, k = {{.+}}, before the copy is waited for and made visible
// RACE: error: data race: element {{.*}} of 'tile'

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
