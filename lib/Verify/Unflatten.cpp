//===- Unflatten.cpp - Flattened accesses, back in their rows -------------===//
//
// In an m x n buffer, `i * n + j < m * n` multiplies unknowns, which the prover
// cannot do. Dividing the offset by the stride n gives the indices [i, j] back,
// and two linear claims: `0 <= j < n` and `0 <= i < m`. At n = 10, offset 23 is
// [2, 3].
//
//===----------------------------------------------------------------------===//

#include "Unflatten.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

/// Simplifying turns `(f floordiv n) * (n + g) + f mod n`, a row with a gap of
/// g, into `(f floordiv n) * g + f`. This turns it back.
static Expr restoreRemainder(const Expr &offset, const Facts &facts) {
  for (const Term &term : offset.getTerms())
    for (const Atom &quotient : term.factors)
      if (quotient.getKind() == Atom::Kind::FloorDiv &&
          facts.provesCheaply(Condition::gt(quotient.getRhs(), 0)))
        return offset - quotient.getLhs() + quotient * quotient.getRhs() +
               mod(quotient.getLhs(), quotient.getRhs());
  return offset;
}

/// Takes the lowest digit, of `count` elements in `size`, off `offset`.
static std::optional<Expr> takeDigit(Expr &offset, int64_t count,
                                     const Expr &size, const Facts &facts) {
  auto fits = [&](const Expr &digit) {
    return facts.provesCheaply(Condition::ge(digit, 0)) &&
           facts.provesCheaply(Condition::le(digit + count, size));
  };
  auto [high, low] = offset.splitMultiples(size);
  if (fits(low)) {
    offset = high;
    return low;
  }
  if (size.asConstant() > 0) {
    high = high + floorDiv(low, size);
    low = mod(low, size);
  } else {
    // A size such as `n + 2` may also divide constants and terms that belong to
    // the digit. So retry with the remainder restored, and no constant in the
    // quotient.
    Expr whole = restoreRemainder(offset, facts);
    high = whole.getMultiples(size);
    high = high - high.getConstantTerm();
    low = whole - high * size;
  }
  if (!fits(low))
    return std::nullopt;
  offset = high;
  return low;
}

std::optional<Digits> safety::unflatten(const Access &access, Facts facts) {
  SmallVector<Expr> sizes = getSizes(access.buffer);
  llvm::erase(sizes, 1);
  // A remainder is below its divisor only where that is positive.
  for (const Expr &size : sizes)
    if (facts.proves(Condition::gt(size, 0)))
      facts.assume(Condition::gt(size, 0));
  Expr offset = facts.simplify(access.getOffset());
  int64_t count = access.getElementCount();
  Digits digits;
  auto add = [&](const Expr &index, const Expr &size) {
    digits.indices.insert(digits.indices.begin(), index);
    digits.sizes.insert(digits.sizes.begin(), size);
  };
  Expr size = 1;
  while (!sizes.empty()) {
    size = size * sizes.pop_back_val();
    if (sizes.empty())
      break;
    if (auto digit = takeDigit(offset, count, facts.simplify(size), facts)) {
      add(*digit, std::exchange(size, 1));
      count = 1;
    }
  }
  add(offset, size);
  if (!facts.proves(
          {Condition::ge(offset, 0), Condition::le(offset + count, size)}))
    return std::nullopt;
  return digits;
}
