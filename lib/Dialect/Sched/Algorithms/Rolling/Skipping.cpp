//===- Skipping.cpp - The tiles of keys that a mask leaves ----------------===//
//
// A survey judges each tile, and finds the range outside which all are
// excluded. For the third of six tiles of queries, under a window of two:
//
//   tile      0          1      2      3 to 5
//   verdict   excluded   edge   edge   excluded      swept: 1 and 2
//
// The source does not skip, and there a NaN in a masked value still reaches
// each row, as `0 * NaN`. So an audit then reads what was left out, without
// products. If it finds anything that the mask would not have hidden, two more
// sweeps take the tiles on either side.
//
//===----------------------------------------------------------------------===//

#include "TileBounds.h"
#include "TileWalk.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::rolling;
using namespace selvage::sched;

/// Below this, an exponential is zero in any type.
constexpr double kUnderflow = -1024;

/// The ranges of tiles that a survey finds, each as its first and its end.
enum Range : uint8_t { Taken, Before, After, Clear, kRanges };

/// Its type bounds it, which spares the proof a case for each clamp.
Expr TileWalk::readTile(Value number) {
  Value narrow =
      arith::TruncIOp::create(b, b.getIntegerType(kTileBits), number);
  return Expr::of(
      Value(arith::IndexCastUIOp::create(b, b.getIndexType(), narrow)));
}

Expr TileWalk::readEnd(Value number) {
  return min(readTile(number), ceilDiv(length, tile.keys));
}

Value TileWalk::acrossWarp(Value value, StringRef combiner) {
  for (int64_t distance = 1; team.isOnGpu && distance < kWarpSize;
       distance *= 2)
    value = Combiner::lookup(combiner)->build(
        b, b.getLoc(), value,
        b.shuffle(gpu::ShuffleMode::XOR, value, distance));
  return value;
}

Value TileWalk::asCount(const Expr &number) {
  return arith::IndexCastOp::create(b, b.getI32Type(), b.index(number));
}

/// Each warp does all of it, which costs less than a merge between them.
State TileWalk::reduceInWarp(const Expr &begin, const Expr &end,
                             ArrayRef<StringRef> combiners, const State &none,
                             function_ref<State(const Expr &)> getTerms) {
  States found(b, name + ".found",
               SmallVector<Type>(none.size(), b.getI32Type()), Expr(1),
               Scope::Local);
  found.store(none, Expr(0));
  int64_t lanes = team.isOnGpu ? kWarpSize : 1;
  b.loop("round", ceilDiv(end - begin, lanes), [&](const Expr &round) {
    Expr number = begin + round * lanes + mod(team.member, lanes);
    b.when(Condition::lt(number, end), [&] {
      State terms = getTerms(number), state = found.load(Expr(0));
      for (auto [value, term, combiner] :
           llvm::zip_equal(state, terms, combiners))
        value = Combiner::lookup(combiner)->build(b, b.getLoc(), value, term);
      found.store(state, Expr(0));
    });
  });
  State all = found.load(Expr(0));
  for (auto [value, combiner] : llvm::zip_equal(all, combiners))
    value = acrossWarp(value, combiner);
  return all;
}

void TileWalk::publish(ArrayRef<Value> ends, Value ranges) {
  b.when(Condition::eq(team.member, 0), [&] {
    for (int64_t position : llvm::seq(std::ssize(ends)))
      b.store(ends[position], ranges, {position / 2, position % 2});
  });
}

void TileWalk::survey(Value ranges) {
  StringRef least = arith::MinSIOp::getOperationName(),
            most = arith::MaxSIOp::getOperationName();
  Value first = asCount(part.from), last = asCount(part.to), zero = asCount(0);
  // The first and the end of the tiles that are taken, and of the clear ones,
  // and the count of those.
  State none{last, first, last, first, zero};
  auto judge = [&](const Expr &number) {
    SmallVector<TileSide, 2> sides{{chain.getKey(), number * tile.keys,
                                    min((number + 1) * tile.keys, length) - 1}};
    for (size_t variable : attention.queries)
      sides.push_back(
          {variable, firstRow, min(firstRow + tile.rows, rowCount) - 1});
    TileVerdict verdict =
        judgeTile(b, attention.mask, getPoint(firstRow, 0), sides);
    Value own = asCount(number), next = asCount(number + 1);
    State terms{own, next, own, next, asCount(1)};
    for (auto [position, term] : llvm::enumerate(terms))
      term = position < 2 ? arith::SelectOp::create(b, verdict.isExcluded,
                                                    none[position], term)
                          : arith::SelectOp::create(b, verdict.isClear, term,
                                                    none[position]);
    return terms;
  };
  State all = reduceInWarp(
      part.from, part.to,
      {least, most, least, most, arith::AddIOp::getOperationName()}, none,
      judge);
  Value takenEnd = arith::MaxSIOp::create(b, all[0], all[1]);
  Value hasNoGap =
      arith::CmpIOp::create(b, arith::CmpIPredicate::eq,
                            arith::SubIOp::create(b, all[3], all[2]), all[4]);
  publish({all[0], takenEnd, first, all[0], takenEnd, last, all[2],
           arith::SelectOp::create(b, hasNoGap, all[3], zero)},
          ranges);
}

/// Whether this member finds a NaN, or a magnitude above `limit`, in the tile's
/// queries or in the keys or values that were skipped.
Value TileWalk::findSpecial(Operand operand, double limit, Value ranges) {
  auto type = cast<FloatType>(getNode(operand)->type);
  int64_t lanes = getLanes(operand);
  // Magnitudes are ordered as their bits, and a NaN's are the highest.
  Type bits = b.getIntegerType(type.getWidth());
  auto getMagnitude = [&](Value number) -> Value {
    return arith::BitcastOp::create(b, bits, math::AbsFOp::create(b, number));
  };
  Value largest = b.alloc(name + ".largest", bits, Expr(lanes), Scope::Local);
  b.loop("lane", lanes, LoopKind::Vectorize, [&](const Expr &lane) {
    b.store(b.constant(bits, 0), largest, lane);
  });
  auto search = [&](const Expr &first, int64_t lines) {
    forEachElement(
        operand, lines, getLineLength(operand),
        [&](const Expr &line, const Expr &position, const Expr &lane) {
          Value magnitude =
              getMagnitude(getElement(operand, first + line, position));
          b.store(arith::MaxUIOp::create(b, b.load(largest, lane), magnitude),
                  largest, lane);
        });
  };
  if (operand == Operand::Queries)
    search(firstRow, tile.rows);
  else
    b.loopFrom("side", Before, Clear, [&](const Expr &side) {
      Expr from = readTile(b.load(ranges, {side, 0}));
      b.loopFrom(
          "skipped", from, readEnd(b.load(ranges, {side, 1})),
          [&](const Expr &number) { search(number * tile.keys, tile.keys); });
    });
  Value found = b.load(largest, Expr(0));
  for (int64_t lane : llvm::seq<int64_t>(1, lanes))
    found = arith::MaxUIOp::create(b, found, b.load(largest, Expr(lane)));
  limit = std::min(limit, FloatAttr::getValueAsDouble(
                              APFloat::getLargest(type.getFloatSemantics())));
  return arith::CmpIOp::create(b, arith::CmpIPredicate::ugt, found,
                               getMagnitude(b.constant(type, limit)));
}

/// Whether this member has a reason to take the skipped tiles after all.
Value TileWalk::audit(Value ranges) {
  const Mask &mask = attention.mask;
  Value alarm = b.alloc(name + ".alarm", b.getI1Type(), Expr(1), Scope::Local);
  b.store(b.constant(b.getI1Type(), 0), alarm, Expr(0));
  auto raise = [&](Value reason) {
    b.store(arith::OrIOp::create(b, b.load(alarm, Expr(0)), reason), alarm,
            Expr(0));
  };
  if (mask.valuesMayBeSpecial)
    raise(findSpecial(Operand::Values, INFINITY, ranges));
  if (mask.operandLimit)
    for (Operand operand : {Operand::Queries, Operand::Keys})
      raise(findSpecial(operand, *mask.operandLimit, ranges));
  if (mask.checksMaxima)
    forEachMaximum([&](Value maximum) {
      Value gap =
          arith::SubFOp::create(b, b.constant(real, mask.ceiling), maximum);
      raise(arith::CmpFOp::create(
          b, arith::CmpFPredicate::UGT, gap,
          b.constant(real, kUnderflow / attention.getPower().scale)));
    });
  return b.load(alarm, Expr(0));
}

void TileWalk::walk(const Expr &number, int64_t parts) {
  const Mask &mask = attention.mask;
  readRows();
  part = findPart(number, parts);
  if (mask.tests.empty())
    return sweep(part);
  Scope common = getCommonScope();
  int64_t warps = llvm::divideCeilSigned(team.size, kWarpSize);
  Value ranges =
      b.alloc(name + ".ranges", b.getI32Type(), {kRanges, 2}, common);
  Value alarms = b.alloc(name + ".alarms", b.getI1Type(), Expr(warps), common);
  auto tell = [&](Value alarm) {
    b.when(Condition::eq(mod(team.member, kWarpSize), 0),
           [&] { b.store(alarm, alarms, floorDiv(team.member, kWarpSize)); });
    synchronize();
  };
  survey(ranges);
  tell(b.constant(b.getI1Type(), 1));
  bool needsAudit =
      mask.valuesMayBeSpecial || mask.operandLimit || mask.checksMaxima;
  b.loop("range", needsAudit ? Clear : Before, [&](const Expr &range) {
    Value isWanted = b.load(alarms, Expr(0));
    for (int64_t warp : llvm::seq<int64_t>(1, warps))
      isWanted = arith::OrIOp::create(b, isWanted, b.load(alarms, Expr(warp)));
    auto read = [&](const Expr &which, int64_t side) {
      return b.load(ranges, {which, side});
    };
    Value from = read(range, 0),
          to = arith::SelectOp::create(b, isWanted, read(range, 1), from);
    Sweep tiles{readTile(from), readEnd(to), part.clear};
    tiles.clear.push_back({readTile(read(Clear, 0)), readTile(read(Clear, 1))});
    sweep(tiles);
    if (needsAudit)
      b.when(Condition::eq(range, Taken), [&] {
        tell(acrossWarp(audit(ranges), arith::OrIOp::getOperationName()));
      });
  });
}
