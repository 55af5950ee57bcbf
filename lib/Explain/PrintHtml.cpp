//===- PrintHtml.cpp - A report as one page -------------------------------===//

#include "DrawWarp.h"
#include "Wording.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::explain;

static constexpr StringLiteral kStyle = R"css(
:root { color-scheme: light dark; --faint: light-dark(#5c6370, #9aa3b2);
  --panel: light-dark(#f3f4f7, #23262d); --rule: light-dark(#d3d7df, #3d424d);
  --good: light-dark(#176b3a, #6fd69a); --bad: light-dark(#b3261e, #ff8f87); }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; margin-bottom: 0; }
h2 { font-size: 1.2rem; margin-top: 2rem; border-bottom: 1px solid var(--rule); }
pre, code, svg text { font-family: ui-monospace, "DejaVu Sans Mono", monospace; }
pre, code { font-size: 13px; }
pre { background: var(--panel); padding: .6rem; overflow-x: auto; }
td { padding: .1rem .7rem .1rem 0; vertical-align: baseline; }
summary { cursor: pointer; margin: .5rem 0; }
figure { margin: 1.1rem 0; }
.faint { color: var(--faint); }
.good, .bad { font-weight: 600; }
.good { color: var(--good); }
.bad { color: var(--bad); }
svg { display: block; max-width: 100%; margin-top: .3rem; }
svg text { font-size: 10px; fill: var(--faint); }
svg .end { text-anchor: end; }
svg .mid { text-anchor: middle; }
svg .in { fill: #111; }
svg rect { stroke: var(--rule); }
svg .idle { fill: var(--panel); }
svg .moved { fill: light-dark(#f9cdc9, #6b2c28); }
svg .lane { stroke: #0005; }
)css";

static std::string escape(StringRef text) {
  std::string escaped;
  raw_string_ostream os(escaped);
  printHTMLEscaped(text, os);
  return escaped;
}

static std::string writeLine(unsigned line) {
  return line == 0 ? "" : std::to_string(line);
}

static void printNest(const Pseudocode &nest, bool showsFallbacks,
                      raw_ostream &os) {
  os << "<pre>";
  for (const CodeLine &code : nest)
    if (showsFallbacks || !code.isFallback)
      os << formatv(
          "<span class=\"faint\">{0,4}</span>  {1}{2}\n", writeLine(code.line),
          std::string(size_t{2} * code.depth, ' '), escape(code.text));
  os << "</pre>\n";
}

static void printLoops(const Report &report, raw_ostream &os) {
  if (!report.steps.empty())
    os << "<h2>Steps</h2>\n";
  for (const Step &step : report.steps) {
    os << formatv("<details><summary><code>{0}</code></summary>",
                  escape(step.primitive));
    printNest(step.nest, /*showsFallbacks=*/true, os);
    os << "</details>\n";
  }
  os << "<h2>Loops</h2>\n";
  if (!report.stages.empty())
    os << "<p>Stages: <code>" << escape(listStages(report)) << "</code></p>\n";
  printNest(report.nest, /*showsFallbacks=*/false, os);
  if (none_of(report.nest, std::mem_fn(&CodeLine::isFallback)))
    return;
  os << "<details><summary>With every version</summary>";
  printNest(report.nest, /*showsFallbacks=*/true, os);
  os << "</details>\n";
}

static void printDecisions(const Report &report, raw_ostream &os) {
  os << "<h2>Decisions</h2>\n<table>\n";
  auto printRow = [&](StringRef label, StringRef text) {
    os << formatv("<tr><td class=\"faint\">{0}</td><td>{1}</td></tr>\n", label,
                  text);
  };
  std::optional<unsigned> line;
  for (const Note &note : report.notes) {
    if (line != note.line && note.line != 0)
      printRow("<b>line " + writeLine(note.line) + "</b>",
               "<code>" + escape(quoteLine(report, note.line)) + "</code>");
    line = note.line;
    printRow(escape(note.topic), escape(describe(note)));
  }
  os << "</table>\n";
  if (!report.preconditions.empty())
    os << "<h2>Preconditions</h2>\n";
  os << "<table>\n";
  for (const Precondition &precondition : report.preconditions)
    printRow("line " + writeLine(precondition.line),
             escape(describe(precondition)));
  os << "</table>\n";
}

static std::string writeCost(const AccessReport &access, const Sample &sample) {
  auto badge = [](bool isGood, StringRef text) {
    return formatv("<span class=\"{0}\">{1}</span>", isGood ? "good" : "bad",
                   text)
        .str();
  };
  if (access.scope == loop::Scope::Shared)
    return sample.bankConflicts == 0
               ? badge(true, "no bank conflict")
               : badge(false,
                       formatv("bank conflicts: {0}", sample.bankConflicts)
                           .str());
  // A run that starts inside a sector ends inside one more.
  bool isCoalesced = sample.sectors <= sample.leastSectors + 1;
  return badge(isCoalesced, formatv("{0}: sectors {1}, at best {2}",
                                    isCoalesced ? "coalesced" : "uncoalesced",
                                    sample.sectors, sample.leastSectors)
                                .str());
}

static void printAccess(const AccessReport &access, raw_ostream &os) {
  os << formatv(
      "<figure><figcaption>{0} {1} <code>{2}</code>, {3} B a thread. ",
      stringifyEnum(access.scope), access.isWrite ? "store" : "load",
      escape(access.text), access.bytes);
  if (!access.sample) {
    os << "<span class=\"faint\">None of the sample sizes reaches "
          "it.</span></figcaption></figure>\n";
    return;
  }
  os << formatv(
      "{0}<br><span class=\"faint\">Line {1}, with {2}</span></figcaption>\n",
      writeCost(access, *access.sample), access.line,
      escape(access.sample->assumptions));
  drawWarp(access, *access.sample, os);
  os << "</figure>\n";
}

static void printKernels(const Report &report, raw_ostream &os) {
  if (report.kernels.empty())
    return;
  os << "<h2>Kernels</h2>\n<p class=\"faint\">Each picture is one warp at one "
        "access. A row "
        "is 128 bytes, and untouched rows are left out. Numbers are lanes; + "
        "marks an address that several share. Red bytes are moved and not "
        "wanted. "
        "In shared memory, a column is a bank.</p>\n";
  if (!report.assemblerError.empty())
    os << "<p>Registers and spills are unknown: "
       << escape(report.assemblerError) << "</p>\n";
  // A nest's versions stand together, and the first is the usual one.
  unsigned previousLine = 0;
  for (const KernelReport &kernel : report.kernels) {
    bool isFallback = !kernel.version.empty() && kernel.line == previousLine;
    previousLine = kernel.line;
    os << formatv("<details{0}><summary><b>{1}</b>: {2}</summary>\n",
                  isFallback ? "" : " open", escape(nameKernel(kernel)),
                  escape(describeLaunch(kernel)));
    if (!kernel.condition.empty())
      os << "<p>Runs where <code>" << escape(kernel.condition)
         << "</code></p>\n";
    for (const AccessReport &access : kernel.accesses)
      printAccess(access, os);
    os << "</details>\n";
  }
}

void explain::printHtml(const Report &report, raw_ostream &os) {
  std::string title = escape("@" + report.function + " for " + report.target);
  os << "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, "
        "initial-scale=1\">\n"
     << "<title>" << title << "</title>\n<style>" << kStyle << "</style>\n"
     << "<h1>" << title << "</h1>\n<div class=\"faint\">" << escape(report.file)
     << "</div>\n";
  os << "<h2>Proof</h2>\n";
  for (const std::string &sentence : describeProof(report))
    os << "<p>" << escape(sentence) << "</p>\n";
  if (!report.pairs.empty())
    os << "<h2>In place</h2>\n";
  for (const std::string &sentence : describeInPlace(report))
    os << "<p>" << escape(sentence) << "</p>\n";
  printLoops(report, os);
  printDecisions(report, os);
  printKernels(report, os);
  os << "</html>\n";
}
