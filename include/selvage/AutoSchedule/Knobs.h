//===- Knobs.h - What a tuner may vary in a configuration -------*- C++ -*-===//
//
// A rule chooses a configuration, and then offers some of its fields, each with
// the values that are worth trying. A field that has a setting takes it:
//
//   knobs.offerPowers("lanes", config.lanes, 4, 64);
//
// For the stage `sum` under the row rule, that is the knob `sum.row.lanes`.
// Where sizes pick among configurations, only the one is offered that the
// tuner's inputs take. Equal groups of equal sizes share the first one's knobs.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_AUTOSCHEDULE_KNOBS_H
#define SELVAGE_AUTOSCHEDULE_KNOBS_H

#include "selvage/Graph/Group.h"

#include <map>

namespace selvage::autoschedule {

struct Knob {
  std::string name;
  std::vector<std::string> values;
  /// The position of the rule's own choice among them.
  size_t chosen;
  /// Whether they are rising numbers.
  bool isOrdered;
};

class Knobs {
public:
  /// For each argument: its sizes, or the value of a scalar.
  using Arguments = std::vector<llvm::SmallVector<Expr>>;
  using Settings = std::map<std::string, std::string>;

  Knobs(Arguments arguments, Settings settings)
      : arguments(std::move(arguments)), settings(std::move(settings)) {}

  // For rules. What is offered must not depend on another knob's setting. The
  // rule's own choice is always among the values.
  void offer(llvm::StringRef name, int64_t &field,
             llvm::ArrayRef<int64_t> values);
  void offerPowers(llvm::StringRef name, int64_t &field, int64_t least,
                   int64_t most);
  void offerFlag(llvm::StringRef name, bool &field);
  /// `names` spell the whole enum, of which `allowed` are offered.
  template <typename Enum>
  void offerKinds(llvm::StringRef name, Enum &field,
                  llvm::ArrayRef<llvm::StringRef> names,
                  llvm::ArrayRef<Enum> allowed) {
    auto kinds = llvm::map_to_vector(
        allowed, [](Enum kind) { return static_cast<int64_t>(kind); });
    field = static_cast<Enum>(
        select(name, static_cast<int64_t>(field), kinds, names));
  }

  // For the scheduler.
  void enterGroup(const graph::Group &group);
  void enterRule(llvm::StringRef stage, llvm::StringRef rule);
  /// An extent in the current group, as a constant if the arguments fix it.
  Expr evaluate(const Expr &extent) const;
  /// Takes back the knobs of a rule whose primitives were refused.
  void withdraw(llvm::StringRef stage, llvm::StringRef rule,
                llvm::StringRef reason);

  // For the tuner, once the schedule is written.
  llvm::ArrayRef<Knob> getOffered() const { return offered; }
  /// Fails unless the schedule has every setting.
  llvm::Error checkSettings() const;

private:
  int64_t select(llvm::StringRef name, int64_t chosen,
                 llvm::SmallVector<int64_t> values,
                 llvm::ArrayRef<llvm::StringRef> names);

  Arguments arguments, groupArguments;
  Settings settings;
  std::vector<Knob> offered;
  /// By fingerprint and sizes, the stages of the first such group.
  llvm::StringMap<std::vector<std::string>> firstGroups;
  /// The stage after which each one's knobs are named.
  llvm::StringMap<std::string> namesakes;
  std::string prefix, refusal;
};

} // namespace selvage::autoschedule

#endif // SELVAGE_AUTOSCHEDULE_KNOBS_H
