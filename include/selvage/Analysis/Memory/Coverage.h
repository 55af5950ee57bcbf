//===- Coverage.h - Whether an element is surely written --------*- C++ -*-===//
//
// A region is a box that holds all that may be written. Coverage is the other
// side: what must be written. It tells that no value reaches a load from an
// earlier iteration or another thread, so that a buffer can be private.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_MEMORY_COVERAGE_H
#define SELVAGE_ANALYSIS_MEMORY_COVERAGE_H

#include "selvage/Analysis/Memory/Access.h"

namespace selvage {

/// Where `access` runs: at its own op or, in an init, just before the outermost
/// loop that its stage reduces over.
mlir::Operation *getRunPoint(const Access &access);

/// The innermost block in which all of `accesses` run.
mlir::Block *getCommonBlock(llvm::ArrayRef<Access> accesses);

/// Fixes a loop around a store to one iteration.
struct Pin {
  loop::ForOp loop;
  Expr index;
};

/// Whether `facts` prove that one execution of `scope` stores to `element`
/// through `write`. The iterations in `pins` are the only ones of their loops
/// that count.
bool isSurelyWritten(const Access &write, mlir::Block *scope,
                     llvm::ArrayRef<Expr> element, const Facts &facts,
                     llvm::ArrayRef<Pin> pins = {});

/// Whether `write` stores each element that `read` loads, before it and in the
/// same iteration of every loop around both. False means "unknown".
bool covers(const Access &write, const Access &read,
            llvm::ArrayRef<Pin> pins = {});

} // namespace selvage

#endif // SELVAGE_ANALYSIS_MEMORY_COVERAGE_H
