//===- FunctionBuilder.h - Builds a function of loop IR ---------*- C++ -*-===//
//
// Appends preconditions, buffers, views and nests to a function, and keeps what
// they tell about sizes. It knows nothing of the ops that are being imported.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_CONVERSION_LINALGTOLOOP_FUNCTIONBUILDER_H
#define SELVAGE_CONVERSION_LINALGTOLOOP_FUNCTIONBUILDER_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "selvage/Analysis/Index/Facts.h"

namespace selvage::importing {

using Exprs = llvm::SmallVector<Expr>;

/// What a tensor or memref of the source has become. With neither a buffer nor
/// a splat its contents are undefined, and read as zeros.
struct Array {
  mlir::Type element;
  Exprs sizes;
  mlir::Value buffer = {};
  /// The value of every element, where all are equal.
  mlir::Value splat = {};
  /// Whether `buffer` is all of a `loop.alloc`, in row-major order.
  bool isWhole = false;
  /// The buffer that this one is a reshape of, or null. A chain of reshapes
  /// collapses into one view of it, so indices do not grow with the chain.
  mlir::Value reshaped = {};

  static Array ofBuffer(mlir::Value buffer);
  /// The same contents, without a load where `splat` gives them.
  Array preferSplat() const;
  /// `input` numbers the load among the stage's inputs.
  mlir::Value read(mlir::OpBuilder &builder, mlir::Location loc,
                   llvm::ArrayRef<Expr> indices,
                   std::optional<int64_t> input = std::nullopt) const;
};

/// A stage, in one loop for each axis.
struct Nest {
  mlir::Operation *root;
  loop::StageOp stage;
  /// The axes, as the body sees them.
  Exprs point;
};

/// Gives the element at `point`.
using ElementBuilder = llvm::function_ref<mlir::Value(
    mlir::OpBuilder &builder, llvm::ArrayRef<Expr> point)>;

class FunctionBuilder : public mlir::OpBuilder {
public:
  /// Appends to `body`, the entry block of `function`.
  FunctionBuilder(mlir::func::FuncOp function, mlir::Block *body);

  /// Emits an error, after which `hasFailed`. Building may go on.
  mlir::InFlightDiagnostic refuse(mlir::Location loc);
  bool hasFailed() const { return failed; }

  /// Adds a precondition, unless it is known. It is waived where one of
  /// `extents` is zero, since nothing is touched there.
  void require(mlir::Location loc, llvm::ArrayRef<Condition> conditions,
               const llvm::Twine &message, llvm::ArrayRef<Expr> extents = {});
  /// Notes what holds by construction, and needs no check.
  void assume(const Condition &condition);
  const Facts &getFacts() const { return facts; }
  /// The function's facts, plus those of `block` in the nest being built.
  Facts getFactsIn(mlir::Block *block) const;

  /// Until `leaveBranch`, new stages and preconditions apply only where
  /// `taken`, which is 0 or 1, is 1.
  void enterBranch(const Expr &taken) { branches.push_back(taken); }
  void leaveBranch() { branches.pop_back(); }
  llvm::ArrayRef<Expr> getBranches() const { return branches; }

  Array allocate(mlir::Location loc, llvm::StringRef name, mlir::Type element,
                 llvm::ArrayRef<Expr> sizes);
  /// `indices` name the view's coordinate k as `Expr::variable(k)`.
  Array view(mlir::Location loc, const Array &source,
             llvm::ArrayRef<Expr> indices, llvm::ArrayRef<Expr> sizes);
  /// The same elements in row-major order, under other sizes. `indices` are as
  /// for `view`, where the caller knows which dimensions belong together.
  Array reshape(mlir::Location loc, const Array &source,
                llvm::ArrayRef<Expr> sizes,
                std::optional<Exprs> indices = std::nullopt);

  /// No axis reduces if `reduces` is empty. The stage's body is left empty.
  Nest addNest(mlir::Location loc, llvm::StringRef name,
               llvm::ArrayRef<Expr> extents, llvm::ArrayRef<bool> reduces = {});
  /// A stage that writes every element of `target`.
  void fill(mlir::Location loc, llvm::StringRef name, const Array &target,
            ElementBuilder buildElement);
  /// A new buffer, and the stage that fills it.
  Array compute(mlir::Location loc, llvm::StringRef name, mlir::Type element,
                llvm::ArrayRef<Expr> sizes, ElementBuilder buildElement);
  void copy(mlir::Location loc, llvm::StringRef name, const Array &source,
            const Array &target);
  Array duplicate(mlir::Location loc, llvm::StringRef name,
                  const Array &source);

private:
  std::optional<Expr> findHostBound(const Expr &size);

  mlir::func::FuncOp function;
  Facts facts;
  /// The part of `facts` that the launcher has checked before any kernel runs.
  Facts hostFacts;
  llvm::SmallVector<Condition> deviceConditions;
  Exprs branches;
  bool failed = false;
};

mlir::Value buildZero(mlir::OpBuilder &builder, mlir::Location loc,
                      mlir::Type type);
/// `i`, `j`, `k` and so on.
std::string getLoopName(size_t depth);
/// `Expr::variable(k)` for each k below `rank`.
Exprs getCoordinates(size_t rank);
llvm::SmallVector<Condition> isInside(llvm::ArrayRef<Expr> indices,
                                      llvm::ArrayRef<Expr> sizes);

/// Builds `if (conditions) then else otherwise`, without the conditions that
/// are proved at the builder's position. Each side gives a value of `type`, or
/// null if `type` is null.
using BranchBuilder = llvm::function_ref<mlir::Value(mlir::OpBuilder &)>;
mlir::Value buildBranch(mlir::OpBuilder &builder, mlir::Location loc,
                        llvm::ArrayRef<Condition> conditions, mlir::Type type,
                        BranchBuilder then, BranchBuilder otherwise);

} // namespace selvage::importing

#endif // SELVAGE_CONVERSION_LINALGTOLOOP_FUNCTIONBUILDER_H
