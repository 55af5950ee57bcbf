//===- Collision.cpp - Two executions that touch one element --------------===//

#include "Collision.h"

#include "Counterexample.h"
#include "ThreadPair.h"

#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

/// Whether nothing between two ops of one block can order or part threads.
static bool runAsOne(Operation *first, Operation *second) {
  if (first->getBlock() != second->getBlock())
    return false;
  return std::none_of(
      first->getIterator(), second->getIterator(), [](Operation &op) {
        return op.getNumRegions() > 0 || isa<CollectiveOp, RequireOp>(op);
      });
}

/// Extends `run` by `next`, if that starts inside it or right after it.
static bool join(Run &run, const Run &next) {
  if (run.isWrite != next.isWrite || run.indices.empty() ||
      !runAsOne(run.op, next.op) ||
      run.isAsynchronous() != next.isAsynchronous())
    return false;
  bool crossesRows = run.crossesRows || next.crossesRows;
  if (!crossesRows &&
      ArrayRef(run.indices).drop_back() != ArrayRef(next.indices).drop_back())
    return false;
  std::optional<int64_t> start =
      crossesRows ? (next.getOffset() - run.getOffset()).asConstant()
                  : (next.indices.back() - run.indices.back()).asConstant();
  if (!(start >= 0) || *start > run.getElementCount())
    return false;
  run.crossesRows = crossesRows;
  int64_t count =
      std::max(run.getElementCount(), *start + next.getElementCount());
  run.type =
      VectorType::get(count * getLaneCount(getElementTypeOrSelf(run.buffer)),
                      getElementTypeOrSelf(run.type));
  return true;
}

SmallVector<SmallVector<Run, 0>, 0>
safety::collectRuns(Operation *scope, const RowCrossers &crossers, Proof &proof,
                    function_ref<bool(Value)> isShared) {
  llvm::SetVector<Value> written = getWrittenBuffers(scope);
  llvm::MapVector<Value, SmallVector<Run, 0>> byBuffer;
  for (const Access &access : collectAccesses(scope)) {
    if (!written.contains(access.buffer) || !isShared(access.buffer))
      continue;
    Run next{access, crossers.contains(access.op), std::nullopt};
    SmallVector<Run, 0> &runs = byBuffer[access.buffer];
    if (llvm::none_of(runs, [&](Run &run) { return join(run, next); }))
      runs.push_back(std::move(next));
  }
  for (auto &[buffer, runs] : byBuffer)
    // With constant strides an offset is linear, and nothing is easier.
    if (llvm::any_of(runs, std::mem_fn(&Run::crossesRows)) &&
        !runs.front().indices.empty() && !Expr::stride(buffer, 0).asConstant())
      for (Run &run : runs)
        run.digits = unflatten(run, proof.getFacts(run.op));
  return llvm::to_vector<0>(llvm::make_second_range(byBuffer));
}

/// Positions of both in one box, which at worst are their offsets.
static std::pair<SmallVector<Expr, 0>, SmallVector<Expr, 0>>
getCommonDigits(const Run &first, const Run &second) {
  if (first.digits && second.digits &&
      first.digits->sizes == second.digits->sizes)
    return {first.digits->indices, second.digits->indices};
  return {{first.getOffset()}, {second.getOffset()}};
}

Collision::Collision(const Run &first, const Run &second, Operation *scope,
                     Proof &proof)
    : InstancePair(proof.getFacts(first.op), proof.getFacts(second.op), scope),
      first(first), second(second), proof(proof) {
  SmallVector<Expr, 0> own = llvm::to_vector<0>(first.indices),
                       other = llvm::to_vector<0>(second.indices);
  bool isFlat = first.crossesRows || second.crossesRows || own.empty();
  if (isFlat)
    std::tie(own, other) = getCommonDigits(first, second);
  for (size_t dim = 0; dim + 1 < own.size(); ++dim)
    facts.assume(Condition::eq(own[dim], inSecond(other[dim])));
  Expr ahead = assumeOverlap(own.back(), other.back()) - own.back();
  element = first.indices;
  if (isFlat)
    element = delinearize(first.getOffset() + ahead, getSizes(first.buffer));
  else
    element.back() = element.back() + ahead;
  facts.assume(equatePeelOffsets(first, second, {}));
}

/// Gives the first position that both runs of elements hold.
Expr Collision::assumeOverlap(const Expr &start, const Expr &secondStart) {
  checkInvariant(first.buffer == second.buffer,
                 "accesses collide in one buffer");
  Expr other = inSecond(secondStart);
  int64_t count = first.getElementCount();
  int64_t otherCount = second.getElementCount();
  if (count == 1 && otherCount == 1)
    facts.assume(Condition::eq(start, other));
  else
    facts.assume({Condition::lt(start, other + otherCount),
                  Condition::lt(other, start + count)});
  return max(start, other);
}

bool Collision::agreesOn(ArrayRef<Expr> exprs) {
  // Each that agrees makes the two executions more alike, which helps the next.
  SmallVector<Condition> open = getAgreement(*this, exprs);
  std::ranges::reverse(open);
  for (size_t before = 0; before != open.size() && !open.empty();) {
    before = open.size();
    llvm::erase_if(open, [&](const Condition &same) {
      bool isProved = facts.proves(same);
      if (isProved)
        facts.assume(same);
      return isProved;
    });
  }
  return open.empty() || facts.excludes({});
}

static StringRef getVerb(const Access &access) {
  return access.isWrite ? "written" : "read";
}

void Collision::report(bool isExact, StringRef fault, const Twine &how,
                       StringRef claim) {
  std::optional<Counterexample> example;
  if (isExact)
    example = proof.findExample(facts, {}, {first.op, second.op});
  if (!example)
    return proof.leaveOpen(first.op, describe(first) + " is " + claim,
                           explainOpen({first.op, second.op}));
  InFlightDiagnostic error = proof.refute(first.op);
  error << fault << ": element " << example->format(element) << " of '"
        << getDisplayName(first.buffer) << "' is " << getVerb(first) << " at "
        << example->describe(first.op);
  error.attachNote(second.op->getLoc())
      << "and " << getVerb(second) << " at "
      << example->describe(second.op,
                           [&](const Expr &expr) { return inSecond(expr); })
      << ", " << how;
  example->noteSizes(error, first.op);
}
