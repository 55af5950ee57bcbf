//===- Services.cpp - What generated code asks of the runtime -------------===//

#include "selvage/Runtime/Services.h"

#include "LastError.h"

#include <atomic>

using namespace selvage::runtime;

void selvage::runtime::selvageLaunch(Call *call, const char *name,
                                     void **kernel, void **parameters,
                                     uint32_t gridX, uint32_t gridY,
                                     uint32_t gridZ, uint32_t blockX,
                                     uint32_t blockY, uint32_t blockZ,
                                     uint32_t sharedBytes) {
  if (call->status != 0)
    return;
  const Driver &driver = *call->driver;
  const char *error = nullptr;
  // Threads that race to find a kernel all find the same one.
  std::atomic_ref<void *> cached(*kernel);
  void *handle = cached.load(std::memory_order_acquire);
  if (!handle) {
    error = driver.getKernel(driver.self, call->image, name, &handle);
    if (!error)
      cached.store(handle, std::memory_order_release);
  }
  LaunchShape shape = {
      {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes};
  if (!error)
    error =
        driver.launch(driver.self, handle, &shape, parameters, call->stream);
  if (checkDriver(error) != kSuccess)
    call->status = kLaunchFailed;
}

void selvage::runtime::selvageEncodeTensorMap(Call *call,
                                              const TensorMapShape *shape,
                                              TensorMap *map) {
  *map = {};
  for (int64_t i = 0; i < shape->rank; ++i)
    if (shape->dimensions[i].size < 1)
      return;
  const Driver &driver = *call->driver;
  if (call->status == 0 &&
      checkDriver(driver.encodeTensorMap(driver.self, shape, map)) != kSuccess)
    call->status = kLaunchFailed;
}

const Symbol *selvage::runtime::getSymbols() {
  static const Symbol symbols[] = {
      {"selvageLaunch", reinterpret_cast<void *>(selvageLaunch)},
      {"selvageEncodeTensorMap",
       reinterpret_cast<void *>(selvageEncodeTensorMap)},
      {"selvageParallel", reinterpret_cast<void *>(selvageParallel)},
      {"__extendhfsf2", reinterpret_cast<void *>(__extendhfsf2)},
      {"__truncsfhf2", reinterpret_cast<void *>(__truncsfhf2)},
      {"__truncdfhf2", reinterpret_cast<void *>(__truncdfhf2)},
      {"__truncsfbf2", reinterpret_cast<void *>(__truncsfbf2)},
      {"__truncdfbf2", reinterpret_cast<void *>(__truncdfbf2)},
      {nullptr, nullptr}};
  return symbols;
}
