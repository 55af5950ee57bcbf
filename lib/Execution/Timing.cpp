//===- Timing.cpp - How long a call takes ---------------------------------===//
//
// One call gives an estimate, from which batches are sized to take about 2 ms.
// A call of 10 us runs in 15 batches of 200, and one of 1 s in 3 batches of 1.
//
//===----------------------------------------------------------------------===//

#include "Timing.h"

#include "selvage/Runtime/CudaGraph.h"

#include <chrono>

using namespace selvage;
using namespace selvage::execution;
using llvm::Expected;

using Call = llvm::function_ref<runtime::Status(void *)>;
using Samples = std::vector<double>;

constexpr int kBatches = 15;
/// Long enough that the clock's own cost vanishes.
constexpr double kBatchSeconds = 2e-3;
constexpr double kMaxBatchCalls = 1000;
/// A slow function gets fewer batches.
constexpr double kTotalSeconds = 3;

static llvm::Error repeat(Call call, int calls, void *stream) {
  for (int i = 0; i < calls; ++i)
    if (call(stream) != runtime::kSuccess)
      return llvm::createStringError(runtime::selvageLastError());
  return llvm::Error::success();
}

static Expected<Samples> sampleCpu(Call call, int calls, int batches) {
  Samples samples;
  for (int batch = 0; batch < batches; ++batch) {
    auto start = std::chrono::steady_clock::now();
    if (llvm::Error error = repeat(call, calls, /*stream=*/nullptr))
      return error;
    std::chrono::duration<double> taken =
        std::chrono::steady_clock::now() - start;
    samples.push_back(taken.count());
  }
  return samples;
}

static Expected<Samples> sampleGpu(Call call, int calls, int batches) {
  runtime::CudaGraph graph;
  if (const char *error = graph.beginCapture())
    return llvm::createStringError(error);
  llvm::Error refused = repeat(call, calls, graph.getStream());
  const char *error = graph.endCapture();
  if (refused)
    return refused;

  // The first replay also uploads the graph.
  double warmUp = 0;
  error = error ? error : graph.replay(warmUp);
  Samples samples(batches);
  for (double &seconds : samples)
    error = error ? error : graph.replay(seconds);
  if (error)
    return llvm::createStringError(error);
  return samples;
}

Expected<double> execution::timeCall(Target target, Call call) {
  auto *sample = target == Target::Cuda ? sampleGpu : sampleCpu;
  Expected<Samples> samples = sample(call, /*calls=*/1, /*batches=*/1);
  if (!samples)
    return samples.takeError();
  double estimate = samples->front();
  int calls = int(std::clamp(kBatchSeconds / estimate, 1.0, kMaxBatchCalls));
  int batches = int(std::clamp<double>(kTotalSeconds / estimate, 1, kBatches));

  samples = sample(call, calls, batches);
  if (!samples)
    return samples.takeError();
  llvm::sort(*samples);
  return (*samples)[samples->size() / 2] / calls;
}
