//===- Bounds.cpp - Every access is inside its buffer ---------------------===//
//
// A vector is one range. The proof goes dimension by dimension, where no size
// multiplies an index, and turns to the flat offset only for an access that may
// run on into the next row.
//
// Take 4 lanes from `a[i, 4 * j]` of an 8 x 10 buffer, with i in 8. For j in 2,
// `4 * j + 4 <= 10` proves it. For j in 3 that fails, and so does the flat
// `10 * i + 4 * j + 4 <= 80`: the counterexample is element [7, 8].
//
//===----------------------------------------------------------------------===//

#include "Counterexample.h"
#include "Proof.h"
#include "Unflatten.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

/// Each index is in range, for the first `count` elements of the access.
static SmallVector<Condition> getInRow(const Access &access, int64_t count) {
  SmallVector<Condition> conditions;
  for (auto [dim, index] : llvm::enumerate(access.indices)) {
    auto position = static_cast<int64_t>(dim);
    int64_t span = dim + 1 == access.indices.size() ? count : 1;
    conditions.push_back(Condition::ge(index, 0));
    conditions.push_back(
        Condition::le(index + span, Expr::dim(access.buffer, position)));
    if (span > 1)
      conditions.push_back(
          Condition::eq(Expr::stride(access.buffer, position), 1));
  }
  if (access.indices.empty())
    conditions.push_back(Condition::le(count, 1));
  return conditions;
}

/// The buffer is row-major and has no gaps.
static SmallVector<Condition> getContiguity(Value buffer) {
  SmallVector<Condition> conditions;
  SmallVector<Expr> sizes = getSizes(buffer);
  for (int64_t dim : llvm::seq<int64_t>(std::ssize(sizes)))
    if (sizes[dim] != 1)
      conditions.push_back(
          Condition::eq(Expr::stride(buffer, dim),
                        product(ArrayRef(sizes).drop_front(dim + 1))));
  return conditions;
}

static SmallVector<Condition> getInFlatRange(const Access &access) {
  Expr offset = access.getOffset();
  return {Condition::ge(offset, 0),
          Condition::le(offset + access.getElementCount(),
                        product(getSizes(access.buffer)))};
}

/// Adds the range of each index that is in range but for a constant. Those are
/// easy to prove one by one, and hard to find from the offset.
static Facts withRanges(Facts facts, Access access) {
  for (Expr &index : access.indices)
    index = index - index.getConstantTerm();
  for (const Condition &condition : getInRow(access, 1))
    if (facts.provesCheaply(condition))
      facts.assume(condition);
  return facts;
}

/// Values under which one of `conditions` fails.
static std::optional<Counterexample>
findViolation(const Facts &facts, ArrayRef<Condition> conditions, Operation *op,
              Proof &proof) {
  for (const Condition &condition : conditions)
    for (const Condition &failure : condition.negate())
      if (auto example = proof.findExample(facts, failure, op))
        return example;
  return std::nullopt;
}

static void refute(const Access &access, const Counterexample &example,
                   Proof &proof) {
  InFlightDiagnostic error = proof.refute(access.op);
  error << "out of bounds: " << describe(access) << " touches ";
  if (int64_t count = access.getElementCount(); count > 1)
    error << count << " elements from ";
  else
    error << "element ";
  error << example.format(access.indices) << ", but its sizes are "
        << example.format(getSizes(access.buffer));
  example.noteExecution(error, access.op);
}

/// Skips the access unless `conditions` hold. A load then gives zero.
static void guard(const Access &access, ArrayRef<Condition> conditions) {
  Operation *op = access.op;
  Location loc = op->getLoc();
  OpBuilder builder(op);
  auto branch = IfOp::create(builder, loc, conditions, /*withElse=*/true,
                             op->getResultTypes());
  op->replaceAllUsesWith(branch);
  Operation *found = branch.getThenBlock()->getTerminator();
  op->moveBefore(found);
  found->setOperands(op->getResults());

  Operation *missed = branch.getElseBlock()->getTerminator();
  builder.setInsertionPoint(missed);
  FailOp::create(builder, loc, describe(access) + " is out of bounds");
  if (op->getNumResults() > 0) {
    Value zero = arith::ConstantOp::create(builder, loc,
                                           builder.getZeroAttr(access.type));
    missed->setOperands(zero);
  }
}

/// Gives whether the access stays in one row.
static bool proveAccess(const Access &access, Proof &proof) {
  const Facts &facts = proof.getFacts(access.op);
  int64_t count = access.getElementCount();
  SmallVector<Condition> inRow = getInRow(access, count);
  // A flattened access seldom stays in one row, so only a cheap proof is tried.
  bool isFlattened = access.indices.size() > 1 &&
                     llvm::all_of(ArrayRef(access.indices).drop_back(),
                                  [](const Expr &index) { return index == 0; });
  if (llvm::all_of(inRow, [&](const Condition &condition) {
        return isFlattened ? facts.provesCheaply(condition)
                           : facts.proves(condition);
      }))
    return true;

  bool isFlat =
      access.indices.size() > 1 && facts.proves(getContiguity(access.buffer));
  SmallVector<Condition> inside = isFlat ? getInFlatRange(access) : inRow;
  if (isFlat &&
      (unflatten(access, facts) || withRanges(facts, access).proves(inside)))
    return false;
  if (facts.excludes({}) || (isFlattened && facts.proves(inRow)))
    return true;
  if (auto example = findViolation(facts, inside, access.op, proof)) {
    refute(access, *example, proof);
    return false;
  }
  if (proof.retry([&] { return holds(withRanges(facts, access), inside); }))
    return !isFlat;
  if (isFlat && proof.retry([&] { return holds(facts, inRow); }))
    return true;

  proof.reportUnproved(access.op, describe(access) + " is in bounds",
                       explainUnproved(access.op), "it is checked at run time");
  guard(access, inside);
  return !isFlat;
}

/// Whether `op` may touch memory in a way that `Access` does not describe, or
/// gives a buffer a second name.
static bool isForeignAccess(Operation *op) {
  return (isa<YieldOp>(op) ||
          !isa_and_present<LoopDialect>(op->getDialect())) &&
         !op->hasTrait<OpTrait::ReturnLike>() && !isa<memref::DimOp>(op) &&
         llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
}

RowCrossers safety::proveBounds(Operation *function, Proof &proof) {
  function->walk([&](Operation *op) {
    if (isForeignAccess(op))
      proof.reportUnproved(op, "'" + op->getName().getStringRef() + "' is safe",
                           "only the loop dialect's accesses are understood");
  });
  RowCrossers crossers;
  for (const Access &access : collectAccesses(function))
    if (!proof.hasFailed() && !proveAccess(access, proof))
      crossers.insert(access.op);
  return crossers;
}
