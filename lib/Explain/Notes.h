//===- Notes.h - From remarks to notes --------------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_EXPLAIN_NOTES_H
#define SELVAGE_LIB_EXPLAIN_NOTES_H

#include "selvage/Explain/Report.h"

#include "mlir/IR/Remarks.h"

namespace selvage::explain {

Note readRemark(const mlir::remark::detail::Remark &remark,
                mlir::Location home);

/// Turns the raw notes of `report` into what a reader wants: verdicts and
/// preconditions apart, and the rest said once, in line order.
void editNotes(Report &report);

} // namespace selvage::explain

#endif // SELVAGE_LIB_EXPLAIN_NOTES_H
