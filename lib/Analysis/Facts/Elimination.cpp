//===- Elimination.cpp - Fourier-Motzkin elimination over the integers ----===//
//
// Unknowns are projected out one at a time, and each row is rounded to its
// integer points on the way. A contradiction is always real. A point is found
// by walking the projections back, which can fail where one of them was
// inexact. The second attempt then keeps only the part of each projection that
// is sure to have an integer point above it: the Omega test's dark shadow.
//
//===----------------------------------------------------------------------===//

#include "LinearSystem.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <limits>
#include <numeric>
#include <optional>

using namespace selvage;
using llvm::SmallVector;

constexpr size_t kMaxRows = 400;

namespace {
class Eliminator {
public:
  Eliminator(size_t unknowns, bool dark) : unknowns(unknowns), dark(dark) {}

  Solution solve(std::vector<Row> rows) {
    if (overflowed || rows.size() > kMaxRows)
      return {};
    if (!tidy(rows))
      return {overflowed ? Solution::Kind::Unknown : Solution::Kind::None, {}};
    if (rows.empty())
      return {Solution::Kind::Found, SmallVector<int64_t, 0>(unknowns, 0)};
    auto equality =
        llvm::find_if(rows, [](Row &row) { return row.isEquality; });
    Solution solution = equality == rows.end()
                            ? project(std::move(rows))
                            : substitute(*equality, std::move(rows));
    return overflowed ? Solution() : solution;
  }

private:
  /// `a * b + c`. The lowest value counts as overflow, since it has no
  /// negation.
  int64_t multiplyAdd(int64_t a, int64_t b, int64_t c) {
    int64_t result = 0;
    if (!llvm::MulOverflow(a, b, result) &&
        !llvm::AddOverflow(result, c, result) &&
        result != std::numeric_limits<int64_t>::min())
      return result;
    overflowed = true;
    return 0;
  }

  void addMultiple(Row &row, const Row &other, int64_t factor) {
    for (size_t i = 0; i < unknowns; ++i)
      row.coefficients[i] =
          multiplyAdd(other.coefficients[i], factor, row.coefficients[i]);
    row.constant = multiplyAdd(other.constant, factor, row.constant);
  }

  int64_t evaluate(const Row &row, llvm::ArrayRef<int64_t> point) {
    int64_t sum = row.constant;
    for (size_t i = 0; i < unknowns; ++i)
      sum = multiplyAdd(row.coefficients[i], point[i], sum);
    return sum;
  }

  /// Merges `row` into a row of `kept` that is parallel to it, or appends it.
  /// False if they contradict each other.
  bool keep(Row &row, std::vector<Row> &kept) {
    for (Row &other : kept) {
      if (row.isEquality || other.isEquality)
        continue;
      if (row.coefficients == other.coefficients) {
        if (other.constant <= row.constant)
          return true;
        other = std::move(kept.back());
        kept.pop_back();
        return keep(row, kept);
      }
      if (!llvm::equal(row.coefficients, other.coefficients,
                       [](int64_t a, int64_t b) { return a == -b; }))
        continue;
      int64_t slack = multiplyAdd(row.constant, 1, other.constant);
      if (slack <= 0) {
        other.isEquality = true;
        return slack == 0;
      }
    }
    kept.push_back(std::move(row));
    return true;
  }

  /// Rounds the rows and drops the redundant ones. False on a contradiction.
  bool tidy(std::vector<Row> &rows) {
    std::vector<Row> kept;
    kept.reserve(rows.size());
    for (Row &row : rows) {
      int64_t divisor = 0;
      for (int64_t coefficient : row.coefficients)
        if (coefficient != 0 && divisor != 1)
          divisor = std::gcd(divisor, coefficient);
      if (divisor == 0) {
        if (row.isEquality ? row.constant != 0 : row.constant < 0)
          return false;
        continue;
      }
      if (divisor > 1) {
        if (row.isEquality && row.constant % divisor != 0)
          return false;
        for (int64_t &coefficient : row.coefficients)
          coefficient /= divisor;
        row.constant = llvm::divideFloorSigned(row.constant, divisor);
      }
      if (!keep(row, kept))
        return false;
    }
    rows = std::move(kept);
    return true;
  }

  /// Solves `equality` for the unknown with the least coefficient. If that is
  /// not 1, the unknown is only shifted, which shrinks the other coefficients
  /// as a step of Euclid's algorithm does.
  Solution substitute(Row equality, std::vector<Row> rows) {
    auto magnitude = [](int64_t value) {
      return value == 0 ? std::numeric_limits<int64_t>::max() : std::abs(value);
    };
    size_t pivot =
        std::ranges::min_element(equality.coefficients, {}, magnitude) -
        equality.coefficients.begin();
    int64_t least = equality.coefficients[pivot];
    Row shift = std::move(equality);
    for (int64_t &coefficient : shift.coefficients)
      coefficient /= -least;
    shift.constant /= -least;
    if (std::abs(least) != 1)
      shift.coefficients[pivot] = 0;

    for (Row &row : rows)
      if (row.coefficients[pivot] != 0)
        addMultiple(row, shift, row.coefficients[pivot]);
    Solution solution = solve(std::move(rows));
    if (solution.kind == Solution::Kind::Found)
      solution.point[pivot] = multiplyAdd(evaluate(shift, solution.point), 1,
                                          solution.point[pivot]);
    return solution;
  }

  /// Prefers an exact projection, and then one that leaves few rows.
  size_t chooseUnknown(const std::vector<Row> &rows) const {
    size_t best = 0;
    std::optional<std::pair<bool, int64_t>> bestCost;
    for (size_t i = 0; i < unknowns; ++i) {
      int64_t lowers = 0, uppers = 0, largest = 0, smallest = 0;
      for (const Row &row : rows) {
        int64_t coefficient = row.coefficients[i];
        lowers += coefficient > 0;
        uppers += coefficient < 0;
        largest = std::max(largest, coefficient);
        smallest = std::min(smallest, coefficient);
      }
      std::pair cost(largest > 1 && smallest < -1,
                     lowers * uppers - lowers - uppers);
      if (lowers + uppers > 0 && (!bestCost || cost < *bestCost)) {
        best = i;
        bestCost = cost;
      }
    }
    return best;
  }

  Solution project(std::vector<Row> rows) {
    size_t pivot = chooseUnknown(rows);
    std::vector<Row> lowers, uppers, rest;
    for (Row &row : rows) {
      if (row.coefficients[pivot] == 0)
        rest.push_back(std::move(row));
      else
        (row.coefficients[pivot] > 0 ? lowers : uppers)
            .push_back(std::move(row));
    }
    if (lowers.size() * uppers.size() > kMaxRows)
      return {};
    for (const Row &lower : lowers) {
      for (const Row &upper : uppers) {
        int64_t a = lower.coefficients[pivot], b = -upper.coefficients[pivot];
        Row &sum = rest.emplace_back();
        sum.coefficients.resize(unknowns);
        sum.constant = dark ? multiplyAdd(a - 1, 1 - b, 0) : 0;
        addMultiple(sum, lower, b);
        addMultiple(sum, upper, a);
      }
    }
    Solution solution = solve(std::move(rest));
    if (solution.kind != Solution::Kind::Found)
      return solution;

    solution.point[pivot] = 0;
    int64_t low = std::numeric_limits<int64_t>::min();
    int64_t high = std::numeric_limits<int64_t>::max();
    for (const Row &row : lowers)
      low = std::max(low, llvm::divideCeilSigned(-evaluate(row, solution.point),
                                                 row.coefficients[pivot]));
    for (const Row &row : uppers)
      high =
          std::min(high, llvm::divideFloorSigned(evaluate(row, solution.point),
                                                 -row.coefficients[pivot]));
    if (low > high)
      return {};
    solution.point[pivot] = std::clamp<int64_t>(0, low, high);
    return solution;
  }

  size_t unknowns;
  bool dark;
  bool overflowed = false;
};
} // namespace

Solution selvage::solveByElimination(std::vector<Row> rows, size_t unknowns) {
  Solution solution = Eliminator(unknowns, /*dark=*/false).solve(rows);
  if (solution.kind != Solution::Kind::Unknown)
    return solution;
  solution = Eliminator(unknowns, /*dark=*/true).solve(std::move(rows));
  return solution.kind == Solution::Kind::Found ? solution : Solution();
}
