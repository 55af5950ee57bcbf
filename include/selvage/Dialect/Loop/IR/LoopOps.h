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
#include "selvage/Support/Invariant.h"
#include "selvage/TargetInfo/Gpu.h"

#include "selvage/Dialect/Loop/IR/LoopDialect.h.inc"
#include "selvage/Dialect/Loop/IR/LoopEnums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "selvage/Dialect/Loop/IR/LoopAttrs.h.inc"

namespace selvage::loop {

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

/// The shape of one tensor core instruction, across one warp: M, N and K.
struct MatrixTile {
  int64_t rows;
  int64_t columns;
  int64_t depth;

  /// For operands of type `operand`, or nothing if there is no instruction.
  static std::optional<MatrixTile> of(mlir::Type operand, mlir::Type sum);
};

/// The row of `kGroupOperands` for `operand` summed in `sum`, or null.
const GroupOperand *findGroupOperand(mlir::Type operand, mlir::Type sum);

/// The part of a tile that one `loop.wgmma` reads.
struct GroupMatrix {
  mlir::Value tile;
  /// Where it starts.
  Expr row, column;
  /// The rows of A, or the columns of B.
  int64_t lines = 0;
  bool isTransposed = false, isUnsigned = false;

  /// All that must hold for a descriptor to name it, inside its tile.
  llvm::SmallVector<Condition> getRequirements(int64_t swizzleBytes) const;
};

/// A memref operand of a `MemoryAccessOp`.
struct MemrefUse {
  mlir::OpOperand *operand;
  bool isWrite;

  mlir::Value get() const { return operand->get(); }
  int64_t getRank() const {
    return mlir::cast<mlir::MemRefType>(get().getType()).getRank();
  }
};
using MemrefUses = llvm::SmallVector<MemrefUse, 2>;

/// The threads that must reach a `CollectiveOp` together. Only a block-wide
/// one, a barrier, orders their memory accesses.
enum class Participants : uint8_t { Thread, Warp, Block };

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
class KernelOp;
class LoadOp;
class StoreOp;
class YieldOp;
} // namespace selvage::loop

#define GET_OP_CLASSES
#include "selvage/Dialect/Loop/IR/LoopOps.h.inc"

#endif // SELVAGE_DIALECT_LOOP_IR_LOOPOPS_H
