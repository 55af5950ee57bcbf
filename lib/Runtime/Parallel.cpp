//===- Parallel.cpp - Loops on OpenMP's threads ---------------------------===//
//
// libgomp keeps a thread's workers for its next loop. A forked child has none
// of them, and would wait for them for ever. So they are dismissed before a
// fork:
//
//   parent   loop (starts 3)   dismiss, fork   loop (starts 3)
//   child                                      loop (starts 3)
//
//===----------------------------------------------------------------------===//

#include "selvage/Runtime/Services.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <dlfcn.h>
#include <pthread.h>

using namespace selvage::runtime;

// GCC's OpenMP interface, which LLVM's and Intel's libraries also implement.
extern "C" {
void GOMP_parallel(void (*body)(void *), void *data, unsigned threads,
                   unsigned flags);
int omp_get_num_threads();
int omp_get_thread_num();
/// From GCC 9.
[[gnu::weak]] int omp_pause_resource_all(int kind);
}

namespace {
struct ParallelLoop {
  LoopBody body;
  int64_t begin;
  int64_t steps;
  void **captures;
};

enum class Workers : uint8_t {
  None,
  Waiting,
  /// In the parent process. This thread then runs each loop alone.
  LeftBehind,
};
} // namespace

/// Those that a loop of this thread has started.
static thread_local Workers workers;

static void dismissWorkers() {
  constexpr int kSoftPause = 1;
  if (workers == Workers::Waiting && omp_pause_resource_all &&
      omp_pause_resource_all(kSoftPause) == 0)
    workers = Workers::None;
}

/// A process's first `pthread_exit` loads the unwinder. A worker that did so
/// during `dlclose` would wait for the loader, which waits for the worker.
static void loadUnwinder() {
  pthread_t thread;
  auto leave = [](void *) -> void * { pthread_exit(nullptr); };
  if (pthread_create(&thread, nullptr, leave, nullptr) == 0)
    pthread_join(thread, nullptr);
}

static void watchForkAndUnload() {
  static std::atomic<bool> isWatching;
  if (isWatching || isWatching.exchange(true))
    return;
  // Other threads' workers go on running its code. Pinning the caller's library
  // instead would make a later `dlopen` miss a file that was compiled again.
  dlopen("libgomp.so.1", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  pthread_atfork(dismissWorkers, nullptr, [] {
    if (workers == Workers::Waiting)
      workers = Workers::LeftBehind;
  });
  loadUnwinder();
  // `dlclose` runs this too, and removes the handlers above.
  (void)std::atexit(dismissWorkers);
}

static void runShare(void *data) {
  const auto &loop = *static_cast<const ParallelLoop *>(data);
  int64_t threads = omp_get_num_threads();
  int64_t thread = omp_get_thread_num();
  if (thread == 0 && threads > 1)
    workers = Workers::Waiting;
  auto getStart = [&](int64_t number) {
    return loop.begin + loop.steps / threads * number +
           std::min(number, loop.steps % threads);
  };
  loop.body(getStart(thread), getStart(thread + 1), loop.captures);
}

void selvage::runtime::selvageParallel(LoopBody body, int64_t begin,
                                       int64_t end, void **captures) {
  if (end <= begin)
    return;
  ParallelLoop loop = {body, begin, end - begin, captures};
  if (loop.steps == 1 || workers == Workers::LeftBehind)
    return body(begin, end, captures);
  watchForkAndUnload();
  GOMP_parallel(runShare, &loop, /*threads=*/0, /*flags=*/0);
}
