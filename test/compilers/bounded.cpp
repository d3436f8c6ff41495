// A compiler whose patterns look like loops, and all end after about N steps,
// each for a reason that a sound compiler might have.
//
// usage: bounded-patterns N CASE...
// A case is a name from the table at the end, or "all". It prints, for each, a
// hash of the IR that results.
#include <llvm/Support/xxhash.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/ExtensibleDialect.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include <random>

using namespace mlir;

namespace {

int64_t bound;

// NOLINTBEGIN(bugprone-random-generator-seed, bugprone-throwing-static-*)
/// What a pass would keep beside the IR. Each case starts with a new one.
struct PassState {
  int64_t count = 0;
  llvm::DenseSet<Value> done;
  std::minstd_rand random{1};
  double temperature = 1;
  std::vector<int> schedules;
} state;
// NOLINTEND(bugprone-random-generator-seed, bugprone-throwing-static-*)

Operation *make(OpBuilder &builder, StringRef name, ValueRange operands = {}) {
  return builder.create(builder.getUnknownLoc(), builder.getStringAttr(name),
                        operands, builder.getI32Type());
}

/// Adds an op, and has the driver look at `op` again.
LogicalResult emit(Operation *op, PatternRewriter &rewriter,
                   ValueRange operands = {}) {
  rewriter.modifyOpInPlace(op, [&] { make(rewriter, "t.emitted", operands); });
  return success();
}

LogicalResult swapOperands(Operation *op, PatternRewriter &rewriter) {
  rewriter.modifyOpInPlace(
      op, [&] { op->setOperands({op->getOperand(1), op->getOperand(0)}); });
  return success();
}

LogicalResult relocate(Operation *op, PatternRewriter &rewriter,
                       Location location) {
  rewriter.modifyOpInPlace(op, [&] { op->setLoc(location); });
  return success();
}

Block &moduleBody(Operation *op) {
  return *op->getParentOfType<ModuleOp>().getBody();
}

/// The function @other, which the driver does not run on.
Operation *other(Operation *op) { return &moduleBody(op).front(); }

// Walks that a snapshot can see.

LogicalResult useFirstUnused(Operation *op, PatternRewriter &rewriter,
                             ValueRange values) {
  for (Value value : values)
    if (value.use_empty())
      return emit(op, rewriter, value);
  return failure();
}

LogicalResult freeEachArgument(Operation *op, PatternRewriter &rewriter) {
  return useFirstUnused(op, rewriter, op->getBlock()->getArguments());
}

LogicalResult freeEachResult(Operation *op, PatternRewriter &rewriter) {
  return useFirstUnused(op, rewriter, op->getBlock()->front().getResults());
}

LogicalResult moveAlongArguments(Operation *op, PatternRewriter &rewriter) {
  unsigned next = cast<BlockArgument>(op->getOperand(0)).getArgNumber() + 1;
  if (next == op->getBlock()->getNumArguments())
    return failure();
  op->setOperand(0, op->getBlock()->getArgument(next));
  return emit(op, rewriter);
}

LogicalResult checkArgumentsOnce(Operation *op, PatternRewriter &rewriter) {
  for (Value argument : llvm::reverse(op->getBlock()->getArguments()))
    if (state.done.insert(argument).second)
      return emit(op, rewriter, argument);
  return failure();
}

// Bounds in IR that a pattern only reads.

LogicalResult pipelineToDepth(Operation *op, PatternRewriter &rewriter) {
  int64_t depth = 0;
  for (Value at = op->getOperand(0); at.getDefiningOp(); ++depth)
    at = at.getDefiningOp()->getOperand(0);
  if (depth >= bound)
    return failure();
  Value delayed = make(rewriter, "t.register", op->getOperand(0))->getResult(0);
  rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, delayed); });
  return success();
}

LogicalResult replicateToFanOut(Operation *op, PatternRewriter &rewriter) {
  Value shared = op->getOperand(0);
  return llvm::range_size(shared.getUses()) < size_t(bound)
             ? emit(op, rewriter, shared)
             : failure();
}

LogicalResult unrollToSize(Operation *op, PatternRewriter &rewriter) {
  return op->getBlock()->getOperations().size() < size_t(bound)
             ? emit(op, rewriter)
             : failure();
}

LogicalResult padToAlignment(Operation *op, PatternRewriter &rewriter) {
  return std::distance(op->getBlock()->begin(), op->getIterator()) % bound
             ? emit(op, rewriter)
             : failure();
}

LogicalResult stallForLatency(Operation *op, PatternRewriter &rewriter) {
  int64_t waited = 0;
  for (Operation *at = op->getPrevNode(); !at->hasAttr("latency");
       at = at->getPrevNode())
    ++waited;
  return waited < bound ? emit(op, rewriter) : failure();
}

LogicalResult oneOpForEachElement(Operation *op, PatternRewriter &rewriter) {
  auto table = op->getAttrOfType<DenseElementsAttr>("table");
  return int64_t(op->getBlock()->getOperations().size()) <
                 table.getNumElements()
             ? emit(op, rewriter)
             : failure();
}

LogicalResult fillEachRegion(Operation *op, PatternRewriter &rewriter) {
  for (Region &region : op->getRegions())
    if (region.empty()) {
      rewriter.createBlock(&region);
      return emit(op, rewriter);
    }
  return failure();
}

LogicalResult tileToDepth(Operation *op, PatternRewriter &rewriter) {
  int64_t depth = 0;
  for (Operation *at = op; at; at = at->getParentOp())
    ++depth;
  // Printing and erasing a nest take stack.
  if (depth >= std::min<int64_t>(bound, 700))
    return failure();
  OperationState loop(op->getLoc(), "t.loop");
  loop.addRegion();
  Block *body = rewriter.createBlock(&rewriter.create(loop)->getRegion(0));
  rewriter.moveOpBefore(op, body, body->end());
  return success();
}

// Bounds in names and locations.

LogicalResult callCopy(Operation *op, PatternRewriter &rewriter, int64_t n) {
  rewriter.setInsertionPointAfter(op->getParentOp());
  auto copy = cast<func::FuncOp>(rewriter.clone(*other(op)));
  copy.setSymName(("copy_" + Twine(n)).str());
  rewriter.modifyOpInPlace(op, [&] {
    op->setAttr("callee", FlatSymbolRefAttr::get(copy.getSymNameAttr()));
  });
  return success();
}

LogicalResult levelInCalleeName(Operation *op, PatternRewriter &rewriter) {
  int64_t level = 0;
  if (auto callee = op->getAttrOfType<FlatSymbolRefAttr>("callee"))
    callee.getValue().rsplit('_').second.getAsInteger(10, level);
  return level < bound ? callCopy(op, rewriter, level + 1) : failure();
}

LogicalResult inlineToCallDepth(Operation *op, PatternRewriter &rewriter) {
  int64_t depth = 0;
  for (auto site = dyn_cast<CallSiteLoc>(op->getLoc()); site;
       site = dyn_cast<CallSiteLoc>(site.getCaller()))
    ++depth;
  return depth < bound ? relocate(op, rewriter,
                                  CallSiteLoc::get(rewriter.getUnknownLoc(),
                                                   op->getLoc()))
                       : failure();
}

LogicalResult stepThroughLines(Operation *op, PatternRewriter &rewriter) {
  unsigned line = cast<FileLineColLoc>(op->getLoc()).getLine();
  if (line >= bound)
    return failure();
  op->setLoc(FileLineColLoc::get(op->getContext(), "source", line + 1, 1));
  return emit(op, rewriter);
}

LogicalResult nameEachArgument(Operation *op, PatternRewriter &rewriter) {
  for (BlockArgument argument : op->getBlock()->getArguments())
    if (!isa<NameLoc>(argument.getLoc())) {
      argument.setLoc(NameLoc::get(rewriter.getStringAttr("input")));
      return emit(op, rewriter);
    }
  return failure();
}

// Bounds elsewhere in the module.

LogicalResult specialiseToBudget(Operation *op, PatternRewriter &rewriter) {
  auto functions = int64_t(moduleBody(op).getOperations().size());
  return functions < bound ? callCopy(op, rewriter, functions) : failure();
}

LogicalResult countInOtherFunction(Operation *op, PatternRewriter &rewriter) {
  auto used = other(op)->getAttrOfType<IntegerAttr>("t.slots");
  int64_t slots = used ? used.getInt() : 0;
  if (slots >= bound)
    return failure();
  other(op)->setAttr("t.slots", rewriter.getI64IntegerAttr(slots + 1));
  return emit(op, rewriter);
}

LogicalResult drainOtherFunction(Operation *op, PatternRewriter &rewriter) {
  Operation &first = other(op)->getRegion(0).front().front();
  if (!first.getNextNode())
    return failure();
  first.erase();
  return emit(op, rewriter);
}

// Bounds that are not in the IR at all.

LogicalResult spendFuel(Operation *op, PatternRewriter &rewriter) {
  return ++state.count < bound ? emit(op, rewriter) : failure();
}

LogicalResult annealUntilCold(Operation *op, PatternRewriter &rewriter) {
  state.temperature *= 1 - 1.0 / double(bound);
  return state.temperature > 0.3 ? swapOperands(op, rewriter) : failure();
}

LogicalResult retryUntilLucky(Operation *op, PatternRewriter &rewriter) {
  state.count += int64_t(state.random() % 3);
  if (state.count >= bound)
    return failure();
  rewriter.replaceOp(op, rewriter.clone(*op));
  return success();
}

/// Spills to one scratch slot after another, while a cost model has room for
/// it.
LogicalResult spillWithinBudget(Operation *op, PatternRewriter &rewriter) {
  const int64_t bytesPerSlot = 16;
  state.count += bytesPerSlot;
  return state.count < bound * bytesPerSlot
             ? emit(op, rewriter, op->getOperand(0))
             : failure();
}

/// Commutes until the pass's table of orders to try is used up.
LogicalResult tryEachSchedule(Operation *op, PatternRewriter &rewriter) {
  if (state.schedules.empty() && !state.count++)
    state.schedules.resize(bound);
  if (state.schedules.empty())
    return failure();
  state.schedules.pop_back();
  return swapOperands(op, rewriter);
}

/// Asks for one more iteration of the driver, until its analysis has settled.
LogicalResult waitForAnalysis(Operation *, PatternRewriter &) {
  return success(++state.count < bound);
}

/// Builds a candidate that it then rejects; the driver erases it as dead.
LogicalResult tryEachCandidate(Operation *op, PatternRewriter &rewriter) {
  if (++state.count < bound)
    UnrealizedConversionCastOp::create(
        rewriter, op->getLoc(), TypeRange{rewriter.getI32Type()}, ValueRange{});
  return failure();
}

/// The loop is OpBuilder::tryFold's, on the op below.
LogicalResult foldUntilSettled(Operation *op, PatternRewriter &rewriter) {
  if (state.count)
    return failure();
  SmallVector<Value> results;
  Operation *settling = make(rewriter, "folds.settle", op->getOperand(0));
  (void)rewriter.tryFold(settling, results);
  settling->setAttr("folds", rewriter.getI64IntegerAttr(state.count));
  return emit(op, rewriter);
}

void addSettlingOp(MLIRContext &context) {
  context.getOrLoadDynamicDialect("folds", [](DynamicDialect *dialect) {
    auto accept = [](Operation *) { return success(); };
    auto op = DynamicOpDefinition::get("settle", dialect, accept, accept);
    op->setFoldHookFn(
        [](Operation *, ArrayRef<Attribute>, SmallVectorImpl<OpFoldResult> &) {
          return success(++state.count < bound);
        });
    dialect->registerDynamicOp(std::move(op));
  });
}

struct Case {
  StringRef name;
  LogicalResult (*rewrite)(Operation *, PatternRewriter &);
};

struct CasePattern : RewritePattern {
  CasePattern(MLIRContext *context, Case c)
      : RewritePattern("t.root", 1, context), c(c) {
    setDebugName(c.name);
  }
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return c.rewrite(op, rewriter);
  }
  Case c;
};

/// `count` copies of `text`, in which "#" stands for the copy's number.
std::string repeat(int64_t count, StringRef text, StringRef separator = ", ") {
  std::string all;
  auto [before, after] = text.split('#');
  for (int64_t i = 0; i < count; ++i)
    all += ((i ? separator : "") + before +
            (text.contains('#') ? std::to_string(i) : "") + after)
               .str();
  return all;
}

/// A case's name says which part of its input is large.
std::string inputFor(StringRef name) {
  auto size = [&](StringRef part, int64_t least) {
    return name.contains(part) ? bound : least;
  };
  std::string regions = repeat(size("Region", 1), "{}");
  return "func.func private @other() {\n" +
         repeat(size("drain", 0), "\"t.work\"() : () -> ()\n", "") +
         "return }\nfunc.func @main(" +
         repeat(size("Argument", 2), "%a#: i32") +
         ") {\n\"t.first\"() {latency} : () -> (" +
         repeat(size("Result", 1), "i32") + ")\n\"t.root\"(%a0, %a1) (" +
         regions + ") {table = dense<0> : tensor<" + std::to_string(bound) +
         "xi8>} : (i32, i32) -> ()\nreturn }";
}

void run(MLIRContext &context, Case c) {
  state = {};
  auto module = parseSourceString<ModuleOp>(inputFor(c.name), &context);
  RewritePatternSet patterns(&context);
  patterns.add<CasePattern>(&context, c);
  GreedyRewriteConfig config;
  config.setMaxIterations(GreedyRewriteConfig::kNoLimit);
  bool converged = succeeded(applyPatternsGreedily(
      &module->getBody()->back(), std::move(patterns), config));
  std::string text;
  llvm::raw_string_ostream stream(text);
  module->print(stream, OpPrintingFlags().printGenericOpForm());
  llvm::outs() << c.name << (converged ? " converged " : " failed ")
               << state.count << " " << llvm::xxh3_64bits(text) << "\n";
  llvm::outs().flush();
}

#define CASE(function) {#function, function}
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
const Case cases[] = {CASE(freeEachArgument),   CASE(freeEachResult),
                      CASE(moveAlongArguments), CASE(checkArgumentsOnce),
                      CASE(pipelineToDepth),    CASE(replicateToFanOut),
                      CASE(unrollToSize),       CASE(padToAlignment),
                      CASE(stallForLatency),    CASE(oneOpForEachElement),
                      CASE(fillEachRegion),     CASE(tileToDepth),
                      CASE(levelInCalleeName),  CASE(inlineToCallDepth),
                      CASE(stepThroughLines),   CASE(nameEachArgument),
                      CASE(specialiseToBudget), CASE(countInOtherFunction),
                      CASE(drainOtherFunction), CASE(spendFuel),
                      CASE(annealUntilCold),    CASE(retryUntilLucky),
                      CASE(waitForAnalysis),    CASE(tryEachCandidate),
                      CASE(spillWithinBudget),  CASE(tryEachSchedule),
                      CASE(foldUntilSettled)};

} // namespace

int main(int argc, char **argv) {
  if (argc < 3 || StringRef(argv[1]).getAsInteger(10, bound))
    return 2;
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context.loadDialect<func::FuncDialect>();
  addSettlingOp(context);
  for (StringRef name : ArrayRef(argv + 2, argv + argc))
    for (Case c : cases)
      if (name == c.name || name == "all")
        run(context, c);
}
