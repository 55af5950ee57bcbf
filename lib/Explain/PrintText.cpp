//===- PrintText.cpp - A report for a terminal ----------------------------===//
//
// Every row starts with the line of the source that it comes from.
//
//===----------------------------------------------------------------------===//

#include "Costs.h"
#include "Wording.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::explain;

namespace {
struct TextPrinter {
  void printRow(unsigned line, unsigned depth, const Twine &text);
  void printNest(const Pseudocode &nest);
  void printSteps();
  void printNotes();
  void printLaunch();

  const Report &report;
  bool showsFallbacks;
  raw_ostream &os;
};
} // namespace

void TextPrinter::printRow(unsigned line, unsigned depth, const Twine &text) {
  os << formatv("{0,5} | ", line == 0 ? "" : std::to_string(line));
  os.indent(2 * depth);
  printPlain(text.str(), os);
  os << '\n';
}

void TextPrinter::printNest(const Pseudocode &nest) {
  for (auto [position, code] : enumerate(nest)) {
    if (code.isFallback && !showsFallbacks)
      continue;
    bool hidesNext = !showsFallbacks && position + 1 < nest.size() &&
                     nest[position + 1].isFallback;
    printRow(code.line, code.depth,
             code.text + (hidesNext ? ", shown by --versions" : ""));
  }
}

void TextPrinter::printSteps() {
  for (auto [number, step] : enumerate(report.steps)) {
    os << "Step " << number << "\n";
    printRow(step.line, 0, "# " + step.primitive);
    printNest(step.nest);
  }
}

void TextPrinter::printNotes() {
  if (!report.notes.empty())
    os << "Decisions\n";
  std::optional<unsigned> line;
  for (const Note &note : report.notes) {
    if (line != note.line)
      printRow(note.line, 0, quoteLine(report, note.line));
    line = note.line;
    printRow(0, 1, note.topic + ": " + describe(note));
  }
}

void TextPrinter::printLaunch() {
  if (!report.preconditions.empty())
    os << "Preconditions\n";
  for (const Precondition &precondition : report.preconditions)
    printRow(precondition.line, 0, describe(precondition));
  if (!report.kernels.empty())
    os << "Kernels\n";
  for (const KernelReport &kernel : report.kernels) {
    printRow(kernel.line, 0,
             nameKernel(kernel) + ": " + describeLaunch(kernel));
    if (!kernel.condition.empty())
      printRow(0, 1, "runs where " + kernel.condition);
  }
  if (!report.assemblerError.empty())
    printRow(0, 0,
             "registers and spills are unknown: " + report.assemblerError);
}

void explain::printText(const Report &report, bool showsFallbacks,
                        raw_ostream &os) {
  TextPrinter printer{report, showsFallbacks, os};
  os << '@';
  printEscapedString(report.function, os);
  os << " in ";
  printEscapedString(report.file, os);
  os << " for " << report.target;
  if (!report.stages.empty()) {
    os << ", with the stages ";
    printEscapedString(listStages(report), os);
  }
  os << '\n';
  printer.printSteps();
  os << "Loops\n";
  printer.printNest(report.nest);
  printer.printNotes();
  printer.printLaunch();
  if (!report.pairs.empty())
    os << "In place\n";
  for (const std::string &sentence : describeInPlace(report))
    printer.printRow(0, 0, sentence);
  os << "Proof\n";
  for (const std::string &sentence : describeProof(report))
    printer.printRow(0, 0, sentence);
}

/// The rows of kernel `position` of `count` in `nest`. All rows, where a later
/// pass has erased a kernel.
static Pseudocode findKernel(ArrayRef<CodeLine> nest, size_t position,
                             size_t count) {
  auto starts = to_vector(make_pointer_range(nest));
  erase_if(starts, [](const CodeLine *code) {
    return !StringRef(code->text).starts_with("kernel");
  });
  if (starts.size() != count)
    return nest;
  const CodeLine *start = starts[position];
  Pseudocode rows(start, std::find_if(start + 1, nest.data() + nest.size(),
                                      [&](const CodeLine &code) {
                                        return code.depth <= start->depth;
                                      }));
  for (CodeLine &code : rows)
    code.depth -= start->depth;
  return rows;
}

void explain::printKernel(const Report &report, size_t number,
                          raw_ostream &os) {
  checkInvariant(number < report.getUnits().size(),
                 "the report has this kernel");
  const KernelReport &kernel = report.getUnits()[number];
  const GroupReport &group = report.groups[kernel.group];
  Report own = report;
  erase_if(own.notes, [&](const Note &note) {
    return !group.lines.contains(note.line) ||
           (!note.versions.empty() &&
            !is_contained(note.versions, kernel.version));
  });
  TextPrinter printer{own, /*showsFallbacks=*/true, os};
  printer.printRow(kernel.line, 0, nameKernel(kernel));
  if (report.target != "cpu")
    printer.printRow(0, 1, describeLaunch(kernel));
  if (!kernel.condition.empty())
    printer.printRow(0, 1, "runs where " + kernel.condition);
  for (StringRef choice : split(kernel.configuration, "; "))
    if (!choice.empty())
      printer.printRow(0, 1, "configuration: " + choice);
  for (const std::string &cost : findCosts(kernel, group, report.target))
    printer.printRow(0, 1, "may cost time: " + cost);

  auto countInGroup = [&](ArrayRef<KernelReport> some) {
    return count_if(some, [&](const KernelReport &other) {
      return other.group == kernel.group;
    });
  };
  os << "Loops\n";
  printer.printNest(
      findKernel(ArrayRef(report.nest).slice(group.firstRow, group.rows),
                 countInGroup(report.getUnits().take_front(number)),
                 countInGroup(report.getUnits())));
  printer.printNotes();
}
