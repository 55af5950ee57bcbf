//===- Notes.cpp - From remarks to notes ----------------------------------===//

#include "Notes.h"

#include "Pseudocode.h"

#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace mlir;
using namespace selvage;
using namespace selvage::explain;

Note explain::readRemark(const remark::detail::Remark &remark) {
  Note note;
  note.line = getLine(remark.getLocation());
  note.topic = remark.getRemarkName();
  for (const auto &argument : remark.getArgs()) {
    // Upstream files plain text under this key.
    if (argument.key == "Remark")
      note.text += argument.val;
    else if (argument.key == "version")
      note.versions = {argument.val};
    else
      note.metrics[argument.key] = argument.val;
  }
  return note;
}

static std::string getMetric(const Note &note, const std::string &key) {
  auto found = note.metrics.find(key);
  return found == note.metrics.end() ? "" : found->second;
}

static std::string getVersion(const Note &note) {
  return note.versions.empty() ? "" : note.versions.front();
}

static void takeVerdicts(Report &report) {
  llvm::erase_if(report.notes, [&](const Note &note) {
    if (!note.metrics.contains("verdict"))
      return false;
    report.proof.push_back(
        {getMetric(note, "property"), getMetric(note, "verdict")});
    return true;
  });
}

/// No pass remarks on an access that it never had a chance to widen.
static void noteScalarAccesses(Report &report) {
  std::set<std::tuple<unsigned, std::string, std::string>> explained;
  for (const Note &note : report.notes)
    if (note.topic == "access")
      explained.emplace(note.line, getVersion(note), getMetric(note, "buffer"));
  for (const KernelReport &kernel : report.kernels)
    for (const AccessReport &access : kernel.accesses) {
      if (explained.contains({access.line, kernel.version, access.buffer}))
        continue;
      Note &note = report.notes.emplace_back();
      note.line = access.line;
      note.topic = "access";
      note.text = llvm::formatv("the {0} '{1}' moves {2} bytes, one element at "
                                "a time: it is in no vectorized loop",
                                access.isWrite ? "store to" : "load from",
                                access.buffer, access.bytes);
      if (!kernel.version.empty())
        note.versions = {kernel.version};
      note.metrics = {{"buffer", access.buffer},
                      {"width", std::to_string(access.bytes)}};
    }
}

/// Versions, heads and tails are copies of one nest, so most remarks repeat.
static void mergeRepeats(std::vector<Note> &notes) {
  std::map<unsigned, std::set<std::string>> versionsByLine;
  std::map<std::pair<unsigned, std::string>, size_t> positions;
  std::map<unsigned, std::vector<Note>> notesByLine;
  for (const Note &note : notes) {
    std::vector<Note> &merged = notesByLine[note.line];
    versionsByLine[note.line].insert(note.versions.begin(),
                                     note.versions.end());
    auto [entry, isNew] =
        positions.try_emplace({note.line, note.text}, merged.size());
    if (isNew)
      merged.push_back(note);
    else if (!note.versions.empty() &&
             !llvm::is_contained(merged[entry->second].versions,
                                 getVersion(note)))
      merged[entry->second].versions.push_back(getVersion(note));
  }
  notes.clear();
  for (auto &[line, merged] : notesByLine)
    for (Note &note : merged) {
      if (note.versions.size() == versionsByLine[line].size())
        note.versions.clear();
      notes.push_back(std::move(note));
    }
}

void explain::editNotes(Report &report) {
  takeVerdicts(report);
  noteScalarAccesses(report);
  mergeRepeats(report.notes);
}
