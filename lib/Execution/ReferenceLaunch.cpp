//===- ReferenceLaunch.cpp - A gpu.launch on the host ---------------------===//
//
// Upstream has no lowering of a launch for the host. Threads that never
// synchronize may run one after another.
//
//===----------------------------------------------------------------------===//

#include "ReferenceLaunch.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;

bool execution::needsOtherThreads(Operation *op) {
  return isa_and_present<gpu::GPUDialect>(op->getDialect()) &&
         !isa<gpu::LaunchOp, gpu::TerminatorOp, gpu::ThreadIdOp, gpu::BlockIdOp,
              gpu::BlockDimOp, gpu::GridDimOp, gpu::GlobalIdOp>(op);
}

static void replaceQuery(Operation *op, gpu::LaunchOp launch) {
  IRRewriter rewriter(op);
  auto pick = [](auto query, gpu::KernelDim3 axes) {
    return std::array{axes.x, axes.y, axes.z}[size_t(query.getDimension())];
  };
  Value value =
      TypeSwitch<Operation *, Value>(op)
          .Case(
              [&](gpu::ThreadIdOp q) { return pick(q, launch.getThreadIds()); })
          .Case([&](gpu::BlockIdOp q) { return pick(q, launch.getBlockIds()); })
          .Case(
              [&](gpu::BlockDimOp q) { return pick(q, launch.getBlockSize()); })
          .Case([&](gpu::GridDimOp q) { return pick(q, launch.getGridSize()); })
          .Case([&](gpu::GlobalIdOp q) {
            Value first = arith::MulIOp::create(rewriter, q.getLoc(),
                                                pick(q, launch.getBlockIds()),
                                                pick(q, launch.getBlockSize()));
            return arith::AddIOp::create(rewriter, q.getLoc(), first,
                                         pick(q, launch.getThreadIds()));
          })
          .Default(Value());
  if (value)
    rewriter.replaceOp(op, value);
}

static void serialize(gpu::LaunchOp launch) {
  launch.getBody().walk([&](Operation *op) { replaceQuery(op, launch); });
  IRRewriter rewriter(launch);
  Location loc = launch.getLoc();
  gpu::KernelDim3 grid = launch.getGridSizeOperandValues();
  gpu::KernelDim3 block = launch.getBlockSizeOperandValues();
  SmallVector<Value> sizes = {grid.x,  grid.y,  grid.z,
                              block.x, block.y, block.z};
  auto splat = [&](int64_t value) {
    return SmallVector<Value>(
        sizes.size(), arith::ConstantIndexOp::create(rewriter, loc, value));
  };
  scf::LoopNest nest =
      scf::buildLoopNest(rewriter, loc, splat(0), sizes, splat(1));
  Operation *end = nest.loops.back().getBody()->getTerminator();

  // The body takes the ids, the sizes, and then its buffers.
  Block &body = launch.getBody().front();
  SmallVector<Value> arguments = llvm::map_to_vector(
      nest.loops, [](scf::ForOp loop) { return loop.getInductionVar(); });
  arguments.append(sizes);
  rewriter.setInsertionPoint(nest.loops.front());
  for (Value buffer : body.getArguments().drop_front(arguments.size()))
    arguments.push_back(memref::AllocOp::create(
        rewriter, loc, cast<MemRefType>(buffer.getType())));
  body.getTerminator()->erase();
  rewriter.inlineBlockBefore(&body, end, arguments);
  launch.erase();
}

void execution::serializeLaunches(ModuleOp module) {
  module.walk(serialize);
  AttrTypeReplacer replacer;
  replacer.addReplacement([](MemRefType type) {
    return MemRefType(MemRefType::Builder(type).setMemorySpace({}));
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}
