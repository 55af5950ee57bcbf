//===- Lanes.h - Device values as integers with validity --------*- C++ -*-===//
//
// Every device value becomes a list of integers, one for each scalar in it. The
// host's code generator then needs no vectors and no half types, and its fast
// instruction selector takes everything.
//
// Each lane has a second integer, with a set bit for each bit that holds no
// value. It is the constant 0 for most lanes, and then costs no code.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EMULATOR_LANES_H
#define SELVAGE_LIB_EMULATOR_LANES_H

#include "llvm/IR/IRBuilder.h"

namespace selvage::emulator {

struct Lane {
  llvm::Value *bits;
  llvm::Value *undefined;

  bool isKnownDefined() const;
};

using Lanes = llvm::SmallVector<Lane, 2>;

/// Builds host code for operations on single lanes.
class LaneBuilder : public llvm::IRBuilder<> {
public:
  using IRBuilder::IRBuilder;

  /// The integer type of each lane of a device type.
  llvm::SmallVector<llvm::IntegerType *> getLaneTypes(llvm::Type *type);

  static Lane defined(llvm::Value *bits);
  static Lane undefined(llvm::Type *type);
  /// `bits`, wholly undefined if any bit of any input is.
  Lane dependOn(llvm::Value *bits, llvm::ArrayRef<Lane> inputs);
  /// The union of two sets of undefined bits.
  llvm::Value *either(llvm::Value *a, llvm::Value *b);

  /// Any integer operation but division.
  Lane binary(llvm::Instruction::BinaryOps opcode, Lane a, Lane b);
  Lane compare(llvm::CmpInst::Predicate predicate, Lane a, Lane b);
  Lane select(Lane condition, Lane a, Lane b);
  Lane resize(Lane lane, llvm::Type *type, bool isSigned = false);

  /// The same bits, cut into `count` lanes of `type`. Missing bits are zeros.
  Lanes repack(llvm::ArrayRef<Lane> lanes, llvm::IntegerType *type,
               unsigned count);

  /// Memory is packed, and `undefined` is laid out like `bits`. Where it is
  /// null, all is defined.
  Lanes load(llvm::Type *deviceType, llvm::Value *bits, llvm::Value *undefined);
  void store(llvm::ArrayRef<Lane> lanes, llvm::Value *bits,
             llvm::Value *undefined);

private:
  llvm::Value *spread(llvm::Value *undefined, llvm::Type *type);
  llvm::Value *combineBitwise(llvm::Instruction::BinaryOps opcode, Lane a,
                              Lane b);
};

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_LANES_H
