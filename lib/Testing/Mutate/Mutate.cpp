//===- Mutate.cpp - Tests the safety proof on damaged kernels -------------===//

#include "selvage/Testing/Mutate/Mutate.h"

#include "Mutations.h"
#include "Subject.h"

#include "mlir/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

#include <random>

using namespace mlir;
using namespace selvage;
using namespace selvage::mutate;

/// For each kernel and mutation. More would be cheaper, and less varied.
constexpr size_t kMaxWays = 2;
/// So many cases in a row without a mutant mean that the compiler is broken.
constexpr uint64_t kMaxBarrenCases = 100;

Counts Report::getSum() const {
  Counts sum;
  for (const Counts &counts : llvm::make_second_range(byMutation)) {
    sum.refuted += counts.refuted;
    sum.open += counts.open;
    sum.proved += counts.proved;
    sum.faulting += counts.faulting;
    sum.missed += counts.missed;
  }
  return sum;
}

void Report::print(llvm::raw_ostream &os) const {
  os << "| Mutation | Mutants | Refuted | Unproved | Proved | Faults | "
        "Missed |\n|---|---|---|---|---|---|---|\n";
  auto printRow = [&](StringRef name, const Counts &it) {
    os << llvm::formatv("| {0} | {1} | {2} | {3} | {4} | {5} | {6} |\n", name,
                        it.getTotal(), it.refuted, it.open, it.proved,
                        it.faulting, it.missed);
  };
  for (const auto &[name, counts] : byMutation)
    printRow(name, counts);
  printRow("All, from " + std::to_string(kernels) + " programs", getSum());
}

/// Adds `mutant` to `counts`, and gives the fault if the proof missed one.
static std::optional<std::string> judge(Subject &subject, ModuleOp mutant,
                                        Counts &counts) {
  Verdict verdict = subject.prove(mutant);
  if (verdict == Verdict::Refuted)
    ++counts.refuted;
  else
    ++(verdict == Verdict::Proved ? counts.proved : counts.open);
  OwningOpRef<ModuleOp> consumed = mutant.clone();
  std::optional<std::string> fault = subject.findFault(*consumed);
  counts.faulting += fault ? 1 : 0;
  if (!fault || verdict == Verdict::Refuted || verdict == Verdict::Unknown)
    return std::nullopt;
  ++counts.missed;
  return fault;
}

static void testKernel(Subject &subject, std::mt19937_64 &random, int64_t count,
                       Report &report,
                       function_ref<void(std::string, ModuleOp)> found) {
  // A verdict on a mutant tells nothing unless the original is proved.
  OwningOpRef<ModuleOp> original = subject.copy();
  if (!original || subject.prove(*original) != Verdict::Proved)
    return;
  ++report.kernels;
  for (const Mutation &mutation : getMutations()) {
    auto ways = llvm::to_vector(llvm::seq(mutation.countWaysIn(*original)));
    llvm::shuffle(ways.begin(), ways.end(), random);
    for (size_t way : ArrayRef(ways).take_front(kMaxWays)) {
      if (report.getSum().getTotal() == count)
        return;
      OwningOpRef<ModuleOp> mutant = subject.copy();
      mutation.applyIn(*mutant, way);
      // A launch may have no thread left, or too many.
      if (failed(verify(*mutant)))
        continue;
      if (auto fault =
              judge(subject, *mutant, report.byMutation[mutation.name]))
        found(mutation.name.lower() + ": " + *fault, *mutant);
    }
  }
}

llvm::Expected<Report>
mutate::testMutants(uint64_t seed, uint64_t first, int64_t count,
                    function_ref<void(const Miss &)> found) {
  Report report;
  for (const Mutation &mutation : getMutations())
    report.byMutation.try_emplace(mutation.name);
  uint64_t barren = 0;
  for (uint64_t number = first; report.getSum().getTotal() < count; ++number) {
    if (++barren > kMaxBarrenCases)
      return llvm::createStringError("none of " + Twine(kMaxBarrenCases) +
                                     " cases in a row gave a proved kernel");
    std::optional<fuzz::DrawnCase> drawn =
        fuzz::drawCase(seed, number, /*onGpu=*/true);
    if (!drawn)
      continue;
    Subject subject(*drawn);
    std::mt19937_64 random(seed + number);
    int64_t before = report.getSum().getTotal();
    testKernel(subject, random, count, report,
               [&](std::string message, ModuleOp mutant) {
                 Miss miss{number, std::move(message), ""};
                 llvm::raw_string_ostream(miss.source) << mutant << "\n";
                 found(miss);
               });
    if (report.getSum().getTotal() > before)
      barren = 0;
  }
  return report;
}
