/* Compares an object's conversions of f16 with those of this program's libgcc:
 * at every value, and at and beside every tie. */

#include "convert.h"
#include "tensors.h"

#include <math.h>
#include <string.h>

#define EXPECT_SAME(a, b) EXPECT(memcmp(&(a), &(typeof(a)){b}, sizeof(a)) == 0)

static void check(_Float16 half, float single, double real) {
  DLDataType float16 = {kDLFloat, 16, 1}, float64 = {kDLFloat, 64, 1};
  _Float16 fromSingle, fromReal;
  float widened;
  EXPECT(convert(&TENSOR(&half, float16, 1), &TENSOR(&single, FLOAT32, 1),
                 &TENSOR(&real, float64, 1), &TENSOR(&widened, FLOAT32, 1),
                 &TENSOR(&fromSingle, float16, 1),
                 &TENSOR(&fromReal, float16, 1), NULL, NULL) == 0);
  EXPECT_SAME(widened, half);
  EXPECT_SAME(fromSingle, single);
  EXPECT_SAME(fromReal, real);
}

static _Float16 fromBits(uint16_t bits) {
  _Float16 half;
  memcpy(&half, &bits, sizeof(half));
  return half;
}

int main(void) {
  for (int bits = 0; bits <= UINT16_MAX; ++bits) {
    _Float16 half = fromBits(bits);
    float next = fromBits(bits + 1);
    float tie = (half + (isinf(next) ? copysignf(65536, next) : next)) / 2;
    check(half, half, half);
    check(half, tie, tie);
    check(half, nextafterf(tie, INFINITY), nextafter(tie, INFINITY));
    check(half, nextafterf(tie, -INFINITY), nextafter(tie, -INFINITY));
  }
  check(0, 1e38F, 1e300);
  check(0, -1e-44F, -1e-300);
}
