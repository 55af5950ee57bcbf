// RUN: selvage-opt %s --convert-linalg-to-loop=every-function --split-input-file --verify-diagnostics

func.func @unknown_op(%a: tensor<4xf32>, %i: tensor<2x1xindex>) -> tensor<2xf32> {
  // expected-error @below {{cannot compile 'tensor.gather' here}}
  %r = tensor.gather %a[%i] gather_dims([0]) : (tensor<4xf32>, tensor<2x1xindex>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// expected-error @below {{the parts of a complex number are f16, f32 or f64}}
func.func @complex_integers(%a: tensor<4xcomplex<i32>>) {
  return
}

// -----

// expected-error @below {{complex arguments and results must be tensors}}
func.func @complex_memref(%a: memref<4xcomplex<f32>>) {
  return
}

// -----

func.func @complex_bits(%a: i64) -> f32 {
  // expected-error @below {{cannot compile 'complex.bitcast' on complex numbers}}
  %z = complex.bitcast %a : i64 to complex<f32>
  %re = complex.re %z : complex<f32>
  return %re : f32
}

// -----

// expected-error @below {{whose elements all start with one value}}
ml_program.global private mutable @state(dense<[1, 2]> : tensor<2xi64>) : tensor<2xi64>
func.func @uneven_state() -> tensor<2xi64> {
  %old = ml_program.global_load @state : tensor<2xi64>
  return %old : tensor<2xi64>
}

// -----

ml_program.global private mutable @state(dense<0> : tensor<i64>) : tensor<i64>
func.func @state_in_branch(%new: tensor<i64>, %sets: i1) {
  scf.if %sets {
    // expected-error @below {{cannot compile the use of a mutable global in a branch}}
    ml_program.global_store @state = %new : tensor<i64>
  }
  return
}

// -----

// expected-error @below {{elements are i1, i8 to i64, index, f8E4M3FN, f8E5M2, f16}}
func.func @other_float8(%a: tensor<4xf8E4M3FNUZ>) {
  return
}

// -----

func.func @float4_inside(%x: f32) -> f32 {
  // expected-error @below {{cannot compile the type 'f4E2M1FN'}}
  %narrow = arith.truncf %x : f32 to f4E2M1FN
  %wide = arith.extf %narrow : f4E2M1FN to f32
  return %wide : f32
}

// -----

// expected-error @below {{the rank must be known}}
func.func @unranked(%a: tensor<*xf32>) {
  return
}

// -----

func.func @one_name_twice(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{the first is here}}
  %0 = arith.negf %a {sched.name = "B"} : tensor<4xf32>
  // expected-error @below {{two stages are named 'B'}}
  %1 = arith.negf %0 {sched.name = "B"} : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

func.func @recursion(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{cannot compile the recursive call of 'recursion'}}
  %r = call @recursion(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

func.func private @elsewhere(tensor<4xf32>) -> tensor<4xf32>

func.func @external_call(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{cannot compile the call of 'elsewhere'}}
  %r = call @elsewhere(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

func.func @result_sized_by_memory(%a: tensor<9xf32>, %count: tensor<index>) -> tensor<?xf32> {
  %n = tensor.extract %count[] : tensor<index>
  %s = tensor.extract_slice %a[0] [%n] [1] : tensor<9xf32> to tensor<?xf32>
  // expected-error @below {{the size of a result may not be read from memory}}
  return %s : tensor<?xf32>
}

// -----

func.func @never_inside(%a: tensor<4xf32>) -> f32 {
  %c4 = arith.constant 4 : index
  // expected-error @below {{an index must be inside its tensor, which is never so}}
  %x = tensor.extract %a[%c4] : tensor<4xf32>
  return %x : f32
}

// -----

func.func @elided_weights() -> tensor<4xf32> {
  // expected-error @below {{a constant must be dense, or a resource that holds all its data}}
  %w = arith.constant dense_resource<missing> : tensor<4xf32>
  return %w : tensor<4xf32>
}
