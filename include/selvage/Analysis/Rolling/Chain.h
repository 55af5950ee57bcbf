//===- Chain.h - Reductions that depend on each other -----------*- C++ -*-===//
//
// A chain is some stages that reduce along one axis, the key, where a later
// reduction reads the result of an earlier one. It is read as formulas over one
// set of variables, with no buffer between the stages. For a softmax:
//
//   fold 0    max over j of x[i, j]
//   fold 1    sum over j of exp(x[i, j] - result 0)
//   output    y[i, j] = exp(x[i, j] - result 0) / result 1
//
// Equal formulas are one node, however the stages spell or reshape them.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_ROLLING_CHAIN_H
#define SELVAGE_ANALYSIS_ROLLING_CHAIN_H

#include "selvage/Analysis/Index/Facts.h"
#include "selvage/Analysis/Reduction/Combiner.h"

#include <deque>

namespace selvage::rolling {

/// Bit k stands for `Expr::variable(k)`.
using Variables = uint64_t;
constexpr Variables bit(size_t variable) { return Variables{1} << variable; }
Variables getVariables(llvm::ArrayRef<Expr> exprs);

struct Node {
  enum class Kind : uint8_t {
    Outer,   ///< `value`, which no stage computes.
    Index,   ///< `indices[0]`.
    Load,    ///< The element `indices` of the input `value`.
    Op,      ///< `value`, of an op that reads `operands`.
    Product, ///< Of two floats. `value` is the op that multiplies them.
    Score,   ///< The chain's sum along its depth.
    Result,  ///< That of fold number `fold`.
  };

  template <typename... Ops>
  bool is() const {
    return kind == Kind::Op && llvm::isa<Ops...>(value.getDefiningOp());
  }
  /// Of a floating-point constant, or a conversion of one.
  std::optional<double> asConstant() const;
  /// What it is before any `extf`, and before any `truncf` too.
  const Node *skipExtensions() const;
  const Node *skipCasts() const;
  /// Whether its op may report a failure, as a gather does.
  bool mayFail() const;
  /// Visits it and each node below it once.
  void walk(llvm::function_ref<void(const Node *)> visit) const;

  Kind kind;
  mlir::Type type;
  mlir::Value value = nullptr;
  llvm::SmallVector<Expr, 0> indices = {};
  llvm::SmallVector<const Node *, 2> operands = {};
  size_t fold = 0;
  Variables variables = 0;
  bool usesScore = false, usesResult = false;
};

/// The values that `Node::operands` stand for: the operands of `op`, what its
/// regions capture, and for a load, the operands of its checks.
llvm::SmallVector<mlir::Value> getInputs(mlir::Operation *op);
/// The branches around a load that report a bad index, outermost first.
llvm::SmallVector<loop::IfOp> getChecks(mlir::Operation *op);

/// `exp(scale * (x - pivot))`, where `pivot` follows from the maximum of x.
struct Power {
  const Node *node, *x, *pivot;
  /// The fold that is that maximum.
  size_t maximum;
  double scale;
  /// The fold that tells whether the term's gate ever opens, if it has one.
  std::optional<size_t> gate;
  /// Whether a result may replace the whole term by zero, NaN or not.
  bool mayBeZeroed = false;
};

/// `x - center`, where `center` follows from the sum of x.
struct Deviation {
  const Node *x, *center;
};

/// One reduction along the key. Unless its term has a power or deviations, it
/// reads no result.
struct Fold {
  loop::StageOp stage;
  const Combiner *combiner;
  const Node *term;
  /// Null for the identity.
  const Node *init;
  const Node *result;
  std::optional<Power> power = std::nullopt;
  llvm::SmallVector<Deviation, 2> deviations = {};
};

/// `init + sum of lhs * rhs` along the depth, for each key.
struct Score {
  const Node *node, *init, *product;
};

/// The first key of a row, and the one after its last, where data chooses them.
using KeyRange = std::array<const Node *, 2>;

/// An element that something outside the chain sees.
struct Output {
  mlir::Value buffer;
  llvm::SmallVector<Expr> indices;
  const Node *value;
  /// It has one element for each point of these.
  Variables variables;
};

/// What a node is to the term of a sum that reads a result.
enum class Role : uint8_t {
  Free,         ///< It reads no result.
  Deferred,     ///< It is the same for every key, so it can leave the sum.
  Cast,         ///< Of its operand.
  Product,      ///< Of its operands.
  Quotient,     ///< By something free or deferred.
  Gate,         ///< A choice of zero, on a free condition.
  DeferredGate, ///< The same, on a deferred one.
  Power,        ///< An exponential.
  Unknown,
};

class Chain {
public:
  /// `stages` are in program order, and the last that reduces sets the
  /// variables. Fails with the reason, unless each fold can be rolled.
  static llvm::Expected<std::unique_ptr<Chain>>
  recognize(llvm::ArrayRef<loop::StageOp> stages);

  /// The variables before these two choose a row.
  size_t getKey() const { return extents.size() - 2; }
  size_t getDepth() const { return extents.size() - 1; }
  bool usesKey(const Node *node) const {
    return (node->variables & bit(getKey())) != 0;
  }
  Role getRole(const Node *node) const;
  /// The operand of a gate that is not its zero: 1 or 2.
  static size_t getOpenSide(const Node *gate);

  /// The one node that equals `node`.
  const Node *intern(Node node);
  /// Gives the new fold's result.
  const Node *addFold(Fold fold, mlir::Type type, Variables variables);

  llvm::SmallVector<Expr> extents;
  std::optional<Score> score;
  /// Every fold then takes only these keys.
  std::optional<KeyRange> segment;
  /// Each after those that it reads.
  llvm::SmallVector<Fold, 0> folds;
  llvm::SmallVector<Output, 0> outputs;

private:
  std::deque<Node> nodes;
};

/// Where `stage` ends in a reduction of a jagged segment, by an axis or by a
/// loop in its body: no segment ends later.
std::optional<Expr> findKeyLimit(loop::StageOp stage);

/// Gives `fold`, whose term reads a result, its power or its deviations. Fails
/// with the condition that it breaks.
llvm::Error deriveCorrection(Chain &chain, Fold &fold);

/// Skips products and quotients by constants, and multiplies `scale` by them.
const Node *skipScales(const Node *node, double &scale);

} // namespace selvage::rolling

#endif // SELVAGE_ANALYSIS_ROLLING_CHAIN_H
