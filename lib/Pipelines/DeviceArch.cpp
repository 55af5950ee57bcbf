//===- DeviceArch.cpp - The GPU that device code is made for --------------===//

#include "selvage/Pipelines/DeviceArch.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace selvage;

static constexpr uint32_t kKiB = 1024;
static constexpr DeviceArch kArchs[] = {
    {"sm_75", "+ptx81", 64 * kKiB},    {"sm_80", "+ptx81", 163 * kKiB},
    {"sm_86", "+ptx81", 99 * kKiB},    {"sm_87", "+ptx81", 163 * kKiB},
    {"sm_89", "+ptx81", 99 * kKiB},    {"sm_90", "+ptx81", 227 * kKiB},
    {"sm_90a", "+ptx81", 227 * kKiB},  {"sm_100", "+ptx87", 227 * kKiB},
    {"sm_100a", "+ptx87", 227 * kKiB}, {"sm_103", "+ptx88", 227 * kKiB},
    {"sm_110", "+ptx90", 227 * kKiB},  {"sm_120", "+ptx87", 99 * kKiB},
    {"sm_120a", "+ptx87", 99 * kKiB},  {"sm_121", "+ptx88", 99 * kKiB},
};

Expected<DeviceArch> selvage::findDeviceArch(StringRef name) {
  SmallVector<StringRef> names;
  for (const DeviceArch &arch : kArchs) {
    if (arch.name == name)
      return arch;
    names.push_back(arch.name);
  }
  return createStringError("unknown architecture '" + name +
                           "': expected one of " + join(names, ", "));
}

DeviceArch selvage::getDeviceArch(StringRef name) {
  return expectedToOptional(findDeviceArch(name))
      .value_or(cantFail(findDeviceArch(kDefaultArch)));
}
