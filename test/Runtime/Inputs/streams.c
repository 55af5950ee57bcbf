/* Where a call runs, and who hears of a check that fails on the device. */

#include "staged.h"
#include "tensors.h"

#include <pthread.h>

extern int mockFailsCheck;

static void call(int device, intptr_t stream, int fails) {
  DLTensor position = TENSOR((void *)4096, INT32, 1);
  position.device = (DLDevice){kDLCUDA, device};
  mockFailsCheck = fails;
  report(staged(&position, NULL, (void *)stream), staged_last_error());
}

static void *ask(void *stream) {
  report(staged_status(stream), staged_last_error());
  return NULL;
}

static void askInNewThread(void *stream) {
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, ask, stream) == 0);
  pthread_join(thread, NULL);
}

int main(void) {
  // A failure is its own stream's, and is reported once.
  // CHECK:      use device 0
  // CHECK-NEXT: load staged_kernel0 from cubin 80
  // CHECK:      wait for 8
  // CHECK-NEXT: 0 ok
  // CHECK-NEXT: wait for 7
  // CHECK-NEXT: 2 {{.*}}cuda.mlir:{{[0-9]+}}:{{[0-9]+}}: no such position
  // CHECK-NEXT: wait for 7
  // CHECK-NEXT: 0 ok
  call(0, 7, /*fails=*/1);
  call(0, 8, /*fails=*/0);
  ask((void *)8);
  ask((void *)7);
  ask((void *)7);

  // CU_STREAM_LEGACY is the null stream.
  // CHECK:      wait for 0
  // CHECK-NEXT: 2 {{.*}} no such position
  call(0, 1, /*fails=*/1);
  ask(NULL);

  // Another device gets its own code and its own shared memory.
  // CHECK-NEXT: go to device 1
  // CHECK-NEXT: load staged_kernel0 from cubin 90
  // CHECK-NEXT: allow 65536 bytes
  // CHECK-NEXT: launch {{.*}} on 107
  // CHECK-NEXT: back to device 0
  // CHECK-NEXT: 0 ok
  // CHECK-NEXT: go to device 1
  // CHECK-NEXT: wait for 107
  // CHECK-NEXT: back to device 0
  // CHECK-NEXT: 2 {{.*}} no such position
  call(1, 107, /*fails=*/1);
  ask((void *)107);

  // The null stream is also that of the device where this thread's call went.
  // CHECK:      0 ok
  // CHECK-NEXT: wait for 0
  // CHECK-NEXT: go to device 1
  // CHECK-NEXT: wait for 0
  // CHECK-NEXT: back to device 0
  // CHECK-NEXT: 2 {{.*}} no such position
  // CHECK-NEXT: wait for 0
  // CHECK-NEXT: 0 ok
  call(1, 0, /*fails=*/1);
  ask(NULL);
  ask(NULL);

  // A new thread has no device of its own.
  // CHECK:      use device 1
  // CHECK-NEXT: wait for 0
  // CHECK-NEXT: 2 {{.*}} no such position
  call(1, 0, /*fails=*/1);
  askInNewThread(NULL);

  // CHECK-NEXT: go to device 1
  // CHECK-NEXT: back to device 0
  // CHECK-NEXT: 3 the tensors are on device 0, but the stream is on device 1
  // CHECK-NEXT: 3 cuDeviceGet failed with error 101
  call(0, 107, /*fails=*/0);
  call(2, 0, /*fails=*/0);
}
