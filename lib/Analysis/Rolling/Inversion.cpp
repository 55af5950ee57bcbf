//===- Inversion.cpp - The point at which a stage touches an element ------===//

#include "Inversion.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;

Facts rolling::getFactsInBox(Facts facts, ArrayRef<Expr> extents) {
  for (auto [position, extent] : llvm::enumerate(extents))
    facts.assumeInRange(Expr::variable(static_cast<int64_t>(position)), extent);
  return facts;
}

std::optional<rolling::PartialPoint>
rolling::invert(ArrayRef<Expr> indices, ArrayRef<Expr> extents, Value buffer,
                ArrayRef<Expr> wanted, const Facts &facts) {
  SmallVector<Expr> sizes =
      llvm::map_to_vector(loop::getSizes(buffer), [&](const Expr &size) {
        return facts.simplify(size);
      });
  Expr rest = getFactsInBox(facts, extents).simplify(linearize(indices, sizes));
  // The variables are the digits of the offset, here from the highest down.
  SmallVector<int64_t> digits;
  SmallVector<Expr> radices;
  while (rest != 0) {
    Expr stride = product(radices);
    auto variables = llvm::seq(std::ssize(extents));
    auto next = llvm::find_if(variables, [&](int64_t position) {
      Atom variable = *Expr::variable(position).asAtom();
      return rest.uses(variable) && !(rest - stride * variable).uses(variable);
    });
    if (next == variables.end())
      return std::nullopt;
    rest = rest - stride * Expr::variable(*next);
    digits.insert(digits.begin(), *next);
    radices.insert(radices.begin(), extents[*next]);
  }
  if (facts.simplify(product(radices) - product(sizes)) != 0)
    return std::nullopt;
  PartialPoint point(extents.size());
  for (auto [digit, value] :
       llvm::zip_equal(digits, reshapeIndices(wanted, sizes, radices)))
    point[digit] = value;
  return point;
}
