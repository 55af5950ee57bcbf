/* A CUDA driver that runs nothing, and prints what it is asked to do. It
 * refuses what the driver's documentation says that a real one would.
 *
 * $MOCK_CAPABILITY lists the devices, by default "86,86", and $MOCK_NO_POOLS
 * takes their memory pools away. Stream 107 belongs to device 1. */

#define _GNU_SOURCE
#include <elf.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  kInvalidValue = 1,
  kInvalidDevice = 101,
  kInvalidContext = 201,
  kNoBinaryForGpu = 209,
  kInvalidHandle = 400,
  kNotFound = 500,
  kLaunchFailed = 719,
  kNotSupported = 801,
  kCaptureUnsupported = 900,
};
enum { kRelaxedCapture = 2, kDefaultSharedBytes = 48 * 1024 };
enum { kMaxDevices = 8, kStreamsOfDevice = 100, kLastDefaultStream = 2 };

/* The calling program sets these. With the last, the next kernel fails a check,
 * which the host sees only once it has waited for that kernel. */
int mockRefusesCubins, mockFailsLaunches, mockIsQuiet, mockFailsCheck;
/* If set, it sees each launch. `shape` is the grid, block and shared bytes. */
void (*mockObserver)(const char *library, const char *name,
                     const unsigned *shape, void **parameters);

typedef struct Kernel {
  struct Kernel *next;
  /* Null for one that runs anywhere. */
  const char *library, *name;
  unsigned sharedBytes[kMaxDevices];
  int isLoaded[kMaxDevices];
} Kernel;

/* For a launch that no library makes. */
Kernel mockKernel;

typedef struct {
  int device, stream;
  intptr_t launches, replayedLaunches;
} Event;

static int deviceCount, capabilities[kMaxDevices], hasPools;
static Kernel *kernels;
/* A context is its device's number, plus one. */
static _Thread_local int current = -1, pushed[8], depth, captureMode;
static int isCapturing;
static intptr_t launches, capturedLaunches, replayedLaunches;
/* The kernel that will write to `failedWord`. */
static Event failedLaunch;
static int32_t *failedWord;

#define SAY(...) (mockIsQuiet ? 0 : printf(__VA_ARGS__))
#define REQUIRE(condition, error)                                              \
  if (!(condition))                                                            \
  return (error)
#define NOT_CAPTURED()                                                         \
  REQUIRE(!isCapturing || captureMode == kRelaxedCapture, kCaptureUnsupported)
#define IN_CONTEXT() REQUIRE(current >= 0, kInvalidContext)

static int getDeviceOf(intptr_t stream) {
  return stream <= kLastDefaultStream ? current : stream / kStreamsOfDevice;
}

/* The end of a stream's work so far. */
static Event getEnd(intptr_t stream) {
  int number = stream == 1 ? 0 : stream;
  return (Event){getDeviceOf(stream), number, launches, replayedLaunches};
}

static void runUpTo(Event end) {
  if (failedWord && failedLaunch.device == end.device &&
      failedLaunch.stream == end.stream &&
      failedLaunch.launches <= end.launches) {
    *failedWord = 1;
    failedWord = NULL;
  }
}

/* Devices and contexts. */

int cuInit(unsigned flags) {
  char *list = getenv("MOCK_CAPABILITY");
  list = list ? list : "86,86";
  for (deviceCount = 0; *list; list += *list == ',')
    capabilities[deviceCount++] = strtol(list, &list, 10);
  hasPools = !getenv("MOCK_NO_POOLS");
  return 0;
}

int cuGetErrorString(int code, const char **text) {
  *text = "as the test asked";
  return 0;
}

int cuDeviceGet(int *device, int ordinal) {
  REQUIRE(ordinal >= 0 && ordinal < deviceCount, kInvalidDevice);
  *device = ordinal;
  return 0;
}

static int getSharedLimit(int device) {
  int is = capabilities[device];
  if (is < 80)
    return 64 * 1024;
  if (is == 80 || is == 87)
    return 163 * 1024;
  return (is >= 90 && is < 120 ? 227 : 99) * 1024;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  REQUIRE(device >= 0 && device < deviceCount, kInvalidDevice);
  *value = attribute == 75    ? capabilities[device] / 10
           : attribute == 76  ? capabilities[device] % 10
           : attribute == 97  ? getSharedLimit(device)
           : attribute == 115 ? hasPools
                              : -1;
  return *value < 0 ? kInvalidValue : 0;
}

int cuCtxGetDevice(int *device) {
  IN_CONTEXT();
  *device = current;
  return 0;
}

int cuCtxGetId(void *context, unsigned long long *id) {
  IN_CONTEXT();
  *id = current + 1;
  return 0;
}

int cuDevicePrimaryCtxRetain(intptr_t *context, int device) {
  REQUIRE(device >= 0 && device < deviceCount, kInvalidDevice);
  *context = device + 1;
  return 0;
}

int cuCtxGetCurrent(intptr_t *context) {
  *context = current + 1;
  return 0;
}

int cuCtxSetCurrent(intptr_t context) {
  current = (int)context - 1;
  SAY("use device %d\n", current);
  return 0;
}

int cuCtxPushCurrent_v2(intptr_t context) {
  REQUIRE(context > 0, kInvalidContext);
  pushed[depth++] = current;
  current = (int)context - 1;
  SAY("go to device %d\n", current);
  return 0;
}

int cuCtxPopCurrent_v2(intptr_t *context) {
  REQUIRE(depth > 0, kInvalidContext);
  *context = current + 1;
  current = pushed[--depth];
  SAY("back to device %d\n", current);
  return 0;
}

/* Code. */

static int isCubin(const char *code) { return !strncmp(code, ELFMAG, SELFMAG); }

/* A cubin's sections come before their headers. */
static const char *search(const char *code, const char *text) {
  size_t size =
      isCubin(code) ? ((const Elf64_Ehdr *)code)->e_shoff : strlen(code);
  return memmem(code, size, text, strlen(text));
}

/* Such as "90a". A cubin has the flags that ptxas was given. */
static const char *getArch(const char *code) {
  const char *start = isCubin(code) ? "-arch sm_" : ".target sm_";
  return search(code, start) + strlen(start);
}

static int suits(const char *code, int device) {
  char *suffix;
  int needs = strtol(getArch(code), &suffix, 10), has = capabilities[device];
  if (*suffix == 'a' ? has != needs : has < needs)
    return 0;
  return !isCubin(code) || (!mockRefusesCubins && has / 10 == needs / 10);
}

int cuLibraryLoadData(const void **library, const void *code, int *jitOptions,
                      void **jitValues, unsigned jitCount, int *options,
                      void **values, unsigned count) {
  NOT_CAPTURED();
  *library = code;
  return 0;
}

int cuLibraryGetModule(const void **module, const char *library) {
  IN_CONTEXT();
  REQUIRE(suits(library, current), kNoBinaryForGpu);
  *module = library;
  return 0;
}

int cuLibraryGetKernel(Kernel **kernel, const char *library, const char *name) {
  NOT_CAPTURED();
  REQUIRE(search(library, name), kNotFound);
  for (*kernel = kernels; *kernel; *kernel = (*kernel)->next)
    if ((*kernel)->library == library && !strcmp((*kernel)->name, name))
      return 0;
  *kernel = malloc(sizeof(Kernel));
  **kernel = (Kernel){kernels, library, strdup(name)};
  kernels = *kernel;
  return 0;
}

/* A real driver may wait for the whole device here. */
static int loadLazily(Kernel *kernel, int device) {
  if (!kernel->library || kernel->isLoaded[device])
    return 0;
  REQUIRE(suits(kernel->library, device), kNoBinaryForGpu);
  kernel->isLoaded[device] = 1;
  SAY("load %s from %s %d\n", kernel->name,
      isCubin(kernel->library) ? "cubin" : "ptx",
      atoi(getArch(kernel->library)));
  return 0;
}

int cuKernelGetFunction(void **function, Kernel *kernel) {
  NOT_CAPTURED();
  IN_CONTEXT();
  *function = kernel;
  return loadLazily(kernel, current);
}

int cuKernelSetAttribute(int attribute, int value, Kernel *kernel, int device) {
  NOT_CAPTURED();
  REQUIRE(attribute == 8 && value <= getSharedLimit(device), kInvalidValue);
  kernel->sharedBytes[device] = value;
  SAY("allow %d bytes\n", value);
  return 0;
}

int cuTensorMapEncodeTiled(void *map, int type, uint32_t rank, void *base,
                           const uint64_t *sizes, const uint64_t *strides,
                           const uint32_t *box, const uint32_t *steps,
                           int interleave, int swizzle, int promotion,
                           int fill) {
  IN_CONTEXT();
  REQUIRE((uintptr_t)map % 64 == 0 && (uintptr_t)base % 16 == 0 &&
              rank - 1 < 5 && type <= 2 && !interleave && swizzle <= 3 &&
              promotion <= 3 && !fill && box[0] << type <= 16U << swizzle,
          kInvalidValue);
  for (uint32_t i = 0; i < rank; ++i)
    REQUIRE(sizes[i] - 1 <= UINT32_MAX && box[i] - 1 < 256 && steps[i] == 1 &&
                (i == 0 || strides[i - 1] % 16 == 0),
            kInvalidValue);
  SAY("map %zux%zu of type %d, rows %zu apart, box %ux%u, swizzle %d\n",
      sizes[1], sizes[0], type, strides[0], box[1], box[0], swizzle);
  return 0;
}

int cuLaunchKernel(Kernel *kernel, unsigned gridX, unsigned gridY,
                   unsigned gridZ, unsigned blockX, unsigned blockY,
                   unsigned blockZ, unsigned shared, intptr_t stream,
                   void **parameters, void **extra) {
  REQUIRE(!mockFailsLaunches, kLaunchFailed);
  IN_CONTEXT();
  int device = getDeviceOf(stream);
  REQUIRE(loadLazily(kernel, device) == 0, kNoBinaryForGpu);
  REQUIRE(gridX - 1 < INT32_MAX && gridY - 1 < 65535 && gridZ - 1 < 65535 &&
              blockX * blockY * blockZ - 1 < 1024 && !extra,
          kInvalidValue);
  REQUIRE(shared <= kDefaultSharedBytes ||
              shared <= kernel->sharedBytes[device],
          kInvalidValue);
  if (isCapturing) {
    ++capturedLaunches;
    return 0;
  }
  ++launches;
  unsigned shape[] = {gridX, gridY, gridZ, blockX, blockY, blockZ, shared};
  if (mockObserver)
    mockObserver(kernel->library, kernel->name, shape, parameters);
  SAY("launch %ux%ux%u of %ux%ux%u with %u bytes on %d\n", gridX, gridY, gridZ,
      blockX, blockY, blockZ, shared, (int)stream);
  if (mockFailsCheck) {
    failedLaunch = getEnd(stream);
    failedWord = *(int32_t **)parameters[0];
    mockFailsCheck = 0;
  }
  return 0;
}

/* Memory. */

int cuMemAllocAsync(void **address, size_t bytes, intptr_t stream) {
  IN_CONTEXT();
  REQUIRE(hasPools, kNotSupported);
  *address = aligned_alloc(256, (bytes + 255) / 256 * 256);
  SAY("allocate %zu on %d\n", bytes, (int)stream);
  return 0;
}

int cuMemFreeAsync(void *address, intptr_t stream) {
  REQUIRE(hasPools, kNotSupported);
  free(address);
  SAY("free on %d\n", (int)stream);
  return 0;
}

int cuMemAlloc_v2(void **address, size_t bytes) {
  NOT_CAPTURED();
  IN_CONTEXT();
  *address = aligned_alloc(256, (bytes + 255) / 256 * 256);
  SAY("keep %zu bytes\n", bytes);
  return 0;
}

int cuMemFree_v2(void *address) {
  NOT_CAPTURED();
  free(address);
  SAY("free at once\n");
  return 0;
}

int cuMemHostAlloc(void **address, size_t bytes, unsigned flags) {
  NOT_CAPTURED();
  *address = malloc(bytes);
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
  IN_CONTEXT();
  *stream = current * kStreamsOfDevice + 5;
  return 0;
}

int cuStreamGetCtx(intptr_t stream, intptr_t *context) {
  *context = getDeviceOf(stream) + 1;
  return *context ? 0 : kInvalidContext;
}

int cuStreamIsCapturing(intptr_t stream, int *status) {
  *status = isCapturing;
  return 0;
}

int cuStreamSynchronize(intptr_t stream) {
  REQUIRE(!isCapturing, kCaptureUnsupported);
  REQUIRE(getDeviceOf(stream) >= 0, kInvalidContext);
  SAY("wait for %d\n", (int)stream);
  runUpTo(getEnd(stream));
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

int cuEventCreate(Event **event, unsigned flags) {
  IN_CONTEXT();
  *event = malloc(sizeof(Event));
  **event = (Event){.device = current};
  return 0;
}

int cuEventRecord(Event *event, intptr_t stream) {
  REQUIRE(event->device == getDeviceOf(stream), kInvalidHandle);
  *event = getEnd(stream);
  return 0;
}

int cuEventSynchronize(Event *event) {
  REQUIRE(!isCapturing, kCaptureUnsupported);
  runUpTo(*event);
  return 0;
}

int cuEventElapsedTime(float *milliseconds, Event *start, Event *end) {
  *milliseconds = 0.004F * (end->replayedLaunches - start->replayedLaunches);
  return 0;
}

int cuEventDestroy_v2(void *event) {
  free(event);
  return 0;
}

int cuGraphDestroy(void *graph) { return 0; }
int cuGraphExecDestroy(void *executable) { return 0; }
int cuStreamDestroy_v2(void *stream) { return 0; }
