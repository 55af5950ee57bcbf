//===- Cache.cpp - Compiled groups on disk --------------------------------===//

#include "Cache.h"

#include "Toolkit.h"

#include "selvage/Target/Compiler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
using namespace selvage;
namespace fs = llvm::sys::fs;

constexpr uint64_t kMaxCacheBytes = uint64_t{1} << 30;
constexpr size_t kHashDigits = 64;

std::string selvage::hashText(StringRef text) {
  return toHex(BLAKE3::hash(arrayRefFromStringRef(text)), /*LowerCase=*/true);
}

std::string selvage::getDefaultCacheFolder() {
  std::string chosen = sys::Process::GetEnv("SELVAGE_CACHE_DIR").value_or("");
  SmallString<128> folder;
  if (!chosen.empty() || !sys::path::cache_directory(folder))
    return chosen;
  return (folder + "/selvage").str();
}

static std::string describeFile(const std::string &path) {
  fs::file_status status;
  if (fs::status(path, status))
    return "";
  return formatv("{0} {1} {2}\n", path, status.getSize(),
                 status.getLastModificationTime().time_since_epoch().count());
}

/// The program or library that holds the code at `address`.
static std::string findFileOf(void *address) {
  Dl_info info;
  link_map *map = nullptr;
  if (dladdr1(address, &info, reinterpret_cast<void **>(&map),
              RTLD_DL_LINKMAP) &&
      map->l_name[0])
    return map->l_name;
  return fs::getMainExecutable(nullptr, address);
}

StringRef selvage::getBuildIdentity() {
  static const std::string identity = [] {
    std::string text;
    for (void *code :
         {reinterpret_cast<void *>(getBuildIdentity),
          reinterpret_cast<void *>(pruneCache),
          reinterpret_cast<void *>(mlir::registerMLIRContextCLOptions)})
      text += describeFile(findFileOf(code));
    for (StringRef file : {kPtxas, kLibdevice})
      text +=
          describeFile(expectedToOptional(findInToolkit(file)).value_or(""));
    return text;
  }();
  return identity;
}

namespace {
/// Each field of an entry is listed once, for both directions.
template <typename Direction>
struct Archive : Direction {
  using Direction::Direction;
  using Direction::transfer;

  template <typename... Fields>
  bool transferAll(Fields &...fields) {
    return (transfer(fields) && ...);
  }
  template <typename T>
  bool transfer(std::vector<T> &list) {
    int64_t size = std::ssize(list);
    if (!transfer(size))
      return false;
    list.resize(size);
    return all_of(list, [&](T &item) { return transfer(item); });
  }
  bool transfer(GroupCode::Buffer &it) {
    return transferAll(it.type, it.lanes, it.isWritten);
  }
  bool transfer(GroupCode::Preparation &it) {
    return transferAll(it.source, it.inputs);
  }
  bool transfer(GroupCode::Binary &it) {
    return transferAll(it.firstCapability, it.lastCapability, it.bytes);
  }
  bool transfer(GroupCode &it) {
    return transferAll(it.symbol, it.function, it.launches, it.arguments,
                       it.results, it.temporaries, it.preparations, it.isUsed,
                       it.checks, it.messages, it.failsOnDevice, it.object,
                       it.bitcode, it.ptx, it.binaries, it.kernels, it.onlyFor,
                       it.notFor, it.aliasObstacles);
  }
};

struct Writing : msgpack::Writer {
  using Writer::Writer;

  bool transfer(int64_t number) {
    write(number);
    return true;
  }
  bool transfer(const std::string &text) {
    write(StringRef(text));
    return true;
  }
};

struct Reading : msgpack::Reader {
  using Reader::Reader;

  bool transfer(int64_t &number) {
    msgpack::Object object;
    if (!expectedToOptional(read(object)).value_or(false))
      return false;
    number = object.Int;
    return object.Kind == msgpack::Type::Int ||
           object.Kind == msgpack::Type::UInt;
  }
  bool transfer(std::string &text) {
    msgpack::Object object;
    if (!expectedToOptional(read(object)).value_or(false) ||
        object.Kind != msgpack::Type::String)
      return false;
    text = object.Raw;
    return true;
  }
};
} // namespace

/// An entry is code that will run, so nobody else may have written it.
static bool isOwnedAlone(const Twine &path) {
  fs::file_status status;
  return !fs::status(path, status, /*follow=*/false) &&
         status.getUser() == geteuid() &&
         !(status.permissions() & (fs::group_write | fs::others_write));
}

Cache::Cache(StringRef root) {
  std::string own = (root + "/groups").str();
  if (!root.empty() &&
      !fs::create_directories(own, /*IgnoreExisting=*/true, fs::owner_all) &&
      isOwnedAlone(own))
    folder = own;
}

/// LLVM prunes only the files whose names start so.
std::string Cache::getPath(StringRef key) const {
  return (folder + "/llvmcache-" + key).str();
}

std::vector<GroupCode> Cache::load(StringRef key) const {
  std::string path = getPath(key);
  if (folder.empty() || !isOwnedAlone(path) || !fs::is_regular_file(path))
    return {};
  ErrorOr<std::unique_ptr<MemoryBuffer>> file =
      MemoryBuffer::getFileAsStream(path);
  if (!file || (*file)->getBufferSize() < kHashDigits)
    return {};
  StringRef whole = (*file)->getBuffer();
  StringRef contents = whole.drop_back(kHashDigits);
  std::vector<GroupCode> parts;
  if (!whole.ends_with(hashText((key + contents).str())) ||
      !Archive<Reading>(contents).transfer(parts))
    return {};
  // Many file systems keep no time of access.
  utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
  return parts;
}

void Cache::store(StringRef key,
                  ArrayRef<std::shared_ptr<const GroupCode>> parts) const {
  if (folder.empty())
    return;
  std::string contents;
  raw_string_ostream encoded(contents);
  std::vector<GroupCode> copy;
  append_range(copy, make_pointee_range(parts));
  Archive<Writing>(encoded).transfer(copy);
  contents += hashText((key + contents).str());
  Expected<fs::TempFile> file = fs::TempFile::create(
      getPath("new-%%%%%%%%%%%%"), fs::owner_read | fs::owner_write);
  if (!file)
    return consumeError(file.takeError());
  bool isWhole = ::write(file->FD, contents.data(), contents.size()) ==
                 std::ssize(contents);
  consumeError(isWhole ? file->keep(getPath(key)) : file->discard());
}

void Cache::prune() const {
  CachePruningPolicy policy;
  policy.Interval = std::chrono::seconds(0);
  policy.Expiration = std::chrono::seconds(0);
  policy.MaxSizePercentageOfAvailableSpace = 0;
  policy.MaxSizeBytes = kMaxCacheBytes;
  policy.MaxSizeFiles = 20'000;
  if (!folder.empty())
    pruneCache(folder, policy);
}
