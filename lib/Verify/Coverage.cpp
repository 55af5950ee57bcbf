//===- Coverage.cpp - Each stage still covers its domain ------------------===//
//
// No `loop.step` lies outside its domain, and each point of the domain is
// reached by exactly one. For the second, the domain is cut along the bounds
// and guards around the marks, until each mark reaches all of a piece or none
// of it:
//
//   domain   0 <= k < n
//   marks    |------ main: k < n - n mod 4 ------|-- tail --|
//
// At n = 10 the pieces are [0, 8) and [8, 10). A tail that began at 9 would
// drop k = 8, and one that began at 7 would run k = 7 twice.
//
//===----------------------------------------------------------------------===//

#include "Counterexample.h"
#include "ExecutionOrder.h"
#include "Proof.h"
#include "ReachedPoints.h"
#include "ThreadPair.h"

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

/// The cuts that one domain may take.
constexpr int kMaxCuts = 4096;

/// What holds at `domain`, without the ranges of the ids that it spans.
static Facts getFactsFor(DomainOp domain, Proof &proof) {
  Operation *scope = getCoveredScope(domain);
  Facts facts = proof.getFacts(scope);
  if (scope != domain)
    for (RequireOp require : domain->getBlock()->getOps<RequireOp>())
      if (require->isBeforeInBlock(domain) &&
          llvm::all_of(require.getSymbols(), [&](Value symbol) {
            return isInvariantIn(symbol, scope);
          }))
        facts.assume(require.getConditions());
  return facts;
}

/// Later passes simplify `max(n, 0)` to `n` in the loops, but not in the
/// domain. The prover would treat divisions by the two as unrelated, so this
/// simplifies the domain's conditions too.
static SmallVector<Condition> dropClamps(ArrayRef<Condition> conditions,
                                         const Facts &facts) {
  return llvm::map_to_vector(conditions, [&](const Condition &condition) {
    bool isClamped = condition.expr.contains([](const Atom &atom) {
      return atom.getKind() == Atom::Kind::Min ||
             atom.getKind() == Atom::Kind::Max;
    });
    return isClamped ? facts.simplify(condition) : condition;
  });
}

/// Drops the conditions of `reach` that `facts` decide. False if it reaches no
/// point that they allow.
static bool narrow(Reach &reach, const Facts &facts) {
  auto holds = [&](const Condition &condition) {
    return facts.provesQuickly(condition);
  };
  auto fails = [&](const Condition &condition) {
    return llvm::any_of(condition.negate(), holds);
  };
  llvm::erase_if(reach.conditions, holds);
  if (llvm::any_of(reach.conditions, fails))
    return false;
  for (SmallVector<Condition, 0> &elseGuard : reach.elseGuards)
    llvm::erase_if(elseGuard, holds);
  llvm::erase_if(reach.elseGuards, [&](ArrayRef<Condition> elseGuard) {
    return llvm::any_of(elseGuard, fails);
  });
  return llvm::none_of(reach.elseGuards, [](ArrayRef<Condition> elseGuard) {
    return elseGuard.empty();
  });
}

/// What is left of `reaches` once `condition` is known to hold, or to fail.
static SmallVector<Reach, 0> decide(SmallVector<Reach, 0> reaches,
                                    const Condition &condition, bool holds) {
  Condition outcome = Condition::ge(holds ? 0 : -1, 0);
  for (Reach &reach : reaches) {
    llvm::replace(reach.conditions, condition, outcome);
    for (SmallVector<Condition, 0> &elseGuard : reach.elseGuards)
      llvm::replace(elseGuard, condition, outcome);
  }
  return reaches;
}

/// A cut along one coordinate goes first. It parts the copies of an unrolled
/// loop, each of whose guards would else be tried with all of the others.
static std::optional<Condition> findUndecided(ArrayRef<Reach> reaches) {
  for (const Reach &reach : reaches)
    for (const Condition &condition : reach.conditions)
      if (ArrayRef<Term> terms = condition.expr.getTerms();
          terms.size() == 1 && terms[0].factors.size() == 1 &&
          terms[0].factors[0].getKind() == Atom::Kind::Variable)
        return condition;
  for (const Reach &reach : reaches) {
    if (!reach.elseGuards.empty())
      return reach.elseGuards.front().front();
    if (!reach.conditions.empty())
      return reach.conditions.front();
  }
  return std::nullopt;
}

namespace {
class Coverage {
public:
  Coverage(DomainOp domain, ArrayRef<StepOp> steps, Proof &proof)
      : domain(domain), steps(steps), proof(proof) {
    ops.push_back(domain);
    llvm::append_range(ops, steps);
  }

  /// Gives the points that each `loop.step` reaches, if the domain is covered
  /// exactly once.
  std::optional<SmallVector<Reach, 0>> prove() {
    SmallVector<Reach, 0> reaches;
    for (StepOp step : steps) {
      if (!proveInside(step))
        return std::nullopt;
      std::optional<Reach> reach = Reach::of(step, proof.getFacts(step));
      if (!reach && !proof.retry([&] {
            return (reach = Reach::of(step, proof.getFacts(step))).has_value();
          })) {
        refuteRepeat(step);
        return std::nullopt;
      }
      reaches.push_back(std::move(*reach));
    }
    Facts facts = getFactsFor(domain, proof);
    SmallVector<Condition> inside = domain.getConditionsAt(getAnyPoint(domain));
    facts.assume(inside);
    facts.assume(dropClamps(inside, facts));
    for (Reach &reach : reaches)
      reach.conditions =
          llvm::to_vector<0>(dropClamps(reach.conditions, facts));
    if (!proveOnce(facts, reaches))
      return std::nullopt;
    // With their clamps dropped, the conditions are valid only inside the
    // domain.
    for (Reach &reach : reaches)
      reach.conditions.append(inside);
    return reaches;
  }

  /// Proves that no iteration of `body` runs before the `init` of its output.
  void proveOrder(const Reach &init, const Reach &body) {
    auto toInit = [&](const Expr &expr) {
      return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
        if (atom.getKind() != Atom::Kind::Variable ||
            std::cmp_less(atom.getPosition(), domain.getShared()))
          return std::nullopt;
        return Expr::variable(atom.getPosition() +
                              static_cast<int64_t>(domain.getRank()));
      });
    };
    auto cases = getOrderingCases(body.step, init.step, [&](ForOp loop) {
      Expr index = Expr::of(Value(loop.getIndex()));
      return toInit(init.atPoint(index)) - body.atPoint(index);
    });
    if (cases.empty())
      return;
    Facts facts = getFactsFor(domain, proof);
    assumeReached(facts, body, std::identity());
    assumeReached(facts, init, toInit);
    for (ArrayRef<Condition> order : cases) {
      if (proof.hasFailed() || neverHolds(facts, order))
        continue;
      auto example = proof.findExample(facts, order, {init.step, body.step});
      if (!example)
        return reportUnproved();
      InFlightDiagnostic error = proof.refute(body.step);
      error << "iteration before its init: stage '" << domain.getStageName()
            << "' runs " << describePoint(*example, getAnyPoint(domain))
            << " too early";
      error.attachNote(init.step->getLoc()) << "this init comes after it";
      example->noteSizes(error, body.step);
    }
  }

private:
  using Rename = function_ref<Expr(const Expr &)>;

  static void assumeReached(Facts &facts, const Reach &reach, Rename rename) {
    auto renamed = [&](ArrayRef<Condition> conditions) {
      return llvm::map_to_vector(conditions, [&](const Condition &condition) {
        return condition.with(rename(condition.expr));
      });
    };
    facts.assume(renamed(reach.conditions));
    for (ArrayRef<Condition> elseGuard : reach.elseGuards)
      facts.assumeNotAll(renamed(elseGuard));
  }

  void reportUnproved() {
    proof.reportUnproved(
        domain, "stage '" + domain.getStageName() + "' covers its domain",
        explainUnproved(ops));
  }

  std::string describePoint(const Counterexample &example,
                            ArrayRef<Expr> point) {
    SmallVector<std::string> parts;
    for (auto [axis, coordinate] : llvm::enumerate(point))
      parts.push_back(domain.getAxisName(axis).str() + " = " +
                      example.format(coordinate));
    return "(" + llvm::join(parts, ", ") + ")";
  }

  bool proveInside(StepOp step) {
    Facts facts = proof.getFacts(step);
    SmallVector<Condition> inside = domain.getConditionsAt(step.getPoint());
    auto isInside = [&] { return holds(facts, dropClamps(inside, facts)); };
    if (isInside() || proof.retry(isInside))
      return true;
    facts.assumeNotAll(inside);
    auto example = proof.findExample(facts, {}, {domain, step});
    if (!example) {
      reportUnproved();
      return false;
    }
    InFlightDiagnostic error = proof.refute(step);
    error << "extra iteration: stage '" << domain.getStageName() << "' runs "
          << describePoint(*example, step.getPoint())
          << ", which is outside its domain";
    example->noteExecution(error, step);
    return false;
  }

  InFlightDiagnostic refuteDoubled(const Counterexample &example, StepOp step,
                                   ArrayRef<Expr> point) {
    InFlightDiagnostic error = proof.refute(step);
    error << "doubled iteration: stage '" << domain.getStageName() << "' runs "
          << describePoint(example, point) << " twice";
    example.noteSizes(error, step);
    return error;
  }

  /// Looks for two executions of `step` with one point.
  void refuteRepeat(StepOp step) {
    Operation *scope = getCoveredScope(domain);
    if (scope == domain)
      scope = domain->getBlock()->findAncestorOpInBlock(*step);
    InstancePair pair(step, step, scope);
    pair.facts.assume(getAgreement(pair, step.getPoint()));
    auto indices = llvm::map_to_vector(
        getStepIndices(step), [](Value index) { return Expr::of(index); });
    pair.facts.assumeNotAll(getAgreement(pair, indices));
    auto example = proof.findExample(pair.facts, {}, {domain, step});
    if (!example)
      return reportUnproved();
    InFlightDiagnostic error = refuteDoubled(*example, step, step.getPoint());
    error.attachNote() << "at " << example->describe(step) << ", and at "
                       << example->describe(step, [&](const Expr &expr) {
                            return pair.inSecond(expr);
                          });
  }

  /// Every point that `facts` allow is reached by all of `reaches`.
  void refuteCount(const Facts &facts, ArrayRef<Reach> reaches) {
    auto example = proof.findExample(facts, {}, ops);
    if (!example)
      return reportUnproved();
    SmallVector<Expr> point = getAnyPoint(domain);
    if (!reaches.empty()) {
      InFlightDiagnostic error =
          refuteDoubled(*example, reaches[1].step, point);
      error.attachNote(reaches[0].step->getLoc()) << "it also runs here";
      return;
    }
    InFlightDiagnostic error = proof.refute(domain);
    error << "dropped iteration: stage '" << domain.getStageName()
          << "' never runs " << describePoint(*example, point);
    example->noteSizes(error, domain);
  }

  bool proveOnce(const Facts &facts, SmallVector<Reach, 0> reaches) {
    SmallVector<Reach, 0> left;
    for (Reach &reach : reaches)
      if (narrow(reach, facts))
        left.push_back(std::move(reach));
    std::optional<Condition> cut = findUndecided(left);
    if (!cut) {
      if (left.size() == 1 || facts.excludes({}) ||
          proof.retry([&] { return facts.excludes({}); }))
        return true;
      refuteCount(facts, left);
      return false;
    }
    if (++cuts > kMaxCuts) {
      reportUnproved();
      return false;
    }
    auto proveSide = [&](const Condition &side) {
      if (facts.excludes(side))
        return true;
      Facts piece = facts;
      piece.assume(side);
      return proveOnce(piece, decide(left, *cut, side == *cut));
    };
    return llvm::all_of(cut->negate(), proveSide) && proveSide(*cut);
  }

  DomainOp domain;
  ArrayRef<StepOp> steps;
  Proof &proof;
  SmallVector<Operation *> ops;
  int cuts = 0;
};
} // namespace

void safety::proveCoverage(Operation *function, Proof &proof) {
  llvm::MapVector<Value, SmallVector<StepOp>> stepsOf;
  function->walk([&](Operation *op) {
    if (auto domain = dyn_cast<DomainOp>(op))
      stepsOf.try_emplace(domain.getResult());
    else if (auto step = dyn_cast<StepOp>(op))
      stepsOf[step.getDomain()].push_back(step);
  });

  DenseMap<Value, SmallVector<Reach, 0>> reachesOf;
  for (auto &[value, steps] : stepsOf) {
    if (proof.isHopeless())
      return;
    auto domain = value.getDefiningOp<DomainOp>();
    Coverage coverage(domain, steps, proof);
    std::optional<SmallVector<Reach, 0>> reaches = coverage.prove();
    if (!reaches)
      continue;
    for (const Reach &init : reachesOf.lookup(domain.getInit()))
      for (const Reach &body : *reaches)
        coverage.proveOrder(init, body);
    reachesOf[value] = std::move(*reaches);
  }
}
