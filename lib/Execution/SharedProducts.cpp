//===- SharedProducts.cpp - Products that must be rounded -----------------===//
//
// A product is followed from op to op, through the arrays that hold it:
//
//   %p = generic { yield %x * %s }
//   %m = reduce ins(%p) { maximumf }       one reader
//   %y = generic ins(%p, %m) { subf }      another: %p is shared
//
// Only readers that are certain count. Missing one only loosens the check by a
// rounding, while counting one too many would raise a false alarm.
//
//===----------------------------------------------------------------------===//

#include "SharedProducts.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace selvage;

static int64_t countReaders(Value value);

static int64_t countReaders(OpOperand &use) {
  Operation *user = use.getOwner();
  unsigned number = use.getOperandNumber();
  if (auto reader = dyn_cast<linalg::LinalgOp>(user))
    return reader.isDpsInput(&use)
               ? reader.getBlock()->getArgument(number).getNumUses()
               : 0;
  if (auto writer = dyn_cast<linalg::LinalgOp>(user->getParentOp());
      writer && isa<linalg::YieldOp>(user))
    return countReaders(writer.hasPureTensorSemantics()
                            ? writer->getResult(number)
                            : writer.getDpsInits()[number]);
  if (isa<tensor::CastOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp,
          tensor::ExtractSliceOp>(user))
    return countReaders(user->getResult(0));
  return isa<func::ReturnOp>(user) || user->hasTrait<OpTrait::Elementwise>()
             ? 1
             : 0;
}

static int64_t countReaders(Value value) {
  int64_t readers = 0;
  for (OpOperand &use : value.getUses())
    readers += countReaders(use);
  return readers;
}

void execution::markSharedProducts(ModuleOp module) {
  module.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isOpTriviallyDead(op))
      op->erase();
  });
  module.walk([](arith::MulFOp product) {
    if (countReaders(product.getResult()) > 1)
      product->setAttr(kShared, UnitAttr::get(product.getContext()));
  });
}
