//===- Linker.cpp - From an object to a shared library --------------------===//

#include "Host.h"
#include "Program.h"

using namespace llvm;

Expected<std::string> selvage::linkSharedLibrary(StringRef object) {
  // libgcc has the conversions of `f16`. Only the object's symbols are
  // exported.
  Expected<ProgramOutput> linked =
      runProgram(SELVAGE_LINKER, object,
                 {"-shared", "--eh-frame-hdr", "--exclude-libs=ALL", "-znow",
                  SELVAGE_LIBRARY_FLAGS, "-lgcc", "-lc", "--as-needed",
                  "-l:libm.so.6", "-l:libgomp.so.1"});
  if (!linked)
    return linked.takeError();
  return std::move(linked->contents);
}
