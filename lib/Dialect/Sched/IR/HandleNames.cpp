//===- HandleNames.cpp - How handles are printed --------------------------===//
//
// A printed schedule is there to be edited, so its handles say what they stand
// for: the second loop of stage `C` is `%C_j`, and its tiles `%C_jo`, `%C_ji`.
//
//===----------------------------------------------------------------------===//

#include "HandleNames.h"

#include "selvage/Dialect/Sched/IR/SchedOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;

/// A longer chain of primitives would give a name that nobody reads.
constexpr int kMaxDerivations = 8;

/// What `handle` adds to the name of its op's first operand.
static std::string getSuffix(OpResult handle) {
  unsigned position = handle.getResultNumber();
  bool isLast = position + 1 == handle.getOwner()->getNumResults();
  return llvm::TypeSwitch<Operation *, std::string>(handle.getOwner())
      .Case([&](GetLoopsOp) {
        return std::string{'_', static_cast<char>('i' + (position % 18))};
      })
      .Case([&](SplitOp) {
        if (position == 0)
          return "o";
        return isLast ? "i" : "m";
      })
      .Case([](AddUnitLoopOp) { return "_unit"; })
      .Case([](FuseOp) { return "f"; })
      .Case([&](PartitionOp) { return "_piece" + std::to_string(position); })
      .Case([](CacheReadOp op) {
        return "_in" + std::to_string(op.getInputAttr().getInt());
      })
      .Case([](CacheWriteOp) { return "_out"; })
      .Case([](RFactorOp) { return "_partial"; })
      .Case([](DecomposeReductionOp) { return "_init"; })
      .Default([](Operation *) { return ""; });
}

static std::string getName(Value handle, int derivations) {
  Operation *op = handle.getDefiningOp();
  if (auto lookup = dyn_cast_if_present<GetStageOp>(op)) {
    if (IntegerAttr position = lookup.getPositionAttr())
      return lookup.getStageName().rsplit('.').second.str() +
             std::to_string(position.getInt());
    return lookup.getStageName().str();
  }
  if (!op || op->getNumOperands() == 0 || derivations == 0)
    return "h";
  return getName(op->getOperand(0), derivations - 1) +
         getSuffix(cast<OpResult>(handle));
}

void sched::nameHandles(Operation *primitive, OpAsmSetValueNameFn setName) {
  for (Value handle : primitive->getResults())
    setName(handle, getName(handle, kMaxDerivations));
}
