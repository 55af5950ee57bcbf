//===- ConstantPool.cpp - The values of a program's constants -------------===//

#include "ConstantPool.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "selvage/Conversion/LoopCommon/BodyLowering.h"
#include "selvage/Runtime/Services.h"
#include "selvage/Target/Jit.h"

using namespace mlir;
using namespace selvage;

/// Of a cache line, and so of any vector.
constexpr size_t kAlignment = 64;

/// Zeros. Its data is null if there is no room.
static Program::Constant allocate(size_t bytes) {
  std::shared_ptr<void> block(std::calloc(bytes + kAlignment, 1), std::free);
  auto *data = reinterpret_cast<char *>(
      llvm::alignAddr(block.get(), llvm::Align(kAlignment)));
  return {{data, data ? bytes : 0}, block};
}

static char *getMutable(const Program::Constant &constant) {
  return const_cast<char *>(constant.data.data());
}

size_t ConstantPool::addBuffer(MemRefType type) {
  entries.emplace_back().bytes =
      type.getNumElements() * loop::getPackedBytes(type.getElementType());
  return entries.size() - 1;
}

FailureOr<size_t> ConstantPool::addGlobal(memref::GetGlobalOp op) {
  Attribute contents =
      symbols.lookup<memref::GlobalOp>(op.getName()).getConstantInitValue();
  if (auto known = numbers.find(contents); known != numbers.end())
    return known->second;
  size_t number = addBuffer(op.getType());
  Entry &entry = entries.back();
  auto resource = dyn_cast_if_present<DenseResourceElementsAttr>(contents);
  DenseElementsAttr flat =
      resource ? nullptr : flattenConstant(contents, op.getType());
  ArrayRef<char> data = resource ? resource.getData()
                        : flat   ? flat.getRawData()
                                 : ArrayRef<char>();
  if (!flat && (!resource || data.size() != entry.bytes))
    return op.emitError() << "'" << op.getName()
                          << "' must be a constant that holds its data";
  entry.value.data = data;
  // A splat holds one element.
  if (data.size() != entry.bytes ||
      !llvm::isAddrAligned(llvm::Align(kMaxAccessBytes), data.data())) {
    entry.value = allocate(entry.bytes);
    if (!entry.value.owner)
      return op.emitError() << "out of memory for '" << op.getName() << "'";
    for (size_t done = 0; done < entry.bytes; done += data.size())
      llvm::copy(data, getMutable(entry.value) + done);
  }
  return numbers[contents] = number;
}

void ConstantPool::addComputation(const Job &job,
                                  SmallVector<size_t> arguments) {
  computations.emplace_back(&job, std::move(arguments));
}

/// Calls a group of static sizes, whose `buffers` are its arguments.
static llvm::Error run(const Job &job, Jit &jit,
                       SmallVector<Program::Constant> buffers) {
  const auto &[compiled, failures] = job.parts.front();
  const GroupCode &code = *compiled;
  for (const GroupCode::Buffer &temporary : code.temporaries) {
    auto type = cast<MemRefType>(
        parseType(temporary.type, ModuleOp(job.module).getContext()));
    buffers.push_back(
        allocate(type.getNumElements() * loop::getScalarBytes(type)));
  }
  runtime::Call call{};
  SmallVector<const void *> values{&call};
  for (const Program::Constant &buffer : buffers) {
    if (!buffer.data.data())
      return llvm::createStringError("out of memory for a constant");
    values.push_back(buffer.data.data());
  }
  llvm::Expected<void *> entry = jit.lookup(code.getRunName());
  if (!entry)
    return entry.takeError();
  SmallVector<const void *> parameters(llvm::make_pointer_range(values));
  reinterpret_cast<decltype(runtime::Code::run)>(*entry)(parameters.data());
  if (call.status == 0)
    return llvm::Error::success();
  return llvm::createStringError(
      "a computation on constants fails: " +
      (call.status > 0 ? failures[call.status - 1] : "out of memory"));
}

FailureOr<std::vector<Program::Constant>>
ConstantPool::evaluate(Location loc, ArrayRef<size_t> wanted) {
  std::vector<size_t> uses(entries.size());
  for (size_t number : wanted)
    ++uses[number];
  for (ArrayRef<size_t> arguments : llvm::make_second_range(computations))
    for (size_t number : arguments)
      ++uses[number];

  auto runAll = [&]() -> llvm::Error {
    llvm::Expected<Jit> jit =
        Jit::create({}, {}, Effort::Quick, getRuntimeSymbols());
    if (!jit)
      return jit.takeError();
    llvm::SmallPtrSet<const GroupCode *, 16> loaded;
    for (const auto &[job, arguments] : computations) {
      const GroupCode &code = *job->parts.front().code;
      if (loaded.insert(&code).second)
        if (llvm::Error error = jit->addObject(code.object))
          return error;
      SmallVector<Program::Constant> buffers;
      for (size_t number : arguments) {
        Entry &entry = entries[number];
        if (!entry.value.data.data())
          entry.value = allocate(entry.bytes);
        buffers.push_back(entry.value);
        if (--uses[number] == 0)
          entry.value = {};
      }
      if (llvm::Error error = run(*job, *jit, std::move(buffers)))
        return error;
    }
    return llvm::Error::success();
  };
  if (llvm::Error error =
          computations.empty() ? llvm::Error::success() : runAll())
    return emitError(loc) << toString(std::move(error));
  std::vector<Program::Constant> constants;
  for (size_t number : wanted)
    constants.push_back(std::move(entries[number].value));
  return constants;
}
