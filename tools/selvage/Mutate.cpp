//===- Mutate.cpp - selvage mutate ----------------------------------------===//

#include "Command.h"

#include "selvage/Testing/Mutate/Mutate.h"

#include "llvm/Support/FormatVariadic.h"

using namespace selvage::mutate;
using namespace selvage::tool;
namespace cl = llvm::cl;

static Outcome run();
static Command command("mutate", "Test the safety proof on damaged kernels",
                       run);
static cl::opt<uint64_t>
    seedFlag("seed", cl::sub(command), cl::value_desc("N"),
             cl::desc("Which sequence of cases to damage"));
static cl::opt<uint64_t> firstFlag("first", cl::sub(command),
                                   cl::value_desc("N"),
                                   cl::desc("The number of the first case"));
static cl::opt<int64_t> countFlag("count", cl::sub(command), cl::init(100),
                                  cl::value_desc("N"),
                                  cl::desc("How many mutants (default: 100)"));

static Outcome run() {
  if (countFlag < 1)
    return refuse("--count is at least 1");
  int misses = 0;
  auto save = [&](const Miss &miss) {
    std::string path = llvm::formatv(
        "mutant-{0}-{1}-{2}.mlir", seedFlag.getValue(), miss.number, ++misses);
    llvm::outs() << "case " << miss.number << ": " << miss.message << "\n";
    if (succeeded(
            writeFile(path, [&](llvm::raw_ostream &os) { os << miss.source; })))
      llvm::outs() << "  see " << path << "\n";
  };
  llvm::Expected<Report> report =
      testMutants(seedFlag, firstFlag, countFlag, save);
  if (!report)
    return refuse(toString(report.takeError()));
  report->print(llvm::outs());
  return misses > 0 ? Outcome::Faulted : Outcome::Success;
}
