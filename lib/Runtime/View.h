//===- View.h - A caller's tensor, checked and in scalars -------*- C++ -*-===//

#ifndef SELVAGE_LIB_RUNTIME_VIEW_H
#define SELVAGE_LIB_RUNTIME_VIEW_H

#include "selvage/Runtime/Launcher.h"

#include <span>

namespace selvage::runtime {

/// A buffer as generated code sees it: lanes are its last dimension.
struct View {
  const Operand *operand;
  /// Of the first element.
  uintptr_t address;
  /// From the first element to the end of the last, and 0 if there is none.
  int64_t bytes;
  /// Each has room for the operand's rank.
  int64_t *sizes;
  int64_t *strides;

  int64_t getScalarBytes() const { return operand->bits / 8; }
};

/// Checks the type, sizes and strides of `tensor` against `view.operand`, and
/// fills in the rest of `view`.
Status readTensor(const DLTensor *tensor, View &view);

/// Checks that the elements of a tensor that was read can be reached.
Status checkMemory(const DLTensor &tensor, const View &view, bool isOnGpu);

/// Checks that no written buffer shares a byte with itself or another, nor the
/// workspace with any. Only the function's safe pairs may be the same buffer.
Status checkOverlap(const Function &function, std::span<const View> buffers,
                    void *workspace, size_t workspaceBytes);

} // namespace selvage::runtime

#endif // SELVAGE_LIB_RUNTIME_VIEW_H
