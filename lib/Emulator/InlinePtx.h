//===- InlinePtx.h - Opcodes and operands of inline PTX ---------*- C++ -*-===//

#ifndef SELVAGE_LIB_EMULATOR_INLINEPTX_H
#define SELVAGE_LIB_EMULATOR_INLINEPTX_H

#include "llvm/IR/Instructions.h"

namespace selvage::emulator {

/// Joined by `+`, and then each without its last modifier.
std::string joinOpcodes(const llvm::CallInst &ptx);

/// An intrinsic's arguments, or the inputs and numbers of the first instruction
/// of inline PTX, in its order.
llvm::SmallVector<llvm::Value *> getOperands(const llvm::CallInst &call);

/// Puts each predicated instruction under a branch, and makes `ld.global` and
/// `st.global` a load and a store.
void expandInlinePtx(llvm::Function &function);

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_INLINEPTX_H
