//===- Clamp.cpp - Data with a known range --------------------------------===//

#include "selvage/Analysis/Index/Clamp.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"

using namespace mlir;
using namespace selvage;

Value selvage::buildClamp(OpBuilder &builder, Location loc, Value index,
                          const Expr &limit) {
  return arith::MinUIOp::create(builder, loc, index,
                                loop::IndexOp::create(builder, loc, limit));
}

std::optional<Expr> selvage::getClampLimit(Value value) {
  auto clamp = value.getDefiningOp<arith::MinUIOp>();
  if (!clamp || !value.getType().isIndex())
    return std::nullopt;
  return Expr::of(clamp.getRhs());
}

Value selvage::findClamp(const Expr &expr, int64_t coefficient) {
  for (const Term &term : expr.getTerms()) {
    const Atom &atom = term.factors.front();
    if (term.coefficient == coefficient && term.factors.size() == 1 &&
        atom.getKind() == Atom::Kind::Value && getClampLimit(atom.getValue()))
      return atom.getValue();
  }
  return {};
}
