//===- LoopDialect.cpp - Registration and generated code ------------------===//

#include "mlir/IR/DialectImplementation.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "selvage/Dialect/Loop/IR/Version.h"
#include "llvm/ADT/TypeSwitch.h"

#include "selvage/Dialect/Loop/IR/LoopDialect.cpp.inc"
#include "selvage/Dialect/Loop/IR/LoopEnums.cpp.inc"
#include "selvage/Dialect/Loop/IR/LoopInterfaces.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "selvage/Dialect/Loop/IR/LoopAttrs.cpp.inc"

#define GET_OP_CLASSES
#include "selvage/Dialect/Loop/IR/LoopOps.cpp.inc"

void selvage::loop::LoopDialect::initialize() {
  addInterfaces<VersionedBytecode<1>>();
  addAttributes<ExprsAttr>();
  addOperations<
#define GET_OP_LIST
#include "selvage/Dialect/Loop/IR/LoopOps.cpp.inc"
      >();
}
