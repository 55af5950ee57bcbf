//===- DeviceCode.cpp - The kernels, as a GPU gets them -------------------===//

#include "selvage/Target/DeviceCode.h"

#include "llvm/IR/DebugInfo.h"

using namespace llvm;
using namespace selvage;

Expected<DeviceCode> selvage::compileDevice(Module &kernels, StringRef arch,
                                            EmitKind kind) {
  if (kernels.getFunction("llvm.nvvm.wgmma.fence.sync.aligned"))
    arch = kWarpGroupArch;
  Expected<DeviceTarget> target = DeviceTarget::create(arch);
  if (!target)
    return target.takeError();
  StripDebugInfo(kernels);
  if (Error error = target->optimize(kernels))
    return error;
  DeviceCode code;
  if (kind == EmitKind::LLVM)
    return code;
  if (Error error = target->emitPtx(kernels).moveInto(code.ptx))
    return error;
  if (kind == EmitKind::Ptx)
    return code;
  if (Error error = target->assemble(code.ptx).moveInto(code.cubin))
    return error;
  return code;
}

bool selvage::needsWarpGroups(StringRef ptx) {
  return ptx.contains((".target " + kWarpGroupArch).str());
}

static GroupCode::Binary makeBinary(const DeviceArch &arch,
                                    int64_t lastCapability, StringRef bytes) {
  int64_t first = arch.getCapability();
  return {first, arch.isExact() ? first : lastCapability, bytes.str()};
}

Expected<std::vector<GroupCode::Binary>>
selvage::makeBinaries(StringRef ptx, StringRef list, bool skipsWarpGroupArch) {
  if (needsWarpGroups(ptx))
    list = kWarpGroupArch;
  Expected<SmallVector<DeviceArch>> archs = findDeviceArchs(list);
  if (!archs)
    return archs.takeError();
  std::vector<GroupCode::Binary> binaries;
  for (const DeviceArch &arch : *archs) {
    if (skipsWarpGroupArch && arch.hasWarpGroups())
      continue;
    Expected<DeviceTarget> target = DeviceTarget::create(arch.name);
    Expected<Cubin> cubin = target ? target->assemble(ptx) : target.takeError();
    if (!cubin)
      return cubin.takeError();
    // A cubin runs on the later GPUs of its major version.
    binaries.push_back(
        makeBinary(arch, arch.getCapability() / 10 * 10 + 9, cubin->bytes));
  }
  binaries.push_back(makeBinary(getDeviceArch(list), INT64_MAX, ptx));
  return binaries;
}
