//===- Choice.h - Configurations, and which sizes take each -----*- C++ -*-===//
//
// A configuration is a plain value: tile sizes, thread counts, a strategy. With
// static sizes a rule chooses one. With run-time sizes it chooses a tree, whose
// tests become `sched.when`. For a sum over rows of n halves:
//
//   n <= 2048  -+- yes: streamed, 32 threads
//               `- no:  n >= 131072  -+- yes: split, 256 threads
//                                     `- no:  streamed, 256 threads
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_CHOICE_H
#define SELVAGE_LIB_AUTOSCHEDULE_CHOICE_H

#include "ScheduleWriter.h"

#include <vector>

namespace selvage::autoschedule {

class Knobs;

using Positions = llvm::SmallVector<size_t>;

Handles pick(llvm::ArrayRef<mlir::Value> loops,
             llvm::ArrayRef<size_t> positions);

/// A test on the product of some extents of a match, which it names by
/// position.
struct ExtentTest {
  Positions positions;
  sched::SizeTest::Kind kind;
  int64_t number;

  /// Nothing where it depends on a run-time size.
  std::optional<bool> decide(llvm::ArrayRef<Expr> extents) const;
  std::string str(llvm::ArrayRef<Expr> extents) const;
};

/// Whether the inputs of a tuner pass all `tests`, if their sizes tell.
std::optional<bool> decideForTuner(llvm::ArrayRef<ExtentTest> tests,
                                   llvm::ArrayRef<Expr> extents,
                                   const Knobs &knobs);

/// One configuration, or else tests and two further choices: the first for the
/// sizes that pass them all.
template <typename Config>
struct Choice {
  Choice(Config config) : config(std::move(config)) {}
  Choice(llvm::ArrayRef<ExtentTest> tests, Choice special, Choice general)
      : tests(tests), sides{std::move(special), std::move(general)} {}

  std::optional<Config> config;
  llvm::SmallVector<ExtentTest, 0> tests;
  std::vector<Choice> sides;
};

/// What a rule has recognized.
class Match {
public:
  virtual ~Match() = default;
  /// Chooses, and emits each configuration. Gives a description of each.
  /// `knobs` is null unless a tuner asks.
  virtual std::vector<std::string> write(ScheduleWriter &writer,
                                         Knobs *knobs) = 0;
};

/// A rule's second and third steps. `Config` has a `str()` for `explain`.
template <typename Config>
class MatchWith : public Match {
public:
  /// Reads the match and the target, and writes nothing.
  virtual Choice<Config> choose() const = 0;
  /// Offers a tuner the fields of a chosen configuration that it may change.
  virtual void vary(Config &, Knobs &) const {}
  /// Writes what all configurations share, and gives a loop for each extent.
  virtual Handles open(ScheduleWriter &writer) = 0;
  /// Writes the primitives of one configuration, and decides nothing that a
  /// tuner would vary.
  virtual void emit(const Config &config, llvm::ArrayRef<mlir::Value> loops,
                    ScheduleWriter &writer) = 0;

  std::vector<std::string> write(ScheduleWriter &writer, Knobs *knobs) final {
    std::vector<std::string> written;
    Choice<Config> choice = choose();
    if (knobs)
      varyTaken(choice, *knobs);
    emitAll(choice, open(writer), "", writer, written);
    return written;
  }

protected:
  /// `extents` are those that tests may name.
  explicit MatchWith(llvm::SmallVector<Expr> extents)
      : extents(std::move(extents)) {}

  /// Either side is a choice, a configuration, or a function that gives one and
  /// is called only if some size takes that side. `general` must be right at
  /// any size: it stands alone once a group has too many alternatives.
  template <typename Special, typename General>
  Choice<Config> when(llvm::ArrayRef<ExtentTest> tests, Special special,
                      General general) const {
    llvm::SmallVector<ExtentTest, 0> undecided;
    for (const ExtentTest &test : tests) {
      std::optional<bool> holds = test.decide(extents);
      if (!holds)
        undecided.push_back(test);
      else if (!*holds)
        return evaluate(general);
    }
    if (undecided.empty())
      return evaluate(special);
    return {undecided, evaluate(special), evaluate(general)};
  }

  llvm::SmallVector<Expr> extents;

private:
  template <typename Side>
  static Choice<Config> evaluate(Side &side) {
    if constexpr (std::invocable<Side>)
      return side();
    else
      return side;
  }

  /// The other configurations would not be timed, so they stay as they are.
  void varyTaken(Choice<Config> &choice, Knobs &knobs) const {
    if (choice.config)
      vary(*choice.config, knobs);
    else if (auto passes = decideForTuner(choice.tests, extents, knobs))
      varyTaken(choice.sides[*passes ? 0 : 1], knobs);
  }

  void emitAll(const Choice<Config> &choice, llvm::ArrayRef<mlir::Value> loops,
               const std::string &condition, ScheduleWriter &writer,
               std::vector<std::string> &written) {
    if (choice.config) {
      written.push_back(condition + choice.config->str());
      return emit(*choice.config, loops, writer);
    }
    llvm::SmallVector<sched::SizeTest> tests;
    std::string narrower = condition;
    for (const ExtentTest &test : choice.tests) {
      tests.push_back({pick(loops, test.positions), test.kind, test.number});
      narrower += "if " + test.str(extents) + ": ";
    }
    writer.when(
        tests,
        [&] { emitAll(choice.sides[0], loops, narrower, writer, written); },
        [&] { emitAll(choice.sides[1], loops, condition, writer, written); });
  }
};

/// The extent of each axis.
llvm::SmallVector<Expr> getAxisExtents(loop::StageOp stage);
/// How many of those are known only at run time.
int64_t countRunTimeExtents(loop::StageOp stage);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_CHOICE_H
