/* Links two libraries, and calls them at three sizes and then wrongly.
 *
 *   selvage compile scale.mlir --target cpu --emit shared
 *   selvage compile softmax.mlir --target cpu --emit shared
 *   cc main.c ./scale.so ./softmax.so -lm -o main && ./main
 */

#include "scale.h"
#include "softmax.h"

#include <math.h>
#include <stdio.h>

static float inputs[4096], outputs[4096];

static DLTensor matrix(float *data, int64_t *shape) {
  return (DLTensor){.data = data,
                    .device = {kDLCPU, 0},
                    .ndim = 2,
                    .dtype = {kDLFloat, 32, 1},
                    .shape = shape};
}

/* Each row is log 1, log 2, ..., and its double has the softmax j^2 / sum. */
static int run(int64_t rows, int64_t columns) {
  int64_t shape[] = {rows, columns};
  DLTensor x = matrix(inputs, shape), y = matrix(outputs, shape);
  for (int64_t i = 0; i < rows * columns; ++i)
    inputs[i] = logf(i % columns + 1);

  if (scale(&x, 2.0f, NULL, NULL))
    return printf("error: %s\n", scale_last_error());
  if (softmax(&x, &y, NULL, NULL))
    return printf("error: %s\n", softmax_last_error());
  printf("%dx%d ends in %.4f\n", (int)rows, (int)columns,
         outputs[rows * columns - 1]);
  return 0;
}

static void expectError(DLTensor x, DLTensor y) {
  if (softmax(&x, &y, NULL, NULL))
    printf("refused: %s\n", softmax_last_error());
}

int main(void) {
  if (run(1, 2) || run(7, 3) || run(40, 101))
    return 1;

  int64_t shape[] = {4, 5}, narrower[] = {4, 3}, transposed[] = {1, 4};
  DLTensor x = matrix(inputs, shape), y = matrix(outputs, shape);
  DLTensor integers = x, strided = x;
  integers.dtype.code = kDLInt;
  strided.strides = transposed;
  expectError(integers, y);
  expectError(x, matrix(outputs, narrower));
  expectError(strided, y);
  return 0;
}
