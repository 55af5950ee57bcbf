//===- Array.h - Values on the host -----------------------------*- C++ -*-===//
//
// Inputs and results travel between files, targets and the reference in one
// form: row-major, with vector elements packed and one byte for each i1.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_EXECUTION_ARRAY_H
#define SELVAGE_EXECUTION_ARRAY_H

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace selvage::execution {

using Shape = llvm::SmallVector<int64_t, 4>;

/// The largest buffer that a run allocates: 64 GiB.
constexpr int64_t kMaxArrayBytes = int64_t(1) << 36;

/// Whether arrays can hold the values of a tensor, memref, vector or scalar.
bool isSupportedType(mlir::Type type);

/// The bytes that one integer, index or float takes in memory.
int64_t getScalarBytes(mlir::Type scalar);

/// The scalars in one element: 3 for `vector<3xi8>`, and 1 for `i8`.
int64_t getLanes(mlir::Type element);

/// The element of a tensor or memref. A scalar or vector is its own element.
mlir::Type getElement(mlir::Type type);

/// The sizes of a tensor or memref. A scalar or vector has none.
llvm::ArrayRef<int64_t> getShape(mlir::Type type);

/// Spells sizes as `8x1023`, with `?` for a dynamic one and `()` for rank 0.
std::string formatShape(llvm::ArrayRef<int64_t> shape);

/// Spells a float with enough digits to tell any two of its type apart.
std::string formatFloat(double value, mlir::Type type);

/// Allocates `bytes` copies of `fill` on a 256-byte boundary.
llvm::Expected<std::unique_ptr<llvm::WritableMemoryBuffer>>
allocateBytes(int64_t bytes, char fill = 0);

/// A tensor, a memref's contents or, with rank 0, a scalar.
class Array {
public:
  /// An array of zeros. Fails past `kMaxArrayBytes`, or without the memory.
  static llvm::Expected<Array> create(mlir::Type element,
                                      llvm::ArrayRef<int64_t> shape);

  mlir::Type getElementType() const { return element; }
  mlir::Type getScalarType() const { return scalar; }
  llvm::ArrayRef<int64_t> getShape() const { return shape; }

  /// The shape with a vector's lanes as one more dimension, as in a file.
  Shape getScalarShape() const;

  int64_t getNumScalars() const { return getNumBytes() / scalarBytes; }
  int64_t getElementBytes() const { return scalarBytes * getLanes(element); }
  int64_t getNumBytes() const { return int64_t(bytes->getBufferSize()); }
  char *data() { return bytes->getBufferStart(); }
  const char *data() const { return bytes->getBufferStart(); }

  /// Positions count scalars in row-major order. Reading sign-extends, and
  /// writing truncates an integer and rounds a float to the nearest.
  int64_t getInteger(int64_t position) const;
  double getFloat(int64_t position) const;
  void setInteger(int64_t position, int64_t value);
  void setFloat(int64_t position, double value);

private:
  Array() = default;

  mlir::Type element, scalar;
  int64_t scalarBytes = 1;
  Shape shape;
  std::unique_ptr<llvm::WritableMemoryBuffer> bytes;
};

} // namespace selvage::execution

#endif // SELVAGE_EXECUTION_ARRAY_H
