//===- SharedMemory.cpp - Where a kernel's shared buffers lie -------------===//
//
// Each buffer gets an array of its own while all fit CUDA's static limit, which
// tells LLVM that they do not overlap, and the emulator where each ends. Past
// it, they lie one after another in the dynamic shared memory.
//
// Buffers of 40004 and 16384 bytes exceed 48 KiB. Padded to 16 bytes, they
// start at 0 and 40016, and the launch asks for 56400 bytes.
//
//===----------------------------------------------------------------------===//

#include "SharedMemory.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "selvage/Dialect/Loop/IR/RingLayout.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/TargetInfo/Gpu.h"

using namespace mlir;
using namespace selvage;

constexpr StringLiteral kDynamicArray = "selvage_dynamic_shared";
constexpr StringLiteral kRingArray = "selvage_ring_shared";

static int64_t getPaddedBytes(const SharedBuffer &buffer) {
  return int64_t(llvm::alignTo(buffer.bytes, kMaxAccessBytes));
}

/// Declares the array on first use. One of no bytes is the dynamic memory.
static Value emitArrayAddress(ImplicitLocOpBuilder &b, gpu::GPUFuncOp kernel,
                              StringRef name, int64_t bytes,
                              int64_t alignment = kMaxAccessBytes) {
  auto array =
      kernel->getParentOfType<gpu::GPUModuleOp>().lookupSymbol<LLVM::GlobalOp>(
          name);
  if (!array) {
    OpBuilder before(kernel);
    array = LLVM::GlobalOp::create(
        before, b.getLoc(), LLVM::LLVMArrayType::get(b.getI8Type(), bytes),
        /*isConstant=*/false,
        bytes ? LLVM::Linkage::Internal : LLVM::Linkage::External, name,
        Attribute(), alignment, kSharedAddressSpace);
  }
  return LLVM::AddressOfOp::create(b, array);
}

int64_t selvage::placeSharedBuffers(gpu::GPUFuncOp kernel,
                                    ArrayRef<SharedBuffer> buffers) {
  bool hasRing = !buffers.empty() && buffers.front().isRing;
  bool areStatic =
      !hasRing && llvm::sum_of(llvm::map_range(buffers, getPaddedBytes)) <=
                      kMaxStaticSharedBytes;
  int64_t dynamicBytes = 0;
  for (auto [number, buffer] : llvm::enumerate(buffers)) {
    Operation *placeholder = buffer.placeholder.getDefiningOp();
    ImplicitLocOpBuilder b(placeholder->getLoc(), placeholder);
    Value address;
    if (areStatic) {
      address = emitArrayAddress(
          b, kernel, (kernel.getName() + "_shared" + Twine(number)).str(),
          buffer.bytes);
    } else {
      Value base = hasRing ? emitArrayAddress(b, kernel, kRingArray, 0,
                                              loop::kRingAlignment)
                           : emitArrayAddress(b, kernel, kDynamicArray, 0);
      Value offset = arith::ConstantIntOp::create(b, dynamicBytes, 64);
      address =
          LLVM::GEPOp::create(b, base.getType(), b.getI8Type(), base, offset);
      dynamicBytes += getPaddedBytes(buffer);
    }
    IRRewriter(b).replaceOp(placeholder, address);
  }
  return dynamicBytes;
}
