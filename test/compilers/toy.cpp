// toy-opt: an opt tool whose faults are chosen by its input.
//
//   --toy         runs the greedy driver. TOY_RULES names a file of renames,
//                 with lines of "from<TAB>to<TAB>name".
//   --toy-ignore  the same, but ignores the driver's result, as many passes do.
//   --toy-act     does what an op's toy.act attribute says, such as crash.
//
// TOY_COST adds that many seconds of processor time to each rewrite. TOY_BOUND
// ends the patterns that would otherwise never end, after that many steps.
// TOY_ANY_OP adds a pattern that has no name.
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassRegistry.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include <atomic>
#include <csignal>
#include <ctime>
#include <deque>
#include <fstream>
#include <unistd.h>

using namespace mlir;

namespace {

double setting(const char *name) {
  const char *value = getenv(name);
  return value ? strtod(value, nullptr) : 0;
}

void burn(double seconds) {
  auto spent = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return double(time.tv_sec) + double(time.tv_nsec) * 1e-9;
  };
  if (seconds == 0)
    return;
  for (double end = spent() + seconds; spent() < end;)
    continue;
}

/// Takes 8 MiB at a time, up to `mebibytes`.
void hoard(int mebibytes) {
  std::vector<std::vector<char>> kept;
  for (int taken = 0; taken < mebibytes; taken += 8) {
    kept.emplace_back(8 << 20, 'x');
    burn(0.01);
  }
}

void act(StringRef what) {
  if (what == "crash")
    raise(SIGSEGV);
  if (what == "exit0" || what == "exit3")
    exit(what == "exit0" ? 0 : 3);
  if (what == "sleep")
    sleep(4);
  if (what == "hoard")
    hoard(1024);
  while (what == "spin")
    burn(1);
  while (what == "chatter")
    llvm::errs() << std::string(4000, 'x') << "\n";
}

bool isPastBound() {
  static std::atomic<int64_t> steps;
  static const double bound = setting("TOY_BOUND");
  return bound > 0 && double(steps++) >= bound;
}

LogicalResult rename(Operation *op, PatternRewriter &rewriter, StringRef to) {
  burn(setting("TOY_COST"));
  if (auto what = op->getAttrOfType<StringAttr>("toy.in_pattern"))
    act(what);
  rewriter.replaceOp(op,
                     rewriter.create(op->getLoc(), rewriter.getStringAttr(to),
                                     op->getOperands(), op->getResultTypes(),
                                     op->getAttrs()));
  return success();
}

LogicalResult delay(Operation *op, PatternRewriter &rewriter) {
  burn(setting("TOY_COST"));
  Value in = op->getOperand(0);
  Operation *delayed = rewriter.create(
      op->getLoc(), rewriter.getStringAttr("t.reg"), in, in.getType());
  rewriter.modifyOpInPlace(op,
                           [&] { op->setOperand(0, delayed->getResult(0)); });
  return success();
}

/// What a sink asks for: in an attribute, or in a constant operand.
int64_t latencyOf(Operation *op) {
  if (auto stages = op->getAttrOfType<DenseI64ArrayAttr>("stages"))
    return stages[0];
  if (op->getNumOperands() > 1)
    return op->getOperand(1).getDefiningOp<arith::ConstantIntOp>().value();
  auto latency = op->getAttrOfType<IntegerAttr>("latency");
  if (!latency)
    latency = op->getParentOp()->getAttrOfType<IntegerAttr>("t.latency");
  return latency.getInt();
}

/// Sound: adds registers in front of a sink until it has its latency.
LogicalResult addRegister(Operation *op, PatternRewriter &rewriter) {
  int64_t depth = 0;
  for (Operation *at = op->getOperand(0).getDefiningOp();
       at && at->getNumOperands(); at = at->getOperand(0).getDefiningOp())
    ++depth;
  return depth < latencyOf(op) ? delay(op, rewriter) : failure();
}

LogicalResult addRegisterBlindly(Operation *op, PatternRewriter &rewriter) {
  return isPastBound() ? failure() : delay(op, rewriter);
}

LogicalResult countUp(Operation *op, PatternRewriter &rewriter) {
  if (isPastBound())
    return failure();
  burn(setting("TOY_COST"));
  int64_t count = op->getAttrOfType<IntegerAttr>("count").getInt();
  rewriter.modifyOpInPlace(
      op, [&] { op->setAttr("count", rewriter.getI64IntegerAttr(count + 1)); });
  return success();
}

LogicalResult retype(Operation *op, PatternRewriter &rewriter, Type type) {
  if (isPastBound())
    return failure();
  rewriter.modifyOpInPlace(op, [&] { op->getResult(0).setType(type); });
  return success();
}

LogicalResult wrapInTuple(Operation *op, PatternRewriter &rewriter) {
  return retype(op, rewriter, rewriter.getTupleType(op->getResultTypes()));
}

/// The type's text doubles with each step.
LogicalResult pairUp(Operation *op, PatternRewriter &rewriter) {
  Type type = op->getResult(0).getType();
  return retype(op, rewriter, rewriter.getTupleType({type, type}));
}

/// Leaves an op behind too.
LogicalResult addDimension(Operation *op, PatternRewriter &rewriter) {
  auto type = cast<RankedTensorType>(op->getOperand(0).getType());
  auto rank = op->getAttrOfType<IntegerAttr>("rank");
  if (rank && type.getRank() >= rank.getInt())
    return failure();
  burn(setting("TOY_COST"));
  SmallVector<int64_t> shape(type.getShape());
  shape.push_back(1);
  Operation *wider =
      rewriter.create(op->getLoc(), rewriter.getStringAttr("t.expand"),
                      op->getOperand(0), type.clone(shape));
  rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, wider->getResult(0)); });
  return success();
}

/// Calls the rewriter's listener from code that is compiled here.
LogicalResult doubleByFolding(Operation *op, PatternRewriter &rewriter) {
  Value in = op->getOperand(0);
  rewriter.replaceOp(
      op, rewriter.createOrFold<arith::AddIOp>(op->getLoc(), in, in));
  return success();
}

struct NamedPattern : RewritePattern {
  using Body = std::function<LogicalResult(Operation *, PatternRewriter &)>;
  NamedPattern(MLIRContext *context, StringRef root, StringRef name, Body body)
      : RewritePattern(root, 1, context), body(std::move(body)) {
    setDebugName(name);
  }
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return body(op, rewriter);
  }
  Body body;
};

/// It has no name, is tried on every op, and renews t.again for ever.
struct ForAnyOp : RewritePattern {
  ForAnyOp(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), 1, context) {}
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return op->getName().getStringRef() == "t.again"
               ? rename(op, rewriter, "t.again")
               : failure();
  }
};

struct Rule {
  std::string from, to, name;
};

const std::deque<Rule> &rules() {
  static const std::deque<Rule> all = [] {
    std::deque<Rule> read;
    const char *path = getenv("TOY_RULES");
    std::ifstream file(path ? path : "");
    for (Rule rule; getline(file, rule.from, '\t') &&
                    getline(file, rule.to, '\t') && getline(file, rule.name);)
      read.push_back(rule);
    return read;
  }();
  return all;
}

LogicalResult rewrite(Operation *root) {
  MLIRContext *context = root->getContext();
  RewritePatternSet patterns(context);
  auto add = [&](StringRef op, StringRef name, NamedPattern::Body body) {
    patterns.add<NamedPattern>(context, op, name, std::move(body));
  };
  for (const Rule &rule : rules())
    add(rule.from, rule.name, [&](Operation *op, PatternRewriter &rewriter) {
      return rename(op, rewriter, rule.to);
    });
  add("t.sink", "AddRegister", addRegister);
  add("t.drain", "AddRegisterBlindly", addRegisterBlindly);
  add("t.count", "CountUp", countUp);
  add("t.wrap", "WrapInTuple", wrapInTuple);
  add("t.pair", "PairUp", pairUp);
  add("t.widen", "AddDimension", addDimension);
  add("t.double", "DoubleByFolding", doubleByFolding);
  if (getenv("TOY_ANY_OP"))
    patterns.add(std::make_unique<ForAnyOp>(context));
  return applyPatternsGreedily(root, std::move(patterns));
}

struct Toy : PassWrapper<Toy, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Toy)
  StringRef getArgument() const override { return "toy"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }
  void runOnOperation() override {
    if (failed(rewrite(getOperation())))
      signalPassFailure();
  }
};

struct Ignore : PassWrapper<Ignore, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Ignore)
  StringRef getArgument() const override { return "toy-ignore"; }
  void runOnOperation() override { (void)rewrite(getOperation()); }
};

struct Act : PassWrapper<Act, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Act)
  StringRef getArgument() const override { return "toy-act"; }
  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      auto what = op->getAttrOfType<StringAttr>("toy.act");
      SmallVector<Value> results;
      if (what && what == "fold")
        (void)OpBuilder(op).tryFold(op, results);
      else if (what)
        act(what);
    });
  }
};

} // namespace

int main(int argc, char **argv) {
  PassRegistration<Toy>();
  PassRegistration<Ignore>();
  PassRegistration<Act>();
  DialectRegistry registry;
  registry.insert<func::FuncDialect, arith::ArithDialect>();
  std::string unregistered = "--allow-unregistered-dialect";
  std::vector<char *> words(argv, argv + argc);
  words.push_back(unregistered.data());
  return asMainReturnCode(
      MlirOptMain(int(words.size()), words.data(), "toy", registry));
}
