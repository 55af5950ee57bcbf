//===- TranslateHooks.cpp - Calls into the emulator -----------------------===//
//
// Whatever touches memory or another thread calls a hook, and passes its data
// through a scratch area: the bits, then as many bytes of validity.
//
//===----------------------------------------------------------------------===//

#include "InlinePtx.h"
#include "Launch.h"
#include "Translator.h"

#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

Value *Translator::pointTo(const void *object) {
  return builder.CreateIntToPtr(
      builder.getInt64(reinterpret_cast<uintptr_t>(object)),
      builder.getPtrTy());
}

Value *Translator::callAddress(const void *function, bool hasResult,
                               ArrayRef<Value *> arguments) {
  auto widen = [&](Value *value) {
    return value->getType()->isPointerTy()
               ? value
               : builder.CreateZExt(value, builder.getInt64Ty());
  };
  SmallVector<Value *> wide = map_to_vector(arguments, widen);
  auto *type = FunctionType::get(
      hasResult ? builder.getInt64Ty() : builder.getVoidTy(),
      map_to_vector(wide, [](Value *value) { return value->getType(); }),
      /*isVarArg=*/false);
  return builder.CreateCall(type, pointTo(function), wide);
}

/// Makes room for `bytes` and their validity, and returns where that starts.
Value *Translator::reserveScratch(unsigned bytes) {
  uint64_t held = cast<ConstantInt>(scratch->getArraySize())->getZExtValue();
  scratch->setOperand(0, builder.getInt64(std::max(held, uint64_t{2} * bytes)));
  return builder.CreatePtrAdd(scratch, builder.getInt64(bytes));
}

void Translator::visitAllocaInst(AllocaInst &inst) {
  if (!kernel.addresses.contains(&inst))
    refuse("a local array of run-time size is not emulated");
  values[&inst] = {
      LaneBuilder::defined(builder.getInt64(kernel.addresses.lookup(&inst)))};
}

void Translator::accessAt(const Site &site) {
  Lane address = getScalar(site.pointer);
  callAt(site, hooks::access,
         {address.bits, address.undefined,
          getIteration(loops.getLoopFor(site.instruction->getParent())),
          scratch});
}

void Translator::emitAccess(Instruction &inst) {
  Expected<const Site &> site = kernel.addAccess(inst);
  if (!site) {
    refuse(toString(site.takeError()));
    return;
  }
  Value *validity = reserveScratch(site->bytes);
  if (site->isWrite)
    builder.store(get(inst.getOperand(0)), scratch, validity);
  accessAt(*site);
  if (site->isWrite)
    return;
  Lanes lanes = builder.load(inst.getType(), scratch, validity);
  if (auto *masked = dyn_cast<CallInst>(&inst))
    for (auto [lane, isOn, otherwise] :
         zip_equal(lanes, get(masked->getArgOperand(1)),
                   get(masked->getArgOperand(2))))
      lane = builder.select(isOn, lane, otherwise);
  values[&inst] = lanes;
}

/// The GPU's sum of `f32` in global memory flushes its operands and its result.
static Value *addFloats(LaneBuilder &builder, const AtomicRMWInst &inst,
                        Value *a, Value *b) {
  Type *type = inst.getType()->isFloatTy() ? builder.getFloatTy()
                                           : builder.getDoubleTy();
  auto flush = [&](Value *bits) {
    constexpr uint32_t kSign = 0x80000000, kExponent = 0x7f800000;
    if (!type->isFloatTy() ||
        inst.getPointerAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED)
      return bits;
    return builder.CreateSelect(
        builder.CreateIsNull(builder.CreateAnd(bits, kExponent)),
        builder.CreateAnd(bits, kSign), bits);
  };
  Value *lhs = builder.CreateBitCast(flush(a), type);
  Value *sum = builder.CreateFAdd(lhs, builder.CreateBitCast(flush(b), type));
  return flush(builder.CreateBitCast(sum, a->getType()));
}

/// No other thread runs between its load and its store.
void Translator::visitAtomicRMWInst(AtomicRMWInst &inst) {
  unsigned bytes =
      kernel.module->getDataLayout().getTypeStoreSize(inst.getType());
  Type *type = inst.getType();
  bool adds = inst.getOperation() == AtomicRMWInst::FAdd &&
              (type->isFloatTy() || type->isDoubleTy());
  if (!adds && !type->isIntegerTy()) {
    refuse("this 'atomicrmw' is not emulated");
    return;
  }
  Site &load = kernel.addAccess(inst, inst.getPointerOperand(), bytes);
  Site &store = kernel.addAccess(inst, inst.getPointerOperand(), bytes);
  load.isUpdate = store.isUpdate = store.isAtomic = store.isWrite = true;
  Value *validity = reserveScratch(bytes);
  accessAt(load);
  Lane old = builder.load(type, scratch, validity).front();
  Lane operand = getScalar(inst.getValOperand());
  store.value = inst.getValOperand();
  values[&inst] = {old};
  Value *bits = adds ? addFloats(builder, inst, old.bits, operand.bits)
                     : buildAtomicRMWValue(inst.getOperation(), builder,
                                           old.bits, operand.bits);
  builder.store(inst.getOperation() == AtomicRMWInst::Xchg
                    ? operand
                    : builder.dependOn(bits, {old, operand}),
                scratch, validity);
  accessAt(store);
}

void Translator::emitShuffle(CallInst &inst, const Operation &operation) {
  Lanes operands;
  for (Value *operand : inst.args())
    operands.append(get(operand));
  Value *validity = reserveScratch(sizeof(ShuffleOperands));
  builder.store(operands, scratch, validity);
  callAt(kernel.addSite(inst), hooks::shuffle,
         {builder.getInt64(operation.detail), scratch});
  Lanes results = builder.load(FixedVectorType::get(builder.getInt32Ty(), 2),
                               scratch, validity);
  values[&inst] = {results[1]};
  if (inst.getType()->isStructTy())
    values[&inst].push_back(builder.resize(results[0], builder.getInt1Ty()));
}

void Translator::emitLoadMatrix(CallInst &inst, const Operation &operation) {
  const Site &site =
      kernel.addAccess(inst, inst.getArgOperand(0), sizeof(MatrixRow));
  Lane address = getScalar(site.pointer);
  Value *validity = reserveScratch(sizeof(MatrixRow));
  callAt(site, hooks::loadMatrix,
         {address.bits, address.undefined,
          getIteration(loops.getLoopFor(inst.getParent())), scratch,
          pointTo(&kernel.operations.emplace_back(operation))});
  values[&inst] =
      builder.load(FixedVectorType::get(builder.getInt32Ty(), operation.detail),
                   scratch, validity);
}

Lanes Translator::getWords(ArrayRef<Value *> operands) {
  Lanes words;
  for (Value *operand : operands) {
    bool isWide = kernel.module->getDataLayout().getTypeSizeInBits(
                      operand->getType()) > 32;
    words.append(
        builder.repack(get(operand), builder.getInt32Ty(), isWide ? 2 : 1));
  }
  return words;
}

void Translator::emitMultiplyMatrix(CallInst &inst,
                                    const Operation &operation) {
  // Inline PTX names the result first.
  SmallVector<Value *> operands = getOperands(inst);
  Lanes words = getWords(
      ArrayRef(operands).take_back(sizeof(Fragments) / sizeof(uint32_t)));
  Value *validity = reserveScratch(sizeof(Fragments));
  builder.store(words, scratch, validity);
  callAt(kernel.addSite(inst), hooks::multiplyMatrix,
         {builder.getInt64(operation.detail), scratch});
  values[&inst] =
      builder.load(FixedVectorType::get(builder.getInt32Ty(), kTileWords),
                   scratch, validity);
}

void Translator::emitCopyAsync(CallInst &inst, const Operation &operation) {
  SmallVector<Value *> operands = getOperands(inst);
  unsigned bytes = operation.detail;
  if (bytes == 0) {
    bytes = cast<ConstantInt>(operands[2])->getZExtValue();
    operands.erase(operands.begin() + 2);
  }
  const Site &load = kernel.addAccess(inst, operands[1], bytes);
  Site &store = kernel.addAccess(inst, operands[0], bytes);
  store.isWrite = store.needsNoFence = true;
  store.value = &inst;
  reserveScratch(bytes);
  Lane from = getScalar(load.pointer), to = getScalar(store.pointer);
  // Without this operand, nothing is filled with zeros.
  Lane wanted = operands.size() > 2
                    ? getScalar(operands[2])
                    : LaneBuilder::defined(builder.getInt64(bytes));
  callAt(load, hooks::readForCopy,
         {from.bits, builder.dependOn(from.bits, {from, wanted}).undefined,
          getIteration(loops.getLoopFor(inst.getParent())), scratch,
          wanted.bits});
  accessAt(store);
  callAt(store, hooks::startCopy, to.bits);
}

void Translator::emitCommand(CallInst &inst, const Operation &operation) {
  kernel.needsVectorClocks = true;
  Lanes operands;
  for (Value *operand : getOperands(inst))
    operands.push_back(
        builder.resize(getScalar(operand), builder.getInt64Ty()));
  Value *undefined = builder.getInt64(0);
  if (!operands.empty()) {
    builder.store(operands, scratch,
                  reserveScratch(operands.size() * sizeof(uint64_t)));
    undefined = builder.dependOn(undefined, operands).undefined;
  }
  callAt(kernel.addSite(inst), hooks::command,
         {pointTo(&kernel.operations.emplace_back(operation)), scratch,
          builder.getInt64(operands.size()), undefined});
}

/// The hardware may elect any lane of the mask. This takes the first.
void Translator::emitElect(CallInst &inst) {
  Value *leader = builder.CreateBinaryIntrinsic(
      Intrinsic::cttz, getScalar(inst.getOperand(0)).bits, builder.getFalse());
  values[&inst] = {LaneBuilder::defined(leader),
                   LaneBuilder::defined(
                       builder.CreateICmpEQ(leader, readRegister(kLaneId)))};
}

void Translator::emitStartProduct(CallInst &inst) {
  std::string name = getOperationName(inst);
  std::optional<ProductForm> form = ProductForm::parse(name);
  SmallVector<Value *> operands = getOperands(inst);
  if (!form ||
      operands.size() != form->getSumCount() + 2 + form->getFlagCount()) {
    refuse("this form of '" + name + "' is not emulated");
    return;
  }
  Lanes words = getWords(ArrayRef(operands).drop_back(form->getFlagCount()));
  for (Value *flag : ArrayRef(operands).take_back(form->getFlagCount()))
    words.push_back(builder.resize(getScalar(flag), builder.getInt32Ty()));
  Value *validity = reserveScratch(words.size() * sizeof(uint32_t));
  builder.store(words, scratch, validity);
  callAt(kernel.addSite(inst), hooks::startProduct,
         {pointTo(&kernel.products.emplace_back(*form)), scratch});
  values[&inst] = builder.load(
      FixedVectorType::get(builder.getInt32Ty(), form->getSumCount()), scratch,
      validity);
}

/// Each register that it names passes through it, and the 32-bit ones may be
/// sums.
void Translator::emitAwaitProducts(CallInst &inst) {
  if (!inst.isInlineAsm()) {
    refuse("a wait for wgmma that names no sums is not emulated");
    return;
  }
  Lanes lanes, words;
  for (Value *operand : inst.args())
    lanes.append(get(operand));
  auto sums = make_filter_range(lanes, [](const Lane &lane) {
    return lane.bits->getType()->isIntegerTy(32);
  });
  append_range(words, sums);
  Value *validity = reserveScratch(words.size() * sizeof(uint32_t));
  if (!words.empty())
    builder.store(words, scratch, validity);
  callAt(kernel.addSite(inst), hooks::awaitProducts,
         {getScalar(getOperands(inst).front()).bits,
          builder.getInt64(words.size()), scratch});
  if (!words.empty())
    copy(builder.load(FixedVectorType::get(builder.getInt32Ty(), words.size()),
                      scratch, validity),
         sums.begin());
  values[&inst] = lanes;
}

Value *Translator::readRegister(unsigned number) {
  return builder.CreateLoad(
      builder.getInt32Ty(),
      builder.CreateConstGEP1_32(builder.getInt32Ty(), host.getArg(1), number));
}

void Translator::visitInstruction(Instruction &inst) {
  std::optional<Operation> operation = findOperation(inst);
  if (!operation) {
    refuse("'" + getOperationName(inst) + "' is not emulated");
    return;
  }
  switch (operation->kind) {
  case Meaning::Compute:
  case Meaning::Permute:
    emitCompute(inst, *operation);
    break;
  case Meaning::ReadRegister:
    values[&inst] = {LaneBuilder::defined(readRegister(operation->detail))};
    break;
  case Meaning::Shuffle:
    emitShuffle(cast<CallInst>(inst), *operation);
    break;
  case Meaning::LoadMatrix:
    emitLoadMatrix(cast<CallInst>(inst), *operation);
    break;
  case Meaning::MultiplyMatrix:
    emitMultiplyMatrix(cast<CallInst>(inst), *operation);
    break;
  case Meaning::CopyAsync:
    emitCopyAsync(cast<CallInst>(inst), *operation);
    break;
  case Meaning::CommitCopies:
    call(hooks::commitCopies, host.getArg(0));
    break;
  case Meaning::AwaitGroups:
    call(hooks::awaitCopies,
         {host.getArg(0), getScalar(inst.getOperand(0)).bits});
    break;
  case Meaning::AwaitAllCopies:
    call(hooks::commitCopies, host.getArg(0));
    call(hooks::awaitCopies, {host.getArg(0), builder.getInt64(0)});
    break;
  case Meaning::Command:
    emitCommand(cast<CallInst>(inst), *operation);
    break;
  case Meaning::Elect:
    emitElect(cast<CallInst>(inst));
    break;
  case Meaning::StartProduct:
    emitStartProduct(cast<CallInst>(inst));
    break;
  case Meaning::AwaitProducts:
    emitAwaitProducts(cast<CallInst>(inst));
    break;
  case Meaning::Barrier:
    callAt(kernel.addSite(inst), hooks::barrier);
    break;
  case Meaning::Load:
  case Meaning::Store:
    emitAccess(inst);
    break;
  case Meaning::StartLifetime:
    call(hooks::startLifetime,
         {host.getArg(0), getScalar(inst.getOperand(0)).bits});
    break;
  case Meaning::Trap:
    callAt(kernel.addSite(inst), hooks::trap);
    if (inst.isTerminator())
      builder.CreateRetVoid();
    break;
  case Meaning::Ignore:
    break;
  }
}
