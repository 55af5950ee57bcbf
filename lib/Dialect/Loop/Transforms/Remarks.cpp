//===- Remarks.cpp - How a pass tells what it did -------------------------===//

#include "selvage/Dialect/Loop/Transforms/Remarks.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "selvage/Analysis/Index/Facts.h"
#include "selvage/Dialect/Loop/IR/RingLayout.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;

StringRef loop::getVersion(Region &region, bool searchesOutward) {
  Operation *owner = region.getParentOp();
  auto names = kVersions.get(owner);
  if (names && names.size() == owner->getNumRegions())
    if (auto name = dyn_cast<StringAttr>(names[region.getRegionNumber()]))
      return name;
  Region *outer = owner->getParentRegion();
  return searchesOutward && outer ? getVersion(*outer) : "";
}

int64_t loop::countSharedBytes(Operation *kernel) {
  MbarriersOp ring;
  kernel->walk([&](MbarriersOp op) { ring = op; });
  uint64_t total = ring ? RingLayout(ring).bytes : 0;
  kernel->walk([&](AllocOp alloc) {
    if (getScope(alloc) != Scope::Shared || (ring && ring.getSwizzle(alloc)))
      return;
    uint64_t bytes = getPackedBytes(alloc.getType().getElementType());
    for (const Expr &size : alloc.getSizes())
      bytes *= Facts::at(alloc).getUpperBound(size).value_or(0);
    total = llvm::alignTo(total, kMaxAccessBytes) + bytes;
  });
  return static_cast<int64_t>(total);
}

remark::detail::InFlightRemark loop::remark(Operation *op, StringRef topic) {
  auto note = remark::analysis(
      op->getLoc(), remark::RemarkOpts::name(topic).category(kRemarkCategory));
  if (note && op->getParentRegion())
    if (StringRef version = getVersion(*op->getParentRegion());
        !version.empty())
      note << remark::metric("version", version.str());
  return note;
}
