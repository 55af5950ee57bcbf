//===- ExprEmitter.h - Index expressions as arith ops -----------*- C++ -*-===//

#ifndef SELVAGE_CONVERSION_LOOPCOMMON_EXPREMITTER_H
#define SELVAGE_CONVERSION_LOOPCOMMON_EXPREMITTER_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Index/Facts.h"

namespace selvage {

/// Divides by a multiplication, after Granlund and Montgomery: for `n >= 0`,
/// the quotient is `(mulhi(n, multiplier) + n) >> shift`. In 32 bits, 7 has the
/// multiplier 613566757 and the shift 3, so 100 / 7 is (14 + 100) >> 3 = 14.
struct Reciprocal {
  mlir::Value multiplier;
  mlir::Value shift;
};

/// Where an emitter finds what it does not compute.
class LeafSource {
public:
  virtual ~LeafSource() = default;

  /// As an index, or an integer of any width.
  virtual mlir::Value getLeafValue(mlir::Location loc, const Atom &leaf) = 0;
  /// Nothing where the emitter should divide.
  virtual std::optional<Reciprocal> getReciprocal(const Expr &divisor) {
    return std::nullopt;
  }
};

/// Emits expressions at one place, simplified by the facts that hold there.
class ExprEmitter {
public:
  /// Offsets, conditions and the operands of atoms are known to fit `type`.
  ExprEmitter(mlir::OpBuilder &builder, mlir::Location loc, const Facts &facts,
              mlir::Type type, LeafSource &source)
      : builder(builder), loc(loc), facts(facts), type(type), source(source) {}

  mlir::Value emit(const Expr &expr);
  /// As a value of type `index`, which need not fit the emitter's type.
  mlir::Value emitIndex(const Expr &expr);
  /// For an access that is known to be inside its buffer.
  mlir::Value emitOffset(const Expr &offset);
  mlir::Value emitAll(llvm::ArrayRef<Condition> conditions);
  /// For conditions on values that nothing has checked yet: sums and products
  /// of 64-bit numbers must not overflow and so make a false condition true.
  mlir::Value emitAllWithoutWrapping(llvm::ArrayRef<Condition> conditions);
  /// For a division in integers of type `as`.
  Reciprocal emitReciprocal(const Expr &divisor, mlir::Type as);

private:
  using Flags = mlir::arith::IntegerOverflowFlags;

  mlir::Value emitConstant(int64_t value, mlir::Type as);
  mlir::Value convert(mlir::Value value, mlir::Type to);
  mlir::Value emitPolynomial(const Expr &expr, mlir::Type as,
                             Flags flags = Flags::none);
  mlir::Value emitTerm(const Term &term, mlir::Type as, Flags flags);
  mlir::Value emitAtom(const Atom &atom, mlir::Type as);
  mlir::Value emitQuotient(mlir::Value lhs, mlir::Value rhs,
                           const Expr &divisor);
  mlir::Value emitDivision(const Atom &atom);
  mlir::Value emitAll(llvm::ArrayRef<Condition> conditions,
                      llvm::function_ref<mlir::Type(const Expr &)> getType);

  mlir::OpBuilder &builder;
  mlir::Location loc;
  const Facts &facts;
  mlir::Type type;
  LeafSource &source;
};

} // namespace selvage

#endif // SELVAGE_CONVERSION_LOOPCOMMON_EXPREMITTER_H
