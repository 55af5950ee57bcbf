//===- Cache.cpp - cache_read, cache_write and set_scope ------------------===//
//
// A cache starts with the shape of the operand that it stands for, and shrinks
// when the schedule ends. For `C[i] = f(A[i])` with i in 256, `cache_read`
// gives:
//
//   for c in 256: A.shared[c] = A[c]
//   for i in 256: C[i] = f(A.shared[i])
//
// If `i` is then split by 32 and the copy is moved under the outer loop,
// `A.shared` ends with 32 elements. `cache_write` is the reverse: the stage
// writes the cache, and a new stage after it copies that out.
//
//===----------------------------------------------------------------------===//

#include "../Utils/AccessOrder.h"
#include "../Utils/AccessPatterns.h"
#include "../Utils/MatchingLoops.h"
#include "selvage/Analysis/Reduction/Reduction.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

static void setScope(AllocOp alloc, Scope scope, Location loc) {
  alloc.setScope(scope);
  kScopedAt.set(alloc, LocationAttr(loc));
}

LogicalResult sched::apply(SetScopeOp op, Handles &handles) {
  StageOp stage = handles.getStage(op.getStage());
  Refuser refuse(op.getLoc(), "set the scope of " + describe(stage));
  FailureOr<Value> output =
      getOutput(stage, op.getOutputAttr().getInt(), refuse);
  if (failed(output))
    return failure();
  if (!isVisible(*output))
    setScope(output->getDefiningOp<AllocOp>(), op.getScope(), op.getLoc());
  else if (op.getScope() != Scope::Global)
    return refuse(describe(*output) + " is the caller's, in global memory; "
                                      "use 'sched.cache_write'",
                  stage.getLoc(), "it is written here");
  return success();
}

/// A buffer like `memref`, for `user`.
static AllocOp addCache(Value memref, Scope scope, StageOp user, Location loc) {
  std::string name = getFreshName(user->getParentOfType<func::FuncOp>(),
                                  getDisplayName(getRootBuffer(memref)) + "." +
                                      stringifyScope(scope));
  OpBuilder builder(getRoot(user));
  auto cache = AllocOp::create(
      builder, loc, name, cast<MemRefType>(memref.getType()).getElementType(),
      getSizes(memref));
  setScope(cache, scope, loc);
  return cache;
}

/// A stage beside `user` that copies all of `from`. It has no loops yet.
static StageOp addCopy(Value from, Value to, const Twine &name, StageOp user,
                       Location loc) {
  SmallVector<Axis> axes;
  for (const Expr &size : getSizes(from))
    axes.push_back({"vc" + std::to_string(axes.size()), 0, size});
  OpBuilder builder(user);
  auto copy = StageOp::create(
      builder, loc, getFreshName(user->getParentOfType<func::FuncOp>(), name),
      axes, getBranch(user));
  builder.setInsertionPointToEnd(copy.getBody());
  Exprs point = getAxisValues(*copy.getBody());
  auto load = LoadOp::create(builder, loc, from, point);
  load.setInput(0);
  StoreOp::create(builder, loc, load, to, point);
  return copy;
}

/// Gives input numbers to the tables that `stage` gathers from, after those of
/// its other inputs.
static void numberTables(StageOp stage) {
  llvm::SetVector<Value> outputs = getWrittenBuffers(stage);
  int64_t first = countInputs(stage);
  DenseMap<Value, int64_t> numbers;
  stage.getRegion().walk([&](LoadOp load) {
    Value table = getRootBuffer(load.getBuffer());
    if (!load.getInputAttr() && !outputs.contains(table))
      load.setInput(
          numbers.try_emplace(table, first + numbers.size()).first->second);
  });
}

/// The loads that `op` redirects, in the order of the function.
static FailureOr<Accesses> findReads(CacheReadOp op, Handles &handles,
                                     const Refuser &refuse) {
  StageOp stage = handles.getStage(op.getStage());
  int64_t input = op.getInputAttr().getInt();
  if (input >= countInputs(stage))
    numberTables(stage);
  auto isInput = [&](const Access &access) {
    auto load = dyn_cast<LoadOp>(access.op);
    return load && access.getStage() == stage && load.getInputAttr() &&
           load.getInputAttr().getInt() == input;
  };
  Accesses reads = collectAccesses(handles.getFunction());
  const Access *named = llvm::find_if(reads, isInput);
  if (named == reads.end())
    return refuse("it reads no input " + Twine(input) + " from memory",
                  stage.getLoc(), "the stage is here");
  Value buffer = named->buffer;

  auto others = llvm::map_to_vector(
      op.getReaders(), [&](Value handle) { return handles.getStage(handle); });
  llvm::erase_if(reads, [&](const Access &access) {
    return access.isWrite || access.buffer != buffer ||
           !(isInput(access) || llvm::is_contained(others, access.getStage()));
  });
  for (StageOp other : others)
    if (llvm::none_of(reads, [&](const Access &read) {
          return read.getStage() == other;
        }))
      return refuse(describe(other) + " does not read " + describe(buffer),
                    other.getLoc(), "that stage is here");
  return reads;
}

/// The innermost loop that holds `read` and an earlier stage that writes its
/// buffer, or null.
static ForOp findSupplyingLoop(const Access &read) {
  Loops supplying;
  for (const Access &access : Neighbours(read.getStage()).before)
    if (conflicts(access, read))
      supplying = getCommonLoops(getRunPoint(read), access.op);
  return supplying.empty() ? nullptr : supplying.back();
}

/// Loops over what `reads` need of `copy` in one iteration of `host`, and no
/// more, since no more may have been computed there.
static NestPlan planSupplied(StageOp copy, ArrayRef<Access> reads, ForOp host) {
  auto varies = [&](Value value) { return variesWithin(value, host); };
  SmallVector<Need, 0> needs;
  for (const Access &read : reads)
    needs.push_back({read.op, PartialPoint(ArrayRef(read.indices))});
  NestPlan plan;
  for (auto [axis, span] : llvm::zip_equal(
           copy.getAxes(), getAxisRegion(copy, needs, varies, host)))
    plan.addAxis(axis, span.offset, span.extent);
  plan.where = getSharedGuards(reads, varies);
  for (auto [position, binding] : llvm::enumerate(plan.bindings)) {
    std::optional<Bounds> all;
    for (const Access &read : reads) {
      Bounds one =
          getBounds(read.indices[position], varies, Facts::at(read.op));
      if (!all)
        all = one;
      all->lower = all->lower && one.lower
                       ? std::optional(min(*all->lower, *one.lower))
                       : std::nullopt;
      all->upper = all->upper && one.upper
                       ? std::optional(max(*all->upper, *one.upper))
                       : std::nullopt;
    }
    if (all && all->lower && all->upper)
      plan.where.append({Condition::ge(binding, *all->lower),
                         Condition::le(binding, *all->upper)});
  }
  return plan;
}

LogicalResult sched::apply(CacheReadOp op, Handles &handles) {
  Location loc = op.getLoc();
  Refuser refuse(loc, "cache an input of " +
                          describe(handles.getStage(op.getStage())));
  FailureOr<Accesses> reads = findReads(op, handles, refuse);
  if (failed(reads))
    return failure();
  StageOp first = reads->front().getStage();
  ForOp host = findSupplyingLoop(reads->front());
  Operation *next =
      host ? host.getBody()->findAncestorOpInBlock(*first) : getRoot(first);
  Accesses writes = Neighbours(next).after;
  writes.append(collectAccesses(next));
  for (const Access &read : *reads) {
    if (host && !host->isProperAncestor(getRunPoint(read)))
      return refuse(describeOwner(read) + " is outside " + describe(host) +
                        ", where the input is computed; cache it before that "
                        "is moved",
                    read.op->getLoc(), describe(read));
    for (const Access &write : writes)
      if (conflicts(write, read) && mayPrecede(write, read))
        return refuse("a copy of " + describe(read.buffer) +
                          " would be out of date when " + describeOwner(read) +
                          " reads it",
                      write.op->getLoc(), describe(write));
  }

  // Readers of different views share a copy of the buffer behind them.
  Value source = getMemref(reads->front().op);
  Conditions branch = getBranch(first);
  for (const Access &read : *reads) {
    if (getMemref(read.op) != source || getBranch(read.getStage()) != branch)
      source = read.buffer;
    if (getBranch(read.getStage()) != branch)
      branch.clear();
  }
  AllocOp cache = addCache(source, op.getScope(), first, loc);
  StageOp copy = addCopy(source, cache, cache.getBufferName(), first, loc);
  copy.setConditions(branch);
  for (Access &read : *reads) {
    retarget(read.op, cache,
             source == read.buffer ? getElement(read.op)
                                   : cast<LoadOp>(read.op).getIndices());
    read = *Access::of(read.op);
  }
  place(copy, host ? planSupplied(copy, *reads, host) : NestPlan::whole(copy),
        OpBuilder(next), loc);
  kPartial.mark(copy, host != nullptr);
  kRepeats.mark(copy, host != nullptr);
  handles.define(op.getCopy(), copy);
  return success();
}

/// Makes the init of a reduction load and store again each output that it does
/// not set. Once the store goes to a cache, that copies the old contents in.
static void startFromOutputs(StageOp stage, ArrayRef<Accumulator> all) {
  Block *init = stage.hasInit() ? &stage.getInit().front() : stage.addInit();
  OpBuilder builder = OpBuilder::atBlockEnd(init);
  for (Accumulator one : all) {
    Value memref = one.store.getBuffer();
    if (isSetByInit(stage, getRootBuffer(memref)))
      continue;
    Exprs indices =
        evaluate(toPattern(one.store.getIndices()), getAxisValues(*init));
    StoreOp::create(builder, stage.getLoc(),
                    LoadOp::create(builder, stage.getLoc(), memref, indices),
                    memref, indices);
  }
}

/// Points the accesses of `stage` to `memref` at `cache`. With `readsOld`, the
/// loads that see an element before the stage wrote it stay as they are.
static LogicalResult redirectWrites(StageOp stage, Value memref, Value cache,
                                    bool readsOld, const Refuser &refuse) {
  Accesses accesses = collectAccesses(stage);
  llvm::erase_if(accesses, [&](const Access &access) {
    return access.buffer != getRootBuffer(memref);
  });
  for (const Access &access : accesses)
    if (getMemref(access.op) != memref &&
        (access.isWrite || llvm::any_of(accesses, [&](const Access &write) {
           return write.isWrite && mayPrecede(write, access);
         })))
      return refuse("it reaches what it writes through a second view of " +
                        describe(access.buffer),
                    access.op->getLoc(), describe(access));
  for (const Access &access : accesses) {
    bool seesOld = !access.isWrite && readsOld &&
                   (isInInit(access) || !stage.isReduction());
    if (getMemref(access.op) == memref && !seesOld)
      access.op->replaceUsesOfWith(memref, cache);
  }
  return success();
}

LogicalResult sched::apply(CacheWriteOp op, Handles &handles) {
  Location loc = op.getLoc();
  StageOp stage = handles.getStage(op.getStage());
  Refuser refuse(loc, "cache an output of " + describe(stage));
  FailureOr<Value> output =
      getOutput(stage, op.getOutputAttr().getInt(), refuse);
  if (failed(output))
    return failure();
  SmallVector<StoreOp> stores = getStores(stage, *output);
  if (stores.empty())
    return refuse("only its init writes " + describe(*output));
  Value memref = stores.front().getBuffer();

  // Unless the stage writes each element at exactly one output point, the whole
  // buffer is copied into the cache and out again.
  auto accumulators = findAccumulators(stage);
  bool isPointwise = succeeded(accumulators) && fillsMemref(stores.front()) &&
                     !findMixedLoop(stage);
  FollowerSite site(stage);
  if (failed(site.check(stage, refuse)))
    return failure();
  if (!isPointwise && !site.isWhole())
    return refuse("it updates " + describe(*output) +
                  " in place, in loops that it shares; cache it first");
  NestPlan plan;
  if (isPointwise) {
    plan = mirror(stage, site.host);
    plan.bindings =
        evaluate(toPattern(stores.front().getIndices()), plan.bindings);
    if (stage.isReduction())
      startFromOutputs(stage, *accumulators);
  }

  bool holdsValues =
      !output->getDefiningOp<AllocOp>() ||
      llvm::any_of(Neighbours(stage).before, [&](const Access &access) {
        return access.isWrite && access.buffer == *output;
      });
  AllocOp cache = addCache(memref, op.getScope(), stage, loc);
  if (failed(redirectWrites(stage, memref, cache, isPointwise, refuse)))
    return failure();
  if (!isPointwise && holdsValues) {
    StageOp in =
        addCopy(memref, cache, cache.getBufferName() + ".in", stage, loc);
    place(in, NestPlan::whole(in), OpBuilder(getRoot(stage)), loc);
  }
  StageOp out = addCopy(cache, memref, cache.getBufferName(), stage, loc);
  site.placeFollower(out, plan, loc);
  handles.define(op.getCopy(), out);
  return success();
}
