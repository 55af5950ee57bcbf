//===- Congruence.cpp - What an index is a multiple of --------------------===//
//
// Congruences propagate bottom-up through an expression. Given `n mod 4 == 0`,
// the terms of `8 * i + n + 2` are {8, 0}, {4, 0} and {0, 2}. A sum takes the
// gcd of the moduli, so the whole is {4, 2}.
//
//===----------------------------------------------------------------------===//

#include "Prover.h"

#include <numeric>

using namespace mlir;
using namespace selvage;

/// Keeps products of moduli and remainders from overflowing.
constexpr int64_t kMaxModulus = int64_t{1} << 30;

int64_t Congruence::getAlignment(int64_t limit) const {
  int64_t alignment = 1;
  while (alignment * 2 <= limit && modulus % (alignment * 2) == 0 &&
         remainder % (alignment * 2) == 0)
    alignment *= 2;
  return alignment;
}

static Congruence make(int64_t modulus, int64_t remainder) {
  if (modulus > kMaxModulus ||
      (modulus == 0 && (remainder > kMaxModulus || remainder < -kMaxModulus)))
    modulus = std::gcd(modulus, kMaxModulus);
  return {modulus, modulus == 0 ? remainder : llvm::mod(remainder, modulus)};
}

static Congruence add(Congruence a, Congruence b) {
  return make(std::gcd(a.modulus, b.modulus), a.remainder + b.remainder);
}

static Congruence multiply(Congruence a, Congruence b) {
  return make(std::gcd(std::gcd(a.modulus * b.modulus, a.modulus * b.remainder),
                       b.modulus * a.remainder),
              a.remainder * b.remainder);
}

/// The join: what is known if either `a` or `b` holds.
static Congruence either(Congruence a, Congruence b) {
  return make(
      std::gcd(std::gcd(a.modulus, b.modulus), a.remainder - b.remainder),
      a.remainder);
}

/// The stronger of two that both hold. Powers of two count most.
static Congruence better(Congruence a, Congruence b) {
  auto worth = [](Congruence it) {
    return std::pair(llvm::countr_zero(static_cast<uint64_t>(it.modulus)),
                     it.modulus);
  };
  return worth(b) > worth(a) ? b : a;
}

namespace {
/// A fact of the form `dividend mod modulus == remainder`.
struct Residue {
  Expr dividend;
  Congruence congruence;

  static std::optional<Residue> of(const Condition &condition) {
    if (!condition.isEquality || condition.expr.getTerms().size() != 1)
      return std::nullopt;
    const Term &term = condition.expr.getTerms()[0];
    const Atom &atom = term.factors[0];
    if (term.factors.size() != 1 || atom.getKind() != Atom::Kind::Mod ||
        !atom.getRhs().asConstant())
      return std::nullopt;
    return Residue{atom.getLhs(), make(*atom.getRhs().asConstant(),
                                       -(condition.expr.getConstantTerm() /
                                         term.coefficient))};
  }
};

class CongruenceFinder {
public:
  CongruenceFinder(const Facts &facts, ArrayRef<Condition> conditions)
      : facts(facts) {
    for (const Condition &condition : conditions)
      if (std::optional<Residue> residue = Residue::of(condition))
        residues.push_back(*residue);
  }

  Congruence find(const Expr &expr) {
    if (expr.hasOverflowed())
      return {};
    Congruence best = findByTerms(expr);
    // A fact on a sum or a product applies to the multiples of it in `expr`.
    Expr rest = expr;
    Congruence taken{0, 0};
    for (const Residue &residue : residues) {
      if (residue.dividend.asAtom())
        continue;
      auto [times, others] = rest.splitMultiples(residue.dividend);
      if (times == 0)
        continue;
      rest = others;
      taken = add(taken, multiply(findByTerms(times), residue.congruence));
      best = better(best, add(taken, findByTerms(rest)));
    }
    return best;
  }

private:
  Congruence findByTerms(const Expr &expr) {
    Congruence sum = make(0, expr.getConstantTerm());
    for (const Term &term : expr.getTerms()) {
      Congruence product = make(0, term.coefficient);
      for (const Atom &factor : term.factors)
        product = multiply(product, findOfAtom(factor));
      sum = add(sum, product);
    }
    return expr.hasOverflowed() ? Congruence() : sum;
  }

  Congruence findOfAtom(const Atom &atom) {
    Interval range = facts.getRange(atom);
    if (range.lower && range.lower == range.upper)
      return make(0, *range.lower);
    // Taking out a residue may bring in the very atom that is being examined.
    if (llvm::is_contained(examined, atom))
      return {};
    examined.push_back(atom);
    Congruence best = findByForm(atom);
    examined.pop_back();
    for (const Residue &residue : residues)
      if (residue.dividend == atom)
        best = better(best, residue.congruence);
    return best;
  }

  Congruence findByForm(const Atom &atom) {
    if (atom.getKind() == Atom::Kind::Address)
      for (const Condition &condition : define(atom, facts).always)
        if (std::optional<Residue> residue = Residue::of(condition))
          return residue->congruence;
    if (atom.isLeaf())
      return {};
    Congruence lhs = find(atom.getLhs()), rhs = find(atom.getRhs());
    std::optional<int64_t> divisor = atom.getRhs().asConstant();
    if (atom.getKind() == Atom::Kind::FloorDiv) {
      if (!divisor || lhs.modulus % *divisor != 0)
        return {};
      return make(lhs.modulus / *divisor,
                  llvm::divideFloorSigned(lhs.remainder, *divisor));
    }
    if (atom.getKind() != Atom::Kind::Mod)
      return either(lhs, rhs);
    if (divisor && lhs.modulus % *divisor == 0)
      return make(0, llvm::mod(lhs.remainder, *divisor));
    Congruence remainder = add(lhs, multiply(rhs, {}));
    return facts.provesQuickly(Condition::gt(atom.getRhs(), 0))
               ? remainder
               : either(remainder, {0, 0});
  }

  const Facts &facts;
  SmallVector<Residue, 0> residues;
  SmallVector<Atom> examined;
};
} // namespace

Congruence Facts::getCongruence(const Expr &expr) const {
  CongruenceFinder finder(*this, conditions);
  Expr plain = normalize(expr);
  // Written through its quotient, a remainder can cancel: `a - a mod 4`.
  Expr expanded = plain.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (atom.getKind() != Atom::Kind::Mod ||
        !provesQuickly(Condition::gt(atom.getRhs(), 0)))
      return std::nullopt;
    return atom.getLhs() -
           floorDiv(atom.getLhs(), atom.getRhs()) * atom.getRhs();
  });
  Congruence found = finder.find(plain);
  return expanded == plain ? found : better(found, finder.find(expanded));
}
