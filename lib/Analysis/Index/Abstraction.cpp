//===- Abstraction.cpp - A plainer question, where a search has failed ----===//
//
// A search can get lost in how a value was computed, when only its range
// matters. A row that is peeled to its address starts at
// `(address + n * (f floordiv m)) mod 8`, and here that is any p in [0, 8).
//
// A size is renamed too, where that shortens its products. With `n mod 8 == 4`
// it is `8 * t + 4`, and the `m * n - 4 * m` elements of a slice are `8 * m *
// t`.
//
//===----------------------------------------------------------------------===//

#include "Prover.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;

/// Above the numbers of a view's coordinates, and of a second execution's.
constexpr int64_t kFirstName = int64_t{1} << 25, kFirstSize = 2 * kFirstName;
/// Pads and slices seldom change a size by more.
constexpr int64_t kMaxShift = 8;
constexpr int kMaxDepth = 2;

namespace {
class Abstraction {
public:
  explicit Abstraction(const Facts &facts) : facts(facts) {}

  bool refute(MutableArrayRef<Condition> goal);

private:
  void limitQuotient(const Atom &quotient, const Expr &name);
  Expr hide(const Expr &expr);
  bool areEqual(const Atom &lhs, const Atom &rhs);
  Expr name(const Atom &atom);
  void boundQuotient(const Atom &quotient, const Expr &name,
                     const Expr &margin);

  const Facts &facts;
  SmallVector<std::pair<Atom, Expr>, 0> names;
  /// The minima and maxima of sizes, which are slow to simplify.
  SmallVector<std::pair<Atom, Expr>, 0> clamps;
  /// What is known of the names.
  SmallVector<Condition, 0> known;
};
} // namespace

static bool isSize(const Expr &expr) {
  return !expr.contains([](const Atom &it) {
    return it.getKind() == Atom::Kind::Value ||
           (it.getKind() == Atom::Kind::Variable &&
            it.getPosition() < kFirstSize);
  });
}

/// `size` in terms of `name`, so that its products have the fewest terms.
static Expr shorten(const Atom &size, const Expr &name, const Facts &facts) {
  auto countTerms = [&](int64_t shift) {
    size_t count = 0;
    for (const Condition &condition : facts.getConditions())
      if (llvm::any_of(condition.expr.getTerms(), isProduct))
        count +=
            condition.expr.replace(size, Expr(size) + shift).getTerms().size();
    return count;
  };
  auto [modulus, remainder] = facts.getCongruence(size);
  if (modulus == 0)
    return size;
  int64_t best = remainder;
  size_t fewest = countTerms(best);
  for (int64_t shift = -kMaxShift; shift <= kMaxShift; ++shift)
    if (llvm::mod(shift, modulus) == remainder)
      if (size_t count = countTerms(shift); count < fewest)
        std::tie(best, fewest) = std::pair(shift, count);
  return best == 0 && modulus == 1 ? size : name * modulus + best;
}

/// Nothing if no size is renamed.
static std::optional<Facts> renameSizes(const Facts &facts,
                                        MutableArrayRef<Condition> goal) {
  SmallVector<std::pair<Atom, Expr>, 0> sizes;
  for (const Condition &condition : facts.getConditions())
    for (const Term &term :
         llvm::make_filter_range(condition.expr.getTerms(), isProduct))
      for (const Atom &factor : term.factors)
        if (factor.getKind() == Atom::Kind::Dim &&
            !llvm::is_contained(llvm::make_first_range(sizes), factor))
          sizes.emplace_back(
              factor,
              shorten(factor, Expr::variable(kFirstSize + std::ssize(sizes)),
                      facts));
  llvm::erase_if(sizes, [](const auto &it) { return it.second == it.first; });
  if (sizes.empty())
    return std::nullopt;
  auto rename = [&](Expr expr) {
    for (const auto &[size, value] : sizes)
      expr = expr.replace(size, value);
    return expr;
  };
  Facts renamed;
  for (const Expr &value : llvm::make_second_range(sizes))
    renamed.assume(Condition::ge(value, 0));
  renamed.assumeAll(facts, rename);
  for (Condition &condition : goal)
    condition.expr = rename(condition.expr);
  return renamed;
}

/// `f >= 3 * m` is `f floordiv m >= 3`. It is given as `margin >= 0`.
void Abstraction::boundQuotient(const Atom &quotient, const Expr &name,
                                const Expr &margin) {
  if (std::optional<Atom> both = margin.asAtom();
      both && both->getKind() == Atom::Kind::Min) {
    boundQuotient(quotient, name, both->getLhs());
    boundQuotient(quotient, name, both->getRhs());
  }
  const Expr &dividend = quotient.getLhs(), &divisor = quotient.getRhs();
  if (auto [times, rest] = (dividend - margin).splitMultiples(divisor);
      rest == 0 && isSize(times))
    known.push_back(Condition::ge(name, hide(times)));
}

/// Looks for an `f < k * m * n` in the facts, to bound `(f floordiv n) floordiv
/// m`.
void Abstraction::limitQuotient(const Atom &quotient, const Expr &name) {
  Expr dividend = quotient, divisor = 1;
  for (std::optional<Atom> inner; (inner = dividend.asAtom()) &&
                                  inner->getKind() == Atom::Kind::FloorDiv;) {
    if (!facts.provesCheaply(Condition::gt(inner->getRhs(), 0)))
      return;
    dividend = inner->getLhs();
    divisor = divisor * inner->getRhs();
  }
  SmallVector<Expr> tried{0};
  auto tryLimit = [&](const Expr &sum) {
    Expr sizes;
    for (const Term &term : sum.getTerms())
      if (isSize(term))
        sizes = sizes + term;
    Expr times = sizes.getMultiples(divisor);
    if (llvm::is_contained(tried, times))
      return;
    tried.push_back(times);
    if (facts.provesCheaply(Condition::lt(dividend, times * divisor)))
      known.push_back(Condition::lt(name, hide(times)));
  };
  for (const Condition &condition : facts.getConditions()) {
    tryLimit(condition.expr);
    condition.expr.walk([&](const Atom &atom) {
      if (!atom.isLeaf())
        tryLimit(atom.getLhs());
      if (atom.getKind() == Atom::Kind::Min)
        tryLimit(atom.getRhs());
    });
  }
}

/// Writes q as `2 * (q floordiv 2) + q mod 2` wherever `expr` holds that
/// quotient too, since a branch may have decided the remainder.
static Expr expandDigits(Expr expr, const Facts &facts) {
  SmallVector<Atom> quotients;
  for (const Term &term : expr.getTerms())
    for (const Atom &factor : term.factors)
      if (factor.getKind() == Atom::Kind::FloorDiv &&
          factor.getRhs().asConstant() > 0 && factor.getLhs().asAtom())
        quotients.push_back(factor);
  for (const Atom &quotient : quotients)
    expr = expr.mapFactors([&](const Atom &factor) -> Expr {
      if (quotient.getLhs() != factor)
        return factor;
      return quotient * quotient.getRhs() +
             facts.simplify(mod(factor, quotient.getRhs()));
    });
  return expr;
}

/// Two threads may share a row. Or passes may have simplified one copy of an
/// offset, and not the other.
bool Abstraction::areEqual(const Atom &lhs, const Atom &rhs) {
  if (lhs.getKind() == Atom::Kind::FloorDiv)
    return facts.provesCheaply(Condition::eq(lhs, rhs));
  return hide(lhs.getLhs()) == hide(rhs.getLhs()) ||
         expandDigits(lhs.getLhs() - rhs.getLhs(), facts) == 0 ||
         facts.provesCheaply(
             facts.simplify(Condition::eq(lhs.getLhs(), rhs.getLhs())));
}

Expr Abstraction::name(const Atom &atom) {
  for (const auto &[seen, value] : names)
    if (seen == atom)
      return value;
  if (atom.isLeaf())
    return atom;
  if (atom.getKind() >= Atom::Kind::Min && isSize(atom)) {
    for (const auto &[seen, value] : clamps)
      if (seen == atom)
        return value;
    Expr plain = facts.simplify(atom);
    Expr value = countDivisions(plain) < countDivisions(atom)
                     ? hide(plain)
                     : Expr::apply(atom.getKind(), hide(atom.getLhs()),
                                   hide(atom.getRhs()));
    return clamps.emplace_back(atom, value).second;
  }
  bool isMod = atom.getKind() == Atom::Kind::Mod;
  bool bySize = atom.getKind() < Atom::Kind::Min && !atom.getRhs().asConstant();
  if (bySize ? !facts.provesCheaply(Condition::gt(atom.getRhs(), 0))
             : !isMod || llvm::none_of(atom.getLhs().getTerms(), isProduct))
    return Expr::apply(atom.getKind(), hide(atom.getLhs()),
                       hide(atom.getRhs()));

  // It is named first, since an earlier atom may hold it.
  size_t position = names.size();
  Expr value = Expr::variable(kFirstName + std::ssize(names));
  names.emplace_back(atom, value);
  for (const auto &[seen, same] :
       llvm::to_vector<0>(ArrayRef(names).drop_back())) {
    if (seen.getKind() != atom.getKind() || seen.getRhs() != atom.getRhs() ||
        (bySize && isMod) || !areEqual(seen, atom))
      continue;
    names[position].second = same;
    known.push_back(Condition::eq(value, same));
    if (bySize)
      known.push_back(Condition::eq(
          hide(seen.getLhs() - mod(seen.getLhs(), seen.getRhs())),
          hide(atom.getLhs() - mod(atom.getLhs(), atom.getRhs()))));
    return same;
  }

  if (isMod || facts.provesQuickly(Condition::ge(atom.getLhs(), 0)))
    known.push_back(Condition::ge(value, 0));
  if (isMod) {
    known.push_back(Condition::lt(value, hide(atom.getRhs())));
    return value;
  }
  for (const Condition &condition : facts.getConditions())
    boundQuotient(atom, value, condition.expr);
  limitQuotient(atom, value);
  return value;
}

Expr Abstraction::hide(const Expr &expr) {
  return expr.mapFactors([&](const Atom &factor) { return name(factor); });
}

bool Abstraction::refute(MutableArrayRef<Condition> goal) {
  for (Condition &condition : goal)
    condition.expr = hide(condition.expr);
  Facts plain;
  plain.assumeAll(facts, [&](const Expr &expr) { return hide(expr); });
  plain.assume(known);
  return !names.empty() &&
         Prover(plain, goal, Prover::Use::RelatedFacts, Prover::Effort::High)
             .refute();
}

bool selvage::refutesByAbstraction(const Facts &facts,
                                   ArrayRef<Condition> all) {
  // It simplifies what it hides, which asks further questions of the same
  // facts.
  static thread_local int depth = 0;
  if (depth == kMaxDepth)
    return false;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  auto goal = llvm::map_to_vector(all, [&](const Condition &condition) {
    return condition.with(facts.normalize(condition.expr));
  });
  std::optional<Facts> renamed = renameSizes(facts, goal);
  return (renamed && Prover(*renamed, goal, Prover::Use::RelatedFacts,
                            Prover::Effort::High)
                         .refute()) ||
         Abstraction(renamed ? *renamed : facts).refute(goal);
}
