//===- Failure.cpp - A claim that was not proved --------------------------===//
//
// The sum of the sizes is bisected. If the prover first offers n = 4096 for a
// loop that stops at 96, it is asked for n <= 2048, and so on down to 97.
//
//===----------------------------------------------------------------------===//

#include "Failure.h"

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Verify/Unproved.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

Sentence &Sentence::operator<<(const Twine &text) {
  texts.back() += text.str();
  return *this;
}

Sentence &Sentence::number(const Expr &expr) {
  numbers.push_back(expr);
  texts.emplace_back();
  return *this;
}

Sentence &Sentence::element(ArrayRef<Expr> indices) {
  *this << "[";
  llvm::interleave(
      indices, [&](const Expr &index) { number(index); },
      [&] { *this << ", "; });
  return *this << "]";
}

Sentence &Sentence::point(ArrayRef<Value> axes, ArrayRef<Expr> values) {
  *this << "(";
  for (auto [position, axis, value] : llvm::enumerate(axes, values))
    (*this << (position ? ", " : "") << getDisplayName(axis) << " = ")
        .number(value);
  return *this << ")";
}

Sentence &Sentence::stage(const Site &site) {
  if (!site.scope->stage)
    return *this << (site.op ? "a kernel" : "the caller");
  return *this << "stage '" << site.getStageName() << "'";
}

Sentence &Sentence::name(Value buffer) {
  return *this << "'" << getDisplayName(buffer) << "'";
}

std::string
Sentence::str(function_ref<std::string(const Expr &)> format) const {
  std::string text = texts.front();
  for (auto [number, next] : llvm::zip(numbers, llvm::drop_begin(texts)))
    text += format(number) + next;
  return text;
}

/// The dynamic sizes of `argument`, or its value.
static SmallVector<Expr> getMagnitudes(Value argument) {
  auto type = dyn_cast<MemRefType>(argument.getType());
  if (type && !type.hasStaticShape())
    return loop::getSizes(argument);
  if (argument.getType().isIndex())
    return {Expr::of(argument)};
  return {};
}

/// What the facts leave free may be anything, such as 1.
static int64_t getValue(const Witness &witness, const Expr &expr) {
  return witness.evaluate(expr)
      .replace([](const Atom &atom) -> std::optional<Expr> {
        return atom.isLeaf() ? std::optional(Expr(1)) : std::nullopt;
      })
      .getConstantTerm();
}

static std::optional<Witness> findSmallest(const Facts &facts,
                                           func::FuncOp function) {
  Expr total;
  for (Value argument : function.getArguments())
    for (const Expr &size : getMagnitudes(argument))
      total = total + (argument.getType().isIndex() ? max(size, -size) : size);
  std::optional<Witness> best = facts.findWitness(Condition::ge(total, 0));
  for (int64_t low = 0; best && low < getValue(*best, total);) {
    int64_t middle = low + (getValue(*best, total) - low) / 2;
    std::optional<Witness> smaller =
        facts.findWitness(Condition::le(total, middle));
    if (smaller && getValue(*smaller, total) <= middle)
      best = std::move(smaller);
    else
      low = middle + 1;
  }
  return best;
}

static void giveVerdict(func::FuncOp function, Property property,
                        StringRef verdict) {
  constexpr StringLiteral kNames[] = {"complete", "counted once", "fresh"};
  StringRef name = kNames[llvm::to_underlying(property)];
  loop::remark(function, "proof")
      << (name + ": " + verdict).str() << remark::metric("property", name)
      << remark::metric("verdict", verdict);
}

void validation::reportAll(func::FuncOp function, StringRef verdict) {
  for (Property property :
       {Property::Complete, Property::CountedOnce, Property::Fresh})
    giveVerdict(function, property, verdict);
}

std::optional<Witness>
Failure::findCounterexample(func::FuncOp function) const {
  std::optional<Witness> witness =
      isExact ? findSmallest(facts, function) : std::nullopt;
  bool isReal =
      witness && llvm::all_of(absent, [&](const Guard &guard) {
        return guard.map([&](const Expr &it) { return witness->evaluate(it); })
            .isExcluded(Facts());
      });
  return isReal ? witness : std::nullopt;
}

LogicalResult Failure::report(func::FuncOp function) const {
  Location loc = site->op ? site->op->getLoc() : function.getLoc();
  if (loop::StageOp stage = site->scope->stage)
    loc = stage.getLoc();
  std::optional<Witness> witness = findCounterexample(function);
  if (!witness) {
    InFlightDiagnostic error =
        emitError(loc) << "cannot prove that the code computes what its source "
                          "does, so only --skip-proof compiles it";
    error.attachNote() << "it is not ruled out that "
                       << what.str([](const Expr &) { return "_"; });
    loop::markUnproved(*error.getUnderlyingDiagnostic());
    giveVerdict(function, property, "unknown");
    return error;
  }

  auto format = [&](const Expr &expr) {
    return std::to_string(getValue(*witness, expr));
  };
  constexpr StringLiteral kFaults[] = {"incomplete result", "miscounted term",
                                       "stale read"};
  InFlightDiagnostic error = emitError(loc)
                             << kFaults[llvm::to_underlying(property)] << ": "
                             << what.str(format);
  if (!note.empty())
    error.attachNote() << note.str(format);
  SmallVector<std::string> sizes;
  for (Value argument : function.getArguments())
    if (SmallVector<Expr> own = getMagnitudes(argument); !own.empty())
      sizes.push_back("'" + getDisplayName(argument) + "' is " +
                      llvm::join(llvm::map_range(own, format), "x"));
  if (!sizes.empty())
    error.attachNote() << "when " << llvm::join(sizes, " and ");
  giveVerdict(function, property, "refuted");
  return error;
}
