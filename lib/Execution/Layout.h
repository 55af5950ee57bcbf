//===- Layout.h - Elements placed by strides --------------------*- C++ -*-===//
//
// Where the elements of an array lie in the memory that a function is given.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EXECUTION_LAYOUT_H
#define SELVAGE_LIB_EXECUTION_LAYOUT_H

#include "selvage/Execution/Array.h"

namespace selvage::execution {

/// Strides and offsets count elements.
struct Layout {
  Shape shape;
  Shape strides;

  /// Row-major, with no gaps.
  static Layout getContiguous(llvm::ArrayRef<int64_t> shape);

  /// A layout that a value of `type` may have. Each dynamic stride is the span
  /// of the dimensions placed so far, plus `gap` elements. So 3x4 with strides
  /// [?, 1] and a gap of 2 gets [6, 1].
  static Layout get(mlir::Type type, llvm::ArrayRef<int64_t> shape,
                    int64_t gap);

  /// The bytes from the first element to the end of the last. Saturates.
  int64_t getSpanBytes(int64_t elementBytes) const;

  /// Visits every element in row-major order, in runs that are contiguous in
  /// memory: `count` elements from `position` lie at `offset`.
  void forEachRun(
      llvm::function_ref<void(int64_t position, int64_t offset, int64_t count)>
          visit) const;

  void scatter(const Array &array, char *memory) const;
  void gather(const char *memory, Array &array) const;
};

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_LAYOUT_H
