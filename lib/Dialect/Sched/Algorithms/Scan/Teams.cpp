//===- Teams.cpp - A scan along memory, by shuffles -----------------------===//
//
// A team of threads takes a line, one tile at a time. Each thread scans its own
// vectors. Then each round of shuffles adds the sum from twice as far back:
//
//   own totals   a     b       c         d
//   up 1         a     a+b     b+c       c+d
//   up 2         a     a+b     a+b+c     a+b+c+d
//
// Warps meet in shared memory. A line is peeled to an aligned address, and the
// steps outside it are the identity, so all threads reach every shuffle.
//
//===----------------------------------------------------------------------===//

#include "ScanWriter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

using Values = ScanWriter::Values;

/// The totals that a thread takes at once.
constexpr int64_t kTotalsInThread = 4;

namespace {
/// The threads that share a line: a part of a warp, or a whole block.
class Team {
public:
  /// `x` is a thread's lane in its team or warp, and `y` which one that is.
  Team(ScanWriter &writer, int64_t size, Expr x, Expr y)
      : writer(writer), b(writer.b), width(std::min(size, kWarpSize)),
        warps(size / width), x(std::move(x)), y(std::move(y)) {
    if (warps > 1)
      meeting = writer.allocStates("warps", Expr(warps), Scope::Shared);
  }

  /// Where a thread's vector starts, in a tile of `vectors` for each thread.
  Expr getVector(const Expr &vector, int64_t vectors) const {
    return (getWarp() * vectors + vector) * width + x;
  }
  Conditions isLeader() const {
    return {Condition::le(x, 0), Condition::le(getWarp(), 0)};
  }
  /// What `open` gives, which one lane of each warp runs where `exists` holds.
  Values share(Conditions exists, function_ref<Values()> open);
  /// Replaces each of a thread's `terms`, which come in runs of `lanes`, by the
  /// state before it. Gives the state after the tile.
  Values scanTile(MutableArrayRef<Values> terms, int64_t lanes, Values before);

private:
  struct Prefix {
    Values before, total;
  };

  Expr getWarp() const { return warps > 1 ? y : 0; }
  Values shuffle(gpu::ShuffleMode mode, const Values &state,
                 const Expr &offset);
  Values select(const Expr &id, int64_t least, const Values &then,
                const Values &otherwise);
  Prefix scanWarp(Values own);
  Prefix scanWarps(const Values &own, const Values &start);

  ScanWriter &writer;
  NestBuilder &b;
  int64_t width, warps;
  Expr x, y;
  Values meeting;
};
} // namespace

Values Team::shuffle(gpu::ShuffleMode mode, const Values &state,
                     const Expr &offset) {
  return llvm::map_to_vector(
      state, [&](Value value) { return b.shuffle(mode, value, offset); });
}

/// `then` where `id` is at least `least`.
Values Team::select(const Expr &id, int64_t least, const Values &then,
                    const Values &otherwise) {
  Type word = b.getI32Type();
  Value holds =
      arith::CmpIOp::create(b, arith::CmpIPredicate::sge,
                            arith::IndexCastOp::create(b, word, b.index(id)),
                            arith::ConstantIntOp::create(b, word, least));
  Values chosen;
  for (auto [one, other] : llvm::zip_equal(then, otherwise))
    chosen.push_back(arith::SelectOp::create(b, holds, one, other));
  return chosen;
}

Values Team::share(Conditions exists, function_ref<Values()> open) {
  exists.push_back(Condition::le(x, 0));
  return shuffle(gpu::ShuffleMode::IDX, writer.guard(exists, open),
                 mod(y * width, kWarpSize));
}

Team::Prefix Team::scanWarp(Values own) {
  if (width == 1)
    return {writer.getIdentity(), own};
  for (int64_t distance = 1; distance < width; distance *= 2) {
    Values earlier = shuffle(gpu::ShuffleMode::UP, own, distance);
    own = select(x, distance, writer.merge(earlier, own), own);
  }
  Values previous = shuffle(gpu::ShuffleMode::UP, own, 1);
  Values before = select(x, 1, previous, writer.getIdentity());
  return {before, shuffle(gpu::ShuffleMode::IDX, own,
                          mod(y * width, kWarpSize) + width - 1)};
}

/// Both results take in `start`.
Team::Prefix Team::scanWarps(const Values &own, const Values &start) {
  if (warps == 1)
    return {start, writer.merge(start, own)};
  b.when(Condition::le(x, 0), [&] { writer.store(own, {meeting, {y}}); });
  Prefix prefix{start, start};
  for (int64_t warp : llvm::seq(warps)) {
    prefix.before = select(y, warp, prefix.total, prefix.before);
    prefix.total = writer.merge(prefix.total, writer.load({meeting, {warp}}));
  }
  return prefix;
}

Values Team::scanTile(MutableArrayRef<Values> terms, int64_t lanes,
                      Values before) {
  Values inWarp = writer.getIdentity();
  SmallVector<Values> starts;
  for (int64_t first = 0; first < std::ssize(terms); first += lanes) {
    Values inVector = writer.getIdentity();
    for (Values &term : terms.slice(first, lanes))
      term = std::exchange(inVector, writer.merge(inVector, term));
    Prefix prefix = scanWarp(inVector);
    starts.push_back(writer.merge(inWarp, prefix.before));
    inWarp = writer.merge(inWarp, prefix.total);
  }
  Prefix prefix = scanWarps(inWarp, before);
  for (auto [vector, start] : llvm::enumerate(starts)) {
    Values base = writer.merge(prefix.before, start);
    for (Values &term : terms.slice(vector * lanes, lanes))
      term = writer.merge(base, term);
  }
  return prefix.total;
}

namespace {
/// The kernels that sweep over the lines.
class TeamWriter {
public:
  TeamWriter(ScanWriter &writer, ScanOp op)
      : writer(writer), b(writer.b), scan(writer.scan), lanes(op.getLanes()),
        threads(*op.getThreads()), vectors(op.getVectors().value_or(1)),
        size(*op.getTeam()), tile(size * vectors * lanes) {
    if (op.getPart())
      partTiles = llvm::divideCeilSigned(int64_t(*op.getPart()), tile);
  }

  void write();

private:
  struct Place {
    ScanWriter::Line line;
    Condition isLine;
    Expr peel;
  };

  void sweep(ScanPass pass, const Expr &parts);
  void writeTile(ScanPass pass, Team &team, const Place &place,
                 const Expr &number, const ScanWriter::Slot &carry);

  ScanWriter &writer;
  NestBuilder &b;
  const Scan &scan;
  int64_t lanes, threads, vectors, size, tile;
  std::optional<int64_t> partTiles;
};
} // namespace

void TeamWriter::writeTile(ScanPass pass, Team &team, const Place &place,
                           const Expr &number, const ScanWriter::Slot &carry) {
  Exprs sizes{vectors, lanes};
  Values terms = writer.allocStates("terms", sizes);
  Values cache = pass == ScanPass::Totals ? Values() : writer.allocCache(sizes);
  auto forEachSlot = [&](function_ref<void(const Exprs &)> body) {
    b.loop("vector", vectors, LoopKind::Unroll, [&](const Expr &vector) {
      b.loop("lane", lanes, LoopKind::Vectorize,
             [&](const Expr &lane) { body({vector, lane}); });
    });
  };
  auto forEachStep = [&](function_ref<void(const Expr &, const Exprs &)> body) {
    forEachSlot([&](const Exprs &slot) {
      Expr step = number * tile + team.getVector(slot[0], vectors) * lanes +
                  slot[1] - place.peel;
      b.when({place.isLine, Condition::ge(step, 0),
              Condition::lt(step, scan.steps)},
             [&] { body(step, slot); });
    });
  };
  forEachSlot([&](const Exprs &slot) {
    writer.store(writer.getIdentity(), {terms, slot});
  });
  forEachStep([&](const Expr &step, const Exprs &slot) {
    writer.fetch(place.line, step, {terms, slot}, {cache, slot});
  });

  SmallVector<Values> states;
  for (int64_t slot : llvm::seq(vectors * lanes))
    states.push_back(writer.load({terms, {slot / lanes, slot % lanes}}));
  // A total needs no order, so one round of shuffles serves all vectors.
  int64_t run = pass == ScanPass::Totals ? vectors * lanes : lanes;
  writer.store(team.scanTile(states, run, writer.load(carry)), carry);
  if (pass == ScanPass::Totals)
    return;
  for (int64_t slot : llvm::seq(vectors * lanes))
    writer.store(states[slot], {terms, {slot / lanes, slot % lanes}});
  forEachStep([&](const Expr &step, const Exprs &slot) {
    writer.emit(place.line, step, writer.load({terms, slot}), {cache, slot});
  });
}

void TeamWriter::sweep(ScanPass pass, const Expr &parts) {
  int64_t width = std::min(size, kWarpSize), teams = threads / size;
  Expr lines = scan.rows * scan.columns;
  bool isWhole = pass == ScanPass::Whole;
  SmallVector<LaunchAxis> axes{{"lines",
                                isWhole ? LoopKind::BlockX : LoopKind::BlockY,
                                ceilDiv(lines, teams)},
                               {"x", LoopKind::ThreadX, width},
                               {"y", LoopKind::ThreadY, threads / width}};
  if (!isWhole)
    axes.push_back({"part", LoopKind::BlockX, parts});
  b.kernel(axes, [&](ArrayRef<Expr> ids) {
    Team team(writer, size, ids[1], ids[2]);
    Expr number = teams > 1 ? ids[0] * teams + ids[2] : ids[0];
    Expr part = isWhole ? 0 : ids[3];
    Exprs split = delinearize(number, {scan.rows, scan.columns});
    Place place{{split[0], split[1]}, Condition::lt(number, lines), 0};
    place.peel = writer.getPeel(place.line, 0, lanes, scan.descends);

    Values carried = writer.allocStates("carry", {});
    ScanWriter::Slot carry{carried, {}};
    writer.store(
        team.share({place.isLine},
                   [&] { return writer.open(pass, place.line, part); }),
        carry);
    Conditions leads = team.isLeader();
    leads.push_back(place.isLine);
    if (isWhole)
      b.when(leads, [&] { writer.writeSeeds(place.line); });
    // The teams of a block take as many turns as the one that is peeled most.
    bool isUniform = !place.peel.uses(*ids[2].asAtom());
    Expr tiles =
        ceilDiv(scan.steps + (isUniform ? place.peel : lanes - 1), tile);
    b.loop("tile", isWhole ? tiles : *partTiles, [&](const Expr &turn) {
      writeTile(pass, team, place, part * partTiles.value_or(0) + turn, carry);
    });
    if (pass == ScanPass::Totals)
      b.when(leads, [&] {
        writer.store(writer.load(carry), writer.getPartial(place.line, part));
      });
  });
}

void TeamWriter::write() {
  writer.writePasses(
      scan.steps + lanes - 1,
      partTiles ? std::optional(*partTiles * tile) : std::nullopt,
      [&](ScanPass pass, const Expr &parts) { sweep(pass, parts); },
      [&] { scanTotalsOnGpu(writer, threads); });
}

void sched::writeScanInTeams(ScanWriter &writer, ScanOp op) {
  TeamWriter(writer, op).write();
}

void sched::scanTotalsOnGpu(ScanWriter &writer, int64_t threads) {
  NestBuilder &b = writer.b;
  Expr parts = writer.getParts();
  if (std::optional<int64_t> known = parts.asConstant())
    threads = std::clamp<int64_t>(
        llvm::alignTo(*known / kTotalsInThread, kWarpSize), kWarpSize, threads);
  int64_t tile = threads * kTotalsInThread;
  LaunchAxis axes[] = {{"row", LoopKind::BlockY, writer.scan.rows},
                       {"column", LoopKind::BlockX, writer.scan.columns},
                       {"x", LoopKind::ThreadX, kWarpSize},
                       {"y", LoopKind::ThreadY, threads / kWarpSize}};
  b.kernel(axes, [&](ArrayRef<Expr> ids) {
    Team team(writer, threads, ids[2], ids[3]);
    ScanWriter::Line line{ids[0], ids[1]};
    Values carried = writer.allocStates("carry", {});
    ScanWriter::Slot carry{carried, {}};
    writer.store(
        team.share({}, [&] { return writer.open(ScanPass::Whole, line, 0); }),
        carry);
    b.when(team.isLeader(), [&] { writer.writeSeeds(line); });
    b.loop("tile", ceilDiv(parts, tile), [&](const Expr &number) {
      Expr first = number * tile + team.getVector(0, 1) * kTotalsInThread;
      SmallVector<Values> states;
      for (int64_t next : llvm::seq(kTotalsInThread))
        states.push_back(
            writer.guard(Condition::lt(first + next, parts - 1), [&] {
              return writer.load(writer.getPartial(line, first + next));
            }));
      writer.store(team.scanTile(states, kTotalsInThread, writer.load(carry)),
                   carry);
      for (int64_t next : llvm::seq(kTotalsInThread))
        b.when(Condition::lt(first + next, parts), [&] {
          writer.store(states[next], writer.getPartial(line, first + next));
        });
    });
  });
}
