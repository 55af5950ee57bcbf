//===- LibCuda.cpp - Functions of a driver that may be absent -------------===//

#include "LibCuda.h"

#include <cstdarg>
#include <cstdio>
#include <dlfcn.h>
#include <pthread.h>

using namespace selvage::runtime;

constexpr size_t kMessageBytes = 256;

static void *library;
static char whyUnusable[kMessageBytes];

const char *cuda::say(const char *format, ...) {
  static thread_local char message[kMessageBytes];
  va_list values;
  va_start(values, format);
  (void)std::vsnprintf(message, sizeof(message), format, values);
  va_end(values);
  return message;
}

const char *cuda::describe(const char *name, int code) {
  auto getText = reinterpret_cast<int (*)(int, const char **)>(
      dlsym(library, "cuGetErrorString"));
  const char *text = nullptr;
  if (getText)
    getText(code, &text);
  return say("%s failed with error %d: %s", name, code,
             text ? text : "unknown");
}

static const char *openDriver() {
  library = dlopen("libcuda.so.1", RTLD_NOW);
  void *init = library ? dlsym(library, "cuInit") : nullptr;
  if (!init)
    return cuda::say("cannot open the CUDA driver: %s", dlerror());
  int code = reinterpret_cast<int (*)(unsigned)>(init)(0);
  return code == 0 ? nullptr : cuda::describe("cuInit", code);
}

const char *cuda::resolve(const char *name, std::atomic<void *> &address) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] {
    if (const char *error = openDriver())
      (void)std::snprintf(whyUnusable, sizeof(whyUnusable), "%s", error);
  });
  if (whyUnusable[0])
    return whyUnusable;
  address = dlsym(library, name);
  return address ? nullptr
                 : say("the CUDA driver is too old: it lacks %s", name);
}
