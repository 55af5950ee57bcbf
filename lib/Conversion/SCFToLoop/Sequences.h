//===- Sequences.h - A loop over slices that data chooses -------*- C++ -*-===//
//
// Each iteration takes one sequence, and inserts its *rows* into a result. Its
// scalars become tensors with one element for each row. For the offsets 0, 2, 5
// and 6 rows:
//
//   owner    0  0  1  1  1  -1
//   offset   0  0  2  2  2   0
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_CONVERSION_SCFTOLOOP_SEQUENCES_H
#define SELVAGE_LIB_CONVERSION_SCFTOLOOP_SEQUENCES_H

#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace selvage::importing {

/// One dimension of a slice, which moves with the loop.
struct Window {
  unsigned dimension = 0;
  mlir::OpFoldResult offset, size;
  /// That of the buffer that it moves along.
  mlir::OpFoldResult extent = nullptr;

  bool operator==(const Window &other) const {
    return offset == other.offset && size == other.size;
  }
};

/// It writes before the loop.
class Sequences {
public:
  using Slice = mlir::OffsetSizeAndStrideOpInterface;

  explicit Sequences(mlir::LoopLikeOpInterface loop);

  /// False unless the loop only computes values, in windows that it reads from
  /// memory.
  bool recognize();

  bool isInside(mlir::Value value) const;
  bool varies(mlir::OpFoldResult value) const {
    return varying.contains(llvm::dyn_cast<mlir::Value>(value));
  }
  /// A size as the op that chose it gives it. Null if that is not known.
  mlir::OpFoldResult findSize(mlir::Value tensor, unsigned dimension);
  /// Nothing unless just one dimension moves, and by whole elements.
  std::optional<Window> findWindow(Slice slice) const;
  /// Null unless one insertion updates it.
  Slice findInsertion(mlir::BlockArgument carried);

  /// A value of the body, computed once. Null if it varies.
  mlir::OpFoldResult hoist(mlir::OpFoldResult value);
  /// Also checks each window. The three below need it.
  void findOwners();
  /// A scalar of the body, for each row. It is zero where no iteration inserts.
  mlir::Value getForRows(mlir::OpFoldResult scalar);
  mlir::Value getKeyEnds();
  /// `inserted` in the rows that have an owner, and `old` in the others.
  mlir::Value selectRows(mlir::Value inserted, mlir::Value old,
                         unsigned dimension);

  mlir::LoopLikeOpInterface loop;
  mlir::ImplicitLocOpBuilder b;
  /// The window that is inserted, and the one other that is sliced, if any.
  Window rows, keys;

private:
  using Compute =
      llvm::function_ref<mlir::Value(mlir::OpBuilder &, mlir::IRMapping &)>;

  bool findVarying();
  mlir::Value copy(mlir::OpBuilder &at, mlir::OpFoldResult value,
                   mlir::IRMapping &known);
  mlir::Value mapRows(mlir::Type type, Compute compute);

  mlir::Block &body;
  llvm::DenseSet<mlir::Value> varying;
  /// For each row, the iteration that inserts it last, or -1.
  mlir::Value owners, keyEnds;
  llvm::DenseMap<void *, mlir::Value> forRows;
  mlir::IRMapping hoisted;
};

} // namespace selvage::importing

#endif // SELVAGE_LIB_CONVERSION_SCFTOLOOP_SEQUENCES_H
