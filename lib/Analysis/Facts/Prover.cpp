//===- Prover.cpp - The search through cases ------------------------------===//

#include "Prover.h"

#include "llvm/Support/CheckedArithmetic.h"

#include <limits>

using namespace mlir;
using namespace selvage;

/// The linear systems that one question may solve.
constexpr int kMaxSteps = 300;

Prover::Prover(const Facts &facts, ArrayRef<Condition> goal, Use use)
    : facts(facts) {
  addRelated(goal, use);
}

void Prover::addRelated(ArrayRef<Condition> goal, Use use) {
  Case pending(facts.conditions.begin(), facts.conditions.end());
  for (const auto &[atom, value] : facts.solved)
    pending.push_back(Condition::eq(atom, value));
  auto clauses = facts.clauses;

  auto take = [&](const Condition &condition) {
    premises.push_back(condition);
    declare(condition.expr);
  };
  for (const Condition &condition : goal)
    take(condition.with(facts.normalize(condition.expr)));
  bool takesAll = use == Use::AllFacts || atoms.empty();
  auto isRelated = [&](const Condition &condition) {
    return takesAll || condition.expr.getTerms().empty() ||
           condition.expr.contains([&](const Atom &atom) {
             return atom.isLeaf() && llvm::is_contained(atoms, atom);
           });
  };
  for (size_t known = -1; known != atoms.size();) {
    known = atoms.size();
    llvm::erase_if(pending, [&](const Condition &condition) {
      if (!isRelated(condition))
        return false;
      take(condition);
      return true;
    });
    llvm::erase_if(clauses, [&](ArrayRef<Condition> clause) {
      if (llvm::none_of(clause, isRelated))
        return false;
      Cases cases;
      for (const Condition &condition : clause) {
        cases.push_back({condition});
        declare(condition.expr);
      }
      splits.push_back(std::move(cases));
      return true;
    });
  }
  collectProducts();
}

void Prover::declare(const Expr &expr) {
  for (const Term &term : expr.getTerms())
    getUnknown(term);
}

void Prover::declare(const Atom &atom) {
  if (llvm::is_contained(atoms, atom))
    return;
  atoms.push_back(atom);
  if (atom.getKind() == Atom::Kind::Mod)
    declare(Atom(Atom::Kind::FloorDiv, atom.getLhs(), atom.getRhs()));
  if (atom.getKind() == Atom::Kind::FloorDiv && !atom.getRhs().asConstant())
    for (const Atom &other : atoms)
      if (other.getKind() == Atom::Kind::FloorDiv && other != atom &&
          other.getRhs() == atom.getRhs())
        splits.insert(splits.begin(), compareQuotients(atom, other));
  Definition definition = define(atom);
  if (atom.isLeaf()) {
    Interval range = Facts().getAtomRange(atom);
    if (range.lower)
      definition.always.push_back(Condition::ge(atom, *range.lower));
    if (range.upper)
      definition.always.push_back(Condition::le(atom, *range.upper));
  }
  for (const Condition &condition : definition.always) {
    premises.push_back(condition);
    declare(condition.expr);
  }
  for (const Case &conditions : definition.cases)
    for (const Condition &condition : conditions)
      declare(condition.expr);
  if (!definition.cases.empty())
    splits.push_back(std::move(definition.cases));
}

size_t Prover::getUnknown(const Term &term) {
  for (auto [position, unknown] : llvm::enumerate(unknowns))
    if (unknown.hasSameFactors(term))
      return position;
  size_t position = unknowns.size();
  unknowns.push_back({1, term.factors});
  if (term.factors.size() == 1)
    declare(term.factors[0]);
  else
    boundProduct({1, term.factors});
  return position;
}

std::optional<int64_t> Prover::evaluate(const Expr &expr) const {
  auto find = [&](const Term &term) -> std::optional<int64_t> {
    for (auto [unknown, value] : llvm::zip(unknowns, *point))
      if (unknown.hasSameFactors(term))
        return value;
    return std::nullopt;
  };
  std::optional<int64_t> sum = expr.getConstantTerm();
  for (const Term &term : expr.getTerms()) {
    std::optional<int64_t> value = find(term);
    if (!value || !sum)
      return std::nullopt;
    sum = llvm::checkedMulAdd(term.coefficient, *value, *sum);
  }
  return sum;
}

bool Prover::holds(const Case &conditions) const {
  return llvm::all_of(conditions, [&](const Condition &condition) {
    std::optional<int64_t> value = evaluate(condition.expr);
    return value && *condition.with(*value).asConstant();
  });
}

static bool fitsRow(const Expr &expr) {
  constexpr int64_t kLowest = std::numeric_limits<int64_t>::min();
  return !expr.hasOverflowed() && expr.getConstantTerm() != kLowest &&
         llvm::none_of(expr.getTerms(), [](const Term &term) {
           return term.coefficient == kLowest;
         });
}

Solution::Kind Prover::search(Case conditions) {
  point.reset();
  if (++steps > kMaxSteps)
    return Solution::Kind::Unknown;
  for (const Condition &condition : conditions)
    declare(condition.expr);
  std::vector<Row> rows;
  for (const Condition &condition :
       llvm::concat<Condition>(premises, conditions)) {
    if (!fitsRow(condition.expr))
      continue;
    Row &row = rows.emplace_back();
    row.coefficients.resize(unknowns.size());
    row.constant = condition.expr.getConstantTerm();
    row.isEquality = condition.isEquality;
    for (const Term &term : condition.expr.getTerms())
      row.coefficients[getUnknown(term)] = term.coefficient;
  }
  Solution solution = solveByElimination(rows, unknowns.size());
  if (solution.kind == Solution::Kind::Unknown) {
    steps += kMaxSteps / 10;
    solution = solveWithIsl(rows, unknowns.size());
  }
  if (solution.kind != Solution::Kind::Found)
    return solution.kind;
  point = std::move(solution.point);

  auto *broken = llvm::find_if(splits, [&](const Cases &cases) {
    return llvm::none_of(cases, [&](const Case &one) { return holds(one); });
  });
  std::optional<Cases> cases =
      broken == splits.end() ? findBrokenProduct() : *broken;
  if (!cases)
    return Solution::Kind::Found;
  for (Case &one : *cases) {
    one.append(conditions);
    if (Solution::Kind kind = search(std::move(one));
        kind != Solution::Kind::None)
      return kind;
  }
  return Solution::Kind::None;
}

std::optional<Witness> Prover::getCandidate() const {
  if (!point)
    return std::nullopt;
  Witness witness;
  for (const Atom &atom : atoms)
    if (atom.isLeaf())
      witness.values.emplace_back(atom, evaluate(atom).value_or(0));
  return witness;
}

std::optional<Atom> Prover::findNonlinearLeaf() const {
  std::optional<Atom> found;
  for (const Term &unknown : unknowns) {
    if (unknown.factors.size() == 1)
      continue;
    // Sizes go first: with them fixed, the rest is usually linear.
    Expr(unknown).walk([&](const Atom &atom) {
      if (atom.isLeaf() && (!found || atom.getKind() > found->getKind()))
        found = atom;
    });
  }
  return found;
}

bool Prover::isSatisfiedBy(const Witness &witness) const {
  auto isTrue = [&](const Case &conditions) {
    return llvm::all_of(conditions, [&](const Condition &condition) {
      return condition.with(witness.evaluate(condition.expr)).asConstant() ==
             true;
    });
  };
  return isTrue(premises) && llvm::all_of(splits, [&](const Cases &cases) {
           return llvm::any_of(cases, isTrue);
         });
}
