//===- Expand.cpp - The tm_tensor ops in terms of upstream's --------------===//
//
// A scatter and a sort each become one `linalg.generic` that updates a copy in
// place, in the order of its loops. That of a scan reads its own output.
// Attention becomes two products and a softmax.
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
  Values expand(SortOp op);
  Values expand(TopkOp op);
  Values expand(AttentionOp op);

  Operation *main = nullptr;

private:
  /// Gives an element from those of the operands, and from its point.
  using Body = function_ref<Value(ValueRange elements, Values point)>;
  /// Tells whether the element at one point comes before that at another.
  using Order = function_ref<Value(Values, Values)>;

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
  Value rank(Operation *op, ValueRange tensors, Values a, Values b, Value tie);
  Values sort(ValueRange tensors, int64_t dim, OpFoldResult kept, Order before);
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
  return {update(original, getSizes(updates), [&](Value buffer, Values point) {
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
    memref::StoreOp::create(*this, callBody(op, {offered, read(buffer, place)}),
                            buffer, place);
  })};
}

/// Whether the body of `op` puts the elements at `a` before those at `b`, and
/// `tie` where it does not tell them apart.
Value Expander::rank(Operation *op, ValueRange tensors, Values a, Values b,
                     Value tie) {
  Values forward, backward;
  for (Value tensor : tensors) {
    Value x = read(tensor, a), y = read(tensor, b);
    // Beside a NaN, the body sees 1 for each NaN and 0 for each number.
    if (Type type = x.getType(); isa<FloatType>(type)) {
      Value hasNaN = arith::CmpFOp::create(*this, CmpFPredicate::UNO, x, y);
      for (Value *one : {&x, &y}) {
        Value isNaN =
            arith::CmpFOp::create(*this, CmpFPredicate::UNO, *one, *one);
        *one =
            select(hasNaN, arith::UIToFPOp::create(*this, type, isNaN), *one);
      }
    }
    forward.append({x, y});
    backward.append({y, x});
  }
  Value holds = callBody(op, forward);
  Value isTie = compare(CmpIPredicate::eq, holds, callBody(op, backward));
  return select(isTie, tie, holds);
}

/// Sorts the positions by a bitonic network, and gathers the first `kept`.
/// Round r merges runs of 2^r: each element first meets its mirror image in the
/// other run, and then those at half the distance, and half again. Of 8:
///
///   round 0   i ^ 1
///   round 1   i ^ 3, i ^ 1
///   round 2   i ^ 7, i ^ 2, i ^ 1
///
/// Every exchange moves the lesser element down, so a partner past the end is
/// simply left out, and any length will do.
Values Expander::sort(ValueRange tensors, int64_t dim, OpFoldResult kept,
                      Order before) {
  Sizes sizes = getSizes(tensors.front());
  Value length = getSize(tensors.front(), dim);
  Value last = createOrFold<arith::SubIOp>(
      createOrFold<arith::MaxSIOp>(length, index(1)), index(1));
  Value zeros = createOrFold<math::CountLeadingZerosOp>(
      createOrFold<arith::IndexCastOp>(getI64Type(), last));
  Value bits = createOrFold<arith::SubIOp>(
      arith::ConstantIntOp::create(*this, 64, 8),
      createOrFold<arith::TruncIOp>(getI8Type(), zeros));
  OpFoldResult rounds = getAsOpFoldResult(
      createOrFold<arith::IndexCastUIOp>(getIndexType(), bits));
  Sizes extents = sizes;
  extents.insert(extents.begin() + dim, 2, rounds);

  Value positions =
      generate(sizes, getIndexType(), [&](Values point) { return point[dim]; });
  positions = update(positions, extents, [&](Value buffer, Values point) {
    Value round = point[dim], step = point[dim + 1];
    point.erase(point.begin() + dim, point.begin() + dim + 2);
    auto exchange = [&](Value partner) {
      Values other = with(point, dim, partner);
      Value low = read(buffer, point), high = read(buffer, other);
      Value swaps = before(with(point, dim, high), with(point, dim, low));
      memref::StoreOp::create(*this, select(swaps, high, low), buffer, point);
      memref::StoreOp::create(*this, select(swaps, low, high), buffer, other);
      return Value();
    };
    auto meet = [&] {
      Value distance = arith::ShLIOp::create(
          *this, index(1), arith::SubIOp::create(*this, round, step));
      Value mirror = arith::OrIOp::create(
          *this, distance, arith::SubIOp::create(*this, distance, index(1)));
      Value partner = arith::XOrIOp::create(
          *this, point[dim],
          select(compare(CmpIPredicate::eq, step, index(0)), mirror, distance));
      Value leads = compare(CmpIPredicate::slt, point[dim], partner);
      return branch(
          arith::AndIOp::create(*this, leads,
                                compare(CmpIPredicate::slt, partner, length)),
          [&] { return exchange(partner); }, [] { return Value(); });
    };
    branch(compare(CmpIPredicate::sle, step, round), meet,
           [] { return Value(); });
  });

  sizes[dim] = kept;
  return llvm::map_to_vector(tensors, [&](Value tensor) {
    return generate(sizes, getElementTypeOrSelf(tensor), [&](Values point) {
      return read(tensor, with(point, dim, read(positions, point)));
    });
  });
}

Values Expander::expand(SortOp op) {
  auto dim = static_cast<int64_t>(op.getDimension());
  ValueRange tensors = op.getOutputs();
  Values sorted =
      sort(tensors, dim, getSizes(tensors[0])[dim], [&](Values a, Values b) {
        return rank(op, tensors, a, b,
                    compare(CmpIPredicate::slt, a[dim], b[dim]));
      });
  for (auto [tensor, type] : llvm::zip_equal(sorted, op.getResultTypes()))
    tensor = castTo(tensor, type);
  return sorted;
}

Values Expander::expand(TopkOp op) {
  auto dim = static_cast<int64_t>(op.getDimension());
  Values all = op.getInputs();
  if (Type type = getElementTypeOrSelf(op.getOutputs()[1]); all.size() == 1)
    all.push_back(generate(getSizes(all[0]), type, [&](Values point) {
      return arith::IndexCastOp::create(*this, type, point[dim]);
    }));
  for (auto [tensor, kept] : llvm::zip_equal(all, op.getOutputs()))
    tensor = tensor::ConcatOp::create(*this, dim, ValueRange{tensor, kept});
  Values sorted = sort(
      all, dim, getSizes(op.getOutputs()[0])[dim], [&](Values a, Values b) {
        Value own = read(all[1], a);
        return rank(op, all[0], a, b,
                    compare(CmpIPredicate::slt, own, read(all[1], b)));
      });
  return {castTo(sorted[0], op.getType(0)), castTo(sorted[1], op.getType(1))};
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
  Expander expander(op);
  Values results = llvm::TypeSwitch<Operation *, Values>(op)
                       .Case<AttentionOp, ScanOp, ScatterOp, SortOp, TopkOp>(
                           [&](auto one) { return expander.expand(one); });
  op->replaceAllUsesWith(results);
  op->erase();
  return expander.main;
}
