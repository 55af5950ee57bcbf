//===- Prover.cpp - The search through cases ------------------------------===//

#include "Prover.h"

#include "llvm/ADT/ScopeExit.h"

#include <limits>

using namespace mlir;
using namespace selvage;

/// The linear systems that one question may solve.
static int getMaxSteps(Prover::Effort effort) {
  constexpr int kSteps[] = {24, 300, 5000};
  return kSteps[static_cast<size_t>(effort)];
}

/// The solvers, in the order they are tried, and the steps that each counts as.
constexpr std::pair<Solver, int> kMethods[] = {
    {solveByElimination, 0}, {solveByCuts, 5}, {solveWithIsl, 25}};
/// With more, isl takes long over a system that says too little anyway.
constexpr int kMaxIslProducts = 4;

Prover::Prover(const Facts &facts, ArrayRef<Condition> goal, Use use,
               Effort effort)
    : facts(facts), effort(effort) {
  addRelated(goal, use);
}

static bool isSquare(const Term &term) {
  return llvm::any_of(term.factors, [&](const Atom &factor) {
    return factor.getKind() == Atom::Kind::Dim &&
           llvm::count(term.factors, factor) > 1;
  });
}

static bool holdsSquare(const Expr &expr) {
  return llvm::any_of(expr.getTerms(), isSquare) ||
         expr.contains([](const Atom &atom) {
           return llvm::any_of(atom.getLhs().getTerms(), isSquare) ||
                  llvm::any_of(atom.getRhs().getTerms(), isSquare);
         });
}

bool Prover::hasSquares() const { return llvm::any_of(unknowns, isSquare); }

SmallVector<Atom> Prover::getLeaves() const {
  return llvm::filter_to_vector(atoms, std::mem_fn(&Atom::isLeaf));
}

void Prover::addRelated(ArrayRef<Condition> goal, Use use) {
  for (const Condition &condition : goal)
    addFact(condition.with(facts.normalize(condition.expr)));
  goalAtoms = atoms.size();
  bool takesAll = use == Use::AllFacts || atoms.empty();
  auto hasLeaf = [&](const Condition &condition, bool isKnown) {
    return condition.expr.contains([&](const Atom &atom) {
      return atom.isLeaf() && llvm::is_contained(atoms, atom) == isKnown;
    });
  };
  auto isRelated = [&](const Condition &condition) {
    return takesAll || condition.expr.getTerms().empty() ||
           hasLeaf(condition, /*isKnown=*/true);
  };
  auto isFar = [&](const Condition &condition) {
    return (use == Use::NearFacts && hasLeaf(condition, /*isKnown=*/false)) ||
           (use == Use::NoSquares && holdsSquare(condition.expr));
  };

  // Each is a clause, and most have one condition.
  SmallVector<ArrayRef<Condition>, 32> pending(facts.conditions.begin(),
                                               facts.conditions.end());
  // No other fact names a size that was solved for, and only a witness needs
  // it.
  SmallVector<Condition, 4> solved;
  for (const auto &[atom, value] : facts.solved)
    if (use == Use::AllFacts || atom.getKind() != Atom::Kind::Dim)
      solved.push_back(Condition::eq(atom, value));
  pending.append(solved.begin(), solved.end());
  pending.append(facts.clauses.begin(), facts.clauses.end());
  for (size_t known = -1; known != atoms.size();) {
    known = atoms.size();
    llvm::erase_if(pending, [&](ArrayRef<Condition> clause) {
      if (llvm::none_of(clause, isRelated) || llvm::any_of(clause, isFar))
        return false;
      if (clause.size() == 1) {
        addFact(clause.front());
        return true;
      }
      Split split;
      for (const Condition &condition : clause)
        split.push_back({toRow(condition)});
      splits.push_back(std::move(split));
      return true;
    });
  }
}

void Prover::addFact(const Condition &condition) {
  addPremise(condition);
  multiplyOut(condition);
}

void Prover::addPremise(const Condition &condition) {
  Row row = toRow(condition);
  premises.push_back(std::move(row));
}

static bool fitsRow(const Expr &expr) {
  constexpr int64_t kLowest = std::numeric_limits<int64_t>::min();
  return !expr.hasOverflowed() && expr.getConstantTerm() != kLowest &&
         llvm::none_of(expr.getTerms(), [](const Term &term) {
           return term.coefficient == kLowest;
         });
}

Row Prover::toRow(const Condition &condition) {
  if (!fitsRow(condition.expr)) {
    isRelaxed = true;
    return {};
  }
  Row row{{}, condition.expr.getConstantTerm(), condition.isEquality};
  for (const Term &term : condition.expr.getTerms())
    row.entries.push_back({getUnknown(term), term.coefficient});
  std::ranges::sort(row.entries, {}, &Entry::unknown);
  return row;
}

Prover::Split Prover::toSplit(const Cases &cases) {
  Split split(cases.size());
  for (auto [rows, conditions] : llvm::zip(split, cases)) {
    rows.reserve(conditions.size());
    for (const Condition &condition : conditions)
      rows.push_back(toRow(condition));
  }
  return split;
}

Expr Prover::toExpr(const Row &row) const {
  Expr expr = row.constant;
  for (auto [unknown, coefficient] : row.entries)
    expr = std::move(expr) + Term{coefficient, unknowns[unknown].factors};
  return expr;
}

void Prover::declare(const Atom &atom) {
  if (llvm::is_contained(atoms, atom))
    return;
  size_t earlier = atoms.size();
  atoms.push_back(atom);
  if (atom.getKind() == Atom::Kind::Mod)
    declare(Atom(Atom::Kind::FloorDiv, atom.getLhs(), atom.getRhs()));
  if (atom.isLeaf() ||
      (atom.getKind() == Atom::Kind::FloorDiv && atom.getRhs().asConstant())) {
    Interval range =
        atom.isLeaf() ? Facts().getAtomRange(atom) : facts.getAtomRange(atom);
    size_t unknown = getUnknown({1, {atom}});
    if (range.lower)
      premises.push_back({{{unknown, 1}}, -*range.lower});
    if (range.upper)
      premises.push_back({{{unknown, -1}}, *range.upper});
  }
  Definition definition = define(atom, facts);
  for (const Condition &condition : definition.always)
    addPremise(condition);
  if (Split split = toSplit(definition.cases); !split.empty())
    splits.push_back(std::move(split));

  if (atom.getKind() != Atom::Kind::FloorDiv || atom.getRhs().asConstant())
    return;
  boundQuotient(atom);
  for (const Atom &other :
       llvm::to_vector(ArrayRef(atoms).take_front(earlier))) {
    if (other.getKind() != Atom::Kind::FloorDiv ||
        other.getRhs() != atom.getRhs())
      continue;
    Split split = toSplit(compareQuotients(atom, other));
    splits.insert(splits.begin(), std::move(split));
  }
}

/// The order of the factors does not count.
static size_t hashFactors(const Term &term) {
  size_t hash = 0;
  for (const Atom &factor : term.factors)
    hash += factor.getHash();
  return hash;
}

std::optional<size_t> Prover::findUnknown(const Term &term) const {
  size_t hash = hashFactors(term);
  for (size_t position = 0; position < hashes.size(); ++position)
    if (hashes[position] == hash && unknowns[position].hasSameFactors(term))
      return position;
  return std::nullopt;
}

size_t Prover::getUnknown(const Term &term) {
  if (std::optional<size_t> known = findUnknown(term))
    return *known;
  size_t position = unknowns.size();
  unknowns.push_back({1, term.factors});
  hashes.push_back(hashFactors(term));
  if (term.factors.size() == 1)
    declare(term.factors[0]);
  if (isProduct(term)) {
    boundProduct({1, term.factors});
    expandRemainder({1, term.factors});
  }
  if (isProduct(term) || (term.factors[0].getKind() == Atom::Kind::Mod &&
                          !term.factors[0].getRhs().asConstant()))
    addCongruence(Term{1, term.factors});
  return position;
}

std::optional<int64_t> Prover::evaluate(const Expr &expr) const {
  int64_t sum = expr.getConstantTerm();
  for (const Term &term : expr.getTerms()) {
    std::optional<size_t> unknown = findUnknown(term);
    if (!unknown || !addProduct(sum, term.coefficient, (*point)[*unknown]))
      return std::nullopt;
  }
  return sum;
}

static bool holdAt(ArrayRef<Row> rows, ArrayRef<int64_t> point) {
  return llvm::all_of(rows, [&](const Row &row) {
    int64_t sum = row.constant;
    for (auto [unknown, coefficient] : row.entries)
      if (!addProduct(sum, coefficient, point[unknown]))
        return false;
    return row.isEquality ? sum == 0 : sum >= 0;
  });
}

static bool holdsAnyAt(ArrayRef<SmallVector<Row, 0>> split,
                       ArrayRef<int64_t> point) {
  return llvm::any_of(split,
                      [&](ArrayRef<Row> rows) { return holdAt(rows, point); });
}

bool Prover::enter(size_t name) {
  if (llvm::is_contained(entered, name))
    return false;
  entered.push_back(name);
  return true;
}

std::optional<Prover::Split> Prover::enterSplitAt(ArrayRef<int64_t> values) {
  point.emplace(values);
  if (std::optional<Cases> cases = enterBrokenProduct(Rules::OfGoal))
    return toSplit(*cases);
  for (auto [position, split] : llvm::enumerate(splits))
    if (!holdsAnyAt(split, values) && enter(position))
      return split;
  for (Rules rules : {Rules::OfEach, Rules::OfPairs})
    if (std::optional<Cases> cases = enterBrokenProduct(rules))
      return toSplit(*cases);
  if (effort != Effort::Low)
    for (Rules rules : {Rules::OfGoal, Rules::OfEach})
      if (std::optional<Cases> cases = enterTangent(rules))
        return toSplit(*cases);
  return std::nullopt;
}

Solution Prover::solve(Solver method) {
  auto rows =
      llvm::to_vector_of<const Row *, 64>(llvm::make_pointer_range(premises));
  rows.append(assumed);
  return method(rows, unknowns.size());
}

bool Prover::isSpent() const { return steps > getMaxSteps(effort); }

Solution Prover::search() {
  point.reset();
  if (++steps > getMaxSteps(effort))
    return {};
  Solution solution;
  for (auto [method, cost] : kMethods) {
    if (method == solveWithIsl &&
        (effort == Effort::Low ||
         llvm::count_if(unknowns, isProduct) > kMaxIslProducts))
      break;
    steps += cost;
    solution = solve(method);
    // A near miss is as good a guide as a solution.
    if (solution.kind == Solution::Kind::Found || !solution.point.empty())
      if (std::optional<Split> split = enterSplitAt(solution.point))
        return searchEach(std::move(*split));
    if (solution.kind != Solution::Kind::Unknown)
      return solution;
  }
  point.reset();
  return solution;
}

Solution Prover::searchEach(Split split) {
  llvm::scope_exit leave([&] { entered.pop_back(); });
  size_t depth = entered.size() - 1;
  // The deepest cases share a mark, which then has to stay.
  constexpr size_t kLast = std::numeric_limits<Marks>::digits - 1;
  Marks own = Marks(1) << std::min(depth, kLast), marks = 0;
  for (MutableArrayRef<Row> rows : split) {
    for (Row &row : rows) {
      row.marks = own;
      assumed.push_back(&row);
    }
    Solution solution = search();
    assumed.pop_back_n(rows.size());
    // A contradiction that did not need this case holds in the others too.
    if (solution.kind != Solution::Kind::None || (solution.marks & own) == 0)
      return solution;
    marks |= solution.marks;
  }
  return {Solution::Kind::None, {}, depth <= kLast ? marks & ~own : marks};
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
  SmallVector<int64_t> values;
  for (const Term &unknown : unknowns) {
    std::optional<int64_t> value = witness.evaluate(unknown).asConstant();
    if (!value)
      return false;
    values.push_back(*value);
  }
  return !isRelaxed && holdAt(premises, values) &&
         llvm::all_of(splits, [&](const Split &split) {
           return holdsAnyAt(split, values);
         });
}
