//===- Plugin.cpp - Selvage's dialects and passes in stock mlir-opt -------===//

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "selvage/Pipelines/Pipelines.h"

using namespace mlir;

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "Selvage", SELVAGE_VERSION,
      [](DialectRegistry *registry) { selvage::registerDialects(*registry); }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Selvage", SELVAGE_VERSION,
          selvage::registerPasses};
}
