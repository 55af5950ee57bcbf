/* Times the launcher of layer_norm beside a bare cuLaunchKernel, both on the
 * tests' driver, which does nothing. No address is ever read. */

#include "kernel.h"

#include <stdio.h>
#include <time.h>

extern int mockIsQuiet;
extern struct Kernel mockKernel;
int cuLaunchKernel(const void *kernel, unsigned gridX, unsigned gridY,
                   unsigned gridZ, unsigned blockX, unsigned blockY,
                   unsigned blockZ, unsigned shared, void *stream,
                   void **parameters, void **extra);

enum { kCalls = 10000, kRounds = 21 };

static int64_t shape[] = {32768, 4099}, strides[] = {4099, 1};
static DLTensor x, weight, bias, y;

static DLTensor describe(uintptr_t slot, int rank) {
  return (DLTensor){.data = (void *)(slot << 40),
                    .device = {kDLCUDA, 0},
                    .ndim = rank,
                    .dtype = {kDLFloat, 16, 1},
                    .shape = shape + 2 - rank,
                    .strides = strides + 2 - rank};
}

static int throughLauncher(void) {
  return kernel(&x, &weight, &bias, &y, /*workspace=*/(void *)(5ULL << 40),
                NULL);
}

static int bare(void) {
  return cuLaunchKernel(&mockKernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL);
}

/* Of one call, in the fastest round. */
static double measureNanoseconds(int (*call)(void)) {
  double best = 1e18;
  for (int round = 0; round < kRounds; ++round) {
    struct timespec start, end;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    for (int i = 0; i < kCalls; ++i)
      call();
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    double taken =
        (end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec);
    best = taken < best ? taken : best;
  }
  return best / kCalls;
}

int main(void) {
  mockIsQuiet = 1;
  x = describe(1, 2);
  weight = describe(2, 1);
  bias = describe(3, 1);
  y = describe(4, 2);
  if (throughLauncher() || bare()) {
    fprintf(stderr, "error: %s\n", kernel_last_error());
    return 1;
  }
  printf("the launcher adds %.0f ns to a launch\n",
         measureNanoseconds(throughLauncher) - measureNanoseconds(bare));
}
