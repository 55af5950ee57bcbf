//===- Tune.cpp - selvage tune --------------------------------------------===//
//
// The search is Python's, and calls back into this program for each trial.
//
//===----------------------------------------------------------------------===//

#include "Tune.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <unistd.h>

using namespace selvage;
using namespace selvage::tool;
namespace fs = llvm::sys::fs;
using llvm::sys::Process;

/// Only for the list of commands: `main` hands over before flags are read.
static Command command("tune", "Find a faster schedule by timing candidates",
                       [] {
                         return refuse("'tune' must be the first argument");
                       });

Outcome tool::becomeTuner(llvm::ArrayRef<char *> commandLine) {
  std::string program = fs::getMainExecutable(
      commandLine[0], reinterpret_cast<void *>(&becomeTuner));
  std::string prefix =
      llvm::sys::path::parent_path(llvm::sys::path::parent_path(program)).str();
  std::string packages = prefix + "/share/selvage/python";
  if (std::optional<std::string> others = Process::GetEnv("PYTHONPATH"))
    packages += ":" + *others;
  setenv("PYTHONPATH", packages.c_str(), /*replace=*/1);
  setenv("SELVAGE_BUILD_DIR", prefix.c_str(), /*replace=*/1);

  std::string own = prefix + "/tune/bin/python";
  std::string python = Process::GetEnv("SELVAGE_PYTHON")
                           .value_or(fs::exists(own) ? own : "python3");
  // With -P, no module of the current folder takes the place of a package.
  std::vector<const char *> arguments{python.c_str(), "-P", "-m",
                                      "selvage.tune"};
  llvm::append_range(arguments, commandLine.drop_front(2));
  arguments.push_back(nullptr);
  execvp(python.c_str(), const_cast<char *const *>(arguments.data()));
  return refuse("cannot run '" + python + "': " + llvm::sys::StrError());
}
