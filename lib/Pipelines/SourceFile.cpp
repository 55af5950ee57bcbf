//===- SourceFile.cpp - Reading a user's file -----------------------------===//
//
// Nearly all of a model's text is its weights, in hexadecimal, which MLIR's
// lexer would take one character at a time. So each is decoded here, and the
// parser gets its number in its place:
//
//   w: "0x04000000FB0347C0..."   becomes   w: "0x040000000700000000000000"
//
//===----------------------------------------------------------------------===//

#include "selvage/Pipelines/SourceFile.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace selvage;
using llvm::MemoryBuffer;

/// MLIR's parser and walkers recurse, so deeper input would overflow the stack.
constexpr int kMaxNesting = 256;
/// `"0x`, and the four bytes of a resource's alignment.
constexpr size_t kPrefixChars = 11;
/// Of a cache line, and so of any vector.
constexpr size_t kAlignment = 64;

namespace {
struct Outline {
  /// The first bracket that nests too deeply, or null.
  const char *excess = nullptr;
  /// The digits of each resource's data.
  std::vector<StringRef> resources;
};
} // namespace

/// The string that `text` starts with, up to its closing quote.
static StringRef takeString(StringRef text) {
  for (size_t end = 0; (end = text.find('"', end + 1)) != StringRef::npos;)
    if ((end - text.take_front(end).rtrim('\\').size()) % 2 == 0)
      return text.take_front(end);
  return text;
}

static Outline scan(StringRef text) {
  Outline outline;
  // A `<` may be a comparison that nothing closes, so the end of a bracket also
  // ends each `<` inside it.
  std::string open;
  bool isInMetadata = false;
  while (!text.empty()) {
    char next = text.front();
    if (StringRef("([{<").contains(next))
      open.push_back(next);
    if (open.size() > kMaxNesting)
      return {text.data(), {}};
    if (StringRef(")]}").contains(next)) {
      size_t match = open.find_last_not_of('<');
      open.resize(match == std::string::npos ? 0 : match);
    }
    if (next == '>' && open.ends_with('<'))
      open.pop_back();
    isInMetadata =
        text.starts_with("{-#") || (isInMetadata && !text.starts_with("#-}"));

    if (text.starts_with("//")) {
      text = text.split('\n').second;
    } else if (next == '"') {
      StringRef string = takeString(text);
      if (isInMetadata && string.starts_with("\"0x") &&
          string.size() >= kPrefixChars)
        outline.resources.push_back(string.drop_front(kPrefixChars));
      text = text.substr(string.size() + 1);
    } else if (!text.consume_front("->")) {
      text = text.drop_front();
    }
  }
  return outline;
}

/// Without branches, so that it vectorizes. `llvm::tryGetFromHex` takes several
/// times as long.
static std::optional<AsmResourceBlob> decode(StringRef digits) {
  AsmResourceBlob blob =
      HeapAsmResourceBlob::allocate(digits.size() / 2, kAlignment);
  uint8_t isBad = digits.size() % 2;
  auto getValue = [&](uint8_t digit) -> uint8_t {
    isBad |= static_cast<uint8_t>(digit - '0') > 9 &&
             static_cast<uint8_t>((digit | ' ') - 'a') > 5;
    return (digit & 15) + (digit > '9' ? 9 : 0);
  };
  const char *next = digits.data();
  for (char &byte : blob.getMutableData()) {
    byte = static_cast<char>(getValue(next[0]) << 4 | getValue(next[1]));
    next += 2;
  }
  return isBad ? std::nullopt : std::optional(std::move(blob));
}

/// `text` with a number in place of each resource that was decoded. The parser
/// will refuse the others.
static std::string
numberResources(StringRef text, ArrayRef<StringRef> resources,
                ArrayRef<std::optional<AsmResourceBlob>> blobs) {
  std::string rest;
  const char *done = text.begin();
  for (auto [number, digits] : llvm::enumerate(resources)) {
    if (!blobs[number])
      continue;
    std::array<uint8_t, sizeof(uint64_t)> bytes{};
    llvm::support::endian::write64le(bytes.data(), number);
    rest.append(std::exchange(done, digits.end()), digits.begin());
    rest += llvm::toHex(bytes);
  }
  return rest.append(done, text.end());
}

static void
fillResources(ModuleOp module,
              MutableArrayRef<std::optional<AsmResourceBlob>> blobs) {
  DenseSet<void *> filled;
  AttrTypeWalker walker;
  walker.addWalk([&](DenseResourceElementsAttr attribute) {
    auto *resource = attribute.getRawHandle().getResource();
    ArrayRef<char> number = attribute.getData();
    if (number.size() != sizeof(uint64_t) || !filled.insert(resource).second)
      return;
    if (uint64_t at = llvm::support::endian::read64le(number.data());
        at < blobs.size() && blobs[at])
      resource->setBlob(*std::exchange(blobs[at], std::nullopt));
  });
  module.walk([&](Operation *op) { walker.walk(op->getAttrDictionary()); });
}

/// A later MLIR may encode its attributes in ways that this one cannot read.
static bool isFromLaterMlir(StringRef bytecode) {
  StringRef producer = bytecode.substr(5);
  unsigned major = 0;
  return producer.consume_front("MLIR") &&
         !producer.consumeInteger(10, major) && major > LLVM_VERSION_MAJOR;
}

OwningOpRef<ModuleOp> selvage::parseSource(std::unique_ptr<MemoryBuffer> file,
                                           llvm::SourceMgr &files,
                                           MLIRContext *context, bool verify) {
  std::string name = file->getBufferIdentifier().str();
  Location start = FileLineColLoc::get(context, name, 0, 0);
  if (file->getBufferSize() > kMaxSourceBytes) {
    emitError(start) << "the file is larger than the limit of "
                     << (kMaxSourceBytes >> 30) << " GiB";
    return nullptr;
  }
  Outline outline;
  std::vector<std::optional<AsmResourceBlob>> blobs;
  bool isText = !isBytecode(*file);
  if (isText) {
    StringRef text = file->getBuffer();
    // Some editors start a file with a byte order mark.
    text.consume_front("\xEF\xBB\xBF");
    outline = scan(text);
    blobs.resize(outline.resources.size());
    for (auto [blob, digits] : llvm::zip_equal(blobs, outline.resources))
      blob = decode(digits);
    size_t excess = outline.excess ? outline.excess - text.begin() : 0;
    file = MemoryBuffer::getMemBufferCopy(
        numberResources(text, outline.resources, blobs), name);
    if (outline.excess)
      outline.excess = file->getBufferStart() + excess;
  }
  llvm::MemoryBufferRef contents = *file;
  unsigned id = files.AddNewSourceBuffer(std::move(file), llvm::SMLoc());
  if (outline.excess) {
    auto [line, column] =
        files.getLineAndColumn(llvm::SMLoc::getFromPointer(outline.excess), id);
    emitError(FileLineColLoc::get(context, name, line, column))
        << "brackets nest deeper than the limit of " << kMaxNesting;
    return nullptr;
  }

  // The parser reads only the first buffer of the manager that it is given.
  llvm::SourceMgr alone;
  alone.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(contents), {});
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(
      alone, ParserConfig(context, /*verifyAfterParse=*/false));
  if (!module && !isText && isFromLaterMlir(contents.getBuffer()))
    emitError(start) << "this bytecode is from a later MLIR than "
                     << LLVM_VERSION_MAJOR << ": save the module as text";
  if (module && !blobs.empty())
    fillResources(*module, blobs);
  if (!module || (verify && failed(mlir::verify(*module))))
    return nullptr;
  return module;
}
