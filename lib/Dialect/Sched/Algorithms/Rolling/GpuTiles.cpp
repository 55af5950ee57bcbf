//===- GpuTiles.cpp - Attention on the GPU --------------------------------===//
//
// A block keeps its queries in shared memory, and each warp takes 16 of them.
// Scores and sums stay in registers, where `mma.sync` leaves them: lane 4 g + t
// holds rows g and g + 8 of columns 2 t and 2 t + 1, in each 8 columns. That is
// also how it takes its left operand, so weights never pass through memory.
//
// One fetch is in flight under each product:
//
//   fetch V[n]   scores of K[n]   wait   fetch K[n + 1]   mix of V[n]   wait
//
// Types without a tensor core keep that layout, and multiply and add.
//
//===----------------------------------------------------------------------===//

#include "Parts.h"
#include "TileWalk.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::rolling;
using namespace selvage::sched;

/// The side of the square that one `ldmatrix` loads, and half of it.
constexpr int64_t kSide = 16, kHalf = 8;
/// The lanes that share a row.
constexpr int64_t kQuad = 4;

namespace {
/// Some lines of an operand in shared memory.
struct SharedTile {
  Value buffer;
  int64_t lines, length;
  bool byLines;
};

class GpuTiles : public TileWalk {
public:
  GpuTiles(NestBuilder &builder, StringRef name, const Attention &attention,
           ScoreTile tile, const Expr &batch, const Expr &firstRow,
           const Expr &warp, const Expr &lane);

  using Taker =
      function_ref<void(const State &, const Expr &row, const Expr &column)>;
  /// Calls `take` with the state of each query and column, over one of `parts`
  /// of the keys.
  void run(const Expr &part, int64_t parts, Taker take);

private:
  void sweep(const Sweep &tiles) override;
  void forEachMaximum(function_ref<void(Value)> visit) override {
    for (int64_t half : {0, 1})
      visit(b.load(states[attention.getPower().maximum], Expr(half)));
  }

  SharedTile addTile(Operand operand, StringRef suffix, int64_t lines);
  void fetch(Operand operand, const SharedTile &to, const Expr &first) {
    TileWalk::fetch(operand, first, to.lines, to.length, to.buffer, to.byLines);
  }
  void unroll(StringRef loop, int64_t extent, NestBuilder::LoopBody body) {
    b.loop(loop, extent, LoopKind::Unroll, body);
  }
  /// Over what a lane holds of `columns`: the place in its registers, and the
  /// column.
  void forEachHeld(int64_t columns, const Expr &half,
                   function_ref<void(ArrayRef<Expr>, const Expr &)> body);
  void forEachHeld(int64_t columns,
                   function_ref<void(ArrayRef<Expr>, const Expr &)> body) {
    unroll("half", 2,
           [&](const Expr &half) { forEachHeld(columns, half, body); });
  }
  Expr getRow(const Expr &half) const {
    return warp * kSide + half * kHalf + floorDiv(lane, kQuad);
  }
  Expr getColumn(const Expr &octet, const Expr &pair) const {
    return octet * kHalf + mod(lane, kQuad) * 2 + pair;
  }
  Conditions isOutput(const Expr &row, const Expr &column) const {
    return {Condition::lt(row, rowCount),
            Condition::lt(column, attention.width)};
  }
  Value read(const SharedTile &from, const Expr &line, const Expr &position) {
    return convert(b,
                   b.load(from.buffer, from.byLines ? Exprs{line, position}
                                                    : Exprs{position, line}),
                   real);
  }
  Value loadFragment(const SharedTile &from, Expr outer, Expr inner, bool isRhs,
                     bool sumsLines);
  void multiplyOnCores(Value lhs, Value rhs, Value sums, const Expr &square);
  SmallVector<Value> loadHeld(Value registers, const Expr &octet);
  void computeScores();
  void weigh(const Sweep &tiles, const Expr &number);
  void mix();
  void awaitFetch();
  void repair(Taker take);

  Expr warp, lane;
  SharedTile queries, keys, values;
  /// Each is indexed by the octet of columns, the half of the rows, and the
  /// column of a pair.
  Value scores, weights, sums;
  States states;
};
} // namespace

GpuTiles::GpuTiles(NestBuilder &builder, StringRef name,
                   const Attention &attention, ScoreTile tile,
                   const Expr &batch, const Expr &firstRow, const Expr &warp,
                   const Expr &lane)
    : TileWalk(builder, name, attention, tile, batch, firstRow,
               {warp * kWarpSize + lane, tile.rows / kSide * kWarpSize,
                kMaxAccessBytes, /*isOnGpu=*/true}),
      warp(warp), lane(lane),
      queries(addTile(Operand::Queries, ".queries", tile.rows)),
      keys(addTile(Operand::Keys, ".keys", tile.keys)),
      values(addTile(Operand::Values, ".values", tile.keys)),
      scores(b.alloc(name + ".scores", real, {tile.keys / kHalf, 2, 2},
                     Scope::Local)),
      weights(b.alloc(name + ".weights", real, {tile.keys / kHalf, 2, 2},
                      Scope::Local)),
      sums(b.alloc(name + ".sums", real, {values.length / kHalf, 2, 2},
                   Scope::Local)),
      states(b, name + ".state", recurrence.getTypes(), Expr(2), Scope::Local) {
}

/// Rows are one vector longer than they need be, against bank conflicts.
SharedTile GpuTiles::addTile(Operand operand, StringRef suffix, int64_t lines) {
  SharedTile shared{
      {},
      lines,
      static_cast<int64_t>(llvm::alignTo(getLineLength(operand), kSide)),
      !isTransposed(operand)};
  Type type = getNode(operand)->type;
  auto [outer, inner] = shared.byLines ? std::pair(lines, shared.length)
                                       : std::pair(shared.length, lines);
  shared.buffer = b.alloc(
      name + suffix, type,
      {outer, inner + kMaxAccessBytes / getScalarBytes(type)}, Scope::Shared);
  RingOp::create(b, shared.buffer);
  return shared;
}

void GpuTiles::forEachHeld(
    int64_t columns, const Expr &half,
    function_ref<void(ArrayRef<Expr>, const Expr &)> body) {
  unroll("octet", columns / kHalf, [&](const Expr &octet) {
    unroll("pair", 2, [&](const Expr &pair) {
      body({octet, half, pair}, getColumn(octet, pair));
    });
  });
}

/// The 16 x 16 elements at row or column `outer`, and depth `inner`, of a
/// product's operand. With `sumsLines`, the tile's lines are that depth.
Value GpuTiles::loadFragment(const SharedTile &from, Expr outer, Expr inner,
                             bool isRhs, bool sumsLines) {
  Expr quarter = floorDiv(lane, kHalf), first = mod(quarter, 2),
       second = floorDiv(quarter, 2);
  outer = outer + (isRhs ? second : first) * kHalf;
  inner = inner + (isRhs ? first : second) * kHalf;
  bool transposes = from.byLines == sumsLines;
  if (transposes)
    std::swap(outer, inner);
  Value row = b.load(from.buffer, {outer + mod(lane, kHalf), inner},
                     VectorType::get(kHalf, getElementTypeOrSelf(from.buffer)));
  row.getDefiningOp<LoadOp>().setAlign(kMaxAccessBytes);
  return SpreadMatrixOp::create(b, row, transposes);
}

SmallVector<Value> GpuTiles::loadHeld(Value registers, const Expr &octet) {
  return llvm::map_to_vector(llvm::seq<int64_t>(4), [&](int64_t number) {
    return b.load(registers, {octet, number / 2, number % 2});
  });
}

/// Adds `lhs * rhs` to the 16 columns of `into` that are number `square`.
void GpuTiles::multiplyOnCores(Value lhs, Value rhs, Value into,
                               const Expr &square) {
  for (int64_t side : {0, 1}) {
    Expr octet = square * 2 + side;
    Value old = vector::FromElementsOp::create(b, VectorType::get(4, real),
                                               loadHeld(into, octet));
    Value columns = vector::ShuffleOp::create(
        b, rhs, rhs, llvm::to_vector(llvm::seq(4 * side, 4 * side + 4)));
    Value sum = MmaOp::create(b, ArrayRef{kSide, kHalf, kSide}, lhs, columns,
                              old, false, false);
    for (int64_t number : llvm::seq<int64_t>(4))
      b.store(vector::ExtractOp::create(b, sum, number), into,
              {octet, number / 2, number % 2});
  }
}

void GpuTiles::computeScores() {
  forEachHeld(tile.keys, [&](ArrayRef<Expr> place, const Expr &) {
    b.store(b.constant(real, 0), scores, place);
  });
  if (attention.scoresFitCores)
    return unroll("depth", keys.length / kSide, [&](const Expr &depth) {
      Value lhs = loadFragment(queries, warp * kSide, depth * kSide,
                               /*isRhs=*/false, /*sumsLines=*/false);
      unroll("square", tile.keys / kSide, [&](const Expr &square) {
        multiplyOnCores(lhs,
                        loadFragment(keys, square * kSide, depth * kSide,
                                     /*isRhs=*/true, /*sumsLines=*/false),
                        scores, square);
      });
    });
  b.loop("depth", llvm::divideCeilSigned(attention.depth, kQuad),
         [&](const Expr &depth) {
           forEachHeld(tile.keys, [&](ArrayRef<Expr> place, const Expr &key) {
             Value sum = b.load(scores, place);
             for (int64_t step : llvm::seq(kQuad)) {
               Value query =
                   read(queries, getRow(place[1]), depth * kQuad + step);
               sum = multiplyAdd(b, query,
                                 read(keys, key, depth * kQuad + step), sum);
             }
             b.store(sum, scores, place);
           });
         });
}

/// The lanes of a row agree on its maximum in each tile. Their other folds meet
/// only at the end.
void GpuTiles::weigh(const Sweep &tiles, const Expr &number) {
  const Power &power = attention.getPower();
  Value maxima = states[power.maximum];
  Value old[] = {b.load(maxima, Expr(0)), b.load(maxima, Expr(1))};
  partition(tiles, number, [&](bool isEdge) {
    forEachHeld(tile.keys, [&](ArrayRef<Expr> place, const Expr &key) {
      b.store(addScore(firstRow + getRow(place[1]), number * tile.keys + key,
                       b.load(scores, place), isEdge, states, place[1]),
              weights, place);
    });
  });
  for (int64_t side : {0, 1}) {
    Expr half = side;
    Value maximum = b.load(maxima, half);
    for (int64_t distance : {1, 2})
      maximum = recurrence.combine(
          chain.folds[power.maximum], maximum,
          b.shuffle(gpu::ShuffleMode::XOR, maximum, distance));
    b.store(maximum, maxima, half);
    Value correction = correct(old[side], states, half),
          pivot = recurrence.getPivot(power, maximum);
    forEachHeld(values.length, half, [&](ArrayRef<Expr> place, const Expr &) {
      b.store(arith::MulFOp::create(b, b.load(sums, place), correction), sums,
              place);
    });
    forEachHeld(tile.keys, half, [&](ArrayRef<Expr> place, const Expr &key) {
      Value product = b.load(scores, place);
      b.store(addPower(firstRow + getRow(half), number * tile.keys + key,
                       product, b.load(weights, place), pivot, states, half),
              weights, place);
    });
  }
}

void GpuTiles::mix() {
  if (attention.mixFitsCores)
    return unroll("depth", tile.keys / kSide, [&](const Expr &depth) {
      SmallVector<Value> held = loadHeld(weights, depth * 2);
      held.append(loadHeld(weights, depth * 2 + 1));
      Value lhs = arith::TruncFOp::create(
          b, VectorType::get(kHalf, attention.value->type),
          vector::FromElementsOp::create(b, VectorType::get(kHalf, real),
                                         held));
      unroll("square", values.length / kSide, [&](const Expr &square) {
        multiplyOnCores(lhs,
                        loadFragment(values, square * kSide, depth * kSide,
                                     /*isRhs=*/true, /*sumsLines=*/true),
                        sums, square);
      });
    });
  b.loop("holder", kQuad, [&](const Expr &holder) {
    unroll("key", tile.keys / kQuad, [&](const Expr &held) {
      Expr octet = floorDiv(held, 2), pair = mod(held, 2);
      for (int64_t half : {0, 1}) {
        Value weight = b.shuffle(gpu::ShuffleMode::IDX,
                                 b.load(weights, {octet, half, pair}),
                                 lane - mod(lane, kQuad) + holder);
        forEachHeld(
            values.length, half, [&](ArrayRef<Expr> place, const Expr &column) {
              Value value =
                  read(values, octet * kHalf + holder * 2 + pair, column);
              b.store(multiplyAdd(b, weight, value, b.load(sums, place)), sums,
                      place);
            });
      }
    });
  });
}

void GpuTiles::awaitFetch() {
  WaitCopiesOp::create(b, 0);
  synchronize();
}

void GpuTiles::sweep(const Sweep &tiles) {
  auto fetchKeys = [&](const Expr &number) {
    b.when(Condition::lt(number, tiles.to),
           [&] { fetch(Operand::Keys, keys, number * tile.keys); });
    CommitCopiesOp::create(b);
  };
  fetchKeys(tiles.from);
  awaitFetch();
  b.loopFrom("tile", tiles.from, tiles.to, [&](const Expr &number) {
    fetch(Operand::Values, values, number * tile.keys);
    CommitCopiesOp::create(b);
    computeScores();
    awaitFetch();
    fetchKeys(number + 1);
    weigh(tiles, number);
    mix();
    awaitFetch();
  });
}

/// A whole warp does so, since the states of a row must agree on its maximum.
void GpuTiles::repair(Taker take) {
  Value alarm = b.alloc(name + ".hasNaN", b.getI1Type(), Expr(1), Scope::Local);
  b.store(b.constant(b.getI1Type(), 0), alarm, Expr(0));
  forEachHeld(values.length, [&](ArrayRef<Expr> place, const Expr &) {
    Value found = isNaN(b, b.load(sums, place));
    b.store(arith::OrIOp::create(b, b.load(alarm, Expr(0)), found), alarm,
            Expr(0));
  });
  Value isRaised =
      acrossWarp(b.load(alarm, Expr(0)), arith::OrIOp::getOperationName());
  b.when(holds(b, isRaised), [&] {
    b.loop("half", 2, [&](const Expr &half) {
      b.loop("octet", values.length / kHalf, [&](const Expr &octet) {
        b.loop("pair", 2, [&](const Expr &pair) {
          Expr row = firstRow + getRow(half), column = getColumn(octet, pair);
          b.when(isOutput(row, column),
                 [&] { take(rollSerially(row, column), row, column); });
        });
      });
    });
  });
}

void GpuTiles::run(const Expr &part, int64_t parts, Taker take) {
  fetch(Operand::Queries, queries, firstRow);
  CommitCopiesOp::create(b);
  unroll("half", 2,
         [&](const Expr &half) { states.store(recurrence.start(), half); });
  forEachHeld(values.length, [&](ArrayRef<Expr> place, const Expr &) {
    b.store(b.constant(real, 0), sums, place);
  });
  if (!attention.mask.tests.empty() || chain.segment)
    WaitCopiesOp::create(b, 0);
  walk(part, parts);
  unroll("half", 2, [&](const Expr &half) {
    State state = mergeLanes(b, recurrence, states.load(half), kQuad);
    Expr row = firstRow + getRow(half);
    unroll("octet", llvm::divideCeilSigned(attention.width, kHalf),
           [&](const Expr &octet) {
             b.loop("pair", 2, LoopKind::Vectorize, [&](const Expr &pair) {
               Expr column = getColumn(octet, pair);
               b.when(isOutput(row, column), [&] {
                 state[attention.mix] = b.load(sums, {octet, half, pair});
                 take(state, row, column);
               });
             });
           });
  });
  if (mayMixOtherKeys())
    repair(take);
}

void sched::rollTilesOnGpu(NestBuilder &b, StringRef name,
                           const Attention &attention, ScoreTile tile,
                           int64_t count) {
  std::optional<Parts> parts;
  if (count > 1)
    parts.emplace(b, name, attention, count);
  Expr rowTiles = ceilDiv(attention.count(attention.queries), tile.rows);
  LaunchAxis axes[] = {
      {"rows", LoopKind::BlockX, rowTiles},
      {"batch", LoopKind::BlockY, attention.count(attention.batch)},
      {"part", LoopKind::BlockZ, count},
      {"lane", LoopKind::ThreadX, kWarpSize},
      {"warp", LoopKind::ThreadY, tile.rows / kSide}};
  KernelOp kernel = b.kernel(axes, [&](ArrayRef<Expr> ids) {
    Expr part = count > 1 ? ids[2] : 0;
    // Under a causal mask the last rows take longest, so they start first.
    GpuTiles block(b, name, attention, tile, ids[1],
                   (rowTiles - 1 - ids[0]) * tile.rows, ids[4], ids[3]);
    block.run(part, count,
              [&](const State &state, const Expr &row, const Expr &column) {
                if (parts)
                  parts->store(state, {ids[1], row, part, column});
                else
                  block.finish(state, row, column);
              });
  });
  kOwnBarriers.mark(kernel);
  if (parts)
    parts->merge();
}
