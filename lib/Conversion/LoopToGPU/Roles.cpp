//===- Roles.cpp - The ops of a ring's producer ---------------------------===//
//
// The producer runs the first half of each round, the loops and branches around
// it, and what those use. The consumers run all but that half:
//
//   for tile { zero; for k { fill; multiply }; store }
//
//   producer    for tile { for k { fill } }
//   consumers   for tile { zero; for k { multiply }; store }
//
//===----------------------------------------------------------------------===//

#include "Roles.h"

using namespace mlir;
using namespace selvage;

Roles::Roles(loop::KernelOp kernel) {
  kernel.walk([&](loop::WaitEmptyOp start) {
    for (Operation *op = start; op; op = op->getNextNode()) {
      filling.insert(op);
      op->walk([&](Operation *nested) {
        needed.insert(nested);
        onlyCopies &= !isa<loop::MemoryAccessOp>(nested);
      });
      if (isa<loop::ArriveFullOp>(op))
        break;
    }
  });
  for (size_t next = 0; next < needed.size(); ++next) {
    Operation *op = needed[next];
    if (op->getParentOp() != kernel)
      needed.insert(op->getParentOp());
    for (Value operand : op->getOperands())
      if (Operation *source = operand.getDefiningOp();
          source && kernel->isProperAncestor(source))
        source->walk([&](Operation *nested) { needed.insert(nested); });
  }
}
