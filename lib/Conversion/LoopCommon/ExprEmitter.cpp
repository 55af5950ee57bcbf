//===- ExprEmitter.cpp - Index expressions as arith ops -------------------===//
//
// A polynomial is evaluated with wrapping arithmetic, so its value is right
// whenever it fits the type, even if a partial sum does not.
//
//===----------------------------------------------------------------------===//

#include "selvage/Conversion/LoopCommon/ExprEmitter.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;

Value ExprEmitter::emitConstant(int64_t value, Type as) {
  APInt bits = APInt(64, value, /*isSigned=*/true)
                   .sextOrTrunc(as.getIntOrFloatBitWidth());
  return arith::ConstantOp::create(builder, loc, IntegerAttr::get(as, bits));
}

Value ExprEmitter::convert(Value value, Type to) {
  Type from = value.getType();
  if (from == to)
    return value;
  if (from.isIndex() || to.isIndex())
    return builder.createOrFold<arith::IndexCastOp>(loc, to, value);
  if (from.getIntOrFloatBitWidth() < to.getIntOrFloatBitWidth())
    return builder.createOrFold<arith::ExtSIOp>(loc, to, value);
  return builder.createOrFold<arith::TruncIOp>(loc, to, value);
}

Reciprocal ExprEmitter::emitReciprocal(const Expr &divisor, Type as) {
  ImplicitLocOpBuilder b(loc, builder);
  unsigned width = as.getIntOrFloatBitWidth();
  Type wide = b.getIntegerType(2 * width);
  Value one = emitConstant(1, as);
  Value value = arith::MaxSIOp::create(b, convert(emit(divisor), as), one);
  // shift = ceil(log2(d)), and multiplier = 2^width * (2^shift - d) / d + 1.
  Value shift =
      arith::SubIOp::create(b, emitConstant(width, as),
                            math::CountLeadingZerosOp::create(
                                b, arith::SubIOp::create(b, value, one)));
  Value excess =
      arith::SubIOp::create(b, arith::ShLIOp::create(b, one, shift), value);
  Value scaled = arith::ShLIOp::create(b, convert(excess, wide),
                                       emitConstant(width, wide));
  Value ratio = arith::DivUIOp::create(b, scaled, convert(value, wide));
  return {arith::AddIOp::create(b, convert(ratio, as), one), shift};
}

/// For `lhs >= 0`. `rhs` is the value of `divisor`.
Value ExprEmitter::emitQuotient(Value lhs, Value rhs, const Expr &divisor) {
  std::optional<Reciprocal> reciprocal =
      divisor.asConstant() ? std::nullopt : source.getReciprocal(divisor);
  if (!reciprocal || reciprocal->multiplier.getType() != type)
    return builder.createOrFold<arith::DivUIOp>(loc, lhs, rhs);
  ImplicitLocOpBuilder b(loc, builder);
  Value high =
      arith::MulUIExtendedOp::create(b, lhs, reciprocal->multiplier).getHigh();
  return arith::ShRUIOp::create(b, arith::AddIOp::create(b, high, lhs),
                                reciprocal->shift);
}

Value ExprEmitter::emitDivision(const Atom &atom) {
  bool isMod = atom.getKind() == Atom::Kind::Mod;
  Value lhs = emitPolynomial(atom.getLhs(), type);

  // Shifts and masks round down for either sign.
  std::optional<int64_t> constant = atom.getRhs().asConstant();
  if (constant && *constant > 0 && llvm::isPowerOf2_64(*constant) &&
      llvm::isIntN(type.getIntOrFloatBitWidth(), *constant)) {
    if (isMod)
      return builder.createOrFold<arith::AndIOp>(
          loc, lhs, emitConstant(*constant - 1, type));
    return builder.createOrFold<arith::ShRSIOp>(
        loc, lhs, emitConstant(llvm::Log2_64(*constant), type));
  }

  Value rhs = emitPolynomial(atom.getRhs(), type);
  if (!facts.provesQuickly(Condition::ge(atom.getRhs(), 1)))
    rhs = builder.createOrFold<arith::MaxSIOp>(loc, rhs, emitConstant(1, type));

  // With `~` for a flip of all bits, `n floordiv d` is `~(~n floordiv d)`, so a
  // negative number is flipped before and after: -7 floordiv 3 = ~(6 / 3) = ~2
  // = -3.
  Value sign = emitConstant(0, type);
  if (!facts.provesQuickly(Condition::ge(atom.getLhs(), 0)))
    sign = builder.createOrFold<arith::ShRSIOp>(
        loc, lhs, emitConstant(type.getIntOrFloatBitWidth() - 1, type));
  Value quotient = builder.createOrFold<arith::XOrIOp>(
      loc,
      emitQuotient(builder.createOrFold<arith::XOrIOp>(loc, lhs, sign), rhs,
                   atom.getRhs()),
      sign);
  if (!isMod)
    return quotient;
  return builder.createOrFold<arith::SubIOp>(
      loc, lhs, builder.createOrFold<arith::MulIOp>(loc, quotient, rhs));
}

static bool isExtremum(const Atom &atom) {
  return atom.getKind() == Atom::Kind::Min || atom.getKind() == Atom::Kind::Max;
}

/// For a polynomial of type `as`.
Value ExprEmitter::emitAtom(const Atom &atom, Type as) {
  if (atom.isLeaf())
    return source.getLeafValue(loc, atom);
  if (!isExtremum(atom))
    return emitDivision(atom);
  // Only a test that must not wrap is wider than an index.
  Type operands = as.getIntOrFloatBitWidth() > 64 ? as : type;
  Value lhs = emitPolynomial(atom.getLhs(), operands);
  Value rhs = emitPolynomial(atom.getRhs(), operands);
  if (atom.getKind() == Atom::Kind::Min)
    return builder.createOrFold<arith::MinSIOp>(loc, lhs, rhs);
  return builder.createOrFold<arith::MaxSIOp>(loc, lhs, rhs);
}

Value ExprEmitter::emitTerm(const Term &term, Type as, Flags flags) {
  // With three factors, a partial product may overflow though the whole is 0.
  if (term.factors.size() > 2)
    flags = Flags::none;
  Value product = convert(emitAtom(term.factors.front(), as), as);
  for (const Atom &factor : llvm::drop_begin(term.factors))
    product = builder.createOrFold<arith::MulIOp>(
        loc, product, convert(emitAtom(factor, as), as), flags);
  if (term.coefficient == 1)
    return product;
  return builder.createOrFold<arith::MulIOp>(
      loc, product, emitConstant(term.coefficient, as), flags);
}

Value ExprEmitter::emitPolynomial(const Expr &expr, Type as, Flags flags) {
  Value sum;
  auto add = [&](Value value) {
    sum = sum ? builder.createOrFold<arith::AddIOp>(loc, sum, value, flags)
              : value;
  };
  for (const Term &term : expr.getTerms())
    add(emitTerm(term, as, flags));
  if (!sum || expr.getConstantTerm() != 0)
    add(emitConstant(expr.getConstantTerm(), as));
  return sum;
}

Value ExprEmitter::emit(const Expr &expr) {
  return emitPolynomial(facts.simplify(expr), type);
}

Value ExprEmitter::emitIndex(const Expr &expr) {
  return convert(emitPolynomial(facts.simplify(expr), builder.getI64Type()),
                 builder.getIndexType());
}

Value ExprEmitter::emitOffset(const Expr &offset) {
  // No part of a sum of non-negative terms exceeds the whole. Saying so lets
  // LLVM widen 32-bit offsets once, and fold constants into the address.
  Expr simple = facts.simplify(offset);
  bool grows = simple.getConstantTerm() >= 0 &&
               llvm::all_of(simple.getTerms(), [&](const Term &term) {
                 return facts.provesQuickly(Condition::ge(term, 0));
               });
  return emitPolynomial(simple, type, grows ? Flags::nsw : Flags::none);
}

Value ExprEmitter::emitAll(ArrayRef<Condition> conditions,
                           function_ref<Type(const Expr &)> getType) {
  Value all = emitConstant(1, builder.getI1Type());
  for (const Condition &written : conditions) {
    Condition condition = facts.simplify(written);
    Type as = getType(condition.expr);
    Value value = emitPolynomial(condition.expr, as);
    Value holds = builder.createOrFold<arith::CmpIOp>(
        loc,
        condition.isEquality ? arith::CmpIPredicate::eq
                             : arith::CmpIPredicate::sge,
        value, emitConstant(0, as));
    all = builder.createOrFold<arith::AndIOp>(loc, holds, all);
  }
  return all;
}

Value ExprEmitter::emitAll(ArrayRef<Condition> conditions) {
  return emitAll(conditions, [&](const Expr &) { return type; });
}

Value ExprEmitter::emitAllWithoutWrapping(ArrayRef<Condition> conditions) {
  llvm::SaveAndRestore<Type> wide(type, builder.getI64Type());
  auto mayWrap = [&](const Expr &expr) {
    Interval range = facts.getRange(expr);
    return !range.lower || !range.upper;
  };
  return emitAll(conditions, [&](const Expr &expr) {
    bool isWide = mayWrap(expr) || expr.contains([&](const Atom &atom) {
      return isExtremum(atom) &&
             (mayWrap(atom.getLhs()) || mayWrap(atom.getRhs()));
    });
    return builder.getIntegerType(isWide ? 128 : 64);
  });
}
