//===- Word.h - Positions that depend on the data ---------------*- C++ -*-===//
//
// A cursor of a merge is no index expression. It is computed in i32, unseen by
// the prover, and clamped where it becomes an index:
//
//   Word middle = (low + high) >> 1;
//   b.load(keys, middle.upTo(size - 1));
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SORT_WORD_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SORT_WORD_H

#include "../NestBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace selvage::sched {

class Word {
public:
  /// Another word, or a constant.
  struct Operand {
    Operand(const Word &word) : value(word.value) {}
    Operand(int64_t constant) : constant(constant) {}

    mlir::Value value;
    int64_t constant = 0;
  };

  Word(NestBuilder &b, mlir::Value value) : b(&b), value(value) {}
  static Word of(NestBuilder &b, const Expr &expr) {
    return {b, b.createOrFold<mlir::arith::IndexCastOp>(b.getI32Type(),
                                                        b.index(expr))};
  }
  /// 1 where `test` holds, and elsewhere 0.
  static Word count(NestBuilder &b, mlir::Value test) {
    return {b, mlir::arith::ExtUIOp::create(b, b.getI32Type(), test)};
  }

  Word operator+(Operand rhs) const { return apply<mlir::arith::AddIOp>(rhs); }
  Word operator-(Operand rhs) const { return apply<mlir::arith::SubIOp>(rhs); }
  Word operator*(Operand rhs) const { return apply<mlir::arith::MulIOp>(rhs); }
  Word operator&(Operand rhs) const { return apply<mlir::arith::AndIOp>(rhs); }
  Word operator<<(Operand rhs) const { return apply<mlir::arith::ShLIOp>(rhs); }
  Word operator>>(Operand rhs) const {
    return apply<mlir::arith::ShRSIOp>(rhs);
  }
  Word atMost(Operand rhs) const { return apply<mlir::arith::MinSIOp>(rhs); }
  Word atLeast(Operand rhs) const { return apply<mlir::arith::MaxSIOp>(rhs); }
  /// An i1.
  mlir::Value operator<(Operand rhs) const {
    return mlir::arith::CmpIOp::create(*b, mlir::arith::CmpIPredicate::slt,
                                       value, toValue(rhs));
  }
  /// This where `test` holds, and elsewhere `other`.
  Word ifElse(mlir::Value test, Operand other) const {
    return {*b, mlir::arith::SelectOp::create(*b, test, value, toValue(other))};
  }

  mlir::Value get() const { return value; }
  /// As an index, of which the prover knows only that it has 32 bits.
  Expr toExpr() const {
    return Expr::of(mlir::Value(
        mlir::arith::IndexCastOp::create(*b, b->getIndexType(), value)));
  }
  /// As an index from 0 to `last`.
  Expr upTo(const Expr &last) const { return min(max(toExpr(), 0), last); }

private:
  mlir::Value toValue(Operand operand) const {
    return operand.value ? operand.value
                         : b->constant(b->getI32Type(),
                                       static_cast<double>(operand.constant));
  }
  template <typename OpType>
  Word apply(Operand rhs) const {
    return {*b, OpType::create(*b, value, toValue(rhs))};
  }

  NestBuilder *b;
  mlir::Value value;
};

/// A word that a loop carries. LLVM keeps it in a register.
class Variable {
public:
  Variable(NestBuilder &b, llvm::StringRef name, const Word &first)
      : b(b), buffer(b.alloc(name, b.getI32Type(), {}, loop::Scope::Local)) {
    set(first);
  }

  Word get() const { return {b, b.load(buffer, {})}; }
  void set(const Word &word) const { b.store(word.get(), buffer, {}); }

private:
  NestBuilder &b;
  mlir::Value buffer;
};

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SORT_WORD_H
