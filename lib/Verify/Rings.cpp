//===- Rings.cpp - A ring's phases, byte counts, fences and descriptors ---===//
//
// Each side counts its own rounds, and round r uses slot `r mod depth` in phase
// `r floordiv depth`. So the phases agree if every round is whole, and all
// threads run the same ones. A round is this, in one block:
//
//   wait_empty    copies and stores    fence_proxy, after stores    arrive_full
//   wait_full     fence_products       wgmma     commit_products
//   wait_products, with at most `lag` pending    arrive_empty
//
// At a depth of 4 and a lag of 1, round 6 ends with at most its own products
// running, so it may release the slot of round 5. The producer's round 9 waits
// for that, and overwrites it. The consumers' round 6 needs only the producer's
// round 6, which waited for their round 3, so neither side waits forever. Nor
// can one lap the other, and miss a phase.
//
//===----------------------------------------------------------------------===//

#include "Proof.h"

#include "mlir/Transforms/RegionUtils.h"
#include "selvage/Analysis/Memory/TensorCopy.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

namespace {
/// What a round has done so far.
enum class Step : uint8_t {
  None,
  Filling,
  Filled,
  Reading,
  Fenced,
  Committed,
  Waited
};

class RingProof {
public:
  RingProof(KernelOp kernel, Proof &proof)
      : kernel(kernel), ring(MbarriersOp::of(kernel)), proof(proof) {}

  void prove(Block &block);

private:
  void refute(Operation *op, const Twine &fault) {
    if (!proof.hasFailed())
      proof.refute(op) << fault;
  }
  bool advance(Operation *op, Step &step);
  void proveFilling(Block::iterator begin, ArriveFullOp end);
  void proveIndependent(Operation *user, ValueRange values, Operation *first,
                        Operation *last);
  void proveStore(const Access &store);
  void proveDescriptors(WgmmaOp product);

  KernelOp kernel;
  MbarriersOp ring;
  Proof &proof;
  /// The accesses to tiles that a round has accounted for.
  DenseSet<Operation *> stores;
};
} // namespace

/// False if `op` cannot follow `step`.
bool RingProof::advance(Operation *op, Step &step) {
  auto go = [&](Step from, Step to) { return std::exchange(step, to) == from; };
  if (auto wait = dyn_cast<WaitProductsOp>(op)) {
    if (step != Step::Committed)
      return step == Step::None || step == Step::Waited;
    if (wait.getPending() <= ring.getLag())
      step = Step::Waited;
    return true;
  }
  return TypeSwitch<Operation *, bool>(op)
      .Case([&](WaitEmptyOp) { return go(Step::None, Step::Filling); })
      .Case<TensorCopyOp, FenceProxyOp>(
          [&](auto) { return step == Step::Filling; })
      .Case([&](ArriveFullOp) { return go(Step::Filling, Step::Filled); })
      .Case([&](WaitFullOp) { return go(Step::Filled, Step::Reading); })
      .Case([&](FenceProductsOp) { return go(Step::Reading, Step::Fenced); })
      .Case([&](WgmmaOp) { return step == Step::Fenced; })
      .Case([&](CommitProductsOp) { return go(Step::Fenced, Step::Committed); })
      .Case([&](ArriveEmptyOp) { return go(Step::Waited, Step::None); })
      // A store to the sums after their fence would need another.
      .Default([&](Operation *) {
        return step == Step::None ||
               (!holdsCollective(op) &&
                (step != Step::Fenced || collectAccesses(op).empty()));
      });
}

/// The producer has none of the consumers' values, so what it uses from before
/// `first` must be computed from nothing but indices.
void RingProof::proveIndependent(Operation *user, ValueRange values,
                                 Operation *first, Operation *last) {
  auto isConsumers = [&](Value value) {
    Operation *op = value.getDefiningOp();
    if (!op || !isDefinedInside(value, kernel) || ring.getSwizzle(value) ||
        op == ring)
      return false;
    Operation *top = first->getBlock()->findAncestorOpInBlock(*op);
    if (top && !top->isBeforeInBlock(first) && top->isBeforeInBlock(last))
      return false;
    return !isa<DomainOp>(op) &&
           (op->getNumRegions() > 0 || !isMemoryEffectFree(op));
  };
  for (Value value : values)
    if (!isa<NoneType>(value.getType()) && dependsOn(value, isConsumers))
      refute(user,
             "the producer depends on a value that only the consumers have");
}

void RingProof::proveStore(const Access &store) {
  stores.insert(store.op);
  Value group = kernel.getId(LoopKind::ThreadY);
  if (!isa<StoreOp>(store.op) ||
      getPackedBytes(store.type) > store.getClaimedAlignment() ||
      getPackedBytes(store.type) > kMaxAccessBytes)
    refute(store.op, "a store to a swizzled tile must be aligned to its size, "
                     "of up to 16 bytes");
  else if (group &&
           !holds(proof.getFacts(store.op), Condition::eq(Expr::of(group), 0)))
    proof.reportUnproved(store.op, "the producer runs this store",
                         "it may need a thread_y but 0");
}

void RingProof::proveFilling(Block::iterator begin, ArriveFullOp end) {
  int64_t bytes = 0;
  DenseSet<Value> copied, stored;
  Operation *unfenced = nullptr;
  for (Operation &op : llvm::make_range(begin, end->getIterator())) {
    llvm::SetVector<Value> used(llvm::from_range, op.getOperands());
    getUsedValuesDefinedAbove(op.getRegions(), used);
    proveIndependent(&op, used.getArrayRef(), &*begin, end);
    if (llvm::any_of(op.getUsers(), [&](Operation *user) {
          return end->isBeforeInBlock(
              op.getBlock()->findAncestorOpInBlock(*user));
        }))
      refute(&op, "the consumers use a value that only the producer has");
    if (isa<FenceProxyOp>(op))
      unfenced = nullptr;
    if (auto copy = dyn_cast<TensorCopyOp>(op)) {
      MemRefType tile = copy.getTile().getType();
      bytes += tile.getNumElements() * getScalarBytes(tile);
      if (!ring.getSwizzle(copy.getTile()) ||
          !copied.insert(copy.getTile()).second)
        refute(copy, "a round may copy to each tile of its ring once");
      else if (std::optional<std::string> need = findUnmetNeed(copy))
        proof.reportUnproved(copy, "TMA can copy this",
                             "it needs that " + *need);
    }
    for (const Access &access : collectAccesses(&op)) {
      if (access.isWrite && ring.getSwizzle(access.buffer)) {
        proveStore(access);
        stored.insert(access.buffer);
        unfenced = access.op;
      } else if (getScope(access.buffer) != Scope::Local &&
                 getWrittenBuffers(kernel).contains(access.buffer)) {
        refute(access.op,
               "data race: the producer runs ahead, and the kernel writes '" +
                   getDisplayName(access.buffer) + "'");
      }
    }
  }
  if (llvm::any_of(stored, [&](Value tile) { return copied.contains(tile); }))
    refute(end, "data race: a round both copies and stores to one tile");
  if (unfenced)
    refute(unfenced,
           "wgmma may not see this store: no 'loop.fence_proxy' follows it");
  if (bytes != end.getBytesAttr().getInt())
    refute(end, "wrong byte count: the round copies " + Twine(bytes) +
                    " bytes, but expects " + Twine(end.getBytes()));
  for (Operation *gate = end->getParentOp(); gate != kernel;
       gate = gate->getParentOp()) {
    proveIndependent(gate, gate->getOperands(), end, end);
    if (!isa<ForOp, IfOp>(gate) || gate->getNumResults() > 0)
      refute(gate,
             "a round may stand only in loops, and branches with no result");
  }
}

void RingProof::proveDescriptors(WgmmaOp product) {
  Value lane = kernel.getId(LoopKind::ThreadX);
  for (const GroupMatrix &matrix : product.getMatrices()) {
    std::optional<int64_t> swizzle = ring.getSwizzle(matrix.tile);
    if (!swizzle)
      return refute(product, "wgmma reads only the tiles of a ring");
    for (Value value :
         (matrix.row + matrix.column * Expr::variable(0)).getValues())
      if (dependsOn(value, [&](Value it) {
            return it == lane || (it.getDefiningOp() &&
                                  !isMemoryEffectFree(it.getDefiningOp()));
          }))
        return refute(
            product,
            "the threads of a warp group may give wgmma different descriptors");
    for (const Condition &need : matrix.getRequirements(*swizzle))
      if (!holds(proof.getFacts(product), need))
        return proof.reportUnproved(product,
                                    "a descriptor names this part of '" +
                                        getDisplayName(matrix.tile) + "'",
                                    "it needs " + need.str());
  }
}

void RingProof::prove(Block &block) {
  Step step = Step::None;
  Block::iterator start;
  for (Operation &op : block) {
    bool isRoundOp = isa<WaitEmptyOp, WaitProductsOp>(op);
    if (!advance(&op, step))
      return refute(&op, "'" + op.getName().getStringRef() +
                             "' is out of its place in a round of the ring");
    if (isRoundOp && findDivergence(&op))
      return refute(
          &op, "not all threads of the block run the same rounds of the ring");
    if (isa<WaitEmptyOp>(op))
      start = op.getIterator();
    else if (auto end = dyn_cast<ArriveFullOp>(op))
      proveFilling(start, end);
    else if (auto product = dyn_cast<WgmmaOp>(op))
      proveDescriptors(product);
    for (const Access &access : Access::allOf(&op))
      if (ring.getSwizzle(access.buffer) && step != Step::Filling &&
          !stores.contains(&op))
        refute(&op, "only the producer's stores, and wgmma, may access a tile "
                    "of a ring");
  }
  if (step != Step::None)
    return refute(&*start, "this round of the ring does not end in its block");
  for (Operation &op : block)
    for (Region &region : op.getRegions())
      for (Block &inner : region)
        prove(inner);
}

void safety::proveRings(Operation *function, Proof &proof) {
  function->walk([&](MbarriersOp ring) {
    RingProof(cast<KernelOp>(ring->getParentOp()), proof)
        .prove(*ring->getBlock());
  });
}
