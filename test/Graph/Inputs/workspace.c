// Prints the workspace that a library of 64 x 32 dense layers asks for.
#include "layers.h"

#include <stdio.h>

int main(void) {
  int64_t rows[] = {64, 32}, square[] = {32, 32};
  DLTensor x = {.device = {kDLCPU}, .ndim = 2, .dtype = {kDLFloat, 32, 1}};
  DLTensor w = x;
  x.shape = rows;
  w.shape = square;
  printf("%zu\n", f_workspace_size(&x, &w, &w, &w, &w, &w, &w, &w, &w));
  return 0;
}
