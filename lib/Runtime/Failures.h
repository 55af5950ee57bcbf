//===- Failures.h - How a failed check reaches the caller -------*- C++ -*-===//

#ifndef SELVAGE_LIB_RUNTIME_FAILURES_H
#define SELVAGE_LIB_RUNTIME_FAILURES_H

#include "selvage/Runtime/Launcher.h"

namespace selvage::runtime {

/// When a caller learns of a check that failed on the device.
enum class Reporting : uint8_t {
  /// In `selvageStatus`.
  OnRequest,
  /// There, or in the next call on the stream, which waits for this one.
  ByNextCall,
  /// The call waits for its work, even where the device checks nothing.
  AtOnce,
};

/// As `selvageCall`. It is in Launcher.cpp.
Status callReporting(Reporting reporting, const Function &function,
                     const void *const *operands, void *workspace,
                     void *stream);

/// Reports a status word that generated code has set.
Status report(const Function &function, int32_t word, int64_t earlierFailures);

/// These stand around a call's launches, on its device. The first gives the
/// word for its kernels, or the failure of an earlier call.
Status beginReporting(Reporting reporting, const Function &function,
                      void *stream, int32_t *&word);
Status endReporting(Reporting reporting, const Function &function, void *stream,
                    const DeviceVisit &visit);

/// As `selvageStatus`, on one device.
Status waitAndReport(const Function &function, int32_t device, void *stream);

} // namespace selvage::runtime

#endif // SELVAGE_LIB_RUNTIME_FAILURES_H
