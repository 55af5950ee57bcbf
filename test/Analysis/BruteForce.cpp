//===- BruteForce.cpp - Holds the analyses against enumeration ------------===//
//
// Draws loop nests, guards and indices, runs the nests, and compares what
// happened with what the analyses said. Every answer must be sound, and proofs
// about linear conditions must be complete too.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "selvage/Analysis/Index/Thorough.h"
#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Analysis/Memory/Region.h"
#include "llvm/Support/CommandLine.h"

#include <map>
#include <random>

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static llvm::cl::opt<unsigned> firstSeed("seed", llvm::cl::init(0));
static llvm::cl::opt<unsigned> count("count", llvm::cl::init(100));

/// The run-time size takes each value below this.
constexpr int64_t kSizes = 6;
constexpr size_t kDepth = 3;

/// The value of each index, the size first.
using Point = SmallVector<int64_t, kDepth + 1>;

namespace {
/// An expression, and its meaning, which owes nothing to `Expr`.
struct Formula {
  Expr expr;
  std::function<int64_t(const Point &)> at;
};

class Trial {
public:
  Trial(MLIRContext &context, unsigned seed)
      : seed(seed), random(seed), builder(&context),
        loc(builder.getUnknownLoc()), module(ModuleOp::create(loc)),
        isLinear(seed % 3 == 0) {
    buildNest();
  }

  /// The number of wrong answers.
  unsigned run() {
    Facts facts = Facts::at(access);
    for (int question = 0; question < 4; ++question) {
      Formula formula = draw(indices.size(), 3);
      checkValues(facts, formula);
      checkCondition(facts, formula, pick(0, 3) == 0);
      checkBounds(facts, formula);
    }
    checkOverlap();
    return mistakes;
  }

private:
  int64_t pick(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(random() % (high - low + 1));
  }

  static Formula constant(int64_t value) {
    return {value, [value](const Point &) { return value; }};
  }

  template <typename Build, typename Compute>
  static Formula combine(const Formula &a, const Formula &b, Build build,
                         Compute compute) {
    return {build(a.expr, b.expr), [=](const Point &point) {
              return compute(a.at(point), b.at(point));
            }};
  }

  /// Over the first `known` indices.
  Formula draw(size_t known, int depth) {
    if (depth == 0) {
      int64_t which = pick(0, static_cast<int64_t>(known));
      if (which == static_cast<int64_t>(known))
        return constant(pick(-4, 8));
      return {Expr::of(indices[which]),
              [which](const Point &point) { return point[which]; }};
    }
    Formula a = draw(known, depth - 1);
    Formula b = draw(known, static_cast<int>(pick(0, depth - 1)));
    Formula factor = isLinear || pick(0, 1) ? constant(pick(2, 8)) : b;
    switch (pick(0, 8)) {
    case 0:
      return combine(a, b, std::minus(), std::minus());
    case 1:
    case 2:
      return combine(a, factor, std::multiplies(), std::multiplies());
    case 3:
      return combine(a, factor, floorDiv, [](int64_t x, int64_t y) {
        return llvm::divideFloorSigned(x, std::max<int64_t>(y, 1));
      });
    case 4:
      return combine(a, factor, mod, [](int64_t x, int64_t y) {
        return llvm::mod(x, std::max<int64_t>(y, 1));
      });
    case 5:
      return pick(0, 1) ? combine(a, b, min, std::ranges::min)
                        : combine(a, b, max, std::ranges::max);
    default:
      return combine(a, b, std::plus(), std::plus());
    }
  }

  void buildNest() {
    builder.setInsertionPointToEnd(module->getBody());
    auto type = MemRefType::get({ShapedType::kDynamic}, builder.getI1Type());
    auto function = func::FuncOp::create(
        builder, loc, "nest",
        builder.getFunctionType({builder.getIndexType(), type}, {}));
    builder.setInsertionPointToStart(function.addEntryBlock());
    indices.push_back(function.getArgument(0));
    Expr size = Expr::of(indices[0]);
    RequireOp::create(builder, loc, Condition::ge(size, 0), "");
    if (isLinear || pick(0, 1))
      RequireOp::create(builder, loc, Condition::lt(size, kSizes), "");
    for (int64_t value = 0; value < kSizes; ++value)
      points.push_back({value});
    for (size_t level = 0; level < kDepth; ++level)
      addLoop();
    addBranch();
    position = draw(indices.size(), 2);
    access =
        LoadOp::create(builder, loc, function.getArgument(1), position.expr);
  }

  void addLoop() {
    Formula extent = pick(0, 1) ? constant(pick(1, 5)) : draw(1, 1);
    auto loop = ForOp::create(
        builder, loc, "i" + std::to_string(indices.size()), extent.expr);
    builder.setInsertionPointToStart(loop.getBody());
    indices.push_back(loop.getIndex());
    std::vector<Point> deeper;
    for (const Point &point : points)
      for (int64_t step = 0; step < extent.at(point); ++step)
        deeper.emplace_back(point).push_back(step);
    points = std::move(deeper);
  }

  void addBranch() {
    Formula first = draw(indices.size(), 2), second = draw(indices.size(), 1);
    bool isEquality = pick(0, 2) == 0, takesElse = pick(0, 2) == 0;
    auto branch = IfOp::create(
        builder, loc,
        {Condition{first.expr, isEquality}, Condition{second.expr}}, true);
    builder.setInsertionPointToStart(takesElse ? branch.getElseBlock()
                                               : branch.getThenBlock());
    llvm::erase_if(points, [&](const Point &point) {
      return takesElse ==
             (holds(first.at(point), isEquality) && second.at(point) >= 0);
    });
  }

  static bool holds(int64_t value, bool isEquality) {
    return isEquality ? value == 0 : value >= 0;
  }

  int64_t evaluate(const Expr &expr, const Point &point) {
    Witness witness;
    for (auto [index, value] : llvm::zip(indices, point))
      witness.values.emplace_back(Atom(Atom::Kind::Value, index), value);
    return witness.evaluate(expr).getConstantTerm();
  }

  /// A few dozen of the points, evenly spread: `evaluate` is slow.
  std::vector<Point> sample() const {
    std::vector<Point> some;
    for (size_t i = 0; i < points.size(); i += 1 + points.size() / 40)
      some.push_back(points[i]);
    return some;
  }

  void expect(bool isRight, StringRef what, const Expr &expr) {
    if (isRight)
      return;
    ++mistakes;
    llvm::outs() << "seed " << seed << ": wrong " << what << " of "
                 << expr.str() << "\n";
  }

  void checkValues(const Facts &facts, const Formula &formula) {
    Interval range = facts.getRange(formula.expr);
    std::optional<int64_t> most = facts.getUpperBound(formula.expr);
    Congruence known = facts.getCongruence(formula.expr);
    auto forAll = [&](StringRef what, auto isRight) {
      expect(llvm::all_of(points,
                          [&](auto &it) { return isRight(formula.at(it)); }),
             what, formula.expr);
    };
    forAll("range", [&](int64_t value) {
      return value >= range.lower && value <= range.upper.value_or(value);
    });
    forAll("bound",
           [&](int64_t value) { return value <= most.value_or(value); });
    forAll("congruence", [&](int64_t value) {
      return known.remainder ==
             (known.modulus == 0 ? value : llvm::mod(value, known.modulus));
    });
    Expr simplified = facts.simplify(formula.expr);
    expect(llvm::all_of(sample(),
                        [&](const Point &point) {
                          return evaluate(simplified, point) ==
                                 formula.at(point);
                        }),
           "simplification", formula.expr);
  }

  void checkCondition(const Facts &facts, const Formula &formula,
                      bool isEquality) {
    Condition condition{formula.expr, isEquality};
    size_t times = llvm::count_if(points, [&](const Point &point) {
      return holds(formula.at(point), isEquality);
    });
    auto compare = [&](bool claimed, bool truth, StringRef what) {
      expect(isLinear ? claimed == truth : !claimed || truth, what,
             formula.expr);
    };
    // Unrelated facts are left out of a proof, even contradictory ones.
    if (points.empty())
      return;
    compare(facts.proves(condition), times == points.size(), "proof");
    compare(facts.excludes(condition), times == 0, "exclusion");
    compare(thoroughly([&] { return facts.proves(condition); }),
            times == points.size(), "thorough proof");
    compare(thoroughly([&] { return facts.excludes(condition); }), times == 0,
            "thorough exclusion");
    std::optional<Witness> witness = facts.findWitness(condition);
    compare(witness.has_value() && isLinear, times > 0, "search");
    if (!witness)
      return;
    Point point(llvm::map_range(indices, [&](Value index) {
      return witness->evaluate(Expr::of(index)).getConstantTerm();
    }));
    expect(holds(formula.at(point), isEquality) &&
               (point[0] >= kSizes || llvm::is_contained(points, point)),
           "witness", formula.expr);
  }

  void checkBounds(const Facts &facts, const Formula &formula) {
    ArrayRef<Value> varying = ArrayRef(indices).take_back(2);
    Bounds bounds = getBounds(
        formula.expr,
        [&](Value value) { return llvm::is_contained(varying, value); }, facts);
    expect(llvm::all_of(sample(),
                        [&](Point point) {
                          int64_t value = formula.at(point);
                          point[kDepth] = point[kDepth - 1] = 1000;
                          return (!bounds.lower ||
                                  evaluate(*bounds.lower, point) <= value) &&
                                 (!bounds.upper ||
                                  evaluate(*bounds.upper, point) >= value);
                        }),
           "region", formula.expr);
  }

  /// Whether two steps of the middle loop touch one element.
  void checkOverlap() {
    std::map<std::array<int64_t, 3>, int64_t> visitor;
    bool meet = llvm::any_of(points, [&](const Point &point) {
      std::array key{point[0], point[1], position.at(point)};
      return visitor.try_emplace(key, point[2]).first->second != point[2];
    });
    Access load = *Access::of(access);
    Expr step = Expr::of(indices[2]);
    bool mayMeet =
        Overlap(load, load, ForOp::ofIndex(indices[2])).mayDiffer(step, step);
    expect(isLinear && !points.empty() ? mayMeet == meet : mayMeet || !meet,
           "overlap", position.expr);
  }

  unsigned seed;
  std::mt19937 random;
  OpBuilder builder;
  Location loc;
  OwningOpRef<ModuleOp> module;
  bool isLinear;
  SmallVector<Value> indices;
  std::vector<Point> points;
  Formula position;
  Operation *access = nullptr;
  unsigned mistakes = 0;
};
} // namespace

int main(int argc, char **argv) {
  llvm::cl::ParseCommandLineOptions(argc, argv);
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<func::FuncDialect, LoopDialect>();
  unsigned mistakes = 0;
  for (unsigned seed = firstSeed; seed < firstSeed + count; ++seed)
    mistakes += Trial(context, seed).run();
  llvm::outs() << count << " nests, " << mistakes << " wrong answers\n";
  return mistakes == 0 ? 0 : 1;
}
