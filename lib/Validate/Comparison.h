//===- Comparison.h - Whether two programs give one value -------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_COMPARISON_H
#define SELVAGE_LIB_VALIDATE_COMPARISON_H

#include "Counting.h"
#include "Dataflow.h"
#include "Failure.h"
#include "Partners.h"
#include "Shuffles.h"

namespace selvage::validation {

/// A value in one run of one of the two programs.
struct Node {
  enum class Kind : uint8_t {
    Computed, ///< `value`
    Loaded,   ///< What `site` loads, but for the `skipped` updates
    Stored,   ///< What `site` stores
    Initial,  ///< What `site` would load if nothing had been stored
    Reduced,  ///< What `site` loads: `start`, combined with the `updates`
  };
  Kind kind;
  Dataflow *side;
  std::shared_ptr<const Iteration> at;
  mlir::Value value = {};
  const Site *site = nullptr;
  Skipped skipped = {};
  std::shared_ptr<const Node> start = {};
  llvm::SmallVector<Iterations, 0> updates = {};
  /// What holds of the loops of a store, and is assumed once it is unfolded.
  std::shared_ptr<const Guard> runs = {};

  /// Another value of the same iteration. A load is `Loaded`.
  Node with(mlir::Value other) const;
  static Node of(Dataflow &side, mlir::Value value, Iteration at);
  static Node ofLoad(Dataflow &side, const Site &load, Iteration at);
  mlir::Operation *getOp() const {
    return kind == Kind::Computed ? value.getDefiningOp() : nullptr;
  }
};

/// One case of a comparison.
struct Context {
  explicit Context(Facts facts) : facts(std::move(facts)) {}
  /// A part of `parent`.
  Context(Context &parent, const Guard &guard);

  Facts facts;
  Context *parent = nullptr;
  /// As in `Failure`.
  bool isExact = true;
  llvm::SmallVector<Guard, 0> absent;
  /// While the terms of a reduction are listed: what tells them apart, and what
  /// holds of them. Cases must then be exact, and not overlap.
  std::optional<Iterations> terms;
  /// Pairs that are known to be equal.
  llvm::DenseMap<std::pair<mlir::Value, mlir::Value>,
                 llvm::SmallVector<std::pair<std::shared_ptr<const Iteration>,
                                             std::shared_ptr<const Iteration>>,
                                   1>>
      equal;
  /// The data that the facts name.
  llvm::SmallVector<std::pair<Expr, Node>, 0> data;
};

class Comparison {
public:
  /// In a nest that overwrites its buffers in many places, the last store
  /// before a load is hard to name. It is easier to show that no access to them
  /// has changed places.
  enum class Method : uint8_t { LastStores, SameOrder };
  Comparison(Program &source, Program &target, Method method);

  /// Proves that the caller finds in `own` of the target what the source leaves
  /// in `theirs`.
  bool compareOutput(mlir::Value theirs, mlir::Value own);
  /// Proves each store equal to its partner, first to last, so that no proof
  /// has to recurse through a long function.
  void compareStores();

  /// Why the last comparison failed.
  std::optional<Failure> failure;

private:
  class Terms;
  using Next = llvm::function_ref<bool(const Node &, Context &)>;

  // Comparison.cpp
  bool same(const Node &theirs, const Node &own, Context &context);
  bool compare(const Node &theirs, const Node &own, Context &context);
  bool compareStored(const Node &theirs, const Node &own, Context &context);
  bool compareInitial(const Node &theirs, const Node &own, Context &context);
  bool compareOps(const Node &theirs, const Node &own, Context &context);
  bool compareRegions(mlir::Operation *lhs, mlir::Operation *rhs,
                      const Node &theirs, const Node &own, Context &context);
  void assumeSame(const Node &theirs, const Node &own, Context &context);
  /// Whether `store` stores what its partner does, in every run. Of an update,
  /// `asTerm` asks only whether it adds the same term.
  bool isFaithful(const Site &store, bool asTerm);
  Iteration toSource(const Partner &partner, const Iteration &at);
  const Site &blame(mlir::Value value);

  bool proves(const Guard &guard, Context &context);
  /// Notes a failure wherever `guard` holds. True if that is nowhere.
  bool fail(Context &context, const Guard &guard, Property property,
            const Site &site, const Sentence &what);
  bool giveUp(Context &context, Property property, const Site &site,
              const Sentence &what);

  // Unfolding.cpp
  static bool canUnfold(const Node &node);
  /// Calls `next` in each case of what `node` is, one step further back.
  bool unfold(const Node &node, Context &context, Next next);
  bool unfoldLoad(const Node &load, llvm::StringRef reduction, Context &context,
                  Next next);
  bool split(const Guard &guard, Context &context,
             llvm::function_ref<bool(bool, Context &)> next);
  bool isOpaque(const Node &node);
  llvm::StringRef findReduction(const Node &load);
  Expr apply(Dataflow &side, const Iteration &at, const Expr &expr);
  Expr apply(const Node &node, const Expr &expr) {
    return apply(*node.side, *node.at, expr);
  }
  void linkData(const Guard &guard, Context &context);

  // Terms.cpp
  bool compareReduced(const Node &theirs, const Node &own, Context &context);
  bool compareTerm(const Site &from, const Iteration &theirs,
                   const Site &update, const Iteration &own, Context &context);
  bool countOnce(const Iterations &owed, llvm::ArrayRef<Claim> claims,
                 Context &context);

  // Anchors.cpp
  struct Anchor;
  void findAnchors(const Node &node, llvm::StringRef family,
                   llvm::SmallVectorImpl<Anchor> &anchors, int &budget);
  /// The values of the unknowns of `owed` that `runs` seem to stand for.
  /// Where `isReal` fails, they seem to be padding.
  Exprs guessTerm(const Iterations &owed, const Iterations &runs, Guard &isReal,
                  Context &context);

  // Histories.cpp
  void findTangled();
  bool compareHistories(const Node &theirs, const Node &own, Context &context);
  bool compareWriters(mlir::Value theirs, mlir::Value own, const Site &load);
  bool runsOnce(const Site &from, mlir::Value own, const Site &load);
  bool keepsOrder(const Site &from, const Iteration &theirs, const Site &site,
                  const Iteration &own, Context &context);

  Dataflow source, target;
  Symbols &symbols;
  Partners partners;

  enum class Lemma : uint8_t { Underway, Assumed, Holds, Fails, FailsAgain };
  llvm::MapVector<std::pair<const void *, int>, Lemma> lemmas;
  bool prove(const void *subject, int kind, llvm::function_ref<bool()> attempt);

  /// An index that is data, in one iteration.
  struct Datum {
    mlir::Value value;
    Exprs loops;
    Expr name;
    Node node;
  };
  std::deque<Datum> data;
  std::map<const Site *, std::optional<ThreadMerge>> merges;
  /// The stores that are being compared. Meeting them again would never end.
  llvm::DenseSet<std::pair<const Site *, const Site *>> underway;
  /// The element of the output that is being compared.
  Sentence output;
  int64_t stepsLeft;
  int depth = 0;
  /// How many more levels of ops may have their operands swapped.
  int swaps = 0;
};

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_COMPARISON_H
