/* Compares the launcher's rounding of a scalar with a kernel's, at and beside
 * every float of 8 digits, which include all ties. */

#include "narrow.h"
#include "tensors.h"

#include <string.h>

static const DLDataType kE4M3 = {10, 8, 1}, kE5M2 = {12, 8, 1};
static uint8_t codes[4];

static int32_t call(float x, DLDataType first) {
  return narrow(x, x, &TENSOR(&x, FLOAT32, 1), &TENSOR(codes, first, 1),
                &TENSOR(codes + 1, kE5M2, 1), &TENSOR(codes + 2, kE4M3, 1),
                &TENSOR(codes + 3, kE5M2, 1), NULL, NULL);
}

int main(void) {
  for (uint32_t high = 0; high <= UINT16_MAX; ++high)
    for (int step = -1; step <= 1; ++step) {
      uint32_t bits = (high << 16) + step;
      float x;
      memcpy(&x, &bits, sizeof(x));
      EXPECT(call(x, kE4M3) == 0);
      EXPECT(codes[0] == codes[2] && codes[1] == codes[3]);
    }

  // CHECK: fe df
  EXPECT(call(-464, kE4M3) == 0);
  printf("%x %x\n", codes[0], codes[1]);

  // CHECK-NEXT: 1 result 0 has type float8_e5m2, but must have float8_e4m3fn
  // CHECK-NEXT: 1 result 0 has type int8, but must have float8_e4m3fn
  report(call(1, kE5M2), narrow_last_error());
  report(call(1, INT8), narrow_last_error());
}
