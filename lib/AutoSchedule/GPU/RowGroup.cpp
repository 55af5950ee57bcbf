//===- RowGroup.cpp - The stages that share a reduction's rows ------------===//
//
// The axes of two stages are matched through a buffer that both access. If the
// group has `max[i] = max x[i, j]`, with rows {i} and columns {j}, then
// `e[p, q] = exp(x[p, q] - max[p])` reads `max` at p. So p is its row axis and
// q its column axis, and it joins if their extents are those of i and j.
//
//===----------------------------------------------------------------------===//

#include "RowGroup.h"

#include "selvage/Analysis/Reduction/Reduction.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;

/// Each member adds a pass over the row to one kernel.
constexpr size_t kMaxMembers = 12;

static Expr getExtent(StageOp stage, size_t axis) {
  return stage.getAxes()[axis].extent;
}

static Expr getIndex(StageOp stage, size_t axis) {
  return stage.getAxes()[axis].binding;
}

static Positions getLongAxes(StageOp stage) {
  return llvm::filter_to_vector(
      llvm::seq(stage.getReduces().size()),
      [&](size_t axis) { return getExtent(stage, axis) != Expr(1); });
}

/// `index`, without the axes of extent 1.
static Expr dropUnits(Expr index, StageOp stage) {
  for (loop::ForOp loop : loop::getLoopsAround(stage))
    if (loop.getExtent() == Expr(1))
      index = index.replace(loop.getIndex(), 0);
  return index;
}

static bool usesAll(const Access &access, ArrayRef<size_t> axes) {
  llvm::SetVector<size_t> used = getAxesOf(access);
  return llvm::all_of(axes, [&](size_t axis) { return used.contains(axis); });
}

SmallVector<Access> Member::getStreams() const {
  return llvm::filter_to_vector(collectAccesses(stage), [&](const Access &it) {
    return !columns.empty() && usesAll(it, rows) && usesAll(it, columns);
  });
}

SmallVector<Access> Member::getBroadcasts() const {
  return llvm::filter_to_vector(collectAccesses(stage), [&](const Access &it) {
    return !columns.empty() && usesAll(it, columns) && !usesAll(it, rows);
  });
}

std::optional<size_t> Member::findRowRank(const Access &access) const {
  auto load = dyn_cast<loop::LoadOp>(access.op);
  Value memref =
      load ? load.getBuffer() : cast<loop::StoreOp>(access.op).getBuffer();
  Positions expected = rows;
  if (usesAll(access, columns))
    expected.append(columns);
  Facts facts = Facts::at(stage);
  size_t matched = 0, rank = 0;
  for (auto [index, size] :
       llvm::zip_equal(cast<loop::IndexedOp>(access.op).getContents().exprs,
                       loop::getSizes(memref))) {
    rank += matched < rows.size();
    if (size == Expr(1))
      continue;
    if (matched == expected.size() ||
        resolveAxes(index) != getIndex(stage, expected[matched]) ||
        !facts.proves(Condition::eq(size, getExtent(stage, expected[matched]))))
      return std::nullopt;
    ++matched;
  }
  return matched == expected.size() ? std::optional(rank) : std::nullopt;
}

/// Whether the rows may run at once, the columns in any order, and the launcher
/// knows how many there are.
static bool maySpread(const Member &member) {
  StageOp stage = member.stage;
  auto isFree = [&](size_t axis) { return isIndependent(stage, axis); };
  return llvm::none_of(stage.getAxes(),
                       [](const loop::Axis &axis) {
                         return dependsOnMemory(axis.extent);
                       }) &&
         llvm::all_of(member.rows, isFree) &&
         (member.reduces() ? succeeded(Reduction::recognize(stage))
                           : llvm::all_of(member.columns, isFree));
}

/// The long axes, from the largest stride of `access` to the smallest. Those
/// that it does not use come first.
static Positions getMemoryOrder(const Access &access) {
  StageOp stage = access.getStage();
  auto getRank = [&](size_t axis) {
    std::pair<int64_t, int64_t> rank{-1, 0};
    Value loopIndex = loop::getLoopsAround(stage)[axis].getIndex();
    for (auto [dim, index] : llvm::enumerate(access.indices)) {
      if (!index.uses(loopIndex))
        continue;
      auto line = index.asLinearIn(loopIndex);
      std::optional<int64_t> slope =
          line ? line->first.asConstant() : std::nullopt;
      rank = {dim, slope ? -std::abs(*slope) : INT64_MIN};
    }
    return rank;
  };
  Positions order = getLongAxes(stage);
  llvm::sort(order, [&](size_t a, size_t b) {
    return std::pair(getRank(a), a) < std::pair(getRank(b), b);
  });
  return order;
}

/// How many of the last axes in `order` reduce, and are contiguous in `access`.
static size_t countAdjacentAxes(const Access &access, ArrayRef<size_t> order) {
  StageOp stage = access.getStage();
  Facts facts = Facts::at(stage);
  std::optional<Expr> next;
  size_t count = 0;
  for (size_t axis : llvm::reverse(order)) {
    std::optional<Expr> stride = getStride(access, axis);
    if (!stage.getReduces()[axis] ||
        (count &&
         !(stride && next && facts.proves(Condition::eq(*stride, *next)))))
      break;
    if (stride)
      next = *stride * getExtent(stage, axis);
    ++count;
  }
  return count;
}

static int64_t getLanes(const Access &access) {
  return std::max<int64_t>(
      llvm::bit_floor<uint64_t>(kMaxAccessBytes /
                                loop::getPackedBytes(access.type)),
      1);
}

std::optional<RowGroup> RowGroup::of(StageOp stage) {
  SmallVector<Access> accesses = collectAccesses(stage);
  if (!stage.isReduction() || accesses.empty())
    return std::nullopt;
  const Access &input =
      *llvm::max_element(accesses, [](const Access &a, const Access &b) {
        return getAxesOf(a).size() < getAxesOf(b).size();
      });
  Positions order = getMemoryOrder(input);
  Member anchor{stage, {}, {}};
  for (size_t axis : order)
    (stage.getReduces()[axis] ? anchor.columns : anchor.rows).push_back(axis);
  if (anchor.columns.empty() || !maySpread(anchor))
    return std::nullopt;
  return RowGroup{{anchor}, countAdjacentAxes(input, order), getLanes(input)};
}

/// The axes by which `theirs` indexes the dimensions that `ours` indexes by
/// `axes`. Nothing unless each has one, of the same extent.
static std::optional<Positions>
matchAxes(const Access &ours, ArrayRef<size_t> axes, const Access &theirs) {
  StageOp known = ours.getStage(), other = theirs.getStage();
  Facts facts = Facts::at(other);
  Positions matches;
  for (size_t axis : axes) {
    for (auto [index, twin] : llvm::zip_equal(ours.indices, theirs.indices)) {
      Positions used = getAxesOf(dropUnits(twin, other), other);
      if (dropUnits(index, known) == getIndex(known, axis) &&
          used.size() == 1 && !llvm::is_contained(matches, used[0]) &&
          dropUnits(twin, other) == getIndex(other, used[0]) &&
          facts.proves(Condition::eq(getExtent(known, axis),
                                     getExtent(other, used[0])))) {
        matches.push_back(used[0]);
        break;
      }
    }
  }
  return matches.size() == axes.size() ? std::optional(matches) : std::nullopt;
}

/// `theirs`'s stage as a member, judged by one buffer that it shares.
static std::optional<Member>
matchMember(const Member &member, const Access &ours, const Access &theirs) {
  std::optional<Positions> rows = matchAxes(ours, member.rows, theirs);
  if (!rows)
    return std::nullopt;
  Member match{theirs.getStage(), *rows, getLongAxes(theirs.getStage())};
  llvm::erase_if(match.columns,
                 [&](size_t axis) { return llvm::is_contained(*rows, axis); });
  if (member.columns.empty() || !usesAll(ours, member.columns))
    return match;
  std::optional<Positions> columns = matchAxes(ours, member.columns, theirs);
  if (!columns || columns->size() != match.columns.size())
    return std::nullopt;
  match.columns = *columns;
  return match;
}

/// Whether `candidate` has the table of `anchor`, and traverses it in the same
/// order.
static bool fits(const Member &candidate, const RowGroup &group) {
  const Member &anchor = group.getAnchor();
  StageOp stage = candidate.stage;
  if (candidate.columns.empty())
    return !candidate.reduces() && maySpread(candidate);
  if (candidate.columns.size() != anchor.columns.size())
    return false;
  Facts facts = Facts::at(stage);
  for (auto [own, model] : llvm::zip_equal(candidate.columns, anchor.columns))
    if (stage.getReduces()[own] != candidate.reduces() ||
        !facts.proves(Condition::eq(getExtent(stage, own),
                                    getExtent(anchor.stage, model))))
      return false;
  const Positions &fast = group.adjacentAxes || anchor.rows.empty()
                              ? candidate.columns
                              : candidate.rows;
  return llvm::all_of(candidate.getStreams(),
                      [&](const Access &stream) {
                        return getMemoryOrder(stream).back() == fast.back();
                      }) &&
         maySpread(candidate);
}

/// `stage` as a member, if every buffer between it and `group` agrees on how.
static std::optional<Member> findPlace(StageOp stage, const RowGroup &group) {
  std::optional<Member> found;
  for (const Member &member : group.members) {
    for (const Access &ours : collectAccesses(member.stage)) {
      for (const Access &theirs : collectAccesses(stage)) {
        bool isOrdered = ours.isWrite || theirs.isWrite;
        // Two reductions of one input share the reading of it.
        bool isShared = stage.isReduction() && !member.columns.empty() &&
                        usesAll(ours, member.rows) &&
                        usesAll(ours, member.columns);
        if (ours.buffer != theirs.buffer || !(isOrdered || isShared))
          continue;
        std::optional<Member> match = matchMember(member, ours, theirs);
        if (isOrdered && (!match || (found && found->rows != match->rows)))
          return std::nullopt;
        if (match && (!found || isShared))
          found = match;
      }
    }
  }
  return found && fits(*found, group) ? found : std::nullopt;
}

/// Whether `later` must stay behind `earlier`.
static bool follows(StageOp later, StageOp earlier) {
  SmallVector<Access> before = collectAccesses(earlier);
  return llvm::any_of(collectAccesses(later), [&](const Access &second) {
    return llvm::any_of(before, [&](const Access &first) {
      return first.buffer == second.buffer && (first.isWrite || second.isWrite);
    });
  });
}

void RowGroup::grow(const StageGraph &graph) {
  ArrayRef<StageOp> all = graph.getStages();
  size_t start = llvm::find(all, members.front().stage) - all.begin();
  auto place = [&](StageOp stage) {
    return graph.isFree(stage) && members.size() < kMaxMembers
               ? findPlace(stage, *this)
               : std::nullopt;
  };

  // The group runs in the place of its first member. So a stage cannot join if
  // one that is left out must run between it and the members.
  Stages skipped;
  for (StageOp stage : llvm::reverse(all.take_front(start))) {
    bool isNeeded = llvm::any_of(
        skipped, [&](StageOp later) { return follows(later, stage); });
    std::optional<Member> member =
        isNeeded || stage.isReduction() ? std::nullopt : place(stage);
    if (member && !member->columns.empty())
      members.insert(members.begin(), *member);
    else
      skipped.push_back(stage);
  }
  Stages behind;
  for (StageOp stage : all.drop_front(start + 1)) {
    bool mustWait = llvm::any_of(
        behind, [&](StageOp earlier) { return follows(stage, earlier); });
    if (std::optional<Member> member = mustWait ? std::nullopt : place(stage))
      members.push_back(*member);
    else if (mustWait || llvm::any_of(members, [&](const Member &member) {
               return follows(stage, member.stage);
             }))
      behind.push_back(stage);
  }

  for (const Member &member : members)
    for (const Access &stream : member.getStreams())
      lanes = std::max(lanes, getLanes(stream));
}

const Member &RowGroup::getAnchor() const {
  return *llvm::find_if(members, std::mem_fn(&Member::reduces));
}

bool RowGroup::contains(StageOp stage) const {
  return llvm::any_of(members,
                      [&](const Member &it) { return it.stage == stage; });
}

bool RowGroup::isPrivate(const Member &member, const StageGraph &graph) const {
  return graph.isIntermediate(member.stage) &&
         llvm::all_of(graph.getConsumers(member.stage),
                      [&](StageOp consumer) { return contains(consumer); });
}

int64_t RowGroup::countPasses() const {
  return llvm::count_if(members,
                        [](const Member &it) { return !it.columns.empty(); });
}

static std::optional<int64_t> countIterations(StageOp stage,
                                              ArrayRef<size_t> axes) {
  Expr iterations = product(llvm::map_to_vector(
      axes, [&](size_t axis) { return getExtent(stage, axis); }));
  return iterations.hasOverflowed() ? std::nullopt : iterations.asConstant();
}

std::optional<int64_t> RowGroup::countRows() const {
  return countIterations(getAnchor().stage, getAnchor().rows);
}

std::optional<int64_t> RowGroup::countColumns() const {
  return countIterations(getAnchor().stage, getAnchor().columns);
}

std::optional<int64_t> RowGroup::countAdjacent() const {
  return countIterations(getAnchor().stage,
                         ArrayRef(getAnchor().columns).take_back(adjacentAxes));
}

bool RowGroup::isScratch(const Member &member, const StageGraph &graph) const {
  return !member.reduces() && !member.columns.empty() &&
         isPrivate(member, graph);
}

SmallVector<Reads> RowGroup::findInputs(const StageGraph &graph) const {
  llvm::SetVector<Value> scratch;
  llvm::MapVector<Value, Reads> inputs;
  for (const Member &member : members) {
    for (const Access &stream : member.getStreams()) {
      auto load = dyn_cast<loop::LoadOp>(stream.op);
      if (!load && isScratch(member, graph))
        scratch.insert(stream.buffer);
      if (!load || !load.getInput() || scratch.contains(stream.buffer) ||
          !member.findRowRank(stream))
        continue;
      Reads &reads = inputs[load.getBuffer()];
      if (reads.empty() || reads.back().getStage() != member.stage)
        reads.push_back(stream);
    }
  }
  return SmallVector<Reads>(llvm::make_second_range(inputs));
}

ExtentTest RowGroup::testRows(sched::SizeTest::Kind kind,
                              int64_t number) const {
  return {getAnchor().rows, kind, number};
}

ExtentTest RowGroup::testColumns(sched::SizeTest::Kind kind,
                                 int64_t number) const {
  return {getAnchor().columns, kind, number};
}

ExtentTest RowGroup::testAdjacent(sched::SizeTest::Kind kind,
                                  int64_t number) const {
  return {Positions(ArrayRef(getAnchor().columns).take_back(adjacentAxes)),
          kind, number};
}
