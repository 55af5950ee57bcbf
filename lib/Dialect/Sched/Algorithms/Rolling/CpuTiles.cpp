//===- CpuTiles.cpp - Attention on the CPU --------------------------------===//
//
// Each lane holds one query, so a row's maximum and sums need no shuffle, and
// both products broadcast single elements of the keys and the values:
//
//   scores[j, lanes]      = sum over d of K[j, d]      * queries[d, lanes]
//   sums[column, lanes]  += sum over j of V[j, column] * weights[j, lanes]
//
// So keys and values of the working type are read where they lie. Where queries
// would fill at most half a vector, as in decoding, the lanes of both products
// run along a key or a value instead, and each is streamed once.
//
//===----------------------------------------------------------------------===//

#include "TileWalk.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::rolling;
using namespace selvage::sched;

/// The keys, or the columns, whose sums stay in registers.
constexpr int64_t kLines = 4;
/// The vectors of queries whose sums do.
constexpr int64_t kMaxVectors = 4;

namespace {
class CpuTiles : TileWalk {
public:
  CpuTiles(NestBuilder &builder, StringRef name, const Attention &attention,
           ScoreTile tile, const Expr &batch, const Expr &firstRow,
           int64_t lanes);

  void run();

private:
  using Element = function_ref<Value(const Expr &line, const Expr &step)>;

  void sweep(const Sweep &tiles) override;
  void forEachMaximum(function_ref<void(Value)> visit) override {
    b.loop("row", tile.rows, [&](const Expr &row) {
      visit(b.load(states[attention.getPower().maximum], row));
    });
  }

  Value addTable(StringRef suffix) {
    return b.alloc(name + suffix, real, {tile.keys, tile.rows}, Scope::Local);
  }
  /// Calls `body` in a vector for `count` lines of some rows, and then for the
  /// next rows.
  void forEachRow(const Expr &count,
                  function_ref<void(const Expr &line, const Expr &row)> body);
  void withTile(Operand operand, const Expr &first,
                function_ref<void(Element)> use);
  void multiply(Value into, const Expr &lines, const Expr &steps, Element lhs,
                Value rhs, Value factors);
  void weigh(const Sweep &tiles, const Expr &number, const Expr &count);
  /// Calls `body` in vectors, for each position of a line of `operand`.
  void
  alongLine(Operand operand,
            function_ref<void(const Expr &position, const Expr &lane)> body);
  void streamKeys(const Expr &first, const Expr &count);
  void streamValues(const Expr &first, const Expr &count);
  /// Of a query's element, or of its sum.
  Exprs getPlace(const Expr &row, const Expr &position) const {
    return streams ? Exprs{row, position} : Exprs{position, row};
  }
  Value addLines(StringRef suffix, int64_t length) {
    return b.alloc(name + suffix, real,
                   getPlace(tile.rows, static_cast<int64_t>(llvm::alignTo(
                                           length, streams ? lanes : kLines))),
                   Scope::Local);
  }

  int64_t lanes;
  bool streams;
  Value queries, scores, weights, sums, corrections;
  States states;
};
} // namespace

CpuTiles::CpuTiles(NestBuilder &builder, StringRef name,
                   const Attention &attention, ScoreTile tile,
                   const Expr &batch, const Expr &firstRow, int64_t lanes)
    : TileWalk(builder, name, attention, tile, batch, firstRow,
               {0, 1, std::max<int64_t>(lanes * 4, 8), /*isOnGpu=*/false}),
      lanes(lanes),
      streams(rowCount.asConstant().value_or(lanes) <= lanes / 2 &&
              !isTransposed(Operand::Keys) && !isTransposed(Operand::Values)),
      queries(addLines(".queries", attention.depth)),
      scores(addTable(".scores")), weights(addTable(".weights")),
      sums(addLines(".sums", attention.width)),
      corrections(
          b.alloc(name + ".corrections", real, Expr(tile.rows), Scope::Local)),
      states(b, name + ".state", recurrence.getTypes(), Expr(tile.rows),
             Scope::Local) {}

void CpuTiles::forEachRow(const Expr &count,
                          function_ref<void(const Expr &, const Expr &)> body) {
  b.loop("vector", tile.rows / lanes, [&](const Expr &vector) {
    b.loop("line", count, [&](const Expr &line) {
      b.loop("lane", lanes, LoopKind::Vectorize,
             [&](const Expr &lane) { body(line, vector * lanes + lane); });
    });
  });
}

/// Gives `use` the elements of a tile of keys or values. One past the end of
/// either side may be anything.
void CpuTiles::withTile(Operand operand, const Expr &first,
                        function_ref<void(Element)> use) {
  int64_t last = getLineLength(operand) - 1;
  if (const Node *node = getNode(operand);
      node->kind == Node::Kind::Load && node->type == real)
    return use([&](const Expr &line, const Expr &position) {
      return getElement(operand, first + line, min(position, last));
    });
  bool byLines = !isTransposed(operand);
  Value copy =
      b.alloc(name + ".tile", real,
              byLines ? Exprs{tile.keys, last + 1} : Exprs{last + 1, tile.keys},
              Scope::Local);
  fetch(operand, first, tile.keys, last + 1, copy, byLines);
  use([&](const Expr &line, const Expr &position) {
    return b.load(copy, byLines ? Exprs{line, min(position, last)}
                                : Exprs{min(position, last), line});
  });
}

/// `into[line] = into[line] * factors + sum over steps of lhs * rhs[step]`,
/// or without `factors`, that sum alone.
void CpuTiles::multiply(Value into, const Expr &lines, const Expr &steps,
                        Element lhs, Value rhs, Value factors) {
  auto type = VectorType::get(lanes, real);
  int64_t vectors = kMaxVectors;
  while (tile.rows / lanes % vectors != 0)
    --vectors;
  b.loop("rows", tile.rows / lanes / vectors, [&](const Expr &rows) {
    b.loop("lines", ceilDiv(lines, kLines), [&](const Expr &block) {
      Value held = b.alloc(name + ".held", real, {kLines, vectors * lanes},
                           Scope::Local);
      auto forEachHeld =
          [&](function_ref<void(const Expr &line, const Expr &row,
                                ArrayRef<Expr> place)>
                  body) {
            b.loop("line", kLines, LoopKind::Unroll, [&](const Expr &line) {
              b.loop("vector", vectors, LoopKind::Unroll,
                     [&](const Expr &vector) {
                       body(block * kLines + line,
                            (rows * vectors + vector) * lanes,
                            {line, vector * lanes});
                     });
            });
          };
      forEachHeld([&](const Expr &line, const Expr &row, ArrayRef<Expr> place) {
        Value start = b.constant(type, 0);
        if (factors) {
          start = b.load(into, {line, row}, type);
          start = arith::MulFOp::create(b, start, b.load(factors, row, type));
        }
        b.store(start, held, place);
      });
      b.loop("step", steps, [&](const Expr &step) {
        forEachHeld([&](const Expr &line, const Expr &row,
                        ArrayRef<Expr> place) {
          Value left = vector::BroadcastOp::create(b, type, lhs(line, step));
          Value right = b.load(rhs, {step, row}, type);
          b.store(multiplyAdd(b, left, right, b.load(held, place, type)), held,
                  place);
        });
      });
      forEachHeld([&](const Expr &line, const Expr &row, ArrayRef<Expr> place) {
        b.store(b.load(held, place, type), into, {line, row});
      });
    });
  });
}

void CpuTiles::weigh(const Sweep &tiles, const Expr &number,
                     const Expr &count) {
  const Power &power = attention.getPower();
  Value maxima = states[power.maximum];
  forEachRow(1, [&](const Expr &, const Expr &row) {
    b.store(b.load(maxima, row), corrections, row);
  });
  partition(tiles, number, [&](bool isEdge) {
    forEachRow(count, [&](const Expr &key, const Expr &row) {
      b.store(addScore(firstRow + row, number * tile.keys + key,
                       b.load(scores, {key, row}), isEdge, states, row),
              weights, {key, row});
    });
  });
  Value pivots = b.alloc(name + ".pivots", real, Expr(tile.rows), Scope::Local);
  forEachRow(1, [&](const Expr &, const Expr &row) {
    b.store(correct(b.load(corrections, row), states, row), corrections, row);
    b.store(recurrence.getPivot(power, b.load(maxima, row)), pivots, row);
  });
  forEachRow(count, [&](const Expr &key, const Expr &row) {
    Value product = b.load(scores, {key, row}), x = b.load(weights, {key, row});
    b.store(addPower(firstRow + row, number * tile.keys + key, product, x,
                     b.load(pivots, row), states, row),
            weights, {key, row});
  });
}

void CpuTiles::alongLine(Operand operand,
                         function_ref<void(const Expr &, const Expr &)> body) {
  int64_t size = getLineLength(operand);
  b.loop("vector", ceilDiv(size, lanes), [&](const Expr &vector) {
    b.loop("lane", lanes, LoopKind::Vectorize, [&](const Expr &lane) {
      Expr position = vector * lanes + lane;
      b.when(Condition::lt(position, size), [&] { body(position, lane); });
    });
  });
}

void CpuTiles::streamKeys(const Expr &first, const Expr &count) {
  auto type = VectorType::get(lanes, real);
  b.loop("key", count, [&](const Expr &key) {
    b.loop("row", rowCount, [&](const Expr &row) {
      Value parts = b.alloc(name + ".parts", real, Expr(lanes), Scope::Local);
      b.store(b.constant(type, 0), parts, Expr(0));
      alongLine(Operand::Keys, [&](const Expr &position, const Expr &lane) {
        Value element = convert(
            b,
            getElement(Operand::Keys, first + key, position, /*isInside=*/true),
            real);
        Value query = b.load(queries, {row, position});
        b.store(multiplyAdd(b, query, element, b.load(parts, lane)), parts,
                lane);
      });
      b.store(vector::ReductionOp::create(b, vector::CombiningKind::ADD,
                                          b.load(parts, Expr(0), type),
                                          arith::FastMathFlags::reassoc),
              scores, {key, row});
    });
  });
}

void CpuTiles::streamValues(const Expr &first, const Expr &count) {
  auto update =
      [&](function_ref<Value(const Expr &row, const Expr &column, Value sum)>
              next) {
        b.loop("row", rowCount, [&](const Expr &row) {
          alongLine(Operand::Values, [&](const Expr &column, const Expr &) {
            b.store(next(row, column, b.load(sums, {row, column})), sums,
                    {row, column});
          });
        });
      };
  update([&](const Expr &row, const Expr &, Value sum) {
    return arith::MulFOp::create(b, sum, b.load(corrections, row));
  });
  b.loop("key", count, [&](const Expr &key) {
    update([&](const Expr &row, const Expr &column, Value sum) {
      Value element = convert(
          b,
          getElement(Operand::Values, first + key, column, /*isInside=*/true),
          real);
      return multiplyAdd(b, b.load(weights, {key, row}), element, sum);
    });
  });
}

void CpuTiles::sweep(const Sweep &tiles) {
  b.loopFrom("tile", tiles.from, tiles.to, [&](const Expr &number) {
    Expr first = number * tile.keys, count = min(length - first, tile.keys);
    if (streams) {
      streamKeys(first, count);
      weigh(tiles, number, count);
      return streamValues(first, count);
    }
    withTile(Operand::Keys, first, [&](Element key) {
      multiply(scores, count, attention.depth, key, queries, nullptr);
    });
    weigh(tiles, number, count);
    withTile(Operand::Values, first, [&](Element value) {
      multiply(
          sums, attention.width, count,
          [&](const Expr &column, const Expr &key) {
            return value(key, column);
          },
          weights, corrections);
    });
  });
}

void CpuTiles::run() {
  fetch(Operand::Queries, firstRow, tile.rows, attention.depth, queries,
        /*byLines=*/streams);
  forEachRow(1, [&](const Expr &, const Expr &row) {
    states.store(recurrence.start(), row);
  });
  auto clear = [&](Value table) {
    Exprs sizes = getSizes(table);
    b.loop("line", sizes[0], [&](const Expr &line) {
      b.loop("vector", floorDiv(sizes[1], lanes), [&](const Expr &vector) {
        b.store(b.constant(VectorType::get(lanes, real), 0), table,
                {line, vector * lanes});
      });
    });
  };
  clear(sums);
  if (streams)
    clear(scores);
  walk(0, 1);
  b.loop("row", min(rowCount - firstRow, tile.rows), [&](const Expr &row) {
    State state = states.load(row);
    alongLine(Operand::Values, [&](const Expr &column, const Expr &) {
      state[attention.mix] = b.load(sums, getPlace(row, column));
      finish(state, firstRow + row, column);
    });
    if (mayMixOtherKeys())
      b.loop("column", attention.width, [&](const Expr &column) {
        b.when(holds(b, isNaN(b, b.load(sums, getPlace(row, column)))), [&] {
          finish(rollSerially(firstRow + row, column), firstRow + row, column);
        });
      });
  });
}

void sched::rollTilesOnCpu(NestBuilder &b, StringRef name,
                           const Attention &attention, ScoreTile tile,
                           int64_t lanes) {
  Expr rowTiles = ceilDiv(attention.count(attention.queries), tile.rows);
  b.loop("task", attention.count(attention.batch) * rowTiles,
         LoopKind::Parallel, [&](const Expr &task) {
           CpuTiles(b, name, attention, tile, floorDiv(task, rowTiles),
                    mod(task, rowTiles) * tile.rows, lanes)
               .run();
         });
}
