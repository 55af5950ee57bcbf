//===- Compile.cpp - selvage compile --------------------------------------===//
//
// Writes one form of a function, and a C header beside an object or a library.
//
//===----------------------------------------------------------------------===//

#include "Command.h"

#include "selvage/Pipelines/OutputFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::tool;
namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

static Outcome run();
static Command command("compile", "Compile a function to a file", run);
static SourceFlags sourceFlags(command);
static ProcessorFlag targetFlag(command);
static cl::opt<EmitKind> emitFlag(
    "emit", cl::sub(command), cl::Required, cl::desc("What to write"),
    cl::values(
        clEnumValN(EmitKind::Schedule, "schedule",
                   "The computation and its schedule"),
        clEnumValN(EmitKind::Loop, "loop", "The final loop IR"),
        clEnumValN(EmitKind::Gpu, "gpu", "Upstream's gpu and scf dialects"),
        clEnumValN(EmitKind::LLVM, "llvm", "The computation's LLVM IR"),
        clEnumValN(EmitKind::Ptx, "ptx", "The kernels' PTX"),
        clEnumValN(EmitKind::Cubin, "cubin", "The kernels, assembled"),
        clEnumValN(EmitKind::Object, "object", "An object file and its header"),
        clEnumValN(EmitKind::Shared, "shared", "A library and its header")));
static cl::opt<std::string>
    symbolFlag("symbol", cl::sub(command), cl::value_desc("name"),
               cl::desc("What the exports start with (default: the function)"));
static cl::opt<std::string>
    outputFlag("o", cl::sub(command), cl::value_desc("file"),
               cl::desc("Where to write (default: text to the standard output, "
                        "and binaries to a file named after FILE)"));

static std::string withExtension(StringRef path, StringRef extension) {
  SmallString<128> changed(path);
  llvm::sys::path::replace_extension(changed, extension);
  return std::string(changed);
}

static std::string getOutputPath() {
  if (!outputFlag.empty())
    return outputFlag;
  StringRef name = llvm::sys::path::filename(sourceFlags.file);
  if (emitFlag == EmitKind::Cubin)
    return withExtension(name, "cubin");
  if (emitFlag == EmitKind::Object)
    return withExtension(name, "o");
  return emitFlag == EmitKind::Shared ? withExtension(name, "so") : "-";
}

/// Empty where there is no header, or nothing to put it beside.
static std::string getHeaderPath(StringRef output) {
  if ((emitFlag != EmitKind::Object && emitFlag != EmitKind::Shared) ||
      isStream(output))
    return "";
  return withExtension(output, "h");
}

/// Whether writing a header to `path` would lose what someone else wrote.
static bool isUsersFile(StringRef path) {
  if (!fs::is_regular_file(path))
    return false;
  auto file = llvm::MemoryBuffer::getFile(path);
  return !file || !((*file)->getBuffer().empty() ||
                    (*file)->getBuffer().starts_with(kHeaderStart));
}

/// Neither file is replaced until both are written.
static llvm::Error write(const Artifact &artifact, StringRef path,
                         StringRef headerPath) {
  OutputFile output(path), header(headerPath);
  llvm::Error error = output.write(
      [&](raw_ostream &os) { os << artifact.contents->getBuffer(); });
  if (!error && !headerPath.empty())
    error = header.write([&](raw_ostream &os) { os << artifact.header; });
  if (!error)
    error = output.keep();
  return error ? std::move(error) : header.keep();
}

static Outcome run() {
  std::string output = getOutputPath();
  if (outputFlag.empty() && sourceFlags.file == "-" && output != "-")
    return refuse("the standard input gives no name for a binary: use -o");
  std::string header = getHeaderPath(output);
  if (header == output)
    return refuse("'" + output +
                  "' is where the header goes: use another name");
  for (StringRef path : {output, header})
    if (llvm::Error error = sourceFlags.checkOutput(path))
      return refuse(toString(std::move(error)));
  if (isUsersFile(header))
    return refuse("the header would replace '" + header +
                  "', which Selvage did not write: remove it, or give another "
                  "name with -o");
  if (targetFlag == Processor::Cpu && sourceFlags.arch.getNumOccurrences() > 0)
    return refuse("--arch names a GPU; for the host's processor, use --cpu");
  if (targetFlag == Processor::Gpu && sourceFlags.cpu.getNumOccurrences() > 0)
    return refuse("--cpu needs --target cpu");

  Source source;
  OwningOpRef<ModuleOp> module = source.parse(sourceFlags);
  if (!module)
    return Outcome::Refused;
  CompileOptions options = sourceFlags.getOptions();
  options.processor = targetFlag;
  // A file may be run on another machine than the one that wrote it.
  if (sourceFlags.cpu.getNumOccurrences() == 0)
    options.cpu.clear();
  if (sourceFlags.arch.getNumOccurrences() == 0)
    options.arch = getDefaultArch(emitFlag);
  FailureOr<Artifact> artifact =
      emitArtifact(*module, options, emitFlag, symbolFlag);
  if (failed(artifact))
    return Outcome::Refused;
  if (llvm::Error error = write(*artifact, output, header))
    return refuse(toString(std::move(error)));
  return Outcome::Success;
}
