//===- Dependence.cpp - Whether two accesses can overlap ------------------===//
//
// The second access gets its own copy of each loop index, and the prover is
// asked whether the two elements can be equal. With i and i' in [0, 100):
//
//   A[i + 1] = A[i]            i + 1 == i' holds at (0, 1): a dependence
//   A[2 * i] = A[2 * i + 1]    2 * i == 2 * i' + 1 never holds: none
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Memory/Dependence.h"

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// Leaves the small numbers to a view's coordinates, and to callers.
constexpr int64_t kFirstVariable = int64_t{1} << 20;

InstancePair::InstancePair(Operation *first, Operation *second,
                           Operation *scope)
    : InstancePair(Facts::at(first), Facts::at(second), scope) {}

InstancePair::InstancePair(Facts first, const Facts &second, Operation *scope)
    : facts(std::move(first)), scope(scope) {
  facts.assumeAll(second, [&](const Expr &expr) { return inSecond(expr); });
}

Expr InstancePair::inSecond(const Expr &expr) {
  return resolveAxes(expr).replace(
      [&](const Atom &atom) -> std::optional<Expr> {
        if (atom.getKind() != Atom::Kind::Value)
          return std::nullopt;
        int64_t number = llvm::find(renamed, atom.getValue()) - renamed.begin();
        if (number == std::ssize(renamed)) {
          if (isInvariantIn(atom.getValue(), scope))
            return std::nullopt;
          renamed.push_back(atom.getValue());
        }
        return Expr::variable(kFirstVariable + number);
      });
}

static SmallVector<Expr> getPeelOffsets(const Access &access) {
  SmallVector<Expr> offsets;
  for (const Expr &index : access.indices)
    index.walk([&](const Atom &atom) {
      if (isPeelOffset(atom) && !llvm::is_contained(offsets, Expr(atom)))
        offsets.emplace_back(atom);
    });
  return offsets;
}

/// `facts` and `given`, with each peel offset replaced by an unknown of the
/// same range.
static Facts hidePeelOffsets(Facts facts, ArrayRef<Condition> given) {
  facts.assume(given);
  Facts hidden;
  SmallVector<Atom> offsets;
  auto hide = [&](const Atom &atom) -> std::optional<Expr> {
    if (!isPeelOffset(atom))
      return std::nullopt;
    int64_t number = llvm::find(offsets, atom) - offsets.begin();
    Expr unknown = Expr::variable(2 * kFirstVariable + number);
    if (number == std::ssize(offsets)) {
      offsets.push_back(atom);
      hidden.assumeInRange(unknown, max(atom.getRhs(), 1));
    }
    return unknown;
  };
  hidden.assumeAll(facts, [&](const Expr &expr) { return expr.replace(hide); });
  return hidden;
}

SmallVector<Condition>
InstancePair::equatePeelOffsets(const Access &first, const Access &second,
                                ArrayRef<Condition> given) {
  SmallVector<Condition> equal;
  for (auto [one, other] :
       llvm::zip(getPeelOffsets(first), getPeelOffsets(second))) {
    // The two may be in copies of a loop, whose indices have other names.
    llvm::SmallDenseMap<Value, Expr> twins;
    SmallVector<Condition> sameRow;
    for (auto [mine, theirs] : llvm::zip(one.getValues(), other.getValues())) {
      if (!mine.getType().isIndex() || !theirs.getType().isIndex())
        continue;
      twins[mine] = inSecond(Expr::of(theirs));
      sameRow.push_back(Condition::eq(Expr::of(mine), twins[mine]));
    }
    Expr twin = one.replace([&](const Atom &atom) -> std::optional<Expr> {
      auto found = twins.find(atom.getValue());
      return found == twins.end() ? std::nullopt : std::optional(found->second);
    });
    if (twin == one || twin != inSecond(other) ||
        !hidePeelOffsets(facts, given).proves(sameRow))
      continue;
    equal.append(sameRow);
    equal.push_back(Condition::eq(one, twin));
  }
  return equal;
}

/// Whether all elements of `access` lie in the row that its indices name.
static bool staysInRow(const Access &access) {
  int64_t count = access.getElementCount();
  if (access.indices.size() < 2)
    return true;
  // A single element leaves its row only where it is named by its offset.
  if (count == 1 && !llvm::all_of(ArrayRef(access.indices).drop_back(),
                                  [](const Expr &it) { return it == Expr(0); }))
    return true;
  Expr row = Expr::dim(access.buffer, std::ssize(access.indices) - 1);
  return Facts::at(access.op).proves(
      {Condition::ge(access.indices.back(), 0),
       Condition::le(access.indices.back() + count, row)});
}

Overlap::Overlap(const Access &first, const Access &second, Operation *scope)
    : InstancePair(first.op, second.op, scope) {
  SmallVector<Expr> lhs = first.indices, rhs = second.indices;
  if (!staysInRow(first) || !staysInRow(second)) {
    lhs = {facts.simplify(first.getOffset())};
    rhs = {Facts::at(second.op).simplify(second.getOffset())};
  }
  for (size_t position = 0; position < lhs.size(); ++position) {
    Expr distance = inSecond(rhs[position]) - lhs[position];
    int64_t ahead = first.getElementCount(), behind = second.getElementCount();
    if (position + 1 < lhs.size() || (ahead == 1 && behind == 1))
      sameElement.push_back(Condition::eq(distance, 0));
    else
      sameElement.append(
          {Condition::lt(distance, ahead), Condition::gt(distance, -behind)});
  }
  sameElement.append(equatePeelOffsets(first, second, sameElement));
}

bool Overlap::isPossible(ArrayRef<Condition> conditions) const {
  SmallVector<Condition> all = sameElement;
  llvm::append_range(all, conditions);
  return !facts.excludes(all);
}

bool Overlap::mayDiffer(const Expr &inFirst, const Expr &inOther) {
  Expr other = inSecond(inOther);
  return isPossible(Condition::lt(inFirst, other)) ||
         isPossible(Condition::gt(inFirst, other));
}

SmallVector<Conflict, 0> selvage::collectConflicts(Operation *scope) {
  llvm::MapVector<Value, SmallVector<Access, 0>> byBuffer;
  for (Access &access : collectAccesses(scope))
    if (!isDefinedInside(access.buffer, scope))
      byBuffer[access.buffer].push_back(std::move(access));
  SmallVector<Conflict, 0> conflicts;
  for (const auto &[buffer, accesses] : byBuffer)
    for (auto [position, first] : llvm::enumerate(accesses))
      for (const Access &second : ArrayRef(accesses).drop_front(position))
        if (first.isWrite || second.isWrite)
          conflicts.push_back({first, second});
  return conflicts;
}

/// Whether one index alone shows that different iterations of `loop` are
/// disjoint, as it does for most accesses.
static bool isTriviallyDisjoint(const Conflict &conflict, ForOp loop) {
  if (conflict.first.getElementCount() > 1 ||
      conflict.second.getElementCount() > 1)
    return false;
  return llvm::any_of(
      llvm::zip(conflict.first.indices, conflict.second.indices),
      [&](const auto &pair) {
        const auto &[index, other] = pair;
        auto line = index.asLinearIn(loop.getIndex());
        return index == other && line &&
               line->first.asConstant().value_or(0) != 0 &&
               llvm::all_of(line->second.getValues(), [&](Value value) {
                 return isInvariantIn(value, loop);
               });
      });
}

SmallVector<Conflict, 0> selvage::findCarriedConflicts(ForOp loop) {
  SmallVector<Conflict, 0> conflicts = collectConflicts(loop);
  Expr index = Expr::of(Value(loop.getIndex()));
  llvm::erase_if(conflicts, [&](const Conflict &conflict) {
    return isTriviallyDisjoint(conflict, loop) ||
           !Overlap(conflict.first, conflict.second, loop)
                .mayDiffer(index, index);
  });
  return conflicts;
}
