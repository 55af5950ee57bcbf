//===- Toolkit.cpp - Files of the CUDA toolkit ----------------------------===//

#include "Toolkit.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace llvm;

Expected<std::string> selvage::findInToolkit(StringRef file) {
  std::string home = sys::Process::GetEnv("CUDA_HOME").value_or("");
  // An installed Selvage may be on another machine than it was built on.
  if (home.empty())
    home = sys::fs::exists(SELVAGE_CUDA_HOME) ? SELVAGE_CUDA_HOME
                                              : "/usr/local/cuda";
  std::string path = (home + "/" + file).str();
  if (sys::fs::exists(path))
    return path;
  return createStringError("cannot find " + path +
                           ": set CUDA_HOME to a CUDA toolkit, or unset it and "
                           "run 'tools/dev build', which fetches one");
}
