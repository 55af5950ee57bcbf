//===- Inputs.cpp - Arguments from the command line -----------------------===//
//
// Random values come straight from the Mersenne twister, whose output the C++
// standard fixes, so a seed means the same on every machine.
//
//===----------------------------------------------------------------------===//

#include "selvage/Execution/Inputs.h"

#include "InputHints.h"
#include "selvage/Conversion/LinalgToLoop/State.h"
#include "selvage/Execution/Npy.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <random>

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;
using llvm::createStringError;

static std::optional<Shape> parseShape(StringRef text) {
  Shape shape;
  if (text == "()")
    return shape;
  for (StringRef size : llvm::split(text, 'x'))
    if (size.getAsInteger(10, shape.emplace_back()) || shape.back() < 0)
      return std::nullopt;
  return shape;
}

/// An integer may be spelled as signed or as unsigned.
static bool parseScalar(StringRef text, Array &array) {
  Type type = array.getScalarType();
  text.consume_front("+");
  if (isa<FloatType>(type)) {
    double value = 0;
    if (!llvm::to_float(text, value) || text.empty())
      return false;
    array.setFloat(0, value);
    return true;
  }
  unsigned bits = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  if (bits == 1 && (text == "true" || text == "false"))
    text = text == "true" ? "1" : "0";
  int64_t negative = 0;
  uint64_t positive = 0;
  if (!text.getAsInteger(10, positive) && llvm::isUIntN(bits, positive))
    array.setInteger(0, int64_t(positive));
  else if (!text.getAsInteger(10, negative) && llvm::isIntN(bits, negative))
    array.setInteger(0, negative);
  else
    return false;
  return true;
}

static llvm::Expected<Array> readFile(StringRef path, Type element) {
  // Reading one such as /dev/zero would never end.
  if (llvm::sys::fs::get_file_type(path) ==
      llvm::sys::fs::file_type::character_file)
    return createStringError("it is a device, not a file");
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!file)
    return llvm::errorCodeToError(file.getError());
  return readNpy((*file)->getBuffer(), element);
}

namespace {
struct Input {
  Array values;
  bool isRandom;
};
} // namespace

static llvm::Expected<Input> asInput(llvm::Expected<Array> values,
                                     bool isRandom) {
  if (!values)
    return values.takeError();
  return Input{std::move(*values), isRandom};
}

static llvm::Expected<Input> parseInput(StringRef text, Type type) {
  Type element = getElement(type);
  bool takesNumber =
      getShape(type).empty() && !isa<VectorType, ComplexType>(element);
  if (takesNumber) {
    Array scalar = cantFail(Array::create(element, {}));
    if (parseScalar(text, scalar))
      return Input{std::move(scalar), false};
  }
  if (std::optional<Shape> shape = parseShape(text);
      shape && (!takesNumber || shape->empty()))
    return asInput(Array::create(element, *shape), true);
  if (text.ends_with(".npy") || llvm::sys::fs::exists(text))
    return asInput(readFile(text, element), false);
  if (takesNumber)
    return createStringError(llvm::formatv(
        "it is neither a .npy file nor a number that {0} holds", element));
  return createStringError(
      "it is neither a .npy file nor a shape such as 8x1023");
}

static llvm::Expected<Input> makeInput(StringRef text, Type type) {
  llvm::Expected<Input> input = parseInput(text, type);
  if (!input)
    return input;
  ArrayRef<int64_t> shape = input->values.getShape();
  auto fits = [](int64_t declared, int64_t size) {
    return ShapedType::isDynamic(declared) || declared == size;
  };
  if (!std::ranges::equal(getShape(type), shape, fits))
    return createStringError(llvm::formatv(
        "its shape is {0}, which does not fit {1}", formatShape(shape), type));
  return input;
}

static llvm::Expected<Input> makeInitialState(func::FuncOp function,
                                              BlockArgument state) {
  TypedAttr value = importing::getInitialValue(function, state.getArgNumber());
  llvm::Expected<Array> array =
      Array::create(value.getType(), getShape(state.getType()));
  for (int64_t position : llvm::seq(array ? array->getNumScalars() : 0))
    if (auto real = dyn_cast<FloatAttr>(value))
      array->setFloat(position, real.getValueAsDouble());
    else
      array->setInteger(position,
                        cast<IntegerAttr>(value).getValue().getSExtValue());
  return asInput(std::move(array), false);
}

static void fillWithIntegers(Array &array, IntegerRange range,
                             std::mt19937_64 &random) {
  bool isFloat = isa<FloatType>(array.getScalarType());
  if (array.getScalarType().isInteger(1))
    range = {0, 1};
  uint64_t count = uint64_t(range.high) - uint64_t(range.low) + 1;
  for (int64_t position : llvm::seq(array.getNumScalars())) {
    auto value = int64_t(range.low + (count ? random() % count : random()));
    if (isFloat)
      array.setFloat(position, double(value));
    else
      array.setInteger(position, value);
  }
}

/// Uniform from -1 to 1.
static void fillWithFractions(Array &array, std::mt19937_64 &random) {
  for (int64_t position : llvm::seq(array.getNumScalars()))
    array.setFloat(position, double(int64_t(random())) * 0x1p-63);
}

FailureOr<std::vector<Array>>
execution::makeInputs(func::FuncOp function, const InputOptions &options) {
  for (Value argument : function.getArguments())
    if (!isSupportedType(argument.getType()))
      return emitError(argument.getLoc())
             << "cannot make an input of type " << argument.getType();

  std::vector<std::string> spellings = options.spellings;
  size_t needed =
      function.getNumArguments() - importing::countStateArguments(function);
  if (spellings.empty()) {
    llvm::append_range(spellings,
                       llvm::map_range(guessShapes(function), formatShape));
    spellings.resize(needed);
  }
  if (spellings.size() != needed &&
      spellings.size() != function.getNumArguments())
    return emitError(function.getLoc())
           << "@" << function.getName() << " needs " << needed
           << " --input, one for each argument, but got " << spellings.size();

  std::vector<Input> inputs;
  std::vector<Shape> shapes;
  for (auto [argument, text] : llvm::zip(function.getArguments(), spellings)) {
    llvm::Expected<Input> input = makeInput(text, argument.getType());
    if (!input)
      return emitError(argument.getLoc())
             << "cannot use '" << text << "' for argument "
             << argument.getArgNumber() << ": " << toString(input.takeError());
    shapes.emplace_back(input->values.getShape());
    inputs.push_back(std::move(*input));
  }

  for (BlockArgument state :
       function.getArguments().drop_front(inputs.size())) {
    llvm::Expected<Input> input = makeInitialState(function, state);
    if (!input)
      return emitError(state.getLoc()) << toString(input.takeError());
    shapes.emplace_back(input->values.getShape());
    inputs.push_back(std::move(*input));
  }

  IntegerRange integers = options.wholeValues ? *options.wholeValues
                                              : guessIntegers(function, shapes);
  std::mt19937_64 random(options.seed);
  std::vector<Array> arrays;
  for (auto &[values, isRandom] : inputs) {
    bool isWhole =
        options.wholeValues || !isa<FloatType>(values.getScalarType());
    if (isRandom && isWhole)
      fillWithIntegers(values, integers, random);
    else if (isRandom)
      fillWithFractions(values, random);
    arrays.push_back(std::move(values));
  }
  return arrays;
}
