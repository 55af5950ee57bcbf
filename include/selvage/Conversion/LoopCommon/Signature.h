//===- Signature.h - How a compiled function is called ----------*- C++ -*-===//
//
// A function of loop IR is lowered to two, which a launcher calls in turn:
//
//   NAME.plan(call, arguments..., sizes)   tests the preconditions, and writes
//                                          the size of each buffer to provide
//   NAME.run(call, arguments..., results..., temporaries...)
//
// A buffer argument is passed as a pointer to its first element, then its
// dynamic sizes, then its dynamic strides unless it is row-major. A result or
// a temporary is one pointer. `call` points at a `runtime::Call`.
//
// A row sum from `memref<?x8xf32>` to `memref<?xf32>`, called with 100 rows:
//
//   NAME.plan(call, a, 100, sizes)         sets sizes[0] = 100
//   NAME.run(call, a, 100, result)
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_CONVERSION_LOOPCOMMON_SIGNATURE_H
#define SELVAGE_CONVERSION_LOOPCOMMON_SIGNATURE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinTypes.h"
#include "selvage/Dialect/Loop/IR/DeclaredAttr.h"

#include <string>

namespace selvage {

/// An argument, a result or a temporary.
struct Parameter {
  std::string name;
  /// A scalar, or a memref of scalars.
  mlir::Type type;
  /// Not 0 where the last dimension holds the lanes of a vector element.
  int64_t lanes = 0;
  bool isWritten = false;
};

/// Marks the two functions, each of which gets a packed entry. By then the IR
/// holds only upstream's dialects, so none of Selvage's can declare it.
struct EntryMark {
  static constexpr llvm::StringLiteral getNameStr() { return "selvage.entry"; }
  mlir::UnitAttr getAttr(mlir::Operation *);
};
constexpr DeclaredAttr<EntryMark> kEntry;

struct Signature {

  std::string name;
  llvm::SmallVector<Parameter> arguments;
  llvm::SmallVector<Parameter> results;
  llvm::SmallVector<Parameter> temporaries;
  /// `FILE:LINE:COL: message` of each check. Status k stands for entry k - 1.
  llvm::SmallVector<std::string> failures;

  /// Whether a kernel may report one of them.
  bool failsOnDevice = false;

  std::string getPlanName() const { return name + ".plan"; }
  std::string getRunName() const { return name + ".run"; }
};

/// The function that takes a pointer to each parameter of `name`, and calls it.
inline std::string getPackedName(llvm::StringRef name) {
  return (name + ".packed").str();
}

} // namespace selvage

#endif // SELVAGE_CONVERSION_LOOPCOMMON_SIGNATURE_H
