//===- Guess.cpp - A likely solution of a guard ---------------------------===//
//
// "Some iteration writes element p" has a quantifier, which the prover lacks.
// So the iteration is guessed, by Fourier-Motzkin elimination, and then proved.
// For `p == 32 * io + ii` with ii in [0, 32):
//
//   without ii    p - 31 <= 32 * io <= p     so  io = p floordiv 32
//   with that io  ii == p - 32 * io
//
// A division is two more unknowns: a q and an r with `f == n * q + r` and
// `0 <= r < n`. Nothing here is trusted, and a wrong guess only
// leaves a claim unproved.
//
//===----------------------------------------------------------------------===//

#include "Guess.h"

#include "selvage/Analysis/Index/Thorough.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

/// Quotients are numbered from here down, apart from all other variables.
constexpr int64_t kFirstQuotient = -1;
/// Elimination squares the number of rows. Those past this are dropped.
constexpr size_t kMaxRows = 96;
/// Each guess holds the earlier ones, so bad ones grow exponentially.
constexpr int64_t kMaxDivisions = 128;

static const Atom &getAtom(const Expr &unknown) {
  return unknown.getTerms().front().factors.front();
}

std::optional<Expr> validation::solveFor(const Expr &unknown,
                                         const Condition &condition) {
  if (!condition.isEquality)
    return std::nullopt;
  for (const Term &term : condition.expr.getTerms()) {
    if (term.factors.size() != 1 || !(term.factors[0] == getAtom(unknown)) ||
        std::abs(term.coefficient) != 1)
      continue;
    Expr value = (Expr(term) - condition.expr) * term.coefficient;
    if (!value.uses(getAtom(unknown)))
      return value;
  }
  return std::nullopt;
}

namespace {
/// Among several solutions. The last of `k + 2 * n == p`, with k outermost, may
/// need a parity that the guess cannot express. Then n is better chosen first.
/// The first suits a loop whose guard lets only that iteration through.
enum class Preference : uint8_t { Last, WidestStride, First };

/// `scale * unknown >= limit`, or `<=`.
struct Bound {
  Expr scale, limit;
};
struct Bounds {
  SmallVector<Bound, 0> lower, upper;
  Conditions others;
};
/// The last two start as unknowns.
struct Division {
  Expr dividend, divisor, quotient, remainder;
};

class Guesser {
public:
  Guesser(ArrayRef<Expr> unknowns, const Guard &guard, const Facts &facts,
          Preference preference);
  Substitution run();

private:
  bool isOpen(const Expr &expr) const;
  bool isClamped(const Expr &unknown) const;
  bool isDivided(const Expr &unknown) const;
  Expr nameQuotients(const Expr &expr);
  Conditions getLinearRows(const Expr &unknown, bool withProducts) const;
  Bounds getBounds(const Expr &unknown, ArrayRef<Condition> rows) const;
  Bounds project(const Expr &unknown, bool withProducts) const;
  std::optional<Expr> findOnlyValue(const Bounds &bounds) const;
  Expr findLastValue(const Bounds &bounds) const;
  bool solveDivision();
  bool solveEquality();
  bool solveNarrow(bool withProducts);
  bool solveLowDigit();
  Expr findWidest() const;
  void set(Expr unknown, const Expr &value);

  const Facts &facts;
  Exprs open, values;
  Conditions rows;
  /// The constant bounds of the unknowns.
  Facts box;
  SmallVector<Division, 0> divisions;
  Preference preference;
};
} // namespace

/// `(t * n) mod 4` is `((t mod 4) * n) mod 4`. Where `guard` gives that digit
/// of t, a peel offset is then known before the other digits, which depend on
/// it.
static Expr useLowDigits(const Expr &expr, const Guard &guard) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (atom.getKind() != Atom::Kind::Mod || !atom.getRhs().asConstant())
      return std::nullopt;
    auto lower = [&](const Atom &factor) -> Expr {
      Atom digit(Atom::Kind::Mod, factor, atom.getRhs());
      bool isGiven = llvm::any_of(guard.all, [&](const Condition &condition) {
        return condition.isEquality && condition.expr.uses(digit);
      });
      return isGiven ? digit : factor;
    };
    Expr dividend = atom.getLhs().getConstantTerm();
    for (const Term &term : atom.getLhs().getTerms())
      dividend =
          dividend +
          (term.factors.size() > 1 ? Expr(term).mapFactors(lower) : term);
    return Atom(Atom::Kind::Mod, dividend, atom.getRhs());
  });
}

Guesser::Guesser(ArrayRef<Expr> unknowns, const Guard &guard,
                 const Facts &facts, Preference preference)
    : facts(facts), open(unknowns), values(unknowns), preference(preference) {
  for (const Condition &condition : guard.all)
    if (condition.expr.getTerms().size() == 1 && isOpen(condition.expr))
      box.assume(condition);
  for (const Condition &condition : guard.all)
    if (isOpen(condition.expr))
      rows.push_back(
          condition.with(nameQuotients(useLowDigits(condition.expr, guard))));
  // Elimination would not see that `f < m * n` is `f floordiv n < m`.
  for (const Division &division : divisions)
    for (const Condition &row : Conditions(rows))
      if (Expr limit = row.expr + division.dividend + 1;
          !row.isEquality && !isOpen(limit))
        if (auto [times, rest] = limit.splitMultiples(division.divisor);
            rest == 0)
          rows.push_back(Condition::lt(division.quotient, times));
}

bool Guesser::isOpen(const Expr &expr) const {
  return llvm::any_of(open,
                      [&](const Expr &it) { return expr.uses(getAtom(it)); });
}

bool Guesser::isClamped(const Expr &unknown) const {
  return llvm::any_of(rows, [&](const Condition &row) {
    return row.expr.contains([&](const Atom &atom) {
      return atom.getKind() >= Atom::Kind::Min &&
             Expr(atom).uses(getAtom(unknown));
    });
  });
}

bool Guesser::isDivided(const Expr &unknown) const {
  return llvm::any_of(divisions, [&](const Division &division) {
    return division.dividend.uses(getAtom(unknown));
  });
}

Expr Guesser::nameQuotients(const Expr &expr) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    bool isMod = atom.getKind() == Atom::Kind::Mod;
    if ((!isMod && atom.getKind() != Atom::Kind::FloorDiv) ||
        !isOpen(atom.getLhs()) || isOpen(atom.getRhs()))
      return std::nullopt;
    Division *known = llvm::find_if(divisions, [&](const Division &it) {
      return it.dividend == atom.getLhs() && it.divisor == atom.getRhs();
    });
    if (known == divisions.end()) {
      int64_t number = kFirstQuotient - 2 * std::ssize(divisions);
      Expr quotient = Expr::variable(number), rest = Expr::variable(number - 1);
      known =
          &divisions.emplace_back(atom.getLhs(), atom.getRhs(), quotient, rest);
      open.append({quotient, rest});
      rows.append(
          {Condition::eq(atom.getLhs(), quotient * atom.getRhs() + rest),
           Condition::ge(rest, 0), Condition::lt(rest, atom.getRhs())});
      box.assumeInRange(rest, atom.getRhs());
      // Elimination would not round this down.
      Interval range = box.getRange(floorDiv(atom.getLhs(), atom.getRhs()));
      Conditions bounds;
      if (range.lower)
        bounds.push_back(Condition::ge(quotient, *range.lower));
      if (range.upper)
        bounds.push_back(Condition::le(quotient, *range.upper));
      rows.append(bounds);
      box.assume(bounds);
    }
    return isMod ? known->remainder : known->quotient;
  });
}

/// The rows that bear on `unknown`, each minimum or maximum in them replaced by
/// its open side.
Conditions Guesser::getLinearRows(const Expr &unknown,
                                  bool withProducts) const {
  Conditions left = rows, taken;
  llvm::erase_if(left, [&](const Condition &row) {
    return llvm::any_of(row.expr.getTerms(), [&](const Term &term) {
      // `max(a, b) >= 0` says nothing of either.
      bool isChoice =
          !row.isEquality &&
          term.factors[0].getKind() ==
              (term.coefficient > 0 ? Atom::Kind::Max : Atom::Kind::Min);
      return (term.factors.size() > 1 ? !withProducts : isChoice) &&
             isOpen(term);
    });
  });
  Exprs linked{unknown};
  for (size_t next = 0; next < linked.size(); ++next) {
    Atom atom = getAtom(linked[next]);
    llvm::erase_if(left, [&](const Condition &row) {
      if (!row.expr.uses(atom))
        return false;
      for (const Expr &other : open)
        if (row.expr.uses(getAtom(other)) && !llvm::is_contained(linked, other))
          linked.push_back(other);
      taken.push_back(row);
      return true;
    });
  }
  for (Condition &row : taken)
    row.expr = row.expr.replace([&](const Atom &atom) -> std::optional<Expr> {
      if (atom.getKind() < Atom::Kind::Min || !isOpen(atom))
        return std::nullopt;
      return isOpen(atom.getLhs()) ? atom.getLhs() : atom.getRhs();
    });
  return taken;
}

Bounds Guesser::getBounds(const Expr &unknown, ArrayRef<Condition> all) const {
  Bounds bounds;
  for (const Condition &row : all) {
    if (!row.expr.uses(getAtom(unknown))) {
      bounds.others.push_back(row);
      continue;
    }
    auto [scale, rest] = row.expr.splitMultiples(unknown);
    if (isOpen(scale) || rest.uses(getAtom(unknown)))
      continue;
    bool rises = facts.provesQuickly(Condition::ge(scale, 0));
    if (!rises && !facts.provesQuickly(Condition::le(scale, 0)))
      continue;
    Bound bound = rises ? Bound{scale, -rest} : Bound{-scale, rest};
    if (rises || row.isEquality)
      bounds.lower.push_back(bound);
    if (!rises || row.isEquality)
      bounds.upper.push_back(bound);
  }
  return bounds;
}

/// Adds `row`, unless one that differs only by its constant says as much.
static void addTightest(Conditions &rows, const Condition &row) {
  if (row.expr.hasOverflowed())
    return;
  Expr form = row.expr - row.expr.getConstantTerm();
  for (Condition &other : rows) {
    if (other.isEquality ||
        other.expr.getTerms().size() != form.getTerms().size() ||
        other.expr != form + other.expr.getConstantTerm())
      continue;
    if (row.expr.getConstantTerm() < other.expr.getConstantTerm())
      other = row;
    return;
  }
  if (rows.size() < kMaxRows)
    rows.push_back(row);
}

/// The bounds on `unknown` that hold whatever the other unknowns are.
Bounds Guesser::project(const Expr &unknown, bool withProducts) const {
  Conditions left = getLinearRows(unknown, withProducts);
  Exprs others = open;
  llvm::erase(others, unknown);
  // Equalities go first, since they lose nothing.
  for (const Expr &other : llvm::reverse(others))
    for (const Condition &row : left)
      if (std::optional<Expr> value = solveFor(other, row)) {
        for (Condition &each : left)
          each.expr = each.expr.replace(getAtom(other), *value);
        break;
      }
  for (const Expr &other : llvm::reverse(others)) {
    Bounds bounds = getBounds(other, left);
    left = std::move(bounds.others);
    for (const Bound &lower : bounds.lower) {
      for (const Bound &upper : bounds.upper) {
        Condition row = lower.scale == upper.scale
                            ? Condition::ge(upper.limit, lower.limit)
                            : Condition::ge(upper.limit * lower.scale,
                                            lower.limit * upper.scale);
        if (isOpen(row.expr))
          addTightest(left, row);
      }
    }
  }
  return getBounds(unknown, left);
}

/// Two bounds leave one value if they are less than a stride apart.
std::optional<Expr> Guesser::findOnlyValue(const Bounds &bounds) const {
  for (const Bound &upper : bounds.upper) {
    for (const Bound &lower : bounds.lower) {
      Condition isNarrow =
          lower.scale == upper.scale
              ? Condition::lt(upper.limit - lower.limit, upper.scale)
              : Condition::lt(upper.limit * lower.scale -
                                  lower.limit * upper.scale,
                              upper.scale * lower.scale);
      if (isNarrow.asConstant() == true ||
          (!isNarrow.asConstant() && lower.scale == upper.scale &&
           !upper.scale.asConstant() && facts.provesCheaply(isNarrow)))
        return floorDiv(upper.limit, upper.scale);
    }
  }
  return std::nullopt;
}

Expr Guesser::findLastValue(const Bounds &bounds) const {
  Exprs limits;
  for (const Bound &upper : bounds.upper) {
    Expr limit = facts.simplify(floorDiv(upper.limit, upper.scale));
    if (llvm::any_of(limits, [&](const Expr &other) {
          return facts.provesCheaply(Condition::le(other, limit));
        }))
      continue;
    llvm::erase_if(limits, [&](const Expr &other) {
      return facts.provesCheaply(Condition::le(limit, other));
    });
    limits.push_back(limit);
  }
  if (limits.empty())
    return bounds.lower.empty() ? 0
                                : ceilDiv(bounds.lower.front().limit,
                                          bounds.lower.front().scale);
  return std::accumulate(limits.begin() + 1, limits.end(), limits.front(),
                         selvage::min);
}

void Guesser::set(Expr unknown, const Expr &value) {
  if (countDivisions(value) > kMaxDivisions)
    return set(unknown, 0);
  llvm::erase(open, unknown);
  for (Condition &row : rows)
    row.expr = row.expr.replace(getAtom(unknown), value);
  llvm::erase_if(rows, [&](const Condition &row) { return !isOpen(row.expr); });
  for (Expr &known : values)
    known = known.replace(getAtom(unknown), value);
  for (Division &division : divisions)
    for (Expr *part :
         {&division.dividend, &division.quotient, &division.remainder})
      *part = part->replace(getAtom(unknown), value);
}

/// Gives a division whose dividend is known the form that it has in the guard.
bool Guesser::solveDivision() {
  for (const Division &it : divisions) {
    if (isOpen(it.dividend) || (!isOpen(it.quotient) && !isOpen(it.remainder)))
      continue;
    Division division = it;
    if (isOpen(division.quotient))
      set(division.quotient, floorDiv(division.dividend, division.divisor));
    if (isOpen(division.remainder))
      set(division.remainder, mod(division.dividend, division.divisor));
    return true;
  }
  return false;
}

/// The unknown with the largest coefficient in an equality.
Expr Guesser::findWidest() const {
  Term widest{0, {getAtom(open.front())}};
  for (const Condition &row : rows)
    for (const Term &term : row.expr.getTerms())
      if (row.isEquality && std::abs(term.coefficient) > widest.coefficient &&
          llvm::is_contained(open, Expr(Term{1, term.factors})))
        widest = {std::abs(term.coefficient), term.factors};
  return widest.factors.front();
}

bool Guesser::solveEquality() {
  for (const Condition &row : rows)
    for (const Expr &unknown : open)
      if (std::optional<Expr> value = solveFor(unknown, row);
          value && !isOpen(*value)) {
        set(unknown, *value);
        return true;
      }
  return false;
}

/// Sets an unknown that can take one value only.
bool Guesser::solveNarrow(bool withProducts) {
  // After one under a minimum, the rest follows from the true minimum. A
  // dividend follows from its digits, which are then known too.
  for (int rank : {0, 1, 2}) {
    for (const Expr &unknown : open) {
      if (rank != (isClamped(unknown) ? 0 : 1 + isDivided(unknown)))
        continue;
      if (std::optional<Expr> value =
              findOnlyValue(project(unknown, withProducts))) {
        set(unknown, facts.simplify(*value));
        return true;
      }
    }
  }
  return false;
}

/// With u in [0, 3), `p == 3 * a + 6 * b + u` leaves only `u = p mod 3`.
bool Guesser::solveLowDigit() {
  for (const Condition &row : rows) {
    for (const Expr &unknown : open) {
      std::optional<Expr> value = solveFor(unknown, row);
      Interval range = box.getRange(unknown);
      if (!value || range.lower != 0 || !range.upper)
        continue;
      int64_t radix = 0;
      Expr known = *value;
      for (const Term &term : value->getTerms())
        if (isOpen(term)) {
          radix = std::gcd(radix, term.coefficient);
          known = known - term;
        }
      if (radix > std::max<int64_t>(*range.upper, 1)) {
        set(unknown, facts.simplify(mod(known, radix)));
        return true;
      }
    }
  }
  return false;
}

Substitution Guesser::run() {
  Exprs unknowns = open;
  unknowns.truncate(values.size());
  while (!open.empty()) {
    if (solveDivision() || solveEquality())
      continue;
    if (solveNarrow(/*withProducts=*/false) ||
        solveNarrow(/*withProducts=*/true) || solveLowDigit())
      continue;
    Expr free =
        preference == Preference::WidestStride ? findWidest() : open.front();
    set(free, preference == Preference::First
                  ? 0
                  : findLastValue(project(free, /*withProducts=*/true)));
  }
  Substitution solution(unknowns, values);
  for (const Division &it : divisions)
    solution.offerQuotient(it.dividend, it.divisor, it.quotient, facts);
  return solution;
}

Substitution validation::guess(ArrayRef<Expr> unknowns, const Guard &guard,
                               const Facts &facts) {
  if (unknowns.empty())
    return {{}, {}};
  return Guesser(unknowns, guard, facts, Preference::Last).run();
}

validation::Solution validation::Solution::find(ArrayRef<Expr> unknowns,
                                                const Guard &guard,
                                                const Facts &outer) {
  // What names no unknown must hold anyway, and helps to prove the rest.
  Guard given, sought;
  auto isOpen = [&](const Condition &condition) {
    return llvm::any_of(unknowns, [&](const Expr &unknown) {
      return condition.expr.uses(getAtom(unknown));
    });
  };
  for (const Condition &condition : guard.all)
    (isOpen(condition) ? sought : given).add(condition);
  for (const Conditions &group : guard.notAll)
    (llvm::any_of(group, isOpen) ? sought : given).addNotAll(group);
  given = given.getUnproved(outer);
  Facts facts = given.within(outer);
  Substitution values = guess(unknowns, sought, facts);
  Guard rest = sought.map(values).getUnproved(facts);
  for (Preference other : {Preference::WidestStride, Preference::First}) {
    if (rest.isTrue() || unknowns.empty() ||
        (other == Preference::First && !isThorough()))
      break;
    Substitution others = Guesser(unknowns, sought, facts, other).run();
    if (others.values != values.values && sought.map(others).isProved(facts))
      return {others, given, true};
  }
  given.add(rest);
  return {values, given, rest.isTrue()};
}
