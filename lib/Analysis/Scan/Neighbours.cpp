//===- Neighbours.cpp - The stages that join a scan -----------------------===//
//
//   y[i, j] = x[i, j]              j in [0, n)       a seed
//   y[i, j + 1] += y[i, j]         j in [0, n - 1)   the scan
//
// The copy gives the scan its start, y[i, 0], and the elements that it updates,
// and it writes nothing else. So the scan can read x in its place, and need
// only store y[i, 0] on its behalf.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Scan/Scan.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

using Side = ElementBox::Side;
using Buffers = SetVector<Value>;

std::optional<ElementBox> ElementBox::of(const Access &access) {
  SmallVector<ForOp> loops = getLoopsAround(access.op);
  Operation *nest = getRoot(access.op);
  auto varies = [&](Value value) { return isDefinedInside(value, nest); };
  ElementBox box;
  box.axes = loops.size();
  llvm::SmallBitVector used(loops.size());
  for (const Expr &index : access.indices) {
    Side side{index, 1, std::nullopt};
    for (auto [axis, loop] : llvm::enumerate(loops)) {
      if (loop.getExtent() == Expr(1))
        side.lower = side.lower.replace(loop.getIndex(), 0);
      if (!side.lower.uses(loop.getIndex()))
        continue;
      auto line = side.lower.asLinearIn(loop.getIndex());
      bool descends = line && line->first == Expr(-1);
      if (side.axis || used[axis] || !line ||
          (!descends && line->first != Expr(1)))
        return std::nullopt;
      used.set(axis);
      side = {line->second - (descends ? loop.getExtent() - 1 : 0),
              loop.getExtent(), axis, descends};
    }
    if (llvm::any_of(side.lower.getValues(), varies) ||
        llvm::any_of(side.extent.getValues(), varies))
      return std::nullopt;
    box.sides.push_back(side);
  }
  box.isOneToOne = llvm::all_of(llvm::seq(loops.size()), [&](size_t axis) {
    return used[axis] || loops[axis].getExtent() == Expr(1);
  });
  return box;
}

SmallVector<Expr> ElementBox::findPoint(ArrayRef<Expr> element) const {
  SmallVector<Expr> point(axes);
  for (auto [side, index] : llvm::zip_equal(sides, element))
    if (side.axis)
      point[*side.axis] = side.descends ? side.lower + side.extent - 1 - index
                                        : index - side.lower;
  return point;
}

SmallVector<Condition> ElementBox::contains(ArrayRef<Expr> element) const {
  SmallVector<Condition> conditions;
  for (auto [side, index] : llvm::zip_equal(sides, element))
    conditions.append({Condition::ge(index, side.lower),
                       Condition::lt(index, side.lower + side.extent)});
  return conditions;
}

static bool areEqual(const Side &a, const Side &b, const Facts &facts) {
  return facts.proves(
      {Condition::eq(a.lower, b.lower), Condition::eq(a.extent, b.extent)});
}

static bool holds(const Side &outer, const Side &inner, Facts facts) {
  facts.assume(Condition::gt(inner.extent, 0));
  return facts.proves(
      {Condition::le(outer.lower, inner.lower),
       Condition::ge(outer.lower + outer.extent, inner.lower + inner.extent)});
}

static Buffers getBuffers(Operation *scope, bool withWrites) {
  Buffers buffers;
  for (const Access &access : collectAccesses(scope))
    if (withWrites || !access.isWrite)
      buffers.insert(access.buffer);
  return buffers;
}

static bool meet(const Buffers &a, const Buffers &b) {
  return llvm::any_of(a, [&](Value buffer) { return b.contains(buffer); });
}

/// The stage of `nest`, if it is a map that may join `scan` and runs whenever
/// that does. Otherwise null.
static StageOp findMap(Operation *nest, StageOp scan, Scan::Filter mayJoin) {
  SmallVector<StageOp> stages;
  nest->walk([&](StageOp stage) { stages.push_back(stage); });
  if (stages.size() != 1)
    return nullptr;
  StageOp stage = stages.front();
  WalkResult walk = stage.getBody()->walk([&](Operation *op) {
    return WalkResult(
        failure(isa<ForOp, AllocOp, ViewOp>(op) ||
                (isa<StoreOp>(op) && op->getParentOp() != stage) ||
                llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>)));
  });
  return mayJoin(stage) && !stage.isReduction() && !stage.hasInit() &&
                 !walk.wasInterrupted() &&
                 stage.getConditions() == scan.getConditions()
             ? stage
             : nullptr;
}

/// The elements that `scan` stores to in `buffer`.
static std::optional<ElementBox> findStored(const Scan &scan, Value buffer) {
  if (!scan.filled.contains(buffer))
    return std::nullopt;
  if (std::optional<size_t> state = scan.findState(buffer))
    return ElementBox::of(*Access::of(scan.states[*state].store));
  auto stores = llvm::filter_to_vector(
      collectAccesses(scan.stage),
      [&](const Access &it) { return it.isWrite && it.buffer == buffer; });
  return stores.size() == 1 ? ElementBox::of(stores.front()) : std::nullopt;
}

static std::optional<Scan::Seed> matchSeed(const Scan &scan, StoreOp store) {
  Access access = *Access::of(store);
  std::optional<ElementBox> own = ElementBox::of(access);
  std::optional<ElementBox> stored = findStored(scan, access.buffer);
  if (!own || !own->isOneToOne || !stored)
    return std::nullopt;
  bool isCell = scan.isCell(access.buffer);
  bool isCarried = !isCell && scan.findState(access.buffer);
  Scan::Seed seed{store, access.buffer, *own, isCell, !isCell};
  Facts facts = Facts::at(getRoot(scan.stage));
  facts.assume(StageOp(scan.stage).getConditions());
  for (auto [side, steps] : llvm::zip_equal(own->sides, stored->sides)) {
    if (!isCarried || steps.axis != scan.stepAxes.front()) {
      if (!areEqual(side, steps, facts))
        return std::nullopt;
      continue;
    }
    Side start{steps.lower + (steps.descends ? steps.extent : -1), 1, {}};
    Side both{steps.lower - (steps.descends ? 0 : 1), steps.extent + 1, {}};
    Facts running = facts;
    running.assume(Condition::gt(steps.extent, 0));
    seed.givesStart = holds(side, start, running);
    seed.givesSteps = holds(side, steps, facts);
    const Side &given = !seed.givesStart  ? steps
                        : seed.givesSteps ? both
                                          : start;
    if (!(seed.givesStart || seed.givesSteps) || !holds(given, side, facts))
      return std::nullopt;
  }
  return seed;
}

void Scan::findSeeds(Filter mayJoin) {
  Buffers outputs = getWrittenBuffers(stage), changed = outputs;
  for (Operation *nest = getRoot(stage); (nest = nest->getPrevNode());) {
    if (!meet(getBuffers(nest, /*withWrites=*/true), outputs)) {
      changed.insert_range(getWrittenBuffers(nest));
      continue;
    }
    StageOp map = findMap(nest, stage, mayJoin);
    // A seed runs only where its value is used, so it may hold no check.
    if (!map || meet(getBuffers(map, /*withWrites=*/false), changed) ||
        map.walk([](FailOp) { return WalkResult::interrupt(); })
            .wasInterrupted())
      return;
    SmallVector<Seed, 0> own;
    for (StoreOp store : map.getBody()->getOps<StoreOp>()) {
      std::optional<Seed> seed = matchSeed(*this, store);
      if (!seed)
        return;
      own.push_back(*seed);
    }
    if (own.empty())
      return;
    seeds.insert(seeds.begin(), own.begin(), own.end());
  }
}

/// The axes of `map` at which it loads what an iteration of `scan` stores.
static std::optional<SmallVector<Expr>> matchLoads(const Scan &scan,
                                                   StageOp map) {
  Buffers outputs = getWrittenBuffers(scan.stage);
  Facts facts = Facts::at(getRoot(map));
  std::optional<SmallVector<Expr>> point;
  for (const Access &load : collectAccesses(map)) {
    if (!outputs.contains(load.buffer))
      continue;
    auto stores = llvm::filter_to_vector(
        collectAccesses(scan.stage), [&](const Access &it) {
          return it.isWrite && it.buffer == load.buffer;
        });
    std::optional<ElementBox> own = ElementBox::of(load);
    std::optional<ElementBox> stored = findStored(scan, load.buffer);
    if (load.isWrite || stores[0].op->getParentOp() != scan.stage || !own ||
        !own->isOneToOne || !stored || !stored->isOneToOne ||
        !llvm::all_of(llvm::zip_equal(own->sides, stored->sides),
                      [&](auto sides) {
                        auto [a, b] = sides;
                        return areEqual(a, b, facts);
                      }) ||
        (point && *point != own->findPoint(stores[0].indices)))
      return std::nullopt;
    point = own->findPoint(stores[0].indices);
    // A transposition is faster in a pass of its own.
    for (const Access &store : collectAccesses(map)) {
      if (!store.isWrite)
        continue;
      std::optional<ElementBox> box = ElementBox::of(store);
      if (!box || !box->isOneToOne || box->sides.empty() ||
          box->sides.back().axis != own->sides.back().axis)
        return std::nullopt;
    }
  }
  return point;
}

void Scan::findEpilogue(Filter mayJoin) {
  Buffers outputs = getWrittenBuffers(stage), touched;
  for (StageOp member : getStages())
    touched.insert_range(getBuffers(member, /*withWrites=*/true));
  Operation *nest = getRoot(stage)->getNextNode();
  while (nest && !meet(getBuffers(nest, /*withWrites=*/true), outputs) &&
         !meet(getWrittenBuffers(nest), touched))
    nest = nest->getNextNode();
  StageOp map = nest ? findMap(nest, stage, mayJoin) : nullptr;
  if (!map)
    return;
  touched.insert_range(getBuffers(map, /*withWrites=*/false));
  Buffers written = getWrittenBuffers(map);
  if (meet(written, touched) ||
      written.size() != llvm::range_size(map.getBody()->getOps<StoreOp>()))
    return;
  if (std::optional<SmallVector<Expr>> point = matchLoads(*this, map))
    epilogue = Epilogue{map, *point};
}
