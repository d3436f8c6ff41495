#include "generate/generator.h"

#include "generate/mutations.h"
#include "generate/print.h"
#include "generate/splice.h"

#include <math.h>

enum {
  /// Tries at one edit. Most fail for want of a fitting op, or seem too risky.
  EditTries = 12,
  MostEdits = 3,
  DeepestReach = 4,
  /// Ops at the top level. Loops need few, and more only cost time.
  MostOps = 12,
};

/// That two programs are joined on an op which they share, if they do.
static const double overlapChance = 0.75;
static const double wantedValid = 0.9, cautionStep = 0.03;
static const double leastCaution = 1.5, firstCaution = 4, mostCaution = 16;

static void addSelfUsers(FpGenerator *generator, const FpProgram *example,
                         FpMap *seen) {
  for (uint32_t i = 0; i < example->statements.count; ++i) {
    const FpStatement *op = &example->statements.items[i];
    if (op->kind != FpStatementOp || !op->resultCount)
      continue;
    const FpValueType *type = fpPortType(example, op, op->operandCount);
    for (uint32_t port = 0; type && port < op->operandCount; ++port)
      if (fpPortType(example, op, port) == type &&
          !(*fpMapAt(seen, fpHashMix(fpHashMix(fpKey(op->name), port),
                                     fpKey(type->family))))++)
        FP_PUSH(generator->selfUsers, (FpPort){example, i, port});
  }
}

FpGenerator fpGeneratorCreate(FpCorpus *corpus) {
  FpGenerator generator = {
      .corpus = corpus, .all = fpOpIndexCreate(), .caution = firstCaution};
  FpMap seen = {0};
  FP_EACH (example, corpus->examples) {
    fpOpIndexAdd(generator.all, &example->program);
    addSelfUsers(&generator, &example->program, &seen);
    fpGuessesLearnExample(&generator.guesses, &example->program);
  }
  fpMapRelease(&seen);
  return generator;
}

void fpGeneratorRelease(FpGenerator *generator) {
  fpOpIndexDestroy(generator->all);
  fpOpIndexDestroy(generator->favoured);
  fpGuessesRelease(&generator->guesses);
  FP_RELEASE(generator->selfUsers);
  *generator = (FpGenerator){0};
}

void fpGeneratorFavour(FpGenerator *generator, const FpProgram *example) {
  if (!generator->favoured)
    generator->favoured = fpOpIndexCreate();
  fpOpIndexAdd(generator->favoured, example);
}

static bool isSmall(const FpProgram *program) {
  size_t ops = 0;
  FP_EACH (statement, program->statements)
    ops += !statement->depth;
  return ops && ops <= MostOps && program->statements.count <= FpLargestProgram;
}

/// Whether to go from a program that is valid with the chance `before`.
static bool dares(FpGenerator *generator, double before,
                  const FpProgram *program) {
  double chance = fpGuessesChance(&generator->guesses, program) / before;
  return isSmall(program) &&
         fpRandomChance(&generator->random, pow(chance, generator->caution));
}

/// Makes one edit, or joins `mate` if that is set. Returns whether it did.
static bool edit(FpGenerator *generator, FpProgram *program,
                 const FpProgram *mate) {
  double before = fpGuessesChance(&generator->guesses, program);
  bool mostlyOverlap = fpRandomChance(&generator->random, overlapChance);
  FpMutation *chosen = NULL;
  for (int i = 0; i < EditTries; ++i) {
    // A few tries at each, or the edits that are easy would be the only ones.
    if (i % 4 == 0)
      chosen = fpMutationPick(&generator->random);
    bool overlaps = mate && i < EditTries / 2 && mostlyOverlap;
    FpProgram copy = fpProgramCopy(program);
    bool done = (!mate      ? chosen(generator, &copy)
                 : overlaps ? fpSpliceOverlap(generator, &copy, mate)
                            : fpSpliceJoin(generator, &copy, mate)) &&
                dares(generator, before, &copy);
    if (done) {
      fpProgramRelease(program);
      *program = fpProgramCopy(&copy);
    }
    fpProgramRelease(&copy);
    if (done)
      return true;
  }
  return false;
}

/// Casts must stand for the arguments of a function op whose type we cannot
/// write, so there func.func gets a turn too.
static const FpFunctionOp *pickFunction(FpGenerator *generator,
                                        const FpFunctionOp *own) {
  const FpFunctionOp *first = NULL;
  FP_EACH (function, generator->corpus->functions)
    if (!first && (*function)->takes[FpSelfUseNone])
      first = *function;
  return own->takes[FpSelfUseNone] &&
                 (!own->opening || fpRandomChance(&generator->random, 0.5))
             ? own
             : first;
}

/// Ops near the end have more behind them.
static FpPort pickRoot(FpRandom *random, const FpProgram *example) {
  FpPort root = {0};
  double total = 0;
  for (uint32_t i = 0; i < example->statements.count; ++i)
    if (!example->statements.items[i].depth && !fpProgramIsSource(example, i) &&
        fpRandomPrefers(random, i + 1, &total))
      root = (FpPort){example, i, 0};
  return root;
}

/// `open` stays an argument.
static FpProgram cutFragment(FpGenerator *generator, FpPort root, size_t reach,
                             uint32_t open) {
  FpProgram program = fpFragmentCut(&generator->random, root.program,
                                    root.statement, reach, open);
  program.function = pickFunction(generator, root.program->function);
  FP_EACH (op, program.statements)
    if (!op->depth)
      op->guesses[FpGuessPlace] = fpGuessPlace(program.function->name, false);
  return program;
}

static FpProgram pickFragment(FpGenerator *generator, const FpProgram *example,
                              size_t reach) {
  FpPort root =
      example ? pickRoot(&generator->random, example)
              : fpOpIndexPickAny(fpSpliceIndex(generator), &generator->random);
  if (!root.program)
    return (FpProgram){0};
  FpProgram program = cutFragment(generator, root, reach, FP_NO_VALUE);
  // Nothing else could teach us about an op that has to move house.
  const double benefitOfDoubt = 0.8;
  if (!dares(generator, benefitOfDoubt, &program))
    fpProgramRelease(&program);
  return program;
}

FpProgram fpGenerateFresh(FpGenerator *generator, const FpProgram *example) {
  FpRandom *random = &generator->random;
  // An example is asked for because of what it does, so more of it is left.
  FpProgram program = pickFragment(
      generator, example, fpRandomBelow(random, DeepestReach) + !!example);
  // A conversion fits nearly any result, and many patterns move one about.
  const double conversionChance = 0.35;
  FpProgram converted =
      program.statements.count && fpRandomChance(random, conversionChance)
          ? fpGenerateConverted(generator, &program)
          : (FpProgram){0};
  size_t edits = fpRandomBelow(
      random, example || converted.statements.count ? 2 : MostEdits + 1);
  if (converted.statements.count) {
    fpProgramRelease(&program);
    program = converted;
  }
  for (; edits && program.statements.count; --edits)
    edit(generator, &program, NULL);
  return program;
}

FpProgram fpGenerateConverted(FpGenerator *generator, const FpProgram *parent) {
  FpProgram program = {0};
  for (int i = 0; i < EditTries && !program.statements.count; ++i) {
    FpProgram copy = fpProgramCopy(parent);
    if (fpMutateAddConversion(generator, &copy) && dares(generator, 1, &copy))
      program = fpProgramCopy(&copy);
    fpProgramRelease(&copy);
  }
  return program;
}

FpProgram fpGenerateVariant(FpGenerator *generator, const FpProgram *parent,
                            const FpProgram *mate) {
  FpProgram program = fpProgramCopy(parent);
  bool changed = mate && edit(generator, &program, mate);
  for (size_t edits =
           !changed + fpRandomBelow(&generator->random, MostEdits - 1);
       edits; --edits)
    changed |= edit(generator, &program, NULL);
  if (!changed)
    fpProgramRelease(&program);
  return program;
}

/// Picks an argument, and a result of its type that depends on it.
static bool pickRing(FpRandom *random, FpProgram *program, bool longRing) {
  double total = 0;
  for (uint32_t argument = 0; argument < program->values.count; ++argument) {
    const FpValue *values = program->values.items;
    if (values[argument].defined)
      continue;
    bool *depends = fpAllocate(program->values.count, sizeof *depends);
    depends[argument] = true;
    FP_EACH (op, program->statements) {
      bool fed = false;
      for (size_t port = 0; !op->depth && port < fpPortCount(op); ++port) {
        uint32_t value = op->ports[port];
        if (port < op->operandCount) {
          fed |= longRing ? depends[value] : value == argument;
          continue;
        }
        depends[value] = fed;
        if (fed && values[value].type == values[argument].type &&
            fpRandomPrefers(random, 1, &total)) {
          program->ringArgument = argument;
          program->ringResult = value;
        }
      }
    }
    fpFree(depends);
  }
  return total > 0;
}

static FpSelfUse pickSelfUse(FpGenerator *generator, const FpProgram *program,
                             double inModule) {
  const bool *anywhere = generator->corpus->functions.items[0]->takes;
  if (program->function && program->function->takes[FpSelfUseGraph])
    return FpSelfUseGraph;
  if (anywhere[FpSelfUseDeadLoop] &&
      (!anywhere[FpSelfUseModule] ||
       !fpRandomChance(&generator->random, inModule)))
    return FpSelfUseDeadLoop;
  return anywhere[FpSelfUseModule] ? FpSelfUseModule : FpSelfUseNone;
}

/// Each job starts elsewhere in the list, which may be longer than a job.
static FpProgram cutNextSelfUser(FpGenerator *generator) {
  size_t count = generator->selfUsers.count;
  if (!generator->selfUsersTried)
    generator->firstSelfUser = fpRandomBelow(&generator->random, count);
  FpPort use =
      generator->selfUsers
          .items[(generator->firstSelfUser + generator->selfUsersTried++) %
                 count];
  FpProgram program =
      cutFragment(generator, use, 0,
                  use.program->statements.items[use.statement].ports[use.port]);
  FP_EACH (op, program.statements)
    if (!op->depth && use.port < op->operandCount) {
      program.ringArgument = op->ports[use.port];
      program.ringResult = op->ports[op->operandCount];
    }
  return program;
}

FpProgram fpGenerateSelfUse(FpGenerator *generator, const FpProgram *parent,
                            bool longRing) {
  FpRandom *random = &generator->random;
  // A function is where users would meet it.
  const double inTurnChance = 0.6, inModuleChance = 0.1;
  bool inTurn = !generator->favoured &&
                generator->selfUsersTried < generator->selfUsers.count &&
                fpRandomChance(random, inTurnChance);
  FpProgram program =
      inTurn   ? cutNextSelfUser(generator)
      : parent ? fpProgramCopy(parent)
               : pickFragment(generator, NULL, fpRandomBelow(random, 2));
  if (!inTurn && program.statements.count && fpRandomChance(random, 0.5))
    edit(generator, &program, NULL);
  if (inTurn ? program.statements.count : pickRing(random, &program, longRing))
    program.selfUse =
        pickSelfUse(generator, &program, inTurn ? 0 : inModuleChance);
  if (!program.selfUse)
    fpProgramRelease(&program);
  return program;
}

static void adjustCaution(FpGenerator *generator, bool valid) {
  double caution = generator->caution + cautionStep * (wantedValid - valid);
  generator->caution = fmin(fmax(caution, leastCaution), mostCaution);
}

void fpGeneratorLearnValid(FpGenerator *generator, FpProgram *program) {
  fpGuessesAccept(&generator->guesses, program);
  adjustCaution(generator, true);
}

void fpGeneratorLearnInvalid(FpGenerator *generator, const FpProgram *program,
                             uint32_t line) {
  fpGuessesReject(&generator->guesses, program,
                  fpProgramStatementAt(program, line));
  adjustCaution(generator, false);
}
