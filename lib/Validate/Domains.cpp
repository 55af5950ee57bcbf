//===- Domains.cpp - Loop IR against the domains of its own stages --------===//
//
// A stage that was written by hand has no source but its own header:
//
//   for io in 3, ii in 32: stage (i = io * 32 + ii in 100)      misses i = 96
//   for r in 16: stage (reduce k = r floordiv 2 in 8)           repeats each k
//
// A stage under its consumer's loops owes only what is read of it. So there the
// reads are checked, and a reduction for each output that it starts.
//
//===----------------------------------------------------------------------===//

#include "Counting.h"
#include "Dataflow.h"
#include "Failure.h"
#include "Guess.h"
#include "Partners.h"

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Validate/Passes.h"

namespace selvage::validation {
#define GEN_PASS_DEF_CHECKDOMAINSPASS
#include "selvage/Validate/Passes.h.inc"
} // namespace selvage::validation

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;
using loop::StageOp;

namespace {
class DomainCheck {
public:
  explicit DomainCheck(func::FuncOp function);

  std::optional<Failure> run();

private:
  bool isFixed(const Expr &expr);
  Iterations getDomain(const Site &store, const Iteration &fixed,
                       const Facts &facts);
  SmallVector<Claim, 0> getClaims(const Site &store, const Iteration &fixed,
                                  bool isExact);
  Iteration getAccumulation(const Site &store);
  std::optional<Failure> checkStage(const Site &store);
  std::optional<Failure> checkRead(const Site &load);

  func::FuncOp function;
  Symbols symbols;
  Program program;
  Dataflow dataflow;
  /// Each store in a stage's body, as if it stood at the top of that.
  std::deque<Site> stores;
};
} // namespace

DomainCheck::DomainCheck(func::FuncOp function)
    : function(function), symbols(function), program(symbols, {}),
      dataflow(program) {
  program.add(function);
  for (const Site &site : program.getSites())
    if (StageOp stage = site.scope->stage;
        site.isWrite && stage && !site.scope->isInit &&
        !loop::isDefinedInside(site.buffer, stage))
      stores.emplace_back(site).scope = program.getScope(*stage.getBody());
}

bool DomainCheck::isFixed(const Expr &expr) {
  return llvm::all_of(expr.getValues(), [&](Value value) {
    return symbols.isFixed(value) || isa<MemRefType>(value.getType());
  });
}

/// The points that the stage of `store` owes: those of its box, where the
/// launcher's branches and its own `where` hold.
Iterations DomainCheck::getDomain(const Site &store, const Iteration &fixed,
                                  const Facts &facts) {
  StageOp stage = store.scope->stage;
  Iterations domain{&store, fixed, {}, {}};
  for (auto [value, axis] : llvm::zip(store.scope->axes, stage.getAxes())) {
    if (fixed.find(value))
      continue;
    Expr unknown = domain.unknowns.emplace_back(symbols.makeVariable());
    domain.at.values.emplace_back(value, unknown);
    domain.guard.add(Condition::ge(unknown, 0));
    domain.guard.add(Condition::lt(unknown, symbols.read(axis.extent)));
  }
  Iterations runs = Iterations::of(store, symbols, domain.at);
  Iteration at = runs.pin(guess(runs.unknowns, runs.guard, facts)).at;
  domain.guard.add(Guard{Conditions(stage.getConditions()), {}});
  domain.guard = domain.guard.map(
      [&](const Expr &expr) { return at.apply(symbols.read(expr)); });
  if (!store.scope->branches.empty())
    domain.guard.add(
        program.getScope(store.scope->branches.back()->front())->guard);
  return domain;
}

static StringRef dropPieceNumber(StringRef name) {
  auto [stem, suffix] = name.rsplit('.');
  return !suffix.empty() && llvm::all_of(suffix, llvm::isDigit)
             ? dropPieceNumber(stem)
             : name;
}

/// The pieces of a stage share its domain. Any stage of the same box and output
/// may stand in for one that does not update.
SmallVector<Claim, 0> DomainCheck::getClaims(const Site &store,
                                             const Iteration &fixed,
                                             bool isExact) {
  auto getBox = [](const Site &site) {
    return llvm::map_to_vector(StageOp(site.scope->stage).getAxes(),
                               [](const loop::Axis &axis) {
                                 return std::pair(axis.extent, axis.reduces);
                               });
  };
  SmallVector<Claim, 0> claims;
  DenseSet<const Scope *> seen;
  for (const Site &other : stores) {
    bool isPiece = dropPieceNumber(other.getStageName()) ==
                   dropPieceNumber(store.getStageName());
    if (other.buffer != store.buffer || getBox(other) != getBox(store) ||
        (!isPiece && (store.old || other.old)) || other.excludes(store) ||
        !seen.insert(other.scope).second)
      continue;
    Iteration at = fixed;
    SmallVector<Value> open;
    for (auto [own, theirs] : llvm::zip(store.scope->axes, other.scope->axes))
      if (fixed.find(own))
        at.values.emplace_back(theirs, fixed[own]);
      else
        open.push_back(theirs);
    Iterations runs = Iterations::of(other, symbols, at);
    // A stage runs at one id of an axis that it omits.
    for (const Loop &loop : other.scope->loops)
      if (auto op = dyn_cast<loop::ForOp>(loop.owner);
          isExact && op && isLaunchAxis(op.getKind()) &&
          !fixed.find(loop.index) && !usesIndex(other.scope->stage, loop.index))
        runs.guard.addEqual(runs.at[loop.index], runs.at.apply(op.getLower()));
    claims.push_back({runs, getValues(open, runs.at)});
  }
  return claims;
}

/// What stays fixed while one output builds up: its axes, and the loops in
/// which it starts anew.
Iteration DomainCheck::getAccumulation(const Site &store) {
  StageOp stage = store.scope->stage;
  size_t depth = program.getBufferDepth(store);
  for (const Site *other : program.getStores(store.buffer))
    if (other->scope->isInit || !other->old)
      depth = std::max(depth, countCommonLoops(*other, store));
  Iteration fixed;
  auto fix = [&](Value index) {
    fixed.values.emplace_back(index, Iteration()[index]);
  };
  for (auto [position, loop] : llvm::enumerate(store.scope->loops))
    if (!reducesOver(stage, loop.index) ||
        getIndexRole(stage, loop.index) == IndexRole::Spatial)
      if (position < depth ||
          (!stage.isReduction() && !usesIndex(stage, loop.index)))
        fix(loop.index);
  for (const Loop &thread : store.scope->threads)
    if (isPerThread(store) && !reducesOver(stage, thread.index))
      fix(thread.index);
  llvm::for_each(getAxes(store, /*reduce=*/false), fix);
  return fixed;
}

std::optional<Failure> DomainCheck::checkStage(const Site &store) {
  StageOp stage = store.scope->stage;
  bool dependsOnData = !store.scope->foreign.empty();
  store.scope->guard.walk([&](const Expr &expr) {
    for (Value value : expr.getValues())
      dependsOnData |= isa<OpResult>(value) && !isFixed(Expr::of(value)) &&
                       value.getType().isIndex();
  });
  if (dependsOnData)
    return std::nullopt;

  auto check = [&](const Iteration &fixed, const Facts &facts,
                   bool isExact) -> std::optional<Failure> {
    Iterations domain = getDomain(store, fixed, facts);
    std::optional<Miscount> miscount = countOnce(
        domain, getClaims(store, fixed, isExact), facts, symbols, !isExact);
    if (!miscount)
      return std::nullopt;
    Sentence what, note;
    what.stage(store) << (miscount->isDropped ? " leaves out " : " repeats ");
    what.point(store.scope->axes, getValues(store.scope->axes, domain.at));
    if (llvm::all_of(store.indices,
                     [&](const Expr &index) {
                       return isFixed(domain.at.apply(index));
                     }) ||
        isExact)
      ((note << "for element ").element(domain.getElement()) << " of ")
          .name(store.buffer);
    return Failure{stage.isReduction() || isExact ? Property::CountedOnce
                                                  : Property::Complete,
                   &store,
                   what,
                   note,
                   miscount->facts,
                   true,
                   miscount->absent};
  };
  bool isSeenOutside =
      !store.buffer.getDefiningOp() || loop::isReturned(store.buffer);
  bool isAlone =
      llvm::all_of(program.getSites(),
                   [&](const Site &other) {
                     return other.scope->stage == stage || other.isWrite ||
                            other.buffer != store.buffer ||
                            loop::getRoot(other.op) != loop::getRoot(stage);
                   }) &&
      program.getBufferDepth(store) == 0;
  if (isSeenOutside || isAlone)
    if (std::optional<Failure> failure = check({}, program.getFacts(), false))
      return failure;
  if (!store.old)
    return std::nullopt;
  return check(getAccumulation(store), program.getFacts(*store.scope), true);
}

std::optional<Failure> DomainCheck::checkRead(const Site &load) {
  ArrayRef<Site *> writers = program.getStores(load.buffer);
  if (!load.buffer.getDefiningOp<loop::AllocOp>() || writers.empty() ||
      !llvm::all_of(writers, [](const Site *it) { return it->scope->stage; }))
    return std::nullopt;
  StringRef update = "update";
  const Flow &flow = dataflow.find(load, {update});
  if (flow.isOpaque || flow.origins.empty() || flow.origins.back().stores.site)
    return std::nullopt;
  SmallVector<Facts, 0> unwritten{program.getFacts(*load.scope)};
  SmallVector<Guard, 0> absent;
  for (const Origin &origin : ArrayRef(flow.origins).drop_back()) {
    unwritten = subtract(unwritten, origin.example.guard);
    absent.push_back(origin.stores.guard);
  }
  bool isData = llvm::any_of(
      load.indices, [&](const Expr &index) { return dependsOnMemory(index); });
  if (unwritten.empty() || isData)
    return std::nullopt;
  Sentence what;
  what.stage(load.op ? load : *writers.back())
      << (load.op ? " reads element " : " never writes element ");
  (what.element(load.indices) << " of ").name(load.buffer)
      << (load.op ? " before anything is written there" : "");
  return Failure{load.op ? Property::Fresh : Property::Complete,
                 load.op ? &load : writers.back(),
                 what,
                 {},
                 unwritten.front(),
                 true,
                 absent};
}

std::optional<Failure> DomainCheck::run() {
  if (program.getUnknownOp())
    return std::nullopt;
  for (const Site &store : stores)
    if (std::optional<Failure> failure = checkStage(store))
      return failure;

  // An update writes only what it has read.
  for (Site &site : program.getSites())
    if (site.old)
      site.reduction = "update";
  for (Value result : function.front().getTerminator()->getOperands())
    if (isa<MemRefType>(result.getType()))
      program.addFinalRead(result, program.makeElement(result));
  for (const Site &site : program.getSites())
    if (!site.isWrite && (site.scope->stage || !site.op))
      if (std::optional<Failure> failure = checkRead(site))
        return failure;
  return std::nullopt;
}

namespace {
struct CheckDomainsPass
    : validation::impl::CheckDomainsPassBase<CheckDomainsPass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (!function.walk([](StageOp) { return WalkResult::interrupt(); })
             .wasInterrupted())
      return;
    DomainCheck check(function);
    if (std::optional<Failure> failure = check.run();
        failure && failed(failure->report(function)))
      signalPassFailure();
  }
};
} // namespace
