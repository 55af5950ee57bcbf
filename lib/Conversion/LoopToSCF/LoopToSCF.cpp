//===- LoopToSCF.cpp - Loop IR for the CPU --------------------------------===//
//
// A buffer that is private to an iteration gets one place on the stack of its
// function or its parallel loop, however deep it is declared. Once that frame
// is full, or where its size has no bound, it comes from the heap.
//
//===----------------------------------------------------------------------===//

#include "MaskedLoop.h"
#include "RareUpdate.h"
#include "RowAhead.h"
#include "Streams.h"

#include "mlir/Dialect/LLVMIR/FunctionCallUtils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "selvage/Conversion/LoopCommon/HostLowering.h"
#include "selvage/Conversion/Passes.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Runtime/Services.h"
#include "llvm/Support/SaveAndRestore.h"

namespace selvage {
#define GEN_PASS_DEF_CONVERTLOOPTOSCFPASS
#include "selvage/Conversion/Passes.h.inc"
} // namespace selvage

using namespace mlir;
using namespace selvage;

/// Small enough for any thread that may call a library.
constexpr int64_t kMaxFrameBytes = int64_t{64} * 1024;

/// The operands of LLVM's prefetch.
constexpr int32_t kRead = 0, kL2 = 2, kL1 = 3, kData = 1;

namespace {
class CpuLowering : public HostLowering {
public:
  CpuLowering(OpBuilder &builder, const FunctionLayout &layout, ModuleOp module,
              int64_t maskedBytes, bool prefetchesRuns)
      : HostLowering(builder, layout, /*addressSpace=*/0), module(module),
        maskedBytes(maskedBytes), prefetchesRuns(prefetchesRuns) {}

private:
  struct Frame {
    /// The body of the parallel loop, or null for the function's own frame.
    Block *parallelBody = nullptr;
    int64_t bytes = 0;
    bool bypassesCaches = false;
  };

  LogicalResult lowerOp(Operation *op) override;
  LogicalResult lowerAlloc(loop::AllocOp alloc) override;
  LogicalResult allocateOnHeap(loop::AllocOp alloc);
  LogicalResult lowerParallel(loop::ForOp forOp);
  void prefetch(const Access &load, const Prefetch &ahead);
  void prefetch(const RowAhead &ahead);
  LogicalResult lowerBypassing(const Access &store, const Bypass &bypass);
  void continueIfAny(Location loc, Value mask);

  ModuleOp module;
  int64_t maskedBytes;
  bool prefetchesRuns;
  Frame frame;
};
} // namespace

LogicalResult CpuLowering::allocateOnHeap(loop::AllocOp alloc) {
  Location loc = alloc.getLoc();
  Operation &last = alloc->getBlock()->back();
  if (last.hasTrait<OpTrait::IsTerminator>() && !isa<func::ReturnOp>(last) &&
      last.getNumOperands() > 0)
    return alloc.emitError()
           << "buffer '" << alloc.getBufferName()
           << "' is too large for the stack, so it cannot be declared in a "
              "block that yields values";
  FailureOr<LLVM::LLVMFuncOp> allocate =
      LLVM::lookupOrCreateAlignedAllocFn(builder, module, indexType);
  FailureOr<LLVM::LLVMFuncOp> release =
      LLVM::lookupOrCreateFreeFn(builder, module);
  if (failed(allocate) || failed(release))
    return failure();

  Expr bytes = max(product(loop::getSizes(alloc)), 1) *
               loop::getScalarBytes(alloc.getType());
  ExprEmitter exprs = exprsAt(loc);
  Value memory = LLVM::CallOp::create(
                     builder, loc, *allocate,
                     ValueRange{exprs.emit(kCacheLineBytes),
                                exprs.emit(ceilDiv(bytes, kCacheLineBytes) *
                                           kCacheLineBytes)})
                     .getResult();
  Value null = LLVM::ZeroOp::create(builder, loc, memory.getType());
  continueIf(
      loc,
      LLVM::ICmpOp::create(builder, loc, LLVM::ICmpPredicate::ne, memory, null),
      runtime::kOutOfMemory);
  // The rest of the block goes before the release.
  builder.setInsertionPoint(
      LLVM::CallOp::create(builder, loc, *release, memory));
  bind(alloc, memory);
  return success();
}

LogicalResult CpuLowering::lowerAlloc(loop::AllocOp alloc) {
  std::optional<int64_t> elements = getStaticCapacity(alloc);
  int64_t bytes = elements.value_or(0) * loop::getScalarBytes(alloc.getType());
  if (!elements || frame.bytes + bytes > kMaxFrameBytes)
    return allocateOnHeap(alloc);
  frame.bytes += bytes;
  Value memory = allocateOnStack(
      alloc, *elements, frame.parallelBody ? frame.parallelBody : entry);
  memory.getDefiningOp<LLVM::AllocaOp>().setAlignment(kCacheLineBytes);
  bind(alloc, memory);
  return success();
}

LogicalResult CpuLowering::lowerParallel(loop::ForOp forOp) {
  Location loc = forOp.getLoc();
  ExprEmitter exprs = exprsAt(loc);
  Value lower = exprs.emitIndex(forOp.getLower());
  Value upper = exprs.emitIndex(forOp.getUpper());
  auto parallel =
      scf::ParallelOp::create(builder, loc, lower, upper, exprs.emitIndex(1));
  llvm::SaveAndRestore inside(frame, Frame{parallel.getBody(), 0});
  bind(forOp.getIndex(), parallel.getInductionVars().front());
  LogicalResult lowered = lowerRegion(forOp.getRegion(), parallel.getBody());
  // Non-temporal stores are weakly ordered, so the calling thread needs a
  // fence. The other threads fence as they join.
  if (frame.bypassesCaches)
    LLVM::FenceOp::create(builder, loc, LLVM::AtomicOrdering::seq_cst);
  return lowered;
}

void CpuLowering::prefetch(const Access &load, const Prefetch &ahead) {
  Location loc = load.op->getLoc();
  Value address = emitAddress(load);
  for (int64_t byte = 0; byte < loop::getPackedBytes(load.type);
       byte += kCacheLineBytes) {
    Value line = LLVM::GEPOp::create(
        builder, loc, address.getType(), builder.getI8Type(), address,
        exprsAt(loc).emit(ahead.distance * loop::getScalarBytes(load.type) +
                          byte));
    LLVM::Prefetch::create(builder, loc, line, kRead, ahead.isNear ? kL1 : kL2,
                           kData);
  }
}

void CpuLowering::prefetch(const RowAhead &ahead) {
  ImplicitLocOpBuilder b(ahead.index.op->getLoc(), builder);
  ExprEmitter exprs = exprsAt(b.getLoc());
  Value index = LLVM::LoadOp::create(b, getStorageType(ahead.index.type),
                                     emitAddress(ahead.index));
  if (index.getType() != indexType)
    index = arith::ExtSIOp::create(b, indexType, index);
  int64_t size = loop::getScalarBytes(ahead.row.type);
  Value row = arith::AddIOp::create(
      b, arith::MulIOp::create(b, index, exprs.emit(ahead.stride * size)),
      exprs.emit(ahead.row.getOffset() * size));
  Value table = lookup(leafOf(ahead.row.buffer));
  auto fetch = [&](Value byte) {
    Value line =
        LLVM::GEPOp::create(b, table.getType(), b.getI8Type(), table,
                            Value(arith::AddIOp::create(b, row, byte)));
    LLVM::Prefetch::create(b, line, kRead, kL1, kData);
  };
  // A loop would train the processor's stride prefetcher, which then runs on
  // past each row. A row that starts inside a line may end in one more.
  for (int64_t byte = 0; byte < ahead.mostLength * size + kCacheLineBytes;
       byte += kCacheLineBytes)
    fetch(exprs.emit(min(byte, ahead.length * size - 1)));
}

LogicalResult CpuLowering::lowerBypassing(const Access &store,
                                          const Bypass &bypass) {
  Location loc = store.op->getLoc();
  frame.bypassesCaches = true;
  auto branch =
      scf::IfOp::create(builder, loc, exprsAt(loc).emitAll(bypass.conditions),
                        /*withElseRegion=*/true);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(branch.thenBlock());
  Value value = lookup(leafOf(cast<loop::StoreOp>(store.op).getValue()));
  Value address = emitAddress(store);
  // LLVM drops the non-temporal hint from a store that it has to split, so
  // split it here.
  Type word = builder.getI64Type();
  int64_t words = loop::getPackedBytes(store.type) / loop::getScalarBytes(word);
  int64_t wordsPerStore = bypass.alignment / loop::getScalarBytes(word);
  value = vector::BitCastOp::create(builder, loc, VectorType::get(words, word),
                                    value);
  for (int64_t first = 0; first < words; first += wordsPerStore) {
    Value piece = vector::ShuffleOp::create(
        builder, loc, value, value,
        llvm::to_vector(llvm::seq(first, first + wordsPerStore)));
    Value place =
        LLVM::GEPOp::create(builder, loc, address.getType(), word, address,
                            LLVM::GEPArg(static_cast<int32_t>(first)));
    LLVM::StoreOp::create(builder, loc, piece, place, bypass.alignment,
                          /*isVolatile=*/false, /*isNonTemporal=*/true);
  }
  // Without this fence, LLVM would merge the stores of the two branches, and
  // drop the hint.
  LLVM::FenceOp::create(builder, loc, LLVM::AtomicOrdering::release,
                        "singlethread");
  builder.setInsertionPointToStart(branch.elseBlock());
  return HostLowering::lowerOp(store.op);
}

/// The rest of the block runs only where some lane of `mask` holds.
void CpuLowering::continueIfAny(Location loc, Value mask) {
  // A lane of a rounded-up buffer may be undef. Branching on that is undefined
  // behavior, so freeze the mask.
  Value any =
      vector::ReductionOp::create(builder, loc, vector::CombiningKind::OR,
                                  LLVM::FreezeOp::create(builder, loc, mask));
  Value seldom = arith::ConstantIntOp::create(builder, loc, 0, 1);
  any = LLVM::ExpectOp::create(builder, loc, any, seldom);
  builder.setInsertionPointToStart(
      scf::IfOp::create(builder, loc, any).thenBlock());
}

LogicalResult CpuLowering::lowerOp(Operation *op) {
  if (isa<loop::KernelOp>(op))
    return op->emitError("a kernel cannot be compiled for the CPU");
  if (auto getGlobal = dyn_cast<memref::GetGlobalOp>(op)) {
    Value address = emitConstantAddress(builder, getGlobal, module, 0);
    bind(getGlobal, address);
    return success(address != nullptr);
  }
  // The outermost parallel loop takes all the threads.
  auto forOp = dyn_cast<loop::ForOp>(op);
  if (forOp && forOp.getKind() == loop::LoopKind::Parallel &&
      !frame.parallelBody)
    return lowerParallel(forOp);
  if (forOp && maskedBytes > 0)
    if (auto masked = MaskedLoop::match(forOp, facts, maskedBytes)) {
      masked->emit(builder, exprsAt(op->getLoc()), *this);
      return success();
    }
  // A CPU that masks single bytes has registers for masks, and cheap selects.
  if (auto select = dyn_cast<arith::SelectOp>(op);
      select && maskedBytes != 1 && startsRareUpdate(select, facts))
    continueIfAny(op->getLoc(), lookup(leafOf(select.getCondition())));
  if (std::optional<Access> access = Access::of(op)) {
    if (access->isWrite) {
      if (std::optional<Bypass> bypass = Bypass::find(*access))
        return lowerBypassing(*access, *bypass);
    } else if (std::optional<RowAhead> row = RowAhead::find(*access)) {
      prefetch(*row);
    } else if (std::optional<Prefetch> ahead = Prefetch::find(*access);
               ahead && (prefetchesRuns || !ahead->isNear)) {
      prefetch(*access, *ahead);
    }
  }
  return HostLowering::lowerOp(op);
}

namespace {
struct ConvertLoopToSCFPass
    : selvage::impl::ConvertLoopToSCFPassBase<ConvertLoopToSCFPass> {
  using Base::Base;

  void runOnOperation() override {
    OpBuilder builder(&getContext());
    auto lower = [&](func::FuncOp old, const FunctionLayout &layout) {
      return CpuLowering(builder, layout, getOperation(), maskedBytes,
                         prefetchRuns)
          .lower(old);
    };
    if (failed(replaceLoopFunctions(getOperation(), everyFunction, lower)))
      signalPassFailure();
  }
};
} // namespace
