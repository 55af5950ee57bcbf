//===- Scan.h - Recognizing a scan ------------------------------*- C++ -*-===//
//
// A scan is a stage that carries values from each *step* to the next, updates
// them by known combiners, and stores what it has on the way. Its other axes
// tell apart its *lines*, which are independent. A value is carried in a cell,
// or in the element that the step before has stored:
//
//   s[i] += x[i, j]; y[i, j] = s[i]            y[i, j + 1] = y[i, j] + x[i, j]
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_SCAN_SCAN_H
#define SELVAGE_ANALYSIS_SCAN_SCAN_H

#include "selvage/Analysis/Reduction/Updates.h"

namespace selvage {

/// What a stage carries, and how it updates that.
struct Recurrence {
  static constexpr llvm::StringLiteral kCarriesNothing = "it carries no value";

  /// Where the values before the first step come from.
  enum class Start : uint8_t {
    Loaded,
    /// As in `j > 0 ? y[j - 1] + x : x`.
    Identity,
    /// The first iteration differs in some other way. It is peeled, and the
    /// steps are those after it.
    Peeled,
  };
  /// The side that each branch takes, which may be null.
  using Sides = llvm::DenseMap<mlir::Operation *, mlir::Block *>;

  /// On failure, `reason` says why `stage` is no scan.
  static std::optional<Recurrence> recognize(loop::StageOp stage,
                                             llvm::StringRef &reason);

  /// The position among `states` of the one that `buffer` holds.
  std::optional<size_t> findState(mlir::Value buffer) const;
  /// Whether all steps of a line store to one element of `buffer`.
  bool isCell(mlir::Value buffer) const { return cells.contains(buffer); }
  /// `inLoops`, an expression of an `Access`, with the axes at `point`.
  Expr evaluateAt(const Expr &inLoops, llvm::ArrayRef<Expr> point) const;
  /// The element that an access of the stage touches at `point`.
  llvm::SmallVector<Expr> getElement(mlir::Operation *access,
                                     llvm::ArrayRef<Expr> point) const;

  loop::StageOp stage;
  /// The axes that the steps run over, outermost first.
  llvm::SmallVector<size_t> stepAxes;
  /// The carried values, as all steps but the first load and store them.
  llvm::SmallVector<Accumulator> states;
  Updates updates;
  Start start = Start::Loaded;
  /// The branches that need no test in any step, and in a peeled first one.
  Sides sides, firstSides;
  llvm::DenseSet<mlir::Value> cells;
  /// The buffers that every step stores to.
  llvm::DenseSet<mlir::Value> filled;
  /// For each load of an element that the same step has stored, that value.
  llvm::DenseMap<mlir::Operation *, mlir::Value> forwarded;
  /// The values that are computed from carried ones.
  llvm::DenseSet<mlir::Value> derived;
};

/// The elements of an access each of whose indices is fixed, or runs up or down
/// with an axis of its own.
struct ElementBox {
  struct Side {
    Expr lower, extent;
    std::optional<size_t> axis;
    bool descends = false;
  };

  static std::optional<ElementBox> of(const Access &access);

  /// The point of its stage at which the access touches `element`.
  llvm::SmallVector<Expr> findPoint(llvm::ArrayRef<Expr> element) const;
  llvm::SmallVector<Condition> contains(llvm::ArrayRef<Expr> element) const;

  llvm::SmallVector<Side, 0> sides;
  /// Of its stage.
  size_t axes = 0;
  /// Whether each point of its stage has an element of its own.
  bool isOneToOne = false;
};

/// A recurrence, with the stages around it that need no pass of their own.
struct Scan : Recurrence {
  using Filter = llvm::function_ref<bool(loop::StageOp)>;

  /// A store of an earlier stage to elements that the scan starts from, or
  /// overwrites: `s[i] = 0`, or a copy that is then scanned in place.
  struct Seed {
    loop::StoreOp store;
    mlir::Value buffer;
    ElementBox box;
    bool givesStart = false, givesSteps = false;
  };
  /// A later map of the scan's results, element by element.
  struct Epilogue {
    loop::StageOp stage;
    /// Its axes, in terms of the scan's loops.
    llvm::SmallVector<Expr> point;
  };

  /// Only neighbours that pass `mayJoin` become a part of it.
  static std::optional<Scan> recognize(loop::StageOp stage, Filter mayJoin,
                                       llvm::StringRef &reason);

  /// In program order.
  llvm::SmallVector<loop::StageOp> getStages() const;
  /// Whether anything but the scan's own stages may read `buffer`.
  bool isKept(mlir::Value buffer) const;
  /// The axes of the stage. A line is a row and a column.
  llvm::SmallVector<Expr> getPoint(const Expr &row, const Expr &step,
                                   const Expr &column) const;

  /// In program order.
  llvm::SmallVector<Seed, 0> seeds;
  std::optional<Epilogue> epilogue;

  /// Where steps do not lie along memory, the axis that does.
  std::optional<size_t> columnAxis;
  /// All axes that are left.
  llvm::SmallVector<size_t> rowAxes;
  llvm::SmallVector<Expr> extents;
  Expr rows, steps, columns = 1;
  /// The iterations of a line, with a peeled one. That is step -1.
  Expr length;

  /// Of the accesses that lie along memory, the address of the one with the
  /// narrowest elements, in terms of the loops. Vectors are aligned to it.
  std::optional<Expr> address;
  int64_t elementBytes = 4;
  /// Whether that address falls from step to step.
  bool descends = false;
  /// Whether rows, steps and columns are one run for each of those accesses.
  bool isDense = false;

private:
  void findSeeds(Filter mayJoin);
  void findEpilogue(Filter mayJoin);
  void findLayout();
};

} // namespace selvage

#endif // SELVAGE_ANALYSIS_SCAN_SCAN_H
