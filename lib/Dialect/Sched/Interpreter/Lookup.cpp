//===- Lookup.cpp - Naming stages, loops and buffers ----------------------===//

#include "../Utils/LoopNest.h"

#include "selvage/Analysis/Reduction/Segment.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

static std::string quote(StringRef name) { return ("'" + name + "'").str(); }

FailureOr<Value> sched::getOutput(StageOp stage, int64_t number,
                                  const Refuser &refuse) {
  llvm::SetVector<Value> outputs = getWrittenBuffers(stage);
  outputs.remove_if(
      [&](Value buffer) { return isDefinedInside(buffer, stage); });
  if (number < 0 || number >= std::ssize(outputs))
    return refuse("it has no output " + Twine(number) + ", only " +
                      Twine(outputs.size()) + ", counted from 0",
                  stage.getLoc(), "the stage is here");
  return outputs[number];
}

/// What `op` would have to say to find `stage`, or nothing.
static std::string getSpelling(StageOp stage, GetStageOp op) {
  if (!op.getPositionAttr())
    return quote(stage.getStageName());
  auto source = kSource.get(stage);
  auto [name, position] = (source ? source.getValue() : "").rsplit('#');
  return source ? quote(name) + " at " + position.str() : "";
}

LogicalResult sched::apply(GetStageOp op, Handles &handles) {
  std::string wanted = quote(op.getStageName());
  if (IntegerAttr position = op.getPositionAttr())
    wanted += " at " + std::to_string(position.getInt());
  Refuser refuse(op.getLoc(), "find stage " + wanted);
  SmallVector<StageOp> stages;
  for (Operation *scope : handles.getPayload(op.getScope()))
    stages.append(getStages(scope));

  SmallVector<std::string> spellings;
  StageOp found;
  for (StageOp stage : stages) {
    std::string spelling = getSpelling(stage, op);
    if (spelling == wanted && found)
      return refuse("there are several", stage.getLoc(), "the second is here");
    if (spelling == wanted)
      found = stage;
    else if (!spelling.empty())
      spellings.push_back(spelling);
  }
  if (!found)
    return refuse(spellings.empty()
                      ? "there is no stage to choose from"
                      : "the stages are " + llvm::join(spellings, ", "));
  handles.define(op.getStage(), found);
  return success();
}

LogicalResult sched::apply(GetLoopsOp op, Handles &handles) {
  StageOp stage = handles.getStage(op.getStage());
  Loops loops = getLoopsAround(stage);
  size_t count = op.getNumResults();
  // A jagged loop may be left out, with those inside it.
  if (std::optional<Segment> segment = Segment::of(stage);
      segment && count < loops.size() && !op.getInnermost()) {
    auto isJagged = [&](ForOp loop) {
      return resolveAxes(segment->position).uses(loop.getIndex());
    };
    if (llvm::find_if(loops, isJagged) == loops.begin() + count)
      loops.truncate(count);
  }
  if (count > loops.size() || (count < loops.size() && !op.getInnermost())) {
    auto names = llvm::map_to_vector(
        loops, [](ForOp loop) { return loop.getLoopName(); });
    Refuser refuse(op.getLoc(),
                   "name " + Twine(count) + " loops of " + describe(stage));
    return refuse(
        "it has " + Twine(loops.size()) + " (" + llvm::join(names, ", ") + ")" +
        (count < loops.size() ? "; add 'innermost' to name fewer" : ""));
  }
  for (auto [result, loop] :
       llvm::zip_equal(op.getLoops(), ArrayRef(loops).take_back(count)))
    handles.define(result, loop);
  return success();
}
