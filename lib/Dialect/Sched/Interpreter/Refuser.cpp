//===- Refuser.cpp - The error message of a refused primitive -------------===//

#include "selvage/Dialect/Sched/Primitives/PrimitiveAction.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

bool sched::mayRefuse(MLIRContext *context) {
  bool ran = false;
  context->executeAction<RefusalAction>([&] { ran = true; }, {});
  return ran;
}

LogicalResult Refuser::operator()(const Twine &reason) const {
  if (!mayRefuse(loc.getContext()))
    return success();
  return emitError(loc) << "cannot " << action << ": " << reason;
}

LogicalResult Refuser::operator()(const Twine &reason, Location other,
                                  const Twine &note) const {
  if (!mayRefuse(loc.getContext()))
    return success();
  InFlightDiagnostic error = emitError(loc)
                             << "cannot " << action << ": " << reason;
  error.attachNote(other) << note;
  return error;
}

std::string sched::describe(StageOp stage) {
  return ("stage '" + stage.getStageName() + "'").str();
}

std::string sched::describe(ForOp loop) {
  return ("loop '" + loop.getLoopName() + "'").str();
}

std::string sched::describe(Value buffer) {
  return "'" + getDisplayName(buffer) + "'";
}
