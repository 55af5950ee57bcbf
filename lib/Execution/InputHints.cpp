//===- InputHints.cpp - Inputs that a function will accept ----------------===//
//
// Sizes that must be equal are merged into classes. A class then takes its
// static member's value, or the default, raised to what slices of it need.
//
// A matmul of `?x?` by `64x?` gets 67x64 and 64x67. A size that is expanded to
// `?x8` gets 72, the first multiple of 8 from 67 on.
//
//===----------------------------------------------------------------------===//

#include "InputHints.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "selvage/Dialect/TMTensor/TMTensor.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/TypeSwitch.h"

#include <numeric>

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;

/// A prime above two warps, so that most splits leave a tail.
static constexpr int64_t kDefaultSize = 67;
/// The default for an argument with more than three dynamic sizes.
static constexpr int64_t kSmallDefaultSize = 13;
static constexpr int64_t kDefaultMagnitude = 100;

namespace {
/// One dimension of a tensor or memref, or with `kItself`, an index value.
using Size = std::pair<void *, int64_t>;
constexpr int64_t kItself = -1;

struct Needs {
  std::optional<int64_t> exactly;
  int64_t atLeast = 0;
  int64_t multipleOf = 1;
};

class SizeClasses {
public:
  explicit SizeClasses(func::FuncOp function);

  Needs getNeeds(Value shaped, int64_t dim) const;

private:
  void visit(Operation *op);
  void visitStructured(linalg::LinalgOp op);
  void visitSlice(OffsetSizeAndStrideOpInterface slice, Value whole);
  void visitExpansion(tensor::ExpandShapeOp expand);
  void visitCall(func::CallOp call);
  void uniteShapes(Value a, Value b);
  void uniteWithIndices(Value shaped, ValueRange dynamicSizes);
  Size add(Value value, int64_t dim);

  llvm::EquivalenceClasses<Size> classes;
  DenseMap<Size, Needs> needs;
};
} // namespace

SizeClasses::SizeClasses(func::FuncOp function) {
  function->getParentOp()->walk([&](Operation *op) { visit(op); });
}

Size SizeClasses::add(Value value, int64_t dim) {
  Size size{value.getAsOpaquePointer(), dim};
  classes.insert(size);
  if (dim == kItself)
    needs[size].exactly = getConstantIntValue(value);
  else if (int64_t known = getShape(value.getType())[dim]; known >= 0)
    needs[size].exactly = known;
  return size;
}

void SizeClasses::uniteShapes(Value a, Value b) {
  size_t rank =
      std::min(getShape(a.getType()).size(), getShape(b.getType()).size());
  for (int64_t dim : llvm::seq(int64_t(rank)))
    classes.unionSets(add(a, dim), add(b, dim));
}

void SizeClasses::uniteWithIndices(Value shaped, ValueRange dynamicSizes) {
  auto index = dynamicSizes.begin();
  for (auto [dim, size] : llvm::enumerate(getShape(shaped.getType())))
    if (ShapedType::isDynamic(size))
      classes.unionSets(add(shaped, int64_t(dim)), add(*index++, kItself));
}

void SizeClasses::visitStructured(linalg::LinalgOp op) {
  // A sliding window's input must cover the last iteration of the static loops.
  auto lastIndices =
      llvm::map_to_vector(op.getStaticLoopRanges(), [](int64_t extent) {
        return std::max<int64_t>(extent, 1) - 1;
      });
  DenseMap<AffineExpr, Size> loops;
  for (OpOperand &operand : op->getOpOperands()) {
    if (getShape(operand.get().getType()).empty())
      continue;
    AffineMap map = op.getMatchingIndexingMap(&operand);
    for (auto [dim, expr, last] :
         llvm::enumerate(map.getResults(), map.compose(lastIndices))) {
      Size size = add(operand.get(), int64_t(dim));
      if (isa<AffineDimExpr>(expr))
        classes.unionSets(size, loops.try_emplace(expr, size).first->second);
      else
        needs[size].atLeast = std::max(needs[size].atLeast, last + 1);
    }
  }
}

void SizeClasses::visitSlice(OffsetSizeAndStrideOpInterface slice,
                             Value whole) {
  for (auto [dim, offset, size, stride] :
       llvm::enumerate(slice.getStaticOffsets(), slice.getStaticSizes(),
                       slice.getStaticStrides())) {
    int64_t &atLeast = needs[add(whole, int64_t(dim))].atLeast;
    if (std::min({offset, size, stride}) >= 0)
      atLeast = std::max(atLeast, offset + (size - 1) * stride + 1);
  }
}

void SizeClasses::visitExpansion(tensor::ExpandShapeOp expand) {
  for (auto [dim, group] : llvm::enumerate(expand.getReassociationIndices())) {
    Size source = add(expand.getSrc(), int64_t(dim));
    int64_t factor = 1;
    for (int64_t part : group)
      factor *= std::max<int64_t>(expand.getType().getDimSize(part), 1);
    needs[source].multipleOf = std::lcm(needs[source].multipleOf, factor);
    for (int64_t part : group)
      if (factor == 1 && expand.getType().isDynamicDim(part))
        classes.unionSets(source, add(expand, part));
  }
}

void SizeClasses::visitCall(func::CallOp call) {
  auto callee = dyn_cast_or_null<func::FuncOp>(call.resolveCallable());
  if (!callee || callee.isExternal())
    return;
  for (auto [outer, inner] :
       llvm::zip(call.getOperands(), callee.getArguments()))
    uniteShapes(outer, inner);
  for (auto [outer, inner] : llvm::zip(
           call.getResults(), callee.front().getTerminator()->getOperands()))
    uniteShapes(outer, inner);
}

void SizeClasses::visit(Operation *op) {
  if (auto passing = dyn_cast<DestinationStyleOpInterface>(op))
    for (auto [init, result] :
         llvm::zip(passing.getDpsInits(), op->getResults()))
      uniteShapes(init, result);
  TypeSwitch<Operation *>(op)
      .Case([&](linalg::LinalgOp structured) { visitStructured(structured); })
      .Case([&](linalg::SoftmaxOp softmax) {
        uniteShapes(softmax.getInput(), softmax.getOutput());
      })
      .Case<tensor::CastOp, memref::CastOp>(
          [&](auto cast) { uniteShapes(cast.getSource(), cast); })
      .Case<tensor::DimOp, memref::DimOp>([&](auto size) {
        int64_t rank = getShape(size.getSource().getType()).size();
        int64_t dim = size.getConstantIndex().value_or(-1);
        if (0 <= dim && dim < rank)
          classes.unionSets(add(size.getSource(), dim), add(size, kItself));
      })
      .Case<tensor::EmptyOp, memref::AllocOp>(
          [&](auto fresh) { uniteWithIndices(fresh, fresh.getDynamicSizes()); })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>([&](auto slice) {
        visitSlice(slice, slice.getSource());
        uniteWithIndices(slice, slice.getSizes());
      })
      .Case([&](tensor::InsertSliceOp slice) {
        visitSlice(slice, slice.getDest());
      })
      .Case([&](tensor::ExpandShapeOp expand) { visitExpansion(expand); })
      .Case([&](func::CallOp call) { visitCall(call); });
}

Needs SizeClasses::getNeeds(Value shaped, int64_t dim) const {
  Needs all;
  if (int64_t size = getShape(shaped.getType())[dim]; size >= 0)
    all.exactly = size;
  for (const Size &member :
       classes.members({shaped.getAsOpaquePointer(), dim})) {
    Needs one = needs.lookup(member);
    all.exactly = all.exactly ? all.exactly : one.exactly;
    all.atLeast = std::max(all.atLeast, one.atLeast);
    all.multipleOf = std::lcm(all.multipleOf, one.multipleOf);
  }
  return all;
}

std::vector<Shape> execution::guessShapes(func::FuncOp function) {
  bool highRank = llvm::any_of(function.getArgumentTypes(), [](Type type) {
    return llvm::count(getShape(type), ShapedType::kDynamic) > 3;
  });
  int64_t preferred = highRank ? kSmallDefaultSize : kDefaultSize;
  SizeClasses classes(function);
  std::vector<Shape> shapes;
  for (Value argument : function.getArguments()) {
    Shape &shape = shapes.emplace_back(getShape(argument.getType()));
    for (auto [dim, size] : llvm::enumerate(shape)) {
      Needs needs = classes.getNeeds(argument, int64_t(dim));
      size = needs.exactly.value_or(int64_t(
          llvm::alignTo(std::max(preferred, needs.atLeast), needs.multipleOf)));
    }
  }
  return shapes;
}

/// Whether `index` is computed from an input's value, not from sizes alone.
static bool dependsOnData(Value index) {
  SetVector<Value> reached;
  reached.insert(index);
  for (size_t next = 0; next < reached.size(); ++next) {
    Operation *op = reached[next].getDefiningOp();
    if (!op)
      return true;
    if (!isa<tensor::DimOp, memref::DimOp>(op))
      reached.insert_range(op->getOperands());
  }
  return false;
}

/// Calls `visit` with each buffer, dimension and index by which `op` reaches
/// it.
static void forEachSubscript(Operation *op,
                             function_ref<void(Value, int64_t, Value)> visit) {
  auto visitAccess = [&](Value shaped, ValueRange indices) {
    for (auto [dim, index] : llvm::enumerate(indices))
      visit(shaped, int64_t(dim), index);
  };
  auto visitSlice = [&](Value shaped, OffsetSizeAndStrideOpInterface slice) {
    for (auto [dim, offset, size] :
         llvm::enumerate(slice.getMixedOffsets(), slice.getMixedSizes()))
      for (OpFoldResult bound : {offset, size})
        if (auto index = dyn_cast<Value>(bound))
          visit(shaped, int64_t(dim), index);
  };
  TypeSwitch<Operation *>(op)
      .Case([&](tensor::ExtractOp get) {
        visitAccess(get.getTensor(), get.getIndices());
      })
      .Case<memref::LoadOp, memref::StoreOp>(
          [&](auto use) { visitAccess(use.getMemRef(), use.getIndices()); })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
          [&](auto slice) { visitSlice(slice.getSource(), slice); })
      .Case([&](tensor::InsertSliceOp slice) {
        visitSlice(slice.getDest(), slice);
      });
}

IntegerRange execution::guessIntegers(func::FuncOp function,
                                      ArrayRef<Shape> shapes) {
  // What is known of a dynamic size is that it is no smaller than all of them.
  int64_t leastDynamic = kDefaultMagnitude;
  for (auto [type, shape] : llvm::zip(function.getArgumentTypes(), shapes))
    for (auto [declared, size] : llvm::zip(getShape(type), shape))
      if (ShapedType::isDynamic(declared))
        leastDynamic = std::min(leastDynamic, size);

  IntegerRange range{-kDefaultMagnitude, kDefaultMagnitude};
  auto narrow = [&](int64_t low, int64_t high) {
    range = {std::max(range.low, low), std::min(range.high, high)};
  };
  function->getParentOp()->walk([&](Operation *op) {
    if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
            arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(op) &&
        dependsOnData(op->getOperand(1)))
      narrow(1, kDefaultMagnitude);
    if (isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(op) &&
        dependsOnData(op->getOperand(1)))
      narrow(0, 7);
    if (isa<tensor::EmptyOp, tensor::PadOp, memref::AllocOp>(op) &&
        llvm::any_of(op->getOperands(), [](Value operand) {
          return operand.getType().isIndex() && dependsOnData(operand);
        }))
      narrow(0, kDefaultMagnitude);
    if (auto scatter = dyn_cast<tmtensor::ScatterOp>(op))
      for (int64_t dim : scatter.getDimensionMap()) {
        int64_t size = getShape(scatter.getOutputs()[0].getType())[dim];
        narrow(0, (ShapedType::isDynamic(size) ? leastDynamic : size) - 1);
      }
    forEachSubscript(op, [&](Value shaped, int64_t dim, Value index) {
      int64_t size = getShape(shaped.getType())[dim];
      size = ShapedType::isDynamic(size) ? leastDynamic : size;
      // A slice's offset and size share the room.
      bool isSlice = isa<OffsetSizeAndStrideOpInterface>(op);
      if (dependsOnData(index))
        narrow(0, isSlice ? size / 2 : size - 1);
    });
  });
  return {range.low, std::max(range.low, range.high)};
}
