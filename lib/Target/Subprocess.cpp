//===- Subprocess.cpp - Other programs, on temporary files ----------------===//

#include "Subprocess.h"

#include "selvage/Pipelines/OutputFile.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <unistd.h>

using namespace llvm;
using namespace selvage;
namespace fs = llvm::sys::fs;

static Error refuseWrite(StringRef path, std::error_code code) {
  return createStringError(
      "cannot write a temporary file in '" +
      sys::path::parent_path(sys::path::parent_path(path)) +
      "': " + code.message());
}

static Error append(StringRef path, Writer write) {
  int descriptor = -1;
  std::error_code code =
      fs::openFileForWrite(path, descriptor, fs::CD_OpenAlways, fs::OF_Append);
  if (!code) {
    code = writeToDescriptor(descriptor, write);
    std::ignore = sys::Process::SafelyCloseFileDescriptor(descriptor);
  }
  return code ? refuseWrite(path, code) : Error::success();
}

/// ptxas does not notice that a write fell short. Its file then has no room for
/// another byte.
static Expected<std::unique_ptr<MemoryBuffer>> mapWhole(StringRef path) {
  Expected<std::unique_ptr<MemoryBuffer>> contents = errorOrToExpected(
      MemoryBuffer::getFile(path, /*IsText=*/false,
                            /*RequiresNullTerminator=*/false));
  if (Error error = append(path, [](raw_ostream &os) { os << '\0'; })) {
    consumeError(contents.takeError());
    return error;
  }
  return contents;
}

/// lld crashes on a full disk, often without a word, and frees what it wrote.
/// So this tries whether there was room for an output as large as the inputs.
static Error checkRoom(ArrayRef<std::string> inputPaths, StringRef path) {
  constexpr unsigned kPiece = 1 << 18;
  return append(path, [&](raw_ostream &os) {
    uint64_t bytes = kPiece;
    for (StringRef input : inputPaths)
      if (uint64_t size = 0; !fs::file_size(input, size))
        bytes += size;
    while (os.tell() < bytes)
      os.write_zeros(kPiece);
  });
}

/// This process's own, with `setting` in place of its TMPDIR.
static SmallVector<StringRef> getEnvironment(StringRef setting) {
  SmallVector<StringRef> all{setting};
  for (char **entry = environ; *entry; ++entry)
    if (!StringRef(*entry).starts_with("TMPDIR="))
      all.push_back(*entry);
  return all;
}

Expected<ProgramOutput> selvage::runProgram(StringRef program,
                                            ArrayRef<ProgramInput> inputs,
                                            ArrayRef<StringRef> flags) {
  StringRef name = sys::path::filename(program);
  SmallString<128> folder;
  if (std::error_code code = fs::createUniqueDirectory("selvage", folder))
    return createStringError("cannot make a temporary folder for " + name +
                             ": " + code.message());
  scope_exit cleanUp([&] { std::ignore = fs::remove_directories(folder); });
  std::string outputPath = (folder + "/output").str();
  std::string logPath = (folder + "/log").str();
  std::vector<std::string> inputPaths;
  for (const ProgramInput &write : inputs) {
    inputPaths.push_back((folder + "/input" + Twine(inputPaths.size())).str());
    if (Error error = append(inputPaths.back(), write))
      return error;
  }

  SmallVector<StringRef> arguments = {program};
  append_range(arguments, inputPaths);
  arguments.append({"-o", outputPath});
  append_range(arguments, flags);
  // What a crash leaves behind then goes with the folder.
  std::string litter = ("TMPDIR=" + folder).str();
  std::string whyNot;
  int status =
      sys::ExecuteAndWait(program, arguments, getEnvironment(litter),
                          {StringRef(), StringRef(logPath), StringRef(logPath)},
                          /*SecondsToWait=*/0, /*MemoryLimit=*/0, &whyNot);
  if (status == -1)
    return createStringError("cannot run " + program + ": " + whyNot);
  ProgramOutput output;
  if (Error error = mapWhole(logPath).moveInto(output.contents))
    return error;
  output.log = output.contents->getBuffer();
  if (status != 0) {
    if (Error error = checkRoom(inputPaths, outputPath))
      return error;
    return createStringError(name + " failed:\n" +
                             StringRef(output.log + whyNot).rtrim());
  }
  if (Error error = mapWhole(outputPath).moveInto(output.contents))
    return error;
  return output;
}
