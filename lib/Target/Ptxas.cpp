//===- Ptxas.cpp - From PTX to a cubin ------------------------------------===//

#include "Toolkit.h"
#include "selvage/Target/Device.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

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

static Error readFile(StringRef path, std::string &contents) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> file = MemoryBuffer::getFile(path);
  if (!file)
    return createFileError(path, file.getError());
  contents = (*file)->getBuffer().str();
  return Error::success();
}

Expected<Cubin> DeviceTarget::assemble(StringRef ptx) const {
  Expected<std::string> ptxas = findInToolkit("bin/ptxas");
  if (!ptxas)
    return ptxas.takeError();

  SmallString<128> folder;
  if (std::error_code code = sys::fs::createUniqueDirectory("selvage", folder))
    return createStringError("cannot make a temporary folder for ptxas: " +
                             code.message());
  scope_exit cleanUp(
      [&] { std::ignore = sys::fs::remove_directories(folder); });
  std::string input = (folder + "/kernels.ptx").str();
  std::string output = (folder + "/kernels.cubin").str();
  std::string logPath = (folder + "/log").str();
  if (Error error = writeToOutput(input, [&](raw_ostream &os) {
        os << ptx;
        return Error::success();
      }))
    return error;

  std::string whyNot;
  int status = sys::ExecuteAndWait(
      *ptxas, {*ptxas, "-v", "-arch", arch.name, input, "-o", output},
      std::nullopt, {StringRef(), StringRef(logPath), StringRef(logPath)},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &whyNot);
  if (status < 0)
    return createStringError("cannot run " + *ptxas + ": " + whyNot);
  std::string log;
  if (Error error = readFile(logPath, log))
    return error;
  if (status != 0)
    return createStringError("ptxas failed:\n" + StringRef(log).rtrim());

  Cubin cubin{.bytes = {}, .kernels = parseResources(log)};
  if (Error error = readFile(output, cubin.bytes))
    return error;
  return cubin;
}
