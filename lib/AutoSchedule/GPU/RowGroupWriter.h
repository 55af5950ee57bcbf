//===- RowGroupWriter.h - Primitives for a group of stages ------*- C++ -*-===//
//
// Each member keeps loops of its own over the columns. Merging their loops over
// the rows puts them in one kernel.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_GPU_ROWGROUPWRITER_H
#define SELVAGE_LIB_AUTOSCHEDULE_GPU_ROWGROUPWRITER_H

#include "../Rules.h"
#include "RowGroup.h"

namespace selvage::autoschedule {

/// A stage in up to three loops, outermost first.
struct Nest {
  /// Null for a copy.
  const Member *member = nullptr;
  mlir::Value stage;
  mlir::Value rows;
  /// The columns that are not contiguous in memory, and those that are. Either
  /// may be null.
  mlir::Value slices;
  mlir::Value adjacent;
};
using Nests = llvm::SmallVector<Nest>;

class RowGroupWriter {
public:
  RowGroupWriter(const RowGroup &group, const StageGraph &graph,
                 ScheduleWriter &writer)
      : group(group), graph(graph), writer(writer) {}

  const RowGroup &getGroup() const { return group; }
  const StageGraph &getGraph() const { return graph; }
  ScheduleWriter &getWriter() const { return writer; }

  /// A copy of the whole memref in `scope`, which `reads` then read.
  Nest cache(const Reads &reads, loop::Scope scope);
  /// The loops of a stage that copies the memref of `access`.
  Nest openCopy(mlir::Value copy, const Access &access);

  /// The loops of every member.
  Nests open();
  /// The same, after the scratch is inlined: its readers compute it again.
  Nests openWithoutScratch();

  mlir::Value merge(llvm::ArrayRef<mlir::Value> loops);
  mlir::Value mergeRows(llvm::ArrayRef<Nest> nests);

  /// Loops that count blocks: those over the rows, and over the columns.
  struct Blocks {
    mlir::Value rows;
    mlir::Value parts;
    /// Whether `parts` has had its `rfactor`.
    bool isFactored = false;
  };
  /// Gives each pass over the table a kernel, in which blocks share a row.
  /// `tile` orders one nest, with its `Blocks` outermost. `finish` makes a
  /// kernel of the merges of partial results, whose parts are `slices`, and of
  /// the members without columns that follow them.
  void writeInParts(llvm::function_ref<Blocks(const Nest &)> tile,
                    llvm::function_ref<void(llvm::ArrayRef<Nest>)> finish);

private:
  mlir::Value fuseRows(mlir::Value stage, llvm::ArrayRef<mlir::Value> loops);
  Nest open(const Member &member);
  Nest openMerge(const Nest &reduction);

  const RowGroup &group;
  const StageGraph &graph;
  ScheduleWriter &writer;
};

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_GPU_ROWGROUPWRITER_H
