//===- StagedRows.cpp - Short rows, a thread for each ---------------------===//
//
// A row of 17 is too short to share, and threads that each read their own would
// not coalesce. So a block copies its rows as contiguous 16-byte vectors into
// shared memory, and its results leave the same way.
//
// For the row sums of 100,000 x 17 floats, each of 196 blocks stages 512 rows,
// which are 2176 vectors, and each of its 256 threads then sums two rows.
//
//===----------------------------------------------------------------------===//

#include "ReductionKernels.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::LoopKind;
using loop::Scope;

/// This allows an occupancy of five blocks on an SM of an H100.
constexpr int64_t kTileBytes = int64_t{44} * 1024;
constexpr int64_t kMaxTileRows = 4 * kBlockThreads;

namespace {
/// A stage that fills or empties a tile.
struct Copy {
  Nest nest;
  int64_t elementBytes;
  bool isFetch;
};

/// The store of output `number` of a member.
struct Output {
  Access store;
  int64_t number;
};
} // namespace

/// Tiles are fetched before any member runs, so none holds what a member
/// writes.
static SmallVector<Reads> findFetched(const RowGroup &group,
                                      const StageGraph &graph) {
  SmallVector<Reads> inputs = group.findInputs(graph);
  for (const Member &member : group.members)
    llvm::erase_if(inputs, [&](const Reads &reads) {
      return reads.front().getStage() != member.stage &&
             getWrittenBuffers(member.stage).contains(reads.front().buffer);
    });
  return inputs;
}

bool autoschedule::canStage(const RowGroup &group, const StageGraph &graph) {
  const Member &anchor = group.getAnchor();
  return group.adjacentAxes == anchor.columns.size() && !anchor.rows.empty() &&
         !findFetched(group, graph).empty();
}

/// What leaves the group, and is not read in it again.
static SmallVector<Output> findOutputs(const RowGroup &group,
                                       const StageGraph &graph) {
  SmallVector<Output> outputs;
  for (const Member &member : group.members) {
    if (llvm::any_of(graph.getConsumers(member.stage),
                     [&](loop::StageOp it) { return group.contains(it); }))
      continue;
    SmallVector<Access> accesses = collectAccesses(member.stage);
    for (auto [number, buffer] :
         llvm::enumerate(getWrittenBuffers(member.stage))) {
      const Access &store = *llvm::find_if(accesses, [&](const Access &it) {
        return it.isWrite && it.buffer == buffer;
      });
      if (member.findRowRank(store))
        outputs.push_back({store, static_cast<int64_t>(number)});
    }
  }
  return outputs;
}

/// Copies to shared memory of the vectors that every row reads.
static Handles cacheWeights(const RowGroupWriter &nests) {
  ScheduleWriter &writer = nests.getWriter();
  Handles copies;
  for (const Member &member : nests.getGroup().members) {
    for (const Access &weight : member.getBroadcasts()) {
      auto load = dyn_cast<loop::LoadOp>(weight.op);
      if (load && load.getInput() && load.getIndices().size() == 1 &&
          getAxesOf(weight).size() == 1 &&
          getStride(weight, member.columns.back()) == Expr(1))
        copies.push_back(writer.cacheRead(writer.getStage(member.stage),
                                          load.getInputAttr().getInt(),
                                          Scope::Shared));
    }
  }
  return copies;
}

static int64_t getBytes(const Access &access) {
  return loop::getPackedBytes(access.type);
}

int64_t autoschedule::chooseStagedRows(const RowGroup &group,
                                       const StageGraph &graph, int64_t length,
                                       int64_t blocksToFillGpu) {
  int64_t bytes = 0;
  for (const Reads &reads : findFetched(group, graph))
    bytes += getBytes(reads.front()) * length;
  for (const Output &output : findOutputs(group, graph))
    bytes += getBytes(output.store) *
             (output.store.getStage().isReduction() ? 1 : length);
  auto rows = static_cast<int64_t>(
      llvm::bit_floor<uint64_t>(kTileBytes / std::max<int64_t>(bytes, 1)));
  rows = std::clamp(rows, kWarpSize, kMaxTileRows);
  if (std::optional<int64_t> all = group.countRows())
    rows = std::min(rows, fitPowerOfTwo(*all / blocksToFillGpu, kBlockThreads,
                                        kMaxTileRows));
  return rows;
}

/// Copies the rows that `rows` runs over as contiguous vectors.
static void spreadCopy(ScheduleWriter &writer, const Copy &copy, Value rows,
                       int64_t threads, int64_t batch) {
  Value flat =
      copy.nest.adjacent ? writer.fuse({rows, copy.nest.adjacent}) : rows;
  int64_t lanes =
      fitPowerOfTwo(kMaxAccessBytes / copy.elementBytes, 1, kMaxAccessBytes);
  if (copy.isFetch)
    return spreadBatches(writer, writer.split(flat, {batch, threads, lanes}));
  spreadVectors(writer, writer.split(flat, {threads, lanes}));
}

void autoschedule::emitStaged(RowGroupWriter &nests, int64_t tileRows,
                              int64_t threads, int64_t batch) {
  ScheduleWriter &writer = nests.getWriter();
  const RowGroup &group = nests.getGroup();
  SmallVector<Reads> inputs = findFetched(group, nests.getGraph());
  SmallVector<Output> outputs = findOutputs(group, nests.getGraph());

  SmallVector<Copy> copies;
  for (const Reads &reads : inputs)
    copies.push_back({nests.cache(reads, Scope::Shared), getBytes(reads[0]),
                      /*isFetch=*/true});
  for (const Output &output : outputs) {
    Value copy = writer.cacheWrite(writer.getStage(output.store.getStage()),
                                   output.number, Scope::Shared);
    copies.push_back({nests.openCopy(copy, output.store),
                      getBytes(output.store), /*isFetch=*/false});
  }
  Handles weights = cacheWeights(nests);
  Nests members = nests.openWithoutScratch();

  Handles tiles, rows;
  auto cutIntoTiles = [&](Value loop) {
    Handles parts = writer.split(loop, tileRows);
    tiles.push_back(parts[0]);
    rows.push_back(parts[1]);
  };
  for (const Copy &copy : copies)
    cutIntoTiles(copy.nest.rows);
  cutIntoTiles(nests.mergeRows(members));
  Value tile = nests.merge(tiles);
  writer.bind(tile, LoopKind::BlockX);

  for (auto [copy, own] : llvm::zip(copies, rows))
    spreadCopy(writer, copy, own, threads, batch);
  for (Value weight : weights) {
    writer.computeAt(weight, tile);
    writer.bind(writer.split(writer.getLoops(weight, 1).front(), threads)[1],
                LoopKind::ThreadX);
  }
  Handles rowLoops = writer.split(rows.back(), threads);
  // A thread's rows share one loop of run-time length.
  if (members.size() == 1 && members.front().adjacent && !group.countAdjacent())
    writer.reorder({rowLoops[1], members.front().adjacent, rowLoops[0]});
  writer.unroll(rowLoops[0]);
  writer.bind(rowLoops[1], LoopKind::ThreadX);
  for (const Nest &nest : members)
    if (nest.adjacent && group.countAdjacent())
      writer.unroll(nest.adjacent);
}
