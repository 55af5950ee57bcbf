//===- TryOut.cpp - Trying primitives on a copy of a function -------------===//

#include "TryOut.h"

#include "selvage/Dialect/Sched/Primitives/Alternatives.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;

std::optional<Refusal>
autoschedule::runQuietly(MLIRContext *context,
                         function_ref<LogicalResult()> run) {
  Refusal refusal;
  // Handlers belong to the context, which other threads may be using.
  uint64_t thread = llvm::get_threadid();
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (llvm::get_threadid() != thread)
      return failure();
    refusal = {diagnostic.str(), {diagnostic.getLocation()}};
    for (const Diagnostic &note : diagnostic.getNotes())
      refusal.places.push_back(note.getLocation());
    return success();
  });
  if (succeeded(run()))
    return std::nullopt;
  return refusal;
}

std::optional<Refusal>
autoschedule::tryOut(func::FuncOp function, sched::ScheduleOp schedule,
                     Processor target,
                     function_ref<LogicalResult(func::FuncOp)> finish) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(function.getLoc());
  func::FuncOp copy = function.clone();
  module->push_back(copy);
  return runQuietly(function.getContext(), [&] {
    if (sched::hasBegunPrimitives(copy) && failed(sched::endPrimitives(copy)))
      return failure();
    return sched::applyAlternatives(schedule, copy, target, finish);
  });
}
