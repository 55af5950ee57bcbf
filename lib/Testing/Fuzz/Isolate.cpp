//===- Isolate.cpp - Work that may crash or hang --------------------------===//

#include "Isolate.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"

#include <array>
#include <csignal>
#include <cstring>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace selvage;
using namespace selvage::fuzz;

/// Counts processor time, so that a busy machine causes no failures. A deadlock
/// takes none, so the clock ends it, far later.
static void restartTimer(unsigned seconds) {
  itimerval timer{{}, {seconds, 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
  constexpr unsigned kSlowestShare = 100;
  alarm(llvm::SaturatingMultiply(seconds, kSlowestShare));
}

[[noreturn]] static void runChild(function_ref<void(Channel)> work, int pipe,
                                  unsigned patience) {
  // A crash is expected here, and a stack trace of each would take seconds.
  sys::unregisterHandlers();
  sys::Process::PreventCoreFiles();
  raw_fd_ostream os(pipe, /*shouldClose=*/false);
  restartTimer(patience);
  work([&](const json::Value &message) {
    os << message << "\n";
    os.flush();
    restartTimer(patience);
  });
  _exit(0);
}

/// Each line is one message. One that a crash cut short is dropped.
static void readMessages(int pipe, Channel receive) {
  std::string pending;
  std::array<char, 4096> chunk;
  while (size_t count = expectedToOptional(sys::fs::readNativeFile(pipe, chunk))
                            .value_or(0)) {
    pending.append(chunk.data(), count);
    for (size_t end; (end = pending.find('\n')) != std::string::npos;
         pending.erase(0, end + 1))
      receive(cantFail(json::parse(StringRef(pending).take_front(end))));
  }
}

static std::string describeEnd(int status, unsigned patience) {
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF)
    return kNoProgress + std::to_string(patience) + " seconds";
  if (WIFSIGNALED(status))
    return strsignal(WTERMSIG(status));
  if (WEXITSTATUS(status) != 0)
    return "exit status " + std::to_string(WEXITSTATUS(status));
  return "";
}

Expected<std::string> fuzz::isolate(function_ref<void(Channel)> work,
                                    Channel receive, unsigned patience) {
  outs().flush();
  int ends[2];
  if (pipe(ends) != 0)
    return errorCodeToError(errnoAsErrorCode());
  pid_t child = fork();
  if (child == 0) {
    close(ends[0]);
    runChild(work, ends[1], patience);
  }
  std::error_code forkError = errnoAsErrorCode();
  close(ends[1]);
  readMessages(ends[0], receive);
  close(ends[0]);
  if (child < 0)
    return errorCodeToError(forkError);
  int status = 0;
  sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  return describeEnd(status, patience);
}
