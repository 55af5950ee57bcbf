//===- Processor.h - The kind of machine that code is for -------*- C++ -*-===//

#ifndef SELVAGE_TARGETINFO_PROCESSOR_H
#define SELVAGE_TARGETINFO_PROCESSOR_H

#include <cstdint>

namespace selvage {

enum class Processor : uint8_t { Gpu, Cpu };

} // namespace selvage

#endif // SELVAGE_TARGETINFO_PROCESSOR_H
