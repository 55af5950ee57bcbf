//===- ScanWriter.cpp - The steps of a scan, as copies of its body --------===//
//
// Of `s += exp(x[j]); y[j] = s / w[j]`, the two phases keep these parts:
//
//   fetch   e = exp(x[j]);  cache = (e, w[j]);  term = -0.0 + e
//   emit    (e, w) = cache;  y[j] = (before + e) / w
//
// Each is a whole copy of the body. What it does not need is dead code.
//
//===----------------------------------------------------------------------===//

#include "ScanWriter.h"

#include "../../Utils/AccessOrder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

using Values = ScanWriter::Values;

static Type withLanes(Type type, std::optional<int64_t> lanes) {
  return lanes ? VectorType::get(*lanes, type) : type;
}

ScanWriter::ScanWriter(NestBuilder &builder, const Scan &scan)
    : b(builder), scan(scan), facts(Facts::at(getRoot(scan.stage))),
      updates(scan.updates) {
  for (const Accumulator &state : scan.states)
    types.push_back(state.getOld().getType());
  bool isShort = facts.provesQuickly(Condition::lt(scan.steps, INT32_MAX));
  for (Selection &selection : updates.selections) {
    if (selection.isOrderFree())
      continue;
    breakTiesBy(selection, types.size());
    types.push_back(b.getIntegerType(isShort ? 32 : 64));
    updates.combiners.push_back(nullptr);
  }
  findCached();
}

/// The values that come from memory and not from the state, where they meet the
/// state or a store. An index is computed again, so that its range stays known.
void ScanWriter::findCached() {
  Block &body = *StageOp(scan.stage).getBody();
  Values loads;
  body.walk([&](LoadOp load) {
    if (!scan.forwarded.contains(load))
      loads.push_back(load);
  });
  DenseSet<Value> loaded = findDerivedValues(body, loads);
  auto needsValues = [&](Operation *user) {
    if (user->hasTrait<OpTrait::IsTerminator>())
      user = user->getParentOp();
    return !getWrittenBuffers(user).empty() ||
           llvm::any_of(user->getResults(), [&](Value result) {
             return scan.derived.contains(result);
           });
  };
  body.walk([&](Operation *op) {
    for (Value value : op->getResults())
      if (loaded.contains(value) && !scan.derived.contains(value) &&
          !value.getType().isIndex() &&
          llvm::any_of(value.getUsers(), needsValues))
        cached.insert(value);
  });
}

//===----------------------------------------------------------------------===//
// States
//===----------------------------------------------------------------------===//

Values ScanWriter::getIdentity(std::optional<int64_t> lanes) {
  return updates.buildIdentity(b, b.getLoc(),
                               llvm::map_to_vector(types, [&](Type type) {
                                 return withLanes(type, lanes);
                               }));
}

Values ScanWriter::load(const Slot &slot, std::optional<int64_t> lanes) {
  Values state;
  for (auto [buffer, type] : llvm::zip_equal(slot.buffers, types))
    state.push_back(b.load(buffer, slot.indices, withLanes(type, lanes)));
  return state;
}

void ScanWriter::store(ValueRange state, const Slot &slot) {
  for (auto [value, buffer] : llvm::zip_equal(state, slot.buffers))
    b.store(value, buffer, slot.indices);
}

Values ScanWriter::merge(ValueRange earlier, ValueRange later) {
  return updates.buildMerge(b, b.getLoc(), earlier, later);
}

Values ScanWriter::guard(ArrayRef<Condition> conditions,
                         function_ref<Values()> then) {
  Values identity = getIdentity();
  auto branch = IfOp::create(b, conditions, /*withElse=*/true, types);
  OpBuilder::InsertionGuard inside(b);
  b.setInsertionPointToStart(branch.getThenBlock());
  branch.getThenBlock()->getTerminator()->setOperands(then());
  branch.getElseBlock()->getTerminator()->setOperands(identity);
  return branch.getResults();
}

static Values allocEach(ScanWriter &writer, StringRef name, TypeRange types,
                        ArrayRef<Expr> sizes, Scope scope) {
  return llvm::map_to_vector(types, [&](Type type) {
    return writer.b.alloc(StageOp(writer.scan.stage).getStageName() + "." +
                              name,
                          type, sizes, scope);
  });
}

Values ScanWriter::allocStates(StringRef name, ArrayRef<Expr> sizes,
                               Scope scope) {
  return allocEach(*this, name, types, sizes, scope);
}

Values ScanWriter::allocCache(ArrayRef<Expr> sizes) {
  return allocEach(*this, "inputs", ValueRange(cached.getArrayRef()), sizes,
                   Scope::Local);
}

//===----------------------------------------------------------------------===//
// Steps
//===----------------------------------------------------------------------===//

void ScanWriter::copyBlock(Block &block, const Scan::Sides &sides,
                           IRMapping &known, Hook hook,
                           function_ref<void(Operation &)> afterwards) {
  for (Operation &op : block) {
    if (op.hasTrait<OpTrait::IsTerminator>() &&
        sides.contains(op.getParentOp())) {
      for (auto [result, value] :
           llvm::zip_equal(op.getParentOp()->getResults(), op.getOperands()))
        known.map(result, known.lookupOrDefault(value));
    } else if (sides.contains(&op)) {
      if (Block *side = sides.at(&op))
        copyBlock(*side, sides, known, hook, afterwards);
    } else if (!hook(op)) {
      Operation *copy = b.cloneWithoutRegions(op, known);
      if (auto load = dyn_cast<LoadOp>(copy))
        load.removeInputAttr();
      if (auto indexed = dyn_cast<IndexedOp>(copy))
        indexed.setContents(indexed.getContents());
      if (op.getNumResults() != 0 && scan.derived.contains(op.getResult(0)))
        dropOrderedFlags(copy);
      OpBuilder::InsertionGuard inside(b);
      for (auto [from, to] : llvm::zip(op.getRegions(), copy->getRegions())) {
        if (from.empty())
          continue;
        b.createBlock(&to);
        copyBlock(from.front(), sides, known, hook, afterwards);
      }
    }
    afterwards(op);
  }
}

Value ScanWriter::evaluate(const Scan::Seed &seed, ArrayRef<Expr> element) {
  IRMapping known = b.bindAxes(seed.store->getParentOfType<StageOp>(),
                               seed.box.findPoint(element));
  return b.evaluate(StoreOp(seed.store).getValue(), known);
}

Value ScanWriter::read(Value buffer, ArrayRef<Expr> element, bool isStart) {
  for (const Scan::Seed &seed : llvm::reverse(scan.seeds))
    if (seed.buffer == buffer && (isStart ? seed.givesStart : seed.givesSteps))
      return evaluate(seed, element);
  return b.load(buffer, element);
}

IRMapping ScanWriter::copyBody(ArrayRef<Expr> point, ValueRange before,
                               const Slot &cache, bool fillsCache,
                               StoreHook onStore) {
  StageOp stage = scan.stage;
  IRMapping known = b.bindAxes(stage, point);
  SetVector<Value> outputs = getWrittenBuffers(stage);
  auto hook = [&](Operation &op) {
    if (auto store = dyn_cast<StoreOp>(op)) {
      onStore(store, known);
      return true;
    }
    auto load = dyn_cast<LoadOp>(op);
    Value buffer = load ? getRootBuffer(load.getBuffer()) : Value();
    if (!outputs.contains(buffer))
      return false;
    std::optional<size_t> state = scan.findState(buffer);
    bool isCarried = state && scan.states[*state].load == load;
    if (Value stored = scan.forwarded.lookup(load))
      known.map(load.getValue(), known.lookupOrDefault(stored));
    else if (isCarried && !before.empty())
      known.map(load.getValue(), before[*state]);
    else
      known.map(load.getValue(),
                read(buffer, scan.getElement(load, point), isCarried));
    return true;
  };
  auto afterwards = [&](Operation &op) {
    for (auto [value, buffer] : llvm::zip(cached, cache.buffers)) {
      if (value.getDefiningOp() != &op)
        continue;
      if (fillsCache)
        b.store(known.lookup(value), buffer, cache.indices);
      else
        known.map(value, b.load(buffer, cache.indices));
    }
  };
  // The fetch has made all checks.
  bool skipsChecks = !fillsCache && !cache.indices.empty();
  copyBlock(
      *stage.getBody(), before.empty() ? scan.firstSides : scan.sides, known,
      [&](Operation &op) {
        return (skipsChecks && isa<FailOp>(op)) || hook(op);
      },
      afterwards);
  return known;
}

void ScanWriter::fetch(const Line &line, const Expr &step, const Slot &term,
                       const Slot &cache) {
  Values identity = getIdentity();
  IRMapping known =
      copyBody(scan.getPoint(line.row, step, line.column), identity, cache,
               /*fillsCache=*/true, [&](StoreOp store, IRMapping &values) {
                 auto state = scan.findState(getRootBuffer(store.getBuffer()));
                 if (state && updates.combiners[*state])
                   b.store(values.lookupOrDefault(store.getValue()),
                           term.buffers[*state], term.indices);
               });
  for (const Selection &selection : updates.selections) {
    SmallVector<unsigned> members(selection.payloads);
    members.push_back(selection.key);
    Values offered(types.size()), taken(types.size());
    for (unsigned member : members)
      offered[member] =
          member < scan.states.size()
              ? known.lookupOrDefault(selection.candidates[member])
              : arith::IndexCastOp::create(b, types[member], b.index(step));
    selection.buildMerge(b, b.getLoc(), identity, offered, taken);
    for (unsigned member : members)
      b.store(taken[member], term.buffers[member], term.indices);
  }
}

void ScanWriter::runEpilogue(ArrayRef<Expr> point,
                             const DenseMap<Value, Value> &stored) {
  StageOp map = scan.epilogue->stage;
  IRMapping known = b.bindAxes(
      map, llvm::map_to_vector(scan.epilogue->point, [&](const Expr &index) {
        return scan.evaluateAt(index, point);
      }));
  auto forward = [&](Operation &op) {
    auto load = dyn_cast<LoadOp>(op);
    Value value =
        load ? stored.lookup(getRootBuffer(load.getBuffer())) : Value();
    if (value)
      known.map(load.getValue(), value);
    return static_cast<bool>(value);
  };
  copyBlock(*map.getBody(), Scan::Sides(), known, forward, [](Operation &) {});
}

void ScanWriter::runStep(const Line &line, const Expr &step, ValueRange before,
                         const Slot &cache, bool mayBeLast, const Slot &after) {
  Exprs point = scan.getPoint(line.row, step, line.column);
  DenseMap<Value, Value> stored;
  copyBody(point, before, cache, /*fillsCache=*/false,
           [&](StoreOp store, IRMapping &known) {
             Value buffer = getRootBuffer(store.getBuffer());
             Value value = stored[buffer] =
                 known.lookupOrDefault(store.getValue());
             if (auto state = scan.findState(buffer);
                 state && !after.buffers.empty())
               b.store(value, after.buffers[*state], after.indices);
             auto write = [&] {
               b.store(value, buffer, scan.getElement(store, point));
             };
             if (!scan.isKept(buffer))
               return;
             if (!scan.isCell(buffer))
               write();
             else if (mayBeLast)
               b.when(Condition::ge(step, scan.steps - 1), write);
           });
  if (scan.epilogue)
    runEpilogue(point, stored);
}

void ScanWriter::emit(const Line &line, const Expr &step, ValueRange before,
                      const Slot &cache, bool mayBeLast) {
  runStep(line, step, before, cache, mayBeLast, {});
}

void ScanWriter::advance(const Line &line, const Expr &step,
                         const Slot &state) {
  runStep(line, step, load(state), {}, /*mayBeLast=*/true, state);
}

//===----------------------------------------------------------------------===//
// Lines
//===----------------------------------------------------------------------===//

void ScanWriter::writePasses(const Expr &span, std::optional<int64_t> partSpan,
                             function_ref<void(ScanPass, const Expr &)> sweep,
                             NestBuilder::Action scanTotals) {
  if (partSpan) {
    parts = facts.simplify(ceilDiv(span, *partSpan));
    partials =
        allocStates("parts", {scan.rows, scan.columns, parts}, Scope::Global);
  }
  b.when(StageOp(scan.stage).getConditions(), [&] {
    if (!partSpan)
      return sweep(ScanPass::Whole, 1);
    sweep(ScanPass::Totals, parts - 1);
    scanTotals();
    sweep(ScanPass::Parts, parts);
  });
}

Exprs ScanWriter::getFirstPoint(const Line &line) const {
  return scan.getPoint(line.row, scan.start == Scan::Start::Peeled ? -1 : 0,
                       line.column);
}

Values ScanWriter::open(ScanPass pass, const Line &line, const Expr &part) {
  if (pass == ScanPass::Parts)
    return load(getPartial(line, part));
  if (pass == ScanPass::Totals || scan.start == Scan::Start::Identity)
    return getIdentity();
  Exprs point = getFirstPoint(line);
  return guard(Condition::gt(scan.length, 0), [&] {
    Values start(scan.states.size());
    if (scan.start == Scan::Start::Peeled)
      copyBody(point, {}, {}, /*fillsCache=*/false,
               [&](StoreOp store, IRMapping &known) {
                 if (auto state =
                         scan.findState(getRootBuffer(store.getBuffer())))
                   start[*state] = known.lookupOrDefault(store.getValue());
               });
    else
      for (auto [value, state] : llvm::zip_equal(start, scan.states))
        value = read(getRootBuffer(state.getBuffer()),
                     scan.getElement(state.load, point), /*isStart=*/true);
    // The start has the position -1.
    for (Type type : llvm::drop_begin(types, start.size()))
      start.push_back(b.constant(type, -1));
    return start;
  });
}

void ScanWriter::writeSeeds(const Line &line) {
  Exprs point = getFirstPoint(line);
  for (const Scan::Seed &seed : scan.seeds) {
    if (!seed.givesStart || !scan.isKept(seed.buffer))
      continue;
    Exprs element =
        scan.getElement(scan.states[*scan.findState(seed.buffer)].load, point);
    b.when(scan.isCell(seed.buffer) ? Conditions{Condition::le(scan.length, 0)}
                                    : seed.box.contains(element),
           [&] { b.store(evaluate(seed, element), seed.buffer, element); });
  }
  if (scan.start == Scan::Start::Peeled)
    b.when(Condition::gt(scan.length, 0),
           [&] { runStep(line, -1, {}, {}, /*mayBeLast=*/true, {}); });
}

Expr ScanWriter::getPeel(const Line &line, const Expr &step, int64_t lanes,
                         bool descends) const {
  if (!scan.address)
    return 0;
  Expr address = scan.evaluateAt(*scan.address,
                                 scan.getPoint(line.row, step, line.column));
  // The compiler's own buffers are aligned.
  address = address.replace([](const Atom &atom) -> std::optional<Expr> {
    if (atom.getKind() == Atom::Kind::Address && !isVisible(atom.getValue()))
      return 0;
    return std::nullopt;
  });
  if (descends)
    address = -address - 1;
  return facts.simplify(mod(address.splitMultiples(lanes).second, lanes));
}

bool ScanWriter::keepsTotals() const {
  return llvm::any_of(scan.cells,
                      [&](Value cell) { return scan.isKept(cell); });
}
