//===- Overlap.cpp - Whether strided buffers share a byte -----------------===//
//
// The exact question is a knapsack problem. These tests are sound, and exact
// for what slicing one array gives: its halves, or its even and odd columns.
//
// The even and odd columns of a 4x8 array of `f32` have strides of 32 and 8
// bytes. Modulo 8, one covers bytes [0, 4) and the other [4, 8), so they are
// disjoint, though their address ranges interleave.
//
//===----------------------------------------------------------------------===//

#include "LastError.h"
#include "View.h"

using namespace selvage::runtime;

constexpr Operand kWorkspace = {.label = "the workspace",
                                .rank = 1,
                                .code = kDLInt,
                                .bits = 8,
                                .lanes = 0,
                                .isWritten = 1,
                                .sizes = &kDynamic,
                                .strides = nullptr};

/// The bytes that `view` spans without the dimensions that step by a multiple
/// of `period` bytes. Modulo `period`, it lies in a window of this length.
static uint64_t getWindow(const View &view, uint64_t period) {
  uint64_t window = view.getScalarBytes();
  for (int64_t d = 0; d < view.operand->rank; ++d) {
    uint64_t step = view.strides[d] * view.getScalarBytes();
    if (step % period != 0)
      window += (view.sizes[d] - 1) * step;
  }
  return window;
}

/// Whether a stride of `a` is a period in which the two windows are apart.
static bool isInterleaved(const View &a, const View &b) {
  for (int64_t d = 0; d < a.operand->rank; ++d) {
    uint64_t period = a.strides[d] * a.getScalarBytes();
    if (period == 0)
      continue;
    uint64_t distance =
        (b.address % period + period - a.address % period) % period;
    if (getWindow(a, period) <= distance &&
        getWindow(b, period) <= period - distance)
      return true;
  }
  return false;
}

/// False only where the two share no byte.
static bool mayOverlap(const View &a, const View &b) {
  if (a.bytes == 0 || b.bytes == 0 || a.address + a.bytes <= b.address ||
      b.address + b.bytes <= a.address)
    return false;
  return !isInterleaved(a, b) && !isInterleaved(b, a);
}

/// Each stride must step over all that the smaller ones reach.
static bool mayOverlapItself(const View &view) {
  if (view.bytes == 0 || !view.operand->strides)
    return false;
  for (int64_t d = 0; d < view.operand->rank; ++d) {
    int64_t reach = 0;
    for (int64_t other = 0; other < view.operand->rank; ++other)
      if (other != d && view.strides[other] <= view.strides[d])
        reach += (view.sizes[other] - 1) * view.strides[other];
    if (view.sizes[d] > 1 && view.strides[d] <= reach)
      return true;
  }
  return false;
}

static const InPlacePair *findPair(const Function &function, const View &result,
                                   const View &argument) {
  const Operand *results = function.operands + function.argumentCount;
  for (const InPlacePair &pair : std::span(function.pairs, function.pairCount))
    if (result.operand == results + pair.result &&
        argument.operand == function.operands + pair.argument)
      return &pair;
  return nullptr;
}

static Status checkApart(const Function &function, const View &view,
                         std::span<const View> others) {
  for (const View &other : others) {
    if ((!view.operand->isWritten && !other.operand->isWritten) ||
        !mayOverlap(view, other))
      continue;
    const InPlacePair *pair = findPair(function, view, other);
    const char *cause = pair ? pair->obstacle : "";
    if (pair && !*cause) {
      if (view.address == other.address && view.bytes == other.bytes)
        continue;
      cause = "to update it in place, pass the very same buffer";
    }
    return fail(kBadArgument, "%s overlaps %s, and one of them is written%s%s",
                view.operand->label, other.operand->label, *cause ? ": " : "",
                cause);
  }
  return kSuccess;
}

Status selvage::runtime::checkOverlap(const Function &function,
                                      std::span<const View> buffers,
                                      void *workspace, size_t workspaceBytes) {
  for (size_t i = 0; i < buffers.size(); ++i) {
    if (buffers[i].operand->isWritten && mayOverlapItself(buffers[i]))
      return fail(kBadArgument, "%s is written, but its elements overlap",
                  buffers[i].operand->label);
    if (Status status = checkApart(function, buffers[i], buffers.first(i)))
      return status;
  }
  if (!workspace)
    return kSuccess;
  auto bytes = static_cast<int64_t>(workspaceBytes);
  int64_t stride = 1;
  return checkApart(function,
                    {&kWorkspace, reinterpret_cast<uintptr_t>(workspace), bytes,
                     &bytes, &stride},
                    buffers);
}
