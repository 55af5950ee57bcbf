//===- TileBounds.cpp - What a mask does to a whole tile ------------------===//
//
// The kernel runs the mask's tests on intervals. For queries 64 to 127:
//
//   keys         j - i          j - i <= 0
//   0 to 63      [-127, -1]     [1, 1]   clear
//   64 to 127    [-63, 63]      [0, 1]   on the edge
//   128 to 191   [1, 127]       [0, 0]   excluded
//
// What is read from memory, as the number of each token's sequence, is bounded
// by a loop over that side of the tile. So packed batches are skipped alike.
//
//===----------------------------------------------------------------------===//

#include "TileBounds.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::rolling;
using namespace selvage::sched;
using arith::CmpIPredicate;

/// Bounds within this many bits add without wrapping.
constexpr unsigned kSafeBits = 62;

namespace {
/// Two `i1`s, or two signed `i64`s.
struct Ends {
  Value low, high;
};

class Judge {
public:
  Judge(NestBuilder &builder, ArrayRef<Expr> point, ArrayRef<TileSide> sides)
      : b(builder), point(point), sides(sides), wide(b.getI64Type()) {}

  Ends get(const Node *node);
  Value negate(Value truth) {
    return arith::XOrIOp::create(b, truth, b.constant(truth.getType(), 1));
  }

private:
  Ends follow(const Node *node);
  Ends compare(CmpIPredicate predicate, Ends x, Ends y);
  Ends search(const Node *node, const TileSide &side);
  Ends getCorners(const Node *node);
  Ends getAll(Type type);
  Ends join(Ends a, Value value);
  Ends unless(Value isValid, Ends ends, Type type);
  Value fits(Ends ends, unsigned bits);
  Value getAt(const Node *node, ArrayRef<Expr> at);
  Value holds(CmpIPredicate predicate, Value x, Value y) {
    return arith::CmpIOp::create(b, predicate, x, y);
  }
  Value both(Value x, Value y) { return arith::AndIOp::create(b, x, y); }
  Value either(Value x, Value y) { return arith::OrIOp::create(b, x, y); }
  Value number(int64_t value) {
    return arith::ConstantIntOp::create(b, wide, value);
  }

  NestBuilder &b;
  ArrayRef<Expr> point;
  ArrayRef<TileSide> sides;
  Type wide;
  DenseMap<const Node *, Ends> known;
};
} // namespace

static unsigned getBits(Type type) {
  return type.isIndex() ? IndexType::kInternalStorageBitWidth
                        : type.getIntOrFloatBitWidth();
}

Value Judge::getAt(const Node *node, ArrayRef<Expr> at) {
  Value value = Formulas(b, Exprs(at)).get(node);
  return node->type.isInteger(1)
             ? value
             : getValueOrCreateCastToIndexLike(b, b.getLoc(), wide, value);
}

Ends Judge::getAll(Type type) {
  if (type.isInteger(1))
    return {b.constant(type, 0), b.constant(type, 1)};
  return {number(llvm::minIntN(getBits(type))),
          number(llvm::maxIntN(getBits(type)))};
}

Ends Judge::join(Ends a, Value value) {
  if (value.getType().isInteger(1))
    return {both(a.low, value), either(a.high, value)};
  return {arith::MinSIOp::create(b, a.low, value),
          arith::MaxSIOp::create(b, a.high, value)};
}

Value Judge::fits(Ends ends, unsigned bits) {
  Value above =
      holds(CmpIPredicate::sge, ends.low, number(llvm::minIntN(bits)));
  return both(
      above, holds(CmpIPredicate::sle, ends.high, number(llvm::maxIntN(bits))));
}

Ends Judge::unless(Value isValid, Ends ends, Type type) {
  Ends all = getAll(type);
  return {arith::SelectOp::create(b, isValid, ends.low, all.low),
          arith::SelectOp::create(b, isValid, ends.high, all.high)};
}

Ends Judge::search(const Node *node, const TileSide &side) {
  Ends all = getAll(node->type);
  Value ends = b.alloc("ends", all.low.getType(), Expr(2), loop::Scope::Local);
  auto load = [&] {
    return Ends{b.load(ends, Expr(0)), b.load(ends, Expr(1))};
  };
  auto store = [&](Ends found) {
    b.store(found.low, ends, Expr(0));
    b.store(found.high, ends, Expr(1));
  };
  store({all.high, all.low});
  b.loopFrom("position", side.first, side.last + 1, [&](const Expr &position) {
    Exprs at(point);
    at[side.variable] = position;
    Value value = getAt(node, at);
    store(join(load(), value));
  });
  return load();
}

/// A linear index has its ends in corners of the tile.
Ends Judge::getCorners(const Node *node) {
  Exprs lowest(point), highest(point);
  for (const TileSide &side : sides) {
    Atom variable =
        *Expr::variable(static_cast<int64_t>(side.variable)).asAtom();
    const Expr &index = node->indices[0];
    std::optional<int64_t> slope =
        (index.replace(variable, Expr(variable) + 1) - index).asConstant();
    if (!slope)
      return {};
    lowest[side.variable] = *slope >= 0 ? side.first : side.last;
    highest[side.variable] = *slope >= 0 ? side.last : side.first;
  }
  return {getAt(node, lowest), getAt(node, highest)};
}

Ends Judge::compare(CmpIPredicate predicate, Ends x, Ends y) {
  using enum CmpIPredicate;
  if (predicate == ne || predicate == sge || predicate == sgt ||
      predicate == uge || predicate == ugt) {
    Ends opposite = compare(arith::invertPredicate(predicate), x, y);
    return {negate(opposite.high), negate(opposite.low)};
  }
  if (predicate == eq) {
    Ends below = compare(sle, x, y), above = compare(sle, y, x);
    return {both(below.low, above.low), both(below.high, above.high)};
  }
  Ends outcome{holds(predicate, x.high, y.low),
               holds(predicate, x.low, y.high)};
  if (predicate == slt || predicate == sle)
    return outcome;
  return unless(holds(sge, arith::MinSIOp::create(b, x.low, y.low), number(0)),
                outcome, b.getI1Type());
}

Ends Judge::follow(const Node *node) {
  Ends x = get(node->operands.front()), y = get(node->operands.back());
  auto each = [&](Ends first, Ends second) -> Ends {
    auto apply = [&](Value p, Value q) {
      return b
          .create(b.getLoc(),
                  node->value.getDefiningOp()->getName().getIdentifier(),
                  {p, q}, p.getType())
          ->getResult(0);
    };
    return {apply(first.low, second.low), apply(first.high, second.high)};
  };
  if (auto comparison = node->value.getDefiningOp<arith::CmpIOp>())
    return compare(comparison.getPredicate(), x, y);
  if (node->is<arith::AndIOp, arith::OrIOp, arith::MinSIOp, arith::MaxSIOp>())
    return each(x, y);
  if (node->is<arith::XOrIOp>()) {
    Value isKnown = both(holds(CmpIPredicate::eq, x.low, x.high),
                         holds(CmpIPredicate::eq, y.low, y.high));
    return unless(isKnown, each(x, y), node->type);
  }
  Ends exact = x;
  if (node->is<arith::AddIOp>()) {
    exact = each(x, y);
  } else if (node->is<arith::SubIOp>()) {
    exact = each(x, {y.high, y.low});
  } else if (node->is<math::AbsIOp>()) {
    Value zero = number(0);
    Value nearest = arith::MaxSIOp::create(
        b, x.low, arith::SubIOp::create(b, zero, x.high));
    exact = {arith::MaxSIOp::create(b, nearest, zero),
             arith::MaxSIOp::create(b, x.high,
                                    arith::SubIOp::create(b, zero, x.low))};
  }
  Value isValid = fits(x, kSafeBits);
  isValid = both(isValid, fits(y, kSafeBits));
  return unless(both(isValid, fits(exact, getBits(node->type))), exact,
                node->type);
}

Ends Judge::get(const Node *node) {
  if (known.contains(node))
    return known.at(node);
  auto used = llvm::filter_to_vector<2>(sides, [&](const TileSide &side) {
    return (node->variables & bit(side.variable)) != 0;
  });
  Ends ends;
  if (used.empty())
    ends.low = ends.high = getAt(node, point);
  else if (node->kind == Node::Kind::Index)
    ends = getCorners(node);
  else if (followsBounds(node))
    ends = follow(node);
  if (!ends.low)
    ends = used.size() == 1 ? search(node, used.front()) : getAll(node->type);
  return known[node] = ends;
}

TileVerdict sched::judgeTile(NestBuilder &b, const Mask &mask,
                             ArrayRef<Expr> point, ArrayRef<TileSide> sides) {
  Judge judge(b, point, sides);
  TileVerdict verdict{b.constant(b.getI1Type(), 0),
                      b.constant(b.getI1Type(), 1)};
  for (auto [test, excludesWhen] : mask.tests) {
    Ends ends = judge.get(test);
    Value always = ends.low, never = judge.negate(ends.high);
    verdict.isExcluded = arith::OrIOp::create(b, verdict.isExcluded,
                                              excludesWhen ? always : never);
    verdict.isClear = arith::AndIOp::create(b, verdict.isClear,
                                            excludesWhen ? never : always);
  }
  return verdict;
}
