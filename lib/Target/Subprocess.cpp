//===- Subprocess.cpp - Other programs, on temporary files ----------------===//

#include "Subprocess.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace selvage;

static Expected<std::unique_ptr<MemoryBuffer>> mapFile(StringRef path) {
  return errorOrToExpected(MemoryBuffer::getFile(
      path, /*IsText=*/false, /*RequiresNullTerminator=*/false));
}

Expected<ProgramOutput> selvage::runProgram(StringRef program,
                                            ArrayRef<ProgramInput> inputs,
                                            ArrayRef<StringRef> flags) {
  StringRef name = sys::path::filename(program);
  SmallString<128> folder;
  if (std::error_code code = sys::fs::createUniqueDirectory("selvage", folder))
    return createStringError("cannot make a temporary folder for " + name +
                             ": " + code.message());
  scope_exit cleanUp(
      [&] { std::ignore = sys::fs::remove_directories(folder); });
  std::string outputPath = (folder + "/output").str();
  std::string logPath = (folder + "/log").str();
  std::vector<std::string> inputPaths;
  for (const ProgramInput &write : inputs) {
    inputPaths.push_back((folder + "/input" + Twine(inputPaths.size())).str());
    if (Error error = writeToOutput(inputPaths.back(), [&](raw_ostream &os) {
          write(os);
          return Error::success();
        }))
      return error;
  }

  SmallVector<StringRef> arguments = {program};
  append_range(arguments, inputPaths);
  arguments.append({"-o", outputPath});
  append_range(arguments, flags);
  std::string whyNot;
  int status =
      sys::ExecuteAndWait(program, arguments, std::nullopt,
                          {StringRef(), StringRef(logPath), StringRef(logPath)},
                          /*SecondsToWait=*/0, /*MemoryLimit=*/0, &whyNot);
  if (status < 0)
    return createStringError("cannot run " + program + ": " + whyNot);
  ProgramOutput output;
  if (Error error = mapFile(logPath).moveInto(output.contents))
    return error;
  output.log = output.contents->getBuffer();
  if (status != 0)
    return createStringError(name + " failed:\n" +
                             StringRef(output.log).rtrim());
  if (Error error = mapFile(outputPath).moveInto(output.contents))
    return error;
  return output;
}
