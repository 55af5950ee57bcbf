/* Calls a function from one square matrix to another on each device. */

#include "kernel.h"
#include "tensors.h"

int main(int argc, char **argv) {
  int64_t size = atoi(argv[1]);
  DLTensor a = TENSOR((void *)(1ULL << 40), FLOAT32, size, size), b = a;
  a.dtype.bits = 16;
  b.data = (void *)(2ULL << 40);
  for (int device = 0; device < atoi(argv[2]); ++device) {
    a.device = b.device = (DLDevice){kDLCUDA, device};
    report(kernel(&a, &b, NULL, NULL), kernel_last_error());
  }
}
