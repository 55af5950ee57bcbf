/* Forks and unloads while a library's threads are alive. A hang is an alarm. */

#include "tensors.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { kRows = 64, kColumns = 512 };
static void *library;

static void load(void) { EXPECT((library = dlopen("./add.so", RTLD_NOW))); }

static void unload(void) {
  EXPECT(dlclose(library) == 0);
  EXPECT(!dlopen("./add.so", RTLD_NOW | RTLD_NOLOAD));
}

static void call(void) {
  static float in[kRows][kColumns], out[kRows][kColumns];
  int32_t (*add)(DLTensor *, DLTensor *, DLTensor *, void *, void *) =
      dlsym(library, "add");
  DLTensor a = TENSOR(in, FLOAT32, kRows, kColumns);
  DLTensor c = TENSOR(out, FLOAT32, kRows, kColumns);
  for (int row = 0; row < kRows; ++row)
    ++in[row][0];
  EXPECT(add(&a, &a, &c, NULL, NULL) == 0);
  for (int row = 0; row < kRows; ++row)
    EXPECT(out[row][0] == 2 * in[row][0]);
}

static void inChild(void (*work)(void)) {
  int status = 0;
  if (fork() == 0) {
    alarm(60);
    work();
    exit(0);
  }
  EXPECT(wait(&status) > 0 && status == 0);
}

static void callAndFork(void) {
  call();
  inChild(call);
  call();
}

static void useOnce(void) {
  load();
  call();
  unload();
}

/* The workers of this thread outlive the library. */
static void *callAndLinger(void *barrier) {
  call();
  pthread_barrier_wait(barrier);
  pthread_barrier_wait(barrier);
  return NULL;
}

int main(void) {
  pthread_t thread;
  pthread_barrier_t barrier;
  pthread_barrier_init(&barrier, NULL, 2);
  load();
  pthread_create(&thread, NULL, callAndLinger, &barrier);
  pthread_barrier_wait(&barrier);
  unload();
  pthread_barrier_wait(&barrier);
  pthread_join(thread, NULL);

  load();
  call();
  inChild(callAndFork);
  call();
  unload();
  inChild(useOnce);
  for (int round = 0; round < 20; ++round)
    useOnce();
}
