//===- Wording.h - Sentences that the text and the page share ---*- C++ -*-===//

#ifndef SELVAGE_LIB_EXPLAIN_WORDING_H
#define SELVAGE_LIB_EXPLAIN_WORDING_H

#include "selvage/Explain/Report.h"

namespace selvage::explain {

std::string listStages(const Report &report);
/// `add_0, the aligned version`.
std::string nameKernel(const KernelReport &kernel);
/// The launch shape, shared memory, registers and spills.
std::string describeLaunch(const KernelReport &kernel);
std::string describe(const Precondition &precondition);
/// The note's text, and the versions that it is limited to.
std::string describe(const Note &note);
/// One sentence for each verdict, with the properties that have it.
std::vector<std::string> describeProof(const Report &report);
/// One sentence for each argument that a caller might pass as a result too.
std::vector<std::string> describeInPlace(const Report &report);
/// The start of a line of the source, or nothing.
std::string quoteLine(const Report &report, unsigned line);

/// Names come from the user's file, and must not steer the terminal.
void printPlain(llvm::StringRef text, llvm::raw_ostream &os);

} // namespace selvage::explain

#endif // SELVAGE_LIB_EXPLAIN_WORDING_H
