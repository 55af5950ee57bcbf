//===- Arrays.h - Any framework's array as a DLTensor -----------*- C++ -*-===//

#ifndef SELVAGE_TOOLS_PYTHON_ARRAYS_H
#define SELVAGE_TOOLS_PYTHON_ARRAYS_H

#include "selvage/Runtime/Launcher.h"

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <deque>
#include <span>

namespace selvage::python {

namespace nb = nanobind;

struct ExchangeApi;

/// A `Framework` of frameworks.py, for one type of array.
struct Framework {
  nb::object type, share, empty, getStream;
  /// DLPack's C interface, which spares a capsule for each array.
  const ExchangeApi *exchange = nullptr;
};

/// Remembers what frameworks.py says of each type.
class Frameworks {
public:
  const Framework &find(nb::handle array);

private:
  std::deque<Framework> known;
};

/// An array, which this keeps alive, and its description.
struct Array {
  /// Takes one of the caller's.
  void share(const Framework &framework, nb::handle array,
             const runtime::Operand &operand);
  /// Makes a new one on the device of `like`, and returns it.
  nb::object allocate(const Framework &framework, nb::handle like,
                      std::span<const int64_t> shape, nb::handle typeName);

  DLTensor tensor = {};

private:
  bool describe(const Framework &framework, bool isWritten);

  nb::object shared;
  nb::ndarray<nb::ro> imported;
};

} // namespace selvage::python

#endif // SELVAGE_TOOLS_PYTHON_ARRAYS_H
