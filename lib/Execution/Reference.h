//===- Reference.h - Calling the reference ----------------------*- C++ -*-===//
//
// The reference works on copies of the inputs, in LLVM's layout of them.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EXECUTION_REFERENCE_H
#define SELVAGE_LIB_EXECUTION_REFERENCE_H

#include "Interval.h"
#include "Layout.h"
#include "ReferenceLowering.h"
#include "selvage/Target/Jit.h"

#include "llvm/Support/Allocator.h"

namespace selvage::execution {

/// A buffer in the reference's memory. LLVM pads a vector to a power of two,
/// and packs one of i1 into bits.
class ReferenceBuffer {
public:
  ReferenceBuffer(mlir::Type element, Floats floats, Layout layout, char *data);

  /// The bytes from one element to the next.
  static int64_t getElementBytes(mlir::Type element, Floats floats);

  llvm::ArrayRef<int64_t> getShape() const { return layout.shape; }

  /// Positions count scalars in row-major order, as an `Array`'s do.
  int64_t getInteger(int64_t position) const;
  FloatRange getRange(int64_t position) const;

  void copyFrom(const Array &array);

private:
  char *getElementAddress(int64_t position) const;
  char *getAddress(int64_t position) const;

  Layout layout;
  char *data;
  int64_t lanes, scalarBytes, elementBytes;
  FloatFormat format;
  bool holdsBits, holdsIntervals, isContiguous;
};

/// What one call of the reference left behind.
struct ReferenceRun {
  llvm::BumpPtrAllocator memory;
  std::vector<ReferenceBuffer> arguments, results;
};

class Reference {
public:
  static mlir::FailureOr<Reference> compile(mlir::func::FuncOp function,
                                            Floats floats, Liberties liberties);

  /// Memory that the function allocates starts as bytes of `fill`.
  llvm::Expected<ReferenceRun> run(llvm::ArrayRef<Array> inputs,
                                   uint8_t fill) const;

private:
  Reference(mlir::FunctionType type, Floats floats, Jit jit)
      : type(type), floats(floats), jit(std::move(jit)) {}

  mlir::FunctionType type;
  Floats floats;
  Jit jit;
};

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_REFERENCE_H
