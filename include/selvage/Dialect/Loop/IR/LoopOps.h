//===- LoopOps.h - The loop dialect -----------------------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_LOOP_IR_LOOPOPS_H
#define SELVAGE_DIALECT_LOOP_IR_LOOPOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "selvage/Dialect/Loop/IR/Expr.h"

#include "selvage/Dialect/Loop/IR/LoopDialect.h.inc"
#include "selvage/Dialect/Loop/IR/LoopEnums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "selvage/Dialect/Loop/IR/LoopAttrs.h.inc"

namespace selvage::loop {

constexpr int64_t kWarpSize = 32;
constexpr int64_t kMaxThreads = 1024;
constexpr int64_t kMaxThreadsAlongZ = 64;
/// What CUDA gives one thread.
constexpr int64_t kMaxLocalBytes = int64_t{512} * 1024;
/// The widest access of the GPU, and the alignment of the compiler's buffers.
constexpr int64_t kMaxAccessBytes = 16;

constexpr LoopKind kBlockAxes[] = {LoopKind::BlockX, LoopKind::BlockY,
                                   LoopKind::BlockZ};
constexpr LoopKind kThreadAxes[] = {LoopKind::ThreadX, LoopKind::ThreadY,
                                    LoopKind::ThreadZ};
inline bool isBlockAxis(LoopKind kind) {
  return llvm::is_contained(kBlockAxes, kind);
}
inline bool isThreadAxis(LoopKind kind) {
  return llvm::is_contained(kThreadAxes, kind);
}
inline bool isLaunchAxis(LoopKind kind) {
  return isBlockAxis(kind) || isThreadAxis(kind);
}

/// One axis of a stage's domain.
struct Axis {
  std::string name;
  Expr binding;
  Expr extent;
  bool reduces = false;
};

/// One axis of a kernel's grid or block.
struct LaunchAxis {
  std::string name;
  LoopKind kind;
  Expr extent;
};

/// What one instruction of a tensor core multiplies, across one warp.
struct MatrixTile {
  int64_t rows;
  int64_t columns;
  int64_t depth;

  /// For factors of type `operand`, or nothing if there is no instruction.
  static std::optional<MatrixTile> of(mlir::Type operand, mlir::Type sum);
};

/// What an indexed op holds.
struct Contents {
  llvm::SmallVector<Expr> exprs;
  llvm::SmallVector<Condition> conditions;
};

/// For an op at `place`. A size, stride or address becomes a symbol through a
/// query op, which is added after its buffer's definition if there is none.
ExprsAttr encode(const mlir::OpBuilder &place, const Contents &contents,
                 llvm::SmallVectorImpl<mlir::Value> &symbols);
/// Each symbol is read by `Expr::of`, so constants and sizes fold.
Contents decode(ExprsAttr attr, mlir::ValueRange symbols);

} // namespace selvage::loop

#include "selvage/Dialect/Loop/IR/LoopInterfaces.h.inc"

namespace selvage::loop {
class YieldOp;
} // namespace selvage::loop

#define GET_OP_CLASSES
#include "selvage/Dialect/Loop/IR/LoopOps.h.inc"

#endif // SELVAGE_DIALECT_LOOP_IR_LOOPOPS_H
