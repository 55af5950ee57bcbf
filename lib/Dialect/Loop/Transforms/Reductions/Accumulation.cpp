//===- Accumulation.cpp - A reduction's accumulators, in registers --------===//
//
//   in one thread                  across threads
//
//   partial = init                 partial = identity
//   for k: partial += a[i, k]      for k: partial += a[i, k, thread]
//   out[i] = partial               partial = merged over the threads
//                                  out[i] = init + partial
//
// A thread that fails a guard still holds the identity, so the merge needs
// no guard, and the init is applied once however many threads there are.
//
// With an init of 10 and four threads, of which three sum 1, 2 and 3 and the
// last is idle, the output is 10 + (1 + 2 + 3 + 0) = 16.
//
//===----------------------------------------------------------------------===//

#include "Accumulation.h"

#include "ThreadCombine.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// Outputs that are merged together share their barriers, but each may need an
/// element of shared memory for each thread.
constexpr int64_t kMaxValuesAtOnce = 2048;

static bool isLocal(Value buffer) { return getScope(buffer) == Scope::Local; }
static bool isVisibleToOthers(Value buffer) { return !isLocal(buffer); }
static bool isAnyBuffer(Value) { return true; }

static SmallVector<Condition> inFirstThread(ArrayRef<Value> ids) {
  return llvm::map_to_vector(
      ids, [](Value id) { return Condition::eq(Expr::of(id), 0); });
}

static void eraseInit(StageOp stage) { stage.getInit().getBlocks().clear(); }

/// Runs the part of the init that stores to the chosen buffers.
static LogicalResult hoistStores(StageOp stage, const OutputNest &nest,
                                 ArrayRef<Condition> where, StringRef suffix,
                                 function_ref<bool(Value)> takesBuffer) {
  WalkResult search = stage.getInit().walk([&](StoreOp store) {
    return WalkResult(failure(takesBuffer(store.getBuffer())));
  });
  if (!search.wasInterrupted())
    return success();
  return nest.build(OpBuilder(nest.getScope()), suffix, where,
                    [&](OutputPoint &point) {
                      for (Operation &op : stage.getInit().front())
                        point.clone(op);
                      point.builder.getBlock()->walk([&](StoreOp store) {
                        if (!takesBuffer(store.getBuffer()))
                          store.erase();
                      });
                    });
}

LogicalResult loop::hoistInit(StageOp stage, const OutputNest &nest,
                              ArrayRef<Value> reduceIds) {
  if (!stage.hasInit())
    return success();
  if (!reduceIds.empty() &&
      failed(hoistStores(stage, nest, {}, ".init.local", isLocal)))
    return failure();
  if (failed(hoistStores(stage, nest, inFirstThread(reduceIds), ".init",
                         reduceIds.empty() ? isAnyBuffer : isVisibleToOthers)))
    return failure();
  eraseInit(stage);
  return success();
}

bool loop::canFoldInit(StageOp stage, ArrayRef<Accumulator> accumulators,
                       Operation *scope) {
  SetVector<Value> written = getWrittenBuffers(scope);
  auto stores = llvm::map_to_vector(accumulators, [&](const Accumulator &it) {
    return findInitStore(stage, it).getOperation();
  });
  WalkResult result = stage.getInit().walk([&](Operation *op) {
    std::optional<Access> access = Access::of(op);
    return WalkResult(success(!access || llvm::is_contained(stores, op) ||
                              !written.contains(access->buffer)));
  });
  return !result.wasInterrupted();
}

Accumulation::Accumulation(StageOp stage, ArrayRef<Accumulator> accumulators,
                           const OutputNest &nest, ArrayRef<Expr> sizes)
    : stage(stage), accumulators(accumulators), nest(nest), sizes(sizes) {
  OpBuilder builder(nest.getScope());
  for (const Accumulator &accumulator : accumulators)
    partials.push_back(AllocOp::create(
        builder, stage.getLoc(), (stage.getStageName() + ".partial").str(),
        accumulator.getNew().getType(), sizes, Scope::Local));
}

Accumulation::Values Accumulation::loadSlot(OpBuilder &builder,
                                            ArrayRef<Expr> slot) {
  return llvm::map_to_vector(partials, [&](Value partial) -> Value {
    return LoadOp::create(builder, stage.getLoc(), partial, slot);
  });
}

void Accumulation::storeSlot(OpBuilder &builder, ArrayRef<Expr> slot,
                             ValueRange values) {
  for (auto [value, partial] : llvm::zip(values, partials))
    StoreOp::create(builder, stage.getLoc(), value, partial, slot);
}

/// Loops over all slots. The bounds are constants, so the loops are uniform
/// even where some threads have fewer outputs.
void Accumulation::forEachSlot(
    OpBuilder builder, function_ref<void(OpBuilder &, ArrayRef<Expr>)> visit) {
  SmallVector<Expr> slot;
  for (auto [model, size] :
       llvm::zip(llvm::to_vector(nest.getLoops()), sizes)) {
    // Only a buffer whose indices are all constants stays in registers.
    LoopKind kind = model.getKind() == LoopKind::Serial ? LoopKind::Serial
                                                        : LoopKind::Unroll;
    auto loop =
        ForOp::create(builder, stage.getLoc(), model.getLoopName(), size, kind);
    slot.push_back(Expr::of(Value(loop.getIndex())));
    builder.setInsertionPointToStart(loop.getBody());
  }
  visit(builder, slot);
}

/// What the init gives each accumulator, or else what it holds.
Accumulation::Values Accumulation::buildStart(OutputPoint &point) {
  for (Block &init : stage.getInit())
    for (Operation &op : init)
      if (!isa<StoreOp>(op))
        point.clone(op);
  return llvm::map_to_vector(accumulators, [&](const Accumulator &it) -> Value {
    if (StoreOp init = findInitStore(stage, it))
      return point.map(init.getValue());
    return LoadOp::create(point.builder, stage.getLoc(),
                          point.map(it.getBuffer()), point.map(it.getIndices()),
                          it.getNew().getType());
  });
}

void Accumulation::storeOutputs(OutputPoint &point, ValueRange values,
                                function_ref<bool(Value)> takesBuffer) {
  for (auto [value, output] : llvm::zip(values, accumulators))
    if (takesBuffer(output.getBuffer()))
      StoreOp::create(point.builder, output.store.getLoc(), value,
                      point.map(output.getBuffer()),
                      point.map(output.getIndices()));
}

void Accumulation::redirectStage() {
  SmallVector<Expr> slot = nest.getSlot();
  for (auto [output, partial] : llvm::zip(accumulators, partials)) {
    OpBuilder builder(output.load);
    output.load.replaceAllUsesWith(
        LoadOp::create(builder, output.load.getLoc(), partial, slot)
            .getValue());
    builder.setInsertionPoint(output.store);
    StoreOp::create(builder, output.store.getLoc(), output.getNew(), partial,
                    slot);
    output.load.erase();
    output.store.erase();
  }
  eraseInit(stage);
}

static OpBuilder buildAfter(Operation *op) {
  return {op->getBlock(), std::next(op->getIterator())};
}

LogicalResult Accumulation::inOneThread() {
  auto copyIn = [&](OutputPoint &point) {
    Values start = buildStart(point);
    storeSlot(point.builder, point.map(nest.getSlot()), start);
  };
  auto copyOut = [&](OutputPoint &point) {
    storeOutputs(point, loadSlot(point.builder, point.map(nest.getSlot())),
                 isAnyBuffer);
  };
  if (failed(nest.build(OpBuilder(nest.getScope()),
                        stage.hasInit() ? ".init" : ".resume", {}, copyIn)) ||
      failed(nest.build(buildAfter(nest.getScope()), ".result", {}, copyOut)))
    return failure();
  redirectStage();
  return success();
}

LogicalResult Accumulation::mergeIntoOutputs(const OpBuilder &after,
                                             const Reduction &reduction,
                                             ArrayRef<Value> reduceIds) {
  auto buffers =
      llvm::map_to_vector(accumulators, std::mem_fn(&Accumulator::getBuffer));
  bool hasLocal = llvm::any_of(buffers, isLocal);
  bool hasBoth = hasLocal && llvm::any_of(buffers, isVisibleToOthers);
  auto merge = [&](OutputPoint &point) {
    SmallVector<Expr> slot = point.map(nest.getSlot());
    Values start = buildStart(point);
    Values totals = reduction.buildMerge(point.builder, stage.getLoc(), start,
                                         loadSlot(point.builder, slot));
    storeOutputs(point, totals, hasBoth ? isLocal : isAnyBuffer);
    if (hasBoth)
      storeSlot(point.builder, slot, totals);
  };
  auto publish = [&](OutputPoint &point) {
    storeOutputs(point, loadSlot(point.builder, point.map(nest.getSlot())),
                 isVisibleToOthers);
  };
  if (!hasLocal)
    return nest.build(after, ".result", inFirstThread(reduceIds), merge);
  if (failed(nest.build(after, ".result.local", {}, merge)))
    return failure();
  return hasBoth
             ? nest.build(after, ".result", inFirstThread(reduceIds), publish)
             : success();
}

LogicalResult Accumulation::acrossThreads(const Reduction &reduction,
                                          ArrayRef<Value> reduceIds) {
  forEachSlot(OpBuilder(nest.getScope()), [&](OpBuilder &builder,
                                              ArrayRef<Expr> slot) {
    storeSlot(builder, slot, reduction.buildIdentity(builder, stage.getLoc()));
  });
  Receivers receivers = llvm::any_of(getWrittenBuffers(stage), isLocal)
                            ? Receivers::AllThreads
                            : Receivers::FirstThread;
  OpBuilder after = buildAfter(nest.getScope());
  auto combine = [&](OpBuilder &builder, ArrayRef<SmallVector<Expr>> slots) {
    Values values;
    for (ArrayRef<Expr> slot : slots)
      values.append(loadSlot(builder, slot));
    values =
        combineThreads(builder, stage, reduction, reduceIds, receivers, values);
    for (auto [number, slot] : llvm::enumerate(slots))
      storeSlot(
          builder, slot,
          ValueRange(values).slice(number * partials.size(), partials.size()));
  };
  int64_t count = product(sizes).getConstantTerm();
  if (count * std::ssize(partials) *
          stage->getParentOfType<KernelOp>().getThreadCount() <=
      kMaxValuesAtOnce)
    combine(after, llvm::map_to_vector(llvm::seq(count), [&](int64_t number) {
              return delinearize(number, sizes);
            }));
  else
    forEachSlot(after, [&](OpBuilder &builder, ArrayRef<Expr> slot) {
      combine(builder, llvm::to_vector(slot));
    });
  if (failed(mergeIntoOutputs(after, reduction, reduceIds)))
    return failure();
  redirectStage();
  return success();
}
