//===- Passes.h - The proof -------------------------------------*- C++ -*-===//

#ifndef SELVAGE_VERIFY_PASSES_H
#define SELVAGE_VERIFY_PASSES_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "selvage/Verify/Passes.h.inc"
} // namespace selvage::loop

#endif // SELVAGE_VERIFY_PASSES_H
