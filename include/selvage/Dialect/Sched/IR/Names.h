//===- Names.h - What a schedule finds a stage by ---------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_SCHED_IR_NAMES_H
#define SELVAGE_DIALECT_SCHED_IR_NAMES_H

#include "llvm/ADT/StringRef.h"

namespace selvage::sched {

/// On an op of a computation: the name of the stage that it becomes.
constexpr llvm::StringLiteral kName = "sched.name";
/// On a stage, until its schedule ends: the op that it came from, and how many
/// of that kind came before it, as in `linalg.generic#2`.
constexpr llvm::StringLiteral kSource = "sched.source";

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_IR_NAMES_H
