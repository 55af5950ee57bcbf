//===- Encoding.cpp - Index expressions as an attribute and operands ------===//
//
// The code is private to this file: only its text form is stored.
//
//   contents   count expr... count (isEquality expr)...
//   expr       constant count (coefficient count atom...)...
//   atom       Variable number | kind expr expr
//
// Symbol k is variable -1 - k, so `s0 * 32 + 5` is `5 1 32 1 Variable -1`.
//
//===----------------------------------------------------------------------===//

#include "Syntax.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static void write(const Expr &expr, SmallVectorImpl<int64_t> &code) {
  code.append({expr.getConstantTerm(), std::ssize(expr.getTerms())});
  for (const Term &term : expr.getTerms()) {
    code.append({term.coefficient, std::ssize(term.factors)});
    for (const Atom &factor : term.factors) {
      code.push_back(static_cast<int64_t>(factor.getKind()));
      if (factor.isLeaf()) {
        code.push_back(factor.getPosition());
      } else {
        write(factor.getLhs(), code);
        write(factor.getRhs(), code);
      }
    }
  }
}

ExprsAttr loop::serialize(MLIRContext *context, const Contents &contents) {
  SmallVector<int64_t, 64> code{std::ssize(contents.exprs)};
  for (const Expr &expr : contents.exprs)
    write(expr, code);
  code.push_back(std::ssize(contents.conditions));
  for (const Condition &condition : contents.conditions) {
    code.push_back(condition.isEquality);
    write(condition.expr, code);
  }
  return ExprsAttr::get(context, code);
}

namespace {
struct Decoder {
  ArrayRef<int64_t> code;
  function_ref<Expr(int64_t)> getSymbol;

  int64_t next() { return code.consume_front(); }

  Expr readAtom() {
    auto kind = static_cast<Atom::Kind>(next());
    if (kind == Atom::Kind::Variable) {
      int64_t number = next();
      return number < 0 ? getSymbol(-1 - number) : Expr::variable(number);
    }
    Expr lhs = readExpr();
    return Expr::apply(kind, lhs, readExpr());
  }

  Expr readExpr() {
    Expr expr = next();
    for (int64_t terms = next(); terms > 0; --terms) {
      int64_t coefficient = next(), factors = next();
      Expr term = readAtom();
      if (coefficient != 1)
        term = term * coefficient;
      while (--factors > 0)
        term = term * readAtom();
      expr = std::move(expr) + term;
    }
    return expr;
  }
};
} // namespace

Contents loop::deserialize(ExprsAttr attr,
                           function_ref<Expr(int64_t)> getSymbol) {
  Decoder decoder{attr.getCode(), getSymbol};
  Contents contents;
  for (int64_t count = decoder.next(); count > 0; --count)
    contents.exprs.push_back(decoder.readExpr());
  for (int64_t count = decoder.next(); count > 0; --count) {
    bool isEquality = decoder.next() != 0;
    contents.conditions.push_back({decoder.readExpr(), isEquality});
  }
  return contents;
}

Contents loop::decode(ExprsAttr attr, ValueRange symbols) {
  auto exprs = llvm::map_to_vector<6>(
      symbols, [](Value symbol) { return Expr::of(symbol); });
  return deserialize(attr, [&](int64_t symbol) { return exprs[symbol]; });
}

Contents loop::getContentsAsWritten(IndexedOp op) {
  return deserialize(op.getExprs(), [&](int64_t symbol) -> Expr {
    return Atom(Atom::Kind::Value, op.getSymbols()[symbol]);
  });
}

/// The value of a leaf that is not a variable.
static Value materialize(const Atom &leaf, const OpBuilder &place) {
  Value source = leaf.getValue();
  if (leaf.getKind() == Atom::Kind::Value)
    return source;

  // The queries of a buffer stand together, right after its definition.
  OpBuilder builder(source.getContext());
  builder.setInsertionPointAfterValue(source);
  for (Operation &op : llvm::make_range(builder.getInsertionPoint(),
                                        source.getParentBlock()->end())) {
    // `place` sees the buffer, and so all of its queries but those after it.
    if (!isa<DimOp, StrideOp, AddressOp>(op) || !place.getInsertionBlock() ||
        place.getInsertionPoint() == op.getIterator())
      break;
    if (Expr::of(Value(op.getResult(0))) == leaf)
      return op.getResult(0);
    builder.setInsertionPointAfter(&op);
  }
  Location loc = source.getLoc();
  if (leaf.getKind() == Atom::Kind::Dim)
    return DimOp::create(builder, loc, builder.getIndexType(), source,
                         leaf.getPosition());
  if (leaf.getKind() == Atom::Kind::Stride)
    return StrideOp::create(builder, loc, builder.getIndexType(), source,
                            leaf.getPosition());
  return AddressOp::create(builder, loc, builder.getIndexType(), source);
}

ExprsAttr loop::encode(const OpBuilder &place, const Contents &contents,
                       SmallVectorImpl<Value> &symbols) {
  SmallVector<Atom> leaves;
  auto toPlaceholder = [&](const Atom &atom) -> std::optional<Expr> {
    if (!atom.getValue())
      return std::nullopt;
    int64_t number = llvm::find(leaves, atom) - leaves.begin();
    if (number == std::ssize(leaves)) {
      leaves.push_back(atom);
      symbols.push_back(materialize(atom, place));
    }
    return getPlaceholder(number);
  };
  Contents anonymous = contents;
  for (Expr &expr : anonymous.exprs)
    expr = expr.replace(toPlaceholder);
  for (Condition &condition : anonymous.conditions)
    condition.expr = condition.expr.replace(toPlaceholder);
  return serialize(place.getContext(), anonymous);
}

void loop::addContents(OpBuilder &builder, OperationState &state,
                       const Contents &contents) {
  SmallVector<Value> symbols;
  state.addAttribute("exprs", encode(builder, contents, symbols));
  state.addOperands(symbols);
}

LogicalResult loop::verifyContents(IndexedOp op, size_t exprCount,
                                   bool takesConditions, size_t mapped,
                                   int64_t rank) {
  Contents contents = deserialize(op.getExprs(), getPlaceholder);
  if (contents.exprs.size() != exprCount)
    return op->emitOpError()
           << "expects " << exprCount << " index expressions, but has "
           << contents.exprs.size();
  if (!takesConditions && !contents.conditions.empty())
    return op->emitOpError("takes no conditions");

  for (const Condition &condition : contents.conditions)
    contents.exprs.push_back(condition.expr);
  for (auto [position, expr] : llvm::enumerate(contents.exprs)) {
    int64_t coordinates = position < mapped ? rank : 0;
    if (expr.contains([&](const Atom &atom) {
          return atom.isLeaf() &&
                 (atom.getPosition() >= coordinates ||
                  atom.getPosition() < -std::ssize(op.getSymbols()));
        }))
      return op->emitOpError()
             << "has no value for a name in '" << expr.str() << "'";
  }
  return success();
}

Attribute ExprsAttr::parse(AsmParser &parser, Type) {
  ExprParser exprs(parser);
  if (parser.parseLess() || exprs.parseList() || exprs.parseConditions() ||
      parser.parseGreater())
    return {};
  return serialize(parser.getContext(), exprs.contents);
}

void ExprsAttr::print(AsmPrinter &printer) const {
  Contents contents = deserialize(*this, getPlaceholder);
  printer << "<[";
  llvm::interleaveComma(contents.exprs, printer,
                        [&](const Expr &expr) { printer << expr.str(); });
  printer << "] (";
  // An attribute's angle brackets must balance, so `<` and `>` cannot appear.
  llvm::interleaveComma(contents.conditions, printer, [&](const Condition &it) {
    printer << it.expr.str() << (it.isEquality ? " == 0" : " ge 0");
  });
  printer << ")>";
}
