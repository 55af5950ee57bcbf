//===- Mask.cpp - Which keys add nothing to a row -------------------------===//
//
// A mask is found by what it does. Each test of positions is taken to fail, and
// then to hold, and the range of x is followed from there:
//
//   x = select(j <= i, s / 8, -inf)       fails: -inf, whatever s is
//   x = s / 8 + select(j <= i, 0, -inf)   fails: -inf, if s is a number
//   x = select(j <= i, s / 8, -1e9)       fails: -1e9
//
// A kernel that skips such keys must then check what the range relied on.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Rolling/Attention.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::rolling;

/// A larger x is more likely a bias than a mask.
constexpr double kMaxCeiling = -4096;
/// The limits that are tried for queries and keys are powers of two.
constexpr int kLargestLimit = 48, kLeastLimit = 3;

static double getLargest(Type type) {
  return FloatAttr::getValueAsDouble(
      APFloat::getLargest(cast<FloatType>(type).getFloatSemantics()));
}

static std::optional<Bounds> combine(Bounds a, Bounds b,
                                     function_ref<double(double, double)> op) {
  Bounds range{INFINITY, -INFINITY};
  for (double x : {a.low, a.high, std::clamp(0.0, a.low, a.high)}) {
    for (double y : {b.low, b.high, std::clamp(0.0, b.low, b.high)}) {
      double corner = op(x, y);
      if (std::isnan(corner))
        return std::nullopt;
      range = {std::min(range.low, corner), std::max(range.high, corner)};
    }
  }
  return range;
}

static std::optional<Bounds> getExactBounds(const Node *node,
                                            KnownBounds &known) {
  auto get = [&](size_t operand) {
    return getBounds(node->operands[operand], known);
  };
  APInt bits;
  if (double number = node->asConstant().value_or(NAN); !std::isnan(number))
    return Bounds{number, number};
  if (node->type.isInteger(1) && node->kind == Node::Kind::Op &&
      matchPattern(node->value, m_ConstantInt(&bits)))
    return bits.isZero() ? Bounds{0, 0} : Bounds{1, 1};
  if (node->is<arith::SelectOp>()) {
    Bounds condition = get(0).value_or(Bounds{0, 1});
    std::optional<Bounds> a = get(condition.high == 1 ? 1 : 2),
                          b = get(condition.low == 1 ? 1 : 2);
    if (!a || !b)
      return std::nullopt;
    return Bounds{std::min(a->low, b->low), std::max(a->high, b->high)};
  }
  if (node->is<arith::ExtFOp, arith::TruncFOp>() ||
      (node->is<arith::UIToFPOp>() && node->operands[0]->type.isInteger(1)))
    return get(0);
  if (node->is<arith::SIToFPOp>() && !node->operands[0]->type.isIndex()) {
    double most = std::ldexp(
        1, static_cast<int>(node->operands[0]->type.getIntOrFloatBitWidth()));
    return Bounds{-most, most};
  }
  if (node->is<math::TanhOp>() && get(0))
    return Bounds{-1, 1};
  if (node->operands.size() != 2 || !isa<FloatType>(node->operands[0]->type))
    return std::nullopt;
  std::optional<Bounds> a = get(0), b = get(1);
  if (!a || !b)
    return std::nullopt;
  if (node->kind == Node::Kind::Product)
    return combine(*a, *b, std::multiplies<>());
  if (node->is<arith::AddFOp>())
    return combine(*a, *b, std::plus<>());
  if (node->is<arith::SubFOp>())
    return combine(*a, *b, std::minus<>());
  if (node->is<arith::DivFOp>() && (b->low > 0 || b->high < 0))
    return combine(*a, *b, std::divides<>());
  if (!node->is<arith::CmpFOp>() || a->low != a->high || b->low != b->high)
    return std::nullopt;
  bool holds = arith::applyCmpPredicate(
      node->value.getDefiningOp<arith::CmpFOp>().getPredicate(),
      APFloat(a->low), APFloat(b->low));
  return holds ? Bounds{1, 1} : Bounds{0, 0};
}

std::optional<Bounds> rolling::getBounds(const Node *node, KnownBounds &known) {
  if (auto found = known.find(node); found != known.end())
    return found->second;
  std::optional<Bounds> range = getExactBounds(node, known);
  if (!range && node->type.isInteger(1))
    range = {0, 1};
  if (range && isa<FloatType>(node->type)) {
    range = {FloatAttr::get(node->type, range->low).getValueAsDouble(),
             FloatAttr::get(node->type, range->high).getValueAsDouble()};
    if (std::isnan(range->low) || std::isnan(range->high))
      range.reset();
  }
  return known[node] = range;
}

bool rolling::followsBounds(const Node *node) {
  if (!node->type.isIntOrIndex())
    return false;
  if (node->is<arith::AndIOp, arith::OrIOp, arith::XOrIOp>())
    return node->type.isInteger(1);
  return node->is<arith::CmpIOp, arith::AddIOp, arith::SubIOp,
                  arith::IndexCastOp, arith::ExtSIOp, arith::TruncIOp,
                  arith::MinSIOp, arith::MaxSIOp, math::AbsIOp>() &&
         !node->operands[0]->type.isInteger(1) &&
         (node->is<arith::CmpIOp>() || !node->type.isInteger(1));
}

/// Whether bounds over a tile's queries and over its keys may decide `node`.
static bool mayDecide(const Node *node, Variables both) {
  if ((node->variables & both) != both || node->kind == Node::Kind::Index)
    return true;
  auto decides = [&](const Node *operand) { return mayDecide(operand, both); };
  return followsBounds(node) && (node->is<arith::AndIOp, arith::OrIOp>()
                                     ? llvm::any_of(node->operands, decides)
                                     : llvm::all_of(node->operands, decides));
}

static bool promisesNumbers(const Node *product) {
  auto op = product->value.getDefiningOp<arith::ArithFastMathInterface>();
  return op && bitEnumContainsAll(op.getFastMathFlagsAttr().getValue(),
                                  arith::FastMathFlags::nnan |
                                      arith::FastMathFlags::ninf);
}

/// Whether a key whose power is zero, and whose other ranges are `known`,
/// leaves every fold as it is.
static bool addsNothing(const Attention &attention, KnownBounds known) {
  const Chain &chain = *attention.chain;
  known[attention.value] = Bounds{-1, 1};
  return llvm::all_of(chain.folds, [&](const Fold &fold) {
    if (fold.result->fold == attention.getPower().maximum)
      return true;
    if (!fold.power && !fold.result->type.isInteger(1))
      return false;
    if (fold.power) {
      known[fold.power->node] = Bounds{0, 0};
      fold.term->walk([&](const Node *node) {
        if (chain.getRole(node) == Role::Deferred && isa<FloatType>(node->type))
          known[node] = Bounds{1, 1};
      });
    }
    double identity = fold.combiner->identity == Identity::AllOnes ? 1 : 0;
    std::optional<Bounds> term = getBounds(fold.term, known);
    return (fold.power || fold.combiner->name == "and" ||
            fold.combiner->name == "or") &&
           term && term->low == identity && term->high == identity;
  });
}

/// Adds `test` to `mask`, if it excludes keys for some limit on the operands.
static bool addTest(const Attention &attention, MaskTest test, Mask &mask) {
  const Score &score = *attention.chain->score;
  auto tryWith = [&](std::optional<double> largestScore) {
    double outcome = test.excludesWhen ? 1 : 0;
    KnownBounds known{{test.test, Bounds{outcome, outcome}}};
    if (std::optional<Bounds> init = getBounds(score.init, known);
        init && largestScore) {
      double most = *largestScore + std::max(-init->low, init->high);
      if (most <= getLargest(score.node->type))
        known[score.node] = Bounds{-most, most};
    }
    std::optional<Bounds> x = getBounds(attention.getPower().x, known);
    if (!x || x->high > kMaxCeiling || !addsNothing(attention, known))
      return false;
    mask.tests.push_back(test);
    mask.ceiling = std::max(mask.ceiling, x->high);
    return true;
  };
  if (tryWith(std::nullopt) ||
      (promisesNumbers(score.product) && tryWith(getLargest(score.node->type))))
    return true;
  for (int exponent = kLargestLimit; exponent >= kLeastLimit; --exponent) {
    double limit =
        std::min({std::ldexp(1, exponent), getLargest(attention.query->type),
                  getLargest(attention.key->type)});
    // Twice the exact bound leaves room for any rounding.
    if (tryWith(2 * limit * limit * static_cast<double>(attention.depth) *
                std::abs(attention.scale))) {
      mask.operandLimit = std::min(limit, mask.operandLimit.value_or(limit));
      return true;
    }
  }
  return false;
}

Mask rolling::findMask(const Attention &attention) {
  const Chain &chain = *attention.chain;
  Mask mask;
  // A skipped key would not report its bad index.
  bool checksKeys = false;
  auto findChecks = [&](const Node *node) {
    checksKeys |= chain.usesKey(node) && node->mayFail();
  };
  attention.getPower().x->walk(findChecks);
  attention.weight->walk(findChecks);
  attention.key->walk(findChecks);
  if (checksKeys || attention.queries.size() > 1)
    return mask;
  attention.value->walk(findChecks);
  mask.valuesMayBeSpecial =
      checksKeys ||
      !promisesNumbers(chain.folds[attention.mix].term->skipCasts());

  Variables both =
      bit(chain.getKey()) |
      bit(attention.queries.empty() ? chain.getDepth() : attention.queries[0]);
  llvm::SetVector<const Node *> tests;
  attention.getPower().x->walk([&](const Node *node) {
    if (!node->type.isInteger(1))
      for (const Node *operand : node->operands)
        if (operand->type.isInteger(1) && !operand->usesScore &&
            chain.usesKey(operand) && mayDecide(operand, both))
          tests.insert(operand);
  });
  for (const Node *test : tests)
    if (!addTest(attention, {test, false}, mask))
      addTest(attention, {test, true}, mask);
  mask.checksMaxima =
      mask.ceiling != -INFINITY ||
      std::isnan(
          chain.folds[attention.getPower().maximum].init->asConstant().value_or(
              0));
  return mask;
}
