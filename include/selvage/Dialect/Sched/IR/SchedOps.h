//===- SchedOps.h - The sched dialect ---------------------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_SCHED_IR_SCHEDOPS_H
#define SELVAGE_DIALECT_SCHED_IR_SCHEDOPS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/SymbolTable.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "selvage/TargetInfo/Processor.h"

#include "selvage/Dialect/Sched/IR/SchedDialect.h.inc"
#include "selvage/Dialect/Sched/IR/SchedEnums.h.inc"

namespace selvage::sched {

/// Compares the product of some loops' extents with a number.
struct SizeTest {
  /// The last asks for a remainder of at most half the number.
  enum Kind : uint8_t { AtMost, AtLeast, MultipleOf, SmallRemainder };

  /// What the test says of the product `size`.
  static Condition getCondition(Kind kind, const Expr &size, int64_t number);

  llvm::SmallVector<mlir::Value, 2> loops;
  Kind kind = AtMost;
  int64_t number = 0;
};

/// The trait of the primitives in AlgorithmOps.td.
template <typename OpType>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): `Op` derives from
// it.
struct IsAlgorithm : mlir::OpTrait::TraitBase<OpType, IsAlgorithm> {};

} // namespace selvage::sched

#define GET_TYPEDEF_CLASSES
#include "selvage/Dialect/Sched/IR/SchedTypes.h.inc"

#define GET_OP_CLASSES
#include "selvage/Dialect/Sched/IR/SchedOps.h.inc"

namespace selvage::sched {

/// The schedules that stand beside `function` and name it, in order.
llvm::SmallVector<ScheduleOp> getSchedules(mlir::func::FuncOp function);

/// The schedule of `function` with that name, or with no name its only one. It
/// is null for `none`, and for `auto` or no name where there is none. An error
/// lists the choices.
mlir::FailureOr<ScheduleOp> selectSchedule(mlir::func::FuncOp function,
                                           llvm::StringRef name);

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_IR_SCHEDOPS_H
