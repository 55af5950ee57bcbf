//===- Schedule.cpp - Random schedules ------------------------------------===//
//
// Moves in any order seldom add up to a tile in shared memory, so most
// schedules follow the order that people use: from the results back, tile and
// bind a stage, then place what it reads. Moves from anywhere are mixed in, and
// some schedules are made of nothing else. Others repeat only a few moves,
// which makes each long chain of those far more likely.
//
//===----------------------------------------------------------------------===//

#include "Schedule.h"

#include "Moves.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::fuzz;
using Name = Moves::Name;

/// Most faults need two or three steps, and a long schedule takes many times as
/// long to compile. So most schedules are short.
static constexpr size_t kShort = 5, kLong = 14;

namespace {
class Scheduler {
public:
  Scheduler(Draft &draft, Choices &choose)
      : draft(draft), choose(choose), moves(draft, choose),
        maxSteps(choose.among({kShort, kShort, kShort, kLong})) {}

  void drawInAnyOrder();
  void drawFromFewMoves();
  void drawFromResults();

private:
  void scheduleNest(Name stage);
  void reshape(Name stage);
  void distribute(Name stage);
  void mark(Name stage);
  void stageInput(Name stage);
  void scheduleAttached(Name stage);
  void arrangeStorage(Name stage);

  /// True one time in `count`, while there is room for more steps. A short
  /// schedule skips more, or it would end before it reached the later moves.
  bool maybe(size_t count) {
    return draft.getSteps().size() < maxSteps && choose.oneIn(count) &&
           (maxSteps == kLong || count == 1 || !choose.oneIn(3));
  }

  Draft &draft;
  Choices &choose;
  Moves moves;
  size_t maxSteps;
};
} // namespace

void Scheduler::reshape(Name stage) {
  if (maybe(8))
    moves.assume(stage);
  if (maybe(12))
    moves.flatten(stage);
  if (maybe(16))
    moves.addUnitLoop(stage);
  for (int64_t count = choose.below(maxSteps == kLong ? 4 : 2);
       count > 0 && maybe(1); --count)
    (moves.*choose.among({&Moves::split, &Moves::split, &Moves::fuse,
                          &Moves::reorder}))(stage);
}

void Scheduler::distribute(Name stage) {
  if (!draft.isOnGpu()) {
    if (maybe(4))
      moves.parallel(stage);
    return;
  }
  for (int count = choose.among({0, 1, 1, 1, 1, 2, 2, 3});
       count > 0 && maybe(1); --count)
    moves.bindThread(stage);
  for (int count = choose.among({0, 1, 1, 1, 2}); count > 0; --count)
    moves.bindBlock(stage);
  if (maybe(10))
    moves.bindVirtualThread(stage);
}

void Scheduler::mark(Name stage) {
  if (maybe(draft.isOnGpu() ? 3 : 2))
    moves.vectorize(stage);
  if (maybe(6))
    moves.unroll(stage);
}

void Scheduler::arrangeStorage(Name stage) {
  if (maybe(6))
    moves.storageAlign(stage);
  if (maybe(6))
    moves.transformLayout(stage);
}

/// For a stage that has just moved into another's loop.
void Scheduler::scheduleAttached(Name stage) {
  if (maybe(5))
    moves.rollingBuffer(stage);
  if (maybe(5))
    moves.setScope(stage);
  arrangeStorage(stage);
  if (maybe(3))
    moves.fuse(stage);
  if (maybe(2))
    mark(stage);
  if (draft.isOnGpu() && maybe(2))
    moves.bindThread(stage);
  if (maybe(3))
    moves.pipeline(stage);
}

void Scheduler::stageInput(Name stage) {
  Moves::NewStage copy = moves.cacheRead(stage);
  if (copy && moves.computeAt(*copy))
    scheduleAttached(*copy);
}

void Scheduler::scheduleNest(Name stage) {
  if (maybe(16))
    moves.permute(stage);
  if (maybe(16))
    moves.coalesce(stage);
  if (maybe(8))
    moves.asMatmul(stage);
  Moves::NewStage copy = maybe(6) ? moves.cacheWrite(stage) : std::nullopt;
  reshape(stage);
  if (Moves::NewStage partial =
          maybe(4) ? moves.rfactor(stage) : std::nullopt) {
    distribute(stage);
    if (maybe(3) && moves.computeAt(*partial))
      scheduleAttached(*partial);
    else
      distribute(*partial);
    return;
  }
  mark(stage);
  distribute(stage);
  if (maybe(6))
    moves.reorder(stage);
  if (copy && moves.reverseComputeAt(*copy))
    mark(*copy);
  if (choose.oneIn(8))
    moves.fetchAhead(stage);
  while (maybe(3))
    stageInput(stage);
  if (maybe(4))
    moves.decomposeReduction(stage);
  if (maybe(2))
    arrangeStorage(stage);
  if (maybe(10))
    moves.partition(stage);
}

void Scheduler::drawFromResults() {
  auto names = llvm::map_to_vector(draft.getStages(), [](loop::StageOp stage) {
    return stage.getStageName().str();
  });
  // A stage can only move before its own loops are scheduled, and under loops
  // that have been.
  SmallVector<std::string> following;
  for (Name stage : llvm::reverse(names)) {
    // Few stages suit a tensor core, so those get every chance.
    if ((maybe(1) && moves.tensorize(stage)) ||
        (maybe(8) && moves.computeInline(stage)) ||
        (maybe(10) && moves.reverseComputeInline(stage)))
      continue;
    if (maybe(2) && moves.computeAt(stage))
      scheduleAttached(stage);
    else if (stage != names.front() && maybe(6))
      following.push_back(stage);
    else if (maybe(1))
      scheduleNest(stage);
    while (maybe(4))
      moves.any();
  }
  for (Name stage : llvm::reverse(following))
    if (moves.reverseComputeAt(stage))
      scheduleAttached(stage);
  if (!names.empty() && maybe(4))
    moves.merge(choose.among(names));
}

void Scheduler::drawInAnyOrder() {
  size_t wanted = 3 + choose.below(maxSteps / 2);
  for (size_t tries = 0; tries < 4 * wanted; ++tries)
    if (draft.getSteps().size() < wanted)
      moves.any();
}

void Scheduler::drawFromFewMoves() {
  SmallVector<Moves::Move, 32> all = moves.getAll(), few = all;
  choose.shuffle(few);
  few.truncate(4 + choose.below(4));
  // Most of the others need loops that the program does not come with.
  for (size_t count = choose.below(4); count > 0; --count)
    few.push_back(choose.among(ArrayRef(all).take_front(Moves::kReshapes)));
  size_t wanted = 4 + choose.below(6);
  for (size_t tries = 0; tries < 6 * wanted; ++tries)
    if (draft.getSteps().size() < wanted)
      moves.oneOf(few);
}

static std::vector<Step> drawSteps(Draft draft, Choices &choose) {
  Scheduler scheduler(draft, choose);
  if (choose.oneIn(5))
    scheduler.drawFromFewMoves();
  else if (!choose.oneIn(6))
    scheduler.drawFromResults();
  if (draft.getSteps().size() < 3)
    scheduler.drawInAnyOrder();
  return draft.getSteps();
}

/// Opens a `sched.when` on a run-time size, if there is one.
static std::optional<Step> drawTest(ModuleOp imported, Choices &choose) {
  Loops loops;
  imported.walk([&](loop::ForOp loop) {
    if (!loop.getExtent().asConstant())
      loops.push_back(loop);
  });
  if (loops.empty())
    return std::nullopt;
  return writeStep(kWhen,
                   {"(", choose.among(loops),
                    choose.among({"<= 8", ">= 13", "mod 2 == 0", "mod 4 == 0"}),
                    ") {"},
                   "test");
}

std::vector<Step> fuzz::drawSchedule(ModuleOp imported, bool onGpu,
                                     Draft::Observer observer, Random &random) {
  Tape tape;
  Choices choose(tape, &random);
  std::vector<Step> steps = drawSteps({imported, onGpu, observer}, choose);
  std::optional<Step> test =
      choose.oneIn(16) ? drawTest(imported, choose) : std::nullopt;
  if (!test)
    return steps;
  steps.insert(steps.begin(), *test);
  steps.push_back({kElse.str(), "  } else {\n"});
  llvm::append_range(steps, drawSteps({imported, onGpu, observer}, choose));
  observer(steps.front());
  return steps;
}
