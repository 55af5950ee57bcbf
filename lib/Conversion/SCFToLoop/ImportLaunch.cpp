//===- ImportLaunch.cpp - A gpu.launch as a kernel ------------------------===//

#include "NestImporter.h"

#include "mlir/Dialect/GPU/Utils/GPUUtils.h"
#include "selvage/Analysis/Reduction/Reduction.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;
using loop::LoopKind;

static std::array<Value, 3> listAxes(gpu::KernelDim3 values) {
  return {values.x, values.y, values.z};
}

static Expr getId(loop::KernelOp kernel, LoopKind axis) {
  Value id = kernel.getId(axis);
  return id ? Expr::of(id) : Expr(0);
}

/// Why no kernel has these axes, or nothing.
static StringRef findFault(ArrayRef<loop::LaunchAxis> axes) {
  int64_t threads = 1;
  for (const loop::LaunchAxis &axis : axes) {
    if (loop::isBlockAxis(axis.kind)) {
      if (dependsOnMemory(axis.extent))
        return "its grid is read from memory, which the launcher cannot reach";
      continue;
    }
    std::optional<int64_t> extent = axis.extent.asConstant();
    if (!extent)
      return "the sizes of its block must be constants";
    if (*extent < 1 || *extent > kMaxThreads / threads ||
        (axis.kind == LoopKind::ThreadZ && *extent > kMaxThreadsAlongZ))
      return "a block has from 1 to 1024 threads, and at most 64 along z";
    threads *= *extent;
  }
  return {};
}

void NestImporter::importLaunch(OpBuilder &at, gpu::LaunchOp op) {
  Location loc = op.getLoc();
  SmallVector<loop::LaunchAxis, 0> axes;
  auto addAxes = [&](ArrayRef<LoopKind> kinds, gpu::KernelDim3 ids,
                     gpu::KernelDim3 sizes) {
    for (auto [kind, id, size] :
         llvm::zip_equal(kinds, listAxes(ids), listAxes(sizes))) {
      auto given = dyn_cast<NameLoc>(id.getLoc());
      if (exprOf(size) != 1)
        axes.push_back(
            {given ? given.getName().str() : stringifyEnum(kind).str(), kind,
             exprOf(size)});
    }
  };
  addAxes(loop::kBlockAxes, op.getBlockIds(), op.getGridSizeOperandValues());
  addAxes(loop::kThreadAxes, op.getThreadIds(), op.getBlockSizeOperandValues());
  StringRef fault = findFault(axes);
  if (kernel || !forGpu)
    fault = "only the host of a GPU can make it";
  if (op.hasClusterSize() || op.getDynamicSharedMemorySize() ||
      !op.getBody().hasOneBlock())
    fault = "it may have no cluster, no dynamic shared memory and one block";
  if (!fault.empty()) {
    builder.refuse(loc) << "cannot compile this launch: " << fault;
    return;
  }

  for (const loop::LaunchAxis &axis : axes)
    limitArguments(loc, axis.extent);
  kernel = loop::KernelOp::create(at, loc, axes);
  OpBuilder inside = OpBuilder::atBlockEnd(kernel.getBody());
  auto defineAxes = [&](ArrayRef<LoopKind> kinds, gpu::KernelDim3 ids,
                        gpu::KernelDim3 sizes) {
    for (auto [kind, id, size] :
         llvm::zip_equal(kinds, listAxes(ids), listAxes(sizes))) {
      defineIndex(inside, id, getId(kernel, kind));
      defineIndex(inside, size, kernel.getExtent(kind));
    }
  };
  defineAxes(loop::kBlockAxes, op.getBlockIds(), op.getGridSize());
  defineAxes(loop::kThreadAxes, op.getThreadIds(), op.getBlockSize());
  auto allocate = [&](ArrayRef<BlockArgument> buffers, loop::Scope scope) {
    for (BlockArgument old : buffers) {
      auto type = cast<MemRefType>(old.getType());
      if (!type.hasStaticShape() || !type.getLayout().isIdentity())
        builder.refuse(loc) << "a launch's buffer must be static and row-major";
      else
        arrays[old] = Array::ofBuffer(loop::AllocOp::create(
            inside, loc, names.fresh(stringifyEnum(scope)),
            type.getElementType(), Exprs(type.getShape()), scope));
    }
  };
  allocate(op.getWorkgroupAttributions(), loop::Scope::Shared);
  allocate(op.getPrivateAttributions(), loop::Scope::Local);
  importBody(inside, op.getBody().front(), {});
  kernel->walk([&](Operation *inner) {
    auto alloc = dyn_cast<loop::AllocOp>(inner);
    if (inner == kernel || (alloc && alloc.getScope() == loop::Scope::Shared))
      loop::kOwnBarriers.mark(inner);
  });
  kernel = nullptr;
}

void NestImporter::importId(OpBuilder &at, Operation *op) {
  if (!kernel)
    return keepOp(at, op);
  auto block = [](auto query) {
    return loop::kBlockAxes[static_cast<size_t>(query.getDimension())];
  };
  auto thread = [](auto query) {
    return loop::kThreadAxes[static_cast<size_t>(query.getDimension())];
  };
  Expr value =
      llvm::TypeSwitch<Operation *, Expr>(op)
          .Case([&](gpu::ThreadIdOp id) { return getId(kernel, thread(id)); })
          .Case([&](gpu::BlockIdOp id) { return getId(kernel, block(id)); })
          .Case([&](gpu::BlockDimOp n) { return kernel.getExtent(thread(n)); })
          .Case([&](gpu::GridDimOp n) { return kernel.getExtent(block(n)); })
          .Case([&](gpu::GlobalIdOp id) {
            return getId(kernel, block(id)) * kernel.getExtent(thread(id)) +
                   getId(kernel, thread(id));
          })
          .Default([&](Operation *) {
            Expr number;
            for (LoopKind axis : llvm::reverse(loop::kThreadAxes))
              number = number * kernel.getExtent(axis) + getId(kernel, axis);
            return mod(number, kWarpSize);
          });
  defineIndex(at, op->getResult(0), value);
}

/// A stage that reduces over the thread ids, into a buffer of each thread.
void NestImporter::importAllReduce(OpBuilder &at, gpu::AllReduceOp op) {
  Location loc = op.getLoc();
  if (!kernel || (!op.getOp() && !op.getBody().hasOneBlock()))
    return keepOp(at, op);
  std::string name = names.of(op);
  Value total = loop::AllocOp::create(at, loc, name, op.getType(), Exprs(),
                                      loop::Scope::Local);
  SmallVector<loop::Axis, 0> axes;
  for (const loop::LaunchAxis &axis : kernel.getLaunchAxes())
    if (loop::isThreadAxis(axis.kind))
      axes.push_back({"v" + axis.name, getId(kernel, axis.kind), axis.extent,
                      /*reduces=*/true});
  auto stage = loop::StageOp::create(at, loc, name, axes);

  OpBuilder inside = OpBuilder::atBlockEnd(stage.getBody());
  Value old = loop::LoadOp::create(inside, loc, total, Exprs());
  Value next = scalars.lookup(op.getValue());
  if (op.getOp()) {
    next = vector::makeArithReduction(
        inside, loc, gpu::convertReductionKind(*op.getOp()), old, next);
  } else {
    scalars.map(op.getBody().getArguments(), ArrayRef{old, next});
    next = importBody(inside, op.getBody().front(), {}).front();
  }
  loop::StoreOp::create(inside, loc, next, total, Exprs());
  scalars.map(op.getResult(), loop::LoadOp::create(at, loc, total, Exprs()));

  FailureOr<Reduction> reduction = Reduction::recognizeUpdates(stage);
  if (failed(reduction)) {
    builder.refuse(loc) << "the body of this reduction is no known combiner";
    return;
  }
  inside.setInsertionPointToStart(stage.addInit());
  loop::StoreOp::create(inside, loc, reduction->buildIdentity(inside, loc)[0],
                        total, Exprs());
}
