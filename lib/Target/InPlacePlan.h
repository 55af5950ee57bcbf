//===- InPlacePlan.h - The arguments that results may replace ---*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_INPLACEPLAN_H
#define SELVAGE_LIB_TARGET_INPLACEPLAN_H

#include "selvage/Graph/Group.h"
#include "selvage/Target/Program.h"

namespace selvage {

/// What runs in place of a group, where one of its pairs is one buffer.
struct Variant {
  /// Without a module, nothing does.
  graph::Group group;
  /// Whether it has other stages than the original, which the rules schedule.
  bool needsRules = false;
  /// Each is a position among the plan's pairs, and those of its `AliasPair`s
  /// among the variant's.
  llvm::SmallVector<std::pair<size_t, llvm::SmallVector<size_t>>> pairs = {};
};

struct InPlacePlan {
  InPlacePlan() = default;
  /// For groups that are yet to be compiled.
  InPlacePlan(mlir::func::FuncOp function, llvm::ArrayRef<graph::Group> groups,
              bool isWhole);

  /// Takes the verdicts from one part of the code of `variant`.
  void settle(const Variant &variant, const GroupCode &code);
  /// The pairs that select `variant`, once all is settled.
  llvm::SmallVector<const Program::InPlacePair *>
  getSafePairs(const Variant &variant) const;

  /// Each argument and result of one type and shape.
  std::vector<Program::InPlacePair> pairs;
  llvm::MapVector<const graph::Group *, Variant> variants;
};

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_INPLACEPLAN_H
