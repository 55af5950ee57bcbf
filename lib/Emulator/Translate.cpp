//===- Translate.cpp - From a device kernel to a host function ------------===//
//
// Control flow and plain arithmetic are copied, lane by lane. Whatever touches
// memory or another thread calls a hook, and passes its data through a scratch
// area: the bits, then as many bytes of validity.
//
// Each loop gains a counter, from which the hooks tell iterations apart, and a
// call at its head, where the thread yields or, after a fault, returns.
//
//===----------------------------------------------------------------------===//

#include "Translate.h"

#include "Lanes.h"
#include "Launch.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstVisitor.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

/// Mixes the counters of nested loops into one number.
static constexpr uint64_t kIterationMultiplier = 0x9e3779b97f4a7c15;

static bool mayBringUndefinedBits(const Instruction &inst) {
  if (inst.mayReadFromMemory() || isa<ShuffleVectorInst>(inst))
    return true;
  return any_of(inst.operands(), [](const Value *operand) {
    const auto *constant = dyn_cast<Constant>(operand);
    return constant &&
           (isa<UndefValue>(constant) || isa<ConstantAggregate>(constant));
  });
}

/// What may depend on an undefined bit. Other phis need no validity, which
/// keeps it out of index arithmetic.
static DenseSet<const Value *> findTainted(const Function &function) {
  SetVector<const Value *> tainted;
  for (const Instruction &inst : instructions(function))
    if (mayBringUndefinedBits(inst))
      tainted.insert(&inst);
  for (size_t i = 0; i < tainted.size(); ++i)
    tainted.insert_range(tainted[i]->users());
  return {tainted.begin(), tainted.end()};
}

namespace {
class Translator : public InstVisitor<Translator> {
public:
  Translator(Kernel &kernel, Function &host)
      : kernel(kernel), host(host), builder(host.getContext()),
        loops(DominatorTree(*kernel.function)),
        tainted(findTainted(*kernel.function)) {}

  std::optional<Fault> run();

  void visitInstruction(Instruction &inst);
  void visitBinaryOperator(BinaryOperator &inst);
  void visitICmpInst(ICmpInst &inst);
  void visitFCmpInst(FCmpInst &inst);
  void visitSelectInst(SelectInst &inst);
  void visitCastInst(CastInst &inst);
  void visitFreezeInst(FreezeInst &inst);
  void visitGetElementPtrInst(GetElementPtrInst &inst);
  void visitAllocaInst(AllocaInst &inst);
  void visitExtractElementInst(ExtractElementInst &inst);
  void visitInsertElementInst(InsertElementInst &inst);
  void visitShuffleVectorInst(ShuffleVectorInst &inst);
  void visitExtractValueInst(ExtractValueInst &inst);
  void visitInsertValueInst(InsertValueInst &inst);
  void visitPHINode(PHINode &inst);
  void visitBranchInst(BranchInst &inst);
  void visitSwitchInst(SwitchInst &inst);
  void visitReturnInst(ReturnInst &inst) { builder.CreateRetVoid(); }

private:
  /// The host blocks in which a device block starts and ends.
  struct Span {
    BasicBlock *first, *last;
  };
  struct LoopState {
    PHINode *counter;
    Value *next, *iteration;
  };

  Lanes get(Value *value);
  Lanes getConstant(Constant &constant);
  Lane getScalar(Value *value) { return get(value).front(); }
  /// Defines `inst` by applying `build` to each lane of its operands.
  void mapLanes(Instruction &inst, function_ref<Lane(ArrayRef<Lane>)> build);
  void refuse(const Twine &why);

  template <typename Result, typename... Parameters>
  Value *call(Result (*hook)(Parameters...), ArrayRef<Value *> arguments);
  template <typename Hook>
  void callAt(const Site &site, Hook hook, ArrayRef<Value *> arguments = {});
  Value *pointTo(const void *object);
  Value *reserveScratch(unsigned bytes);

  Value *evaluateLane(const Operation &operation, ArrayRef<Lane> operands,
                      Value *Lane::*half, unsigned halfOperands, Type *type);
  Value *toHostFloat(Lane lane, Type *deviceType);
  void emitCompute(Instruction &inst, Operation operation);
  void emitAccess(Instruction &inst);
  void emitShuffle(CallInst &inst, const Operation &operation);
  Value *checkCondition(Instruction &branch, Value *condition);
  Lane isLane(Value *index, unsigned lane);
  unsigned countLanesBefore(Type *aggregate, ArrayRef<unsigned> indices);

  void enterLoop(const Loop &loop);
  Value *getIteration(const Loop *loop);
  void emitBlock(BasicBlock &block);
  void connectPhis(BasicBlock &block);

  Kernel &kernel;
  Function &host;
  LaneBuilder builder;
  LoopInfo loops;
  DenseSet<const Value *> tainted;
  DenseMap<const Value *, Lanes> values;
  DenseMap<const BasicBlock *, Span> spans;
  DenseMap<const Loop *, LoopState> loopStates;
  AllocaInst *scratch = nullptr;
  BasicBlock *exit = nullptr;
  std::string refusal;
  SourceLocation refusedAt;
};
} // namespace

//===----------------------------------------------------------------------===//
// Values and calls
//===----------------------------------------------------------------------===//

void Translator::refuse(const Twine &why) {
  if (refusal.empty())
    refusal = why.str();
}

Lanes Translator::getConstant(Constant &constant) {
  Type *type = constant.getType();
  if (type->isVectorTy() || type->isAggregateType()) {
    Lanes lanes;
    size_t count = builder.getLaneTypes(type).size();
    for (unsigned i = 0; lanes.size() < count; ++i) {
      Constant *element = constant.getAggregateElement(i);
      if (!element) {
        refuse("a constant vector expression is not emulated");
        return getConstant(*PoisonValue::get(type));
      }
      lanes.append(getConstant(*element));
    }
    return lanes;
  }
  if (auto *integer = dyn_cast<ConstantInt>(&constant))
    return {LaneBuilder::defined(builder.getInt(integer->getValue()))};
  if (auto *real = dyn_cast<ConstantFP>(&constant))
    return {LaneBuilder::defined(
        builder.getInt(real->getValue().bitcastToAPInt()))};
  if (isa<ConstantPointerNull, GlobalVariable>(constant))
    return {LaneBuilder::defined(
        builder.getInt64(kernel.addresses.lookup(&constant)))};
  if (!isa<UndefValue>(constant))
    refuse("a constant expression is not emulated");
  return {LaneBuilder::undefined(builder.getLaneTypes(type).front())};
}

Lanes Translator::get(Value *value) {
  auto *constant = dyn_cast<Constant>(value);
  return constant ? getConstant(*constant) : values.at(value);
}

void Translator::mapLanes(Instruction &inst,
                          function_ref<Lane(ArrayRef<Lane>)> build) {
  auto *call = dyn_cast<CallInst>(&inst);
  SmallVector<Lanes, 3> operands;
  size_t count = 1;
  for (Value *operand : call ? call->args() : inst.operands())
    count = std::max(count, operands.emplace_back(get(operand)).size());
  for (size_t i = 0; i < count; ++i) {
    // A scalar operand serves every lane.
    auto pick = [&](const Lanes &lanes) { return lanes[i % lanes.size()]; };
    Lane result = build(map_to_vector(operands, pick));
    values[&inst].push_back(result);
  }
}

Value *Translator::pointTo(const void *object) {
  return builder.CreateIntToPtr(
      builder.getInt64(reinterpret_cast<uintptr_t>(object)),
      builder.getPtrTy());
}

/// Hooks take and return only pointers and 64-bit integers.
template <typename Result, typename... Parameters>
Value *Translator::call(Result (*hook)(Parameters...),
                        ArrayRef<Value *> arguments) {
  auto widen = [&](Value *value) {
    return value->getType()->isPointerTy()
               ? value
               : builder.CreateZExt(value, builder.getInt64Ty());
  };
  SmallVector<Value *> wide = map_to_vector(arguments, widen);
  auto *type = FunctionType::get(
      std::is_void_v<Result> ? builder.getVoidTy() : builder.getInt64Ty(),
      map_to_vector(wide, [](Value *value) { return value->getType(); }),
      /*isVarArg=*/false);
  return builder.CreateCall(type, pointTo(reinterpret_cast<void *>(hook)),
                            wide);
}

template <typename Hook>
void Translator::callAt(const Site &site, Hook hook,
                        ArrayRef<Value *> arguments) {
  SmallVector<Value *> all = {host.getArg(0), pointTo(&site)};
  append_range(all, arguments);
  call(hook, all);
}

/// Makes room for `bytes` and their validity, and returns where that starts.
Value *Translator::reserveScratch(unsigned bytes) {
  uint64_t held = cast<ConstantInt>(scratch->getArraySize())->getZExtValue();
  scratch->setOperand(0, builder.getInt64(std::max(held, uint64_t{2} * bytes)));
  return builder.CreatePtrAdd(scratch, builder.getInt64(bytes));
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// Applies `operation` to `half` of the first `halfOperands`, and the bits of
/// the others.
Value *Translator::evaluateLane(const Operation &operation,
                                ArrayRef<Lane> operands, Value *Lane::*half,
                                unsigned halfOperands, Type *type) {
  SmallVector<Value *> arguments = {pointTo(&operation)};
  for (auto [i, operand] : enumerate(operands))
    arguments.push_back(i < halfOperands ? operand.*half : operand.bits);
  arguments.resize(1 + Operands().size(), builder.getInt64(0));
  return builder.CreateTrunc(call(evaluate, arguments), type);
}

void Translator::emitCompute(Instruction &inst, Operation operation) {
  Type *type = inst.getType();
  for (Type *resultType :
       type->isStructTy() ? type->subtypes() : ArrayRef(type)) {
    const Operation &kept = kernel.operations.emplace_back(operation);
    Type *laneType = builder.getLaneTypes(resultType).front();
    mapLanes(inst, [&](ArrayRef<Lane> in) {
      Value *bits = evaluateLane(kept, in, &Lane::bits, 0, laneType);
      if (kept.kind != Meaning::Permute ||
          all_of(in, std::mem_fn(&Lane::isKnownDefined)))
        return builder.dependOn(bits, in);
      Value *moved =
          evaluateLane(kept, in, &Lane::undefined, kept.detail, laneType);
      if (in.size() > kept.detail)
        moved = builder.either(
            moved,
            builder.dependOn(bits, in.drop_front(kept.detail)).undefined);
      return Lane{bits, moved};
    });
    ++operation.result;
  }
}

/// The same number, as a float or a double.
Value *Translator::toHostFloat(Lane lane, Type *deviceType) {
  if (deviceType->isFloatTy())
    return builder.CreateBitCast(lane.bits, builder.getFloatTy());
  Value *bits = lane.bits;
  if (!deviceType->isDoubleTy())
    bits = evaluateLane(
        kernel.operations.emplace_back(getWidening(Format::of(deviceType))),
        lane, &Lane::bits, 0, builder.getInt64Ty());
  return builder.CreateBitCast(bits, builder.getDoubleTy());
}

void Translator::visitBinaryOperator(BinaryOperator &inst) {
  Type *type = inst.getType()->getScalarType();
  Instruction::BinaryOps opcode = inst.getOpcode();
  if (inst.isIntDivRem() || opcode == Instruction::FRem ||
      type->is16bitFPTy()) {
    visitInstruction(inst);
    return;
  }
  mapLanes(inst, [&](ArrayRef<Lane> in) {
    if (type->isIntegerTy())
      return builder.binary(opcode, in[0], in[1]);
    Value *a = toHostFloat(in[0], type), *b = toHostFloat(in[1], type);
    return builder.dependOn(
        builder.CreateBitCast(builder.CreateBinOp(opcode, a, b),
                              in[0].bits->getType()),
        in);
  });
}

void Translator::visitICmpInst(ICmpInst &inst) {
  mapLanes(inst, [&](ArrayRef<Lane> in) {
    return builder.compare(inst.getPredicate(), in[0], in[1]);
  });
}

void Translator::visitFCmpInst(FCmpInst &inst) {
  Type *type = inst.getOperand(0)->getType()->getScalarType();
  mapLanes(inst, [&](ArrayRef<Lane> in) {
    Value *a = toHostFloat(in[0], type), *b = toHostFloat(in[1], type);
    return builder.dependOn(builder.CreateFCmp(inst.getPredicate(), a, b), in);
  });
}

void Translator::visitSelectInst(SelectInst &inst) {
  mapLanes(inst, [&](ArrayRef<Lane> in) {
    return builder.select(in[0], in[1], in[2]);
  });
}

void Translator::visitCastInst(CastInst &inst) {
  SmallVector<IntegerType *> types = builder.getLaneTypes(inst.getType());
  if (isa<BitCastInst>(inst))
    values[&inst] =
        builder.repack(get(inst.getOperand(0)), types.front(), types.size());
  else if (inst.getSrcTy()->isFPOrFPVectorTy() ||
           inst.getDestTy()->isFPOrFPVectorTy())
    visitInstruction(inst);
  else
    mapLanes(inst, [&](ArrayRef<Lane> in) {
      return builder.resize(in[0], types.front(), isa<SExtInst>(inst));
    });
}

void Translator::visitFreezeInst(FreezeInst &inst) {
  values[&inst] = get(inst.getOperand(0));
}

void Translator::visitGetElementPtrInst(GetElementPtrInst &inst) {
  SmallMapVector<Value *, APInt, 4> scaled;
  APInt offset(64, 0);
  if (inst.getType()->isVectorTy() ||
      !inst.collectOffset(inst.getDataLayout(), 64, scaled, offset)) {
    refuse("a vector of addresses is not emulated");
    return;
  }
  auto constant = [&](const APInt &value) {
    return LaneBuilder::defined(builder.getInt(value));
  };
  Lane address = getScalar(inst.getPointerOperand());
  if (!offset.isZero())
    address = builder.binary(Instruction::Add, address, constant(offset));
  for (auto &[index, scale] : scaled) {
    Lane step = builder.resize(getScalar(index), builder.getInt64Ty(),
                               /*isSigned=*/true);
    if (!scale.isOne())
      step = builder.binary(Instruction::Mul, step, constant(scale));
    address = builder.binary(Instruction::Add, address, step);
  }
  values[&inst] = {address};
}

//===----------------------------------------------------------------------===//
// Vectors and aggregates
//===----------------------------------------------------------------------===//

Lane Translator::isLane(Value *index, unsigned lane) {
  return builder.compare(CmpInst::ICMP_EQ,
                         builder.resize(getScalar(index), builder.getInt64Ty()),
                         LaneBuilder::defined(builder.getInt64(lane)));
}

void Translator::visitExtractElementInst(ExtractElementInst &inst) {
  Lanes lanes = get(inst.getVectorOperand());
  Lane result = LaneBuilder::undefined(lanes.front().bits->getType());
  for (auto [i, lane] : enumerate(lanes))
    result = builder.select(isLane(inst.getIndexOperand(), i), lane, result);
  values[&inst] = {result};
}

void Translator::visitInsertElementInst(InsertElementInst &inst) {
  Lanes lanes = get(inst.getOperand(0));
  Lane element = getScalar(inst.getOperand(1));
  for (auto [i, lane] : enumerate(lanes))
    lane = builder.select(isLane(inst.getOperand(2), i), element, lane);
  values[&inst] = lanes;
}

void Translator::visitShuffleVectorInst(ShuffleVectorInst &inst) {
  Lanes sources = get(inst.getOperand(0));
  sources.append(get(inst.getOperand(1)));
  Lane none = LaneBuilder::undefined(sources.front().bits->getType());
  for (int source : inst.getShuffleMask())
    values[&inst].push_back(source == PoisonMaskElem ? none : sources[source]);
}

unsigned Translator::countLanesBefore(Type *aggregate,
                                      ArrayRef<unsigned> indices) {
  unsigned count = 0;
  for (unsigned index : indices) {
    for (unsigned i = 0; i < index; ++i)
      count +=
          builder.getLaneTypes(ExtractValueInst::getIndexedType(aggregate, i))
              .size();
    aggregate = ExtractValueInst::getIndexedType(aggregate, index);
  }
  return count;
}

void Translator::visitExtractValueInst(ExtractValueInst &inst) {
  Value *aggregate = inst.getAggregateOperand();
  Lanes lanes = get(aggregate);
  values[&inst] = Lanes(ArrayRef(lanes).slice(
      countLanesBefore(aggregate->getType(), inst.getIndices()),
      builder.getLaneTypes(inst.getType()).size()));
}

void Translator::visitInsertValueInst(InsertValueInst &inst) {
  Lanes lanes = get(inst.getAggregateOperand());
  copy(get(inst.getInsertedValueOperand()),
       lanes.begin() + countLanesBefore(inst.getType(), inst.getIndices()));
  values[&inst] = lanes;
}

//===----------------------------------------------------------------------===//
// Memory, collectives and the table
//===----------------------------------------------------------------------===//

void Translator::visitAllocaInst(AllocaInst &inst) {
  if (!kernel.addresses.contains(&inst))
    refuse("a local array of run-time size is not emulated");
  values[&inst] = {
      LaneBuilder::defined(builder.getInt64(kernel.addresses.lookup(&inst)))};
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
  Lane address = getScalar(inst.getOperand(site->isWrite ? 1 : 0));
  callAt(*site, hooks::access,
         {address.bits, address.undefined,
          getIteration(loops.getLoopFor(inst.getParent())), scratch});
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
    values[&inst] = {LaneBuilder::defined(builder.CreateLoad(
        builder.getInt32Ty(),
        builder.CreateConstGEP1_32(builder.getInt32Ty(), host.getArg(1),
                                   operation->detail)))};
    break;
  case Meaning::Shuffle:
    emitShuffle(cast<CallInst>(inst), *operation);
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

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

Value *Translator::checkCondition(Instruction &branch, Value *condition) {
  Lane lane = getScalar(condition);
  // The optimizer freezes a condition that it tests earlier than the program
  // did, and then either way is right.
  if (!lane.isKnownDefined() && !isa<FreezeInst>(condition))
    callAt(kernel.addSite(branch), hooks::branch,
           builder.CreateIsNotNull(lane.undefined));
  return lane.bits;
}

void Translator::visitBranchInst(BranchInst &inst) {
  BasicBlock *taken = spans.at(inst.getSuccessor(0)).first;
  if (inst.isUnconditional())
    builder.CreateBr(taken);
  else
    builder.CreateCondBr(checkCondition(inst, inst.getCondition()), taken,
                         spans.at(inst.getSuccessor(1)).first);
}

void Translator::visitSwitchInst(SwitchInst &inst) {
  SwitchInst *copy =
      builder.CreateSwitch(checkCondition(inst, inst.getCondition()),
                           spans.at(inst.getDefaultDest()).first);
  for (auto entry : inst.cases())
    copy->addCase(builder.getInt(entry.getCaseValue()->getValue()),
                  spans.at(entry.getCaseSuccessor()).first);
}

void Translator::visitPHINode(PHINode &inst) {
  for (IntegerType *type : builder.getLaneTypes(inst.getType())) {
    Lane lane = LaneBuilder::defined(builder.CreatePHI(type, 2));
    if (tainted.contains(&inst))
      lane.undefined = builder.CreatePHI(type, 2);
    values[&inst].push_back(lane);
  }
}

Value *Translator::getIteration(const Loop *loop) {
  return loop ? loopStates.at(loop).iteration : builder.getInt64(0);
}

void Translator::enterLoop(const Loop &loop) {
  PHINode *counter = builder.CreatePHI(builder.getInt64Ty(), 2);
  Value *next = builder.CreateAdd(counter, builder.getInt64(1));
  Value *outer = builder.CreateMul(getIteration(loop.getParentLoop()),
                                   builder.getInt64(kIterationMultiplier));
  loopStates[&loop] = {counter, next, builder.CreateAdd(outer, counter)};
  BasicBlock *body = BasicBlock::Create(host.getContext(), "", &host);
  body->moveAfter(builder.GetInsertBlock());
  builder.CreateCondBr(
      builder.CreateIsNull(call(hooks::iterate, host.getArg(0))), exit, body);
  builder.SetInsertPoint(body);
}

void Translator::emitBlock(BasicBlock &block) {
  builder.SetInsertPoint(spans.at(&block).first);
  for (Instruction &inst : block) {
    if (inst.getIterator() == block.getFirstNonPHIIt() &&
        loops.isLoopHeader(&block))
      enterLoop(*loops.getLoopFor(&block));
    visit(inst);
    if (!refusal.empty()) {
      refusedAt = locate(inst);
      return;
    }
  }
  spans[&block].last = builder.GetInsertBlock();
}

void Translator::connectPhis(BasicBlock &block) {
  for (PHINode &phi : block.phis())
    for (auto [value, source] : zip_equal(phi.incoming_values(), phi.blocks()))
      for (auto [lane, incoming] : zip_equal(get(&phi), get(value))) {
        BasicBlock *from = spans.at(source).last;
        cast<PHINode>(lane.bits)->addIncoming(incoming.bits, from);
        if (auto *validity = dyn_cast<PHINode>(lane.undefined))
          validity->addIncoming(incoming.undefined, from);
      }
  if (!loops.isLoopHeader(&block))
    return;
  const Loop *loop = loops.getLoopFor(&block);
  const LoopState &state = loopStates.at(loop);
  for (BasicBlock *source : predecessors(&block))
    state.counter->addIncoming(loop->contains(source) ? state.next
                                                      : builder.getInt64(0),
                               spans.at(source).last);
}

std::optional<Fault> Translator::run() {
  ReversePostOrderTraversal<Function *> order(kernel.function);
  for (BasicBlock *block : order)
    spans[block].first = BasicBlock::Create(host.getContext(), "", &host);
  exit = BasicBlock::Create(host.getContext(), "", &host);
  ReturnInst::Create(host.getContext(), exit);

  builder.SetInsertPoint(&host.getEntryBlock());
  scratch = builder.CreateAlloca(builder.getInt8Ty(), builder.getInt64(0));
  scratch->setAlignment(Align(alignof(uint64_t)));
  for (auto [argument, place] :
       zip_equal(kernel.function->args(), kernel.parameters))
    values[&argument] = builder.load(
        argument.getType(),
        builder.CreatePtrAdd(host.getArg(2), builder.getInt64(place.offset)),
        nullptr);

  for (BasicBlock *block : order)
    if (refusal.empty())
      emitBlock(*block);
  for (BasicBlock *block : order)
    if (refusal.empty())
      connectPhis(*block);
  if (refusal.empty())
    return std::nullopt;
  return Fault{FaultKind::Unsupported, refusedAt,
               (refusal + ", in kernel '" + host.getName() + "'").str()};
}

std::optional<Fault> emulator::translate(Kernel &kernel, Module &host) {
  Type *pointer = PointerType::getUnqual(host.getContext());
  auto *type =
      FunctionType::get(Type::getVoidTy(host.getContext()),
                        {pointer, pointer, pointer}, /*isVarArg=*/false);
  Function *function = Function::Create(type, Function::ExternalLinkage,
                                        kernel.function->getName(), host);
  function->setDoesNotThrow();
  return Translator(kernel, *function).run();
}
