//===- LinalgToLoop.cpp - From linalg to loop IR --------------------------===//

#include "selvage/Conversion/LinalgToLoop/Importer.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "selvage/Conversion/LinalgToLoop/Complex.h"
#include "selvage/Conversion/LinalgToLoop/Passes.h"
#include "selvage/Conversion/LinalgToLoop/State.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/TMTensor/TMTensor.h"

namespace selvage {
#define GEN_PASS_DEF_CONVERTLINALGTOLOOPPASS
#include "selvage/Conversion/LinalgToLoop/Passes.h.inc"
} // namespace selvage

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

/// Whether `function` computes on whole tensors or memrefs, as upstream does.
static bool holdsLinalg(Operation *function) {
  WalkResult walk = function->walk([](Operation *op) -> WalkResult {
    return failure(
        isa_and_present<linalg::LinalgDialect, tensor::TensorDialect,
                        tmtensor::TMTensorDialect>(op->getDialect()) ||
        (isa_and_present<arith::ArithDialect, math::MathDialect>(
             op->getDialect()) &&
         llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>)));
  });
  return walk.wasInterrupted();
}

/// A function that mixes tensors with loop IR is imported too, and so refused.
static bool needsImport(func::FuncOp function) {
  if (function.isExternal())
    return false;
  if (!loop::holdsLoopIR(function) ||
      llvm::any_of(function.getArgumentTypes(), llvm::IsaPred<TensorType>))
    return true;
  WalkResult walk = function.walk([](Operation *op) {
    bool isSource =
        isa_and_present<linalg::LinalgDialect>(op->getDialect()) ||
        llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
    return isSource ? WalkResult::interrupt() : WalkResult::advance();
  });
  return walk.wasInterrupted();
}

LogicalResult importing::importFunction(
    func::FuncOp function,
    function_ref<LogicalResult(Block &, StageNames &)> run) {
  if (!function.getBody().hasOneBlock())
    return function.emitError() << "cannot compile a function of several "
                                   "blocks; write its branches as 'scf.if'";
  if (int64_t ops = loop::countOps(function); ops > kMaxFunctionOps)
    return function.emitError() << "the function has " << ops
                                << " ops, but the limit is " << kMaxFunctionOps;
  StageNames names;
  if (failed(checkTypes(function)) || failed(names.reserve(function)) ||
      failed(decompose(function, names)) ||
      failed(splitComplex(function, names)))
    return failure();
  Region source;
  source.takeBody(function.getBody());
  function.getBody().emplaceBlock();
  LogicalResult imported = run(source.front(), names);
  if (failed(imported)) {
    function.getBody().dropAllReferences();
    function.getBody().takeBody(source);
  }
  names.markSources(function);
  return imported;
}

/// No call may remain of a function whose type is about to change.
static LogicalResult inlineCallsOf(func::FuncOp function, ModuleOp module) {
  if (function.getNumResults() == 0 &&
      llvm::none_of(function.getArgumentTypes(), llvm::IsaPred<TensorType>))
    return success();
  WalkResult walk = module.walk([&](func::CallOp call) -> WalkResult {
    return call.getCallee() == function.getName() ? inlineCall(call)
                                                  : success();
  });
  return failure(walk.wasInterrupted());
}

LogicalResult importing::importFunctions(
    ArrayRef<func::FuncOp> functions, ModuleOp module, StringRef chosen,
    function_ref<LogicalResult(func::FuncOp, SymbolTable &)> convert) {
  llvm::StringSet<> called;
  module.walk([&](func::CallOp call) { called.insert(call.getCallee()); });
  for (func::FuncOp function : functions)
    if (failed(inlineCalls(function)) ||
        failed(inlineCallsOf(function, module)))
      return failure();

  SymbolTable symbols(module);
  for (func::FuncOp function : functions) {
    StringRef name = function.getName();
    if (function.isPrivate() && name != chosen && called.contains(name) &&
        function.symbolKnownUseEmpty(module))
      symbols.erase(function);
    else if (failed(passStateAsArguments(function)) ||
             failed(convert(function, symbols)))
      return failure();
  }
  return success();
}

void importing::registerImportDependencies(DialectRegistry &registry) {
  registry
      .insert<affine::AffineDialect, arith::ArithDialect,
              bufferization::BufferizationDialect, complex::ComplexDialect,
              linalg::LinalgDialect, loop::LoopDialect, math::MathDialect,
              memref::MemRefDialect, scf::SCFDialect, tensor::TensorDialect>();
  func::registerInlinerExtension(registry);
}

static LogicalResult convertFunction(func::FuncOp function,
                                     SymbolTable &symbols) {
  return importFunction(function, [&](Block &source, StageNames &names) {
    return Importer(function, source, names, symbols).run();
  });
}

namespace {
struct ConvertLinalgToLoopPass
    : selvage::impl::ConvertLinalgToLoopPassBase<ConvertLinalgToLoopPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registerImportDependencies(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!function.empty() && !module.lookupSymbol<func::FuncOp>(function)) {
      emitError(module.getLoc())
          << "there is no function named '" << function << "'";
      return signalPassFailure();
    }
    SmallVector<func::FuncOp> functions;
    for (auto candidate : module.getOps<func::FuncOp>())
      if ((function.empty() ? everyFunction || reaches(candidate, holdsLinalg)
                            : candidate.getName() == function) &&
          needsImport(candidate))
        functions.push_back(candidate);
    if (failed(importFunctions(functions, module, function, convertFunction)))
      signalPassFailure();
  }
};
} // namespace
