//===- Guess.h - A likely solution of a guard -------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_GUESS_H
#define SELVAGE_LIB_VALIDATE_GUESS_H

#include "Guard.h"

namespace selvage::validation {

/// The value of `unknown` that the equality `condition` gives, if it has the
/// coefficient 1 or -1 there, and stands nowhere else in it.
std::optional<Expr> solveFor(const Expr &unknown, const Condition &condition);

/// Among several solutions. The last of `k + 2 * n == p`, with k outermost, may
/// need a parity that the guess cannot express. Then n is better chosen first.
enum class Preference : uint8_t { Last, WidestStride };

/// A value for each of `unknowns`, which are loop indices from the outermost
/// in, under which `guard` is likely to hold wherever it can. The caller must
/// prove whatever it needs of them.
Exprs guess(llvm::ArrayRef<Expr> unknowns, const Guard &guard,
            const Facts &facts, Preference preference = Preference::Last);

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_GUESS_H
