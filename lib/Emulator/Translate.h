//===- Translate.h - From a device kernel to a host function ----*- C++ -*-===//

#ifndef SELVAGE_LIB_EMULATOR_TRANSLATE_H
#define SELVAGE_LIB_EMULATOR_TRANSLATE_H

#include "Kernel.h"

namespace selvage::emulator {

/// Adds to `host` a function of type `Kernel::Entry`, with the kernel's name,
/// that runs one thread. Fills the kernel's sites and operations. The fault
/// names what is not emulated.
std::optional<Fault> translate(Kernel &kernel, llvm::Module &host);

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_TRANSLATE_H
