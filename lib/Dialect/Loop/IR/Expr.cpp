//===- Expr.cpp - The normal form of index expressions --------------------===//

#include "selvage/Dialect/Loop/IR/Expr.h"

#include "llvm/Support/MathExtras.h"

#include <numeric>

using namespace mlir;
using namespace selvage;

struct Atom::Node {
  Kind kind;
  Value value;
  int64_t position;
  Expr lhs, rhs;
  size_t hash;
};

Atom::Atom(Kind kind, Value value, int64_t position)
    : node(std::make_shared<Node>(kind, value, position, Expr(), Expr(),
                                  llvm::hash_combine(kind, value, position))) {}

Atom::Atom(Kind kind, const Expr &lhs, const Expr &rhs)
    : node(std::make_shared<Node>(
          kind, Value(), 0, lhs, rhs,
          llvm::hash_combine(kind, lhs.getHash(), rhs.getHash()))) {}

Atom::Kind Atom::getKind() const { return node->kind; }
Value Atom::getValue() const { return node->value; }
int64_t Atom::getPosition() const { return node->position; }
const Expr &Atom::getLhs() const { return node->lhs; }
const Expr &Atom::getRhs() const { return node->rhs; }
size_t Atom::getHash() const { return node->hash; }

bool Atom::operator==(const Atom &other) const {
  const Node &a = *node, &b = *other.node;
  return &a == &b ||
         (a.hash == b.hash && a.kind == b.kind && a.value == b.value &&
          a.position == b.position && a.lhs == b.lhs && a.rhs == b.rhs);
}

bool Term::hasSameFactors(const Term &other) const {
  if (factors.size() != other.factors.size())
    return false;
  return factors.size() == 1
             ? factors[0] == other.factors[0]
             : std::ranges::is_permutation(factors, other.factors);
}

Expr Expr::variable(int64_t number) {
  return Atom(Atom::Kind::Variable, Value(), number);
}

void Expr::add(const Term &term) {
  if (term.factors.empty()) {
    overflowed |= llvm::AddOverflow(constant, term.coefficient, constant) != 0;
    return;
  }
  auto *like = llvm::find_if(
      terms, [&](const Term &mine) { return mine.hasSameFactors(term); });
  if (like == terms.end()) {
    if (term.coefficient != 0)
      terms.push_back(term);
    return;
  }
  overflowed |= llvm::AddOverflow(like->coefficient, term.coefficient,
                                  like->coefficient) != 0;
  if (like->coefficient == 0)
    terms.erase(like);
}

Expr selvage::operator+(Expr lhs, const Expr &rhs) {
  for (const Term &term : rhs.terms)
    lhs.add(term);
  lhs.overflowed |= rhs.overflowed;
  lhs.overflowed |=
      llvm::AddOverflow(lhs.constant, rhs.constant, lhs.constant) != 0;
  return lhs;
}

Expr selvage::operator*(const Expr &lhs, const Expr &rhs) {
  if (lhs.terms.empty() && !rhs.terms.empty())
    return rhs * lhs;
  bool isScaled = rhs.terms.empty() && rhs.constant != 0;
  Expr result = isScaled ? lhs : Expr();
  result.overflowed = lhs.overflowed || rhs.overflowed;
  if (rhs.terms.empty()) {
    auto scale = [&](int64_t &value) {
      result.overflowed |= llvm::MulOverflow(value, rhs.constant, value) != 0;
    };
    for (Term &term : result.terms)
      scale(term.coefficient);
    scale(result.constant);
    return result;
  }
  auto addProduct = [&](Term term, const Term &by) {
    result.overflowed |= llvm::MulOverflow(term.coefficient, by.coefficient,
                                           term.coefficient) != 0;
    llvm::append_range(term.factors, by.factors);
    result.add(term);
  };
  auto addRow = [&](const Term &term) {
    for (const Term &by : rhs.terms)
      addProduct(term, by);
    addProduct(term, {rhs.constant, {}});
  };
  llvm::for_each(lhs.terms, addRow);
  addRow({lhs.constant, {}});
  return result;
}

std::optional<int64_t> Expr::asConstant() const {
  if (!terms.empty() || overflowed)
    return std::nullopt;
  return constant;
}

std::optional<Atom> Expr::asAtom() const {
  if (constant != 0 || terms.size() != 1 || terms[0].coefficient != 1 ||
      terms[0].factors.size() != 1)
    return std::nullopt;
  return terms[0].factors[0];
}

size_t Expr::getHash() const {
  // Sums, because neither the order of terms nor that of factors counts.
  size_t hash = llvm::hash_value(constant);
  for (const Term &term : terms) {
    size_t factors = 0;
    for (const Atom &factor : term.factors)
      factors += factor.getHash();
    hash += llvm::hash_combine(term.coefficient, factors);
  }
  return hash;
}

bool Expr::operator==(const Expr &other) const {
  return constant == other.constant && terms.size() == other.terms.size() &&
         std::ranges::is_permutation(
             terms, other.terms, [](const Term &a, const Term &b) {
               return a.coefficient == b.coefficient && a.hasSameFactors(b);
             });
}

void Expr::walk(function_ref<void(const Atom &)> visit) const {
  for (const Term &term : terms) {
    for (const Atom &factor : term.factors) {
      if (!factor.isLeaf()) {
        factor.getLhs().walk(visit);
        factor.getRhs().walk(visit);
      }
      visit(factor);
    }
  }
}

bool Expr::contains(function_ref<bool(const Atom &)> matches) const {
  for (const Term &term : terms)
    for (const Atom &factor : term.factors)
      if ((!factor.isLeaf() && (factor.getLhs().contains(matches) ||
                                factor.getRhs().contains(matches))) ||
          matches(factor))
        return true;
  return false;
}

bool Expr::uses(const Atom &atom) const {
  return contains([&](const Atom &other) { return other == atom; });
}

bool Expr::uses(Value value) const {
  return contains([&](const Atom &atom) { return atom.getValue() == value; });
}

llvm::SetVector<Value> Expr::getValues() const {
  llvm::SetVector<Value> values;
  walk([&](const Atom &atom) {
    if (atom.getValue())
      values.insert(atom.getValue());
  });
  return values;
}

using Rewrite = function_ref<std::optional<Expr>(const Atom &)>;

static std::optional<Expr> replaceIn(const Atom &atom, Rewrite rewrite);

/// Nothing if `term` stays as it is, and likewise below.
static std::optional<Expr> replaceIn(const Term &term, Rewrite rewrite) {
  std::optional<Expr> rebuilt;
  for (size_t position = 0; position < term.factors.size(); ++position) {
    const Atom &factor = term.factors[position];
    std::optional<Expr> replacement = replaceIn(factor, rewrite);
    if (rebuilt)
      rebuilt = *rebuilt * (replacement ? *replacement : Expr(factor));
    else if (replacement)
      rebuilt = Term{term.coefficient,
                     {term.factors.begin(), term.factors.begin() + position}} *
                *replacement;
  }
  return rebuilt;
}

static std::optional<Expr> replaceIn(const Expr &expr, Rewrite rewrite) {
  ArrayRef<Term> terms = expr.getTerms();
  std::optional<Expr> sum;
  for (size_t position = 0; position < terms.size(); ++position) {
    std::optional<Expr> replacement = replaceIn(terms[position], rewrite);
    if (!sum && replacement) {
      // `expr * 0` carries over the overflow flag and nothing else.
      sum = expr * 0 + expr.getConstantTerm();
      for (const Term &earlier : terms.take_front(position))
        sum = std::move(*sum) + earlier;
    }
    if (sum)
      sum = std::move(*sum) + (replacement ? *replacement : terms[position]);
  }
  return sum;
}

static std::optional<Expr> replaceIn(const Atom &atom, Rewrite rewrite) {
  if (atom.isLeaf())
    return rewrite(atom);
  std::optional<Expr> newLhs = replaceIn(atom.getLhs(), rewrite);
  std::optional<Expr> newRhs = replaceIn(atom.getRhs(), rewrite);
  const Expr &lhs = newLhs ? *newLhs : atom.getLhs();
  const Expr &rhs = newRhs ? *newRhs : atom.getRhs();
  if ((!newLhs || lhs == atom.getLhs()) && (!newRhs || rhs == atom.getRhs()))
    return rewrite(atom);
  // Folding may wrap the new atom in a sum, and `rewrite` must still see it.
  Expr folded = Expr::apply(atom.getKind(), lhs, rhs);
  for (const Term &term : folded.getTerms()) {
    const Atom &fresh = term.factors[0];
    if (fresh.getKind() != atom.getKind() || lhs.uses(fresh) || rhs.uses(fresh))
      continue;
    if (std::optional<Expr> replacement = rewrite(fresh))
      return folded + (*replacement - fresh) * term.coefficient;
  }
  return folded;
}

Expr Expr::replace(Rewrite rewrite) const {
  if (std::optional<Expr> result = replaceIn(*this, rewrite))
    return std::move(*result);
  return *this;
}

Expr Expr::replace(const Atom &atom, const Expr &replacement) const {
  // With n for `n floordiv 3`, `(n floordiv 3) floordiv 3` would match again.
  constexpr int64_t kPlaceholder = INT64_MIN;
  if (!atom.isLeaf() && replacement != variable(kPlaceholder))
    return replace(atom, variable(kPlaceholder))
        .replace(*variable(kPlaceholder).asAtom(), replacement);
  return replace([&](const Atom &other) -> std::optional<Expr> {
    if (other == atom)
      return replacement;
    return std::nullopt;
  });
}

Expr Expr::replace(Value index, const Expr &replacement) const {
  return replace(Atom(Atom::Kind::Value, index), replacement);
}

Expr Expr::mapFactors(function_ref<Expr(const Atom &)> rewrite) const {
  if (overflowed)
    return *this;
  Expr sum = constant;
  for (const Term &term : terms) {
    Expr product = term.coefficient;
    for (const Atom &factor : term.factors)
      product = product * rewrite(factor);
    sum = std::move(sum) + product;
  }
  return sum;
}

/// `term / divisor`, if that is exact.
static std::optional<Term> divideExactly(const Term &whole,
                                         const Term &divisor) {
  if (divisor.coefficient < 1 || whole.coefficient % divisor.coefficient != 0 ||
      !llvm::all_of(
          divisor.factors,
          [&](const Atom &factor) {
            return llvm::is_contained(whole.factors, factor);
          }))
    return std::nullopt;
  Term term = whole;
  term.coefficient /= divisor.coefficient;
  for (const Atom &factor : divisor.factors) {
    auto *found = llvm::find(term.factors, factor);
    if (found == term.factors.end())
      return std::nullopt;
    term.factors.erase(found);
  }
  return term;
}

Expr Expr::getMultiples(const Expr &divisor) const {
  auto *leading = llvm::max_element(divisor.terms, [](auto &a, auto &b) {
    return a.factors.size() < b.factors.size();
  });
  Term lead = divisor.terms.empty() ? Term{divisor.constant, {}} : *leading;
  Expr quotient;
  for (const Term &term : terms)
    if (std::optional<Term> part = divideExactly(term, lead))
      quotient.add(*part);
  return quotient;
}

std::pair<Expr, Expr> Expr::splitMultiples(const Expr &divisor) const {
  Expr quotient = getMultiples(divisor);
  if (quotient.terms.empty() && quotient.constant == 0 && !divisor.overflowed)
    return {quotient, *this};
  return {quotient, *this - quotient * divisor};
}

std::optional<std::pair<Expr, Expr>> Expr::asLinearIn(Value index) const {
  auto [slope, rest] = splitMultiples(Atom(Atom::Kind::Value, index));
  if (slope.uses(index) || rest.uses(index))
    return std::nullopt;
  return std::pair(slope, rest);
}

/// The quotient and remainder by a constant above 1. `8 * i + 4 * j + 9` by 8
/// is {i + 1 + j floordiv 2, (j mod 2) * 4 + 1}.
static std::pair<Expr, Expr> divide(const Expr &lhs, int64_t divisor) {
  auto [quotient, rest] = lhs.splitMultiples(divisor);
  int64_t common = divisor;
  bool subtracts = false;
  for (const Term &term : rest.getTerms()) {
    common = std::gcd(common, term.coefficient % divisor);
    subtracts |= term.coefficient < 0;
  }
  // `47 - t` keeps its constant: without it the dividend would be negative.
  if (!subtracts) {
    int64_t whole = llvm::divideFloorSigned(rest.getConstantTerm(), divisor);
    quotient = quotient + whole;
    rest = rest - Expr(whole) * divisor;
  }
  if (rest.getTerms().empty())
    return {quotient, rest};

  // (4 * x + 1) by 8 is x by 2.
  int64_t offset = rest.getConstantTerm();
  Expr reduced =
      rest.getMultiples(common) + llvm::divideFloorSigned(offset, common);
  return {quotient + Atom(Atom::Kind::FloorDiv, reduced, divisor / common),
          Atom(Atom::Kind::Mod, reduced, divisor / common) * Expr(common) +
              llvm::mod(offset, common)};
}

/// Whether `dividend` is in normal form, so that `divide` would not change it.
static bool isReduced(const Expr &dividend, int64_t divisor) {
  int64_t common = divisor;
  bool subtracts = false;
  for (const Term &term : dividend.getTerms()) {
    if (term.coefficient % divisor == 0)
      return false;
    common = std::gcd(common, term.coefficient % divisor);
    subtracts |= term.coefficient < 0;
  }
  int64_t offset = dividend.getConstantTerm();
  return common == 1 && (subtracts || (0 <= offset && offset < divisor));
}

Expr Expr::apply(Atom::Kind kind, const Expr &lhs, const Expr &rhs) {
  if (lhs.overflowed || rhs.overflowed) {
    Expr result = Atom(kind, lhs, rhs);
    result.overflowed = true;
    return result;
  }
  if (kind == Atom::Kind::Min || kind == Atom::Kind::Max) {
    if (lhs.terms.size() != rhs.terms.size())
      return Atom(kind, lhs, rhs);
    if (std::optional<int64_t> gap = (lhs - rhs).asConstant())
      return (*gap < 0) == (kind == Atom::Kind::Min) ? lhs : rhs;
    return Atom(kind, lhs, rhs);
  }
  bool wantsQuotient = kind == Atom::Kind::FloorDiv;
  std::optional<int64_t> divisor = rhs.asConstant();
  if (!divisor)
    return lhs == 0 ? lhs : Expr(Atom(kind, lhs, rhs));
  if (*divisor <= 1)
    return wantsQuotient ? lhs : 0;
  if (isReduced(lhs, *divisor))
    return Atom(kind, lhs, rhs);
  auto [quotient, remainder] = divide(lhs, *divisor);
  return wantsQuotient ? quotient : remainder;
}

Expr selvage::floorDiv(const Expr &lhs, const Expr &rhs) {
  return Expr::apply(Atom::Kind::FloorDiv, lhs, rhs);
}

Expr selvage::ceilDiv(const Expr &lhs, const Expr &rhs) {
  if (rhs.asConstant().value_or(0) > 0)
    return floorDiv(lhs + rhs - 1, rhs);
  return floorDiv(lhs - 1, rhs) + 1;
}

Expr selvage::mod(const Expr &lhs, const Expr &rhs) {
  return Expr::apply(Atom::Kind::Mod, lhs, rhs);
}

Expr selvage::min(const Expr &lhs, const Expr &rhs) {
  return Expr::apply(Atom::Kind::Min, lhs, rhs);
}

Expr selvage::max(const Expr &lhs, const Expr &rhs) {
  return Expr::apply(Atom::Kind::Max, lhs, rhs);
}

Expr selvage::product(ArrayRef<Expr> factors) {
  Expr result = 1;
  for (const Expr &factor : factors)
    result = result * factor;
  return result;
}

Expr selvage::linearize(ArrayRef<Expr> indices, ArrayRef<Expr> sizes) {
  Expr position;
  for (auto [index, size] : llvm::zip_equal(indices, sizes))
    position = position * size + index;
  return position;
}

SmallVector<Expr> selvage::delinearize(const Expr &position,
                                       ArrayRef<Expr> sizes) {
  SmallVector<Expr> indices(sizes.size(), position);
  for (size_t dim = sizes.size(); dim-- > 1;) {
    indices[dim - 1] = floorDiv(indices[dim], sizes[dim]);
    indices[dim] = mod(indices[dim], sizes[dim]);
  }
  return indices;
}

static bool divides(const Expr &divisor, const Expr &multiple) {
  if (std::optional<int64_t> known = multiple.asConstant())
    return divisor.asConstant().value_or(INT64_MAX) <= *known;
  return multiple.splitMultiples(divisor).second == Expr(0);
}

SmallVector<Expr> selvage::reshapeIndices(ArrayRef<Expr> indices,
                                          ArrayRef<Expr> sizes,
                                          ArrayRef<Expr> otherSizes) {
  auto getLongDims = [](ArrayRef<Expr> all) {
    return llvm::filter_to_vector(
        llvm::seq(all.size()), [&](size_t dim) { return all[dim] != Expr(1); });
  };
  SmallVector<size_t> ours = getLongDims(sizes);
  SmallVector<size_t> theirs = getLongDims(otherSizes);
  SmallVector<Expr> result(otherSizes.size());
  // Last dimensions that both have stay out of a group that only its total
  // closes.
  while (ours.size() > 1 && theirs.size() > 1 &&
         sizes[ours.back()] == otherSizes[theirs.back()])
    result[theirs.pop_back_val()] = indices[ours.pop_back_val()];
  for (size_t next = 0, otherNext = 0; otherNext < theirs.size();) {
    size_t first = otherNext;
    Expr position, count = 1;
    SmallVector<Expr> group;
    do {
      if (next < ours.size() &&
          (otherNext == theirs.size() || divides(count, product(group)))) {
        size_t dim = ours[next++];
        position = position * sizes[dim] + indices[dim];
        count = count * sizes[dim];
      } else if (otherNext < theirs.size()) {
        group.push_back(otherSizes[theirs[otherNext++]]);
      } else {
        break;
      }
    } while (count != product(group) ||
             (next == ours.size()) != (otherNext == theirs.size()));
    for (auto [offset, digit] : llvm::enumerate(delinearize(position, group)))
      result[theirs[first + offset]] = digit;
  }
  return result;
}

Expr selvage::evaluate(const Expr &expr, ArrayRef<Expr> values) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (atom.getKind() != Atom::Kind::Variable)
      return std::nullopt;
    return values[atom.getPosition()];
  });
}

SmallVector<Expr> selvage::evaluate(ArrayRef<Expr> exprs,
                                    ArrayRef<Expr> values) {
  return llvm::map_to_vector(
      exprs, [&](const Expr &expr) { return evaluate(expr, values); });
}

int64_t selvage::countDivisions(const Expr &expr) {
  int64_t count = 0;
  expr.walk([&](const Atom &atom) { count += !atom.isLeaf(); });
  return count;
}

SmallVector<Condition, 2> Condition::negate() const {
  SmallVector<Condition, 2> cases{lt(expr, 0)};
  if (isEquality)
    cases.push_back(gt(expr, 0));
  return cases;
}

std::optional<bool> Condition::asConstant() const {
  std::optional<int64_t> value = expr.asConstant();
  if (!value)
    return std::nullopt;
  return isEquality ? *value == 0 : *value >= 0;
}
