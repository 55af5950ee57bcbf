/* Prints the least time of a call of add.so, in seconds. */

#include "add.h"

#include <stdio.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(void) {
  static float x[ELEMENTS], y[ELEMENTS];
  int64_t shape[] = {ELEMENTS};
  DLTensor input = {x, {kDLCPU, 0}, 1, {kDLFloat, 32, 1}, shape, NULL, 0};
  DLTensor result = input;
  result.data = y;
  double least = 1;
  for (int round = 0; round < ROUNDS; ++round) {
    double start = now();
    for (int call = 0; call < CALLS; ++call)
      if (add(&input, &input, &result, NULL, NULL))
        return 1;
    double seconds = (now() - start) / CALLS;
    least = seconds < least ? seconds : least;
  }
  printf("%g\n", least);
  return 0;
}
