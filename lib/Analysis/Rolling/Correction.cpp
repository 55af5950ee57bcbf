//===- Correction.cpp - How a sum follows a result that is not final ------===//
//
// A sum that reads an earlier result can start before that result is final, if
// a change of the result corrects all its terms at once. Two laws give that:
//
//   exp(x - m') = exp(x - m) * exp(m - m')
//   sum (x - c)(y - d) = sum (x - mean x)(y - mean y) + n (mean x - c)(mean y -
//   d)
//
// By the first, a term is a product of one such power, of factors that read no
// result, and of factors that are the same for each key and so leave the sum.
// `truncf(exp(s - max) / total) * v` has one of each.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Rolling/Chain.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::rolling;
using llvm::createStringError;

static bool isZero(const Node *node) { return node->asConstant() == 0.0; }

template <typename... Ops>
static bool combinesBy(const Fold &fold) {
  return ((fold.combiner->opName == Ops::getOperationName()) || ...);
}

size_t Chain::getOpenSide(const Node *gate) {
  return isZero(gate->operands[2]) ? 1 : 2;
}

Role Chain::getRole(const Node *node) const {
  if (!node->usesResult)
    return Role::Free;
  if (!usesKey(node))
    return Role::Deferred;
  if (node->is<arith::ExtFOp, arith::TruncFOp>())
    return Role::Cast;
  if (node->kind == Node::Kind::Product)
    return Role::Product;
  if (node->is<math::ExpOp, math::Exp2Op>())
    return Role::Power;
  if (node->is<arith::DivFOp>() && getRole(node->operands[1]) <= Role::Deferred)
    return Role::Quotient;
  if (!node->is<arith::SelectOp>() ||
      !isZero(node->operands[3 - getOpenSide(node)]))
    return Role::Unknown;
  Role condition = getRole(node->operands[0]);
  return condition == Role::Free       ? Role::Gate
         : condition == Role::Deferred ? Role::DeferredGate
                                       : Role::Unknown;
}

/// The result that `pivot` is, but for what it puts in place of an infinity or
/// below a floor. Null if it is none.
static const Node *skipGuards(const Node *pivot) {
  pivot = pivot->skipExtensions();
  if (pivot->kind == Node::Kind::Result)
    return pivot;
  bool isChoice = pivot->is<arith::SelectOp>();
  if (!isChoice && !pivot->is<arith::MaximumFOp, arith::MaxNumFOp>())
    return nullptr;
  ArrayRef<const Node *> sides = ArrayRef(pivot->operands).take_back(2);
  size_t own = sides[0]->asConstant() ? 1 : 0;
  if (!std::isfinite(sides[1 - own]->asConstant().value_or(NAN)))
    return nullptr;
  const Node *result = skipGuards(sides[own]);
  if (!isChoice || !result)
    return result;
  bool testsInfinity = pivot->operands[0]->is<arith::CmpFOp>();
  pivot->operands[0]->walk([&](const Node *node) {
    testsInfinity &= node == result ||
                     std::isinf(node->asConstant().value_or(0)) ||
                     node->is<arith::CmpFOp, arith::ExtFOp, math::AbsFOp>();
  });
  return testsInfinity ? result : nullptr;
}

const Node *rolling::skipScales(const Node *node, double &scale) {
  bool divides = node->is<arith::DivFOp>();
  if (!divides && node->kind != Node::Kind::Product)
    return node;
  size_t own = !divides && node->operands[0]->asConstant() ? 1 : 0;
  double factor = node->operands[1 - own]->asConstant().value_or(0);
  if (!std::isnormal(factor))
    return node;
  scale *= divides ? 1 / factor : factor;
  return skipScales(node->operands[own], scale);
}

/// A constant that no key can be hidden by. A `maxnumf` ignores a NaN.
static bool hasUsableInit(const Fold &maximum) {
  double init = maximum.init->asConstant().value_or(INFINITY);
  return std::isnan(init) ? combinesBy<arith::MaxNumFOp>(maximum)
                          : init < INFINITY;
}

static llvm::Expected<Power> readPower(const Chain &chain, const Node *node) {
  double scale = node->is<math::Exp2Op>() ? llvm::numbers::ln2 : 1;
  const Node *difference =
      skipScales(node->operands[0]->skipCasts(), scale)->skipCasts();
  if (!difference->is<arith::SubFOp>() || scale <= 0 ||
      difference->operands[0]->usesResult)
    return createStringError("has an exponent that is no positive multiple of "
                             "a term less its maximum");
  const Node *x = difference->operands[0]->skipExtensions();
  const Node *result = skipGuards(difference->operands[1]);
  const Fold *maximum = result ? &chain.folds[result->fold] : nullptr;
  if (!maximum || !combinesBy<arith::MaximumFOp, arith::MaxNumFOp>(*maximum) ||
      maximum->term->skipExtensions() != x ||
      maximum->result->type.getIntOrFloatBitWidth() <
          x->type.getIntOrFloatBitWidth() ||
      !hasUsableInit(*maximum))
    return createStringError("subtracts something other than the maximum of "
                             "the same values, from a constant init");
  return Power{node,         x,     difference->operands[1],
               result->fold, scale, std::nullopt};
}

namespace {
/// The factors of a term that need more than a multiplication.
struct Factors {
  llvm::Error add(const Chain &chain, const Node *node, bool mayBeZeroed);

  SmallVector<const Node *> powers, gates;
  bool hasDeferredGate = false;
};
} // namespace

llvm::Error Factors::add(const Chain &chain, const Node *node,
                         bool mayBeZeroed) {
  Role role = chain.getRole(node);
  if (role == Role::Unknown ||
      (role == Role::Free && mayBeZeroed &&
       !std::isfinite(node->asConstant().value_or(NAN))))
    return createStringError("reads an earlier result in a way that no factor "
                             "can correct");
  if (role == Role::Power)
    powers.push_back(node);
  if (role == Role::Gate)
    gates.push_back(node);
  if (role == Role::Gate || role == Role::DeferredGate) {
    hasDeferredGate |= role == Role::DeferredGate;
    return add(chain, node->operands[Chain::getOpenSide(node)],
               mayBeZeroed || role == Role::DeferredGate);
  }
  if (role == Role::Cast || role == Role::Product || role == Role::Quotient)
    for (const Node *operand : node->operands)
      if (llvm::Error error = add(chain, operand, mayBeZeroed))
        return error;
  return llvm::Error::success();
}

static std::optional<Deviation> readDeviation(const Chain &chain,
                                              const Node *node) {
  node = node->skipCasts();
  if (!node->is<arith::SubFOp>() || node->operands[0]->usesResult ||
      chain.getRole(node->operands[1]) != Role::Deferred)
    return std::nullopt;
  const Node *x = node->operands[0]->skipExtensions();
  const Node *sum = node->operands[1]->skipCasts();
  while (sum->kind == Node::Kind::Product || sum->is<arith::DivFOp>())
    sum = sum->operands[sum->kind == Node::Kind::Product &&
                        !sum->operands[0]->usesResult]
              ->skipCasts();
  if (sum->kind != Node::Kind::Result ||
      !combinesBy<arith::AddFOp>(chain.folds[sum->fold]) ||
      chain.folds[sum->fold].term->skipExtensions() != x)
    return std::nullopt;
  return Deviation{x, node->operands[1]};
}

llvm::Error rolling::deriveCorrection(Chain &chain, Fold &fold) {
  if (!combinesBy<arith::AddFOp>(fold))
    return createStringError(
        "reads an earlier result, and is no floating-point sum");
  if (const Node *term = fold.term->skipCasts();
      term->kind == Node::Kind::Product) {
    std::optional<Deviation> x = readDeviation(chain, term->operands[0]);
    std::optional<Deviation> y = readDeviation(chain, term->operands[1]);
    if (x && y) {
      fold.deviations = {*x, *y};
      return llvm::Error::success();
    }
  }
  Factors factors;
  if (llvm::Error error = factors.add(chain, fold.term, /*mayBeZeroed=*/false))
    return error;
  if (factors.powers.size() != 1 || factors.gates.size() > 1)
    return createStringError(
        "reads an earlier result, so its term needs two "
        "deviations, or one exponential and at most one gate");
  if (llvm::Error error =
          readPower(chain, factors.powers[0]).moveInto(fold.power))
    return error;
  Power &power = *fold.power;
  power.mayBeZeroed = factors.hasDeferredGate;
  // The maximum must then tell whether a term was a NaN.
  if (power.mayBeZeroed &&
      !combinesBy<arith::MaximumFOp>(chain.folds[power.maximum]))
    return createStringError("may be zeroed, and its maximum ignores NaNs");
  for (const Node *gate : factors.gates) {
    const Node *condition = gate->operands[0];
    const Combiner *combiner = Combiner::lookup(
        Chain::getOpenSide(gate) == 1 ? arith::OrIOp::getOperationName()
                                      : arith::AndIOp::getOperationName());
    power.gate =
        chain
            .addFold({fold.stage, combiner, condition, nullptr, nullptr},
                     condition->type,
                     condition->variables & ~bit(chain.getKey()))
            ->fold;
  }
  return llvm::Error::success();
}
