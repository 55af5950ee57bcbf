//===- Traffic.h - Counting a warp's accesses -------------------*- C++ -*-===//
//
// Fibers run one after another, so the lanes of one warp-wide access arrive
// apart. They are those that reach the same instruction in the same iteration
// of every loop around it.
//
// Lane 0 may run iterations 0 to 2 of a load before lane 1 starts. The warp's
// 96 records still make 3 requests of 32 lanes, one for each iteration.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EMULATOR_TRAFFIC_H
#define SELVAGE_LIB_EMULATOR_TRAFFIC_H

#include "Kernel.h"
#include "selvage/Emulator/Counters.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace selvage::emulator {

/// Takes the accesses of one warp at a time.
class Traffic {
public:
  explicit Traffic(Counters &counters) : counters(counters) {}

  void record(const Site &site, Space space, uint64_t iteration, unsigned lane,
              uint64_t address);
  /// For 16 bytes that TMA copies from the global `address`.
  void recordCopiedVector(uint64_t address);
  /// Whether so much is held that `flush` should not wait for the warp's end.
  bool isFull() const;
  /// Counts what was recorded.
  void flush();
  void finishBlock();

private:
  struct Request {
    const Site *site;
    Space space;
    WarpAccess access = {};
  };

  void count(const Request &request);

  Counters &counters;
  std::vector<Request> requests;
  llvm::DenseMap<std::pair<const Site *, uint64_t>, size_t> indices;
  llvm::DenseSet<uint64_t> blockSectors;
  uint64_t lastCopiedSector = 0;
};

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_TRAFFIC_H
