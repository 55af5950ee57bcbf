//===- Fault.h - Why the emulator stopped -----------------------*- C++ -*-===//

#ifndef SELVAGE_EMULATOR_FAULT_H
#define SELVAGE_EMULATOR_FAULT_H

#include <cstdint>
#include <string>
#include <vector>

namespace selvage::emulator {

enum class FaultKind : uint8_t {
  OutOfBounds,
  Misaligned,
  ReadOnly,
  Uninitialized,
  Race,
  DivergentBarrier,
  /// An mbarrier is misused, or is waited for forever.
  BadMbarrier,
  /// A descriptor or a tensor map that the hardware does not take.
  BadDescriptor,
  BadMask,
  AbsentLane,
  LaunchLimit,
  Trap,
  /// The kernel does not compile, or holds something that is not emulated.
  Unsupported,
};

/// `file` is empty where there is no line info.
struct SourceLocation {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
};

struct Fault {
  struct Note {
    SourceLocation location;
    std::string message;
  };

  FaultKind kind;
  SourceLocation location;
  /// One line, which names the kernel, block and thread.
  std::string message;
  /// The other half of a race, or the origin of an undefined value.
  std::vector<Note> notes = {};

  /// `FILE:LINE:COL: error: MESSAGE`, then a line for each note. The last line
  /// has no newline.
  std::string str() const;
};

} // namespace selvage::emulator

#endif // SELVAGE_EMULATOR_FAULT_H
