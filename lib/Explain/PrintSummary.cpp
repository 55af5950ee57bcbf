//===- PrintSummary.cpp - A report in one screen --------------------------===//

#include "Costs.h"
#include "Wording.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace llvm;
using namespace selvage;
using namespace selvage::explain;

/// With its other lines, the summary then fills a terminal of 24 x 100.
constexpr size_t kMaxRows = 14, kMaxCosts = 5, kColumns = 100;

static std::string fit(StringRef text, size_t columns) {
  return text.size() <= columns ? text.str()
                                : (text.take_front(columns - 3) + "...").str();
}

/// The widest global access of one kind, and the narrowest if that differs.
static std::string describeWidths(const KernelReport &kernel, bool isWrite) {
  std::set<unsigned> widths;
  for (const AccessReport &access : kernel.accesses)
    if (access.scope == loop::Scope::Global && access.isWrite == isWrite)
      widths.insert(access.bytes);
  if (widths.size() < 2)
    return widths.empty() ? "-" : utostr(*widths.begin());
  return formatv("{0}-{1}", *widths.begin(), *widths.rbegin());
}

/// Blocks times threads.
static std::string describeShape(const KernelReport &kernel) {
  int64_t blocks = 1;
  bool isDynamic = false;
  for (StringRef extent : kernel.grid) {
    int64_t count = 1;
    isDynamic |= !to_integer(extent, count);
    blocks *= count;
  }
  return formatv("{0} x {1}", isDynamic ? "?" : itostr(blocks),
                 product_of(kernel.block));
}

/// Every kernel if they fit, and else the first version of each group. The
/// costliest groups come first.
static SmallVector<size_t> chooseRows(const Report &report) {
  ArrayRef<KernelReport> units = report.getUnits();
  auto rows = to_vector(seq(units.size()));
  if (rows.size() > kMaxRows && report.groups.size() > 1)
    erase_if(rows, [&](size_t row) {
      return row > 0 && units[row].group == units[row - 1].group &&
             units[row].condition != units[row - 1].condition;
    });
  sort(rows, [&](size_t a, size_t b) {
    return std::pair(-report.groups[units[a].group].cost, a) <
           std::pair(-report.groups[units[b].group].cost, b);
  });
  return rows;
}

void explain::printSummary(const Report &report, raw_ostream &os) {
  auto print = [&](const std::string &line) {
    printPlain(fit(StringRef(line).rtrim(), kColumns), os);
    os << '\n';
  };
  bool isOnGpu = report.target != "cpu";
  print(formatv("@{0} for {1}: {2} fusion group(s){3}",
                fit(report.function, 40), report.target, report.groups.size(),
                isOnGpu ? formatv(", {0} launch(es)", report.launches).str()
                        : ""));

  constexpr const char *kRow = "{0,3} {1,5}  {2,-16} {3,-8} {4,4} {5,5}  "
                               "{6,-14} {7,4}  {8,-7} {9,-7} {10}";
  print(formatv(kRow, "#", "Line", "Rule", "Version", "Uses", "Cost",
                "Grid x block", "Regs", "Load B", "Store B", "Proof"));
  double total = 0;
  for (const GroupReport &group : report.groups)
    total += group.cost;
  SmallVector<size_t> rows = chooseRows(report);
  rows.truncate(std::min(rows.size(), kMaxRows));
  std::vector<std::pair<size_t, std::string>> costs;
  for (size_t row : rows) {
    const KernelReport &kernel = report.getUnits()[row];
    const GroupReport &group = report.groups[kernel.group];
    print(formatv(kRow, row, kernel.line,
                  kernel.rule.empty() ? "your schedule" : kernel.rule,
                  kernel.version.empty() ? "-" : fit(kernel.version, 8),
                  kernel.uses,
                  formatv("{0:P0}", total > 0 ? group.cost / total : 0).str(),
                  isOnGpu ? describeShape(kernel) : "-",
                  kernel.resources ? utostr(kernel.resources->registers) : "-",
                  describeWidths(kernel, false), describeWidths(kernel, true),
                  StringRef(group.verdict).split(" at ").first));
    // Few calls take a 64-bit version, and what holds for several versions is
    // said once.
    for (const std::string &cost : findCosts(kernel, group, report.target))
      if (kernel.version != "64-bit" && none_of(costs, [&](const auto &known) {
            return known.second == cost &&
                   report.getUnits()[known.first].group == kernel.group;
          }))
        costs.emplace_back(row, cost);
  }
  if (size_t more = report.getUnits().size() - rows.size())
    print(formatv("    and {0} more", more));

  SmallVector<std::string> inPlace;
  for (const Program::InPlacePair &pair : report.pairs)
    if (pair.obstacle.empty())
      inPlace.push_back(
          formatv("argument {0} as result {1}", pair.argument, pair.result));
  if (!inPlace.empty())
    print("In place: " + join(inPlace, ", "));

  print(costs.empty() ? "Nothing stands out as likely to cost time."
                      : "Most likely to cost time");
  for (const auto &[row, cost] :
       ArrayRef(costs).take_front(kMaxCosts - !inPlace.empty()))
    print(formatv("{0,3} {1}", row, cost));
  print("--kernel N shows one row in detail, and --all the whole report.");
}
