//===- State.cpp - Mutable globals as arguments ---------------------------===//
//
// The caller owns what lasts from call to call, so a library stays thread-safe,
// and serves any device. A global is read once, and written once:
//
//   func @f()                          func @f(%seed: memref<i64>)
//     %a = global_load @seed             %a = a copy of %seed
//     global_store @seed = next(%a)      %b = next(%a)
//     %b = global_load @seed             %c = next(%b)
//     global_store @seed = next(%b)      copy %c to %seed
//
//===----------------------------------------------------------------------===//

#include "selvage/Conversion/LinalgToLoop/State.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "selvage/Conversion/LinalgToLoop/Prepare.h"

using namespace mlir;
using namespace selvage;
using ml_program::GlobalOp;

static bool usesGlobal(Operation *op) {
  return isa<ml_program::GlobalLoadOp, ml_program::GlobalLoadConstOp,
             ml_program::GlobalStoreOp>(op);
}

static LogicalResult makeConstants(GlobalOp global,
                                   ArrayRef<Operation *> loads) {
  auto value = dyn_cast_if_present<ElementsAttr>(global.getValueAttr());
  if (!value || value.getType() != global.getType())
    return global.emitError() << "a global must be a tensor of static shape, "
                                 "with its initial value";
  for (Operation *load : loads)
    IRRewriter(load).replaceOpWithNewOp<arith::ConstantOp>(load, value);
  return success();
}

static LogicalResult makeArgument(func::FuncOp function, GlobalOp global,
                                  ArrayRef<Operation *> uses) {
  auto initial = dyn_cast_if_present<SplatElementsAttr>(global.getValueAttr());
  auto type = dyn_cast<RankedTensorType>(global.getType());
  if (!initial || initial.getType() != type ||
      !type.getElementType().isIntOrIndexOrFloat())
    return global.emitError()
           << "a mutable global must be a tensor of integers or floats, of "
              "static shape, whose elements all start with one value";
  for (Operation *use : uses)
    if (use->getBlock() != &function.front())
      return use->emitError() << "cannot compile the use of a mutable global "
                                 "in a branch, a loop or a body";

  auto b =
      ImplicitLocOpBuilder::atBlockBegin(global.getLoc(), &function.front());
  unsigned number = function.getNumArguments();
  if (failed(function.insertArgument(
          number, MemRefType::get(type.getShape(), type.getElementType()),
          b.getDictionaryAttr(b.getNamedAttr(
              importing::kInitialValue, initial.getSplatValue<Attribute>())),
          NameLoc::get(global.getSymNameAttr(), global.getLoc()))))
    return failure();
  Value state = function.getArgument(number);
  Value view =
      bufferization::ToTensorOp::create(b, type, state, /*restrict=*/true);
  Value empty = tensor::EmptyOp::create(b, type, ValueRange());
  Value first = linalg::CopyOp::create(b, view, empty).getResult(0);
  Value latest = first;
  for (Operation *use : uses) {
    if (auto store = dyn_cast<ml_program::GlobalStoreOp>(use))
      latest = store.getValue();
    else
      use->getResult(0).replaceAllUsesWith(latest);
    use->erase();
  }
  b.setInsertionPoint(function.front().getTerminator());
  if (latest != first)
    bufferization::MaterializeInDestinationOp::create(
        b, Type(), latest, state, /*restrict=*/false, /*writable=*/true);
  return success();
}

LogicalResult importing::passStateAsArguments(func::FuncOp function) {
  if (!function.getBody().hasOneBlock() ||
      !reaches(function, [](Operation *callee) {
        return callee
            ->walk([](Operation *op) {
              return WalkResult(failure(usesGlobal(op)));
            })
            .wasInterrupted();
      }))
    return success();
  if (failed(inlineCalls(function)))
    return failure();
  function.getContext()
      ->loadDialect<arith::ArithDialect, bufferization::BufferizationDialect,
                    linalg::LinalgDialect, memref::MemRefDialect,
                    tensor::TensorDialect>();
  DenseMap<Attribute, SmallVector<Operation *>> uses;
  function.walk([&](Operation *op) {
    if (usesGlobal(op))
      uses[op->getAttr("global")].push_back(op);
  });
  for (auto global : function->getBlock()->getOps<GlobalOp>()) {
    SmallVector<Operation *> own = uses.lookup(FlatSymbolRefAttr::get(global));
    if (!own.empty() &&
        failed(global.getIsMutable() ? makeArgument(function, global, own)
                                     : makeConstants(global, own)))
      return failure();
  }
  return success();
}

TypedAttr importing::getInitialValue(func::FuncOp function, unsigned argument) {
  auto value = function.getArgAttrOfType<TypedAttr>(argument, kInitialValue);
  auto type = dyn_cast<MemRefType>(function.getArgumentTypes()[argument]);
  bool fits = isa_and_present<IntegerAttr, FloatAttr>(value) && type &&
              type.hasStaticShape() && type.getElementType() == value.getType();
  return fits ? value : nullptr;
}

unsigned importing::countStateArguments(func::FuncOp function) {
  unsigned first = function.getNumArguments();
  while (first > 0 && getInitialValue(function, first - 1))
    --first;
  return function.getNumArguments() - first;
}
