// What the check permits of 8-bit floats. Each function is checked against the
// one before it.
// DEFINE: %{run} = selvage run %s --target cpu --check

!singles = tensor<64xf32>
!bytes = tensor<64xf8E4M3FN>

func.func @overflows(%a: !singles) -> !bytes {
  %r = arith.truncf %a : !singles to !bytes
  return %r : !bytes
}

// RUN: %{run} --function saturates --reference overflows --values 400..464 | FileCheck %s --check-prefix=SAME
// RUN: %exits 2 %{run} --function saturates --reference overflows --values 465..900 2>&1 | FileCheck %s --check-prefix=OVER
// SAME: 64 values identical
// OVER: got 448, expected nan; 64 of 64 values differ
func.func @saturates(%a: !singles) -> !bytes {
  %most = arith.constant dense<448.0> : !singles
  %clamped = arith.minimumf %a, %most : !singles
  %r = arith.truncf %clamped : !singles to !bytes
  return %r : !bytes
}

// RUN: %exits 2 %{run} --function truncates --reference saturates --values 19..19 2>&1 | FileCheck %s --check-prefix=STEP
// STEP: got 18, expected 20; 64 of 64 values differ
func.func @truncates(%a: !singles) -> !bytes {
  %r = arith.truncf %a toward_zero : !singles to !bytes
  return %r : !bytes
}

// A few ulps around 464 hold both 448 and NaN. So the value is open, and no error.
func.func @at_the_edge(%a: !singles) -> !bytes {
  %edge = arith.constant dense<464.00003> : !singles
  %one = math.exp %a : !singles
  %near = arith.mulf %one, %edge : !singles
  %r = arith.truncf %near : !singles to !bytes
  return %r : !bytes
}

// RUN: %{run} --function largest --reference at_the_edge --values 0..0 | FileCheck %s --check-prefix=OPEN
// OPEN: inconclusive: 0 values identical, 64 left open
func.func @largest(%a: !singles) -> !bytes {
  %r = arith.constant dense<448.0> : !bytes
  return %r : !bytes
}
