//===- Version.h - A dialect's version in bytecode --------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_LOOP_IR_VERSION_H
#define SELVAGE_DIALECT_LOOP_IR_VERSION_H

#include "mlir/Bytecode/BytecodeImplementation.h"

namespace selvage {

/// Writes `Current` into each file, and refuses a file of a later version. A
/// dialect raises it when the stored form of one of its ops changes, and then
/// upgrades older files.
template <uint64_t Current>
class VersionedBytecode : public mlir::BytecodeDialectInterface {
public:
  explicit VersionedBytecode(mlir::Dialect *dialect)
      : BytecodeDialectInterface(dialect) {}

  void writeVersion(mlir::DialectBytecodeWriter &writer) const override {
    writer.writeVarInt(Current);
  }

  std::unique_ptr<mlir::DialectVersion>
  readVersion(mlir::DialectBytecodeReader &reader) const override {
    uint64_t version = 0;
    if (failed(reader.readVarInt(version)))
      return nullptr;
    if (version <= Current)
      return std::make_unique<mlir::DialectVersion>();
    reader.emitError() << "the file has version " << version << " of the '"
                       << getDialect()->getNamespace()
                       << "' dialect, and this Selvage reads up to " << Current;
    return nullptr;
  }
};

} // namespace selvage

#endif // SELVAGE_DIALECT_LOOP_IR_VERSION_H
