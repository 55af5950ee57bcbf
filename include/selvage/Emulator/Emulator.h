//===- Emulator.h - A checking GPU on the host ------------------*- C++ -*-===//
//
// Runs kernels with CUDA's thread, warp and barrier semantics, behind the same
// driver table as a real device, and stops at the first thing that a GPU would
// get wrong or leave to chance. Device memory is host memory that was declared
// with `addBuffer` or came from the driver's `allocate`.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_EMULATOR_EMULATOR_H
#define SELVAGE_EMULATOR_EMULATOR_H

#include "selvage/Emulator/Counters.h"
#include "selvage/Emulator/Fault.h"
#include "selvage/Runtime/Driver.h"
#include "selvage/Target/Device.h"

#include <memory>
#include <optional>

namespace selvage::emulator {

enum class BufferState : uint8_t {
  ReadOnly,
  /// Holds values, and may be written.
  Initialized,
  /// Must be written before what is read from it is used.
  Uninitialized,
};

struct EmulatorOptions {
  llvm::StringRef arch = kDefaultArch;
  /// Whether to count accesses, sectors and bank conflicts, which takes time.
  bool countTraffic = true;
};

/// Emulators share nothing, but each serves one thread at a time.
class Emulator {
public:
  /// `kernels` is a module that `DeviceTarget::optimize` has not yet seen: each
  /// kernel is optimized, lowered and compiled when it is first launched. The
  /// module must outlive the emulator.
  static llvm::Expected<std::unique_ptr<Emulator>>
  create(const llvm::Module &kernels, const EmulatorOptions &options = {});
  ~Emulator();

  /// Makes exactly these bytes device memory, at the same address. They stay
  /// the caller's. Messages show `name` as it is, for example "argument 0".
  void addBuffer(llvm::StringRef name, void *data, size_t bytes,
                 BufferState state);
  /// Forgets every buffer that starts at `data`.
  void removeBuffer(const void *data);

  /// The offset of the first byte that was never written, in the buffer that
  /// starts at `data`.
  std::optional<size_t> findUninitialized(const void *data) const;

  /// Launches run at once. A call that fails returns `Fault::str`. Handles and
  /// addresses from this table die with the emulator.
  const runtime::Driver &getDriver() const;

  /// The first fault since the last call, if there was one.
  std::optional<Fault> takeFault();

  Counters getCounters() const;

private:
  struct Device;
  explicit Emulator(std::unique_ptr<Device> device);

  std::unique_ptr<Device> device;
};

} // namespace selvage::emulator

#endif // SELVAGE_EMULATOR_EMULATOR_H
