//===- Program.cpp - Running ptxas and the linker -------------------------===//

#include "Program.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace selvage;

static Error readFile(StringRef path, std::string &contents) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> file = MemoryBuffer::getFile(path);
  if (!file)
    return createFileError(path, file.getError());
  contents = (*file)->getBuffer().str();
  return Error::success();
}

Expected<ProgramOutput> selvage::runProgram(StringRef program, StringRef input,
                                            ArrayRef<StringRef> flags) {
  StringRef name = sys::path::filename(program);
  SmallString<128> folder;
  if (std::error_code code = sys::fs::createUniqueDirectory("selvage", folder))
    return createStringError("cannot make a temporary folder for " + name +
                             ": " + code.message());
  scope_exit cleanUp(
      [&] { std::ignore = sys::fs::remove_directories(folder); });
  std::string inputPath = (folder + "/input").str();
  std::string outputPath = (folder + "/output").str();
  std::string logPath = (folder + "/log").str();
  if (Error error = writeToOutput(inputPath, [&](raw_ostream &os) {
        os << input;
        return Error::success();
      }))
    return error;

  SmallVector<StringRef> arguments = {program, inputPath, "-o", outputPath};
  append_range(arguments, flags);
  std::string whyNot;
  int status =
      sys::ExecuteAndWait(program, arguments, std::nullopt,
                          {StringRef(), StringRef(logPath), StringRef(logPath)},
                          /*SecondsToWait=*/0, /*MemoryLimit=*/0, &whyNot);
  if (status < 0)
    return createStringError("cannot run " + program + ": " + whyNot);
  ProgramOutput output;
  if (Error error = readFile(logPath, output.log))
    return error;
  if (status != 0)
    return createStringError(name + " failed:\n" +
                             StringRef(output.log).rtrim());
  if (Error error = readFile(outputPath, output.contents))
    return error;
  return output;
}
