//===- Pipeline.cpp - Marking a loop for software pipelining --------------===//
//
// The primitive only marks the loop. Its shared buffers get one slot for each
// pipeline stage when the schedule ends, and `loop-pipeline` moves the fetches.
//
//===----------------------------------------------------------------------===//

#include "../Utils/LoopNest.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

LogicalResult sched::apply(PipelineOp op, Handles &handles) {
  ForOp loop = handles.getLoop(op.getLoop());
  Refuser refuse(op.getLoc(), "pipeline " + describe(loop));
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
