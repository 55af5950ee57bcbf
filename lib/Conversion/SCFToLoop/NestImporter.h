//===- NestImporter.h - One function, with its loop nests -------*- C++ -*-===//
//
// Adds loops to what `Importer` reads. A nest is first copied as it stands,
// into plain loops that count from 0 by 1, with a buffer of rank 0, a cell, for
// each value that a loop carries. Its sizes are then checked, and unless it is
// mapped to the GPU already, it is cut into stages.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_CONVERSION_SCFTOLOOP_NESTIMPORTER_H
#define SELVAGE_LIB_CONVERSION_SCFTOLOOP_NESTIMPORTER_H

#include "JaggedLoops.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "selvage/Analysis/Memory/Access.h"

#include "selvage/Conversion/LinalgToLoop/Importer.h"

namespace selvage::importing {

using Conditions = llvm::SmallVector<Condition>;

class NestImporter : public Importer {
public:
  NestImporter(mlir::func::FuncOp function, mlir::Block &source,
               StageNames &names, mlir::SymbolTable &symbols, bool forGpu)
      : Importer(function, source, names, symbols), forGpu(forGpu) {}

private:
  /// One induction variable of a loop op.
  struct Range {
    mlir::Value variable;
    Expr lower, upper, step;
    loop::LoopKind kind = loop::LoopKind::Serial;

    Expr getExtent() const { return ceilDiv(upper - lower, step); }
  };

  // ImportNest.cpp: the nest as a whole, branches, and foreign ops.
  void importOp(mlir::Operation *op) override;
  void importInBody(mlir::OpBuilder &at, mlir::Operation *op,
                    llvm::ArrayRef<Expr> point) override;
  void importNest(mlir::Operation *op);
  void importScalar(mlir::OpBuilder &at, mlir::Operation *op);
  void importIf(mlir::OpBuilder &at, mlir::Operation *op,
                llvm::ArrayRef<Condition> conditions);
  void importIf(mlir::OpBuilder &at, mlir::scf::IfOp op);
  void importIf(mlir::OpBuilder &at, mlir::affine::AffineIfOp op);
  void keepOp(mlir::OpBuilder &at, mlir::Operation *op);
  /// Whether `value`, of the new body, is known before the nest at hand.
  bool isOutside(mlir::Value value) const;
  static Facts getFacts(mlir::OpBuilder &at);

  // ImportLoops.cpp
  void importLoop(mlir::OpBuilder &at, mlir::Operation *op);
  llvm::SmallVector<Range, 0> readRanges(mlir::OpBuilder &at,
                                         mlir::Operation *op);
  loop::LoopKind readKind(mlir::Operation *op, unsigned position);

  void enterRange(mlir::OpBuilder &at, mlir::Operation *op, const Range &range);
  llvm::SmallVector<mlir::Value> makeCells(mlir::OpBuilder &at,
                                           mlir::Operation *op);
  void updateCells(mlir::OpBuilder &at, mlir::Operation *op,
                   mlir::ValueRange own, mlir::ValueRange yielded);

  // ImportLaunch.cpp
  void importLaunch(mlir::OpBuilder &at, mlir::gpu::LaunchOp op);
  void importId(mlir::OpBuilder &at, mlir::Operation *op);
  void importAllReduce(mlir::OpBuilder &at, mlir::gpu::AllReduceOp op);

  // ImportIndices.cpp: integers and comparisons that expressions can state.
  void defineIndex(mlir::OpBuilder &at, mlir::Value old, const Expr &expr);
  bool importIndexOp(mlir::OpBuilder &at, mlir::Operation *op);
  std::optional<Expr> readIndexOp(mlir::OpBuilder &at, mlir::Operation *op);
  std::optional<Expr> readInteger(mlir::Value old, const Facts &facts,
                                  int &budget);
  std::optional<Expr> readInteger(mlir::Value old, const Facts &facts);
  std::optional<Conditions> readComparison(mlir::arith::CmpIOp compare,
                                           Facts facts);
  std::optional<Conditions> readConditions(mlir::Value old, const Facts &facts,
                                           int &budget);
  Exprs findArguments(const Expr &expr);
  void limitArguments(mlir::Location loc, const Expr &extent);
  bool demandUnsigned(mlir::Location loc, const Expr &expr, Facts &facts);
  Exprs readMap(mlir::AffineMap map, mlir::ValueRange operands) const;

  // ImportAccesses.cpp
  /// False if `op` is no access, or is of a form that loop IR lacks.
  bool importAccess(mlir::OpBuilder &at, mlir::Operation *op);
  bool importTransfer(mlir::OpBuilder &at, mlir::VectorTransferOpInterface op);
  void importAlloc(mlir::OpBuilder &at, mlir::Operation *op);
  /// A buffer for the ops of the old `block`, in a scope that every thread that
  /// runs them can reach.
  mlir::Value allocateFor(mlir::OpBuilder &at, mlir::Block *block,
                          mlir::Location loc, llvm::StringRef name,
                          mlir::Type element, llvm::ArrayRef<Expr> sizes);

  bool forGpu;
  /// Holds the nest at hand, under the branches around it. Null elsewhere.
  loop::IfOp root;
  loop::KernelOp kernel;
  /// Whether that nest holds a foreign op with effects.
  bool isOpaque = false;
  bool isUnrolling = false;
  /// The serial loops of that nest whose step was 1.
  llvm::SmallVector<CountedLoop, 0> countedLoops;
  /// The cell that holds each carried value, and each loop's result.
  llvm::DenseMap<mlir::Value, mlir::Value> cells;
  /// The induction variables that are not of type index.
  llvm::DenseMap<mlir::Value, Expr> narrowVariables;
};

/// At least 0 exactly where all of `conditions` hold. For `i >= 2` and `i < 10`
/// it is `min(i - 2, 9 - i)`.
Expr getMargin(llvm::ArrayRef<Condition> conditions);

/// Keeps each access in `root` inside its buffer: by a precondition where one
/// says just that, or else by a check. One that is out of bounds whatever the
/// caller passes is left for the safety proof to report.
void inferSizes(loop::IfOp root, FunctionBuilder &builder);

/// Replaces `root`, which `builder` stands before, by nests of stages.
void formStages(loop::IfOp root, llvm::StringRef name, FunctionBuilder &builder,
                StageNames &names);

} // namespace selvage::importing

#endif // SELVAGE_LIB_CONVERSION_SCFTOLOOP_NESTIMPORTER_H
