// A compiler on the C API, whose patterns have no names and may switch tasks by
// longjmp, as Julia's do.
//   tasks yields       a pattern yields to the scheduler, and is resumed
//   tasks pass-yields  a pass does, and then a pattern loops
//   tasks throws       a pattern is left for good, and then another loops
//   tasks reuses       one loops, at the address of freed ones that did not
#include <mlir-c/Pass.h>
#include <mlir-c/Rewrite.h>

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#define TEXT mlirStringRefCreateFromCString

typedef MlirLogicalResult Pattern(MlirRewritePattern, MlirOperation,
                                  MlirPatternRewriter, void *);

static sigjmp_buf scheduler, task, handler;
static MlirContext context;
static const char *mode;

static void yield(void) {
  if (!sigsetjmp(task, 0))
    siglongjmp(scheduler, 1);
  puts("resumed");
}

static MlirLogicalResult innocent(MlirRewritePattern pattern, MlirOperation op,
                                  MlirPatternRewriter rewriter, void *user) {
  (void)pattern, (void)op, (void)rewriter, (void)user;
  if (!strcmp(mode, "yields"))
    yield();
  if (!strcmp(mode, "throws"))
    siglongjmp(handler, 1);
  return mlirLogicalResultFailure();
}

static MlirLogicalResult guilty(MlirRewritePattern pattern, MlirOperation op,
                                MlirPatternRewriter rewriter, void *user) {
  (void)pattern, (void)user;
  MlirRewriterBase base = mlirPatternRewriterAsBase(rewriter);
  mlirRewriterBaseStartOpModification(base, op);
  mlirRewriterBaseFinalizeOpModification(base, op);
  return mlirLogicalResultSuccess();
}

static MlirModule parse(void) {
  return mlirModuleCreateParse(context, TEXT("%0 = \"t.a\"() : () -> i32\n"
                                             "\"t.b\"(%0) : (i32) -> ()"));
}

static void apply(MlirModule module, Pattern *pattern) {
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  mlirRewritePatternSetAdd(
      set, mlirOpRewritePatternCreate(
               TEXT("t.b"), 1, context,
               (MlirRewritePatternCallbacks){.matchAndRewrite = pattern}, NULL,
               0, NULL));
  MlirFrozenRewritePatternSet frozen = mlirFreezeRewritePattern(set);
  mlirApplyPatternsAndFoldGreedily(module, frozen,
                                   mlirGreedyRewriteDriverConfigCreate());
  mlirFrozenRewritePatternSetDestroy(frozen);
  mlirRewritePatternSetDestroy(set);
}

static void doNothing(void *user) { (void)user; }

static void runPass(MlirOperation op, MlirExternalPass pass, void *user) {
  (void)op, (void)pass, (void)user;
  yield();
}

static void runYieldingPass(MlirModule module) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirPass pass = mlirCreateExternalPass(
      mlirTypeIDAllocatorAllocateTypeID(mlirTypeIDAllocatorCreate()),
      TEXT("yield"), TEXT("yield"), TEXT(""), TEXT(""), 0, NULL,
      (MlirExternalPassCallbacks){
          .construct = doNothing, .destruct = doNothing, .run = runPass},
      NULL);
  mlirPassManagerAddOwnedPass(manager, pass);
  mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module));
}

static void compile(void) {
  MlirModule module = parse();
  if (!strcmp(mode, "pass-yields"))
    runYieldingPass(module);
  else if (!sigsetjmp(handler, 0))
    for (int i = 0; i < 12; ++i)
      apply(module, innocent);
  if (strcmp(mode, "yields") != 0)
    apply(module, guilty);
  puts("done");
  exit(0);
}

int main(int count, char **words) {
  static char stack[8 << 20];
  static ucontext_t first;
  if (count != 2)
    return 2;
  mode = words[1];
  setvbuf(stdout, NULL, _IONBF, 0);
  context = mlirContextCreateWithThreading(false);
  mlirContextSetAllowUnregisteredDialects(context, true);
  if (sigsetjmp(scheduler, 0))
    siglongjmp(task, 1);
  getcontext(&first);
  first.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  makecontext(&first, compile, 0);
  return setcontext(&first);
}
