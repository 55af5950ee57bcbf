//===- LibCuda.h - Functions of a driver that may be absent -----*- C++ -*-===//

#ifndef SELVAGE_LIB_RUNTIME_LIBCUDA_H
#define SELVAGE_LIB_RUNTIME_LIBCUDA_H

#include <atomic>

namespace selvage::runtime::cuda {

/// Sets `address`, after opening and starting the driver on first use. Returns
/// null, or why it cannot.
[[gnu::cold]] const char *resolve(const char *name,
                                  std::atomic<void *> &address);

/// A message that lives until the thread's next one.
[[gnu::cold, gnu::format(printf, 1, 2)]] const char *say(const char *format,
                                                         ...);
[[gnu::cold]] const char *describe(const char *name, int code);

/// One function of libcuda, by its exported name. Handles and device addresses
/// are all pointers, and devices and enums `int`, so the build needs no cuda.h.
template <typename... Parameters>
struct Entry {
  const char *name;
  std::atomic<void *> address = nullptr;

  /// Null, or what went wrong.
  const char *operator()(Parameters... values) {
    if (const char *error = address ? nullptr : resolve(name, address))
      return error;
    int code = get()(values...);
    return code == 0 ? nullptr : describe(name, code);
  }

  /// For a clean-up, whose failure must not replace an earlier message.
  void quietly(Parameters... values) {
    if (address || !resolve(name, address))
      get()(values...);
  }

private:
  auto get() const {
    return reinterpret_cast<int (*)(Parameters...)>(address.load());
  }
};

} // namespace selvage::runtime::cuda

#endif // SELVAGE_LIB_RUNTIME_LIBCUDA_H
