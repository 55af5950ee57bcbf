//===- Assemble.h - From fusion groups to a program -------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_ASSEMBLE_H
#define SELVAGE_LIB_TARGET_ASSEMBLE_H

#include "selvage/Graph/Group.h"
#include "selvage/Target/Compiler.h"

namespace selvage {

/// Compiles `groups`, which were outlined from `function`, and says what each
/// step of a call passes to its group.
mlir::FailureOr<Program> assemble(mlir::func::FuncOp function,
                                  llvm::MutableArrayRef<graph::Group> groups,
                                  bool isWhole, bool usesRules,
                                  const CompileOptions &options,
                                  Product product);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_ASSEMBLE_H
