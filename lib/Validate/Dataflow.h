//===- Dataflow.h - Which store a load sees ---------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_DATAFLOW_H
#define SELVAGE_LIB_VALIDATE_DATAFLOW_H

#include "Guess.h"
#include "Iterations.h"

namespace selvage::validation {

/// The reductions whose updates a search for stores passes over.
using Skipped = llvm::SmallVector<llvm::StringRef, 1>;

/// Stores that may be the last before a load, in terms of the load's indices.
struct Origin {
  /// With no site, nothing was stored.
  Iterations stores = {};
  /// One of them, which runs wherever its guard holds.
  Iterations example = {};
  /// The example's values of the unknowns.
  Exprs values = {};
  /// The origins that are later than all of these, where their example runs.
  llvm::SmallVector<unsigned> later = {};
  /// The loops in which the stores share the load's iteration.
  size_t depth = 0;
  /// Whether they run in an earlier iteration of the next loop.
  bool isCarried = false;
  /// Whether the example is the last of them, and runs if any does.
  mutable std::optional<bool> isLast = {};
  /// Whether the example runs if any of them does.
  bool isComplete = false;
};

struct Flow {
  /// The last store is among them.
  llvm::SmallVector<Origin, 0> origins;
  /// Whether two origins may both hold, in an unknown order.
  bool isAmbiguous = false;
  /// Whether a store's element or guard is data, so that origins are unknown.
  bool isOpaque = false;
};

class Dataflow {
public:
  explicit Dataflow(Program &program) : program(program) {}

  const Flow &find(const Site &load, const Skipped &skipped = {});
  /// Proves, once, what `Origin::isLast` says.
  bool isLast(const Site &load, const Origin &origin);
  /// The reduction of the last store before `load`, other than `skipped`.
  llvm::StringRef findReduction(const Site &load, const Skipped &skipped);
  /// The updates of `reduction` that follow `start` and precede `load`. For
  /// the load of an update, also those that are still to come.
  const std::optional<llvm::SmallVector<Iterations, 0>> &
  findUpdates(const Site &load, const Origin &start, const Skipped &skipped);
  /// An origin for all that precedes the last of `skipped`, if that comes after
  /// every other store.
  const Origin *findEarlier(const Site &load, const Skipped &skipped);

  /// Makes each update of a register that stands in for an element of memory
  /// an update of that element.
  void undoPromotions(bool withInits);

  Program &program;
  /// The buffers whose loads are opaque, and so compared by their histories.
  llvm::DenseSet<mlir::Value> tangled;

private:
  class Search;
  size_t getRestartDepth(const Site &update, const Skipped &skipped);
  struct Promotion;
  std::optional<Promotion> findPromotion(const Site &update);
  bool undoScalar(Site &update, const Promotion &promotion);
  bool undoTile(Site &update, const Promotion &promotion);

  /// The runs of a store that write any `element`, for the loads of other
  /// nests.
  struct Producer {
    Exprs element;
    Iterations runs;
    Solution solution;
  };
  const Producer &getProducer(const Site &store);

  std::map<const Site *, Producer> producers;
  std::map<std::pair<const Site *, Skipped>, Flow> flows;
  std::map<const Origin *, std::optional<llvm::SmallVector<Iterations, 0>>>
      updates;
  std::map<std::pair<const Site *, Skipped>, Origin> earlier;
};

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_DATAFLOW_H
