//===- Translate.cpp - From a device kernel to a host function ------------===//
//
// Blocks and branches are copied one for one.
//
// Each loop gains a counter, from which the hooks tell iterations apart, and a
// call at its head, where the thread yields or, after a fault, returns.
//
//===----------------------------------------------------------------------===//

#include "Translate.h"

#include "Launch.h"
#include "Translator.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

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

Translator::Translator(Kernel &kernel, Function &host)
    : kernel(kernel), host(host), builder(host.getContext()),
      loops(DominatorTree(*kernel.function)),
      tainted(findTainted(*kernel.function)) {}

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
  // A tensor map is named by its offset among the parameters.
  for (auto [argument, place] :
       zip_equal(kernel.function->args(), kernel.parameters))
    values[&argument] =
        argument.hasByValAttr()
            ? Lanes{LaneBuilder::defined(builder.getInt64(place.offset))}
            : builder.load(argument.getType(),
                           builder.CreatePtrAdd(host.getArg(2),
                                                builder.getInt64(place.offset)),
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
