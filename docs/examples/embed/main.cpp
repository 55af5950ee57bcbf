// Runs a pass pipeline on a file: run-pipeline PIPELINE FILE

#include "selvage/Pipelines/RegisterAll.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"

int main(int argc, char **argv) {
  if (argc != 3) {
    llvm::errs() << "usage: run-pipeline PIPELINE FILE\n";
    return 1;
  }
  mlir::DialectRegistry registry;
  selvage::registerAll(registry);

  mlir::MLIRContext context(registry);
  mlir::PassManager pm(&context);
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(argv[2], &context);
  if (!module || failed(mlir::parsePassPipeline(argv[1], pm)) ||
      failed(pm.run(*module)))
    return 1;
  llvm::outs() << *module << "\n";
  return 0;
}
