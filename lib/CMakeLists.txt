# Parsing these once cuts a small file's compile from eight seconds to one.
# Sources still include what they use.
file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")
add_library(SelvagePrecompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/Precompiled.cpp)
target_precompile_headers(SelvagePrecompiled PRIVATE
  <mlir/Conversion/LLVMCommon/TypeConverter.h>
  <mlir/Dialect/Affine/IR/AffineOps.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/GPU/IR/GPUDialect.h>
  <mlir/Dialect/LLVMIR/LLVMDialect.h>
  <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/Dialect/Math/IR/Math.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Dialect/Transform/Interfaces/TransformInterfaces.h>
  <mlir/Dialect/Vector/IR/VectorOps.h>
  <mlir/IR/Builders.h>
  <mlir/IR/BuiltinOps.h>
  <mlir/IR/DialectImplementation.h>
  <mlir/IR/Dominance.h>
  <mlir/IR/IRMapping.h>
  <mlir/IR/Matchers.h>
  <mlir/IR/PatternMatch.h>
  <mlir/IR/Remarks.h>
  <mlir/Pass/Pass.h>
  <mlir/Pass/PassManager.h>
  <mlir/Transforms/DialectConversion.h>
  <mlir/Transforms/Passes.h>
  <llvm/ADT/MapVector.h>
  <llvm/ADT/TypeSwitch.h>
  <llvm/ExecutionEngine/Orc/LLJIT.h>
  <llvm/IR/IRBuilder.h>
  <llvm/IR/IntrinsicInst.h>
  <llvm/IR/Module.h>
  <llvm/Passes/PassBuilder.h>
  <llvm/Support/CommandLine.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>
  <llvm/Target/TargetMachine.h>
)

# Each library depends only on those above it.
add_subdirectory(TargetInfo)
add_subdirectory(Dialect/Loop/IR)
add_subdirectory(Analysis)
add_subdirectory(Dialect/Loop/Transforms)
add_subdirectory(Verify)
add_subdirectory(Validate)
add_subdirectory(Conversion/LoopCommon)
add_subdirectory(Conversion/LoopToGPU)
add_subdirectory(Conversion/LoopToSCF)
add_subdirectory(Conversion/LaunchToRuntime)
add_subdirectory(Conversion/MathToTarget)
add_subdirectory(Dialect/Sched/IR)
add_subdirectory(Dialect/Sched/Finish)
add_subdirectory(Dialect/Sched/Primitives)
add_subdirectory(Graph)
add_subdirectory(Dialect/Sched/Transforms)
add_subdirectory(AutoSchedule)
add_subdirectory(Dialect/TMTensor)
add_subdirectory(Conversion/LinalgToLoop)
add_subdirectory(Conversion/SCFToLoop)
add_subdirectory(Pipelines)
add_subdirectory(Runtime)
add_subdirectory(Target)
add_subdirectory(Emulator)
add_subdirectory(Execution)
add_subdirectory(CAPI)
add_subdirectory(Explain)
add_subdirectory(Testing/Fuzz)
add_subdirectory(Testing/Mutate)
