//===- Blame.cpp - The primitive behind a late refusal --------------------===//

#include "Blame.h"

#include "selvage/Dialect/Sched/Finish/FinishSchedule.h"

using namespace mlir;
using namespace selvage;

static std::pair<unsigned, unsigned> getSourceOrder(LocationAttr loc) {
  auto file = loc.findInstanceOf<FileLineColLoc>();
  return file ? std::pair(file.getLine(), file.getColumn()) : std::pair(0U, 0U);
}

Location sched::blame(ArrayRef<Operation *> ops) {
  LocationAttr last;
  for (Operation *op : ops)
    if (op)
      for (LocationAttr loc :
           {kMarkedAt.get(op), kPlacedAt.get(op), kScopedAt.get(op)})
        if (loc && (!last || getSourceOrder(last) < getSourceOrder(loc)))
          last = loc;
  return last ? Location(last) : ops.front()->getLoc();
}

void sched::noteAccess(InFlightDiagnostic &diag, const Access &access) {
  Diagnostic &note = diag.attachNote(access.op->getLoc());
  if (loop::StageOp stage = access.getStage())
    note << "stage '" << stage.getStageName() << "'";
  else
    note << "this op";
  note << (access.isWrite ? " writes" : " reads") << " it here";
}
