//===- CudaGraph.h - Work on the GPU, captured to be timed ------*- C++ -*-===//

#ifndef SELVAGE_RUNTIME_CUDAGRAPH_H
#define SELVAGE_RUNTIME_CUDAGRAPH_H

namespace selvage::runtime {

/// Each call returns null or a message, as those of a `Driver` do. The thread
/// must have a context.
class CudaGraph {
public:
  CudaGraph() = default;
  CudaGraph(const CudaGraph &) = delete;
  CudaGraph &operator=(const CudaGraph &) = delete;
  ~CudaGraph();

  /// Captures what is queued on `getStream()` from here until `endCapture`.
  const char *beginCapture();
  void *getStream() const { return stream; }
  const char *endCapture();

  /// Runs the work once, and gives the time that the GPU took.
  const char *replay(double &seconds);

private:
  void *stream = nullptr;
  void *executable = nullptr;
  void *start = nullptr;
  void *end = nullptr;
};

} // namespace selvage::runtime

#endif // SELVAGE_RUNTIME_CUDAGRAPH_H
