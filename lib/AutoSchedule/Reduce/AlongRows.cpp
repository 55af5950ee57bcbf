//===- AlongRows.cpp - Threads that share a row ---------------------------===//
//
// Each row is peeled to an aligned address, and its 16-byte words are dealt out
// to threads in turn. The longer the row, the more threads it gets: a part of a
// warp, a warp, a block, and several blocks where rows are few.
//
// A group that passes over a row several times reads it once, into registers if
// it fits there, and otherwise into shared memory.
//
//===----------------------------------------------------------------------===//

#include "Shapes.h"

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::kWarpSize;
using loop::LoopKind;
using loop::Scope;
using sched::SizeTest;

// Lengths are in words: `Group::lanes` columns.

/// Below this, the two ends of a peeled row are a tenth of it.
constexpr int64_t kShortWords = 10;
/// From this on, whole words are read coalesced with no tile.
constexpr int64_t kCoalescedWords = 4;
/// What a thread keeps of a row. As f32, halves then take 40 registers.
constexpr int64_t kKeptWords = 5;
/// Two such blocks fit a processor with up to 64 registers for each thread.
constexpr int64_t kMaxKeepingThreads = 512;
/// Six blocks fit a processor of an H100, and two.
constexpr int64_t kSmallSharedBytes = int64_t{36} * 1024;
constexpr int64_t kLargeSharedBytes = int64_t{112} * 1024;
/// What a block takes of a row that several share, and the least such row. A
/// chain then needs two launches for each reduction, so it waits for longer.
constexpr int64_t kPartWords = 4096;
constexpr int64_t kLongWords = 4 * kPartWords;
constexpr int64_t kLongChainWords = 8 * kLongWords;

namespace {
/// An operand whose address a loop is peeled to.
struct Lead {
  Value stage;
  std::optional<Access> operand;
};

class RowScheduler {
public:
  explicit RowScheduler(GroupWriter &nests);

  void write();

private:
  void writeShortOrLonger();
  void writeKnownLength(int64_t length);
  void writeAnyLength();
  void writeKeptUpTo(int64_t threads, function_ref<void()> longer);
  void writeSharedUpTo(int64_t bytes, int64_t threads,
                       function_ref<void()> longer);
  void writeLong();

  void writeInRegisters(int64_t threads);
  void writeInShared(int64_t threads);
  void writeStreamed(int64_t threads);
  void writeInParts();
  void mergeParts(ArrayRef<Nest> merges);

  Nests cacheInputs(Scope scope);
  void spreadRows(ArrayRef<Nest> all, int64_t threadsPerRow);
  Lead findLead(ArrayRef<Nest> all);
  Handles peel(Value loop, ArrayRef<int64_t> factors, const Lead &lead);
  int64_t countSliceThreads(int64_t threads) const;
  int64_t countRowThreads() const;
  int64_t getKeptBytes() const;

  GroupWriter &nests;
  ScheduleWriter &writer;
  const Group &group;
  int64_t lanes;
  bool hasSlices;
  /// The inputs that several members read.
  SmallVector<Reads> reread;
  bool keepsRow;
  int64_t blockThreads = kBlockThreads;
  bool peels = true;
};
} // namespace

/// The words that a thread takes at once from each stream. A weight may need
/// two loads for each.
static int64_t countBatch(const Member &member) {
  size_t words = member.getStreams().size() + 2 * member.getBroadcasts().size();
  return words <= 1 ? kLoadsInFlight : words <= 3 ? kLoadsInFlight / 2 : 1;
}

RowScheduler::RowScheduler(GroupWriter &nests)
    : nests(nests), writer(nests.getWriter()), group(nests.getGroup()),
      lanes(group.lanes),
      hasSlices(group.adjacentAxes < group.getAnchor().columns.size()),
      reread(nests.findInputs()) {
  // A scratch that is inlined has each of its readers read its inputs.
  llvm::erase_if(reread, [&](const Reads &reads) {
    return reads.size() == 1 &&
           llvm::none_of(group.members, [&](const Member &member) {
             return member.stage == reads.front().getStage() &&
                    nests.isScratch(member);
           });
  });
  keepsRow = !reread.empty() && group.getAnchor().columns.size() == 1;
  // A weight is shifted, which is slower in a row's first and last steps.
  for (const Member &member : group.members)
    if (!member.getBroadcasts().empty())
      blockThreads = kBlockThreads / 2;
}

/// The narrowest stream, which has the most phases. A store wins over a load
/// whose rows start elsewhere, since only a load can be shifted in registers.
Lead RowScheduler::findLead(ArrayRef<Nest> all) {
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

Handles RowScheduler::peel(Value loop, ArrayRef<int64_t> factors,
                           const Lead &lead) {
  return peels && lead.operand
             ? writer.splitAligned(loop, factors, lead.stage, *lead.operand)
             : writer.split(loop, factors);
}

/// Rows of up to a warp share a block.
void RowScheduler::spreadRows(ArrayRef<Nest> all, int64_t threadsPerRow) {
  Value rows = nests.mergeRows(all);
  if (threadsPerRow <= kWarpSize && group.countRows() != 1) {
    Handles parts = writer.split(rows, kBlockThreads / 2 / threadsPerRow);
    writer.bind(parts[1], LoopKind::ThreadY);
    rows = parts[0];
  }
  writer.bind(rows, LoopKind::BlockX);
}

Nests RowScheduler::cacheInputs(Scope scope) {
  return llvm::map_to_vector(
      reread, [&](const Reads &reads) { return nests.cache(reads, scope); });
}

void RowScheduler::writeInRegisters(int64_t threads) {
  Nests all = cacheInputs(Scope::Local);
  all.append(nests.open());
  spreadRows(all, threads);
  Lead lead = findLead(all);
  for (const Nest &nest : all) {
    if (!nest.adjacent)
      continue;
    Handles loops = peel(nest.adjacent, {threads, lanes}, lead);
    writer.unroll(loops[0]);
    spreadWords(writer, loops);
  }
}

void RowScheduler::writeInShared(int64_t threads) {
  Nests all = cacheInputs(Scope::Shared);
  all.append(nests.openWithoutScratch());
  spreadRows(all, threads);
  Lead lead = findLead(all);
  for (const Nest &nest : all) {
    if (!nest.member)
      spreadBatches(
          writer, peel(nest.adjacent, {kLoadsInFlight, threads, lanes}, lead));
    else if (nest.adjacent)
      spreadWords(writer, peel(nest.adjacent, {threads, lanes}, lead));
  }
}

int64_t RowScheduler::countSliceThreads(int64_t threads) const {
  return hasSlices ? std::max<int64_t>(kBlockThreads / threads, 1) : 1;
}

void RowScheduler::writeStreamed(int64_t threads) {
  Nests all = nests.openWithoutScratch();
  int64_t sliceThreads = countSliceThreads(threads);
  spreadRows(all, threads * sliceThreads);
  for (const Nest &nest : all) {
    if (!nest.adjacent)
      continue;
    spreadBatches(writer, peel(nest.adjacent,
                               {countBatch(*nest.member), threads, lanes},
                               findLead(nest)));
    if (sliceThreads > 1)
      writer.bind(writer.split(nest.slices, sliceThreads)[1],
                  LoopKind::ThreadY);
  }
}

/// As many as give each thread one batch of the adjacent columns.
int64_t RowScheduler::countRowThreads() const {
  std::optional<int64_t> length = group.countAdjacent();
  if (!length)
    return hasSlices ? kWarpSize : blockThreads;
  int64_t words = llvm::divideCeilSigned(*length, lanes);
  if (words <= 2 * kWarpSize * kLoadsInFlight)
    return fitPowerOfTwo(words / kLoadsInFlight, 2, kWarpSize);
  bool hasFewRows = group.countRows().value_or(kEnoughBlocks) < kEnoughBlocks;
  return fitPowerOfTwo(words / (2 * kLoadsInFlight), 1,
                       hasFewRows ? loop::kMaxThreads : blockThreads);
}

void RowScheduler::mergeParts(ArrayRef<Nest> merges) {
  // The parts of a single row are adjacent, and many.
  bool isSingle = group.countRows() == 1;
  int64_t threads = isSingle ? loop::kMaxThreads : kBlockThreads;
  writer.bind(nests.mergeRows(merges), LoopKind::BlockX);
  for (const Nest &nest : merges)
    if (nest.slices)
      spreadWords(writer, writer.split(nest.slices, {threads, kLoadsInFlight}));
}

void RowScheduler::writeInParts() {
  int64_t threads = std::min(countRowThreads(), kBlockThreads);
  int64_t sliceThreads = countSliceThreads(threads);
  int64_t partWords = kPartWords;
  if (auto rows = group.countRows(), columns = group.countColumns();
      rows && columns)
    partWords = fitPowerOfTwo(*rows * (*columns / lanes) / (4 * kEnoughBlocks),
                              kBlockThreads * kLoadsInFlight, kPartWords);
  int64_t words = std::min(
      partWords, llvm::divideCeilSigned(
                     group.countAdjacent().value_or(partWords * lanes), lanes));
  int64_t sliceSteps = std::max<int64_t>(partWords / (words * sliceThreads), 1);
  auto tile = [&](const Nest &nest) -> GroupWriter::Blocks {
    int64_t batch = countBatch(*nest.member);
    Handles loops = peel(nest.adjacent,
                         {partWords / (batch * threads), batch, threads, lanes},
                         findLead(nest));
    spreadBatches(writer, loops);
    if (!nest.slices)
      return {nest.rows, loops[0]};
    Handles slices = writer.split(nest.slices, {sliceSteps, sliceThreads});
    writer.reorder({loops[0], slices[1], slices[2]});
    writer.bind(slices[2], LoopKind::ThreadY);
    return {nest.rows, writer.fuse({slices[0], loops[0]})};
  };
  nests.writeInParts(tile, [&](ArrayRef<Nest> all) { mergeParts(all); });
}

void RowScheduler::writeLong() {
  auto writeWhole = [&] { writeStreamed(countRowThreads()); };
  // A chain in parts is several kernels, which are not worth compiling for the
  // chance that a run-time count of rows is small.
  auto writesRow = [&](const Member &it) {
    return !it.reduces() && !it.columns.empty() && !nests.isScratch(it);
  };
  bool isChain =
      !hasSlices && !reread.empty() && llvm::any_of(group.members, writesRow);
  if (isChain && !group.countRows())
    return writeWhole();
  writer.when(
      {nests.testRows(SizeTest::AtMost, kEnoughBlocks),
       nests.testColumns(SizeTest::AtLeast,
                         (isChain ? kLongChainWords : kLongWords) * lanes)},
      [&] { writeInParts(); }, writeWhole);
}

/// The bytes that the caches take for each column.
int64_t RowScheduler::getKeptBytes() const {
  int64_t bytes = 0;
  for (const Reads &reads : reread)
    bytes += loop::getPackedBytes(reads.front().type);
  return bytes;
}

void RowScheduler::writeKeptUpTo(int64_t threads, function_ref<void()> longer) {
  // Peeling may add all but one lane to a row.
  int64_t capacity = (threads * kKeptWords - 1) * lanes + 1;
  writer.when(
      nests.testAdjacent(SizeTest::AtMost, capacity),
      [&] { writeInRegisters(threads); }, longer);
}

void RowScheduler::writeSharedUpTo(int64_t bytes, int64_t threads,
                                   function_ref<void()> longer) {
  // The merges across warps need a little too.
  bytes = std::min(bytes, nests.getMaxSharedBytes() - 1024);
  writer.when(
      nests.testAdjacent(SizeTest::AtMost, bytes / getKeptBytes() - lanes),
      [&] { writeInShared(threads); }, longer);
}

void RowScheduler::writeKnownLength(int64_t length) {
  int64_t words = llvm::divideCeilSigned(length, lanes);
  // A few whole words need no peeling where the buffer is aligned.
  peels = length % lanes != 0 || words > kWarpSize;
  if (!keepsRow && !reread.empty() && length % lanes == 0 &&
      words > kBlockThreads) {
    // A phase cannot shift a row of several axes, nor can registers hold one.
    peels = false;
    return writeSharedUpTo(
        kLargeSharedBytes,
        fitPowerOfTwo(words / kLoadsInFlight, 1, kMaxKeepingThreads),
        [&] { writeLong(); });
  }
  if (!keepsRow)
    return writeLong();
  int64_t threads =
      fitPowerOfTwo(llvm::divideCeilSigned(words, kKeptWords), 2, 1 << 16);
  if (threads <= kMaxKeepingThreads)
    return writeInRegisters(threads);
  writeSharedUpTo(kLargeSharedBytes, kMaxKeepingThreads, [&] { writeLong(); });
}

void RowScheduler::writeAnyLength() {
  if (!keepsRow)
    return writer.when(
        nests.testColumns(SizeTest::AtMost,
                          2 * kWarpSize * kLoadsInFlight * lanes),
        [&] { writeStreamed(kWarpSize); }, [&] { writeLong(); });
  writeKeptUpTo(kWarpSize, [&] {
    writeKeptUpTo(4 * kWarpSize, [&] {
      writeSharedUpTo(kSmallSharedBytes, kBlockThreads, [&] {
        writeSharedUpTo(kLargeSharedBytes, kMaxKeepingThreads,
                        [&] { writeLong(); });
      });
    });
  });
}

void RowScheduler::writeShortOrLonger() {
  std::optional<int64_t> length = group.countAdjacent();
  auto writeLonger = [&] {
    length ? writeKnownLength(*length) : writeAnyLength();
  };
  if (!canStage(nests))
    return writeLonger();
  writer.when(
      {nests.testAdjacent(SizeTest::AtLeast, 1),
       nests.testAdjacent(SizeTest::AtMost, kShortWords * lanes)},
      [&] { writeStaged(nests, length.value_or(kShortWords * lanes)); },
      writeLonger);
}

void RowScheduler::write() {
  if (hasSlices)
    return writeLong();
  // Threads that each took such a row from a tile would meet in a few banks.
  constexpr int64_t kThreads = kWarpSize / kLoadsInFlight;
  auto writeWholeWords = [&] {
    if (std::optional<int64_t> length = group.countAdjacent())
      return writeKnownLength(*length);
    llvm::SaveAndRestore keep(peels, false);
    keepsRow ? writeInRegisters(kThreads) : writeStreamed(kThreads);
  };
  writer.when({nests.testAdjacent(SizeTest::MultipleOf, lanes),
               nests.testAdjacent(SizeTest::AtLeast, kCoalescedWords * lanes),
               nests.testAdjacent(SizeTest::AtMost, kWarpSize * lanes)},
              writeWholeWords, [&] { writeShortOrLonger(); });
}

void autoschedule::writeAlongRows(GroupWriter &writer) {
  RowScheduler(writer).write();
}
