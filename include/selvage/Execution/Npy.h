//===- Npy.h - NumPy's .npy files -------------------------------*- C++ -*-===//
//
// In a file a vector's lanes are a trailing dimension, bf16 and the 8-bit
// floats are float32, and i1 is bool. Signless integers read signed or unsigned
// files, and write signed.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_EXECUTION_NPY_H
#define SELVAGE_EXECUTION_NPY_H

#include "selvage/Execution/Array.h"

#include "llvm/Support/raw_ostream.h"

namespace selvage::execution {

/// Reads a file of any version, order and endianness as an array of `element`.
/// No value is converted: a file of another type is an error.
llvm::Expected<Array> readNpy(llvm::StringRef contents, mlir::Type element);

/// Writes a row-major, little-endian file.
void writeNpy(const Array &array, llvm::raw_ostream &os);

} // namespace selvage::execution

#endif // SELVAGE_EXECUTION_NPY_H
