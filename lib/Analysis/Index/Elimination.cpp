//===- Elimination.cpp - Fourier-Motzkin elimination over the integers ----===//
//
// Unknowns are projected out one at a time, and each row is rounded to its
// integer points on the way. A contradiction is always real. A point is found
// by back-substitution, which can fail where one of them was inexact. The
// second attempt then keeps only the part of each projection that is sure to
// have an integer point above it: the Omega test's dark shadow. If that is
// empty, the system is cut in two at the gap where back-substitution found no
// integer.
//
// Most rows bound one unknown. Those are kept as a box, which also shows many
// of the others to be redundant. Of the sums, only a few are kept: the rest may
// hide a contradiction or spoil the back-substitution, but never make one up.
//
// For `y >= 2 * x`, `y <= 5` and `x >= 3`, eliminating y leaves `2 * x <= 5`.
// That rounds to `x <= 2`, a contradiction. With `x >= 1` in place of the last
// row, x is in [1, 2], and back-substitution gives the point x = 1, y = 2.
//
//===----------------------------------------------------------------------===//

#include "LinearSystem.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <limits>
#include <numeric>
#include <optional>

using namespace selvage;
using llvm::ArrayRef;
using llvm::SmallVector;

/// The lines kept after a projection, in a first attempt and in one with cuts.
constexpr size_t kFewLines = 48;
constexpr size_t kManyLines = 96;
constexpr size_t kMaxLines = 1000;
constexpr int kMaxCuts = 12;
constexpr int64_t kLowest = std::numeric_limits<int64_t>::min();
constexpr int64_t kHighest = std::numeric_limits<int64_t>::max();

namespace {
/// A row whose entries lie in the eliminator's arena.
struct Line {
  size_t begin = 0, size = 0;
  int64_t constant = 0;
  bool isEquality = false;
  Marks marks = 0;
  /// Linear in the coefficients, so the opposite line has the negated one.
  uint64_t hash = 0;
  /// How many rows were summed to make it, and 1 for a row itself.
  size_t weight = 1;
};

/// An open side is the lowest or the highest integer.
struct Range {
  int64_t lower = kLowest, upper = kHighest;
  Marks lowerMarks = 0, upperMarks = 0;
};

/// How to get back the value of `pivot`, from the lines retired since `begin`.
struct Step {
  size_t pivot;
  size_t begin;
  /// The one line is what to add to it. Otherwise the lines bound it.
  bool isShift;
};

class Eliminator {
public:
  Eliminator(size_t unknowns, size_t keptLines, bool dark)
      : box(unknowns), keptLines(keptLines), dark(dark) {}

  Solution solve(ArrayRef<const Row *> rows) {
    for (const Row *row : rows)
      add(store(row->entries, row->constant, row->isEquality, row->marks));
    splitDigits();
    while (!outcome && !live.empty()) {
      if (const Line *equality = chooseEquality())
        substitute(*equality);
      else
        project(chooseUnknown());
    }
    return outcome ? Solution{*outcome, {}, conflict} : findPoint();
  }

  /// After back-substitution failed: an inequality that cuts the system at the
  /// gap where it found no integer.
  std::optional<Row> cut;

private:
  ArrayRef<Entry> getEntries(const Line &line) const {
    return {arena.data() + line.begin, line.size};
  }

  int64_t getCoefficient(const Line &line, size_t unknown) const {
    for (const Entry &entry : getEntries(line))
      if (entry.unknown == unknown)
        return entry.coefficient;
    return 0;
  }

  Line store(ArrayRef<Entry> entries, int64_t constant, bool isEquality = false,
             Marks marks = 0) {
    Line line{arena.size(), entries.size(), constant, isEquality, marks};
    arena.append(entries.begin(), entries.end());
    return line;
  }

  /// `first * a + second * b`, unless that overflows.
  std::optional<Line> combine(const Line &first, int64_t a, const Line &second,
                              int64_t b) {
    arena.reserve(arena.size() + first.size + second.size);
    Line sum{arena.size(), 0, 0, first.isEquality, first.marks | second.marks};
    bool fits = addProduct(sum.constant, first.constant, a) &&
                addProduct(sum.constant, second.constant, b);
    ArrayRef<Entry> x = getEntries(first), y = getEntries(second);
    while (fits && !(x.empty() && y.empty())) {
      bool isInX = y.empty() || (!x.empty() && x[0].unknown <= y[0].unknown);
      Entry entry{isInX ? x[0].unknown : y[0].unknown, 0};
      if (isInX)
        fits = addProduct(entry.coefficient, x.consume_front().coefficient, a);
      if (!y.empty() && y[0].unknown == entry.unknown)
        fits &= addProduct(entry.coefficient, y.consume_front().coefficient, b);
      if (entry.coefficient != 0)
        arena.push_back(entry);
    }
    sum.size = arena.size() - sum.begin;
    return fits ? std::optional(sum) : std::nullopt;
  }

  void giveUp() { outcome = outcome.value_or(Solution::Kind::Unknown); }

  void contradict(Marks marks) {
    outcome = Solution::Kind::None;
    conflict = marks;
  }

  /// `line * sign` is positive throughout the box.
  void contradict(const Line &line, int64_t sign) {
    Marks marks = line.marks;
    for (auto [unknown, coefficient] : getEntries(line))
      marks |= coefficient * sign > 0 ? box[unknown].lowerMarks
                                      : box[unknown].upperMarks;
    contradict(marks);
  }

  /// The least value of `line * sign` in the box, if it has one.
  std::optional<int64_t> getLeast(const Line &line, int64_t sign) const {
    int64_t least = line.constant * sign;
    for (const Entry &entry : getEntries(line)) {
      int64_t slope = entry.coefficient * sign;
      const Range &range = box[entry.unknown];
      int64_t edge = slope > 0 ? range.lower : range.upper;
      if (edge == (slope > 0 ? kLowest : kHighest) ||
          !addProduct(least, slope, edge))
        return std::nullopt;
    }
    return least;
  }

  /// Rounds `line`, and keeps it unless it is redundant.
  void add(Line line) {
    llvm::MutableArrayRef<Entry> entries(arena.data() + line.begin, line.size);
    int64_t divisor = 0;
    for (const Entry &entry : entries)
      divisor = divisor == 1 ? 1 : std::gcd(divisor, entry.coefficient);
    if (divisor > 1) {
      if (line.isEquality && line.constant % divisor != 0)
        return contradict(line.marks);
      for (Entry &entry : entries)
        entry.coefficient /= divisor;
      line.constant = llvm::divideFloorSigned(line.constant, divisor);
    }
    std::optional<int64_t> least = getLeast(line, 1);
    if (getLeast(line, -1) > 0)
      return contradict(line, -1);
    if (line.isEquality && least > 0)
      return contradict(line, 1);
    if (entries.empty() || (!line.isEquality && least >= 0))
      return;
    if (line.isEquality)
      live.push_back(line);
    else if (entries.size() == 1)
      narrow(entries[0], line);
    else
      merge(line);
  }

  void narrow(Entry entry, const Line &line) {
    auto &[lower, upper, lowerMarks, upperMarks] = box[entry.unknown];
    if (entry.coefficient > 0 && -line.constant > lower)
      std::tie(lower, lowerMarks) = std::pair(-line.constant, line.marks);
    if (entry.coefficient < 0 && line.constant < upper)
      std::tie(upper, upperMarks) = std::pair(line.constant, line.marks);
    Marks marks = lowerMarks | upperMarks;
    if (lower > upper)
      contradict(marks);
    else if (lower == upper)
      live.push_back(store(Entry{entry.unknown, 1}, -lower, true, marks));
  }

  bool isParallel(const Line &a, const Line &b, int64_t sign) const {
    return !a.isEquality && a.hash == b.hash * sign &&
           llvm::equal(getEntries(a), getEntries(b), [&](Entry x, Entry y) {
             return x.unknown == y.unknown &&
                    x.coefficient == y.coefficient * sign;
           });
  }

  /// Adds an inequality, or joins it to those that are parallel to it.
  void merge(Line line) {
    line.hash = 0;
    for (const Entry &entry : getEntries(line)) {
      uint64_t seed = (entry.unknown + 1) * 0x9E3779B97F4A7C15;
      line.hash += (seed ^ (seed >> 29)) * entry.coefficient;
    }
    Line *same = nullptr;
    for (Line &other : live) {
      if (other.hash != line.hash && other.hash != -line.hash)
        continue;
      if (isParallel(other, line, 1))
        same = &other;
      if (!isParallel(other, line, -1) || line.constant > -other.constant)
        continue;
      other.isEquality = true;
      other.marks |= line.marks;
      if (line.constant < -other.constant)
        contradict(other.marks);
      return;
    }
    if (same) {
      line.weight = same->weight = std::min(line.weight, same->weight);
      if (line.constant < same->constant)
        *same = line;
      return;
    }
    live.push_back(line);
    if (live.size() > kMaxLines)
      giveUp();
  }

  /// Removes, and gives, all that constrains `pivot`.
  SmallVector<Line, 16> takeLinesOf(size_t pivot) {
    SmallVector<Line, 16> taken;
    size_t kept = 0;
    for (const Line &line : live) {
      if (getCoefficient(line, pivot) == 0)
        live[kept++] = line;
      else
        taken.push_back(line);
    }
    live.truncate(kept);
    Range range = std::exchange(box[pivot], Range());
    if (range.lower != kLowest)
      taken.push_back(
          store(Entry{pivot, 1}, -range.lower, false, range.lowerMarks));
    if (range.upper != kHighest)
      taken.push_back(
          store(Entry{pivot, -1}, range.upper, false, range.upperMarks));
    return taken;
  }

  /// The part of `equality` with small coefficients, as an equality of its own,
  /// if the box leaves it one value: `8 * a + b == 0` with `|b| < 8`.
  std::optional<Line> findLowDigits(const Line &equality) {
    SmallVector<Entry, 8> entries(getEntries(equality));
    std::ranges::sort(entries, {}, [](Entry entry) {
      return std::pair(-std::abs(entry.coefficient), entry.unknown);
    });
    int64_t base = 0;
    for (size_t high = 1; high < entries.size(); ++high) {
      base = std::gcd(base, entries[high - 1].coefficient);
      if (base == 1)
        break;
      SmallVector<Entry, 8> rest(ArrayRef(entries).drop_front(high));
      std::ranges::sort(rest, {}, &Entry::unknown);
      Line low = store(rest, equality.constant, true, equality.marks);
      std::optional<int64_t> least = getLeast(low, 1), most = getLeast(low, -1);
      if (!least || !most)
        continue;
      int64_t times = llvm::divideCeilSigned(*least, base);
      if (times < llvm::divideFloorSigned(-*most, base) ||
          !addProduct(low.constant, times, -base))
        continue;
      for (auto [unknown, coefficient] : rest)
        low.marks |= box[unknown].lowerMarks | box[unknown].upperMarks;
      return low;
    }
    return std::nullopt;
  }

  /// Two numbers in one radix are equal digit by digit, which substitution
  /// would hide.
  void splitDigits() {
    for (size_t position = 0; position < live.size() && !outcome;) {
      Line whole = live[position];
      std::optional<Line> low =
          whole.isEquality ? findLowDigits(whole) : std::nullopt;
      std::optional<Line> high =
          low ? combine(whole, 1, *low, -1) : std::nullopt;
      if (!high) {
        ++position;
        continue;
      }
      live.erase(live.begin() + position);
      add(*low);
      add(*high);
    }
  }

  /// The entry with the smallest coefficient. A tie goes to the widest range,
  /// so that the digits of a fused index are eliminated last.
  Entry getLeastEntry(const Line &line) const {
    return std::ranges::min(getEntries(line), {}, [&](Entry entry) {
      const Range &range = box[entry.unknown];
      return std::pair(std::abs(entry.coefficient),
                       static_cast<double>(range.lower) -
                           static_cast<double>(range.upper));
    });
  }

  /// The one with the least coefficient, which each shift then makes smaller.
  const Line *chooseEquality() const {
    const Line *best = nullptr;
    int64_t least = kHighest;
    for (const Line &line : live) {
      if (!line.isEquality || least == 1)
        continue;
      if (int64_t own = std::abs(getLeastEntry(line).coefficient);
          own <= least) {
        best = &line;
        least = own;
      }
    }
    return best;
  }

  /// Solves `equality` for the unknown with the least coefficient. If that is
  /// not 1, the unknown is only shifted, which shrinks the other coefficients
  /// as a step of Euclid's algorithm does.
  void substitute(Line equality) {
    auto [pivot, least] = getLeastEntry(equality);
    SmallVector<Entry, 8> entries;
    for (const Entry &entry : getEntries(equality))
      if (entry.unknown != pivot || std::abs(least) == 1)
        entries.push_back({entry.unknown, entry.coefficient / -least});
    Line shift = store(entries, equality.constant / -least, false,
                       std::abs(least) == 1 ? equality.marks : 0);
    steps.push_back({pivot, retired.size(), /*isShift=*/true});
    retired.push_back(shift);
    for (const Line &line : takeLinesOf(pivot)) {
      auto moved = combine(line, 1, shift, getCoefficient(line, pivot));
      if (!moved)
        return giveUp();
      moved->weight = line.weight;
      add(*moved);
    }
  }

  /// Prefers an exact projection, and then one that leaves few lines.
  size_t chooseUnknown() const {
    struct Use {
      int lowers = 0, uppers = 0;
      bool isSteepBelow = false, isSteepAbove = false;
    };
    SmallVector<Use, 64> uses(box.size());
    for (const Line &line : live) {
      for (auto [unknown, coefficient] : getEntries(line)) {
        Use &use = uses[unknown];
        ++(coefficient > 0 ? use.lowers : use.uppers);
        use.isSteepBelow |= coefficient > 1;
        use.isSteepAbove |= coefficient < -1;
      }
    }
    std::tuple<bool, int, size_t> best{true, INT32_MAX, 0};
    for (size_t unknown = 0; unknown < uses.size(); ++unknown) {
      const Use &use = uses[unknown];
      if (use.lowers + use.uppers == 0)
        continue;
      int lowers = use.lowers + int{box[unknown].lower != kLowest};
      int uppers = use.uppers + int{box[unknown].upper != kHighest};
      best = std::min(best, {use.isSteepBelow && use.isSteepAbove,
                             lowers * uppers - lowers - uppers, unknown});
    }
    return std::get<2>(best);
  }

  /// A sum that overflows is left out, which back-substitution would notice.
  void project(size_t pivot) {
    SmallVector<Line, 16> lines = takeLinesOf(pivot);
    steps.push_back({pivot, retired.size(), /*isShift=*/false});
    retired.append(lines);
    for (const Line &lower : lines) {
      int64_t a = getCoefficient(lower, pivot);
      if (a < 0 || outcome)
        continue;
      for (const Line &upper : lines) {
        int64_t b = -getCoefficient(upper, pivot);
        std::optional<Line> sum =
            b > 0 ? combine(lower, b, upper, a) : std::nullopt;
        if (sum && (!dark || addProduct(sum->constant, a - 1, 1 - b))) {
          sum->weight = lower.weight + upper.weight;
          add(*sum);
        }
      }
    }
    dropHeavySums();
  }

  /// Drops the lines that were summed from the most rows. The number of sums
  /// squares with each projection, and nearly all are redundant.
  void dropHeavySums() {
    if (live.size() <= keptLines)
      return;
    auto getRank = [](const Line &line) {
      return std::tuple(line.isEquality ? 1 : line.weight, line.size,
                        line.begin);
    };
    std::ranges::sort(live, {}, getRank);
    while (live.size() > keptLines && std::get<0>(getRank(live.back())) > 1)
      live.pop_back();
  }

  /// `pivot >= bound` after the steps that are left, in terms of the original
  /// unknowns.
  std::optional<Row> restate(size_t pivot, int64_t bound) {
    std::optional<Line> line = store(Entry{pivot, 1}, -bound);
    for (const Step &step : llvm::reverse(steps))
      if (line && step.isShift)
        line = combine(*line, 1, retired[step.begin],
                       -getCoefficient(*line, step.pivot));
    if (!line)
      return std::nullopt;
    return Row{llvm::to_vector<4>(getEntries(*line)), line->constant};
  }

  bool undo(const Step &step, llvm::MutableArrayRef<int64_t> point) {
    int64_t &value = point[step.pivot];
    Range range;
    for (const Line &line : ArrayRef(retired).drop_front(step.begin)) {
      int64_t rest = line.constant;
      for (const Entry &entry : getEntries(line))
        if (!addProduct(rest, entry.coefficient, point[entry.unknown]))
          return false;
      if (step.isShift)
        return addProduct(value, rest, 1);
      if (int64_t a = getCoefficient(line, step.pivot); a > 0)
        range.lower = std::max(range.lower, llvm::divideCeilSigned(-rest, a));
      else
        range.upper = std::min(range.upper, llvm::divideFloorSigned(rest, -a));
    }
    if (range.lower > range.upper && std::exchange(isExact, false))
      cut = restate(step.pivot, range.lower);
    value = std::max(range.lower, std::min<int64_t>(0, range.upper));
    return true;
  }

  Solution findPoint() {
    Solution solution;
    solution.point.reserve(box.size());
    for (const Range &range : box)
      solution.point.push_back(
          std::clamp<int64_t>(0, range.lower, range.upper));
    while (!steps.empty()) {
      Step step = steps.pop_back_val();
      if (!undo(step, solution.point))
        return {};
      retired.truncate(step.begin);
    }
    solution.kind = isExact ? Solution::Kind::Found : Solution::Kind::Unknown;
    return solution;
  }

  SmallVector<Entry, 512> arena;
  SmallVector<Range, 64> box;
  SmallVector<Line, 64> live, retired;
  SmallVector<Step, 64> steps;
  /// Set once there is no need, or no way, to go on.
  std::optional<Solution::Kind> outcome;
  Marks conflict = 0;
  bool isExact = true;
  size_t keptLines;
  bool dark;
};
} // namespace

/// Holds exactly where the inequality `row` does not.
static Row negate(Row row) {
  for (Entry &entry : row.entries)
    entry.coefficient = -entry.coefficient;
  row.constant = -row.constant - 1;
  return row;
}

static Solution solve(ArrayRef<const Row *> rows, size_t unknowns, int &cuts) {
  Eliminator eliminator(unknowns, kManyLines, /*dark=*/false);
  Solution solution = eliminator.solve(rows);
  if (!eliminator.cut)
    return solution;
  solution = Eliminator(unknowns, kManyLines, /*dark=*/true).solve(rows);
  if (solution.kind == Solution::Kind::Found)
    return solution;
  if (++cuts > kMaxCuts || eliminator.cut->constant == kHighest)
    return {};
  Marks marks = 0;
  for (const Row &side : {negate(*eliminator.cut), *eliminator.cut}) {
    SmallVector<const Row *> narrowed(rows);
    narrowed.push_back(&side);
    solution = solve(narrowed, unknowns, cuts);
    if (solution.kind != Solution::Kind::None)
      return solution;
    marks |= solution.marks;
  }
  return {Solution::Kind::None, {}, marks};
}

Solution selvage::solveByCuts(ArrayRef<const Row *> rows, size_t unknowns) {
  int cuts = 0;
  return solve(rows, unknowns, cuts);
}

Solution selvage::solveByElimination(ArrayRef<const Row *> rows,
                                     size_t unknowns) {
  return Eliminator(unknowns, kFewLines, /*dark=*/false).solve(rows);
}
