//===- Launcher.cpp - Calls a compiled library on Python's arrays ---------===//
//
//   describe the arguments -> ask for the sizes -> allocate -> call
//
// The library checks everything. This module holds nothing of LLVM, so it
// shares a process with torch-mlir's and Triton's own.
//
//===----------------------------------------------------------------------===//

#include "Arrays.h"

#include "selvage/Runtime/Entry.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <dlfcn.h>

using namespace selvage::python;
using namespace selvage::runtime;

namespace {
using Shapes = std::vector<std::vector<int64_t>>;

/// The operands of one call: the arguments, and then the results.
struct Operands {
  explicit Operands(size_t count)
      : arrays(count), scalars(count), pointers(count) {}

  std::vector<Array> arrays;
  std::vector<int64_t> scalars;
  std::vector<const void *> pointers;
};

class Launcher {
public:
  Launcher(const std::string &path, const std::string &symbol,
           nb::object emulate);
  Launcher(const Launcher &) = delete;
  Launcher &operator=(const Launcher &) = delete;
  ~Launcher();

  nb::object call(const nb::tuple &arguments, nb::handle like);
  /// Takes a shape for each array, and a number for each scalar.
  Shapes getResultShapes(const nb::list &arguments) const;
  void wait(nb::handle like);
  nb::list describe(bool results) const;

private:
  void check(Status status) const;
  void checkCount(size_t count) const;
  void readScalar(nb::handle value, size_t number, Operands &operands) const;
  Shapes findShapes(Operands &operands) const;
  nb::handle getTypeName(const Operand &result, const Operands &operands) const;
  void runInEmulator(const nb::tuple &arguments,
                     const Operands &operands) const;

  void *library = nullptr;
  Entry entry = {};
  std::span<const Operand> arguments, results;
  nb::object emulate;
  nb::str bytesName{"uint8"};
  /// For each result, its type's name, and that of the unsigned one.
  std::vector<std::pair<nb::object, nb::object>> typeNames;
  Frameworks frameworks;
};
} // namespace

static nb::object nameType(int64_t code, int64_t bits) {
  return nb::module_::import_("selvage.frameworks")
      .attr("name_type")(code, bits);
}

Launcher::Launcher(const std::string &path, const std::string &symbol,
                   nb::object emulate)
    : emulate(std::move(emulate)) {
  library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void *getEntry =
      library ? dlsym(library, ("__selvage_" + symbol).c_str()) : nullptr;
  if (!getEntry)
    throw std::runtime_error(dlerror());
  reinterpret_cast<void (*)(Entry *)>(getEntry)(&entry);
  arguments = {entry.operands, size_t(entry.argumentCount)};
  results = {entry.operands + entry.argumentCount, size_t(entry.resultCount)};
  for (const Operand &result : results)
    typeNames.emplace_back(nameType(result.code, result.bits),
                           nameType(kDLUInt, result.bits));
}

Launcher::~Launcher() {
  // A stream may still hold a GPU library's kernels.
  if (!entry.isOnGpu || !emulate.is_none())
    dlclose(library);
}

void Launcher::check(Status status) const {
  if (status == kDriverError)
    throw std::runtime_error(entry.getLastError());
  if (status != kSuccess)
    throw nb::value_error(entry.getLastError());
}

void Launcher::checkCount(size_t count) const {
  if (count != arguments.size())
    throw nb::type_error(nb::str("expected {} arguments, but got {}")
                             .format(arguments.size(), count)
                             .c_str());
}

void Launcher::readScalar(nb::handle value, size_t number,
                          Operands &operands) const {
  const Operand &operand = arguments[number];
  int64_t *slot = &operands.scalars[number];
  operands.pointers[number] = slot;
  int64_t integer = 0;
  double real = 0;
  bool isInteger = operand.code == kDLInt || operand.code == kBoolCode;
  if (isInteger && PyIndex_Check(value.ptr()) && nb::try_cast(value, integer))
    return check(entry.storeInteger(operand, integer, slot));
  if (!isInteger && nb::try_cast(value, real))
    return check(entry.storeReal(operand, real, slot));
  throw nb::type_error(
      nb::str("{} must be {}")
          .format(operand.label,
                  isInteger ? "an integer of at most 64 bits" : "a number")
          .c_str());
}

/// With the lanes of a vector element as the last size.
Shapes Launcher::findShapes(Operands &operands) const {
  Shapes shapes;
  shapes.reserve(results.size());
  for (const Operand &result : results) {
    std::vector<int64_t> &shape =
        shapes.emplace_back(result.rank, result.lanes);
    operands.pointers[arguments.size() + shapes.size() - 1] = shape.data();
  }
  check(entry.getResultShapes(entry.function, operands.pointers.data()));
  return shapes;
}

Shapes Launcher::getResultShapes(const nb::list &given) const {
  checkCount(given.size());
  Operands operands(arguments.size() + results.size());
  Shapes sizes(arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Operand &operand = arguments[i];
    if (operand.rank < 0) {
      readScalar(given[i], i, operands);
      continue;
    }
    sizes[i] = nb::cast<std::vector<int64_t>>(given[i]);
    DLTensor &tensor = operands.arrays[i].tensor;
    tensor.ndim = int(sizes[i].size());
    tensor.shape = sizes[i].data();
    tensor.dtype = {uint8_t(operand.code), uint8_t(operand.bits), 1};
    operands.pointers[i] = &tensor;
  }
  return findShapes(operands);
}

/// MLIR's integers have no sign, so a result takes it from the arguments.
nb::handle Launcher::getTypeName(const Operand &result,
                                 const Operands &operands) const {
  auto isUnsigned = [&](const Array &array) {
    return array.tensor.dtype.code == kDLUInt &&
           array.tensor.dtype.bits == result.bits;
  };
  const auto &[name, unsignedName] = typeNames[&result - results.data()];
  return result.code == kDLInt &&
                 std::ranges::any_of(operands.arrays, isUnsigned)
             ? unsignedName
             : name;
}

/// Hands over each array as its address, shape and strides.
void Launcher::runInEmulator(const nb::tuple &given,
                             const Operands &operands) const {
  nb::list values;
  for (size_t i = 0; i < operands.arrays.size(); ++i) {
    const DLTensor &tensor = operands.arrays[i].tensor;
    if (entry.operands[i].rank < 0) {
      values.append(given[i]);
      continue;
    }
    if (tensor.device.device_type != kDLCPU)
      throw nb::value_error("the emulator takes arrays in the host's memory");
    auto list = [&](const int64_t *numbers) {
      return std::vector(numbers, numbers + (numbers ? tensor.ndim : 0));
    };
    values.append(nb::make_tuple(reinterpret_cast<uintptr_t>(tensor.data) +
                                     tensor.byte_offset,
                                 list(tensor.shape), list(tensor.strides)));
  }
  emulate(values);
}

nb::object Launcher::call(const nb::tuple &given, nb::handle like) {
  checkCount(given.size());
  Operands operands(arguments.size() + results.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    nb::handle value = PyTuple_GET_ITEM(given.ptr(), i);
    if (arguments[i].rank < 0) {
      readScalar(value, i, operands);
      continue;
    }
    operands.arrays[i].share(frameworks.find(value), value, arguments[i]);
    operands.pointers[i] = &operands.arrays[i].tensor;
    like = like.is_none() ? value : like;
  }
  const Framework &framework = frameworks.find(like);

  Shapes shapes = findShapes(operands);
  nb::object outcome = nb::none();
  if (results.size() > 1)
    outcome = nb::steal(PyTuple_New(std::ssize(results)));
  if (!outcome)
    throw nb::python_error();
  for (size_t i = 0; i < results.size(); ++i) {
    Array &array = operands.arrays[arguments.size() + i];
    nb::object made = array.allocate(framework, like, shapes[i],
                                     getTypeName(results[i], operands));
    operands.pointers[arguments.size() + i] = &array.tensor;
    if (results.size() > 1)
      PyTuple_SET_ITEM(outcome.ptr(), i, made.release().ptr());
    else
      outcome = std::move(made);
  }
  if (!emulate.is_none()) {
    runInEmulator(given, operands);
    return outcome;
  }

  const void *const *pointers = operands.pointers.data();
  Array workspace;
  if (int64_t bytes =
          entry.needsWorkspace
              ? int64_t(entry.getWorkspaceSize(entry.function, pointers))
              : 0)
    workspace.allocate(framework, like, {&bytes, 1}, bytesName);
  nb::object stream = entry.isOnGpu ? framework.getStream(like) : nb::none();
  bool waits = stream.is_none();
  auto *handle =
      reinterpret_cast<void *>(waits ? 0 : nb::cast<uintptr_t>(stream));
  Status status = kSuccess;
  {
    nb::gil_scoped_release released;
    status = entry.call(entry.function, pointers,
                        static_cast<char *>(workspace.tensor.data) +
                            workspace.tensor.byte_offset,
                        handle, waits);
  }
  check(status);
  return outcome;
}

void Launcher::wait(nb::handle like) {
  if (!entry.isOnGpu || !emulate.is_none())
    return;
  const Framework &framework = frameworks.find(like);
  nb::object stream = framework.getStream(like);
  if (stream.is_none())
    return;
  auto device = nb::cast<int32_t>(like.attr("__dlpack_device__")()[1]);
  auto *handle = reinterpret_cast<void *>(nb::cast<uintptr_t>(stream));
  Status status = kSuccess;
  {
    nb::gil_scoped_release released;
    status = entry.wait(*entry.function, device, handle);
  }
  check(status);
}

nb::list Launcher::describe(bool ofResults) const {
  nb::list all;
  for (const Operand &operand : ofResults ? results : arguments) {
    nb::list shape;
    for (int64_t size :
         std::span(operand.sizes, std::max<int64_t>(operand.rank, 0)))
      shape.append(size == kDynamic ? nb::none() : nb::cast(size));
    all.append(nb::make_tuple(nameType(operand.code, operand.bits),
                              operand.rank < 0 ? nb::none()
                                               : nb::object(nb::tuple(shape)),
                              operand.isWritten != 0));
  }
  return all;
}

NB_MODULE(_launcher, module) {
  using namespace nb::literals;
  // A kernel in a global variable is never destroyed, which is no leak.
  nb::set_leak_warnings(false);
  nb::class_<Launcher>(module, "Launcher")
      .def(nb::init<const std::string &, const std::string &, nb::object>(),
           "path"_a, "symbol"_a, "emulate"_a.none())
      .def("call", &Launcher::call, "arguments"_a, "like"_a.none())
      .def("get_result_shapes", &Launcher::getResultShapes)
      .def("wait", &Launcher::wait)
      .def("describe", &Launcher::describe, "results"_a);
}
