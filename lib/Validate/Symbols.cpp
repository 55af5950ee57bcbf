//===- Symbols.cpp - The sizes and scalars of two functions ---------------===//
//
// This is value numbering. If the source and two kernels each load a length
// from `sizes[0]` and cast it to an index, the three casts are one symbol.
//
//===----------------------------------------------------------------------===//

#include "Symbols.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::validation;

static SmallVector<NamedAttribute> getMeaning(Operation *op) {
  NamedAttrList inherent;
  if (std::optional<RegisteredOperationName> name = op->getRegisteredInfo())
    name->populateInherentAttrs(op, inherent);
  return llvm::filter_to_vector(inherent, [](NamedAttribute attribute) {
    return !isa<arith::FastMathFlagsAttr, arith::IntegerOverflowFlagsAttr>(
        attribute.getValue());
  });
}

bool validation::isSameOperation(Operation *lhs, Operation *rhs) {
  return lhs->getName() == rhs->getName() &&
         lhs->getResultTypes() == rhs->getResultTypes() &&
         lhs->getNumOperands() == rhs->getNumOperands() &&
         getMeaning(lhs) == getMeaning(rhs);
}

Symbols::Symbols(ArrayRef<func::FuncOp> functions) {
  for (func::FuncOp function : functions)
    for (auto [own, first] :
         llvm::zip(function.getArguments(),
                   func::FuncOp(functions[0]).getArguments()))
      names[own] = first;
  for (func::FuncOp function : functions)
    for (Value buffer : getWrittenBuffers(function))
      written.insert(names.lookup(buffer));
}

bool Symbols::isFixed(Value value) {
  if (auto known = fixed.find(value); known != fixed.end())
    return known->second;
  Operation *op = value.getDefiningOp();
  auto load = dyn_cast_if_present<LoadOp>(op);
  bool result =
      !op ? names.contains(value)
          : (load || isMemoryEffectFree(op)) && op->getNumRegions() == 0 &&
                llvm::all_of(op->getOperands(),
                             [&](Value operand) { return isFixed(operand); });
  if (result && load)
    result = !written.contains(get(getRootBuffer(load.getBuffer())));
  return fixed[value] = result;
}

bool Symbols::areEqual(Operation *lhs, Operation *rhs) {
  auto readAll = [&](ArrayRef<Expr> exprs) {
    return map(exprs, [&](const Expr &expr) { return read(expr); });
  };
  if (auto left = Access::of(lhs), right = Access::of(rhs); left && right)
    return left->type == right->type &&
           get(left->buffer) == get(right->buffer) &&
           readAll(left->indices) == readAll(right->indices);
  return isSameOperation(lhs, rhs) &&
         llvm::equal(lhs->getOperands(), rhs->getOperands(),
                     [&](Value left, Value right) {
                       return left.getType().isIndex()
                                  ? read(Expr::of(left)) ==
                                        read(Expr::of(right))
                                  : get(left) == get(right);
                     });
}

Value Symbols::get(Value value) {
  if (Value name = names.lookup(value))
    return name;
  if (!isFixed(value))
    return value;
  auto result = cast<OpResult>(value);
  Operation *op = result.getOwner();
  SmallVector<NamedAttribute> meaning;
  if (!isa<LoadOp>(op))
    meaning = getMeaning(op);
  size_t hash =
      llvm::hash_combine(op->getName(), llvm::hash_combine_range(meaning));
  // The operands are named first, since an op that was seen may use this one.
  for (Value operand : op->getOperands())
    if (operand.getType().isIndex())
      read(Expr::of(operand));
    else if (!isa<LoadOp>(op))
      hash = llvm::hash_combine(hash, get(operand));
  for (Operation *other : seen.lookup(hash))
    if (areEqual(op, other))
      return names[value] = other->getResult(result.getResultNumber());
  seen[hash].push_back(op);
  return names[value] = value;
}

/// One form for `((t mod 8) * n) mod 4` and `(t * n) mod 4`, which the prover
/// cannot equate.
static Expr dropInnerRemainders(const Expr &dividend, int64_t divisor) {
  auto drop = [&](const Atom &factor) -> Expr {
    bool isNeedless = factor.getKind() == Atom::Kind::Mod &&
                      factor.getRhs().asConstant() > 0 &&
                      factor.getRhs().getConstantTerm() % divisor == 0;
    return isNeedless ? factor.getLhs() : factor;
  };
  Expr sum = dividend.getConstantTerm();
  for (const Term &term : dividend.getTerms())
    sum = std::move(sum) +
          (term.factors.size() > 1 ? Expr(term).mapFactors(drop) : term);
  return dividend.hasOverflowed() || sum.hasOverflowed() ? dividend : sum;
}

Expr Symbols::read(const Expr &expr) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (atom.getKind() == Atom::Kind::Mod && atom.getRhs().asConstant() > 0)
      if (Expr plain = dropInnerRemainders(atom.getLhs(),
                                           atom.getRhs().getConstantTerm());
          plain != atom.getLhs())
        return mod(plain, atom.getRhs());
    // Passes drop the clamp of `max(n, 0)` in some places, and not in others.
    if (atom.getKind() == Atom::Kind::Max)
      for (auto [size, zero] : {std::pair(atom.getLhs(), atom.getRhs()),
                                std::pair(atom.getRhs(), atom.getLhs())})
        if (zero == 0 && Facts().getRange(size).lower >= 0)
          return size;
    Value value = atom.getValue(), name = value ? get(value) : value;
    if (name == value)
      return std::nullopt;
    return Atom(atom.getKind(), name, atom.getPosition());
  });
}
