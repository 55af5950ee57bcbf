//===- Launch.cpp - One run of a kernel -----------------------------------===//

#include "Launch.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>

#include "selvage/TargetInfo/Gpu.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;
namespace context = boost::context;

using Extents = std::array<uint32_t, 3>;
static constexpr Extents kMaxGrid = {INT32_MAX, UINT16_MAX, UINT16_MAX};
static constexpr Extents kMaxBlock = {kMaxThreads, kMaxThreads,
                                      kMaxThreadsAlongZ};
static constexpr uint64_t kMaxParameterBytes = 32764;
/// A thread yields after this many loop iterations. That keeps the lanes of a
/// warp close together, and so bounds what Traffic must buffer.
static constexpr unsigned kIterationsPerTurn = 1024;

static uint64_t getVolume(ArrayRef<uint32_t> extents) {
  return uint64_t{extents[0]} * extents[1] * extents[2];
}

static Extents delinearize(uint64_t index, ArrayRef<uint32_t> extents) {
  Extents ids;
  for (auto [id, extent] : zip_equal(ids, extents)) {
    id = index % extent;
    index /= extent;
  }
  return ids;
}

static std::string str(ArrayRef<uint32_t> ids) {
  return formatv("({0}, {1}, {2})", ids[0], ids[1], ids[2]);
}

Launch::Launch(const Kernel &kernel, const runtime::LaunchShape &shape,
               Counters &counters, bool countTraffic)
    : kernel(kernel), shape(shape), counters(counters),
      stacks(kernel.stackBytes, /*next_size=*/1, /*max_size=*/kWarpSize) {
  if (countTraffic)
    traffic.emplace(counters);
}

std::string Launch::nameThread(uint32_t index) const {
  return "thread " + str(delinearize(index, shape.block));
}

std::string Launch::nameAgent(uint32_t agent) const {
  if (agent < threads.size())
    return nameThread(agent);
  if (size_t warp = agent - threads.size(); warp < products.size())
    return "the tensor cores of warp " + std::to_string(warp);
  return "the TMA unit";
}

std::string Launch::nameBlock(uint64_t index) const {
  return "block " + str(delinearize(index, shape.grid));
}

void Launch::stop(FaultKind kind, const Thread &thread, const Site &site,
                  const Twine &message, std::vector<Fault::Note> notes) {
  if (!fault)
    fault = {kind, locate(*site.instruction),
             (message + ", in " + nameThread(thread.index) + " of " +
              nameBlock(block) + " of kernel '" + kernel.function->getName() +
              "'")
                 .str(),
             std::move(notes)};
}

//===----------------------------------------------------------------------===//
// Limits
//===----------------------------------------------------------------------===//

/// The extents in an attribute such as "nvvm.maxntid"="32,4".
static std::optional<Extents> readExtents(const Function &function,
                                          StringRef name) {
  if (!function.hasFnAttribute(name))
    return std::nullopt;
  Extents extents = {1, 1, 1};
  StringRef text = function.getFnAttribute(name).getValueAsString();
  for (uint32_t &extent : extents) {
    to_integer(text.split(',').first, extent);
    text = text.split(',').second;
  }
  return extents;
}

static uint64_t sumBytes(const Kernel &kernel, Space space) {
  uint64_t bytes = 0;
  for (const Variable &variable : kernel.variables)
    if (variable.space == space)
      bytes += variable.bytes.value_or(0);
  return bytes;
}

std::optional<std::string>
Launch::findExceededLimit(const DeviceArch &arch) const {
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (shape.grid[axis] == 0 || shape.grid[axis] > kMaxGrid[axis])
      return "the grid " + str(shape.grid) + " must be from (1, 1, 1) to " +
             str(kMaxGrid);
    if (shape.block[axis] == 0 || shape.block[axis] > kMaxBlock[axis])
      return "the block " + str(shape.block) + " must be from (1, 1, 1) to " +
             str(kMaxBlock);
  }
  std::optional<Extents> required =
      readExtents(*kernel.function, "nvvm.reqntid");
  if (required && !equal(*required, shape.block))
    return "the block " + str(shape.block) + " must be " + str(*required);

  uint64_t maxThreads = kMaxThreads;
  if (std::optional<Extents> bound =
          readExtents(*kernel.function, "nvvm.maxntid"))
    maxThreads = std::min(maxThreads, getVolume(*bound));
  uint64_t staticShared = sumBytes(kernel, Space::Shared);
  const std::tuple<uint64_t, uint64_t, StringRef> limits[] = {
      {getVolume(shape.block), maxThreads, "threads in a block"},
      {staticShared, kMaxStaticSharedBytes, "bytes of static shared memory"},
      {staticShared + shape.dynamicSharedBytes, arch.maxSharedBytes,
       "bytes of shared memory"},
      {sumBytes(kernel, Space::Local), kMaxLocalBytes, "bytes of local memory"},
      {kernel.parameterBytes, kMaxParameterBytes, "bytes of parameters"},
  };
  for (auto [used, limit, what] : limits)
    if (used > limit)
      return formatv("{0} {1} exceed the limit of {2}", used, what, limit);
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// Scheduling
//===----------------------------------------------------------------------===//

void Launch::bindMemory(void **arguments) {
  for (const Variable &variable : kernel.variables)
    buffers.push_back(&variables.emplace_back(
        Buffer::allocate(variable.name, variable.space,
                         variable.bytes.value_or(shape.dynamicSharedBytes),
                         variable.space == Space::Local ? threads.size() : 1)));
  append_range(buffers, kernel.globals);

  parameters.resize(kernel.parameterBytes);
  for (auto [i, place] : enumerate(kernel.parameters)) {
    std::memcpy(&parameters[place.offset], arguments[i], place.bytes);
    const Argument &argument = *kernel.function->getArg(i);
    if (!argument.getType()->isPointerTy() || argument.hasByValAttr())
      continue;
    const void *address = *static_cast<void **>(arguments[i]);
    if (Buffer *buffer = memory->find(address)) {
      uint64_t tagged = tagAddress(buffers.size(), address);
      std::memcpy(&parameters[place.offset], &tagged, sizeof(tagged));
      buffers.push_back(buffer);
    }
  }
}

void Launch::yield(Thread &thread) {
  thread.iterations = 0;
  thread.other = std::move(thread.other).resume();
}

void Launch::resume(Thread &thread) {
  // A fiber is made late, so that threads that never wait share one stack.
  if (!thread.other)
    thread.other = context::fiber(
        std::allocator_arg, stacks,
        [this, &thread](context::fiber &&scheduler) {
          thread.other = std::move(scheduler);
          kernel.entry(&thread, thread.registers.data(), parameters.data());
          thread.state = Thread::Exited;
          return std::move(thread.other);
        });
  thread.other = std::move(thread.other).resume();
}

MutableArrayRef<Thread> Launch::getWarp(const Thread &thread) {
  return MutableArrayRef(threads)
      .drop_front(thread.index - thread.getLane())
      .take_front(kWarpSize);
}

/// Runs until every lane has exited or waits.
void Launch::runWarp(MutableArrayRef<Thread> warp) {
  for (bool ran = true; ran && !fault;) {
    ran = false;
    for (Thread &thread : warp) {
      if (thread.state != Thread::Ready || fault)
        continue;
      resume(thread);
      ran = true;
    }
    if (traffic && (!ran || traffic->isFull()))
      traffic->flush();
  }
}

void Launch::runBlock() {
  for (Buffer &variable : variables) {
    size_t copies = variable.space == Space::Local ? threads.size() : 1;
    variable.setWritten(0, variable.bytes * copies, /*isWritten=*/false);
    variable.history.clear();
    variable.arrivals.clear();
    variable.pins.clear();
  }
  mbarriers.clear();
  products.assign(divideCeil(threads.size(), kWarpSize), {});
  agentCount = threads.size() + products.size();
  epoch = 1;
  Extents blockId = delinearize(block, shape.grid);
  for (Thread &thread : threads) {
    copy(blockId, &thread.registers[kBlockId]);
    thread.state = Thread::Ready;
    thread.iterations = 0;
    thread.origins.clear();
    thread.copies.clear();
    thread.fences.clear();
    thread.epoch = epoch;
    thread.past.thread = thread.index;
    thread.past.threadCount = threads.size();
    thread.past.barrierEpoch = epoch;
    thread.past.clock.epochs.assign(kernel.needsVectorClocks ? agentCount : 0,
                                    0);
  }

  auto findIn = [&](Thread::State state) -> const Thread * {
    auto found =
        find_if(threads, [&](const Thread &it) { return it.state == state; });
    return found == threads.end() ? nullptr : &*found;
  };
  while (!fault) {
    for (size_t first = 0; first < threads.size(); first += kWarpSize)
      runWarp(getWarp(threads[first]));
    if (fault || findIn(Thread::Ready))
      continue;
    if (const Thread *waiter = findIn(Thread::AtMbarrier))
      stopOnDeadlock(*waiter);
    else if (const Thread *lane = findIn(Thread::InWarp))
      stopOnStuckLane(*lane);
    else if (findIn(Thread::AtBarrier) || findIn(Thread::AtNamedBarrier))
      releaseBarrier();
    else
      break;
  }
  checkWarpGroups();
  if (traffic)
    traffic->finishBlock();
}

std::optional<Fault> Launch::run(const DeviceArch &arch, GlobalMemory &global,
                                 void **arguments) {
  if (std::optional<std::string> limit = findExceededLimit(arch))
    return Fault{FaultKind::LaunchLimit, locate(*kernel.function),
                 ("launch beyond the device's limits: " + *limit +
                  ", in kernel '" + kernel.function->getName() + "'")
                     .str()};

  threads.resize(getVolume(shape.block));
  for (auto [index, thread] : enumerate(threads)) {
    thread.launch = this;
    thread.index = index;
    copy(delinearize(index, shape.block), &thread.registers[kThreadId]);
    copy(shape.block, &thread.registers[kBlockSize]);
    copy(shape.grid, &thread.registers[kGridSize]);
    thread.registers[kLaneId] = thread.getLane();
    thread.registers[kWarpSizeRegister] = kWarpSize;
  }
  memory = &global;
  bindMemory(arguments);

  ++counters.launches;
  for (block = 0; block < getVolume(shape.grid) && !fault; ++block) {
    runBlock();
    counters.threads += threads.size();
  }
  for (Thread &thread : threads)
    if (thread.other)
      resume(thread);
  // The end of a launch orders all that it did before whatever follows.
  for (Buffer *buffer : buffers)
    buffer->history.clear();
  return fault;
}

uint64_t hooks::iterate(Thread *thread) {
  if (thread->launch->isStopped())
    return 0;
  if (++thread->iterations == kIterationsPerTurn)
    Launch::yield(*thread);
  return 1;
}

void hooks::command(Thread *thread, const Site *site,
                    const Operation *operation, const uint64_t *operands,
                    uint64_t count, uint64_t undefined) {
  if (thread->launch->isStopped())
    return;
  if (undefined != 0)
    thread->launch->stopOnUndefined(*thread, *site, site->instruction,
                                    "used as an operand");
  else
    operation->command(*thread, *site, ArrayRef(operands, count));
}

void hooks::trap(Thread *thread, const Site *site) {
  thread->launch->stop(FaultKind::Trap, *thread, *site,
                       "trap, which would end the CUDA context");
}
