//===- Group.h - A fusion group as a function of its own --------*- C++ -*-===//

#ifndef SELVAGE_GRAPH_GROUP_H
#define SELVAGE_GRAPH_GROUP_H

#include "selvage/Analysis/Index/Facts.h"
#include "selvage/Graph/Grouping.h"

namespace selvage::graph {

/// The message of a group's preconditions. Those of the whole function imply
/// them, so no call that passes those ever reports it.
constexpr llvm::StringLiteral kAssumed =
    "a fusion group was called with sizes that it was not compiled for";

/// What the whole function passes for one argument of a group.
struct Operand {
  /// A scalar argument, or a buffer behind no view. Null for an empty buffer
  /// that only carries a size.
  mlir::Value value;
  /// As the group sees the buffer, which may be a reshape of it.
  llvm::SmallVector<Expr> sizes;
};

struct Group {
  /// Holds the function and its schedule.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  llvm::SmallVector<Operand, 0> operands;
  /// It reads and writes only constants, so the compiler can run it.
  bool isConstant = false;

  mlir::func::FuncOp getFunction() const;
  sched::ScheduleOp getSchedule() const;
};

/// Copies the groups out of a function, which stays as it is. With
/// `findsConstants`, what a constant group writes is a constant for the later
/// ones. A function that is whole keeps its results, and takes its constants as
/// further arguments.
std::vector<Group> outlineGroups(mlir::func::FuncOp function,
                                 const Grouping &grouping, bool findsConstants);

/// Replaces the nests of `function` by the bodies of all its groups, which may
/// have been scheduled and lowered since.
void joinGroups(mlir::func::FuncOp function,
                llvm::MutableArrayRef<Group> groups);

/// What is left of `function` without its groups: its arguments, the tests that
/// the launcher makes and its results. For each of `sizes` it has one more
/// result, of that many bytes.
Group makeShell(mlir::func::FuncOp function, llvm::ArrayRef<Expr> sizes);

/// What is left to do for a group of one `PatchedCopy` where its target is its
/// base already: a stage over the bounds of each patch, with no schedule yet.
Group keepPatches(const Group &group);

/// A text that is equal for groups that differ only in names and locations.
std::string getFingerprint(mlir::ModuleOp module);

} // namespace selvage::graph

#endif // SELVAGE_GRAPH_GROUP_H
