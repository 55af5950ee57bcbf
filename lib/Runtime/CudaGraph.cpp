//===- CudaGraph.cpp - Work on the GPU, captured to be timed --------------===//

#include "selvage/Runtime/CudaGraph.h"

#include "LibCuda.h"

#include <initializer_list>

using namespace selvage::runtime;
using cuda::Entry;

static Entry<void **, unsigned> createStream{"cuStreamCreate"};
static Entry<void *> destroyStream{"cuStreamDestroy_v2"};
static Entry<void *, int> beginStreamCapture{"cuStreamBeginCapture_v2"};
static Entry<void *, void **> endStreamCapture{"cuStreamEndCapture"};
static Entry<void **, void *, unsigned long long> instantiate{
    "cuGraphInstantiateWithFlags"};
static Entry<void *> destroyGraph{"cuGraphDestroy"};
static Entry<void *, void *> launchGraph{"cuGraphLaunch"};
static Entry<void *> destroyExecutable{"cuGraphExecDestroy"};
static Entry<void **, unsigned> createEvent{"cuEventCreate"};
static Entry<void *, void *> record{"cuEventRecord"};
static Entry<void *> waitFor{"cuEventSynchronize"};
static Entry<float *, void *, void *> getMilliseconds{"cuEventElapsedTime"};
static Entry<void *> destroyEvent{"cuEventDestroy_v2"};

const char *CudaGraph::beginCapture() {
  for (void **event : {&start, &end})
    if (const char *error = createEvent(event, /*flags=*/0))
      return error;
  const char *error = createStream(&stream, /*flags=*/0);
  return error ? error : beginStreamCapture(stream, /*mode=*/0);
}

const char *CudaGraph::endCapture() {
  void *graph = nullptr;
  if (const char *error = endStreamCapture(stream, &graph))
    return error;
  const char *error = instantiate(&executable, graph, /*flags=*/0);
  destroyGraph.quietly(graph);
  return error;
}

const char *CudaGraph::replay(double &seconds) {
  float milliseconds = 0;
  const char *error = record(start, stream);
  if (!error)
    error = launchGraph(executable, stream);
  if (!error)
    error = record(end, stream);
  if (!error)
    error = waitFor(end);
  if (!error)
    error = getMilliseconds(&milliseconds, start, end);
  seconds = milliseconds / 1e3;
  return error;
}

CudaGraph::~CudaGraph() {
  if (executable)
    destroyExecutable.quietly(executable);
  if (stream)
    destroyStream.quietly(stream);
  for (void *event : {start, end})
    if (event)
      destroyEvent.quietly(event);
}
