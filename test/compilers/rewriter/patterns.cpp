// The ops are unregistered, so nothing is erased as dead and litter stays.
#include "patterns.h"

#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/IRMapping.h>
#include <mlir/IR/SymbolTable.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <vector>

using namespace mlir;

namespace {

Operation *make(OpBuilder &builder, Operation *like, StringRef name,
                ValueRange operands, ArrayRef<NamedAttribute> attributes = {}) {
  return builder.create(like->getLoc(), builder.getStringAttr(name), operands,
                        builder.getI32Type(), attributes);
}

Operation *source(Operation *op, unsigned index, StringRef name) {
  Operation *found = op->getOperand(index).getDefiningOp();
  return found && found->getName().getStringRef() == name ? found : nullptr;
}

int64_t number(Operation *op) {
  return op->getAttrOfType<IntegerAttr>("n").getInt();
}

Operation *constant(OpBuilder &builder, Operation *like, int64_t n) {
  return make(builder, like, "t.constant", {},
              builder.getNamedAttr("n", builder.getI64IntegerAttr(n)));
}

LogicalResult renew(Operation *op, PatternRewriter &rewriter) {
  rewriter.replaceOp(op, rewriter.clone(*op));
  return success();
}

Operation *findFunction(Operation *op, StringRef name) {
  for (Operation &other : *op->getParentOfType<ModuleOp>().getBody())
    if (auto symbol = other.getAttrOfType<StringAttr>("sym_name");
        symbol && symbol == name)
      return &other;
  return nullptr;
}

/// Adds a function of a new name to the module, and returns that name.
FlatSymbolRefAttr addFunction(Operation *op,
                              ArrayRef<NamedAttribute> attributes = {}) {
  static int serial;
  auto builder =
      OpBuilder::atBlockEnd(op->getParentOfType<ModuleOp>().getBody());
  StringAttr name = builder.getStringAttr("fresh_" + Twine(++serial));
  OperationState state(op->getLoc(), "func.func");
  state.addAttribute("sym_name", name);
  state.addAttribute("sym_visibility", builder.getStringAttr("private"));
  state.addAttribute("function_type",
                     TypeAttr::get(builder.getFunctionType({}, {})));
  state.addAttributes(attributes);
  state.addRegion();
  builder.create(state);
  return FlatSymbolRefAttr::get(name);
}

StringRef callee(Operation *op) {
  return op->getAttrOfType<FlatSymbolRefAttr>("callee").getValue();
}

LogicalResult retarget(Operation *op, PatternRewriter &rewriter,
                       Attribute target) {
  rewriter.modifyOpInPlace(op, [&] { op->setAttr("callee", target); });
  return success();
}

// Loops.

LogicalResult outline(Operation *op, PatternRewriter &rewriter) {
  return retarget(op, rewriter, addFunction(op));
}

/// Adds an op on one lap and another on the next.
LogicalResult growByTurns(Operation *op, PatternRewriter &rewriter) {
  make(rewriter, op, number(op) ? "t.odd" : "t.even", {});
  rewriter.modifyOpInPlace(op, [&] {
    op->setAttr("n", rewriter.getI64IntegerAttr(1 - number(op)));
  });
  return success();
}

LogicalResult countModulo(Operation *op, PatternRewriter &rewriter) {
  rewriter.modifyOpInPlace(op, [&] {
    op->setAttr("n", rewriter.getI64IntegerAttr((number(op) + 1) % 97));
  });
  return success();
}

LogicalResult fuseLocations(Operation *op, PatternRewriter &rewriter) {
  Location twice = CallSiteLoc::get(op->getLoc(), op->getLoc());
  rewriter.modifyOpInPlace(op, [&] { op->setLoc(twice); });
  return success();
}

LogicalResult claimSuccess(Operation *, PatternRewriter &) { return success(); }

LogicalResult litterAndFail(Operation *op, PatternRewriter &rewriter) {
  UnrealizedConversionCastOp::create(
      rewriter, op->getLoc(), TypeRange{rewriter.getI32Type()}, ValueRange{});
  return failure();
}

LogicalResult litterUnheard(Operation *op, PatternRewriter &) {
  OpBuilder builder(op);
  UnrealizedConversionCastOp::create(
      builder, op->getLoc(), TypeRange{builder.getI32Type()}, ValueRange{});
  return failure();
}

// Look-alikes, which end.

/// for(k, end) becomes body(k), for(k + 1, end), perhaps through a cast.
LogicalResult peel(Operation *op, PatternRewriter &rewriter) {
  Operation *cast = source(op, 0, "t.cast");
  int64_t k = number(source(cast ? cast : op, 0, "t.constant"));
  if (k == number(source(op, 1, "t.constant")))
    return failure();
  make(rewriter, op, "t.body", op->getOperand(0));
  Operation *next = constant(rewriter, op, k + 1);
  if (cast)
    next = make(rewriter, op, "t.cast", next->getResults());
  rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, next->getResult(0)); });
  return success();
}

/// A function's `next` stands for a body that only calls that one.
LogicalResult inlineCall(Operation *op, PatternRewriter &rewriter) {
  Attribute next = findFunction(op, callee(op))->getAttr("t.next");
  if (!next)
    return failure();
  make(rewriter, op, "t.body", {});
  return retarget(op, rewriter, next);
}

/// Specialises the callee for a count that only the fresh function holds.
LogicalResult specialise(Operation *op, PatternRewriter &rewriter) {
  int64_t n =
      findFunction(op, callee(op))->getAttrOfType<IntegerAttr>("t.n").getInt();
  if (!n)
    return failure();
  return retarget(
      op, rewriter,
      addFunction(
          op, rewriter.getNamedAttr("t.n", rewriter.getI64IntegerAttr(n - 1))));
}

/// Counts down in an attribute of the module.
LogicalResult countOutside(Operation *op, PatternRewriter &rewriter) {
  Operation *module = op->getParentOfType<ModuleOp>();
  int64_t n = module->getAttrOfType<IntegerAttr>("t.n").getInt();
  module->setAttr("t.n",
                  rewriter.getI64IntegerAttr(std::max<int64_t>(n - 1, 0)));
  return n ? renew(op, rewriter) : failure();
}

LogicalResult eatFunction(Operation *op, PatternRewriter &rewriter) {
  Operation *last = &op->getParentOfType<ModuleOp>().getBody()->back();
  if (last->isAncestor(op))
    return failure();
  last->erase();
  return renew(op, rewriter);
}

/// Its first operand climbs a chain while its second, deeper one stays.
LogicalResult climb(Operation *op, PatternRewriter &rewriter) {
  Operation *link = source(op, 0, "t.link");
  if (!link)
    return failure();
  make(rewriter, op, "t.litter", {});
  rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, link->getOperand(0)); });
  return success();
}

/// Its operand follows a chain towards the uses.
LogicalResult descend(Operation *op, PatternRewriter &rewriter) {
  for (Operation *user : op->getOperand(0).getUsers())
    if (user->getName().getStringRef() == "t.link") {
      make(rewriter, op, "t.litter", {});
      rewriter.modifyOpInPlace(op,
                               [&] { op->setOperand(0, user->getResult(0)); });
      return success();
    }
  return failure();
}

/// Its successor follows a chain of blocks, all of which stay.
LogicalResult followBranch(Operation *op, PatternRewriter &rewriter) {
  Operation *next = &op->getSuccessor(0)->back();
  if (!next->getNumSuccessors())
    return failure();
  make(rewriter, op, "t.litter", {});
  rewriter.modifyOpInPlace(op,
                           [&] { op->setSuccessor(next->getSuccessor(0), 0); });
  return success();
}

LogicalResult hoist(Operation *op, PatternRewriter &rewriter) {
  Operation *parent = op->getParentOp();
  if (parent->getName().getStringRef() != "t.shell")
    return failure();
  make(rewriter, op, "t.litter", {});
  rewriter.moveOpAfter(op, parent);
  return success();
}

/// Has no state in the IR at all, and stops after 300 laps.
LogicalResult countHidden(Operation *op, PatternRewriter &rewriter) {
  static int laps;
  return ++laps <= 300 ? renew(op, rewriter) : failure();
}

// Misbehaviour of other kinds.

LogicalResult drift(Operation *op, PatternRewriter &rewriter) {
  rewriter.modifyOpInPlace(op, [&] {
    op->setAttr("n", rewriter.getI64IntegerAttr(number(op) + 1));
  });
  return success();
}

LogicalResult hoard(Operation *op, PatternRewriter &rewriter) {
  static std::vector<std::vector<char>> hoarded;
  hoarded.emplace_back(1 << 16, 1);
  return drift(op, rewriter);
}

__attribute__((noinline)) void spinForever() {
  for (volatile bool again = true; again;)
    ;
}

LogicalResult spin(Operation *, PatternRewriter &) {
  spinForever();
  return failure();
}

LogicalResult crash(Operation *, PatternRewriter &) {
  std::raise(SIGSEGV);
  return failure();
}

LogicalResult throwOut(Operation *, PatternRewriter &) {
  throw std::runtime_error("thrown by a pattern");
}

/// Runs a driver of its own on the op's region, with the pattern that it names.
LogicalResult nest(Operation *op, PatternRewriter &) {
  RewritePatternSet set(op->getContext());
  addTestPattern(op->getAttrOfType<StringAttr>("pattern"), set);
  (void)applyPatternsGreedily(op->getRegion(0), std::move(set));
  return failure();
}

using Body = LogicalResult(Operation *, PatternRewriter &);

struct Wrapped : RewritePattern {
  Wrapped(MLIRContext *context, StringRef name, Body *body)
      : RewritePattern(("t." + name).str(), 1, context), body(body) {
    setDebugName(name);
  }
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return body(op, rewriter);
  }
  Body *body;
};

struct NamelessClass : RewritePattern {
  explicit NamelessClass(MLIRContext *context)
      : RewritePattern("t.renew", 1, context) {}
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return renew(op, rewriter);
  }
};

LogicalResult namelessFunction(UnrealizedConversionCastOp op,
                               PatternRewriter &rewriter) {
  return renew(op, rewriter);
}

} // namespace

// Each pattern is rooted at "t." and its own name.
bool addTestPattern(StringRef name, RewritePatternSet &set) {
#define PATTERN(function)                                                      \
  {                                                                            \
    #function, function                                                        \
  }
  static const std::pair<StringRef, Body *> all[] = {
      PATTERN(renew),         PATTERN(outline),       PATTERN(growByTurns),
      PATTERN(countModulo),   PATTERN(fuseLocations), PATTERN(claimSuccess),
      PATTERN(litterAndFail), PATTERN(litterUnheard), PATTERN(peel),
      PATTERN(inlineCall),    PATTERN(specialise),    PATTERN(countOutside),
      PATTERN(eatFunction),   PATTERN(climb),         PATTERN(descend),
      PATTERN(followBranch),  PATTERN(hoist),         PATTERN(countHidden),
      PATTERN(drift),         PATTERN(hoard),         PATTERN(spin),
      PATTERN(crash),         PATTERN(throwOut),      PATTERN(nest)};
  size_t before = set.getNativePatterns().size();
  for (auto [known, body] : all)
    if (name == known || name == "all")
      set.add<Wrapped>(set.getContext(), known, body);
  if (name == "namelessClass")
    set.add(std::make_unique<NamelessClass>(set.getContext()));
  if (name == "namelessFunction")
    set.add(namelessFunction);
  return set.getNativePatterns().size() > before;
}
