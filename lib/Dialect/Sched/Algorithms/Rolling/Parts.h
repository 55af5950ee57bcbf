//===- Parts.h - Keys that several blocks share -----------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_PARTS_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_PARTS_H

#include "Kernels.h"

namespace selvage::sched {

/// The state of each part of the keys, in the workspace. Only the mix has one
/// for each column.
class Parts {
public:
  Parts(NestBuilder &builder, llvm::StringRef name,
        const rolling::Attention &attention, int64_t count);

  /// `place` is the batch, the row, the part and the column.
  void store(const State &state, llvm::ArrayRef<Expr> place);
  /// Writes the kernel that merges them, and stores the outputs.
  void merge();

private:
  State load(llvm::ArrayRef<Expr> place);
  llvm::ArrayRef<Expr> select(size_t position,
                              llvm::ArrayRef<Expr> place) const {
    return place.drop_back(position == attention.mix ? 0 : 1);
  }

  NestBuilder &b;
  std::string name;
  const rolling::Attention &attention;
  Recurrence recurrence;
  int64_t count;
  llvm::SmallVector<mlir::Value> buffers;
};

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_PARTS_H
