//===- RowGroupWriter.cpp - Primitives for a group of stages --------------===//

#include "RowGroupWriter.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::LoopKind;

Nest RowGroupWriter::cache(const Reads &reads, loop::Scope scope) {
  Handles readers = llvm::map_to_vector(reads, [&](const Access &read) {
    return writer.getStage(read.getStage());
  });
  auto load = cast<loop::LoadOp>(reads.front().op);
  return openCopy(writer.cacheRead(readers.front(),
                                   load.getInputAttr().getInt(), scope,
                                   ArrayRef(readers).drop_front()),
                  reads.front());
}

Value RowGroupWriter::fuseRows(Value stage, ArrayRef<Value> loops) {
  if (loops.empty())
    return writer.create<sched::AddUnitLoopOp>(writer.getLoopTypes(1).front(),
                                               stage);
  return writer.fuse(loops);
}

Nest RowGroupWriter::openCopy(Value copy, const Access &access) {
  const Member &member = *llvm::find_if(group.members, [&](const Member &it) {
    return it.stage == access.getStage();
  });
  size_t rowRank = member.findRowRank(access).value_or(0);
  Handles loops = writer.getLoops(
      copy, cast<loop::IndexedOp>(access.op).getContents().exprs.size());
  Nest nest;
  nest.stage = copy;
  nest.rows = fuseRows(copy, ArrayRef(loops).take_front(rowRank));
  if (rowRank < loops.size())
    nest.adjacent = writer.fuse(ArrayRef(loops).drop_front(rowRank));
  return nest;
}

/// The axes of extent 1, which go in front of the rows unless they reduce.
static Positions getUnitAxes(const Member &member, bool reducing) {
  ArrayRef<bool> reduces = loop::StageOp(member.stage).getReduces();
  return llvm::filter_to_vector(llvm::seq(reduces.size()), [&](size_t axis) {
    return reduces[axis] == reducing &&
           !llvm::is_contained(member.rows, axis) &&
           !llvm::is_contained(member.columns, axis);
  });
}

Nest RowGroupWriter::open(const Member &member) {
  Nest nest;
  nest.member = &member;
  nest.stage = writer.getStage(member.stage);
  Handles loops = writer.getLoops(
      nest.stage, loop::StageOp(member.stage).getReduces().size());
  Positions order = getUnitAxes(member, /*reducing=*/false);
  order.append(member.rows);
  size_t rowCount = order.size();
  order.append(getUnitAxes(member, /*reducing=*/true));
  order.append(member.columns);
  loops = pick(loops, order);
  if (!llvm::is_sorted(order))
    writer.reorder(loops);

  nest.rows = fuseRows(nest.stage, ArrayRef(loops).take_front(rowCount));
  if (member.columns.empty())
    return nest;
  ArrayRef<Value> columns = ArrayRef(loops).take_back(member.columns.size());
  if (group.adjacentAxes < columns.size())
    nest.slices = writer.fuse(columns.drop_back(group.adjacentAxes));
  if (group.adjacentAxes > 0)
    nest.adjacent = writer.fuse(columns.take_back(group.adjacentAxes));
  return nest;
}

Nests RowGroupWriter::open() {
  return llvm::map_to_vector(group.members,
                             [&](const Member &it) { return open(it); });
}

Nests RowGroupWriter::openWithoutScratch() {
  for (const Member &member : group.members)
    if (group.isScratch(member, graph))
      writer.computeInline(writer.getStage(member.stage));
  Nests nests;
  for (const Member &member : group.members)
    if (!group.isScratch(member, graph))
      nests.push_back(open(member));
  return nests;
}

Value RowGroupWriter::merge(ArrayRef<Value> loops) {
  if (loops.size() == 1)
    return loops.front();
  return writer.create<sched::MergeOp>(loops.front().getType(), loops);
}

Value RowGroupWriter::mergeRows(ArrayRef<Nest> nests) {
  return merge(llvm::map_to_vector(nests, std::mem_fn(&Nest::rows)));
}

/// After `rfactor`, a reduction has a loop for each axis that does not reduce,
/// and then one over the parts.
Nest RowGroupWriter::openMerge(const Nest &reduction) {
  Positions order = getUnitAxes(*reduction.member, /*reducing=*/false);
  order.append(reduction.member->rows);
  Positions sorted = order;
  llvm::sort(sorted);
  Handles loops = writer.getLoops(reduction.stage, order.size() + 1);
  Handles rows = llvm::map_to_vector(order, [&](size_t axis) {
    return loops[llvm::find(sorted, axis) - sorted.begin()];
  });
  if (order != sorted)
    writer.reorder(rows);
  return {reduction.member, reduction.stage, fuseRows(reduction.stage, rows),
          loops.back(), nullptr};
}

/// How many of `nests` can make their pass together: reductions that do not
/// read one another's results, or any one nest.
static size_t countSiblings(ArrayRef<Nest> nests, const StageGraph &graph) {
  Stages waiting;
  size_t count = 0;
  for (const Nest &nest : nests) {
    if (!nest.member->reduces() ||
        llvm::is_contained(waiting, nest.member->stage))
      break;
    size_t next = waiting.size();
    waiting.append(graph.getConsumers(nest.member->stage));
    for (; next < waiting.size(); ++next)
      for (loop::StageOp later : graph.getConsumers(waiting[next]))
        if (!llvm::is_contained(waiting, later))
          waiting.push_back(later);
    ++count;
  }
  return std::max<size_t>(count, 1);
}

void RowGroupWriter::writeInParts(function_ref<Blocks(const Nest &)> tile,
                                  function_ref<void(ArrayRef<Nest>)> finish) {
  Nests all = openWithoutScratch();
  ArrayRef<Nest> left = all;
  while (!left.empty()) {
    ArrayRef<Nest> pass = left.take_front(countSiblings(left, graph));
    Handles rows, parts;
    Nests merges;
    for (const Nest &nest : pass) {
      Blocks blocks = tile(nest);
      rows.push_back(blocks.rows);
      parts.push_back(blocks.parts);
      if (!nest.member->reduces())
        continue;
      if (!blocks.isFactored)
        writer.rfactor(blocks.parts);
      merges.push_back(openMerge(nest));
    }
    // Blocks with adjacent ids run together, so they take adjacent memory.
    bool partsAreAdjacent = group.adjacentAxes > 0;
    writer.bind(merge(rows),
                partsAreAdjacent ? LoopKind::BlockY : LoopKind::BlockX);
    writer.bind(merge(parts),
                partsAreAdjacent ? LoopKind::BlockX : LoopKind::BlockY);

    left = left.drop_front(pass.size());
    while (!left.empty() && left.front().member->columns.empty())
      merges.push_back(left.consume_front());
    if (!merges.empty())
      finish(merges);
  }
}
