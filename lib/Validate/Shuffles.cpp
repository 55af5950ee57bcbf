//===- Shuffles.cpp - What a merge across threads gives -------------------===//
//
// A block has a constant size, so the shuffles are simply run, on sets in place
// of numbers. Each thread starts with the set of itself:
//
//   thread        0      1      2      3
//   start         {0}    {1}    {2}    {3}
//   + xor 1       {0,1}  {0,1}  {2,3}  {2,3}
//   + xor 2       all four, in each
//
// A union of two sets that meet has counted a thread twice, and is spoilt, as
// is a value from a lane that does not exist.
//
//===----------------------------------------------------------------------===//

#include "Shuffles.h"

#include "Iterations.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "selvage/TargetInfo/Gpu.h"

#include <bitset>

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

namespace {
/// Nothing for a value that is spoilt.
using Set = std::optional<std::bitset<kMaxThreads>>;
using Sets = std::vector<Set>;

class Simulation {
public:
  Simulation(const Site &store, Program &program);

  std::optional<ThreadMerge> run();

private:
  std::optional<int64_t> evaluate(const Expr &expr, int64_t thread) const;
  std::optional<bool> holds(ArrayRef<Condition> all, int64_t thread) const;
  std::vector<int64_t> getNumbers(Value value) const;
  const Sets &getSets(Value value);
  Sets compute(Value value);
  Sets shuffle(gpu::ShuffleOp op);
  Sets fetch(const Site &load);
  Sets unite(Operation *op, ValueRange operands);

  struct Id {
    Value value;
    int64_t stride, extent;

    int64_t of(int64_t thread) const { return thread / stride % extent; }
  };

  const Site &store;
  Program &program;
  SmallVector<Id> ids;
  int64_t threads = 1;
  std::map<void *, Sets> known;
  ThreadMerge merge;
};
} // namespace

Simulation::Simulation(const Site &store, Program &program)
    : store(store), program(program) {
  loop::KernelOp kernel = store.scope->kernel;
  for (loop::LoopKind axis : loop::kThreadAxes) {
    if (Value id = kernel.getId(axis)) {
      ids.push_back({id, threads, kernel.getExtent(axis).getConstantTerm()});
      threads *= ids.back().extent;
    }
  }
}

std::optional<int64_t> Simulation::evaluate(const Expr &expr,
                                            int64_t thread) const {
  return expr
      .replace([&](const Atom &atom) -> std::optional<Expr> {
        for (const Id &id : ids)
          if (atom.getValue() == id.value)
            return id.of(thread);
        return std::nullopt;
      })
      .asConstant();
}

std::optional<bool> Simulation::holds(ArrayRef<Condition> all,
                                      int64_t thread) const {
  for (const Condition &condition : all) {
    std::optional<int64_t> value = evaluate(condition.expr, thread);
    if (!value)
      return std::nullopt;
    if (condition.with(*value).asConstant() == false)
      return false;
  }
  return true;
}

/// For each thread. None if it depends on more than the thread.
std::vector<int64_t> Simulation::getNumbers(Value value) const {
  std::vector<int64_t> numbers;
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return std::vector(threads, *constant);
  if (auto cast = value.getDefiningOp<arith::IndexCastOp>();
      cast && cast.getIn().getType().isIndex()) {
    Expr expr = Expr::of(cast.getIn());
    for (int64_t thread : llvm::seq(threads))
      if (std::optional<int64_t> number = evaluate(expr, thread))
        numbers.push_back(*number);
  } else if (auto test = value.getDefiningOp<arith::CmpIOp>()) {
    for (auto [lhs, rhs] :
         llvm::zip(getNumbers(test.getLhs()), getNumbers(test.getRhs())))
      numbers.push_back(arith::applyCmpPredicate(
          test.getPredicate(), APInt(64, lhs), APInt(64, rhs)));
  }
  numbers.resize(std::ssize(numbers) == threads ? threads : 0);
  return numbers;
}

Sets Simulation::shuffle(gpu::ShuffleOp op) {
  Sets moved(threads);
  const Sets &sets = getSets(op.getValue());
  for (auto [thread, offset, width] :
       llvm::zip(llvm::seq(threads), getNumbers(op.getOffset()),
                 getNumbers(op.getWidth()))) {
    int64_t lane = thread % kWarpSize;
    int64_t from = op.getMode() == gpu::ShuffleMode::XOR    ? lane ^ offset
                   : op.getMode() == gpu::ShuffleMode::DOWN ? lane + offset
                   : op.getMode() == gpu::ShuffleMode::UP   ? lane - offset
                                                            : offset;
    if (from >= 0 && from < std::min<int64_t>(width, kWarpSize) &&
        thread - lane + from < threads)
      moved[thread] = sets[thread - lane + from];
  }
  return moved;
}

/// From the one store that all threads have just passed.
Sets Simulation::fetch(const Site &load) {
  Sets fetched(threads);
  ArrayRef<Site *> stores = program.getStores(load.buffer);
  size_t depth = store.scope->loops.size();
  if (stores.size() != 1 || isPerThread(load) ||
      stores[0]->order > load.order ||
      stores[0]->scope->loops.size() != depth ||
      countCommonLoops(*stores[0], store) != depth ||
      stores[0]->scope->guard.notAll != store.scope->guard.notAll)
    return fetched;
  Conditions guard = stores[0]->scope->guard.all;
  llvm::erase_if(guard, [&](const Condition &condition) {
    return llvm::is_contained(store.scope->guard.all, condition);
  });
  auto getElement = [&](const Site &site, int64_t thread) {
    return llvm::map_to_vector(site.indices, [&](const Expr &index) {
      return evaluate(index, thread);
    });
  };
  std::map<SmallVector<std::optional<int64_t>, 3>, Set> memory;
  const Sets &stored = getSets(stores[0]->value);
  for (int64_t thread : llvm::seq(threads)) {
    std::optional<bool> runs = holds(guard, thread);
    auto element = getElement(*stores[0], thread);
    if (!runs || llvm::is_contained(element, std::nullopt) ||
        (*runs && !memory.try_emplace(element, stored[thread]).second))
      return fetched;
  }
  for (int64_t thread : llvm::seq(threads))
    fetched[thread] = memory[getElement(load, thread)];
  return fetched;
}

Sets Simulation::unite(Operation *op, ValueRange operands) {
  merge.merges.insert(op);
  Sets united = getSets(operands[0]);
  for (auto [own, other] : llvm::zip(united, getSets(operands[1])))
    own = own && other && (*own & *other).none() ? Set(*own | *other) : Set();
  return united;
}

Sets Simulation::compute(Value value) {
  Operation *op = value.getDefiningOp();
  Sets sets(threads);
  if (!op)
    return sets;
  if (matchPattern(op, m_Constant())) {
    merge.constants.insert(op);
    return Sets(threads, Set(std::in_place));
  }
  if (auto move = dyn_cast<gpu::ShuffleOp>(op))
    return shuffle(move);
  if (const Site *load = program.getSite(op)) {
    if (load->buffer != store.buffer || load->indices != store.indices)
      return fetch(*load);
    if (load->scope == store.scope && (!merge.load || merge.load == load))
      for (auto [thread, set] : llvm::enumerate(sets))
        set.emplace().set(thread);
    merge.load = load;
    return sets;
  }
  if (auto branch = dyn_cast<loop::IfOp>(op)) {
    Conditions conditions(branch.getConditions());
    for (int64_t thread : llvm::seq(threads))
      if (std::optional<bool> taken = holds(conditions, thread))
        sets[thread] =
            getSets(op->getRegion(!*taken).front().getTerminator()->getOperand(
                cast<OpResult>(value).getResultNumber()))[thread];
    return sets;
  }
  if (auto select = dyn_cast<arith::SelectOp>(op)) {
    std::vector<int64_t> taken = getNumbers(select.getCondition());
    if (taken.empty())
      return unite(op, op->getOperands().drop_front());
    for (int64_t thread : llvm::seq(threads))
      sets[thread] = getSets(op->getOperand(taken[thread] ? 1 : 2))[thread];
    return sets;
  }
  // A shuffle moves 32 bits, so other types are taken apart and put together.
  if (isa<arith::BitcastOp, arith::ExtUIOp, arith::TruncIOp, arith::IndexCastOp,
          arith::ShLIOp, arith::ShRUIOp, vector::ExtractOp>(op))
    return getSets(op->getOperand(0));
  if (isa<vector::FromElementsOp>(op) ||
      (isa<arith::OrIOp>(op) &&
       op->getOperand(1).getDefiningOp<arith::ShLIOp>()))
    return llvm::all_of(op->getOperands(),
                        [&](Value part) {
                          return getSets(part) == getSets(op->getOperand(0));
                        })
               ? getSets(op->getOperand(0))
               : sets;
  return op->getNumOperands() == 2 ? unite(op, op->getOperands()) : sets;
}

const Sets &Simulation::getSets(Value value) {
  if (!known.contains(value.getAsOpaquePointer()))
    known.try_emplace(value.getAsOpaquePointer(), compute(value));
  return known.at(value.getAsOpaquePointer());
}

std::optional<ThreadMerge> Simulation::run() {
  const Sets &sets = getSets(store.value);
  if (!merge.load || !sets.front())
    return std::nullopt;
  llvm::erase_if(ids, [&](const Id &id) {
    return id.extent == 1 || !sets.front()->test(id.stride);
  });
  auto getFirst = [&](int64_t thread) {
    int64_t first = thread;
    for (const Id &id : ids)
      first -= id.of(thread) * id.stride;
    return first;
  };
  std::vector<Set::value_type> groups(threads);
  for (int64_t thread : llvm::seq(threads))
    groups[getFirst(thread)].set(thread);
  for (int64_t thread : llvm::seq(threads)) {
    if (sets[thread] == groups[getFirst(thread)])
      continue;
    if (getFirst(thread) == thread)
      return std::nullopt;
    merge.isInFirstOnly = true;
  }
  for (const Id &id : ids)
    merge.ids.push_back(id.value);
  return merge;
}

std::optional<ThreadMerge> ThreadMerge::of(const Site &store,
                                           Program &program) {
  return isPerThread(store) ? Simulation(store, program).run() : std::nullopt;
}
