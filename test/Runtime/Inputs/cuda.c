/* What compiled libraries ask of the CUDA driver. No address is ever read. */

#include "add.h"
#include "staged.h"
#include "sum_exp.h"
#include "tensors.h"

extern int mockRefusesCubins, mockFailsLaunches;
int cuStreamBeginCapture_v2(void *stream, int mode);
int cuStreamEndCapture(void *stream, intptr_t *launches);

static void *const kStream = (void *)107;

static DLTensor onGpu(DLTensor tensor, uintptr_t slot) {
  tensor.data = (void *)(slot << 40);
  tensor.device = (DLDevice){kDLCUDA, 1};
  return tensor;
}

static void addMatrices(int64_t rows, int64_t columns, int resultDevice) {
  DLTensor a = onGpu(TENSOR(NULL, FLOAT32, rows, columns), 1);
  DLTensor c = onGpu(TENSOR(NULL, FLOAT32, rows, columns), 2);
  c.device.device_id = resultDevice;
  report(add(&a, &a, &c, NULL, kStream), add_last_error());
}

int main(void) {
  // The first call loads every version.
  // CHECK:      use device 1
  // CHECK-NEXT: load add_kernel{{.*}} from cubin 80
  // CHECK:      launch 2x3x1 of 64x1x1 with 0 bytes on 107
  // CHECK-NEXT: 0 ok
  addMatrices(3, 65, 1);

  // A later call only launches. A tall grid goes in pieces, an empty one never.
  // CHECK-NEXT: launch 2x65535x1
  // CHECK-NEXT: launch 2x2x1
  // CHECK-NEXT: 0 ok
  // CHECK-NEXT: 0 ok
  addMatrices(65537, 65, 1);
  addMatrices(0, 65, 1);

  // Past 2^31 elements, another kernel runs, and is loaded already.
  // CHECK-NEXT: launch 67108864x2x1
  // CHECK-NEXT: 0 ok
  addMatrices(2, 1LL << 32, 1);

  // CHECK-NEXT: 1 result 0 is on device 0, but argument 0 is on device 1
  addMatrices(3, 65, 0);

  DLTensor a = onGpu(TENSOR(NULL, FLOAT32, 2, 50), 1);
  DLTensor sum = onGpu(TENSOR(NULL, FLOAT32, 2), 2);
  // CHECK-NEXT: load {{.*}} from ptx 80
  // CHECK:      allocate 768 on 107
  // CHECK-COUNT-2: launch 1x1x1
  // CHECK-NEXT: free on 107
  // CHECK-NEXT: 0 ok
  mockRefusesCubins = 1;
  report(sum_exp(&a, &sum, NULL, kStream), sum_exp_last_error());

  // CHECK-NEXT: launch
  // CHECK-NEXT: launch
  // CHECK-NEXT: 0 ok
  report(sum_exp(&a, &sum, (void *)0x9000, kStream), sum_exp_last_error());

  // CHECK-NEXT: allocate
  // CHECK-NEXT: free
  // CHECK-NEXT: 3 cuLaunchKernel failed with error 719: as the test asked
  mockFailsLaunches = 1;
  report(sum_exp(&a, &sum, NULL, kStream), sum_exp_last_error());
  mockFailsLaunches = 0;

  // CHECK-NEXT: 3 the tensors are on device 0, but the stream is on device 1
  a.device.device_id = sum.device.device_id = 0;
  report(sum_exp(&a, &sum, NULL, kStream), sum_exp_last_error());
  // CHECK-NEXT: 1 result 0 is on a device of type 1, but must be on kDLCUDA
  sum.device.device_type = kDLCPU;
  report(sum_exp(&a, &sum, NULL, kStream), sum_exp_last_error());

  // Even a first call can be captured. Shared memory is asked for once.
  // CHECK:      allow 65536 bytes
  // CHECK-NEXT: 0 ok
  // CHECK-NEXT: launch 1x1x1 of 1x1x1 with 65536 bytes on 107
  // CHECK-NEXT: 0 ok
  DLTensor position = onGpu(TENSOR(NULL, INT32, 1), 1);
  intptr_t captured = 0;
  cuStreamBeginCapture_v2(kStream, 0);
  report(staged(&position, NULL, kStream), staged_last_error());
  EXPECT(cuStreamEndCapture(kStream, &captured) == 0 && captured == 1);
  report(staged(&position, NULL, kStream), staged_last_error());
}
