//===- Partners.h - The source of each store --------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_PARTNERS_H
#define SELVAGE_LIB_VALIDATE_PARTNERS_H

#include "Iterations.h"

#include "selvage/Analysis/Reduction/Reduction.h"
#include "llvm/ADT/StringSet.h"

namespace selvage::validation {

/// A store of the source that a store of the target claims to stand for.
struct Partner {
  const Site *store;
  /// Its iteration, in the indices of the target's.
  Iteration at;
};

/// How an update of the source combines its terms.
struct Combination {
  /// Nothing for a body such as `x - sum`, which runs in one order only.
  std::optional<Reduction> reduction;
  unsigned position;

  static std::optional<Combination> of(const Site &update);
  /// At least one of these is null.
  const Combiner *getCombiner() const;
  const Selection *getSelection() const;
};

/// Claims, read off the stages' names and axes. None of them is trusted.
class Partners {
public:
  /// Marks the updates of both programs with their reductions.
  /// With `takesInits`, a stage `S.init` claims to be the init of `S`.
  Partners(Program &source, Program &target, bool takesInits);

  const Partner *find(const Site &store);
  /// The stage of the source that `site` was made from: `S` for `S.partial`.
  llvm::StringRef getFamily(const Site &site) const;
  /// Whether a stage of the target was made from this one.
  bool isKept(const Site &site) const {
    return kept.contains(site.getStageName());
  }

private:
  const Site *findStore(const Site &store);
  std::optional<Iteration> findIteration(const Site &from, const Site &store);

  Program &source, &target;
  bool takesInits;
  llvm::StringMap<llvm::SmallVector<const Site *, 2>> storesByName;
  llvm::DenseMap<mlir::Operation *, llvm::SmallVector<const Site *, 2>>
      storesByStage;
  llvm::StringSet<> kept;
  std::map<const Site *, std::optional<Partner>> partners;
};

/// The axes around `site` that reduce, or that do not.
llvm::SmallVector<mlir::Value> getAxes(const Site &site, bool reduce);
Exprs getValues(llvm::ArrayRef<mlir::Value> indices, const Iteration &at);

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_PARTNERS_H
