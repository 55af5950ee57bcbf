//===- Temporary.cpp - A buffer, and the loop it is private to ------------===//
//
// A temporary's home is the innermost loop to whose iterations it is private:
//
//   for io in 3:
//     for i in 10: B[io * 8 + i] = ...
//     for ii in 8: C[io * 8 + ii] = B[io * 8 + ii] + B[io * 8 + ii + 2]
//
// Each iteration of `io` writes all 10 elements that it reads, so `io` is the
// home of B, although neighbouring iterations overlap in 2.
//
// Privacy is proved from the accesses, and not taken from the primitive that
// moved a stage: a later primitive may have undone what that one arranged.
//
//===----------------------------------------------------------------------===//

#include "Temporary.h"

#include "Launch.h"

#include "selvage/Analysis/Memory/Coverage.h"
#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/Finish/FinishSchedule.h"
#include "selvage/Dialect/Sched/Finish/StoragePlan.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;

using Accesses = SmallVector<Access, 0>;

bool sched::isTemporary(Value buffer) {
  return isOwnedBySchedule(buffer) &&
         llvm::all_of(buffer.getUsers(), [](Operation *user) {
           std::optional<Access> access = Access::of(user);
           return access && access->getElementCount() == 1 &&
                  !user->getParentOfType<loop::KernelOp>();
         });
}

loop::Scope Temporary::getScope() const {
  return loop::getScope(alloc->getResult(0));
}

bool Temporary::isScoped() const { return kScopedAt.isOn(alloc); }

Accesses Temporary::getWrites() const {
  return llvm::filter_to_vector<0>(
      accesses, [](const Access &access) { return access.isWrite; });
}

/// The loops whose bodies hold `block`, or are it, outermost first.
static SmallVector<loop::ForOp> getLoopsHolding(Block *block) {
  return loop::getLoopsAround(&block->front());
}

SmallVector<loop::ForOp> Temporary::getHomeLoops() const {
  return home ? getLoopsHolding(loop::ForOp(home).getBody())
              : SmallVector<loop::ForOp>();
}

static bool isSelfContained(ArrayRef<Access> accesses) {
  return llvm::all_of(accesses, [&](const Access &read) {
    return read.isWrite || llvm::any_of(accesses, [&](const Access &write) {
             return covers(write, read);
           });
  });
}

static bool mayCarryValues(loop::ForOp loop, ArrayRef<Access> accesses) {
  Expr index = Expr::of(loop.getIndex());
  for (const Access &write : accesses)
    for (const Access &read : accesses)
      if (write.isWrite && !read.isWrite &&
          Overlap(write, read, loop).mayDiffer(index, index))
        return true;
  return false;
}

static Temporary describe(loop::AllocOp alloc, Accesses accesses) {
  Temporary temporary{alloc, std::move(accesses), nullptr, nullptr};
  temporary.nest = getNest(temporary.accesses.front().op);
  if (!temporary.nest || llvm::any_of(temporary.accesses, [&](const Access &a) {
        return !temporary.nest->isAncestor(a.op);
      })) {
    temporary.nest = nullptr;
    return temporary;
  }
  temporary.isCovered = isSelfContained(temporary.accesses);
  for (loop::ForOp loop : getLoopsHolding(getCommonBlock(temporary.accesses))) {
    if (!temporary.isCovered && mayCarryValues(loop, temporary.accesses))
      break;
    temporary.home = loop;
  }
  return temporary;
}

/// Groups `accesses` by sibling loop, if each of those loops reads only what it
/// wrote. Otherwise they are one group.
static SmallVector<Accesses> separate(const Accesses &accesses) {
  Block *common = getCommonBlock(accesses);
  llvm::MapVector<Operation *, Accesses> byLoop;
  for (const Access &access : accesses)
    byLoop[common->findAncestorOpInBlock(*access.op)].push_back(access);
  bool isSeparable =
      byLoop.size() > 1 && llvm::all_of(byLoop, [](const auto &group) {
        return isa<loop::ForOp>(group.first) &&
               llvm::any_of(group.second,
                            [](const Access &a) { return !a.isWrite; }) &&
               isSelfContained(group.second);
      });
  if (!isSeparable)
    return {accesses};
  SmallVector<Accesses> groups;
  for (const auto &group : byLoop)
    llvm::append_range(groups, separate(group.second));
  return groups;
}

SmallVector<Temporary, 0> sched::findTemporaries(func::FuncOp function) {
  llvm::DenseMap<Value, Accesses> byBuffer;
  for (const Access &access : collectAccesses(function))
    byBuffer[access.buffer].push_back(access);

  SmallVector<Temporary, 0> temporaries;
  for (auto alloc : llvm::to_vector(function.getOps<loop::AllocOp>())) {
    if (!byBuffer.contains(alloc) || !isTemporary(alloc))
      continue;
    SmallVector<Accesses> groups = separate(byBuffer.at(alloc));
    for (Accesses &group : groups) {
      loop::AllocOp own = alloc;
      if (&group != &groups.back())
        own = cast<loop::AllocOp>(OpBuilder(alloc).clone(*alloc));
      for (Access &access : group) {
        access.op->replaceUsesOfWith(alloc, own);
        access.buffer = own;
      }
      temporaries.push_back(describe(own, std::move(group)));
    }
  }
  return temporaries;
}
