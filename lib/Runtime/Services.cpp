//===- Services.cpp - What generated code asks of the runtime -------------===//

#include "selvage/Runtime/Services.h"

#include "LastError.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>

using namespace selvage::runtime;

// GCC's OpenMP interface, which LLVM's and Intel's libraries also implement.
extern "C" {
void GOMP_parallel(void (*body)(void *), void *data, unsigned threads,
                   unsigned flags);
int omp_get_num_threads();
int omp_get_thread_num();
}

void selvage::runtime::selvageLaunch(Call *call, const char *name,
                                     void **kernel, void **parameters,
                                     uint32_t gridX, uint32_t gridY,
                                     uint32_t gridZ, uint32_t blockX,
                                     uint32_t blockY, uint32_t blockZ,
                                     uint32_t sharedBytes) {
  if (call->status != 0)
    return;
  const Driver &driver = *call->driver;
  const char *error = nullptr;
  // Threads that race to find a kernel all find the same one.
  std::atomic_ref<void *> cached(*kernel);
  void *handle = cached.load(std::memory_order_acquire);
  if (!handle) {
    error = driver.getKernel(driver.self, call->image, name, &handle);
    if (!error)
      cached.store(handle, std::memory_order_release);
  }
  LaunchShape shape = {
      {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes};
  if (!error)
    error =
        driver.launch(driver.self, handle, &shape, parameters, call->stream);
  if (checkDriver(error) != kSuccess)
    call->status = kLaunchFailed;
}

namespace {
struct ParallelLoop {
  LoopBody body;
  int64_t begin;
  int64_t steps;
  void **captures;
};
} // namespace

static void runShare(void *data) {
  const auto &loop = *static_cast<const ParallelLoop *>(data);
  int64_t threads = omp_get_num_threads();
  int64_t thread = omp_get_thread_num();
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
  GOMP_parallel(runShare, &loop, /*threads=*/loop.steps == 1 ? 1 : 0,
                /*flags=*/0);
}

__bf16 selvage::runtime::__truncsfbf2(float value) {
  constexpr uint32_t kQuiet = 0x400000;
  constexpr uint32_t kBelowHalf = 0x7fff;
  auto bits = std::bit_cast<uint32_t>(value);
  bits =
      std::isnan(value) ? bits | kQuiet : bits + kBelowHalf + (bits >> 16 & 1);
  return std::bit_cast<__bf16>(static_cast<uint16_t>(bits >> 16));
}

/// Goes through a float that is rounded to odd, which keeps the second rounding
/// from seeing a tie where there was none.
__bf16 selvage::runtime::__truncdfbf2(double value) {
  auto nearest = static_cast<float>(value);
  auto bits = std::bit_cast<uint32_t>(nearest);
  if (std::fabs(nearest) > std::fabs(value))
    --bits;
  if (nearest != value)
    bits |= 1;
  return __truncsfbf2(std::bit_cast<float>(bits));
}

const Symbol *selvage::runtime::getSymbols() {
  static const Symbol symbols[] = {
      {"selvageLaunch", reinterpret_cast<void *>(selvageLaunch)},
      {"selvageParallel", reinterpret_cast<void *>(selvageParallel)},
      {"__truncsfbf2", reinterpret_cast<void *>(__truncsfbf2)},
      {"__truncdfbf2", reinterpret_cast<void *>(__truncdfbf2)},
      {nullptr, nullptr}};
  return symbols;
}
