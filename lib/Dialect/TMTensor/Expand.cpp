//===- Expand.cpp - The tm_tensor ops in terms of upstream's --------------===//
//
// A scatter becomes one `linalg.generic` that updates a copy in place, in the
// order of its loops. That of a scan reads its own output. Attention becomes
// two products and a softmax.
//
//===----------------------------------------------------------------------===//

#include "selvage/Dialect/TMTensor/TMTensor.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::tmtensor;
using arith::CmpFPredicate;
using arith::CmpIPredicate;

namespace {
using Values = SmallVector<Value>;
using Sizes = SmallVector<OpFoldResult>;

class Expander : public ImplicitLocOpBuilder {
public:
  explicit Expander(Operation *op) : ImplicitLocOpBuilder(op->getLoc(), op) {}

  Values expand(ScanOp op);
  Values expand(ScatterOp op);
  Values expand(AttentionOp op);

  Operation *main = nullptr;

private:
  /// Gives an element from those of the operands, and from its point.
  using Body = function_ref<Value(ValueRange elements, Values point)>;

  Value index(int64_t value) {
    return arith::ConstantIndexOp::create(*this, value);
  }
  Value real(Type type, double value) {
    return arith::ConstantOp::create(*this, getFloatAttr(type, value));
  }
  Value compare(CmpIPredicate predicate, Value lhs, Value rhs) {
    return arith::CmpIOp::create(*this, predicate, lhs, rhs);
  }
  Value select(Value condition, Value lhs, Value rhs) {
    return arith::SelectOp::create(*this, condition, lhs, rhs);
  }
  Value convert(Value value, Type type) {
    return convertScalarToDtype(*this, getLoc(), value, type, false);
  }
  Value read(Value array, ValueRange point) {
    if (isa<MemRefType>(array.getType()))
      return memref::LoadOp::create(*this, array, point);
    return tensor::ExtractOp::create(*this, array, point);
  }
  Sizes getSizes(Value tensor) {
    return tensor::getMixedSizes(*this, getLoc(), tensor);
  }
  Value getSize(Value tensor, int64_t dim) {
    return createOrFold<tensor::DimOp>(tensor, dim);
  }
  Value castTo(Value tensor, Type type) {
    return createOrFold<tensor::CastOp>(type, tensor);
  }

  Value callBody(Operation *op, ValueRange arguments);
  Value branch(Value condition, function_ref<Value()> then,
               function_ref<Value()> otherwise);
  Operation *addGeneric(ValueRange inputs, Value output,
                        ArrayRef<AffineMap> maps, Body body);
  Value generate(const Sizes &sizes, Type element,
                 function_ref<Value(Values)> body);
  Value allocate(const Sizes &sizes, Type element);
  Value update(Value tensor, const Sizes &extents,
               function_ref<void(Value buffer, Values point)> body);
};
} // namespace

static Values with(Values point, int64_t dim, Value index) {
  point[dim] = index;
  return point;
}

Value Expander::callBody(Operation *op, ValueRange arguments) {
  Block &body = op->getRegion(0).front();
  IRMapping mapping;
  mapping.map(body.getArguments(), arguments);
  for (Operation &inner : body.without_terminator())
    clone(inner, mapping);
  return mapping.lookupOrDefault(body.getTerminator()->getOperand(0));
}

/// Both sides give a value, or both null.
Value Expander::branch(Value condition, function_ref<Value()> then,
                       function_ref<Value()> otherwise) {
  auto buildSide = [&](function_ref<Value()> side) {
    return [=, this](OpBuilder &, Location) {
      Value value = side();
      scf::YieldOp::create(*this, value ? ValueRange(value) : ValueRange());
    };
  };
  auto op = scf::IfOp::create(*this, condition, buildSide(then),
                              buildSide(otherwise));
  return op.getNumResults() ? op.getResult(0) : Value();
}

/// The loops that the last of `maps` leaves out reduce.
Operation *Expander::addGeneric(ValueRange inputs, Value output,
                                ArrayRef<AffineMap> maps, Body body) {
  auto loops = llvm::seq(maps.back().getNumDims());
  auto kinds = llvm::map_to_vector(loops, [&](unsigned loop) {
    return maps.back().isFunctionOfDim(loop) ? utils::IteratorType::parallel
                                             : utils::IteratorType::reduction;
  });
  SmallVector<Type> results;
  if (isa<TensorType>(output.getType()))
    results.push_back(output.getType());
  return linalg::GenericOp::create(
      *this, results, inputs, output, maps, kinds,
      [&](OpBuilder &, Location, ValueRange elements) {
        Values point = llvm::map_to_vector(loops, [&](unsigned loop) -> Value {
          return linalg::IndexOp::create(*this, loop);
        });
        linalg::YieldOp::create(*this, body(elements, point));
      });
}

Value Expander::generate(const Sizes &sizes, Type element,
                         function_ref<Value(Values)> body) {
  return addGeneric({}, tensor::EmptyOp::create(*this, sizes, element),
                    getMultiDimIdentityMap(sizes.size()),
                    [&](ValueRange, Values point) { return body(point); })
      ->getResult(0);
}

Value Expander::allocate(const Sizes &sizes, Type element) {
  auto [shape, dynamic] = decomposeMixedValues(sizes);
  return memref::AllocOp::create(*this, MemRefType::get(shape, element),
                                 dynamic);
}

/// A copy of `tensor`, after `body` has updated it in each iteration of a nest
/// with these `extents`.
Value Expander::update(Value tensor, const Sizes &extents,
                       function_ref<void(Value, Values)> body) {
  Value buffer = allocate(getSizes(tensor), getElementTypeOrSelf(tensor));
  bufferization::MaterializeInDestinationOp::create(
      *this, Type(), tensor, buffer, /*restrict=*/false, /*writable=*/true);
  // Nothing reads this output, which only gives the loops their extents.
  main = addGeneric({}, allocate(extents, getI8Type()),
                    getMultiDimIdentityMap(extents.size()),
                    [&](ValueRange, Values point) {
                      body(buffer, point);
                      return arith::ConstantIntOp::create(*this, 0, 8);
                    });
  return bufferization::ToTensorOp::create(*this, tensor.getType(), buffer,
                                           /*restrict=*/true);
}

Values Expander::expand(ScanOp op) {
  auto dim = static_cast<int64_t>(op.getDimension());
  Value input = op.getInputs()[0], start = op.getOutputs()[1];
  Type element = getElementTypeOrSelf(input);
  Sizes sizes = getSizes(input);
  auto isLater = [&](Value at) {
    return compare(CmpIPredicate::sgt, at, index(0));
  };
  auto readBefore = [&](Value array, const Values &point) {
    Value previous = arith::SubIOp::create(*this, point[dim], index(1));
    return read(array, with(point, dim, previous));
  };
  if (!op.getInclusive())
    input = generate(sizes, element, [&](Values point) {
      Values across = point;
      across.erase(across.begin() + dim);
      return branch(
          isLater(point[dim]), [&] { return readBefore(input, point); },
          [&] { return read(start, across); });
    });
  Value buffer = allocate(sizes, element);
  main = addGeneric(
      {}, buffer, getMultiDimIdentityMap(sizes.size()),
      [&](ValueRange, Values point) {
        Value next = read(input, point);
        return branch(
            isLater(point[dim]),
            [&] { return callBody(op, {readBefore(buffer, point), next}); },
            [&] { return next; });
      });
  Value scanned = bufferization::ToTensorOp::create(
      *this, memref::getTensorTypeFromMemRefType(buffer.getType()), buffer,
      /*restrict=*/true);
  Value last = start;
  if (!op.getResult(1).use_empty())
    last = generate(getSizes(start), element, [&](Values across) {
      Values end = across;
      end.insert(end.begin() + dim, getSize(input, dim));
      return branch(
          isLater(end[dim]), [&] { return readBefore(scanned, end); },
          [&] { return read(start, across); });
    });
  return {castTo(scanned, op.getType(0)), last};
}

Values Expander::expand(ScatterOp op) {
  Value updates = op.getInputs()[0], indices = op.getInputs()[1];
  Value original = op.getOutputs()[0];
  Value updated =
      update(original, getSizes(updates), [&](Value buffer, Values point) {
        // A slice covers the last dimensions.
        Values place(getSizes(original).size() + 1 - point.size(), index(0));
        place.append(point.begin() + 1, point.end());
        for (auto [column, dim] : llvm::enumerate(op.getDimensionMap())) {
          Value start = read(indices, {point[0], index(column)});
          place[dim] = createOrFold<arith::AddIOp>(
              getValueOrCreateCastToIndexLike(*this, getLoc(), getIndexType(),
                                              start),
              place[dim]);
        }
        Value offered = read(updates, point);
        memref::StoreOp::create(
            *this, callBody(op, {offered, read(buffer, place)}), buffer, place);
      });
  updated.getDefiningOp<bufferization::ToTensorOp>().setWritable(true);
  return {updated};
}

Values Expander::expand(AttentionOp op) {
  Value query = op.getInputs()[0], key = op.getInputs()[1];
  Value value = op.getInputs()[2], output = op.getOutputs()[0];
  Type wide = getElementTypeOrSelf(query).isF64() ? getF64Type() : getF32Type();
  Sizes scoreSizes = getSizes(query);
  int64_t batch = std::ssize(scoreSizes) - 2;
  scoreSizes.back() = getSizes(key)[batch];
  Sizes rowSizes(ArrayRef(scoreSizes).drop_back());

  // The batch's loops, and then some of the `count` that follow them.
  auto getMap = [&](int64_t count, ArrayRef<int64_t> picked) {
    auto loops = llvm::to_vector(llvm::seq<unsigned>(batch));
    for (int64_t loop : picked)
      loops.push_back(batch + loop);
    return AffineMap::getMultiDimMapWithTargets(batch + count, loops,
                                                getContext());
  };
  auto fill = [&](const Sizes &sizes, double start) -> Value {
    Value empty = tensor::EmptyOp::create(*this, sizes, wide);
    return linalg::FillOp::create(*this, real(wide, start), empty).getResult(0);
  };
  auto multiply = [&](Value lhs, Value rhs, ArrayRef<int64_t> rhsLoops,
                      const Sizes &sizes) {
    return addGeneric(
        {lhs, rhs}, fill(sizes, 0),
        {getMap(3, {0, 2}), getMap(3, rhsLoops), getMap(3, {0, 1})},
        [&](ValueRange in, Values) -> Value {
          Value left = convert(in[0], wide);
          return arith::AddFOp::create(
              *this, in[2],
              arith::MulFOp::create(*this, left, convert(in[1], wide)));
        });
  };
  // Of tables, and of one value for each row.
  auto apply = [&](ValueRange inputs, Value result, Body body) -> Value {
    Values operands = inputs;
    operands.push_back(result);
    auto maps = llvm::map_to_vector(operands, [&](Value operand) {
      bool isRow = cast<ShapedType>(operand.getType()).getRank() == batch + 1;
      return isRow ? getMap(2, {0}) : getMap(2, {0, 1});
    });
    return addGeneric(inputs, result, maps, body)->getResult(0);
  };
  auto addTable = [&](Type type) -> Value {
    return tensor::EmptyOp::create(*this, scoreSizes, type);
  };
  auto unless = [&](Value x, double excluded, double instead) {
    return select(arith::CmpFOp::create(*this, CmpFPredicate::OEQ, x,
                                        real(wide, excluded)),
                  real(wide, instead), x);
  };

  Value scale;
  if (std::optional<APFloat> given = op.getScale())
    scale = real(wide, given->convertToDouble());
  else
    scale = createOrFold<arith::DivFOp>(
        real(wide, 1),
        createOrFold<math::SqrtOp>(createOrFold<arith::SIToFPOp>(
            wide, createOrFold<arith::IndexCastOp>(
                      getI64Type(), getSize(query, batch + 1)))));
  Values inputs{multiply(query, key, {1, 2}, scoreSizes)->getResult(0)};
  llvm::append_range(inputs, op.getInputs().drop_front(3));
  Value scores = apply(inputs, addTable(wide), [&](ValueRange in, Values) {
    Value score = arith::MulFOp::create(*this, in[0], scale);
    if (inputs.size() == 1)
      return score;
    if (in[1].getType().isInteger(1))
      return select(in[1], score, real(wide, -INFINITY));
    return Value(arith::AddFOp::create(*this, score, convert(in[1], wide)));
  });
  Value largest =
      apply(scores, fill(rowSizes, -INFINITY), [&](ValueRange in, Values) {
        return arith::MaximumFOp::create(*this, in[0], in[1]);
      });
  Value powers =
      apply({scores, largest}, addTable(wide), [&](ValueRange in, Values) {
        return math::ExpOp::create(
            *this,
            arith::SubFOp::create(*this, in[0], unless(in[1], -INFINITY, 0)));
      });
  Value sums = apply(powers, fill(rowSizes, 0), [&](ValueRange in, Values) {
    return arith::AddFOp::create(*this, in[0], in[1]);
  });
  Type narrow = getElementTypeOrSelf(value);
  Value weights =
      apply({powers, sums}, addTable(narrow), [&](ValueRange in, Values) {
        return convert(arith::DivFOp::create(*this, in[0], unless(in[1], 0, 1)),
                       narrow);
      });
  main = multiply(weights, value, {2, 1}, getSizes(output));
  return {apply(main->getResult(0), output, [&](ValueRange in, Values) {
    return convert(in[0], getElementTypeOrSelf(output));
  })};
}

Operation *tmtensor::expand(Operation *op) {
  if (isa<SortOp, TopkOp>(op))
    return expandSort(op, SortForm::Plain).network;
  Expander expander(op);
  Values results = llvm::TypeSwitch<Operation *, Values>(op)
                       .Case<AttentionOp, ScanOp, ScatterOp>(
                           [&](auto one) { return expander.expand(one); });
  op->replaceAllUsesWith(results);
  op->erase();
  return expander.main;
}
