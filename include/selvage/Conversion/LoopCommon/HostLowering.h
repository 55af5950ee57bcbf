//===- HostLowering.h - A function as its plan and its run ------*- C++ -*-===//

#ifndef SELVAGE_CONVERSION_LOOPCOMMON_HOSTLOWERING_H
#define SELVAGE_CONVERSION_LOOPCOMMON_HOSTLOWERING_H

#include "mlir/IR/BuiltinOps.h"
#include "selvage/Conversion/LoopCommon/BodyLowering.h"

namespace selvage {

/// Builds the two host functions that Signature.h describes.
class HostLowering : public BodyLowering {
public:
  /// Buffers are pointers into `addressSpace`.
  HostLowering(mlir::OpBuilder &builder, const FunctionLayout &layout,
               unsigned addressSpace)
      : BodyLowering(builder, layout, Facts(), builder.getI64Type()),
        addressSpace(addressSpace) {}

  /// Inserts both before `function`.
  mlir::LogicalResult lower(mlir::func::FuncOp function);

protected:
  mlir::LogicalResult lowerOp(mlir::Operation *op) override;
  void emitFailure(mlir::Location loc, int32_t status) override;

  /// The entry block of the function that is being built.
  mlir::Block *entry = nullptr;

private:
  mlir::func::FuncOp beginFunction(mlir::func::FuncOp old,
                                   llvm::StringRef name);
  mlir::Value addParameter(mlir::Type type, mlir::Location loc);
  void addArgument(mlir::BlockArgument old);
  mlir::LogicalResult buildPlan(mlir::func::FuncOp old);
  mlir::LogicalResult buildRun(mlir::func::FuncOp old);

  unsigned addressSpace;
};

/// Calls a function of Runtime/Services.h, and declares it on first use.
void callRuntime(mlir::OpBuilder &builder, mlir::Location loc,
                 llvm::StringRef name, mlir::ValueRange operands);

/// Replaces each function of loop IR in `module` by what `lower` builds from
/// it. `everyFunction` takes those that hold no op of the dialect too.
mlir::LogicalResult replaceLoopFunctions(
    mlir::ModuleOp module, bool everyFunction,
    llvm::function_ref<mlir::LogicalResult(mlir::func::FuncOp,
                                           const FunctionLayout &)>
        lower);

} // namespace selvage

#endif // SELVAGE_CONVERSION_LOOPCOMMON_HOSTLOWERING_H
