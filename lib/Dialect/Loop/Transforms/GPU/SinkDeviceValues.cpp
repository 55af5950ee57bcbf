//===- SinkDeviceValues.cpp - Loads outside kernels move into them --------===//
//
// Each kernel repeats the loads that it needs, and every precondition on them
// that precedes it: once one fails, all later kernels skip their work too.
//
//   n = load len[0]            kernel { n = load len[0]; require n <= 64; A(n)
//   } require n <= 64      =>    kernel { n = load len[0]; require n <= 64; B }
//   kernel { A(n) }
//   kernel { B }
//
//===----------------------------------------------------------------------===//

#include "FormKernels.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static bool isDeviceValue(Value value) {
  return !isa<MemRefType>(value.getType()) &&
         dependsOn(value, [](Value source) {
           return source.getDefiningOp<LoadOp>() != nullptr;
         });
}

static KernelOp createSingleThread(OpBuilder &builder, Location loc) {
  auto kernel = KernelOp::create(builder, loc, ArrayRef<LaunchAxis>());
  builder.setInsertionPointToEnd(kernel.getBody());
  return kernel;
}

/// The op of the function's own block that holds `op`.
static Operation *getOutermost(Operation *op, func::FuncOp function) {
  return function.getBody().findAncestorOpInRegion(*op);
}

/// Whether a later kernel that repeats `load` may see another value.
static bool isOverwritten(LoadOp load, func::FuncOp function) {
  Operation *place = getOutermost(load, function);
  WalkResult result = function.walk([&](StoreOp store) {
    bool clobbers =
        getRootBuffer(store.getBuffer()) == getRootBuffer(load.getBuffer()) &&
        !getOutermost(store, function)->isBeforeInBlock(place);
    return clobbers ? WalkResult::interrupt() : WalkResult::advance();
  });
  return result.wasInterrupted();
}

/// Saves the value of `load` in a buffer of its own, and reads that instead.
static void saveCopy(LoadOp load, func::FuncOp function) {
  Location loc = load.getLoc();
  OpBuilder builder(getOutermost(load, function));
  Value copy = AllocOp::create(builder, loc, "saved", load.getType(),
                               ArrayRef<Expr>(), Scope::Global);
  builder.setInsertionPointAfter(load);
  Value saved = LoadOp::create(builder, loc, copy, ArrayRef<Expr>());
  load.replaceAllUsesWith(saved);
  builder.setInsertionPoint(load);
  KernelOp kernel = createSingleThread(builder, loc);
  load->moveBefore(kernel.getBody(), kernel.getBody()->end());
  StoreOp::create(builder, loc, load, copy, ArrayRef<Expr>());
}

bool loop::holdsKernel(Operation *op) {
  return op->walk([](KernelOp) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

namespace {
class Sinker {
public:
  /// `pending` holds the ops before `block` that only the device can run.
  LogicalResult visit(Block &block, SmallVector<Operation *> pending) {
    Operation *untested = nullptr;
    for (Operation &op : llvm::make_early_inc_range(block)) {
      if (auto kernel = dyn_cast<KernelOp>(op)) {
        if (llvm::any_of(kernel->getOperands(), isDeviceValue))
          return op.emitError("a kernel's extents cannot come from device "
                              "memory, which the launcher cannot read");
        sinkInto(kernel, pending);
        // A grid that may be empty cannot be relied on to test a precondition.
        if (llvm::all_of(kernel.getLaunchAxes(), [](const LaunchAxis &axis) {
              return axis.extent.asConstant() > 0;
            }))
          untested = nullptr;
      } else if (holdsKernel(&op)) {
        if (failed(visitRegions(&op, pending)))
          return failure();
      } else if (needsDevice(&op)) {
        if (isa<AllocOp>(op) || op.hasTrait<OpTrait::IsTerminator>())
          return op.emitError("a result or a buffer's size cannot come from "
                              "device memory, which the launcher cannot read");
        pending.push_back(&op);
        moved.push_back(&op);
        if (isa<RequireOp>(op))
          untested = &op;
      }
    }
    if (untested) {
      OpBuilder builder = OpBuilder::atBlockTerminator(&block);
      sinkInto(createSingleThread(builder, untested->getLoc()), pending);
    }
    return success();
  }

  void eraseOriginals() {
    for (Operation *op : llvm::reverse(moved))
      op->erase();
  }

private:
  static bool needsDevice(Operation *op) {
    return llvm::any_of(op->getResults(), isDeviceValue) ||
           llvm::any_of(op->getOperands(), isDeviceValue);
  }

  LogicalResult visitRegions(Operation *op,
                             const SmallVector<Operation *> &pending) {
    if (llvm::any_of(op->getOperands(), isDeviceValue))
      return op->emitError(
          "a loop or a branch between kernels cannot depend on device "
          "memory, which the launcher cannot read");
    for (Region &region : op->getRegions())
      if (!region.empty() && failed(visit(region.front(), pending)))
        return failure();
    return success();
  }

  static void sinkInto(KernelOp kernel, ArrayRef<Operation *> pending) {
    llvm::SmallPtrSet<Operation *, 8> needed;
    auto need = [&](Operation *user) {
      for (Value operand : user->getOperands())
        needed.insert(operand.getDefiningOp());
    };
    kernel.walk(need);
    for (Operation *op : llvm::reverse(pending)) {
      if (isa<RequireOp>(op))
        needed.insert(op);
      if (needed.contains(op))
        op->walk(need);
    }

    OpBuilder builder = OpBuilder::atBlockBegin(kernel.getBody());
    IRMapping mapping;
    for (Operation *op : pending)
      if (needed.contains(op))
        builder.clone(*op, mapping);
    kernel.getBody()->walk([&](Operation *op) {
      for (OpOperand &operand : op->getOpOperands())
        operand.set(mapping.lookupOrDefault(operand.get()));
    });
  }

  SmallVector<Operation *> moved;
};
} // namespace

LogicalResult loop::sinkDeviceValues(func::FuncOp function) {
  SmallVector<LoadOp> loads;
  function.walk([&](LoadOp load) {
    if (!load->getParentOfType<KernelOp>())
      loads.push_back(load);
  });
  if (loads.empty())
    return success();
  for (LoadOp load : loads)
    if (isOverwritten(load, function))
      saveCopy(load, function);
  Sinker sinker;
  if (failed(sinker.visit(function.front(), {})))
    return failure();
  sinker.eraseOriginals();
  return success();
}
