//===- Ring.cpp - TMA, mbarriers and wgmma as PTX -------------------------===//
//
// The instructions are written as Triton writes them, since its kernels are
// what the emulator is checked against.
//
// Each round's consumers arrive on the empty barrier of that round's own slot,
// so that no round needs a test. With a lag of 1, this tells that the round
// before is done. At a depth of 4, the producer's round 5 thus waits for the
// arrival of round 2 before it overwrites round 1. Its first three rounds wait
// for the parity of a phase before the first, which passes at once.
//
// A tile of 64 x 256 in f16, under a swizzle of 128 bytes, is four panels of
// 64 x 64. Element [9, 72] is 16 bytes into row 9 of panel 1, at 9360. The
// swizzle XORs its vector, 1, with its row in a block of eight, 1, to give
// 9344.
//
//===----------------------------------------------------------------------===//

#include "Ring.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace selvage;
using loop::kMbarrierBytes;
using loop::RingLayout;

/// Barrier 0 is that of all threads.
constexpr int64_t kConsumerBarrier = 1;
constexpr StringLiteral kProxyFence = "fence.proxy.async.shared::cta;";

static MemRefType getType(Value tile) {
  return cast<MemRefType>(tile.getType());
}

/// `$2, $3, $4` for the three from 2.
static std::string listOperands(int64_t first, int64_t count) {
  return llvm::join(
      llvm::map_range(llvm::seq(first, first + count),
                      [](int64_t i) { return "$" + std::to_string(i); }),
      ", ");
}

RingEmitter::RingEmitter(OpBuilder &builder, loop::MbarriersOp ring,
                         int64_t producerThreads, Block *frame)
    : builder(builder), ring(ring), loc(ring.getLoc()),
      depth(ring.getDepthAttr().getInt()), producerThreads(producerThreads),
      consumerThreads(
          cast<loop::KernelOp>(ring->getParentOp()).getThreadCount()),
      layout(ring) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(frame);
  base = LLVM::PoisonOp::create(
      builder, loc,
      builder.getType<LLVM::LLVMPointerType>(kSharedAddressSpace));
  start = LLVM::PtrToIntOp::create(builder, loc, builder.getI32Type(), base);
  round = addCursor(0, 0);
  released = addCursor(ring.getLagAttr().getInt(), 1);
}

Value RingEmitter::constant(int64_t number) {
  return arith::ConstantIntOp::create(builder, loc, number, 32);
}

Value RingEmitter::add(Value a, Value b) {
  return builder.createOrFold<arith::AddIOp>(loc, a, b);
}

Value RingEmitter::times(Value a, int64_t factor) {
  return builder.createOrFold<arith::MulIOp>(loc, a, constant(factor));
}

Value RingEmitter::load(Value variable) {
  return LLVM::LoadOp::create(builder, loc, builder.getI32Type(), variable);
}

Value RingEmitter::emitPtx(const Twine &text, StringRef constraints,
                           ValueRange operands, Type result) {
  std::string all =
      (constraints + (constraints.empty() ? "" : ",") + "~{memory}").str();
  auto op = LLVM::InlineAsmOp::create(
      builder, loc, result ? TypeRange(result) : TypeRange(), operands,
      text.str(), all,
      /*has_side_effects=*/true, /*is_align_stack=*/false,
      LLVM::TailCallKind::None, LLVM::AsmDialectAttr(), ArrayAttr());
  return op.getRes();
}

//===----------------------------------------------------------------------===//
// Phases
//===----------------------------------------------------------------------===//

RingEmitter::Cursor RingEmitter::addCursor(int64_t slot, int64_t parity) {
  auto addVariable = [&](int64_t first) -> Value {
    Value variable = LLVM::AllocaOp::create(
        builder, loc, builder.getType<LLVM::LLVMPointerType>(),
        builder.getI32Type(), constant(1));
    LLVM::StoreOp::create(builder, loc, constant(first), variable);
    return variable;
  };
  return {addVariable(slot), addVariable(parity)};
}

void RingEmitter::advance(const Cursor &cursor) {
  Value next = add(load(cursor.slot), constant(1));
  Value wraps = arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::eq,
                                      next, constant(depth));
  LLVM::StoreOp::create(
      builder, loc,
      arith::SelectOp::create(builder, loc, wraps, constant(0), next),
      cursor.slot);
  Value flip =
      arith::ExtUIOp::create(builder, loc, builder.getI32Type(), wraps);
  LLVM::StoreOp::create(
      builder, loc,
      arith::XOrIOp::create(builder, loc, load(cursor.parity), flip),
      cursor.parity);
}

Value RingEmitter::emitMbarrier(Value slot, bool isFull) {
  Value first = add(start, constant(layout.mbarrierOffset +
                                    (isFull ? 0 : depth * kMbarrierBytes)));
  return add(first, times(slot, kMbarrierBytes));
}

void RingEmitter::emitPhaseWait(const Cursor &cursor, bool isFull) {
  emitPtx("{\n.reg .pred done;\nagain:\n"
          "mbarrier.try_wait.parity.shared.b64 done, [$0], $1;\n"
          "@!done bra.uni again;\n}",
          "r,r",
          {emitMbarrier(load(cursor.slot), isFull), load(cursor.parity)});
}

Value RingEmitter::emitIsFirstThread() {
  return arith::CmpIOp::create(
      builder, loc, arith::CmpIPredicate::eq,
      NVVM::ThreadIdXOp::create(builder, loc, builder.getI32Type()),
      constant(0));
}

Value RingEmitter::emitStart() {
  Value group = NVVM::ThreadIdYOp::create(builder, loc, builder.getI32Type());
  Value initializes = arith::AndIOp::create(
      builder, loc, emitIsFirstThread(),
      arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::eq, group,
                            constant(0)));
  {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(
        scf::IfOp::create(builder, loc, initializes).thenBlock());
    for (int64_t slot : llvm::seq(depth))
      for (bool isFull : {true, false})
        emitPtx(
            "mbarrier.init.shared::cta.b64 [$0], " +
                Twine(isFull ? producerThreads : consumerThreads / kWarpSize) +
                ";",
            "r", emitMbarrier(constant(slot), isFull));
    emitPtx(kProxyFence, "", {});
  }
  gpu::BarrierOp::create(builder, loc);
  // After a shuffle, ptxas knows it to be the same in a warp, and keeps the
  // descriptors in uniform registers.
  return gpu::ShuffleOp::create(builder, loc, group, 0, kWarpSize,
                                gpu::ShuffleMode::IDX)
      .getShuffleResult();
}

/// Two consumers and a producer start with 168 each. They go on with 232, 232
/// and 40, or where the producer's threads fetch, with 200, 200 and 104.
int64_t RingEmitter::shareRegisters(Block *producer, Block *consumers) {
  int64_t kept = producerThreads == 1 ? 40 : 104;
  int64_t groups = consumerThreads / kGroupThreads;
  auto roundDown = [](int64_t count) {
    return count / kRegisterGranule * kRegisterGranule;
  };
  int64_t even = roundDown(kSmRegisters / (consumerThreads + kGroupThreads));
  if (even <= kept || even > kMaxThreadRegisters)
    return 0;
  OpBuilder first = OpBuilder::atBlockBegin(producer);
  NVVM::SetMaxRegisterOp::create(first, loc, kept,
                                 NVVM::SetMaxRegisterAction::decrease);
  first.setInsertionPointToStart(consumers);
  NVVM::SetMaxRegisterOp::create(first, loc,
                                 roundDown(even + ((even - kept) / groups)),
                                 NVVM::SetMaxRegisterAction::increase);
  return even;
}

bool RingEmitter::emit(Operation *op) {
  loc = op->getLoc();
  bool isKnown = true;
  TypeSwitch<Operation *>(op)
      .Case([](loop::MbarriersOp) {})
      .Case([&](loop::WaitEmptyOp) {
        emitPhaseWait(released, /*isFull=*/false);
        advance(released);
      })
      .Case([&](loop::ArriveFullOp arrive) {
        Value expected = constant(arrive.getBytesAttr().getInt());
        if (producerThreads > 1)
          expected = arith::SelectOp::create(builder, loc, emitIsFirstThread(),
                                             expected, constant(0));
        emitPtx("mbarrier.arrive.expect_tx.shared.b64 _, [$0], $1;", "r,r",
                {emitMbarrier(load(round.slot), /*isFull=*/true), expected});
        advance(round);
      })
      .Case([&](loop::WaitFullOp) { emitPhaseWait(round, /*isFull=*/true); })
      .Case([&](loop::ArriveEmptyOp) {
        Value isFirstLane = arith::CmpIOp::create(
            builder, loc, arith::CmpIPredicate::eq,
            NVVM::LaneIdOp::create(builder, loc, builder.getI32Type()),
            constant(0));
        emitPtx(
            "@$0 mbarrier.arrive.shared.b64 _, [$1];", "b,r",
            {isFirstLane, emitMbarrier(load(round.slot), /*isFull=*/false)});
        advance(round);
      })
      .Case([&](loop::FenceProxyOp) { emitPtx(kProxyFence, "", {}); })
      .Case([&](loop::FenceProductsOp) {
        NVVM::WgmmaFenceAlignedOp::create(builder, loc);
      })
      .Case([&](loop::CommitProductsOp) {
        NVVM::WgmmaGroupSyncAlignedOp::create(builder, loc);
      })
      .Case([&](gpu::BarrierOp) {
        NVVM::BarrierOp::create(builder, loc, Type(),
                                constant(kConsumerBarrier),
                                constant(consumerThreads), {}, {});
      })
      .Default([&](Operation *) { isKnown = false; });
  return isKnown;
}

//===----------------------------------------------------------------------===//
// Tiles
//===----------------------------------------------------------------------===//

Value RingEmitter::emitPlace(Value tile, Value row, Value column) {
  int64_t width = ring.getSwizzle(tile).value_or(kMaxAccessBytes);
  Value byte = times(column, loop::getScalarBytes(tile.getType()));
  Value panel =
      builder.createOrFold<arith::DivUIOp>(loc, byte, constant(width));
  Value inRow =
      builder.createOrFold<arith::RemUIOp>(loc, byte, constant(width));
  Value inTile = add(
      times(add(times(panel, getType(tile).getDimSize(0)), row), width), inRow);
  return add(inTile, constant(layout.offsets.lookup(tile)));
}

Value RingEmitter::emitAddress(Value tile, Value offset) {
  Value columns = constant(getType(tile).getDimSize(1));
  Value place =
      emitPlace(tile, arith::DivUIOp::create(builder, loc, offset, columns),
                arith::RemUIOp::create(builder, loc, offset, columns));
  Value row = arith::AndIOp::create(
      builder, loc,
      arith::DivUIOp::create(builder, loc, place, constant(kSwizzleRows)),
      constant(ring.getSwizzle(tile).value_or(kMaxAccessBytes) -
               kMaxAccessBytes));
  place = add(arith::XOrIOp::create(builder, loc, place, row),
              times(load(round.slot), RingLayout::getSlotBytes(tile)));
  return LLVM::GEPOp::create(builder, loc, base.getType(), builder.getI8Type(),
                             base, place);
}

void RingEmitter::emitCopy(loop::TensorCopyOp copy, Value map,
                           ValueRange corner) {
  loc = copy.getLoc();
  OpBuilder::InsertionGuard guard(builder);
  if (producerThreads > 1)
    builder.setInsertionPointToStart(
        scf::IfOp::create(builder, loc, emitIsFirstThread()).thenBlock());
  Value tile = copy.getTile(), slot = load(round.slot);
  int64_t step = ring.getSwizzle(tile).value_or(kMaxAccessBytes) /
                 loop::getScalarBytes(tile.getType());
  int64_t rank = std::ssize(corner);
  std::string constraints = "r,l,r";
  for (int64_t dim = 0; dim < rank; ++dim)
    constraints += ",r";
  for (int64_t column = 0; column < getType(tile).getDimSize(1);
       column += step) {
    Value panel = add(start, emitPlace(tile, constant(0), constant(column)));
    SmallVector<Value> operands{
        add(panel, times(slot, RingLayout::getSlotBytes(tile))), map,
        emitMbarrier(slot, /*isFull=*/true),
        add(corner.back(), constant(column))};
    llvm::append_range(operands, llvm::reverse(corner.drop_back()));
    emitPtx("cp.async.bulk.tensor." + Twine(rank) +
                "d.shared::cluster.global.mbarrier::complete_tx::bytes [$0], "
                "[$1, {" +
                listOperands(3, rank) + "}], [$2];",
            constraints, operands);
  }
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

/// Its fields count in 16 bytes: the address from bit 0, the distance between
/// panels from bit 16, and between blocks of 8 rows from bit 32. Bits 62 and 63
/// number the swizzles from the widest.
Value RingEmitter::emitDescriptor(const loop::GroupMatrix &matrix, Value row,
                                  Value column) {
  constexpr int64_t kAddressMask = (1 << 14) - 1;
  int64_t width = ring.getSwizzle(matrix.tile).value_or(kMaxAccessBytes);
  auto inVectors = [&](Value byte) {
    return builder.createOrFold<arith::DivUIOp>(loc, byte,
                                                constant(kMaxAccessBytes));
  };
  int64_t panel = matrix.isTransposed ? getType(matrix.tile).getDimSize(0) *
                                            width / kMaxAccessBytes
                                      : 1;
  Value fixed = add(arith::AndIOp::create(builder, loc, inVectors(start),
                                          constant(kAddressMask)),
                    inVectors(emitPlace(matrix.tile, row, column)));
  Value low =
      add(add(fixed, constant(panel << 16)),
          times(load(round.slot),
                RingLayout::getSlotBytes(matrix.tile) / kMaxAccessBytes));
  uint64_t mode =
      1 + (llvm::find(kSwizzleBytes, width) - std::begin(kSwizzleBytes));
  uint64_t high = (mode << 30) | (kSwizzleRows * width / kMaxAccessBytes);
  return arith::OrIOp::create(
      builder, loc,
      arith::ExtUIOp::create(builder, loc, builder.getI64Type(), low),
      arith::ConstantIntOp::create(builder, loc,
                                   static_cast<int64_t>(high << 32), 64));
}

void RingEmitter::emitOnSums(const Twine &text, Value sums, Type type,
                             ArrayRef<int64_t> places, ValueRange descriptors) {
  SmallVector<Value> addresses, operands;
  SmallVector<std::string> constraints(places.size(),
                                       type.isInteger() ? "=r" : "=f");
  for (auto [number, place] : llvm::enumerate(places)) {
    addresses.push_back(LLVM::GEPOp::create(builder, loc, sums.getType(), type,
                                            sums, constant(place)));
    operands.push_back(
        LLVM::LoadOp::create(builder, loc, type, addresses.back()));
    constraints.push_back(std::to_string(number));
  }
  llvm::append_range(operands, descriptors);
  constraints.append(descriptors.size(), "l");
  Type result = LLVM::LLVMStructType::getLiteral(
      builder.getContext(), SmallVector<Type>(places.size(), type));
  Value changed = emitPtx(text, llvm::join(constraints, ","), operands, result);
  for (auto [number, address] : llvm::enumerate(addresses))
    LLVM::StoreOp::create(
        builder, loc,
        LLVM::ExtractValueOp::create(builder, loc, changed,
                                     static_cast<int64_t>(number)),
        address);
}

void RingEmitter::emitProduct(loop::WgmmaOp product, ValueRange corners,
                              Value sums) {
  loc = product.getLoc();
  auto [lhs, rhs] = product.getMatrices();
  Type sum = getElementTypeOrSelf(product.getSums());
  auto getPtxType = [&](const loop::GroupMatrix &matrix) -> StringRef {
    return matrix.isUnsigned
               ? StringLiteral("u8")
               : loop::findGroupOperand(getElementTypeOrSelf(matrix.tile), sum)
                     ->ptxType;
  };
  int64_t bytes = loop::getScalarBytes(lhs.tile.getType()),
          count = rhs.lines / 2;
  // It adds to the sums, negates no float, and may transpose 16-bit ones.
  std::string flags = sum.isInteger() ? "1" : "1, 1, 1";
  if (bytes == 2)
    flags += llvm::formatv(", {0}, {1}", int{lhs.isTransposed},
                           int{rhs.isTransposed});
  std::string opcode = llvm::formatv(
      "wgmma.mma_async.sync.aligned.m64n{0}k{1}.{2}.{3}.{4}", rhs.lines,
      kGroupDepthBytes / bytes, sum.isInteger() ? "s32" : "f32",
      getPtxType(lhs), getPtxType(rhs));
  emitOnSums(opcode + " {" + listOperands(0, count) + "}, " +
                 listOperands(2 * count, 2) + ", " + flags + ";",
             sums, sum, product.getSumOffsets(),
             {emitDescriptor(lhs, corners[0], corners[1]),
              emitDescriptor(rhs, corners[2], corners[3])});
}

/// It names the sums, so that LLVM moves no use of them in front of it.
void RingEmitter::emitWait(loop::WaitProductsOp wait, Value sums) {
  loc = wait.getLoc();
  MemRefType type = wait.getSums().getType();
  emitOnSums("wgmma.wait_group.sync.aligned " + Twine(wait.getPending()) + ";",
             sums, type.getElementType(),
             llvm::to_vector(llvm::seq(type.getNumElements())), {});
}
