//===- Definitions.cpp - Atoms in terms of linear conditions --------------===//
//
// The solver knows only linear constraints, so each other atom becomes an
// unknown with constraints that define it:
//
//   q = x floordiv 4    x == 4 * q + r, and 0 <= r < 4
//   m = min(a, 10)      m <= a, m <= 10, and either m == a or m == 10
//
//===----------------------------------------------------------------------===//

#include "Prover.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "selvage/Analysis/Index/Clamp.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;

static Definition defineDivision(const Expr &dividend, const Expr &divisor,
                                 const Facts &facts) {
  Expr quotient = Atom(Atom::Kind::FloorDiv, dividend, divisor);
  Expr remainder = Atom(Atom::Kind::Mod, dividend, divisor);
  Case proper{Condition::eq(dividend, quotient * divisor + remainder),
              Condition::ge(remainder, 0), Condition::lt(remainder, divisor)};
  if (divisor.asConstant())
    return {proper, {}};
  Case byOne{Condition::le(divisor, 0), Condition::eq(quotient, dividend),
             Condition::eq(remainder, 0)};
  // The sign and the size of the quotient follow from the dividend's.
  Cases cases(2, proper);
  cases[0].append(
      {Condition::ge(quotient, 0), Condition::le(quotient, dividend)});
  cases[1].append({Condition::lt(quotient, 0),
                   Condition::ge(quotient, dividend),
                   Condition::lt(dividend, 0)});
  if (facts.getRange(dividend).lower >= 0)
    cases.pop_back();
  if (!(facts.getRange(divisor).lower > 0))
    cases.push_back(byOne);
  if (cases.size() == 1)
    return {cases[0], {}};
  return {{Condition::ge(remainder, 0)}, cases};
}

/// `result` is `value` where neither operand is negative, nor a divisor 0.
static Definition defineIfNatural(const Expr &result, const Expr &lhs,
                                  const Expr &rhs, int64_t leastRhs,
                                  const Expr &value) {
  return {{},
          {{Condition::eq(result, value)},
           {Condition::lt(lhs, 0)},
           {Condition::lt(rhs, leastRhs)}}};
}

static Definition defineValue(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return {};
  Expr result = Atom(Atom::Kind::Value, value);
  auto operand = [&](unsigned position) {
    return resolveAxes(Expr::of(op->getOperand(position)));
  };
  auto natural = [&](auto compute, int64_t leastRhs) {
    Expr lhs = operand(0), rhs = operand(1);
    return defineIfNatural(result, lhs, rhs, leastRhs, compute(lhs, rhs));
  };
  return llvm::TypeSwitch<Operation *, Definition>(op)
      .Case<arith::DivSIOp, arith::DivUIOp, arith::FloorDivSIOp>(
          [&](auto) { return natural(floorDiv, 1); })
      .Case<arith::CeilDivSIOp, arith::CeilDivUIOp>(
          [&](auto) { return natural(ceilDiv, 1); })
      .Case<arith::RemSIOp, arith::RemUIOp>(
          [&](auto) { return natural(mod, 1); })
      .Case([&](arith::MinUIOp) { return natural(min, 0); })
      .Case([&](arith::MaxUIOp) { return natural(max, 0); })
      .Case([&](arith::SelectOp) {
        return Definition{{},
                          {{Condition::eq(result, operand(1))},
                           {Condition::eq(result, operand(2))}}};
      })
      .Default([](Operation *) { return Definition(); });
}

/// The compiler aligns its own buffers and constants, but the caller provides
/// results.
static Definition defineAddress(const Atom &address) {
  Value buffer = address.getValue();
  if (!isa_and_present<loop::AllocOp, memref::GetGlobalOp>(
          buffer.getDefiningOp()) ||
      loop::isReturned(buffer))
    return {};
  int64_t scalars = kMaxAccessBytes / loop::getScalarBytes(buffer.getType());
  return {{Condition::eq(mod(address, scalars), 0)}, {}};
}

Definition selvage::define(const Atom &atom, const Facts &facts) {
  switch (atom.getKind()) {
  case Atom::Kind::Value:
    // Of data that was clamped, only the range is worth knowing.
    if (std::optional<Expr> limit = getClampLimit(atom.getValue());
        limit && facts.getRange(*limit).lower >= 0 && dependsOnMemory(atom))
      return {{Condition::ge(atom, 0),
               Condition::le(atom, facts.normalize(*limit))},
              {}};
    return defineValue(atom.getValue());
  case Atom::Kind::Address:
    return defineAddress(atom);
  case Atom::Kind::FloorDiv:
    return defineDivision(atom.getLhs(), atom.getRhs(), facts);
  case Atom::Kind::Mod:
    // The quotient's definition covers both.
    return {};
  case Atom::Kind::Min:
  case Atom::Kind::Max: {
    int64_t sign = atom.getKind() == Atom::Kind::Min ? 1 : -1;
    Expr toLhs = (atom.getLhs() - atom) * sign;
    Expr toRhs = (atom.getRhs() - atom) * sign;
    return {{Condition::ge(toLhs, 0), Condition::ge(toRhs, 0)},
            {{Condition::eq(toLhs, 0)}, {Condition::eq(toRhs, 0)}}};
  }
  default:
    return {};
  }
}

Cases selvage::compareQuotients(const Atom &first, const Atom &second) {
  const Expr &divisor = first.getRhs();
  auto getMultiple = [&](const Atom &quotient) {
    return quotient.getLhs() -
           Atom(Atom::Kind::Mod, quotient.getLhs(), divisor);
  };
  Expr gap = getMultiple(first) - getMultiple(second);
  return {{Condition::eq(first, second), Condition::eq(gap, 0)},
          {Condition::gt(first, second), Condition::ge(gap, divisor)},
          {Condition::lt(first, second), Condition::ge(-gap, divisor)}};
}
