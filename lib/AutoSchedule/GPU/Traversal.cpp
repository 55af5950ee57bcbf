//===- Traversal.cpp - The memory order of an elementwise stage -----------===//

#include "Traversal.h"

#include "../StageGraph.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

#include <numeric>

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;

/// The most that a thread moves of one operand in one piece. Beyond it, each
/// access of a warp spreads over too many cache lines.
constexpr int64_t kMaxPieceBytes = 4 * kMaxAccessBytes;

/// The axes of `store`'s stage as they lie in the output, unit ones first.
static SmallVector<size_t> orderAxes(const Access &store) {
  SmallVector<loop::Axis> axes = store.getStage().getAxes();
  llvm::SetVector<size_t> order;
  for (auto [position, axis] : llvm::enumerate(axes))
    if (axis.extent == Expr(1))
      order.insert(position);
  SmallVector<size_t> written = getAxesOf(store).takeVector();
  // A strided memref may be column-major.
  auto *dense = llvm::find_if(written, [&](size_t axis) {
    return !order.contains(axis) && getStride(store, axis) == Expr(1);
  });
  if (dense != written.end())
    std::rotate(dense, dense + 1, written.end());
  order.insert_range(written);
  order.insert_range(llvm::seq(axes.size()));
  return order.takeVector();
}

/// Whether `access` has too few elements to matter: it lacks some axis, and
/// has at most a pixel's channels along the others.
static bool isTiny(const Access &access, ArrayRef<loop::Axis> axes) {
  Expr elements = 1;
  for (size_t axis : getAxesOf(access))
    elements = elements * axes[axis].extent;
  return !access.isWrite &&
         elements.asConstant().value_or(kMaxChannels + 1) <= kMaxChannels;
}

/// Whether `outer` and `inner` are contiguous in `access`: the stride of
/// `outer` is `extent` times that of `inner`.
static bool continues(const Access &access, size_t outer, size_t inner,
                      const Expr &extent, const Facts &facts) {
  std::optional<Expr> far = getStride(access, outer);
  std::optional<Expr> near = getStride(access, inner);
  return far && near && facts.simplify(*far - *near * extent) == Expr(0);
}

static Traversal::Stream describe(const Access &access,
                                  ArrayRef<Traversal::Dimension> dimensions) {
  Traversal::Stream stream{access, {}};
  int64_t last = std::ssize(access.indices) - 1;
  for (const Traversal::Dimension &dimension : dimensions) {
    std::optional<Expr> stride = getStride(access, dimension.axes.back());
    // The launcher has a version for a last stride of 1.
    if (stride && last >= 0 && !stride->asConstant() &&
        *stride == Expr::stride(access.buffer, last))
      stride = 1;
    if (stride)
      stride = *stride * loop::getPackedBytes(access.type);
    stream.strides.push_back(stride ? stride->asConstant() : std::nullopt);
  }
  return stream;
}

std::optional<Traversal> Traversal::of(loop::StageOp stage) {
  SmallVector<loop::Axis> axes = stage.getAxes();
  SmallVector<Access> accesses = collectAccesses(stage);
  auto *store = llvm::find_if(accesses, std::mem_fn(&Access::isWrite));
  if (axes.empty() || stage.isReduction() || store == accesses.end() ||
      !llvm::all_of(llvm::seq(axes.size()),
                    [&](size_t axis) { return isIndependent(stage, axis); }))
    return std::nullopt;
  std::rotate(accesses.begin(), store, store + 1);
  llvm::erase_if(accesses, [&](const Access &it) { return isTiny(it, axes); });

  Traversal traversal{stage, {}, {}};
  Facts facts = Facts::at(loop::getLoopsAround(stage).front());
  for (size_t axis : orderAxes(accesses.front())) {
    const Expr &extent = axes[axis].extent;
    bool joins =
        !traversal.dimensions.empty() &&
        (traversal.dimensions.back().extent == Expr(1) ||
         llvm::all_of(accesses, [&](const Access &access) {
           return continues(access, traversal.dimensions.back().axes.back(),
                            axis, extent, facts);
         }));
    if (!joins)
      traversal.dimensions.push_back({{}, 1});
    traversal.dimensions.back().axes.push_back(axis);
    traversal.dimensions.back().extent =
        traversal.dimensions.back().extent * extent;
  }
  for (const Access &access : accesses)
    traversal.streams.push_back(describe(access, traversal.dimensions));
  return traversal;
}

bool Traversal::endsInChannels() const {
  std::optional<int64_t> channels = dimensions.back().extent.asConstant();
  return dimensions.size() > 1 && channels && *channels > 1 &&
         *channels <= kMaxChannels;
}

std::optional<size_t> Traversal::findDimension(const Expr &index) const {
  SmallVector<size_t> used = getAxesOf(index, stage);
  for (auto [position, dimension] : llvm::enumerate(dimensions))
    if (!used.empty() && llvm::all_of(used, [&](size_t axis) {
          return llvm::is_contained(dimension.axes, axis);
        }))
      return position;
  return std::nullopt;
}

int64_t Traversal::getElementBytes(const Stream &stream, size_t row) const {
  int64_t bytes = loop::getPackedBytes(stream.access.type);
  if (row == getLast() || stream.strides.back() == 0)
    return bytes;
  return bytes * dimensions.back().extent.getConstantTerm();
}

bool Traversal::isOutputDense(size_t dimension) const {
  const Dimension &inner = dimensions[dimension + 1];
  return continues(getStore(), dimensions[dimension].axes.back(),
                   inner.axes.back(), inner.extent, Facts::at(stage));
}

int64_t Traversal::getLanes(size_t dimension) const {
  int64_t lanes = 1;
  int64_t widest = 1;
  for (const Stream &stream : streams) {
    int64_t stride = std::abs(stream.strides[dimension].value_or(0));
    if (stride == 0 || stride > kMaxPieceBytes)
      continue;
    // A load can be realigned in registers, so only a store must cover whole
    // vectors.
    int64_t unit =
        stream.access.isWrite
            ? std::gcd(stride, kMaxAccessBytes)
            : static_cast<int64_t>(llvm::bit_floor<uint64_t>(stride));
    lanes = std::max(lanes, kMaxAccessBytes / unit);
    widest = std::max(widest, getElementBytes(stream, dimension));
  }
  while (lanes > 1 && lanes * widest > kMaxPieceBytes)
    lanes /= 2;
  return lanes;
}

SmallVector<Expr> Traversal::getExtents() const {
  return llvm::map_to_vector(dimensions,
                             [](const Dimension &one) { return one.extent; });
}

Handles Traversal::writeLoops(ScheduleWriter &writer) const {
  Handles loops = writer.getLoops(stage);
  Handles order;
  for (const Dimension &dimension : dimensions)
    for (size_t axis : dimension.axes)
      order.push_back(loops[axis]);
  if (order != loops)
    writer.reorder(order);
  ArrayRef<Value> rest = order;
  Handles fused;
  for (const Dimension &dimension : dimensions) {
    fused.push_back(writer.fuse(rest.take_front(dimension.axes.size())));
    rest = rest.drop_front(dimension.axes.size());
  }
  return fused;
}
