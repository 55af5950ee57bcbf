// DEFINE: %{with} = %S/Inputs/generated.mlir --target cpu --schedule-file
// RUN: selvage run %{with} %s --schedule fused
// RUN: selvage compile %{with} %s --schedule fused --emit schedule | FileCheck %s
// RUN: %exits 1 selvage run %{with} %s --schedule past_the_last 2>&1 | FileCheck %s --check-prefix PAST
// RUN: %exits 1 selvage run %{with} %s 2>&1 | FileCheck %s --check-prefix SEVERAL
// RUN: sed 's/@main/@other/' %s | %exits 1 selvage run %{with} - 2>&1 | FileCheck %s --check-prefix OTHER
// RUN: %exits 1 selvage run %{with} %S/Inputs/generated.mlir 2>&1 | FileCheck %s --check-prefix EMPTY
// RUN: %exits 1 selvage run %{with} %t.missing 2>&1 | FileCheck %s --check-prefix MISSING

// SEVERAL: error: 'main' has several schedules; choose one of: fused, past_the_last, auto, none
// OTHER:   error: there is no function @other to schedule
// EMPTY:   generated.mlir:1:1: error: the file has no 'sched.schedule'
// MISSING: cannot read

// CHECK:      linalg.softmax
// CHECK:      sched.schedule @fused for @main
// CHECK:        %abs1 = sched.stage "linalg.abs" at 1
// CHECK-NOT:  sched.schedule
sched.schedule @fused for @main {
  %last = sched.stage "linalg.abs" at 1
  %softmax = sched.stage "linalg.softmax" at 0
  %i, %j = sched.loops %last
  sched.compute_at %softmax under %i
  sched.parallel %i
}

sched.schedule @past_the_last for @main {
  // PAST: schedule-file.mlir:[[@LINE+1]]:8: error: cannot find stage 'linalg.abs' at 2: the stages are 'linalg.abs' at 0, 'linalg.softmax' at 0, 'linalg.abs' at 1
  %s = sched.stage "linalg.abs" at 2
}
