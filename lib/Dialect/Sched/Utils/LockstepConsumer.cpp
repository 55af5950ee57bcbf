//===- LockstepConsumer.cpp - A consumer in its producer's loops ----------===//

#include "LockstepConsumer.h"

#include "AccessPatterns.h"
#include "selvage/Analysis/Reduction/Reduction.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

/// The last write in `scope`, before `consumer`, to a buffer that it reads.
static std::optional<Access> findSupply(StageOp consumer, Operation *scope) {
  Accesses reads = collectAccesses(consumer);
  llvm::erase_if(reads, [](const Access &access) { return access.isWrite; });
  Neighbours neighbours(consumer);
  for (const Access &access : llvm::reverse(neighbours.before))
    if (access.getStage() && scope->isAncestor(access.op) &&
        findConflicting(access, reads))
      return access;
  return std::nullopt;
}

FailureOr<ProducerLink> ProducerLink::find(StageOp consumer, Operation *scope,
                                           const Refuser &refuse) {
  if (failed(checkUnscheduled(consumer, refuse)))
    return failure();
  std::optional<Access> supply = findSupply(consumer, scope);
  if (!supply)
    return refuse("it has no producer there", consumer.getLoc(),
                  "the stage is here");
  StageOp producer = supply->getStage();
  for (StageOp stage : {producer, consumer})
    if (failed(findAccumulators(stage)))
      return refuse(describe(stage) +
                        " does not keep to one element of each output for "
                        "each of its points",
                    stage.getLoc(), "that stage is here");

  StoreOp store = getStores(producer, supply->buffer).front();
  for (const Access &read : collectAccesses(consumer)) {
    if (read.isWrite || read.buffer != supply->buffer ||
        read.op->getParentOp() != consumer)
      continue;
    std::optional<Exprs> point = findPoint(store, getPattern(read.op));
    bool isGather = llvm::any_of(read.indices, [&](const Expr &index) {
      return llvm::any_of(index.getValues(), [&](Value value) {
        return isDefinedInside(value, consumer);
      });
    });
    if (point && !isGather && writesAllRead(store, read))
      return ProducerLink{producer, store, cast<LoadOp>(read.op), *point};
  }
  return refuse("not each of its points reads a known element of " +
                    describe(producer) +
                    ", as with a pad or a gather; move or inline the producer "
                    "instead",
                supply->op->getLoc(), describe(*supply));
}

bool ProducerLink::isAtAnchor(const Access &read) const {
  SmallVector<StoreOp> stores = getStores(producer, read.buffer);
  return !read.isWrite && !stores.empty() &&
         findPoint(stores.front(), getPattern(read.op)) == point &&
         writesAllRead(stores.front(), read);
}

LogicalResult ProducerLink::checkSupply(ArrayRef<Access> before,
                                        ArrayRef<Access> reads,
                                        const Refuser &refuse) const {
  constexpr StringLiteral advice =
      "choose an outer loop, or move the producer with 'sched.compute_at'";
  if (reads.empty())
    return success();
  if (failed(
          checkOrder(before, reads, reads.front().getStage(), refuse, advice)))
    return failure();
  for (const Access &write : before) {
    for (const Access &read : reads) {
      if (!write.isWrite || read.isWrite || !conflicts(write, read) ||
          getRoot(write.op) != getRoot(read.op))
        continue;
      if (kPartial.isOn(write.getStage()))
        return refuse(describeOwner(write) +
                          " was placed for other consumers; move this one "
                          "before that",
                      write.op->getLoc(), describe(write));
      if (mayCross(write, read,
                   getCommonLoops(getRunPoint(write), getRunPoint(read))))
        return refuse("it reads elements of " + describe(read.buffer) +
                          " that different iterations compute; " + advice,
                      read.op->getLoc(), describe(read));
    }
  }
  return success();
}
