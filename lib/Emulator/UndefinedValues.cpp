//===- UndefinedValues.cpp - Where an undefined value came from -----------===//
//
// Values carry validity but no origin, which would double the cost of every
// instruction. A thread only remembers which loads and shuffles gave it
// undefined bits. At a fault, a backward traversal of the use-def chains finds
// those that feed the value.
//
//===----------------------------------------------------------------------===//

#include "Launch.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

namespace {
struct Cause {
  const Thread *thread;
  const Instruction *instruction;
  Origin origin;
};
} // namespace

/// The nearest load, or else the nearest shuffle: correct code often reads an
/// absent lane and discards it.
static std::optional<Cause> findCause(const Thread &user, const Value *used) {
  std::optional<Cause> shuffle;
  SetVector<std::pair<const Thread *, const Value *>> reached;
  reached.insert({&user, used});
  for (size_t i = 0; i < reached.size(); ++i) {
    auto [thread, value] = reached[i];
    const auto *inst = dyn_cast<Instruction>(value);
    if (!inst || (isa<LoadInst>(inst) && !thread->origins.contains(inst)))
      continue;
    auto found = thread->origins.find(inst);
    if (found == thread->origins.end()) {
      for (const Value *operand : inst->operands())
        reached.insert({thread, operand});
      continue;
    }
    const Origin &origin = found->second;
    if (origin.buffer || origin.isInFlight)
      return Cause{thread, inst, origin};
    if (origin.source)
      for (const Value *operand : inst->operands())
        reached.insert({origin.source, operand});
    else if (!shuffle)
      shuffle = {thread, inst, origin};
  }
  return shuffle;
}

void Launch::stopOnUndefined(const Thread &thread, const Site &site,
                             const Value *value, const Twine &purpose) {
  std::optional<Cause> cause = findCause(thread, value);
  if (!cause) {
    stop(FaultKind::Uninitialized, thread, site,
         "an uninitialized value is " + purpose);
    return;
  }
  SourceLocation location = locate(*cause->instruction);
  std::string reader = nameThread(cause->thread->index);
  const Origin &origin = cause->origin;
  if (origin.isInFlight)
    stop(FaultKind::Race, thread, site, "a sum in flight is " + purpose,
         {{location, "this wgmma computes it, and was not waited for"}});
  else if (origin.buffer)
    stop(FaultKind::Uninitialized, thread, site,
         "an uninitialized value is " + purpose,
         {{location,
           formatv("{0} read it here from byte {1} of {2}, which was never set",
                   reader, origin.position, origin.buffer->name)}});
  else
    stop(FaultKind::AbsentLane, thread, site,
         "a value shuffled from an absent lane is " + purpose,
         {{location,
           formatv("{0} read it here from lane {1}, which did not take part",
                   reader, origin.position)}});
}

void hooks::branch(Thread *thread, const Site *site, uint64_t undefined) {
  if (undefined != 0 && !thread->launch->isStopped())
    thread->launch->stopOnUndefined(*thread, *site,
                                    site->instruction->getOperand(0),
                                    "used to decide a branch");
}
