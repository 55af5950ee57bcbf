//===- AccessWidths.h - The PTX instructions of one access ------*- C++ -*-===//

#ifndef SELVAGE_LIB_EMULATOR_ACCESSWIDTHS_H
#define SELVAGE_LIB_EMULATOR_ACCESSWIDTHS_H

#include "selvage/Emulator/WarpAccess.h"

#include "llvm/Support/Alignment.h"

namespace selvage::emulator {

/// How instruction selection cuts a load or store of `bytes`, made of elements
/// of `elementBytes`. The last piece of a load may run past `bytes`: three
/// bytes that are aligned to four are read as one 32-bit word.
llvm::SmallVector<Piece> splitAccess(unsigned bytes, unsigned elementBytes,
                                     llvm::Align alignment, bool isLoad);

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_ACCESSWIDTHS_H
