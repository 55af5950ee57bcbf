//===- Arrays.cpp - Any framework's array as a DLTensor -------------------===//

#include "Arrays.h"

using namespace selvage::python;

/// Restates version 1 of DLPack's table, which an older dlpack.h lacks.
struct selvage::python::ExchangeApi {
  uint32_t major, minor;
  const void *previous, *allocate, *exportManaged, *importManaged;
  int (*describe)(void *array, DLTensor *tensor);
};

static const ExchangeApi *findExchangeApi(nb::handle type) {
  constexpr const char *kName = "dlpack_exchange_api";
  nb::object capsule =
      nb::getattr(type, "__dlpack_c_exchange_api__", nb::none());
  if (!PyCapsule_IsValid(capsule.ptr(), kName))
    return nullptr;
  const auto *api = static_cast<const ExchangeApi *>(
      PyCapsule_GetPointer(capsule.ptr(), kName));
  return api->major == 1 && api->describe ? api : nullptr;
}

const Framework &Frameworks::find(nb::handle array) {
  nb::handle type = array.type();
  for (const Framework &framework : known)
    if (framework.type.is(type))
      return framework;
  nb::object found =
      nb::module_::import_("selvage.frameworks").attr("find_framework")(array);
  known.push_back({nb::borrow(type), found.attr("share"), found.attr("empty"),
                   found.attr("get_stream"), findExchangeApi(type)});
  return known.back();
}

bool Array::describe(const Framework &framework, bool isWritten) {
  if (framework.exchange && nb::isinstance(shared, framework.type)) {
    if (framework.exchange->describe(shared.ptr(), &tensor))
      throw nb::python_error();
    return true;
  }
  // A type that the framework cannot export comes as integers and a code.
  int code = -1;
  if (nb::isinstance<nb::tuple>(shared)) {
    code = nb::cast<int>(shared[1]);
    shared = shared[0];
  }
  if (nb::ndarray<> writable; isWritten) {
    if (!nb::try_cast(shared, writable, /*convert=*/false))
      return false;
    imported = nb::ndarray<nb::ro>(writable);
  } else if (!nb::try_cast(shared, imported, /*convert=*/false)) {
    return false;
  }
  nb::dlpack::dtype type = imported.dtype();
  tensor = {imported.data_handle(),
            {DLDeviceType(imported.device_type()), imported.device_id()},
            int(imported.ndim()),
            {code < 0 ? type.code : uint8_t(code), type.bits, type.lanes},
            const_cast<int64_t *>(imported.shape_ptr()),
            const_cast<int64_t *>(imported.stride_ptr()),
            imported.byte_offset()};
  return true;
}

void Array::share(const Framework &framework, nb::handle array,
                  const runtime::Operand &operand) {
  bool isWritten = operand.isWritten;
  shared = framework.share(array, isWritten);
  if (!describe(framework, isWritten))
    throw nb::type_error(
        nb::str("{} must be {} array that DLPack can describe")
            .format(operand.label, isWritten ? "a writable" : "an")
            .c_str());
}

nb::object Array::allocate(const Framework &framework, nb::handle like,
                           std::span<const int64_t> shape,
                           nb::handle typeName) {
  nb::object sizes = nb::steal(PyTuple_New(std::ssize(shape)));
  if (!sizes)
    throw nb::python_error();
  for (Py_ssize_t d = 0; d < std::ssize(shape); ++d)
    PyTuple_SET_ITEM(sizes.ptr(), d, nb::int_(shape[d]).release().ptr());
  nb::object array = framework.empty(like, sizes, typeName);
  if (framework.exchange) {
    shared = array;
    if (framework.exchange->describe(array.ptr(), &tensor))
      throw nb::python_error();
    return array;
  }
  // Nobody else has it yet, so even an immutable one may be filled.
  shared = framework.share(array, false);
  if (!describe(framework, /*isWritten=*/false))
    throw nb::type_error("DLPack cannot describe the framework's new array");
  return array;
}
