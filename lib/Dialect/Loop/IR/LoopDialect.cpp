//===- LoopDialect.cpp - Registration and generated code ------------------===//

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/DialectImplementation.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/IR/Version.h"
#include "llvm/ADT/TypeSwitch.h"

#include "selvage/Dialect/Loop/IR/LoopDialect.cpp.inc"
#include "selvage/Dialect/Loop/IR/LoopEnums.cpp.inc"
#include "selvage/Dialect/Loop/IR/LoopInterfaces.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "selvage/Dialect/Loop/IR/LoopAttrs.cpp.inc"

#define GET_OP_CLASSES
#include "selvage/Dialect/Loop/IR/LoopOps.cpp.inc"

using namespace mlir;
using namespace selvage::loop;

namespace {
struct Barrier : CollectiveOp::ExternalModel<Barrier, gpu::BarrierOp> {
  static Participants getParticipants(Operation *) {
    return Participants::Block;
  }
  static StringRef getNoun(Operation *) { return "barrier"; }
};

struct Shuffle : CollectiveOp::ExternalModel<Shuffle, gpu::ShuffleOp> {
  static Participants getParticipants(Operation *) {
    return Participants::Warp;
  }
  static Value getLaneCount(Operation *op) {
    return cast<gpu::ShuffleOp>(op).getWidth();
  }
  static StringRef getNoun(Operation *) { return "shuffle"; }
};
} // namespace

LogicalResult LoopDialect::verifyOperationAttribute(Operation *op,
                                                    NamedAttribute attribute) {
  if (failed(verifyDeclared(op, attribute, kFirstKernel, kPipeline, kTensorize,
                            kSpecialize, kTensorizeGroup, kLowered, kVersions,
                            kOwnBarriers, kAsync, loop::kWasShared, kBreaksTies,
                            kComparesSteps, kAlgorithm)))
    return failure();
  if (attribute.getName() == kPipeline.name &&
      !PipelineRequest::of(cast<ForOp>(op)))
    return op->emitOpError()
           << "needs a depth from 2 to " << PipelineRequest::kMaxDepth
           << " as its '" << kPipeline.name << "'";
  return success();
}

LogicalResult LoopDialect::verifyRegionArgAttribute(Operation *op, unsigned,
                                                    unsigned,
                                                    NamedAttribute attribute) {
  return verifyDeclared(op, attribute, kReadOnly, kTensor, kConstant, kLanes);
}

LogicalResult
LoopDialect::verifyRegionResultAttribute(Operation *op, unsigned, unsigned,
                                         NamedAttribute attribute) {
  return kLanes.verify(op, attribute);
}

void LoopDialect::initialize() {
  gpu::BarrierOp::attachInterface<Barrier>(*getContext());
  gpu::ShuffleOp::attachInterface<Shuffle>(*getContext());
  addInterfaces<VersionedBytecode<1>>();
  addAttributes<ExprsAttr>();
  addOperations<
#define GET_OP_LIST
#include "selvage/Dialect/Loop/IR/LoopOps.cpp.inc"
      >();
}
