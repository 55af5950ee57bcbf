//===- LastError.h - The message of a thread's latest failure ---*- C++ -*-===//

#ifndef SELVAGE_LIB_RUNTIME_LASTERROR_H
#define SELVAGE_LIB_RUNTIME_LASTERROR_H

#include "selvage/Runtime/Launcher.h"

namespace selvage::runtime {

/// Sets the message as `printf` would write it, and returns `status`.
[[gnu::cold, gnu::format(printf, 2, 3)]] Status fail(Status status,
                                                     const char *format, ...);

/// Turns the answer of a driver's call into a status.
inline Status checkDriver(const char *message) {
  return message ? fail(kDriverError, "%s", message) : kSuccess;
}

} // namespace selvage::runtime

#endif // SELVAGE_LIB_RUNTIME_LASTERROR_H
