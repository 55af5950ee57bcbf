//===- SourceFile.h - Reading a user's file ---------------------*- C++ -*-===//

#ifndef SELVAGE_PIPELINES_SOURCEFILE_H
#define SELVAGE_PIPELINES_SOURCEFILE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include "llvm/Support/SourceMgr.h"

namespace selvage {

constexpr size_t kMaxSourceBytes = size_t(64) << 30;

/// Parses text or bytecode, within the limits on size and nesting. `files` gets
/// the text without its weights, for diagnostics to quote. Null after an error.
mlir::OwningOpRef<mlir::ModuleOp>
parseSource(std::unique_ptr<llvm::MemoryBuffer> file, llvm::SourceMgr &files,
            mlir::MLIRContext *context, bool verify = true);

} // namespace selvage

#endif // SELVAGE_PIPELINES_SOURCEFILE_H
