//===- FinishSchedule.cpp - What ends a schedule --------------------------===//

#include "selvage/Dialect/Sched/Finish/FinishSchedule.h"

#include "Cleanup.h"
#include "Launch.h"
#include "Races.h"
#include "Scopes.h"
#include "Storage.h"
#include "VirtualThreads.h"

#include "selvage/Dialect/Loop/IR/Attributes.h"
#include "selvage/Dialect/Sched/Finish/StoragePlan.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"
#include "selvage/Dialect/Sched/Primitives/PrimitiveAction.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;

/// A kernel that is already formed is past scheduling, and is left alone.
static LogicalResult
checkNests(func::FuncOp function,
           function_ref<LogicalResult(Operation *)> check) {
  WalkResult walk = function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<loop::ForOp, loop::StageOp>(op) && failed(check(op)))
      return WalkResult::interrupt();
    return isa<loop::ForOp, loop::StageOp, loop::KernelOp>(op)
               ? WalkResult::skip()
               : WalkResult::advance();
  });
  return failure(walk.wasInterrupted());
}

static LogicalResult placeTemporaries(func::FuncOp function, bool forGpu,
                                      int64_t maxSharedBytes) {
  SmallVector<Temporary, 0> temporaries = findTemporaries(function);
  if (!forGpu)
    chooseCpuScopes(temporaries);
  else if (failed(chooseGpuScopes(temporaries, maxSharedBytes)))
    return failure();
  if (failed(checkPipelines(function, temporaries)))
    return failure();

  SmallVector<Storage, 0> plans;
  for (const Temporary &temporary : temporaries) {
    FailureOr<Storage> storage = planStorage(temporary, forGpu);
    if (failed(storage))
      return failure();
    plans.push_back(*storage);
  }
  for (auto [temporary, storage] : llvm::zip_equal(temporaries, plans))
    applyStorage(temporary, storage, forGpu);
  return success();
}

LogicalResult sched::finishSchedule(func::FuncOp function, bool forGpu,
                                    int64_t maxSharedBytes) {
  if (function.isExternal())
    return success();
  foldViews(function);
  eraseDeadCode(function);
  // An algorithm has placed its buffers, and has no serial order to keep.
  bool isAlgorithm = loop::kAlgorithm.isOn(function);
  auto checkAfter = [&](Operation *nest) {
    return failure((!isAlgorithm && mayRefuse(nest->getContext()) &&
                    failed(checkRaces(nest))) ||
                   (forGpu && failed(checkSharedMemory(nest, maxSharedBytes))));
  };
  if (failed(checkNests(function, checkMarks)) ||
      (!isAlgorithm &&
       failed(placeTemporaries(function, forGpu, maxSharedBytes))) ||
      failed(checkNests(function, checkAfter)))
    return failure();
  for (auto kernel : function.getOps<loop::KernelOp>())
    if (isAlgorithm && failed(checkSharedMemory(kernel, maxSharedBytes)))
      return failure();
  interleaveVirtualThreads(function);

  function.walk([](Operation *op) {
    for (StringRef name : {kMarkedAt.name, kPlacedAt.name, kScopedAt.name,
                           kSource.name, kStorage.name})
      op->removeDiscardableAttr(name);
    if (auto alloc = dyn_cast<loop::AllocOp>(op); alloc && !alloc.getScope())
      alloc.setScope(loop::Scope::Global);
  });
  return success();
}
