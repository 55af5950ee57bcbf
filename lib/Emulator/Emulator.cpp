//===- Emulator.cpp - The driver table, on the host -----------------------===//

#include "selvage/Emulator/Emulator.h"

#include "Launch.h"
#include "Translate.h"

#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

#include <cstring>
#include <mutex>

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

/// A fiber's stack holds the hooks' frames, and a slot or two for each value.
static constexpr size_t kHookStackBytes = 64 << 10;
static constexpr size_t kStackBytesPerInstruction = 16;

/// Most kernels run once on small inputs, so optimizing would cost more than it
/// saves.
static Expected<std::unique_ptr<orc::LLJIT>> createJit() {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    InitializeNativeTarget();
    InitializeNativeTargetAsmPrinter();
  });
  orc::JITTargetMachineBuilder machine((Triple(sys::getProcessTriple())));
  machine.setCodeGenOptLevel(CodeGenOptLevel::None);
  machine.getOptions().AllowFPOpFusion = FPOpFusion::Strict;
  return orc::LLJITBuilder()
      .setJITTargetMachineBuilder(std::move(machine))
      .setPlatformSetUp(orc::setUpInactivePlatform)
      .create();
}

struct Emulator::Device {
  Device(const Module &source, DeviceTarget target, bool countTraffic);

  // The driver's functions.
  const char *getKernel(const runtime::DeviceImage *image, const char *name,
                        void **kernel);
  const char *getContext(uint64_t *context) {
    *context = 0;
    return nullptr;
  }
  const char *upload(const runtime::Constant *constants, int64_t count,
                     void **addresses);
  const char *allocateWord(int32_t **word);
  const char *wait(void *stream) { return nullptr; }
  const char *launch(void *kernel, const runtime::LaunchShape *shape,
                     void **parameters, void *stream);
  const char *allocate(size_t bytes, void *stream, void **address);
  const char *release(void *address, void *stream);
  const char *read(void *host, const void *device, size_t bytes, void *stream);
  const char *write(void *device, const void *host, size_t bytes, void *stream);
  const char *encodeTensorMap(const runtime::TensorMapShape *shape,
                              runtime::TensorMap *map) {
    std::string problem = emulator::encodeTensorMap(*shape, *map);
    return problem.empty()
               ? nullptr
               : fail(FaultKind::BadDescriptor, "bad tensor map: " + problem);
  }
  void declareTemporary(void *address, size_t bytes) {
    memory.declareTemporary(address, bytes);
  }

  template <auto method, typename... Arguments>
  static auto forward(void *self, Arguments... arguments) {
    return (static_cast<Device *>(self)->*method)(arguments...);
  }

  const char *fail(Fault newFault);
  const char *fail(FaultKind kind, const Twine &message) {
    return fail({kind, {}, message.str()});
  }
  std::optional<Fault> compile(const Function &function);
  Error load(Kernel &kernel, orc::ThreadSafeModule host);

  const Module &source;
  DeviceTarget target;
  bool countTraffic;
  runtime::Driver driver;
  GlobalMemory memory;
  StringMap<Buffer *> globals;
  DenseMap<const Function *, std::unique_ptr<Kernel>> kernels;
  std::unique_ptr<orc::LLJIT> jit;
  Counters counters;
  std::optional<Fault> fault;
  std::string lastError;
};

Emulator::Device::Device(const Module &source, DeviceTarget target,
                         bool countTraffic)
    : source(source), target(std::move(target)), countTraffic(countTraffic),
      driver{.self = this,
             .getKernel = forward<&Device::getKernel>,
             .launch = forward<&Device::launch>,
             .allocate = forward<&Device::allocate>,
             .release = forward<&Device::release>,
             .read = forward<&Device::read>,
             .write = forward<&Device::write>,
             .getContext = forward<&Device::getContext>,
             .upload = forward<&Device::upload>,
             .allocateWord = forward<&Device::allocateWord>,
             .wait = forward<&Device::wait>,
             .declareTemporary = forward<&Device::declareTemporary>,
             .encodeTensorMap = forward<&Device::encodeTensorMap>} {
  for (const GlobalVariable &global : source.globals())
    if (!global.hasLocalLinkage() &&
        global.getAddressSpace() != NVPTXAS::ADDRESS_SPACE_SHARED)
      globals[global.getName()] =
          &memory.add(allocateGlobal(global, source.getDataLayout()));
}

const char *Emulator::Device::fail(Fault newFault) {
  lastError = newFault.str();
  if (!fault)
    fault = std::move(newFault);
  return lastError.c_str();
}

Error Emulator::Device::load(Kernel &kernel, orc::ThreadSafeModule host) {
  if (!jit)
    if (Error error = createJit().moveInto(jit))
      return error;
  if (Error error = jit->addIRModule(std::move(host)))
    return error;
  Expected<orc::ExecutorAddr> entry = jit->lookup(kernel.function->getName());
  if (!entry)
    return entry.takeError();
  kernel.entry = entry->toPtr<Kernel::Entry>();
  return Error::success();
}

std::optional<Fault> Emulator::Device::compile(const Function &function) {
  auto refuse = [&](Error error) {
    return Fault{FaultKind::Unsupported, locate(function),
                 formatv("{0}, in kernel '{1}'", toString(std::move(error)),
                         function.getName())};
  };
  std::unique_ptr<Kernel> kernel;
  if (Error error = Kernel::prepare(function, target, globals).moveInto(kernel))
    return refuse(std::move(error));

  auto context = std::make_unique<LLVMContext>();
  auto host = std::make_unique<Module>("emulated", *context);
  if (std::optional<Fault> refusal = translate(*kernel, *host))
    return refusal;
  kernel->stackBytes = kHookStackBytes + (kStackBytesPerInstruction *
                                          host->getInstructionCount());
  if (Error error = load(*kernel, {std::move(host), std::move(context)}))
    return refuse(std::move(error));
  kernels[&function] = std::move(kernel);
  return std::nullopt;
}

const char *Emulator::Device::getKernel(const runtime::DeviceImage *image,
                                        const char *name, void **kernel) {
  Function *function = source.getFunction(name);
  if (!function || function->isDeclaration() ||
      function->getCallingConv() != CallingConv::PTX_Kernel)
    return fail(FaultKind::Unsupported,
                "there is no kernel '" + Twine(name) + "'");
  *kernel = function;
  return nullptr;
}

const char *Emulator::Device::upload(const runtime::Constant *constants,
                                     int64_t count, void **addresses) {
  for (int64_t i : seq(count))
    addresses[i] = memory
                       .add(Buffer::borrow(
                           "a constant", const_cast<void *>(constants[i].data),
                           constants[i].bytes, BufferState::ReadOnly))
                       .data;
  return nullptr;
}

const char *Emulator::Device::allocateWord(int32_t **word) {
  Buffer &buffer = memory.add(
      Buffer::allocate("the status word", Space::Global, sizeof(int32_t)));
  buffer.setWritten(0, buffer.bytes, /*isWritten=*/true);
  *word = reinterpret_cast<int32_t *>(buffer.data);
  return nullptr;
}

const char *Emulator::Device::launch(void *kernel,
                                     const runtime::LaunchShape *shape,
                                     void **parameters, void *stream) {
  const auto *function = static_cast<const Function *>(kernel);
  std::optional<Fault> result;
  if (!kernels.contains(function))
    result = compile(*function);
  if (!result)
    result = Launch(*kernels[function], *shape, counters, countTraffic)
                 .run(target.getArch(), memory, parameters);
  return result ? fail(std::move(*result)) : nullptr;
}

const char *Emulator::Device::allocate(size_t bytes, void *stream,
                                       void **address) {
  Buffer buffer = Buffer::allocate("the workspace", Space::Global, bytes);
  if (!buffer.data)
    return fail(FaultKind::LaunchLimit,
                formatv("cannot allocate {0} bytes", bytes));
  *address = memory.add(std::move(buffer)).data;
  return nullptr;
}

const char *Emulator::Device::release(void *address, void *stream) {
  const Buffer *buffer = memory.find(address);
  if (!buffer || buffer->data != address)
    return fail(FaultKind::OutOfBounds,
                "release of memory that is not allocated");
  memory.remove(address);
  return nullptr;
}

const char *Emulator::Device::read(void *host, const void *device, size_t bytes,
                                   void *stream) {
  if (!memory.find(device, bytes))
    return fail(FaultKind::OutOfBounds, "copy from outside device memory");
  std::memcpy(host, device, bytes);
  return nullptr;
}

const char *Emulator::Device::write(void *device, const void *host,
                                    size_t bytes, void *stream) {
  const Buffer *buffer = memory.find(device, bytes);
  if (!buffer || buffer->isReadOnly)
    return fail(FaultKind::OutOfBounds,
                "copy to outside writable device memory");
  std::memcpy(device, host, bytes);
  buffer->setWritten(static_cast<uint8_t *>(device) - buffer->data, bytes,
                     /*isWritten=*/true);
  return nullptr;
}

Emulator::Emulator(std::unique_ptr<Device> device)
    : device(std::move(device)) {}
Emulator::~Emulator() = default;

Expected<std::unique_ptr<Emulator>>
Emulator::create(const Module &kernels, const EmulatorOptions &options) {
  Expected<DeviceTarget> target = DeviceTarget::create(options.arch);
  if (!target)
    return target.takeError();
  return std::unique_ptr<Emulator>(new Emulator(std::make_unique<Device>(
      kernels, std::move(*target), options.countTraffic)));
}

void Emulator::addBuffer(StringRef name, void *data, size_t bytes,
                         BufferState state) {
  device->memory.add(Buffer::borrow(name.str(), data, bytes, state));
}

void Emulator::removeBuffer(const void *data) { device->memory.remove(data); }

std::optional<size_t> Emulator::findUninitialized(const void *data) const {
  const Buffer *buffer = device->memory.find(data);
  if (!buffer || !buffer->validity.data())
    return std::nullopt;
  ArrayRef<uint8_t> validity(buffer->validity.data(), buffer->bytes);
  const uint8_t *hole =
      find_if(validity, [](uint8_t bits) { return bits != UINT8_MAX; });
  if (hole == validity.end())
    return std::nullopt;
  return hole - validity.begin();
}

const runtime::Driver &Emulator::getDriver() const { return device->driver; }

std::optional<Fault> Emulator::takeFault() {
  return std::exchange(device->fault, std::nullopt);
}

Counters Emulator::getCounters() const { return device->counters; }
