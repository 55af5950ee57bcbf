// Each way to divide an index rounds down: by a power of two, by another
// constant, by a value that the host inverts, and by one that it cannot.

// DEFINE: %{run} = selvage run %s --function divide --reference expected --schedule none
// RUN: %{run} --target emulator --input 1 --input -70
// RUN: %{run} --target emulator --input 7 --input -70
// RUN: %{run} --target emulator --input 64 --input -70
// RUN: %{run} --target emulator --input 2147483647 --input 2147483500
// RUN: %{run} --target emulator --input 1073741825 --input -2147483647
// RUN: %{run} --target emulator --input 4611686018427387905 --input 9223372036854775000
// RUN: %{run} --target emulator --input 1000000007 --input -9223372036854775000

func.func @divide(%d: index, %start: index) -> memref<128x5xindex> {
  %r = loop.alloc "R" global : memref<128x5xindex>
  loop.kernel (%t = thread_x in 128) {
    %q0 = loop.index (%start + %t) floordiv 8
    %q1 = loop.index (%start + %t) floordiv 3
    %q2 = loop.index (%start + %t) floordiv %d
    %q3 = loop.index (%start + %t) mod %d
    %q4 = loop.index %start floordiv (%t + 1)
    loop.store %q0, %r[%t, 0] : memref<128x5xindex>
    loop.store %q1, %r[%t, 1] : memref<128x5xindex>
    loop.store %q2, %r[%t, 2] : memref<128x5xindex>
    loop.store %q3, %r[%t, 3] : memref<128x5xindex>
    loop.store %q4, %r[%t, 4] : memref<128x5xindex>
  }
  return %r : memref<128x5xindex>
}

func.func private @expected(%d: index, %start: index) -> tensor<128x5xindex> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %empty = tensor.empty() : tensor<128x5xindex>
  %r = linalg.generic {indexing_maps = [affine_map<(t, k) -> (t, k)>],
                       iterator_types = ["parallel", "parallel"]}
      outs(%empty : tensor<128x5xindex>) {
  ^bb0(%unused: index):
    %t = linalg.index 0 : index
    %k = linalg.index 1 : index
    %n = arith.addi %start, %t : index
    %next = arith.addi %t, %c1 : index
    %q0 = arith.floordivsi %n, %c8 : index
    %q1 = arith.floordivsi %n, %c3 : index
    %q2 = arith.floordivsi %n, %d : index
    %whole = arith.muli %q2, %d : index
    %q3 = arith.subi %n, %whole : index
    %q4 = arith.floordivsi %start, %next : index
    %all = tensor.from_elements %q0, %q1, %q2, %q3, %q4 : tensor<5xindex>
    %q = tensor.extract %all[%k] : tensor<5xindex>
    linalg.yield %q : index
  } -> tensor<128x5xindex>
  return %r : tensor<128x5xindex>
}
