//===- TensorCopies.cpp - A fetch of a box becomes a TMA copy -------------===//
//
// However a fetch is spread over threads, it is a box if each element's source
// lies a fixed distance from its place in the tile:
//
//   tile[r, c] = if (i < m) a[i, k] else 0
//   with i = 128 * b + r and k = 64 * s + c
//
// has the corner [128 * b, 64 * s], and its condition gives the first size. The
// copy fills the whole tile, which is harmless where the fetch left a part out,
// since that part held nothing.
//
//===----------------------------------------------------------------------===//

#include "Specialize.h"

#include "mlir/IR/Matchers.h"
#include "selvage/Analysis/Memory/TensorCopy.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

namespace {
/// `store = where ? load : 0`
struct PaddedCopy {
  Access load, store;
  SmallVector<Condition> where;
};

struct Box {
  SmallVector<Expr> corner, sizes;
  int64_t rows = -1;
};
} // namespace

static std::optional<PaddedCopy> findPaddedCopy(Operation *fetch) {
  SmallVector<Access> accesses = collectAccesses(fetch);
  if (accesses.size() != 2 || !isa<LoadOp>(accesses[0].op) ||
      !isa<StoreOp>(accesses[1].op) || !accesses[0].type.isIntOrFloat() ||
      fetch->walk([](FailOp) { return WalkResult::interrupt(); })
          .wasInterrupted())
    return std::nullopt;
  PaddedCopy copy{accesses[0], accesses[1], {}};
  Value value = cast<StoreOp>(copy.store.op).getValue();
  if (auto branch = value.getDefiningOp<IfOp>();
      branch && branch.getNumResults() == 1) {
    Value padding = branch.getElseBlock()->getTerminator()->getOperand(0);
    if (!matchPattern(padding, m_Zero()) &&
        !matchPattern(padding, m_PosZeroFloat()))
      return std::nullopt;
    value = branch.getThenBlock()->getTerminator()->getOperand(0);
    for (const Condition &condition : branch.getConditions())
      copy.where.push_back(condition.with(resolveAxes(condition.expr)));
  }
  return value.getDefiningOp() == copy.load.op ? std::optional(copy)
                                               : std::nullopt;
}

static std::optional<Box> findBox(const PaddedCopy &copy, Operation *fetch) {
  auto kernel = fetch->getParentOfType<KernelOp>();
  Facts facts = Facts::at(copy.store.op);
  auto isFixed = [&](const Expr &expr) {
    return llvm::none_of(expr.getValues(), [&](Value value) {
      return isDefinedInside(value, fetch) ||
             llvm::is_contained(kernel.getThreadIds(), value);
    });
  };
  auto settle = [&](const Expr &expr) {
    return isFixed(expr) ? expr : facts.simplify(expr);
  };
  Box box{{}, getSizes(copy.load.buffer)};
  for (auto [dim, index] : llvm::enumerate(copy.load.indices)) {
    bool isLast = dim + 1 == copy.load.indices.size();
    Expr start = settle(isLast ? index - copy.store.indices[1] : index);
    if (!isFixed(start) && !isLast && box.rows < 0) {
      box.rows = static_cast<int64_t>(dim);
      start = settle(index - copy.store.indices[0]);
    }
    if (!isFixed(start))
      return std::nullopt;
    box.corner.push_back(start);
  }
  // Each condition must be `index < size`, for a dimension of its own.
  SmallVector<Condition> left = copy.where;
  for (auto [index, size] : llvm::zip_equal(copy.load.indices, box.sizes)) {
    auto *limit = llvm::find_if(left, [&](const Condition &condition) {
      return !condition.isEquality &&
             isKnownAtLaunch(condition.expr + index, kernel);
    });
    if (limit != left.end()) {
      size = limit->expr + index + 1;
      left.erase(limit);
    } else if (!Facts::at(copy.load.op).proves(Condition::lt(index, size))) {
      return std::nullopt;
    }
  }
  return left.empty() && box.rows >= 0 ? std::optional(box) : std::nullopt;
}

TensorCopyOp loop::formTensorCopy(OpBuilder &builder, Operation *fetch) {
  Value tile = getWrittenBuffers(fetch).front();
  auto report = [&](const Twine &how) {
    loop::remark(fetch, "specialize")
        << ("'" + getDisplayName(tile) + "' is fetched by " + how).str();
  };
  std::optional<PaddedCopy> copy = findPaddedCopy(fetch);
  std::optional<Box> box = copy ? findBox(*copy, fetch) : std::nullopt;
  if (!copy || !box || !TensorCopyOp::takes(copy->load.buffer, tile)) {
    report("the producer's threads, since it is no plain box of its source");
    return {};
  }
  auto formed =
      TensorCopyOp::create(builder, copy->load.op->getLoc(), copy->load.buffer,
                           box->corner, box->sizes, tile, box->rows);
  Facts facts = Facts::at(copy->load.op);
  std::optional<std::string> gap = findUnmetNeed(formed);
  if (!gap && !llvm::all_of(copy->load.indices, [&](const Expr &index) {
        return facts.proves(Condition::ge(index, 0));
      }))
    gap = "its indices are not negative";
  if (gap) {
    formed.erase();
    report("the producer's threads, since it is not proved that " + *gap);
    return {};
  }
  report("TMA");
  return formed;
}
