//===- Report.cpp - What the random tester reached ------------------------===//

#include "selvage/Testing/Fuzz/Report.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

using namespace selvage::fuzz;

static void addCounts(Counts &total, const Counts &more) {
  for (const auto &[name, count] : more)
    total[name] += count;
}

Report &Report::operator+=(const Report &other) {
  cases += other.cases;
  failures += other.failures;
  scheduled += other.scheduled;
  automatic += other.automatic;
  affine += other.affine;
  proved += other.proved;
  values += other.values;
  identicalValues += other.identicalValues;
  openValues += other.openValues;
  inconclusive += other.inconclusive;
  caught += other.caught;
  abandoned += other.abandoned;
  addCounts(proposed, other.proposed);
  addCounts(accepted, other.accepted);
  addCounts(unproved, other.unproved);
  return *this;
}

static std::string formatShare(int64_t part, int64_t whole) {
  int64_t tenths = whole == 0 ? 0 : 1000 * part / whole;
  return llvm::formatv("{0} of {1} ({2}.{3}%)", part, whole, tenths / 10,
                       tenths % 10);
}

void Report::print(llvm::raw_ostream &os) const {
  os << "primitives accepted:\n";
  for (const auto &[name, count] : proposed)
    os << llvm::formatv(
        "  {0,-24}{1}\n", name,
        formatShare(accepted.contains(name) ? accepted.at(name) : 0, count));
  os << "cases with three or more primitives on both targets: "
     << formatShare(scheduled, cases) << "\n"
     << "cases with --schedule auto: " << formatShare(automatic, cases) << "\n"
     << "affine cases proved safe: " << formatShare(proved, affine) << "\n";
  for (const auto &[property, count] : unproved)
    os << llvm::formatv("  {0,-24}{1} unproved\n", property, count);
  if (caught + abandoned > 0)
    os << "schedules that the proof stopped: " << caught << "\n"
       << "schedules that broke the compiler before it: " << abandoned << "\n";
  os << "values identical to the reference's: "
     << formatShare(identicalValues, values) << "\n"
     << "values that the check left open: " << formatShare(openValues, values)
     << "\n"
     << "cases with an inconclusive check: " << formatShare(inconclusive, cases)
     << "\n"
     << cases - failures << " passed, " << failures << " failed\n";
}
