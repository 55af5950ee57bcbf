/* Stands for the library of @gather, and goes wrong as -DFAULT says. */

#include <dlpack/dlpack.h>
#include <stdlib.h>
#include <unistd.h>

enum { kWrong, kStray, kError, kCrash, kHang };

int kernel(DLTensor *table, DLTensor *indices, DLTensor *result) {
  float *values = result->data;
  for (int i = 0; i < 4; ++i)
    values[i] = ((float *)table->data)[((int *)indices->data)[i]];
  if (FAULT == kWrong)
    values[2] += 0.01F;
  if (FAULT == kStray)
    values[4] = 0;
  if (FAULT == kCrash)
    abort();
  while (FAULT == kHang)
    pause();
  return FAULT == kError ? 3 : 0;
}

int kernel_result_shapes(DLTensor *table, DLTensor *indices, int64_t *shape) {
  *shape = 4;
  return 0;
}

size_t kernel_workspace_size(void) { return 0; }
int kernel_status(void) { return 0; }
const char *kernel_last_error(void) { return "an illegal address"; }
