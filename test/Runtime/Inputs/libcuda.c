/* A CUDA driver that runs nothing, and prints what it is asked to do. */

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { kInvalidContext = 201, kNoBinaryForGpu = 209, kLaunchFailed = 719 };

/* The calling program sets these. */
int mockRefusesCubins, mockFailsLaunches, mockIsQuiet;
int32_t mockStatusWord;

static _Thread_local int current = -1;

int cuInit(unsigned flags) { return 0; }

int cuGetErrorString(int code, const char **text) {
  *text = "as the test asked";
  return 0;
}

int cuDeviceGet(int *device, int ordinal) {
  *device = ordinal;
  return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) { return 1; }

int cuCtxGetDevice(int *device) {
  *device = current;
  return current < 0 ? kInvalidContext : 0;
}

int cuDevicePrimaryCtxRetain(intptr_t *context, int device) {
  *context = device;
  return 0;
}

int cuCtxSetCurrent(intptr_t context) {
  current = (int)context;
  printf("use device %d\n", current);
  return 0;
}

int cuLibraryLoadData(const void **library, const void *code, int *jitOptions,
                      void **jitValues, unsigned jitCount, int *options,
                      void **values, unsigned count) {
  *library = code;
  return 0;
}

int cuLibraryGetModule(const void **module, const char *library) {
  int isCubin = memcmp(library, "\177ELF", 4) == 0;
  if (isCubin && mockRefusesCubins)
    return kNoBinaryForGpu;
  printf("load %s\n", isCubin                     ? "cubin"
                      : strstr(library, ".entry") ? "ptx"
                                                  : "?");
  *module = library;
  return 0;
}

int cuLibraryUnload(void *library) { return 0; }

int cuLibraryGetKernel(const char **kernel, void *library, const char *name) {
  *kernel = name;
  printf("find %s\n", name);
  return 0;
}

int cuLibraryGetGlobal(void **address, size_t *bytes, void *library,
                       const char *name) {
  *address = &mockStatusWord;
  *bytes = sizeof(mockStatusWord);
  return strcmp(name, "selvage_status") != 0;
}

int cuKernelSetAttribute(int attribute, int value, void *kernel, int device) {
  printf("set attribute %d to %d\n", attribute, value);
  return 0;
}

int cuLaunchKernel(const char *kernel, unsigned gridX, unsigned gridY,
                   unsigned gridZ, unsigned blockX, unsigned blockY,
                   unsigned blockZ, unsigned shared, intptr_t stream,
                   void **parameters, void **extra) {
  if (mockFailsLaunches)
    return kLaunchFailed;
  if (!mockIsQuiet)
    printf("launch %ux%ux%u of %ux%ux%u with %u bytes on %d\n", gridX, gridY,
           gridZ, blockX, blockY, blockZ, shared, (int)stream);
  return 0;
}

int cuMemAllocAsync(uintptr_t *address, size_t bytes, intptr_t stream) {
  *address = 0x7000;
  printf("allocate %zu on %d\n", bytes, (int)stream);
  return 0;
}

int cuMemFreeAsync(uintptr_t address, intptr_t stream) {
  printf("free %#zx on %d\n", address, (int)stream);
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

int cuStreamSynchronize(intptr_t stream) {
  printf("wait for %d\n", (int)stream);
  return 0;
}
