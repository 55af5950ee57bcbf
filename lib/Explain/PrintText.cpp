//===- PrintText.cpp - A report for a terminal ----------------------------===//
//
// Every row starts with the line of the source that it comes from.
//
//===----------------------------------------------------------------------===//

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
  // Names come from the user's file, and must not steer the terminal.
  for (char c : text.str())
    os << (isASCII(c) && !isPrint(c) ? ' ' : c);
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
  os << "Proof\n";
  for (const std::string &sentence : describeProof(report))
    printer.printRow(0, 0, sentence);
}
