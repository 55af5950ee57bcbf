//===- Toolkit.cpp - Files of the CUDA toolkit ----------------------------===//

#include "Toolkit.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace llvm;

Expected<std::string> selvage::findInToolkit(StringRef file) {
  std::string home = sys::Process::GetEnv("CUDA_HOME").value_or("");
  if (home.empty())
    home = SELVAGE_CUDA_HOME;
  std::string path = (home + "/" + file).str();
  if (!home.empty() && sys::fs::exists(path))
    return path;
  return createStringError("cannot find " + (home.empty() ? file.str() : path) +
                           ": set CUDA_HOME to a CUDA toolkit, or unset it and "
                           "run 'tools/dev build', which fetches one");
}
