//===- Assemble.cpp - From fusion groups to a program ---------------------===//
//
// The first step of a function that was cut is its shell, whose plan tests the
// preconditions and computes every size that a later step is passed. For two
// groups, with a temporary T of n x 384 between them:
//
//   step 0   shell(a, n)             writes the sizes of the result, and n
//   step 1   first(a, n, W, T, n)    T lives from here
//   step 2   second(T, n, result, n)          to here
//
//===----------------------------------------------------------------------===//

#include "Assemble.h"

#include "ConstantPool.h"
#include "InPlacePlan.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Parser/Parser.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Runtime/Launcher.h"
#include "selvage/Support/Complex.h"

#include <map>
#include <unordered_map>

using namespace mlir;
using namespace selvage;
using graph::Group;
using Schedule = GroupOptions::Schedule;

namespace {
/// A slot, before it is known how many there are of each kind.
struct Slot {
  enum Kind : uint8_t { Fixed, Result, Constant, Temporary, Size };
  Kind kind;
  int64_t number;
};

class Assembler {
public:
  Assembler(func::FuncOp function, const CompileOptions &options)
      : function(function), options(options),
        pool(function->getParentOfType<ModuleOp>()) {}

  FailureOr<Program> run(MutableArrayRef<Group> groups, bool isWhole,
                         bool usesRules, Product product);

private:
  void findSlotsOfArguments();
  void addSize(const Expr &size);
  Job makeHostJob(ModuleOp module, Schedule schedule) const;
  void setSignature(const GroupCode &first);
  FailureOr<size_t> getConstant(Value buffer);
  LogicalResult addConstantStep(const Group &group, const Job &job);
  LogicalResult addStep(const Group &group, const Job::Part &part);
  LogicalResult addSteps(const Group &group, const Job &job,
                         ArrayRef<const Program::InPlacePair *> pairs,
                         bool runsInPlace);
  FailureOr<Slot> getAddress(Value buffer);
  Slot useConstant(size_t number);
  Slot getSize(const Expr &size) const;
  Slot addTemporary(StringRef name, int64_t bytes, ArrayRef<Slot> sizes);
  void numberSlots();
  Type parse(const GroupCode::Buffer &buffer) const {
    return parseType(buffer.type, function->getContext());
  }

  func::FuncOp function;
  const CompileOptions &options;
  ConstantPool pool;
  Program program;

  /// Each argument's value or address, and its dynamic strides.
  DenseMap<Value, SmallVector<Slot>> argumentSlots;
  int64_t fixedSlots = runtime::kFirstArgumentSlot;
  /// The sizes of arguments, and those that the shell computes.
  std::unordered_multimap<size_t, std::pair<Expr, Slot>> sizeSlots;
  SmallVector<Expr> computedSizes;
  int64_t plannedSizes = 0, resultSizes = 0;
  DenseMap<Value, Slot> bufferSlots;
  /// Numbers in the pool: of each buffer, and those that a call needs.
  DenseMap<Value, size_t> constants;
  llvm::MapVector<size_t, int64_t> wanted;
  DenseMap<const GroupCode *, size_t> groupNumbers;
  std::vector<SmallVector<Slot>> stepSlots, temporarySlots;

  struct Preparation {
    const GroupCode::Preparation *source;
    SmallVector<size_t> arguments;
  };
  std::vector<Preparation> preparations;
  /// Steps that pack one constant alike share the outcome.
  std::map<std::pair<StringRef, SmallVector<size_t>>, size_t> prepared;
};
} // namespace

void Assembler::findSlotsOfArguments() {
  for (Value argument : function.getArguments()) {
    SmallVector<Slot> &own = argumentSlots[argument];
    own.push_back({Slot::Fixed, fixedSlots++});
    auto type = dyn_cast<MemRefType>(argument.getType());
    if (!type)
      continue;
    for (const Expr &size : loop::getSizes(argument))
      if (!size.asConstant())
        sizeSlots.emplace(size.getHash(),
                          std::pair(size, Slot{Slot::Fixed, fixedSlots++}));
    if (!type.getLayout().isIdentity() && type.isStrided())
      for (int64_t stride : type.getStridesAndOffset().first)
        if (ShapedType::isDynamic(stride))
          own.push_back({Slot::Fixed, fixedSlots++});
  }
}

/// The slot that holds `size`, or the zero slot if it has none yet.
Slot Assembler::getSize(const Expr &size) const {
  auto [first, last] = sizeSlots.equal_range(size.getHash());
  for (const auto &[known, slot] :
       llvm::make_second_range(llvm::make_range(first, last)))
    if (known == size)
      return slot;
  return {Slot::Fixed, runtime::kZeroSlot};
}

void Assembler::addSize(const Expr &size) {
  if (Slot slot = getSize(size);
      slot.kind != Slot::Fixed || slot.number != runtime::kZeroSlot)
    return;
  sizeSlots.emplace(
      size.getHash(),
      std::pair(size,
                Slot{Slot::Size, resultSizes + std::ssize(computedSizes)}));
  computedSizes.push_back(size);
}

/// The code runs in the compiler. Every machine gets the same constants.
Job Assembler::makeHostJob(ModuleOp module, Schedule schedule) const {
  Job job{module, {options, Product::Library, schedule, false}};
  job.options.compile.processor = Processor::Cpu;
  job.options.compile.cpu = "";
  job.options.compile.atomics = false;
  return job;
}

/// Shows callers the pairs of floats in `parameter` as complex numbers.
static void joinParts(Parameter &parameter) {
  auto type = dyn_cast<MemRefType>(parameter.type);
  if (type && type.getLayout().isIdentity() && parameter.lanes == 0 &&
      type.getRank() > 0 && type.getShape().back() == 2 &&
      isa<Float16Type, Float32Type, Float64Type>(type.getElementType()))
    parameter.type = MemRefType::get(type.getShape().drop_back(),
                                     ComplexType::get(type.getElementType()));
}

void Assembler::setSignature(const GroupCode &first) {
  Signature &signature = program.signature;
  signature.name = function.getName();
  llvm::SetVector<Value> written = getWrittenBuffers(function);
  for (auto [argument, own] :
       llvm::zip(function.getArguments(), first.arguments))
    signature.arguments.push_back(
        {getDisplayName(argument), parse(own), own.lanes,
         own.isWritten || written.contains(argument)});
  for (auto [result, own] : llvm::zip(
           function.front().getTerminator()->getOperands(), first.results))
    signature.results.push_back(
        {getDisplayName(result), parse(own), own.lanes, /*isWritten=*/true});
  for (auto [number, argument] : llvm::enumerate(signature.arguments))
    if (function.getArgAttr(number, kComplexMark))
      joinParts(argument);
  for (auto [number, result] : llvm::enumerate(signature.results))
    if (function.getResultAttr(number, kComplexMark))
      joinParts(result);
}

FailureOr<size_t> Assembler::getConstant(Value buffer) {
  if (auto global = buffer.getDefiningOp<memref::GetGlobalOp>())
    return pool.addGlobal(global);
  auto [entry, isNew] = constants.try_emplace(buffer);
  if (isNew)
    entry->second = pool.addBuffer(cast<MemRefType>(buffer.getType()));
  return entry->second;
}

LogicalResult Assembler::addConstantStep(const Group &group, const Job &job) {
  SmallVector<size_t> arguments;
  for (const graph::Operand &operand : group.operands) {
    FailureOr<size_t> number = getConstant(operand.value);
    if (failed(number))
      return failure();
    arguments.push_back(*number);
  }
  pool.addComputation(job, arguments);
  return success();
}

Slot Assembler::useConstant(size_t number) {
  return {Slot::Constant,
          wanted.try_emplace(number, wanted.size()).first->second};
}

Slot Assembler::addTemporary(StringRef name, int64_t bytes,
                             ArrayRef<Slot> sizes) {
  int64_t step = std::ssize(program.steps);
  program.temporaries.push_back({name.str(), bytes, {}, step, step});
  temporarySlots.emplace_back(sizes);
  return {Slot::Temporary, std::ssize(program.temporaries) - 1};
}

FailureOr<Slot> Assembler::getAddress(Value buffer) {
  if (isa<BlockArgument>(buffer))
    return argumentSlots.at(buffer).front();
  if (buffer.getDefiningOp<memref::GetGlobalOp>() ||
      constants.contains(buffer)) {
    FailureOr<size_t> number = getConstant(buffer);
    return failed(number) ? FailureOr<Slot>() : useConstant(*number);
  }
  auto [entry, isNew] = bufferSlots.try_emplace(buffer);
  if (isNew)
    entry->second = addTemporary(
        "temporary '" + getDisplayName(buffer) + "'",
        loop::getPackedBytes(
            cast<MemRefType>(buffer.getType()).getElementType()),
        llvm::map_to_vector(loop::getSizes(buffer),
                            [&](const Expr &size) { return getSize(size); }));
  if (entry->second.kind == Slot::Temporary)
    program.temporaries[entry->second.number].lastStep =
        std::ssize(program.steps);
  return entry->second;
}

LogicalResult Assembler::addStep(const Group &group, const Job::Part &part) {
  const GroupCode &code = *part.code;
  SmallVector<Slot> slots{{Slot::Fixed, runtime::kCallSlot}};
  for (auto [operand, own, isUsed] :
       llvm::zip(group.operands, code.arguments, code.isUsed)) {
    FailureOr<Slot> address = Slot{Slot::Fixed, runtime::kZeroSlot};
    if (operand.value && (isUsed || isa<BlockArgument>(operand.value)))
      address = getAddress(operand.value);
    if (failed(address))
      return failure();
    slots.push_back(*address);
    if (auto type = dyn_cast<MemRefType>(parse(own)))
      for (auto [size, stated] : llvm::zip(operand.sizes, type.getShape()))
        if (ShapedType::isDynamic(stated))
          slots.push_back(getSize(size));
    if (auto found = argumentSlots.find(operand.value);
        found != argumentSlots.end())
      llvm::append_range(slots, llvm::drop_begin(found->second));
  }
  for (auto [source, own] : llvm::zip_equal(
           code.preparations,
           ArrayRef(code.arguments).take_back(code.preparations.size()))) {
    SmallVector<size_t> arguments;
    for (int64_t input : source.inputs) {
      FailureOr<size_t> number = getConstant(group.operands[input].value);
      if (failed(number))
        return failure();
      arguments.push_back(*number);
    }
    auto [entry, isNew] = prepared.try_emplace({source.source, arguments});
    if (isNew) {
      arguments.push_back(entry->second =
                              pool.addBuffer(cast<MemRefType>(parse(own))));
      preparations.push_back({&source, arguments});
    }
    slots.push_back(useConstant(entry->second));
  }

  Program::Step step{
      groupNumbers.try_emplace(&code, groupNumbers.size()).first->second,
      std::ssize(slots),
      {},
      plannedSizes,
      std::ssize(program.signature.failures)};
  if (step.group == program.groups.size())
    program.groups.push_back(part.code);
  for (auto [number, result] : llvm::enumerate(code.results)) {
    slots.push_back(number < program.signature.results.size()
                        ? Slot{Slot::Result, static_cast<int64_t>(number)}
                        : Slot{Slot::Fixed, runtime::kZeroSlot});
    plannedSizes += cast<MemRefType>(parse(result)).getRank();
  }
  for (const GroupCode::Buffer &temporary : code.temporaries) {
    auto type = cast<MemRefType>(parse(temporary));
    SmallVector<Slot> sizes;
    while (std::ssize(sizes) < type.getRank())
      sizes.push_back({Slot::Size, plannedSizes++});
    slots.push_back(
        addTemporary("a temporary", loop::getScalarBytes(type), sizes));
  }
  llvm::append_range(program.signature.failures, part.failures);
  program.signature.failsOnDevice |= code.failsOnDevice != 0;
  program.steps.push_back(step);
  stepSlots.push_back(std::move(slots));
  return success();
}

/// They run only if one of `pairs` is in place, or only if none is.
LogicalResult Assembler::addSteps(const Group &group, const Job &job,
                                  ArrayRef<const Program::InPlacePair *> pairs,
                                  bool runsInPlace) {
  for (const Job::Part &part : job.parts) {
    if (failed(addStep(group, part)))
      return failure();
    Program::Step &step = program.steps.back();
    step.runsInPlace = runsInPlace;
    for (const Program::InPlacePair *pair : pairs) {
      Value argument = function.getArgument(pair->argument);
      step.pairSlots.push_back(argumentSlots.at(argument).front().number);
      step.pairSlots.push_back(fixedSlots + pair->result);
    }
  }
  return success();
}

void Assembler::numberSlots() {
  std::array<int64_t, 5> starts{};
  starts[Slot::Result] = fixedSlots;
  starts[Slot::Constant] = fixedSlots + std::ssize(program.signature.results);
  starts[Slot::Temporary] = starts[Slot::Constant] + std::ssize(wanted);
  starts[Slot::Size] =
      starts[Slot::Temporary] + std::ssize(program.temporaries);
  program.slotCount = starts[Slot::Size] + plannedSizes;
  auto getNumbers = [&](ArrayRef<Slot> slots) {
    std::vector<int64_t> numbers;
    for (Slot slot : slots)
      numbers.push_back(starts[slot.kind] + slot.number);
    return numbers;
  };
  for (auto [step, slots] : llvm::zip_equal(program.steps, stepSlots)) {
    step.slots = getNumbers(slots);
    step.firstSizeSlot += starts[Slot::Size];
  }
  for (auto [temporary, slots] :
       llvm::zip_equal(program.temporaries, temporarySlots))
    temporary.sizeSlots = getNumbers(slots);
}

FailureOr<Program> Assembler::run(MutableArrayRef<Group> groups, bool isWhole,
                                  bool usesRules, Product product) {
  program.processor = options.processor;
  program.cpuFeatures = getHostCpu(options.cpu).featureBits;
  findSlotsOfArguments();
  for (auto [number, result] :
       llvm::enumerate(function.front().getTerminator()->getOperands())) {
    auto type = dyn_cast<MemRefType>(result.getType());
    if (!type)
      continue;
    bufferSlots[loop::getRootBuffer(result)] = {Slot::Result,
                                                static_cast<int64_t>(number)};
    resultSizes += type.getRank() + isa<VectorType>(type.getElementType());
  }

  InPlacePlan plan;
  if (options.provesInPlace && product != Product::LLVM &&
      product != Product::Ptx)
    plan = InPlacePlan(function, groups, isWhole);
  SmallVector<Group *> all;
  Group shell;
  std::vector<Job> jobs;
  if (!isWhole) {
    for (const Group &group : groups) {
      for (const graph::Operand &operand : group.operands) {
        llvm::for_each(operand.sizes, [&](const Expr &size) { addSize(size); });
        if (operand.value && operand.value.getDefiningOp<loop::AllocOp>())
          for (const Expr &size : loop::getSizes(operand.value))
            addSize(size);
      }
    }
    shell = graph::makeShell(function, computedSizes);
    all.push_back(&shell);
    jobs.push_back(
        {*shell.module, {options, product, Schedule::Applied, false}});
  }
  bool hasConstants = product >= Product::Emulation;
  for (Group &group : groups) {
    if (group.isConstant && !hasConstants) {
      for (const graph::Operand &operand : group.operands)
        (void)getConstant(operand.value);
      continue;
    }
    all.push_back(&group);
    jobs.push_back(group.isConstant
                       ? makeHostJob(*group.module, Schedule::Rules)
                       : Job{*group.module,
                             {options, product,
                              usesRules ? Schedule::Rules : Schedule::Given}});
  }
  DenseMap<const Variant *, size_t> variantJobs;
  for (const Variant &variant : llvm::make_second_range(plan.variants)) {
    if (!variant.group.module)
      continue;
    variantJobs[&variant] = jobs.size();
    Job &job = jobs.emplace_back(*variant.group.module,
                                 GroupOptions{options, product,
                                              usesRules || variant.needsRules
                                                  ? Schedule::Rules
                                                  : Schedule::Given});
    job.isVariant = true;
    // Instrumentation watches the code of an ordinary call.
    if (options.configure)
      job.options.compile.configure = [](PassManager &) {};
  }
  if (failed(runJobs(jobs)))
    return failure();

  for (auto [variant, number] : variantJobs)
    for (const Job::Part &part : jobs[number].parts)
      plan.settle(*variant, *part.code);
  program.pairs = plan.pairs;
  setSignature(*jobs.front().parts.front().code);
  for (auto [group, job] : llvm::zip(all, jobs)) {
    auto *entry = plan.variants.find(group);
    const Variant *variant =
        entry == plan.variants.end() ? nullptr : &entry->second;
    SmallVector<const Program::InPlacePair *> pairs;
    if (variant)
      pairs = plan.getSafePairs(*variant);
    if (failed(group->isConstant
                   ? addConstantStep(*group, job)
                   : addSteps(*group, job, pairs, /*runsInPlace=*/false)))
      return failure();
    if (!pairs.empty() && variant->group.module &&
        failed(addSteps(variant->group, jobs[variantJobs.at(variant)], pairs,
                        /*runsInPlace=*/true)))
      return failure();
  }
  numberSlots();
  if (!hasConstants)
    return std::move(program);

  DenseMap<const GroupCode::Preparation *, size_t> positions;
  std::vector<OwningOpRef<ModuleOp>> modules;
  std::vector<Job> hoisted;
  for (const Preparation &one : preparations)
    if (positions.try_emplace(one.source, hoisted.size()).second)
      hoisted.push_back(makeHostJob(
          *modules.emplace_back(parseSourceString<ModuleOp>(
              one.source->source, function.getContext(), "a preparation")),
          Schedule::Applied));
  if (failed(runJobs(hoisted)))
    return failure();
  for (const Preparation &one : preparations)
    pool.addComputation(hoisted[positions.at(one.source)], one.arguments);
  FailureOr<std::vector<Program::Constant>> values =
      pool.evaluate(function.getLoc(), llvm::to_vector(wanted.keys()));
  if (failed(values))
    return failure();
  program.constants = std::move(*values);
  return std::move(program);
}

FailureOr<Program> selvage::assemble(func::FuncOp function,
                                     MutableArrayRef<Group> groups,
                                     bool isWhole, bool usesRules,
                                     const CompileOptions &options,
                                     Product product) {
  return Assembler(function, options).run(groups, isWhole, usesRules, product);
}
