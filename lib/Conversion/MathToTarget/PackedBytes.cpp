//===- PackedBytes.cpp - Four byte sums in one 32-bit add -----------------===//
//
// NVPTX would unpack each byte, add it, and pack it again. With each lane's top
// bit set aside, no carry or borrow leaves the lane, so one add serves four:
//
//   a + b = ((a & low) + (b & low)) ^ ((a ^ b) & top)
//   a - b = ((a | top) - (b & low)) ^ ((a ^ ~b) & top)
//
// In one lane, 0xF0 + 0x20 = (0x70 + 0x20) ^ 0x80 = 0x10.
//
//===----------------------------------------------------------------------===//

#include "DeviceMath.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

constexpr int64_t kBytesPerWord = 4;
constexpr uint32_t kTopBits = 0x80808080;

static Value computeInWords(Operation *op, VectorType bytes) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  auto words =
      VectorType::get(bytes.getNumElements() / kBytesPerWord, b.getI32Type());
  Value top =
      createScalarOrSplatConstant(b, b.getLoc(), words, APInt(32, kTopBits));
  Value low =
      createScalarOrSplatConstant(b, b.getLoc(), words, APInt(32, ~kTopBits));
  Value lhs = vector::BitCastOp::create(b, words, op->getOperand(0));
  Value rhs = vector::BitCastOp::create(b, words, op->getOperand(1));

  Value tops =
      arith::AndIOp::create(b, arith::XOrIOp::create(b, lhs, rhs), top);
  Value rhsLows = arith::AndIOp::create(b, rhs, low);
  Value lows;
  if (isa<arith::AddIOp>(op)) {
    lows =
        arith::AddIOp::create(b, arith::AndIOp::create(b, lhs, low), rhsLows);
  } else {
    lows = arith::SubIOp::create(b, arith::OrIOp::create(b, lhs, top), rhsLows);
    tops = arith::XOrIOp::create(b, tops, top);
  }
  return vector::BitCastOp::create(b, bytes,
                                   arith::XOrIOp::create(b, lows, tops));
}

void selvage::packByteArithmetic(gpu::GPUModuleOp kernels) {
  kernels.walk([](Operation *op) {
    if (!isa<arith::AddIOp, arith::SubIOp>(op))
      return;
    auto type = dyn_cast<VectorType>(op->getResult(0).getType());
    if (type && type.getRank() == 1 && type.getElementType().isInteger(8) &&
        type.getNumElements() % kBytesPerWord == 0)
      IRRewriter(op).replaceOp(op, computeInWords(op, type));
  });
}
