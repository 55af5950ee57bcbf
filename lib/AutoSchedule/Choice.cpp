//===- Choice.cpp - Configurations, and which sizes take each -------------===//

#include "Choice.h"

#include "selvage/AutoSchedule/Knobs.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using sched::SizeTest;

Handles autoschedule::pick(ArrayRef<Value> loops, ArrayRef<size_t> positions) {
  return llvm::map_to_vector(positions, [&](size_t at) { return loops[at]; });
}

SmallVector<Expr> autoschedule::getAxisExtents(loop::StageOp stage) {
  return llvm::map_to_vector(
      stage.getAxes(), [](const loop::Axis &axis) { return axis.extent; });
}

int64_t autoschedule::countRunTimeExtents(loop::StageOp stage) {
  return llvm::count_if(getAxisExtents(stage), [](const Expr &extent) {
    return !extent.asConstant();
  });
}

static Expr multiply(ArrayRef<Expr> extents, ArrayRef<size_t> positions) {
  return product(
      llvm::map_to_vector(positions, [&](size_t at) { return extents[at]; }));
}

std::optional<bool> ExtentTest::decide(ArrayRef<Expr> extents) const {
  std::optional<int64_t> size = multiply(extents, positions).asConstant();
  if (!size)
    return std::nullopt;
  return SizeTest::getCondition(kind, *size, number).asConstant();
}

std::string ExtentTest::str(ArrayRef<Expr> extents) const {
  std::string size = multiply(extents, positions).str();
  if (kind == SizeTest::MultipleOf)
    return llvm::formatv("{0} divides {1}", number, size);
  if (kind == SizeTest::SmallRemainder)
    return llvm::formatv("{0} mod {1} <= {2}", size, number, number / 2);
  return llvm::formatv("{0} {1} {2}", size,
                       kind == SizeTest::AtMost ? "<=" : ">=", number);
}

std::optional<bool> autoschedule::decideForTuner(ArrayRef<ExtentTest> tests,
                                                 ArrayRef<Expr> extents,
                                                 const Knobs &knobs) {
  auto sizes = llvm::map_to_vector(
      extents, [&](const Expr &extent) { return knobs.evaluate(extent); });
  for (const ExtentTest &test : tests)
    if (std::optional<bool> passes = test.decide(sizes); passes != true)
      return passes;
  return true;
}
