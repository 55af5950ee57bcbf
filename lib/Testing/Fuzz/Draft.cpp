//===- Draft.cpp - A schedule, as it grows --------------------------------===//

#include "Draft.h"

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::fuzz;
using loop::ForOp;
using loop::StageOp;

static Stages getStagesIn(Operation *scope) {
  Stages stages;
  scope->walk([&](StageOp stage) { stages.push_back(stage); });
  return stages;
}

Loops fuzz::getOwnLoops(StageOp stage) {
  Loops loops = loop::getLoopsAround(stage);
  llvm::erase_if(loops,
                 [](ForOp loop) { return getStagesIn(loop).size() > 1; });
  return loops;
}

bool fuzz::isReducing(ForOp loop) {
  return llvm::any_of(getStagesIn(loop), [&](StageOp stage) {
    return llvm::any_of(stage.getAxes(), [&](const loop::Axis &axis) {
      return axis.reduces && axis.binding.uses(loop.getIndex());
    });
  });
}

int64_t fuzz::countInputs(StageOp stage) {
  int64_t count = 0;
  stage.walk([&](loop::LoadOp load) {
    if (std::optional<uint64_t> input = load.getInput())
      count = std::max(count, int64_t(*input) + 1);
  });
  return count;
}

int64_t fuzz::getOutputRank(StageOp stage) {
  int64_t rank = 0;
  stage.walk([&](loop::StoreOp store) {
    rank = int64_t(store.getIndices().size());
    return WalkResult::interrupt();
  });
  return rank;
}

static bool feeds(StageOp producer, StageOp consumer) {
  SmallPtrSet<Value, 2> written;
  producer.walk([&](loop::StoreOp store) {
    written.insert(loop::getRootBuffer(store.getBuffer()));
  });
  WalkResult walk = consumer.walk([&](loop::LoadOp load) -> WalkResult {
    return failure(written.contains(loop::getRootBuffer(load.getBuffer())));
  });
  return producer != consumer && walk.wasInterrupted();
}

namespace {
class StepWriter {
public:
  explicit StepWriter(StringRef suffix) : suffix(suffix) {}

  Step write(StringRef primitive, ArrayRef<Word> words);

  std::string operator()(const std::string &text) { return text; }
  std::string operator()(int64_t value) { return std::to_string(value); }
  std::string operator()(StageOp stage);
  std::string operator()(ForOp loop);
  std::string operator()(const Loops &loops);

private:
  StringRef suffix;
  DenseMap<Operation *, std::string> handles;
  std::string lookups;
};
} // namespace

std::string StepWriter::operator()(StageOp stage) {
  if (!handles.contains(stage)) {
    std::string handle =
        llvm::formatv("%{0}_{1}", stage.getStageName(), suffix);
    lookups += llvm::formatv("  {0} = sched.stage \"{1}\"\n", handle,
                             stage.getStageName());
    handles[stage] = handle;
  }
  return handles[stage];
}

/// Loops are counted from the inside, so that a step keeps its meaning when the
/// shrinker removes one that made outer loops.
std::string StepWriter::operator()(ForOp loop) {
  if (handles.contains(loop))
    return handles[loop];
  StageOp stage = getStagesIn(loop).back();
  std::string stageHandle = (*this)(stage);
  Loops around = loop::getLoopsAround(stage);
  SmallVector<std::string> names;
  for (ForOp inner : llvm::make_range(llvm::find(around, loop), around.end())) {
    names.push_back(
        llvm::formatv("%l{0}_{1}_{2}", suffix, lookups.size(), names.size()));
    handles[inner] = names.back();
  }
  lookups += llvm::formatv("  {0} = sched.loops {1} innermost\n",
                           llvm::join(names, ", "), stageHandle);
  return names.front();
}

std::string StepWriter::operator()(const Loops &loops) {
  return llvm::join(
      llvm::map_to_vector(loops, [&](ForOp loop) { return (*this)(loop); }),
      ", ");
}

Step StepWriter::write(StringRef primitive, ArrayRef<Word> words) {
  std::string line = "  sched." + primitive.str();
  for (const Word &word : words)
    if (std::string text = std::visit(*this, word); !text.empty())
      line += (text.starts_with(",") ? "" : " ") + text;
  return {primitive.str(), lookups + line + "\n"};
}

Step fuzz::writeStep(StringRef primitive, ArrayRef<Word> words,
                     StringRef suffix) {
  return StepWriter(suffix).write(primitive, words);
}

Draft::Draft(ModuleOp imported, bool onGpu, Observer observer)
    : module(imported.clone()), onGpu(onGpu), observer(observer) {}

Stages Draft::getStages() { return getStagesIn(*module); }

StageOp Draft::findStage(StringRef name) {
  for (StageOp stage : getStages())
    if (stage.getStageName() == name)
      return stage;
  return nullptr;
}

Stages Draft::getConsumers(StageOp stage) {
  Stages stages = getStages();
  llvm::erase_if(stages, [&](StageOp other) { return !feeds(stage, other); });
  return stages;
}

Stages Draft::getProducers(StageOp stage) {
  Stages stages = getStages();
  llvm::erase_if(stages, [&](StageOp other) { return !feeds(other, stage); });
  return stages;
}

/// A refused primitive rolls nothing back, so `module` is a copy.
static LogicalResult apply(const Step &step, ModuleOp module, bool onGpu) {
  ParserConfig config(module.getContext(), /*verifyAfterParse=*/false);
  if (failed(parseSourceString(formatSchedule(step), module.getBody(), config)))
    llvm::report_fatal_error("a drawn step does not parse: " +
                             Twine(step.text));
  OwningOpRef schedule = cast<sched::ScheduleOp>(module.getBody()->back());
  return sched::applyPrimitives(
      *schedule, module.lookupSymbol<func::FuncOp>(kFunctionName),
      onGpu ? Processor::Gpu : Processor::Cpu);
}

bool Draft::attempt(StringRef primitive, ArrayRef<Word> words) {
  if (isBroken)
    return false;
  steps.push_back(writeStep(primitive, words, std::to_string(steps.size())));
  observer(steps);
  OwningOpRef<ModuleOp> next = module->clone();
  if (failed(apply(steps.back(), *next, onGpu))) {
    steps.pop_back();
    return false;
  }
  isBroken = failed(verify(*next));
  if (!isBroken)
    module = std::move(next);
  return !isBroken;
}

std::optional<std::string> Draft::attemptNewStage(StringRef primitive,
                                                  ArrayRef<Word> words) {
  // Attributes outlive the ops that hold them.
  auto getName = [](StageOp stage) { return stage.getStageName(); };
  auto before = llvm::map_to_vector(getStages(), getName);
  if (attempt(primitive, words))
    for (StringRef name : llvm::map_to_vector(getStages(), getName))
      if (!llvm::is_contained(before, name))
        return name.str();
  return std::nullopt;
}
