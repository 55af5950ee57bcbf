//===- Recurrence.h - The state that a chain rolls along its key *- C++ -*-===//
//
// Each fold keeps its result over the keys so far. When the maximum of a
// softmax moves from 1 to 3, its sum is multiplied by exp(1 - 3):
//
//   keys   maximum   sum
//   1      1         1
//   1, 3   3         1 * exp(-2) + 1
//
// Two such states merge in the same way, so threads and blocks may each take
// some keys. Floats are kept in f32 at least.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_RECURRENCE_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_RECURRENCE_H

#include "Formulas.h"

namespace selvage::sched {

/// One value for each fold. Sums of deviations add three each: the count of
/// their terms, and two means.
using State = llvm::SmallVector<mlir::Value>;

class Recurrence {
public:
  /// With `isCoarse`, exponentials may be approximated.
  Recurrence(NestBuilder &builder, const rolling::Chain &chain, bool isCoarse);

  llvm::ArrayRef<mlir::Type> getTypes() const { return types; }
  /// That of all floats in it.
  mlir::Type getRealType() const { return real; }

  /// Means are kept as distances from the values at the point `first` of their
  /// row, so that a large mean costs them no digits.
  void chooseOrigins(const Exprs &first);
  /// The state of no keys.
  State start();
  /// Adds the key of `at`.
  State step(State state, Formulas &at);
  State merge(const State &first, const State &second);
  /// Gives `at` the result of each fold.
  void finish(const State &state, Formulas &at);

  /// The parts of a step, for kernels that take many keys at once. `maximum`,
  /// `old` and `now` are states of the fold that `power` follows.
  mlir::Value combine(const rolling::Fold &fold, mlir::Value a,
                      mlir::Value other);
  mlir::Value getIdentity(const rolling::Fold &fold);
  mlir::Value getPivot(const rolling::Power &power, mlir::Value maximum);
  mlir::Value getCorrection(const rolling::Power &power, mlir::Value old,
                            mlir::Value now);
  /// `exp(scale * (x - pivot))`.
  mlir::Value raise(const rolling::Power &power, mlir::Value x,
                    mlir::Value pivot);
  /// `node`, a part of a fold's term, without its deferred factors. `raised`
  /// stands for its power.
  mlir::Value getTerm(const rolling::Power &power, const Node *node,
                      mlir::Value raised, Formulas &at);

private:
  /// The power times the factors that are `kept`: the free ones, or the
  /// deferred.
  mlir::Value getFactors(rolling::Role kept, const rolling::Power &power,
                         const Node *node, mlir::Value raised, Formulas &at);
  mlir::Value getSourcePivot(const rolling::Power &power, mlir::Value maximum);
  mlir::Value gate(const Node *node, mlir::Value condition, mlir::Value open);
  mlir::Value fromOrigin(const rolling::Deviation &deviation,
                         mlir::Value value);
  void mergeMoments(size_t fold, State &into, const State &other);
  mlir::Value hasKeys(Formulas &at);
  mlir::Value finishSum(const rolling::Fold &fold, const State &state,
                        Formulas &at);

  NestBuilder &b;
  const rolling::Chain &chain;
  bool isCoarse;
  mlir::Type real;
  llvm::SmallVector<mlir::Type> types;
  /// By fold, the position of its count in a state.
  llvm::DenseMap<size_t, size_t> moments;
  llvm::DenseMap<const Node *, mlir::Value> origins;
};

/// States in memory: one buffer for each of their values.
class States {
public:
  States(NestBuilder &builder, const llvm::Twine &name,
         llvm::ArrayRef<mlir::Type> types, llvm::ArrayRef<Expr> sizes,
         loop::Scope scope);

  State load(llvm::ArrayRef<Expr> indices) const;
  void store(const State &state, llvm::ArrayRef<Expr> indices) const;
  mlir::Value operator[](size_t position) const { return buffers[position]; }

private:
  NestBuilder &b;
  llvm::SmallVector<mlir::Value> buffers;
};

/// Merges the states of lanes whose numbers differ below `lanes`.
State mergeLanes(NestBuilder &b, Recurrence &recurrence, State state,
                 int64_t lanes);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_RECURRENCE_H
