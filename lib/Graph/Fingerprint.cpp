//===- Fingerprint.cpp - A group without its names ------------------------===//
//
// Stage names are replaced by their numbers, and locations dropped. Two layers
// of one shape, with the stages `conv3, relu3` and `conv7, relu7`, both print
// as `0, 1`, and are compiled once.
//
//===----------------------------------------------------------------------===//

#include "selvage/Graph/Group.h"

#include "selvage/Dialect/Sched/IR/Attributes.h"

using namespace mlir;
using namespace selvage;

std::string graph::getFingerprint(ModuleOp module) {
  OwningOpRef<ModuleOp> copy = module.clone();
  // Equal names stay equal, so a schedule still finds the same stages. One that
  // a primitive derives, such as `B.1`, ties the group to its real names.
  llvm::StringMap<std::string> numbers;
  copy->walk([&](loop::StageOp stage) {
    numbers.try_emplace(stage.getStageName(), std::to_string(numbers.size()));
  });
  WalkResult needsNames = copy->walk([&](sched::GetStageOp op) {
    return WalkResult(
        success(!op.getPositionAttr() && numbers.contains(op.getStageName())));
  });
  if (!needsNames.wasInterrupted())
    copy->walk([&](Operation *op) {
      if (auto stage = dyn_cast<loop::StageOp>(op))
        stage.setStageName(numbers.lookup(stage.getStageName()));
      else if (auto lookup = dyn_cast<sched::GetStageOp>(op))
        lookup.setStageName(numbers.lookup(lookup.getStageName()));
      else if (auto alloc = dyn_cast<loop::AllocOp>(op))
        alloc.setBufferName("");
      sched::kSource.remove(op);
    });
  std::string text;
  llvm::raw_string_ostream os(text);
  copy->print(os, OpPrintingFlags()
                      .printGenericOpForm()
                      .useLocalScope()
                      .enableDebugInfo(false)
                      .elideLargeElementsAttrs(INT64_MAX));
  return text;
}
