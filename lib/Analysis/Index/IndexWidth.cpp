//===- IndexWidth.cpp - Whether 32-bit indices are enough -----------------===//
//
// Sums and products may wrap on the way, as long as the result fits. So only
// whole expressions are tested, and the operands of what is not modular.
//
// The offsets into a buffer of 40,000 x 40,000 elements stay below 1.6e9, and
// fit. Those of 50,000 x 50,000 reach 2.5e9, which is above 2^31.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Index/IndexWidth.h"

#include "mlir/IR/TypeUtilities.h"
#include "selvage/Analysis/Index/FactsCache.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

Expr loop::getSpan(Value buffer) {
  auto type = cast<MemRefType>(buffer.getType());
  SmallVector<Expr> sizes = getSizes(buffer);
  Expr elements = product(sizes);
  if (!type.getLayout().isIdentity()) {
    elements = 1;
    for (int64_t dim : llvm::seq(type.getRank()))
      elements = elements + (sizes[dim] - 1) * Expr::stride(buffer, dim);
  }
  return elements * getLaneCount(type.getElementType());
}

static bool fits(const Expr &expr, const Facts &facts) {
  using Limits = std::numeric_limits<int32_t>;
  return facts.proves(Condition::ge(expr, Limits::min())) &&
         facts.proves(Condition::le(expr, Limits::max()));
}

/// Whether `atom` takes only low bits, which wrapping keeps. An address is
/// wide, but its misalignment is not.
static bool isMask(const Atom &atom) {
  return atom.getKind() == Atom::Kind::Mod &&
         llvm::isPowerOf2_64(atom.getRhs().asConstant().value_or(0));
}

SmallVector<Expr> loop::getComputed(IndexedOp op) {
  Contents contents = op.getContents();
  SmallVector<Expr> results = contents.exprs;
  for (const Condition &condition : contents.conditions)
    results.push_back(condition.expr);

  SmallVector<Expr> computed;
  for (const Expr &result : results)
    result.walk([&](const Atom &atom) {
      if (atom.isLeaf())
        return;
      computed.push_back(atom.getRhs());
      if (!isMask(atom))
        computed.push_back(atom.getLhs());
    });
  if (!isa<MemoryAccessOp>(*op))
    llvm::append_range(computed, results);
  return computed;
}

/// A condition decides its branch only where those before it hold, and may wrap
/// elsewhere. So `i * n < m * n - 8` needs no proof beyond the last row, behind
/// `i < m`. `computed` ends with the conditions.
static void dropGuardedProducts(IfOp branch, Facts facts,
                                SmallVectorImpl<Expr> &computed) {
  SmallVector<Condition> conditions = branch.getConditions();
  computed.pop_back_n(conditions.size());
  for (auto [position, condition] : llvm::enumerate(conditions)) {
    bool multiplies =
        llvm::any_of(condition.expr.getTerms(), [](const Term &term) {
          return term.factors.size() > 1 && Expr(term).usesIndex();
        });
    if (position == 0 || !multiplies || !fits(condition.expr, facts))
      computed.push_back(condition.expr);
    facts.assume(condition);
  }
}

SmallVector<Expr> loop::getComputedIn32Bits(IndexedOp op, const Facts &facts) {
  SmallVector<Expr> computed = getComputed(op);
  if (auto branch = dyn_cast<IfOp>(*op))
    dropGuardedProducts(branch, facts, computed);
  // An access stays inside its buffer, so a small buffer settles its offset.
  for (const Access &access : Access::allOf(op))
    if (!facts.proves(Condition::le(getSpan(access.buffer),
                                    std::numeric_limits<int32_t>::max())))
      computed.push_back(access.getOffset() *
                         getLaneCount(getElementTypeOrSelf(access.buffer)));
  return computed;
}

std::optional<Expr> loop::findWideIndex(Operation *scope,
                                        ArrayRef<Condition> assumed) {
  std::optional<Expr> wide;
  FactsCache places;
  DenseMap<const Facts *, Facts> narrowed;
  scope->walk<WalkOrder::PreOrder>([&](IndexedOp op) {
    if (isa<StepOp, DomainOp>(op))
      return WalkResult::advance();
    const Facts &known = places.at(op);
    auto [entry, isNew] = narrowed.try_emplace(&known, known);
    Facts &facts = entry->second;
    if (isNew)
      facts.assume(assumed);
    for (const Expr &expr : getComputedIn32Bits(op, facts)) {
      if (!fits(expr, facts)) {
        wide = expr;
        return WalkResult::interrupt();
      }
    }
    return WalkResult::advance();
  });
  return wide;
}
