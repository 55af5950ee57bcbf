//===- LastError.cpp - The message of a thread's latest failure -----------===//

#include "LastError.h"

#include <cstdarg>
#include <cstdio>

using namespace selvage;

/// Has room for the longest path, which starts a precondition's message.
static thread_local char lastError[5120];

runtime::Status runtime::fail(Status status, const char *format, ...) {
  va_list values;
  va_start(values, format);
  (void)std::vsnprintf(lastError, sizeof(lastError), format, values);
  va_end(values);
  return status;
}

const char *runtime::selvageLastError() { return lastError; }
