//===- Pipeline.cpp - Marking a loop for software pipelining --------------===//
//
// Each primitive only marks the loop. Its shared buffers get one slot for each
// pipeline stage when the schedule ends, and `loop-pipeline` or
// `loop-specialize` moves the fetches.
//
//===----------------------------------------------------------------------===//

#include "../Utils/LoopNest.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

template <typename Op>
static LogicalResult mark(Op op, Handles &handles) {
  ForOp loop = handles.getLoop(op.getLoop());
  Refuser refuse(op.getLoc(),
                 op->getName().stripDialect() + " " + describe(loop));
  int64_t depth = op.getDepthAttr().getInt();
  if (depth < 2 || depth > PipelineRequest::kMaxDepth)
    return refuse("the depth must be from 2 to " +
                  Twine(PipelineRequest::kMaxDepth));
  if (failed(checkUnmarked(loop, refuse)))
    return failure();
  markScheduled(loop, op.getLoc());
  kMarkedAt.set(loop, LocationAttr(op.getLoc()));
  PipelineRequest{depth, op.getLoc()}.attachTo(loop);
  return success();
}

LogicalResult sched::apply(PipelineOp op, Handles &handles) {
  return mark(op, handles);
}

LogicalResult sched::apply(SpecializeOp op, Handles &handles) {
  if (failed(mark(op, handles)))
    return failure();
  kSpecialize.mark(handles.getLoop(op.getLoop()));
  return success();
}
