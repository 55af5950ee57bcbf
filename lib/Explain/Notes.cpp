//===- Notes.cpp - From remarks to notes ----------------------------------===//

#include "Notes.h"
#include "selvage/Graph/Group.h"

#include "Pseudocode.h"

#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace mlir;
using namespace selvage;
using namespace selvage::explain;

Note explain::readRemark(const remark::detail::Remark &remark, Location home) {
  Note note;
  note.line = getLine(remark.getLocation(), home);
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

/// A property is proved only if it is in every fusion group.
static void addVerdict(Report &report, const Verdict &verdict) {
  auto known = llvm::find_if(report.proof, [&](const Verdict &other) {
    return other.property == verdict.property;
  });
  if (known == report.proof.end())
    report.proof.push_back(verdict);
  else if (known->verdict == "proved" || verdict.verdict == "unknown")
    *known = verdict;
}

/// Moves the notes that have a section of their own there. The kernels state
/// their launches and versions already.
static void takeSections(Report &report) {
  std::set<std::pair<unsigned, std::string>> seen;
  llvm::erase_if(report.notes, [&](const Note &note) {
    if (note.metrics.contains("verdict")) {
      addVerdict(report,
                 {getMetric(note, "property"), getMetric(note, "verdict")});
      return true;
    }
    if (note.topic == "precondition" &&
        getMetric(note, "message") != graph::kAssumed &&
        seen.emplace(note.line, note.text).second)
      report.preconditions.push_back({note.line, getMetric(note, "condition"),
                                      getMetric(note, "message"),
                                      getMetric(note, "tester") == "kernel"});
    return note.topic == "precondition" || note.topic == "launch" ||
           (note.topic == "version" && getMetric(note, "bits") != "64");
  });
}

/// Lists the single elements of each line together. Those at the ragged end of
/// a vector are covered by the vectorizer's note.
static void gatherElements(std::vector<Note> &notes) {
  std::set<std::tuple<unsigned, std::string, std::string>> explained;
  for (const Note &note : notes)
    if (note.topic == "access")
      explained.emplace(note.line, getVersion(note), getMetric(note, "buffer"));
  std::map<std::pair<unsigned, std::string>, llvm::SmallVector<std::string>>
      lists;
  llvm::erase_if(notes, [&](const Note &note) {
    if (note.topic != "element")
      return false;
    std::string buffer = getMetric(note, "buffer");
    if (explained.contains({note.line, getVersion(note), buffer}))
      return true;
    std::string item =
        llvm::formatv("{0} '{1}' ({2} B)", getMetric(note, "kind"), buffer,
                      getMetric(note, "width"));
    auto &list = lists[{note.line, getVersion(note)}];
    if (!llvm::is_contained(list, item))
      list.push_back(item);
    return true;
  });
  for (const auto &[place, list] : lists) {
    Note &note = notes.emplace_back();
    note.line = place.first;
    note.topic = "access";
    note.text = llvm::join(list, ", ") + ": not in a vectorized loop";
    if (!place.second.empty())
      note.versions = {place.second};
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
  takeSections(report);
  gatherElements(report.notes);
  mergeRepeats(report.notes);
}
