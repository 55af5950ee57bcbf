//===- DrawWarp.h - Which lane touches which bytes --------------*- C++ -*-===//

#ifndef SELVAGE_LIB_EXPLAIN_DRAWWARP_H
#define SELVAGE_LIB_EXPLAIN_DRAWWARP_H

#include "selvage/Explain/Report.h"

namespace selvage::explain {

/// Writes an inline SVG of `sample`, for the style sheet of PrintHtml.cpp.
void drawWarp(const AccessReport &access, const Sample &sample,
              llvm::raw_ostream &os);

} // namespace selvage::explain

#endif // SELVAGE_LIB_EXPLAIN_DRAWWARP_H
