//===- DrawWarp.cpp - Which lane touches which bytes ----------------------===//
//
// Memory is drawn in rows of 128 bytes, and rows that no lane touches are left
// out. That is a cache line of four sectors, and also one 4-byte word of each
// bank. So a coalesced access is a solid bar, a strided one a tall sparse
// picture, and a bank conflict a column.
//
//===----------------------------------------------------------------------===//

#include "DrawWarp.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::explain;

static constexpr unsigned kRowBytes = kBanks * kBankBytes;
static constexpr unsigned kByteWidth = 6, kRowHeight = 17, kMargin = 96,
                          kHeader = 16;
static constexpr unsigned kDigitWidth = 6;

/// The lanes that start at each address.
using Touches = std::map<uint64_t, SmallVector<unsigned>>;

static void drawBox(raw_ostream &os, StringRef style, unsigned row,
                    unsigned start, unsigned bytes) {
  os << formatv(R"(<rect {0} x="{1}" y="{2}" width="{3}" height="{4}"/>)",
                style, kMargin + (start * kByteWidth),
                kHeader + (row * kRowHeight), bytes * kByteWidth,
                kRowHeight - 2);
}

static void drawLabel(raw_ostream &os, StringRef kind, unsigned x, unsigned y,
                      const Twine &text) {
  os << formatv(R"(<text class="{0}" x="{1}" y="{2}">{3}</text>)", kind, x, y,
                text.str());
}

static unsigned getBaseline(unsigned row) {
  return kHeader + (row * kRowHeight) + 11;
}

static void drawHeader(raw_ostream &os, bool isShared) {
  unsigned unit = isShared ? kBankBytes : kSectorBytes;
  drawLabel(os, "end", kMargin - 6, 10,
            isShared ? "byte \\ bank" : "byte \\ sector");
  for (unsigned start = 0; start < kRowBytes; start += unit)
    drawLabel(os, "mid", kMargin + ((start + (unit / 2)) * kByteWidth), 10,
              Twine(start / unit));
}

/// A whole sector is moved if any byte of it is wanted.
static void drawRow(raw_ostream &os, unsigned row, uint64_t base,
                    const Touches &touches, bool isShared) {
  drawLabel(os, "end", kMargin - 6, getBaseline(row), Twine(base));
  unsigned unit = isShared ? kBankBytes : kSectorBytes;
  for (unsigned start = 0; start < kRowBytes; start += unit) {
    auto next = touches.lower_bound(base + start);
    bool isMoved =
        !isShared && next != touches.end() && next->first < base + start + unit;
    drawBox(os, isMoved ? R"(class="moved")" : R"(class="idle")", row, start,
            unit);
  }
}

static void drawTouch(raw_ostream &os, unsigned row, uint64_t address,
                      unsigned bytes, ArrayRef<unsigned> lanes) {
  unsigned start = address % kRowBytes;
  bytes = std::min(bytes, kRowBytes - start);
  os << formatv("<g><title>lane {0}: bytes {1} to {2}</title>",
                make_range(lanes.begin(), lanes.end()), address,
                address + bytes - 1);
  // From blue for lane 0 to green for lane 31, apart from the red of waste.
  drawBox(os,
          formatv(R"svg(class="lane" fill="hsl({0} 65% 72%)")svg",
                  240 - (4 * lanes.front()))
              .str(),
          row, start, bytes);
  std::string label =
      std::to_string(lanes.front()) + (lanes.size() > 1 ? "+" : "");
  if (label.size() * kDigitWidth <= bytes * kByteWidth)
    drawLabel(os, "mid in", kMargin + (((2 * start) + bytes) * kByteWidth / 2),
              getBaseline(row), label);
  os << "</g>";
}

void explain::drawWarp(const AccessReport &access, const Sample &sample,
                       raw_ostream &os) {
  Touches touches;
  std::map<uint64_t, unsigned> rows;
  for (unsigned lane = 0; lane < kWarpSize; ++lane)
    if (((sample.access.lanes >> lane) & 1) != 0)
      touches[sample.access.addresses[lane]].push_back(lane);
  for (uint64_t address : make_first_range(touches))
    rows.try_emplace(address / kRowBytes, rows.size());

  bool isShared = access.scope == loop::Scope::Shared;
  os << formatv(
      R"(<svg role="img" aria-label="The bytes of each lane" viewBox="0 0 {0} {1}" width="{0}">)",
      kMargin + (kRowBytes * kByteWidth) + 1,
      kHeader + (rows.size() * kRowHeight));
  drawHeader(os, isShared);
  for (auto [line, row] : rows)
    drawRow(os, row, line * kRowBytes, touches, isShared);
  for (const auto &[address, lanes] : touches)
    drawTouch(os, rows[address / kRowBytes], address, access.bytes, lanes);
  os << "</svg>\n";
}
