//===- RemarkKernels.cpp - Remarks on the finished loop IR ----------------===//
//
// Several passes shape launches and preconditions, and no pass visits an access
// that is never vectorized. So these are reported from the final IR.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "llvm/Support/FormatVariadic.h"

namespace selvage::loop {
#define GEN_PASS_DEF_REMARKKERNELSPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using mlir::remark::metric;

static void remarkLaunch(KernelOp kernel) {
  auto note = loop::remark(kernel, "launch");
  if (!note)
    return;
  auto grid = llvm::map_to_vector(
      kBlockAxes, [&](LoopKind axis) { return kernel.getExtent(axis).str(); });
  auto block = llvm::map_to_vector(kThreadAxes, [&](LoopKind axis) {
    return getLaunchedThreads(kernel, axis);
  });
  note << llvm::formatv("grid ({0}), block ({1}), {2} bytes shared",
                        llvm::join(grid, ", "),
                        llvm::make_range(block.begin(), block.end()),
                        countSharedBytes(kernel))
              .str();
}

static void remarkPrecondition(RequireOp require) {
  auto note = loop::remark(require, "precondition");
  if (!note)
    return;
  std::string condition = llvm::join(
      llvm::map_range(require.getConditions(), std::mem_fn(&Condition::str)),
      " and ");
  StringRef tester =
      require->getParentOfType<KernelOp>() ? "kernel" : "launcher";
  note << llvm::formatv("{0}, tested by the {1}: {2}", condition, tester,
                        require.getMessage())
              .str()
       << metric("condition", condition) << metric("tester", tester)
       << metric("message", require.getMessage());
}

static void remarkScalarAccess(const Access &access) {
  if (access.getElementCount() != 1 || isa<VectorType>(access.type) ||
      getScope(access.buffer) == Scope::Local)
    return;
  auto note = loop::remark(access.op, "element");
  if (!note)
    return;
  std::string buffer = getDisplayName(access.buffer);
  int64_t bytes = getPackedBytes(access.type);
  note << llvm::formatv("the {0} '{1}' moves one element of {2} bytes",
                        access.isWrite ? "store to" : "load from", buffer,
                        bytes)
              .str()
       << metric("buffer", buffer) << metric("width", bytes)
       << metric("kind", StringRef(access.isWrite ? "store" : "load"));
}

namespace {
struct RemarkKernelsPass
    : loop::impl::RemarkKernelsPassBase<RemarkKernelsPass> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    if (!getContext().getRemarkEngine())
      return;
    getOperation().walk(remarkPrecondition);
    getOperation().walk(remarkLaunch);
    llvm::for_each(collectAccesses(getOperation()), remarkScalarAccess);
  }
};
} // namespace
