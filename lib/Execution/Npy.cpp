//===- Npy.cpp - NumPy's .npy files ---------------------------------------===//
//
// A file is a magic string, a version, the length of a header, the header and
// the values. The header is a Python dictionary:
//
//   {'descr': '<f4', 'fortran_order': False, 'shape': (8, 1023), }
//
//===----------------------------------------------------------------------===//

#include "selvage/Execution/Npy.h"

#include "Layout.h"

#include "mlir/IR/TypeUtilities.h"
#include "selvage/Support/Complex.h"
#include "selvage/Support/Float8.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FormatVariadic.h"

#include <bit>
#include <cstring>

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;
using llvm::createStringError;

static constexpr StringLiteral kMagic = "\x93NUMPY";

namespace {
/// A NumPy type: `<f4` is {'f', 4}.
struct DataType {
  char kind = 0;
  int64_t bytes = 0;

  std::string getName() const;
};

struct Header {
  DataType type;
  bool bigEndian = false;
  bool columnMajor = false;
  Shape shape;
};

/// Reads the little of Python's syntax that a header uses. Each method
/// consumes what it names, or returns false.
class HeaderParser {
public:
  explicit HeaderParser(StringRef text) : text(text) {}
  llvm::Expected<Header> parse();

private:
  bool token(StringRef spelling);
  bool string(StringRef &value);
  bool boolean(bool &value);
  bool tuple(Shape &sizes);

  StringRef text;
};
} // namespace

std::string DataType::getName() const {
  if (kind == 'b')
    return "bool";
  if (kind == 'c')
    return "complex" + std::to_string(8 * bytes);
  StringRef family = kind == 'f' ? "float" : kind == 'u' ? "uint" : "int";
  return (family + Twine(8 * bytes)).str();
}

/// NumPy has none of these types.
static bool isFiledAsF32(Type scalar) {
  return scalar.isBF16() || isFloat8(scalar) ||
         (isComplex(scalar) && getPartType(scalar).isF16());
}

static DataType getDataType(Type scalar) {
  if (isComplex(scalar))
    return {'c', getPartType(scalar).isF64() ? 16 : 8};
  if (scalar.isInteger(1))
    return {'b', 1};
  if (isFiledAsF32(scalar))
    return {'f', 4};
  return {isa<FloatType>(scalar) ? 'f' : 'i', getScalarBytes(scalar)};
}

bool HeaderParser::token(StringRef spelling) {
  text = text.ltrim();
  return text.consume_front(spelling);
}

bool HeaderParser::string(StringRef &value) {
  for (StringRef quote : {"'", "\""}) {
    if (token(quote)) {
      std::tie(value, text) = text.split(quote);
      return true;
    }
  }
  return false;
}

bool HeaderParser::boolean(bool &value) {
  value = token("True");
  return value || token("False");
}

bool HeaderParser::tuple(Shape &sizes) {
  if (!token("("))
    return false;
  sizes.clear();
  while (!token(")")) {
    int64_t size = 0;
    if (text.consumeInteger(10, size) || size < 0)
      return false;
    sizes.push_back(size);
    token("L"); // Python 2 marked its long integers.
    token(",");
  }
  return true;
}

static llvm::Error parseDescr(StringRef descr, Header &header) {
  header.bigEndian = descr.starts_with(">");
  StringRef code = descr.ltrim("<>|=");
  if (code.empty() || !StringRef("biufc").contains(code.front()) ||
      code.drop_front().getAsInteger(10, header.type.bytes) ||
      !llvm::is_contained({1, 2, 4, 8, 16}, header.type.bytes))
    return createStringError(
        "it holds neither bools, integers, floats nor complex numbers");
  header.type.kind = code.front();
  return llvm::Error::success();
}

llvm::Expected<Header> HeaderParser::parse() {
  Header header;
  StringRef key, descr;
  bool hasOrder = false, hasShape = false, valid = token("{");
  while (valid && !token("}")) {
    valid = string(key) && token(":");
    if (key == "descr" && token("["))
      return createStringError("it holds records, not plain numbers");
    if (key == "descr")
      valid &= string(descr);
    else if (key == "fortran_order")
      valid &= hasOrder = boolean(header.columnMajor);
    else
      valid &= hasShape = key == "shape" && tuple(header.shape);
    token(",");
  }
  if (!valid || !hasOrder || !hasShape || descr.empty())
    return createStringError("its header is not a dictionary of 'descr', "
                             "'fortran_order' and 'shape'");
  if (llvm::Error error = parseDescr(descr, header))
    return error;
  return header;
}

/// Parses the header, and leaves only the values in `contents`.
static llvm::Expected<Header> consumeHeader(StringRef &contents) {
  if (contents.starts_with("PK"))
    return createStringError("it is an .npz archive; save each array to a file "
                             "of its own with numpy.save");
  if (!contents.consume_front(kMagic))
    return createStringError("it is not a .npy file");
  auto truncated = [] { return createStringError("it ends in its header"); };
  if (contents.size() < 6)
    return truncated();
  int version = uint8_t(contents[0]);
  if (version < 1 || version > 3)
    return createStringError("its version is " + Twine(version) +
                             ", not 1, 2 or 3");

  size_t lengthBytes = version == 1 ? 2 : 4;
  uint32_t length = 0;
  std::memcpy(&length, contents.data() + 2, lengthBytes);
  contents = contents.drop_front(2 + lengthBytes);
  if (contents.size() < length)
    return truncated();
  StringRef text = contents.take_front(length);
  contents = contents.drop_front(length);
  return HeaderParser(text).parse();
}

static llvm::Error checkType(DataType found, Type scalar) {
  DataType wanted = getDataType(scalar);
  char kind = found.kind == 'u' ? 'i' : found.kind;
  if (kind == wanted.kind && found.bytes == wanted.bytes)
    return llvm::Error::success();
  return createStringError(
      llvm::formatv("it holds {0}, but {1} is read from {2}; convert it with "
                    "astype('{2}')",
                    found.getName(), scalar, wanted.getName()));
}

/// Compares sizes before anything is allocated, so a header cannot ask for more
/// memory than the file takes.
static llvm::Error checkLength(const Header &header, uint64_t found) {
  uint64_t wanted = header.type.bytes;
  for (int64_t size : header.shape)
    wanted = llvm::SaturatingMultiply<uint64_t>(wanted, size);
  if (wanted == found)
    return llvm::Error::success();
  return createStringError(
      llvm::formatv("its {0} bytes of values are too {1} for {2} of shape {3}",
                    found, found < wanted ? "few" : "many",
                    header.type.getName(), formatShape(header.shape)));
}

static Layout getLayout(const Header &header) {
  if (!header.columnMajor)
    return Layout::getContiguous(header.shape);
  Layout layout = Layout::getContiguous(Shape(llvm::reverse(header.shape)));
  return {header.shape, Shape(llvm::reverse(layout.strides))};
}

static void readValues(const Header &header, StringRef values, Array &array) {
  int64_t parts = header.type.kind == 'c' ? 2 : 1;
  int64_t bytes = header.type.bytes / parts;
  bool isRounded = isFiledAsF32(getElementTypeOrSelf(array.getElementType()));
  auto read = [&](int64_t position, int64_t offset) {
    uint64_t bits = 0;
    std::memcpy(&bits, values.data() + offset * bytes, bytes);
    if (header.bigEndian)
      bits = llvm::byteswap(bits) >> (64 - 8 * bytes);
    if (isRounded)
      array.setFloat(position, std::bit_cast<float>(uint32_t(bits)));
    else
      array.setInteger(position,
                       header.type.kind == 'b' ? bits != 0 : int64_t(bits));
  };
  getLayout(header).forEachRun(
      [&](int64_t position, int64_t offset, int64_t count) {
        for (int64_t step : llvm::seq(count * parts))
          read(position * parts + step, offset * parts + step);
      });
}

llvm::Expected<Array> execution::readNpy(StringRef contents, Type element) {
  llvm::Expected<Header> header = consumeHeader(contents);
  if (!header)
    return header.takeError();
  if (llvm::Error error =
          checkType(header->type, getElementTypeOrSelf(element)))
    return error;
  if (llvm::Error error = checkLength(*header, contents.size()))
    return error;

  ArrayRef<int64_t> shape = header->shape;
  if (isa<VectorType>(element)) {
    if (shape.empty() || shape.back() != getLanes(element))
      return createStringError(llvm::formatv(
          "its shape is {0}, but {1} needs a last dimension of {2}",
          formatShape(shape), element, getLanes(element)));
    shape = shape.drop_back();
  }
  llvm::Expected<Array> array = Array::create(element, shape);
  if (array)
    readValues(*header, contents, *array);
  return array;
}

void execution::writeNpy(const Array &array, raw_ostream &os) {
  Type number = getElementTypeOrSelf(array.getElementType());
  DataType type = getDataType(number);
  std::string sizes;
  for (int64_t size :
       isComplex(number) ? Shape(array.getShape()) : array.getScalarShape())
    sizes += std::to_string(size) + ",";
  std::string header = "{'descr': '<" + std::string(1, type.kind) +
                       std::to_string(type.bytes) +
                       "', 'fortran_order': False, 'shape': (" + sizes + ")}";
  // The format starts the values on a 64-byte boundary, after a newline.
  size_t unpadded = kMagic.size() + 4 + header.size() + 1;
  header.append(llvm::alignTo(unpadded, 64) - unpadded, ' ').append("\n");

  llvm::support::endian::Writer writer(os, llvm::endianness::little);
  os << kMagic << '\1' << '\0';
  writer.write(uint16_t(header.size()));
  os << header;
  if (!isFiledAsF32(number)) {
    os.write(array.data(), array.getNumBytes());
    return;
  }
  // A NaN of bf16 keeps its bits, which a conversion might change.
  bool isBF16 = array.getScalarType().isBF16();
  for (int64_t position : llvm::seq(array.getNumScalars()))
    writer.write(
        isBF16 ? uint32_t(array.getInteger(position)) << 16
               : std::bit_cast<uint32_t>(float(array.getFloat(position))));
}
