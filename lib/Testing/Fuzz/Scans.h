//===- Scans.h - Random scans -----------------------------------*- C++ -*-===//
//
// Only the automatic schedule runs a scan in parallel, so only a program that
// is drawn for it gets one.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_SCANS_H
#define SELVAGE_LIB_TESTING_FUZZ_SCANS_H

#include "Program.h"

namespace selvage::fuzz {

class ProgramBuilder;

/// The name of a node that is a scan.
constexpr llvm::StringLiteral kScanNode = "SCAN";

/// Puts such a node among `nodes`.
void insertScan(std::vector<Node> &nodes, Random &random);
/// Scans the latest tensor. Gives false if that has no dimension.
bool addScan(ProgramBuilder &b);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_SCANS_H
