//===- OutputFile.h - Writing a user's file ---------------------*- C++ -*-===//

#ifndef SELVAGE_PIPELINES_OUTPUTFILE_H
#define SELVAGE_PIPELINES_OUTPUTFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

#include <optional>

namespace selvage {

using Writer = llvm::function_ref<void(llvm::raw_ostream &)>;

/// A plain file, even behind symbolic links, is replaced whole by `keep` or not
/// at all. Anything else is written through: a pipe, a device, a descriptor
/// such as `/dev/fd/63`, or `-` for the standard output.
class OutputFile {
public:
  explicit OutputFile(llvm::StringRef path) : path(path) {}
  OutputFile(const OutputFile &) = delete;
  OutputFile &operator=(const OutputFile &) = delete;
  ~OutputFile();

  llvm::Error write(Writer writer);
  llvm::Error keep();

private:
  std::error_code writeDraft(Writer writer);
  llvm::Error describe(std::error_code code) const;

  std::string path;
  /// Where the links lead, and what is to replace that.
  std::string target;
  std::optional<llvm::sys::fs::TempFile> draft;
};

/// Whether `path` is a device or a descriptor, beside which no file belongs.
bool isStream(llvm::StringRef path);

/// Writes to an open file and leaves it open. A failure is returned, where a
/// stream of LLVM's would end the process.
std::error_code writeToDescriptor(int descriptor, Writer writer);

/// For a program's `main`. A file size limit then fails a write, here and in
/// child processes, and a full standard output is an error with exit status 1.
void reportFailedWrites(llvm::StringLiteral program);

} // namespace selvage

#endif // SELVAGE_PIPELINES_OUTPUTFILE_H
