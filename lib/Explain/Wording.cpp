//===- Wording.cpp - Sentences that the text and the page share -----------===//

#include "Wording.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace selvage;
using namespace selvage::explain;
using llvm::formatv;

static constexpr size_t kMaxQuoteBytes = 90;

std::string explain::listStages(const Report &report) {
  return llvm::join(
      llvm::map_range(report.stages, std::mem_fn(&StageName::name)), ", ");
}

std::string explain::nameKernel(const KernelReport &kernel) {
  std::string text = kernel.name;
  if (!kernel.version.empty())
    text += ", the " + kernel.version + " version";
  if (!kernel.rule.empty())
    text += ", by the " + kernel.rule + " rule";
  if (kernel.uses > 1)
    text += formatv(", for {0} equal groups", kernel.uses);
  return text;
}

std::string explain::describeLaunch(const KernelReport &kernel) {
  std::string text =
      formatv("grid ({0}), block ({1}), {2} bytes shared, {3}-bit indices",
              llvm::join(kernel.grid, ", "),
              llvm::make_range(kernel.block.begin(), kernel.block.end()),
              kernel.sharedBytes, kernel.indexBits);
  if (!kernel.resources)
    return text;
  const KernelResources &used = *kernel.resources;
  text += formatv(", {0} registers", used.registers);
  if (used.stackBytes != 0)
    text += formatv(", {0} bytes of stack", used.stackBytes);
  if (used.spillStoreBytes == 0 && used.spillLoadBytes == 0)
    return text + ", no spills";
  return text + formatv(", spills of {0} bytes stored and {1} loaded",
                        used.spillStoreBytes, used.spillLoadBytes)
                    .str();
}

std::string explain::describe(const Precondition &precondition) {
  return formatv("{0}, tested by the {1}: {2}", precondition.condition,
                 precondition.isOnDevice ? "kernel" : "launcher",
                 precondition.message);
}

std::string explain::describe(const Note &note) {
  if (note.versions.empty())
    return note.text;
  return formatv("{0} [{1}]", note.text, llvm::join(note.versions, ", "));
}

std::vector<std::string> explain::describeProof(const Report &report) {
  if (report.proof.empty())
    return {"not attempted"};
  llvm::MapVector<llvm::StringRef, llvm::SmallVector<llvm::StringRef>> groups;
  for (const Verdict &verdict : report.proof)
    groups[verdict.verdict].push_back(verdict.property);
  std::vector<std::string> sentences;
  for (const auto &[verdict, properties] : groups)
    sentences.push_back(
        formatv("{0}: {1}", verdict, llvm::join(properties, ", ")));
  return sentences;
}

std::string explain::quoteLine(const Report &report, unsigned line) {
  auto found = report.source.find(line);
  if (found == report.source.end())
    return "";
  const std::string &text = found->second;
  return text.size() <= kMaxQuoteBytes
             ? text
             : text.substr(0, kMaxQuoteBytes) + " ...";
}

void explain::printPlain(llvm::StringRef text, llvm::raw_ostream &os) {
  for (char c : text)
    os << (llvm::isASCII(c) && !llvm::isPrint(c) ? ' ' : c);
}

std::vector<std::string> explain::describeInPlace(const Report &report) {
  std::vector<std::string> sentences;
  for (const auto &[argument, result, obstacle] : report.pairs)
    sentences.push_back(
        llvm::formatv("result {0} {1} be the same buffer as argument {2}{3}",
                      result, obstacle.empty() ? "may" : "must not", argument,
                      obstacle.empty() ? "" : ": " + obstacle));
  return sentences;
}
