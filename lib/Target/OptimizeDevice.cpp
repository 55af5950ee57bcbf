//===- OptimizeDevice.cpp - libdevice and the device's middle end ---------===//
//
// Whatever changes a floating-point result is settled here, in the IR, where
// the emulator sees it too.
//
//===----------------------------------------------------------------------===//

#include "MiddleEnd.h"
#include "Toolkit.h"
#include "selvage/Target/Device.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"

using namespace llvm;
using namespace selvage;

static const Function *findLibdeviceCall(const Module &module) {
  for (const Function &function : module)
    if (function.isDeclaration() && !function.use_empty() &&
        function.getName().starts_with("__nv_"))
      return &function;
  return nullptr;
}

/// libdevice asks whether square roots must be exact, and LLVM would say no.
static void requireExactSquareRoots(Module &module) {
  Function *reflect = module.getFunction("__nvvm_reflect");
  if (!reflect)
    return;
  for (User *user : make_early_inc_range(reflect->users())) {
    auto *call = cast<CallInst>(user);
    StringRef question;
    if (!getConstantStringInfo(call->getArgOperand(0), question) ||
        question != "__CUDA_PREC_SQRT")
      continue;
    call->replaceAllUsesWith(ConstantInt::get(call->getType(), 1));
    call->eraseFromParent();
  }
}

static Error linkLibdevice(Module &module) {
  const Function *needed = findLibdeviceCall(module);
  if (!needed)
    return Error::success();
  Expected<std::string> path = findInToolkit(kLibdevice);
  if (!path)
    return createStringError("'" + needed->getName() + "' needs libdevice; " +
                             toString(path.takeError()));

  SMDiagnostic whyNot;
  std::unique_ptr<Module> libdevice =
      getLazyIRFileModule(*path, whyNot, module.getContext());
  if (!libdevice)
    return createStringError("cannot read " + *path + ": " +
                             whyNot.getMessage());
  libdevice->setTargetTriple(module.getTargetTriple());
  libdevice->setDataLayout(module.getDataLayout());
  // The PTX of several groups is joined into one text, so each group's copy of
  // a table or a slow path needs a name of its own.
  std::string owner = find_if(module,
                              [](const Function &function) {
                                return !function.isDeclaration();
                              })
                          ->getName()
                          .str();
  for (GlobalValue &global : libdevice->global_values())
    if (global.hasLocalLinkage())
      global.setName(owner + "_" + global.getName());
  if (Linker::linkModules(module, std::move(libdevice), Linker::LinkOnlyNeeded))
    return createStringError("cannot link " + *path);
  if (const Function *missing = findLibdeviceCall(module))
    return createStringError(*path + " does not define '" + missing->getName() +
                             "': set CUDA_HOME to a newer toolkit");
  requireExactSquareRoots(module);
  return Error::success();
}

static void hideAllButKernels(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration() &&
        function.getCallingConv() != CallingConv::PTX_Kernel)
      function.setLinkage(GlobalValue::InternalLinkage);
}

static void runMiddleEnd(TargetMachine &machine, Module &module) {
  // The schedule and loop-vectorize have chosen the widths.
  PipelineTuningOptions tuning;
  tuning.LoopVectorization = false;
  tuning.LoopInterleaving = false;
  tuning.SLPVectorization = false;

  ModulePassManager passes;
  // Arithmetic works on one 32-bit register at a time. Saying so puts each lane
  // of a product beside the sum that it may fuse with.
  passes.addPass(createModuleToFunctionPassAdaptor(ScalarizerPass(
      {.ScalarizeMinBits = 32, .ScalarizeVariableInsertExtract = false})));
  // This pass adds run-time tests to forward a value between iterations, and
  // its analysis is cubic in the accesses of an unrolled body.
  auto skips = [](StringRef pass, const Any &) {
    return pass == "LoopLoadEliminationPass";
  };
  selvage::runO3(machine, module, tuning, skips, std::move(passes));
}

/// LLVM hoists a load out of its guard if the address is sure to be valid, and
/// discards what it did not want. In shared memory such a load is a race, so
/// while `optimize` runs, each array is declared as one that may not exist.
static void withoutSpeculation(Module &module, function_ref<void()> optimize) {
  SmallVector<WeakVH> arrays;
  for (GlobalVariable &global : module.globals())
    if (global.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED &&
        global.hasLocalLinkage()) {
      global.setInitializer(nullptr);
      global.setLinkage(GlobalValue::ExternalWeakLinkage);
      arrays.emplace_back(&global);
    }
  optimize();
  for (Value *array : arrays)
    if (auto *global = cast_if_present<GlobalVariable>(array)) {
      global->setInitializer(UndefValue::get(global->getValueType()));
      global->setLinkage(GlobalValue::InternalLinkage);
    }
}

/// The first instruction, from `start` on, that uses one of `values` or ends
/// the straight code. A branch around one block that uses none is passed.
static Instruction *findFirstNeed(Instruction *start,
                                  ArrayRef<Instruction *> values) {
  auto needs = [&](const Instruction &it) {
    return any_of(it.operands(), [&](const Value *used) {
      return is_contained(values, used);
    });
  };
  Instruction *place = start;
  while (!needs(*place)) {
    if (!place->isTerminator()) {
      place = place->getNextNode();
      continue;
    }
    auto sides = successors(place);
    auto skipped = find_if(sides, [&](BasicBlock *side) {
      BasicBlock *join = side->getSingleSuccessor();
      return join && join->hasNPredecessors(2) &&
             side->getSinglePredecessor() && is_contained(sides, join) &&
             none_of(*side, needs) && none_of(join->phis(), needs);
    });
    if (place->getNumSuccessors() != 2 || skipped == sides.end())
      break;
    place = &*(*skipped)->getSingleSuccessor()->getFirstNonPHIIt();
  }
  return place;
}

/// Takes what follows the load in `block` out of the branch that skips it, if
/// nothing is defined without it. A conversion there would wait for memory, and
/// so keep the next guarded load from being issued:
///
///   if (c) { a = load p; b = fpext a }   =>   if (c) a = load p
///                                             b = fpext a
static void leaveOnlyLoad(BasicBlock &block) {
  BasicBlock *test = block.getSinglePredecessor();
  BasicBlock *join = block.getSingleSuccessor();
  auto found = find_if(block, IsaPred<LoadInst>);
  if (!test || !join || found == block.end() || !join->hasNPredecessors(2) ||
      !is_contained(predecessors(join), test))
    return;
  auto &load = cast<LoadInst>(*found);
  auto rest =
      make_range(std::next(found), block.getTerminator()->getIterator());
  auto unpacks = [&](const Instruction &it) {
    return isa<CastInst, ExtractElementInst, ShuffleVectorInst>(it) &&
           all_of(it.operands(), [&](const Value *operand) {
             const auto *source = dyn_cast<Instruction>(operand);
             return !source || source->getParent() != &block ||
                    !source->comesBefore(&load);
           });
  };
  if (load.getPointerAddressSpace() != NVPTXAS::ADDRESS_SPACE_GLOBAL ||
      none_of(rest, IsaPred<CastInst>) || !all_of(rest, unpacks) ||
      !all_of(join->phis(), [&](const PHINode &phi) {
        const auto *value =
            dyn_cast<Instruction>(phi.getIncomingValueForBlock(&block));
        return isa<UndefValue>(phi.getIncomingValueForBlock(test)) && value &&
               value->getParent() == &block && !value->comesBefore(&load);
      }))
    return;
  for (PHINode &phi : make_early_inc_range(join->phis())) {
    phi.replaceAllUsesWith(phi.getIncomingValueForBlock(&block));
    phi.eraseFromParent();
  }
  auto moved = to_vector(make_pointer_range(rest));
  Instruction *need = findFirstNeed(&join->front(), moved);
  need->getParent()->splice(need->getIterator(), &block, rest.begin(),
                            rest.end());
  PHINode *loaded = PHINode::Create(load.getType(), 2, "", join->begin());
  load.replaceAllUsesWith(loaded);
  loaded->addIncoming(&load, &block);
  loaded->addIncoming(UndefValue::get(load.getType()), test);
}

static bool mayContract(const Value *value) {
  const auto *op = dyn_cast<FPMathOperator>(value);
  return op && op->hasAllowContract();
}

/// The `llvm.fma` that may replace `sum`, or null.
static Value *buildFma(Instruction &sum) {
  using namespace PatternMatch;
  IRBuilder<> builder(&sum);
  Value *a = nullptr, *b = nullptr, *c = nullptr;
  if (match(&sum, m_Intrinsic<Intrinsic::fmuladd>(m_Value(a), m_Value(b),
                                                  m_Value(c))))
    return builder.CreateFMA(a, b, c, &sum);

  if (!mayContract(&sum))
    return nullptr;
  bool subtracts = sum.getOpcode() == Instruction::FSub;
  if (!subtracts && sum.getOpcode() != Instruction::FAdd)
    return nullptr;
  for (unsigned side : {0, 1}) {
    Value *product = sum.getOperand(side);
    if (!mayContract(product) ||
        !match(product, m_OneUse(m_FMul(m_Value(a), m_Value(b)))))
      continue;
    c = sum.getOperand(1 - side);
    if (subtracts) {
      Value *&subtrahend = side == 0 ? c : a;
      subtrahend = builder.CreateFNeg(subtrahend);
    }
    return builder.CreateFMA(a, b, c, &sum);
  }
  return nullptr;
}

/// Fuses what may be fused, then withdraws the permission from the rest.
static void settleContraction(Function &function) {
  for (Instruction &sum : make_early_inc_range(instructions(function))) {
    if (Value *fma = buildFma(sum)) {
      sum.replaceAllUsesWith(fma);
      sum.eraseFromParent();
    }
  }
  for (Instruction &inst : make_early_inc_range(instructions(function))) {
    if (inst.getOpcode() == Instruction::FMul && inst.use_empty())
      inst.eraseFromParent();
    else if (isa<FPMathOperator>(inst))
      inst.setHasAllowContract(false);
  }
}

Error DeviceTarget::optimize(Module &module) const {
  module.setTargetTriple(machine->getTargetTriple());
  module.setDataLayout(machine->createDataLayout());
  if (Error error = linkLibdevice(module))
    return error;
  hideAllButKernels(module);
  withoutSpeculation(module, [&] { runMiddleEnd(*machine, module); });
  for (Function &function : module) {
    for_each(function, leaveOnlyLoad);
    settleContraction(function);
  }
  return Error::success();
}
