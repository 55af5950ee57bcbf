//===- Ring.h - TMA, mbarriers and wgmma as PTX -----------------*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_LOOPTOGPU_RING_H
#define SELVAGE_LIB_CONVERSION_LOOPTOGPU_RING_H

#include "SharedMemory.h"
#include "selvage/Dialect/Loop/IR/RingLayout.h"

namespace selvage {

/// Emits the ops of one ring at a builder's place. Indices are `i32`.
class RingEmitter {
public:
  using Value = mlir::Value;

  /// Keeps each thread's place in the ring on the stack, in `frame`.
  RingEmitter(mlir::OpBuilder &builder, loop::MbarriersOp ring,
              int64_t producerThreads, mlir::Block *frame);

  SharedBuffer getMemory() const {
    return {layout.bytes, base, /*isRing=*/true};
  }
  bool holds(Value buffer) const { return layout.offsets.contains(buffer); }

  /// Initializes the mbarriers, for all threads. Gives the thread's warp group.
  Value emitStart();
  Value emitIsFirstThread();
  /// Moves registers from the producer to consumers that have too few, at the
  /// starts of their blocks. Gives the registers that the launch must then have
  /// for each thread, or 0.
  int64_t shareRegisters(mlir::Block *producer, mlir::Block *consumers);
  /// False for an op that takes indices or buffers, or is none of a ring's.
  bool emit(mlir::Operation *op);
  void emitCopy(loop::TensorCopyOp copy, Value map, mlir::ValueRange corner);
  /// `corners` holds the row and column of A, and then those of B.
  void emitProduct(loop::WgmmaOp product, mlir::ValueRange corners, Value sums);
  void emitWait(loop::WaitProductsOp wait, Value sums);
  /// Of the element of `tile` at the row-major `offset`.
  Value emitAddress(Value tile, Value offset);

private:
  /// A slot and the parity of its phase, each in a stack variable.
  struct Cursor {
    Value slot, parity;
  };

  Value constant(int64_t number);
  Value add(Value a, Value b);
  Value times(Value a, int64_t factor);
  Value load(Value variable);
  Cursor addCursor(int64_t slot, int64_t parity);
  void advance(const Cursor &cursor);
  Value emitMbarrier(Value slot, bool isFull);
  void emitPhaseWait(const Cursor &cursor, bool isFull);
  /// From the ring's start, before the swizzle.
  Value emitPlace(Value tile, Value row, Value column);
  Value emitDescriptor(const loop::GroupMatrix &matrix, Value row,
                       Value column);
  Value emitPtx(const llvm::Twine &text, llvm::StringRef constraints,
                mlir::ValueRange operands, mlir::Type result = {});
  /// `text` takes the sums at `places` as `$0` and on, and changes them. The
  /// descriptors are numbered from twice their count.
  void emitOnSums(const llvm::Twine &text, Value sums, mlir::Type type,
                  llvm::ArrayRef<int64_t> places, mlir::ValueRange descriptors);

  mlir::OpBuilder &builder;
  loop::MbarriersOp ring;
  mlir::Location loc;
  int64_t depth, producerThreads, consumerThreads;
  loop::RingLayout layout;
  /// The ring's start as a pointer, and as a 32-bit address.
  Value base, start;
  /// The current round, and the one whose release the producer needs for it.
  Cursor round, released;
};

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_LOOPTOGPU_RING_H
