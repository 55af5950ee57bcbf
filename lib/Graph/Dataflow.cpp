//===- Dataflow.cpp - What each nest of a function needs ------------------===//

#include "Dataflow.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"
#include "selvage/Graph/Grouping.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::graph;
using namespace selvage::loop;

void graph::forEachCapture(Operation *op, function_ref<void(Value)> visit) {
  op->walk<WalkOrder::PreOrder>([&](Operation *user) {
    for (Value operand : user->getOperands())
      if (!isDefinedInside(operand, op))
        visit(operand);
  });
}

/// Whether `op`, in a nest, reaches outside it only through loads and stores.
static bool isSelfContained(Operation *op) {
  if (isa<LoadOp, StoreOp, ForOp, StageOp, IfOp, FailOp, AllocOp>(op))
    return true;
  return (isMemoryEffectFree(op) || isa<scf::IfOp>(op)) &&
         !isa<gpu::GPUDialect>(op->getDialect()) &&
         llvm::none_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>) &&
         llvm::none_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
}

static bool canCutAround(Operation *op) {
  if (isNest(op))
    return !op->walk([](Operation *inner) {
                return WalkResult(success(isSelfContained(inner)));
              }).wasInterrupted();
  if (auto alloc = dyn_cast<AllocOp>(op))
    return getScope(alloc) == Scope::Global &&
           llvm::none_of(alloc.getSizes(), dependsOnMemory);
  // Each group that needs the value reads it again.
  if (auto load = dyn_cast<LoadOp>(op))
    return llvm::none_of(
        findAccessOps(getRootBuffer(load.getBuffer())), [&](Operation *access) {
          return isa<StoreOp>(access) && op->isBeforeInBlock(getRoot(access));
        });
  return isa<ViewOp, RequireOp, DimOp, StrideOp, AddressOp, memref::GetGlobalOp,
             func::ReturnOp>(op) ||
         (op->getNumRegions() == 0 && !isa<StoreOp, FailOp>(op) &&
          isSelfContained(op));
}

bool graph::canCut(func::FuncOp function) {
  return function.getBody().hasOneBlock() &&
         !sched::hasBegunPrimitives(function) &&
         llvm::all_of(llvm::make_pointer_range(function.front()), canCutAround);
}

/// Adds the accesses of `op`, and the loads that its values come from.
static void addAccesses(Operation *op, Node &node) {
  llvm::SetVector<Operation *> needed;
  needed.insert(op);
  for (size_t next = 0; next < needed.size(); ++next) {
    Operation *user = needed[next];
    forEachCapture(user, [&](Value value) {
      if (Operation *source = value.getDefiningOp())
        needed.insert(source);
    });
    user->walk([&](MemoryAccessOp access) {
      for (MemrefUse use : access.getMemrefs())
        (use.isWrite ? node.writes : node.reads)
            .insert(getRootBuffer(use.get()));
    });
  }
}

std::vector<Node> graph::findNodes(func::FuncOp function) {
  std::vector<Node> nodes;
  SmallVector<RequireOp, 0> guards;
  auto addNode = [&](Operation *op) {
    Node &node = nodes.emplace_back(op, guards);
    addAccesses(op, node);
    for (RequireOp guard : guards)
      addAccesses(guard, node);
  };
  for (Operation &op : function.front()) {
    if (auto require = dyn_cast<RequireOp>(op);
        require && isTestedOnDevice(require))
      guards.push_back(require);
    else if (isNest(&op))
      addNode(&op);
  }
  if (!guards.empty() &&
      (nodes.empty() || nodes.back().guards.size() < guards.size()))
    addNode(guards.pop_back_val());
  return nodes;
}
