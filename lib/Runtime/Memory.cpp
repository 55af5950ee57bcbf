//===- Memory.cpp - What the launcher keeps from call to call -------------===//

#include "Memory.h"

#include "LastError.h"
#include "MemoryPlan.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>
#include <pthread.h>
#include <span>
#include <utility>

using namespace selvage::runtime;

/// CUDA's names for the null stream, and for one that each thread has.
constexpr uintptr_t kLegacyStream = 1;
constexpr uintptr_t kPerThreadStream = 2;

/// A key that is unique to this thread, and is no stream's handle. A
/// `pthread_t` can be reused, so a later thread would inherit an unreported
/// failure.
static uintptr_t getThreadName() {
  static std::atomic<uintptr_t> last;
  static thread_local uintptr_t name;
  if (name == 0)
    name = --last;
  return name;
}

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
  std::atomic<Entry *> contexts, streams;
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

static Status makePlan(const Function &function, const int64_t *bytes,
                       int64_t *offsets, int64_t *scratch) {
  planMemory(function, bytes, offsets, scratch);
  return isPlanSound(function, bytes, offsets, scratch)
             ? kSuccess
             : fail(kFailedPrecondition,
                    "the memory plan would overwrite a live temporary");
}

Status selvage::runtime::findOffsets(const Function &function,
                                     const int64_t *bytes, int64_t *offsets,
                                     int64_t *scratch) {
  Memory *memory = getMemory(function);
  if (!memory || memory->isPlanInUse.exchange(true))
    return makePlan(function, bytes, offsets, scratch);
  int64_t count = function.temporaryCount, *plan = memory->getPlan();
  Status status = kSuccess;
  if (!memory->hasPlan || !std::equal(bytes, bytes + count, plan)) {
    std::copy_n(bytes, count, plan);
    status = makePlan(function, bytes, plan + count, scratch);
    memory->hasPlan = status == kSuccess;
  }
  std::copy_n(plan + count, count, offsets);
  memory->isPlanInUse = false;
  return status;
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

Status selvage::runtime::prepareContext(const Function &function,
                                        void *const *&addresses) {
  const Driver &driver = *function.driver;
  auto load = [&](void **fresh) -> const char * {
    for (const Step &step : std::span(function.steps, function.stepCount)) {
      bool runs = true;
      const char *error = step.code->isForDevice(&driver, runs);
      if (!error && runs && driver.load && step.code->image)
        error = driver.load(driver.self, step.code->image);
      if (error)
        return error;
    }
    if (function.constantCount == 0)
      return nullptr;
    return driver.upload(driver.self, function.constants,
                         function.constantCount, fresh);
  };
  void **values = nullptr;
  Status status = findValues(function, &Memory::contexts, 0,
                             function.constantCount, values, load);
  addresses = values;
  return status;
}

Status selvage::runtime::findStreamState(const Function &function, void *stream,
                                         StreamState *&state) {
  const Driver &driver = *function.driver;
  auto name = reinterpret_cast<uintptr_t>(stream);
  if (name == kLegacyStream)
    name = 0;
  else if (name == kPerThreadStream)
    name = getThreadName();
  void **values = nullptr;
  Status status = findValues(
      function, &Memory::streams, name, sizeof(StreamState) / sizeof(void *),
      values, [&](void **fresh) {
        return driver.allocateWord(driver.self,
                                   &(new (fresh) StreamState{})->word);
      });
  state = reinterpret_cast<StreamState *>(values);
  return status;
}

void selvage::runtime::selvageForget(const Function *function) {
  Memory *memory = std::exchange(function->memory, nullptr);
  if (!memory)
    return;
  for (Entry *entry : {memory->contexts.load(), memory->streams.load()})
    while (entry)
      std::free(std::exchange(entry, entry->next));
  std::free(memory);
}
