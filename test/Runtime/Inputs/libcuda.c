/* A CUDA driver that runs nothing, and prints what it is asked to do. It
 * refuses what the driver's documentation says that a real one would. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  kInvalidValue = 1,
  kInvalidContext = 201,
  kNoBinaryForGpu = 209,
  kNotFound = 500,
  kLaunchFailed = 719,
  kCaptureUnsupported = 900,
};
enum { kRelaxedCapture = 2, kDefaultSharedBytes = 48 * 1024 };

/* The calling program sets these. */
int mockRefusesCubins, mockFailsLaunches, mockIsQuiet;
/* The last word that was mapped for kernels to report a failure in. */
int32_t *mockStatusWord;

typedef struct {
  unsigned sharedBytes;
} Kernel;

static _Thread_local int current = -1, captureMode;
static int isCapturing;
static intptr_t capturedLaunches, replayedLaunches;

#define SAY(...) (mockIsQuiet ? 0 : printf(__VA_ARGS__))
#define REQUIRE(condition, error)                                              \
  if (!(condition))                                                            \
  return (error)
#define NOT_CAPTURED()                                                         \
  REQUIRE(!isCapturing || captureMode == kRelaxedCapture, kCaptureUnsupported)

/* Devices and contexts. */

int cuInit(unsigned flags) { return 0; }

int cuGetErrorString(int code, const char **text) {
  *text = "as the test asked";
  return 0;
}

int cuDeviceGet(int *device, int ordinal) {
  *device = ordinal;
  return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  REQUIRE(attribute == 75 || attribute == 76, kInvalidValue);
  const char *chosen = getenv("MOCK_CAPABILITY");
  int capability = chosen ? atoi(chosen) : 86;
  *value = attribute == 75 ? capability / 10 : capability % 10;
  return 0;
}

int cuCtxGetDevice(int *device) {
  *device = current;
  return current < 0 ? kInvalidContext : 0;
}

int cuCtxGetId(void *context, unsigned long long *id) {
  *id = current + 1;
  return current < 0 ? kInvalidContext : 0;
}

int cuDevicePrimaryCtxRetain(intptr_t *context, int device) {
  *context = device;
  return 0;
}

int cuCtxSetCurrent(intptr_t context) {
  current = (int)context;
  SAY("use device %d\n", current);
  return 0;
}

/* Code. */

int cuLibraryLoadData(const void **library, const void *code, int *jitOptions,
                      void **jitValues, unsigned jitCount, int *options,
                      void **values, unsigned count) {
  NOT_CAPTURED();
  *library = code;
  return 0;
}

int cuLibraryGetModule(const void **module, const char *library) {
  int isCubin = memcmp(library, "\177ELF", 4) == 0;
  REQUIRE(current >= 0, kInvalidContext);
  REQUIRE(isCubin ? !mockRefusesCubins : !!strstr(library, ".entry"),
          kNoBinaryForGpu);
  SAY("load %s\n", isCubin ? "cubin" : "ptx");
  *module = library;
  return 0;
}

int cuLibraryUnload(void *library) { return 0; }

int cuLibraryGetKernel(Kernel **kernel, const char *library, const char *name) {
  NOT_CAPTURED();
  REQUIRE(library[0] == '\177' || strstr(library, name), kNotFound);
  *kernel = malloc(sizeof(Kernel));
  (*kernel)->sharedBytes = kDefaultSharedBytes;
  SAY("find %s\n", name);
  return 0;
}

int cuKernelSetAttribute(int attribute, int value, Kernel *kernel, int device) {
  NOT_CAPTURED();
  REQUIRE(attribute == 8 && device == current, kInvalidValue);
  kernel->sharedBytes = value;
  SAY("allow %d bytes\n", value);
  return 0;
}

int cuLaunchKernel(const Kernel *kernel, unsigned gridX, unsigned gridY,
                   unsigned gridZ, unsigned blockX, unsigned blockY,
                   unsigned blockZ, unsigned shared, intptr_t stream,
                   void **parameters, void **extra) {
  REQUIRE(!mockFailsLaunches, kLaunchFailed);
  REQUIRE(current >= 0, kInvalidContext);
  REQUIRE(gridX - 1 < INT32_MAX && gridY - 1 < 65535 && gridZ - 1 < 65535 &&
              blockX * blockY * blockZ - 1 < 1024 &&
              shared <= kernel->sharedBytes && !extra,
          kInvalidValue);
  if (isCapturing)
    ++capturedLaunches;
  else
    SAY("launch %ux%ux%u of %ux%ux%u with %u bytes on %d\n", gridX, gridY,
        gridZ, blockX, blockY, blockZ, shared, (int)stream);
  return 0;
}

/* Memory. */

int cuMemAllocAsync(void **address, size_t bytes, intptr_t stream) {
  REQUIRE(current >= 0, kInvalidContext);
  *address = aligned_alloc(256, (bytes + 255) / 256 * 256);
  SAY("allocate %zu on %d\n", bytes, (int)stream);
  return 0;
}

int cuMemFreeAsync(void *address, intptr_t stream) {
  free(address);
  SAY("free on %d\n", (int)stream);
  return 0;
}

int cuMemAlloc_v2(void **address, size_t bytes) {
  NOT_CAPTURED();
  REQUIRE(current >= 0, kInvalidContext);
  *address = aligned_alloc(256, (bytes + 255) / 256 * 256);
  SAY("keep %zu bytes\n", bytes);
  return 0;
}

int cuMemFree_v2(void *address) {
  free(address);
  return 0;
}

int cuMemHostAlloc(void **address, size_t bytes, unsigned flags) {
  NOT_CAPTURED();
  *address = mockStatusWord = malloc(bytes);
  return 0;
}

int cuMemcpyDtoHAsync_v2(void *host, void *device, size_t bytes, void *stream) {
  memcpy(host, device, bytes);
  return 0;
}

int cuMemcpyHtoDAsync_v2(void *device, void *host, size_t bytes, void *stream) {
  memcpy(device, host, bytes);
  return 0;
}

/* Streams and graphs. A graph is its number of launches, of 4 us each. */

int cuStreamCreate(intptr_t *stream, unsigned flags) {
  *stream = 5;
  return 0;
}

int cuStreamSynchronize(intptr_t stream) {
  REQUIRE(!isCapturing, kCaptureUnsupported);
  SAY("wait for %d\n", (int)stream);
  return 0;
}

int cuThreadExchangeStreamCaptureMode(int *mode) {
  int previous = captureMode;
  captureMode = *mode;
  *mode = previous;
  return 0;
}

int cuStreamBeginCapture_v2(intptr_t stream, int mode) {
  REQUIRE(stream != 0, kCaptureUnsupported);
  isCapturing = 1;
  capturedLaunches = 0;
  return 0;
}

int cuStreamEndCapture(intptr_t stream, intptr_t *graph) {
  REQUIRE(captureMode != kRelaxedCapture, kInvalidValue);
  isCapturing = 0;
  *graph = capturedLaunches;
  return 0;
}

int cuGraphInstantiateWithFlags(intptr_t *executable, intptr_t graph,
                                unsigned long long flags) {
  *executable = graph;
  return 0;
}

int cuGraphLaunch(intptr_t executable, intptr_t stream) {
  replayedLaunches += executable;
  return 0;
}

int cuEventCreate(intptr_t **event, unsigned flags) {
  *event = malloc(sizeof(intptr_t));
  return 0;
}

int cuEventRecord(intptr_t *event, intptr_t stream) {
  *event = replayedLaunches;
  return 0;
}

int cuEventElapsedTime(float *milliseconds, intptr_t *start, intptr_t *end) {
  *milliseconds = 0.004F * (*end - *start);
  return 0;
}

int cuEventDestroy_v2(void *event) {
  free(event);
  return 0;
}

int cuEventSynchronize(void *event) { return 0; }
int cuGraphDestroy(void *graph) { return 0; }
int cuGraphExecDestroy(void *executable) { return 0; }
int cuStreamDestroy_v2(void *stream) { return 0; }
