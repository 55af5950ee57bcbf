//===- DeviceScope.h - A call's stay on its device --------------*- C++ -*-===//

#ifndef SELVAGE_LIB_RUNTIME_DEVICESCOPE_H
#define SELVAGE_LIB_RUNTIME_DEVICESCOPE_H

#include "LastError.h"

namespace selvage::runtime {

/// Gives the thread its own context back at the end.
class DeviceScope {
public:
  /// `driver` is null on the CPU.
  explicit DeviceScope(const Driver *driver) : driver(driver) {}
  DeviceScope(const DeviceScope &) = delete;
  DeviceScope &operator=(const DeviceScope &) = delete;
  ~DeviceScope() {
    if (visit.hasSwitched)
      driver->leave(driver->self);
  }

  Status enter(int32_t device, void *stream) {
    if (!driver || !driver->enter)
      return kSuccess;
    return checkDriver(driver->enter(driver->self, device, stream, &visit));
  }
  const DeviceVisit &getVisit() const { return visit; }

private:
  const Driver *driver;
  DeviceVisit visit;
};

} // namespace selvage::runtime

#endif // SELVAGE_LIB_RUNTIME_DEVICESCOPE_H
