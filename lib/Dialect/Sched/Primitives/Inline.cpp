//===- Inline.cpp - compute_inline and reverse_compute_inline -------------===//
//
// `compute_inline` solves the producer's store for the element of each load,
// and clones its body at that point. With `B[i] = -A[i + 1]`:
//
//   C[j] = B[j] + B[j + 2]   ->   C[j] = -A[j + 1] + -A[j + 3]
//
// `reverse_compute_inline` solves the consumer's load instead, and appends its
// body to the producer's:
//
//   C[j] = exp(B[j])         ->   C[i] = exp(-A[i + 1])
//
// An output that the caller sees, or that another stage still reads, keeps its
// stores: inlining then only spares the consumer its loads.
//
//===----------------------------------------------------------------------===//

#include "../Utils/AccessPatterns.h"
#include "../Utils/LockstepConsumer.h"
#include "selvage/Analysis/Fma.h"
#include "selvage/Analysis/Reduction/Reduction.h"
#include "selvage/Dialect/Sched/Primitives/Restate.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

static LogicalResult checkElementwise(StageOp stage, StringRef advice,
                                      const Refuser &refuse) {
  if (stage.isReduction() || stage.hasInit())
    return refuse(describe(stage) + " is a reduction; use '" + advice + "'",
                  stage.getLoc(), "the reduction is here");
  bool storesAlways = llvm::all_of(collectAccesses(stage), [&](auto &access) {
    return !access.isWrite || access.op->getParentOp() == stage;
  });
  if (!storesAlways || failed(findAccumulators(stage)))
    return refuse(describe(stage) + " does not write one element of each " +
                      "output at each point; use '" + advice + "'",
                  stage.getLoc(), "that stage is here");
  return success();
}

namespace {
/// Numbers the inputs that one stage brings into another: the first takes the
/// number of the input that it replaces, and the others follow those there are.
class InputNumbers {
public:
  void renumber(LoadOp copy, Operation *stage, IntegerAttr replaced) {
    IntegerAttr own = copy.getInputAttr();
    if (!own || !stage)
      return;
    auto &numbers = byStage.try_emplace(stage).first->second;
    bool isFirst = replaced && llvm::none_of(numbers, [&](const auto &entry) {
                     return entry.first.first == replaced;
                   });
    auto [entry, isNew] = numbers.try_emplace({replaced, own});
    int64_t &next = counts[stage];
    if (isNew)
      entry->second = isFirst ? replaced.getInt() : next++;
    copy.setInput(entry->second);
  }

  /// Call before anything is copied into `stage`.
  void count(Operation *stage) {
    if (stage && !counts.contains(stage))
      counts[stage] = countInputs(stage);
  }

private:
  DenseMap<Operation *, DenseMap<std::pair<Attribute, Attribute>, int64_t>>
      byStage;
  DenseMap<Operation *, int64_t> counts;
};
} // namespace

/// Replaces `read` by the body of `producer`, and gives the loads that adds.
static Accesses expand(StageOp producer, const Access &read,
                       InputNumbers &numbers) {
  auto load = cast<LoadOp>(read.op);
  StoreOp store = getStores(producer, read.buffer).front();
  numbers.count(read.getStage());
  OpBuilder builder(load);
  IRMapping copies = cloneAt(builder, *producer.getBody(),
                             *findPoint(store, getElement(load)));
  load.getValue().replaceAllUsesWith(copies.lookupOrDefault(store.getValue()));
  Accesses added;
  for (const Access &access : collectAccesses(producer)) {
    Operation *copy = copies.lookup(access.op);
    if (access.isWrite) {
      copy->erase();
      continue;
    }
    numbers.renumber(cast<LoadOp>(copy), read.getStage(), load.getInputAttr());
    added.push_back(*Access::of(copy));
  }
  return added;
}

/// Merges equal loads within one block, so that inlining a chain of `x * x`
/// does not double the code at each link.
static void dropRepeatedReads(Accesses &reads) {
  Accesses kept;
  for (const Access &read : reads) {
    const Access *twin = llvm::find_if(kept, [&](const Access &other) {
      return other.op->getBlock() == read.op->getBlock() &&
             other.buffer == read.buffer && other.indices == read.indices;
    });
    if (twin == kept.end()) {
      kept.push_back(read);
      continue;
    }
    read.op->replaceAllUsesWith(twin->op);
    read.op->erase();
  }
  reads = std::move(kept);
}

static LogicalResult checkUnchanged(ArrayRef<Access> reads,
                                    ArrayRef<Access> writes,
                                    const Refuser &refuse) {
  for (const Access &read : reads)
    for (const Access &write : writes)
      if (write.isWrite && conflicts(write, read) && mayPrecede(write, read))
        return refuse(describe(read.buffer) + " changes before " +
                          describeOwner(read) + " would read it",
                      write.op->getLoc(), describe(write));
  return success();
}

/// Whether `a` comes before `b` in program order.
static bool comesFirst(Operation *a, Operation *b) {
  for (Operation *scope = a; a != b; scope = scope->getParentOp()) {
    Operation *parent = scope->getParentOp();
    if (Operation *sibling = scope->getBlock()->findAncestorOpInBlock(*b))
      return scope->isBeforeInBlock(sibling);
    if (parent->isProperAncestor(b))
      return scope->getParentRegion()->getRegionNumber() == 0;
  }
  return false;
}

/// The accesses after `stage` that read its outputs, or write any buffer that
/// it touches.
static Accesses findLaterAccesses(StageOp stage) {
  llvm::SetVector<Value> outputs = getWrittenBuffers(stage);
  llvm::SetVector<Value> buffers = outputs;
  stage.walk(
      [&](LoadOp load) { buffers.insert(getRootBuffer(load.getBuffer())); });
  SmallVector<Operation *> later;
  for (Value buffer : buffers)
    for (Operation *op : findAccessOps(buffer))
      if ((isa<StoreOp>(op) || outputs.contains(buffer)) &&
          !stage->isAncestor(op) && !standsBefore(op, stage))
        later.push_back(op);
  llvm::sort(later, comesFirst);
  return llvm::map_to_vector<0>(later,
                                [](Operation *op) { return *Access::of(op); });
}

/// Reshapes and their inverses cancel, so a chain of them does not grow.
static void simplifyIndices(const Access &read, const Restater &restater) {
  auto load = cast<LoadOp>(read.op);
  StageOp stage = read.getStage();
  Exprs indices = toPattern(load.getIndices());
  if (!stage || llvm::none_of(indices, countDivisions))
    return;
  Facts facts = restater.getFactsAround(load);
  for (Expr &index : indices)
    index = facts.simplify(index);
  load.setContents({evaluate(indices, getAxisValues(getStageBlock(load))), {}});
}

/// A product may become an FMA only if every copy of its sum does, or readers
/// would see different roundings. So it may not if it is still stored.
static void roundStoredProducts(StageOp stage, ArrayRef<Access> reads,
                                bool isKept) {
  stage.walk([&](StoreOp store) {
    auto product = store.getValue().getDefiningOp<arith::MulFOp>();
    auto staysStored = [&](const Access &read) {
      return read.buffer == getRootBuffer(store.getBuffer()) &&
             !isOnlySummed(read.op->getResult(0));
    };
    if (product && (isKept || llvm::any_of(reads, staysStored)))
      setMayFuse(product, false);
  });
}

LogicalResult Restater::computeInline(StageOp stage, Location loc) {
  Refuser refuse(loc, "inline " + describe(stage));
  if (failed(checkElementwise(stage, "sched.compute_at", refuse)) ||
      failed(checkUnscheduled(stage, refuse)))
    return failure();
  llvm::SetVector<Value> outputs = getWrittenBuffers(stage);
  Accesses later = findLaterAccesses(stage);
  Accesses reads = llvm::filter_to_vector(later, [&](const Access &access) {
    return !access.isWrite && outputs.contains(access.buffer);
  });
  llvm::erase_if(later, [](const Access &access) { return !access.isWrite; });
  bool isKept = llvm::any_of(outputs, isVisible);
  if (isKept && reads.empty())
    return refuse("it computes a result, and has no consumer", stage.getLoc(),
                  "the stage is here");
  for (const Access &read : reads)
    if (!writesAllRead(getStores(stage, read.buffer).front(), read) ||
        (kPartial.isOn(stage) && getRoot(read.op) != getRoot(stage)))
      return refuse(describeOwner(read) + " may read elements of " +
                        describe(read.buffer) + " that it does not write",
                    read.op->getLoc(), describe(read));
  if (failed(checkUnchanged(reads, later, refuse)))
    return failure();
  dropRepeatedReads(reads);
  llvm::SmallMapVector<Operation *, int64_t, 2> growth;
  for (const Access &read : reads)
    growth[getRoot(read.op)] += countOps(stage);
  for (auto [nest, added] : growth)
    if (failed(checkGrowth(nest, added, refuse)))
      return failure();

  roundStoredProducts(stage, reads, isKept);
  if (isKept)
    later.append(collectAccesses(stage));
  InputNumbers numbers;
  llvm::SetVector<StageOp> consumers;
  for (const Access &read : reads) {
    Accesses added = expand(stage, read, numbers);
    if (failed(checkUnchanged(added, later, refuse)))
      return failure();
    for (const Access &load : added)
      simplifyIndices(load, *this);
    if (StageOp consumer = read.getStage())
      consumers.insert(consumer);
    read.op->erase();
  }
  llvm::for_each(consumers, eraseDeadOps);
  if (!isKept)
    erase(getOwnNest(stage));
  return success();
}

LogicalResult sched::apply(ComputeInlineOp op, Handles &handles) {
  return Restater(handles).computeInline(handles.getStage(op.getStage()),
                                         op.getLoc());
}

/// Appends the body of `consumer` to that of the producer, under a guard where
/// the consumer does not read every element.
static FailureOr<IRMapping> append(StageOp consumer, ProducerLink link,
                                   const Refuser &refuse) {
  Exprs element = getElement(link.store);
  std::optional<Exprs> point = findPoint(link.anchor, element);
  if (!point)
    return refuse("several of its points read one element of " +
                      describe(link.producer) +
                      "; inline that stage with 'sched.compute_inline'",
                  link.anchor.getLoc(), "it is read here");
  Conditions conditions = touchesAt(link.anchor, *point, element);
  conditions.append(getBranch(consumer));
  Facts facts = Facts::at(link.store);
  llvm::erase_if(conditions,
                 [&](const Condition &one) { return facts.proves(one); });
  OpBuilder builder = OpBuilder::atBlockEnd(link.producer.getBody());
  if (!conditions.empty())
    builder.setInsertionPointToStart(
        IfOp::create(builder, consumer.getLoc(), conditions).getThenBlock());
  return cloneAt(builder, *consumer.getBody(), *point);
}

static void dropUnreadStores(StageOp stage, ArrayRef<Value> outputs) {
  Accesses all = collectAccesses(stage->getParentOfType<func::FuncOp>());
  for (Value output : outputs)
    if (!isVisible(output) && llvm::none_of(all, [&](const Access &access) {
          return !access.isWrite && access.buffer == output;
        }))
      for (StoreOp store : getStores(stage, output))
        store.erase();
  eraseDeadOps(stage);
}

LogicalResult sched::apply(ReverseComputeInlineOp op, Handles &handles) {
  constexpr StringLiteral advice = "sched.reverse_compute_at";
  StageOp stage = handles.getStage(op.getStage());
  Refuser refuse(op.getLoc(),
                 "inline " + describe(stage) + " into its producer");
  if (failed(checkElementwise(stage, advice, refuse)))
    return failure();
  FailureOr<ProducerLink> link =
      ProducerLink::find(stage, handles.getFunction(), refuse);
  if (failed(link) || failed(checkElementwise(link->producer, advice, refuse)))
    return failure();
  StageOp producer = link->producer;
  if (kPartial.isOn(producer) || kPartial.isOn(stage) ||
      (kRepeats.isOn(producer) && !isIdempotent(stage)))
    return refuse("the two no longer run each of their points once; inline "
                  "before moving them",
                  getBlamed(producer, kPlacedAt),
                  "the producer is placed here");
  if (failed(hoistOpsBetween(getRoot(producer), getRoot(stage), refuse)))
    return failure();

  llvm::SetVector<Value> outputs = getWrittenBuffers(producer);
  Accesses own = collectAccesses(stage);
  DenseMap<Operation *, Value> forwarded;
  for (const Access &read : own) {
    if (read.isWrite || !outputs.contains(read.buffer))
      continue;
    if (!link->isAtAnchor(read))
      return refuse("it reads several elements of " + describe(producer) +
                        "; inline that stage with 'sched.compute_inline'",
                    read.op->getLoc(), describe(read));
    forwarded[read.op] = getStores(producer, read.buffer).front().getValue();
  }

  Accesses before = Neighbours(stage).before;
  InputNumbers numbers;
  numbers.count(producer);
  FailureOr<IRMapping> copies = append(stage, *link, refuse);
  if (failed(copies))
    return failure();
  Accesses moved;
  for (const Access &access : own) {
    Operation *copy = copies->lookup(access.op);
    if (Value value = forwarded.lookup(access.op)) {
      copy->getResult(0).replaceAllUsesWith(value);
      copy->erase();
      continue;
    }
    if (auto load = dyn_cast<LoadOp>(copy))
      numbers.renumber(load, producer, nullptr);
    moved.push_back(*Access::of(copy));
  }
  if (failed(link->checkSupply(before, moved, refuse)))
    return failure();
  handles.erase(getOwnNest(stage));
  dropUnreadStores(producer, outputs.getArrayRef());
  return success();
}
