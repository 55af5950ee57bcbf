func.func @copy(%a: memref<?xf32> {loop.read_only}) -> memref<?xf32> {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.require (%n <= 100) "at most 100 elements"
  %c = loop.alloc "C" global [%n] : memref<?xf32>
  loop.for %io in 3 block_x {
    loop.for %ii in 32 thread_x {
      loop.stage "C" (%i = %io * 32 + %ii in %n) {
        %x = loop.load %a[%i] : memref<?xf32>
        loop.store %x, %c[%i] : memref<?xf32>
      }
    }
  }
  return %c : memref<?xf32>
}
