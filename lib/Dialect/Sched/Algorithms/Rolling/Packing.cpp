//===- Packing.cpp - Queries whose keys are a jagged segment --------------===//
//
// A tile of queries may span several sequences. It takes the tiles of keys that
// any of their segments meets, and tests a key only where they differ. With
// tiles of 64 keys:
//
//   segments of the rows       taken     with no test
//   [100, 400)                 1 to 6    2 to 5
//   [100, 400), [400, 410)     1 to 6    none
//
// A key of another sequence has a weight of zero, which would not hide an
// infinite value: the source never reads that one. So a sum that ends as a NaN
// is computed again, key by key.
//
//===----------------------------------------------------------------------===//

#include "TileWalk.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::rolling;
using namespace selvage::sched;

/// The keys that any row of a tile has, and those that all have.
enum Cover : uint8_t { Any, All };

/// What the scores read of their row through a check, such as the start of its
/// sequence.
static SetVector<const Node *> findCheckedInputs(const Attention &attention) {
  const Chain &chain = *attention.chain;
  SetVector<const Node *> inputs;
  attention.getPower().x->walk([&](const Node *user) {
    for (const Node *input : user->operands)
      if (chain.usesKey(user) && !chain.usesKey(input) &&
          input->type.isIntOrIndex())
        input->walk([&](const Node *node) {
          if (node->mayFail())
            inputs.insert(input);
        });
  });
  return inputs;
}

void TileWalk::readRows() {
  for (const Node *input : findCheckedInputs(attention))
    rowInputs[input] = b.alloc(name + ".input", input->type, Expr(tile.rows),
                               getCommonScope());
  Type count = b.getI32Type();
  if (chain.segment)
    segments =
        b.alloc(name + ".segments", count, {2, tile.rows}, getCommonScope());
  else if (rowInputs.empty())
    return;
  auto read = [&](const Expr &row) {
    Formulas at(b, getPoint(min(firstRow + row, rowCount - 1), 0));
    if (chain.segment)
      for (auto [side, bound] : llvm::enumerate(*chain.segment))
        b.store(arith::IndexCastOp::create(b, count, at.get(bound)), segments,
                {static_cast<int64_t>(side), row});
    for (auto [input, table] : rowInputs)
      b.store(b.choose(
                  Condition::gt(length, 0),
                  [&] { return Formulas(at).get(input); },
                  b.constant(input->type, 0)),
              table, row);
  };
  b.loop("round", llvm::divideCeilSigned(tile.rows, team.size),
         [&](const Expr &round) {
           Expr row = round * team.size + team.member;
           b.when(Condition::lt(row, tile.rows), [&] { read(row); });
         });
  synchronize();
}

State TileWalk::getSegment(const Expr &row) {
  return {b.load(segments, {0, row - firstRow}),
          b.load(segments, {1, row - firstRow})};
}

Value TileWalk::hasKey(const Expr &row, const Expr &key) {
  if (!chain.segment)
    return test(b, Condition::lt(key, length));
  State bounds = getSegment(row);
  Value position = asCount(key);
  Value isStarted =
      arith::CmpIOp::create(b, arith::CmpIPredicate::sge, position, bounds[0]);
  return arith::AndIOp::create(
      b, isStarted,
      arith::CmpIOp::create(b, arith::CmpIPredicate::slt, position, bounds[1]));
}

/// Gives the first key and the end, for each `Cover`.
State TileWalk::uniteSegments() {
  StringRef least = arith::MinSIOp::getOperationName(),
            most = arith::MaxSIOp::getOperationName();
  Value far = asCount(int64_t{1} << kTileBits), zero = asCount(0);
  return reduceInWarp(
      0, tile.rows, {least, most, most, least}, {far, zero, zero, far},
      [&](const Expr &row) -> State {
        State own = getSegment(firstRow + row);
        Value hasKeys =
            arith::CmpIOp::create(b, arith::CmpIPredicate::slt, own[0], own[1]);
        return {arith::SelectOp::create(b, hasKeys, own[0], far),
                arith::SelectOp::create(b, hasKeys, own[1], zero), own[0],
                own[1]};
      });
}

TileWalk::Sweep TileWalk::findPart(const Expr &part, int64_t parts) {
  if (!chain.segment) {
    Expr tiles = ceilDiv(length, tile.keys);
    return {floorDiv(tiles * part, parts),
            min(floorDiv(tiles * (part + 1), parts), tiles)};
  }
  State keys = uniteSegments();
  auto divide = [&](Value number, int64_t by) -> Value {
    return arith::DivUIOp::create(b, number, asCount(by));
  };
  auto divideUp = [&](Value number, int64_t by) {
    return divide(arith::AddIOp::create(b, number, asCount(by - 1)), by);
  };
  Value end = divideUp(keys[1], tile.keys);
  Value first = arith::MinUIOp::create(b, divide(keys[0], tile.keys), end);
  Value share = divideUp(arith::SubIOp::create(b, end, first), parts);
  auto getStart = [&](const Expr &number) -> Value {
    Value earlier = arith::MulIOp::create(b, share, asCount(number));
    return arith::MinUIOp::create(b, arith::AddIOp::create(b, first, earlier),
                                  end);
  };
  Value tiles =
      b.alloc(name + ".cover", b.getI32Type(), {2, 2}, getCommonScope());
  publish({getStart(part), getStart(part + 1), divideUp(keys[2], tile.keys),
           divide(keys[3], tile.keys)},
          tiles);
  synchronize();
  auto read = [&](Cover cover, int64_t side) {
    return b.load(tiles, {cover, side});
  };
  return {readTile(read(Any, 0)),
          readEnd(read(Any, 1)),
          {{readTile(read(All, 0)), readTile(read(All, 1))}}};
}

bool TileWalk::mayMixOtherKeys() const {
  return chain.segment && attention.mask.valuesMayBeSpecial;
}

Value TileWalk::multiplySerially(const Expr &row, const Expr &key) {
  Value sum = b.alloc(name + ".product", real, Expr(1), Scope::Local);
  b.store(b.constant(real, 0), sum, Expr(0));
  b.loop("depth", attention.depth, [&](const Expr &depth) {
    Value query = convert(b, getElement(Operand::Queries, row, depth), real);
    Value other = convert(b, getElement(Operand::Keys, key, depth), real);
    b.store(multiplyAdd(b, query, other, b.load(sum, Expr(0))), sum, Expr(0));
  });
  return b.load(sum, Expr(0));
}

State TileWalk::rollSerially(const Expr &row, const Expr &column) {
  States own(b, name + ".again", recurrence.getTypes(), Expr(1), Scope::Local);
  own.store(recurrence.start(), Expr(0));
  State bounds = getSegment(row);
  Expr first = max(readTile(bounds[0]), part.from * tile.keys);
  Expr end = min(min(readTile(bounds[1]), part.to * tile.keys), length);
  b.loopFrom("key", first, end, [&](const Expr &key) {
    Formulas at =
        atScore(row, key, multiplySerially(row, key), /*isEdge=*/true, column);
    own.store(recurrence.step(own.load(Expr(0)), at), Expr(0));
  });
  return own.load(Expr(0));
}
