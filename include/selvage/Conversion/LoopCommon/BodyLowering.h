//===- BodyLowering.h - Loop IR as scf, arith and pointers ------*- C++ -*-===//
//
// Builds new code beside the old and leaves the old as it is, so that `Facts`
// can read it throughout. Each target adds its memory and its parallelism.
//
// Buffers become pointers, not memrefs. A memref has no way to read an `i1` as
// a byte, indexes only in 64 bits, and costs a kernel five parameters.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_CONVERSION_LOOPCOMMON_BODYLOWERING_H
#define SELVAGE_CONVERSION_LOOPCOMMON_BODYLOWERING_H

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Conversion/LoopCommon/ExprEmitter.h"
#include "selvage/Conversion/LoopCommon/FunctionLayout.h"

#include <tuple>

namespace selvage {

/// A value of the old code, or one of a buffer's sizes or strides.
using Leaf = std::tuple<mlir::Value, Atom::Kind, int64_t>;
inline Leaf leafOf(mlir::Value value) { return {value, Atom::Kind::Value, 0}; }

class BodyLowering : public LeafSource {
public:
  BodyLowering(mlir::OpBuilder &builder, const FunctionLayout &layout,
               Facts facts, mlir::Type indexType)
      : builder(builder), layout(layout), facts(std::move(facts)),
        indexType(indexType) {}

  /// What stands for `leaf` in the new code. For a buffer, its pointer.
  virtual mlir::Value lookup(const Leaf &leaf) { return values.lookup(leaf); }

protected:
  virtual mlir::LogicalResult lowerOp(mlir::Operation *op);
  /// For a buffer that the launcher does not provide.
  virtual mlir::LogicalResult lowerAlloc(loop::AllocOp alloc) = 0;
  virtual void emitFailure(mlir::Location loc, int32_t status) = 0;
  /// Whether loads from `buffer` may take the read-only path.
  virtual bool isInvariant(mlir::Value buffer) const { return false; }

  /// Lowers the block of `from` into `to`, and ends `to` if it has no end yet.
  mlir::LogicalResult lowerRegion(mlir::Region &from, mlir::Block *to);
  mlir::LogicalResult lowerRequire(loop::RequireOp require);
  /// Copies an op on scalars and vectors.
  mlir::LogicalResult copyOp(mlir::Operation *op);
  /// Sets `status` unless `holds`, and moves the builder to where it does.
  void continueIf(mlir::Location loc, mlir::Value holds, int32_t status);

  void bind(mlir::Value old, mlir::Value value) { values[leafOf(old)] = value; }
  /// Binds a loop's index or a kernel's id to a value of `indexType`.
  void bindIndex(mlir::Value old, mlir::Value value);
  ExprEmitter exprsAt(mlir::Location loc);
  virtual mlir::Value emitAddress(const Access &access);

  /// The most elements that `alloc` can have, if that is known.
  std::optional<int64_t> getStaticCapacity(loop::AllocOp alloc) const;
  /// Gives `alloc` room at the start of `frame`, so that a loop reuses it.
  mlir::Value allocateOnStack(loop::AllocOp alloc, int64_t elements,
                              mlir::Block *frame);

  mlir::OpBuilder &builder;
  const FunctionLayout &layout;
  /// What holds at the op that is being lowered.
  Facts facts;
  mlir::Type indexType;
  llvm::DenseMap<Leaf, mlir::Value> values;

private:
  mlir::Value getLeafValue(mlir::Location loc, const Atom &atom) override;
  void lowerLoad(loop::LoadOp load);
  void lowerStore(loop::StoreOp store);
  mlir::LogicalResult lowerIf(loop::IfOp branch);
  mlir::LogicalResult lowerFor(loop::ForOp forOp);
  void lowerIndex(mlir::Value value);

  /// Each loop index in `indexType`, which saves a cast there and back.
  llvm::DenseMap<mlir::Value, mlir::Value> narrowIndices;
};

/// The elements in one dimension and in their storage type. Null where they are
/// missing.
mlir::DenseElementsAttr flattenConstant(mlir::Attribute contents,
                                        mlir::MemRefType type);

/// The address of the constant that `getGlobal` names, from a flat copy that
/// is made in `module` on first use. Null, with an error, if it has no data.
mlir::Value emitConstantAddress(mlir::OpBuilder &builder,
                                mlir::memref::GetGlobalOp getGlobal,
                                mlir::Operation *module, unsigned addressSpace);

} // namespace selvage

#endif // SELVAGE_CONVERSION_LOOPCOMMON_BODYLOWERING_H
