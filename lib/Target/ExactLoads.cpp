//===- ExactLoads.cpp - Keeps merged loads inside their buffers -----------===//
//
// NVPTX's vectorizer joins loads across gaps, and rounds a run up to a power of
// two, as a masked load. PTX has no such load, so the hardware reads the whole
// width: three bytes at the end of a buffer become four. Claiming less
// alignment does not prevent it, since LLVM infers more from the neighbours.
//
// So a load of 4 x i8 under the mask 1110, aligned to 4, is split into a load
// of 2 bytes and a load of 1.
//
//===----------------------------------------------------------------------===//

#include "ExactLoads.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

/// The most lanes from `first` on, up to `limit`, that are all wanted and make
/// a power of two.
static unsigned countRun(const Constant &mask, unsigned first, unsigned limit) {
  unsigned count = 0;
  for (; count < limit; ++count) {
    const Constant *lane = mask.getAggregateElement(first + count);
    if (!lane || !lane->isOneValue())
      break;
  }
  return bit_floor(count);
}

static Value *loadRuns(IntrinsicInst &masked, const Constant &mask) {
  IRBuilder<> builder(&masked);
  auto *type = cast<FixedVectorType>(masked.getType());
  Type *element = type->getElementType();
  uint64_t bytes = masked.getDataLayout().getTypeStoreSize(element);
  Value *result = masked.getArgOperand(2);
  for (unsigned first = 0; first < type->getNumElements();) {
    Align align =
        commonAlignment(masked.getParamAlign(0).valueOrOne(), first * bytes);
    unsigned count =
        countRun(mask, first, std::max<uint64_t>(align.value() / bytes, 1));
    if (count > 0) {
      LoadInst *run = builder.CreateAlignedLoad(
          FixedVectorType::get(element, count),
          builder.CreateConstInBoundsGEP1_32(element, masked.getArgOperand(0),
                                             first),
          align);
      run->copyMetadata(masked, LLVMContext::MD_invariant_load);
      for (unsigned lane = 0; lane < count; ++lane)
        result = builder.CreateInsertElement(
            result, builder.CreateExtractElement(run, lane), first + lane);
    }
    first += std::max(count, 1U);
  }
  return result;
}

namespace {
struct ExactLoads : FunctionPass {
  static inline char id = 0;
  ExactLoads() : FunctionPass(id) {}

  // Instruction selection needs analyses that only its own pipeline can make.
  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.setPreservesAll();
  }

  bool runOnFunction(Function &function) override {
    bool changed = false;
    for (Instruction &inst : make_early_inc_range(instructions(function))) {
      auto *masked = dyn_cast<IntrinsicInst>(&inst);
      if (!masked || masked->getIntrinsicID() != Intrinsic::masked_load)
        continue;
      if (auto *mask = dyn_cast<Constant>(masked->getArgOperand(1))) {
        masked->replaceAllUsesWith(loadRuns(*masked, *mask));
        masked->eraseFromParent();
        changed = true;
      }
    }
    return changed;
  }
};
} // namespace

FunctionPass *selvage::createExactLoadsPass() { return new ExactLoads(); }
