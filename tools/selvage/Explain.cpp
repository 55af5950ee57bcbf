//===- Explain.cpp - selvage explain --------------------------------------===//
//
// Compiles a function, and says what each pass did to it and why.
//
//===----------------------------------------------------------------------===//

#include "Command.h"

#include "selvage/Explain/Report.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::tool;
namespace cl = llvm::cl;

namespace {
enum class Format : uint8_t { Text, Json, Html };
} // namespace

static Outcome run();
static Command command("explain", "Say what the compiler does with a function",
                       run);
static SourceFlags sourceFlags(command);
static ProcessorFlag targetFlag(command);
static cl::opt<Format> formatFlag(
    "format", cl::sub(command), cl::init(Format::Text),
    cl::desc("What to write"),
    cl::values(clEnumValN(Format::Text, "text", "For a terminal (default)"),
               clEnumValN(Format::Json, "json", "For tools"),
               clEnumValN(Format::Html, "html",
                          "One page, which draws each access")));
static cl::opt<size_t>
    kernelFlag("kernel", cl::sub(command), cl::value_desc("N"),
               cl::desc("Show one row of the summary in detail"));
static cl::opt<bool>
    allFlag("all", cl::sub(command),
            cl::desc("Show the whole report, and not its summary"));
static cl::opt<bool> stepsFlag("steps", cl::sub(command),
                               cl::desc("Show the loops after each primitive"));
static cl::opt<bool>
    versionsFlag("versions", cl::sub(command),
                 cl::desc("Show the loops of every kernel version"));
static cl::opt<std::string>
    outputFlag("o", cl::sub(command), cl::value_desc("file"), cl::init("-"),
               cl::desc("Where to write (default: the standard output)"));

static void print(const explain::Report &report, raw_ostream &os) {
  if (formatFlag == Format::Json)
    explain::printJson(report, os);
  else if (formatFlag == Format::Html)
    explain::printHtml(report, os);
  else if (kernelFlag.getNumOccurrences() > 0)
    explain::printKernel(report, kernelFlag, os);
  else if (allFlag || stepsFlag || versionsFlag)
    explain::printText(report, versionsFlag, os);
  else
    explain::printSummary(report, os);
}

static Outcome run() {
  if (llvm::Error error = sourceFlags.checkOutput(outputFlag))
    return refuse(toString(std::move(error)));
  Source source;
  OwningOpRef<ModuleOp> module = source.parse(sourceFlags);
  if (!module)
    return Outcome::Refused;
  CompileOptions options = sourceFlags.getOptions();
  options.processor = targetFlag;
  llvm::SourceMgr &files = source.getSourceManager();
  const llvm::MemoryBuffer *main = files.getMemoryBuffer(files.getMainFileID());
  FailureOr<explain::Report> report =
      explain::buildReport(*module, options,
                           {.recordsSteps = stepsFlag,
                            .file = main->getBufferIdentifier(),
                            .text = main->getBuffer()});
  if (succeeded(report) && kernelFlag.getNumOccurrences() > 0 &&
      kernelFlag >= report->getUnits().size())
    return refuse("--kernel counts from 0, and the function has " +
                  Twine(report->getUnits().size()));
  if (failed(report) || failed(writeFile(outputFlag, [&](raw_ostream &os) {
        print(*report, os);
      })))
    return Outcome::Refused;
  return Outcome::Success;
}
