//===- Messages.h - What a child process tells its parent -------*- C++ -*-===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_MESSAGES_H
#define SELVAGE_LIB_TESTING_FUZZ_MESSAGES_H

#include "Tester.h"

#include "llvm/Support/JSON.h"

namespace selvage::fuzz {

/// Holds one of the three.
struct Message {
  /// What the child is about to try, and so what to blame if it dies.
  std::optional<Case> trying = {};
  /// That failed.
  std::optional<Failure> failure = {};
  /// A case is done.
  std::optional<Report> report = {};
  /// The case in hand has compiled, and is about to run.
  bool isCompiled = false;
};

llvm::json::Value encode(const Message &message);
Message decode(const llvm::json::Value &value);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_MESSAGES_H
