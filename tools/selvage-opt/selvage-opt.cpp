//===- selvage-opt.cpp - mlir-opt with Selvage's dialects and passes ------===//

#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "selvage/Pipelines/Pipelines.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  selvage::registerDialects(registry);
  mlir::registerAllPasses();
  selvage::registerPasses();
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "Selvage optimizer\n", registry));
}
