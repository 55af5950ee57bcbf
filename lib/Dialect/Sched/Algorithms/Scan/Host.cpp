//===- Host.cpp - A scan on the CPU ---------------------------------------===//
//
// Along memory, a vector of terms is scanned in its register. Each round merges
// it with itself, shifted twice as far:
//
//   terms     a     b       c         d
//   by 1      a     a+b     b+c       c+d
//   by 2      a     a+b     a+b+c     a+b+c+d
//
// Only one merge for each vector waits for the vector before. Across memory,
// each lane has a line of its own, and runs the body in the serial order.
//
//===----------------------------------------------------------------------===//

#include "ScanWriter.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

using Values = ScanWriter::Values;
using Line = ScanWriter::Line;
using Slot = ScanWriter::Slot;

namespace {
class HostWriter {
public:
  HostWriter(ScanWriter &writer, ScanOp op)
      : writer(writer), b(writer.b), scan(writer.scan), lanes(op.getLanes()),
        band(op.getBand()), partSteps(op.getPart()),
        kind(op.getParallel() ? LoopKind::Parallel : LoopKind::Serial) {
    if (partSteps && !band)
      partSteps = llvm::alignTo(*partSteps, lanes);
  }

  void write();

private:
  /// The steps of a part.
  struct Span {
    Expr part, first, count;
  };

  Values shuffle(const Values &low, const Values &high,
                 function_ref<int64_t(int64_t)> source);
  Values shift(const Values &state, int64_t distance);
  Values spreadLast(const Values &state);
  Values scanLanes(Values state);
  void forEachLane(function_ref<void(const Expr &)> body) {
    b.loop("lane", lanes, LoopKind::Vectorize, body);
  }
  void sumLine(const Line &line, const Span &span);
  void scanLine(ScanPass pass, const Line &line, const Span &span);
  void scanBand(ScanPass pass, const Line &corner, const Span &span);
  void sweep(ScanPass pass, const Expr &parts);
  void scanTotals();

  ScanWriter &writer;
  NestBuilder &b;
  const Scan &scan;
  int64_t lanes;
  std::optional<int64_t> band, partSteps;
  LoopKind kind;
};
} // namespace

/// `source` gives each lane's origin, among those of `low` and then `high`.
Values HostWriter::shuffle(const Values &low, const Values &high,
                           function_ref<int64_t(int64_t)> source) {
  SmallVector<int64_t> mask = llvm::map_to_vector(llvm::seq(lanes), source);
  Values moved;
  for (auto [one, other] : llvm::zip_equal(low, high))
    moved.push_back(vector::ShuffleOp::create(b, one, other, mask));
  return moved;
}

Values HostWriter::shift(const Values &state, int64_t distance) {
  return shuffle(writer.getIdentity(lanes), state,
                 [&](int64_t lane) { return lanes + lane - distance; });
}

Values HostWriter::spreadLast(const Values &state) {
  return shuffle(state, state, [&](int64_t) { return lanes - 1; });
}

Values HostWriter::scanLanes(Values state) {
  for (int64_t distance = 1; distance < lanes; distance *= 2)
    state = writer.merge(shift(state, distance), state);
  return state;
}

/// Each lane sums its own steps. All parts that have a total are whole.
void HostWriter::sumLine(const Line &line, const Span &span) {
  Values sums = writer.allocStates("sums", Expr(lanes));
  Slot all{sums, {0}};
  writer.store(writer.getIdentity(lanes), all);
  b.loop("vector", *partSteps / lanes, [&](const Expr &vector) {
    Values terms = writer.allocStates("terms", Expr(lanes));
    forEachLane([&](const Expr &lane) {
      writer.fetch(line, span.first + vector * lanes + lane, {terms, {lane}},
                   {});
    });
    Values earlier = writer.load(all, lanes);
    writer.store(writer.merge(earlier, writer.load({terms, {0}}, lanes)), all);
  });
  writer.store(scanLanes(writer.load(all, lanes)), all);
  writer.store(writer.load({sums, {lanes - 1}}),
               writer.getPartial(line, span.part));
}

void HostWriter::scanLine(ScanPass pass, const Line &line, const Span &span) {
  // Each lane of the carry has the same state.
  Values carries = writer.allocStates("carry", Expr(lanes));
  Slot carry{carries, {0}};
  writer.store(llvm::map_to_vector(
                   writer.open(pass, line, span.part),
                   [&](Value start) -> Value {
                     return vector::BroadcastOp::create(
                         b, VectorType::get(lanes, start.getType()), start);
                   }),
               carry);
  if (pass == ScanPass::Whole)
    writer.writeSeeds(line);
  // Only the serial tail stores to a cell.
  Expr vectors = floorDiv(
      writer.keepsTotals() ? max(span.count - 1, 0) : span.count, lanes);
  b.loop("vector", vectors, [&](const Expr &vector) {
    Values terms = writer.allocStates("terms", Expr(lanes));
    Values cache = writer.allocCache(Expr(lanes));
    Expr first = span.first + vector * lanes;
    forEachLane([&](const Expr &lane) {
      writer.fetch(line, first + lane, {terms, {lane}}, {cache, {lane}});
    });
    Values sums = scanLanes(writer.load({terms, {0}}, lanes));
    Values start = writer.load(carry, lanes);
    writer.store(writer.merge(start, shift(sums, 1)), {terms, {0}});
    writer.store(writer.merge(start, spreadLast(sums)), carry);
    forEachLane([&](const Expr &lane) {
      writer.emit(line, first + lane, writer.load({terms, {lane}}),
                  {cache, {lane}}, /*mayBeLast=*/false);
    });
  });
  Values state = writer.allocStates("state", {});
  writer.store(writer.load(carry), {state, {}});
  b.loopFrom("step", vectors * lanes, span.count, [&](const Expr &step) {
    writer.advance(line, span.first + step, {state, {}});
  });
}

void HostWriter::scanBand(ScanPass pass, const Line &corner, const Span &span) {
  Values carries = writer.allocStates("carries", Expr(*band));
  Expr width = min(*band, scan.columns - corner.column);
  auto forEachLine = [&](function_ref<void(const Line &, const Slot &)> body) {
    b.loop("vector", ceilDiv(width, lanes), [&](const Expr &vector) {
      forEachLane([&](const Expr &lane) {
        Expr number = vector * lanes + lane;
        b.when(Condition::lt(number, width), [&] {
          body({corner.row, corner.column + number}, {carries, {number}});
        });
      });
    });
  };
  forEachLine([&](const Line &line, const Slot &carry) {
    writer.store(writer.open(pass, line, span.part), carry);
    if (pass == ScanPass::Whole)
      writer.writeSeeds(line);
  });
  Values terms = pass == ScanPass::Totals
                     ? writer.allocStates("terms", Expr(*band))
                     : Values();
  b.loop("step", span.count, [&](const Expr &step) {
    forEachLine([&](const Line &line, const Slot &carry) {
      if (pass != ScanPass::Totals)
        return writer.advance(line, span.first + step, carry);
      Slot term{terms, carry.indices};
      writer.fetch(line, span.first + step, term, {});
      Values earlier = writer.load(carry);
      writer.store(writer.merge(earlier, writer.load(term)), carry);
    });
  });
  if (pass == ScanPass::Totals)
    forEachLine([&](const Line &line, const Slot &carry) {
      writer.store(writer.load(carry), writer.getPartial(line, span.part));
    });
}

void HostWriter::sweep(ScanPass pass, const Expr &parts) {
  Exprs sizes{scan.rows, ceilDiv(scan.columns, band.value_or(1))};
  auto run = [&](const Expr &task, const Span &span) {
    Exprs at = delinearize(task, sizes);
    Line line{at[0], at[1] * band.value_or(1)};
    if (band)
      scanBand(pass, line, span);
    else if (pass == ScanPass::Totals)
      sumLine(line, span);
    else
      scanLine(pass, line, span);
  };
  b.loop("lines", product(sizes),
         pass == ScanPass::Whole ? kind : LoopKind::Serial,
         [&](const Expr &task) {
           if (pass == ScanPass::Whole)
             return run(task, {0, 0, scan.steps});
           b.loop("part", parts, kind, [&](const Expr &part) {
             Expr first = part * *partSteps;
             run(task, {part, first,
                        pass == ScanPass::Totals
                            ? *partSteps
                            : min(*partSteps, scan.steps - first)});
           });
         });
}

void HostWriter::scanTotals() {
  Expr parts = writer.getParts();
  b.loop("row", scan.rows, [&](const Expr &row) {
    b.loop("column", scan.columns, [&](const Expr &column) {
      Line line{row, column};
      Values carried = writer.allocStates("carry", {});
      Slot carry{carried, {}};
      writer.store(writer.open(ScanPass::Whole, line, 0), carry);
      writer.writeSeeds(line);
      b.loop("part", parts, [&](const Expr &part) {
        Slot partial = writer.getPartial(line, part);
        Values before = writer.load(carry);
        b.when(Condition::lt(part, parts - 1), [&] {
          writer.store(writer.merge(before, writer.load(partial)), carry);
        });
        writer.store(before, partial);
      });
    });
  });
}

void HostWriter::write() {
  writer.writePasses(
      scan.steps, partSteps,
      [&](ScanPass pass, const Expr &parts) { sweep(pass, parts); },
      [&] { scanTotals(); });
}

void sched::writeScanOnCpu(ScanWriter &writer, ScanOp op) {
  HostWriter(writer, op).write();
}
