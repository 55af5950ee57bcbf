//===- Cache.h - Compiled groups on disk ------------------------*- C++ -*-===//
//
// An entry is one file, named by its key. It ends in a hash of the key and the
// contents, so a damaged or misplaced one is only a miss. It is written under
// another name and then renamed, so no reader sees half of it, and of two
// writers the later wins with the same bytes.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_TARGET_CACHE_H
#define SELVAGE_LIB_TARGET_CACHE_H

#include "selvage/Target/Program.h"

namespace selvage {

/// 64 hexadecimal digits.
std::string hashText(llvm::StringRef text);

/// Tells this build of the compiler, of LLVM and of the CUDA toolkit from any
/// other.
llvm::StringRef getBuildIdentity();

/// Never fails: where the folder is of no use, it keeps nothing.
class Cache {
public:
  /// `folder` may be empty.
  explicit Cache(llvm::StringRef folder);

  /// The parts of a group, or none.
  std::vector<GroupCode> load(llvm::StringRef key) const;
  void store(llvm::StringRef key,
             llvm::ArrayRef<std::shared_ptr<const GroupCode>> parts) const;
  /// Removes the entries that were used longest ago, down to the size limit.
  void prune() const;

private:
  std::string getPath(llvm::StringRef key) const;

  std::string folder;
};

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_CACHE_H
