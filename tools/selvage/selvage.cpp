//===- selvage.cpp - The command-line driver ------------------------------===//

#include "Tune.h"

#include "selvage/Pipelines/OutputFile.h"
#include "llvm/Support/InitLLVM.h"

using namespace selvage::tool;
namespace cl = llvm::cl;

int main(int argc, char **argv) {
  if (argc > 1 && llvm::StringRef(argv[1]) == "tune")
    return int(becomeTuner(llvm::ArrayRef(argv, argc)));
  llvm::InitLLVM init(argc, argv);
  selvage::reportFailedWrites("selvage");
  llvm::setBugReportMsg("This is a bug in Selvage. Please report it, with the "
                        "input and the command below.\n");
  // Linking LLVM registers its flags too, but none of them is a command's.
  cl::HideUnrelatedOptions({});
  cl::SetVersionPrinter(
      [](llvm::raw_ostream &os) { os << "Selvage " SELVAGE_VERSION "\n"; });
  cl::ParseCommandLineOptions(argc, argv, "Selvage, a schedule compiler\n");
  const Command *command = Command::getSelected();
  return int(command ? command->run()
                     : refuse("name a command; 'selvage --help' lists them"));
}
