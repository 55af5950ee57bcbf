//===- SortRecords.h - What a sort moves and compares -----------*- C++ -*-===//
//
// A record has the keys that the body reads, and then words of unsigned digits
// that break ties. The last digit is the element's position, so no two records
// are equal, and any sort of them is stable.
//
// Where the body is one comparison, its key becomes the first digit. An f32 in
// ascending order then has a record of one i64:
//
//   -1.0 at position 5    0x40800000'00000005
//    0.0 at position 2    0x80000000'00000002    and so has -0.0
//    NaN at position 3    0xffffffff'00000003
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_TMTENSOR_SORTRECORDS_H
#define SELVAGE_LIB_DIALECT_TMTENSOR_SORTRECORDS_H

#include "selvage/Dialect/TMTensor/TMTensor.h"

namespace selvage::tmtensor {

class SortRecords {
public:
  /// The body of `op` has two arguments for each of the first `elements`. Any
  /// others break ties, as signed integers.
  SortRecords(mlir::Operation *op, mlir::TypeRange elements,
              unsigned positionBits, SortForm form);

  /// The type of each field.
  llvm::SmallVector<mlir::Type> getTypes() const;
  /// `read` gives the element of a tensor, by its number.
  llvm::SmallVector<mlir::Value>
  make(mlir::ImplicitLocOpBuilder &b,
       llvm::function_ref<mlir::Value(unsigned)> read,
       mlir::Value position) const;
  /// Of a record's last field, as an index.
  mlir::Value getPosition(mlir::ImplicitLocOpBuilder &b,
                          mlir::Value word) const;
  mlir::Value comesBefore(mlir::ImplicitLocOpBuilder &b, mlir::ValueRange first,
                          mlir::ValueRange second) const;

private:
  struct Digit {
    /// The tensor that it is a code of. The position has none.
    std::optional<unsigned> tensor;
    unsigned bits;
    bool isSigned = false, descends = false;
  };
  struct Word {
    llvm::SmallVector<Digit, 2> digits;
    unsigned bits = 0;
  };

  std::optional<Digit> findPlainKey() const;
  void add(const Digit &digit);
  mlir::Type getType(const Word &word) const;

  mlir::Block &body;
  llvm::SmallVector<mlir::Type> elements;
  /// The tensors whose elements are fields.
  llvm::SmallVector<unsigned> keys;
  llvm::SmallVector<Word, 2> words;
  bool callsBody = true;
};

} // namespace selvage::tmtensor

#endif // SELVAGE_LIB_DIALECT_TMTENSOR_SORTRECORDS_H
