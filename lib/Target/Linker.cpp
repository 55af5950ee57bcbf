//===- Linker.cpp - One file from a program's parts -----------------------===//
//
// The parts are an object for each group, one for the launcher and its table,
// and one for the constants.
//
//===----------------------------------------------------------------------===//

#include "Linker.h"

#include "Host.h"
#include "Interface.h"
#include "Subprocess.h"
#include "Symbol.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/ObjCopy/ConfigManager.h"
#include "llvm/ObjCopy/ObjCopy.h"
#include "llvm/Object/ELFTypes.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace selvage;

Expected<std::unique_ptr<Module>> selvage::linkBitcode(const Program &program,
                                                       LLVMContext &context) {
  auto whole = std::make_unique<Module>("kernels", context);
  Linker linker(*whole);
  for (const auto &group : program.groups) {
    Expected<std::unique_ptr<Module>> part =
        parseBitcodeFile(MemoryBufferRef(group->bitcode, "group"), context);
    if (!part)
      return part.takeError();
    if (linker.linkInModule(std::move(*part)))
      return createStringError("cannot link the groups' LLVM IR");
  }
  return whole;
}

/// An object of one section and one hidden symbol. LLVM's own writer would hold
/// two more copies of the weights. Each constant is freed once it is written.
static void writeConstants(MutableArrayRef<Program::Constant> constants,
                           StringRef symbol, StringRef model, raw_ostream &os) {
  using Elf = object::ELF64LE;
  auto header = *reinterpret_cast<const Elf::Ehdr *>(model.data());
  // On x86-64 this section lies beyond the code, which reaches only 2 GiB.
  bool isLarge = header.e_machine == ELF::EM_X86_64;
  std::string names(1, '\0');
  auto addName = [&](StringRef name) {
    names += name.str() + '\0';
    return names.size() - name.size() - 1;
  };
  std::array<Elf::Shdr, 5> sections{};
  std::array<Elf::Sym, 2> symbols{};
  auto &[none, data, table, strings, stack] = sections;
  symbols[1].st_name = addName(symbol);
  symbols[1].setBindingAndType(ELF::STB_GLOBAL, ELF::STT_OBJECT);
  symbols[1].setVisibility(ELF::STV_HIDDEN);
  symbols[1].st_shndx = 1;
  data.sh_name = addName(isLarge ? ".lrodata" : ".rodata");
  table.sh_name = addName(".symtab");
  strings.sh_name = addName(".strtab");
  stack.sh_name = addName(".note.GNU-stack");
  data.sh_type = ELF::SHT_PROGBITS;
  stack.sh_type = ELF::SHT_PROGBITS;
  data.sh_flags =
      ELF::SHF_ALLOC | (isLarge ? uint64_t{ELF::SHF_X86_64_LARGE} : 0);
  data.sh_addralign = kConstantAlignment;
  for (const Program::Constant &constant : constants)
    data.sh_size += alignTo(constant.data.size(), kConstantAlignment);
  table.sh_type = ELF::SHT_SYMTAB;
  table.sh_offset = sizeof(header) + sizeof(sections);
  table.sh_size = sizeof(symbols);
  table.sh_entsize = sizeof(Elf::Sym);
  table.sh_addralign = sizeof(uint64_t);
  table.sh_info = 1;
  strings.sh_type = ELF::SHT_STRTAB;
  strings.sh_offset = table.sh_offset + table.sh_size;
  strings.sh_size = names.size();
  data.sh_offset =
      alignTo(strings.sh_offset + names.size(), kConstantAlignment);
  header.e_shoff = sizeof(header);
  header.e_shnum = sections.size();
  header.e_shstrndx = 3;
  table.sh_link = 3;

  auto write = [&](const auto &part) {
    os.write(reinterpret_cast<const char *>(&part), sizeof(part));
  };
  auto pad = [&] {
    os.write_zeros(offsetToAlignment(os.tell(), Align(kConstantAlignment)));
  };
  write(header);
  write(sections);
  write(symbols);
  os << names;
  pad();
  for (Program::Constant &constant : constants) {
    os.write(constant.data.data(), constant.data.size());
    pad();
    constant = {};
  }
}

static Error addUndefinedSymbols(StringRef object, StringSet<> &names) {
  auto file = object::ObjectFile::createObjectFile({object, "group"});
  if (!file)
    return file.takeError();
  for (const object::SymbolRef &symbol : (*file)->symbols())
    if (cantFail(symbol.getFlags()) & object::SymbolRef::SF_Undefined)
      names.insert(cantFail(symbol.getName()));
  return Error::success();
}

static Expected<std::string>
compileLauncher(const Program &program, StringRef symbol, StringRef constants) {
  StringSet<> needed;
  for (const auto &group : program.groups)
    if (Error error = addUndefinedSymbols(group->object, needed))
      return error;
  LLVMContext context;
  std::unique_ptr<Module> table = buildTable(program, context, constants);
  Expected<HostTarget> target = HostTarget::create(/*optimizes=*/true);
  if (!target)
    return target.takeError();
  if (Error error = target->optimize(*table))
    return error;
  if (Error error = addExports(*table, program, symbol, needed))
    return error;
  Expected<std::string> object = target->emitObject(*table);
  if (!object)
    return object.takeError();
  if (Error error = checkNeverCalled(symbol, *object))
    return error;
  return object;
}

/// So that any number of objects fit in one program.
static Expected<std::string> makeHiddenLocal(StringRef object) {
  auto file = object::ObjectFile::createObjectFile({object, "kernel"});
  if (!file)
    return file.takeError();
  objcopy::ConfigManager config;
  config.ELF.LocalizeHidden = true;
  std::string local;
  raw_string_ostream os(local);
  if (Error error = objcopy::executeObjcopyOnBinary(config, **file, os))
    return error;
  return local;
}

/// A wheel brings lld and the start files, in `linker` beside its `bin`.
static std::string getOwnLinkerFolder() {
  std::string program = sys::fs::getMainExecutable(nullptr, nullptr);
  return (sys::path::parent_path(program) + "/../linker").str();
}

static Expected<std::unique_ptr<MemoryBuffer>>
runLinker(ArrayRef<ProgramInput> inputs, SmallVector<StringRef> flags) {
  std::string folder = getOwnLinkerFolder(), linker = folder + "/ld.lld";
  if (sys::fs::can_execute(linker))
    flags.insert(flags.begin(), {"-L", folder});
  else
    linker = SELVAGE_LINKER;
  Expected<ProgramOutput> linked = runProgram(linker, inputs, flags);
  if (!linked)
    return linked.takeError();
  return std::move(linked->contents);
}

Expected<std::unique_ptr<MemoryBuffer>>
selvage::link(Program program, StringRef symbol, bool isShared) {
  std::string constants = (symbol + ".constants").str();
  Expected<std::string> launcher = compileLauncher(program, symbol, constants);
  if (!launcher)
    return launcher.takeError();
  std::vector<ProgramInput> inputs{asInput(*launcher)};
  for (const auto &group : program.groups)
    inputs.push_back(asInput(group->object));
  std::string code;
  if (!isShared) {
    auto joined = runLinker(inputs, {"-r"});
    if (!joined)
      return joined;
    if (Error error = makeHiddenLocal((*joined)->getBuffer()).moveInto(code))
      return error;
    if (program.constants.empty())
      return MemoryBuffer::getMemBufferCopy(code);
    inputs = {asInput(code)};
  }
  if (!program.constants.empty())
    inputs.emplace_back([&](raw_ostream &os) {
      writeConstants(program.constants, constants, *launcher, os);
    });
  if (!isShared)
    return runLinker(inputs, {"-r"});
  // libgcc tells the processor's features. With GCC's start and end files,
  // `dlclose` runs and removes the handlers that the library has set.
  return runLinker(inputs, {"-shared", "--eh-frame-hdr", "--exclude-libs=ALL",
                            "-znow", SELVAGE_LIBRARY_FLAGS, "-l:crtbeginS.o",
                            "-lgcc", "-lc", "--as-needed", "-l:libm.so.6",
                            "-l:libgomp.so.1", "-l:crtendS.o"});
}
