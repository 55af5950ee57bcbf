//===- Entry.h - A library, for callers that have no header -----*- C++ -*-===//
//
// `__selvage_NAME` fills in this table, from which the Python package learns
// the signature and through which it calls. The table is no public interface:
// only the package of the same release reads it.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_RUNTIME_ENTRY_H
#define SELVAGE_RUNTIME_ENTRY_H

#include "selvage/Runtime/Launcher.h"

namespace selvage::runtime {

struct Entry {
  /// The first argument of the functions below.
  const Function *function;
  int64_t argumentCount;
  int64_t resultCount;
  const Operand *operands;
  bool isOnGpu;
  bool needsWorkspace;

  decltype(selvageResultShapes) *getResultShapes;
  decltype(selvageWorkspaceSize) *getWorkspaceSize;
  decltype(selvageLastError) *getLastError;
  /// Unless it `waits`, the next call on the stream reports a check that failed
  /// on the device.
  Status (*call)(const Function *function, const void *const *operands,
                 void *workspace, void *stream, bool waits);
  /// As `selvageStatus`, on one device.
  Status (*wait)(const Function &function, int32_t device, void *stream);
  /// Store a number in the type of a scalar argument.
  Status (*storeInteger)(const Operand &operand, int64_t value, int64_t *slot);
  Status (*storeReal)(const Operand &operand, double value, int64_t *slot);
};

extern "C" void selvageGetEntry(const Function *function, Entry *entry);

} // namespace selvage::runtime

#endif // SELVAGE_RUNTIME_ENTRY_H
