//===- ExpandSort.cpp - A sort or a top-k in terms of upstream's ops ------===//
//
// Three generics, over the dimensions before the sorted one, that one, and
// those after it:
//
//   records   R[o, j, i] = (keys[o, j, i], j)
//   network   sorts each row of R in place
//   take      out[o, j, i] = in[o, position of R[o, j, i], i], for j < k
//
// The network is bitonic. Round r merges runs of 2^r: each element first meets
// its mirror image in the other run, and then those at half the distance, and
// half again. Of 8:
//
//   round 0   j ^ 1
//   round 1   j ^ 3, j ^ 1
//   round 2   j ^ 7, j ^ 2, j ^ 1
//
// Every exchange moves the lesser record down, so a partner past the end is
// simply left out, and any length will do.
//
//===----------------------------------------------------------------------===//

#include "SortRecords.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "selvage/Support/SortLimits.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::tmtensor;
using arith::CmpIPredicate;

namespace {
using Values = SmallVector<Value>;
using Sizes = SmallVector<OpFoldResult>;

class SortExpander : public ImplicitLocOpBuilder {
public:
  SortExpander(Operation *op, SortForm form)
      : ImplicitLocOpBuilder(op->getLoc(), op), op(op), form(form) {}

  SortStages expand();

private:
  Value index(int64_t value) {
    return arith::ConstantIndexOp::create(*this, value);
  }
  Value toValue(OpFoldResult size) {
    return getValueOrCreateConstantIndexOp(*this, getLoc(), size);
  }
  Sizes getSizes(Value tensor) {
    return tensor::getMixedSizes(*this, getLoc(), tensor);
  }
  Value compare(CmpIPredicate predicate, Value lhs, Value rhs) {
    return createOrFold<arith::CmpIOp>(predicate, lhs, rhs);
  }
  Values at(Values point, Value position) const {
    point[axis] = position;
    return point;
  }

  void require(CmpIPredicate predicate, OpFoldResult lhs, OpFoldResult rhs,
               const Twine &message);
  Operation *addMap(ValueRange outputs, function_ref<Values(Values)> body);
  Value allocate(const Sizes &extents, Type element);
  Value clamp(Value position);
  void readOperands(TopkOp topk);
  void readOperands(SortOp sort);
  void narrowToSlices();
  OpFoldResult countRounds();
  Operation *addNetwork(const SortRecords &records, ValueRange fields);
  SortStages sort(MutableArrayRef<Value> results);
  void replace(Value result, Value sorted);

  Operation *op;
  SortForm form;
  /// One for each result, and their sizes.
  Values tensors;
  Sizes sizes;
  /// The sorted dimension, and its place once those on either side are joined.
  int64_t dim = 0, axis = 0;
  /// How many elements of each row the results hold.
  OpFoldResult kept;
  /// Whether only slices read the results, which may then be shorter.
  bool isSliced = false;
};
} // namespace

void SortExpander::require(CmpIPredicate predicate, OpFoldResult lhs,
                           OpFoldResult rhs, const Twine &message) {
  if (form == SortForm::Lean && !(isa<Attribute>(lhs) && isa<Attribute>(rhs)))
    cf::AssertOp::create(*this, compare(predicate, toValue(lhs), toValue(rhs)),
                         message.str());
}

/// `body` gives an element of each output, from its point.
Operation *SortExpander::addMap(ValueRange outputs,
                                function_ref<Values(Values)> body) {
  auto type = cast<ShapedType>(outputs.front().getType());
  int64_t rank = type.getRank();
  return linalg::GenericOp::create(
      *this, isa<TensorType>(type) ? TypeRange(outputs) : TypeRange(),
      ValueRange(), outputs,
      SmallVector<AffineMap>(outputs.size(), getMultiDimIdentityMap(rank)),
      SmallVector<utils::IteratorType>(rank, utils::IteratorType::parallel),
      [&](OpBuilder &, Location, ValueRange) {
        Values point;
        for (int64_t loop : llvm::seq(rank))
          point.push_back(linalg::IndexOp::create(*this, loop));
        linalg::YieldOp::create(*this, body(point));
      });
}

Value SortExpander::allocate(const Sizes &extents, Type element) {
  return memref::AllocOp::create(*this, extents, element);
}

/// Changes no position that lies in a row, and spares its access a check.
Value SortExpander::clamp(Value position) {
  Value length = toValue(sizes[dim]);
  Value last = arith::SubIOp::create(*this, length, index(1));
  return arith::MinSIOp::create(
      *this, arith::MaxSIOp::create(*this, position, index(0)), last);
}

void SortExpander::readOperands(TopkOp topk) {
  dim = static_cast<int64_t>(topk.getDimension());
  tensors = topk.getInputs();
  if (tensors.size() == 1) {
    Type type = getElementTypeOrSelf(topk.getOutputs()[1]);
    Value empty = tensor::EmptyOp::create(*this, getSizes(tensors[0]), type);
    tensors.push_back(
        addMap(empty, [&](Values point) -> Values {
          return {arith::IndexCastOp::create(*this, type, point[dim])};
        })->getResult(0));
  }
  for (auto [tensor, held] : llvm::zip_equal(tensors, topk.getOutputs()))
    tensor = tensor::ConcatOp::create(*this, dim, ValueRange{tensor, held});
  sizes = getSizes(tensors[0]);
  kept = getSizes(topk.getOutputs()[0])[dim];
}

void SortExpander::readOperands(SortOp sort) {
  dim = static_cast<int64_t>(sort.getDimension());
  tensors = sort.getOutputs();
  sizes = getSizes(tensors[0]);
  kept = sizes[dim];
  if (form == SortForm::Lean)
    narrowToSlices();
}

/// What the ops that compute an integer tell of it, `depth` ops deep.
static ConstantIntRanges getRange(Value value, int depth = 12) {
  unsigned bits = ConstantIntRanges::getStorageBitwidth(value.getType());
  if (value.getDefiningOp<tensor::DimOp>())
    return ConstantIntRanges::fromSigned(APInt::getZero(bits),
                                         APInt::getSignedMaxValue(bits));
  ConstantIntRanges range = ConstantIntRanges::maxRange(bits);
  auto op = value.getDefiningOp<InferIntRangeInterface>();
  if (!op || depth == 0 || !isa<arith::ArithDialect>(op->getDialect()))
    return range;
  SmallVector<IntegerValueRange> operands;
  for (Value operand : op->getOperands())
    operands.emplace_back(getRange(operand, depth - 1));
  op.inferResultRangesFromOptional(
      operands, [&](Value result, const IntegerValueRange &found) {
        if (result == value && !found.isUninitialized())
          range = found.getValue();
      });
  return range;
}

static int64_t getMost(OpFoldResult size) {
  if (std::optional<int64_t> known = getConstantIntValue(size))
    return *known;
  return getRange(cast<Value>(size)).smax().getSExtValue();
}

/// torch-mlir writes a top-k as a whole sort, and a slice of each result.
void SortExpander::narrowToSlices() {
  int64_t most = 0, needed = 0;
  for (Operation *user : op->getUsers()) {
    if (auto size = dyn_cast<tensor::DimOp>(user);
        size && size.getConstantIndex().value_or(-1) >= 0 &&
        size.getConstantIndex() < std::ssize(sizes))
      continue;
    auto slice = dyn_cast<tensor::ExtractSliceOp>(user);
    if (!slice || !isOneInteger(slice.getMixedStrides()[dim]))
      return;
    OpFoldResult size = slice.getMixedSizes()[dim];
    int64_t offset = getMost(slice.getMixedOffsets()[dim]);
    int64_t count = getMost(size);
    if (std::min(offset, count) < 0 || std::max(offset, count) > kMaxSortedRow)
      return;
    most = std::max(most, offset + count);
    if (slice->getBlock() == op->getBlock())
      needed = std::max(needed, getConstantIntValue(size).value_or(0));
  }
  std::optional<int64_t> length = getConstantIntValue(sizes[dim]);
  if (length && most >= *length)
    return;
  isSliced = true;
  kept = getIndexAttr(most);
  if (needed == most)
    require(CmpIPredicate::sle, kept, sizes[dim],
            "a slice must lie inside dimension " + Twine(dim) +
                " of its source");
  else if (!length)
    kept = arith::MinSIOp::create(*this, toValue(sizes[dim]), index(most))
               .getResult();
}

/// At least 2, so that no loop of the network is dropped for having one
/// iteration.
OpFoldResult SortExpander::countRounds() {
  Value last = createOrFold<arith::SubIOp>(
      createOrFold<arith::MaxSIOp>(toValue(sizes[dim]), index(4)), index(1));
  Value zeros = createOrFold<math::CountLeadingZerosOp>(
      createOrFold<arith::IndexCastOp>(getI64Type(), last));
  Value bits = createOrFold<arith::SubIOp>(
      arith::ConstantIntOp::create(*this, 64, 8),
      createOrFold<arith::TruncIOp>(getI8Type(), zeros));
  return getAsOpFoldResult(
      createOrFold<arith::IndexCastUIOp>(getIndexType(), bits));
}

Operation *SortExpander::addNetwork(const SortRecords &records,
                                    ValueRange fields) {
  Sizes extents = getSizes(tensors[0]);
  extents.insert(extents.begin() + axis, 2, countRounds());
  auto exchange = [&](const Values &own, const Values &other) {
    Values low, high;
    for (Value field : fields) {
      low.push_back(memref::LoadOp::create(*this, field, own));
      high.push_back(memref::LoadOp::create(*this, field, other));
    }
    Value swaps = records.comesBefore(*this, high, low);
    for (auto [field, x, y] : llvm::zip_equal(fields, low, high)) {
      memref::StoreOp::create(
          *this, arith::SelectOp::create(*this, swaps, y, x), field, own);
      memref::StoreOp::create(
          *this, arith::SelectOp::create(*this, swaps, x, y), field, other);
    }
  };
  // Nothing reads this output, which only gives the loops their extents.
  return addMap(allocate(extents, getI8Type()), [&](Values point) -> Values {
    Value round = point[axis], step = point[axis + 1];
    point.erase(point.begin() + axis, point.begin() + axis + 2);
    Value run = arith::ShLIOp::create(*this, index(1), round);
    Value twice = arith::AddIOp::create(*this, run, run);
    Value mirror = arith::SubIOp::create(*this, twice, index(1));
    Value distance = arith::ShRUIOp::create(*this, run, step);
    Value isFirst = compare(CmpIPredicate::eq, step, index(0));
    Value partner = arith::XOrIOp::create(
        *this, point[axis],
        arith::SelectOp::create(*this, isFirst, mirror, distance));
    Value leads = compare(CmpIPredicate::slt, point[axis], partner);
    Value exists = compare(CmpIPredicate::slt, partner, toValue(sizes[dim]));
    scf::IfOp::create(*this, arith::AndIOp::create(*this, leads, exists),
                      [&](OpBuilder &, Location) {
                        exchange(point, at(point, clamp(partner)));
                        scf::YieldOp::create(*this);
                      });
    return {arith::ConstantIntOp::create(*this, 0, 8)};
  });
}

/// Sets those of `results` that anything reads.
SortStages SortExpander::sort(MutableArrayRef<Value> results) {
  std::optional<int64_t> length = getConstantIntValue(sizes[dim]);
  SortRecords records(
      op,
      llvm::map_to_vector(tensors,
                          [](Value one) { return getElementTypeOrSelf(one); }),
      llvm::Log2_64_Ceil(std::max<int64_t>(
          length.value_or(form == SortForm::Lean ? kMaxSortedRow : INT64_MAX),
          2)),
      form);
  SortStages stages;
  Sizes extents = getSizes(tensors[0]);
  Values fields;
  if (length != 1 && llvm::none_of(sizes, isZeroInteger)) {
    for (Type type : records.getTypes())
      fields.push_back(allocate(extents, type));
    stages.records = addMap(fields, [&](Values point) {
      auto read = [&](unsigned number) -> Value {
        return tensor::ExtractOp::create(*this, tensors[number], point);
      };
      return records.make(*this, read, point[axis]);
    });
    stages.network = addNetwork(records, fields);
  }

  auto taken = llvm::filter_to_vector(llvm::seq(tensors.size()), [&](size_t n) {
    return op->use_empty() || !op->getResult(n).use_empty();
  });
  extents[axis] = kept;
  Values outputs;
  for (size_t number : taken)
    outputs.push_back(tensor::EmptyOp::create(
        *this, extents, getElementTypeOrSelf(tensors[number])));
  stages.take = addMap(outputs, [&](Values point) {
    if (stages.network)
      point[axis] = clamp(records.getPosition(
          *this, memref::LoadOp::create(*this, fields.back(), point)));
    return llvm::map_to_vector(taken, [&](size_t number) -> Value {
      return tensor::ExtractOp::create(*this, tensors[number], point);
    });
  });
  for (auto [number, sorted] :
       llvm::zip_equal(taken, stages.take->getResults()))
    results[number] = sorted;
  return stages;
}

void SortExpander::replace(Value result, Value sorted) {
  if (!isSliced)
    return result.replaceAllUsesWith(
        createOrFold<tensor::CastOp>(result.getType(), sorted));
  Sizes whole = sizes;
  whole[dim] = kept;
  auto isZero = [](OpFoldResult offset) {
    return isZeroInteger(offset) ||
           (isa<Value>(offset) &&
            getRange(cast<Value>(offset)).getConstantValue() == APInt(64, 0));
  };
  for (Operation *user : llvm::to_vector(result.getUsers())) {
    auto slice = cast<tensor::ExtractSliceOp>(user);
    slice.getSourceMutable().set(sorted);
    // A result that is a slice would be copied once more.
    if (slice.getType() == sorted.getType() &&
        isEqualConstantIntOrValueArray(slice.getMixedSizes(), whole) &&
        llvm::all_of(slice.getMixedOffsets(), isZero) &&
        llvm::all_of(slice.getMixedStrides(), isOneInteger)) {
      slice.replaceAllUsesWith(sorted);
      slice.erase();
    }
  }
}

SortStages SortExpander::expand() {
  if (auto topk = dyn_cast<TopkOp>(op))
    readOperands(topk);
  else
    readOperands(cast<SortOp>(op));
  require(CmpIPredicate::sle, sizes[dim], getIndexAttr(kMaxSortedRow),
          "a sorted row may have at most 2^30 elements");
  for (Value tensor : llvm::drop_begin(tensors))
    for (auto [size, own] : llvm::zip_equal(sizes, getSizes(tensor)))
      require(CmpIPredicate::eq, own, size,
              "the tensors of a sort must have one shape");
  for (Operation *user : llvm::to_vector(op->getUsers())) {
    if (auto size = dyn_cast<tensor::DimOp>(user); size && isSliced) {
      size.replaceAllUsesWith(toValue(sizes[*size.getConstantIndex()]));
      size.erase();
    }
  }

  SmallVector<ReassociationIndices> groups;
  for (int64_t next : llvm::seq(std::ssize(sizes))) {
    if (next == 0 || next == dim || next == dim + 1)
      groups.emplace_back();
    groups.back().push_back(next);
  }
  axis = dim > 0 ? 1 : 0;
  bool isJoined = groups.size() < sizes.size();
  if (isJoined)
    for (Value &tensor : tensors)
      tensor = tensor::CollapseShapeOp::create(*this, tensor, groups);
  Values results(tensors.size());
  SortStages stages = sort(results);

  Sizes shape = sizes;
  shape[dim] = kept;
  for (auto [result, sorted] : llvm::zip_equal(op->getResults(), results)) {
    if (!sorted)
      continue;
    if (isJoined)
      sorted = tensor::ExpandShapeOp::create(
          *this,
          RankedTensorType::get(decomposeMixedValues(shape).first,
                                getElementTypeOrSelf(sorted)),
          sorted, groups, shape);
    replace(result, sorted);
  }
  op->erase();
  return stages;
}

SortStages tmtensor::expandSort(Operation *op, SortForm form) {
  return SortExpander(op, form).expand();
}
