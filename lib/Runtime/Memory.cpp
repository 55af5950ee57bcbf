//===- Memory.cpp - What the launcher keeps from call to call -------------===//

#include "Memory.h"

#include "LastError.h"
#include "MemoryPlan.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <pthread.h>
#include <utility>

using namespace selvage::runtime;

/// CUDA's name for a stream that is another one in each thread.
constexpr uintptr_t kPerThreadStream = 2;

namespace {
/// Of a list that only grows. Its values follow it in memory.
struct Entry {
  Entry *next;
  uint64_t context;
  uintptr_t stream;

  void **getValues() { return reinterpret_cast<void **>(this + 1); }
};
} // namespace

struct selvage::runtime::Memory {
  /// Held while a list grows.
  pthread_mutex_t mutex;
  std::atomic<Entry *> constants, words;
  /// Nobody waits for the plan, so a `fork` at any moment leaves no one stuck.
  std::atomic<bool> isPlanInUse;
  bool hasPlan;

  /// The bytes of the last plan, and then its offsets.
  int64_t *getPlan() { return reinterpret_cast<int64_t *>(this + 1); }
};

/// Null if the allocation fails.
static Memory *getMemory(const Function &function) {
  std::atomic_ref<Memory *> shared(function.memory);
  Memory *memory = shared.load();
  if (memory)
    return memory;
  auto *fresh = static_cast<Memory *>(std::calloc(
      1, sizeof(Memory) + 2 * function.temporaryCount * sizeof(int64_t)));
  if (!fresh || shared.compare_exchange_strong(memory, fresh))
    return fresh;
  std::free(fresh);
  return memory;
}

void selvage::runtime::findOffsets(const Function &function,
                                   const int64_t *bytes, int64_t *offsets,
                                   int64_t *scratch) {
  Memory *memory = getMemory(function);
  if (!memory || memory->isPlanInUse.exchange(true))
    return planMemory(function, bytes, offsets, scratch);
  int64_t count = function.temporaryCount, *plan = memory->getPlan();
  if (!memory->hasPlan || !std::equal(bytes, bytes + count, plan)) {
    std::copy_n(bytes, count, plan);
    planMemory(function, bytes, plan + count, scratch);
    memory->hasPlan = true;
  }
  std::copy_n(plan + count, count, offsets);
  memory->isPlanInUse = false;
}

/// The `count` values that `list` has for `stream` in the current context.
/// `fill` makes them, once.
template <typename Fill>
static Status findValues(const Function &function,
                         std::atomic<Entry *> Memory::*list, uintptr_t stream,
                         int64_t count, void **&values, Fill fill) {
  uint64_t context = 0;
  const Driver &driver = *function.driver;
  if (Status status = checkDriver(driver.getContext(driver.self, &context)))
    return status;
  Memory *memory = getMemory(function);
  if (!memory)
    return fail(kDriverError, "out of memory");
  auto find = [&] {
    Entry *entry = memory->*list;
    while (entry && (entry->context != context || entry->stream != stream))
      entry = entry->next;
    return (values = entry ? entry->getValues() : nullptr);
  };
  if (find())
    return kSuccess;
  Status status = kSuccess;
  pthread_mutex_lock(&memory->mutex);
  if (!find()) {
    auto *entry = static_cast<Entry *>(
        std::malloc(sizeof(Entry) + count * sizeof(void *)));
    status = entry ? checkDriver(fill(entry->getValues()))
                   : fail(kDriverError, "out of memory");
    if (status == kSuccess) {
      *entry = {memory->*list, context, stream};
      memory->*list = entry;
      values = entry->getValues();
    } else {
      std::free(entry);
    }
  }
  pthread_mutex_unlock(&memory->mutex);
  return status;
}

Status selvage::runtime::findDeviceConstants(const Function &function,
                                             void *const *&addresses) {
  const Driver &driver = *function.driver;
  void **values = nullptr;
  Status status =
      findValues(function, &Memory::constants, 0, function.constantCount,
                 values, [&](void **fresh) {
                   return driver.upload(driver.self, function.constants,
                                        function.constantCount, fresh);
                 });
  addresses = values;
  return status;
}

Status selvage::runtime::findStatusWord(const Function &function, void *stream,
                                        int32_t *&word) {
  const Driver &driver = *function.driver;
  auto name = reinterpret_cast<uintptr_t>(stream);
  void **values = nullptr;
  Status status = findValues(function, &Memory::words,
                             name == kPerThreadStream ? pthread_self() : name,
                             1, values, [&](void **fresh) {
                               const char *error =
                                   driver.allocateWord(driver.self, &word);
                               *fresh = word;
                               return error;
                             });
  if (status == kSuccess)
    word = static_cast<int32_t *>(*values);
  return status;
}

void selvage::runtime::selvageForget(const Function *function) {
  Memory *memory = std::exchange(function->memory, nullptr);
  if (!memory)
    return;
  for (Entry *entry : {memory->constants.load(), memory->words.load()})
    while (entry)
      std::free(std::exchange(entry, entry->next));
  std::free(memory);
}
