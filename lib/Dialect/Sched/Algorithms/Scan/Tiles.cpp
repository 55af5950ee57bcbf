//===- Tiles.cpp - A scan through shared memory ---------------------------===//
//
// Where a vector of memory holds several lines, a block moves a tile in aligned
// vectors, and each thread then scans whole lines of it in shared memory. A run
// keeps its misalignment there. Three steps of 6 columns, in rows of 7 floats:
//
//   step 0   | 0 1 2 3 | 4 5 . . |
//   step 1   | . . . 0 | 1 2 3 4 | 5 . . . |      the thread of column 0 reads
//   step 2   | . . 0 1 | 2 3 4 5 |                slots 0, 3 and 2
//
// A *band* of columns has a run for each step. A *packed* tile has all columns,
// so it is one run, of some steps of one row or of several whole rows.
//
//===----------------------------------------------------------------------===//

#include "ScanWriter.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

using Values = ScanWriter::Values;
using Line = ScanWriter::Line;

namespace {
/// A step of a line, and where shared memory has it.
struct Element {
  Line line;
  Expr step;
  Exprs slot;
  /// Whether there is such a step, or for `getLine` such a line.
  Conditions exists;
};

/// The kernels. A subclass says which elements a tile has.
class TileWriter {
public:
  TileWriter(ScanWriter &writer, ScanOp op)
      : writer(writer), b(writer.b), scan(writer.scan), lanes(op.getLanes()),
        threads(*op.getThreads()), vectors(op.getVectors().value_or(1)),
        partSteps(op.getPart()), width(threads) {}
  virtual ~TileWriter() = default;

  void write();

protected:
  /// What lane `lane` of this thread's vector `vector` moves, in the tile from
  /// step `first` on.
  virtual Element getMoved(const Expr &first, const Expr &vector,
                           const Expr &lane) const = 0;
  /// The block's line `number`, at step `first + offset`.
  virtual Element getLine(const Expr &number, const Expr &first,
                          const Expr &offset) const = 0;

  ScanWriter &writer;
  NestBuilder &b;
  const Scan &scan;
  int64_t lanes, threads, vectors;
  std::optional<int64_t> partSteps;

  /// These describe a tile, and the grid. `width` is the threads along x.
  int64_t width, lines = 1, steps = 1;
  Exprs slots;
  Expr rowBlocks, columnBlocks = 1;
  /// The ids of the kernel that is being written.
  Expr rowBlock, columnBlock, x, y;

private:
  void sweep(ScanPass pass, const Expr &parts, int64_t partTiles);
  void forEachLine(function_ref<void(const Expr &number, const Line &)> body);
  void writeTile(ScanPass pass, const Expr &first, const Values &tile,
                 const Values &carries);
};

class BandWriter : public TileWriter {
public:
  BandWriter(ScanWriter &writer, ScanOp op) : TileWriter(writer, op) {
    lines = int64_t(*op.getBand());
    width = int64_t(llvm::bit_ceil(llvm::divideCeil(lines, lanes)));
    steps = vectors * threads / width;
    slots = {steps, width * lanes};
    rowBlocks = scan.rows;
    columnBlocks = ceilDiv(scan.columns, lines);
  }

private:
  Expr getPeel(const Expr &step) const {
    bool hasRoom = lines + lanes - 1 <= width * lanes;
    return hasRoom && scan.columnAxis
               ? writer.getPeel({rowBlock, columnBlock * lines}, step, lanes)
               : 0;
  }
  Element getMoved(const Expr &first, const Expr &vector,
                   const Expr &lane) const override {
    Expr offset = vector * (threads / width) + y, slot = x * lanes + lane;
    Element element = getLine(slot - getPeel(first + offset), first, offset);
    element.exists.push_back(Condition::lt(element.step, scan.steps));
    return element;
  }
  Element getLine(const Expr &number, const Expr &first,
                  const Expr &offset) const override {
    Expr column = columnBlock * lines + number;
    return {{rowBlock, column},
            first + offset,
            {offset, number + getPeel(first + offset)},
            {Condition::ge(number, 0), Condition::lt(number, lines),
             Condition::lt(column, scan.columns)}};
  }
};

class PackWriter : public TileWriter {
public:
  PackWriter(ScanWriter &writer, ScanOp op, std::optional<int64_t> mostSteps)
      : TileWriter(writer, op), columns(scan.columns.getConstantTerm()) {
    int64_t room = (threads * vectors - 1) * lanes + 1;
    steps = room / std::max<int64_t>(columns, 1);
    isWhole = mostSteps && *mostSteps <= steps && !partSteps;
    if (isWhole)
      rows = steps / std::max<int64_t>(*mostSteps, 1);
    // So that all threads have as many lines.
    if (rows * columns > threads && columns == 1)
      rows -= rows % threads;
    lines = std::max<int64_t>(rows * columns, 1);
    slots = {threads * vectors * lanes};
    rowBlocks = ceilDiv(scan.rows, rows);
  }

private:
  /// Converts between a step and its place in the order of memory.
  Expr orient(const Expr &step) const {
    return scan.descends ? scan.steps - 1 - step : step;
  }
  /// The place of the step that lies lowest in the tile.
  Expr getLowest(const Expr &first) const {
    if (isWhole)
      return 0;
    return scan.descends ? orient(first + steps - 1) : first;
  }
  Expr getPeel(const Expr &first) const {
    return writer.getPeel({rowBlock * rows, 0}, orient(getLowest(first)),
                          lanes);
  }
  Element getMoved(const Expr &first, const Expr &vector,
                   const Expr &lane) const override {
    Expr slot = (vector * threads + x) * lanes + lane;
    Expr inRun = slot - getPeel(first), pitch = scan.steps * columns;
    if (isWhole) {
      Expr position = rowBlock * rows * pitch + inRun;
      Exprs at = delinearize(position, {scan.rows, scan.steps, columns});
      return {{at[0], at[2]},
              orient(at[1]),
              {slot},
              {Condition::ge(inRun, 0), Condition::lt(inRun, pitch * rows),
               Condition::lt(position, scan.rows * pitch)}};
    }
    Expr position = getLowest(first) * columns + inRun;
    return {{rowBlock, mod(position, columns)},
            orient(floorDiv(position, columns)),
            {slot},
            {Condition::ge(inRun, 0), Condition::lt(inRun, steps * columns),
             Condition::ge(position, 0), Condition::lt(position, pitch)}};
  }
  Element getLine(const Expr &number, const Expr &first,
                  const Expr &offset) const override {
    Exprs at =
        isWhole ? delinearize(number, {rows, columns}) : Exprs{0, number};
    Expr row = rowBlock * rows + at[0];
    Expr place = at[0] * scan.steps + orient(first + offset) - getLowest(first);
    return {
        {row, at[1]},
        first + offset,
        {place * columns + at[1] + getPeel(first)},
        {Condition::lt(number, rows * columns), Condition::lt(row, scan.rows)}};
  }

  int64_t columns, rows = 1;
  /// Whether a tile has whole rows.
  bool isWhole;
};
} // namespace

/// Gives the block's lines to its threads, the same way each time.
void TileWriter::forEachLine(
    function_ref<void(const Expr &, const Line &)> body) {
  b.loop("line", ceilDiv(lines, threads), [&](const Expr &turn) {
    Expr number = turn * threads + y * width + x;
    Element element = getLine(number, 0, 0);
    b.when(element.exists, [&] { body(number, element.line); });
  });
}

void TileWriter::writeTile(ScanPass pass, const Expr &first, const Values &tile,
                           const Values &carries) {
  Values cache =
      pass == ScanPass::Totals ? Values() : writer.allocCache({vectors, lanes});
  using Mover = function_ref<void(const Element &, const ScanWriter::Slot &)>;
  auto forEachMoved = [&](Mover body) {
    b.loop("vector", vectors, LoopKind::Unroll, [&](const Expr &vector) {
      b.loop("lane", lanes, LoopKind::Vectorize, [&](const Expr &lane) {
        Element element = getMoved(first, vector, lane);
        b.when(element.exists, [&] { body(element, {cache, {vector, lane}}); });
      });
    });
  };
  forEachMoved([&](const Element &element, const ScanWriter::Slot &cached) {
    writer.fetch(element.line, element.step, {tile, element.slot}, cached);
  });
  forEachLine([&](const Expr &number, const Line &) {
    Values state = writer.allocStates("state", {});
    writer.store(writer.load({carries, {number}}), {state, {}});
    b.loop("step", min(steps, scan.steps - first), [&](const Expr &offset) {
      ScanWriter::Slot slot{tile, getLine(number, first, offset).slot};
      Values before = writer.load({state, {}});
      writer.store(writer.merge(before, writer.load(slot)), {state, {}});
      if (pass != ScanPass::Totals)
        writer.store(before, slot);
    });
    writer.store(writer.load({state, {}}), {carries, {number}});
  });
  if (pass == ScanPass::Totals)
    return;
  forEachMoved([&](const Element &element, const ScanWriter::Slot &cached) {
    writer.emit(element.line, element.step, writer.load({tile, element.slot}),
                cached);
  });
}

void TileWriter::sweep(ScanPass pass, const Expr &parts, int64_t partTiles) {
  // Along x, the grid may be longest.
  bool hasBands = columnBlocks != Expr(1);
  SmallVector<LoopKind> kinds(kBlockAxes, std::end(kBlockAxes));
  if (!hasBands)
    std::ranges::rotate(kinds, kinds.end() - 1);
  if (pass == ScanPass::Whole)
    std::swap(kinds[1], kinds[2]);
  LaunchAxis axes[] = {{"band", kinds[0], columnBlocks},
                       {"part", kinds[1], parts},
                       {"rows", kinds[2], rowBlocks},
                       {"x", LoopKind::ThreadX, width},
                       {"y", LoopKind::ThreadY, threads / width}};
  b.kernel(axes, [&](ArrayRef<Expr> ids) {
    auto getId = [&](size_t axis) {
      return axes[axis].extent == Expr(1) ? 0 : ids[axis];
    };
    Expr part = getId(1);
    std::tie(columnBlock, rowBlock, x, y) =
        std::tuple(getId(0), getId(2), getId(3), getId(4));
    Values tile = writer.allocStates("tile", slots, Scope::Shared);
    Values carries = writer.allocStates("carries", Expr(lines), Scope::Shared);
    forEachLine([&](const Expr &number, const Line &line) {
      writer.store(writer.open(pass, line, part), {carries, {number}});
      if (pass == ScanPass::Whole)
        writer.writeSeeds(line);
    });
    Expr tiles = Facts::at(b.getInsertionBlock()->getParentOp())
                         .provesQuickly(Condition::le(scan.steps, steps))
                     ? 1
                     : ceilDiv(scan.steps, steps);
    if (pass != ScanPass::Whole)
      tiles = pass == ScanPass::Totals
                  ? partTiles
                  : min(partTiles, tiles - part * partTiles);
    Expr start = part * partTiles * steps;
    if (tiles == Expr(1))
      writeTile(pass, start, tile, carries);
    else
      b.loop("tile", tiles, [&](const Expr &turn) {
        writeTile(pass, start + turn * steps, tile, carries);
      });
    if (pass == ScanPass::Totals)
      forEachLine([&](const Expr &number, const Line &line) {
        writer.store(writer.load({carries, {number}}),
                     writer.getPartial(line, part));
      });
  });
}

void TileWriter::write() {
  int64_t partTiles = llvm::divideCeilSigned(partSteps.value_or(0), steps);
  // Many lines keep the GPU busy with a warp each.
  bool hasFewLines = scan.columns.asConstant().value_or(threads) < threads;
  writer.writePasses(
      scan.steps, partSteps ? std::optional(partTiles * steps) : std::nullopt,
      [&](ScanPass pass, const Expr &parts) { sweep(pass, parts, partTiles); },
      [&] { scanTotalsOnGpu(writer, hasFewLines ? threads : kWarpSize); });
}

void sched::writeScanInBands(ScanWriter &writer, ScanOp op) {
  BandWriter(writer, op).write();
}

void sched::writeScanPacked(ScanWriter &writer, ScanOp op,
                            std::optional<int64_t> mostSteps) {
  PackWriter(writer, op, mostSteps).write();
}
