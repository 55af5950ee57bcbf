//===- Ptxas.cpp - From PTX to a cubin ------------------------------------===//
//
// By default, ptxas spills a few values to raise occupancy by one block per SM.
// Told not to aim for occupancy, it takes up to three times the registers. So
// a kernel that spills is given a `.maxnreg`, one allocation granule above
// what it used.
//
// A kernel that spills at 64 registers is assembled again with 72, and if it
// still spills, with 80. One that spills at 128 gets 168 at once. One that
// takes 33 to 36 loses a quarter of an SM's threads for those few, and is tried
// with 32.
//
//===----------------------------------------------------------------------===//

#include "Subprocess.h"
#include "Toolkit.h"
#include "selvage/Target/Device.h"
#include "selvage/TargetInfo/Gpu.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace selvage;

constexpr int kMaxRounds = 4;
/// From so many registers on, occupancy falls only with each such step.
constexpr unsigned kManyRegisters = 128, kLargeStep = 40;
/// The most with which an SM holds all its 2048 threads.
constexpr unsigned kFullOccupancyRegisters = 32;

/// Sets `figure` from a phrase such as "12 registers", if `line` holds it.
static void readFigure(StringRef line, StringRef unit, unsigned &figure) {
  size_t end = line.find(unit);
  if (end != StringRef::npos)
    to_integer(line.take_front(end).rsplit(' ').second, figure, 10);
}

static std::vector<KernelResources> parseResources(StringRef log) {
  std::vector<KernelResources> kernels;
  // The frames of the functions that a kernel calls are listed after its own.
  bool inCallee = false;
  for (StringRef line : split(log, '\n')) {
    StringRef entry = line.split("Compiling entry function '").second;
    if (!entry.empty())
      kernels.push_back({.name = entry.split('\'').first.str()});
    if (kernels.empty())
      continue;
    KernelResources &kernel = kernels.back();
    StringRef subject = line.split("Function properties for ").second;
    if (!subject.empty())
      inCallee = subject != kernel.name;
    if (inCallee)
      continue;
    readFigure(line, " registers", kernel.registers);
    readFigure(line, " bytes stack frame", kernel.stackBytes);
    readFigure(line, " bytes spill stores", kernel.spillStoreBytes);
    readFigure(line, " bytes spill loads", kernel.spillLoadBytes);
    readFigure(line, " bytes smem", kernel.sharedBytes);
  }
  return kernels;
}

/// The most registers that each thread of a block of `extents`, such as "8, 16,
/// 1", can have. Registers are allocated to groups of four warps.
static unsigned getRegisterLimit(StringRef extents) {
  unsigned threads = 1;
  for (StringRef text : split(extents, ','))
    if (unsigned extent = 1; to_integer(text.trim(), extent, 10))
      threads *= extent;
  return std::min<unsigned>(
      kMaxThreadRegisters,
      alignDown(kSmRegisters / alignTo(threads, 128), kRegisterGranule));
}

/// Gives each kernel that spills more registers, if it has room,
/// and lowers one that just misses full occupancy. `budgets` holds those of
/// earlier rounds. Nothing where no budget changed.
static std::optional<std::string>
reviseBudgets(StringRef ptx, ArrayRef<KernelResources> kernels,
              StringMap<unsigned> &budgets) {
  std::string text;
  bool hasChanged = false;
  const KernelResources *kernel = nullptr;
  for (StringRef line : split(ptx, '\n')) {
    text += line.str() + "\n";
    if (line.consume_front(".visible .entry "))
      kernel = find_if(kernels, [&](const KernelResources &it) {
        return it.name == line.split('(').first;
      });
    if (!kernel || kernel == kernels.end() || !line.consume_front(".maxntid "))
      continue;
    unsigned &budget = budgets[kernel->name];
    unsigned used = std::max(budget, kernel->registers);
    unsigned step = used < kManyRegisters ? kRegisterGranule : kLargeStep;
    unsigned more = std::min<unsigned>(alignTo(used, kRegisterGranule) + step,
                                       getRegisterLimit(line));
    if (kernel->spillStoreBytes != 0 && more > used) {
      budget = more;
      hasChanged = true;
    } else if (budget == 0 && used > kFullOccupancyRegisters &&
               used <= kFullOccupancyRegisters + kRegisterGranule / 2) {
      budget = kFullOccupancyRegisters;
      hasChanged = true;
    }
    if (budget != 0)
      text += ".maxnreg " + std::to_string(budget) + "\n";
  }
  return hasChanged ? std::optional(text) : std::nullopt;
}

Expected<Cubin> DeviceTarget::assemble(StringRef ptx, unsigned threads) const {
  Expected<std::string> ptxas = findInToolkit(kPtxas);
  if (!ptxas)
    return ptxas.takeError();

  SmallVector<StringRef> flags{"-v", "-arch", arch.name};
  std::string split = "--split-compile=" + std::to_string(threads);
  if (threads > 1)
    flags.push_back(split);
  StringMap<unsigned> budgets;
  std::optional<std::string> text = ptx.str();
  for (int round = 1;; ++round) {
    Expected<ProgramOutput> output = runProgram(*ptxas, asInput(*text), flags);
    if (!output)
      return output.takeError();
    Cubin cubin{output->contents->getBuffer().str(),
                parseResources(output->log)};
    text = reviseBudgets(ptx, cubin.kernels, budgets);
    if (!text || round == kMaxRounds)
      return cubin;
  }
}
