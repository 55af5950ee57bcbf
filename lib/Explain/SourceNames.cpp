//===- SourceNames.cpp - Values by the names in the user's file -----------===//
//
// MLIR's parser drops SSA names. They are put back into the finished report,
// and not into the IR, where they would change the names of caches and stages.
//
//===----------------------------------------------------------------------===//

#include "SourceNames.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::explain;

static bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// The `%name` that `text` starts with, or nothing.
static StringRef takeName(StringRef text) {
  if (!text.starts_with("%"))
    return "";
  auto continues = [](char c) {
    return isWordCharacter(c) || StringRef("$.-").contains(c);
  };
  return text.take_front(1 + text.drop_front().take_while(continues).size());
}

/// An argument's location is its name, and a result's is the op that follows.
static StringRef findName(Value value, ArrayRef<StringRef> lines) {
  auto place = dyn_cast<FileLineColLoc>(value.getLoc());
  if (!place || place.getLine() - 1 >= lines.size() || place.getColumn() == 0)
    return "";
  StringRef line = lines[place.getLine() - 1];
  if (isa<BlockArgument>(value))
    return takeName(line.substr(place.getColumn() - 1));
  StringRef before = line.take_front(place.getColumn() - 1).trim();
  return before.consume_back("=") && takeName(before) == before.rtrim()
             ? before.rtrim()
             : "";
}

SourceNames explain::findSourceNames(func::FuncOp function,
                                     ArrayRef<StringRef> lines) {
  SourceNames names;
  auto add = [&](Value value) {
    if (StringRef name = findName(value, lines); !name.empty())
      names.try_emplace(getDisplayName(value), name);
  };
  llvm::for_each(function.getArguments(), add);
  function.walk([&](Operation *op) {
    if (op->getNumResults() == 1 && op->getResult(0).getType().isIntOrIndex())
      add(op->getResult(0));
  });
  return names;
}

void explain::applySourceNames(const SourceNames &names, Report &report) {
  auto rename = [&](std::string &text) {
    std::string renamed;
    for (StringRef rest = text; !rest.empty();) {
      StringRef word = rest.take_while(isWordCharacter);
      if (word.empty())
        word = rest.take_front();
      auto found = names.find(word);
      renamed += found == names.end() ? word : StringRef(found->second);
      rest = rest.drop_front(word.size());
    }
    text = std::move(renamed);
  };
  auto renameNest = [&](Pseudocode &nest) {
    for (CodeLine &code : nest)
      rename(code.text);
  };
  renameNest(report.nest);
  for (Step &step : report.steps)
    renameNest(step.nest);
  for (Note &note : report.notes) {
    rename(note.text);
    llvm::for_each(llvm::make_second_range(note.metrics), rename);
  }
  for (Precondition &precondition : report.preconditions) {
    rename(precondition.condition);
    rename(precondition.message);
  }
  for (KernelReport &kernel : report.kernels) {
    rename(kernel.condition);
    llvm::for_each(kernel.grid, rename);
    for (AccessReport &access : kernel.accesses) {
      rename(access.buffer);
      rename(access.text);
      if (access.sample)
        rename(access.sample->assumptions);
    }
  }
}
