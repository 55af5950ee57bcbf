//===- CudaDevice.cpp - The context that a call runs in -------------------===//
//
// The first row that applies gives it:
//
//   a stream that the caller created       the stream's context
//   tensors on the current device          the current context
//   tensors on another device              that device's primary context
//   no tensors, and no current context     that of the latest call, or device 0
//
// The thread gets its own context back afterwards. One that had none keeps the
// new one, as it would from CUDA's runtime.
//
//===----------------------------------------------------------------------===//

#include "Cuda.h"
#include "LibCuda.h"
#include "selvage/Runtime/CudaDriver.h"

using namespace selvage::runtime;
using cuda::Entry;

static Entry<int *, int> findDevice{"cuDeviceGet"};
static Entry<int *, int, int> getDeviceAttribute{"cuDeviceGetAttribute"};
static Entry<int *> getCurrentDevice{"cuCtxGetDevice"};
static Entry<void **> getCurrentContext{"cuCtxGetCurrent"};
static Entry<void *, void **> getStreamContext{"cuStreamGetCtx"};
static Entry<void **, int> retainContext{"cuDevicePrimaryCtxRetain"};
static Entry<void *> setContext{"cuCtxSetCurrent"};
static Entry<void *> pushContext{"cuCtxPushCurrent_v2"};
static Entry<void **> popContext{"cuCtxPopCurrent_v2"};
static Entry<int *> exchangeCaptureMode{"cuThreadExchangeStreamCaptureMode"};

constexpr int kRelaxedCapture = 2;

cuda::OutsideCapture::OutsideCapture() : mode(kRelaxedCapture) {
  exchangeCaptureMode.quietly(&mode);
}

cuda::OutsideCapture::~OutsideCapture() { exchangeCaptureMode.quietly(&mode); }

static const char *checkNumber(int device) {
  if (device >= 0 && device < kMaxDevices)
    return nullptr;
  return cuda::say("device %d is not among the first %d", device, kMaxDevices);
}

const char *cuda::getDevice(int &device) {
  const char *error = getCurrentDevice(&device);
  return error ? error : checkNumber(device);
}

const char *cuda::getAttribute(Attribute attribute, int &value) {
  int device = 0;
  const char *error = getDevice(device);
  return error
             ? error
             : getDeviceAttribute(&value, static_cast<int>(attribute), device);
}

const char *cuda::getCapability(int &capability) {
  int major = 0, minor = 0;
  const char *error = getAttribute(Attribute::CapabilityMajor, major);
  if (!error)
    error = getAttribute(Attribute::CapabilityMinor, minor);
  capability = major * 10 + minor;
  return error;
}

static const char *getPrimaryContext(int32_t ordinal, void *&context) {
  static std::atomic<void *> retained[kMaxDevices];
  if (const char *error = checkNumber(ordinal))
    return error;
  if ((context = retained[ordinal]))
    return nullptr;
  cuda::OutsideCapture relaxed;
  int device = 0;
  const char *error = findDevice(&device, ordinal);
  if (!error)
    error = retainContext(&context, device);
  if (!error)
    retained[ordinal] = context;
  return error;
}

/// Null where the current one serves.
static const char *chooseContext(int32_t wanted, int32_t current, void *stream,
                                 void *&context) {
  // CUDA does not tell the context of every kind of stream.
  if (!isDefaultStream(stream))
    getStreamContext.quietly(stream, &context);
  if (!context)
    return wanted == current ? nullptr : getPrimaryContext(wanted, context);
  void *own = nullptr;
  const char *error = getCurrentContext(&own);
  if (own == context)
    context = nullptr;
  return error;
}

const char *cuda::enter(void *, int32_t device, void *stream,
                        DeviceVisit *visit) {
  static std::atomic<int32_t> latest;
  int current = kAnyDevice;
  bool hasContext = !getDevice(current);
  int32_t wanted = device != kAnyDevice ? device
                   : hasContext         ? current
                                        : latest.load();
  void *context = nullptr;
  if (const char *error = chooseContext(
          wanted, hasContext ? current : kAnyDevice, stream, context))
    return error;
  if (context) {
    if (const char *error = (hasContext ? pushContext : setContext)(context))
      return error;
    visit->hasSwitched = hasContext;
  }
  if (const char *error = context || !hasContext ? getDevice(current) : nullptr)
    return error;
  if (device != kAnyDevice && device != current)
    return say("the tensors are on device %d, but the stream is on device %d",
               device, current);
  if (device != kAnyDevice && latest != device)
    latest = device;
  visit->device = current;
  return nullptr;
}

void cuda::leave(void *) {
  void *context = nullptr;
  popContext.quietly(&context);
}

const char *selvage::runtime::getCudaCapability(int *capability) {
  DeviceVisit visit;
  const char *error = cuda::enter(nullptr, kAnyDevice, nullptr, &visit);
  return error ? error : cuda::getCapability(*capability);
}
