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

  /// Stores the outputs of one query and column, from its state over all keys.
  void finish(const State &state, const Expr &row, const Expr &column);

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
  /// Tiles from `from` up to `to`. No key is hidden in one that lies in all the
  /// ranges that are `clear`.
  struct Sweep {
    Expr from, to;
    llvm::SmallVector<std::pair<Expr, Expr>, 0> clear = {};
  };

  TileWalk(NestBuilder &builder, llvm::StringRef name,
           const rolling::Attention &attention, ScoreTile tile,
           const Expr &batch, Expr firstRow, Team team);

  /// Calls `sweep` for the tiles that matter, in one of `parts` of the keys.
  void walk(const Expr &number, int64_t parts);
  virtual void sweep(const Sweep &tiles) = 0;
  /// Calls `visit` with the running maximum of each row that a member holds.
  virtual void forEachMaximum(llvm::function_ref<void(mlir::Value)> visit) = 0;

  /// Calls `body` in a branch for a whole tile that needs no test, and in one
  /// for any other.
  void partition(const Sweep &tiles, const Expr &number,
                 llvm::function_ref<void(bool isEdge)> body);
  /// A row or a key past the end stands for the last.
  Formulas atScore(const Expr &row, const Expr &key, mlir::Value product,
                   bool isEdge, const Expr &column = 0);
  /// Adds one score to the folds that read no result, at `place` of `states`.
  /// Gives its x, which is minus infinity for a key that the row does not have.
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

  /// Whether a value outside a row's segment may make its sum a NaN.
  bool mayMixOtherKeys() const;
  /// The state over the keys of that walk, which reads no others.
  State rollSerially(const Expr &row, const Expr &column);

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
  mlir::Value acrossWarp(mlir::Value value, llvm::StringRef combiner);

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
  Exprs getPoint(const Expr &row, const Expr &key,
                 const Expr &column = 0) const;
  int64_t getLanes(Operand operand) const;

  // Numbers of tiles and keys, as `i32`.
  mlir::Value asCount(const Expr &number);
  Expr readTile(mlir::Value number);
  Expr readEnd(mlir::Value number);
  State reduceInWarp(const Expr &begin, const Expr &end,
                     llvm::ArrayRef<llvm::StringRef> combiners,
                     const State &none,
                     llvm::function_ref<State(const Expr &)> getTerms);
  loop::Scope getCommonScope() const {
    return team.isOnGpu ? loop::Scope::Shared : loop::Scope::Local;
  }
  /// One member stores pairs of `ends`, which the team then reads as uniform.
  void publish(llvm::ArrayRef<mlir::Value> ends, mlir::Value ranges);

  // Masks.
  void survey(mlir::Value ranges);
  mlir::Value findSpecial(Operand operand, double limit, mlir::Value ranges);
  mlir::Value audit(mlir::Value ranges);

  // Segments.
  Sweep findPart(const Expr &part, int64_t parts);
  void readRows();
  State uniteSegments();
  State getSegment(const Expr &row);
  mlir::Value hasKey(const Expr &row, const Expr &key);
  mlir::Value multiplySerially(const Expr &row, const Expr &key);

  Sweep part;
  /// The first key of each row of the tile, and its end.
  mlir::Value segments;
  /// Tables with an element for each of those rows.
  llvm::MapVector<const Node *, mlir::Value> rowInputs;
};

/// The chain's variables for one query of one batch, and one column.
Exprs getPoint(const rolling::Attention &attention, const Expr &batch,
               const Expr &row, const Expr &column);
/// Stores the outputs of the point `at`, from its state over all keys.
void storeOutputs(Recurrence &recurrence, const rolling::Chain &chain,
                  const State &state, Formulas &at);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_TILEWALK_H
