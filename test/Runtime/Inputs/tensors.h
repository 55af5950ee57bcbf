/* Tensors and checks for the C programs that call compiled kernels. */

#ifndef TENSORS_H
#define TENSORS_H

#include <dlpack/dlpack.h>
#include <stdio.h>
#include <stdlib.h>

#define FLOAT32 ((DLDataType){kDLFloat, 32, 1})
#define INT8 ((DLDataType){kDLInt, 8, 1})
#define INT32 ((DLDataType){kDLInt, 32, 1})
#define LIST(...) ((int64_t[]){__VA_ARGS__})

/* A contiguous tensor on the CPU, of the sizes that follow. */
#define TENSOR(memory, type, ...)                                              \
  ((DLTensor){.data = (memory),                                                \
              .device = {kDLCPU, 0},                                           \
              .ndim = sizeof(LIST(__VA_ARGS__)) / sizeof(int64_t),             \
              .dtype = (type),                                                 \
              .shape = LIST(__VA_ARGS__)})

#define EXPECT(condition)                                                      \
  do {                                                                         \
    if (!(condition)) {                                                        \
      fprintf(stderr, "%s:%d: not %s\n", __FILE__, __LINE__, #condition);      \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

/* Prints a call's status, and the message of one that failed. The message is a
 * buffer of the thread's, so it may be asked for before the call. */
static inline void report(int32_t status, const char *message) {
  printf("%d %s\n", status, status ? message : "ok");
}

#endif
