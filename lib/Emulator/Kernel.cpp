//===- Kernel.cpp - One kernel, ready to run ------------------------------===//

#include "Kernel.h"

#include "InlinePtx.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

#include <cstring>

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

/// Far more than libdevice needs, and an end to recursion.
static constexpr unsigned kMaxInlineDepth = 8;
static constexpr size_t kMaxBuffers = (1 << (64 - kTagShift)) - 1;

static std::string getPath(const DIFile &file) {
  SmallString<128> path;
  if (!sys::path::is_absolute(file.getFilename()))
    path = file.getDirectory();
  sys::path::append(path, file.getFilename());
  return std::string(path);
}

SourceLocation emulator::locate(const Function &function) {
  const DISubprogram *subprogram = function.getSubprogram();
  if (!subprogram)
    return {};
  return {getPath(*subprogram->getFile()), subprogram->getLine(), 1};
}

SourceLocation emulator::locate(const Instruction &inst) {
  for (const Instruction *at = &inst; at; at = at->getPrevNode())
    if (const DILocation *location = at->getDebugLoc();
        location && location->getLine() != 0)
      return {getPath(*location->getFile()), location->getLine(),
              location->getColumn()};
  return locate(*inst.getFunction());
}

static void writeConstant(const Constant &constant, const DataLayout &layout,
                          uint8_t *data) {
  if (constant.isNullValue())
    return;
  if (const auto *array = dyn_cast<ConstantDataSequential>(&constant)) {
    copy(array->getRawDataValues(), data);
    return;
  }
  Type *byteType = Type::getInt8Ty(constant.getContext());
  for (uint64_t i = 0, e = layout.getTypeStoreSize(constant.getType()); i < e;
       ++i)
    if (const auto *byte = dyn_cast_or_null<ConstantInt>(
            ConstantFoldLoadFromConst(const_cast<Constant *>(&constant),
                                      byteType, APInt(64, i), layout)))
      data[i] = byte->getZExtValue();
}

Buffer emulator::allocateGlobal(const GlobalVariable &global,
                                const DataLayout &layout) {
  Buffer buffer =
      Buffer::allocate(("'" + global.getName() + "'").str(), Space::Global,
                       layout.getTypeAllocSize(global.getValueType()));
  buffer.isReadOnly = global.isConstant();
  buffer.validity = {};
  if (global.hasInitializer())
    writeConstant(*global.getInitializer(), layout, buffer.data);
  return buffer;
}

static std::unique_ptr<Module> cloneOneKernel(const Function &kernel) {
  ValueToValueMapTy clones;
  return CloneModule(
      *kernel.getParent(), clones, [&](const GlobalValue *value) {
        const auto *function = dyn_cast<Function>(value);
        return !function || function == &kernel ||
               function->getCallingConv() != CallingConv::PTX_Kernel;
      });
}

/// False if nothing was left to expand.
static bool expandCalls(Function &function) {
  SmallVector<CallInst *> calls;
  for (Instruction &inst : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&inst))
      calls.push_back(call);

  bool changed = false;
  TargetTransformInfo costs(function.getDataLayout());
  for (CallInst *call : calls) {
    if (auto *copy = dyn_cast<MemCpyInst>(call)) {
      expandMemCpyAsLoop(copy, costs);
      copy->eraseFromParent();
    } else if (auto *fill = dyn_cast<MemSetInst>(call)) {
      expandMemSetAsLoop(fill);
      fill->eraseFromParent();
    } else if (Intrinsic::ID id = call->getIntrinsicID(); is_contained(
                   {Intrinsic::vector_reduce_or, Intrinsic::vector_reduce_and,
                    Intrinsic::vector_reduce_xor, Intrinsic::vector_reduce_add},
                   id)) {
      IRBuilder<> builder(call);
      call->replaceAllUsesWith(getOrderedReduction(
          builder, getReductionIdentity(id, call->getType(), {}),
          call->getArgOperand(0), getArithmeticReductionInstruction(id)));
      call->eraseFromParent();
    } else {
      InlineFunctionInfo info;
      changed |= InlineFunction(*call, info).isSuccess();
    }
  }
  return changed;
}

/// Leaves one function, whose constants hide no address arithmetic.
static void flatten(Function &function) {
  for (unsigned depth = 0; depth < kMaxInlineDepth; ++depth)
    if (!expandCalls(function))
      break;
  expandInlinePtx(function);
  EliminateUnreachableBlocks(function);
  SmallVector<Constant *> globals(
      make_pointer_range(function.getParent()->globals()));
  convertUsersOfConstantsToInstructions(globals, &function);
}

static bool isShared(const GlobalVariable &global) {
  return global.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED;
}

static void layOutVariables(Kernel &kernel) {
  const DataLayout &layout = kernel.module->getDataLayout();
  auto add = [&](const Value &value, Variable variable) {
    kernel.addresses[&value] = tagAddress(kernel.variables.size(), nullptr);
    kernel.variables.push_back(std::move(variable));
  };
  // Every external shared array names the same bytes.
  uint64_t dynamicShared = tagAddress(0, nullptr);
  kernel.variables.push_back(
      {"the dynamic shared memory", Space::Shared, std::nullopt});
  for (const GlobalVariable &global : kernel.module->globals()) {
    if (!isShared(global) || global.use_empty())
      continue;
    if (global.isDeclaration())
      kernel.addresses[&global] = dynamicShared;
    else
      add(global, {("shared '" + global.getName() + "'").str(), Space::Shared,
                   layout.getTypeAllocSize(global.getValueType())});
  }
  for (const Instruction &inst : kernel.function->getEntryBlock())
    if (const auto *array = dyn_cast<AllocaInst>(&inst))
      if (std::optional<TypeSize> bytes = array->getAllocationSize(layout))
        add(inst, {"a local array", Space::Local, *bytes});
}

static void layOutGlobals(Kernel &kernel, const StringMap<Buffer *> &shared) {
  for (const GlobalVariable &global : kernel.module->globals()) {
    if (isShared(global) || global.use_empty())
      continue;
    // The optimizer may reshape what only this kernel can see.
    Buffer *buffer = shared.lookup(global.getName());
    if (!buffer)
      buffer = &kernel.privateGlobals.add(
          allocateGlobal(global, kernel.module->getDataLayout()));
    kernel.addresses[&global] = tagAddress(
        kernel.variables.size() + kernel.globals.size(), buffer->data);
    kernel.globals.push_back(buffer);
  }
}

static Error layOutParameters(Kernel &kernel) {
  for (const Argument &argument : kernel.function->args()) {
    if (argument.getType()->isAggregateType())
      return createStringError("an aggregate parameter is not emulated");
    unsigned bytes = kernel.module->getDataLayout().getTypeStoreSize(
        argument.hasByValAttr() ? argument.getParamByValType()
                                : argument.getType());
    kernel.parameters.push_back({kernel.parameterBytes, bytes});
    kernel.parameterBytes += bytes;
  }
  if (kernel.variables.size() + kernel.globals.size() +
          kernel.parameters.size() >
      kMaxBuffers)
    return createStringError("the kernel has too many buffers to emulate");
  return Error::success();
}

Expected<std::unique_ptr<Kernel>>
Kernel::prepare(const Function &source, const DeviceTarget &target,
                const StringMap<Buffer *> &globals) {
  auto kernel = std::make_unique<Kernel>();
  kernel->module = cloneOneKernel(source);
  if (Error error = target.optimize(*kernel->module))
    return error;
  if (Error error = target.lowerToISelInput(*kernel->module))
    return error;
  kernel->function = kernel->module->getFunction(source.getName());
  flatten(*kernel->function);
  layOutVariables(*kernel);
  layOutGlobals(*kernel, globals);
  if (Error error = layOutParameters(*kernel))
    return error;
  return kernel;
}

const Site &Kernel::addSite(const Instruction &inst) {
  return sites.emplace_back(
      Site{.instruction = &inst, .index = static_cast<uint32_t>(sites.size())});
}

static Error applyMask(Site &site, const Value *mask, unsigned elementBytes) {
  const auto *constant = dyn_cast<Constant>(mask);
  if (!constant)
    return createStringError("a run-time mask on an access is not emulated");
  site.enabled.clear();
  for (unsigned offset = 0; offset < site.bytes; offset += elementBytes)
    if (constant->getAggregateElement(offset / elementBytes)->isOneValue())
      site.enabled.push_back({offset, elementBytes});
  return Error::success();
}

Expected<const Site &> Kernel::addAccess(const Instruction &inst) {
  addSite(inst);
  Site &site = sites.back();
  site.isWrite = inst.getType()->isVoidTy();
  site.pointer = inst.getOperand(site.isWrite ? 1 : 0);
  site.value = inst.getOperand(0);
  site.isAtomic = inst.isAtomic() || inst.isVolatile();
  Type *type = site.isWrite ? inst.getOperand(0)->getType() : inst.getType();
  if (type->isAggregateType())
    return createStringError("an access to an aggregate is not emulated");

  const DataLayout &layout = module->getDataLayout();
  unsigned elementBytes = layout.getTypeStoreSize(type->getScalarType());
  site.bytes = layout.getTypeStoreSize(type);
  site.enabled = {{0, site.bytes}};
  Align alignment;
  if (const auto *masked = dyn_cast<CallInst>(&inst)) {
    unsigned pointer = site.isWrite ? 1 : 0;
    alignment = masked->getParamAlign(pointer).valueOrOne();
    if (Error error =
            applyMask(site, masked->getArgOperand(pointer + 1), elementBytes))
      return error;
  } else {
    alignment = getLoadStoreAlignment(&inst);
  }
  site.alignment = alignment.value();
  site.pieces = splitAccess(site.bytes, elementBytes, alignment, !site.isWrite);
  site.movedBytes = site.pieces.back().offset + site.pieces.back().bytes;
  return site;
}

Site &Kernel::addAccess(const Instruction &inst, Value *pointer,
                        unsigned bytes) {
  addSite(inst);
  Site &site = sites.back();
  site.pointer = pointer;
  site.alignment = site.bytes = site.movedBytes = bytes;
  site.pieces = {{0, bytes}};
  site.enabled = {{0, bytes}};
  return site;
}
