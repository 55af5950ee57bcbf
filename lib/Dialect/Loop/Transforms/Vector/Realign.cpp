//===- Realign.cpp - Misaligned loads as aligned words --------------------===//
//
// Two streams of different phase cannot both be aligned. The one that is read
// loads the aligned words that cover it, and drops the first `phase` lanes:
//
//   words    | . . . a b c d e | f g h . . . . . |
//   phase 3          a b c d e   f g h
//
// A constant phase makes that a shuffle. Registers cannot be indexed, so a
// run-time phase becomes two selects and a funnel shift for each register.
//
//===----------------------------------------------------------------------===//

#include "Realign.h"

#include "Lanes.h"
#include "Runs.h"
#include "SplitAccess.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

constexpr int64_t kRegisterBytes = 4;

static bool isPhaseConstant(Congruence address, int64_t word) {
  return address.modulus % word == 0;
}

int64_t loop::countCoveringWords(const Access &access, Congruence address) {
  int64_t word = getLanesPerWord(access.type);
  int64_t period = std::gcd(address.modulus, word);
  int64_t latest = word - period + llvm::mod(address.remainder, period);
  return llvm::divideCeilSigned(latest + getLaneCount(access.type), word);
}

bool loop::isWorthRealigning(const Access &access, Congruence address,
                             size_t pieces) {
  Type scalar = getElementTypeOrSelf(access.type);
  if (access.isWrite || !maySpareRead(access.buffer) ||
      access.indices.empty() || scalar.isIndex() || scalar.isInteger(1) ||
      getPackedBytes(access.type) < kMaxAccessBytes)
    return false;
  // A shuffle is free, and a shift must save an access.
  bool isFree = isPhaseConstant(address, getLanesPerWord(access.type));
  return countCoveringWords(access, address) + (isFree ? 0 : 1) <=
         static_cast<int64_t>(pieces);
}

/// `count` aligned words, from the offset `first` on.
static Value loadWords(ImplicitLocOpBuilder &builder, const Access &access,
                       const Expr &first, int64_t count) {
  int64_t word = getLanesPerWord(access.type);
  SmallVector<Expr> indices(access.indices.size());
  SmallVector<Value> words;
  for (int64_t number : llvm::seq(count)) {
    indices.back() = first + number * word;
    auto load = LoadOp::create(builder, access.buffer, indices,
                               getLanesType(access.type, word));
    load.setAlign(kMaxAccessBytes);
    words.push_back(load);
  }
  return joinLanes(builder, words);
}

/// `count` lanes of `value` from `first` on, with the last one repeated.
static Value takeWindow(ImplicitLocOpBuilder &builder, Value value,
                        int64_t first, int64_t count) {
  int64_t last = getLaneCount(value.getType()) - 1;
  return pickLanes(builder, value,
                   llvm::map_to_vector(llvm::seq(count), [&](int64_t lane) {
                     return std::min(first + lane, last);
                   }));
}

/// `words` without its first `bytes` bytes, an i32 below 16.
static Value shiftDown(ImplicitLocOpBuilder &builder, Value words,
                       Value bytes) {
  int64_t count = getPackedBytes(words.getType()) / kRegisterBytes;
  int64_t scalarBytes = getScalarBytes(words.getType());
  auto constant = [&](int64_t number) -> Value {
    return arith::ConstantIntOp::create(builder, number, 32);
  };
  auto splat = [&](Value scalar) {
    return takeWindow(builder, scalar, 0, count);
  };

  Value registers = vector::BitCastOp::create(
      builder, VectorType::get(count, builder.getI32Type()), words);
  for (int64_t step : {2 * kRegisterBytes, kRegisterBytes}) {
    if (step < scalarBytes)
      break;
    Value moves = arith::CmpIOp::create(
        builder, arith::CmpIPredicate::ne,
        arith::AndIOp::create(builder, bytes, constant(step)), constant(0));
    registers = arith::SelectOp::create(
        builder, moves,
        takeWindow(builder, registers, step / kRegisterBytes, count),
        registers);
  }
  if (scalarBytes < kRegisterBytes) {
    // A shift by 32 is poison, so the upper register moves in two steps.
    Value bits = arith::AndIOp::create(
        builder, arith::ShLIOp::create(builder, bytes, constant(3)),
        constant(31));
    Value rest = arith::XOrIOp::create(builder, bits, constant(31));
    Value lower = arith::ShRUIOp::create(builder, registers, splat(bits));
    Value upper = takeWindow(builder, registers, 1, count);
    upper = arith::ShLIOp::create(builder, upper, splat(constant(1)));
    upper = arith::ShLIOp::create(builder, upper, splat(rest));
    registers = arith::OrIOp::create(builder, lower, upper);
  }
  return vector::BitCastOp::create(builder, words.getType(), registers);
}

/// The first op of its block that needs the result of `load`.
static Operation *findFirstUser(Operation *load) {
  Operation *first = nullptr;
  for (Operation *user : load->getUsers()) {
    user = load->getBlock()->findAncestorOpInBlock(*user);
    if (!first || user->isBeforeInBlock(first))
      first = user;
  }
  return first ? first : load;
}

Value loop::loadRealigned(ImplicitLocOpBuilder &builder, const Access &access,
                          const Facts &facts,
                          function_ref<Value()> loadNarrow) {
  int64_t word = getLanesPerWord(access.type);
  Congruence address = facts.getCongruence(access.getAddress());
  int64_t count = countCoveringWords(access, address);
  Expr offset = facts.simplify(access.getOffset());
  Expr phase = isPhaseConstant(address, word)
                   ? Expr(llvm::mod(address.remainder, word))
                   : mod(Expr::address(access.buffer) + offset, word);
  Expr first = offset - phase;
  Condition inside[] = {
      Condition::ge(first, 0),
      Condition::le(first + count * word, product(getSizes(access.buffer)))};

  if (std::optional<int64_t> skipped = phase.asConstant()) {
    auto test = IfOp::create(builder, inside, /*withElse=*/true, access.type);
    builder.setInsertionPointToStart(test.getThenBlock());
    test.getThenBlock()->getTerminator()->setOperands(
        sliceLanes(builder, loadWords(builder, access, first, count), *skipped,
                   access.type));
    builder.setInsertionPointToStart(test.getElseBlock());
    test.getElseBlock()->getTerminator()->setOperands(loadNarrow());
    return test.getResult(0);
  }

  auto test = IfOp::create(
      builder, inside, /*withElse=*/true,
      TypeRange{getLanesType(access.type, count * word), builder.getI32Type()});
  builder.setInsertionPointToStart(test.getThenBlock());
  Value words = loadWords(builder, access, first, count);
  Value bytes = arith::IndexCastOp::create(
      builder, builder.getI32Type(),
      IndexOp::create(builder, phase * getScalarBytes(access.type)));
  test.getThenBlock()->getTerminator()->setOperands({words, bytes});
  builder.setInsertionPointToStart(test.getElseBlock());
  test.getElseBlock()->getTerminator()->setOperands(
      {takeWindow(builder, loadNarrow(), 0, count * word),
       arith::ConstantIntOp::create(builder, 0, 32)});

  // The shift waits for the load, so later loads should be issued before it.
  builder.setInsertionPoint(findFirstUser(access.op));
  return sliceLanes(builder,
                    shiftDown(builder, test.getResult(0), test.getResult(1)), 0,
                    access.type);
}
