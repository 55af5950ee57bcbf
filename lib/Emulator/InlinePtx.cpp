//===- InlinePtx.cpp - Opcodes and operands of inline PTX -----------------===//
//
// LLVM has no intrinsic for `wgmma`, and other compilers write TMA and
// mbarriers as text too. In
//
//   asm "@$0 mbarrier.arrive.expect_tx.shared.b64 _, [$1], 4096;", "b,r"(p, m)
//
// the predicate is p, and the operands are m and 4096.
//
//===----------------------------------------------------------------------===//

#include "InlinePtx.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace selvage;

namespace {
struct Statement {
  StringRef predicate, opcode, operands;
};
} // namespace

static const InlineAsm &getAsm(const CallInst &call) {
  return *cast<InlineAsm>(call.getCalledOperand());
}

/// Without comments, labels, and the declarations and moves that only name the
/// words of an operand.
static SmallVector<Statement> parse(const CallInst &call) {
  SmallVector<Statement> statements;
  for (StringRef text : split(getAsm(call).getAsmString(), ';')) {
    Statement next{.predicate = "", .opcode = "", .operands = text};
    do {
      if (next.opcode == "//")
        next.operands = next.operands.split('\n').second;
      else if (next.opcode.starts_with("@"))
        next.predicate = next.opcode.drop_front();
      std::tie(next.opcode, next.operands) =
          getToken(next.operands.ltrim("{} \t\n"));
    } while (next.opcode == "//" || next.opcode.starts_with("@") ||
             next.opcode.ends_with(":"));
    if (!next.opcode.empty() && next.opcode != ".reg" &&
        next.opcode != "mov.b64")
      statements.push_back(next);
  }
  return statements;
}

std::string emulator::joinOpcodes(const CallInst &ptx) {
  SmallVector<Statement> statements = parse(ptx);
  return join(map_range(statements,
                        [&](const Statement &statement) {
                          return statements.size() > 1
                                     ? statement.opcode.rsplit('.').first
                                     : statement.opcode;
                        }),
              "+");
}

/// What `$0`, `$1` and so on hold on entry. Null for an output with no tie.
static SmallVector<Value *> getRegisters(const CallInst &call) {
  InlineAsm::ConstraintInfoVector constraints = getAsm(call).ParseConstraints();
  SmallVector<Value *> registers(constraints.size());
  unsigned argument = 0;
  for (auto [held, constraint] : zip_equal(registers, constraints))
    if (constraint.Type == InlineAsm::isInput)
      held = call.getArgOperand(argument++);
  for (auto [held, constraint] : zip_equal(registers, constraints))
    if (constraint.hasMatchingInput())
      held = registers[constraint.MatchingInput];
  return registers;
}

/// Null for a word that names no input and is no number.
static Value *readOperand(StringRef word, ArrayRef<Value *> registers,
                          LLVMContext &context) {
  bool isRegister = word.consume_front("$");
  int64_t number = 0;
  if (!to_integer(word, number))
    return nullptr;
  if (isRegister)
    return number < std::ssize(registers) ? registers[number] : nullptr;
  return ConstantInt::getSigned(Type::getInt64Ty(context), number);
}

static SmallVector<Value *> readOperands(const CallInst &call,
                                         const Statement &statement) {
  SmallVector<Value *> registers = getRegisters(call), operands;
  for (StringRef word : split(statement.operands, ',')) {
    word = word.trim("[]{} \t\n");
    word.consume_back(" + 0");
    if (Value *operand = readOperand(word, registers, call.getContext()))
      operands.push_back(operand);
  }
  return operands;
}

SmallVector<Value *> emulator::getOperands(const CallInst &call) {
  return call.isInlineAsm() ? readOperands(call, parse(call).front())
                            : SmallVector<Value *>(call.args());
}

/// `st.global.v2.b32 [a], {x, y}` is one store of two words.
static void expandStore(CallInst &call, const Statement &store) {
  SmallVector<Value *> operands = readOperands(call, store);
  unsigned bits = 0;
  if (operands.size() < 2 || !operands.front()->getType()->isPointerTy() ||
      !to_integer(store.opcode.rsplit(".b").second, bits))
    return;
  IRBuilder<> builder(&call);
  auto *type =
      FixedVectorType::get(builder.getIntNTy(bits), operands.size() - 1);
  Value *words = PoisonValue::get(type);
  for (auto [lane, word] : enumerate(drop_begin(operands)))
    words = builder.CreateInsertElement(
        words, builder.CreateZExtOrTrunc(word, type->getElementType()), lane);
  builder.CreateAlignedStore(words, operands.front(),
                             Align(type->getNumElements() * bits / 8));
  call.eraseFromParent();
}

/// `mov.u32 $0, 0; mov.u32 $1, 0; @p ld.global.v2.b32 {$0, $1}, [a]` is one
/// load of two words, or else what was moved. The call stands under its branch.
static void expandLoad(CallInst &call, ArrayRef<Statement> statements) {
  auto *type = dyn_cast<StructType>(call.getType());
  SmallVector<Value *> address = readOperands(call, statements.back());
  if (!type || statements.size() != type->getNumElements() + 1 ||
      statements.back().predicate.empty() || address.size() != 1)
    return;
  BasicBlock *taken = call.getParent(), *before = taken->getSinglePredecessor();
  IRBuilder<> builder(&call), outside(before->getTerminator());
  auto *vector =
      FixedVectorType::get(type->getElementType(0), type->getNumElements());
  Value *words = builder.CreateAlignedLoad(
      vector, address.front(), Align(vector->getPrimitiveSizeInBits() / 8));
  Value *loaded = PoisonValue::get(type), *moved = loaded;
  for (auto [lane, move] : enumerate(statements.drop_back())) {
    loaded = builder.CreateInsertValue(
        loaded, builder.CreateExtractElement(words, lane), lane);
    for (Value *word : readOperands(call, move))
      moved = outside.CreateInsertValue(
          moved, outside.CreateZExtOrTrunc(word, vector->getElementType()),
          lane);
  }
  builder.SetInsertPoint(taken->getSingleSuccessor()->begin());
  PHINode *either = builder.CreatePHI(type, 2);
  either->addIncoming(loaded, taken);
  either->addIncoming(moved, before);
  call.replaceAllUsesWith(either);
  call.eraseFromParent();
}

void emulator::expandInlinePtx(Function &function) {
  SmallVector<CallInst *> calls;
  for (Instruction &inst : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&inst); call && call->isInlineAsm())
      calls.push_back(call);
  for (CallInst *call : calls) {
    SmallVector<Statement> statements = parse(*call);
    bool isLoad = !statements.empty() &&
                  statements.back().opcode.starts_with("ld.global.");
    if (!isLoad && (statements.size() != 1 || !call->getType()->isVoidTy()))
      continue;
    if (Value *predicate = readOperand(statements.back().predicate,
                                       getRegisters(*call), call->getContext()))
      call->moveBefore(SplitBlockAndInsertIfThen(predicate, call->getIterator(),
                                                 /*Unreachable=*/false)
                           ->getIterator());
    if (isLoad)
      expandLoad(*call, statements);
    else if (statements.back().opcode.starts_with("st.global."))
      expandStore(*call, statements.back());
  }
}
