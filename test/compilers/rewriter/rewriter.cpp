// A small compiler: applies test patterns to each function of a file.
//
// usage: rewriter FILE [WORD...]
//   PATTERN          use just these; the default is all that have a debug name
//   iterations=N, rewrites=N   the driver's caps; the default is none
//   list             use the driver that takes a list of ops
//   module           run once, on the whole module
//   threads          run each function on a thread of its own
//   deep=N           first wrap each function's first op in N regions
//   simplify         simplify regions between iterations
//   quiet            do not print the result
#include "patterns.h"

#include <llvm/ADT/StringSet.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include <atomic>
#include <cstdio>
#include <stdexcept>
#include <thread>

using namespace mlir;

static void bury(Operation *op, int64_t depth) {
  OpBuilder builder(op);
  while (depth--) {
    OperationState state(op->getLoc(), "t.shell");
    state.addRegion();
    builder.setInsertionPoint(op);
    Block *block = builder.createBlock(&builder.create(state)->getRegion(0));
    op->moveBefore(block, block->end());
  }
}

static bool apply(Operation *root, const FrozenRewritePatternSet &patterns,
                  GreedyRewriteConfig config, bool list) {
  SmallVector<Operation *> ops;
  for (Operation &op : root->getRegion(0).getOps())
    ops.push_back(&op);
  try {
    return succeeded(
        list ? applyOpPatternsGreedily(ops, patterns, config)
             : applyPatternsGreedily(root->getRegion(0), patterns, config));
  } catch (const std::runtime_error &error) {
    std::fprintf(stderr, "caught: %s\n", error.what());
    return true;
  }
}

extern "C" __attribute__((visibility("default"))) int
rewriterMain(int argc, char **argv) {
  MLIRContext context;
  context.allowUnregisteredDialects();
  context.loadDialect<func::FuncDialect>();
  OwningOpRef<ModuleOp> module =
      argc > 1 ? parseSourceFile<ModuleOp>(argv[1], ParserConfig(&context))
               : nullptr;
  if (!module)
    return 2;

  RewritePatternSet set(&context);
  GreedyRewriteConfig config;
  config.setMaxIterations(GreedyRewriteConfig::kNoLimit);
  config.setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
  llvm::StringSet<> flags;
  int64_t depth = 0, n = 0;
  for (StringRef word : ArrayRef(argv + 2, argv + argc)) {
    if (word.consume_front("iterations=") && !word.getAsInteger(10, n))
      config.setMaxIterations(n);
    else if (word.consume_front("rewrites=") && !word.getAsInteger(10, n))
      config.setMaxNumRewrites(n);
    else if (word.consume_front("deep=") && !word.getAsInteger(10, n))
      depth = n;
    else if (!addTestPattern(word, set))
      flags.insert(word);
  }
  if (set.getNativePatterns().empty())
    addTestPattern("all", set);
  if (flags.contains("simplify"))
    config.setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal);
  FrozenRewritePatternSet patterns(std::move(set));

  SmallVector<Operation *> roots;
  for (Operation &op : module->getRegion().getOps())
    if (op.getNumRegions() && !op.getRegion(0).empty())
      roots.push_back(&op);
  for (Operation *root : roots)
    bury(&root->getRegion(0).front().front(), depth);
  if (flags.contains("module"))
    roots = {*module};

  std::atomic<int> failures = 0;
  std::vector<std::thread> threads;
  for (Operation *root : roots) {
    auto work = [&, root] {
      failures += !apply(root, patterns, config, flags.contains("list"));
    };
    if (flags.contains("threads"))
      threads.emplace_back(work);
    else
      work();
  }
  for (std::thread &thread : threads)
    thread.join();
  if (!flags.contains("quiet"))
    module->print(llvm::outs(), OpPrintingFlags().printGenericOpForm());
  llvm::outs() << "\nunconverged: " << failures << "\n";
  llvm::outs().flush();
  return 0;
}
