//===- Collision.cpp - Two executions that touch one element --------------===//
//
// Two accesses get separate copies of the ids and loop indices, and are assumed
// to overlap. A store of 4 lanes at `s[4 * t]` and a load of `s[t']` give
// `4 * t <= t' < 4 * t + 4`. That does not imply t = t': threads 1 and 5 both
// touch element 5.
//
//===----------------------------------------------------------------------===//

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

/// Whether two ops are in one basic block, with no control flow, collective or
/// precondition between them.
static bool areInStraightLine(Operation *first, Operation *second) {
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
      isa<AtomicOp>(run.op) != isa<AtomicOp>(next.op) ||
      !areInStraightLine(run.op, next.op) ||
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
    // With constant strides the flat offset is linear, and needs no
    // unflattening.
    if (llvm::any_of(runs, std::mem_fn(&Run::crossesRows)) &&
        !runs.front().indices.empty() && !Expr::stride(buffer, 0).asConstant())
      for (Run &run : runs)
        run.digits = unflatten(run, proof.getFacts(run.op));
  return llvm::to_vector<0>(llvm::make_second_range(byBuffer));
}

/// The indices of both accesses in one common shape, or else their flat
/// offsets.
static std::pair<SmallVector<Expr, 0>, SmallVector<Expr, 0>>
getCommonDigits(const Run &first, const Run &second) {
  if (!first.digits || !second.digits)
    return {{first.getOffset()}, {second.getOffset()}};
  // A wide access may span the last dimension, and a narrow one not.
  ArrayRef<Expr> own = first.digits->sizes, other = second.digits->sizes;
  size_t kept = std::ranges::mismatch(own.drop_back(), other.drop_back()).in1 -
                own.begin();
  auto join = [&](const Digits &digits) {
    auto indices =
        llvm::to_vector<0>(ArrayRef(digits.indices).take_front(kept));
    indices.push_back(linearize(ArrayRef(digits.indices).drop_front(kept),
                                ArrayRef(digits.sizes).drop_front(kept)));
    return indices;
  };
  return {join(*first.digits), join(*second.digits)};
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
  assumeSameTile();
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

/// A persistent block finds its tile as `[f floordiv n, f mod n]`, times the
/// tile's sides. Where both digits agree, so does f, which the prover does not
/// see among the terms of a whole tile.
void Collision::assumeSameTile() {
  auto agrees = [&](const Expr &expr) {
    Condition same = Condition::eq(expr, inSecond(expr));
    if (!facts.proves(same))
      return false;
    facts.assume(same);
    return true;
  };
  for (const Expr &index : first.indices)
    for (const Term &term : index.getTerms()) {
      const Atom &digit = term.factors.front();
      if (term.coefficient > 1 && term.factors.size() == 1 &&
          digit.getKind() == Atom::Kind::FloorDiv &&
          !digit.getRhs().asConstant() && agrees(digit) &&
          agrees(mod(digit.getLhs(), digit.getRhs())) &&
          inSecond(digit.getRhs()) == digit.getRhs())
        facts.assume(Condition::eq(digit.getLhs(), inSecond(digit.getLhs())));
    }
}

bool Collision::agreesOn(ArrayRef<Expr> exprs) {
  // Each proved equality becomes a fact, which may help to prove the next.
  SmallVector<Condition> unproved = getAgreement(*this, exprs);
  std::ranges::reverse(unproved);
  for (size_t before = 0; before != unproved.size() && !unproved.empty();) {
    before = unproved.size();
    llvm::erase_if(unproved, [&](const Condition &same) {
      bool isProved = facts.proves(same);
      if (isProved)
        facts.assume(same);
      return isProved;
    });
  }
  return unproved.empty() || facts.excludes({});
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
    return proof.reportUnproved(first.op, describe(first) + " is " + claim,
                                explainUnproved({first.op, second.op}));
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
