//===- Memory.cpp - Buffers, and the addresses that kernels see -----------===//

#include "Memory.h"

#include "llvm/Support/Alignment.h"

#include <cstdlib>
#include <cstring>

using namespace selvage::emulator;

static constexpr size_t kStorageAlignment = 256;

Storage::Storage(size_t bytes)
    : block(bytes <= kAddressMask ? std::calloc(bytes + kStorageAlignment, 1)
                                  : nullptr) {}

void Storage::Free::operator()(void *block) const { std::free(block); }

uint8_t *Storage::data() const {
  auto *start = static_cast<uint8_t *>(block.get());
  return start +
         llvm::offsetToAlignedAddr(start, llvm::Align(kStorageAlignment));
}

Buffer Buffer::borrow(std::string name, void *data, size_t bytes,
                      BufferState state) {
  Buffer buffer;
  buffer.name = std::move(name);
  buffer.data = static_cast<uint8_t *>(data);
  buffer.bytes = bytes;
  buffer.isReadOnly = state == BufferState::ReadOnly;
  if (state == BufferState::Uninitialized)
    buffer.validity = Storage(bytes);
  return buffer;
}

Buffer Buffer::allocate(std::string name, Space space, size_t bytes,
                        size_t copies) {
  Buffer buffer;
  buffer.name = std::move(name);
  buffer.space = space;
  buffer.owned = Storage(bytes * copies);
  buffer.validity = Storage(bytes * copies);
  buffer.data = buffer.validity.data() ? buffer.owned.data() : nullptr;
  buffer.bytes = bytes;
  return buffer;
}

bool Buffer::contains(const void *address, size_t length) const {
  uintptr_t offset =
      reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(data);
  return offset <= bytes && length <= bytes - offset;
}

void Buffer::setWritten(size_t offset, size_t length, bool isWritten) const {
  if (uint8_t *bits = validity.data())
    std::memset(bits + offset, isWritten ? UINT8_MAX : 0, length);
}

Buffer &GlobalMemory::add(Buffer buffer) {
  return buffers.emplace_back(std::move(buffer));
}

void GlobalMemory::remove(const void *data) {
  // Removing a workspace also removes the temporaries inside it.
  for (const Buffer &buffer : buffers)
    if (buffer.data == data && !buffer.isTemporary)
      buffers.remove_if([&](const Buffer &part) {
        return part.isTemporary && buffer.contains(part.data, part.bytes);
      });
  buffers.remove_if([&](const Buffer &buffer) { return buffer.data == data; });
}

void GlobalMemory::declareTemporary(void *data, size_t bytes) {
  Buffer temporary =
      Buffer::borrow("a temporary", data, bytes, BufferState::Uninitialized);
  temporary.isTemporary = true;
  // What an earlier call kept in these bytes is gone.
  buffers.remove_if([&](const Buffer &old) {
    return old.isTemporary && old.data < temporary.data + bytes &&
           temporary.data < old.data + old.bytes;
  });
  add(std::move(temporary));
}

Buffer *GlobalMemory::find(const void *address, size_t length) {
  // Read-only arguments may overlap, and one buffer may end where another
  // starts.
  auto rank = [&](const Buffer &buffer) {
    return std::tuple(buffer.data == address, buffer.isTemporary,
                      buffer.data + buffer.bytes);
  };
  Buffer *best = nullptr;
  for (Buffer &buffer : buffers)
    if (buffer.contains(address, length) &&
        (!best || rank(*best) <= rank(buffer)))
      best = &buffer;
  return best;
}
