//===- RowKernel.cpp - Primitives for threads that share a row ------------===//
//
// Each row is peeled to an aligned address, and its 16-byte vectors are dealt
// out to the threads in turn. With 8 lanes and 4 threads, a row of 70 halves
// that starts 3 past a boundary is:
//
//   thread     0      1      2       3       0       1      ...  1
//   columns    0..4   5..12  13..20  21..28  29..36  37..44 ...  69
//
//===----------------------------------------------------------------------===//

#include "RowKernel.h"

#include "ReductionKernels.h"

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::LoopKind;
using loop::Scope;

namespace {
/// An operand whose address a loop is peeled to.
struct PeelTarget {
  Value stage;
  std::optional<Access> operand;
};

class RowEmitter {
public:
  RowEmitter(const RowConfig &config, ArrayRef<Reads> reread,
             RowGroupWriter &nests)
      : config(config), reread(reread), nests(nests), writer(nests.getWriter()),
        group(nests.getGroup()), threads(config.threads), lanes(group.lanes) {}

  void writeInRegisters();
  void writeInShared();
  void writeStreamed();
  void writeInParts();

private:
  void mergeParts(ArrayRef<Nest> merges);
  Nests cacheInputs(Scope scope);
  void spreadRows(ArrayRef<Nest> all, int64_t threadsPerRow);
  PeelTarget findPeelTarget(ArrayRef<Nest> all);
  Handles peel(Value loop, ArrayRef<int64_t> factors, const PeelTarget &target);

  const RowConfig &config;
  ArrayRef<Reads> reread;
  RowGroupWriter &nests;
  ScheduleWriter &writer;
  const RowGroup &group;
  int64_t threads, lanes;
};
} // namespace

/// The vectors that a thread loads at once from each stream. A broadcast weight
/// counts twice, since a misaligned vector of it takes two loads.
static int64_t countBatch(const Member &member) {
  size_t vectors =
      member.getStreams().size() + 2 * member.getBroadcasts().size();
  return vectors <= 1 ? kLoadsInFlight : vectors <= 3 ? kLoadsInFlight / 2 : 1;
}

/// Picks the stream with the narrowest elements, which can be misaligned in the
/// most ways. A store wins over a load with another row pitch, since only a
/// load can be realigned in registers.
PeelTarget RowEmitter::findPeelTarget(ArrayRef<Nest> all) {
  Value stage;
  std::optional<Access> best;
  auto getPitches = [](const Access &access) {
    return llvm::map_to_vector(
        loop::getSizes(access.buffer),
        [](const Expr &size) { return size.asConstant(); });
  };
  auto isBetter = [&](const Access &access) {
    int64_t excess =
        loop::getPackedBytes(access.type) - loop::getPackedBytes(best->type);
    return excess < 0 || (excess == 0 && access.isWrite &&
                          getPitches(access) != getPitches(*best));
  };
  for (const Nest &nest : all) {
    if (!nest.member || nest.member->columns.empty())
      continue;
    for (const Access &access : nest.member->getStreams()) {
      auto load = dyn_cast<loop::LoadOp>(access.op);
      std::optional<Expr> stride =
          getStride(access, nest.member->columns.back());
      bool isUnit = stride && (!stride->asConstant() || *stride == Expr(1));
      if (!isUnit || (load && !load.getInput()) || (best && !isBetter(access)))
        continue;
      best = access;
      stage = nest.stage;
    }
  }
  return {stage, best};
}

Handles RowEmitter::peel(Value loop, ArrayRef<int64_t> factors,
                         const PeelTarget &target) {
  return config.peels && target.operand
             ? writer.splitAligned(loop, factors, target.stage, *target.operand)
             : writer.split(loop, factors);
}

/// Rows of up to a warp share a block.
void RowEmitter::spreadRows(ArrayRef<Nest> all, int64_t threadsPerRow) {
  Value rows = nests.mergeRows(all);
  if (threadsPerRow <= kWarpSize && group.countRows() != 1) {
    Handles parts = writer.split(rows, kBlockThreads / 2 / threadsPerRow);
    writer.bind(parts[1], LoopKind::ThreadY);
    rows = parts[0];
  }
  writer.bind(rows, LoopKind::BlockX);
}

Nests RowEmitter::cacheInputs(Scope scope) {
  return llvm::map_to_vector(
      reread, [&](const Reads &reads) { return nests.cache(reads, scope); });
}

void RowEmitter::writeInRegisters() {
  Nests all = cacheInputs(Scope::Local);
  all.append(nests.open());
  spreadRows(all, threads);
  PeelTarget target = findPeelTarget(all);
  for (const Nest &nest : all) {
    if (!nest.adjacent)
      continue;
    Handles loops = peel(nest.adjacent, {threads, lanes}, target);
    writer.unroll(loops[0]);
    spreadVectors(writer, loops);
  }
}

void RowEmitter::writeInShared() {
  Nests all = cacheInputs(Scope::Shared);
  all.append(nests.openWithoutScratch());
  spreadRows(all, threads);
  PeelTarget target = findPeelTarget(all);
  for (const Nest &nest : all) {
    if (!nest.member)
      spreadBatches(
          writer, peel(nest.adjacent, {config.batch, threads, lanes}, target));
    else if (nest.adjacent)
      spreadVectors(writer, peel(nest.adjacent, {threads, lanes}, target));
  }
}

void RowEmitter::writeStreamed() {
  Nests all = nests.openWithoutScratch();
  spreadRows(all, threads * config.sliceThreads);
  for (const Nest &nest : all) {
    if (!nest.adjacent)
      continue;
    spreadBatches(writer, peel(nest.adjacent,
                               {countBatch(*nest.member), threads, lanes},
                               findPeelTarget(nest)));
    if (config.sliceThreads > 1)
      writer.bind(writer.split(nest.slices, config.sliceThreads)[1],
                  LoopKind::ThreadY);
  }
}

void RowEmitter::mergeParts(ArrayRef<Nest> merges) {
  // The parts of a single row are adjacent, and many.
  bool isSingle = group.countRows() == 1;
  int64_t merging = isSingle ? kMaxThreads : kBlockThreads;
  writer.bind(nests.mergeRows(merges), LoopKind::BlockX);
  for (const Nest &nest : merges)
    if (nest.slices)
      spreadVectors(writer,
                    writer.split(nest.slices, {merging, kLoadsInFlight}));
}

void RowEmitter::writeInParts() {
  auto tile = [&](const Nest &nest) -> RowGroupWriter::Blocks {
    int64_t batch = countBatch(*nest.member);
    Handles loops =
        peel(nest.adjacent,
             {config.partVectors / (batch * threads), batch, threads, lanes},
             findPeelTarget(nest));
    spreadBatches(writer, loops);
    if (!nest.slices)
      return {nest.rows, loops[0]};
    Handles slices = writer.split(
        nest.slices, {config.sliceIterations, config.sliceThreads});
    writer.reorder({loops[0], slices[1], slices[2]});
    writer.bind(slices[2], LoopKind::ThreadY);
    return {nest.rows, writer.fuse({slices[0], loops[0]})};
  };
  nests.writeInParts(tile, [&](ArrayRef<Nest> all) { mergeParts(all); });
}

std::string RowConfig::str() const {
  constexpr const char *kStrategies[] = {
      "rows staged in shared memory", "row in registers",
      "row in shared memory", "streamed", "row split over blocks"};
  return llvm::formatv("{0}, {1} threads",
                       kStrategies[static_cast<size_t>(strategy)],
                       threads * sliceThreads);
}

void autoschedule::emitRows(const RowConfig &config, ArrayRef<Reads> reread,
                            RowGroupWriter &nests) {
  RowEmitter emitter(config, reread, nests);
  switch (config.strategy) {
  case RowConfig::Strategy::Staged:
    return emitStaged(nests, config.tileRows, config.threads, config.batch);
  case RowConfig::Strategy::InRegisters:
    return emitter.writeInRegisters();
  case RowConfig::Strategy::InShared:
    return emitter.writeInShared();
  case RowConfig::Strategy::Streamed:
    return emitter.writeStreamed();
  case RowConfig::Strategy::Split:
    return emitter.writeInParts();
  }
}
