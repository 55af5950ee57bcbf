//===- IndexWidth.cpp - Index arithmetic fits its integers ----------------===//
//
// Sums and products may wrap on the way to a result that fits. So what must fit
// is each value that is compared, divided or used: a bound, a condition, an
// offset, and the operands of a division, `min` or `max`.
//
// A 32-bit kernel is proved from the tests of its dispatch. Code of 64 bits has
// no such tests, and is proved by magnitudes, for all sizes below `kMaxSize`.
//
// There, `4 * n + 3` is at most 2^46 + 3 and fits. `n * 2^20` may reach 2^64,
// and is unproved.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Index/IndexWidth.h"
#include "Counterexample.h"
#include "Proof.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

#include "selvage/Analysis/Index/Clamp.h"
#include <cmath>

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

/// Bounds every size and stride, and each product of them that a function
/// forms: no memory holds more elements, and no loop ends after more
/// iterations.
constexpr int64_t kMaxSize = int64_t(1) << 44;

/// Marks and views compute nothing, and a precondition is tested in integers
/// that cannot wrap.
static bool computesIndices(Operation *op) {
  return isa<IndexedOp>(op) && !isa<StepOp, DomainOp, ViewOp, RequireOp>(op);
}

namespace {
/// An absolute value of at most `constant + sizes * kMaxSize`.
struct Magnitude {
  double constant = 0;
  double sizes = 0;

  double getBound() const { return constant + sizes * kMaxSize; }
  Magnitude operator+(Magnitude other) const {
    return {constant + other.constant, sizes + other.sizes};
  }
  Magnitude operator*(Magnitude other) const {
    return {constant * other.constant,
            constant * other.sizes + sizes * (other.constant + other.sizes)};
  }
};

/// Bounds the expressions of one op.
class Magnitudes {
public:
  Magnitudes(Operation *op, Proof &proof) : op(op), proof(proof) {}

  std::optional<Magnitude> of(const Expr &expr) {
    if (expr.hasOverflowed())
      return std::nullopt;
    bool isBounded = true;
    Magnitude sum{std::abs(static_cast<double>(expr.getConstantTerm()))};
    for (const Term &term : expr.getTerms()) {
      Magnitude product{std::abs(static_cast<double>(term.coefficient))};
      for (const Atom &factor : term.factors) {
        std::optional<Magnitude> magnitude = of(factor);
        isBounded &= magnitude.has_value();
        product = product * magnitude.value_or(Magnitude());
      }
      sum = sum + product;
    }
    return isBounded ? std::optional(sum) : std::nullopt;
  }

  /// The arguments and loaded values, seen so far, that nothing bounds.
  ArrayRef<Value> getUnbounded() const { return unbounded; }

private:
  std::optional<Magnitude> ofEither(const Expr &first, const Expr &second) {
    std::optional<Magnitude> a = of(first), b = of(second);
    if (!a || !b)
      return std::nullopt;
    return Magnitude{std::max(a->constant, b->constant),
                     std::max(a->sizes, b->sizes)};
  }

  std::optional<Magnitude> of(const Atom &atom) {
    switch (atom.getKind()) {
    case Atom::Kind::Value:
      return ofValue(atom.getValue());
    case Atom::Kind::FloorDiv: {
      std::optional<Magnitude> dividend = of(atom.getLhs());
      int64_t divisor = std::max<int64_t>(
          proof.getFacts(op).getRange(atom.getRhs()).lower.value_or(1), 1);
      if (!dividend)
        return std::nullopt;
      return *dividend * Magnitude{1 / static_cast<double>(divisor)} +
             Magnitude{1};
    }
    case Atom::Kind::Mod:
      return of(atom.getRhs());
    case Atom::Kind::Min:
    case Atom::Kind::Max:
      return ofEither(atom.getLhs(), atom.getRhs());
    case Atom::Kind::Address:
      return Magnitude{0x1p57};
    default:
      return Magnitude{0, 1};
    }
  }

  std::optional<Magnitude> ofValue(Value value) {
    auto [known, isNew] = values.try_emplace(value);
    if (!isNew)
      return known->second;
    std::optional<Magnitude> magnitude = computeForValue(value);
    return values[value] = magnitude;
  }

  std::optional<Magnitude> computeForValue(Value value) {
    if (ForOp loop = ForOp::ofIndex(value))
      return ofEither(loop.getLower(), loop.getUpper());
    Expr index = Atom(Atom::Kind::Value, value);
    if (Expr binding = resolveAxes(index); binding != index)
      return of(binding);
    if (auto id = dyn_cast<BlockArgument>(value))
      if (auto kernel = dyn_cast<KernelOp>(id.getOwner()->getParentOp()))
        return of(kernel.getLaunchAxes()[id.getArgNumber()].extent);
    if (std::optional<Expr> limit = getClampLimit(value);
        limit && proof.getFacts(op).proves(Condition::ge(*limit, 0)))
      if (std::optional<Magnitude> magnitude = of(*limit))
        return magnitude;
    return ofData(index);
  }

  /// A scalar argument or a gathered index is as large as its checks allow.
  std::optional<Magnitude> ofData(const Expr &index) {
    Facts facts = proof.getFacts(op);
    Interval range = facts.getRange(index);
    if (range.lower && range.upper) {
      double bound = std::max(std::abs(static_cast<double>(*range.lower)),
                              std::abs(static_cast<double>(*range.upper)));
      // A large trip count is treated as a size, so that its products are
      // bounded by `kMaxSize` too.
      bool isCount = bound > INT16_MAX &&
                     llvm::any_of(index.getValues().front().getUsers(),
                                  llvm::IsaPred<ForOp, KernelOp>);
      if (bound <= kMaxSize)
        return isCount ? Magnitude{0, 1} : Magnitude{bound};
    }
    for (Value value : getValuesAround(op))
      if (isa<MemRefType>(value.getType()))
        for (const Expr &size : getSizes(value))
          facts.assume(Condition::le(size, kMaxSize));
    if (facts.proves(
            {Condition::ge(index, -kMaxSize), Condition::le(index, kMaxSize)}))
      return Magnitude{0, 1};
    unbounded.push_back(index.getValues().front());
    return std::nullopt;
  }

  Operation *op;
  Proof &proof;
  DenseMap<Value, std::optional<Magnitude>> values;
  SmallVector<Value> unbounded;
};
} // namespace

/// Whether `value` is the `v` or the `n - 1 - v` of a range check `0 <= v < n`,
/// where `v` is one unknown and a small constant. Where either wraps, the other
/// fails the check.
static bool isRangeCheck(const Expr &value, IndexedOp op,
                         Magnitudes &magnitudes) {
  SmallVector<Expr> sides;
  for (const Condition &condition : op.getConditions())
    if (!condition.isEquality)
      sides.push_back(condition.expr);
  return llvm::any_of(sides, [&](const Expr &index) {
    auto isUpper = [&](const Expr &side) {
      std::optional<Magnitude> limit = magnitudes.of(side + index);
      return limit && limit->getBound() < 0x1p62 &&
             Facts::at(op).proves(Condition::ge(side + index, -1));
    };
    return llvm::isInt<32>(index.getConstantTerm()) &&
           (index - index.getConstantTerm()).asAtom() &&
           (value == index ? llvm::any_of(sides, isUpper) : isUpper(value));
  });
}

/// Reports the user's unbounded values, at their definitions. The schedule
/// derives the indices from them, and there may be hundreds.
static void reportUnproved64(IndexedOp op, const Expr &index, Proof &proof) {
  Magnitudes magnitudes(op, proof);
  std::ignore = magnitudes.of(index);
  if (magnitudes.getUnbounded().empty())
    proof.reportUnproved(op, "each index here fits 64 bits",
                         "it multiplies a size by too large a number");
  for (Value value : magnitudes.getUnbounded()) {
    Operation *definition = value.getDefiningOp();
    proof.reportUnproved(
        definition ? definition : value.getParentBlock()->getParentOp(),
        "each index made from '" + getDisplayName(value) + "' fits 64 bits",
        "no precondition bounds it");
  }
}

static void prove64(IndexedOp op, Proof &proof) {
  Magnitudes magnitudes(op, proof);
  for (const Expr &value : getComputed(op)) {
    if (value.asAtom())
      continue;
    std::optional<Magnitude> magnitude = magnitudes.of(value);
    if ((magnitude && magnitude->getBound() < 0x1p63) ||
        isRangeCheck(value, op, magnitudes))
      continue;
    if (Interval range = proof.getFacts(op).getRange(value);
        range.lower && range.upper)
      continue;
    reportUnproved64(op, value, proof);
  }
}

/// Gives whether all values of `op` are proved to fit.
static bool prove32(IndexedOp op, Proof &proof) {
  const Facts &facts = proof.getFacts(op);
  for (const Expr &value : getComputedIn32Bits(op, facts)) {
    for (const Condition &fits :
         {Condition::ge(value, INT32_MIN), Condition::le(value, INT32_MAX)}) {
      if (holds(facts, fits))
        continue;
      Operation *where = op;
      auto example = proof.findExample(facts, fits.negate(), where);
      if (!example) {
        proof.reportUnproved(op, "'" + value.str() + "' fits 32 bits",
                             explainUnproved(where),
                             "the kernel uses 64-bit indices");
        return false;
      }
      InFlightDiagnostic error = proof.refute(op);
      error << "index overflow: '" << value.str() << "' is "
            << example->format(value) << " in a kernel with 32-bit indices";
      example->noteExecution(error, op);
      return false;
    }
  }
  return true;
}

/// Visits the ops that compute indices, until `visit` gives false.
static bool allIndexedOps(Operation *scope,
                          function_ref<bool(IndexedOp)> visit) {
  return !scope
              ->walk<WalkOrder::PreOrder>([&](Operation *op) {
                return !computesIndices(op) || visit(cast<IndexedOp>(op))
                           ? WalkResult::advance()
                           : WalkResult::interrupt();
              })
              .wasInterrupted();
}

void safety::proveIndexWidth(Operation *function, Proof &proof) {
  function->walk([&](KernelOp kernel) {
    if (!kernel.getIndex32() || proof.hasFailed())
      return;
    kernel.setIndex32(allIndexedOps(
        kernel, [&](IndexedOp op) { return prove32(op, proof); }));
  });
  allIndexedOps(function, [&](IndexedOp op) {
    if (proof.hasFailed())
      return false;
    // A value that only the stage's body uses may wrap, as it does upstream.
    auto kernel = op->getParentOfType<KernelOp>();
    if (!(kernel && kernel.getIndex32()) && !isa<IndexOp>(op))
      prove64(op, proof);
    return true;
  });
}
