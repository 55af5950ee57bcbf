//===- DeviceCode.cpp - The kernels, as a GPU gets them -------------------===//

#include "selvage/Target/DeviceCode.h"

#include "llvm/IR/DebugInfo.h"

using namespace llvm;
using namespace selvage;

Expected<DeviceCode> selvage::compileDevice(Module &kernels, StringRef arch,
                                            EmitKind kind) {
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
