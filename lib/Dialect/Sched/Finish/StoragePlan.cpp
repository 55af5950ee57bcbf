//===- StoragePlan.cpp - How a schedule wants a buffer stored -------------===//
//
// The attribute is a list: a layout is a location that is fused with its map,
// an alignment is three integers, and any other location is where it rolls.
//
//===----------------------------------------------------------------------===//

#include "selvage/Dialect/Sched/Finish/StoragePlan.h"

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/Finish/FinishSchedule.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;

bool sched::isOwnedBySchedule(Value buffer) {
  auto alloc = buffer.getDefiningOp<loop::AllocOp>();
  return alloc && isa<func::FuncOp>(alloc->getParentOp()) &&
         (!alloc.getScope() || kScopedAt.isOn(alloc)) &&
         !loop::isReturned(buffer);
}

StoragePlan StoragePlan::of(loop::AllocOp alloc) {
  StoragePlan plan;
  auto entries = kStorage.get(alloc);
  for (Attribute entry : entries ? entries.getValue() : ArrayRef<Attribute>()) {
    if (auto layout = dyn_cast<FusedLocWith<AffineMapAttr>>(entry))
      plan.layouts.push_back(
          {layout.getMetadata().getValue(), layout.getLocations().front()});
    else if (auto numbers = dyn_cast<DenseI64ArrayAttr>(entry))
      plan.alignments.push_back({numbers[0], numbers[1], numbers[2]});
    else
      plan.rolledAt = cast<LocationAttr>(entry);
  }
  return plan;
}

void StoragePlan::attachTo(loop::AllocOp alloc) const {
  Builder builder(alloc);
  SmallVector<Attribute> entries;
  for (const Layout &layout : layouts)
    entries.push_back(FusedLoc::get(builder.getContext(), layout.loc,
                                    AffineMapAttr::get(layout.map)));
  for (const Alignment &alignment : alignments)
    entries.push_back(builder.getDenseI64ArrayAttr(
        {alignment.dim, alignment.factor, alignment.offset}));
  if (rolledAt)
    entries.push_back(rolledAt);
  kStorage.set(alloc, builder.getArrayAttr(entries));
}
