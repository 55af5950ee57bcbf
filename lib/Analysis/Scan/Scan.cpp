//===- Scan.cpp - How a scan lies in memory -------------------------------===//
//
// Any scan is seen as rows x steps x columns. Along dimension 1 of 2 x 100 x 8,
// that is 2 rows, 100 steps and 8 columns. Along dimension 2 it is 200 rows of
// 8 steps, and one column.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Scan/Scan.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

namespace {
/// An access of a scan or its epilogue, in terms of the scan's loops.
struct Stream {
  Expr address;
  int64_t bytes;
  /// For each axis. A last dimension whose stride is not known counts as dense.
  SmallVector<Expr> strides;

  bool liesAlong(size_t axis) const {
    return strides[axis] == Expr(1) || strides[axis] == Expr(-1);
  }
};
} // namespace

/// Nothing for an access whose address is not linear in the axes.
static std::optional<Stream> getStream(const Scan &scan, const Access &access) {
  Stream stream{Facts::at(access.op).simplify(access.getAddress()),
                getScalarBytes(access.type),
                {}};
  StageOp stage = access.getStage();
  if (llvm::any_of(stream.address.getValues(),
                   [&](Value value) { return isDefinedInside(value, stage); }))
    return std::nullopt;
  if (scan.epilogue && stage == scan.epilogue->stage)
    for (auto [loop, index] :
         llvm::zip_equal(getLoopsAround(stage), scan.epilogue->point))
      stream.address = stream.address.replace(loop.getIndex(), index);
  Expr dense = stream.address;
  if (!access.indices.empty())
    if (std::optional<Atom> last =
            Expr::stride(access.buffer, std::ssize(access.indices) - 1)
                .asAtom();
        last && last->getKind() == Atom::Kind::Stride)
      dense = dense.replace(*last, 1);
  for (ForOp loop : getLoopsAround(scan.stage)) {
    auto line = dense.asLinearIn(loop.getIndex());
    if (!line || (line->first == Expr(0) && loop.getExtent() != Expr(1)))
      return std::nullopt;
    stream.strides.push_back(line->first);
  }
  return stream;
}

/// The accesses that move an element for each point, with the stores first.
static SmallVector<Stream, 0> findStreams(const Scan &scan) {
  SmallVector<Access> accesses = collectAccesses(scan.stage);
  if (scan.epilogue)
    accesses.append(collectAccesses(scan.epilogue->stage));
  SetVector<Value> outputs = getWrittenBuffers(scan.stage);
  SmallVector<Stream, 0> streams;
  for (bool isWrite : {true, false})
    for (const Access &access : accesses)
      if (access.isWrite == isWrite &&
          (!outputs.contains(access.buffer) ||
           (isWrite && scan.isKept(access.buffer))))
        if (std::optional<Stream> stream = getStream(scan, access))
          streams.push_back(*stream);
  return streams;
}

/// The axis that the first stream with any lies along.
static size_t findVectorAxis(ArrayRef<Stream> streams, ArrayRef<Expr> extents,
                             ArrayRef<size_t> stepAxes) {
  for (const Stream &stream : streams) {
    if (stream.liesAlong(stepAxes.back()))
      break;
    for (size_t axis : llvm::seq(extents.size()))
      if (stream.strides[axis] == Expr(1) && extents[axis] != Expr(1) &&
          !llvm::is_contained(stepAxes, axis))
        return axis;
  }
  return stepAxes.back();
}

static SmallVector<Expr> pick(ArrayRef<Expr> all, ArrayRef<size_t> axes) {
  return llvm::map_to_vector(axes, [&](size_t axis) { return all[axis]; });
}

void Scan::findLayout() {
  Facts facts = Facts::at(getRoot(stage));
  for (const Axis &axis : stage.getAxes())
    extents.push_back(facts.simplify(max(axis.extent, 0)));
  SmallVector<Stream, 0> streams = findStreams(*this);
  size_t along = findVectorAxis(streams, extents, stepAxes);
  if (along != stepAxes.back()) {
    columnAxis = along;
    columns = extents[along];
  }
  for (size_t axis : llvm::seq(extents.size()))
    if (axis != along && !llvm::is_contained(stepAxes, axis))
      rowAxes.push_back(axis);
  rows = product(pick(extents, rowAxes));
  length = product(pick(extents, stepAxes));
  steps = start == Start::Peeled ? facts.simplify(max(length - 1, 0)) : length;

  llvm::erase_if(streams,
                 [&](const Stream &it) { return !it.liesAlong(along); });
  if (streams.empty())
    return;
  const Stream &lead = *std::ranges::min_element(streams, {}, &Stream::bytes);
  address = lead.address;
  elementBytes = lead.bytes;
  descends = facts.proves(Condition::le(lead.strides[stepAxes.back()], 0));

  isDense = start != Start::Peeled || rows == Expr(1);
  SmallVector<size_t> order(rowAxes);
  order.append(stepAxes);
  if (columnAxis)
    order.push_back(*columnAxis);
  Expr run = 1;
  for (size_t axis : llvm::reverse(order)) {
    bool falls = descends && llvm::is_contained(stepAxes, axis);
    for (const Stream &stream : streams)
      isDense &= extents[axis] == Expr(1) ||
                 facts.simplify(stream.strides[axis]) == (falls ? -run : run);
    run = run * extents[axis];
  }
}

std::optional<Scan> Scan::recognize(StageOp stage, Filter mayJoin,
                                    StringRef &reason) {
  std::optional<Recurrence> recurrence = Recurrence::recognize(stage, reason);
  if (!recurrence)
    return std::nullopt;
  Scan scan;
  static_cast<Recurrence &>(scan) = std::move(*recurrence);
  scan.findSeeds(mayJoin);
  scan.findEpilogue(mayJoin);
  scan.findLayout();
  return scan;
}

SmallVector<StageOp> Scan::getStages() const {
  SetVector<StageOp> stages;
  for (const Seed &seed : seeds)
    stages.insert(seed.store->getParentOfType<StageOp>());
  stages.insert(stage);
  if (epilogue)
    stages.insert(epilogue->stage);
  return SmallVector<StageOp>(stages.getArrayRef());
}

bool Scan::isKept(Value buffer) const {
  SmallVector<StageOp> stages = getStages();
  return !buffer.getDefiningOp<AllocOp>() || isReturned(buffer) ||
         llvm::any_of(findAccessOps(buffer), [&](Operation *access) {
           return !llvm::is_contained(stages,
                                      access->getParentOfType<StageOp>());
         });
}

SmallVector<Expr> Scan::getPoint(const Expr &row, const Expr &step,
                                 const Expr &column) const {
  SmallVector<Expr> point(extents.size());
  auto spread = [&](const Expr &position, ArrayRef<size_t> axes) {
    for (auto [axis, index] :
         llvm::zip_equal(axes, delinearize(position, pick(extents, axes))))
      point[axis] = index;
  };
  spread(row, rowAxes);
  spread(start == Start::Peeled ? step + 1 : step, stepAxes);
  if (columnAxis)
    point[*columnAxis] = column;
  return point;
}
