//===- Translator.h - The state of one translation --------------*- C++ -*-===//

#ifndef SELVAGE_LIB_EMULATOR_TRANSLATOR_H
#define SELVAGE_LIB_EMULATOR_TRANSLATOR_H

#include "Kernel.h"
#include "Lanes.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstVisitor.h"

namespace selvage::emulator {

class Translator : public llvm::InstVisitor<Translator> {
public:
  Translator(Kernel &kernel, llvm::Function &host);

  std::optional<Fault> run();

  void visitInstruction(llvm::Instruction &inst);
  void visitBinaryOperator(llvm::BinaryOperator &inst);
  void visitICmpInst(llvm::ICmpInst &inst);
  void visitFCmpInst(llvm::FCmpInst &inst);
  void visitSelectInst(llvm::SelectInst &inst);
  void visitCastInst(llvm::CastInst &inst);
  void visitFreezeInst(llvm::FreezeInst &inst);
  void visitGetElementPtrInst(llvm::GetElementPtrInst &inst);
  void visitAllocaInst(llvm::AllocaInst &inst);
  void visitAtomicRMWInst(llvm::AtomicRMWInst &inst);
  void visitExtractElementInst(llvm::ExtractElementInst &inst);
  void visitInsertElementInst(llvm::InsertElementInst &inst);
  void visitShuffleVectorInst(llvm::ShuffleVectorInst &inst);
  void visitExtractValueInst(llvm::ExtractValueInst &inst);
  void visitInsertValueInst(llvm::InsertValueInst &inst);
  void visitPHINode(llvm::PHINode &inst);
  void visitBranchInst(llvm::BranchInst &inst);
  void visitSwitchInst(llvm::SwitchInst &inst);
  void visitReturnInst(llvm::ReturnInst &inst) { builder.CreateRetVoid(); }

private:
  /// The host blocks in which a device block starts and ends.
  struct Span {
    llvm::BasicBlock *first, *last;
  };
  struct LoopState {
    llvm::PHINode *counter;
    llvm::Value *next, *iteration;
  };

  Lanes get(llvm::Value *value);
  Lanes getConstant(llvm::Constant &constant);
  Lane getScalar(llvm::Value *value) { return get(value).front(); }
  /// Defines `inst` by applying `build` to each lane of its operands.
  void mapLanes(llvm::Instruction &inst,
                llvm::function_ref<Lane(llvm::ArrayRef<Lane>)> build);
  void refuse(const llvm::Twine &why);

  /// Hooks take and return only pointers and 64-bit integers.
  template <typename Result, typename... Parameters>
  llvm::Value *call(Result (*hook)(Parameters...),
                    llvm::ArrayRef<llvm::Value *> arguments) {
    return callAddress(reinterpret_cast<void *>(hook), !std::is_void_v<Result>,
                       arguments);
  }
  template <typename Hook>
  void callAt(const Site &site, Hook hook,
              llvm::ArrayRef<llvm::Value *> arguments = {}) {
    llvm::SmallVector<llvm::Value *> all = {host.getArg(0), pointTo(&site)};
    llvm::append_range(all, arguments);
    call(hook, all);
  }
  llvm::Value *callAddress(const void *function, bool hasResult,
                           llvm::ArrayRef<llvm::Value *> arguments);
  llvm::Value *pointTo(const void *object);
  llvm::Value *reserveScratch(unsigned bytes);

  llvm::Value *evaluateLane(const Operation &operation,
                            llvm::ArrayRef<Lane> operands,
                            llvm::Value *Lane::*half, unsigned halfOperands,
                            llvm::Type *type);
  llvm::Value *toHostFloat(Lane lane, llvm::Type *deviceType);
  void emitCompute(llvm::Instruction &inst, Operation operation);
  void emitAccess(llvm::Instruction &inst);
  void emitShuffle(llvm::CallInst &inst, const Operation &operation);
  void emitLoadMatrix(llvm::CallInst &inst, const Operation &operation);
  void emitMultiplyMatrix(llvm::CallInst &inst, const Operation &operation);
  void emitCopyAsync(llvm::CallInst &inst, const Operation &operation);
  void emitCommand(llvm::CallInst &inst, const Operation &operation);
  void emitElect(llvm::CallInst &inst);
  void emitStartProduct(llvm::CallInst &inst);
  void emitAwaitProducts(llvm::CallInst &inst);
  /// The 32-bit words of `operands`. A number in PTX's text is one.
  Lanes getWords(llvm::ArrayRef<llvm::Value *> operands);
  llvm::Value *readRegister(unsigned number);
  void accessAt(const Site &site);
  llvm::Value *checkCondition(llvm::Instruction &branch,
                              llvm::Value *condition);
  Lane isLane(llvm::Value *index, unsigned lane);
  unsigned countLanesBefore(llvm::Type *aggregate,
                            llvm::ArrayRef<unsigned> indices);

  void enterLoop(const llvm::Loop &loop);
  llvm::Value *getIteration(const llvm::Loop *loop);
  void emitBlock(llvm::BasicBlock &block);
  void connectPhis(llvm::BasicBlock &block);

  Kernel &kernel;
  llvm::Function &host;
  LaneBuilder builder;
  llvm::LoopInfo loops;
  llvm::DenseSet<const llvm::Value *> tainted;
  llvm::DenseMap<const llvm::Value *, Lanes> values;
  llvm::DenseMap<const llvm::BasicBlock *, Span> spans;
  llvm::DenseMap<const llvm::Loop *, LoopState> loopStates;
  llvm::AllocaInst *scratch = nullptr;
  llvm::BasicBlock *exit = nullptr;
  std::string refusal;
  SourceLocation refusedAt;
};

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_TRANSLATOR_H
