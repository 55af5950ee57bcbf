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
/// Of the cases that are damaged before lowering.
constexpr uint64_t kCpuOneIn = 3;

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
  os << "| Mutation | Mutants | Refuted | Unproved | Proved | Wrong | "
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
                                        Processor processor, Counts &counts) {
  OwningOpRef<ModuleOp> lowered = mutant.clone();
  Verdict verdict = subject.prove(*lowered);
  if (verdict == Verdict::Refuted)
    ++counts.refuted;
  else
    ++(verdict == Verdict::Proved ? counts.proved : counts.open);
  bool isAccepted = verdict == Verdict::Proved || verdict == Verdict::Checked;
  if (!isAccepted) {
    lowered = mutant.clone();
    // On the CPU, it could damage this process.
    if (processor == Processor::Cpu || !subject.lower(*lowered))
      return std::nullopt;
  }
  std::optional<std::string> fault = subject.findFault(*lowered);
  counts.faulting += fault ? 1 : 0;
  if (!fault || !isAccepted)
    return std::nullopt;
  ++counts.missed;
  return fault;
}

/// Tests at most `count` mutants, and gives their number.
static int64_t testKernel(const fuzz::DrawnCase &drawn, Phase phase,
                          Processor processor, std::mt19937_64 &random,
                          int64_t count, Report &report,
                          function_ref<void(std::string, ModuleOp)> found) {
  Subject subject(drawn, phase, processor);
  // A verdict on a mutant tells nothing unless the original is proved.
  OwningOpRef<ModuleOp> original = subject.copy();
  if (!original || subject.prove(*subject.copy()) != Verdict::Proved)
    return 0;
  ++report.kernels;
  int64_t tested = 0;
  for (const Mutation &mutation : getMutations()) {
    if (mutation.phase != phase)
      continue;
    auto ways = llvm::to_vector(
        llvm::seq(mutation.countWaysIn(*selectFunction(*original, ""))));
    llvm::shuffle(ways.begin(), ways.end(), random);
    for (size_t way : ArrayRef(ways).take_front(kMaxWays)) {
      if (tested == count)
        return tested;
      OwningOpRef<ModuleOp> mutant = subject.copy();
      mutation.applyIn(*selectFunction(*mutant, ""), way);
      // A launch may have no thread left, or too many.
      if (failed(verify(*mutant)))
        continue;
      ++tested;
      if (auto fault = judge(subject, *mutant, processor,
                             report.byMutation[mutation.name]))
        found(mutation.name.lower() + ": " + *fault, *mutant);
    }
  }
  return tested;
}

llvm::Expected<Report>
mutate::testMutants(uint64_t seed, uint64_t first, int64_t count,
                    function_ref<void(const Miss &)> found) {
  Report report;
  for (const Mutation &mutation : getMutations())
    report.byMutation.try_emplace(mutation.name);
  uint64_t barren = 0;
  int64_t loweredLeft = count / 2, scheduledLeft = count - loweredLeft;
  for (uint64_t number = first; scheduledLeft + loweredLeft > 0; ++number) {
    if (++barren > kMaxBarrenCases)
      return llvm::createStringError("none of " + Twine(kMaxBarrenCases) +
                                     " cases in a row gave a proved kernel");
    // The phase that has more left to do takes the next case.
    bool isScheduled = scheduledLeft >= loweredLeft;
    int64_t &left = isScheduled ? scheduledLeft : loweredLeft;
    bool onGpu = !isScheduled || number % kCpuOneIn != 0;
    std::optional<fuzz::DrawnCase> drawn = fuzz::drawCase(seed, number, onGpu);
    if (!drawn)
      continue;
    std::mt19937_64 random(seed + number);
    int64_t tested =
        testKernel(*drawn, isScheduled ? Phase::Scheduled : Phase::Lowered,
                   onGpu ? Processor::Gpu : Processor::Cpu, random, left,
                   report, [&](std::string message, ModuleOp mutant) {
                     Miss miss{number, std::move(message), ""};
                     llvm::raw_string_ostream(miss.source) << mutant << "\n";
                     found(miss);
                   });
    left -= tested;
    if (tested > 0)
      barren = 0;
  }
  return report;
}
