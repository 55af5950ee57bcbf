//===- Comparison.cpp - Whether two programs give one value ---------------===//
//
// Both values are followed back until they are the same op of equal operands,
// or the same element of an argument:
//
//   source   C[i] = -B[i + 1]       -( B[i + 1] )      -( exp( A[i + 1] ) )
//   target   C[i] = -T[ii + 1]      -( T[ii + 1] )     -( exp( A[io * 8 + ii +
//   1] ) )
//
// which leaves `i + 1 == io * 8 + ii + 1` for the prover. Once a store is
// proved to write what its partner does in every run, later comparisons stop
// there. A store that reads its own earlier runs, as a scan does, may assume
// that of them: this is induction over time.
//
//===----------------------------------------------------------------------===//

#include "Comparison.h"

#include "mlir/IR/Matchers.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;
using Kind = Node::Kind;

/// Comparisons of two values, for each op of the two programs and in all.
constexpr int64_t kStepsForOp = 40, kLeastSteps = 4000;
/// Keeps the recursion within a thread's stack.
constexpr int kMaxDepth = 1500;

static int64_t countOps(Program &program) {
  DenseSet<Operation *> roots;
  int64_t count = 0;
  for (const Site &site : program.getSites())
    if (site.op && roots.insert(loop::getRoot(site.op)).second)
      count += loop::countOps(loop::getRoot(site.op));
  return count;
}

Comparison::Comparison(Program &theirs, Program &own, Method method)
    : source(theirs), target(own), symbols(own.symbols),
      partners(theirs, own, method == Method::SameOrder),
      stepsLeft(kLeastSteps +
                kStepsForOp * (countOps(theirs) + countOps(own))) {
  target.undoPromotions(/*withInits=*/method == Method::SameOrder);
  if (method == Method::SameOrder)
    findTangled();
}

bool Comparison::fail(Context &context, const Guard &guard, Property property,
                      const Site &site, const Sentence &what) {
  Facts facts = guard.within(context.facts);
  if (facts.excludes({}))
    return true;
  failure = {property,
             &site,
             what,
             output,
             std::move(facts),
             context.isExact && !output.empty(),
             context.absent};
  return false;
}

bool Comparison::giveUp(Context &context, Property property, const Site &site,
                        const Sentence &what) {
  llvm::SaveAndRestore inexact(context.isExact, false);
  return fail(context, {}, property, site, what);
}

/// What was proved while a lemma was assumed falls with it.
bool Comparison::prove(const void *subject, int kind,
                       function_ref<bool()> attempt) {
  auto [entry, isNew] = lemmas.try_emplace({subject, kind}, Lemma::Underway);
  if (!isNew) {
    if (entry->second == Lemma::Underway)
      entry->second = Lemma::Assumed;
    return entry->second <= Lemma::Holds;
  }
  size_t count = lemmas.size();
  llvm::SaveAndRestore afresh(underway, {});
  bool holds = attempt();
  bool wasAssumed = lemmas[{subject, kind}] == Lemma::Assumed;
  while (!holds && wasAssumed && lemmas.size() > count)
    lemmas.pop_back();
  lemmas[{subject, kind}] = holds        ? Lemma::Holds
                            : wasAssumed ? Lemma::FailsAgain
                                         : Lemma::Fails;
  return holds;
}

Iteration Comparison::toSource(const Partner &partner, const Iteration &at) {
  return partner.at.map([&](const Expr &it) { return apply(target, at, it); });
}

bool Comparison::isFaithful(const Site &store, bool asTerm) {
  const Partner *partner = partners.find(store);
  return partner && prove(&store, asTerm, [&] {
           const Site &from = *partner->store;
           Guard runs = from.scope->guard.map([&](const Expr &expr) {
             return apply(source, partner->at, expr);
           });
           Context own(target.program.getFacts(*store.scope));
           linkData(store.scope->guard.map([&](const Expr &expr) {
             return apply(target, {}, expr);
           }),
                    own);
           linkData(runs, own);
           Context both(own, runs);
           Sentence where;
           (where << "in ").stage(store) << " at ";
           where.point(store.scope->axes, getValues(store.scope->axes, {}));
           llvm::SaveAndRestore restore(output, where);
           return asTerm ? compareTerm(from, partner->at, store, {}, both)
                         : same(Node::of(source, from.value, partner->at),
                                Node::of(target, store.value, {}), both);
         });
}

void Comparison::compareStores() {
  for (const Site &site : target.program.getSites())
    if (site.isWrite && !site.scope->isInit)
      if (const Partner *partner = partners.find(site);
          partner && site.reduction == partner->store->reduction &&
          getAxes(site, true).empty() == getAxes(*partner->store, true).empty())
        isFaithful(site, /*asTerm=*/!site.reduction.empty());
}

bool Comparison::compareOutput(Value theirs, Value own) {
  Exprs element = target.program.makeElement(own);
  const Site &read = target.program.addFinalRead(own, element),
             &from = source.program.addFinalRead(theirs, element);
  Context call(target.program.getFacts()), context(call, read.scope->guard);
  // This stands if the sizes differ, or the steps run out.
  Sentence what;
  (what << "an element of ").name(read.buffer) << " differs";
  failure = {Property::Complete, &read, what, {}, Facts(), false, {}};
  output = {};
  if (read.buffer == own || read.indices == element)
    ((output << "for element ").element(element) << " of ").name(read.buffer);
  else
    (output << "for element ").element(element) << " of a result";
  auto getSizes = [&](Value memref) {
    return map(loop::getSizes(memref),
               [&](const Expr &size) { return symbols.read(size); });
  };
  Guard isAsLarge;
  isAsLarge.addEqual(getSizes(theirs), getSizes(own));
  return proves(isAsLarge, call) &&
         same(Node::ofLoad(source, from, {}), Node::ofLoad(target, read, {}),
              context);
}

void Comparison::assumeSame(const Node &theirs, const Node &own,
                            Context &context) {
  context.equal[{theirs.value, own.value}].emplace_back(theirs.at, own.at);
}

static bool isPlain(const Node &node) {
  return node.value && node.kind != Kind::Reduced && node.skipped.empty();
}

static bool isKnownSame(const Node &theirs, const Node &own,
                        const Context &context) {
  if (!isPlain(theirs) || !isPlain(own))
    return false;
  for (const Context *outer = &context; outer; outer = outer->parent)
    if (auto found = outer->equal.find({theirs.value, own.value});
        found != outer->equal.end())
      for (const auto &[left, right] : found->second)
        if ((left == theirs.at || *left == *theirs.at) &&
            (right == own.at || *right == *own.at))
          return true;
  return false;
}

bool Comparison::same(const Node &theirs, const Node &own, Context &context) {
  if (isKnownSame(theirs, own, context))
    return true;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (--stepsLeft < 0 || depth > kMaxDepth) {
    stepsLeft = 0;
    return false;
  }
  std::pair stores(theirs.site, own.site);
  bool areStored = theirs.kind == Kind::Stored && own.kind == Kind::Stored;
  if (areStored && !underway.insert(stores).second)
    return giveUp(context, Property::Fresh, *own.site,
                  Sentence().stage(*own.site) << " runs in another order");
  bool holds = compare(theirs, own, context);
  if (areStored)
    underway.erase(stores);
  if (!holds)
    return false;
  if (isPlain(theirs) && isPlain(own))
    assumeSame(theirs, own, context);
  return true;
}

bool Comparison::compare(const Node &theirs, const Node &own,
                         Context &context) {
  auto inSource = [&](const Node &next, Context &inner) {
    return same(next, own, inner);
  };
  auto inTarget = [&](const Node &next, Context &inner) {
    return same(theirs, next, inner);
  };
  if (theirs.kind == Kind::Reduced)
    return compareReduced(theirs, own, context);
  if (isOpaque(theirs))
    return canUnfold(own) && !isOpaque(own)
               ? unfold(own, context, inTarget)
               : compareHistories(theirs, own, context);
  if (theirs.kind == Kind::Loaded) {
    // Where an update is skipped, both hand on their old values, which need not
    // have the same history.
    if (isa_and_present<loop::IfOp>(own.getOp()) &&
        llvm::any_of(source.program.getStores(theirs.site->buffer),
                     [&](const Site *it) { return it->old == theirs.site; }))
      return unfold(own, context, inTarget);
    // A reduction that is read as it goes has no order to spare.
    StringRef reduction = findReduction(theirs);
    for (const Site *store : source.program.getStores(theirs.site->buffer))
      if (store->reduction == reduction && !reduction.empty() &&
          llvm::any_of(getAxes(*store, true), [&](Value axis) {
            return llvm::any_of(
                ArrayRef(store->scope->loops)
                    .take_front(countCommonLoops(*store, *theirs.site)),
                [&](const Loop &loop) {
                  return resolveAxes(Expr::of(axis)).uses(loop.index);
                });
          }))
        reduction = "";
    return unfoldLoad(theirs, reduction, context, inSource);
  }
  // What the source never wrote may be anything.
  if (theirs.kind == Kind::Initial &&
      theirs.site->buffer.getDefiningOp<loop::AllocOp>())
    return true;
  if (theirs.kind == Kind::Stored) {
    bool isBehind = !findReduction(own).empty() || isOpaque(own);
    if (!canUnfold(own) || (isBehind && !theirs.site->old))
      return own.kind == Kind::Initial && partners.isKept(*theirs.site) &&
                     own.site->buffer.getDefiningOp<loop::AllocOp>()
                 ? compareInitial(theirs, own, context)
                 : unfold(theirs, context, inSource);
    if (own.kind == Kind::Stored)
      return compareStored(theirs, own, context);
    return unfold(own, context, inTarget);
  }
  if (canUnfold(theirs))
    return unfold(theirs, context, inSource);
  if (canUnfold(own))
    return unfold(own, context, inTarget);
  if (theirs.kind == Kind::Initial || own.kind == Kind::Initial)
    return compareInitial(theirs, own, context);
  return compareOps(theirs, own, context);
}

bool Comparison::compareStored(const Node &theirs, const Node &own,
                               Context &context) {
  const Partner *partner = partners.find(*own.site);
  if (partner && partner->store == theirs.site) {
    Iteration claimed = toSource(*partner, *own.at);
    Guard isSameRun;
    for (const auto &[index, value] : claimed.values)
      isSameRun.add(Condition::eq(value, (*theirs.at)[index]));
    bool holds = isFaithful(*own.site, /*asTerm=*/false);
    if (holds && proves(isSameRun, context))
      return true;
    // Going further back would never end.
    Lemma lemma = lemmas.lookup({own.site, false});
    if (lemma == Lemma::FailsAgain)
      return false;
    if (lemma == Lemma::Assumed || own.site->old) {
      Sentence what;
      (what << "a value that ").stage(*own.site) << " stored at ";
      what.point(theirs.site->scope->axes,
                 getValues(theirs.site->scope->axes, claimed))
          << " is read in place of that at ";
      what.point(theirs.site->scope->axes,
                 getValues(theirs.site->scope->axes, *theirs.at));
      return holds && llvm::all_of(isSameRun.negate(), [&](const Guard &it) {
               return fail(context, it, Property::Fresh, *own.site, what);
             });
    }
  }
  if (partner && partner->store->order < theirs.site->order)
    return unfold(theirs, context, [&](const Node &next, Context &inner) {
      return same(next, own, inner);
    });
  return unfold(own, context, [&](const Node &next, Context &inner) {
    return same(theirs, next, inner);
  });
}

static Exprs getElement(const Node &node, Rewrite rewrite) {
  return map(node.site->indices, rewrite);
}

bool Comparison::compareInitial(const Node &theirs, const Node &own,
                                Context &context) {
  auto inTheirs = [&](const Expr &it) { return apply(theirs, it); };
  auto inOwn = [&](const Expr &it) { return apply(own, it); };
  Sentence what;
  if (own.kind != Kind::Initial) {
    what << "a computed value takes the place of element ";
    (what.element(getElement(theirs, inTheirs)) << " of ")
        .name(theirs.site->buffer);
    return fail(context, {}, Property::Fresh, *theirs.site, what);
  }
  const Site &load = *own.site;
  Exprs element = getElement(own, inOwn);
  if (theirs.kind == Kind::Initial && theirs.site->buffer == load.buffer &&
      theirs.site->width == load.width) {
    Guard isSame;
    isSame.addEqual(getElement(theirs, inTheirs), element);
    if (proves(isSame, context))
      return true;
    ((what.stage(load) << " reads element ").element(element) << " of ")
            .name(load.buffer)
        << ", where its source reads ";
    what.element(getElement(theirs, inTheirs));
    return fail(context, isSame.negate().front(), Property::Fresh, load, what);
  }
  if (!load.op && theirs.site) {
    (what.stage(*theirs.site) << " never writes element ").element(element);
    (what << " of ").name(load.buffer);
    return fail(context, {}, Property::Complete, *theirs.site, what);
  }
  ((what.stage(load) << " reads element ").element(element) << " of ")
          .name(load.buffer)
      << (load.buffer.getDefiningOp()
              ? " before anything is written there"
              : ", where its source takes another value");
  return fail(context, {}, load.op ? Property::Fresh : Property::Complete, load,
              what);
}

/// For an op of another dialect. What its regions take is the same if what they
/// give is, since both then run the same iterations.
bool Comparison::compareRegions(Operation *lhs, Operation *rhs,
                                const Node &theirs, const Node &own,
                                Context &context) {
  auto sameOperands = [&](Operation *left, Operation *right, Context &inner) {
    return isSameOperation(left, right) &&
           llvm::equal(left->getOperands(), right->getOperands(),
                       [&](Value one, Value other) {
                         return same(theirs.with(one), own.with(other), inner);
                       });
  };
  if (!sameOperands(lhs, rhs, context))
    return false;
  Context inner(context, {});
  inner.isExact = false;
  for (auto [left, right] : llvm::zip(lhs->getRegions(), rhs->getRegions()))
    for (auto [one, other] :
         llvm::zip(left.getArguments(), right.getArguments()))
      assumeSame(theirs.with(one), own.with(other), inner);
  return llvm::equal(
      lhs->getRegions(), rhs->getRegions(), [&](Region &left, Region &right) {
        return llvm::equal(left, right, [&](Block &one, Block &other) {
          return sameOperands(&one.back(), &other.back(), inner);
        });
      });
}

/// The place of `value` among its op's results, or its region's arguments.
static std::pair<int, unsigned> getPlace(Value value) {
  if (auto result = dyn_cast<OpResult>(value))
    return {-1, result.getResultNumber()};
  return {value.getParentRegion()->getRegionNumber(),
          cast<BlockArgument>(value).getArgNumber()};
}

bool Comparison::compareOps(const Node &theirs, const Node &own,
                            Context &context) {
  if (symbols.get(theirs.value) == symbols.get(own.value))
    return true;
  Attribute left, right;
  if (matchPattern(theirs.value, m_Constant(&left)) &&
      matchPattern(own.value, m_Constant(&right)) && left == right)
    return true;

  auto getOwner = [](Value value) {
    Operation *op = value.getDefiningOp();
    return op ? op : value.getParentBlock()->getParentOp();
  };
  Operation *lhs = getOwner(theirs.value), *rhs = getOwner(own.value);
  auto failAt = [&](const Guard &where, const Twine &text) {
    const Site &site = blame(own.value);
    Sentence what;
    return fail(context, where, Property::Complete, site,
                what.stage(site) << text);
  };
  auto isExpr = [&](Value value) {
    return value.getType().isIndex() &&
           (Expr::of(value) != Atom(Atom::Kind::Value, value) ||
            isa<loop::ForOp, loop::KernelOp, loop::StageOp, func::FuncOp>(
                getOwner(value)));
  };
  if ((isExpr(theirs.value) || isExpr(own.value)) &&
      theirs.value.getType() == own.value.getType()) {
    Guard isSame;
    isSame.addEqual(apply(theirs, symbols.read(Expr::of(theirs.value))),
                    apply(own, symbols.read(Expr::of(own.value))));
    return proves(isSame, context) ||
           failAt(isSame.negate().front(),
                  " computes with another index than its source");
  }
  if (!isSameOperation(lhs, rhs) || isa<func::FuncOp>(lhs) ||
      getPlace(theirs.value) != getPlace(own.value) ||
      (lhs->getNumRegions() == 0 && !isMemoryEffectFree(lhs)))
    return failAt({}, " uses another '" + rhs->getName().getStringRef() +
                          "' than its source, which has '" +
                          lhs->getName().getStringRef() + "' there");
  if (lhs->getNumRegions() > 0)
    return compareRegions(lhs, rhs, theirs, own, context);

  auto sameOperands = [&](auto operands) {
    return llvm::equal(
        lhs->getOperands(), operands, [&](Value one, Value other) {
          return same(theirs.with(one), own.with(other), context);
        });
  };
  llvm::SaveAndRestore fewer(swaps, swaps - 1);
  if (swaps < 0 || !rhs->hasTrait<OpTrait::IsCommutative>() ||
      rhs->getNumOperands() != 2)
    return sameOperands(rhs->getOperands());
  // An accumulator on both sides tells the order.
  for (unsigned one : {0, 1})
    for (unsigned other : {0, 1})
      if (isKnownSame(theirs.with(lhs->getOperand(one)),
                      own.with(rhs->getOperand(other)), context))
        return same(theirs.with(lhs->getOperand(1 - one)),
                    own.with(rhs->getOperand(1 - other)), context);
  if (sameOperands(rhs->getOperands()))
    return true;
  std::optional<Failure> first = std::move(failure);
  bool holds = sameOperands(llvm::reverse(rhs->getOperands()));
  // The one that got further is the likelier cause.
  if (first && (!failure || first->property >= failure->property))
    failure = std::move(first);
  return holds;
}

/// A store of the stage that uses `value`, for a message.
const Site &Comparison::blame(Value value) {
  std::deque<Site> &sites = target.program.getSites();
  for (Operation *user : value.getUsers())
    for (const Site &site : sites)
      if (site.isWrite && site.scope->stage &&
          site.scope->stage->isAncestor(user))
        return site;
  return sites.back();
}
