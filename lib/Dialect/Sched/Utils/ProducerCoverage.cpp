//===- ProducerCoverage.cpp - Whether a consumer needs all of a producer --===//
//
// A consumer that is not partial reaches each of its points, whatever its loops
// are. So it is enough that one of its reads sweeps the producer's domain.
//
// Along one dimension, an axis extends a range of covered indices without a gap
// if its stride is at most the range's length. `2 * i + k`, with i in 4 and k
// in 3, covers 3 indices by k and 2 more with each further i: all of [0, 9).
// `4 * i + k` skips index 3.
//
//===----------------------------------------------------------------------===//

#include "ProducerCoverage.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

namespace {
/// The consecutive indices `[first, first + length)`, in the consumer's axes.
struct IndexRange {
  Expr first;
  Expr length = 1;
};

class Cover {
public:
  Cover(StageOp producer, StageOp consumer, ForOp host);

  bool byDimension(ArrayRef<std::optional<IndexRange>> ranges);
  bool inRowMajorOrder(const PartialPoint &point);

private:
  bool extend(IndexRange &range, int64_t axis) const;
  bool sweeps(IndexRange range, const Expr &size);
  bool isReached();

  StageOp producer;
  StageOp consumer;
  ForOp host;
  SmallVector<Axis> axes;
  /// Where the producer has any point to compute.
  Facts facts;
  llvm::SmallDenseSet<int64_t> used;
};
} // namespace

Cover::Cover(StageOp producer, StageOp consumer, ForOp host)
    : producer(producer), consumer(consumer), host(host),
      axes(consumer.getAxes()), facts(Facts::at(getRoot(consumer))) {
  facts.assume(getBranch(producer));
  for (const Axis &axis : producer.getAxes())
    if (!axis.reduces)
      facts.assume(Condition::gt(axis.extent, 0));
}

bool Cover::extend(IndexRange &range, int64_t axis) const {
  auto [stride, rest] = range.first.splitMultiples(Expr::variable(axis));
  if (!getVariables(stride).empty() || getVariables(rest).contains(axis))
    return false;
  Expr last = axes[axis].extent - 1;
  bool falls = stride.asConstant().value_or(0) < 0;
  Expr size = falls ? -stride : stride;
  if (last != Expr(0) && !facts.proves({Condition::ge(size, 0),
                                        Condition::le(size, range.length)}))
    return false;
  range = {falls ? rest - size * last : rest, range.length + size * last};
  return true;
}

bool Cover::sweeps(IndexRange range, const Expr &size) {
  SmallVector<int64_t> pending(getVariables(range.first).getArrayRef());
  for (int64_t axis : pending)
    if (!used.insert(axis).second)
      return false;
  while (!pending.empty()) {
    auto *next = llvm::find_if(
        pending, [&](int64_t axis) { return extend(range, axis); });
    if (next == pending.end())
      return false;
    pending.erase(next);
  }
  return facts.proves({Condition::le(range.first, 0),
                       Condition::ge(range.first + range.length, size)});
}

/// Whether the host runs the iterations in which those reads would happen. An
/// empty axis that lies wholly inside it stops the consumer, but not the
/// producer.
bool Cover::isReached() {
  for (auto [position, axis] : llvm::enumerate(axes)) {
    bool matters = used.contains(static_cast<int64_t>(position)) ||
                   llvm::any_of(getLoopsUpTo(host), [&](ForOp loop) {
                     return axis.binding.uses(loop.getIndex());
                   });
    if (matters && !facts.proves(Condition::gt(axis.extent, 0)))
      return false;
  }
  return facts.proves(getBranch(consumer));
}

bool Cover::byDimension(ArrayRef<std::optional<IndexRange>> ranges) {
  used.clear();
  for (auto [range, axis] : llvm::zip_equal(ranges, producer.getAxes()))
    if (range && !sweeps(*range, axis.extent))
      return false;
  return isReached();
}

/// For a read through a reshape, whose indices are the digits of one number.
bool Cover::inRowMajorOrder(const PartialPoint &point) {
  Exprs indices;
  Exprs sizes;
  for (auto [value, axis] : llvm::zip_equal(point, producer.getAxes())) {
    if (value) {
      indices.push_back(*value);
      sizes.push_back(axis.extent);
    }
  }
  used.clear();
  return sweeps({facts.simplify(linearize(indices, sizes))}, product(sizes)) &&
         isReached();
}

static PartialPoint getPoint(StageOp producer, const Access &read) {
  return getWritingPoint(producer, read.buffer, getPattern(read.op));
}

/// Whether `read` happens wherever its element exists, as a pad's does.
static bool readsAllInside(const Access &read) {
  StageOp stage = read.getStage();
  Facts facts = Facts::at(stage);
  facts.assume(stage.getDomain());
  for (auto [index, size] :
       llvm::zip_equal(read.indices, getSizes(read.buffer)))
    facts.assumeInRange(index, size);
  for (Operation *op = read.op; op->getParentOp() != stage;
       op = op->getParentOp()) {
    auto branch = dyn_cast<IfOp>(op->getParentOp());
    if (!branch || !(op->getBlock() == branch.getThenBlock()
                         ? facts.proves(branch.getConditions())
                         : facts.excludes(branch.getConditions())))
      return false;
  }
  return true;
}

/// For each axis of the producer, the range that one point of the consumer
/// needs: the index of `read`, widened to the reads at constant distances from
/// it. A stencil of `B[i]` and `B[i + 2]` needs the 3 indices from i.
static SmallVector<std::optional<IndexRange>, 0>
getRanges(StageOp producer, const Access &read, ArrayRef<Access> reads) {
  PartialPoint point = getPoint(producer, read);
  SmallVector<std::pair<int64_t, int64_t>> reach(point.size());
  for (const Access &other : reads) {
    if (other.op->getBlock() != read.op->getBlock() ||
        !isa<StageOp>(read.op->getParentOp()))
      continue;
    for (auto [own, near, limits] :
         llvm::zip_equal(point, getPoint(producer, other), reach))
      if (auto distance = own && near ? (*near - *own).asConstant() : 0)
        limits = {std::min(limits.first, *distance),
                  std::max(limits.second, *distance)};
  }
  SmallVector<std::optional<IndexRange>, 0> ranges(point.size());
  for (auto [range, own, limits] : llvm::zip_equal(ranges, point, reach))
    if (own)
      range = IndexRange{*own + limits.first, limits.second - limits.first + 1};
  return ranges;
}

bool sched::coversDomain(StageOp producer, ArrayRef<Span> region,
                         ArrayRef<Access> reads, ForOp host) {
  Facts facts = Facts::at(getRoot(host));
  return llvm::any_of(reads, [&](const Access &read) {
    if (kPartial.isOn(read.getStage()) || !readsAllInside(read))
      return false;
    auto ranges = getRanges(producer, read, reads);
    for (auto [range, span, axis] :
         llvm::zip_equal(ranges, region, producer.getAxes()))
      if (span.offset == Expr(0) && !usesLoop(span.extent) &&
          facts.proves(Condition::ge(span.extent, axis.extent)))
        range.reset();
    Cover cover(producer, read.getStage(), host);
    return cover.byDimension(ranges) ||
           (isa<StageOp>(read.op->getParentOp()) &&
            fillsBuffer(producer, read.buffer) &&
            cover.inRowMajorOrder(getPoint(producer, read)));
  });
}
