//===- Device.h - From LLVM IR kernels to PTX and cubin ---------*- C++ -*-===//
//
//   kernels --optimize--> optimized IR --emitPtx--> PTX --assemble--> cubin
//                              `--lowerToISelInput--> what the emulator runs
//
// The CUDA toolkit is the folder that $CUDA_HOME names, or else the one that
// the build recorded. Only `assemble` and calls into libdevice need it.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_TARGET_DEVICE_H
#define SELVAGE_TARGET_DEVICE_H

#include "selvage/TargetInfo/Gpu.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace selvage {

/// What `ptxas -v` says of one kernel.
struct KernelResources {
  std::string name;
  unsigned registers = 0;
  unsigned stackBytes = 0;
  unsigned spillStoreBytes = 0;
  unsigned spillLoadBytes = 0;
  unsigned sharedBytes = 0;
};

struct Cubin {
  std::string bytes;
  std::vector<KernelResources> kernels;
};

/// Compiles for one architecture. Each thread needs an object of its own.
class DeviceTarget {
public:
  static llvm::Expected<DeviceTarget>
  create(llvm::StringRef archName = kDefaultArch);
  DeviceTarget(DeviceTarget &&) noexcept;
  ~DeviceTarget();

  const DeviceArch &getArch() const { return arch; }

  /// Sets the triple and data layout, links what `module` calls of libdevice,
  /// and optimizes. A multiply and an add that both carry `contract` become
  /// one `llvm.fma` here, and nothing is fused later. Division and square root
  /// round as IEEE says unless flagged `afn`, and denormals are kept.
  llvm::Error optimize(llvm::Module &module) const;

  /// The same module always gives the same text, which holds no line info.
  llvm::Expected<std::string> emitPtx(const llvm::Module &optimized) const;

  /// Runs the code generator's IR passes, which merge accesses, and
  /// stops before instruction selection. Line info stays.
  llvm::Error lowerToISelInput(llvm::Module &optimized) const;

  /// Runs ptxas, and again with more registers for the kernels that spill.
  llvm::Expected<Cubin> assemble(llvm::StringRef ptx,
                                 unsigned threads = 1) const;

private:
  DeviceTarget(DeviceArch arch, std::unique_ptr<llvm::TargetMachine> machine);

  DeviceArch arch;
  std::unique_ptr<llvm::TargetMachine> machine;
};

} // namespace selvage

#endif // SELVAGE_TARGET_DEVICE_H
