//===- ChainReader.h - Reading stages as a chain ----------------*- C++ -*-===//

#ifndef SELVAGE_LIB_ANALYSIS_ROLLING_CHAINREADER_H
#define SELVAGE_LIB_ANALYSIS_ROLLING_CHAINREADER_H

#include "Inversion.h"

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Reduction/Segment.h"
#include "selvage/Analysis/Rolling/Chain.h"

namespace selvage::rolling {

/// A stage at one point.
struct Visit {
  loop::StageOp stage;
  llvm::SmallVector<Expr> point;
  /// The variables that reach each output of the stage once, if any do.
  std::optional<Variables> covering;
  llvm::DenseMap<mlir::Value, const Node *> nodes;
  /// By the store that gives it.
  llvm::DenseMap<mlir::Operation *, const Node *> stored;
};

/// Each method that gives a pointer gives null on failure, and sets `reason`.
class ChainReader {
public:
  using Exprs = llvm::SmallVector<Expr>;

  /// `groups[k]` splits axis k of `last` into two variables, unless it is 1.
  ChainReader(llvm::ArrayRef<loop::StageOp> stages, loop::StageOp last,
              llvm::ArrayRef<int64_t> groups);

  bool read();
  /// The numbers of rows that share the elements that are read along the key.
  llvm::SmallVector<int64_t> findGroups() const;

  std::unique_ptr<Chain> chain = std::make_unique<Chain>();
  std::string reason;

private:
  std::nullptr_t fail(loop::StageOp stage, const llvm::Twine &why) {
    if (reason.empty())
      reason = ("stage '" + stage.getStageName() + "' " + why).str();
    return nullptr;
  }

  // The points of stages.
  Exprs getExtents(loop::StageOp stage) const;
  Exprs getReducedExtents(loop::StageOp stage) const;
  Exprs getIndices(const Access &access, llvm::ArrayRef<Expr> point) const;
  void findStores(loop::StageOp stage, mlir::Block &block);
  Visit *visit(loop::StageOp stage, const PartialPoint &known);
  Visit *visitForwards(loop::StageOp stage);
  bool readOutputs();

  // Their values.
  const Node *readStored(Visit &visit, mlir::Value buffer);
  const Node *readReduction(Visit &visit, loop::StoreOp store);
  std::optional<Fold> readUpdate(Visit &visit, loop::StoreOp store,
                                 mlir::Value updated);
  const Node *addReduction(Fold fold, mlir::Type type, Variables own);
  const Node *readValue(Visit &visit, mlir::Value value);
  const Node *readOp(Visit &visit, mlir::Value value, Node::Kind kind);
  const Node *readLoad(Visit &visit, loop::LoadOp load);

  // Jagged keys.
  /// `expr`, as `user` sees it, in the chain's variables. Nothing if it needs
  /// data.
  std::optional<Expr> resolve(const Visit &visit, Expr expr,
                              mlir::Operation *user) const;
  bool readSegment(Visit &visit, mlir::Value first, mlir::Value last);
  const Node *readCell(Visit &visit, mlir::Value cell, mlir::Operation *reader);
  const Node *readLoop(Visit &visit, loop::ForOp loop, loop::StoreOp store);
  bool readKeysOfLast(Visit &visit);
  bool checkOtherKeys();

  llvm::ArrayRef<loop::StageOp> stages;
  loop::StageOp last;
  PartialPoint lastPoint;
  /// Without the ranges of the variables, and with them.
  Facts outside, inside;
  llvm::MapVector<mlir::Value, loop::StoreOp> stores;
  std::deque<Visit> visits;
  /// The chain's segment, before it is checked against any buffer.
  KeyRange unchecked{};
};

/// `expr` of the loops of `stage`, with `Expr::variable(k)` for loop k.
Expr inAxes(Expr expr, loop::StageOp stage);
llvm::SmallVector<Expr> getPattern(const Access &access);
/// Whether `buffer` is one scalar that the body of a stage allocates.
bool isCell(mlir::Value buffer);

} // namespace selvage::rolling

#endif // SELVAGE_LIB_ANALYSIS_ROLLING_CHAINREADER_H
