//===- RowAhead.cpp - Prefetching the rows of a gather --------------------===//

#include "RowAhead.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Index/IndexWidth.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// About what arrives during a few misses, unless that is too few rows or too
/// many.
constexpr int64_t kBytesAhead = 6144, kLeastRowsAhead = 8, kMostRowsAhead = 64;
/// A smaller table stays in the second cache.
constexpr int64_t kLeastTableBytes = int64_t{512} << 10;

/// The loads in `loop` whose offsets move with `index`, or with a cast of it.
static SmallVector<Access> findRows(Value &index, ForOp loop) {
  for (Operation *user : index.getUsers())
    if (isa<arith::IndexCastOp>(user) &&
        user->getResult(0).getType().isIndex()) {
      index = user->getResult(0);
      break;
    }
  SmallVector<Access> rows = collectAccesses(loop);
  llvm::erase_if(rows, [&](const Access &it) {
    return it.isWrite || it.indices.size() < 2 || !it.getOffset().uses(index) ||
           it.indices.back().uses(index);
  });
  return rows;
}

std::optional<RowAhead> RowAhead::find(const Access &load) {
  auto loop = dyn_cast<ForOp>(load.op->getParentOp());
  if (!loop || !load.type.isIntOrIndex() || getScalarBytes(load.type) > 8 ||
      load.indices.empty() || !dependsOnMemory(loop.getUpper()) ||
      !(load.indices.back() - Expr::of(Value(loop.getIndex()))).asConstant())
    return std::nullopt;
  Value index = load.op->getResult(0);
  SmallVector<Access> rows = findRows(index, loop);
  if (rows.empty() || rows.front().getElementCount() == 1)
    return std::nullopt;

  RowAhead ahead{load, rows.front(), 0, 0, 0};
  Expr offset = ahead.row.getOffset();
  Expr bytes = getSpan(ahead.row.buffer) * getScalarBytes(ahead.row.type);
  auto line = offset.asLinearIn(index);
  if (!line || bytes.asConstant().value_or(INT64_MAX) < kLeastTableBytes ||
      ahead.row.type == getElementTypeOrSelf(ahead.row.buffer) ||
      llvm::any_of(offset.getValues(), [&](Value it) {
        return it != index && isDefinedInside(it, loop);
      }))
    return std::nullopt;
  int64_t length = 0;
  for (const Access &other : rows)
    if (std::optional<int64_t> start =
            (other.getOffset() - offset).asConstant();
        start && other.buffer == ahead.row.buffer)
      length = std::max(length, *start + other.getElementCount());

  ahead.stride = line->first;
  ahead.mostLength = length;
  ahead.length =
      min(length, getSizes(ahead.row.buffer).back() - ahead.row.indices.back());
  for (Expr &subscript : ahead.row.indices)
    subscript = subscript.replace(index, 0);
  Expr distance =
      floorDiv(kBytesAhead, ahead.length * getScalarBytes(ahead.row.type));
  ahead.index.indices.back() = min(
      load.indices.back() + min(max(distance, kLeastRowsAhead), kMostRowsAhead),
      getSizes(load.buffer).back() - 1);
  return ahead;
}
