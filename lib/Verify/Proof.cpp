//===- Proof.cpp - Reporting what is refuted, and what is unproved --------===//

#include "Proof.h"

#include "selvage/Analysis/Index/Thorough.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Verify/Unproved.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop::safety;

constexpr int kMaxFailedSearches = 3;

constexpr llvm::StringLiteral kUnprovedMark = "unproved";

void loop::markUnproved(Diagnostic &error) {
  error.getMetadata().emplace_back(kUnprovedMark);
}

bool loop::isUnproved(Diagnostic &error) {
  return llvm::any_of(error.getMetadata(), [](const DiagnosticArgument &mark) {
    return mark.getKind() ==
               DiagnosticArgument::DiagnosticArgumentKind::String &&
           mark.getAsString() == kUnprovedMark;
  });
}

std::optional<Counterexample> Proof::findExample(const Facts &facts,
                                                 ArrayRef<Condition> conditions,
                                                 ArrayRef<Operation *> ops) {
  if (failedSearches == kMaxFailedSearches)
    return std::nullopt;
  hasSearched |= !findBlindSpot(ops);
  return Counterexample::find(facts, conditions, ops);
}

bool Proof::retry(function_ref<bool()> attempt) {
  bool holds = failedRetries < kMaxFailedSearches && thoroughly(attempt);
  failedRetries += holds ? 0 : 1;
  return holds;
}

bool Proof::isHopeless() const {
  return hasFailed() || (isUnchecked && failedSearches == kMaxFailedSearches);
}

InFlightDiagnostic Proof::refute(Operation *op) {
  isRefuted = true;
  return emitError(op->getLoc());
}

void Proof::reportUnproved(Operation *op, const Twine &claim,
                           const Twine &reason, StringRef remedy) {
  failedSearches += std::exchange(hasSearched, false) ? 1 : 0;
  isUnchecked |= remedy.empty();
  std::string message = ("cannot prove that " + claim + ": " + reason).str();
  bool isRefused = isRequired || (remedy.empty() && refusesGaps);
  if (!isRequired) {
    message += "; " + (remedy.empty() ? "no run-time check covers this"
                                      : remedy.str());
    if (isRefused)
      message += ", so only --skip-proof compiles it";
  }
  if (llvm::is_contained(unproved, std::pair(op->getLoc(), message)))
    return;
  unproved.emplace_back(op->getLoc(), message);
  if (isRefused)
    loop::markUnproved(
        *emitError(op->getLoc(), message).getUnderlyingDiagnostic());
  else
    emitWarning(op->getLoc()) << message;
  loop::remark(op, "proof") << message;
}

StringRef Proof::getVerdict() const {
  if (isRefuted)
    return "refuted";
  if (unproved.empty())
    return "proved";
  return isUnchecked || isRequired ? "unknown" : "checked at run time";
}
