// What the check cannot judge is never reported as a match. Each function is
// checked against the one before it.
// DEFINE: %{run} = selvage run %s --target cpu

// A product that two ops read must be rounded.
func.func @residue(%a: tensor<64xf32>, %b: tensor<64xf32>) -> tensor<64xf32> {
  %p = arith.mulf %a, %b : tensor<64xf32>
  %minus = arith.negf %p : tensor<64xf32>
  %r = arith.addf %p, %minus : tensor<64xf32>
  return %r : tensor<64xf32>
}

// RUN: %exits 2 %{run} --function fused_residue --reference residue 2>&1 | FileCheck %s --check-prefix=SHARED
// SHARED: expected 0; {{[0-9]+}} of 64 values differ
func.func @fused_residue(%a: tensor<64xf32>, %b: tensor<64xf32>) -> tensor<64xf32> {
  %p = arith.mulf %a, %b : tensor<64xf32>
  %minus = arith.negf %p : tensor<64xf32>
  %r = math.fma %a, %b, %minus : tensor<64xf32>
  return %r : tensor<64xf32>
}

// The divisor may be zero, so any number could be right.
func.func @ill_conditioned(%a: tensor<64xf32>) -> tensor<64xf32> {
  %tiny = arith.constant dense<1.0e-9> : tensor<64xf32>
  %e = math.exp %a : tensor<64xf32>
  %zero = arith.subf %e, %e : tensor<64xf32>
  %divisor = arith.addf %zero, %tiny : tensor<64xf32>
  %r = arith.divf %a, %divisor : tensor<64xf32>
  return %r : tensor<64xf32>
}

// RUN: %{run} --function copy --reference ill_conditioned | FileCheck %s --check-prefix=OPEN
// OPEN: inconclusive: 0 values identical, 64 left open by the function
func.func @copy(%a: tensor<64xf32>) -> tensor<64xf32> {
  return %a : tensor<64xf32>
}

// RUN: %exits 2 %{run} --function roots --reference ill_conditioned 2>&1 | FileCheck %s --check-prefix=NAN
// NAN: got {{-?}}nan, expected {{[^ ]+}}; {{[0-9]+}} of 64 values differ
func.func @roots(%a: tensor<64xf32>) -> tensor<64xf32> {
  %r = math.sqrt %a : tensor<64xf32>
  return %r : tensor<64xf32>
}

// A bounded function closes the range again.
// RUN: %exits 2 %{run} --function copy --reference bounded --values 2..3 2>&1 | FileCheck %s --check-prefix=BOUNDED
// BOUNDED: 64 of 64 values differ
func.func @bounded(%a: tensor<64xf32>) -> tensor<64xf32> {
  %any = func.call @ill_conditioned(%a) : (tensor<64xf32>) -> tensor<64xf32>
  %sizes = math.absf %any : tensor<64xf32>
  %r = arith.negf %sizes : tensor<64xf32>
  return %r : tensor<64xf32>
}

// RUN: %{run} --function copy --reference undefined | FileCheck %s --check-prefix=OPEN
func.func @undefined(%a: tensor<64xf32>) -> tensor<64xf32> {
  %empty = tensor.empty() : tensor<64xf32>
  return %empty : tensor<64xf32>
}

// RUN: selvage fuzz --count 1 --failures %t | FileCheck %s --check-prefix=FUZZ
// FUZZ:      values that the check left open: {{[0-9]+}} of
// FUZZ-NEXT: cases with an inconclusive check: {{[01]}} of 1
