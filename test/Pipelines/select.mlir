// DEFINE: %{compile} = selvage compile %s --target cpu --emit loop

// RUN: not %{compile} 2>&1 | FileCheck %s --check-prefix=FUNCTIONS
// FUNCTIONS: select.mlir:1:1: error: there are several functions; choose one with --function: first, second
// RUN: not %{compile} --function third 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: there is no function 'third'; choose one with --function: first, second
// RUN: not %{compile} --function first 2>&1 | FileCheck %s --check-prefix=SCHEDULES
// SCHEDULES: select.mlir:{{[0-9]+}}:1: error: {{.*}}schedules{{.*}}good, broken

// Only what is selected must compile.
// RUN: %{compile} --function first --schedule good | FileCheck %s --implicit-check-not=@second
// RUN: %{compile} --function first --schedule none | FileCheck %s
// RUN: %{compile} --function first --schedule auto | FileCheck %s
// CHECK: func @first

func.func @first(%a: memref<4xf32>, %x: f32) {
  linalg.fill {sched.name = "A"} ins(%x : f32) outs(%a : memref<4xf32>)
  return
}

sched.schedule @good for @first {
}

sched.schedule @broken for @first {
  %missing = sched.stage "missing"
}

func.func @second(%a: tensor<*xf32>) -> tensor<*xf32> {
  return %a : tensor<*xf32>
}

sched.schedule @other for @second {
}
