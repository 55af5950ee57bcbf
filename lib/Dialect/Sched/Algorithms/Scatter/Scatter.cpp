//===- Scatter.cpp - sched.scatter ----------------------------------------===//
//
// The body is never taken apart. Each point runs one copy of it, with all its
// checks, and a strategy only decides where and when. A stage that writes
// several buffers runs once for each.
//
//===----------------------------------------------------------------------===//

#include "../Algorithm.h"
#include "ScatterWriter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr int64_t kMaxLanes = 64, kMaxChunk = int64_t{1} << 20;

void ScatterWriter::eraseAccess(Operation *access) {
  OpBuilder builder(access);
  for (Value loaded : access->getResults())
    loaded.replaceAllUsesWith(arith::ConstantOp::create(
        builder, access->getLoc(), builder.getZeroAttr(loaded.getType())));
  access->erase();
}

IRMapping ScatterWriter::cloneAt(ArrayRef<Expr> point) {
  IRMapping copies = nest.cloneAt(b, point);
  for (const Scatter &other : nest.scatters) {
    if (&other == &scatter)
      continue;
    eraseAccess(copies.lookup(other.store.op));
    for (Operation *load : other.loads)
      eraseAccess(copies.lookup(load));
  }
  return copies;
}

static LogicalResult checkNumbers(ScatterOp op, const Refuser &refuse) {
  struct Number {
    StringRef name;
    std::optional<uint64_t> value;
    uint64_t most;
  };
  for (auto [name, value, most] :
       {Number{"threads", op.getThreads(), kMaxThreads},
        Number{"owners", op.getOwners(), kMaxOwners},
        Number{"lanes", op.getLanes(), kMaxLanes},
        Number{"chunk", op.getChunk(), kMaxChunk}})
    if (value && (!llvm::isPowerOf2_64(*value) || *value > most))
      return refuse("'" + name + "' must be a power of two up to " +
                    Twine(most));
  if (op.getThreads() && op.getParallel())
    return refuse("'parallel' is for the CPU, and 'threads' for the GPU");
  if (op.getAtomic() && (op.getOwners() || op.getLanes()))
    return refuse("an 'atomic' one has no 'owners' or 'lanes'");
  if (!op.getAtomic() && op.getPrivatizes())
    return refuse("'private' needs 'atomic'");
  if (!op.getAtomic() && op.getThreads() && op.getChunk())
    return refuse("on the GPU, 'chunk' needs 'atomic'");
  uint64_t least = op.getThreads().value_or(op.getLanes().value_or(1));
  if (op.getChunk().value_or(least) < least)
    return refuse("a 'chunk' must hold at least " + Twine(least) + " points");
  return success();
}

static LogicalResult checkTable(ScatterOp op, const Scatter &scatter,
                                const Refuser &refuse) {
  std::string table = describe(scatter.store.buffer);
  Location loc = scatter.store.op->getLoc();
  if (op.getAtomic() && scatter.getAtomicName().empty())
    return refuse("no atomic makes its update of " + table, loc,
                  "there are sums, and on integers minima, maxima and bitwise "
                  "ops, all of 32 or 64 bits");
  Expr bytes = product(getSizes(scatter.store.buffer)) *
               getPackedBytes(scatter.store.type);
  if (op.getPrivatizes() &&
      (bytes.hasOverflowed() ||
       bytes.asConstant().value_or(INT64_MAX) > kMaxPrivateBytes))
    return refuse("a 'private' table must have a static size of at most " +
                      Twine(kMaxPrivateBytes) + " bytes",
                  loc, table + " is updated here");
  return success();
}

LogicalResult sched::apply(ScatterOp op, Handles &handles) {
  Algorithm algorithm(op, handles, "scatter");
  const Refuser &refuse = algorithm.refuse;
  if (failed(checkNumbers(op, refuse)))
    return failure();
  if (algorithm.stages.size() != 1)
    return refuse("it takes one stage");
  if (failed(algorithm.check()))
    return failure();
  StageOp stage = algorithm.stages.front();
  ScatterNest nest(stage);
  if (nest.scatters.empty())
    return refuse(nest.obstacle, stage.getLoc(), "the stage is here");
  for (const Scatter &scatter : nest.scatters)
    if (failed(checkTable(op, scatter, refuse)))
      return failure();

  auto read = [](std::optional<uint64_t> number, uint64_t otherwise) {
    return static_cast<int64_t>(number.value_or(otherwise));
  };
  algorithm.replaceBy([&](NestBuilder &b) {
    for (const Scatter &scatter : nest.scatters) {
      ScatterWriter writer{b,
                           op,
                           nest,
                           scatter,
                           stage.getStageName().str(),
                           read(op.getThreads(), 0),
                           read(op.getOwners(), 1),
                           read(op.getLanes(), 1),
                           read(op.getChunk(), 0)};
      op.getAtomic() ? writer.writeAtomically() : writer.writeInOrder();
    }
  });
  return success();
}
