//===- Fault.cpp - Why the emulator stopped -------------------------------===//

#include "selvage/Emulator/Fault.h"

#include "llvm/Support/raw_ostream.h"

using namespace selvage::emulator;

static void printLocation(llvm::raw_ostream &os, const SourceLocation &at) {
  if (!at.file.empty())
    os << at.file << ':' << at.line << ':' << at.column << ": ";
}

std::string Fault::str() const {
  std::string text;
  llvm::raw_string_ostream os(text);
  printLocation(os, location);
  os << "error: " << message;
  for (const Note &note : notes) {
    os << '\n';
    printLocation(os, note.location);
    os << "note: " << note.message;
  }
  return text;
}
