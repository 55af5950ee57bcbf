//===- GuardedBuffer.h - A buffer ringed with canaries ----------*- C++ -*-===//
//
//   | canaries | misalignment | elements, with canaries between | canaries |
//              ^ a 256-byte boundary
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EXECUTION_GUARDEDBUFFER_H
#define SELVAGE_LIB_EXECUTION_GUARDEDBUFFER_H

#include "Layout.h"

#include <dlpack/dlpack.h>

namespace selvage::execution {

class GuardedBuffer {
public:
  /// At first the elements are canaries too, so one that is never written
  /// shows.
  static llvm::Expected<GuardedBuffer> create(mlir::Type element, Layout layout,
                                              int64_t misalign);

  /// The whole allocation.
  llvm::MutableArrayRef<char> getAllocation() { return memory->getBuffer(); }
  /// From the first element to the end of the last.
  llvm::MutableArrayRef<char> getElements();

  /// Describes the copy of the allocation that starts at `base`. The tensor
  /// points into this buffer, which must not move afterwards.
  DLTensor describe(char *base, DLDeviceType device);

  void store(const Array &values);
  llvm::Expected<Array> load();
  /// Whether the elements are still `values`, bit for bit.
  bool holds(const Array &values);

  /// The offset, from the first element, of the first byte that belongs to no
  /// element and was written. Destroys the elements.
  std::optional<int64_t> findStrayWrite();

private:
  GuardedBuffer() = default;

  mlir::Type element;
  Layout layout;
  /// The same, in scalars, with a vector's lanes as one more dimension.
  Layout scalars;
  int64_t elementBytes = 0;
  int64_t start = 0;
  std::unique_ptr<llvm::WritableMemoryBuffer> memory;
};

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_GUARDEDBUFFER_H
