//===- ProgramBuilder.h - A random function, as it grows --------*- C++ -*-===//
//
// Keeps what the IR does not say of each tensor: the sizes that it will have
// when the function runs, and how large its values can be.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_PROGRAMBUILDER_H
#define SELVAGE_LIB_TESTING_FUZZ_PROGRAMBUILDER_H

#include "Choices.h"
#include "Program.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace selvage::fuzz {

/// One size, in each run.
using Sizes = std::array<int64_t, kRuns>;

struct Extent {
  /// An attribute where the size is static.
  mlir::OpFoldResult value;
  Sizes sizes;

  bool isDynamic() const { return mlir::isa<mlir::Value>(value); }
  int64_t getLeast() const { return std::ranges::min(sizes); }
  int64_t getMost() const { return std::ranges::max(sizes); }
};

using Extents = llvm::SmallVector<Extent, 4>;

/// The most elements that a tensor of this shape has in any run.
int64_t countElements(llvm::ArrayRef<Extent> shape);

/// A tensor, or in a function on memrefs, a memref.
struct Tensor {
  mlir::Value value;
  Extents shape;
  /// No float in it is larger. Infinite where they may not be whole numbers.
  double bound;

  mlir::Type getElement() const;
  size_t getRank() const { return shape.size(); }
};

/// An operand of a structured op.
struct Operand {
  Tensor tensor;
  mlir::AffineMap map;
};

class ProgramBuilder : public mlir::ImplicitLocOpBuilder {
public:
  using Body = llvm::function_ref<llvm::SmallVector<mlir::Value>(
      mlir::ValueRange arguments)>;

  ProgramBuilder(mlir::func::FuncOp function, bool onMemrefs);

  bool isOnMemrefs() const { return onMemrefs; }
  llvm::ArrayRef<Tensor> getTensors() const { return tensors; }

  /// Starts a node: what is built next is named `name`, and follows `choices`.
  void begin(llvm::StringRef name, Choices &choices, bool isLast);
  Choices &choose() { return *choices; }

  /// A size of at most `room`, whose value is set by `addArgument`.
  Extent drawExtent(int64_t room);
  Extent getStaticExtent(int64_t size);
  /// `expr` of `extent`, which it calls `s0`.
  Extent deriveExtent(const Extent &extent, mlir::AffineExpr expr);

  Tensor addArgument(llvm::ArrayRef<Extent> shape, mlir::Type element);
  /// A tensor that exists already where one fits, or else a new argument or
  /// constant.
  Tensor findOrAddArgument(llvm::ArrayRef<Extent> shape, mlir::Type element);
  /// Where a stage writes. It holds values only if `start` is given.
  Tensor createDestination(llvm::ArrayRef<Extent> shape, mlir::Type element,
                           mlir::Value start = nullptr);
  mlir::Value createSlice(const Tensor &source, llvm::ArrayRef<int64_t> offsets,
                          llvm::ArrayRef<Extent> shape,
                          llvm::ArrayRef<int64_t> strides);
  /// A loop reduces if the first output does not use it.
  mlir::Operation *createGeneric(llvm::ArrayRef<Operand> inputs,
                                 llvm::ArrayRef<Operand> outputs, Body body);
  Operand withIdentity(const Tensor &tensor);
  /// What a structured op on `destinations` returns.
  llvm::SmallVector<mlir::Type> getResultTypes(mlir::ValueRange destinations);

  /// Gives a stage this node's name.
  void name(mlir::Operation *stage);
  /// Offers a value to later nodes. Only the `sizes` of `shape` are read.
  Tensor offer(mlir::Value value, llvm::ArrayRef<Extent> shape, double bound);
  /// Names a structured op, and offers what it writes.
  void offerStage(mlir::Operation *stage, llvm::ArrayRef<Extent> shape,
                  double bound);

  /// Returns each tensor that nothing reads, and those that were marked.
  void markAsResult(mlir::Value value) { marked.insert(value); }
  ProgramText finish();

  mlir::TypedAttr getWholeNumber(mlir::Type scalar, int64_t value);

private:
  Tensor addConstant(llvm::ArrayRef<Extent> shape, mlir::Type element);
  mlir::MemRefLayoutAttrInterface drawLayout(size_t rank);

  mlir::func::FuncOp function;
  bool onMemrefs;
  std::vector<Tensor> tensors;
  llvm::DenseSet<mlir::Value> marked;
  ProgramText program;

  std::string nodeName;
  Choices *choices = nullptr;
  bool isLastNode = false;
};

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_PROGRAMBUILDER_H
