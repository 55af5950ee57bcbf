//===- Collectives.cpp - Barriers and shuffles ----------------------------===//
//
// Every thread that a collective names must reach the same instruction. The
// hardware forgives a thread that has exited; the emulator does not, since that
// is a guard in the wrong place. A mask may name lanes past the end of a block.
//
//===----------------------------------------------------------------------===//

#include "Launch.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

Fault::Note Launch::noteWhereabouts(const Thread &thread) const {
  std::string name = nameThread(thread.index);
  if (thread.state == Thread::Exited)
    return {locate(*kernel.function), name + " has exited"};
  std::string where = " waits at this barrier";
  if (thread.state == Thread::InWarp)
    where = formatv(" waits here, with the mask {0:x8}", thread.mask);
  return {locate(*thread.waitsAt->instruction), name + where};
}

void Launch::barrier(Thread &thread, const Site &site) {
  ++counters.barriers;
  thread.state = Thread::AtBarrier;
  thread.waitsAt = &site;
  yield(thread);
}

void Launch::release(Thread &thread, VectorClock &clock) {
  clock.join(thread.past.clock);
  clock.include({.epoch = thread.epoch, .agent = thread.index});
  thread.epoch = ++epoch;
}

void Launch::namedBarrier(Thread &thread, const Site &site, uint64_t number,
                          uint64_t count) {
  ++counters.barriers;
  thread.state = Thread::AtNamedBarrier;
  thread.waitsAt = &site;
  thread.waitsOn = number;
  auto waiters = to_vector(
      make_pointer_range(make_filter_range(threads, [&](const Thread &other) {
        return other.state == Thread::AtNamedBarrier &&
               other.waitsOn == number && other.waitsAt == &site;
      })));
  if (waiters.size() == count) {
    VectorClock all;
    for (Thread *waiter : waiters)
      release(*waiter, all);
    for (Thread *waiter : waiters) {
      waiter->past.clock = all;
      waiter->state = Thread::Ready;
    }
  }
  yield(thread);
}

void Launch::releaseBarrier() {
  const Thread &waiter = *find_if(threads, [](const Thread &thread) {
    return thread.state != Thread::Exited;
  });
  if (waiter.state == Thread::AtNamedBarrier)
    return stop(FaultKind::DivergentBarrier, waiter, *waiter.waitsAt,
                "divergent barrier: fewer threads reach it than it counts");
  VectorClock all;
  for (Thread &thread : threads) {
    if (thread.state != Thread::AtBarrier || thread.waitsAt != waiter.waitsAt)
      return stop(FaultKind::DivergentBarrier, waiter, *waiter.waitsAt,
                  "divergent barrier: not every thread of the block reaches it",
                  {noteWhereabouts(thread)});
    all.join(thread.past.clock);
  }
  ++epoch;
  for (Thread &thread : threads) {
    thread.state = Thread::Ready;
    thread.epoch = thread.past.barrierEpoch = epoch;
    thread.past.clock = all;
  }
}

static bool names(uint32_t mask, unsigned lane) {
  return ((mask >> lane) & 1) != 0;
}

/// A lane that the mask of `waiter` names, and that is not at its instruction.
static const Thread *findMissing(ArrayRef<Thread> warp, const Thread &waiter) {
  uint32_t mask = waiter.mask;
  // Lanes run in order, so the last is the likeliest to be missing.
  for (const Thread &other : reverse(warp))
    if (names(mask, other.getLane()) &&
        (other.state != Thread::InWarp || other.waitsAt != waiter.waitsAt ||
         other.mask != mask))
      return &other;
  return nullptr;
}

void Launch::syncLanes(Thread &thread, const Site &site, uint32_t mask,
                       void *scratch,
                       function_ref<void(MutableArrayRef<Thread>)> exchange) {
  thread.state = Thread::InWarp;
  thread.waitsAt = &site;
  thread.mask = mask;
  thread.scratch = scratch;
  MutableArrayRef<Thread> warp = getWarp(thread);
  if (!findMissing(warp, thread)) {
    exchange(warp);
    for (Thread &other : warp)
      if (names(mask, other.getLane()))
        other.state = Thread::Ready;
  }
  yield(thread);
}

void Launch::syncWholeWarp(
    Thread &thread, const Site &site, void *scratch,
    function_ref<void(MutableArrayRef<Thread>)> exchange) {
  if (size_t lanes = getWarp(thread).size(); lanes < kWarpSize)
    stop(FaultKind::BadMask, thread, site,
         formatv("a matrix instruction needs a whole warp, and this one has "
                 "{0} lanes",
                 lanes));
  if (!isStopped())
    syncLanes(thread, site, UINT32_MAX, scratch, exchange);
}

/// The lane to read, by PTX's rule. Nothing where it is out of range. Shuffling
/// down by 2 in segments of 8, lane 5 reads lane 7, and lane 6 is out of range.
static std::optional<int> findSource(int lane, ShuffleMode mode,
                                     const ShuffleOperands &operands) {
  int operand = static_cast<int>(operands.laneOrDelta % kWarpSize);
  int clamp = static_cast<int>(operands.bounds % kWarpSize);
  int segment = static_cast<int>((operands.bounds >> 8) % kWarpSize);
  int bound = (lane & segment) | (clamp & ~segment);
  if (mode == kUp)
    return lane - operand >= bound ? std::optional(lane - operand)
                                   : std::nullopt;
  int source = (lane & segment) | (operand & ~segment);
  if (mode != kIndexed)
    source = mode == kDown ? lane + operand : lane ^ operand;
  return source <= bound ? std::optional(source) : std::nullopt;
}

static void exchange(MutableArrayRef<Thread> warp, uint32_t mask,
                     ShuffleMode mode) {
  std::array<ShuffleScratch, kWarpSize> sent;
  for (const Thread &thread : warp)
    if (names(mask, thread.getLane()))
      sent[thread.getLane()] = thread.getScratch<ShuffleScratch>();

  for (Thread &thread : warp) {
    unsigned lane = thread.getLane();
    if (!names(mask, lane))
      continue;
    std::optional<int> inRange =
        findSource(static_cast<int>(lane), mode, sent[lane].bits);
    unsigned source = inRange.value_or(lane);
    bool isPresent = source < warp.size() && names(mask, source);
    auto &result = thread.getScratch<ShuffleScratch>();
    result.bits.mask = inRange ? 1 : 0;
    result.bits.value = isPresent ? sent[source].bits.value : 0;
    result.undefined.value =
        isPresent ? sent[source].undefined.value : UINT32_MAX;
    if (result.undefined.value != 0)
      thread.origins[thread.waitsAt->instruction] = {
          .position = source, .source = isPresent ? &warp[source] : nullptr};
  }
}

void Launch::shuffle(Thread &thread, const Site &site, ShuffleMode mode,
                     ShuffleScratch &scratch) {
  const ShuffleOperands &undefined = scratch.undefined;
  if ((undefined.mask | undefined.laneOrDelta | undefined.bounds) != 0) {
    unsigned operand = undefined.laneOrDelta != 0 ? 2 : 3;
    stopOnUndefined(
        thread, site,
        site.instruction->getOperand(undefined.mask != 0 ? 0 : operand),
        "used to steer a shuffle");
    return;
  }
  if (!names(scratch.bits.mask, thread.getLane())) {
    stop(FaultKind::BadMask, thread, site,
         formatv("bad shuffle mask {0:x8}: it leaves out lane {1}, which "
                 "executes it",
                 scratch.bits.mask, thread.getLane()));
    return;
  }
  ++counters.shuffles;
  uint32_t mask = scratch.bits.mask;
  syncLanes(thread, site, mask, &scratch,
            [&](MutableArrayRef<Thread> warp) { exchange(warp, mask, mode); });
}

void Launch::stopOnStuckLane(const Thread &thread) {
  const Thread &missing = *findMissing(getWarp(thread), thread);
  std::string problem = "a matrix instruction needs";
  if (findOperation(*thread.waitsAt->instruction)->kind == Meaning::Shuffle)
    problem = formatv("bad shuffle mask {0:x8}: it names", thread.mask);
  stop(FaultKind::BadMask, thread, *thread.waitsAt,
       formatv("{0} lane {1}, which does not take part", problem,
               missing.getLane()),
       {noteWhereabouts(missing)});
}

void hooks::barrier(Thread *thread, const Site *site) {
  if (!thread->launch->isStopped())
    thread->launch->barrier(*thread, *site);
}

void commands::namedBarrier(Thread &thread, const Site &site,
                            ArrayRef<uint64_t> operands) {
  thread.launch->namedBarrier(thread, site, operands[0], operands[1]);
}

void hooks::shuffle(Thread *thread, const Site *site, uint64_t mode,
                    ShuffleScratch *scratch) {
  if (!thread->launch->isStopped())
    thread->launch->shuffle(*thread, *site, static_cast<ShuffleMode>(mode),
                            *scratch);
}
