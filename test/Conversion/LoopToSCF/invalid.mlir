// RUN: selvage-opt %s --convert-loop-to-scf --split-input-file --verify-diagnostics

func.func @stage() {
  // expected-error @below {{cannot lower stage 'S'}}
  loop.stage "S" () {
  }
  return
}

// -----

func.func @kernel() {
  // expected-error @below {{a kernel cannot be compiled for the CPU}}
  loop.kernel (%t = thread_x in 32) {
  }
  return
}

// -----

// expected-error @below {{run loop-legalize-narrow-vectors first}}
func.func @vector_elements(%a: memref<4xvector<3xi8>>) {
  %x = loop.load %a[0] : memref<4xvector<3xi8>>
  return
}

// -----

func.func @returned_twice() -> (memref<4xf32>, memref<4xf32>) {
  %b = loop.alloc "B" global : memref<4xf32>
  // expected-error @below {{result 1 must be a global buffer of the function's own, returned once}}
  return %b, %b : memref<4xf32>, memref<4xf32>
}

// -----

func.func @size_in_memory(%a: memref<index>) -> memref<?xf32> {
  %n = loop.load %a[] : memref<index>
  // expected-error @below {{the size of result 0 depends on a buffer's contents}}
  %b = loop.alloc "B" global [%n] : memref<?xf32>
  return %b : memref<?xf32>
}

// -----

func.func @foreign_access(%a: memref<f32>) {
  %x = loop.load %a[] : memref<f32>
  // expected-error @below {{cannot lower 'memref.store' here}}
  memref.store %x, %a[] : memref<f32>
  return
}
