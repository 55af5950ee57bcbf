//===- Npy.cpp - libFuzzer on the reader of .npy files --------------------===//
//
// What is read must also be written, and read back the same.
//
//===----------------------------------------------------------------------===//

#include "selvage/Execution/Npy.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace selvage::execution;

static std::string write(const Array &array) {
  std::string file;
  llvm::raw_string_ostream os(file);
  writeNpy(array, os);
  return file;
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  static MLIRContext context(MLIRContext::Threading::DISABLED);
  Builder b(&context);
  for (Type element : std::initializer_list<Type>{
           b.getI1Type(), b.getI16Type(), b.getBF16Type(), b.getF64Type(),
           VectorType::get(3, b.getI8Type())}) {
    std::optional<Array> array =
        expectedToOptional(readNpy(StringRef(data, size), element));
    if (!array)
      continue;
    std::string file = write(*array);
    std::optional<Array> again = expectedToOptional(readNpy(file, element));
    if (!again || write(*again) != file)
      llvm::report_fatal_error("a written file is not read back the same");
  }
  return 0;
}
