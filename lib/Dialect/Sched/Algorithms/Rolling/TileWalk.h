//===- TileWalk.h - One tile of queries, along its keys ---------*- C++ -*-===//
//
// What the kernels of the GPU and the CPU share: which tiles of keys are taken,
// and what one score adds to the folds. Each does its own products.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_TILEWALK_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_TILEWALK_H

#include "Kernels.h"

namespace selvage::sched {

class TileWalk {
public:
  virtual ~TileWalk() = default;

protected:
  /// Who works on the tile: the threads of a block, or one of the CPU.
  struct Team {
    Expr member;
    int64_t size;
    /// The adjacent elements that a member takes at once.
    int64_t vectorBytes;
    bool isOnGpu;
  };
  /// A matrix of queries, keys or values. Each of its lines is one of those.
  enum class Operand : uint8_t { Queries, Keys, Values };
  /// Tiles from `from` up to `to`. The mask hides no key of those that are
  /// `clear`.
  struct Sweep {
    Expr from, to;
    std::optional<std::pair<Expr, Expr>> clear;
  };

  TileWalk(NestBuilder &builder, llvm::StringRef name,
           const rolling::Attention &attention, ScoreTile tile,
           const Expr &batch, Expr firstRow, Team team);

  /// Calls `sweep` for the tiles from `begin` up to `end` that matter.
  void walk(const Expr &begin, const Expr &end);
  virtual void sweep(const Sweep &tiles) = 0;
  /// Calls `visit` with the running maximum of each row that a member holds.
  virtual void forEachMaximum(llvm::function_ref<void(mlir::Value)> visit) = 0;

  /// Calls `body` in a branch for a whole tile that needs no test, and in one
  /// for any other.
  void partition(const Sweep &tiles, const Expr &number,
                 llvm::function_ref<void(bool isEdge)> body);
  /// A row or a key past the end stands for the last.
  Formulas atScore(const Expr &row, const Expr &key, mlir::Value product,
                   bool isEdge);
  /// Adds one score to the folds that read no result, at `place` of `states`.
  /// Gives its x, which past the last key is minus infinity.
  mlir::Value addScore(const Expr &row, const Expr &key, mlir::Value product,
                       bool isEdge, const States &states,
                       llvm::ArrayRef<Expr> place);
  /// Adds its power to the other folds, but for the mix. Gives its weight
  /// there.
  mlir::Value addPower(const Expr &row, const Expr &key, mlir::Value product,
                       mlir::Value x, mlir::Value pivot, const States &states,
                       llvm::ArrayRef<Expr> place);
  /// Multiplies the sums at `place` by what a new maximum asks, and gives that.
  mlir::Value correct(mlir::Value oldMaximum, const States &states,
                      llvm::ArrayRef<Expr> place);

  const Node *getNode(Operand operand) const;
  int64_t getLineLength(Operand operand) const;
  Expr countLines(Operand operand) const;
  /// Whether its lines are adjacent in memory, and not a line's elements.
  bool isTransposed(Operand operand) const;
  /// Unless the caller knows that the line `isInside`, one past the end stands
  /// for the last.
  mlir::Value getElement(Operand operand, Expr line, const Expr &position,
                         bool isInside = false);
  /// The team's members call `body` in vectors, for each element of a tile.
  void
  forEachElement(Operand operand, int64_t lines, int64_t length,
                 llvm::function_ref<void(const Expr &line, const Expr &position,
                                         const Expr &lane)>
                     body);
  /// Copies lines from `first` on into `buffer`, and pads each with zeros.
  void fetch(Operand operand, const Expr &first, int64_t lines, int64_t length,
             mlir::Value buffer, bool byLines);
  void synchronize();

  NestBuilder &b;
  std::string name;
  const rolling::Attention &attention;
  const rolling::Chain &chain;
  Recurrence recurrence;
  mlir::Type real;
  ScoreTile tile;
  Expr batch, firstRow, rowCount, length;
  Team team;

private:
  Exprs getPoint(const Expr &row, const Expr &key) const;
  int64_t getLanes(Operand operand) const;
  void survey(const Expr &begin, const Expr &end, mlir::Value ranges);
  mlir::Value findSpecial(Operand operand, double limit, mlir::Value ranges);
  mlir::Value audit(mlir::Value ranges);
  Expr readTile(mlir::Value number);
  Expr readEnd(mlir::Value number);
  mlir::Value acrossWarp(mlir::Value value, llvm::StringRef combiner);
};

/// The chain's variables for one query of one batch, and one column.
Exprs getPoint(const rolling::Attention &attention, const Expr &batch,
               const Expr &row, const Expr &column);
/// Stores the outputs of that point, from its state over all keys.
void storeOutputs(NestBuilder &b, Recurrence &recurrence,
                  const rolling::Chain &chain, const State &state, Exprs point);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_TILEWALK_H
