//===- Ptxas.cpp - From PTX to a cubin ------------------------------------===//

#include "Program.h"
#include "Toolkit.h"
#include "selvage/Target/Device.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace selvage;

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

Expected<Cubin> DeviceTarget::assemble(StringRef ptx) const {
  Expected<std::string> ptxas = findInToolkit("bin/ptxas");
  if (!ptxas)
    return ptxas.takeError();

  Expected<ProgramOutput> output =
      runProgram(*ptxas, ptx, {"-v", "-arch", arch.name});
  if (!output)
    return output.takeError();
  return Cubin{std::move(output->contents), parseResources(output->log)};
}
