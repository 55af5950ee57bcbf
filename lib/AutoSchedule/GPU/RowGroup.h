//===- RowGroup.h - The stages that share a reduction's rows ----*- C++ -*-===//
//
// A reduction sees its input as a table: one row for each output, whose columns
// are the iterations of the reduction. Its group is the stages that work on the
// same table, and need nothing from another row. A softmax is one group:
//
//   max[i] = max x[i, j]              reduces each row
//   e[i, j] = exp(x[i, j] - max[i])   maps each element
//   sum[i] = sum e[i, j]
//   scale[i] = 1 / sum[i]             maps each row, and has no columns
//   y[i, j] = e[i, j] * scale[i]
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_GPU_ROWGROUP_H
#define SELVAGE_LIB_AUTOSCHEDULE_GPU_ROWGROUP_H

#include "../Choice.h"
#include "../StageGraph.h"

namespace selvage::autoschedule {

/// A buffer that members read alike, and the first such load of each.
using Reads = llvm::SmallVector<Access>;

struct Member {
  loop::StageOp stage;
  /// Its axes, in the same order for all members. Those of extent 1 are in
  /// neither list.
  Positions rows;
  Positions columns;

  bool reduces() const { return loop::StageOp(stage).isReduction(); }
  /// Its accesses that touch another element at each point of the table.
  llvm::SmallVector<Access> getStreams() const;
  /// Its loads that are the same in each row, as those of a weight are.
  llvm::SmallVector<Access> getBroadcasts() const;
  /// If `access` covers its memref in row-major order, how many of the
  /// memref's dimensions hold the rows.
  std::optional<size_t> findRowRank(const Access &access) const;
};

struct RowGroup {
  /// Nothing unless `stage` is a reduction whose iterations may take any order.
  static std::optional<RowGroup> of(loop::StageOp stage);
  /// Takes in the free producers, siblings and consumers that fit.
  void grow(const StageGraph &graph);

  /// The reduction that it was made of.
  const Member &getAnchor() const;
  bool contains(loop::StageOp stage) const;
  /// Whether only members see what `member` writes.
  bool isPrivate(const Member &member, const StageGraph &graph) const;
  /// Whether `member` fills a table that only the group reads.
  bool isScratch(const Member &member, const StageGraph &graph) const;
  /// The streams that cover their memref, by memref. Scratch is left out.
  llvm::SmallVector<Reads> findInputs(const StageGraph &graph) const;
  /// How many members run over the columns.
  int64_t countPasses() const;

  /// These give nothing for a run-time size.
  std::optional<int64_t> countRows() const;
  std::optional<int64_t> countColumns() const;
  /// The columns that are contiguous in memory.
  std::optional<int64_t> countAdjacent() const;

  /// Tests on those three, by the anchor's axes.
  ExtentTest testRows(sched::SizeTest::Kind kind, int64_t number) const;
  ExtentTest testColumns(sched::SizeTest::Kind kind, int64_t number) const;
  ExtentTest testAdjacent(sched::SizeTest::Kind kind, int64_t number) const;

  /// In program order.
  llvm::SmallVector<Member> members;
  /// How many of the last column axes run through adjacent elements of the main
  /// input. With none, adjacent elements belong to different rows.
  size_t adjacentAxes = 0;
  /// How many elements of the narrowest stream fill the widest access.
  int64_t lanes = 1;
};

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_GPU_ROWGROUP_H
