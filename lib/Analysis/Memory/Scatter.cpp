//===- Scatter.cpp - Stores at indices that memory holds ------------------===//

#include "selvage/Analysis/Memory/Scatter.h"

#include "selvage/Analysis/Reduction/Accumulator.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

bool selvage::isScatter(StageOp stage) {
  auto isGathered = [&](Value value) {
    return isDefinedInside(value, stage) && dependsOnMemory(Expr::of(value));
  };
  return llvm::any_of(collectAccesses(stage), [&](const Access &access) {
    return access.isWrite &&
           llvm::any_of(access.indices, [&](const Expr &index) {
             return llvm::any_of(index.getValues(), isGathered);
           });
  });
}

SmallVector<Expr> Scatter::getKey(ArrayRef<Expr> all) const {
  return llvm::map_to_vector(keyDims, [&](size_t dim) { return all[dim]; });
}

StringRef Scatter::getAtomicName() const {
  StringRef name = combiner ? combiner->opName.split('.').second : "";
  return AtomicOp::supports(name, store.type) ? name : "";
}

/// Whether `index` has another value in each iteration of `loop`, whatever the
/// rest of `nest` does.
static bool isFixedBy(const Expr &index, ForOp loop, ForOp nest) {
  auto line = index.asLinearIn(loop.getIndex());
  return line && line->first.asConstant().value_or(0) != 0 &&
         llvm::all_of(line->second.getValues(),
                      [&](Value value) { return isInvariantIn(value, nest); });
}

/// What the branches between `op` and `body` test.
static SmallVector<Value> getTested(Operation *op, Block *body) {
  SmallVector<Value> tested;
  while (op->getBlock() != body) {
    op = op->getParentOp();
    llvm::append_range(tested, op->getOperands());
  }
  return tested;
}

/// Sets the roles and the key. Fails where the key depends on `derived`.
static LogicalResult findKey(Scatter &scatter, ArrayRef<ForOp> loops,
                             const DenseSet<Value> &derived) {
  Block *body = ForOp(loops.back()).getBody();
  scatter.roles.assign(loops.size(), Scatter::Role::Update);
  llvm::SetVector<Value> sources;
  for (auto [dim, index] : llvm::enumerate(scatter.store.indices)) {
    const ForOp *fixing = llvm::find_if(
        loops, [&](ForOp loop) { return isFixedBy(index, loop, loops[0]); });
    if (fixing != loops.end()) {
      scatter.roles[fixing - loops.begin()] = Scatter::Role::Lane;
      continue;
    }
    scatter.keyDims.push_back(dim);
    sources.insert_range(index.getValues());
  }
  Operation *&keyed = scatter.keyed = scatter.store.op;
  while (keyed->getBlock() != body && llvm::none_of(sources, [&](Value value) {
           return value.getParentBlock() == keyed->getBlock();
         }))
    keyed = keyed->getParentOp();
  sources.insert_range(getTested(keyed, body));

  for (auto [role, loop] : llvm::zip_equal(scatter.roles, loops)) {
    Value index = ForOp(loop).getIndex();
    if (role == Scatter::Role::Lane && llvm::any_of(sources, [&](Value source) {
          return dependsOn(source, [&](Value it) { return it == index; });
        }))
      role = Scatter::Role::Batch;
  }
  return success(llvm::none_of(
      sources, [&](Value source) { return derived.contains(source); }));
}

/// The value of `load`, seen past the check of its index.
static Value getChecked(Operation *load, const Access &store) {
  auto check = dyn_cast<IfOp>(load->getParentOp());
  if (!check || check->isAncestor(store.op) || check.getNumResults() != 1 ||
      !load->hasOneUse() || !isa<YieldOp>(*load->user_begin()) ||
      load->getBlock() != check.getThenBlock() ||
      !Facts::at(store.op).proves(check.getConditions()))
    return load->getResult(0);
  return check.getResult(0);
}

/// The stores and checks that use `derived`, or run depending on it.
static SmallVector<Operation *> findEffects(Block *body,
                                            const DenseSet<Value> &derived) {
  SmallVector<Operation *> effects;
  body->walk([&](Operation *op) {
    if (!isa<StoreOp, FailOp>(op))
      return;
    SmallVector<Value> inputs = getTested(op, body);
    llvm::append_range(inputs, op->getOperands());
    if (llvm::any_of(inputs, [&](Value it) { return derived.contains(it); }))
      effects.push_back(op);
  });
  return effects;
}

SmallVector<Scatter, 0> Scatter::recognize(ArrayRef<ForOp> loops,
                                           StringRef &obstacle) {
  Block *body = ForOp(loops.back()).getBody();
  auto refuse = [&](StringRef reason) {
    obstacle = reason;
    return SmallVector<Scatter, 0>();
  };
  SmallVector<Access> accesses = collectAccesses(loops.back());
  SmallVector<Scatter, 0> all;
  for (const Access &access : accesses)
    if (access.isWrite)
      all.push_back({access});
  if (all.empty())
    return refuse("it never stores");

  for (Scatter &scatter : all) {
    const Access &store = scatter.store;
    SmallVector<Value> loaded;
    for (const Access &other : accesses) {
      if (other.buffer != store.buffer || other.op == store.op)
        continue;
      if (other.isWrite || other.indices != store.indices)
        return refuse("an iteration must touch one element of its table, and "
                      "store it once");
      scatter.loads.push_back(other.op);
      loaded.push_back(other.op->getResult(0));
    }
    DenseSet<Value> derived = findDerivedValues(*body, loaded);
    if (failed(findKey(scatter, loops, derived)))
      return refuse("its index depends on the table that it updates");
    bool staysInside =
        llvm::all_of(findEffects(body, derived),
                     [&](Operation *effect) { return effect == store.op; });
    if (!staysInside && all.size() > 1)
      return refuse("one of its outputs depends on another");
    if (!staysInside || scatter.loads.size() != 1 ||
        llvm::any_of(getTested(store.op, body),
                     [&](Value value) { return derived.contains(value); }))
      continue;
    scatter.old = getChecked(scatter.loads.front(), store);
    scatter.combiner = Combiner::match(
        scatter.old, cast<StoreOp>(store.op).getValue(), derived);
  }
  return all;
}
