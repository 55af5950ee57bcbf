//===- Passes.h - The passes on loop IR -------------------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_LOOP_TRANSFORMS_PASSES_H
#define SELVAGE_DIALECT_LOOP_TRANSFORMS_PASSES_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

#endif // SELVAGE_DIALECT_LOOP_TRANSFORMS_PASSES_H
