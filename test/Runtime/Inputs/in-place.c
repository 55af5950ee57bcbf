/* Calls `add` of in-place.mlir on buffers that overlap. */

#include "tensors.h"

int main(void) {
  float memory[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  DLTensor x = TENSOR(memory, FLOAT32, 2, 3);
  DLTensor shifted = TENSOR(memory + 1, FLOAT32, 2, 3);

  // CHECK: 0 ok
  report(add(&x, &x, &x, NULL, NULL), add_last_error());
  // CHECK-NEXT: 1 result 0 overlaps argument 1, {{.*}}: to update it in place
  report(add(&x, &shifted, &x, NULL, NULL), add_last_error());
  for (int i = 0; i < 8; ++i)
    EXPECT(memory[i] == (float)(i < 6 ? 2 * (i + 1) : i + 1));
  return 0;
}
