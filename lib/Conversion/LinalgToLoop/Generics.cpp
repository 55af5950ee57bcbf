//===- Generics.cpp - Building and dividing generic ops -------------------===//

#include "Generics.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"

using namespace mlir;
using namespace selvage;

/// The arguments and ops of `body` that `start` may change.
static DenseSet<Value> findAffected(Block &body, Value start) {
  SetVector<Value> affected;
  affected.insert(start);
  for (size_t next = 0; next < affected.size(); ++next)
    for (Operation *user : affected[next].getUsers())
      affected.insert_range(body.findAncestorOpInBlock(*user)->getResults());
  return {llvm::from_range, affected};
}

bool importing::isSeparable(linalg::GenericOp op) {
  Block &body = *op.getBlock();
  if (!op.hasPureTensorSemantics() ||
      body.walk([](memref::StoreOp) { return WalkResult::interrupt(); })
          .wasInterrupted())
    return false;
  for (auto [own, old] : llvm::enumerate(op.getRegionOutputArgs())) {
    DenseSet<Value> affected = findAffected(body, old);
    for (OpOperand &yielded : body.getTerminator()->getOpOperands())
      if (yielded.getOperandNumber() != own && affected.contains(yielded.get()))
        return false;
    // A check on an output would have to follow it.
    if (llvm::any_of(affected, [](Value value) {
          return llvm::any_of(value.getUsers(), [](Operation *user) {
            return !isMemoryEffectFree(user);
          });
        }))
      return false;
  }
  return true;
}

linalg::GenericOp importing::separate(ImplicitLocOpBuilder &b,
                                      linalg::GenericOp op, unsigned output) {
  Value init = op.getOutputs()[output];
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  int64_t inputs = op.getNumDpsInputs();
  maps[inputs] = maps[inputs + output];
  maps.truncate(inputs + 1);
  return linalg::GenericOp::create(
      b, init.getType(), op.getInputs(), init, maps, op.getIteratorTypesArray(),
      [&](OpBuilder &body, Location loc, ValueRange elements) {
        // What reads another output is dead here, so any value will do.
        IRMapping mapping;
        for (Value other : op.getRegionOutputArgs())
          mapping.map(other, arith::ConstantOp::create(
                                 body, loc, body.getZeroAttr(other.getType())));
        mapping.map(op.getRegionInputArgs(), elements.drop_back());
        mapping.map(Value(op.getRegionOutputArgs()[output]), elements.back());
        for (Operation &inner : op.getBlock()->without_terminator())
          body.clone(inner, mapping);
        linalg::YieldOp::create(
            body, loc,
            mapping.lookupOrDefault(
                op.getBlock()->getTerminator()->getOperand(output)));
      });
}

Value importing::buildMap(
    ImplicitLocOpBuilder &b, ValueRange inputs, ArrayRef<OpFoldResult> more,
    StringRef name, function_ref<Value(OpBuilder &, ValueRange)> compute) {
  SmallVector<OpFoldResult> sizes =
      tensor::getMixedSizes(b, b.getLoc(), inputs.front());
  SmallVector<AffineMap> maps(
      inputs.size(), b.getMultiDimIdentityMap(sizes.size() + more.size())
                         .getSliceMap(0, sizes.size()));
  llvm::append_range(sizes, more);
  maps.push_back(b.getMultiDimIdentityMap(sizes.size()));
  Value empty =
      tensor::EmptyOp::create(b, sizes, getElementTypeOrSelf(inputs.front()));
  auto map = linalg::GenericOp::create(
      b, empty.getType(), inputs, empty, maps,
      SmallVector<utils::IteratorType>(sizes.size(),
                                       utils::IteratorType::parallel),
      [&](OpBuilder &body, Location loc, ValueRange elements) {
        linalg::YieldOp::create(body, loc, compute(body, elements));
      });
  map->setAttr(sched::kName, b.getStringAttr(name));
  return map.getResult(0);
}
