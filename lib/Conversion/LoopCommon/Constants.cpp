//===- Constants.cpp - Constant buffers as flat globals -------------------===//

#include "selvage/Conversion/LoopCommon/BodyLowering.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;

DenseElementsAttr selvage::flattenConstant(Attribute contents,
                                           MemRefType type) {
  auto flat = RankedTensorType::get(type.getNumElements(),
                                    getStorageType(type.getElementType()));
  if (auto dense = dyn_cast_if_present<DenseElementsAttr>(contents)) {
    if (!type.getElementType().isInteger(1))
      return DenseElementsAttr::getFromRawBuffer(flat, dense.getRawData());
    SmallVector<int8_t> bytes(dense.getValues<bool>());
    return DenseElementsAttr::get(flat, ArrayRef(bytes));
  }
  auto resource = dyn_cast_if_present<DenseResourceElementsAttr>(contents);
  if (!resource || std::ssize(resource.getData()) !=
                       type.getNumElements() * loop::getScalarBytes(type))
    return nullptr;
  return DenseElementsAttr::getFromRawBuffer(flat, resource.getData());
}

/// PTX allows only a few kinds of character in a name, so the copy is named by
/// position.
static std::string getCopyName(memref::GlobalOp global) {
  auto globals = global->getBlock()->getOps<memref::GlobalOp>();
  return "selvage_constant" +
         std::to_string(
             std::distance(globals.begin(), llvm::find(globals, global)));
}

Value selvage::emitConstantAddress(OpBuilder &builder,
                                   memref::GetGlobalOp getGlobal,
                                   Operation *module, unsigned addressSpace) {
  auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
      getGlobal, getGlobal.getNameAttr());
  std::string name = getCopyName(global);
  auto copy = dyn_cast_if_present<LLVM::GlobalOp>(
      SymbolTable::lookupSymbolIn(module, name));
  if (!copy) {
    DenseElementsAttr data =
        flattenConstant(global.getConstantInitValue(), global.getType());
    if (!data) {
      getGlobal.emitError() << "'" << getGlobal.getName()
                            << "' must be a constant that holds its data";
      return nullptr;
    }
    OpBuilder atEnd = OpBuilder::atBlockEnd(&module->getRegion(0).front());
    copy = LLVM::GlobalOp::create(
        atEnd, global.getLoc(),
        LLVM::LLVMArrayType::get(data.getElementType(), data.size()),
        /*isConstant=*/true, LLVM::Linkage::Internal, name, data,
        kMaxAccessBytes, addressSpace);
  }
  return LLVM::AddressOfOp::create(builder, getGlobal.getLoc(), copy);
}
