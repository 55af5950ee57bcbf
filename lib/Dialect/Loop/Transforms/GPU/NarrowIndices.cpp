//===- NarrowIndices.cpp - 32-bit indices where they are proved -----------===//
//
// The GPU has no 64-bit integer unit: a wide index takes two registers and
// several instructions, and a wide division is a call.
//
// Offsets into a 1024 x 1024 buffer stay below 2^20, so they fit. Those into an
// n x 1024 buffer fit only under a test that bounds n, which
// `loop-version-kernels` adds.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Index/IndexWidth.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"

namespace selvage::loop {
#define GEN_PASS_DEF_NARROWINDICESPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static void narrow(KernelOp kernel) {
  std::optional<Expr> wide = findWideIndex(kernel);
  kernel.setIndex32(!wide);
  if (auto note = loop::remark(kernel, "version"))
    note << (wide ? "the kernel has 64-bit indices, because '" + wide->str() +
                        "' may not fit 32 bits"
                  : "the kernel has 32-bit indices")
         << mlir::remark::metric("bits", wide ? 64 : 32);
}

namespace {
struct NarrowIndicesPass
    : loop::impl::NarrowIndicesPassBase<NarrowIndicesPass> {
  void runOnOperation() override { getOperation().walk(narrow); }
};
} // namespace
