//===- Remarks.cpp - How a pass tells what it did -------------------------===//

#include "selvage/Dialect/Loop/Transforms/Remarks.h"

#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;
using namespace selvage;

StringRef loop::getVersion(Region &region, bool searchesOutward) {
  Operation *owner = region.getParentOp();
  auto names = owner->getAttrOfType<ArrayAttr>(kVersionsAttr);
  if (names && names.size() == owner->getNumRegions())
    if (auto name = dyn_cast<StringAttr>(names[region.getRegionNumber()]))
      return name;
  Region *outer = owner->getParentRegion();
  return searchesOutward && outer ? getVersion(*outer) : "";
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
