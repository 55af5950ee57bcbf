//===- Gpu.cpp - What the compiler knows of each GPU ----------------------===//

#include "selvage/TargetInfo/Gpu.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace selvage;

static constexpr uint32_t kKiB = 1024;
static constexpr DeviceArch kArchs[] = {
    {"sm_75", "+ptx81", 64 * kKiB, 40, /*hasTensorCores=*/false}, // T4
    {"sm_80", "+ptx81", 163 * kKiB, 108},                         // A100
    {"sm_86", "+ptx81", 99 * kKiB, 82},                           // RTX 3090
    {"sm_87", "+ptx81", 163 * kKiB, 16},  // Jetson AGX Orin
    {"sm_89", "+ptx81", 99 * kKiB, 128},  // RTX 4090
    {"sm_90", "+ptx81", 227 * kKiB, 132}, // H100
    {"sm_90a", "+ptx81", 227 * kKiB, 132},
    {"sm_100", "+ptx87", 227 * kKiB, 148}, // B200
    {"sm_100a", "+ptx87", 227 * kKiB, 148},
    {"sm_103", "+ptx88", 227 * kKiB, 148}, // B300
    {"sm_110", "+ptx90", 227 * kKiB, 20},  // Jetson Thor
    {"sm_120", "+ptx87", 99 * kKiB, 170},  // RTX 5090
    {"sm_120a", "+ptx87", 99 * kKiB, 170},
    {"sm_121", "+ptx88", 99 * kKiB, 48}, // GB10
};

/// sm_80's cubin also serves sm_86 and sm_89. Later GPUs compile its PTX.
static constexpr StringRef kPortableCubins = "sm_80,sm_90";

int DeviceArch::getCapability() const {
  int capability = 0;
  to_integer(name.drop_front(strlen("sm_")).rtrim('a'), capability);
  return capability;
}

static Expected<DeviceArch> findOne(StringRef name) {
  SmallVector<StringRef> names;
  for (const DeviceArch &arch : kArchs) {
    if (arch.name == name)
      return arch;
    names.push_back(arch.name);
  }
  return createStringError("unknown architecture '" + name + "': expected '" +
                           kPortableArch + "', or any of " + join(names, ", "));
}

Expected<SmallVector<DeviceArch>> selvage::findDeviceArchs(StringRef list) {
  SmallVector<StringRef> names;
  (list == kPortableArch ? kPortableCubins : list).split(names, ',');
  for (StringRef name : names)
    if (Error error = findOne(name).takeError())
      return error;
  SmallVector<DeviceArch> archs;
  for (const DeviceArch &arch : reverse(kArchs))
    if (is_contained(names, arch.name))
      archs.push_back(arch);
  return archs;
}

Expected<DeviceArch> selvage::findDeviceArch(StringRef list) {
  Expected<SmallVector<DeviceArch>> archs = findDeviceArchs(list);
  if (!archs)
    return archs.takeError();
  if (archs->size() == 1)
    return archs->front();
  DeviceArch common = cantFail(findOne(archs->back().name.rtrim('a')));
  common.isOneGpu = archs->front().getCapability() == common.getCapability();
  common.smCount = archs->front().smCount;
  for (const DeviceArch &arch :
       list == kPortableArch ? ArrayRef(kArchs) : ArrayRef(*archs))
    if (arch.getCapability() >= common.getCapability())
      common.maxSharedBytes =
          std::min(common.maxSharedBytes, arch.maxSharedBytes);
  return common;
}

DeviceArch selvage::getDeviceArch(StringRef name) {
  return expectedToOptional(findDeviceArch(name))
      .value_or(cantFail(findDeviceArch(kDefaultArch)));
}
