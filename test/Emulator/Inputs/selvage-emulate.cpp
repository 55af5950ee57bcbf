//===- selvage-emulate.cpp - Runs LLVM IR kernels -------------------------===//
//
// The compiler writes no wrong kernels, so the emulator's tests write them in
// LLVM IR. Each instruction is given its own line in the file as its location.
//
//   selvage-emulate FILE --kernel copy --block 32 in:128 out:128+2 7
//
// An argument is an integer, or a buffer of so many bytes, optionally that far
// past a 256-byte boundary. `in` and `inout` hold the 32-bit words 0, 1, 2...
// `file:PATH` is read-only too, and holds that file. `map:E:S:RxC:RxC:BUFFER`
// is a tensor map of a row-major matrix, with elements of E bytes, a swizzle of
// S bytes, those sizes and that box.
//
//===----------------------------------------------------------------------===//

#include "selvage/Emulator/Emulator.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

static cl::opt<std::string> path(cl::Positional, cl::Required);
static cl::list<std::string> arguments(cl::Positional);
static cl::opt<std::string> only("kernel",
                                 cl::desc("By default, each in turn"));
static cl::opt<std::string> arch("arch", cl::init(kDefaultArch.str()));
static cl::list<uint32_t> grid("grid", cl::CommaSeparated);
static cl::list<uint32_t> block("block", cl::CommaSeparated);
static cl::opt<uint32_t> sharedBytes("shared");
static cl::opt<bool> printsWords("print", cl::desc("Print written buffers"));
static cl::opt<bool> printsCounters("counters", cl::desc("Print the counters"));
static cl::opt<bool> printsPtx("ptx",
                               cl::desc("Print the PTX, and run nothing"));
static const ExitOnError exitOnError("error: ");

static void addLineInfo(Module &module, const AsmParserContext &places) {
  DIBuilder builder(module);
  DIFile *file = builder.createFile(path, "");
  builder.createCompileUnit(DISourceLanguageName(dwarf::DW_LANG_C), file, "",
                            true, "", 0, "", DICompileUnit::LineTablesOnly);
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    unsigned line = places.getFunctionLocation(&function)
                        .value_or(FileLocRange())
                        .Start.Line +
                    1;
    DISubprogram *scope = builder.createFunction(
        file, function.getName(), "", file, line,
        builder.createSubroutineType({}), line, DINode::FlagZero,
        DISubprogram::SPFlagDefinition);
    function.setSubprogram(scope);
    for (Instruction &inst : instructions(function))
      if (std::optional<FileLocRange> place =
              places.getInstructionLocation(&inst))
        inst.setDebugLoc(DILocation::get(module.getContext(),
                                         place->Start.Line + 1,
                                         place->Start.Col + 1, scope));
  }
  builder.finalize();
}

static runtime::LaunchShape getShape() {
  runtime::LaunchShape shape{{1, 1, 1}, {1, 1, 1}, sharedBytes};
  std::copy_n(grid.begin(), std::min<size_t>(grid.size(), 3), shape.grid);
  std::copy_n(block.begin(), std::min<size_t>(block.size(), 3), shape.block);
  return shape;
}

static MutableArrayRef<char> addBuffer(Emulator &emulator, size_t position,
                                       StringRef text,
                                       BumpPtrAllocator &allocator) {
  auto [kind, place] = text.split(':');
  size_t bytes = 0, offset = 0;
  std::unique_ptr<MemoryBuffer> file;
  if (kind == "file") {
    file = exitOnError(errorOrToExpected(MemoryBuffer::getFile(place)));
    bytes = file->getBufferSize();
  } else {
    to_integer(place.split('+').first, bytes);
    to_integer(place.split('+').second, offset);
  }
  char *data =
      static_cast<char *>(allocator.Allocate(offset + bytes, Align(256))) +
      offset;
  for (size_t i = 0; i < bytes; ++i)
    data[i] = file ? file->getBuffer()[i]
                   : static_cast<char>((i / 4) >> (8 * (i % 4)));
  emulator.addBuffer("argument " + std::to_string(position), data, bytes,
                     StringSwitch<BufferState>(kind)
                         .Cases({"in", "file"}, BufferState::ReadOnly)
                         .Case("out", BufferState::Uninitialized)
                         .Default(BufferState::Initialized));
  return {data, bytes};
}

static const char *encodeMap(Emulator &emulator, size_t position,
                             StringRef text, BumpPtrAllocator &allocator,
                             runtime::TensorMap &map) {
  runtime::TensorMapShape shape{};
  shape.rank = 2;
  auto &columns = shape.dimensions[0], &rows = shape.dimensions[1];
  for (int64_t *field : {&shape.elementBytes, &shape.swizzleBytes, &rows.size,
                         &columns.size, &rows.box, &columns.box}) {
    text.consumeInteger(10, *field);
    text = text.drop_front();
  }
  rows.stride = columns.size * shape.elementBytes;
  shape.base = addBuffer(emulator, position, text, allocator).data();
  const runtime::Driver &driver = emulator.getDriver();
  return driver.encodeTensorMap(driver.self, &shape, &map);
}

static void printWords(const Emulator &emulator, ArrayRef<char> buffer) {
  size_t bytes =
      emulator.findUninitialized(buffer.data()).value_or(buffer.size());
  outs() << "words:";
  for (size_t i = 0; i + 4 <= bytes; i += 4)
    outs() << ' '
           << static_cast<int32_t>(support::endian::read32le(&buffer[i]));
  outs() << (bytes < buffer.size() ? " and then unwritten bytes\n" : "\n");
}

static bool run(const Function &function) {
  std::unique_ptr<Emulator> emulator =
      exitOnError(Emulator::create(*function.getParent(), {.arch = arch}));
  BumpPtrAllocator allocator;
  std::vector<uint64_t> values(arguments.size());
  std::vector<runtime::TensorMap> maps(arguments.size());
  SmallVector<void *> parameters;
  SmallVector<ArrayRef<char>> written;
  for (auto [position, argument] : enumerate(arguments)) {
    parameters.push_back(&values[position]);
    if (to_integer(argument, values[position]))
      continue;
    if (StringRef text = argument; text.consume_front("map:")) {
      parameters.back() = &maps[position];
      if (const char *failure =
              encodeMap(*emulator, position, text, allocator, maps[position])) {
        outs() << failure << '\n';
        return false;
      }
      continue;
    }
    ArrayRef<char> buffer = addBuffer(*emulator, position, argument, allocator);
    values[position] = reinterpret_cast<uintptr_t>(buffer.data());
    if (!argument.starts_with("in:") && !argument.starts_with("file:"))
      written.push_back(buffer);
  }

  const runtime::Driver &driver = emulator->getDriver();
  runtime::LaunchShape shape = getShape();
  void *kernel = nullptr;
  const char *failure = driver.getKernel(
      driver.self, nullptr, function.getName().str().c_str(), &kernel);
  if (!failure)
    failure =
        driver.launch(driver.self, kernel, &shape, parameters.data(), nullptr);
  if (failure) {
    outs() << failure << '\n';
    return false;
  }
  if (printsWords)
    for (ArrayRef<char> buffer : written)
      printWords(*emulator, buffer);
  if (printsCounters)
    emulator->getCounters().printJson(outs());
  return true;
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  cl::ParseCommandLineOptions(argc, argv);
  LLVMContext context;
  SMDiagnostic whyNot;
  AsmParserContext places;
  std::unique_ptr<MemoryBuffer> text =
      exitOnError(errorOrToExpected(MemoryBuffer::getFile(path)));
  std::unique_ptr<Module> module =
      parseAssemblyString(text->getBuffer(), whyNot, context, nullptr, &places);
  if (!module) {
    whyNot.print(argv[0], errs());
    return 1;
  }
  if (verifyModule(*module, &errs()))
    return 1;
  StripDebugInfo(*module);
  addLineInfo(*module, places);

  if (printsPtx) {
    DeviceTarget target = exitOnError(DeviceTarget::create(arch));
    exitOnError(target.optimize(*module));
    outs() << exitOnError(target.emitPtx(*module));
    return 0;
  }
  for (const Function &function : *module)
    if (function.getCallingConv() == CallingConv::PTX_Kernel &&
        (only.empty() || function.getName() == only) && !run(function))
      return 2;
  return 0;
}
