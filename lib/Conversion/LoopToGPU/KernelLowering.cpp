//===- KernelLowering.cpp - A loop.kernel as a gpu.func -------------------===//
//
// A value from outside becomes a parameter when the new body first asks for it,
// so a size that simplification removed is never passed.
//
//===----------------------------------------------------------------------===//

#include "KernelLowering.h"

#include "Ring.h"
#include "Roles.h"
#include "SharedMemory.h"
#include "TensorCores.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "selvage/Analysis/Memory/InPlace.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Runtime/Driver.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace selvage;

/// `text` in the characters that PTX takes in a name.
static std::string toIdentifier(StringRef text) {
  std::string name = text.empty() || !llvm::isAlpha(text.front()) ? "k" : "";
  for (char c : text)
    name += llvm::isAlnum(c) ? c : '_';
  return name;
}

namespace {
class KernelLowering : public BodyLowering {
public:
  KernelLowering(OpBuilder &builder, loop::KernelOp kernel,
                 gpu::GPUModuleOp module, const FunctionLayout &layout,
                 const Facts &facts)
      : BodyLowering(builder, layout, facts,
                     builder.getIntegerType(kernel.getIndex32() ? 32 : 64)),
        kernel(kernel), module(module), written(getWrittenBuffers(kernel)) {
    for (AliasPair pair :
         AliasPair::allOf(kernel->getParentOfType<func::FuncOp>()))
      if (written.contains(pair.target) &&
          llvm::any_of(findAccessOps(pair.source),
                       [&](Operation *op) { return kernel->isAncestor(op); }))
        aliased.insert_range(ArrayRef{pair.source, pair.target});
    written.insert_range(aliased);
  }

  FailureOr<OutlinedKernel> outline(std::array<bool, 3> isOffset);

private:
  Value lookup(const Leaf &leaf) override;
  std::optional<Reciprocal> getReciprocal(const Expr &divisor) override;
  LogicalResult lowerOp(Operation *op) override;
  LogicalResult lowerAlloc(loop::AllocOp alloc) override;
  void emitFailure(Location loc, int32_t status) override;
  Value emitAddress(const Access &access) override;
  bool isInvariant(Value buffer) const override {
    return loop::getScope(buffer) == loop::Scope::Global &&
           !written.contains(buffer);
  }

  Block *getEntry() { return &result.function.front(); }
  void bindIds(std::array<bool, 3> isOffset);
  Value capture(const Leaf &leaf);
  LogicalResult lowerSpread(loop::SpreadMatrixOp spread);
  bool isOneInstruction(loop::AsyncCopyOp copy) const;
  void lowerAsyncCopy(loop::AsyncCopyOp copy, loop::IfOp padding = {});
  void lowerSynchronously(loop::MemoryAccessOp copy);
  void lowerShuffleUp(gpu::ShuffleOp shuffle);
  LogicalResult lowerRoles(loop::MbarriersOp op);
  bool lowerRingOp(Operation *op);
  Value getTensorMap(loop::TensorCopyOp copy);
  SmallVector<Value> emitWords(Location loc, ArrayRef<Expr> exprs);
  void describeParameters();

  loop::KernelOp kernel;
  gpu::GPUModuleOp module;
  /// With the buffers that it may write under another name, which are
  /// `aliased`.
  SetVector<Value> written, aliased;
  OutlinedKernel result;
  /// Ops that are copied from outside, which go before the body.
  Block prologue;
  SmallVector<SharedBuffer> shared;
  /// One for each of the divisors.
  SmallVector<Reciprocal> reciprocals;
  std::optional<Roles> roles;
  std::optional<RingEmitter> ring;
  bool isInProducer = false;
  int64_t localBytes = 0;
  bool hasFailed = false;
};
} // namespace

Value KernelLowering::capture(const Leaf &leaf) {
  auto [old, kind, position] = leaf;
  Type type = old.getType();
  if (kind == Atom::Kind::Variable)
    type = builder.getType<LLVM::LLVMPointerType>();
  else if (kind != Atom::Kind::Value)
    type = builder.getI64Type();
  else if (isa<MemRefType>(type))
    type = builder.getType<LLVM::LLVMPointerType>(kGlobalAddressSpace);
  result.captures.push_back(leaf);
  return values[leaf] = getEntry()->insertArgument(
             getEntry()->getNumArguments() - 2 * reciprocals.size(), type,
             old.getLoc());
}

/// The GPU has no integer divide instruction. So for a divisor that is known at
/// launch, the host passes a magic multiplier and a shift.
std::optional<Reciprocal> KernelLowering::getReciprocal(const Expr &divisor) {
  if (llvm::any_of(divisor.getValues(), [&](Value value) {
        return loop::isDefinedInside(value, kernel) ||
               value.getDefiningOp<memref::GetGlobalOp>();
      }))
    return std::nullopt;
  size_t number =
      llvm::find(result.divisors, divisor) - result.divisors.begin();
  if (number == result.divisors.size()) {
    result.divisors.push_back(divisor);
    reciprocals.push_back(
        {getEntry()->addArgument(indexType, kernel.getLoc()),
         getEntry()->addArgument(indexType, kernel.getLoc())});
  }
  return reciprocals[number];
}

Value KernelLowering::lookup(const Leaf &leaf) {
  if (Value value = values.lookup(leaf))
    return value;
  Value old = std::get<Value>(leaf);
  Operation *op = old.getDefiningOp();
  if (!op || op->getNumRegions() > 0 ||
      !(op->hasTrait<OpTrait::ConstantLike>() || isa<memref::GetGlobalOp>(op) ||
        isa<VectorType>(old.getType())))
    return capture(leaf);

  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(&prologue);
  hasFailed |= failed(lowerOp(op));
  return values.lookup(leaf);
}

LogicalResult KernelLowering::lowerSpread(loop::SpreadMatrixOp spread) {
  auto load = spread.getRow().getDefiningOp<loop::LoadOp>();
  if (!load || load->getNextNode() != spread ||
      loop::getScope(load.getBuffer()) != loop::Scope::Shared ||
      load.getAlign() < kMaxAccessBytes)
    return spread.emitOpError("must directly follow the load of its row, from "
                              "shared memory and with 'align 16'");
  bind(spread, emitLoadMatrix(builder, spread, emitAddress(*Access::of(load))));
  return success();
}

/// Matches `if (c) async_copy else async_fill` on the same elements, which is
/// one zero-filling `cp.async`. Gives the copy, or null.
static loop::AsyncCopyOp getPaddedCopy(loop::IfOp branch) {
  auto getOnly = [](Block *side) {
    return side && llvm::hasSingleElement(side->without_terminator())
               ? &side->front()
               : nullptr;
  };
  auto copy =
      dyn_cast_if_present<loop::AsyncCopyOp>(getOnly(branch.getThenBlock()));
  auto fill =
      dyn_cast_if_present<loop::AsyncFillOp>(getOnly(branch.getElseBlock()));
  if (!copy || !fill || branch.getNumResults() != 0)
    return {};
  Access copied = Access::allOf(copy).back(), filled = *Access::of(fill);
  bool pads = copied.buffer == filled.buffer &&
              copied.indices == filled.indices && copied.type == filled.type &&
              filled.getClaimedAlignment() >= copied.getClaimedAlignment();
  return pads ? copy : nullptr;
}

bool KernelLowering::isOneInstruction(loop::AsyncCopyOp copy) const {
  Access source = Access::allOf(copy).front();
  return isInvariant(source.buffer) &&
         isAsyncCopySize(loop::getPackedBytes(source.type),
                         source.getClaimedAlignment());
}

/// Lowers an asynchronous copy or fill to a plain load and store, which is
/// always legal. It moves raw bytes, whatever the element type.
void KernelLowering::lowerSynchronously(loop::MemoryAccessOp copy) {
  Location loc = copy.getLoc();
  SmallVector<Access, 1> accesses = Access::allOf(copy);
  Type bytes = VectorType::get(loop::getPackedBytes(copy.getMovedType()),
                               builder.getI8Type());
  int64_t align = accesses.back().getClaimedAlignment();
  Value value = accesses.size() == 1
                    ? LLVM::ZeroOp::create(builder, loc, bytes).getResult()
                    : LLVM::LoadOp::create(builder, loc, bytes,
                                           emitAddress(accesses.front()), align)
                          .getResult();
  LLVM::StoreOp::create(builder, loc, value, emitAddress(accesses.back()),
                        align);
}

/// Where the condition of `padding` is false, `cp.async` reads 0 bytes, and
/// fills its destination with zeros.
void KernelLowering::lowerAsyncCopy(loop::AsyncCopyOp copy,
                                    loop::IfOp padding) {
  checkInvariant(isOneInstruction(copy), "cp.async takes this copy");
  Location loc = copy.getLoc();
  SmallVector<Access, 1> accesses = Access::allOf(copy);
  int64_t bytes = loop::getPackedBytes(copy.getMovedType());
  Value source = emitAddress(accesses.front());
  Value read;
  if (padding) {
    // An address outside its buffer is poison.
    source = LLVM::FreezeOp::create(builder, loc, source);
    Value whole = arith::ConstantIntOp::create(builder, loc, bytes, 32);
    Value none = arith::ConstantIntOp::create(builder, loc, 0, 32);
    read = arith::SelectOp::create(
        builder, loc, exprsAt(loc).emitAll(padding.getConditions()), whole,
        none);
  }
  // Only a 16-byte copy may bypass L1, with `.cg`.
  NVVM::CpAsyncOp::create(
      builder, loc, emitAddress(accesses.back()), source, bytes,
      bytes == kMaxAccessBytes ? NVVM::LoadCacheModifierKind::CG
                               : NVVM::LoadCacheModifierKind::CA,
      read);
}

/// Upstream lets `up` read only from the last `width` lanes of the warp, where
/// the op means the first. So each lane names its source instead.
void KernelLowering::lowerShuffleUp(gpu::ShuffleOp shuffle) {
  ImplicitLocOpBuilder b(shuffle.getLoc(), builder);
  Value offset = lookup(leafOf(shuffle.getOffset()));
  Value lane = NVVM::LaneIdOp::create(b, b.getI32Type());
  Value isValid =
      arith::CmpIOp::create(b, arith::CmpIPredicate::ule, offset, lane);
  Value source = arith::SelectOp::create(
      b, isValid, arith::SubIOp::create(b, lane, offset), lane);
  auto indexed = gpu::ShuffleOp::create(
      b, lookup(leafOf(shuffle.getValue())), source,
      lookup(leafOf(shuffle.getWidth())), gpu::ShuffleMode::IDX);
  bind(shuffle.getShuffleResult(), indexed.getShuffleResult());
  bind(shuffle.getValid(), isValid);
}

SmallVector<Value> KernelLowering::emitWords(Location loc,
                                             ArrayRef<Expr> exprs) {
  return llvm::map_to_vector(exprs, [&](const Expr &expr) {
    return builder.createOrFold<arith::IndexCastOp>(
        loc, builder.getI32Type(), exprsAt(loc).emitIndex(expr));
  });
}

Value KernelLowering::emitAddress(const Access &access) {
  if (!ring || !ring->holds(access.buffer))
    return BodyLowering::emitAddress(access);
  return ring->emitAddress(
      access.buffer,
      emitWords(access.op->getLoc(), access.getOffset()).front());
}

Value KernelLowering::getTensorMap(loop::TensorCopyOp copy) {
  auto *same =
      llvm::find_if(result.mappedCopies, [&](loop::TensorCopyOp other) {
        return other.getSource() == copy.getSource() &&
               other.getTile() == copy.getTile() &&
               other.getRows() == copy.getRows() &&
               other.getSizes() == copy.getSizes();
      });
  Leaf leaf{copy.getSource(), Atom::Kind::Variable,
            same - result.mappedCopies.begin()};
  if (same != result.mappedCopies.end())
    return values.lookup(leaf);
  result.mappedCopies.push_back(copy);
  return capture(leaf);
}

/// False where `op` is lowered as in any kernel.
bool KernelLowering::lowerRingOp(Operation *op) {
  auto alloc = dyn_cast<loop::AllocOp>(op);
  // What is copied from outside the kernel serves both roles.
  if (!kernel->isProperAncestor(op))
    return false;
  if (!(isInProducer ? roles->producerRuns(op) : roles->consumersRun(op)) ||
      (alloc && ring->holds(alloc)))
    return true;
  if (auto copy = dyn_cast<loop::TensorCopyOp>(op))
    ring->emitCopy(copy, getTensorMap(copy),
                   emitWords(op->getLoc(), copy.getCorner()));
  else if (auto product = dyn_cast<loop::WgmmaOp>(op))
    ring->emitProduct(product,
                      emitWords(op->getLoc(), product.getContents().exprs),
                      lookup(leafOf(product.getSums())));
  else if (auto wait = dyn_cast<loop::WaitProductsOp>(op))
    ring->emitWait(wait, lookup(leafOf(wait.getSums())));
  else
    return ring->emit(op);
  return true;
}

/// Lowers the body twice: for the last warp group, and for the others.
LogicalResult KernelLowering::lowerRoles(loop::MbarriersOp op) {
  ImplicitLocOpBuilder b(op.getLoc(), builder);
  bool isOneThread = roles.emplace(kernel).isOneThread();
  RingEmitter &emitter =
      ring.emplace(builder, op, isOneThread ? 1 : kGroupThreads, &prologue);
  shared.push_back(emitter.getMemory());
  Value group = emitter.emitStart();
  Value producer = arith::ConstantIntOp::create(
      b, kernel.getThreadCount() / kGroupThreads, 32);
  Value first = emitter.emitIsFirstThread();
  auto toIndex = [&](Value word) {
    return b.createOrFold<arith::IndexCastOp>(
        indexType, arith::IndexCastOp::create(b, b.getIndexType(), word));
  };
  std::array<Value, 2> ids{toIndex(arith::ConstantIntOp::create(b, 0, 32)),
                           toIndex(group)};
  auto branch = scf::IfOp::create(
      b, arith::CmpIOp::create(b, arith::CmpIPredicate::eq, group, producer),
      /*withElseRegion=*/true);
  std::array<Block *, 2> bodies{branch.thenBlock(), branch.elseBlock()};
  if (isOneThread) {
    b.setInsertionPointToStart(bodies[0]);
    bodies[0] = scf::IfOp::create(b, first).thenBlock();
  }
  builder.setInsertionPoint(branch);
  for (auto [id, body] : llvm::zip_equal(ids, bodies)) {
    isInProducer = body == bodies.front();
    if (Value old = kernel.getId(loop::LoopKind::ThreadY))
      bindIndex(old, id);
    if (failed(lowerRegion(kernel.getRegion(), body)))
      return failure();
  }
  if (int64_t registers =
          emitter.shareRegisters(branch.thenBlock(), branch.elseBlock()))
    result.function->setAttr(
        NVVM::NVVMDialect::getMaxnregAttrName(),
        builder.getI32IntegerAttr(static_cast<int32_t>(registers)));
  return success();
}

LogicalResult KernelLowering::lowerOp(Operation *op) {
  if (ring && lowerRingOp(op))
    return success();
  if (auto shuffle = dyn_cast<gpu::ShuffleOp>(op);
      shuffle && shuffle.getMode() == gpu::ShuffleMode::UP &&
      getConstantIntValue(shuffle.getWidth()) != kWarpSize) {
    lowerShuffleUp(shuffle);
    return success();
  }
  if (auto spread = dyn_cast<loop::SpreadMatrixOp>(op))
    return lowerSpread(spread);
  if (auto mma = dyn_cast<loop::MmaOp>(op)) {
    bind(mma, emitMma(builder, mma,
                      llvm::map_to_vector(op->getOperands(), [&](Value old) {
                        return lookup(leafOf(old));
                      })));
    return success();
  }
  auto branch = dyn_cast<loop::IfOp>(op);
  if (auto copy =
          branch ? getPaddedCopy(branch) : dyn_cast<loop::AsyncCopyOp>(op);
      copy && isOneInstruction(copy)) {
    lowerAsyncCopy(copy, branch);
    return success();
  }
  if (isa<loop::AsyncCopyOp, loop::AsyncFillOp>(op)) {
    lowerSynchronously(cast<loop::MemoryAccessOp>(op));
    return success();
  }
  if (isa<loop::CommitCopiesOp>(op)) {
    NVVM::CpAsyncCommitGroupOp::create(builder, op->getLoc());
    return success();
  }
  if (auto wait = dyn_cast<loop::WaitCopiesOp>(op)) {
    NVVM::CpAsyncWaitGroupOp::create(builder, op->getLoc(), wait.getPending());
    return success();
  }
  if (auto getGlobal = dyn_cast<memref::GetGlobalOp>(op)) {
    Value address =
        emitConstantAddress(builder, getGlobal, module, kGlobalAddressSpace);
    bind(getGlobal, address ? address : capture(leafOf(getGlobal)));
    return success(address != nullptr);
  }
  if (isa<loop::KernelOp>(op))
    return op->emitError("a kernel cannot launch another");
  return BodyLowering::lowerOp(op);
}

LogicalResult KernelLowering::lowerAlloc(loop::AllocOp alloc) {
  loop::Scope scope = loop::getScope(alloc);
  std::optional<int64_t> elements = getStaticCapacity(alloc);
  if (!elements || scope == loop::Scope::Global)
    return alloc.emitError() << "the size of " << stringifyScope(scope)
                             << " buffer '" << alloc.getBufferName()
                             << "' needs a static upper bound below 2^31";
  int64_t bytes = *elements * loop::getScalarBytes(alloc.getType());

  if (scope == loop::Scope::Shared) {
    auto placeholder = LLVM::PoisonOp::create(
        builder, alloc.getLoc(),
        builder.getType<LLVM::LLVMPointerType>(kSharedAddressSpace));
    placeholder->moveBefore(&prologue, prologue.end());
    shared.push_back({bytes, placeholder});
    bind(alloc, placeholder);
    return success();
  }
  localBytes += bytes;
  if (localBytes > kMaxLocalBytes)
    return alloc.emitError()
           << "with buffer '" << alloc.getBufferName() << "', a thread needs "
           << localBytes << " bytes of local memory, but the limit is "
           << kMaxLocalBytes;
  bind(alloc, allocateOnStack(alloc, *elements, &prologue));
  return success();
}

bool selvage::mayFail(loop::KernelOp kernel) {
  return kernel
      .walk([](Operation *op) {
        return WalkResult(failure(isa<loop::FailOp, loop::RequireOp>(op)));
      })
      .wasInterrupted();
}

void KernelLowering::emitFailure(Location loc, int32_t status) {
  Value number = arith::AddIOp::create(
      builder, loc, getEntry()->getArgument(1),
      arith::ConstantIntOp::create(builder, loc, status, 32));
  LLVM::StoreOp::create(builder, loc, number, getEntry()->getArgument(0),
                        sizeof(int32_t), /*isVolatile=*/true);
}

void KernelLowering::bindIds(std::array<bool, 3> isOffset) {
  Location loc = kernel.getLoc();
  auto narrow = [&](Value id) -> Value {
    return arith::IndexCastOp::create(builder, loc, indexType, id);
  };
  for (unsigned axis = 0; axis < 3; ++axis) {
    auto dimension = static_cast<gpu::Dimension>(axis);
    if (Value old = kernel.getId(loop::kBlockAxes[axis])) {
      Value id = gpu::BlockIdOp::create(builder, loc, dimension);
      if (isOffset[axis])
        id = arith::AddIOp::create(builder, loc, id,
                                   getEntry()->addArgument(id.getType(), loc));
      bindIndex(old, narrow(id));
    }
    if (Value old = kernel.getId(loop::kThreadAxes[axis]))
      bindIndex(old, narrow(gpu::ThreadIdOp::create(builder, loc, dimension)));
  }
}

void KernelLowering::describeParameters() {
  gpu::GPUFuncOp function = result.function;
  function.setType(builder.getFunctionType(getEntry()->getArgumentTypes(), {}));
  // `noalias` would let LLVM move an access across a barrier, since it says
  // that no other thread reaches the buffer either.
  bool synchronizes = holdsCollective(kernel);
  for (const Leaf &leaf : result.captures) {
    auto parameter = cast<BlockArgument>(values.lookup(leaf));
    if (!isa<LLVM::LLVMPointerType>(parameter.getType()))
      continue;
    auto mark = [&](StringRef name) {
      function.setArgAttr(parameter.getArgNumber(), name,
                          builder.getUnitAttr());
    };
    if (std::get<Atom::Kind>(leaf) == Atom::Kind::Variable) {
      function.setArgAttr(
          parameter.getArgNumber(), LLVM::LLVMDialect::getByValAttrName(),
          TypeAttr::get(LLVM::LLVMArrayType::get(builder.getI8Type(),
                                                 sizeof(runtime::TensorMap))));
      function.setArgAttr(
          parameter.getArgNumber(), LLVM::LLVMDialect::getAlignAttrName(),
          builder.getI64IntegerAttr(alignof(runtime::TensorMap)));
      continue;
    }
    bool isWritten = written.contains(std::get<Value>(leaf));
    if ((!synchronizes || !isWritten) &&
        !aliased.contains(std::get<Value>(leaf)))
      mark(LLVM::LLVMDialect::getNoAliasAttrName());
    // With `noalias` and `readonly`, even loads that LLVM has merged take the
    // read-only path.
    if (!isWritten)
      mark(LLVM::LLVMDialect::getReadonlyAttrName());
  }
}

FailureOr<OutlinedKernel>
KernelLowering::outline(std::array<bool, 3> isOffset) {
  Location loc = kernel.getLoc();
  auto first = loop::kFirstKernel.get(kernel->getParentOfType<func::FuncOp>());
  std::string name =
      toIdentifier(layout.signature.name) + "_kernel" +
      std::to_string((first ? first.getInt() : 0) +
                     llvm::range_size(module.getOps<gpu::GPUFuncOp>()));
  builder.setInsertionPointToEnd(module.getBody());
  result.function = gpu::GPUFuncOp::create(builder, loc, name,
                                           builder.getFunctionType({}, {}));
  result.function->setAttr(gpu::GPUDialect::getKernelFuncAttrName(),
                           builder.getUnitAttr());
  result.function.setKnownBlockSize(
      ArrayRef(llvm::map_to_vector(loop::kThreadAxes, [&](loop::LoopKind axis) {
        return static_cast<int32_t>(loop::getLaunchedThreads(kernel, axis));
      })));

  builder.setInsertionPointToStart(getEntry());
  builder.setInsertionPoint(gpu::ReturnOp::create(builder, loc));
  if (mayFail(kernel))
    getEntry()->addArguments(
        {builder.getType<LLVM::LLVMPointerType>(kGlobalAddressSpace),
         builder.getI32Type()},
        {loc, loc});
  bindIds(isOffset);
  auto mbarriers = loop::MbarriersOp::of(kernel);
  hasFailed |= failed(mbarriers ? lowerRoles(mbarriers)
                                : lowerRegion(kernel.getRegion(), getEntry()));
  getEntry()->getOperations().splice(getEntry()->begin(),
                                     prologue.getOperations());
  result.dynamicSharedBytes = placeSharedBuffers(result.function, shared);
  describeParameters();
  if (hasFailed)
    return failure();
  return result;
}

FailureOr<OutlinedKernel> selvage::outlineKernel(loop::KernelOp kernel,
                                                 gpu::GPUModuleOp module,
                                                 const FunctionLayout &layout,
                                                 const Facts &facts,
                                                 std::array<bool, 3> isOffset) {
  OpBuilder builder(kernel.getContext());
  return KernelLowering(builder, kernel, module, layout, facts)
      .outline(isOffset);
}
