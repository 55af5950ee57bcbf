//===- GpuSegments.cpp - A team of lanes for each segment -----------------===//
//
// A team is some adjacent lanes of a warp. Where there are columns, it is made
// of groups that each take a row. 2 groups of 4 lanes, with a batch of 2, take
// 4 rows of 16 floats in a step:
//
//   lanes 0 to 3   rows 0 and 2          lanes 4 to 7   rows 1 and 3
//
// Without columns, the lanes lie along the segment. Shuffles then merge the
// team's results in a fixed order, so a sum is the same in every run.
//
// One kernel for each level reduces its pieces, and a last one the segments.
//
//===----------------------------------------------------------------------===//

#include "SegmentWriter.h"
#include "TeamAccess.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

/// The partial results that a lane loads before it merges one.
constexpr int64_t kPartialsInFlight = 4;

namespace {
/// One step along some spans: where it starts, and the span that it is in.
struct Step {
  Count start;
  Span span;
};

/// The steps that cover some spans, each from a multiple of `alignment` on.
class Steps {
public:
  Steps(NestBuilder &b, const Spans &spans, int64_t length, int64_t alignment);

  Count count() const { return ends.back(); }
  /// Beyond the last, a step starts at or after the end of its span.
  Step get(Count number) const;

private:
  Spans spans;
  int64_t length;
  SmallVector<Count, 2> starts, ends;
};

/// The body of one kernel.
class Team {
public:
  Team(SegmentWriter &writer, ReduceSegmentsOp op);

  /// Adds a kernel with a team for each of `count` units, tile of columns and
  /// outer point, and calls `body` in it.
  void launch(const Expr &count, NestBuilder::Action body);
  void reducePiece();
  void mergePieces(size_t level);
  void reduceSegment();

private:
  Count fromLeader(Value cell, const Expr &limit);
  Value makeCell(StringRef name, const Expr &value);
  void forSlots(NestBuilder::LoopBody body);
  void addTerms(const Spans &spans, const Expr &segment,
                const Conditions &exists);
  void addPartials(const Spans &spans, const SegmentWriter::Level &level);
  void mergeLanes();
  void storePartial(const SegmentWriter::Level &level, Conditions exists);
  void storeResults(MutableArrayRef<RunLoader> loaders, const Run &run);

  SegmentWriter &writer;
  NestBuilder &b;
  bool hasColumns;
  int64_t lanes, groups, size, teams, batch, runLength;
  /// The accumulators of one lane, and the lanes that hold one set of results.
  int64_t slots, holders;

  Expr unit, tile, outer, thread, warpLane;
  /// The first column of this lane.
  Expr column;
  Values totals;
};
} // namespace

Steps::Steps(NestBuilder &b, const Spans &spans, int64_t length,
             int64_t alignment)
    : spans(spans), length(length) {
  Count zero(b, Expr(0));
  for (const Span &span : spans) {
    starts.push_back(span.lower.floorDiv(alignment) * alignment);
    Count own = (span.upper - starts.back())
                    .ceilDiv(length)
                    .onlyIf(span.lower < span.upper, zero);
    ends.push_back(ends.empty() ? own : ends.back() + own);
  }
}

Step Steps::get(Count number) const {
  Count start = starts.front() + number * length;
  if (spans.size() == 1)
    return {start, spans.front()};
  Value isHead = number < ends.front();
  return {
      start.onlyIf(isHead, starts.back() + (number - ends.front()) * length),
      {spans.front().lower.onlyIf(isHead, spans.back().lower),
       spans.front().upper.onlyIf(isHead, spans.back().upper)}};
}

Team::Team(SegmentWriter &writer, ReduceSegmentsOp op)
    : writer(writer), b(writer.b), hasColumns(writer.found.column),
      lanes(static_cast<int64_t>(op.getLanes())),
      groups(static_cast<int64_t>(op.getGroups())), size(lanes * groups),
      teams(op.getThreadsAttr().getInt() / size),
      batch(static_cast<int64_t>(op.getBatch())),
      runLength(writer.found.runLength), slots(hasColumns ? runLength : 1),
      holders(hasColumns ? lanes : 1) {
  writer.allocateLevels(slots);
}

void Team::launch(const Expr &count, NestBuilder::Action body) {
  SmallVector<LaunchAxis> axes{
      {"block", LoopKind::BlockX, ceilDiv(count, teams)},
      {"tile", LoopKind::BlockY, ceilDiv(writer.columns, holders * slots)},
      {"outer", LoopKind::BlockZ, writer.outers},
      {"lane", LoopKind::ThreadX, size},
      {"team", LoopKind::ThreadY, teams}};
  auto isUnit = [](const LaunchAxis &axis) { return axis.extent == 1; };
  b.kernel(llvm::filter_to_vector(axes, std::not_fn(isUnit)),
           [&](ArrayRef<Expr> given) {
             Exprs ids = llvm::map_to_vector(axes, [&](const LaunchAxis &axis) {
               return isUnit(axis) ? Expr(0) : given.consume_front();
             });
             unit = ids[0] * teams + ids[4];
             tile = ids[1];
             outer = ids[2];
             thread = ids[3];
             warpLane = mod(ids[4], kWarpSize / size) * size + thread;
             column = (tile * holders + mod(thread, holders)) * slots;
             totals = writer.allocate("total", Expr(slots));
             forSlots([&](const Expr &k) {
               writer.store(writer.getIdentity(), totals, k);
             });
             body();
           });
}

void Team::forSlots(NestBuilder::LoopBody body) {
  b.loop("slot", slots, LoopKind::Unroll, body);
}

Value Team::makeCell(StringRef name, const Expr &value) {
  Value cell = b.alloc(name, b.getIndexType(), {}, Scope::Local);
  b.store(b.index(value), cell, {});
  return cell;
}

/// An integer that holds `count`, which is at most `limit`, in the fewest
/// words.
static Value pack(NestBuilder &b, Count count, const Expr &limit) {
  bool isSmall = limit.asConstant().value_or(INT64_MAX) <= INT32_MAX;
  return arith::IndexCastOp::create(
      b, isSmall ? b.getI32Type() : b.getI64Type(), count.get());
}

static Count unpack(NestBuilder &b, Value integer) {
  return {b, Value(arith::IndexCastOp::create(b, b.getIndexType(), integer))};
}

/// What `cell` holds in the team's first lane.
Count Team::fromLeader(Value cell, const Expr &limit) {
  Count own(b, b.load(cell, {}));
  if (size == 1)
    return own;
  return unpack(b, b.shuffle(gpu::ShuffleMode::IDX, pack(b, own, limit),
                             warpLane - thread));
}

void Team::addTerms(const Spans &spans, const Expr &segment,
                    const Conditions &exists) {
  const Expr &limit = writer.limit;
  int64_t length = batch * (hasColumns ? groups : lanes * runLength);
  // A step along a segment starts at a sector.
  int64_t alignment = hasColumns ? 1 : runLength * std::min<int64_t>(lanes, 2);
  Steps steps(b, spans, length, alignment);

  // The loop shuffles, so all teams of a warp take as many steps.
  Value most = pack(b, steps.count(), limit);
  for (int64_t distance = size; distance < kWarpSize; distance *= 2)
    most = arith::MaxSIOp::create(
        b, most, b.shuffle(gpu::ShuffleMode::XOR, most, distance));
  most = b.shuffle(gpu::ShuffleMode::IDX, most, 0);

  LaneGroup group{lanes, mod(thread, lanes), warpLane, runLength};
  b.loop("step", unpack(b, most).within(limit), [&](const Expr &number) {
    Step step = steps.get(Count(b, number));
    Expr upper = step.span.upper.within(limit), start, lower;
    if (hasColumns) {
      start = step.start.within(limit);
    } else {
      start = step.start.floorDiv(runLength).within(ceilDiv(limit, runLength)) *
              runLength;
      lower = step.span.lower.within(limit);
    }
    writer.forInnerAxes(
        writer.getPoint(segment, outer), [&](ArrayRef<Expr> point) {
          auto getRun = [&](const Expr &row) {
            Run run{Exprs(point), exists, column, 0, writer.columns};
            if (hasColumns) {
              Expr position = start + row * groups + floorDiv(thread, lanes);
              run.point[writer.found.jagged] = position;
              run.exists.push_back(Condition::lt(position, upper));
              return run;
            }
            run.exists.push_back(Condition::lt(lower, upper));
            return Run{run.point, run.exists,
                       start + (row * lanes + thread) * runLength, lower,
                       upper};
          };
          RunLoader loader(b, writer.term, group, batch);
          loader.fetch(getRun);
          loader.load(getRun);
          b.loop("row", batch, LoopKind::Unroll, [&](const Expr &row) {
            Run run = getRun(row);
            b.loop("element", runLength, LoopKind::Unroll, [&](const Expr &k) {
              b.when(run.has(k), [&] {
                writer.addTerm(totals, hasColumns ? k : Expr(0),
                               loader.bind(run, row, k));
              });
            });
          });
        });
  });
}

void Team::addPartials(const Spans &spans, const SegmentWriter::Level &level) {
  int64_t readers = size / holders;
  Steps steps(b, spans, kPartialsInFlight * readers, 1);
  b.loop("step", steps.count().within(level.count), [&](const Expr &number) {
    Step step = steps.get(Count(b, number));
    Expr start = step.start.within(level.count);
    Expr upper = step.span.upper.within(level.count);
    Values parts = writer.allocate("parts", {kPartialsInFlight, slots});
    auto forParts = [&](NestBuilder::LoopBody body) {
      b.loop("part", kPartialsInFlight, LoopKind::Unroll, body);
    };
    forParts([&](const Expr &part) {
      Expr piece = start + part * readers + floorDiv(thread, holders);
      forSlots([&](const Expr &k) {
        writer.store(writer.getIdentity(), parts, {part, k});
      });
      b.when(
          {Condition::lt(piece, upper), Condition::lt(column, writer.columns)},
          [&] {
            b.loop("slot", slots, LoopKind::Vectorize, [&](const Expr &k) {
              writer.store(
                  writer.load(level.partials, {piece, outer, column + k}),
                  parts, {part, k});
            });
          });
    });
    forParts([&](const Expr &part) {
      forSlots([&](const Expr &k) {
        writer.merge(totals, k, writer.load(parts, {part, k}));
      });
    });
  });
}

void Team::mergeLanes() {
  for (int64_t distance = holders; distance < size; distance *= 2)
    forSlots([&](const Expr &k) {
      writer.merge(totals, k,
                   llvm::map_to_vector(writer.load(totals, k), [&](Value own) {
                     return b.shuffle(gpu::ShuffleMode::XOR, own, distance);
                   }));
    });
}

void Team::storePartial(const SegmentWriter::Level &level, Conditions exists) {
  mergeLanes();
  Expr first = (tile * holders + thread) * slots;
  exists.append({Condition::lt(unit, level.count),
                 Condition::lt(thread, holders),
                 Condition::lt(first, writer.columns)});
  b.when(exists, [&] {
    b.loop("slot", slots, LoopKind::Vectorize, [&](const Expr &k) {
      writer.store(writer.load(totals, k), level.partials,
                   {unit, outer, first + k});
    });
  });
}

void Team::reducePiece() {
  const SegmentWriter::Level &level = writer.levels.front();
  Value cell = makeCell("owner", writer.segments);
  b.when({Condition::lt(unit, level.count), Condition::eq(thread, 0)}, [&] {
    Value owner = writer.findOwner(unit).get();
    b.store(owner, cell, {});
    b.when({Condition::eq(tile, 0), Condition::eq(outer, 0)},
           [&] { b.store(owner, writer.owners, unit); });
  });
  Count owner = fromLeader(cell, writer.segments);
  Count start(b, unit * level.factor), end(b, (unit + 1) * level.factor);
  Span span{start, end.onlyIf(owner < Count(b, writer.segments), start)};
  Expr segment = owner.within(writer.segments);
  Conditions exists = writer.isSegment(segment);
  addTerms({span}, segment, exists);
  storePartial(level, exists);
}

void Team::mergePieces(size_t number) {
  const SegmentWriter::Level &level = writer.levels[number];
  int64_t pieces = 1;
  for (const auto &below : ArrayRef(writer.levels).slice(1, number))
    pieces *= below.factor;
  Count none(b, writer.segments);
  auto readOwner = [&] {
    Count first(b, b.load(writer.owners, unit * pieces));
    Count last(b, b.load(writer.owners, (unit + 1) * pieces - 1));
    return first.onlyIf(first == last, none).get();
  };
  Count owner(
      b, b.choose(Condition::lt(unit, level.count), readOwner, none.get()));
  Count start(b, unit * level.factor), end(b, (unit + 1) * level.factor);
  addPartials({Span{start, end.onlyIf(owner < none, start)}},
              writer.levels[number - 1]);
  storePartial(level,
               {Condition::lt(owner.within(writer.segments), writer.segments)});
}

void Team::storeResults(MutableArrayRef<RunLoader> loaders, const Run &run) {
  for (RunLoader &loader : loaders)
    loader.load([&](const Expr &) { return run; });
  Values results = llvm::map_to_vector(writer.outputs, [&](const auto &output) {
    Value buffer =
        b.alloc("result", output.access.type, Expr(slots), Scope::Local);
    forSlots([&](const Expr &k) {
      b.store(b.constant(output.access.type, 0), buffer, k);
    });
    return buffer;
  });
  forSlots([&](const Expr &k) {
    b.when(run.has(k), [&] {
      Exprs point = run.point;
      point[writer.found.getVectorAxis()] = run.start + k;
      auto bind = [&](const Formula &formula) {
        return loaders[&formula - writer.finishers.begin()].bind(run, 0, k);
      };
      writer.store(writer.finish(point, writer.load(totals, k), bind), results,
                   k);
    });
  });
  for (auto [output, values] : llvm::zip_equal(writer.outputs, results))
    storeRun(b, values, *output.formula, output.access,
             {holders, thread, warpLane, slots}, run);
}

void Team::reduceSegment() {
  Conditions exists = writer.isSegment(unit);
  Run run{writer.getPoint(unit, outer), exists,
          (tile * holders + thread) * slots, 0, writer.columns};
  run.exists.push_back(Condition::lt(thread, holders));
  SmallVector<RunLoader, 0> loaders;
  for (const Formula &formula : writer.finishers)
    loaders.emplace_back(b, formula,
                         LaneGroup{holders, thread, warpLane, slots}, 1);

  Value first = makeCell("first", 0), last = makeCell("last", 0);
  Value count = makeCell("owned", 0);
  Conditions leads = exists;
  leads.push_back(Condition::eq(thread, 0));
  b.when(leads, [&] {
    // LLVM then loads the offsets once, though a mean reads them too.
    for (RunLoader &loader : loaders)
      loader.fetchAt(run.point);
    Span bounds = writer.readBounds(unit);
    b.store(bounds.lower.get(), first, {});
    b.store(bounds.upper.get(), last, {});
    b.store(writer.countOwned(unit, bounds).get(), count, {});
  });
  Span bounds{fromLeader(first, writer.limit), fromLeader(last, writer.limit)};
  Count owned = writer.levels.empty() ? Count(b, Expr(0))
                                      : fromLeader(count, writer.limit);
  SmallVector<Spans> spans = writer.cut(bounds, owned);
  addTerms(spans.front(), unit, exists);
  b.when(Condition::gt(owned.within(writer.limit), 0), [&] {
    for (auto [level, own] : llvm::zip(writer.levels, llvm::drop_begin(spans)))
      addPartials(own, level);
  });
  mergeLanes();
  storeResults(loaders, run);
}

void sched::writeSegmentsForGpu(SegmentWriter &writer, ReduceSegmentsOp op) {
  Team team(writer, op);
  for (auto [number, level] : llvm::enumerate(writer.levels))
    team.launch(level.count, [&] {
      number == 0 ? team.reducePiece() : team.mergePieces(number);
    });
  team.launch(writer.segments, [&] { team.reduceSegment(); });
}
