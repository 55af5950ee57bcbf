/* Calls that must succeed, with every freedom that the interface gives. */

#include "add.h"
#include "brighten.h"
#include "choose.h"
#include "copy.h"
#include "last.h"
#include "sum_exp.h"
#include "tensors.h"

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

static void addsWithOffsetsAndAliasedInputs(void) {
  float in[7] = {-1, 1, 2, 3, 4, 5, 6}, out[6];
  DLTensor a = TENSOR(in, FLOAT32, 1, 6), c = TENSOR(out, FLOAT32, 1, 6);
  a.byte_offset = sizeof(float);
  a.strides = LIST(-99, 1);
  EXPECT(add(&a, &a, &c, NULL, NULL) == 0 && add_status(NULL) == 0);
  EXPECT(out[0] == 2 && out[5] == 12);
  EXPECT(add_workspace_size(&a, &a) == 0);
}

static void sumsEmptyRows(void) {
  float out[2] = {7, 7};
  DLTensor a = TENSOR(NULL, FLOAT32, 2, 0), sum = TENSOR(out, FLOAT32, 2);
  EXPECT(sum_exp(&a, &sum, NULL, NULL) == 0 && out[0] == 0 && out[1] == 0);
  EXPECT(add(&a, &a, &a, NULL, NULL) == 0);
}

static void staysInsideItsWorkspace(void) {
  float in[3][100] = {{0}}, out[3];
  DLTensor a = TENSOR(in, FLOAT32, 3, 100), sum = TENSOR(out, FLOAT32, 3);
  int64_t shape[2] = {0, -1};
  EXPECT(sum_exp_result_shapes(&a, shape) == 0);
  EXPECT(shape[0] == 3 && shape[1] == -1);

  size_t bytes = sum_exp_workspace_size(&a);
  EXPECT(bytes >= sizeof(in));
  char *memory = memset(malloc(bytes + 2), 'x', bytes + 2);
  EXPECT(sum_exp(&a, &sum, memory + 1, NULL) == 0 && out[2] == 100);
  EXPECT(memory[0] == 'x' && memory[bytes + 1] == 'x');
  free(memory);
}

static void copiesBetweenStridedViews(void) {
  float grid[2][4] = {{1, 0, 2, 0}, {3, 0, 4, 0}};
  DLTensor even = TENSOR(grid, FLOAT32, 2, 2), odd = even;
  even.strides = odd.strides = LIST(4, 2);
  odd.byte_offset = sizeof(float);
  EXPECT(copy(&even, &odd, NULL, NULL) == 0);
  EXPECT(grid[0][1] == 1 && grid[0][3] == 2 && grid[1][3] == 4);

  float five = 5;
  DLTensor broadcast = TENSOR(&five, FLOAT32, 2, 2);
  broadcast.strides = LIST(0, 0);
  EXPECT(copy(&broadcast, &odd, NULL, NULL) == 0);
  EXPECT(grid[1][3] == 5 && grid[1][2] == 4);
}

static void takesLanesEitherWay(void) {
  uint8_t in[6] = {1, 2, 3, 4, 5, 250}, out[7] = {0};
  DLDataType pixel = {kDLUInt, 8, 3};
  DLTensor a = TENSOR(in, pixel, 2), b = TENSOR(out, INT8, 2, 3);
  a.strides = LIST(1);
  EXPECT(brighten(&a, 10, &b, NULL, NULL) == 0);
  EXPECT(out[0] == 11 && out[5] == 4 && out[6] == 0);
  int64_t shape[2] = {0, -1};
  EXPECT(brighten_result_shapes(&b, 0, shape) == 0);
  EXPECT(shape[0] == 2 && shape[1] == -1);
}

static void takesScalarsByValue(void) {
  uint8_t bits[4] = {1, 0, 2, 0};
  double out[4];
  DLDataType boolean = {6, 8, 1}, float64 = {kDLFloat, 64, 1};
  DLTensor mask = TENSOR(bits, boolean, 4), r = TENSOR(out, float64, 4);
  /* 2049 and 257 are ties, which round to even. */
  EXPECT(choose(&mask, true, 2049, 257, 0.1, 1LL << 40, &r, NULL, NULL) == 0);
  EXPECT(out[0] == 2048 * 256 && out[1] == 1LL << 40 && out[2] == out[0]);
  EXPECT(choose(&mask, false, 0, 0, 0.1, 0, &r, NULL, NULL) == 0);
  EXPECT(out[0] == 0.1);
}

static void reachesPastFourBillionElements(void) {
  const int64_t row = (1LL << 31) + 5;
  int8_t *in = mmap(NULL, 3 * row, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  EXPECT(in != MAP_FAILED);
  for (int i = 1; i <= 3; ++i)
    in[i * row - 1] = (int8_t)i;
  int8_t out[3];
  DLTensor a = TENSOR(in, INT8, 3, row), r = TENSOR(out, INT8, 3);
  EXPECT(last(&a, &r, NULL, NULL) == 0);
  EXPECT(out[0] == 1 && out[1] == 2 && out[2] == 3);
}

/* Each thread alternates a good call with one that fails in its own words. */
static void *callRepeatedly(void *argument) {
  int64_t rows = (intptr_t)argument;
  float in[8][2] = {{0}}, out[8];
  char expected[32];
  snprintf(expected, sizeof(expected), "must have %d", (int)rows);
  DLTensor a = TENSOR(in, FLOAT32, rows, 2), sum = TENSOR(out, FLOAT32, rows);
  DLTensor wrong = TENSOR(out, FLOAT32, 0);
  for (int i = 0; i < 2000; ++i) {
    EXPECT(sum_exp(&a, &wrong, NULL, NULL) == 1);
    EXPECT(sum_exp(&a, &sum, NULL, NULL) == 0 && out[rows - 1] == 2);
    EXPECT(strstr(sum_exp_last_error(), expected));
  }
  return NULL;
}

static void isThreadSafe(void) {
  pthread_t threads[4];
  for (intptr_t i = 0; i < 4; ++i)
    pthread_create(&threads[i], NULL, callRepeatedly, (void *)(i + 1));
  for (int i = 0; i < 4; ++i)
    pthread_join(threads[i], NULL);
  EXPECT(*sum_exp_last_error() == 0);
}

int main(void) {
  addsWithOffsetsAndAliasedInputs();
  sumsEmptyRows();
  staysInsideItsWorkspace();
  copiesBetweenStridedViews();
  takesLanesEitherWay();
  takesScalarsByValue();
  reachesPastFourBillionElements();
  isThreadSafe();
}
