//===- SourceNames.h - Values by the names in the user's file ---*- C++ -*-===//

#ifndef SELVAGE_LIB_EXPLAIN_SOURCENAMES_H
#define SELVAGE_LIB_EXPLAIN_SOURCENAMES_H

#include "selvage/Explain/Report.h"

#include "llvm/ADT/StringMap.h"

namespace selvage::explain {

/// From the compiler's names to the file's: `arg0` to `%a`.
using SourceNames = llvm::StringMap<std::string>;

/// `lines` are those of the file that `function` was parsed from.
SourceNames findSourceNames(mlir::func::FuncOp function,
                            llvm::ArrayRef<llvm::StringRef> lines);

/// Renames all but the report's stages, which schedules know as they are.
void applySourceNames(const SourceNames &names, Report &report);

} // namespace selvage::explain

#endif // SELVAGE_LIB_EXPLAIN_SOURCENAMES_H
