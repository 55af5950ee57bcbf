//===- CpuSegments.cpp - Segments on the CPU ------------------------------===//
//
// A pass over a segment keeps the results of some columns in registers. With 8
// vectors of 16 lanes, 300 columns take two passes of 128 and one of 44. Where
// the number is known only at run time, each vector of that last pass is tested
// for, and the last 12 columns are a masked one.
//
// One parallel loop reduces the pieces, and a second the segments. Neither's
// results depend on the number of threads.
//
//===----------------------------------------------------------------------===//

#include "SegmentWriter.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

/// Pieces are dealt out to this many shares in turn. Each thread takes adjacent
/// shares, and so some of every long segment.
constexpr int64_t kShares = 64;
/// The vectors of a pass that tests for each. More are slower than two passes.
constexpr int64_t kMaxTested = 8;

namespace {
/// The columns that are reduced together: whole vectors, and then the rest.
struct Pass {
  Expr start, vectors, rest;
};

class CpuWriter {
public:
  CpuWriter(SegmentWriter &writer, ReduceSegmentsOp op)
      : writer(writer), b(writer.b), lanes(static_cast<int64_t>(op.getLanes())),
        batch(static_cast<int64_t>(op.getBatch())),
        tested(std::min(batch, kMaxTested)),
        kind(op.getParallel() ? LoopKind::Parallel : LoopKind::Serial) {}

  void reducePieces();
  void reduceSegments();

private:
  using PassBody = function_ref<void(const Expr &outer)>;
  void forPasses(PassBody body);
  /// `body` is given a place among the `totals`, and its column.
  void forSlots(function_ref<void(const Expr &, const Expr &)> body);
  void forSpans(const Spans &spans, const Expr &limit,
                function_ref<void(const Expr &, const Expr &)> body);
  void addRow(ArrayRef<Expr> point);
  void addAlong(ArrayRef<Expr> point, const Expr &lower, const Expr &upper);
  void addTerms(const Spans &spans, const Expr &segment, const Expr &outer);
  void storeResults(const Expr &segment, const Expr &outer);
  void reduceSegment(const Expr &segment);

  SegmentWriter &writer;
  NestBuilder &b;
  int64_t lanes, batch, tested;
  LoopKind kind;
  Pass pass;
  Values totals;
};
} // namespace

/// Sets `pass` and `totals` for each call.
void CpuWriter::forPasses(PassBody body) {
  b.loop("outer", writer.outers, [&](const Expr &outer) {
    const Expr &columns = writer.columns;
    int64_t widest = lanes * batch;
    auto run = [&](const Pass &columnsOfPass, const Expr &room) {
      pass = columnsOfPass;
      totals = writer.allocate("total", room);
      forSlots([&](const Expr &k, const Expr &) {
        writer.store(writer.getIdentity(), totals, k);
      });
      body(outer);
    };
    // Less than a vector joins the pass before it, where that is known.
    Expr full = floorDiv(
        columns.asConstant() ? max(columns - lanes, 0) : columns, widest);
    Expr start = full * widest, left = columns - start;
    if (full != 0)
      b.loop("pass", full, [&](const Expr &number) {
        run({number * widest, batch, 0}, widest);
      });
    if (left.asConstant()) {
      if (left != 0)
        run({start, floorDiv(left, lanes), mod(left, lanes)}, left);
      return;
    }
    Expr vectors = floorDiv(left, lanes);
    Expr passes = max(ceilDiv(vectors, tested), min(left, 1));
    b.loop("pass", passes, [&](const Expr &number) {
      Expr rest = max(mod(left, lanes) - (passes - 1 - number) * lanes, 0);
      run({start + number * tested * lanes,
           min(vectors - number * tested, tested), rest},
          (tested + 1) * lanes);
    });
  });
}

void CpuWriter::forSlots(function_ref<void(const Expr &, const Expr &)> body) {
  int64_t most = pass.vectors.asConstant().value_or(tested);
  auto takeVector = [&](const Expr &number) {
    b.loop("slot", lanes, LoopKind::Vectorize, [&](const Expr &k) {
      body(number * lanes + k, pass.start + number * lanes + k);
    });
  };
  // Each test stands inside the last, so that one jump leaves them all.
  auto takeFrom = [&](int64_t number, const auto &self) -> void {
    if (number < most)
      b.when(Condition::lt(number, pass.vectors), [&] {
        takeVector(number);
        self(number + 1, self);
      });
  };
  if (!pass.vectors.asConstant())
    takeFrom(0, takeFrom);
  else if (most != 0)
    b.loop("vector", most, LoopKind::Unroll, takeVector);
  // The lowering masks a short serial loop whose extent is no constant.
  if (pass.rest != 0)
    b.loop("slot", pass.rest,
           pass.rest.asConstant() ? LoopKind::Vectorize : LoopKind::Serial,
           [&](const Expr &k) {
             body(most * lanes + k, pass.start + pass.vectors * lanes + k);
           });
}

void CpuWriter::forSpans(const Spans &spans, const Expr &limit,
                         function_ref<void(const Expr &, const Expr &)> body) {
  const Span &head = spans.front(), &tail = spans.back();
  if (spans.size() == 1) {
    Expr lower = head.lower.within(limit);
    return body(lower, head.upper.within(limit));
  }
  Count one(b, Expr(1));
  Count sides = Count(b, Expr(2)).onlyIf(tail.lower < tail.upper, one);
  b.loop("side", sides.within(2), [&](const Expr &side) {
    Value isHead = Count(b, side) < one;
    Expr lower = head.lower.onlyIf(isHead, tail.lower).within(limit);
    body(lower, head.upper.onlyIf(isHead, tail.upper).within(limit));
  });
}

/// What all columns share is read and checked once, so no branch is left among
/// their updates.
void CpuWriter::addRow(ArrayRef<Expr> point) {
  const Formula &term = writer.term;
  IRMapping row = term.bind(b, point);
  for (Value input : term.shared)
    b.evaluate(input, row);
  OpBuilder::InsertionGuard guard(b);
  for (const Formula::Stream &stream : term.streams) {
    if (stream.checks.empty())
      continue;
    auto check = IfOp::create(b, Formula::restate(b, stream.checks, row),
                              /*withElse=*/true);
    b.setInsertionPointToStart(check.getElseBlock());
    b.clone(*stream.failure);
    b.setInsertionPointToStart(check.getThenBlock());
  }
  forSlots([&](const Expr &k, const Expr &column) {
    IRMapping known = row;
    term.moveTo(b, column, known);
    for (const Formula::Stream &stream : term.streams)
      known.map(stream.value,
                b.load(stream.access.buffer,
                       Formula::restate(b, stream.access.indices, known)));
    writer.addTerm(totals, k, known);
  });
}

/// Whole vectors go into a result for each lane, and the rest one by one.
void CpuWriter::addAlong(ArrayRef<Expr> point, const Expr &lower,
                         const Expr &upper) {
  auto add = [&](ValueRange buffers, const Expr &slot, const Expr &position) {
    Exprs own(point);
    own[writer.found.jagged] = position;
    writer.addTerm(buffers, slot, writer.term.bind(b, own));
  };
  Expr vectors = lanes == 1 ? Expr(0) : floorDiv(max(upper - lower, 0), lanes);
  b.when(Condition::gt(vectors, 0), [&] {
    Values wide = writer.allocate("lanes", Expr(lanes));
    auto forLanes = [&](int64_t count, NestBuilder::LoopBody body) {
      b.loop("lane", count, LoopKind::Vectorize, body);
    };
    forLanes(lanes, [&](const Expr &k) {
      writer.store(writer.getIdentity(), wide, k);
    });
    b.loop("vector", vectors, [&](const Expr &number) {
      forLanes(lanes, [&](const Expr &k) {
        add(wide, k, lower + number * lanes + k);
      });
    });
    for (int64_t half = lanes / 2; half > 0; half /= 2)
      forLanes(half, [&](const Expr &k) {
        writer.merge(wide, k, writer.load(wide, k + half));
      });
    writer.merge(totals, Expr(0), writer.load(wide, Expr(0)));
  });
  b.loopFrom("position", lower + vectors * lanes, upper,
             [&](const Expr &position) { add(totals, 0, position); });
}

void CpuWriter::addTerms(const Spans &spans, const Expr &segment,
                         const Expr &outer) {
  forSpans(spans, writer.limit, [&](const Expr &lower, const Expr &upper) {
    Exprs point = writer.getPoint(segment, outer);
    if (!writer.found.column)
      return writer.forInnerAxes(
          point, [&](ArrayRef<Expr> inner) { addAlong(inner, lower, upper); });
    b.loopFrom("position", lower, upper, [&](const Expr &position) {
      point[writer.found.jagged] = position;
      writer.forInnerAxes(point, [&](ArrayRef<Expr> inner) { addRow(inner); });
    });
  });
}

void CpuWriter::reducePieces() {
  const SegmentWriter::Level &level = writer.levels.front();
  b.loop("share", min(level.count, kShares), kind, [&](const Expr &share) {
    b.loop("round", ceilDiv(level.count - share, kShares),
           [&](const Expr &round) {
             Expr piece = round * kShares + share;
             Count owner = writer.findOwner(piece);
             b.store(owner.get(), writer.owners, piece);
             Expr segment = owner.within(writer.segments);
             Span span{Count(b, piece * level.factor),
                       Count(b, (piece + 1) * level.factor)};
             b.when(writer.isSegment(segment), [&] {
               forPasses([&](const Expr &outer) {
                 addTerms({span}, segment, outer);
                 forSlots([&](const Expr &k, const Expr &column) {
                   writer.store(writer.load(totals, k), level.partials,
                                {piece, outer, column});
                 });
               });
             });
           });
  });
}

void CpuWriter::storeResults(const Expr &segment, const Expr &outer) {
  forSlots([&](const Expr &k, const Expr &column) {
    Exprs point = writer.getPoint(segment, outer);
    point[writer.found.getVectorAxis()] = column;
    auto bind = [&](const Formula &formula) { return formula.bind(b, point); };
    Values results = writer.finish(point, writer.load(totals, k), bind);
    for (auto [output, value] : llvm::zip_equal(writer.outputs, results)) {
      IRMapping known = bind(*output.formula);
      b.store(value, output.access.buffer,
              Formula::restate(b, output.access.indices, known));
    }
  });
}

void CpuWriter::reduceSegment(const Expr &segment) {
  Span bounds = writer.readBounds(segment);
  SmallVector<Spans> spans =
      writer.cut(bounds, writer.countOwned(segment, bounds));
  forPasses([&](const Expr &outer) {
    addTerms(spans.front(), segment, outer);
    for (auto [level, own] : llvm::zip(writer.levels, llvm::drop_begin(spans)))
      forSpans(own, level.count, [&](const Expr &lower, const Expr &upper) {
        b.loopFrom("piece", lower, upper, [&](const Expr &piece) {
          forSlots([&](const Expr &k, const Expr &column) {
            writer.merge(totals, k,
                         writer.load(level.partials, {piece, outer, column}));
          });
        });
      });
    storeResults(segment, outer);
  });
}

void CpuWriter::reduceSegments() {
  b.loop("segment", writer.segments, kind, [&](const Expr &segment) {
    b.when(writer.isSegment(segment), [&] { reduceSegment(segment); });
  });
}

void sched::writeSegmentsForCpu(SegmentWriter &writer, ReduceSegmentsOp op) {
  writer.allocateLevels(1);
  CpuWriter cpu(writer, op);
  if (!writer.levels.empty())
    cpu.reducePieces();
  cpu.reduceSegments();
}
