//===- Attributes.h - What the loop dialect puts on ops ---------*- C++ -*-===//
//
// LoopBase.td declares these and says what each means.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_DIALECT_LOOP_IR_ATTRIBUTES_H
#define SELVAGE_DIALECT_LOOP_IR_ATTRIBUTES_H

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "selvage/Dialect/Loop/IR/DeclaredAttr.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop {

/// On arguments and results.
constexpr DeclaredAttr<LoopDialect::ReadOnlyAttrHelper> kReadOnly;
constexpr DeclaredAttr<LoopDialect::ConstantAttrHelper> kConstant;
constexpr DeclaredAttr<LoopDialect::TensorAttrHelper> kTensor;
constexpr DeclaredAttr<LoopDialect::LanesAttrHelper> kLanes;

constexpr DeclaredAttr<LoopDialect::FirstKernelAttrHelper,
                       mlir::FunctionOpInterface>
    kFirstKernel;
constexpr DeclaredAttr<LoopDialect::AlgorithmAttrHelper,
                       mlir::FunctionOpInterface>
    kAlgorithm;
constexpr DeclaredAttr<LoopDialect::PipelineAttrHelper, ForOp> kPipeline;
constexpr DeclaredAttr<LoopDialect::TensorizeAttrHelper, StageOp> kTensorize;
constexpr DeclaredAttr<LoopDialect::SpecializeAttrHelper, ForOp> kSpecialize;
constexpr DeclaredAttr<LoopDialect::TensorizeGroupAttrHelper, StageOp>
    kTensorizeGroup;
constexpr DeclaredAttr<LoopDialect::LoweredAttrHelper, StageOp> kLowered;
constexpr DeclaredAttr<LoopDialect::VersionsAttrHelper, IfOp> kVersions;
constexpr DeclaredAttr<LoopDialect::OwnBarriersAttrHelper, KernelOp, AllocOp>
    kOwnBarriers;
constexpr DeclaredAttr<LoopDialect::AsyncAttrHelper, AllocOp> kAsync;
constexpr DeclaredAttr<LoopDialect::SharedAttrHelper> kWasShared;
constexpr DeclaredAttr<LoopDialect::BreaksTiesAttrHelper> kBreaksTies;
constexpr DeclaredAttr<LoopDialect::ComparesStepsAttrHelper> kComparesSteps;

} // namespace selvage::loop

#endif // SELVAGE_DIALECT_LOOP_IR_ATTRIBUTES_H
