//===- Outline.cpp - A fusion group as a function of its own --------------===//
//
// The new function takes each buffer that another group touches too, in the
// shape in which this one sees it, and keeps the others as temporaries. It
// requires what the whole function knows of its sizes. The launcher tests that
// again, so the group's proof rests on nothing outside it.
//
//   func @f(%a: memref<?x?xf32>, ...)          func @f(%a: memref<?xf32>,
//     %v = view %a sizes [m * n]                       %B: memref<?xf32>)
//     for i in m * n: B[i] = -v[i]               require dim(B) == dim(a)
//     ...                                        for i in dim(a): B[i] = -a[i]
//
//===----------------------------------------------------------------------===//

#include "Dataflow.h"
#include "SizeSymbols.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Attributes.h"
#include "selvage/Graph/Constants.h"
#include "selvage/Graph/Group.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::graph;
using namespace selvage::loop;

func::FuncOp Group::getFunction() const {
  return *module.get().getOps<func::FuncOp>().begin();
}

sched::ScheduleOp Group::getSchedule() const {
  return *module.get().getOps<sched::ScheduleOp>().begin();
}

void graph::assumeAligned(BlockArgument buffer) {
  int64_t scalars = kMaxAccessBytes / getScalarBytes(buffer.getType());
  Block *body = buffer.getOwner();
  OpBuilder builder(
      body,
      llvm::find_if_not(*body, llvm::IsaPred<DimOp, StrideOp, AddressOp>));
  RequireOp::create(builder, body->getParentOp()->getLoc(),
                    Condition::eq(mod(Expr::address(buffer), scalars), 0),
                    kAssumed);
}

namespace {
class Outliner {
public:
  Outliner(func::FuncOp whole, const Facts &facts,
           const DenseSet<Value> &constants)
      : whole(whole), facts(facts), constants(constants), symbols(facts) {}

  Group outline(const Piece &piece, ArrayRef<const Node *> nodes);

private:
  bool isPrivate(Value root) const;
  Value findPassed(Value memref) const;
  void addValue(Value value);
  void addExpr(Expr &expr);
  void addOp(Operation *op);
  void addArguments();
  void addBuffer(Value passed, ArrayRef<Expr> sizes);
  Expr translate(const Expr &expr) const;
  void copyOp(Operation *op);
  void require(ArrayRef<Condition> conditions);

  func::FuncOp whole;
  const Facts &facts;
  const DenseSet<Value> &constants;
  SizeSymbols symbols;

  /// The nests and tests that run in the group.
  DenseSet<Operation *> members;
  llvm::SetVector<Value> written;
  /// The other ops that those need, each after those that it needs.
  llvm::SetVector<Operation *> prelude;
  /// The values that become arguments, with the sizes of buffers.
  llvm::MapVector<Value, SmallVector<Expr>> passed;
  DenseMap<Operation *, Contents> contents;

  Group group;
  func::FuncOp function;
  OpBuilder builder{whole.getContext()};
  IRMapping mapping;
  /// Each symbol, and the size of an argument that holds it.
  SmallVector<std::pair<Atom, Expr>, 0> bound;
  SmallVector<Condition> assumptions;
};
} // namespace

bool Outliner::isPrivate(Value root) const {
  return root.getDefiningOp<AllocOp>() && !isReturned(root) &&
         llvm::all_of(findAccessOps(root), [&](Operation *access) {
           return members.contains(getRoot(access));
         });
}

/// The reshape of an outside buffer that can be passed in its place, or else
/// that buffer. Null for one of the group's own.
Value Outliner::findPassed(Value memref) const {
  Value root = getRootBuffer(memref);
  if (isPrivate(root))
    return {};
  auto view = memref.getDefiningOp<ViewOp>();
  if (!view || view.getSource() != root ||
      !cast<MemRefType>(root.getType()).getLayout().isIdentity())
    return root;
  // Two arguments that alias a written buffer would hide its dependences.
  if (written.contains(root) &&
      llvm::any_of(findAccessOps(root), [&](Operation *access) {
        return members.contains(getRoot(access)) &&
               !llvm::is_contained(access->getOperands(), memref);
      }))
    return root;
  auto simplify = [&](ArrayRef<Expr> exprs) {
    return llvm::map_to_vector(
        exprs, [&](const Expr &expr) { return facts.simplify(expr); });
  };
  SmallVector<Expr> sizes = simplify(view.getSizes());
  SmallVector<Expr> old = simplify(getSizes(root));
  auto point =
      llvm::map_to_vector(llvm::seq(std::ssize(sizes)), Expr::variable);
  bool isReshape = product(sizes) == product(old) &&
                   llvm::none_of(sizes, dependsOnMemory) &&
                   view.mapToSource(point) == reshapeIndices(point, sizes, old);
  return isReshape ? memref : root;
}

void Outliner::addValue(Value value) {
  Operation *op = value.getDefiningOp();
  if (passed.contains(value) || prelude.contains(op))
    return;
  bool isBuffer = isa<MemRefType>(value.getType());
  if (isBuffer ? findPassed(value) == value : !op) {
    SmallVector<Expr> sizes = isBuffer ? getSizes(value) : SmallVector<Expr>();
    for (Expr &size : sizes)
      addExpr(size);
    passed[value] = sizes;
    return;
  }
  addOp(op);
  prelude.insert(op);
}

void Outliner::addExpr(Expr &expr) {
  expr = symbols.add(expr);
  expr.walk([&](const Atom &atom) {
    if (atom.getValue() && atom.getKind() != Atom::Kind::Dim &&
        atom.getValue().getParentBlock() == &whole.front())
      addValue(atom.getValue());
  });
}

void Outliner::addOp(Operation *top) {
  // A size, stride or address that is used as a value becomes a `loop.index`.
  if (isa<DimOp, StrideOp, AddressOp>(top)) {
    Expr expr = Expr::of(Value(top->getResult(0)));
    addExpr(expr);
    contents[top] = {{expr}, {}};
    return;
  }
  top->walk<WalkOrder::PreOrder>([&](Operation *op) {
    OperandRange data = op->getOperands();
    if (auto indexed = dyn_cast<IndexedOp>(op)) {
      data = data.drop_back(indexed.getSymbols().size());
      Contents own = indexed.getContents();
      for (Expr &expr : own.exprs)
        addExpr(expr);
      for (Condition &condition : own.conditions)
        addExpr(condition.expr);
      contents[op] = std::move(own);
    }
    for (Value value : data)
      if (value.getParentBlock() == &whole.front())
        addValue(value);
  });
}

Expr Outliner::translate(const Expr &expr) const {
  return symbols.translate(expr).replace(
      [&](const Atom &atom) -> std::optional<Expr> {
        if (!atom.getValue())
          return std::nullopt;
        if (atom.getKind() == Atom::Kind::Dim)
          return llvm::find_if(
                     bound,
                     [&](const auto &entry) { return entry.first == atom; })
              ->second;
        return Atom(atom.getKind(), mapping.lookup(atom.getValue()),
                    atom.getPosition());
      });
}

void Outliner::addBuffer(Value value, ArrayRef<Expr> sizes) {
  Value root = getRootBuffer(value);
  auto type = cast<MemRefType>(value.getType());
  if (type.getLayout().isIdentity())
    type = getBufferType(sizes, type.getElementType());
  BlockArgument argument = function.front().addArgument(
      type,
      NameLoc::get(builder.getStringAttr(getDisplayName(root)), root.getLoc()));
  mapping.map(value, argument);
  group.operands.push_back({root, llvm::to_vector(sizes)});
}

/// Each symbol is read from the first argument that has it as a size. A symbol
/// that is needed earlier, or that no argument has, is passed as the size of an
/// extra, empty buffer.
void Outliner::addArguments() {
  SmallVector<Atom> carried, held;
  auto carry = [&](const Expr &expr) {
    expr.walk([&](const Atom &atom) {
      if (atom.getKind() == Atom::Kind::Dim &&
          !llvm::is_contained(carried, atom) && !llvm::is_contained(held, atom))
        carried.push_back(atom);
    });
  };
  for (const auto &[value, sizes] : passed) {
    for (const Expr &size : sizes) {
      std::optional<Atom> symbol = symbols.translate(size).asAtom();
      if (symbol && symbol->getKind() == Atom::Kind::Dim)
        held.push_back(*symbol);
      carry(symbols.translate(size));
    }
  }
  llvm::for_each(symbols.getExprs(), carry);

  auto bind = [&](const Atom &symbol, const Expr &size) {
    Expr meaning = symbols.getMeaning(symbol);
    bound.emplace_back(symbol, size);
    Interval range = facts.getRange(meaning);
    if (range.lower > 0)
      assumptions.push_back(Condition::ge(size, *range.lower));
    if (range.upper)
      assumptions.push_back(Condition::le(size, *range.upper));
    if (Congruence known = facts.getCongruence(meaning); known.modulus > 1)
      assumptions.push_back(
          Condition::eq(mod(size, known.modulus), known.remainder));
  };
  for (const Atom &symbol : carried) {
    Expr meaning = symbols.getMeaning(symbol);
    Value carrier = function.front().addArgument(
        MemRefType::get({ShapedType::kDynamic, 0}, builder.getI8Type()),
        NameLoc::get(builder.getStringAttr(
                         "size" + Twine(function.front().getNumArguments())),
                     whole.getLoc()));
    group.operands.push_back({Value(), {meaning, 0}});
    bind(symbol, Expr::dim(carrier, 0));
  }
  for (const auto &[value, sizes] : passed) {
    if (!isa<MemRefType>(value.getType())) {
      mapping.map(value,
                  function.front().addArgument(
                      value.getType(),
                      NameLoc::get(builder.getStringAttr(getDisplayName(value)),
                                   value.getLoc())));
      group.operands.push_back({value, {}});
      continue;
    }
    addBuffer(value, sizes);
    for (auto [size, own] : llvm::zip(sizes, getSizes(mapping.lookup(value)))) {
      std::optional<Atom> symbol = symbols.translate(size).asAtom();
      if (symbol && symbol->getKind() == Atom::Kind::Dim &&
          !llvm::is_contained(llvm::make_first_range(bound), *symbol))
        bind(*symbol, own);
    }
  }
  function.setType(
      builder.getFunctionType(function.front().getArgumentTypes(), {}));
  for (auto [argument, operand] :
       llvm::zip_equal(function.getArguments(), group.operands)) {
    auto mark = [&](StringRef name) {
      function.setArgAttr(argument.getArgNumber(), name, builder.getUnitAttr());
    };
    Value root = operand.value;
    if (!root || !isa<MemRefType>(root.getType()))
      continue;
    if (!written.contains(root))
      mark(loop::kReadOnly.name);
    if (constants.contains(root))
      mark(loop::kConstant.name);
    if (root.getDefiningOp() && !isReturned(root))
      assumeAligned(argument);
  }
}

void Outliner::require(ArrayRef<Condition> conditions) {
  auto remaining = llvm::filter_to_vector(
      conditions, [](const Condition &it) { return it.asConstant() != true; });
  if (!remaining.empty())
    RequireOp::create(builder, whole.getLoc(), remaining, kAssumed);
}

void Outliner::copyOp(Operation *top) {
  auto translateAll = [&](Operation *op) {
    Contents own = contents.at(op);
    for (Expr &expr : own.exprs)
      expr = translate(expr);
    for (Condition &condition : own.conditions)
      condition.expr = translate(condition.expr);
    return own;
  };
  if (isa<DimOp, StrideOp, AddressOp>(top))
    return mapping.map(
        top->getResult(0),
        IndexOp::create(builder, top->getLoc(), translateAll(top).exprs[0]));
  builder.clone(*top, mapping);
  top->walk<WalkOrder::PreOrder>([&](IndexedOp op) {
    auto copy = cast<IndexedOp>(mapping.lookup(op.getOperation()));
    Contents own = translateAll(op);
    copy.setContents(own);
    // A size may have turned out to be a constant.
    if (isa<AllocOp, ViewOp>(op)) {
      Value buffer = copy->getResult(0);
      auto type = cast<MemRefType>(buffer.getType());
      buffer.setType(
          getBufferType(ArrayRef(own.exprs).take_back(type.getRank()),
                        type.getElementType()));
    }
  });
}

Group Outliner::outline(const Piece &piece, ArrayRef<const Node *> nodes) {
  llvm::SetVector<Operation *> ops;
  for (const Node *node : nodes) {
    ops.insert_range(node->guards);
    ops.insert(node->op);
    members.insert(node->op);
    written.insert_range(node->writes);
  }
  for (Operation *op : ops)
    addOp(op);
  SmallVector<Condition> related = symbols.addRelatedFacts();
  for (const Condition &condition : related)
    for (Value value : condition.expr.getValues())
      if (!isa<MemRefType>(value.getType()))
        addValue(value);
  SmallVector<Expr> allSizes;
  for (ArrayRef<Expr> sizes : llvm::make_second_range(passed))
    llvm::append_range(allSizes, sizes);
  symbols.choose(allSizes);

  group.module = ModuleOp::create(whole.getLoc());
  builder.setInsertionPointToStart(group.module->getBody());
  function = func::FuncOp::create(builder, whole.getLoc(), whole.getName(),
                                  builder.getFunctionType({}, {}));
  auto schedule = sched::ScheduleOp::create(builder, whole.getLoc(), "group",
                                            whole.getName());
  function.addEntryBlock();
  addArguments();
  builder.setInsertionPointToEnd(&function.front());

  // What reads no memory goes first, so that primitives can move past it.
  DenseSet<Operation *> late;
  for (Operation *op : prelude) {
    auto isLate = [&](Value value) {
      return late.contains(value.getDefiningOp());
    };
    if (isa<LoadOp>(op) || llvm::any_of(op->getOperands(), isLate))
      late.insert(op);
    else if (!isa<AllocOp, ViewOp>(op))
      copyOp(op);
  }
  for (const auto &[value, sizes] : passed)
    for (auto [dim, size] : llvm::enumerate(sizes))
      assumptions.push_back(Condition::eq(
          Expr::dim(mapping.lookup(value), static_cast<int64_t>(dim)),
          translate(size)));
  for (const Condition &condition : related)
    assumptions.push_back(condition.with(translate(condition.expr)));
  require(assumptions);
  for (Operation *op : prelude)
    if (isa<AllocOp, ViewOp>(op) && !late.contains(op))
      copyOp(op);
  llvm::SetVector<Operation *> rest = ops;
  rest.insert_range(late);
  SmallVector<Operation *> sorted = rest.takeVector();
  llvm::sort(sorted, std::mem_fn(&Operation::isBeforeInBlock));
  for (Operation *op : sorted)
    copyOp(op);
  func::ReturnOp::create(builder, whole.getLoc());

  builder.setInsertionPointToStart(schedule.getBody());
  for (Operation *primitive : piece.primitives)
    builder.clone(*primitive, mapping);
  return std::move(group);
}

static Group outlineWhole(func::FuncOp whole, const Piece &piece) {
  Group group;
  group.module = ModuleOp::create(whole.getLoc());
  OpBuilder builder = OpBuilder::atBlockEnd(group.module->getBody());
  IRMapping mapping;
  auto function = cast<func::FuncOp>(builder.clone(*whole, mapping));
  builder.setInsertionPointToStart(
      sched::ScheduleOp::create(builder, whole.getLoc(), "group",
                                whole.getName())
          .getBody());
  for (Operation *primitive : piece.primitives)
    builder.clone(*primitive, mapping);
  for (Value argument : whole.getArguments())
    group.operands.push_back({argument, isa<MemRefType>(argument.getType())
                                            ? getSizes(argument)
                                            : SmallVector<Expr>()});
  whole.walk([&](memref::GetGlobalOp constant) {
    unsigned number = function.getNumArguments();
    NamedAttribute marks[] = {
        builder.getNamedAttr(loop::kConstant.name, builder.getUnitAttr()),
        builder.getNamedAttr(loop::kReadOnly.name, builder.getUnitAttr())};
    (void)function.insertArgument(
        number, constant.getType(), builder.getDictionaryAttr(marks),
        NameLoc::get(builder.getStringAttr(getDisplayName(constant)),
                     constant.getLoc()));
    Operation *copy = mapping.lookup(constant.getOperation());
    copy->getResult(0).replaceAllUsesWith(function.getArgument(number));
    copy->erase();
    assumeAligned(function.getArgument(number));
    group.operands.push_back({constant, getSizes(constant)});
  });
  return group;
}

std::vector<Group> graph::outlineGroups(func::FuncOp function,
                                        const Grouping &grouping,
                                        bool findsConstants) {
  std::vector<Group> groups;
  if (grouping.isWhole) {
    groups.push_back(outlineWhole(function, grouping.pieces.front()));
    return groups;
  }
  Facts facts = Facts::atLaunch(function);
  std::vector<Node> nodes = findNodes(function);
  DenseMap<Operation *, const Node *> nodeOf;
  for (const Node &node : nodes)
    nodeOf[node.op] = &node;
  DenseSet<Value> constants;
  if (findsConstants)
    constants = findConstants(function);
  for (const Piece &piece : grouping.pieces) {
    auto own = llvm::map_to_vector(
        piece.nests, [&](Operation *nest) { return nodeOf.at(nest); });
    bool isConstant = findsConstants && piece.isCoalesced &&
                      piece.primitives.empty() && own.size() == 1 &&
                      own.front()->guards.empty() &&
                      isFoldable(piece.nests.front(), constants);
    groups.push_back(Outliner(function, facts, constants).outline(piece, own));
    groups.back().isConstant = isConstant;
    if (isConstant)
      constants.insert_range(own.front()->writes);
  }
  return groups;
}
