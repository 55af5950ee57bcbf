//===- Importer.h - One function, from upstream to loop IR ------*- C++ -*-===//
//
// The importer reads the old body once, from the top, and builds a new one. It
// maps each scalar to a scalar and each tensor or memref to an `Array`. No
// tensor is updated in place: a stage always writes a buffer of its own.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_CONVERSION_LINALGTOLOOP_IMPORTER_H
#define SELVAGE_CONVERSION_LINALGTOLOOP_IMPORTER_H

#include "selvage/Conversion/LinalgToLoop/FunctionBuilder.h"
#include "selvage/Conversion/LinalgToLoop/Prepare.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

namespace selvage::importing {

/// A box of elements: `sizes` of them, `strides` apart, from `offsets` on.
struct Slice {
  Exprs offsets;
  Exprs sizes;
  Exprs strides;
  /// The unit dimensions that the slice's own tensor lacks.
  llvm::SmallBitVector dropped;
};

/// A tensor that covers a slice of a larger one.
struct Patch {
  Array source;
  Slice slice;
};

class Importer {
public:
  /// `source` is the body that `function` had. It now has an empty block.
  Importer(mlir::func::FuncOp function, mlir::Block &source, StageNames &names,
           mlir::SymbolTable &symbols);
  virtual ~Importer() = default;
  mlir::LogicalResult run();

protected:
  // ImportFunction.cpp: the top level.
  void importArguments();
  void importBlock(mlir::Block &block);
  virtual void importOp(mlir::Operation *op);
  void importConstant(mlir::arith::ConstantOp op);
  void importGlobal(mlir::memref::GetGlobalOp op);
  Exprs importSizes(mlir::Location loc, mlir::ShapedType type,
                    mlir::ValueRange dynamic);
  void importEmpty(mlir::Operation *op);
  void importBranch(mlir::scf::IfOp op);
  void importCopy(mlir::Operation *op, mlir::Value from, mlir::Value to);
  void importReturn(mlir::func::ReturnOp op);
  mlir::Value importResult(mlir::Location loc, mlir::Value value);
  void refuseOp(mlir::Operation *op);
  bool isWritten(mlir::Value memref) const;
  /// Sets what `value` has become, under the sizes that its type states.
  void define(mlir::Value value, const Array &array);
  Array arrayOf(mlir::Value value) const { return arrays.at(value); }
  Expr exprOf(mlir::OpFoldResult index) const;
  Exprs exprsOf(llvm::ArrayRef<mlir::OpFoldResult> indices) const;
  void requireSizes(mlir::Location loc, llvm::ArrayRef<Expr> sizes,
                    llvm::ArrayRef<Expr> expected, const llvm::Twine &what);

  // ImportScalars.cpp: arithmetic, single elements and assertions.
  llvm::SmallVector<mlir::Value> importBody(mlir::OpBuilder &body,
                                            mlir::Block &block,
                                            llvm::ArrayRef<Expr> point);
  virtual void importInBody(mlir::OpBuilder &body, mlir::Operation *op,
                            llvm::ArrayRef<Expr> point);
  void importBodyBranch(mlir::OpBuilder &body, mlir::scf::IfOp op,
                        llvm::ArrayRef<Expr> point);
  void importArithmetic(mlir::OpBuilder &at, mlir::Operation *op);
  void importSize(mlir::OpBuilder &at, mlir::ShapedDimOpInterface op);
  mlir::Value castToIndex(mlir::Value integer);
  /// 1 where `condition` holds, and 0 elsewhere.
  Expr importTruth(mlir::Location loc, mlir::Value condition);
  void importAssert(mlir::cf::AssertOp op);
  mlir::Value readOnce(mlir::Location loc, mlir::Value from,
                       llvm::ArrayRef<Expr> indices);
  void importStore(mlir::memref::StoreOp op);
  static mlir::Value readChecked(mlir::OpBuilder &body, mlir::Location loc,
                                 const Array &array,
                                 llvm::ArrayRef<Expr> indices,
                                 std::optional<int64_t> input = std::nullopt);
  static void writeChecked(mlir::OpBuilder &body, mlir::Location loc,
                           mlir::Value value, const Array &array,
                           llvm::ArrayRef<Expr> indices);

  // ImportSizes.cpp: arithmetic on sizes.
  mlir::Value foldSizes(mlir::OpBuilder &at, mlir::Operation *op);

  // ImportStructured.cpp: linalg ops, and arithmetic on whole tensors.
  class Structured;
  void importStructured(mlir::linalg::LinalgOp op);
  void importElementwise(mlir::Operation *op);

  // ImportViews.cpp: slices and reshapes.
  Array getViewedArray(mlir::Operation *op);
  Slice importSlice(mlir::OffsetSizeAndStrideOpInterface op,
                    const llvm::SmallBitVector &dropped, const Array &whole);
  void importSubview(mlir::OffsetSizeAndStrideOpInterface op,
                     const llvm::SmallBitVector &dropped);
  void importCollapse(mlir::Operation *op,
                      llvm::ArrayRef<mlir::ReassociationIndices> groups);
  void importExpand(mlir::Operation *op,
                    llvm::ArrayRef<mlir::ReassociationIndices> groups,
                    llvm::ArrayRef<mlir::OpFoldResult> shape);
  void importReshape(mlir::tensor::ReshapeOp op);
  void importTranspose(mlir::memref::TransposeOp op);

  // ImportPatches.cpp: tensors that are put together from parts.
  mlir::Value importElement(mlir::OpBuilder &body, mlir::Block &block,
                            llvm::ArrayRef<Expr> point);
  void importPad(mlir::tensor::PadOp op);
  void importConcat(mlir::tensor::ConcatOp op);
  void importInsert(mlir::DestinationStyleOpInterface op, const Patch &patch);
  void importInsertSlice(mlir::tensor::InsertSliceOp op);
  void importInsertElement(mlir::tensor::InsertOp op);
  void importGenerate(mlir::tensor::GenerateOp op);
  void importElements(mlir::tensor::FromElementsOp op);

  /// A `linalg.fill` that a reduction may yet take as its init.
  struct Fill {
    mlir::Operation *nest;
    mlir::Value value;
    Exprs branches;
  };

  mlir::func::FuncOp function;
  mlir::Block &source;
  StageNames &names;
  mlir::SymbolTable &symbols;
  FunctionBuilder builder;

  mlir::IRMapping scalars;
  llvm::DenseMap<mlir::Value, mlir::Value> indexCasts;
  llvm::DenseMap<mlir::Value, Array> arrays;
  /// The old memrefs, behind any views, that some op writes.
  llvm::DenseSet<mlir::Value> written;
  /// The last fill of each memref.
  llvm::DenseMap<mlir::Value, Fill> memrefFills;
  /// The nests of `linalg.fill` ops on tensors. Most are never read, and `tidy`
  /// erases those.
  llvm::SmallVector<mlir::Operation *> tensorFills;
  /// Insertions that are deferred, to share a stage with the next insertion
  /// into their result. The latest comes first.
  llvm::DenseMap<mlir::Value, llvm::SmallVector<Patch, 0>> pendingPatches;
  /// Whether the current body is past a `cf.assert`. A failed one is reported,
  /// but execution goes on.
  bool isPastAssert = false;
};

/// Nothing for a comparison that is not one condition on indices.
std::optional<Condition> asCondition(mlir::arith::CmpIOp compare,
                                     const Expr &lhs, const Expr &rhs,
                                     const Facts &facts);

/// Gives `function` the body that `run` builds from its old one.
mlir::LogicalResult importFunction(
    mlir::func::FuncOp function,
    llvm::function_ref<mlir::LogicalResult(mlir::Block &, StageNames &)> run);

/// Inlines the calls in `functions`, and converts each. A private one that was
/// inlined everywhere is erased instead, unless it is `chosen`.
mlir::LogicalResult
importFunctions(llvm::ArrayRef<mlir::func::FuncOp> functions,
                mlir::ModuleOp module, llvm::StringRef chosen,
                llvm::function_ref<mlir::LogicalResult(mlir::func::FuncOp,
                                                       mlir::SymbolTable &)>
                    convert);

void registerImportDependencies(mlir::DialectRegistry &registry);

/// Cleans a function that was just built: erases dead ops and those of `fills`
/// that nothing reads, moves what precedes the nests above them, and loads data
/// scalars in the stages that use them.
void tidy(mlir::func::FuncOp function, llvm::ArrayRef<mlir::Operation *> fills);

} // namespace selvage::importing

#endif // SELVAGE_CONVERSION_LINALGTOLOOP_IMPORTER_H
