// The C++ header, and the promise that a run which ends is the stock driver's.
#include "library/canonical.h"
#include "patterns.h"

#include <fixpoint/fixpoint.hpp>

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>
#include <mlir/CAPI/IR.h>
#include <mlir/CAPI/Rewrite.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Parser/Parser.h>

#include <random>

using namespace mlir;

namespace {

/// Writes down all that it hears, and keeps track of which ops exist.
struct Log : RewriterBase::Listener {
  void add(const Twine &event, Operation *op = nullptr) {
    text += (event + " " + (op ? op->getName().getStringRef() : "")).str();
    text += "\n";
  }
  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    add(previous.isSet() ? "moved" : "inserted", op);
    live.insert(op);
  }
  void notifyOperationErased(Operation *op) override {
    add("erased", op);
    EXPECT_TRUE(op->use_empty());
    live.erase(op);
  }
  void notifyOperationModified(Operation *op) override { add("modified", op); }
  using Listener::notifyOperationReplaced;
  void notifyOperationReplaced(Operation *op, ValueRange) override {
    add("replaced", op);
  }
  void notifyBlockInserted(Block *, Region *, Region::iterator) override {
    add("block inserted");
  }
  void notifyBlockErased(Block *) override { add("block erased"); }
  void notifyPatternBegin(const Pattern &pattern, Operation *op) override {
    add("begin " + pattern.getDebugName(), op);
  }
  void notifyPatternEnd(const Pattern &, LogicalResult status) override {
    add(succeeded(status) ? "success" : "failure");
  }
  void notifyMatchFailure(Location, function_ref<void(Diagnostic &)>) override {
    add("no match");
  }

  std::string text;
  DenseSet<Operation *> live;
};

using Random = std::mt19937;

/// A function full of folds, patterns, dead code, regions and branches.
std::string randomFunction(Random &random) {
  std::string text = "func.func @f(%v0: i32, %v1: i32) -> i32 {\n";
  const unsigned values = 10 + random() % 40;
  for (unsigned i = 2; i < values; ++i) {
    auto pick = [&] {
      return "%v" + std::to_string(i - 1 - random() % std::min(i, 4U));
    };
    std::string n = std::to_string(i), v = "%v" + n, a = pick(), b = pick();
    std::string c = "%c" + n;
    std::string compare = c + " = arith.cmpi slt, " + a + ", " + b + " : i32\n";
    const char *binary[] = {"addi", "addi", "subi", "muli", "xori", "andi"};
    switch (random() % 10) {
    case 0:
    case 1:
    case 2:
      text +=
          v + " = arith.constant " + std::to_string(random() % 4) + " : i32";
      break;
    case 3:
      text += compare + v + " = scf.if " + c + " -> i32 { scf.yield " + a +
              " : i32 } else { %t = arith.addi " + a + ", " + b +
              " : i32  scf.yield %t : i32 }";
      break;
    case 4:
      text += compare + "cf.cond_br " + c + ", ^l" + n + ", ^j" + n + "(" + b +
              " : i32)\n^l" + n + ":\ncf.br ^j" + n + "(" + a + " : i32)\n^j" +
              n + "(" + v + ": i32):";
      break;
    case 5:
      text +=
          v + ", " + c + " = arith.mului_extended " + a + ", " + b + " : i32";
      break;
    default:
      text += v + " = arith." + binary[random() % 6] + " " + a + ", " + b +
              " : i32";
    }
    text += "\n";
  }
  return text + "return %v" + std::to_string(values - 1) + " : i32\n}\n";
}

GreedyRewriteConfig randomConfig(Random &random) {
  const int64_t iterations[] = {10, 10, -1, 0, 1, 2},
                rewrites[] = {-1, -1, 1, 3};
  GreedyRewriteConfig config;
  config.setUseTopDownTraversal(random() % 2);
  config.setRegionSimplificationLevel(GreedySimplifyRegionLevel(random() % 3));
  config.setMaxIterations(iterations[random() % 6]);
  config.setStrictness(GreedyRewriteStrictness(random() % 3));
  config.setMaxNumRewrites(rewrites[random() % 4]);
  config.enableFolding(random() % 4).enableConstantCSE(random() % 4);
  // The one known difference: here a fold may count towards the cap.
  if (config.getStrictness() == GreedyRewriteStrictness::ExistingOps &&
      config.isFoldingEnabled())
    config.setMaxNumRewrites(GreedyRewriteConfig::kNoLimit);
  return config;
}

std::string print(Operation *op) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, OpPrintingFlags().enableDebugInfo());
  return text;
}

struct Library : testing::Test {
  OwningOpRef<ModuleOp> parse(const std::string &text) {
    return parseSourceString<ModuleOp>(text, context.get());
  }
  OwningOpRef<ModuleOp> parseStack() {
    return parseSourceFile<ModuleOp>(STACK_FILE, context.get());
  }
  static FrozenRewritePatternSet take(MlirFrozenRewritePatternSet patterns) {
    return *std::unique_ptr<FrozenRewritePatternSet>(unwrap(patterns));
  }
  FrozenRewritePatternSet founding(unsigned chosen) {
    return take(createPatterns(wrap(context.get()), chosen));
  }

  std::unique_ptr<MLIRContext> context{unwrap(createFullContext())};
};

TEST_F(Library, IrStatusAndListenerEventsEqualTheStockDrivers) {
  for (const char *dialect : {"arith", "cf", "func", "scf"})
    context->getOrLoadDialect(dialect);
  FrozenRewritePatternSet patterns =
      take(createCanonicalPatterns(wrap(context.get())));
  for (unsigned seed = 0; seed < 1500; ++seed) {
    Random random(seed);
    std::string text = randomFunction(random);
    GreedyRewriteConfig config = randomConfig(random);
    SCOPED_TRACE("seed " + std::to_string(seed));
    OwningOpRef<ModuleOp> theirs = parse(text), ours = parse(text);
    ASSERT_TRUE(theirs);

    Log theirLog, ourLog;
    bool theyChanged = false, weChanged = false;
    LogicalResult theirStatus = mlir::applyPatternsGreedily(
        *theirs, patterns, config.setListener(&theirLog), &theyChanged);
    fixpoint::Options options;
    options.cheap = seed % 2;
    fixpoint::Result result;
    LogicalResult ourStatus = fixpoint::applyPatternsGreedily(
        *ours, patterns, config.setListener(&ourLog), &weChanged, options,
        &result);

    ASSERT_EQ(print(*theirs), print(*ours));
    ASSERT_EQ(theirLog.text, ourLog.text);
    ASSERT_EQ(succeeded(theirStatus), succeeded(ourStatus));
    ASSERT_EQ(theyChanged, weChanged);
    ASSERT_EQ(result.getKind(), succeeded(theirStatus)
                                    ? FixpointKindNone
                                    : FixpointKindIterationLimit);
  }
}

TEST_F(Library, TheListenerHearsFixGoBack) {
  OwningOpRef<ModuleOp> module = parseStack();
  auto opsInside = [&] {
    DenseSet<Operation *> ops;
    module->getBodyRegion().walk([&](Operation *op) { ops.insert(op); });
    return ops;
  };
  Log log;
  log.live = opsInside();
  fixpoint::Options options;
  options.fix = true;
  fixpoint::Result result;
  EXPECT_TRUE(succeeded(fixpoint::applyPatternsGreedily(
      module->getBodyRegion(), founding(ReshapeSide),
      GreedyRewriteConfig().setListener(&log), nullptr, options, &result)));
  EXPECT_EQ(fixpointResultGetNumFixes(result), 1);
  EXPECT_TRUE(log.live == opsInside());
  EXPECT_TRUE(succeeded(verify(*module)));
}

TEST_F(Library, FixOnOneRegionRefusesChangesToAnother) {
  struct Spill : RewritePattern {
    Spill(MLIRContext *context) : RewritePattern("t.a", 1, context) {}
    LogicalResult matchAndRewrite(Operation *op,
                                  PatternRewriter &rewriter) const override {
      Operation *other = &op->getParentOp()->getRegion(1).front().front();
      rewriter.modifyOpInPlace(
          other, [&] { other->setAttr("seen", rewriter.getUnitAttr()); });
      rewriter.modifyOpInPlace(op, [] {});
      return success();
    }
  };
  OwningOpRef<ModuleOp> module = parse(R"(
    "t.two"() ({ "t.a"() : () -> () }, { "t.b"() : () -> () }) : () -> ())");
  RewritePatternSet patterns(context.get());
  patterns.add<Spill>(context.get());
  fixpoint::Options options;
  options.fix = true;
  fixpoint::Result result;
  EXPECT_TRUE(failed(fixpoint::applyPatternsGreedily(
      module->getBody()->front().getRegion(0), std::move(patterns), {}, nullptr,
      options, &result)));
  EXPECT_NE(result.str().find("fix refused"), std::string::npos);
}

TEST_F(Library, WithoutAResultALoopIsEmittedAndACapIsNot) {
  std::string heard;
  ScopedDiagnosticHandler handler(context.get(), [&](Diagnostic &diagnostic) {
    heard += diagnostic.str();
  });
  OwningOpRef<ModuleOp> module = parseStack();
  EXPECT_TRUE(failed(fixpoint::applyPatternsGreedily(
      *module, founding(ReshapeSide),
      GreedyRewriteConfig().setMaxNumRewrites(2))));
  EXPECT_EQ(heard, "");
  EXPECT_TRUE(
      failed(fixpoint::applyPatternsGreedily(*module, founding(ReshapeSide))));
  EXPECT_NE(heard.find("ConvertConcat"), std::string::npos);
}

TEST_F(Library, FreezeNamesPdlPatternsBesideNativeOnes) {
  RewritePatternSet set(PDLPatternModule(parse(R"(
    pdl.pattern @again : benefit(1) {
      %old = operation "t.a"
      rewrite %old { %new = operation "t.a"  erase %old }
    })")));
  struct Idle : RewritePattern {
    Idle(MLIRContext *context) : RewritePattern("t.a", 2, context) {}
    LogicalResult matchAndRewrite(Operation *,
                                  PatternRewriter &) const override {
      return failure();
    }
  };
  set.add<Idle>(context.get());
  OwningOpRef<ModuleOp> module = parse(R"("t.a"() : () -> ())");
  fixpoint::Result result;
  EXPECT_TRUE(failed(fixpoint::applyPatternsGreedily(
      *module, fixpoint::freeze(std::move(set)), {}, nullptr,
      fixpoint::Options(), &result)));
  EXPECT_STREQ(fixpointResultGetPattern(result, 0).data, "again");
}

TEST_F(Library, TheAssertionFailsTheTestWithTheReport) {
  // EXPECT_FATAL_FAILURE can refer to no local variable.
  static Library *self;
  self = this;
  FIXPOINT_ASSERT_CONVERGES(parseStack().get(), founding(ConvertConcat));
  EXPECT_FATAL_FAILURE(FIXPOINT_ASSERT_CONVERGES(self->parseStack().get(),
                                                 self->founding(ReshapeSide)),
                       "ConcatInsertDimElementwiseToBatch");
  EXPECT_FATAL_FAILURE(FIXPOINT_ASSERT_CONVERGES_WITH(
                           self->parseStack().get(),
                           self->founding(ConvertConcat),
                           GreedyRewriteConfig().setMaxIterations(1), nullptr),
                       "iteration-limit");
}

} // namespace
