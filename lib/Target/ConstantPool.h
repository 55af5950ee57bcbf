//===- ConstantPool.h - The values of a program's constants -----*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_CONSTANTPOOL_H
#define SELVAGE_LIB_TARGET_CONSTANTPOOL_H

#include "Jobs.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace selvage {

/// Constants are known by number. Those that are computed wait until it is
/// known which of them the program needs, and for how long.
class ConstantPool {
public:
  explicit ConstantPool(mlir::ModuleOp module) : symbols(module) {}

  /// Fails, with an error, if the global holds no data.
  mlir::FailureOr<size_t> addGlobal(mlir::memref::GetGlobalOp op);
  /// One that a computation will fill.
  size_t addBuffer(mlir::MemRefType type);
  /// `job` takes these constants as its arguments. It is compiled by the time
  /// of `evaluate`.
  void addComputation(const Job &job, llvm::SmallVector<size_t> arguments);

  /// Runs the computations in order, and gives the constants of `wanted`.
  mlir::FailureOr<std::vector<Program::Constant>>
  evaluate(mlir::Location loc, llvm::ArrayRef<size_t> wanted);

private:
  struct Entry {
    Program::Constant value;
    size_t bytes = 0;
  };

  mlir::SymbolTable symbols;
  std::vector<Entry> entries;
  llvm::DenseMap<mlir::Attribute, size_t> numbers;
  std::vector<std::pair<const Job *, llvm::SmallVector<size_t>>> computations;
};

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_CONSTANTPOOL_H
