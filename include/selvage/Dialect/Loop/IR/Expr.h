//===- Expr.h - Index expressions -------------------------------*- C++ -*-===//
//
// An expression is a polynomial over atoms, kept in one normal form, so that
// `(i + 1) * n - n` and `n * i` are equal. It applies only the rules that hold
// for all integers; `Facts` applies those that depend on ranges.
//
// Upstream's AffineExpr has no min or max, and cannot name a buffer's size.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_DIALECT_LOOP_IR_EXPR_H
#define SELVAGE_DIALECT_LOOP_IR_EXPR_H

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/Value.h"
#include "llvm/ADT/SetVector.h"

#include <memory>
#include <optional>

namespace selvage {

class Expr;

/// A factor that the polynomial treats as one unknown: `i`, or `i mod 4`.
class Atom {
public:
  enum class Kind : uint8_t {
    Value,    ///< An SSA value of type index.
    Variable, ///< Number `getPosition()`: a view's coordinate, or an unknown.
    Dim,      ///< Size `getPosition()` of the memref `getValue()`.
    Stride,   ///< Its stride, in elements.
    Address,  ///< The address of its first element, in scalars.
    FloorDiv,
    Mod,
    Min,
    Max,
  };

  Atom(Kind kind, mlir::Value value, int64_t position = 0);
  Atom(Kind kind, const Expr &lhs, const Expr &rhs);

  Kind getKind() const;
  bool isLeaf() const { return getKind() < Kind::FloorDiv; }
  /// A leaf that is no size, stride or address of a buffer.
  bool isIndex() const { return getKind() < Kind::Dim; }
  mlir::Value getValue() const;
  int64_t getPosition() const;
  const Expr &getLhs() const;
  const Expr &getRhs() const;

  size_t getHash() const;
  bool operator==(const Atom &other) const;

private:
  struct Node;
  std::shared_ptr<const Node> node;
};

/// A coefficient times one or more atoms.
struct Term {
  int64_t coefficient;
  llvm::SmallVector<Atom, 2> factors;

  bool hasSameFactors(const Term &other) const;
};

class Expr {
public:
  Expr(int64_t constant = 0) : constant(constant) {}
  Expr(const Atom &atom) : terms{Term{1, {atom}}} {}
  Expr(const Term &term) { add(term); }

  /// The index `value`, seen through constants, `loop.index`, `memref.dim`,
  /// `affine.apply`, and the `arith` ops that have a form here.
  static Expr of(mlir::Value value);
  static Expr of(mlir::OpFoldResult value);
  static Expr of(mlir::AffineExpr expr, llvm::ArrayRef<Expr> dims,
                 llvm::ArrayRef<Expr> symbols = {});
  static Expr variable(int64_t number);

  /// Taken from the type or the defining op where they tell.
  static Expr dim(mlir::Value memref, int64_t position);
  static Expr stride(mlir::Value memref, int64_t position);
  static Expr address(mlir::Value memref);

  /// `kind` applied to two expressions, and folded.
  static Expr apply(Atom::Kind kind, const Expr &lhs, const Expr &rhs);

  llvm::ArrayRef<Term> getTerms() const { return terms; }
  int64_t getConstantTerm() const { return constant; }
  std::optional<int64_t> asConstant() const;
  std::optional<Atom> asAtom() const;

  /// Whether a coefficient wrapped, so that nothing may be proved from it.
  bool hasOverflowed() const { return overflowed; }

  /// Visits every atom at any depth, operands first.
  void walk(llvm::function_ref<void(const Atom &)> visit) const;
  bool contains(llvm::function_ref<bool(const Atom &)> matches) const;
  bool uses(const Atom &atom) const;
  bool uses(mlir::Value value) const;
  /// The indices and memrefs that it mentions.
  llvm::SetVector<mlir::Value> getValues() const;

  /// Rebuilds it from the leaves up. `rewrite` sees each atom after its
  /// operands were rewritten, and returns its replacement or nothing.
  Expr
  replace(llvm::function_ref<std::optional<Expr>(const Atom &)> rewrite) const;
  Expr replace(const Atom &atom, const Expr &replacement) const;
  Expr replace(mlir::Value index, const Expr &replacement) const;
  /// Replaces each factor of each term, and does not look inside it. What has
  /// overflowed stays as it is.
  Expr mapFactors(llvm::function_ref<Expr(const Atom &)> rewrite) const;
  bool usesIndex() const { return contains(std::mem_fn(&Atom::isIndex)); }

  /// Gives {q, r} with `*this == q * divisor + r`, where q takes the terms
  /// that `divisor` divides exactly: `8 * i + j` by 4 is {2 * i, j}.
  std::pair<Expr, Expr> splitMultiples(const Expr &divisor) const;
  /// Only that q, which is several times faster.
  Expr getMultiples(const Expr &divisor) const;

  /// Gives {a, b} with `*this == a * index + b`, if neither uses `index`.
  std::optional<std::pair<Expr, Expr>> asLinearIn(mlir::Value index) const;

  size_t getHash() const;
  bool operator==(const Expr &other) const;

  /// As in the IR, with each value named by `printValue`.
  void print(llvm::raw_ostream &os,
             llvm::function_ref<void(mlir::Value)> printValue) const;
  /// For messages: `i_outer * 32 + i_inner`.
  std::string str() const;

  friend Expr operator+(Expr lhs, const Expr &rhs);
  friend Expr operator*(const Expr &lhs, const Expr &rhs);

private:
  void add(const Term &term);

  /// In order of first appearance, which keeps the output reproducible.
  llvm::SmallVector<Term, 1> terms;
  int64_t constant = 0;
  bool overflowed = false;
};

Expr operator+(Expr lhs, const Expr &rhs);
Expr operator*(const Expr &lhs, const Expr &rhs);
inline Expr operator-(const Expr &expr) { return expr * -1; }
inline Expr operator-(const Expr &lhs, const Expr &rhs) { return lhs + -rhs; }

/// A divisor below 1 counts as 1.
Expr floorDiv(const Expr &lhs, const Expr &rhs);
Expr ceilDiv(const Expr &lhs, const Expr &rhs);
Expr mod(const Expr &lhs, const Expr &rhs);
Expr min(const Expr &lhs, const Expr &rhs);
Expr max(const Expr &lhs, const Expr &rhs);
Expr product(llvm::ArrayRef<Expr> factors);

/// The row-major position of `indices` in a box of `sizes`, and its inverse.
Expr linearize(llvm::ArrayRef<Expr> indices, llvm::ArrayRef<Expr> sizes);
llvm::SmallVector<Expr> delinearize(const Expr &position,
                                    llvm::ArrayRef<Expr> sizes);

/// Where the element at `indices` of a box of `sizes` lies in a box of as many
/// elements and `otherSizes`, both in row-major order. Dimensions are matched
/// group by group, so [i, j] of 6 x 5 is [i floordiv 3, i mod 3, j] of 2 x 3
/// x 5.
llvm::SmallVector<Expr> reshapeIndices(llvm::ArrayRef<Expr> indices,
                                       llvm::ArrayRef<Expr> sizes,
                                       llvm::ArrayRef<Expr> otherSizes);

/// Replaces each `Expr::variable(k)` by `values[k]`.
Expr evaluate(const Expr &expr, llvm::ArrayRef<Expr> values);
llvm::SmallVector<Expr> evaluate(llvm::ArrayRef<Expr> exprs,
                                 llvm::ArrayRef<Expr> values);

/// The divisions, minima and maxima in `expr`, at any depth.
int64_t countDivisions(const Expr &expr);

/// `expr >= 0`, or `expr == 0`.
struct Condition {
  Expr expr;
  bool isEquality = false;

  static Condition ge(const Expr &a, const Expr &b) { return {a - b}; }
  static Condition gt(const Expr &a, const Expr &b) { return {a - b - 1}; }
  static Condition le(const Expr &a, const Expr &b) { return ge(b, a); }
  static Condition lt(const Expr &a, const Expr &b) { return gt(b, a); }
  static Condition eq(const Expr &a, const Expr &b) { return {a - b, true}; }

  /// The same test on another expression.
  Condition with(const Expr &other) const { return {other, isEquality}; }
  /// One of these holds exactly when this does not.
  llvm::SmallVector<Condition, 2> negate() const;
  std::optional<bool> asConstant() const;

  bool operator==(const Condition &other) const = default;
  void print(llvm::raw_ostream &os,
             llvm::function_ref<void(mlir::Value)> printValue) const;
  std::string str() const;
};

/// The name that the IR gives a loop, an axis, a buffer or an argument.
std::string getDisplayName(mlir::Value value);

} // namespace selvage

#endif // SELVAGE_DIALECT_LOOP_IR_EXPR_H
