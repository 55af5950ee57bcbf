//===- SCFToLoop.cpp - From scf, affine and gpu.launch to loop IR ---------===//

#include "NestImporter.h"
#include "Normalize.h"

#include "selvage/Conversion/SCFToLoop/Passes.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

namespace selvage {
#define GEN_PASS_DEF_CONVERTSCFTOLOOPPASS
#include "selvage/Conversion/SCFToLoop/Passes.h.inc"
} // namespace selvage

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

static bool isForeign(func::FuncOp function) {
  auto holdsForeignType = [](TypeRange types) {
    return llvm::any_of(
        types, [](Type type) { return !isImportable(dropMemorySpace(type)); });
  };
  WalkResult walk = function.walk([&](Operation *op) -> WalkResult {
    return failure(holdsForeignType(op->getResultTypes()) ||
                   llvm::any_of(op->getRegions(), [](Region &region) {
                     return llvm::hasNItemsOrMore(region, 2);
                   }));
  });
  return walk.wasInterrupted() ||
         llvm::any_of(function.getArgumentTypes(),
                      [](Type type) { return !isImportable(type); });
}

/// Pins as global the buffers that are accessed outside any stage. The end of a
/// schedule sees only stages, and would make them private.
static void keepBuffersGlobal(func::FuncOp function) {
  for (const Access &access : collectAccesses(function)) {
    auto alloc = access.buffer.getDefiningOp<loop::AllocOp>();
    if (alloc && !alloc.getScope() && !access.getStage() &&
        access.op->getParentOp() != function)
      alloc.setScope(loop::Scope::Global);
  }
}

namespace {
struct ConvertSCFToLoopPass
    : selvage::impl::ConvertSCFToLoopPassBase<ConvertSCFToLoopPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registerImportDependencies(registry);
    registerNormalizeDependencies(registry);
  }

  bool needsImport(func::FuncOp function) const {
    if (function.isExternal() || loop::holdsLoopIR(function))
      return false;
    return everyFunction ? reaches(function, isReadAsNest)
                         : holdsNest(function) && !isForeign(function);
  }

  LogicalResult convert(func::FuncOp function, SymbolTable &symbols) const {
    auto run = [&](Block &source, StageNames &names) {
      return NestImporter(function, source, names, symbols, gpu).run();
    };
    if (failed(normalizeNests(function)))
      return failure();
    // Bufferization turns each constant tensor into a global.
    for (auto global : symbols.getOp()->getRegion(0).getOps<memref::GlobalOp>())
      if (!symbols.lookup(global.getName()))
        symbols.insert(global);
    if (failed(importFunction(function, run)))
      return failure();
    keepBuffersGlobal(function);
    return success();
  }

  void runOnOperation() override {
    auto functions = llvm::filter_to_vector(
        getOperation().getOps<func::FuncOp>(),
        [&](func::FuncOp function) { return needsImport(function); });
    if (failed(importFunctions(functions, getOperation(), /*chosen=*/"",
                               [&](func::FuncOp function, SymbolTable &table) {
                                 return convert(function, table);
                               })))
      signalPassFailure();
  }
};
} // namespace
