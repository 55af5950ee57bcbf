//===- Nodes.h - What the kinds of random nodes share -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_NODES_H
#define SELVAGE_LIB_TESTING_FUZZ_NODES_H

#include "ProgramBuilder.h"

namespace selvage::fuzz {

/// Keep a case to some milliseconds in the emulator.
constexpr int64_t kMaxElements = 2048;
constexpr int64_t kMaxIterations = 8192;

Extents without(llvm::ArrayRef<Extent> shape, int64_t dim);
/// A reduction's start: a constant, or the values of another tensor.
Tensor drawStart(ProgramBuilder &b, llvm::ArrayRef<Extent> shape,
                 mlir::Type element);
void addContraction(ProgramBuilder &b, const Operand &x, const Operand &y,
                    llvm::ArrayRef<Extent> shape, int64_t count);

// The nodes that an algorithm may take.
bool addScatter(ProgramBuilder &b, const Tensor &x);
bool addSegments(ProgramBuilder &b, const Tensor &x);
void addAttention(ProgramBuilder &b, const Tensor &x);
bool addSort(ProgramBuilder &b, const Tensor &x);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_NODES_H
