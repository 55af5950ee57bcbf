//===- OutputFile.cpp - Writing a user's file -----------------------------===//
//
// A draft is written beside the file that the links lead to, and then renamed:
//
//   -o out.so, a link to lib/v2.so    lib/.selvage-3f9c01ab --> lib/v2.so
//
//===----------------------------------------------------------------------===//

#include "selvage/Pipelines/OutputFile.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <filesystem>

using namespace llvm;
using namespace selvage;
namespace fs = llvm::sys::fs;

/// The end of the links from `path`, which need not exist. Nothing where they
/// reach a descriptor, whose file someone else has open, or go in a circle.
static std::optional<std::string> followLinks(StringRef path) {
  constexpr int kMaxLinks = 40;
  std::filesystem::path end = path.str();
  for (int links = 0; links < kMaxLinks; ++links) {
    std::error_code code;
    std::filesystem::path next = std::filesystem::read_symlink(end, code);
    if (code)
      return end;
    std::filesystem::path folder = "." / end.parent_path();
    if (std::filesystem::canonical(folder, code).string().starts_with("/proc/"))
      break;
    end = folder / next;
  }
  return std::nullopt;
}

bool selvage::isStream(StringRef path) {
  return path == "-" || !followLinks(path) ||
         fs::get_file_type(path) == fs::file_type::character_file;
}

static std::error_code takeError(raw_fd_ostream &os) {
  os.flush();
  std::error_code code = os.error();
  os.clear_error();
  return code;
}

std::error_code selvage::writeToDescriptor(int descriptor, Writer writer) {
  raw_fd_ostream os(descriptor, /*shouldClose=*/false);
  writer(os);
  return takeError(os);
}

static std::error_code writeThrough(StringRef path, Writer writer) {
  if (path == "-") {
    writer(outs());
    return takeError(outs());
  }
  int descriptor = -1;
  if (std::error_code code = fs::openFileForWrite(
          path, descriptor, fs::CD_OpenExisting, fs::OF_Append))
    return code;
  std::error_code written = writeToDescriptor(descriptor, writer);
  std::error_code closed = sys::Process::SafelyCloseFileDescriptor(descriptor);
  return written ? written : closed;
}

std::error_code OutputFile::writeDraft(Writer writer) {
  SmallString<128> model(sys::path::parent_path(target));
  sys::path::append(model, ".selvage-%%%%%%%%");
  if (Error error = fs::TempFile::create(model).moveInto(draft))
    return errorToErrorCode(std::move(error));
  if (ErrorOr<fs::perms> old = fs::getPermissions(target))
    std::ignore = fs::setPermissions(draft->FD, *old & fs::all_all);
  return writeToDescriptor(draft->FD, writer);
}

Error OutputFile::write(Writer writer) {
  std::optional<std::string> end = followLinks(path);
  if (path == "-" || !end || (fs::exists(*end) && !fs::is_regular_file(*end)))
    return describe(writeThrough(path, writer));
  target = *end;
  return describe(writeDraft(writer));
}

Error OutputFile::keep() {
  if (!draft)
    return Error::success();
  std::error_code code = errorToErrorCode(draft->keep(target));
  draft.reset();
  return describe(code);
}

OutputFile::~OutputFile() {
  if (draft)
    consumeError(draft->discard());
}

Error OutputFile::describe(std::error_code code) const {
  if (!code)
    return Error::success();
  return createStringError(
      "cannot write " +
      (path == "-" ? "the standard output" : "'" + path + "'") + ": " +
      code.message());
}

void selvage::reportFailedWrites(StringLiteral program) {
  // Ignoring it would not do: lld sets a handler that reports a crash.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  // `--help` leaves by `exit`. The streams exist first, so this runs before
  // their destructors, which take a failure for a crash.
  static StringRef name = program;
  outs();
  errs();
  (void)std::atexit([] {
    Error error = OutputFile("-").write([](raw_ostream &) {});
    if (error) {
      WithColor::error(errs(), name) << toString(std::move(error)) << "\n";
      std::_Exit(1);
    }
    errs().clear_error();
  });
}
