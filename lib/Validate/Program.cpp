//===- Program.cpp - A function as loads and stores -----------------------===//
//
// Each access gets the loops around it, the guard under which it runs, and a
// place in their body. The threads of a block go in lockstep, and blocks one
// after another. Any order gives the same values, since the safety proof finds
// no race.
//
// An init runs before the outermost loop that its stage reduces over, in a copy
// of the loops from there in:
//
//   for k, i: stage (i, reduce k) { B } init { A }   is   for i: A
//                                                         for k, i: B
//
//===----------------------------------------------------------------------===//

#include "Program.h"

#include "selvage/Analysis/Reduction/Accumulator.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

StringRef Site::getStageName() const {
  return scope->stage ? loop::StageOp(scope->stage).getStageName() : "";
}

bool Site::excludes(const Site &other) const {
  for (auto [own, theirs] : llvm::zip(scope->branches, other.scope->branches))
    if (own != theirs)
      return own->getParentOp() == theirs->getParentOp();
  return false;
}

size_t validation::countCommonLoops(const Site &lhs, const Site &rhs) {
  ArrayRef<Loop> loops = lhs.scope->loops;
  return std::ranges::mismatch(loops, rhs.scope->loops, &Loop::isSame).in1 -
         loops.begin();
}

Program::Program(Symbols &symbols, const Path &path)
    : symbols(symbols), skipped(path.skipped), assumptions(path.guard) {}

static Expr atomOf(Value index) { return Atom(Atom::Kind::Value, index); }

static Guard read(Symbols &symbols, ArrayRef<Condition> conditions) {
  return Guard{Conditions(conditions), {}}.map(
      [&](const Expr &expr) { return symbols.read(expr); });
}

/// Takes the loops that reduce out of `scope`, and the conditions on them.
static void hoistInit(Scope &scope, int clock) {
  scope.isInit = true;
  scope.order = clock;
  SmallVector<Value> dropped;
  bool isInside = false;
  for (Loop &loop : scope.loops) {
    IndexRole role = getIndexRole(scope.stage, loop.index);
    if (!isInside && (role == IndexRole::Reduce || role == IndexRole::Both)) {
      isInside = true;
      scope.order = loop.order;
    }
    if (isInside)
      loop.owner = scope.stage;
    if (isInside && role != IndexRole::Spatial)
      dropped.push_back(loop.index);
  }
  llvm::erase_if(scope.loops, [&](const Loop &loop) {
    return llvm::is_contained(dropped, loop.index);
  });
  auto isDropped = [&](const Condition &condition) {
    return llvm::any_of(dropped,
                        [&](Value it) { return condition.expr.uses(it); });
  };
  llvm::erase_if(scope.guard.all, isDropped);
  llvm::erase_if(scope.guard.notAll, [&](const Conditions &group) {
    return llvm::any_of(group, isDropped);
  });
}

void Program::enterStage(Region &region, Scope &scope) {
  auto stage = scope.stage = cast<loop::StageOp>(region.getParentOp());
  scope.guard.add(read(symbols, stage.getConditions()));
  if (&region == &stage.getInit())
    hoistInit(scope, clock);
  scope.stageDepth = scope.loops.size();
  for (auto [value, axis] : llvm::zip(region.getArguments(), stage.getAxes())) {
    if (axis.reduces && scope.isInit)
      continue;
    scope.axes.push_back(value);
    // An init takes every value of an axis that is fused with one that reduces.
    if (!scope.isInit || llvm::none_of(axis.binding.getValues(), [&](Value it) {
          return isa<BlockArgument>(it) && it.getType().isIndex() &&
                 getIndexRole(stage, it) == IndexRole::Both;
        }))
      scope.guard.add(
          read(symbols, Condition::eq(atomOf(value), axis.binding)));
    scope.guard.add(read(symbols, {Condition::ge(atomOf(value), 0),
                                   Condition::lt(atomOf(value), axis.extent)}));
  }
}

const Scope &Program::enter(Region &region, const Scope &outer) {
  Scope &scope = scopes.emplace_back(outer);
  Operation *op = region.getParentOp();
  auto makeLoop = [&](Value index, const Expr &lower, const Expr &upper) {
    scope.guard.add(read(symbols, {Condition::ge(atomOf(index), lower),
                                   Condition::lt(atomOf(index), upper)}));
    return Loop{index, op,
                upper - lower == 1 ? lower.asConstant() : std::nullopt,
                ++clock};
  };
  if (auto loop = dyn_cast<loop::ForOp>(op)) {
    loop::Contents bounds = loop.getContents();
    scope.loops.push_back(
        makeLoop(loop.getIndex(), bounds.exprs[0], bounds.exprs[1]));
  } else if (auto kernel = dyn_cast<loop::KernelOp>(op)) {
    scope.kernel = kernel;
    for (auto [id, axis] :
         llvm::zip(region.getArguments(), kernel.getLaunchAxes()))
      (isThreadAxis(axis.kind) ? scope.threads : scope.loops)
          .push_back(makeLoop(id, 0, axis.extent));
    scope.blockDepth = scope.loops.size();
  } else if (auto branch = dyn_cast<loop::IfOp>(op)) {
    Guard taken = read(symbols, branch.getConditions());
    if (&region == &branch.getThenRegion())
      scope.guard.add(taken);
    else
      scope.guard.addNotAll(taken.all);
    if (scope.loops.empty() && !scope.kernel)
      scope.branches.push_back(&region);
  } else if (isa<loop::StageOp>(op)) {
    enterStage(region, scope);
  } else {
    scope.foreign.push_back(&region);
  }
  return scope;
}

Site &Program::addSite(Operation *op, Value memref, ArrayRef<Expr> indices,
                       const Scope &scope) {
  SmallVector<Expr> element(indices);
  while (auto view = memref.getDefiningOp<loop::ViewOp>()) {
    element = view.mapToSource(element);
    memref = view.getSource();
  }
  ++clock;
  return sites.emplace_back(
      op, &scope, symbols.get(memref),
      map(element, [&](const Expr &index) { return symbols.read(index); }),
      Value(), /*isWrite=*/false, /*width=*/1,
      std::pair(scope.order.value_or(clock), scope.order ? clock : INT_MAX));
}

Exprs Program::makeElement(Value memref) {
  return map(loop::getSizes(memref),
             [&](const Expr &) { return symbols.makeVariable(); });
}

const Site &Program::addFinalRead(Value memref, ArrayRef<Expr> element) {
  Scope &scope = scopes.emplace_back();
  for (auto [index, size] : llvm::zip_equal(element, loop::getSizes(memref)))
    scope.guard.add(
        read(symbols, {Condition::ge(index, 0), Condition::lt(index, size)}));
  return addSite(nullptr, memref, element, scope);
}

void Program::visit(Operation *op, const Scope &scope) {
  if (isa<loop::LoadOp, loop::StoreOp>(op)) {
    auto store = dyn_cast<loop::StoreOp>(op);
    Value memref = store ? store.getBuffer() : op->getOperand(0);
    Site &site = addSite(op, memref,
                         cast<loop::IndexedOp>(op).getContents().exprs, scope);
    siteOf[op] = &site;
    site.value = store ? store.getValue() : op->getResult(0);
    site.width = loop::getLaneCount(site.value.getType()) /
                 loop::getLaneCount(getElementTypeOrSelf(memref));
    if (!store)
      return;
    site.isWrite = true;
    getStores(site.buffer).push_back(&site);
    for (Site &load : llvm::drop_begin(llvm::reverse(sites))) {
      if (!scope.stage || load.scope->stage != scope.stage)
        break;
      if (!load.isWrite && load.scope == &scope && load.buffer == site.buffer &&
          load.indices == site.indices && !load.value.use_empty())
        site.old = &load;
    }
    return;
  }
  // After a failed precondition, the results are unspecified.
  if (auto require = dyn_cast<loop::RequireOp>(op);
      require && llvm::all_of(op->getOperands(), [&](Value symbol) {
        return symbols.isFixed(symbol);
      }))
    assumptions.add(read(symbols, require.getConditions()));
  if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<MemRefType>) &&
      !isMemoryEffectFree(op) &&
      !isa<loop::RingOp, loop::AllocOp, func::ReturnOp>(op))
    unknownOp = op;
  // An init precedes its body.
  for (Region &region :
       llvm::reverse_conditionally(op->getRegions(), isa<loop::StageOp>(op))) {
    if (region.empty() || skipped.contains(&region))
      continue;
    const Scope &inner = enter(region, scope);
    for (Block &block : region) {
      scopeOf[&block] = &inner;
      for (Operation &nested : block)
        visit(&nested, inner);
    }
  }
}

void Program::add(func::FuncOp function, ArrayRef<Operation *> nests) {
  scopeOf[&function.front()] = &scopes.front();
  DenseSet<Operation *> moved(llvm::from_range, nests);
  for (Operation &op : function.front())
    if (!moved.contains(&op))
      visit(&op, scopes.front());
  for (Operation *nest : nests)
    visit(nest, scopes.front());
}

const Facts &Program::getFacts(const Scope &scope) {
  const Scope *top = &scopes.front();
  if (!facts.contains(&scope)) {
    Facts found = &scope == top ? assumptions.within(Facts())
                                : scope.guard.within(getFacts(*top));
    facts[&scope] = std::make_unique<Facts>(std::move(found));
  }
  return *facts[&scope];
}

size_t Program::getBufferDepth(const Site &site) const {
  return site.buffer.getDefiningOp<loop::AllocOp>()
             ? getScope(site.buffer)->loops.size()
             : 0;
}
