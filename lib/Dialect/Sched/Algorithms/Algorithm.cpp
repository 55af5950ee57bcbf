//===- Algorithm.cpp - Replacing a group by another algorithm -------------===//

#include "Algorithm.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

static SmallVector<StageOp> getNamed(Operation *primitive, Handles &handles) {
  llvm::SetVector<StageOp> named;
  for (Value handle : primitive->getOperands())
    named.insert(handles.getStage(handle));
  SmallVector<StageOp> stages(named.getArrayRef());
  llvm::sort(stages, standsBefore);
  return stages;
}

Algorithm::Algorithm(Operation *primitive, Handles &handles, StringRef action)
    : stages(getNamed(primitive, handles)),
      refuse(primitive->getLoc(), action + " " + describe(stages.back())),
      primitive(primitive), handles(handles) {}

LogicalResult Algorithm::check() const {
  for (StageOp stage : stages)
    if (failed(checkRestatable(stage, refuse)))
      return failure();
  for (Operation &op : handles.getFunction().front()) {
    bool isNamed = llvm::any_of(
        stages, [&](StageOp stage) { return getRoot(stage) == &op; });
    if (!isNamed && !getWrittenBuffers(&op).empty())
      return refuse("it must be given all stages of its fusion group",
                    op.getLoc(), "this is left out");
  }
  return success();
}

void Algorithm::replaceBy(function_ref<void(NestBuilder &)> write) {
  NestBuilder builder(stages.back().getLoc(), primitive->getContext());
  builder.setInsertionPointAfter(getRoot(stages.back()));
  write(builder);
  kAlgorithm.set(handles.getFunction(),
                 builder.getStringAttr(primitive->getName().stripDialect()));
  for (StageOp stage : std::exchange(stages, {}))
    handles.erase(getRoot(stage));
}
