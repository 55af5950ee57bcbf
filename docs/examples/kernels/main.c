#include "row_sums.h"

#include <stdio.h>

static DLTensor describe(float *data, int rank, int64_t *shape) {
  return (DLTensor){.data = data,
                    .device = {kDLCPU, 0},
                    .ndim = rank,
                    .dtype = {kDLFloat, 32, 1},
                    .shape = shape};
}

int main(void) {
  float values[] = {1, 2, 3, 10, 20, 30}, sums[2];
  int64_t shape[] = {2, 3};
  DLTensor input = describe(values, 2, shape);
  DLTensor output = describe(sums, 1, shape);
  if (row_sums(&input, &output, NULL, NULL) != 0) {
    fprintf(stderr, "%s\n", row_sums_last_error());
    return 1;
  }
  printf("sums: %g %g\n", sums[0], sums[1]);
  return 0;
}
