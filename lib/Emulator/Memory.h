//===- Memory.h - Buffers, and the addresses that kernels see ---*- C++ -*-===//
//
// A kernel's pointer carries, in its top 16 bits, the number of the buffer that
// it was derived from. An overrun is therefore caught even where it lands in a
// neighbour. The low bits are the host's address, so alignment is unchanged.
//
// Buffer 2 has the tag 3. At the host address 0x7f0000001000, a kernel sees it
// as 0x00037f0000001000.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EMULATOR_MEMORY_H
#define SELVAGE_LIB_EMULATOR_MEMORY_H

#include "AccessHistory.h"
#include "selvage/Emulator/Emulator.h"

#include <list>

namespace selvage::emulator {

struct Site;

enum class Space : uint8_t { Global, Shared, Local };

inline constexpr unsigned kTagShift = 48;
inline constexpr uint64_t kAddressMask = (uint64_t{1} << kTagShift) - 1;

/// Tag 0 is left for pointers that come from no buffer.
inline uint64_t tagAddress(size_t bufferIndex, const void *address) {
  return ((bufferIndex + 1) << kTagShift) |
         reinterpret_cast<uintptr_t>(address);
}

/// Zeroed bytes on a 256-byte boundary. Untouched pages cost no memory.
class Storage {
public:
  Storage() = default;
  /// `data` is null if the host has too little memory.
  explicit Storage(size_t bytes);
  uint8_t *data() const;

private:
  struct Free {
    void operator()(void *block) const;
  };
  std::unique_ptr<void, Free> block;
};

struct Buffer {
  /// The caller's bytes.
  static Buffer borrow(std::string name, void *data, size_t bytes,
                       BufferState state);
  /// Uninitialized bytes of its own, with one copy for each of `copies`.
  static Buffer allocate(std::string name, Space space, size_t bytes,
                         size_t copies = 1);

  bool contains(const void *address, size_t length) const;
  /// Sets the validity of a range of bytes.
  void setWritten(size_t offset, size_t length, bool isWritten) const;

  std::string name;
  Space space = Space::Global;
  uint8_t *data = nullptr;
  size_t bytes = 0;
  bool isReadOnly = false;
  /// Part of a workspace, which is a buffer too.
  bool isTemporary = false;
  /// A set bit for each bit of `data` that holds a value. Null if all do.
  Storage validity;
  Storage owned;
  AccessHistory history;
  /// For each byte, the asynchronous copy that may still write it, the
  /// mbarrier that it holds, or null. Empty before the first of those.
  std::vector<const Site *> arrivals;
  /// For each 16 bytes, how many `wgmma` in flight may still read them. Empty
  /// before the first.
  std::vector<uint16_t> pins;
};

/// The buffers that outlive a launch.
class GlobalMemory {
public:
  Buffer &add(Buffer buffer);
  void remove(const void *data);
  void declareTemporary(void *data, size_t bytes);

  /// The buffer that a pointer to `length` bytes at `address` refers to.
  Buffer *find(const void *address, size_t length = 0);

private:
  std::list<Buffer> buffers;
};

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_MEMORY_H
