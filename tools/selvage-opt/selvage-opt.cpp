//===- selvage-opt.cpp - mlir-opt with Selvage's dialects and passes ------===//

#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "selvage/Pipelines/OutputFile.h"
#include "selvage/Pipelines/Pipelines.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"

constexpr llvm::StringLiteral kProgram = "selvage-opt";

static int refuse(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), kProgram) << message << "\n";
  return EXIT_FAILURE;
}

/// Upstream's own `main` empties the output before it has read the input, and
/// takes a full disk for a crash.
int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  selvage::reportFailedWrites(kProgram);
  mlir::DialectRegistry registry;
  selvage::registerDialects(registry);
  mlir::registerAllPasses();
  selvage::registerPasses();
  auto [inputPath, outputPath] = mlir::registerAndParseCLIOptions(
      argc, argv, "Selvage optimizer\n", registry);
  auto config = mlir::MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return mlir::asMainReturnCode(
        MlirOptMain(llvm::outs(), nullptr, registry, config));

  std::string whyNot;
  std::unique_ptr<llvm::MemoryBuffer> input =
      mlir::openInputFile(inputPath, &whyNot);
  if (!input)
    return refuse(whyNot);
  selvage::OutputFile output(outputPath);
  mlir::LogicalResult result = mlir::success();
  llvm::Error error = output.write([&](llvm::raw_ostream &os) {
    result = MlirOptMain(os, std::move(input), registry, config);
  });
  if (!error && succeeded(result))
    error = output.keep();
  return error ? refuse(toString(std::move(error)))
               : mlir::asMainReturnCode(result);
}
