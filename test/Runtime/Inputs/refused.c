/* Calls that the launcher must refuse before it writes anything. */

#include "add.h"
#include "copy.h"
#include "sum_exp.h"
#include "tensors.h"

static float in[12], out[12];

/* Calls `add` on good tensors `a`, `b` and `c`, after the given change. */
#define TRY(...)                                                               \
  do {                                                                         \
    DLTensor a = TENSOR(in, FLOAT32, 2, 3), b = TENSOR(in, FLOAT32, 2, 3);     \
    DLTensor c = TENSOR(out, FLOAT32, 2, 3);                                   \
    __VA_ARGS__;                                                               \
    report(add(&a, &b, &c, NULL, NULL), add_last_error());                     \
  } while (0)

int main(void) {
  in[0] = 1;
  // CHECK: 1 argument 0 is NULL
  report(add(NULL, NULL, NULL, NULL, NULL), add_last_error());
  // CHECK-NEXT: 1 argument 1 has rank 1, but must have rank 2
  TRY(b.ndim = 1);
  // CHECK-NEXT: 1 argument 0 has a NULL shape
  TRY(a.shape = NULL);
  // CHECK-NEXT: 1 argument 0 has type int32, but must have float32
  TRY(a.dtype = INT32);
  // CHECK-NEXT: 1 result 0 has type float64, but must have float32
  TRY(c.dtype.bits = 64);
  // CHECK-NEXT: 1 argument 0 has 4 lanes, but must have 1
  TRY(a.dtype.lanes = 4);
  // CHECK-NEXT: 1 argument 0 has negative size -2 in dimension 0
  TRY(a.shape[0] = -2);
  // CHECK-NEXT: 1 argument 0 has too many elements
  TRY(a.shape[0] = a.shape[1] = 1LL << 32);
  // CHECK-NEXT: 2 {{.*}}kernels.mlir:{{[0-9]+}}:{{[0-9]+}}: {{.+}}
  TRY(b.shape[1] = 2);
  // CHECK-NEXT: 1 result 0 has size 4 in dimension 1, but must have 3
  TRY(c.shape[1] = 4);
  // CHECK-NEXT: 1 argument 0 has stride 4 in dimension 0, but must have 3 to
  TRY(a.strides = LIST(4, 1));
  // CHECK-NEXT: 1 argument 0 has negative stride -3 in dimension 0
  TRY(a.strides = LIST(-3, 1));
  // CHECK-NEXT: 1 argument 1 is on a device of type 2, but must be on kDLCPU
  TRY(b.device.device_type = kDLCUDA);
  // CHECK-NEXT: 1 argument 0 has NULL data
  TRY(a.data = NULL);
  // CHECK-NEXT: 1 result 0 is not aligned to its 4-byte scalar
  TRY(c.byte_offset = 2);
  // CHECK-NEXT: 1 result 0 overlaps argument 0, and one of them is written
  TRY(c.data = in + 5);

  DLTensor a = TENSOR(in, FLOAT32, 2, 3), to = TENSOR(out, FLOAT32, 2, 3);
  // CHECK-NEXT: 1 argument 1 is written, but its elements overlap
  to.strides = LIST(2, 1);
  report(copy(&a, &to, NULL, NULL), copy_last_error());
  // CHECK-NEXT: 1 argument 1 has too large a stride
  to.strides = LIST(INT64_MAX, 1);
  report(copy(&a, &to, NULL, NULL), copy_last_error());
  // CHECK-NEXT: 1 argument 1 overlaps argument 0
  a.strides = to.strides = LIST(6, 1);
  to.data = in + 2;
  report(copy(&a, &to, NULL, NULL), copy_last_error());

  DLTensor sum = TENSOR(out, FLOAT32, 2);
  a.strides = NULL;
  // CHECK-NEXT: 1 the workspace overlaps {{argument|result}} 0
  report(sum_exp(&a, &sum, in, NULL), sum_exp_last_error());
  // CHECK-NEXT: 1 the shape of result 0 is NULL
  report(sum_exp_result_shapes(&a, NULL), sum_exp_last_error());
  EXPECT(sum_exp_workspace_size(&sum) == 0);
  EXPECT(out[0] == 0);

  // A buffer may end exactly where a written one starts.
  // CHECK-NEXT: 0 ok
  TRY(c.data = in + 6);
}
